//! Which rows of a large problem go into the next block.

use super::blocked::{BLOCK, Blocked};

/// How many free rows a block may keep from the one before.
const KEPT: usize = 640;

impl Blocked<'_> {
    /// The worst violators on each side, and the free rows of the last block, which stop it zigzagging.
    pub(super) fn choose_block(&self, rows: &[usize], last: &[usize]) -> Vec<usize> {
        let mut block = those(last, |i| self.barriers[i] == (0.0, 0.0));
        block.truncate(KEPT);
        let kept = block.len();
        let groups = self.problem.totals.len();
        let each_side = (BLOCK - kept) / (2 * groups);
        let mut taken = vec![false; self.problem.m()];
        for &i in &block {
            taken[i] = true;
        }
        for (group, is_rising) in (0..groups).flat_map(|group| [(group, true), (group, false)]) {
            let rank = |i: usize| if is_rising { self.movable_errors(i).0 } else { -self.movable_errors(i).1 };
            // Only rows that beat the worst of the best so far are looked at, and those soon become rare.
            let (mut best, mut bar) = (Vec::with_capacity(4 * each_side), f64::INFINITY);
            for &i in rows {
                if rank(i) < bar && !taken[i] && self.problem.group[i] == group {
                    best.push((rank(i), i));
                    if best.len() == 4 * each_side {
                        bar = keep_lowest(&mut best, each_side);
                    }
                }
            }
            keep_lowest(&mut best, each_side);
            for (_, i) in best {
                taken[i] = true;
                block.push(i);
            }
        }
        block.rotate_left(kept);
        block
    }
}

/// The rows that pass a test, found without a branch that the processor could mispredict.
pub fn those(rows: &[usize], test: impl Fn(usize) -> bool) -> Vec<usize> {
    let (mut kept, mut count) = (vec![0; rows.len()], 0);
    for &i in rows {
        kept[count] = i;
        count += usize::from(test(i));
    }
    kept.truncate(count);
    kept
}

/// Keeps the `count` (rank, row) pairs of lowest rank, and returns the lowest rank that was dropped.
fn keep_lowest(ranked: &mut Vec<(f64, usize)>, count: usize) -> f64 {
    if ranked.len() <= count {
        return f64::INFINITY;
    }
    let bar = ranked.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).1.0;
    ranked.truncate(count);
    bar
}
