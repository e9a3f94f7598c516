//! Rows that are equal in every feature but differ in class.

use crate::math::points::{Points, dot};
use std::cmp::Ordering;

/// One pair of positions in `rows` for each group of equal rows whose classes differ, earliest first.
pub fn conflicts<C: PartialEq>(x: &Points, rows: &[usize], class_at: impl Fn(usize) -> C) -> Vec<(usize, usize)> {
    // Equal rows have equal projections, so sorting compares whole rows only on a tie.
    let direction: Vec<f64> = (1..=x.width()).map(|k| (k as f64).sin()).collect();
    let mut order: Vec<(f64, usize)> =
        rows.iter().enumerate().map(|(at, &row)| (dot(x.row(row), &direction), at)).collect();
    let point = |at: usize| x.row(rows[at]);
    let compare = |a: &(f64, usize), b: &(f64, usize)| {
        a.0.partial_cmp(&b.0)
            .filter(|order| order.is_ne())
            .or_else(|| point(a.1).partial_cmp(point(b.1)))
            .unwrap_or(Ordering::Equal)
    };
    order.sort_by(compare);
    let groups = order.chunk_by(|a, b| compare(a, b).is_eq());
    let pair = |group: &[(f64, usize)]| {
        group.iter().find(|other| class_at(other.1) != class_at(group[0].1)).map(|other| (group[0].1, other.1))
    };
    let mut pairs: Vec<(usize, usize)> = groups.filter_map(pair).collect();
    pairs.sort_unstable();
    pairs
}
