//! The figures. Each is drawn once, with plotters, as SVG; `raster` makes pixels of that.

pub mod against_c;
mod boundary;
mod by_point;
mod canvas;
mod chart;
mod contour;
mod decision;
mod fonts;
mod frame;
pub mod geometry;
pub mod grid;
mod heat;
mod labels;
mod lift;
mod marks;
mod path;
#[cfg(not(target_family = "wasm"))]
pub mod pdf;
pub mod raster;
mod regions;
mod rows;
mod scene;
mod scores;
mod standing;
mod svg;
pub mod sweep;

pub use path::{frame_at, frames};

use super::Lesson;
use super::explain::kernel;
use super::explain::sweep::stated;
use super::expr::math;
use super::words::{Inline, Words, say};
use crate::study::params::Margin;
use crate::study::view::{Sight, View};
use canvas::Canvas;
use geometry::{Geometry, Overlay};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FigureId {
    Data,
    Kernel,
    Blocks,
    Convergence,
    /// The frames of the solver's path, where a format can play them.
    Iterates,
    Alpha,
    Margins,
    Intercept,
    Boundary,
    /// The points in feature space.
    Lift,
    /// The main plot with all that can be drawn on it.
    Geometry,
    /// α and the margin against C.
    Path,
    Sweep,
    /// ROC and precision–recall.
    Curves,
    Confusion,
    Residuals,
    /// Platt's sigmoid, and the rows that it was fitted to.
    Probability,
    /// Squared paper.
    Grid,
}

impl FigureId {
    /// In the order of the stages.
    pub const OF_A_TRACE: [FigureId; 11] = [
        Self::Data,
        Self::Kernel,
        Self::Lift,
        Self::Blocks,
        Self::Convergence,
        Self::Alpha,
        Self::Margins,
        Self::Intercept,
        Self::Geometry,
        Self::Boundary,
        Self::Probability,
    ];
    pub const OF_A_DERIVATION: [FigureId; 5] = [Self::Data, Self::Lift, Self::Geometry, Self::Path, Self::Boundary];
    pub const OF_A_SUMMARY: [FigureId; 5] =
        [Self::Boundary, Self::Confusion, Self::Curves, Self::Residuals, Self::Probability];
    pub const OF_A_SWEEP: [FigureId; 2] = [Self::Sweep, Self::Path];

    /// Its file's name.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Debug, Clone)]
pub struct Figure {
    pub id: FigureId,
    pub caption: String,
    pub svg: String,
    pub inches: (f64, f64),
    /// Some name was replaced because no font here can draw it.
    pub lacks_a_font: bool,
    /// Of the main plot on the live page.
    pub plane: Option<Plane>,
}

/// Where a chart is on its sheet, and what its axes cover.
#[derive(Debug, Clone, Copy, serde::Serialize)]
pub struct Plane {
    /// Left, top, right and bottom, in the SVG's own units.
    pub area: [f64; 4],
    pub ranges: [(f64, f64); 2],
}

/// On the live page the axes keep still, and leave room to move points into.
#[derive(Debug, Clone, Copy)]
pub struct Live {
    /// What they covered last time.
    pub ranges: Option<[(f64, f64); 2]>,
}

/// What the main plot looks at the rows along.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Viewpoint {
    Pca,
    Decision,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Full,
    TitleOnly,
    None,
}

/// What the user wants of one of the main plot's axes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Chosen<'a> {
    pub label: Option<&'a str>,
    /// In the units of its ticks.
    pub limits: Option<(f64, f64)>,
}

#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub words: &'a Words,
    pub inches: (f64, f64),
    pub dpi: f64,
    /// In place of the main plot's own.
    pub title: Option<&'a str>,
    pub heading: Heading,
    /// Across, and up.
    pub axes: [Chosen<'a>; 2],
    /// `None` for the plane, with f beside it where the plane misleads.
    pub viewpoint: Option<Viewpoint>,
    /// What to draw on the main plot.
    pub overlays: &'a [Overlay],
    /// It will become pixels or a PDF here, with this machine's fonts, on white.
    pub is_raster: bool,
    /// It will be part of the HTML page.
    pub is_interactive: bool,
    /// The least width and height of the sheet. On a smaller sheet, text and markers are larger.
    pub least: (f64, f64),
    pub live: Option<Live>,
}

impl<'a> Style<'a> {
    pub fn usual(words: &'a Words) -> Self {
        let (inches, least) = ((8.0, 5.6), (1000.0, 700.0));
        Self {
            words,
            inches,
            dpi: 200.0,
            title: None,
            heading: Heading::Full,
            axes: Default::default(),
            viewpoint: None,
            overlays: &[],
            is_raster: false,
            is_interactive: false,
            least,
            live: None,
        }
    }
}

pub fn font_advice() -> Inline {
    say!("figure-font-advice")
}

/// What a figure is of.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub lesson: Lesson<'a>,
    pub view: &'a View,
    /// `None` without a model.
    pub sight: Option<&'a Sight>,
    /// A solution that was handed in, to draw beside the right one.
    pub rival: Option<&'a Sight>,
    pub style: Style<'a>,
}

impl Subject<'_> {
    /// `None` if the run did not get that far.
    pub fn figure(mut self, id: FigureId) -> Option<Figure> {
        if !matches!(id, FigureId::Data | FigureId::Boundary) {
            self.style.axes = Default::default();
        }
        Some(match id {
            FigureId::Data => boundary::draw(Subject { sight: None, rival: None, ..self }, None),
            FigureId::Kernel => heat::kernel(self),
            FigureId::Blocks => heat::blocks(self),
            FigureId::Convergence => {
                path::convergence(self, self.lesson.machine().run.as_ref().filter(|run| !run.path.is_empty())?)
            }
            FigureId::Alpha => by_point::alpha(self, self.lesson.solved()?),
            FigureId::Margins => by_point::margins(self, self.lesson.solved()?),
            FigureId::Intercept => by_point::intercept(self, self.lesson.solved()?),
            FigureId::Boundary => self.sight.map(|_| boundary::draw(self, Geometry::new(self, self.style.overlays)))?,
            FigureId::Geometry => {
                // Hulls that overlap have no nearest points, and would only hide the slacks.
                let last = if self.lesson.solved()?.past_the_edge() > 0 { Overlay::Slack } else { Overlay::Hulls };
                Figure { id, ..boundary::draw(self, Some(Geometry::new(self, &[Overlay::W, Overlay::Margin, last])?)) }
            }
            FigureId::Lift => lift::figure(self)?,
            FigureId::Path => {
                let Margin::Soft { c } = self.lesson.fit.rows.params.margin else { return None };
                against_c::figure(self.lesson.fit.rows, (c / 100.0, c * 100.0), Some(c), self.style)?
            }
            FigureId::Curves => scores::curves(self)?,
            FigureId::Confusion => scores::confusion(self)?,
            FigureId::Residuals => scores::residuals(self)?,
            FigureId::Probability => scores::probability(self)?,
            FigureId::Grid => {
                let k = &self.lesson.qp().k;
                grid::figure(
                    &(0..k.n()).map(|i| k.point(i).values.try_into().ok()).collect::<Option<Vec<_>>>()?,
                    self.style,
                )
            }
            FigureId::Iterates | FigureId::Sweep => return None,
        })
    }

    fn title(&self, canvas: &Canvas) -> String {
        let own = self.style.title.map_or_else(|| canvas.say(self.lesson.authored.heading()), String::from);
        canvas.legible(&own, say!("figure-plain-title"))
    }

    fn kernel(&self) -> Inline {
        math!("K(x, z) = {}", kernel::formula(self.lesson.fit.rows.kernel, math!("x"), math!("z"))).into()
    }

    fn settings(&self) -> Inline {
        match self.lesson.qp().is_capped() {
            true => stated(&self.lesson.fit.rows.params).into(),
            false => say!("figure-hard-margin"),
        }
    }

    /// For a figure that gives lengths, beside ticks in other units.
    fn scaled_note(&self) -> Option<Inline> {
        self.view.units[0].map(|_| say!("figure-scaled-lengths"))
    }

    /// For a figure of one machine among several.
    fn pair(&self, canvas: &Canvas) -> Option<Inline> {
        let name = |class: usize| rows::class_name(canvas, self.lesson.data(), class);
        let (negative, positive) = self.lesson.machine().classes;
        self.lesson.has_pairs().then(|| say!("figure-pair", negative = name(negative), positive = name(positive)))
    }
}
