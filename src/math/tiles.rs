//! Kernel values in bulk: some *centres* against a *panel* of 32 points at a time.
//!
//! A tile holds K − `shift`. Leaving that constant out keeps the digits that matter when K is nearly constant.
//!
//! Threads divide the panels and every sum runs in a fixed order, so results do not depend on their number.

use super::kernel::own_place;
use super::panels::{Line, PANEL, Panels, flat, flat_mut, pack, would_be_empty};
use super::points::{Points, largest_magnitude};
use super::rows::Rows;
use super::{Kernel, Point, microkernel, store};
use nalgebra::DMatrix;
use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;
use std::ops::Range;

/// Centres in one tile, which then stays in the fastest cache.
pub(super) const TILE: usize = 48;
/// Multiplications that are worth waking another thread for.
pub(super) const TASK: usize = 400_000;
/// What the kernel's outer function costs, in multiplications.
const FUNCTION_COST: usize = 16;

/// Given some centres and a panel's number, fills in their tile if it has those values already, and says so.
pub(super) type Known<'a> = &'a (dyn Fn(&[usize], usize, &mut [Line]) -> bool + Sync);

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
    pub fn new(kernel: Kernel, mut x: Rows, precise: bool) -> Self {
        let norms: Vec<f64> = x.iter().map(Point::square).collect();
        let (mut shift, mut by_differences, mut rbf_reach) = (0.0, false, 1.0);
        match kernel {
            Kernel::Poly { coef, degree, .. } => shift = coef.powi(degree as i32),
            Kernel::Rbf { gamma } if x.count() > 0 => {
                let mut reach = 0.0_f64;
                for row in x.iter() {
                    reach = reach.max(4.0 * gamma * row.squared_distance(x.point(0)));
                    if reach >= 1.0 {
                        break;
                    }
                }
                rbf_reach = reach.min(1.0);
                shift = if reach < 1.0 { 1.0 } else { 0.0 };
                // The expansion is faster, but cancels digits when the points lie far from the origin.
                by_differences =
                    x.width() <= if precise { 64 } else { 4 } || gamma * largest_magnitude(&norms) > 1e3 * rbf_reach;
                by_differences &= x.can_be_dense();
                if by_differences && x.is_sparse() {
                    x = Rows::as_they_are(x.to_dense());
                }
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
            Kernel::Precomputed => self.kernel.value(self.x.point(i), self.x.point(i)),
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
            // A sparse row loads a line for each multiplication, where dense rows share them.
            _ => FUNCTION_COST + self.x.filled() as usize * if self.x.is_sparse() { 2 } else { 1 },
        }
    }

    /// Some of the centres, packed to be met with the others.
    pub fn panels(&self, rows: &[usize]) -> Panels {
        Panels::of(&self.x, &self.norms, rows)
    }

    /// The row of `centre` against all the panels.
    pub fn row(&self, centre: usize, panels: &Panels) -> Vec<Line> {
        let mut out = [Vec::with_capacity(panels.lines())];
        Arch::new().dispatch(FillRows {
            tiles: self,
            centres: &[centre],
            panels,
            known: &|_, _, _| false,
            out: &mut out,
        });
        std::mem::take(&mut out[0])
    }

    pub fn rows(&self, centres: &[usize], panels: &Panels) -> Vec<Vec<Line>> {
        self.rows_unless(centres, panels, &|_, _, _| false)
    }

    pub(super) fn rows_unless(&self, centres: &[usize], panels: &Panels, known: Known) -> Vec<Vec<Line>> {
        let mut rows: Vec<Vec<Line>> = centres.iter().map(|_| Vec::with_capacity(panels.lines())).collect();
        let bands = rows.par_chunks_mut(TILE).zip(centres.par_chunks(TILE));
        bands.with_min_len(TASK / (TILE * panels.count * self.cost()) + 1).for_each(|(out, centres)| {
            Arch::new().dispatch(FillRows { tiles: self, centres, panels, known, out });
        });
        rows
    }

    /// K − shift among the given centres.
    pub fn square(&self, centres: &[usize]) -> DMatrix<f64> {
        let (n, rows) = (centres.len(), self.rows(centres, &self.panels(centres)));
        DMatrix::from_vec(n, n, rows.iter().map(|row| &flat(row)[..n]).collect::<Vec<_>>().concat())
    }

    /// Σ weight · (K(centre, z) − shift) for every point z of the panels.
    pub fn sum(&self, weights: &[(usize, f64)], panels: &Panels) -> Vec<f64> {
        let mut values = vec![0.0; panels.count];
        if panels.by_feature.is_some() {
            for weights in weights.chunks(8 * TILE) {
                let rows = self.rows(&weights.iter().map(|&(centre, _)| centre).collect::<Vec<_>>(), panels);
                let terms: Vec<_> = rows.iter().zip(weights).map(|(row, &(_, weight))| (&row[..], weight)).collect();
                Point::from(&store::combine(&terms, panels)).add_to(&mut values, 1.0);
            }
            return values;
        }
        let mut terms = Terms::default();
        weights.iter().for_each(|&(centre, weight)| terms.push(centre, [(0, weight)]));
        let tasks = values.par_chunks_mut(PANEL).zip(panels.lines.par_chunks(panels.stride));
        tasks.with_min_len(self.panels_per_task(&terms)).for_each(|(values, panel)| {
            let mut sums = [Line::default()];
            Arch::new().dispatch(AddTerms { tiles: self, terms: &terms, panel, has_products: false, sums: &mut sums });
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
        // With so many zeros, a panel is its products with each centre, found through the features that they share.
        let is_empty = |filled: f64| would_be_empty(z.width(), filled);
        let has_products =
            !self.by_differences && (is_empty(self.x.filled()) || is_empty(z.values().len() as f64 / z.count() as f64));
        let by_feature = has_products.then(|| self.x.by_feature(&(0..self.x.count()).collect::<Vec<_>>()));
        let lines = if has_products { self.x.count() } else { z.width() };
        let scratch = || (vec![Line::default(); lines + 1], vec![Line::default(); sums], Vec::new());
        let tasks = rows.par_chunks(PANEL).enumerate().with_min_len(self.panels_per_task(terms));
        let panels = tasks.map_init(scratch, |(panel, sums, products), (number, rows)| {
            let points: Vec<Point> = rows.iter().map(|&i| z.point(i)).collect();
            match &by_feature {
                Some(by_feature) if lines > 0 => {
                    products.clear();
                    products.resize(points.len() * lines, 0.0);
                    products
                        .chunks_mut(lines)
                        .zip(&points)
                        .for_each(|(out, &point)| add_products(point, by_feature, out));
                    pack(&products.chunks(lines).map(Point::from).collect::<Vec<_>>(), &mut panel[..lines]);
                }
                Some(_) => {}
                None => pack(&points, &mut panel[..lines]),
            }
            panel[lines].0.iter_mut().zip(&points).for_each(|(norm, point)| *norm = point.square());
            sums.fill(Line::default());
            Arch::new().dispatch(AddTerms { tiles: self, terms, panel, has_products, sums });
            finish(sums, number * PANEL..number * PANEL + rows.len())
        });
        panels.collect::<Vec<_>>().into_iter().flatten().collect()
    }

    fn panels_per_task(&self, terms: &Terms) -> usize {
        TASK / (PANEL * (self.cost() * terms.centres.len() + 8 * self.x.width().min(1_000))) + 1
    }

    /// One line of kernel values for each centre.
    #[inline(always)]
    fn tile<S: Simd>(&self, simd: S, centres: &[usize], panel: &[Line], out: &mut [Line]) {
        let (panel_norms, features) = panel.split_last().expect("a panel ends with its norms");
        if self.kernel == Kernel::Precomputed {
            for (&centre, line) in centres.iter().zip(out.iter_mut()) {
                *line = features[own_place(self.x.point(centre))];
            }
        } else if self.x.is_sparse() {
            for (&centre, line) in centres.iter().zip(out.iter_mut()) {
                let point = self.x.point(centre);
                microkernel::sparse(simd, (point.features.unwrap_or_default(), point.values), features, line);
            }
        } else if self.by_differences {
            self.dense_tile::<S, true>(simd, centres, features, out);
        } else {
            self.dense_tile::<S, false>(simd, centres, features, out);
        }
        for (&centre, line) in centres.iter().zip(out) {
            self.outer_function(simd, centre, line, panel_norms);
        }
    }

    /// Turns products, or distances, into kernel values.
    #[inline(always)]
    fn outer_function<S: Simd>(&self, simd: S, centre: usize, line: &mut Line, panel_norms: &Line) {
        match self.kernel {
            Kernel::Linear | Kernel::Precomputed => {}
            Kernel::Poly { gamma, coef, degree } => microkernel::power_minus_constant(simd, line, gamma, coef, degree),
            Kernel::Rbf { gamma } => {
                if !self.by_differences {
                    microkernel::product_to_distance(simd, line, self.norms[centre], panel_norms);
                }
                microkernel::exp_minus(simd, line, gamma, self.shift);
            }
            Kernel::Sigmoid { gamma, coef } => line.0 = line.0.map(|product| (gamma * product + coef).tanh()),
        }
    }

    #[inline(always)]
    fn dense_tile<S: Simd, const DISTANCE: bool>(&self, simd: S, centres: &[usize], panel: &[Line], out: &mut [Line]) {
        // Three rows at once share each load of the panel and still fit 16 registers.
        let (threes, rest) = centres.as_chunks::<3>();
        for (k, &[a, b, c]) in threes.iter().enumerate() {
            let rows = [self.x.point(a).values, self.x.point(b).values, self.x.point(c).values];
            microkernel::dense::<S, 3, DISTANCE>(simd, rows, panel, &mut out[3 * k..]);
        }
        for (k, &centre) in rest.iter().enumerate() {
            microkernel::dense::<S, 1, DISTANCE>(
                simd,
                [self.x.point(centre).values],
                panel,
                &mut out[3 * threes.len() + k..],
            );
        }
    }
}

/// Adds x·z for each point z that `by_feature` was made from.
fn add_products(x: Point, by_feature: &Points, out: &mut [f64]) {
    x.non_zero().for_each(|(feature, value)| by_feature.point(feature).add_to(out, value));
}

/// (t + coef)^degree − coef^degree.
fn shifted_power(t: f64, coef: f64, degree: u32) -> f64 {
    (1..degree).fold(t, |sum, k| sum * (t + coef) + t * coef.powi(k as i32))
}

struct FillRows<'a> {
    tiles: &'a Tiles,
    centres: &'a [usize],
    panels: &'a Panels,
    known: Known<'a>,
    /// Empty rows, one for each centre.
    out: &'a mut [Vec<Line>],
}

impl WithSimd for FillRows<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { tiles, centres, panels, known, out } = self;
        if let Some(by_feature) = &panels.by_feature {
            for (&centre, row) in centres.iter().zip(out) {
                row.resize(panels.lines(), Line::default());
                add_products(tiles.x.point(centre), by_feature, flat_mut(row));
                for (line, norms) in row.iter_mut().zip(&panels.lines) {
                    tiles.outer_function(simd, centre, line, norms);
                }
            }
            return;
        }
        let mut tile = vec![Line::default(); centres.len()];
        for (at, panel) in panels.lines.chunks(panels.stride).enumerate() {
            if !known(centres, at, &mut tile) {
                tiles.tile(simd, centres, panel, &mut tile);
            }
            for (row, line) in out.iter_mut().zip(&tile) {
                row.push(*line);
            }
        }
    }
}

struct AddTerms<'a> {
    tiles: &'a Tiles,
    terms: &'a Terms,
    panel: &'a [Line],
    /// In place of a line for each feature, it has one of x·z for each centre.
    has_products: bool,
    sums: &'a mut [Line],
}

impl WithSimd for AddTerms<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let mut tile = [Line::default(); TILE];
        for (centres, spans) in self.terms.centres.chunks(TILE).zip(self.terms.spans.chunks(TILE)) {
            if self.has_products {
                for (&centre, line) in centres.iter().zip(&mut tile) {
                    *line = self.panel[centre];
                    self.tiles.outer_function(simd, centre, line, &self.panel[self.panel.len() - 1]);
                }
            } else {
                self.tiles.tile(simd, centres, self.panel, &mut tile);
            }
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
            (width, kind, precise, zeros, is_text) in (1..15usize, 0..4usize, any::<bool>(), any::<bool>(), any::<bool>()),
            gamma in prop::sample::select(vec![1e-9, 0.05, 1.0, 40.0]),
        ) {
            let kept = values[..40 * width].iter().map(|&v| if zeros && v < 2.0 { 0.0 } else { v });
            let mut x = Points::new(kept.collect(), width);
            if is_text {
                x = Points::sparse(x.points().map(|row| row.non_zero().map(|(k, value)| (100 * k, value))), 2_000);
            }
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
                let got = flat(&rows[i])[j] + tiles.shift;
                let allowed = 1e-13 * (1.0 + gamma) * (1.0 + tiles.size(i) * tiles.size(j));
                prop_assert!((got - kernel.value(x.point(i), x.point(j))).abs() <= allowed);
            }
            let mut terms = Terms::default();
            terms.push(3, [(0, 2.0)]);
            let mapped = tiles.map_sums((&terms, 1), (&x, &all), |sums, places| sums[0].0[..places.len()].to_vec());
            for (j, sum) in tiles.sum(&[(3, 2.0)], &panels).into_iter().enumerate() {
                let wanted = 2.0 * flat(&rows[3])[j];
                prop_assert!(sum == wanted && (mapped[j] - wanted).abs() <= 1e-11 * (1.0 + wanted.abs()));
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
