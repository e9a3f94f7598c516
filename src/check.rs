//! Judges a hand solution. Any optimum passes; otherwise this finds the first condition that it breaks.

use crate::data::number::fraction;
use crate::data::{Dataset, counted};
use crate::error::{Result, bail, error};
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

/// What even an exact entry may differ by, relative to its neighbours: our own rounding.
const ROUNDING: f64 = 1e-9;

/// Numbers as typed, each with how far its rounding lets it be from the true value.
#[derive(Debug, Clone)]
pub struct Typed {
    pub values: Vec<f64>,
    leeway: Vec<f64>,
}

impl Typed {
    /// Fractions are exact, and so are whole numbers unless decimals stand beside them. A decimal is good to half
    /// its last digit, and is taken to have as many digits as its neighbours: at least two, so 0.3 is not 1/4.
    pub fn parse(option: &str, text: &str) -> Result<Self> {
        let items: Vec<&str> = text
            .trim_matches(['(', ')', '[', ']', ' '])
            .split([',', ';', ' '])
            .filter(|item| !item.is_empty())
            .collect();
        let value = |item: &&str| {
            fraction(item).filter(|value| value.abs() < 1e60).ok_or_else(|| error!("{option} has '{item}', which is not a number. Write decimals or fractions with commas between, as in 1/4,0,0.25."))
        };
        let values: Vec<f64> = items.iter().map(value).collect::<Result<_>>()?;
        let digits: Vec<Option<(i32, i32)>> = items.iter().map(|item| decimal_digits(item)).collect();
        let most_places = digits.iter().flatten().map(|digits| digits.0).max().map(|places| places.max(2));
        let most_figures = digits.iter().flatten().map(|digits| digits.1).max().unwrap_or(0).max(2);
        let leeway = (0..items.len()).map(|k| {
            let places = match (digits[k], most_places) {
                (Some((places, figures)), Some(most)) if figures > 0 => {
                    places.max(most.min(places + most_figures - figures))
                }
                (_, Some(most)) if !items[k].contains('/') => most,
                _ => return ROUNDING * largest_magnitude(&values),
            };
            0.5 * 10f64.powi(-places) + ROUNDING * largest_magnitude(&values)
        });
        Ok(Self { leeway: leeway.collect(), values })
    }

    /// Too few digits prove nothing: 0.00 is not an answer of 0.002. So no entry may be off by a tenth of the largest.
    fn held_to(&self, truth: &[f64]) -> Self {
        let most = Some(0.1 * largest_magnitude(truth)).filter(|&most| most > 0.0).unwrap_or(f64::INFINITY);
        Self { values: self.values.clone(), leeway: self.leeway.iter().map(|leeway| leeway.min(most)).collect() }
    }

    fn matches(&self, truth: impl IntoIterator<Item = f64>) -> bool {
        self.values
            .iter()
            .zip(&self.leeway)
            .zip(truth)
            .all(|((value, leeway), truth)| (value - truth).abs() <= *leeway + f64::MIN_POSITIVE)
    }

    /// The factor by which these numbers are a multiple of `truth`, if they are one.
    fn multiple_of(&self, truth: &[f64]) -> Option<f64> {
        let factor = dot(&self.values, truth) / dot(truth, truth);
        let leeway = 2.0 * largest_magnitude(&self.leeway);
        let is_parallel = self.values.iter().zip(truth).all(|(value, truth)| (value - factor * truth).abs() <= leeway);
        // A factor very near 1 is a slip in the arithmetic, not in the method.
        (factor.is_normal() && is_parallel && (factor - 1.0).abs() > 0.05).then_some(factor)
    }
}

/// (decimal places, significant figures) of a rounded decimal.
fn decimal_digits(item: &str) -> Option<(i32, i32)> {
    let (digits, power) = item.split_once(['e', 'E']).unwrap_or((item, "0"));
    let places = digits.split_once('.').filter(|_| !item.contains('/'))?.1.len() as i32
        - power.parse::<i16>().map_or(0, i32::from);
    Some((places, digits.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').count() as i32))
}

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
                "--w needs the linear kernel, and this is the {} kernel. Add --kernel linear, or give --alpha.",
                params.kernel.name()
            );
        }
        let Some((a, b)) = pair.or((data.classes.len() == 2).then_some((0, 1))) else {
            bail!("a solution is for two classes, and there are {}. Say which with --pair A,B.", data.classes.len());
        };
        let n = train.iter().filter(|&&row| [a, b].contains(&data.labels[row])).count();
        let parts = [
            ("--alpha", &self.alpha, n, "one for each training row, zeros included"),
            ("--w", &self.w, data.features.len(), "one for each feature"),
            ("--b", &self.b, 1, "with a point as its decimal mark"),
        ];
        for (option, typed, needed, advice) in parts {
            if let Some(given) = typed.as_ref().map(|typed| typed.values.len()).filter(|&given| given != needed) {
                bail!("{option} has {}. Give {needed}, {advice}.", counted(given, "value"));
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

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn rounded_decimals_match_what_they_were_rounded_from(truth in prop::collection::vec(-50.0..50.0f64, 1..6), places in 2..9usize) {
            for write in [|value: f64, places: usize| format!("{value:.places$}"), |value, places| format!("{value:.places$e}")] {
                let text: Vec<String> = truth.iter().map(|&value| write(value, places)).collect();
                let typed = Typed::parse("--w", &text.join(",")).unwrap();
                prop_assert!(typed.matches(truth.iter().copied()));
                prop_assert!(!typed.matches(truth.iter().map(|value| value + 0.2)));
            }
        }
    }
}
