//! What goes where: the document, the main plot, the folder of figures and the animation.

use super::args::{Format, ImageKind, Output, Pace};
use super::{files, style};
use crate::app::choices::name_of;
use crate::app::job::Job;
use crate::error::{Result, bail, error};
use crate::lesson::figures::{FigureId, Heading, Style};
use crate::lesson::words::Words;
use clap::ValueEnum;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

/// In inches: the size of a figure in a LaTeX article, and in a column of a report.
const IN_AN_ARTICLE: (f64, f64) = (5.8, 3.9);
const IN_A_COLUMN: (f64, f64) = (3.45, 2.25);

/// Decided and checked before any work is done.
pub struct Destinations<'a> {
    pub format: Format,
    pub output: &'a Output,
    pub pace: &'a Pace,
    pub plot: Option<(PathBuf, ImageKind)>,
    /// The folder of figures, and the kind of file in it.
    pub folder: Option<(PathBuf, ImageKind)>,
    pub style: Style<'a>,
    /// For the figures in the folder. LaTeX's are drawn at the size that they are printed at.
    pub folder_style: Style<'a>,
    /// The figures that the command can make.
    pub figures: &'a [FigureId],
}

pub fn by_extension<T: ValueEnum>(path: &Path) -> Option<T> {
    T::from_str(path.extension()?.to_str()?, true).ok()
}

/// Safe as part of a file name, in a link and in LaTeX.
fn plain_name(name: &str, is_ascii_only: bool) -> String {
    let is_kept = |c: &char| *c == '_' || (c.is_alphanumeric() && (c.is_ascii() || !is_ascii_only));
    name.chars().take(50).map(|c| Some(c).filter(is_kept).unwrap_or('-')).collect()
}

fn fingerprint(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:08x}", hasher.finish() as u32)
}

/// NAME-figures beside the document. Where another document could claim that name, a fingerprint tells them apart.
fn folder_beside(document: &Path, format: Format) -> PathBuf {
    let stem = document.file_stem().unwrap_or_default().to_string_lossy();
    let name = plain_name(&stem, format == Format::Latex);
    let has_twin = ["md", "markdown", "tex", "latex"]
        .map(|end| document.with_extension(end))
        .iter()
        .any(|twin| twin != document && twin.exists());
    let is_plain = name == stem && !has_twin && by_extension(document) == Some(format);
    document.with_file_name(if is_plain {
        format!("{name}-figures")
    } else {
        format!("{name}-{}-figures", fingerprint(document.file_name()))
    })
}

/// A document on standard output has no name, so its figures' folder is named after all that they depend on.
fn folder_of_run(job: &Job, output: &Output, stem: &str, is_a_summary: bool) -> PathBuf {
    let data = &job.data;
    let numbers: Vec<u64> = data
        .x
        .values()
        .iter()
        .chain(&data.amounts)
        .filter(|value| **value != 0.0)
        .map(|value| value.to_bits())
        .collect();
    let names = (&data.features, &data.classes, &job.authored.title);
    let looks = (&output.title, output.no_title, output.no_subtitle, &output.size, output.dpi, is_a_summary);
    let axes = (&output.x_label, &output.y_label, &output.x_limits, &output.y_limits, output.view);
    let choices = (job.settings.options(), &output.pair, &output.plot_features, &output.show, looks, axes);
    format!(
        "{}-{}-figures",
        plain_name(stem, true),
        fingerprint((numbers, &data.labels, &data.split.train, names, choices))
    )
    .into()
}

impl<'a> Destinations<'a> {
    /// `label` ends the default file names.
    pub fn plan(
        job: &Job,
        (output, pace): (&'a Output, &'a Pace),
        words: &'a Words,
        label: &str,
        plots_unasked: bool,
        figures: &'a [FigureId],
    ) -> Result<Self> {
        let named = |path: &PathBuf| {
            by_extension(path).ok_or_else(|| error!("cannot tell the format of {} from its name. End it in .txt, .json, .md, .html or .tex, or add --format.", path.display()))
        };
        let format = output.format.map(Ok).or(output.output.as_ref().map(named)).unwrap_or(Ok(Format::Text))?;
        if format == Format::Json && output.worksheet {
            bail!("--worksheet asks questions, and JSON is all answers. Choose another --format.");
        }
        let stem = format!("svm-trace-{}-{label}", plain_name(&job.authored.name, false));
        let plot = output.plot.clone().or((plots_unasked && !output.no_plot).then(|| format!("{stem}.png").into()));
        let plot = plot.map(|path| {
            by_extension(&path)
                .ok_or_else(|| error!("--plot {} must end in .png, .svg or .pdf.", path.display()))
                .map(|kind| (path, kind))
        });
        let beside = || {
            output
                .output
                .as_ref()
                .map_or_else(|| folder_of_run(job, output, &stem, pace.summary), |path| folder_beside(path, format))
        };
        let folder = output.figures.clone().or(matches!(format, Format::Markdown | Format::Latex).then(beside));
        let kind = match (format, output.figure_format) {
            (Format::Latex, Some(ImageKind::Svg)) => {
                bail!("LaTeX cannot include SVG files. Leave out --figure-format svg.")
            }
            (Format::Markdown, Some(ImageKind::Pdf)) => {
                bail!("Markdown cannot show PDF files. Leave out --figure-format pdf.")
            }
            (_, Some(kind)) => kind,
            (Format::Latex, None) => ImageKind::Pdf,
            (_, None) => ImageKind::Png,
        };
        let style = style::of(output, words)?;
        let printed = |inches| if output.size.is_some() { style.inches } else { inches };
        let folder_style = match (format, pace.summary) {
            // A report has no room for what its captions say again.
            (Format::Latex, true) => Style { inches: printed(IN_A_COLUMN), heading: Heading::None, ..style },
            (Format::Latex, false) => Style { inches: printed(IN_AN_ARTICLE), ..style },
            _ => style,
        };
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
            folder: folder.map(|folder| (folder, kind)),
            style,
            folder_style,
            figures,
        };
        if format == Format::Latex && planned.link(FigureId::Data).contains(['%', '#', '\\', '{', '}', '$', '^', '"']) {
            bail!(
                "LaTeX cannot include files from a folder with one of % # \\ {{ }} $ ^ \" in its name. Give another with --figures."
            );
        }
        let single = [
            ("-o", output.output.clone()),
            ("--plot", planned.plot.clone().map(|plot| plot.0)),
            ("--animate", pace.animate.clone()),
            ("--save", pace.save.clone()),
        ];
        let figures = figures.iter().map(|&id| ("--figures", planned.figure_path(id)));
        let outputs: Vec<(&str, PathBuf)> =
            single.into_iter().chain(figures).filter_map(|(option, path)| Some((option, path?))).collect();
        files::check(&outputs, planned.new_folder(), &job.inputs)?;
        Ok(planned)
    }

    pub fn is_a_handout(&self) -> bool {
        matches!(self.format, Format::Html | Format::Markdown | Format::Latex)
    }

    /// Whether any figure but the main plot will be drawn.
    pub fn wants_figures(&self) -> bool {
        self.folder.is_some() || self.format == Format::Html
    }

    pub fn new_folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(|(folder, _)| folder.as_path())
    }

    pub fn figure_path(&self, id: FigureId) -> Option<PathBuf> {
        self.folder.as_ref().map(|(folder, kind)| folder.join(id.name()).with_extension(name_of(kind)))
    }

    /// The way from the document to a figure.
    pub fn link(&self, id: FigureId) -> String {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or_default();
        let (document, figure) = (
            whole(self.output.output.as_deref().unwrap_or(Path::new("document"))),
            whole(&self.figure_path(id).unwrap_or_default()),
        );
        let relative = pathdiff::diff_paths(&figure, document.parent().unwrap_or(&document)).unwrap_or(figure);
        relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }
}
