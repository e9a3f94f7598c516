//! Scores one setting on its held-out folds.

use super::fit::{self, Care, Watch};
use super::machine::Machine;
use super::metrics::{ClassScores, Metric};
use super::prepared::Prepared;
use super::trace::Scored;
use crate::error::Result;

/// How a model did on the one fold that it never saw.
pub struct HeldOut {
    score: f64,
    accuracy: Option<f64>,
    /// Only for balanced accuracy.
    classes: Vec<ClassScores>,
}

/// The same over all the folds.
pub struct Validation {
    pub score: Option<f64>,
    /// The standard deviation of the folds' scores.
    pub spread: Option<f64>,
    pub accuracy: Option<f64>,
}

impl HeldOut {
    /// Each fold fits its own scaling and is solved to its own optimum, so its held-out rows stay unseen.
    pub fn of(fold: &Prepared, whole: &[Machine], metric: Option<Metric>, watch: &Watch) -> Result<Option<Self>> {
        let machines = fit::fit(fold, Care::Scores, watch, Some(whole))?;
        let is_balanced = metric == Some(Metric::Balanced);
        Ok(Scored::of(fold, &machines).map(|Scored { predictions, .. }| Self {
            score: predictions.score_by(metric, fold).value(),
            accuracy: predictions.accuracy(),
            classes: if is_balanced { predictions.per_class(fold.outcomes()) } else { Vec::new() },
        }))
    }
}

impl Validation {
    pub fn of(folds: &[HeldOut], metric: Option<Metric>) -> Self {
        let accuracy = folds.iter().map(|fold| fold.accuracy).collect::<Option<Vec<_>>>().and_then(mean);
        let lacks_a_class = folds.iter().flat_map(|fold| &fold.classes).any(|class| class.rows == 0);
        if metric == Some(Metric::Balanced) && lacks_a_class {
            // A fold without the rare class has no balanced accuracy of its own, so the folds are scored as one.
            let recall = |class: usize| {
                let own = || folds.iter().map(|fold| fold.classes[class]);
                let rows: usize = own().map(|own| own.rows).sum();
                let right: usize = own().map(|own| own.right).sum();
                (rows > 0).then(|| right as f64 / rows as f64)
            };
            return Self { score: mean((0..folds[0].classes.len()).filter_map(recall)), spread: None, accuracy };
        }
        let score = mean(folds.iter().map(|fold| fold.score));
        let variance = score.and_then(|score| mean(folds.iter().map(|fold| (fold.score - score).powi(2))));
        Self { score, spread: variance.map(f64::sqrt), accuracy }
    }
}

/// `None` for no values, or where one is undefined.
fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let values: Vec<f64> = values.into_iter().collect();
    Some(values.iter().sum::<f64>() / values.len() as f64).filter(|mean| mean.is_finite())
}
