//! How the multipliers and the margin change with C.

use super::fit::{self, Care, Watch};
use super::params::{Change, SvmType};
use super::prepared::Prepared;
use rayon::prelude::*;

/// Each stop is a whole fit, and each point a line in the figure.
const MOST_ROWS: usize = 100;
const STOPS: usize = 81;

/// The certified answer at one C.
pub struct Stop {
    pub c: f64,
    pub alpha: Vec<f64>,
    /// 2/‖w‖, which is ∞ where w = 0.
    pub width: f64,
    pub is_unique: bool,
}

pub fn applies(rows: &Prepared) -> bool {
    rows.params.svm == SvmType::CSvc && rows.data.classes.len() == 2 && rows.split.train.len() <= MOST_ROWS
}

/// At equal ratios from one C to another. A C with no certified answer is left out.
pub fn between(rows: &Prepared, low: f64, high: f64) -> Vec<Stop> {
    let stop = |k: usize| {
        let c = low * (high / low).powf(k as f64 / (STOPS - 1) as f64);
        let rows = Prepared::new(rows.data, rows.split, &rows.params.with(&[Change::C(c)])).ok()?;
        let optimum = fit::fit(&rows, Care::Scores, &Watch::default(), None).ok()?.pop()?.outcome.ok()?.optimum;
        let width =
            if optimum.certificate.is_flat { f64::INFINITY } else { 2.0 / optimum.certificate.w_squared.sqrt() };
        Some(Stop { c, alpha: optimum.alpha, width, is_unique: optimum.freedom.is_none() })
    };
    (0..STOPS).into_par_iter().filter_map(stop).collect()
}
