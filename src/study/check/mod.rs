//! Judges a solution. Any optimum passes; otherwise this finds the first condition that it breaks.
//!
//! Numbers found by hand must be right to the digits given. A program's only have to be as near as solvers get.

mod model;
mod multipliers;
mod typed;

pub use typed::Typed;

use super::decisions::Decision;
use super::machine::Machine;
use super::params::{KernelKind, Params};
use crate::data::{Dataset, counted};
use crate::error::{Result, Setting, bail, error};
use crate::math::Real;
use crate::qp::{POLISHED_ROWS, Price, State};
use crate::stages::{Answer, Goal, support};

#[derive(Debug, Clone, Default)]
pub struct Solution {
    pub alpha: Option<Typed>,
    pub w: Option<Typed>,
    pub b: Option<Typed>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Alpha,
    W,
    B,
}

/// The first condition broken. Points are positions among the training rows.
#[derive(Debug, Clone, Copy)]
pub enum Fault {
    Negative {
        unknown: usize,
        value: f64,
    },
    AboveCap {
        unknown: usize,
        value: f64,
    },
    /// This row of Aα comes to `sum`.
    Unbalanced {
        row: usize,
        sum: f64,
    },
    /// The point's state demands a place that it does not have with this b.
    Misplaced {
        point: usize,
        state: State,
        /// Whether the multiplier at fault is a regression's α*, which belongs below the tube's middle.
        is_below: bool,
        place: f64,
        off: f64,
        b: f64,
    },
    /// A program's α is allowed, but its objective is above the least, by this share of it.
    FarFromOptimum {
        objective: f64,
        share: f64,
    },
    /// The given w is not the one that the optimal multipliers make.
    NotFromAlpha {
        feature: usize,
        value: f64,
        off: f64,
    },
    /// Under a hard margin, a point lies inside it.
    InsideMargin {
        point: usize,
        margin: f64,
    },
    /// Allowed, but it costs more than the optimum. The point is the one with the lowest y·f(x).
    Costlier {
        cost: f64,
        point: usize,
        margin: f64,
    },
}

/// A mistake whose undoing gives the right answer.
#[derive(Debug, Clone, Copy)]
pub enum Slip {
    NeedlessSupportVector,
    LabelsInAlpha,
    ForgotCap,
    MissedSupportVector,
    ScaledAlpha(f64),
    /// w is this many times the right one, and so is b if `with_b`.
    ScaledW {
        factor: f64,
        with_b: bool,
    },
    FlippedB,
    /// b came from this point, which is not free.
    BFrom(usize),
}

/// How one part fared.
#[derive(Debug, Clone, Copy)]
pub enum Mark {
    Right,
    /// As near as a program gets. For α the number is its objective's relative excess; otherwise how far f is off.
    Near(f64),
    Wrong(Fault, Option<Slip>),
}

impl Mark {
    pub fn is_wrong(self) -> bool {
        matches!(self, Mark::Wrong(..))
    }

    /// How far a program's answer is from the optimum.
    pub fn distance(self) -> Option<f64> {
        match self {
            Mark::Right => Some(0.0),
            Mark::Near(share) | Mark::Wrong(Fault::FarFromOptimum { share, .. }, _) => Some(share),
            Mark::Wrong(..) => None,
        }
    }
}

impl Solution {
    /// Fails where the solution cannot be laid against this problem at all.
    pub fn check_problem(&self, data: &Dataset, params: &Params, pair: Option<(usize, usize)>) -> Result<()> {
        let (train, goal) = (&data.split.train, params.svm.goal());
        if train.len() > POLISHED_ROWS {
            bail!(
                "check takes at most {POLISHED_ROWS} training rows, and there are {}. Check a smaller problem.",
                train.len()
            );
        }
        if self.w.is_some() && params.kernel != KernelKind::Linear {
            let unlisted =
                error!(Setting::W => "needs the linear kernel, and this is the {} kernel.", params.kernel.name());
            return Err(unlisted.remedy(Setting::Alpha, "LIST", "check the multipliers"));
        }
        let n = match pair {
            _ if goal != Goal::Classify || data.classes.len() == 2 => train.len(),
            Some((a, b)) => train.iter().filter(|&&row| [a, b].contains(&data.labels[row])).count(),
            None => {
                let many = error!("a solution is for two classes, and there are {}.", data.classes.len());
                return Err(many.remedy(Setting::Pair, "A,B", "say which"));
            }
        };
        let (in_all, for_alpha) = match goal {
            Goal::Regress => (2 * n, "α − α* for each training row, or every α and then every α*"),
            Goal::Classify | Goal::Enclose => (n, "one for each training row, zeros included"),
        };
        let parts = [
            (Setting::Alpha, &self.alpha, [n, in_all], for_alpha),
            (Setting::W, &self.w, [data.features.len(); 2], "one for each feature"),
            (Setting::B, &self.b, [1; 2], "with a point as its decimal mark"),
        ];
        for (setting, typed, needed, advice) in parts {
            if let Some(given) = typed.as_ref().map(|typed| typed.values.len()).filter(|given| !needed.contains(given))
            {
                bail!(setting => "has {}. Give {}, {advice}.", counted(given, "value"), needed[0]);
            }
        }
        Ok(())
    }

    fn all_multipliers(&self, machine: &Machine) -> Option<Typed> {
        let alpha = self.alpha.as_ref()?;
        Some(if alpha.values.len() < machine.qp.m() { alpha.split_by_sign() } else { alpha.clone() })
    }

    /// The f that it gives. What it leaves out follows from its α, or else is taken from the answer.
    pub fn decision(&self, machine: &Machine, answer: &Answer) -> Option<Decision> {
        let mut decision = match self.all_multipliers(machine) {
            None => machine.optimal_decision(answer),
            Some(Typed { values: alpha, .. }) => {
                let (qp, weights) = (&machine.qp, machine.qp.weights(&alpha));
                let output = |i: usize| weights.iter().enumerate().map(|(j, weight)| weight * qp.k.entry(j, i)).sum();
                let prices = qp.prices(&qp.states(&alpha), &(0..machine.n()).map(output).collect::<Vec<f64>>());
                machine.decision_at(&alpha, &prices.iter().map(|price| price.value).collect::<Vec<_>>())?.0
            }
        };
        decision.w = self.w.as_ref().map(|w| w.values.clone()).or(decision.w);
        decision.intercept = self.b.as_ref().map_or(decision.intercept, |b| b.values[0]);
        Some(decision)
    }

    /// The mark for each part given, up to the first that is wrong.
    pub fn judge(&self, machine: &Machine, answer: &Answer) -> Vec<(Part, Mark)> {
        let solution = Solution { alpha: self.all_multipliers(machine), ..self.clone() };
        let is_by_program = [&self.alpha, &self.w, &self.b].into_iter().flatten().any(Typed::is_by_program);
        let judge = Judge { solution: &solution, machine, answer, is_by_program };
        let mut marks = Vec::new();
        for (part, typed) in [(Part::Alpha, &solution.alpha), (Part::W, &solution.w), (Part::B, &solution.b)] {
            let Some(typed) = typed else { continue };
            let mark = match part {
                Part::Alpha => judge.alpha(typed),
                Part::W => judge.w(typed),
                Part::B => judge.b(typed),
            };
            marks.push((part, mark));
            if mark.is_wrong() {
                break;
            }
        }
        marks
    }
}

struct Judge<'a> {
    solution: &'a Solution,
    machine: &'a Machine,
    answer: &'a Answer,
    is_by_program: bool,
}

impl Judge<'_> {
    fn given_b(&self) -> Option<f64> {
        self.solution.b.as_ref().map(|b| b.values[0])
    }

    /// The first point that is clearly out of place. Rounding puts most of them a little out.
    fn misplaced(&self, states: &[State], outputs: &[f64], prices: &[f64]) -> Fault {
        let (qp, real) = (&self.machine.qp, |value: f64| Real::new(value, None));
        let constants = self.machine.svm.constants(prices.iter().map(|&price| real(price)).collect());
        let prices: Vec<Price> = prices.iter().map(|&value| Price { value, interval: None }).collect();
        let breaches: Vec<f64> =
            states.iter().zip(qp.excesses(outputs, &prices)).map(|(state, excess)| state.breach(excess)).collect();
        let worst = crate::math::points::largest_magnitude(&breaches);
        let unknown = breaches.iter().position(|&breach| breach >= 0.25 * worst).unwrap_or(0);
        let (point, divisor, b) = (qp.row_of[unknown], constants.divisor.value, constants.intercept.value);
        let place =
            support::place(self.machine.goal(), real(self.machine.y[point]), real(outputs[point] / divisor + b)).value;
        Fault::Misplaced {
            point,
            state: states[unknown],
            is_below: unknown != point,
            place,
            off: breaches[unknown] / divisor,
            b,
        }
    }
}
