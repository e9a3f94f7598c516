//! Filling gaps and scaling, fitted on the training rows alone so that the test rows stay unseen.

use super::Dataset;
use crate::math::points::{Points, dot, largest_magnitude};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How features are scaled before the kernel sees them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// Leave the values as they are
    None,
    /// Each row to length 1
    Unit,
    /// Each column to mean 0 and deviation 1
    Standard,
    /// Each column to the range −1 to 1
    Minmax,
}

/// A saved model holds this as serde writes it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scaler {
    /// What a gap in each feature becomes, if gaps are filled.
    fill: Option<Vec<f64>>,
    scaling: Scaling,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "lowercase")]
enum Scaling {
    None,
    Unit,
    /// x becomes (x − centre) / spread, column by column.
    Columns {
        centre: Vec<f64>,
        spread: Vec<f64>,
    },
}

impl Scaler {
    pub fn fit(scale: Scale, data: &Dataset, train: &[usize]) -> Self {
        let filler = Self { fill: data.schema.fills_gaps.then(|| fill_values(data, train)), scaling: Scaling::None };
        let columns = |(centre, spread): (Vec<f64>, Vec<f64>)| {
            // A constant column becomes 0.
            let spread = spread.into_iter().map(|spread| if spread > 0.0 { spread } else { 1.0 }).collect();
            Scaling::Columns { centre, spread }
        };
        let scaling = match scale {
            Scale::None => Scaling::None,
            Scale::Unit => Scaling::Unit,
            Scale::Standard => {
                let (mean, variance) = filler.apply(&data.x).moments(train);
                columns((mean, variance.into_iter().map(f64::sqrt).collect()))
            }
            Scale::Minmax => {
                let (low, high) = filler.apply(&data.x).ranges(train);
                columns(low.iter().zip(high).map(|(low, high)| (low.midpoint(high), (high - low) / 2.0)).unzip())
            }
        };
        Self { scaling, ..filler }
    }

    fn fills_zeros(&self) -> bool {
        matches!(self.scaling, Scaling::Columns { .. })
    }

    /// Whether these rows are within the limit on cells once they are scaled.
    pub fn has_room_for(&self, x: &Points) -> bool {
        !self.fills_zeros() || x.can_be_dense()
    }

    pub fn apply(&self, x: &Arc<Points>) -> Arc<Points> {
        if self.fill.is_none() && matches!(self.scaling, Scaling::None) {
            return x.clone();
        }
        let mut scaled = Points::clone(x);
        if self.fills_zeros() {
            scaled = scaled.dense();
        }
        scaled.change_rows(|row, features| {
            for (value, &k) in row.iter_mut().zip(features).filter(|(value, _)| value.is_nan()) {
                *value = self.fill.as_ref().map_or(*value, |fill| fill[k as usize]);
            }
            match &self.scaling {
                Scaling::None => {}
                Scaling::Unit => to_unit_length(row),
                Scaling::Columns { centre, spread } => {
                    for ((value, centre), spread) in row.iter_mut().zip(centre).zip(spread) {
                        *value = (*value - centre) / spread;
                    }
                }
            }
        });
        scaled.into()
    }

    /// Where scaling was column by column: the centre and the spread of one feature.
    pub fn units(&self, feature: usize) -> Option<(f64, f64)> {
        let Scaling::Columns { centre, spread } = &self.scaling else { return None };
        Some((centre[feature], spread[feature]))
    }

    /// For one that was stored: whether it is for so many features, and fills gaps as the schema expects.
    pub fn fits(&self, width: usize, fills_gaps: bool) -> bool {
        let is_whole = match &self.scaling {
            Scaling::None | Scaling::Unit => true,
            Scaling::Columns { centre, spread } => {
                centre.len() == width && spread.len() == width && spread.iter().all(|&spread| spread > 0.0)
            }
        };
        is_whole && self.fill.as_ref().map(Vec::len) == fills_gaps.then_some(width)
    }

    /// The same f(x) = w·x + b in the units of the file, where scaling was column by column.
    pub fn unscale(&self, w: &[f64], b: f64) -> Option<(Vec<f64>, f64)> {
        let Scaling::Columns { centre, spread } = &self.scaling else { return None };
        let w: Vec<f64> = w.iter().zip(spread).map(|(w, spread)| w / spread).collect();
        let b = b - dot(&w, centre);
        Some((w, b))
    }
}

/// Each number's mean, and each text column's commonest value, over the training rows that have one.
fn fill_values(data: &Dataset, train: &[usize]) -> Vec<f64> {
    let (mut sums, mut counts) = (vec![0.0; data.x.width()], vec![train.len() as f64; data.x.width()]);
    for &row in train {
        for (k, value) in data.x.point(row).entries() {
            if value.is_nan() { counts[k] -= 1.0 } else { sums[k] += value }
        }
    }
    let mut fill: Vec<f64> = sums.iter().zip(counts).map(|(sum, count)| sum / count.max(1.0)).collect();
    for features in data.schema.one_hot() {
        let commonest = features.clone().rev().max_by(|&a, &b| sums[a].total_cmp(&sums[b]));
        for k in features {
            fill[k] = if Some(k) == commonest { 1.0 } else { 0.0 };
        }
    }
    fill
}

/// A row of zeros has no direction, and stays.
fn to_unit_length(row: &mut [f64]) {
    let largest = largest_magnitude(row);
    if largest > 0.0 {
        let length = largest * row.iter().map(|value| (value / largest).powi(2)).sum::<f64>().sqrt();
        row.iter_mut().for_each(|value| *value /= length);
    }
}
