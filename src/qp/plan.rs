//! How to go about one solve, and how to hear of its progress.

use super::smo::Script;
use std::sync::Arc;

/// Up to this many training rows, every answer is polished to full precision.
pub const POLISHED_ROWS: usize = 1_000;
/// The limit for anything that needs all of P at once: dense Clarabel and the convexity test.
pub const DENSE_ROWS: usize = 5_000;

#[derive(Clone)]
pub struct Plan {
    pub solver: Solver,
    pub tol: f64,
    /// The data is small enough to polish the answer to full precision.
    pub polished: bool,
    /// The rows are still the decimals that the user typed, so fractions make sense.
    pub as_typed: bool,
    /// Multipliers of a nearly equal problem, for SMO to start from. Shape (m).
    pub start: Option<Vec<f64>>,
    pub script: Script,
    /// How many problems share the time.
    pub problems: usize,
    /// How many bytes of K may be kept.
    pub memory: usize,
    /// `Solver::Auto` begins with Clarabel, whose report is the one that tutorials print.
    pub prefers_clarabel: bool,
    pub record: Record,
    pub listener: Listener<Event>,
}

/// The method that finds α.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Solver {
    /// Clarabel for a traced problem of up to 200 rows, and otherwise the fastest.
    Auto,
    /// An interior-point method: all multipliers move at once.
    Clarabel,
    /// Sequential minimal optimisation: two multipliers at a time.
    Smo,
}

/// How much of the solver's path to keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Default)]
pub enum Record {
    #[default]
    Nothing,
    /// Objectives, gaps and SMO's steps, which cost nothing to keep.
    Scalars,
    /// α as well. Clarabel has to be run again for each iterate.
    Multipliers,
}

/// A sign of life from a solver.
#[derive(Debug, Clone, Copy)]
pub enum Event {
    Clarabel { iteration: usize, gap: f64 },
    Smo { step: usize, violation: f64, goal: f64 },
    Estimate { iteration: usize },
}

/// Whoever wants to hear of events. The default is nobody.
#[derive(Clone)]
pub struct Listener<E>(Option<Arc<dyn Fn(E) + Send + Sync>>);

impl<E> Default for Listener<E> {
    fn default() -> Self {
        Self(None)
    }
}

impl<E> Listener<E> {
    pub fn new(hear: impl Fn(E) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(hear)))
    }

    pub fn tell(&self, event: E) {
        if let Some(hear) = &self.0 {
            hear(event);
        }
    }
}

#[cfg(test)]
impl Plan {
    pub fn plain(solver: Solver, tol: f64) -> Self {
        let (record, listener) = (Record::Nothing, Listener::default());
        Self {
            solver,
            tol,
            polished: true,
            as_typed: false,
            start: None,
            script: Script::default(),
            problems: 1,
            memory: usize::MAX,
            prefers_clarabel: true,
            record,
            listener,
        }
    }
}
