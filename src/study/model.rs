//! The fitted model. It owns all that it needs, and predicts without the training data.

use super::decisions::{Decision, Decisions, winner};
use super::machine::Machine;
use super::prepared::Prepared;
use crate::data::Schema;
use crate::data::scale::Scaler;
use crate::math::points::Points;
use crate::stages::Goal;
use std::sync::Arc;

/// A fitted model: how to scale a point, its support vectors, their coefficients and the intercepts.
#[derive(Debug, Clone)]
pub struct Model {
    schema: Arc<Schema>,
    scaler: Scaler,
    pub(crate) goal: Goal,
    pub(crate) decisions: Decisions,
    /// In regression, ε.
    pub(crate) tube: f64,
}

impl Model {
    /// `None` unless every machine has an answer.
    pub(crate) fn new(rows: &Prepared, machines: &[Machine]) -> Option<Self> {
        let decisions: Vec<Decision> = machines.iter().map(Machine::decision).collect::<Option<_>>()?;
        Some(Self::of(rows, &decisions, machines[0].answer()?.constants.tube.value))
    }

    pub(crate) fn of(rows: &Prepared, decisions: &[Decision], tube: f64) -> Self {
        let decisions = Decisions::new(rows.kernel, &rows.x, decisions);
        Self { schema: rows.data.schema.clone(), scaler: rows.scaler.clone(), goal: rows.goal(), decisions, tube }
    }

    /// f at a point in the data's own units, for each machine. For a precomputed kernel, the point is its row of K.
    /// `None` unless the point has one value for each feature.
    pub fn decision(&self, point: &[f64]) -> Option<Vec<f64>> {
        Some(self.values(&*self.scaled(point)?, &[0]).into_values())
    }

    /// The class of a point. `None` also for a model that does not classify.
    pub fn predict(&self, point: &[f64]) -> Option<&str> {
        let votes = self.decisions.votes(&self.decision(point).filter(|_| self.goal == Goal::Classify)?);
        Some(&self.schema.classes.names()[winner(votes.into_iter())])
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
        if self.goal == Goal::Enclose {
            // The free support vectors lie on the contour itself, and rounding must not push them out.
            let noise = 1e-12 * self.decisions.intercept(0).abs();
            for f in values.rows_mut().flatten().filter(|f| f.abs() <= noise) {
                *f = 0.0;
            }
        }
        values
    }
}
