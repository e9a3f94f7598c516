//! Stage 4 in words.

use super::iterations;
use crate::error::Setting;
use crate::lesson::arrays::{alike, python, vector};
use crate::lesson::document::{Block, Fact, Section, Worked};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::{short, to_figures};
use crate::lesson::words::{Inline, say};
use crate::lesson::{Lesson, Solved};
use crate::qp::clarabel::{self, Form};
use crate::qp::{Attempt, Report, Run, Status, smo};

pub fn section(lesson: Lesson) -> Section {
    let mut section = Section::stage(4, say!("solve-title"));
    match &lesson.machine().run {
        None => section.finding(say!("solve-not-started")),
        Some(run) => {
            if run.attempts.len() > 1 {
                section.finding(say!("solve-attempts", count = run.attempts.len()));
                section.add(Block::List(run.attempts.iter().map(attempt).collect()));
            }
            match &run.report {
                Report::Clarabel(report) => by_clarabel(&mut section, lesson, run, report),
                Report::Smo(report) => by_smo(&mut section, lesson, run, report),
            }
            if lesson.detail.iterations {
                iterations::add(&mut section, lesson, run);
            }
            match lesson.solved() {
                Some(solved) => conclude(&mut section, solved, run),
                None => section.finding(say!("solve-no-answer")),
            }
        }
    }
    section.add(Block::Figure(FigureId::Convergence));
    section.add(Block::Figure(FigureId::Iterates));
    section
}

fn attempt(attempt: &Attempt) -> Inline {
    let method = say!("solve-method", method = Inline::Choice(attempt.method.name()));
    match attempt.status {
        Status::Optimal => say!("solve-attempt-optimal", method, count = attempt.iterations),
        Status::DualInfeasible => say!("solve-attempt-unbounded", method, count = attempt.iterations),
        Status::Stopped => say!("solve-attempt-stopped", method, count = attempt.iterations),
    }
}

fn dictionary(entries: &[(&str, String)]) -> Block {
    let lines: Vec<String> = entries.iter().map(|(key, value)| format!("  '{key}': {value}")).collect();
    Block::Output(format!("minimization: {{\n{}\n}}", lines.join(",\n")))
}

fn by_clarabel(section: &mut Section, lesson: Lesson, run: &Run, report: &clarabel::Report) {
    let qp = lesson.qp();
    section.text(say!("solve-clarabel"));
    let form = match report.form {
        Form::Textbook => None,
        Form::Centred => Some(say!("solve-form-centred")),
        Form::Factored => Some(say!("solve-form-factored", sum = math!("Σᵢ {} xᵢ", lesson.coefficient(math!("i"))))),
    };
    let unit = (report.unit != 1.0).then(|| say!("solve-form-unit", unit = short(report.unit)));
    if form.is_some() || unit.is_some() {
        section.finding(Inline::sentences([form, unit]));
    }
    let column = |rows: usize| format!("<{rows}x1 matrix>");
    let objective = |value: f64| if value.is_nan() { "None".into() } else { alike(&[value]).concat() };
    let small = |value: f64| if value.is_finite() { python(value, 2) } else { "None".into() };
    section.add(dictionary(&[
        ("x", column(qp.m())),
        (
            "y",
            format!(
                "{} [{}]",
                column(report.y.len()),
                report.y.iter().map(|&y| objective(y)).collect::<Vec<_>>().join(" ")
            ),
        ),
        ("s", column(qp.limits())),
        ("z", column(qp.limits())),
        ("status", format!("'{}'", report.status.name())),
        ("gap", small(report.gap)),
        ("relative gap", small(report.gap / report.primal_objective.abs())),
        ("primal objective", objective(report.primal_objective)),
        ("dual objective", objective(report.dual_objective)),
        ("primal infeasibility", small(report.primal_infeasibility)),
        ("dual infeasibility", small(report.dual_infeasibility)),
        ("primal slack", small(report.primal_slack)),
        ("dual slack", small(report.dual_slack)),
        ("iterations", run.iterations.to_string()),
    ]));
    let is_trusted = lesson.solved().is_some() && !run.was_rescued();
    section.finding(Inline::sentences([
        Some(say!("solve-dictionary")),
        is_trusted.then(|| say!("solve-gap")),
        (is_trusted && report.y.len() > 1).then(|| say!("solve-two-prices")),
    ]));
}

fn by_smo(section: &mut Section, lesson: Lesson, run: &Run, report: &smo::Report) {
    section.text(say!("solve-smo", goal = to_figures(report.goal, 2)));
    if report.in_blocks {
        section.finding(say!("solve-smo-blocks"));
    }
    let rough = lesson.solved().filter(|solved| solved.tolerance().is_some());
    let objective = rough
        .map_or_else(|| alike(&[report.objective]).concat(), |solved| solved.objective().symbols().replace('−', "-"));
    section.add(dictionary(&[
        ("x", format!("<{}x1 matrix>", lesson.qp().m())),
        ("status", format!("'{}'", report.status.name())),
        ("primal objective", objective),
        ("largest violation", python(report.violation.max(0.0), 2)),
        ("iterations", run.iterations.to_string()),
    ]));
}

fn conclude(section: &mut Section, solved: Solved, run: &Run) {
    let (qp, optimum) = (solved.qp(), &solved.answer.optimum);
    if solved.tolerance().is_some() {
        section.finding(say!("solve-unpolished", option = Inline::setting(Setting::Tol, "")));
    } else {
        if let Block::Listing { name, text } = vector("raw alpha", &run.raw_alpha, solved.detail.full) {
            section.add(Block::Output(format!("{name}:{text}")));
        }
        section.finding(match (run.was_rescued(), optimum.freedom.is_some()) {
            (true, _) => say!("solve-rescued"),
            (false, true) => say!("solve-many-optima"),
            (false, false) => say!("solve-polished"),
        });
        if optimum.exact.is_some() {
            let half = |first: usize| [Expr::tuple((first..first + solved.n()).map(|j| solved.alpha(j)))];
            let halves = [math!("α"), math!("α*")].into_iter().zip((0..qp.m()).step_by(solved.n()));
            section.add(Block::Worked(halves.map(|(name, first)| vec![Worked::new(name, half(first))]).collect()));
        }
        let quadratic = math!("½ × {}", solved.exactly(solved.square()).factor());
        let parts = Expr::sum([quadratic, solved.exactly(solved.linear_term())], 2);
        section.add(Worked::new(math!("½ αᵀPα + qᵀα"), [parts, solved.objective()]));
    }
    let last = run.attempts.last().copied().unwrap_or(run.attempt());
    section.add(Block::Facts(vec![
        Fact::new(
            say!("fact-solver"),
            say!("fact-solver-value", name = last.method.name().to_string(), count = last.iterations),
        ),
        Fact::new(say!("fact-objective"), solved.objective().into_ascii()),
    ]));
}
