//! Stage 4 in words.

use super::numbers::{alike, factor, python, short, tuple, vector};
use super::{Lesson, Solved, iterations, whole};
use crate::data::counted;
use crate::document::{Block, Section, say};
use crate::solver::certificate::Standard;
use crate::solver::clarabel::{self, Form};
use crate::solver::{Report, Run, smo};
use ::clarabel::solver::SolverStatus;
use num_rational::BigRational;

pub fn section(lesson: Lesson) -> Section {
    let mut section = Section::stage(4, "Solver result");
    match &lesson.machine.run {
        None => say!(section, Finding, "The solver was not started. The diagnosis below says why."),
        Some(run) => {
            match &run.report {
                Report::Clarabel(report) => by_clarabel(&mut section, lesson, run, report),
                Report::Smo(report) => by_smo(&mut section, lesson, run, report),
            }
            if lesson.detail.iterations {
                iterations::add(&mut section, lesson, run);
            }
            match lesson.solved() {
                Some(solved) => conclude(&mut section, solved, run),
                None => say!(section, Finding, "These numbers are not an answer. The diagnosis below says why."),
            }
        }
    }
    section.add(Block::Figure("convergence"));
    section.add(Block::Figure("iterates"));
    section
}

fn dictionary(entries: &[(&str, String)]) -> Block {
    let lines: Vec<String> = entries.iter().map(|(key, value)| format!("  '{key}': {value}")).collect();
    Block::Listing(format!("minimization: {{\n{}\n}}", lines.join(",\n")))
}

fn by_clarabel(section: &mut Section, lesson: Lesson, run: &Run, report: &clarabel::Report) {
    let (n, m) = (lesson.n(), lesson.bounds().count());
    say!(
        section,
        Prose,
        "Clarabel is an interior-point solver: it moves all the multipliers at once, and closes in on the minimum without touching their limits."
    );
    let form = match report.form {
        Form::Textbook => None,
        Form::Centred => Some("$K$ has its row and column means taken off".to_string()),
        Form::Factored => Some("$w = Σᵢ αᵢ yᵢ xᵢ$ is an extra unknown and $αᵀPα$ is written $‖w‖²$".into()),
    };
    let changes: Vec<String> = form
        .into_iter()
        .chain((report.unit != 1.0).then(|| format!("$α$ is in units of ${}$", short(report.unit))))
        .collect();
    if !changes.is_empty() {
        say!(
            section,
            Finding,
            "To lose fewer digits it is handed an equivalent form, in which {}.",
            changes.join(", and ")
        );
    }
    let status = match report.status {
        SolverStatus::Solved => "optimal".into(),
        SolverStatus::DualInfeasible | SolverStatus::AlmostDualInfeasible => "dual infeasible".into(),
        other => format!("unknown ({other:?})"),
    };
    let column = |rows: usize| format!("<{rows}x1 matrix>");
    let objective = |value: f64| if value.is_nan() { "None".into() } else { alike(&[value]).concat() };
    let small = |value: f64| if value.is_nan() { "None".into() } else { python(value, 2) };
    section.add(dictionary(&[
        ("x", column(n)),
        ("y", format!("{} [{}]", column(1), objective(report.y))),
        ("s", column(m)),
        ("z", column(m)),
        ("status", format!("'{status}'")),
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
    say!(
        section,
        Finding,
        "Here `x` is $α$, not the data, and `y` is the price of the rule $Aα = b$, not the labels. `s` is the room left under each limit and `z` is that limit's price. A solver calls whatever it is given the primal problem, so the primal objective is stage 2's. The dual objective is a floor under it, and a tiny gap between them means that there is nothing left to gain."
    );
}

fn by_smo(section: &mut Section, lesson: Lesson, run: &Run, report: &smo::Report) {
    say!(
        section,
        Prose,
        "SMO (sequential minimal optimisation) moves two multipliers at a time, the fewest that can keep $Aα = b$. For two, the minimum has a simple formula. It stops when no pair is out of balance by more than ${}$.",
        short(lesson.trace.params.tol)
    );
    if report.warm_start {
        say!(
            section,
            Finding,
            "It began from an interior-point estimate, which is quick to find when $K$ is a product of thin matrices."
        );
    }
    if report.in_blocks {
        say!(section, Finding, "With this many points, it picks each pair from a block of those most out of balance.");
    }
    section.add(dictionary(&[
        ("x", format!("<{}x1 matrix>", lesson.n())),
        ("status", if report.converged { "'optimal'" } else { "'stopped'" }.into()),
        ("primal objective", alike(&[report.objective]).concat()),
        ("largest violation", python(report.violation.max(0.0), 2)),
        ("iterations", run.iterations.to_string()),
    ]));
}

fn conclude(section: &mut Section, solved: Solved, run: &Run) {
    let optimum = &solved.answer.optimum;
    if optimum.certificate.standard == Standard::Gap {
        section.add(vector("raw alpha", &run.raw_alpha, solved.detail.full));
        let polish = match (run.rescued, optimum.freedom.is_some()) {
            (true, _) => {
                "That is not close enough to the minimum, so an active-set method finished the job: it solves the conditions of stage 5 as equations."
            }
            (false, true) => {
                "Many $α$ are optimal here. So that every solver prints the same one, the conditions of stage 5 are solved as equations from a fixed start."
            }
            (false, false) => {
                "A solver stops near the minimum, not on it. So each multiplier that has settled is put exactly on its limit, and the others are found from the conditions of stage 5, solved as equations."
            }
        };
        say!(section, Finding, "{polish}");
    }
    if optimum.exact.is_some() {
        say!(section, Worked, "α = {}", tuple((0..solved.n()).map(|i| solved.alpha(i))));
    }
    let certificate = &optimum.certificate;
    let total = solved.either(|exact| exact.alpha.iter().sum(), short(optimum.alpha.iter().sum()));
    let quadratic = solved.either(
        |exact| (&exact.objective + exact.alpha.iter().sum::<BigRational>()) * whole(2.0),
        short(certificate.w_squared),
    );
    let objective = solved.either(|exact| exact.objective.clone(), short(certificate.objective));
    say!(section, Worked, "½ αᵀPα + qᵀα = ½ × {} − {total} = {objective}", factor(&quadratic));
    section.add(Block::Facts(vec![
        format!("solver: {}, {}", run.solver_name(), counted(run.iterations, "iteration")),
        format!("objective: {}", objective.replace('−', "-")),
    ]));
}
