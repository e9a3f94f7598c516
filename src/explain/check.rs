//! `svm-trace check`: the verdict on a hand solution, in words.

use super::numbers::{beside_one, rounded, short, sub};
use super::{Solved, state_rule};
use crate::check::{Attempt, Fault, Slip, Typed, Verdict};
use crate::data::split::{FEWEST_ROWS_TO_SPLIT, USUAL_TEST_SIZE};
use crate::document::{Block, Section, say};
use crate::stages::support::State;

pub fn section(solved: Solved, attempt: &Attempt, verdict: &Verdict) -> Section {
    let mut section = Section::new(if verdict.wrong.is_none() {
        "Your solution is right"
    } else {
        "Your solution is not the optimum"
    });
    for part in &verdict.right {
        let reason = match *part {
            "α" => "it is inside its limits, $yᵀα = 0$, and every point lies where its multiplier says",
            "w" => "it equals $Σᵢ αᵢ yᵢ xᵢ$ for the optimal multipliers",
            _ => "with it, every point lies where its multiplier says",
        };
        section.add(Block::Check(true, format!("${part}$ is optimal, to the digits given: {reason}.")));
    }
    let rows = solved.trace.data.len();
    if verdict.wrong.is_some()
        && rows >= FEWEST_ROWS_TO_SPLIT
        && solved.trace.split.test.is_empty()
        && solved.job.settings.test_size.is_none()
    {
        say!(
            section,
            Finding,
            "This is judged on all {rows} rows. The trace holds some out; to check its numbers, add `--test-size {USUAL_TEST_SIZE}`."
        );
    }
    match verdict.wrong {
        Some((part, fault, slip)) => {
            section.add(Block::Check(false, format!("${part}$ is wrong. {}", fault_in_words(solved, attempt, fault))));
            section
                .blocks
                .extend(slip.map(|slip| Block::Finding(format!("Likely slip: {}", slip_in_words(solved, slip)))));
        }
        None => {
            if attempt.alpha.is_some() && solved.answer.optimum.freedom.is_some() {
                say!(
                    section,
                    Finding,
                    "Other multipliers are optimal too, so yours may differ from the ones in the trace."
                );
            }
            section.add(Block::Figure("boundary"));
        }
    }
    section
}

pub fn fault_in_words(solved: Solved, attempt: &Attempt, fault: Fault) -> String {
    let entry = |typed: &Option<Typed>, k: usize| typed.as_ref().map_or(0.0, |typed| typed.values[k]);
    let alpha = |i: usize| format!("α{} = {}", sub(i), short(entry(&attempt.alpha, i)));
    match fault {
        Fault::Negative { point } => {
            format!("No multiplier may be negative, but {} has ${}$.", solved.point(point), alpha(point))
        }
        Fault::AboveC { point } => {
            let cap = solved.machine.caps[point];
            format!(
                "No multiplier may pass $C = {}$, but {} has ${}$, too large by ${}$.",
                short(cap),
                solved.point(point),
                alpha(point),
                short(entry(&attempt.alpha, point) - cap)
            )
        }
        Fault::Unbalanced { sum } => format!(
            "The classes must balance, $Σᵢ αᵢ yᵢ = 0$, but the sum is ${}$: the class with $y = {}$ has too much.",
            short(sum),
            super::numbers::signed(sum)
        ),
        Fault::Misplaced { point, state, margin, b } => {
            let (multiplier, place) = state_rule(state, solved.bounds().is_hard());
            format!(
                "A KKT condition fails at {}: ${multiplier}$ there demands ${place}$. With $b = {}$ it has $y·f(x) = {}$, which is off by ${}$.",
                solved.point(point),
                beside_one(b),
                beside_one(margin),
                short(state.violation(margin))
            )
        }
        Fault::NotFromAlpha { feature } => {
            let (given, truth) =
                (entry(&attempt.w, feature), solved.answer.optimum.w.as_ref().map_or(0.0, |w| w[feature]));
            format!(
                "It must equal $Σᵢ αᵢ yᵢ xᵢ$, but $w{} = {}$ is off by ${}$.",
                sub(feature),
                short(given),
                short((given - truth).abs())
            )
        }
        Fault::InsideMargin { point, margin } => {
            format!(
                "A hard margin needs $y·f(x) ≥ 1$ at every point, but {} has ${}$, short by ${}$.",
                solved.point(point),
                beside_one(margin),
                short(1.0 - margin)
            )
        }
        Fault::Costlier { cost, point, margin } => {
            let formula = if solved.bounds().is_hard() {
                "$½ ‖w‖²$"
            } else {
                "$½ ‖w‖²$ plus $C$ times the total slack"
            };
            let best = -solved.answer.optimum.certificate.objective;
            format!(
                "It must make {formula} as small as possible. Yours gives ${}$, which is ${}$ above the least. Its lowest $y·f(x)$ is ${}$, at {}.",
                short(cost),
                short(cost - best),
                beside_one(margin),
                solved.point(point)
            )
        }
    }
}

pub fn slip_in_words(solved: Solved, slip: Slip) -> String {
    match slip {
        Slip::EveryPointASupportVector => "taking every point as a support vector. Solving $y·f(x) = 1$ for a point that is not needed can give a negative multiplier. Set that multiplier to 0 and solve again without it.".into(),
        Slip::LabelsInAlpha => "these are the products $αᵢyᵢ$, as in scikit-learn's `dual_coef_`. Drop the signs.".into(),
        Slip::ForgotC => "solving as for a hard margin. Hold that multiplier at $C$ and solve for the others.".into(),
        Slip::MissedSupportVector => "leaving out a support vector. That point ends up inside the margin, so give it a multiplier and solve again.".into(),
        Slip::ScaledAlpha(factor) => format!("the support vectors are right, but every multiplier is about ${}$ times the right one. Look for a lost factor, or digits cut off and not rounded.", rounded(factor, 2)),
        Slip::FlippedW => format!("a flipped sign. $w$ must point towards the class with $y = +1$, which is {}.", solved.class(solved.machine.classes.1)),
        Slip::ScaledW(factor) => format!("an unnormalised $w$. The direction is right, but $w$ and $b$ must be scaled so that $y·f(x) = 1$ on the margin's edge. Divide both by ${}$.", short(factor)),
        Slip::FlippedB => "a flipped sign. Here $f(x) = w·x + b$; some books write $w·x − b$, and LIBSVM's `rho` is $−b$.".into(),
        Slip::BFrom(i) => {
            let state = if solved.answer.states[i] == State::AtC { "is a support vector at $C$" } else { "is not a support vector" };
            format!("taking $b$ from {}, which {state} and need not lie on the margin's edge. Use a free support vector.", solved.point(i))
        }
    }
}
