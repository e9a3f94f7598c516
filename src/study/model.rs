//! The fitted model. It owns all that it needs, and predicts without the training data.

use super::decisions::{Decision, Decisions, winner};
use super::machine::Machine;
use super::params::SvmType;
use super::prepared::Prepared;
use super::probability::{Sigmoid, couple};
use crate::data::scale::Scaler;
use crate::data::{NewRows, Schema};
use crate::math::points::Points;
use crate::stages::Goal;
use std::sync::Arc;

/// A fitted model: how to scale a point, its support vectors, their coefficients and the intercepts.
#[derive(Debug, Clone)]
pub struct Model {
    pub(crate) schema: Arc<Schema>,
    pub(super) scaler: Scaler,
    pub(super) svm: SvmType,
    pub(crate) decisions: Decisions,
    /// One for each machine, if probabilities were asked for.
    pub(crate) sigmoids: Vec<Sigmoid>,
    /// In regression, ε. Only pictures need it.
    pub(crate) tube: f64,
}

/// All that a model says about one row.
#[derive(Debug, Clone)]
pub struct Guess {
    /// A place among `Model::outcomes`.
    pub class: usize,
    /// `None` where several machines vote.
    pub f: Option<f64>,
    /// One for each class, or none.
    pub probabilities: Vec<f64>,
}

impl Model {
    /// `None` unless every machine has an answer.
    pub(crate) fn new(rows: &Prepared, machines: &[Machine]) -> Option<Self> {
        let decisions: Vec<Decision> = machines.iter().map(Machine::decision).collect::<Option<_>>()?;
        Some(Self::of(rows, &decisions, machines[0].answer()?.constants.tube.value))
    }

    pub(crate) fn of(rows: &Prepared, decisions: &[Decision], tube: f64) -> Self {
        let decisions = Decisions::new(rows.kernel, &rows.x, decisions);
        let (schema, scaler) = (rows.data.schema.clone(), rows.scaler.clone());
        Self { schema, scaler, svm: rows.params.svm, decisions, sigmoids: Vec::new(), tube }
    }

    pub(crate) fn goal(&self) -> Goal {
        self.svm.goal()
    }

    /// What it can say of a row. In regression that is only f.
    pub(crate) fn outcomes(&self) -> Vec<&str> {
        match self.goal() {
            Goal::Classify => self.schema.classes.names().iter().map(String::as_str).collect(),
            Goal::Enclose => vec!["outside", "inside"],
            Goal::Regress => Vec::new(),
        }
    }

    /// f at a point in the data's own units, for each machine. For a precomputed kernel, the point is its row of K.
    /// `None` unless the point has one value for each feature.
    pub fn decision(&self, point: &[f64]) -> Option<Vec<f64>> {
        Some(self.values(&*self.scaled(point)?, &[0]).into_values())
    }

    /// The class of a point. `None` also for a model that does not classify.
    pub fn predict(&self, point: &[f64]) -> Option<&str> {
        let votes = self.decisions.votes(&self.decision(point).filter(|_| self.goal() == Goal::Classify)?);
        Some(&self.schema.classes.names()[winner(votes.into_iter())])
    }

    /// The probability of each class at a point. `None` also unless `Params::probability` was set.
    pub fn probabilities(&self, point: &[f64]) -> Option<Vec<f64>> {
        Some(self.guess(&*self.scaled(point)?, &[0]).pop()??.probabilities).filter(|each| !each.is_empty())
    }

    pub(crate) fn scaled(&self, point: &[f64]) -> Option<Arc<Points>> {
        let mut values = point.to_vec();
        values.extend(self.schema.is_kernel.then_some(0.0));
        let width = self.decisions.width();
        (values.len() == width).then(|| self.scaler.apply(&Points::new(values, width).into()))
    }

    /// f at some scaled rows. Shape (rows, machines).
    pub(crate) fn values(&self, x: &Points, rows: &[usize]) -> Points {
        let mut values = self.decisions.values(x, rows);
        if self.goal() == Goal::Enclose {
            for f in values.values_mut() {
                *f = self.steadied(*f);
            }
        }
        values
    }

    /// One-class has its free support vectors on the contour itself, and rounding must not push them out.
    fn steadied(&self, f: f64) -> f64 {
        if self.goal() == Goal::Enclose && f.abs() <= 1e-12 * self.decisions.intercept(0).abs() { 0.0 } else { f }
    }

    /// For some scaled rows. `None` for one at which f overflows.
    pub(crate) fn guess(&self, x: &Points, rows: &[usize]) -> Vec<Option<Guess>> {
        self.decisions.map_rows(x, rows, |_, all| {
            let f = if let [only] = *all { Some(self.steadied(only)) } else { None };
            let class = f.map_or_else(|| winner(self.decisions.votes(all).into_iter()), |f| usize::from(f >= 0.0));
            let positives: Vec<f64> = self.sigmoids.iter().zip(all).map(|(sigmoid, &f)| sigmoid.at(f)).collect();
            let probabilities =
                if positives.is_empty() { positives } else { couple(&self.decisions.pairs, &positives) };
            all.iter().all(|f| f.is_finite()).then_some(Guess { class, f, probabilities })
        })
    }

    pub(crate) fn has_room_for(&self, rows: &NewRows) -> bool {
        self.scaler.has_room_for(&rows.x)
    }

    /// For each usable row.
    pub(crate) fn guess_new(&self, rows: &NewRows) -> Vec<Option<Guess>> {
        self.guess(&self.scaler.apply(&rows.x), &rows.x.all())
    }
}
