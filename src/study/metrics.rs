//! Scores of a classifier that accuracy alone would hide.

use super::prepared::Prepared;
use super::scores::{Predictions, Score};
use crate::error::{Result, Setting, bail};
use crate::stages::Goal;

/// What a sweep chooses by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    Accuracy,
    Balanced,
    F1,
    Auc,
    Rmse,
}

/// Each is `None` where it would divide by 0.
#[derive(Debug, Clone, Copy)]
pub struct ClassScores {
    pub rows: usize,
    pub right: usize,
    /// Of the rows given this class, the share that have it.
    pub precision: Option<f64>,
    /// Of the rows that have this class, the share given it.
    pub recall: Option<f64>,
    /// The harmonic mean of the two.
    pub f1: Option<f64>,
}

impl Metric {
    /// Fails unless each of so many folds can be scored by it.
    pub fn check(self, rows: &Prepared, folds: usize) -> Result<()> {
        let counts = || rows.data.class_counts(&rows.split.train);
        match (self, rows.goal()) {
            (Metric::Rmse, Goal::Regress) | (Metric::Accuracy | Metric::Balanced, Goal::Classify) => Ok(()),
            (_, Goal::Regress) => bail!(Setting::Metric => "must be rmse in regression."),
            (Metric::Rmse, _) => {
                bail!(Setting::Metric => "is rmse, which is for regression. Try accuracy or balanced.")
            }
            _ if rows.data.classes.is_empty() => {
                bail!(Setting::Metric => "needs a label to score against. Name one, or leave it out.")
            }
            (Metric::Auc, Goal::Classify) if rows.data.classes.len() > 2 => {
                bail!(Setting::Metric => "is auc, which needs two classes. Try balanced, or set one class against the rest.")
            }
            (Metric::F1 | Metric::Auc, _) if counts().iter().any(|&count| count < folds) => {
                bail!(Setting::Metric => "needs every class in each of the {folds} folds, and one has fewer rows. Use fewer folds.")
            }
            _ => Ok(()),
        }
    }
}

impl Predictions {
    pub fn per_class(&self, classes: usize) -> Vec<ClassScores> {
        let (counts, share) =
            (self.confusion(classes), |part: usize, all: usize| (all > 0).then(|| part as f64 / all as f64));
        let of = |class: usize| {
            let (right, rows) = (counts[class][class], counts[class].iter().sum());
            let given: usize = counts.iter().map(|row| row[class]).sum();
            ClassScores {
                rows,
                right,
                precision: share(right, given),
                recall: share(right, rows),
                f1: share(2 * right, rows + given),
            }
        };
        (0..classes).map(of).collect()
    }

    /// How many rows of the class −1, and of the class +1, have f at or above a threshold, as it falls past each f.
    pub fn counts_by_threshold(&self) -> Vec<(f64, f64)> {
        let mut rows: Vec<(f64, usize)> = self.f.iter().copied().zip(self.true_classes.iter().copied()).collect();
        rows.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut negatives, mut positives, mut counts) = (0.0, 0.0, vec![(0.0, 0.0)]);
        for tied in rows.chunk_by(|a, b| a.0 == b.0) {
            let own = tied.iter().filter(|row| row.1 == 1).count();
            (negatives, positives) = (negatives + (tied.len() - own) as f64, positives + own as f64);
            counts.push((negatives, positives));
        }
        counts
    }

    /// The area under the ROC curve: the chance that a row of the class +1 has a higher f than one of the class −1.
    pub fn auc(&self) -> Option<f64> {
        let counts = self.counts_by_threshold();
        let area: f64 = counts.windows(2).map(|pair| (pair[1].0 - pair[0].0) * pair[0].1.midpoint(pair[1].1)).sum();
        let &(negatives, positives) = counts.last()?;
        (negatives * positives > 0.0).then(|| area / (negatives * positives))
    }

    /// The mean of −ln(the probability given to a row's own class).
    pub fn log_loss(&self) -> Option<f64> {
        let losses =
            self.probabilities.iter().zip(&self.true_classes).map(|(p, &class)| -p[class].max(f64::EPSILON).ln());
        (!self.probabilities.is_empty()).then(|| losses.sum::<f64>() / self.rows.len() as f64)
    }

    /// How many rows have a likelier class than the one that is predicted.
    pub fn disagreements(&self) -> usize {
        self.probabilities
            .iter()
            .zip(&self.classes)
            .filter(|&(p, &class)| p.iter().any(|&other| other > p[class]))
            .count()
    }

    /// The commonest training class, and the accuracy of always naming it.
    pub fn baseline(&self, rows: &Prepared) -> Option<(usize, f64)> {
        let counts = (rows.goal() == Goal::Classify).then(|| rows.data.class_counts(&rows.split.train))?;
        let commonest = (0..counts.len()).rev().max_by_key(|&class| counts[class])?;
        Some((
            commonest,
            self.true_classes.iter().filter(|&&class| class == commonest).count() as f64 / self.rows.len() as f64,
        ))
    }

    /// F1 is that of the class +1, or with more classes the mean of theirs.
    pub fn score_by(&self, metric: Option<Metric>, rows: &Prepared) -> Score {
        let f1 = || {
            let classes = rows.outcomes();
            let counted = &self.per_class(classes)[usize::from(classes == 2)..];
            counted.iter().map(|class| class.f1.unwrap_or(0.0)).sum::<f64>() / counted.len() as f64
        };
        let rating = match metric {
            Some(Metric::Balanced) => self.balanced_accuracy(),
            Some(Metric::F1) => Some(f1()),
            Some(Metric::Auc) => self.auc(),
            Some(Metric::Accuracy | Metric::Rmse) | None => return self.score(),
        };
        Score::Rating(rating.unwrap_or(f64::NAN))
    }
}
