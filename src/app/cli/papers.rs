//! A class's sheets and keys: a file for each student, and one of them all to print.

use super::args::{ImageKind, PaperFormat};
use super::delivery::image;
use crate::app::choices::name_of;
use crate::app::homework::Homework;
use crate::error::Result;
use crate::lesson::document::{Document, Layout};
use crate::lesson::figures::geometry::Overlay;
use crate::lesson::figures::{Figure, FigureId, Heading, Style, Subject, grid};
use crate::lesson::render::{Linked, html, latex, markdown};
use crate::lesson::sheet::exercise;
use crate::lesson::words::Words;
use crate::study::exercise::Kind;
use rayon::prelude::*;
use std::path::PathBuf;

/// In inches.
const PLOT_OF_A_KEY: (f64, f64) = (3.0, 3.3);

/// With its path from the homework's folder.
type File = (PathBuf, Vec<u8>);

/// A document's text, as the file of them all has it and as its own file has it, which is one folder down.
struct Paper {
    among_all: String,
    alone: Option<String>,
}

impl PaperFormat {
    pub fn extension(self) -> &'static str {
        match self {
            PaperFormat::Html => "html",
            PaperFormat::Latex => "tex",
            PaperFormat::Markdown => "md",
        }
    }

    /// HTML holds its figures, and the others link to a file.
    fn picture(
        self,
        stem: &str,
        style: Style,
        draw: impl FnOnce(Style) -> Option<Figure>,
    ) -> Result<Option<(Figure, File)>> {
        let kind = if self == PaperFormat::Latex { ImageKind::Pdf } else { ImageKind::Svg };
        let drawn = image(kind, style, draw).transpose()?;
        Ok(drawn.map(|(figure, bytes)| (figure, (format!("{stem}.{}", name_of(&kind)).into(), bytes))))
    }

    fn paper(self, document: &Document, picture: Option<&(Figure, File)>, words: &Words) -> Paper {
        let linked = |up: &str| {
            let link = |(figure, (path, _)): &(Figure, File)| Linked {
                id: figure.id,
                caption: figure.caption.clone(),
                path: format!("{up}{}", path.display()),
            };
            Vec::from_iter(picture.map(link))
        };
        match self {
            PaperFormat::Html => {
                Paper { among_all: html::paper(document, words, picture.map(|(figure, _)| figure)), alone: None }
            }
            PaperFormat::Latex => Paper { among_all: latex::body(document, words, &linked("")), alone: None },
            PaperFormat::Markdown => {
                let [among_all, alone] = ["", "../"].map(|up| markdown::render(document, words, &linked(up)));
                Paper { among_all, alone: Some(alone) }
            }
        }
    }

    fn bound(self, title: &str, words: &Words, layout: Layout, papers: &[&str]) -> Vec<u8> {
        match self {
            PaperFormat::Html => html::bound(title, words, papers),
            PaperFormat::Latex => latex::bound(layout, papers),
            PaperFormat::Markdown => markdown::bound(papers),
        }
        .into()
    }
}

/// `stems` name each student's files.
pub fn all(class: &[Homework], stems: &[String], format: PaperFormat, words: &Words) -> Result<Vec<File>> {
    let (kind, title) = (class[0].setup.kind, words.plain(&class[0].job.authored.heading()));
    let reach = f64::from(kind.reach());
    let grid =
        format.picture("grid", Style::usual(words), |style| Some(grid::figure(&[[-reach; 2], [reach; 2]], style)))?;
    let style =
        Style { inches: PLOT_OF_A_KEY, heading: Heading::None, overlays: &[Overlay::Slack], ..Style::usual(words) };
    let of_one = |homework: &Homework| {
        let (trace, setup, student) = (homework.trace()?, &homework.setup, &homework.student);
        let (solved, (view, sight)) = (homework.solved(&trace)?, trace.picture());
        // Two steps of SMO need not reach the optimum that the plot would show.
        let draw = |style: Style| {
            Subject { lesson: *solved, view, sight: sight.as_ref(), rival: None, style }.figure(FigureId::Boundary)
        };
        let plot = format.picture(&format!("keys/plots/{}", homework.number), style, |style| {
            (kind != Kind::Smo).then(|| draw(style))?
        })?;
        let sheet = format.paper(&exercise::document(solved, setup, student), grid.as_ref(), words);
        Ok(([sheet, format.paper(&exercise::key(solved, setup, student), plot.as_ref(), words)], plot))
    };
    let (papers, plots): (Vec<[Paper; 2]>, Vec<_>) =
        class.par_iter().map(of_one).collect::<Result<Vec<_>>>()?.into_iter().unzip();

    let mut files: Vec<File> = plots
        .into_iter()
        .chain([grid])
        .flatten()
        .map(|(_, file)| file)
        .filter(|_| format != PaperFormat::Html)
        .collect();
    for (k, (name, layout)) in [("sheets", Layout::Sheet), ("keys", Layout::Article)].into_iter().enumerate() {
        let alone = |(papers, stem): (&[Paper; 2], &String)| {
            let text = papers[k].alone.as_ref().unwrap_or(&papers[k].among_all);
            (format!("{name}/{stem}.{}", format.extension()).into(), format.bound(&title, words, layout, &[text]))
        };
        files.par_extend(papers.par_iter().zip(stems).map(alone));
        let all: Vec<&str> = papers.iter().map(|papers| papers[k].among_all.as_str()).collect();
        files.push((format!("{name}.{}", format.extension()).into(), format.bound(&title, words, layout, &all)));
    }
    Ok(files)
}
