//! Judges a solution. Any optimum passes; otherwise this finds the first condition that each part breaks.
//!
//! Numbers found by hand must be right to the digits given. A program's only have to be as near as solvers get.

mod follow;
mod geometry;
mod model;
mod multipliers;
mod typed;
mod written;

pub use follow::Implied;
pub use typed::{Typed, points};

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
    /// The numbers of the support vectors, from 1 and in order.
    pub support: Option<Vec<usize>>,
    pub alpha: Option<Typed>,
    pub w: Option<Typed>,
    pub b: Option<Typed>,
    /// The width, 2/‖w‖.
    pub margin: Option<Typed>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Support,
    Alpha,
    W,
    B,
    Margin,
}

/// The first condition broken. Points are positions among the training rows.
#[derive(Debug, Clone, Copy)]
pub enum Fault {
    PointZero,
    SupportMissed(usize),
    /// This point was named, and is no support vector.
    NoSupport(usize),
    /// The width that was given.
    Width(f64),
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
    CountedFromZero,
    /// 1/‖w‖
    HalfWidth,
    /// 2/‖w‖²
    NoRoot,
}

/// How one part fared.
#[derive(Debug, Clone, Copy)]
pub enum Mark {
    Right,
    /// As near as a program gets. For α the number is its objective's relative excess; otherwise how far f is off.
    Near(f64),
    /// Not the optimum's, but worked out rightly from a wrong part before it.
    Follows,
    Wrong(Fault, Option<Slip>),
}

impl Mark {
    pub fn is_wrong(self) -> bool {
        matches!(self, Mark::Follows | Mark::Wrong(..))
    }

    /// How far a program's answer is from the optimum.
    pub fn distance(self) -> Option<f64> {
        match self {
            Mark::Right => Some(0.0),
            Mark::Near(share) | Mark::Wrong(Fault::FarFromOptimum { share, .. }, _) => Some(share),
            Mark::Follows | Mark::Wrong(..) => None,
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
        if let Some(point) = self.support.iter().flatten().find(|&&point| point > n) {
            bail!(Setting::Support => "has point {point}, and there are only {n}. Count the training rows from 1.");
        }
        if self.margin.is_some() && goal != Goal::Classify {
            bail!(Setting::Margin => "is the width between two classes, and {} has none. Leave it out.", params.svm.name());
        }
        let (in_all, for_alpha) = match goal {
            Goal::Regress => (2 * n, "α − α* for each training row, or every α and then every α*"),
            Goal::Classify | Goal::Enclose => (n, "one for each training row, zeros included"),
        };
        let parts = [
            (Setting::Alpha, &self.alpha, [n, in_all], for_alpha),
            (Setting::W, &self.w, [data.features.len(); 2], "one for each feature"),
            (Setting::B, &self.b, [1; 2], "with a point as its decimal mark"),
            (Setting::Margin, &self.margin, [1; 2], "with a point as its decimal mark"),
        ];
        for (setting, typed, needed, advice) in parts {
            if let Some(given) = typed.as_ref().map(|typed| typed.values.len()).filter(|given| !needed.contains(given))
            {
                bail!(setting => "has {}. Give {}, {advice}.", counted(given, "value"), needed[0]);
            }
        }
        Ok(())
    }

    /// `None` for the support vectors too, which are no `Typed`.
    pub fn typed(&self, part: Part) -> Option<&Typed> {
        match part {
            Part::Support => None,
            Part::Alpha => self.alpha.as_ref(),
            Part::W => self.w.as_ref(),
            Part::B => self.b.as_ref(),
            Part::Margin => self.margin.as_ref(),
        }
    }

    pub fn set(&mut self, part: Part, typed: Typed) {
        match part {
            Part::Support => {}
            Part::Alpha => self.alpha = Some(typed),
            Part::W => self.w = Some(typed),
            Part::B => self.b = Some(typed),
            Part::Margin => self.margin = Some(typed),
        }
    }

    /// With both multipliers of each row, where only their differences were given.
    pub fn in_full(&self, machine: &Machine) -> Self {
        let all =
            |alpha: &Typed| if alpha.values.len() < machine.qp.m() { alpha.split_by_sign() } else { alpha.clone() };
        Self { alpha: self.alpha.as_ref().map(all), ..self.clone() }
    }

    /// The f that it gives. What it leaves out follows from its α, or else is taken from the answer.
    pub fn decision(&self, machine: &Machine, answer: &Answer) -> Option<Decision> {
        let mut decision = match self.in_full(machine).alpha {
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

    /// The mark for each part that is given.
    pub fn judge(&self, machine: &Machine, answer: &Answer) -> Vec<(Part, Mark)> {
        let solution = self.in_full(machine);
        let is_by_program = [&self.alpha, &self.w, &self.b].into_iter().flatten().any(Typed::is_by_program);
        let judge = Judge { solution: &solution, machine, answer, is_by_program };
        let mut marks = Vec::from_iter(self.support.as_ref().map(|named| (Part::Support, judge.support(named))));
        for part in [Part::Alpha, Part::W, Part::B, Part::Margin] {
            let Some(typed) = solution.typed(part) else { continue };
            let mark = match part {
                Part::W => judge.w(typed),
                Part::B => judge.b(typed),
                Part::Margin => judge.margin(typed),
                _ => judge.alpha(typed),
            };
            let has_slipped = marks.iter().any(|(part, mark)| *part != Part::Support && mark.is_wrong());
            marks.push((
                part,
                if mark.is_wrong() && has_slipped && judge.follows(part, typed) { Mark::Follows } else { mark },
            ));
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
