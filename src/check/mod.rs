//! Judges a hand solution. Any optimum passes; otherwise this finds the first condition that it breaks.

mod typed;

pub use typed::Typed;

use crate::data::{Dataset, counted};
use crate::error::{Result, Setting, bail};
use crate::limits;
use crate::machine::Machine;
use crate::params::{KernelKind, Params};
use crate::points::{dot, extent, largest_magnitude};
use crate::solver::{Problem, polish};
use crate::stages::Answer;
use crate::stages::bounds::Bounds;
use crate::stages::intercept::{candidate, intercept};
use crate::stages::kernel::KernelMatrix;
use crate::stages::objective::Objective;
use crate::stages::support::{State, slack};
use typed::ROUNDING;

#[derive(Debug, Clone, Default)]
pub struct Attempt {
    pub alpha: Option<Typed>,
    pub w: Option<Typed>,
    pub b: Option<Typed>,
}

/// The first condition broken. Points are positions among the training rows.
#[derive(Debug, Clone, Copy)]
pub enum Fault {
    Negative {
        point: usize,
    },
    AboveC {
        point: usize,
    },
    Unbalanced {
        sum: f64,
    },
    /// The point's state demands a y·f(x) that it does not have.
    Misplaced {
        point: usize,
        state: State,
        margin: f64,
        b: f64,
    },
    /// The given w is not Σαyx.
    NotFromAlpha {
        feature: usize,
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

#[derive(Debug, Clone, Copy)]
pub enum Slip {
    EveryPointASupportVector,
    LabelsInAlpha,
    ForgotC,
    MissedSupportVector,
    ScaledAlpha(f64),
    FlippedW,
    ScaledW(f64),
    FlippedB,
    /// b came from this point, which is not free.
    BFrom(usize),
}

#[derive(Debug, Clone, Default)]
pub struct Verdict {
    /// The parts found right, before any fault.
    pub right: Vec<&'static str>,
    pub wrong: Option<(&'static str, Fault, Option<Slip>)>,
}

impl Attempt {
    /// Fails where the attempt cannot be laid against this problem at all.
    pub fn check_problem(&self, data: &Dataset, params: &Params, pair: Option<(usize, usize)>) -> Result<()> {
        let train = &data.split.train;
        if train.len() > limits::POLISHED_ROWS {
            bail!(
                "check takes at most {} training rows, and there are {}. Check a smaller problem.",
                limits::POLISHED_ROWS,
                train.len()
            );
        }
        if self.w.is_some() && params.kernel != KernelKind::Linear {
            bail!(
                Setting::Kernel => "must be linear to check w, and is {}.",
                params.kernel.name()
            );
        }
        let Some((a, b)) = pair.or((data.classes.len() == 2).then_some((0, 1))) else {
            bail!("a solution is for two classes, and there are {}. Say which with --pair A,B.", data.classes.len());
        };
        let n = train.iter().filter(|&&row| [a, b].contains(&data.labels[row])).count();
        let parts = [
            (Setting::Alpha, &self.alpha, n, "one for each training row, zeros included"),
            (Setting::W, &self.w, data.features.len(), "one for each feature"),
            (Setting::B, &self.b, 1, "with a point as its decimal mark"),
        ];
        for (option, typed, needed, advice) in parts {
            if let Some(given) = typed.as_ref().map(|typed| typed.values.len()).filter(|&given| given != needed) {
                bail!(option => "has {}. Give {needed}, {advice}.", counted(given, "value"));
            }
        }
        Ok(())
    }

    pub fn judge(&self, k: KernelMatrix, machine: &Machine, answer: &Answer) -> Verdict {
        let judge = Judge { attempt: self, k, y: &machine.y, caps: &machine.caps, answer };
        let mut verdict = Verdict::default();
        type Test<'a> = fn(&Judge<'a>, &Typed) -> Option<(Fault, Option<Slip>)>;
        let parts: [(&str, &Option<Typed>, Test); 3] =
            [("α", &self.alpha, Judge::alpha), ("w", &self.w, Judge::w), ("b", &self.b, Judge::b)];
        for (name, typed, test) in parts {
            match typed.as_ref().map(|typed| test(&judge, typed)) {
                None => {}
                Some(None) => verdict.right.push(name),
                Some(Some((fault, slip))) => return Verdict { wrong: Some((name, fault, slip)), ..verdict },
            }
        }
        verdict
    }
}

struct Judge<'a> {
    attempt: &'a Attempt,
    k: KernelMatrix<'a>,
    y: &'a [f64],
    caps: &'a [f64],
    answer: &'a Answer,
}

impl Judge<'_> {
    fn given_b(&self) -> Option<f64> {
        self.attempt.b.as_ref().map(|b| b.values[0])
    }

    fn alpha(&self, alpha: &Typed) -> Option<(Fault, Option<Slip>)> {
        let alpha = alpha.held_to(&self.answer.optimum.alpha);
        let (values, leeway, n) = (&alpha.values, &alpha.leeway, self.y.len());
        let problem = Problem::new(&Objective { k: self.k, y: self.y }, &Bounds { caps: self.caps }, true);
        let is_optimal = |values: &[f64]| {
            let limits: Vec<(f64, f64)> =
                values.iter().zip(leeway).map(|(value, leeway)| (value - leeway, value + leeway)).collect();
            polish::has_optimum_within(&problem, &self.answer.optimum, &limits)
        };
        if let Some(point) = (0..n).find(|&i| values[i] < -ROUNDING * largest_magnitude(values)) {
            let is_signed = is_optimal(&problem.signed(values));
            let is_needless = self.answer.states[point] == State::Zero || !values.contains(&0.0);
            let slip =
                is_signed.then_some(Slip::LabelsInAlpha).or(is_needless.then_some(Slip::EveryPointASupportVector));
            return Some((Fault::Negative { point }, slip));
        }
        if is_optimal(values) {
            return None;
        }
        let scaled = alpha.multiple_of(&self.answer.optimum.alpha).map(Slip::ScaledAlpha);
        if let Some(point) = (0..n).find(|&i| values[i] - leeway[i] > self.caps[i]) {
            return Some((Fault::AboveC { point }, Some(Slip::ForgotC)));
        }
        let sum = dot(values, self.y);
        if sum.abs() > (0..n).filter(|&i| values[i] != 0.0).map(|i| leeway[i]).sum() {
            return Some((Fault::Unbalanced { sum }, None));
        }
        let state = |i: usize| {
            if values[i] <= 0.0 {
                State::Zero
            } else if values[i] + leeway[i] >= self.caps[i] {
                State::AtC
            } else {
                State::Free
            }
        };
        let states: Vec<State> = (0..n).map(state).collect();
        let outputs: Vec<f64> =
            (0..n).map(|i| (0..n).map(|j| values[j] * self.y[j] * self.k.entry(j, i)).sum()).collect();
        // As on paper, b comes from the first free support vector.
        let from_free = states.iter().position(|&state| state == State::Free).map(|i| candidate(self.y[i], outputs[i]));
        let b = self.given_b().or(from_free).unwrap_or_else(|| intercept(self.y, &states, &outputs).value);
        let fault = self.misplaced(&states, &outputs, b);
        let missed = matches!(fault, Fault::Misplaced { state: State::Zero, .. }).then_some(Slip::MissedSupportVector);
        Some((fault, scaled.or(missed)))
    }

    /// The first point that is clearly out of place. Rounding puts most of them a little out.
    fn misplaced(&self, states: &[State], outputs: &[f64], b: f64) -> Fault {
        let margins: Vec<f64> = outputs.iter().zip(self.y).map(|(output, y)| y * (output + b)).collect();
        let violations: Vec<f64> =
            states.iter().zip(&margins).map(|(state, &margin)| state.violation(margin)).collect();
        let point =
            violations.iter().position(|&violation| violation >= 0.25 * largest_magnitude(&violations)).unwrap_or(0);
        Fault::Misplaced { point, state: states[point], margin: margins[point], b }
    }

    fn w(&self, w: &Typed) -> Option<(Fault, Option<Slip>)> {
        let truth = self.answer.optimum.w.as_ref()?;
        let w = w.held_to(truth);
        if w.matches(truth.iter().copied()) {
            return None;
        }
        let slip = w.multiple_of(truth).map(|factor| if factor < 0.0 { Slip::FlippedW } else { Slip::ScaledW(factor) });
        if self.attempt.alpha.is_some() {
            let feature = (0..truth.len()).find(|&k| (w.values[k] - truth[k]).abs() > w.leeway[k]).unwrap_or(0);
            return Some((Fault::NotFromAlpha { feature }, slip));
        }
        let outputs: Vec<f64> = (0..self.y.len()).map(|i| dot(&w.values, self.k.point(i))).collect();
        let margins = |b: f64| outputs.iter().zip(self.y).map(move |(output, y)| y * (output + b));
        let is_hard = self.caps[0].is_infinite();
        let penalty = |b: f64| {
            margins(b).zip(self.caps).map(|(margin, cap)| slack(margin) * if is_hard { 1.0 } else { *cap }).sum::<f64>()
        };
        // Without a b, the attempt gets the best one for its w. The penalty is least at one of the candidates.
        let candidates = outputs.iter().zip(self.y).map(|(&output, &y)| candidate(y, output));
        let b = self.given_b().or_else(|| candidates.min_by(|&a, &b| penalty(a).total_cmp(&penalty(b))))?;
        let margin = extent(margins(b)).0;
        let point = margins(b).position(|each| each == margin).unwrap_or(0);
        let cost = 0.5 * dot(&w.values, &w.values) + penalty(b);
        Some((
            if is_hard && margin < 1.0 - ROUNDING {
                Fault::InsideMargin { point, margin }
            } else {
                Fault::Costlier { cost, point, margin }
            },
            slip,
        ))
    }

    fn b(&self, b: &Typed) -> Option<(Fault, Option<Slip>)> {
        let (best, value, outputs) = (self.answer.intercept, b.values[0], &self.answer.optimum.outputs);
        let (low, high) = best.interval.unwrap_or((best.value, best.value));
        let is_near = |value: f64, truth: f64| (value - truth).abs() <= b.leeway[0] + ROUNDING;
        if is_near(value, value.clamp(low, high)) {
            return None;
        }
        let source = |state: State| {
            (0..outputs.len())
                .find(|&i| self.answer.states[i] == state && is_near(value, candidate(self.y[i], outputs[i])))
        };
        let flipped = is_near(-value, best.value).then_some(Slip::FlippedB);
        let slip = source(State::AtC).map(Slip::BFrom).or(flipped).or(source(State::Zero).map(Slip::BFrom));
        Some((self.misplaced(&self.answer.states, outputs, value), slip))
    }
}
