//! From f to a probability: Platt's sigmoid for each pair of classes, and one set of probabilities from all the pairs.

use super::fit::{self, Care, Watch};
use super::machine::Machine;
use super::model::Model;
use super::prepared::Prepared;
use crate::data::Dataset;
use crate::data::split::{self, Split};
use crate::error::{Result, Setting, error};
use nalgebra::{DMatrix, DVector, Matrix2, Vector2};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const FOLDS: usize = 5;
/// No pair is taken to be surer than this, which keeps the coupling solvable. LIBSVM has the same limit.
const LEAST: f64 = 1e-7;

/// P(y = +1 | f) = 1 / (1 + exp(A f + B))
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Sigmoid {
    #[serde(rename = "A")]
    pub a: f64,
    #[serde(rename = "B")]
    pub b: f64,
}

/// The sigmoids, and what they were fitted to.
#[derive(Debug)]
pub struct Calibration {
    pub folds: usize,
    /// For each machine: each of its rows' f from a model that never saw the row, and whether its y is +1.
    pub held_out: Vec<Vec<(f64, bool)>>,
    pub sigmoids: Vec<Sigmoid>,
}

impl Sigmoid {
    pub fn at(self, f: f64) -> f64 {
        1.0 / (1.0 + (self.a * f + self.b).exp())
    }

    /// The f at which both classes are equally likely.
    pub fn midpoint(self) -> f64 {
        -self.b / self.a
    }

    /// The likeliest sigmoid, by Newton's method with halved steps.
    pub fn fit(rows: &[(f64, bool)]) -> Self {
        let positives = rows.iter().filter(|row| row.1).count() as f64;
        let negatives = rows.len() as f64 - positives;
        // Platt's targets stop short of 0 and 1, or classes that f parts cleanly would make the sigmoid a step.
        let target = |y: bool| if y { (positives + 1.0) / (positives + 2.0) } else { 1.0 / (negatives + 2.0) };
        let unit = rows.iter().map(|row| row.0.abs()).fold(1.0, f64::max);
        let rows: Vec<(Vector2<f64>, f64)> =
            rows.iter().map(|&(f, y)| (Vector2::new(f / unit, 1.0), target(y))).collect();
        // −t ln p − (1 − t) ln(1 − p), in a form that cannot overflow.
        let loss = |z: f64, t: f64| (t - 1.0) * z + z.max(0.0) + (-z.abs()).exp().ln_1p();
        let cost = |ab: Vector2<f64>| rows.iter().map(|(x, t)| loss(ab.dot(x), *t)).sum::<f64>();

        let mut ab = Vector2::new(0.0, ((negatives + 1.0) / (positives + 1.0)).ln());
        for _ in 0..100 {
            let (mut gradient, mut curvature) = (Vector2::zeros(), Matrix2::identity() * 1e-12);
            for (x, t) in &rows {
                let p = 1.0 / (1.0 + ab.dot(x).exp());
                gradient += x * (t - p);
                curvature += x * x.transpose() * (p * (1.0 - p));
            }
            let (Some(step), now) = (curvature.lu().solve(&gradient), cost(ab)) else { break };
            let mut shorter = (0..40).map(|halvings| ab - step * 0.5_f64.powi(halvings));
            let Some(next) = shorter.find(|&next| cost(next) < now - 1e-14 * now) else { break };
            ab = next;
        }
        Self { a: ab.x / unit, b: ab.y }
    }
}

/// The probability of each class, given each pair's probability of its class +1.
///
/// With rᵢⱼ for the probability of i against j, this is Wu, Lin and Weng's second method:
/// minimise Σ (rⱼᵢ pᵢ − rᵢⱼ pⱼ)² subject to Σ p = 1.
pub fn couple(pairs: &[(usize, usize)], positives: &[f64]) -> Vec<f64> {
    let positives: Vec<f64> = positives.iter().map(|p| p.clamp(LEAST, 1.0 - LEAST)).collect();
    if let [p] = positives[..] {
        return vec![1.0 - p, p];
    }
    // The last row and column belong to the constraint.
    let classes = pairs[pairs.len() - 1].1 + 1;
    let mut system = DMatrix::from_fn(classes + 1, classes + 1, |i, j| f64::from((i == classes) != (j == classes)));
    for (&(i, j), &r) in pairs.iter().zip(&positives) {
        system[(i, i)] += r * r;
        system[(j, j)] += (1.0 - r) * (1.0 - r);
        (system[(i, j)], system[(j, i)]) = (-r * (1.0 - r), -r * (1.0 - r));
    }
    let total = DVector::from_fn(classes + 1, |i, _| f64::from(i == classes));
    let solution = system.lu().solve(&total).unwrap_or_else(|| total.map(|_| f64::NAN));
    solution.iter().take(classes).map(|p| p.clamp(0.0, 1.0)).collect()
}

impl Calibration {
    /// A training row's own f would flatter the model, so each comes from a fit on the other folds.
    pub fn of(rows: &Prepared, machines: &[Machine], folds: &[Split], watch: &Watch) -> Result<Self> {
        let watch = &Watch { listener: watch.listener.clone(), ..Watch::default() };
        let held_out_of = |fold: &Split| {
            let own = Prepared::new(rows.data, fold, &rows.params)?;
            let fitted = fit::fit(&own, Care::Scores, watch, Some(machines))?;
            let model = Model::new(&own, &fitted).ok_or_else(|| no_answer(&fitted))?;
            let of_a_row = |at: usize, f: &[f64]| {
                let class = rows.data.labels[fold.test[at]];
                let places = (0..f.len()).filter(|&k| machines[k].classes.0 == class || machines[k].classes.1 == class);
                places.map(|k| (k, f[k], machines[k].classes.1 == class)).collect::<Vec<_>>()
            };
            Ok(model.decisions.map_rows(&own.x, &fold.test, of_a_row))
        };
        let batch = if rows.is_bulky() { usize::MAX } else { 1 };
        let values = folds.par_iter().with_min_len(batch).map(held_out_of).collect::<Result<Vec<_>>>()?;
        let mut held_out = vec![Vec::new(); machines.len()];
        for (machine, f, is_positive) in values.into_iter().flatten().flatten() {
            held_out[machine].push((f, is_positive));
        }
        let sigmoids = held_out.par_iter().map(|rows| Sigmoid::fit(rows)).collect();
        Ok(Self { folds: folds.len(), held_out, sigmoids })
    }

    pub fn folds(data: &Dataset) -> Result<Vec<Split>> {
        split::folds(data, data.split.train.len().min(FOLDS), 0)
    }
}

fn no_answer(machines: &[Machine]) -> crate::Error {
    let code =
        machines.iter().find_map(|machine| machine.outcome.as_ref().err()).map_or("", super::diagnosis::failure_code);
    error!(Setting::Probability => "fits the model again without each fold of the rows, and one such fit has no answer ({code}). Leave it out, or choose easier settings.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn two_values_of_f_get_their_own_targets() {
        // Three rows of +1 at f = 2 have the target 4/5, and one of −1 at f = −1 has 1/3.
        let sigmoid = Sigmoid::fit(&[(2.0, true), (2.0, true), (2.0, true), (-1.0, false)]);
        assert!((sigmoid.at(2.0) - 0.8).abs() < 1e-7 && (sigmoid.at(-1.0) - 1.0 / 3.0).abs() < 1e-7);
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn pairs_that_agree_give_back_the_probabilities(weights in prop::collection::vec(0.01..1.0_f64, 2..8)) {
            let pairs: Vec<_> = (0..weights.len()).flat_map(|i| (i + 1..weights.len()).map(move |j| (i, j))).collect();
            let positives: Vec<f64> = pairs.iter().map(|&(i, j)| weights[j] / (weights[i] + weights[j])).collect();
            for (p, weight) in couple(&pairs, &positives).iter().zip(&weights) {
                prop_assert!((p - weight / weights.iter().sum::<f64>()).abs() < 1e-10);
            }
        }

        #[test]
        fn the_likelihood_is_flat_at_the_fit(rows in prop::collection::vec((-3.0..3.0_f64, any::<bool>()), 2..60), power in -2..6) {
            let unit = 10f64.powi(power);
            let sigmoid = Sigmoid::fit(&rows.iter().map(|&(f, y)| (f * unit, y)).collect::<Vec<_>>());
            let count = |y: bool| rows.iter().filter(|row| row.1 == y).count() as f64;
            let miss = |&(f, y): &(f64, bool)| sigmoid.at(f * unit) - (f64::from(y) * count(y) + 1.0) / (count(y) + 2.0);
            prop_assert!(rows.iter().map(miss).sum::<f64>().abs() < 1e-5);
            prop_assert!(rows.iter().map(|row| row.0 * miss(row)).sum::<f64>().abs() < 1e-5);
        }
    }
}
