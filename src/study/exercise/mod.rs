//! Homework: a different problem for each student, and the marks for an answer to it.

mod draw;
mod mark;
mod steps;

pub use draw::{Problem, set};
pub use mark::{Verdict, capped, mark};

use super::check::Part;
use super::params::{KernelKind, Margin, Params};
use crate::qp::Solver;
use crate::qp::smo::Script;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    HardMargin,
    SoftMargin,
    Kernel,
    Smo,
}

/// What a sheet says beyond the points and the settings.
#[derive(Debug, Clone, PartialEq)]
pub struct Setup {
    pub kind: Kind,
    /// For `Kind::Kernel`: where to work f out.
    pub new_point: [f64; 2],
    /// For `Kind::Smo`: the positions of the two points that each step moves.
    pub pairs: [(usize, usize); 2],
}

/// One thing that is asked for, and marked on its own. Steps count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Item {
    Of(Part),
    /// Of the point at C.
    Slack,
    /// The upper triangle of K among the support vectors.
    K,
    /// At the new point.
    F,
    Errors(usize),
    Eta(usize),
    AlphaAfter(usize),
    BAfter(usize),
}

impl Kind {
    /// Each with its marks, which add up to 10.
    #[rustfmt::skip]
    pub fn items(self) -> &'static [(Item, usize)] {
        use {Item::*, Part::*};
        match self {
            Kind::HardMargin => &[(Of(Support), 2), (Of(Alpha), 3), (Of(W), 2), (Of(B), 2), (Of(Margin), 1)],
            Kind::SoftMargin => &[(Of(Support), 1), (Of(Alpha), 3), (Of(W), 2), (Of(B), 2), (Of(Margin), 1), (Slack, 1)],
            Kind::Kernel => &[(K, 2), (Of(Alpha), 4), (Of(B), 2), (F, 2)],
            Kind::Smo => &[(Eta(0), 1), (AlphaAfter(0), 2), (BAfter(0), 1), (Errors(1), 2), (Eta(1), 1), (AlphaAfter(1), 2), (BAfter(1), 1)],
        }
    }

    pub fn params(self) -> Params {
        let linear = Params { kernel: KernelKind::Linear, ..Params::default() };
        match self {
            Kind::HardMargin => Params { margin: Margin::Hard, ..linear },
            Kind::SoftMargin => linear,
            Kind::Kernel => Params { kernel: KernelKind::Poly, degree: 2, margin: Margin::Hard, ..linear },
            Kind::Smo => Params { solver: Solver::Smo, ..linear },
        }
    }

    /// No coordinate is further from 0.
    pub fn reach(self) -> i8 {
        match self {
            Kind::HardMargin | Kind::SoftMargin => 4,
            Kind::Smo => 3,
            Kind::Kernel => 2,
        }
    }
}

impl Setup {
    pub fn script(&self) -> Option<Script> {
        (self.kind == Kind::Smo).then(|| Script { pairs: self.pairs.into(), ..Script::default() })
    }
}

impl Item {
    /// Its column among the answers.
    pub fn name(self) -> String {
        match self {
            Item::Of(part) => format!("{part:?}").to_lowercase(),
            Item::Slack => "slack".into(),
            Item::K => "K".into(),
            Item::F => "f".into(),
            Item::Errors(step) => format!("errors{}", step + 1),
            Item::Eta(step) => format!("eta{}", step + 1),
            Item::AlphaAfter(step) => format!("alpha{}", step + 1),
            Item::BAfter(step) => format!("b{}", step + 1),
        }
    }
}
