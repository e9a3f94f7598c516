//! What a model says about some rows, and how right that is.

use super::machine::Machine;
use super::model::{Guess, Model};
use super::prepared::Prepared;
use crate::stages::Goal;

#[derive(Debug, Clone)]
pub struct Predictions {
    /// Places in the dataset.
    pub rows: Vec<usize>,
    /// Empty where several machines vote.
    pub f: Vec<f64>,
    /// For one-class, 1 is inside and 0 is outside. Empty in regression.
    pub classes: Vec<usize>,
    /// What `classes` should be. Empty without labels.
    pub true_classes: Vec<usize>,
    /// What `f` should be, in regression.
    pub targets: Vec<f64>,
    /// Of each class for each row. Empty unless they were asked for.
    pub probabilities: Vec<Vec<f64>>,
}

/// How far a regression is off.
#[derive(Debug, Clone, Copy)]
pub struct Errors {
    pub rmse: f64,
    pub mae: f64,
    /// `None` where the targets are all the same.
    pub r2: Option<f64>,
}

impl Predictions {
    pub fn new(data: &Prepared, model: &Model, rows: &[usize]) -> Self {
        if model.decisions.pairs.len() == 1 {
            Self::from_f(data, rows, model.values(&data.x, rows).into_values())
        } else {
            Self { classes: model.decisions.predict(&data.x, rows), ..Self::from_f(data, rows, Vec::new()) }
        }
    }

    /// With one machine, the stages have already worked out f.
    pub fn of_training(data: &Prepared, machines: &[Machine], model: &Model) -> Self {
        let [machine @ Machine { outcome: Ok(answer), replay: None, .. }] = machines else {
            return Self::new(data, model, &data.split.train);
        };
        let f = |i: usize| match machine.goal() {
            Goal::Enclose if !machine.is_past_the_edge(answer, i) => answer.decision(i).max(0.0),
            _ => answer.decision(i),
        };
        Self::from_f(data, &machine.members, (0..machine.n()).map(f).collect())
    }

    fn from_f(data: &Prepared, rows: &[usize], f: Vec<f64>) -> Self {
        let labels = rows.iter().map(|&row| data.data.labels[row]);
        let signs = || f.iter().map(|&f| usize::from(f >= 0.0)).collect();
        let (classes, true_classes, targets) = match (data.goal(), data.normal_class()) {
            (Goal::Classify, _) => (signs(), labels.collect(), Vec::new()),
            (Goal::Enclose, Some(normal)) => {
                (signs(), labels.map(|label| usize::from(label == normal)).collect(), Vec::new())
            }
            (Goal::Enclose, None) => (signs(), Vec::new(), Vec::new()),
            (Goal::Regress, _) => (Vec::new(), Vec::new(), rows.iter().map(|&row| data.data.amounts[row]).collect()),
        };
        Self { rows: rows.to_vec(), f, classes, true_classes, targets, probabilities: Vec::new() }
    }

    pub fn with_probabilities(self, data: &Prepared, model: &Model) -> Self {
        if model.sigmoids.is_empty() {
            return self;
        }
        let unknown = || vec![f64::NAN; data.outcomes()];
        let guesses = model.guess(&data.x, &self.rows).into_iter();
        Self {
            probabilities: guesses.map(|guess| guess.map_or_else(unknown, |guess| guess.probabilities)).collect(),
            ..self
        }
    }

    pub fn guess(&self, at: usize) -> Guess {
        let probabilities = self.probabilities.get(at).cloned().unwrap_or_default();
        Guess { class: self.classes.get(at).copied().unwrap_or(0), f: self.f.get(at).copied(), probabilities }
    }

    pub fn is_wrong(&self, at: usize) -> bool {
        self.true_classes.get(at).is_some_and(|&class| class != self.classes[at])
    }

    pub fn right(&self) -> usize {
        (0..self.true_classes.len()).filter(|&at| !self.is_wrong(at)).count()
    }

    pub fn accuracy(&self) -> Option<f64> {
        (!self.true_classes.is_empty()).then(|| self.right() as f64 / self.rows.len() as f64)
    }

    /// For each true class, how many rows got each prediction.
    pub fn confusion(&self, classes: usize) -> Vec<Vec<usize>> {
        let mut counts = vec![vec![0; classes]; classes];
        for (&class, &predicted) in self.true_classes.iter().zip(&self.classes) {
            counts[class][predicted] += 1;
        }
        counts
    }

    /// (class, its rows that are right, all its rows) for each class that has any.
    pub fn by_class(&self) -> Vec<(usize, usize, usize)> {
        let count = self.true_classes.iter().chain(&self.classes).max().map_or(0, |last| last + 1);
        let tallies = self.per_class(count).into_iter().enumerate().map(|(class, own)| (class, own.right, own.rows));
        tallies.filter(|&(.., all)| all > 0).collect()
    }

    /// The mean of each class's own accuracy.
    pub fn balanced_accuracy(&self) -> Option<f64> {
        let shares: Vec<f64> = self.by_class().iter().map(|&(_, right, all)| right as f64 / all as f64).collect();
        (!shares.is_empty()).then(|| shares.iter().sum::<f64>() / shares.len() as f64)
    }

    /// For one-class.
    pub fn outliers(&self) -> usize {
        self.classes.iter().filter(|&&class| class == 0).count()
    }

    pub fn errors(&self) -> Option<Errors> {
        let count = Some(self.targets.len() as f64).filter(|&count| count > 0.0)?;
        let residuals = || self.targets.iter().zip(&self.f).map(|(t, f)| t - f);
        let mean = self.targets.iter().sum::<f64>() / count;
        let (left, whole): (f64, f64) =
            (residuals().map(|r| r * r).sum(), self.targets.iter().map(|t| (t - mean).powi(2)).sum());
        let r2 = self.targets.iter().any(|&t| t != self.targets[0]).then(|| 1.0 - left / whole);
        Some(Errors { rmse: (left / count).sqrt(), mae: residuals().map(f64::abs).sum::<f64>() / count, r2 })
    }

    /// The one number that sums these up.
    pub fn score(&self) -> Score {
        match (self.accuracy(), self.errors()) {
            (Some(accuracy), _) => Score::Accuracy(accuracy),
            (_, Some(errors)) => Score::Rmse(errors.rmse),
            _ => Score::Outside(self.outliers() as f64 / self.rows.len() as f64),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Score {
    Accuracy(f64),
    /// Another score from 0 to 1, of which more is better.
    Rating(f64),
    Rmse(f64),
    /// The share of rows that one-class leaves outside, where there are no labels to say which should be.
    Outside(f64),
}

impl Score {
    pub fn value(self) -> f64 {
        let (Score::Accuracy(value) | Score::Rating(value) | Score::Rmse(value) | Score::Outside(value)) = self;
        value
    }

    /// A score of the same kind.
    pub fn with(self, value: f64) -> Self {
        match self {
            Score::Accuracy(_) => Score::Accuracy(value),
            Score::Rating(_) => Score::Rating(value),
            Score::Rmse(_) => Score::Rmse(value),
            Score::Outside(_) => Score::Outside(value),
        }
    }

    /// Higher is better. Without labels, all that can be asked is that a share ν is left outside.
    pub fn merit(self, nu: f64) -> f64 {
        match self {
            Score::Accuracy(share) | Score::Rating(share) => share,
            Score::Rmse(rmse) => -rmse,
            Score::Outside(share) => -(share - nu).abs(),
        }
    }
}
