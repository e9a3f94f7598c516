//! Draws and renders what a command has to show, and sends it to its destinations.

use super::args::{Format, ImageKind};
use super::destinations::Destinations;
use super::files;
use super::monitor::Seconds;
use crate::app::report::{Outcome, Report};
use crate::error::{Result, bail};
use crate::lesson::document::{Block, Document, Section};
use crate::lesson::figures::{self, Figure, FigureId, Style, pdf, raster};
use crate::lesson::render::{self, Linked};
use crate::lesson::words::{printable, say};
use rayon::prelude::*;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Instant;

const WIDTH: usize = 80;

/// The images that go into files of their own.
#[derive(Default)]
struct Images {
    files: Vec<(PathBuf, Vec<u8>)>,
    linked: Vec<Linked>,
    lacks_a_font: bool,
}

/// Draws a figure for a file of this kind, and returns it with the file's bytes.
pub fn image(
    kind: ImageKind,
    style: Style,
    draw: impl FnOnce(Style) -> Option<Figure>,
) -> Option<Result<(Figure, Vec<u8>)>> {
    let figure = draw(Style { is_raster: kind != ImageKind::Svg, ..style })?;
    let bytes = match kind {
        ImageKind::Png => raster::png(&figure, style.dpi),
        ImageKind::Pdf => pdf::pdf(&figure),
        ImageKind::Svg => Ok(figure.svg.clone().into()),
    };
    Some(bytes.map(|bytes| (figure, bytes)))
}

impl Destinations<'_> {
    fn document(&self, report: &Report) -> Result<Document> {
        let mut document = report.document();
        let steps = document.sections.iter().filter_map(|section| section.stage).max().unwrap_or(0);
        let is_whole_derivation =
            matches!(report, Report::Run { outcome: Outcome::Derived, .. }) && report.is_success();
        if is_whole_derivation && self.pace.stage.iter().any(|&stage| usize::from(stage) > steps) {
            bail!("this derivation has {steps} steps. Give --stage a number from 1 to {steps}.");
        }
        if !self.pace.stage.is_empty() && !self.output.worksheet {
            document.keep_stages(&self.pace.stage.iter().map(|&stage| stage.into()).collect::<Vec<_>>());
        }
        if self.pace.brief && !self.output.worksheet {
            document.make_brief();
        }
        document.title = self.output.title.clone().map_or(document.title, Into::into);
        Ok(document)
    }

    /// `saved` are the figures for the folder.
    fn images(&self, report: &Report, saved: &[FigureId]) -> Result<Images> {
        let main = self.plot.iter().filter_map(|(path, kind)| {
            Some((path.clone(), image(*kind, self.style, |style| report.main_plot(!self.output.worksheet, style))?))
        });
        let others = saved.par_iter().filter_map(|&id| {
            Some((
                self.figure_path(id)?,
                image(self.folder.as_ref()?.1, self.folder_style, |style| report.figure(id, style))?,
            ))
        });
        let mut images = Images::default();
        for (path, image) in main.chain(others.collect::<Vec<_>>()) {
            let (Figure { id, caption, lacks_a_font, .. }, bytes) = image?;
            images.lacks_a_font |= lacks_a_font;
            images.linked.extend((self.figure_path(id).as_ref() == Some(&path)).then(|| Linked {
                id,
                path: self.link(id),
                caption,
            }));
            images.files.push((path, bytes));
        }
        if let Some(path) = &self.pace.animate {
            let frames = report.frames(self.style);
            if !frames.is_empty() {
                images.files.push((path.clone(), raster::gif(&frames, self.style.dpi)?));
            }
        }
        Ok(images)
    }

    pub fn deliver(&self, report: &Report, seconds: Seconds) -> Result<()> {
        let (words, started) = (self.style.words, Instant::now());
        let mut document = (self.format != Format::Json).then(|| self.document(report)).transpose()?;
        let is_shown = |id: &FigureId| document.as_ref().is_some_and(|document| document.figures().contains(id));
        let saves_all = self.output.figures.is_some() && !self.output.worksheet;
        let saved: Vec<FigureId> = self.figures.iter().copied().filter(|id| saves_all || is_shown(id)).collect();
        let Images { files: mut written, linked, lacks_a_font } = self.images(report, &saved)?;
        let seconds = Seconds { plot: started.elapsed().as_secs_f64(), ..seconds };

        if let (Some(document), true) = (&mut document, self.output.timings) {
            let Seconds { read, fit, predict, plot } = seconds;
            let line = format!("seconds: read {read:.4}, fit {fit:.4}, predict {predict:.4}, plot {plot:.4}");
            document
                .sections
                .push(Section { blocks: vec![Block::Output(line)], ..Section::new(say!("timings-title")) });
        }
        let mut pages = match (&document, self.format) {
            (Some(document), Format::Markdown) => vec![render::markdown::render(document, words, &linked)],
            (Some(document), Format::Latex) => vec![render::latex::render(document, words, &linked)],
            (Some(document), Format::Html) => vec![report.page(document.clone(), self.style)],
            (Some(document), _) => render::text::render(document, words, self.width()),
            (None, _) => {
                let mut value = report.json(words);
                if self.output.timings {
                    value["seconds"] = serde_json::json!(seconds);
                }
                vec![format!("{value}\n")]
            }
        };
        if let Some(path) = &self.output.output {
            written.insert(
                0,
                (path.clone(), anstream::adapter::strip_str(&std::mem::take(&mut pages).concat()).to_string().into()),
            );
        }
        written.extend(self.pace.save.clone().zip(report.model()).map(|(path, model)| (path, model.to_json().into())));
        files::write_all(&written, self.new_folder().is_some())?;
        self.print(&pages)?;
        self.report(&written, lacks_a_font)
    }

    fn width(&self) -> usize {
        let terminal = terminal_size::terminal_size_of(std::io::stdout()).filter(|_| self.output.output.is_none());
        terminal.map_or(WIDTH, |(width, _)| usize::from(width.0).clamp(40, 100))
    }

    fn print(&self, pages: &[String]) -> Result<()> {
        for (at, page) in pages.iter().enumerate() {
            if self.pace.step && at > 0 {
                if std::io::stdin().is_terminal() {
                    eprint!("\n    Press Enter to go on.");
                }
                // At the end of the input there is nobody to wait for.
                let _ = std::io::stdin().read_line(&mut String::new());
            }
            files::print(page, self.format == Format::Text)?;
        }
        Ok(())
    }

    /// Says which files were written, unless that would spoil a document on standard output.
    fn report(&self, written: &[(PathBuf, Vec<u8>)], lacks_a_font: bool) -> Result<()> {
        if self.output.output.is_none() && self.format != Format::Text {
            return Ok(());
        }
        let words = self.style.words;
        let is_figure = |path: &PathBuf| self.figures.iter().any(|&id| self.figure_path(id).as_ref() == Some(path));
        let mut lines: Vec<String> = written
            .iter()
            .filter(|(path, _)| !is_figure(path))
            .map(|(path, _)| words.plain(&say!("wrote", path = path.display().to_string())))
            .collect();
        let count = written.len() - lines.len();
        lines.extend(
            self.new_folder()
                .map(|folder| words.plain(&say!("wrote-figures", count, folder = folder.display().to_string()))),
        );
        if self.pace.animate.as_ref().is_some_and(|path| written.iter().all(|file| file.0 != *path)) {
            lines.push(words.plain(&say!("wrote-no-animation")));
        }
        if self.pace.save.as_ref().is_some_and(|path| written.iter().all(|file| file.0 != *path)) {
            lines.push(words.plain(&say!("wrote-no-model")));
        }
        lines.extend(
            textwrap::wrap(&words.plain(&figures::font_advice()), crate::lesson::words::breaks::columns(WIDTH))
                .into_iter()
                .filter(|_| lacks_a_font)
                .map(String::from),
        );
        let gap = if self.output.output.is_none() && !lines.is_empty() { "\n" } else { "" };
        files::print(&lines.iter().fold(gap.to_string(), |text, line| text + &printable(line) + "\n"), false)
    }
}
