//! Whether other multipliers give the same optimum.
//!
//! w is always unique. α is not when the rows on the margin depend on one another, so that weight can
//! pass between them without changing w or leaving the bounds.

use super::active_set::{End, Program};
use super::basis::Basis;
use super::gram::Gram;
use super::{Optimum, Problem, State, polish};
use crate::math::Kernel;
use crate::math::points::{extent, largest_magnitude};

/// (position, change in α) for one way in which α can move and stay optimal. The largest change is 1.
pub fn freedom(problem: &Problem, optimum: &Optimum) -> Option<Vec<(usize, f64)>> {
    let (qp, states) = (problem.qp, problem.qp.states(&optimum.alpha));
    let mut tied = tied(problem, optimum, &states);
    let whole;
    let gram = match problem.tiles.kernel {
        // Distinct points are independent, however nearly dependent rounding makes them look. Only equal ones count.
        Kernel::Rbf { .. } => {
            let (all, is_same) =
                (tied.clone(), |i: usize, j: usize| qp.k.point(qp.row_of[i]) == qp.k.point(qp.row_of[j]));
            tied.retain(|&i| all.iter().any(|&j| i != j && is_same(i, j)));
            let entries: Vec<f64> =
                tied.iter().flat_map(|&i| tied.iter().map(move |&j| f64::from(is_same(i, j)))).collect();
            Gram::dense(entries.into(), &(0..tied.len()).collect::<Vec<_>>(), vec![1.0; tied.len()])
        }
        Kernel::Linear if problem.is_factored() => {
            let rows: Vec<usize> = tied.iter().map(|&i| qp.row_of[i]).collect();
            Gram::factored(problem.rows().to_points().normalised(), &rows)
        }
        _ => {
            whole = polish::gram(problem);
            whole.select(&tied)
        }
    };
    // The way in which each tied β may move: +1 up only, −1 down only, 0 either.
    let way = |&i: &usize| match states[i] {
        State::Zero => qp.sign[i],
        State::Free => 0.0,
        State::AtC => -qp.sign[i],
    };
    let groups: Vec<usize> = tied.iter().map(|&i| problem.group[i]).collect();
    let direction = flat_direction(&gram, &groups, tied.iter().map(way).collect())?;
    let largest = direction.iter().map(|(_, change)| change.abs()).fold(0.0, f64::max);
    let changes = direction.iter().map(|&(k, change)| (tied[k], qp.sign[tied[k]] * change / largest));
    let mut changes: Vec<_> = changes.filter(|(_, change)| change.abs() > 1e-9).collect();
    changes.sort_by_key(|&(i, _)| i);
    Some(changes)
}

/// The unknowns with no excess, which could move at no cost.
fn tied(problem: &Problem, optimum: &Optimum, states: &[State]) -> Vec<usize> {
    let (qp, outputs) = (problem.qp, &optimum.outputs);
    let (lowest, highest) = extent(outputs.iter().copied());
    let rounding = optimum.certificate.doubt + f64::EPSILON * largest_magnitude(outputs);
    let near = 1e-11 * (highest - lowest).min(optimum.certificate.unit) + 8.0 * rounding;
    // Differences from a free unknown keep digits that the price itself would round away.
    let anchor = |group: usize| (0..qp.m()).find(|&i| problem.group[i] == group && states[i] == State::Free);
    let anchors: Vec<Option<usize>> = (0..problem.totals.len()).map(anchor).collect();
    let excess = |i: usize| match anchors[problem.group[i]] {
        Some(r) => (outputs[qp.row_of[i]] - outputs[qp.row_of[r]]) - (problem.target[i] - problem.target[r]),
        None => outputs[qp.row_of[i]] + optimum.prices[problem.group[i]].value - problem.target[i],
    };
    (0..qp.m()).filter(|&i| states[i] == State::Free || excess(i).abs() <= near).collect()
}

fn flat_direction(gram: &Gram<f64>, groups: &[usize], ways: Vec<f64>) -> Option<Vec<(usize, f64)>> {
    let free: Vec<usize> = (0..ways.len()).filter(|&k| ways[k] == 0.0).collect();
    let mut basis = Basis::new(gram, groups, &free);
    for k in free.into_iter().filter(|&k| !basis.is_reference(k)).collect::<Vec<_>>() {
        let probe = basis.probe(k);
        if probe.curvature.is_none() {
            return Some(probe.direction);
        }
        basis.admit(probe);
    }
    if ways.iter().all(|&way| way == 0.0) {
        return None;
    }
    // Reward every move off a bound. If that has no limit, some such move leaves w unchanged.
    let ranges = ways.iter().map(|&way| ((way > 0.0).then_some(0.0), (way < 0.0).then_some(0.0))).collect();
    let program = Program { gram, groups, totals: vec![0.0; groups.iter().max()? + 1], target: ways, ranges };
    match program.minimise(vec![0.0; groups.len()]).end {
        End::Ray(direction) => Some(direction),
        End::Minimum | End::GaveUp => None,
    }
}
