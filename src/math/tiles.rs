//! Kernel values in bulk: some *centres* against a *panel* of 32 points at a time.
//!
//! A tile holds K − `shift`. Leaving that constant out keeps the digits that matter when K is nearly constant.
//!
//! Threads divide the panels and every sum runs in a fixed order, so results do not depend on their number.

use super::Kernel;
use super::kernel::own_place;
use super::microkernel;
use super::rows::{Rows, SparseRows};
use crate::math::points::{Points, dot, largest_magnitude, squared_distance};
use nalgebra::DMatrix;
use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;
use std::ops::Range;

pub const PANEL: usize = 32;
/// Centres in one tile, which then stays in the fastest cache.
const TILE: usize = 48;
/// Multiplications that are worth waking another thread for.
const TASK: usize = 400_000;
/// What the kernel's outer function costs, in multiplications.
const FUNCTION_COST: usize = 16;

/// One number for each point of a panel.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub struct Line(pub [f64; PANEL]);

/// Points regrouped for vector instructions: for each panel, a line per feature and a line of ‖z‖².
pub struct Panels {
    lines: Vec<Line>,
    stride: usize,
    count: usize,
}

impl Panels {
    /// Lines in one row of kernel values.
    pub fn lines(&self) -> usize {
        self.count.div_ceil(PANEL)
    }
}

/// Goes feature by feature, so that each line is written once.
fn transpose(rows: &[&[f64]], panel: &mut [Line]) {
    for (feature, line) in panel[..rows[0].len()].iter_mut().enumerate() {
        line.0.iter_mut().zip(rows).for_each(|(value, row)| *value = row[feature]);
    }
}

/// The terms of one or more sums Σ weight · K(centre, ·). Sums that share a centre share its kernel values.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    centres: Vec<usize>,
    /// For each centre, its part of `weights`.
    spans: Vec<Range<usize>>,
    /// (which sum, weight)
    weights: Vec<(usize, f64)>,
}

impl Terms {
    pub fn push(&mut self, centre: usize, weights: impl IntoIterator<Item = (usize, f64)>) {
        let start = self.weights.len();
        self.weights.extend(weights);
        self.centres.push(centre);
        self.spans.push(start..self.weights.len());
    }

    /// Each term as (centre, which sum, weight).
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let spans = self.centres.iter().zip(&self.spans);
        spans.flat_map(|(&centre, span)| {
            self.weights[span.clone()].iter().map(move |&(sum, weight)| (centre, sum, weight))
        })
    }
}

/// A set of centres, ready to be met with panels.
#[derive(Debug, Clone)]
pub struct Tiles {
    pub kernel: Kernel,
    pub x: Rows,
    pub shift: f64,
    norms: Vec<f64>,
    /// Whether ‖x − z‖² is summed from differences, not expanded into ‖x‖² + ‖z‖² − 2 x·z.
    by_differences: bool,
    /// No RBF value, less the shift, is larger than this.
    rbf_reach: f64,
}

impl Tiles {
    /// `precise` gives up some speed for the last digits.
    pub fn new(kernel: Kernel, x: Rows, precise: bool) -> Self {
        let norms: Vec<f64> = (0..x.count()).map(|i| x.dot(i, x.row(i))).collect();
        let (mut shift, mut by_differences, mut rbf_reach) = (0.0, false, 1.0);
        match kernel {
            Kernel::Poly { coef, degree, .. } => shift = coef.powi(degree as i32),
            Kernel::Rbf { gamma } if x.count() > 0 => {
                let mut reach = 0.0_f64;
                for row in x.iter() {
                    reach = reach.max(4.0 * gamma * squared_distance(row, x.row(0)));
                    if reach >= 1.0 {
                        break;
                    }
                }
                rbf_reach = reach.min(1.0);
                shift = if reach < 1.0 { 1.0 } else { 0.0 };
                // The expansion is faster, but cancels digits when the points lie far from the origin.
                by_differences =
                    x.width() <= if precise { 64 } else { 4 } || gamma * largest_magnitude(&norms) > 1e3 * rbf_reach;
            }
            _ => {}
        }
        Self { kernel, x, shift, norms, by_differences, rbf_reach }
    }

    /// K(xᵢ, xᵢ) − shift.
    pub fn diagonal(&self, i: usize) -> f64 {
        match self.kernel {
            Kernel::Linear => self.norms[i],
            Kernel::Poly { gamma, coef, degree } => shifted_power(gamma * self.norms[i], coef, degree),
            Kernel::Rbf { .. } => 1.0 - self.shift,
            Kernel::Sigmoid { gamma, coef } => (gamma * self.norms[i] + coef).tanh(),
            Kernel::Precomputed => self.kernel.value(self.x.row(i), self.x.row(i)),
        }
    }

    /// A size for each point such that entry (i, j), and so its rounding error, scales as size(i) · size(j).
    pub fn size(&self, i: usize) -> f64 {
        let bound = match self.kernel {
            Kernel::Linear => self.norms[i],
            Kernel::Poly { gamma, coef, degree } => shifted_power(gamma * self.norms[i], coef.abs(), degree),
            Kernel::Rbf { .. } if self.by_differences => self.rbf_reach,
            Kernel::Rbf { gamma } => self.rbf_reach + 2.0 * gamma * self.norms[i],
            Kernel::Sigmoid { gamma, coef } => (gamma * self.norms[i] + coef.abs()).min(1.0),
            Kernel::Precomputed => self.diagonal(i).abs(),
        };
        bound.sqrt()
    }

    /// Multiplications for one kernel value.
    pub fn cost(&self) -> usize {
        match self.kernel {
            Kernel::Precomputed => FUNCTION_COST,
            _ => FUNCTION_COST + self.sparse().map_or(self.x.width(), |rows| rows.mean_length() as usize),
        }
    }

    fn sparse(&self) -> Option<&SparseRows> {
        self.x.sparse().filter(|_| !self.by_differences)
    }

    /// Some of the centres, packed to be met with the others.
    pub fn panels(&self, rows: &[usize]) -> Panels {
        let stride = self.x.width() + 1;
        let mut lines = Vec::new();
        let blank = rayon::iter::repeat_n(Line::default(), rows.len().div_ceil(PANEL) * stride);
        lines.par_extend(blank.with_min_len(TASK / PANEL / 8));
        let panels = lines.par_chunks_mut(stride).zip(rows.par_chunks(PANEL));
        panels.with_min_len(TASK / (8 * PANEL * self.cost()) + 1).for_each(|(panel, rows)| {
            if self.x.sparse().is_none() {
                transpose(&rows.iter().map(|&i| self.x.row(i)).collect::<Vec<_>>(), panel);
            }
            for (lane, &i) in rows.iter().enumerate() {
                let listed = self.x.sparse().map_or(&[][..], |sparse| sparse.row(i));
                listed.iter().for_each(|&(feature, value)| panel[feature].0[lane] = value);
                panel[stride - 1].0[lane] = self.norms[i];
            }
        });
        Panels { lines, stride, count: rows.len() }
    }

    /// Appends the row of `centre` against all the panels.
    pub fn push_row(&self, centre: usize, panels: &Panels, out: &mut Vec<Line>) {
        let start = out.len();
        out.resize(start + panels.lines(), Line::default());
        Arch::new().dispatch(FillRows { tiles: self, centres: &[centre], panels, out: &mut out[start..] });
    }

    /// The rows of all `centres`, one after another.
    pub fn rows(&self, centres: &[usize], panels: &Panels) -> Vec<Line> {
        let mut lines = vec![Line::default(); centres.len() * panels.lines()];
        let bands = lines.par_chunks_mut(TILE * panels.lines()).zip(centres.par_chunks(TILE));
        bands.with_min_len(TASK / (TILE * panels.count * self.cost()) + 1).for_each(|(out, centres)| {
            Arch::new().dispatch(FillRows { tiles: self, centres, panels, out });
        });
        lines
    }

    /// K − shift among the given centres.
    pub fn square(&self, centres: &[usize]) -> DMatrix<f64> {
        let (n, panels) = (centres.len(), self.panels(centres));
        let mut values = Vec::with_capacity(n * n);
        for row in self.rows(centres, &panels).chunks(panels.lines()) {
            values.extend(row.iter().flat_map(|line| line.0).take(n));
        }
        DMatrix::from_vec(n, n, values)
    }

    /// Σ weight · (K(centre, z) − shift) for every point z of the panels.
    pub fn sum(&self, weights: &[(usize, f64)], panels: &Panels) -> Vec<f64> {
        let mut terms = Terms::default();
        weights.iter().for_each(|&(centre, weight)| terms.push(centre, [(0, weight)]));
        let mut values = vec![0.0; panels.count];
        let tasks = values.par_chunks_mut(PANEL).zip(panels.lines.par_chunks(panels.stride));
        tasks.with_min_len(self.panels_per_task(&terms)).for_each(|(values, panel)| {
            let mut sums = [Line::default()];
            Arch::new().dispatch(AddTerms { tiles: self, terms: &terms, panel, sums: &mut sums });
            values.copy_from_slice(&sums[0].0[..values.len()]);
        });
        values
    }

    /// Works out `sums` sums at the given rows of `z`, and hands each panel of them to `finish`.
    pub fn map_sums<R: Send>(
        &self,
        (terms, sums): (&Terms, usize),
        (z, rows): (&Points, &[usize]),
        finish: impl Fn(&mut [Line], Range<usize>) -> Vec<R> + Sync,
    ) -> Vec<R> {
        let scratch = || (vec![Line::default(); z.width() + 1], vec![Line::default(); sums]);
        let tasks = rows.par_chunks(PANEL).enumerate().with_min_len(self.panels_per_task(terms));
        let panels = tasks.map_init(scratch, |(panel, sums), (number, rows)| {
            let rows: Vec<&[f64]> = rows.iter().map(|&i| z.row(i)).collect();
            transpose(&rows, panel);
            panel[z.width()].0.iter_mut().zip(&rows).for_each(|(norm, row)| *norm = dot(row, row));
            sums.fill(Line::default());
            Arch::new().dispatch(AddTerms { tiles: self, terms, panel, sums });
            finish(sums, number * PANEL..number * PANEL + rows.len())
        });
        panels.collect::<Vec<_>>().into_iter().flatten().collect()
    }

    fn panels_per_task(&self, terms: &Terms) -> usize {
        TASK / (PANEL * (self.cost() * terms.centres.len() + 8 * self.x.width())) + 1
    }

    /// One line of kernel values for each centre.
    #[inline(always)]
    fn tile<S: Simd>(&self, simd: S, centres: &[usize], panel: &[Line], out: &mut [Line]) {
        let (panel_norms, features) = panel.split_last().expect("a panel ends with its norms");
        if self.kernel == Kernel::Precomputed {
            for (&centre, line) in centres.iter().zip(out.iter_mut()) {
                *line = features[own_place(self.x.row(centre))];
            }
        } else if let Some(rows) = self.sparse() {
            for (&centre, line) in centres.iter().zip(out.iter_mut()) {
                microkernel::sparse(simd, rows.row(centre), features, line);
            }
        } else if self.by_differences {
            self.dense_tile::<S, true>(simd, centres, features, out);
        } else {
            self.dense_tile::<S, false>(simd, centres, features, out);
        }
        for (&centre, line) in centres.iter().zip(out) {
            match self.kernel {
                Kernel::Linear | Kernel::Precomputed => {}
                Kernel::Poly { gamma, coef, degree } => {
                    microkernel::power_minus_constant(simd, line, gamma, coef, degree)
                }
                Kernel::Rbf { gamma } => {
                    if !self.by_differences {
                        microkernel::product_to_distance(simd, line, self.norms[centre], panel_norms);
                    }
                    microkernel::exp_minus(simd, line, gamma, self.shift);
                }
                Kernel::Sigmoid { gamma, coef } => line.0 = line.0.map(|product| (gamma * product + coef).tanh()),
            }
        }
    }

    #[inline(always)]
    fn dense_tile<S: Simd, const DISTANCE: bool>(&self, simd: S, centres: &[usize], panel: &[Line], out: &mut [Line]) {
        // Three rows at once share each load of the panel and still fit 16 registers.
        let (threes, rest) = centres.as_chunks::<3>();
        for (k, &[a, b, c]) in threes.iter().enumerate() {
            let rows = [self.x.row(a), self.x.row(b), self.x.row(c)];
            microkernel::dense::<S, 3, DISTANCE>(simd, rows, panel, &mut out[3 * k..]);
        }
        for (k, &centre) in rest.iter().enumerate() {
            microkernel::dense::<S, 1, DISTANCE>(simd, [self.x.row(centre)], panel, &mut out[3 * threes.len() + k..]);
        }
    }
}

/// (t + coef)^degree − coef^degree.
fn shifted_power(t: f64, coef: f64, degree: u32) -> f64 {
    (1..degree).fold(t, |sum, k| sum * (t + coef) + t * coef.powi(k as i32))
}

struct FillRows<'a> {
    tiles: &'a Tiles,
    centres: &'a [usize],
    panels: &'a Panels,
    out: &'a mut [Line],
}

impl WithSimd for FillRows<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let mut tile = vec![Line::default(); self.centres.len()];
        for (at, panel) in self.panels.lines.chunks(self.panels.stride).enumerate() {
            self.tiles.tile(simd, self.centres, panel, &mut tile);
            for (row, line) in tile.iter().enumerate() {
                self.out[row * self.panels.lines() + at] = *line;
            }
        }
    }
}

struct AddTerms<'a> {
    tiles: &'a Tiles,
    terms: &'a Terms,
    panel: &'a [Line],
    sums: &'a mut [Line],
}

impl WithSimd for AddTerms<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let mut tile = [Line::default(); TILE];
        for (centres, spans) in self.terms.centres.chunks(TILE).zip(self.terms.spans.chunks(TILE)) {
            self.tiles.tile(simd, centres, self.panel, &mut tile);
            for (line, span) in tile.iter().zip(spans) {
                for &(which, weight) in &self.terms.weights[span.clone()] {
                    microkernel::add_multiple(simd, &mut self.sums[which], weight, line);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn tiles_agree_with_the_textbook_formulas(
            values in prop::collection::vec(-3.0..3.0f64, 600),
            (width, kind, precise, zeros) in (1..15usize, 0..4usize, any::<bool>(), any::<bool>()),
            gamma in prop::sample::select(vec![1e-9, 0.05, 1.0, 40.0]),
        ) {
            let kept = values[..40 * width].iter().map(|&v| if zeros && v < 2.0 { 0.0 } else { v });
            let x = Points::new(kept.collect(), width);
            let kernel = [
                Kernel::Linear,
                Kernel::Poly { gamma, coef: 1.5, degree: 3 },
                Kernel::Rbf { gamma },
                Kernel::Sigmoid { gamma, coef: -0.5 },
            ][kind];
            let all: Vec<usize> = (0..40).collect();
            let tiles = Tiles::new(kernel, Rows::owning(x.clone()), precise);
            let panels = tiles.panels(&all);
            let rows = tiles.rows(&all, &panels);
            for (i, j) in all.iter().flat_map(|&i| all.iter().map(move |&j| (i, j))) {
                let got = rows[i * panels.lines() + j / PANEL].0[j % PANEL] + tiles.shift;
                let allowed = 1e-13 * (1.0 + gamma) * (1.0 + tiles.size(i) * tiles.size(j));
                prop_assert!((got - kernel.value(x.row(i), x.row(j))).abs() <= allowed);
            }
        }

        #[test]
        fn exp_is_right_to_the_last_digits(t in -700.0..0.0f64, shrink in 0..20i32) {
            let t = t / 10f64.powi(shrink);
            for (shift, want) in [(0.0, t.exp()), (1.0, t.exp_m1())] {
                let mut line = Line([-t; PANEL]);
                microkernel::exp_minus(pulp::Scalar, &mut line, 1.0, shift);
                prop_assert!((line.0[7] / want - 1.0).abs() < 2e-15);
            }
        }
    }
}
