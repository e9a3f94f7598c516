//! SMO's steps, in the notation of Platt's paper, which most courses follow.

use crate::lesson::Lesson;
use crate::lesson::document::{Block, Section, Worked};
use crate::lesson::expr::{Expr, math};
use crate::lesson::numbers::{beside_one, exactly, short, signed};
use crate::lesson::words::{Inline, say};
use crate::qp::smo::{Logged, Report, Step};
use crate::stages::Goal;

/// A longer run shows only its first and last steps.
const WHOLE_RUN: usize = 10;
const FIRST_STEPS: usize = 5;
const LAST_STEPS: usize = 3;

/// How to write a number, and one in the units of f.
#[derive(Clone, Copy)]
struct Digits {
    number: fn(f64) -> Expr,
    level: fn(f64) -> Expr,
}

const DECIMALS: Digits = Digits { number: short, level: beside_one };
const FRACTIONS: Digits = Digits { number: exactly, level: exactly };

/// The letter for an unknown's sign.
fn sign_name(lesson: Lesson) -> Expr {
    if lesson.goal() == Goal::Classify { math!("y") } else { math!("s") }
}

pub fn add(section: &mut Section, lesson: Lesson, count: usize, report: &Report) {
    let (qp, script, sign) = (lesson.qp(), &report.script, sign_name(lesson));
    let (has_b, given) = (qp.balances.len() == 1, script.pairs.len());
    section.text(Inline::sentences([
        Some(say!("steps-smo-errors", svm = lesson.svm())),
        (given > 0).then(|| say!("steps-smo-given", given)),
        Some(say!("steps-smo-choice", sign)),
        (!has_b).then(|| say!("steps-smo-same-balance")),
    ]));
    let mut b = script.intercept.unwrap_or(0.0);
    if has_b {
        section.text(say!("steps-smo-intercept", b = short(b)));
        section.add(rule_for_b(sign));
    }
    let start = script.alpha.as_ref().unwrap_or(&qp.start);
    if start.iter().any(|&alpha| alpha != 0.0) {
        section.text(say!("steps-smo-start", is_given = script.alpha.is_some()));
        section.formula(math!("α = {}", Expr::tuple(start.iter().map(|&alpha| short(alpha)))));
    }
    let is_wanted = |number: usize| {
        lesson.detail.full || count <= WHOLE_RUN || number <= FIRST_STEPS.max(given) || number + LAST_STEPS > count
    };
    let (mut last_logged, mut last_shown) = (0, 0);
    for logged in &report.steps {
        // After a gap in the log, the b before the step is not known.
        if is_wanted(logged.number) && logged.number == last_logged + 1 {
            if logged.number > last_shown + 1 {
                section.finding(say!("steps-not-shown", count = logged.number - last_shown - 1));
            }
            add_step(section, lesson, logged, has_b.then_some(b), DECIMALS);
            last_shown = logged.number;
        }
        (b, last_logged) = (if has_b { logged.step.intercepts(qp)[2] } else { b }, logged.number);
    }
}

fn rule_for_b(sign: Expr) -> Block {
    Block::Formula(vec![
        math!("bᵢ = b − Eᵢ − {}ᵢ Δαᵢ K[i,i] − {}ⱼ Δαⱼ K[i,j]", sign.clone(), sign.clone()),
        math!("bⱼ = b − Eⱼ − {}ᵢ Δαᵢ K[i,j] − {}ⱼ Δαⱼ K[j,j]", sign.clone(), sign),
    ])
}

/// Only the steps that an exercise of C-SVC sets, from b = 0.
pub fn given(lesson: Lesson, report: &Report) -> Section {
    let (mut section, mut b) = (Section::new(say!("steps-given-title")), 0.0);
    section.blocks.extend([super::kernel::matrix(lesson), rule_for_b(sign_name(lesson))]);
    for logged in report.steps.iter().take(report.script.pairs.len()) {
        add_step(&mut section, lesson, logged, Some(b), FRACTIONS);
        b = logged.step.intercepts(lesson.qp())[2];
    }
    section
}

/// `b` is the intercept before the step.
fn add_step(section: &mut Section, lesson: Lesson, logged: &Logged, b: Option<f64>, digits: Digits) {
    let (step, qp) = (&logged.step, lesson.qp());
    let index = |k: usize| if k < lesson.n() { Expr::from(k + 1) } else { math!("{}*", qp.row_of[k] + 1) };
    let pair = vec![Worked::new(math!("i"), [index(step.pair.0)]), Worked::new(math!("j"), [index(step.pair.1)])];
    let errors = [step.errors.0, step.errors.1].map(|error| (digits.level)(error + b.unwrap_or(0.0)));
    let mut lines = vec![pair];
    section.text(say!("steps-step", number = logged.number));
    lines.push(vec![Worked::new(math!("Eᵢ"), [errors[0].clone()]), Worked::new(math!("Eⱼ"), [errors[1].clone()])]);
    lines.extend(multipliers(lesson, step, &errors, digits));
    lines.extend(b.into_iter().flat_map(|b| intercept(lesson, step, &errors, b, digits)));
    lines.push(vec![Worked::new(say!("fact-objective"), [(digits.number)(logged.objective)])]);
    section.add(Block::Worked(lines));
}

fn entry(lesson: Lesson, a: usize, b: usize) -> Expr {
    short(lesson.qp().k.entry(lesson.qp().row_of[a], lesson.qp().row_of[b])).factor()
}

fn multipliers(
    lesson: Lesson,
    step: &Step,
    [error_i, error_j]: &[Expr; 2],
    Digits { number, .. }: Digits,
) -> Vec<Vec<Worked>> {
    let ((i, j), sign, caps) = (step.pair, &lesson.qp().sign, &lesson.qp().upper);
    let (old_i, old_j) = (step.beta_before.0.abs(), step.beta_before.1.abs());
    let (new_i, new_j) = (number(step.beta_after.0.abs()), number(step.beta_after.1.abs()));
    let (low, high) = match sign[i] == sign[j] {
        true => ((old_i + old_j - caps[i]).max(0.0), (old_i + old_j).min(caps[j])),
        false => ((old_j - old_i).max(0.0), (caps[i] + old_j - old_i).min(caps[j])),
    };
    let (slope, eta) = (step.errors.0 - step.errors.1, number(step.eta));
    let unclipped = if slope == 0.0 { old_j } else { old_j + sign[j] * slope / step.eta.max(0.0) };
    let difference = math!("({} − {})", error_i.clone(), error_j.clone().factor());
    let moved = math!("{} + ({}) × {} / {}", number(old_j), signed(sign[j]), difference, eta.clone().factor());
    let restored =
        math!("{} + ({}) × ({} − {})", number(old_i), signed(sign[i] * sign[j]), number(old_j), new_j.clone());
    let entries = math!("{} + {} − 2 × {}", entry(lesson, i, i), entry(lesson, j, j), entry(lesson, i, j));
    let rule = math!("αⱼ + {}ⱼ (Eᵢ − Eⱼ) / η", sign_name(lesson));
    vec![
        vec![Worked::new(math!("η"), [math!("K[i,i] + K[j,j] − 2 K[i,j]"), entries, eta])],
        vec![Worked::new(math!("L"), [number(low)]), Worked::new(math!("H"), [number(high)])],
        vec![Worked::new(math!("{} αⱼ", say!("math-unclipped")), [rule, moved, number(unclipped)])],
        vec![Worked::new(math!("{} αⱼ", say!("math-clipped")), [new_j])],
        vec![Worked::new(math!("{} αᵢ", say!("math-new")), [restored, new_i])],
    ]
}

fn intercept(
    lesson: Lesson,
    step: &Step,
    errors: &[Expr; 2],
    b: f64,
    Digits { number, level }: Digits,
) -> [Vec<Worked>; 3] {
    let ((i, j), [from_i, from_j, taken]) = (step.pair, step.intercepts(lesson.qp()).map(level));
    let changes = [step.delta, 0.0 - step.delta].map(|change| number(change).factor());
    let filled = |error: &Expr, own: usize| {
        let (by_i, by_j) = (
            math!("{} × {}", changes[0].clone(), entry(lesson, i, own)),
            math!("{} × {}", changes[1].clone(), entry(lesson, j, own)),
        );
        math!("{} − {} − {} − {}", level(b), error.clone().factor(), by_i, by_j)
    };
    let rule = match step.ends_free(lesson.qp()) {
        (true, _) => math!("bᵢ"),
        (false, true) => math!("bⱼ"),
        (false, false) => math!("(bᵢ + bⱼ) / 2"),
    };
    [
        vec![Worked::new(math!("bᵢ"), [filled(&errors[0], i), from_i])],
        vec![Worked::new(math!("bⱼ"), [filled(&errors[1], j), from_j])],
        vec![Worked::new(math!("{} b", say!("math-new")), [rule, taken])],
    ]
}
