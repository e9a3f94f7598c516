//! `--iterations`: the steps that the solver took.

use super::Lesson;
use super::numbers::{beside_one, factor, short, signed, sub, tiny};
use crate::data::counted;
use crate::document::{Block, Section, Table, say};
use crate::points::largest_magnitude;
use crate::solver::smo::Logged;
use crate::solver::{Report, Run};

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
    say!(
        section,
        Prose,
        "At the minimum, each limit has either no room left or no price, so room × price is 0. The solver asks only that each such product equal a small number. It takes one Newton step towards that (it replaces the equations by their tangents, and solves those), makes the number smaller, and repeats. The gap is about the sum of the products, and the residuals say how far the other equations are from holding."
    );
    let last = lesson
        .machine
        .answer()
        .filter(|answer| answer.optimum.freedom.is_none())
        .map_or(&run.raw_alpha, |answer| &answer.optimum.alpha);
    let near = 1e-3 * largest_magnitude(last);
    let mut table =
        Table { is_ranked: true, ..Table::new(1, ["step", "primal", "dual", "gap", "residuals", "settled"]) };
    for iterate in &run.path {
        let (dual, primal_residual, dual_residual) = iterate.dual.unwrap_or_default();
        let settled = iterate
            .model
            .as_ref()
            .map(|(alpha, _)| alpha.iter().zip(last).filter(|(now, last)| (*now - *last).abs() <= near).count());
        let residuals = format!("{primal_residual:.0e} {dual_residual:.0e}").replace("0e0", "0");
        let settled = settled.map_or(String::new(), |count| format!("{count}/{}", lesson.n()));
        table.push(
            None,
            [iterate.number.to_string(), short(iterate.objective), short(dual), tiny(iterate.gap), residuals, settled],
        );
    }
    section.add(Block::Table(table));
    say!(
        section,
        Finding,
        "A multiplier counts as settled once it is within ${}$ of its final value, a thousandth of the largest.",
        tiny(near)
    );
}

fn smo(section: &mut Section, lesson: Lesson, count: usize, steps: &[Logged]) {
    say!(
        section,
        Prose,
        "Each step uses the errors $Eᵢ = Σⱼ αⱼ yⱼ K[j,i] − yᵢ$. Only their differences matter, so $b$ is left out. The first point has the lowest error of those whose $αy$ can still rise. The second, of those whose $αy$ can still fall, promises the largest drop in the objective, $(Eᵢ − Eⱼ)² / (2η)$. Here $η$ is the objective's second derivative along the move, and $L$ and $H$ are the least and the most that $αⱼ$ can be with both multipliers inside their limits."
    );
    let is_shown = |step: &&Logged| {
        lesson.detail.full || count <= WHOLE_RUN || step.number <= FIRST_STEPS || step.number + LAST_STEPS > count
    };
    let mut previous = 0;
    for step in steps.iter().filter(is_shown) {
        if step.number > previous + 1 {
            say!(section, Finding, "… {} not shown …", counted(step.number - previous - 1, "step"));
        }
        smo_step(section, lesson, step);
        previous = step.number;
    }
}

/// One step in the notation of Platt's paper, which most courses follow.
fn smo_step(section: &mut Section, lesson: Lesson, &Logged { number, step, objective }: &Logged) {
    let ((i, j), k) = (step.pair, lesson.k());
    let (y, caps) = (&lesson.machine.y, &lesson.machine.caps);
    let (si, sj) = (sub(i), sub(j));
    let (old_i, old_j) = (step.beta_before.0.abs(), step.beta_before.1.abs());
    let (new_i, new_j) = (short(step.beta_after.0.abs()), short(step.beta_after.1.abs()));
    let (low, high) = match y[i] == y[j] {
        true => ((old_i + old_j - caps[i]).max(0.0), (old_i + old_j).min(caps[j])),
        false => ((old_j - old_i).max(0.0), (caps[i] + old_j - old_i).min(caps[j])),
    };
    let unclipped = old_j + y[j] * (step.errors.0 - step.errors.1) / step.eta.max(0.0);
    let (error_i, error_j, eta) = (beside_one(step.errors.0), beside_one(step.errors.1), short(step.eta));
    say!(
        section,
        Prose,
        "Step {number}: {} has the lowest error of those whose $αy$ can rise, and {} is its best partner.",
        lesson.point(i),
        lesson.point(j)
    );
    let entry = |a: usize, b: usize| factor(&short(k.entry(a, b)));
    let lines = [
        format!("E{si} = {error_i},   E{sj} = {error_j}"),
        format!(
            "η = K[{0},{0}] + K[{1},{1}] − 2 K[{0},{1}] = {2} + {3} − 2 × {4} = {eta}",
            i + 1,
            j + 1,
            entry(i, i),
            entry(j, j),
            entry(i, j)
        ),
        format!("L = {},   H = {}", short(low), short(high)),
        format!(
            "unclipped α{sj} = α{sj} + y{sj} (E{si} − E{sj}) / η = {} + ({}) × ({error_i} − {}) / {} = {}",
            short(old_j),
            signed(y[j]),
            factor(&error_j),
            factor(&eta),
            short(unclipped)
        ),
        format!("clipped α{sj} = {new_j}"),
        format!("α{si} = {} + ({}) × ({} − {new_j}) = {new_i}", short(old_i), signed(y[i] * y[j]), short(old_j)),
        format!("objective = {}", short(objective)),
    ];
    section.add(Block::Worked(lines.join("\n")));
}
