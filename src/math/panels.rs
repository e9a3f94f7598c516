//! Points regrouped so that one centre meets many of them at once.

use super::Point;
use super::points::Points;
use super::rows::Rows;
use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

pub const PANEL: usize = 32;

/// One number for each point of a panel.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [f64; PANEL]);

/// The same numbers, as one list.
#[inline(always)]
pub fn flat(lines: &[Line]) -> &[f64] {
    bytemuck::cast_slice(lines)
}

pub fn flat_mut(lines: &mut [Line]) -> &mut [f64] {
    bytemuck::cast_slice_mut(lines)
}

/// For each panel of 32 points, a line per feature and then a line of ‖z‖².
pub struct Panels {
    pub(super) lines: Vec<Line>,
    pub(super) stride: usize,
    pub(super) count: usize,
    /// Takes the place of the features' lines where those would be nearly all zeros, as with text.
    pub(super) by_feature: Option<Points>,
}

/// Whether a panel's lines would be nearly all zeros, for points that store so many values.
pub fn would_be_empty(width: usize, filled: f64) -> bool {
    width > 1_000 && width as f64 > 30.0 * filled
}

/// Writes these points' features into a panel.
pub(super) fn pack(points: &[Point], features: &mut [Line]) {
    if points[0].features.is_some() {
        features.fill(Line::default());
        for (lane, point) in points.iter().enumerate() {
            point.entries().for_each(|(feature, value)| features[feature].0[lane] = value);
        }
        return;
    }
    // Feature by feature, so that each line is written once.
    for (feature, line) in features.iter_mut().enumerate() {
        line.0.iter_mut().zip(points).for_each(|(value, point)| *value = point.values[feature]);
    }
}

impl Panels {
    /// `norms` has ‖z‖² for every row of `x`.
    pub fn of(x: &Rows, norms: &[f64], rows: &[usize]) -> Self {
        let by_feature = would_be_empty(x.width(), x.filled()).then(|| x.by_feature(rows));
        let stride = if by_feature.is_some() { 1 } else { x.width() + 1 };
        let mut lines = bytemuck::zeroed_vec::<Line>(rows.len().div_ceil(PANEL) * stride);
        let panels = lines.par_chunks_mut(stride).zip(rows.par_chunks(PANEL));
        panels.with_min_len(1_500 / stride + 1).for_each(|(panel, rows)| {
            if by_feature.is_none() {
                pack(&rows.iter().map(|&i| x.point(i)).collect::<Vec<_>>(), &mut panel[..stride - 1]);
            }
            panel[stride - 1].0.iter_mut().zip(rows).for_each(|(norm, &i)| *norm = norms[i]);
        });
        Self { lines, stride, count: rows.len(), by_feature }
    }

    /// Lines in one row of kernel values.
    pub fn lines(&self) -> usize {
        self.count.div_ceil(PANEL)
    }
}
