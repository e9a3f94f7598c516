//! How the figures look, from the options.

use super::args::Output;
use crate::data::number::fraction;
use crate::error::{Result, bail, error};
use crate::lesson::figures::{Chosen, Heading, Style, Viewpoint};
use crate::lesson::words::Words;

const MOST_PIXELS: f64 = 5e7;

pub fn of<'a>(output: &'a Output, words: &'a Words) -> Result<Style<'a>> {
    if output.view == Some(Viewpoint::Decision) && !output.show.is_empty() {
        bail!("--show draws among the features, and --view decision draws along f. Keep one of them.");
    }
    let (usual, dpi) = (Style::usual(words), f64::from(output.dpi));
    let heading = match (output.no_title, output.no_subtitle) {
        (true, _) => Heading::None,
        (false, true) => Heading::TitleOnly,
        (false, false) => Heading::Full,
    };
    let axis = |label: &'a Option<String>, option: &str, text: &Option<String>| {
        Ok(Chosen { label: label.as_deref(), limits: text.as_ref().map(|text| limits(option, text)).transpose()? })
    };
    Ok(Style {
        inches: inches(output.size.as_deref().unwrap_or("8x5.6"), dpi)?,
        dpi,
        title: output.title.as_deref(),
        heading,
        axes: [
            axis(&output.x_label, "--x-limits", &output.x_limits)?,
            axis(&output.y_label, "--y-limits", &output.y_limits)?,
        ],
        viewpoint: output.view,
        overlays: &output.show,
        is_raster: true,
        ..usual
    })
}

fn inches(size: &str, dpi: f64) -> Result<(f64, f64)> {
    let sides = size
        .split_once(['x', 'X', '×', ','])
        .and_then(|(w, h)| Some([w.trim().parse::<f64>().ok()?, h.trim().parse().ok()?]));
    let inches = match sides {
        Some(sides) if sides.iter().all(|side| (1.0..=40.0).contains(side)) => sides,
        Some(sides) if sides.iter().all(|side| (200.0..=20_000.0).contains(side)) => sides.map(|side| side / dpi),
        _ => bail!(
            "--size is '{size}'. Give inches from 1 to 40, as in 8x5.6, or pixels from 200 to 20000, as in 1600x1120."
        ),
    };
    if inches[0] * inches[1] * dpi * dpi > MOST_PIXELS || !(0.25..=4.0).contains(&(inches[0] / inches[1])) {
        bail!(
            "--size {size} at --dpi {dpi} is past the limit of 50 million pixels, or more than 4 times as long as wide. Choose a smaller one."
        );
    }
    Ok(inches.into())
}

fn limits(option: &str, text: &str) -> Result<(f64, f64)> {
    let ends = text.split_once(',').and_then(|(low, high)| fraction(low).zip(fraction(high)));
    ends.filter(|(low, high)| low < high && low.abs().max(high.abs()) <= 1e100)
        .ok_or_else(|| error!("{option} is '{text}'. Give two numbers, the lower first, as in -2.5,10."))
}
