//! The figures. Each is drawn once, with plotters, as SVG; `raster` makes pixels of that.

mod boundary;
mod by_point;
mod canvas;
mod chart;
mod contour;
mod fonts;
mod heat;
mod labels;
mod marks;
mod path;
pub mod raster;
mod regions;
mod scene;
mod svg;
pub mod sweep;

pub use boundary::{boundary, data};
pub use canvas::FONT_ADVICE;
pub use path::frames;

use crate::explain::numbers::short;
use crate::explain::{Lesson, kernel};
use crate::params::Margin;
use crate::trace::Trace;
use crate::view::View;
use canvas::Canvas;

/// In the order of the stages.
pub const NAMES: [&str; 8] = ["data", "kernel", "blocks", "convergence", "alpha", "margins", "intercept", "boundary"];

#[derive(Debug, Clone)]
pub struct Figure {
    pub name: &'static str,
    pub caption: String,
    pub svg: String,
    /// Some name was replaced because no font here can draw it.
    pub lacks_a_font: bool,
}

#[derive(Debug, Clone)]
pub struct Style {
    pub inches: (f64, f64),
    pub dpi: f64,
    /// In place of the main plot's own.
    pub title: Option<String>,
    /// It will become pixels here, with this machine's fonts, on white.
    pub is_raster: bool,
    /// It will be part of the HTML page.
    pub is_interactive: bool,
}

impl Style {
    pub fn pixels(&self) -> (u32, u32) {
        ((self.inches.0 * self.dpi).round() as u32, (self.inches.1 * self.dpi).round() as u32)
    }
}

/// What a figure is of.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub lesson: Lesson<'a>,
    pub view: &'a View,
    pub style: &'a Style,
}

impl<'a> Subject<'a> {
    /// One of `NAMES`, unless the run did not get that far.
    pub fn figure(self, name: &str) -> Option<Figure> {
        Some(match name {
            "data" => data(self),
            "kernel" => heat::kernel(self),
            "blocks" => heat::blocks(self),
            "convergence" => {
                path::convergence(self, self.lesson.machine.run.as_ref().filter(|run| !run.path.is_empty())?)
            }
            "alpha" => by_point::alpha(self, self.lesson.solved()?),
            "margins" => by_point::margins(self, self.lesson.solved()?),
            "intercept" => by_point::intercept(self, self.lesson.solved()?),
            "boundary" if self.trace().is_certified() => boundary(self),
            _ => return None,
        })
    }

    fn trace(&self) -> &'a Trace<'a> {
        self.lesson.trace
    }

    fn title(&self, canvas: &Canvas) -> String {
        canvas.legible(&self.style.title.clone().unwrap_or_else(|| self.lesson.job.heading()), || {
            "Support vector machine".into()
        })
    }

    fn kernel(&self) -> String {
        format!("K(x, z) = {}", kernel::formula(self.trace().kernel, "x", "z"))
    }

    fn settings(&self) -> String {
        match self.trace().params.margin {
            Margin::Hard => format!("{}  ·  hard margin", self.kernel()),
            Margin::Soft { c } => format!("{}  ·  C = {}", self.kernel(), short(c)),
        }
    }
}
