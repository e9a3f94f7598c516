//! The steps that the solver took.

use crate::lesson::Lesson;
use crate::lesson::arrays::vector;
use crate::lesson::document::{Block, Section, Table, Worked};
use crate::lesson::expr::{Expr, math};
use crate::lesson::numbers::{beside_one, short, signed, tiny};
use crate::lesson::words::{Inline, say};
use crate::math::points::largest_magnitude;
use crate::qp::smo::Logged;
use crate::qp::{Report, Run};
use crate::stages::Goal;

/// A longer SMO run shows only its first and last steps.
const WHOLE_RUN: usize = 10;
const FIRST_STEPS: usize = 5;
const LAST_STEPS: usize = 3;

pub fn add(section: &mut Section, lesson: Lesson, run: &Run) {
    match &run.report {
        Report::Clarabel(_) if run.path.is_empty() => {}
        Report::Clarabel(_) => clarabel(section, lesson, run),
        Report::Smo(report) => smo(section, lesson, run.iterations, &report.steps),
    }
}

fn clarabel(section: &mut Section, lesson: Lesson, run: &Run) {
    section.text(say!("steps-clarabel"));
    let unique = lesson.machine().answer().filter(|answer| answer.optimum.freedom.is_none());
    let last = unique.map_or(&run.raw_alpha, |answer| &answer.optimum.alpha);
    let near = 1e-3 * largest_magnitude(last);
    let head = [
        say!("head-step"),
        say!("head-primal"),
        say!("head-dual"),
        say!("head-gap"),
        say!("head-residuals"),
        say!("head-settled"),
    ];
    let mut table = Table { is_ranked: true, ..Table::new(1, head) };
    for iterate in &run.path {
        let (dual, primal_residual, dual_residual) = iterate.dual.unwrap_or_default();
        let count = |alpha: &[f64]| alpha.iter().zip(last).filter(|(now, last)| (*now - *last).abs() <= near).count();
        let settled =
            iterate.model.as_ref().map_or(String::new(), |(alpha, _)| format!("{}/{}", count(alpha), last.len()));
        let residuals = format!("{primal_residual:.0e} {dual_residual:.0e}").replace("0e0", "0");
        let numbers =
            [iterate.number.into(), short(iterate.objective), short(dual), tiny(iterate.gap)].map(Expr::into_number);
        table.push(None, numbers.into_iter().chain([residuals, settled].map(Inline::Number)));
    }
    section.add(Block::Table(table));
    section.finding(say!("steps-settled", near = tiny(near)));
}

/// The letter for an unknown's sign.
fn sign_name(lesson: Lesson) -> Expr {
    if lesson.goal() == Goal::Classify { math!("y") } else { math!("s") }
}

fn smo(section: &mut Section, lesson: Lesson, count: usize, steps: &[Logged]) {
    let same_row = (lesson.qp().balances.len() > 1).then(|| say!("steps-smo-same-balance"));
    let choice = say!("steps-smo-choice", sign = sign_name(lesson));
    section.text(Inline::sentences([Some(say!("steps-smo-errors", svm = lesson.svm())), Some(choice), same_row]));
    if lesson.qp().start.iter().any(|&alpha| alpha != 0.0) {
        section.text(say!("steps-smo-start"));
        section.add(vector("alpha", &lesson.qp().start, lesson.detail.full));
    }
    let is_shown = |step: &&Logged| {
        lesson.detail.full || count <= WHOLE_RUN || step.number <= FIRST_STEPS || step.number + LAST_STEPS > count
    };
    let mut previous = 0;
    for step in steps.iter().filter(is_shown) {
        if step.number > previous + 1 {
            section.finding(say!("steps-not-shown", count = step.number - previous - 1));
        }
        section.text(say!("steps-step", number = step.number));
        section.add(smo_step(lesson, step));
        previous = step.number;
    }
}

/// One step in the notation of Platt's paper, which most courses follow. Which two move is its first answer.
fn smo_step(lesson: Lesson, &Logged { step, objective, .. }: &Logged) -> Block {
    let ((i, j), qp) = (step.pair, lesson.qp());
    let (sign, caps, y) = (&qp.sign, &qp.upper, sign_name(lesson));
    let (old_i, old_j) = (step.beta_before.0.abs(), step.beta_before.1.abs());
    let (new_i, new_j) = (short(step.beta_after.0.abs()), short(step.beta_after.1.abs()));
    let (low, high) = match sign[i] == sign[j] {
        true => ((old_i + old_j - caps[i]).max(0.0), (old_i + old_j).min(caps[j])),
        false => ((old_j - old_i).max(0.0), (caps[i] + old_j - old_i).min(caps[j])),
    };
    let unclipped = old_j + sign[j] * (step.errors.0 - step.errors.1) / step.eta.max(0.0);
    let (error_i, error_j, eta) = (beside_one(step.errors.0), beside_one(step.errors.1), short(step.eta));
    let entry = |a: usize, b: usize| short(qp.k.entry(qp.row_of[a], qp.row_of[b])).factor();
    let index = |k: usize| if k < lesson.n() { Expr::from(k + 1) } else { math!("{}*", qp.row_of[k] + 1) };
    let moved = math!(
        "{} + ({}) × ({} − {}) / {}",
        short(old_j),
        signed(sign[j]),
        error_i.clone(),
        error_j.clone().factor(),
        eta.clone().factor()
    );
    let restored = math!("{} + ({}) × ({} − {})", short(old_i), signed(sign[i] * sign[j]), short(old_j), new_j.clone());
    Block::Worked(vec![
        vec![Worked::new(math!("i"), [index(i)]), Worked::new(math!("j"), [index(j)])],
        vec![Worked::new(math!("Eᵢ"), [error_i]), Worked::new(math!("Eⱼ"), [error_j])],
        vec![Worked::new(
            math!("η"),
            [
                math!("K[i,i] + K[j,j] − 2 K[i,j]"),
                math!("{} + {} − 2 × {}", entry(i, i), entry(j, j), entry(i, j)),
                eta,
            ],
        )],
        vec![Worked::new(math!("L"), [short(low)]), Worked::new(math!("H"), [short(high)])],
        vec![Worked::new(
            math!("{} αⱼ", say!("math-unclipped")),
            [math!("αⱼ + {}ⱼ (Eᵢ − Eⱼ) / η", y), moved, short(unclipped)],
        )],
        vec![Worked::new(math!("{} αⱼ", say!("math-clipped")), [new_j])],
        vec![Worked::new(math!("{} αᵢ", say!("math-new")), [restored, new_i])],
        vec![Worked::new(say!("fact-objective"), [short(objective)])],
    ])
}
