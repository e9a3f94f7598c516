//! Everything that teaches: the sentences, the formulas and the figures, and each format that they come out in.
//!
//! `explain/` and `derive/` turn a run into a `Document`, `figures/` draws it, and `render/` writes it out in the language of `words/`.

mod arrays;
pub mod derive;
pub mod document;
pub mod explain;
mod expr;
mod feature_space;
pub mod figures;
mod notes;
mod numbers;
pub mod render;
pub mod sheet;
mod solved;
pub mod words;

pub use notes::{Notes, OwnQuestion};
pub use solved::Solved;

use crate::data::{Dataset, shortened};
use crate::qp::Qp;
use crate::stages::Goal;
use crate::study::diagnosis::Diagnosis;
use crate::study::machine::Machine;
use crate::study::params::Change;
use crate::study::question::Question;
use crate::study::trace::Fit;
use document::{Command, Fact};
use expr::{Expr, math};
use std::collections::BTreeMap;
use words::{Inline, say};

/// Up to this many rows, tables list every one.
const HAND_SIZED: usize = 20;

#[derive(Debug, Clone, Copy, Default)]
pub struct Detail {
    /// Leave nothing out.
    pub full: bool,
    /// Show the solver's steps.
    pub iterations: bool,
    /// Tables can scroll, so they may list every row of a modest problem.
    pub scrolls: bool,
    /// The document will hold its figures.
    pub has_figures: bool,
    /// No PCA plane is drawn, or it needs no more than its own footnote.
    pub skips_plane_note: bool,
    /// A row of the dataset that tables list even where they leave others out.
    pub focus: Option<usize>,
}

/// What a walkthrough's author adds to ours.
#[derive(Debug, Clone, Default)]
pub struct Authored {
    /// What the data is called, where there is no title.
    pub name: String,
    pub title: Option<String>,
    pub notes: Notes,
    pub questions: Vec<OwnQuestion>,
    /// A second name to print beside one of ours, such as P = "H".
    pub names: BTreeMap<String, String>,
}

/// Something for the reader to run next, on the same data.
pub enum Next<'a> {
    Trace(&'a [Change]),
    /// With the two classes, unless they are the first pair.
    Explain(&'a Question, Option<[&'a str; 2]>),
    DecisionView,
}

/// The interface that a lesson is shown in knows how its commands are written.
pub trait Interface: Sync {
    fn command(&self, next: Next) -> Command;
}

/// One run, seen through the machine that is traced in full.
#[derive(Clone, Copy)]
pub struct Lesson<'a> {
    pub fit: Fit<'a>,
    pub diagnoses: &'a [Diagnosis],
    pub authored: &'a Authored,
    pub interface: &'a dyn Interface,
    pub detail: Detail,
}

impl Authored {
    /// Those of ours that can have a second name.
    #[rustfmt::skip]
    pub const NAMES: &[&str] = &[
        "K", "P", "q", "A", "b", "G", "h", "w", "intercept", "rho", "epsilon", "lagr_mult", "idx", "lagr_multipliers",
        "coefficients", "support_vectors", "support_vector_labels", "support_vector_targets",
    ];

    pub fn heading(&self) -> Inline {
        self.title.clone().map_or_else(|| say!("title", name = self.name.clone()), Inline::from)
    }
}

impl<'a> Lesson<'a> {
    pub fn solved(self) -> Option<Solved<'a>> {
        self.machine().answer().map(|answer| Solved::new(self, answer))
    }

    /// The same run, seen through another machine.
    fn through(self, machine: usize) -> Self {
        Self { fit: Fit { machine: &self.fit.machines[machine], ..self.fit }, ..self }
    }

    fn data(&self) -> &'a Dataset {
        self.fit.rows.data
    }

    fn machine(&self) -> &'a Machine {
        self.fit.machine
    }

    fn qp(&self) -> &'a Qp {
        &self.machine().qp
    }

    fn goal(&self) -> Goal {
        self.machine().goal()
    }

    pub fn has_pairs(&self) -> bool {
        self.fit.machines.len() > 1
    }

    fn n(&self) -> usize {
        self.machine().n()
    }

    /// For a sentence that differs from machine to machine.
    fn svm(&self) -> Inline {
        Inline::Choice(if self.qp().is_capped() { self.fit.rows.params.svm.name() } else { "hard" })
    }

    /// The file's number for the training row at position `i`.
    fn row(&self, i: usize) -> usize {
        self.data().numbers[self.machine().members[i]]
    }

    /// "point 3", with its row in the file where that differs.
    fn point(&self, i: usize) -> Inline {
        if self.row(i) == i + 1 {
            say!("point", i = i + 1)
        } else {
            say!("point-and-row", i = i + 1, row = self.row(i))
        }
    }

    /// α₃, or α₃* for a row's second multiplier.
    fn unknown(&self, j: usize) -> Expr {
        self.of_unknown(math!("α"), j)
    }

    /// A symbol with the subscript of unknown `j`.
    fn of_unknown(&self, symbol: Expr, j: usize) -> Expr {
        let row = self.qp().row_of[j] + 1;
        if j < self.n() { math!("{}_{}", symbol, row) } else { math!("{}_{}*", symbol, row) }
    }

    /// The most that a multiplier may be.
    fn cap(&self) -> Expr {
        if self.fit.rows.params.svm.has(crate::error::Setting::C) { math!("C") } else { math!("1") }
    }

    /// The coefficient of point i in f.
    fn coefficient(&self, index: Expr) -> Expr {
        match self.goal() {
            Goal::Classify => math!("α_{} y_{}", index.clone(), index),
            Goal::Regress => math!("c_{}", index),
            Goal::Enclose => math!("α_{}", index),
        }
    }

    /// A sum over the coefficients, divided by ρ where the machine does that.
    fn scaled(&self, sum: Expr) -> Expr {
        if matches!(self.machine().svm, crate::stages::Svm::NuSvc { .. }) { math!("{} / ρ", sum) } else { sum }
    }

    fn f_formula(&self) -> Expr {
        math!("{} + b", self.scaled(math!("Σᵢ {} K(xᵢ, x)", self.coefficient(math!("i")))))
    }

    fn class(&self, class: usize) -> Inline {
        shortened(&self.data().classes[class], 24).into()
    }

    pub fn classes(&self) -> (Inline, Inline) {
        (self.class(self.machine().classes.0), self.class(self.machine().classes.1))
    }

    fn feature(&self, feature: usize) -> Inline {
        shortened(&self.data().features[feature], 24).into()
    }

    /// One of our names, after any second name that the walkthrough gives it.
    fn name(&self, name: &str) -> String {
        debug_assert!(Authored::NAMES.contains(&name));
        self.authored.names.get(name).map_or(name.into(), |other| format!("{other} = {name}"))
    }

    fn shape(&self, name: &str, rows: usize, columns: usize) -> Fact {
        Fact::new(self.name(name), format!("({rows}, {columns})"))
    }

    /// Whether a table of `count` rows lists them all.
    fn lists_all(&self, count: usize) -> bool {
        self.detail.full || count <= if self.detail.scrolls { 300 } else { HAND_SIZED }
    }

    /// The position of the row in focus, if it is one of this machine's.
    fn focus(&self) -> Option<usize> {
        self.machine().members.iter().position(|&row| Some(row) == self.detail.focus)
    }

    /// The first two cells of a table row about the training row at position `i`.
    fn stub(&self, i: usize) -> [Inline; 2] {
        [(i + 1).into(), self.row(i).into()]
    }
}

impl From<Goal> for Inline {
    fn from(goal: Goal) -> Self {
        Inline::Choice(match goal {
            Goal::Classify => "classify",
            Goal::Regress => "regress",
            Goal::Enclose => "enclose",
        })
    }
}
