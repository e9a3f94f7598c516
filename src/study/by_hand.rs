//! The dual problem of C-SVC, solved as on paper: substitute the equality, set the derivatives to zero, and where that
//! breaks a limit, try the boundary.

use super::machine::Machine;
use crate::math::Real;
use crate::qp::State;
use crate::stages::Answer;

/// With more points, or more cases, nobody would do it this way.
const MOST_POINTS: usize = 4;
const MOST_CASES: usize = 24;

/// Some multipliers are held on a limit, and the equality gives one more. W is a function of the rest.
pub struct Case {
    /// `State::Free` for those that are not held.
    pub states: Vec<State>,
    pub unknowns: Vec<usize>,
    /// The one that the equality gives.
    pub last: usize,
    pub substitution: Affine,
    /// W where the unknowns are 0.
    pub constant: Real,
    /// W's derivative by each unknown.
    pub slopes: Vec<Affine>,
    pub outcome: Outcome,
}

/// constant + Σ coefficient × unknown
#[derive(Clone)]
pub struct Affine {
    pub constant: Real,
    pub coefficients: Vec<Real>,
}

pub enum Outcome {
    /// The derivatives are never all 0.
    NoFlatSpot,
    /// They are all 0 along a whole line, which must cross a limit.
    FlatLine,
    /// The α where they are 0, and the limits that it passes.
    Outside(Vec<Real>, Vec<(usize, State)>),
    /// The α where they are 0, and W there.
    Allowed(Vec<Real>, Real),
}

/// Each round holds one more multiplier than the last. Returns the cases tried, and the place of the one that gives
/// the answer's α. `None` for a problem that is too large for this.
pub fn cases(machine: &Machine, answer: &Answer) -> Option<(Vec<Case>, usize)> {
    let (n, mut cases) = (machine.n(), Vec::<Case>::new());
    let mut round = vec![vec![State::Free; n]];
    while n <= MOST_POINTS && !round.is_empty() && cases.len() + round.len() <= MOST_CASES {
        let first = cases.len();
        cases.extend(round.drain(..).map(|states| Case::solve(machine, answer, states)));
        if let Some(winner) = cases.iter().position(|case| case.gives(answer)) {
            return Some((cases, winner));
        }
        for case in cases[first..].iter().filter(|case| !case.unknowns.is_empty()) {
            for (i, limit) in case.limits_to_try(machine.qp.is_capped()) {
                let mut states = case.states.clone();
                states[i] = limit;
                round.extend((!round.contains(&states)).then_some(states));
            }
        }
    }
    None
}

impl Case {
    fn solve(machine: &Machine, answer: &Answer, states: Vec<State>) -> Self {
        let (n, zero, one) = (machine.n(), answer.given(0.0), answer.given(1.0));
        let (y, cap) = (|i: usize| answer.given(machine.y[i]), |i: usize| answer.given(machine.qp.upper[i]));
        let mut unknowns: Vec<usize> = (0..n).filter(|&i| states[i] == State::Free).collect();
        let last = unknowns.pop().expect("a case leaves one multiplier free");

        // α = start + Σ unknown × its move. The last multiplier keeps Σ yα at 0 in each.
        let balanced = |mut alpha: Vec<Real>| {
            alpha[last] = -y(last) * (0..n).map(|i| y(i) * alpha[i].clone()).sum();
            alpha
        };
        let start = balanced((0..n).map(|i| if states[i] == State::AtC { cap(i) } else { zero.clone() }).collect());
        let only = |&own: &usize| balanced((0..n).map(|i| if i == own { one.clone() } else { zero.clone() }).collect());
        let moves: Vec<Vec<Real>> = unknowns.iter().map(only).collect();

        let total = |alpha: &[Real]| alpha.iter().cloned().sum::<Real>();
        let through_p = |a: &[Real], b: &[Real]| -> Real {
            (0..n * n).map(|k| a[k / n].clone() * machine.p(answer, k / n, k % n) * b[k % n].clone()).sum()
        };
        let w = |alpha: &[Real]| total(alpha) - through_p(alpha, alpha) / Real::typed(2.0);
        let slope = |along: &Vec<Real>| Affine {
            constant: total(along) - through_p(along, &start),
            coefficients: moves.iter().map(|other| -through_p(along, other)).collect(),
        };
        let slopes: Vec<Affine> = moves.iter().map(slope).collect();

        let outcome = match where_all_are_zero(slopes.clone()) {
            Err(outcome) => outcome,
            Ok(values) => {
                let moved =
                    |i: usize| moves.iter().zip(&values).map(|(along, value)| along[i].clone() * value.clone()).sum();
                let alpha: Vec<Real> = (0..n).map(|i| start[i].clone() + moved(i)).collect();
                let size = alpha.iter().map(|alpha| alpha.value.abs()).fold(0.0, f64::max);
                let alpha: Vec<Real> = alpha.into_iter().map(|alpha| alpha.without_noise(size)).collect();
                let passed = |i: usize| match alpha[i].value {
                    ..0.0 => Some((i, State::Zero)),
                    _ => ((alpha[i].clone() - cap(i)).without_noise(size).value > 0.0).then_some((i, State::AtC)),
                };
                let passed: Vec<(usize, State)> = (0..n).filter_map(passed).collect();
                let value = w(&alpha);
                if passed.is_empty() { Outcome::Allowed(alpha, value) } else { Outcome::Outside(alpha, passed) }
            }
        };
        let substitution = Affine {
            constant: start[last].clone(),
            coefficients: moves.iter().map(|along| along[last].clone()).collect(),
        };
        Self { states, unknowns, last, substitution, constant: w(&start), slopes, outcome }
    }

    fn gives(&self, answer: &Answer) -> bool {
        let Outcome::Allowed(alpha, _) = &self.outcome else { return false };
        let size = answer.optimum.alpha.iter().sum::<f64>();
        (0..alpha.len()).all(|i| (alpha[i].clone() - answer.alpha(i)).without_noise(size).value == 0.0)
    }

    /// W is a dome, so where its top is out of bounds, its best allowed point is on a limit that the top passes.
    /// The first round also tries every αᵢ = 0, as books do.
    fn limits_to_try(&self, is_capped: bool) -> Vec<(usize, State)> {
        let is_first = self.states.iter().all(|&state| state == State::Free);
        let is_worth_it = |limit: &(usize, State)| match &self.outcome {
            Outcome::NoFlatSpot | Outcome::FlatLine => limit.1 == State::Zero || is_capped,
            Outcome::Outside(_, passed) => passed.contains(limit) || (is_first && limit.1 == State::Zero),
            Outcome::Allowed(..) => false,
        };
        let free = || self.unknowns.iter().copied().chain([self.last]);
        [State::Zero, State::AtC]
            .into_iter()
            .flat_map(|limit| free().map(move |i| (i, limit)))
            .filter(is_worth_it)
            .collect()
    }
}

/// Elimination. W is a dome, so a pivot of 0 has only zeros beside it, and no rows need swapping.
fn where_all_are_zero(mut equations: Vec<Affine>) -> Result<Vec<Real>, Outcome> {
    let count = equations.len();
    let size = equations.iter().flat_map(|each| &each.coefficients).map(|entry| entry.value.abs()).fold(0.0, f64::max);
    let mut spent = Vec::new();
    for own in 0..count {
        let used = equations[own].clone();
        let pivot = used.coefficients[own].clone().without_noise(size);
        if pivot.value == 0.0 {
            spent.push(own);
            continue;
        }
        for other in (0..count).filter(|&other| other != own) {
            let equation = &mut equations[other];
            let factor = equation.coefficients[own].clone() / pivot.clone();
            equation.constant = equation.constant.clone() - factor.clone() * used.constant.clone();
            for (entry, taken) in equation.coefficients.iter_mut().zip(&used.coefficients) {
                *entry = entry.clone() - factor.clone() * taken.clone();
            }
        }
    }
    if spent.iter().any(|&own| equations[own].constant.clone().without_noise(1.0).value != 0.0) {
        return Err(Outcome::NoFlatSpot);
    }
    if !spent.is_empty() {
        return Err(Outcome::FlatLine);
    }
    Ok((0..count).map(|own| -equations[own].constant.clone() / equations[own].coefficients[own].clone()).collect())
}
