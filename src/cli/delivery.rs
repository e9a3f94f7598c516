//! Draws and renders what a command has to show, and sends it to its destinations.

use super::args::{Format, ImageKind};
use super::destinations::Destinations;
use super::files;
use crate::document::{Block, Document, Section, literal, printable};
use crate::error::Result;
use crate::plot::{self, Figure, Style, raster};
use crate::render::{self, Linked};
use crate::trace::Seconds;
use rayon::prelude::*;
use serde_json::Value;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Instant;

const WIDTH: usize = 80;

/// What a command has to show.
pub struct Parcel<'a> {
    /// Left alone by `--worksheet` and `--brief`, and shown after the rest.
    pub diagnoses: Vec<Section>,
    pub document: &'a (dyn Fn() -> Document + Sync),
    pub json: &'a (dyn Fn() -> Value + Sync),
    pub main_plot: &'a (dyn Fn(&Style) -> Figure + Sync),
    pub figure: &'a (dyn Fn(&str, &Style) -> Option<Figure> + Sync),
    pub frames: &'a (dyn Fn(&Style) -> Vec<Figure> + Sync),
    pub seconds: Seconds,
}

impl Destinations<'_> {
    /// Draws a figure for a file of this kind, and returns it with the file's bytes.
    fn image(&self, kind: ImageKind, draw: impl FnOnce(&Style) -> Option<Figure>) -> Option<Result<(Figure, Vec<u8>)>> {
        let style = Style { is_raster: kind == ImageKind::Png, ..self.style.clone() };
        let figure = draw(&style)?;
        Some(
            if style.is_raster { raster::png(&figure, &style) } else { Ok(figure.svg.clone().into()) }
                .map(|bytes| (figure, bytes)),
        )
    }

    fn document(&self, parcel: &mut Parcel) -> Document {
        let mut document = (parcel.document)();
        if let Some(stage) = self.pace.stage {
            document.sections.retain(|section| section.stage == Some(stage.into()));
        }
        if self.pace.brief {
            document.make_brief();
        }
        if self.output.worksheet {
            document.make_worksheet();
            parcel.diagnoses.retain(|section| section.is_given);
        }
        document.sections.append(&mut parcel.diagnoses);
        document.title = self.output.title.as_deref().map_or(document.title, literal);
        document
    }

    pub fn deliver(&self, mut parcel: Parcel, names: &[&str]) -> Result<()> {
        let started = Instant::now();
        let mut document = if self.format == Format::Json { None } else { Some(self.document(&mut parcel)) };
        let blocks = || document.iter().flat_map(|document| &document.sections).flat_map(|section| &section.blocks);
        let is_shown = |name: &str| blocks().any(|block| matches!(block, Block::Figure(shown) if *shown == name));
        let is_saved = |name: &&&str| is_shown(name) || (self.output.figures.is_some() && !self.output.worksheet);
        let saved: Vec<&str> = names.iter().filter(is_saved).copied().filter(|_| self.folder.is_some()).collect();

        let main = self.plot.iter().filter_map(|(path, kind)| {
            Some((path.clone(), self.image(*kind, |style| Some((parcel.main_plot)(style)))?))
        });
        let others = saved.par_iter().filter_map(|name| {
            Some((
                self.figure_path(name)?,
                self.image(self.output.figure_format, |style| (parcel.figure)(name, style))?,
            ))
        });
        let (mut written, mut linked, mut lacks_a_font) = (Vec::new(), Vec::new(), false);
        for (path, image) in main.chain(others.collect::<Vec<_>>()) {
            let (figure, bytes) = image?;
            lacks_a_font |= figure.lacks_a_font;
            linked.extend((self.figure_path(figure.name).as_ref() == Some(&path)).then(|| Linked {
                name: figure.name,
                path: self.link(figure.name),
                caption: figure.caption,
            }));
            written.push((path, bytes));
        }
        if let Some(path) = &self.pace.animate {
            let frames = (parcel.frames)(&self.style);
            written.extend(
                (!frames.is_empty())
                    .then(|| raster::gif(&frames, &self.style).map(|bytes| (path.clone(), bytes)))
                    .transpose()?,
            );
        }
        let (mut inline, mut frames) = (Vec::new(), Vec::new());
        if self.format == Format::Html {
            let style = Style { is_raster: false, is_interactive: true, ..self.style.clone() };
            inline = names
                .par_iter()
                .filter(|name| is_shown(name))
                .filter_map(|name| (parcel.figure)(name, &style))
                .collect();
            frames = if is_shown("iterates") { (parcel.frames)(&style) } else { frames };
        }
        let seconds = Seconds { plot: started.elapsed().as_secs_f64(), ..parcel.seconds };

        if let (Some(document), true) = (&mut document, self.output.timings) {
            let Seconds { read, fit, predict, plot } = seconds;
            let facts = Block::Facts(vec![format!(
                "seconds: read {read:.4}, fit {fit:.4}, predict {predict:.4}, plot {plot:.4}"
            )]);
            document.sections.push(Section { blocks: vec![facts], ..Section::new("Timings") });
        }
        let mut pages = match (&document, self.format) {
            (Some(document), Format::Markdown) => vec![render::markdown::render(document, &linked)],
            (Some(document), Format::Latex) => vec![render::latex::render(document, &linked)],
            (Some(document), Format::Html) => vec![render::html::render(document, &inline, &frames)],
            (Some(document), _) => render::text::render(document, self.width()),
            (None, _) => {
                let mut value = (parcel.json)();
                if self.output.timings {
                    value["seconds"] = crate::json::seconds(seconds);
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
        files::write_all(&written, self.new_folder())?;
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
        let is_figure = |path: &PathBuf| {
            plot::NAMES.iter().chain(&["sweep"]).any(|name| self.figure_path(name).as_ref() == Some(path))
        };
        let mut lines: Vec<String> = written
            .iter()
            .filter(|(path, _)| !is_figure(path))
            .map(|(path, _)| format!("Wrote {}", path.display()))
            .collect();
        let count = written.len() - lines.len();
        lines.extend(
            self.new_folder()
                .map(|folder| format!("Wrote {} in {}", crate::data::counted(count, "figure"), folder.display())),
        );
        if self.pace.animate.as_ref().is_some_and(|path| written.iter().all(|file| file.0 != *path)) {
            lines.push("No animation was written, because the solver has no path to show.".into());
        }
        lines.extend(textwrap::wrap(plot::FONT_ADVICE, WIDTH).into_iter().filter(|_| lacks_a_font).map(String::from));
        let gap = if self.output.output.is_none() && !lines.is_empty() { "\n" } else { "" };
        files::print(&lines.iter().fold(gap.to_string(), |text, line| text + &printable(line) + "\n"), false)
    }
}
