//! Rows of K, kept from when they are first needed until the memory allowed for them is used up.

use super::microkernel;
use super::panels::{Line, PANEL, Panels, flat};
use super::tiles::{TASK, TILE, Tiles};
use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;
use std::sync::OnceLock;

/// Rows computed together. Each such band can copy from those before it, since K is symmetric.
const BAND: usize = 8 * TILE;

pub struct Store {
    rows: Vec<OnceLock<Vec<Line>>>,
    /// How many rows fit.
    room: usize,
}

impl Store {
    pub fn new(rows: usize, bytes: usize) -> Self {
        Self { rows: (0..rows).map(|_| OnceLock::new()).collect(), room: bytes / (8 * rows.next_multiple_of(PANEL)) }
    }

    pub fn has_room_for_all(&self) -> bool {
        self.room >= self.rows.len()
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Option<&[Line]> {
        self.rows[row].get().map(Vec::as_slice)
    }

    /// One row, whether or not there is room for it. `panels` holds all the rows, here and below.
    pub fn row(&self, tiles: &Tiles, panels: &Panels, row: usize) -> &[Line] {
        self.rows[row].get_or_init(|| tiles.row(row, panels))
    }

    /// Keeps as many of these rows as fit, which is faster than one by one. Returns how many were new.
    pub fn keep(&self, tiles: &Tiles, panels: &Panels, rows: impl Iterator<Item = usize>) -> usize {
        let mut missing: Vec<usize> = rows.filter(|&row| self.get(row).is_none()).collect();
        if missing.is_empty() {
            return 0;
        }
        missing.sort_unstable();
        missing.dedup();
        missing.truncate(self.room.saturating_sub(self.rows.iter().filter_map(OnceLock::get).count()));
        for band in missing.chunks(BAND) {
            let whole = |panel: &[OnceLock<Vec<Line>>]| panel.iter().all(|row| row.get().is_some());
            let is_known: Vec<bool> = self.rows.chunks(PANEL).map(whole).collect();
            let mirrored = |centres: &[usize], panel: usize, tile: &mut [Line]| {
                for (lane, row) in
                    self.rows[panel * PANEL..].iter().take(PANEL).take_while(|_| is_known[panel]).enumerate()
                {
                    let row = flat(row.get().expect("the panel is known"));
                    tile.iter_mut().zip(centres).for_each(|(line, &centre)| line.0[lane] = row[centre]);
                }
                is_known[panel]
            };
            for (&row, values) in band.iter().zip(tiles.rows_unless(band, panels, &mirrored)) {
                self.rows[row].get_or_init(|| values);
            }
        }
        missing.len()
    }

    /// As `Tiles::sum`. Also returns how many rows had to be computed.
    pub fn sum(&self, tiles: &Tiles, panels: &Panels, weights: &[(usize, f64)]) -> (Vec<f64>, usize) {
        let new = self.keep(tiles, panels, weights.iter().map(|&(row, _)| row));
        let kept: Vec<(&[Line], f64)> =
            weights.iter().filter_map(|&(row, weight)| Some((self.get(row)?, weight))).collect();
        let others: Vec<(usize, f64)> = weights.iter().copied().filter(|&(row, _)| self.get(row).is_none()).collect();
        let mut sums = combine(&kept, panels);
        if !others.is_empty() {
            sums.iter_mut().zip(tiles.sum(&others, panels)).for_each(|(sum, more)| *sum += more);
        }
        (sums, new + others.len())
    }
}

/// Σ weight · row, for rows of kernel values at the points of these panels.
pub(super) fn combine(rows: &[(&[Line], f64)], panels: &Panels) -> Vec<f64> {
    /// Lines of the sum that stay in the fastest cache together.
    const PART: usize = 32;
    let mut sums = vec![Line::default(); panels.lines()];
    let parts = sums.par_chunks_mut(PART).enumerate().with_min_len(TASK / (4 * PART * PANEL * rows.len() + 1) + 1);
    parts.for_each(|(part, sums)| Arch::new().dispatch(Combine { rows, first: part * PART, sums }));
    flat(&sums)[..panels.count].to_vec()
}

struct Combine<'a> {
    rows: &'a [(&'a [Line], f64)],
    first: usize,
    sums: &'a mut [Line],
}

impl WithSimd for Combine<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        // Several rows at once keep more reads from memory under way.
        for rows in self.rows.chunks(4) {
            for (at, sum) in self.sums.iter_mut().enumerate() {
                for (row, weight) in rows {
                    microkernel::add_multiple(simd, sum, *weight, &row[self.first + at]);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Kernel;
    use crate::math::points::Points;
    use crate::math::rows::Rows;

    #[test]
    fn sums_are_right_however_many_rows_fit() {
        let (n, kernel) = (500, Kernel::Rbf { gamma: 0.3 });
        let x = Points::new((0..5 * n).map(|k| (k as f64).powi(2).sin()).collect(), 5);
        let tiles = Tiles::new(kernel, Rows::owning(x.clone()), false);
        let (panels, weights) = (tiles.panels(&x.all()), (0..n).map(|i| (i, (i as f64).cos())).collect::<Vec<_>>());
        for (room, computed_again) in [(0, n), (100, n - 100), (n, 0)] {
            let store = Store::new(n, room * 8 * 512);
            store.sum(&tiles, &panels, &weights);
            let (sums, computed) = store.sum(&tiles, &panels, &weights);
            let wanted = |j: usize| {
                weights.iter().map(|&(i, weight)| weight * kernel.value(x.point(i), x.point(j))).sum::<f64>()
            };
            assert!(computed == computed_again && (0..n).all(|j| (sums[j] - wanted(j)).abs() < 1e-11), "{room}");
        }
    }
}
