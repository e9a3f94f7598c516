//! Whether other multipliers give the same optimum.
//!
//! w is always unique. α is not when the rows on the margin depend on one another, so that weight can
//! pass between them without changing w or leaving the bounds.

use super::Optimum;
use super::active_set::{End, Program};
use super::basis::Basis;
use super::gram::{Gram, Number};
use super::problem::Problem;
use crate::kernel::Kernel;
use crate::points::{extent, largest_magnitude};
use crate::stages::intercept::intercept;
use crate::stages::support::{self, State};

/// (position, change in α) for one way in which α can move and stay optimal. The largest change is 1.
pub fn freedom(problem: &Problem, gram: &Gram<f64>, optimum: &Optimum) -> Option<Vec<(usize, f64)>> {
    let states = support::sort(&optimum.alpha, problem.caps);
    let b = intercept(problem.y, &states, &optimum.outputs).value;
    let (lowest, highest) = extent(optimum.outputs.iter().copied());
    let rounding = optimum.certificate.doubt + f64::EPSILON * largest_magnitude(&optimum.outputs);
    let near = 1e-11 * (highest - lowest).min(1.0) + 8.0 * rounding;
    let anchor = states.iter().position(|&state| state == State::Free);
    let off_margin = |i: usize| match anchor {
        Some(r) => (optimum.outputs[i] - optimum.outputs[r]) - (problem.y[i] - problem.y[r]),
        None => optimum.outputs[i] + b - problem.y[i],
    };
    let tied: Vec<usize> =
        (0..problem.n()).filter(|&i| states[i] == State::Free || off_margin(i).abs() <= near).collect();
    // The way in which each tied β may move: +1 up only, −1 down only, 0 either.
    let way = |&i: &usize| match states[i] {
        State::Zero => problem.y[i],
        State::Free => 0.0,
        State::AtC => -problem.y[i],
    };
    let ways: Vec<f64> = tied.iter().map(way).collect();
    let direction = match problem.tiles.kernel {
        Kernel::Rbf { .. } => between_equal_rows(problem, &tied, &ways),
        _ => flat_direction(&gram.select(&tied), &ways),
    }?;
    let largest = direction.iter().map(|(_, change)| change.abs()).fold(0.0, f64::max);
    let changes = direction.iter().map(|&(k, change)| (tied[k], problem.y[tied[k]] * change / largest));
    let mut changes: Vec<_> = changes.filter(|(_, change)| change.abs() > 1e-9).collect();
    changes.sort_by_key(|&(i, _)| i);
    Some(changes)
}

/// The RBF kernel makes distinct points independent, however nearly dependent rounding makes them look.
fn between_equal_rows(problem: &Problem, tied: &[usize], ways: &[f64]) -> Option<Vec<(usize, f64)>> {
    let pairs = (0..tied.len()).flat_map(|up| (0..tied.len()).map(move |down| (up, down)));
    let mut movable = pairs.filter(|&(up, down)| up != down && ways[up] >= 0.0 && ways[down] <= 0.0);
    let (up, down) = movable.find(|&(up, down)| problem.tiles.x.row(tied[up]) == problem.tiles.x.row(tied[down]))?;
    Some(vec![(up, 1.0), (down, -1.0)])
}

fn flat_direction(gram: &Gram<f64>, ways: &[f64]) -> Option<Vec<(usize, f64)>> {
    let mut free = (0..ways.len()).filter(|&k| ways[k] == 0.0);
    if let Some(reference) = free.next() {
        let mut basis = Basis::new(gram, reference);
        for k in free {
            let probe = basis.probe(k);
            if probe.curvature.is_none() {
                return Some(probe.direction);
            }
            basis.admit(probe);
        }
    }
    if ways.iter().all(|&way| way == 0.0) {
        return None;
    }
    // Reward every move off a bound. If that has no limit, some such move leaves w unchanged.
    let range =
        |k: usize| (if ways[k] > 0.0 { 0.0 } else { -f64::INFINITY }, if ways[k] < 0.0 { 0.0 } else { f64::INFINITY });
    match Program::new(gram, ways, range, f64::of).minimise(vec![0.0; ways.len()]).1 {
        End::Ray(direction) => Some(direction),
        End::Minimum | End::GaveUp => None,
    }
}
