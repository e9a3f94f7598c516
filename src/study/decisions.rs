//! f(x) for each machine, on scaled points and in bulk, and the vote among them.

use crate::math::panels::{Line, PANEL};
use crate::math::points::{Points, dot, squared_distance};
use crate::math::rows::Rows;
use crate::math::tiles::{Terms, Tiles};
use crate::math::{Kernel, Point};
use std::collections::BTreeMap;
use std::ops::Range;

/// One pair's f(x) = Σ weight · K(row, x) + intercept.
#[derive(Debug, Clone)]
pub struct Decision {
    /// The classes that f < 0 and f ≥ 0 vote for.
    pub classes: (usize, usize),
    /// (row of the data, its coefficient)
    pub weights: Vec<(usize, f64)>,
    /// For the linear kernel, the whole sum as one vector.
    pub w: Option<Vec<f64>>,
    pub intercept: f64,
}

#[derive(Debug, Clone)]
pub struct Decisions {
    tiles: Tiles,
    terms: Terms,
    pub pairs: Vec<(usize, usize)>,
    /// Each machine's intercept, and the sum of its weights where that is not 0.
    constants: Vec<(f64, f64)>,
}

impl Decisions {
    pub fn new(kernel: Kernel, x: &Points, decisions: &[Decision]) -> Self {
        let mut terms = Terms::default();
        let is_linear = matches!(kernel, Kernel::Linear | Kernel::Precomputed);
        let centres = if is_linear {
            for pair in 0..decisions.len() {
                terms.push(pair, [(pair, 1.0)]);
            }
            Points::new(decisions.iter().flat_map(|decision| decision.w(kernel, x)).collect(), x.width())
        } else {
            let mut by_row: BTreeMap<usize, Vec<(usize, f64)>> = BTreeMap::new();
            for (pair, decision) in decisions.iter().enumerate() {
                for &(row, weight) in &decision.weights {
                    by_row.entry(row).or_default().push((pair, weight));
                }
            }
            let rows: Vec<usize> = by_row.keys().copied().collect();
            for (centre, weights) in by_row.into_values().enumerate() {
                terms.push(centre, weights);
            }
            x.select(&rows)
        };
        let constants = decisions.iter().map(|decision| {
            let (sum, size) = decision
                .weights
                .iter()
                .fold((0.0, 0.0), |(sum, size), (_, weight)| (sum + weight, size + weight.abs()));
            (decision.intercept, if f64::abs(sum) > 1e-10 * size { sum } else { 0.0 })
        });
        let pairs = decisions.iter().map(|decision| decision.classes).collect();
        let tiles = Tiles::new(if is_linear { Kernel::Linear } else { kernel }, Rows::owning(centres), false);
        Self { tiles, terms, pairs, constants: constants.collect() }
    }

    /// The points that f is summed over, and each machine in terms of them. A linear kernel's are its machines' w.
    pub fn parts(&self) -> (&Rows, Vec<Decision>) {
        let empty = |(&classes, &(intercept, _))| Decision { classes, weights: Vec::new(), w: None, intercept };
        let mut decisions: Vec<Decision> = self.pairs.iter().zip(&self.constants).map(empty).collect();
        for (centre, machine, weight) in self.terms.iter() {
            decisions[machine].weights.push((centre, weight));
        }
        (&self.tiles.x, decisions)
    }

    pub fn kernel(&self) -> Kernel {
        self.tiles.kernel
    }

    /// The number of values in a point.
    pub fn width(&self) -> usize {
        self.tiles.x.width()
    }

    pub fn intercept(&self, machine: usize) -> f64 {
        self.constants[machine].0
    }

    /// The work of one prediction, in multiplications.
    pub fn cost(&self) -> usize {
        self.tiles.x.count() * self.tiles.cost() + 8 * self.pairs.len()
    }

    pub fn is_small_polynomial(&self) -> bool {
        matches!(self.tiles.kernel, Kernel::Poly { .. }) && self.tiles.x.count() <= 10
    }

    fn map<R: Send>(
        &self,
        x: &Points,
        rows: &[usize],
        finish: impl Fn(&[Line], Range<usize>) -> Vec<R> + Sync,
    ) -> Vec<R> {
        self.tiles.map_sums((&self.terms, self.pairs.len()), (x, rows), |sums, places| {
            for (line, (intercept, imbalance)) in sums.iter_mut().zip(&self.constants) {
                line.0.iter_mut().for_each(|f| *f += intercept + imbalance * self.tiles.shift);
            }
            finish(sums, places)
        })
    }

    /// f at the given rows. Shape (rows, pairs).
    pub fn values(&self, x: &Points, rows: &[usize]) -> Points {
        let values = self.map(x, rows, |sums, places| {
            (0..places.len()).flat_map(|lane| sums.iter().map(move |line| line.0[lane])).collect()
        });
        Points::new(values, self.pairs.len())
    }

    /// Gives `each` a row's place among `rows`, and every machine's f there.
    pub fn map_rows<R: Send>(&self, x: &Points, rows: &[usize], each: impl Fn(usize, &[f64]) -> R + Sync) -> Vec<R> {
        self.map(x, rows, |sums, places| {
            let f = |lane: usize| sums.iter().map(|line| line.0[lane]).collect::<Vec<f64>>();
            places.enumerate().map(|(lane, at)| each(at, &f(lane))).collect()
        })
    }

    /// The winning class at each of the given rows.
    pub fn predict(&self, x: &Points, rows: &[usize]) -> Vec<usize> {
        self.map(x, rows, |sums, places| {
            let mut votes = vec![[0u16; PANEL]; self.class_count()];
            for (line, &(negative, positive)) in sums.iter().zip(&self.pairs) {
                let wins = line.0.map(|f| u16::from(f >= 0.0));
                votes[positive].iter_mut().zip(wins).for_each(|(votes, win)| *votes += win);
                votes[negative].iter_mut().zip(wins).for_each(|(votes, win)| *votes += 1 - win);
            }
            (0..places.len()).map(|lane| winner(votes.iter().map(|votes| votes[lane]))).collect()
        })
    }

    fn class_count(&self) -> usize {
        self.pairs.iter().map(|pair| pair.1 + 1).max().unwrap_or(0)
    }

    /// Each class's votes, given one row of `values`.
    pub fn votes(&self, decisions: &[f64]) -> Vec<u16> {
        let mut votes = vec![0; self.class_count()];
        for (pair, &f) in self.pairs.iter().zip(decisions) {
            votes[if f >= 0.0 { pair.1 } else { pair.0 }] += 1;
        }
        votes
    }

    /// The same model on the plane origin + p·axes.0 + q·axes.1, where the axes are orthonormal.
    /// Its cost no longer grows with the number of features. Give it points made by `lift`.
    pub fn on_plane(&self, origin: &[f64], axes: (&[f64], &[f64])) -> Self {
        let (origin_p, origin_q, origin_square) = (dot(origin, axes.0), dot(origin, axes.1), dot(origin, origin));
        let flatten = |centre: Point| match self.tiles.kernel {
            // The third coordinate is the centre's height above the plane. Sparse rows are never written out for it.
            Kernel::Rbf { .. } if centre.features.is_some() => {
                let (p, q) = (centre.times(axes.0) - origin_p, centre.times(axes.1) - origin_q);
                [p, q, (centre.square() - 2.0 * centre.times(origin) + origin_square - p * p - q * q).max(0.0).sqrt()]
            }
            Kernel::Rbf { .. } => {
                let offset: Vec<f64> =
                    centre.values.iter().zip(origin).map(|(centre, origin)| centre - origin).collect();
                let (p, q) = (dot(&offset, axes.0), dot(&offset, axes.1));
                let foot: Vec<f64> = axes.0.iter().zip(axes.1).map(|(u, v)| p * u + q * v).collect();
                [p, q, squared_distance(&offset, &foot).sqrt()]
            }
            _ => [axes.0, axes.1, origin].map(|vector| centre.times(vector)),
        };
        let centres = Points::new(self.tiles.x.iter().flat_map(flatten).collect(), 3);
        let (terms, pairs, constants) = (self.terms.clone(), self.pairs.clone(), self.constants.clone());
        Self { tiles: Tiles::new(self.tiles.kernel, Rows::owning(centres), false), terms, pairs, constants }
    }

    /// Points (p, q) of the plane, as a model from `on_plane` takes them.
    pub fn lift(&self, points: impl Iterator<Item = (f64, f64)>) -> Points {
        let third = if matches!(self.tiles.kernel, Kernel::Rbf { .. }) { 0.0 } else { 1.0 };
        Points::new(points.flat_map(|(p, q)| [p, q, third]).collect(), 3)
    }
}

impl Decision {
    /// All of a linear model: Σ weight · row. A precomputed kernel's is linear too, in the point's row of K.
    fn w(&self, kernel: Kernel, x: &Points) -> Vec<f64> {
        if let Some(w) = &self.w {
            return w.clone();
        }
        let mut w = vec![0.0; x.width()];
        for &(row, weight) in &self.weights {
            match kernel.column_of(x.point(row)) {
                Some(column) => w[column] += weight,
                None => x.point(row).add_to(&mut w, weight),
            }
        }
        w
    }
}

/// The class with the most votes. A tie goes to the earliest, as in LIBSVM.
pub fn winner(votes: impl Iterator<Item = u16>) -> usize {
    votes.enumerate().min_by_key(|&(_, votes)| std::cmp::Reverse(votes)).map_or(0, |(class, _)| class)
}
