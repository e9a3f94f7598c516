//! Whether other multipliers give the same optimum.
//!
//! w is always unique. α is not when the rows on the margin depend on one another, so that weight can
//! pass between them without changing w or leaving the bounds.

use super::active_set::{End, Program};
use super::basis::Basis;
use super::gram::Gram;
use super::{Optimum, Problem, State, polish};
use crate::math::points::{extent, largest_magnitude};
use crate::math::{Kernel, first_equal};

/// (position, change in α) for one way in which α can move and stay optimal. The largest change is 1.
pub fn freedom(problem: &Problem, optimum: &Optimum) -> Option<Vec<(usize, f64)>> {
    let (qp, states) = (problem.qp, problem.qp.states(&optimum.alpha));
    let tied = Some(movable(problem, optimum)).filter(|tied| !tied.is_empty())?;
    let gram = match problem.tiles.kernel {
        Kernel::Rbf { .. } => {
            let firsts = first_equal(&qp.k.x, &tied.iter().map(|&i| qp.k.members[qp.row_of[i]]).collect::<Vec<_>>());
            let mut distinct = firsts.clone();
            distinct.sort_unstable();
            distinct.dedup();
            let places: Vec<usize> =
                firsts.iter().map(|first| distinct.partition_point(|other| other < first)).collect();
            let identity = nalgebra::DMatrix::<f64>::identity(distinct.len(), distinct.len());
            Gram::dense(identity.as_slice().to_vec().into(), &places, vec![1.0; tied.len()])
        }
        Kernel::Linear if problem.is_factored() => {
            let rows: Vec<usize> = tied.iter().map(|&i| qp.k.members[qp.row_of[i]]).collect();
            Gram::factored(qp.k.x.select(&rows).normalised(), &(0..rows.len()).collect::<Vec<_>>())
        }
        _ => polish::gram(problem).select(&tied),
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

/// The unknowns that may differ between one optimum and another.
pub fn movable(problem: &Problem, optimum: &Optimum) -> Vec<usize> {
    let (qp, k) = (problem.qp, &problem.qp.k);
    let tied = tied(problem, optimum, &qp.states(&optimum.alpha));
    if !matches!(k.kernel, Kernel::Rbf { .. }) {
        return tied;
    }
    // Distinct points are independent, however nearly dependent rounding makes them look. Only equal ones count.
    let firsts = first_equal(&k.x, &tied.iter().map(|&i| k.members[qp.row_of[i]]).collect::<Vec<_>>());
    let mut copies = vec![0; tied.len()];
    for &first in &firsts {
        copies[first] += 1;
    }
    tied.into_iter().zip(firsts).filter(|&(_, first)| copies[first] > 1).map(|(i, _)| i).collect()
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
        if let Some(flat) = basis.take(k) {
            return Some(flat.direction);
        }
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
