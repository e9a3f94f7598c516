//! What goes where: the document, the main plot, the folder of figures and the animation.

use super::args::{Format, ImageKind, Output, Pace};
use super::files;
use crate::error::{Result, bail, error};
use crate::job::Job;
use crate::plot::Style;
use clap::ValueEnum;
use std::path::{Path, PathBuf};

const MOST_PIXELS: f64 = 5e7;

/// Decided and checked before any work is done.
pub struct Destinations<'a> {
    pub format: Format,
    pub output: &'a Output,
    pub pace: &'a Pace,
    pub plot: Option<(PathBuf, ImageKind)>,
    /// The folder of figures, and the kind of file in it.
    pub folder: Option<(PathBuf, ImageKind)>,
    pub style: Style,
}

fn by_extension<T: ValueEnum>(path: &Path) -> Option<T> {
    T::from_str(path.extension()?.to_str()?, true).ok()
}

fn style(output: &Output) -> Result<Style> {
    let (dpi, size) = (f64::from(output.dpi), &output.size);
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
    Ok(Style { inches: inches.into(), dpi, title: output.title.clone(), is_raster: true, is_interactive: false })
}

/// Safe as part of a file name, in a link and in LaTeX.
fn plain_name(name: &str, is_kept: fn(&char) -> bool) -> String {
    name.chars().take(50).map(|c| Some(c).filter(is_kept).unwrap_or('-')).collect()
}

impl<'a> Destinations<'a> {
    /// `label` ends the default file names. `names` lists the figures that the command can make.
    pub fn plan(
        job: &Job,
        (output, pace): (&'a Output, &'a Pace),
        label: &str,
        plots_unasked: bool,
        names: &[&str],
    ) -> Result<Self> {
        let named = |path: &PathBuf| {
            by_extension(path).ok_or_else(|| error!("cannot tell the format of {} from its name. End it in .txt, .json, .md, .html or .tex, or add --format.", path.display()))
        };
        let format = output.format.map(Ok).or(output.output.as_ref().map(named)).unwrap_or(Ok(Format::Text))?;
        if format == Format::Json && output.worksheet {
            bail!("--worksheet blanks the answers of a document, and JSON is all answers. Choose another --format.");
        }
        let stem = format!("svm-trace-{}-{label}", plain_name(&job.name, |c| c.is_alphanumeric() || *c == '_'));
        let plot = output.plot.clone().or((plots_unasked && !output.no_plot).then(|| format!("{stem}.png").into()));
        let plot = plot.map(|path| {
            by_extension(&path)
                .ok_or_else(|| error!("--plot {} must end in .png or .svg.", path.display()))
                .map(|kind| (path, kind))
        });
        let beside = || {
            let document = output.output.clone().unwrap_or(stem.clone().into());
            let name = document.file_stem().unwrap_or_default().to_string_lossy();
            // Names that differ only in other characters must not share a folder.
            let spelled: String = name
                .chars()
                .map(|c| {
                    if c.is_ascii() || format != Format::Latex { c.to_string() } else { format!("{:x}", u32::from(c)) }
                })
                .collect();
            document.with_file_name(format!("{}-figures", plain_name(&spelled, |c| c.is_alphanumeric() || *c == '_')))
        };
        let folder = output.figures.clone().or(matches!(format, Format::Markdown | Format::Latex).then(beside));
        if format == Format::Latex && output.figure_format == ImageKind::Svg {
            bail!("LaTeX cannot include SVG files. Leave out --figure-format svg.");
        }
        if let Some(path) =
            pace.animate.as_ref().filter(|path| path.extension().is_none_or(|end| !end.eq_ignore_ascii_case("gif")))
        {
            bail!("--animate {} must end in .gif.", path.display());
        }
        let planned = Self {
            format,
            output,
            pace,
            plot: plot.transpose()?,
            folder: folder.map(|folder| (folder, output.figure_format)),
            style: style(output)?,
        };
        if format == Format::Latex && planned.link("data").contains(['%', '#', '\\', '{', '}', '$', '^', '"']) {
            bail!(
                "LaTeX cannot include files from a folder with one of % # \\ {{ }} $ ^ \" in its name. Give another with --figures."
            );
        }
        let single = [
            ("-o", output.output.clone()),
            ("--plot", planned.plot.clone().map(|plot| plot.0)),
            ("--animate", pace.animate.clone()),
        ];
        let figures = names.iter().map(|name| ("--figures", planned.figure_path(name)));
        let outputs: Vec<(&str, PathBuf)> =
            single.into_iter().chain(figures).filter_map(|(option, path)| Some((option, path?))).collect();
        files::check(&outputs, planned.new_folder(), &job.inputs)?;
        Ok(planned)
    }

    /// Whether any figure but the main plot will be drawn.
    pub fn wants_figures(&self) -> bool {
        self.folder.is_some() || self.format == Format::Html
    }

    pub fn new_folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(|(folder, _)| folder.as_path())
    }

    pub fn figure_path(&self, name: &str) -> Option<PathBuf> {
        self.folder
            .as_ref()
            .map(|(folder, kind)| folder.join(name).with_extension(if *kind == ImageKind::Png { "png" } else { "svg" }))
    }

    /// The way from the document to a figure.
    pub fn link(&self, name: &str) -> String {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or_default();
        let (document, figure) = (
            whole(self.output.output.as_deref().unwrap_or(Path::new("document"))),
            whole(&self.figure_path(name).unwrap_or_default()),
        );
        let relative = pathdiff::diff_paths(&figure, document.parent().unwrap_or(&document)).unwrap_or(figure);
        relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }
}
