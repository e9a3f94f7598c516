//! Rows that are equal in every feature, and those of them that differ in class.

use crate::math::points::Points;
use std::cmp::Ordering;

/// One pair of positions in `rows` for each group of equal rows whose classes differ, earliest first.
pub fn conflicts<C: PartialEq>(x: &Points, rows: &[usize], class_at: impl Fn(usize) -> C) -> Vec<(usize, usize)> {
    let mut pairs: Vec<(usize, usize)> = first_equal(x, rows).into_iter().zip(0..).collect();
    pairs.retain(|&(first, at)| class_at(first) != class_at(at));
    pairs.sort_unstable();
    pairs.dedup_by_key(|pair| pair.0);
    pairs
}

/// For each of these rows, the position among them of the first that equals it.
pub fn first_equal(x: &Points, rows: &[usize]) -> Vec<usize> {
    // Equal rows have equal projections, so sorting compares whole rows only on a tie.
    let direction: Vec<f64> =
        (1..=x.width()).map(|k| ((k as u64).pow(2) % 1_000_003) as f64 / 1e6 + 1.0 / k as f64).collect();
    let mut order: Vec<(f64, usize)> =
        rows.iter().enumerate().map(|(at, &row)| (x.point(row).times(&direction), at)).collect();
    let point = |at: usize| x.point(rows[at]);
    let compare = |a: &(f64, usize), b: &(f64, usize)| {
        a.0.partial_cmp(&b.0)
            .filter(|order| order.is_ne())
            .or_else(|| {
                point(a.1).beside(point(b.1)).find_map(|(x, z)| x.partial_cmp(&z).filter(|order| order.is_ne()))
            })
            .unwrap_or(Ordering::Equal)
    };
    order.sort_by(compare);
    let mut firsts = vec![0; rows.len()];
    for group in order.chunk_by(|a, b| compare(a, b).is_eq()) {
        for &(_, at) in group {
            firsts[at] = group[0].1;
        }
    }
    firsts
}
