//! Stage 6 in words.

use super::numbers::{WHOLE_ROWS, beside_one, factor, in_column, product, rounded, short, sum, term, tuple, typeset};
use super::{Solved, state_name};
use crate::document::{Block, Section, Table, say};
use crate::params::InterceptRule;
use crate::solver::Report;
use crate::solver::certificate::Standard;
use crate::stages::intercept::{candidate, is_floor};
use crate::stages::support::State;

pub fn section(solved: Solved) -> Section {
    let mut section = Section::stage(6, "Intercept");
    add_b(&mut section, solved);
    first_vector_rule(&mut section, solved);
    if let Some(f) = written_out(solved) {
        say!(
            section,
            Prose,
            "Written out, with {}:",
            if solved.trace.x.width() == 1 {
                "$x$ as the feature"
            } else {
                "$x₁$, $x₂$, … now standing for the features"
            }
        );
        say!(section, Worked, "f(x) = {f}");
    }
    add_original_units(&mut section, solved);
    let certificate = &solved.answer.optimum.certificate;
    if solved.w().is_some() && !certificate.is_flat {
        let length = certificate.w_squared.sqrt();
        say!(section, Worked, "margin width = 2 / ‖w‖ = 2 / {} = {}", factor(&short(length)), rounded(2.0 / length, 4));
    }
    section.add(Block::Figure("intercept"));
    section
}

pub fn add_b(section: &mut Section, solved: Solved) {
    let answer = solved.answer;
    say!(
        section,
        Prose,
        "A free support vector lies on the edge of the margin, so $f(xᵢ) = yᵢ$ there. That is one equation for the one unknown left:"
    );
    say!(section, Formula, "b = yᵢ − Σⱼ αⱼ yⱼ K[j,i]");
    section.add(candidates(solved));
    let free = solved.in_state(State::Free);
    if let Some(&i) = free.first() {
        say!(
            section,
            Worked,
            "b = {} − {} = {}",
            short(solved.machine.y[i]),
            factor(&solved.output(i)),
            solved.candidate(i)
        );
        let agreement = match answer.optimum.certificate.standard {
            _ if free.len() == 1 => "It is the only free one.",
            Standard::Gap => "Every free one gives the same.",
            Standard::Violation(_) => "The free ones agree to within the solver's tolerance, and $b$ is their mean.",
        };
        say!(section, Finding, "That is from {}. {agreement}", solved.point(i));
    }
    if let Some((low, high)) = answer.intercept.interval {
        say!(
            section,
            Finding,
            "No support vector is free here, so there is no such equation. Each point only sets a floor or a ceiling. Every $b$ from ${}$ to ${}$ is optimal, and the midpoint is taken.",
            beside_one(low),
            beside_one(high)
        );
    }
    say!(
        section,
        Prose,
        "Why: the multipliers give $f$ its shape, and the intercept $b$ slides it up or down until every point lies where its state says. A point that is not free need not lie on an edge, so it can only limit $b$ from one side."
    );
    section.add(Block::Facts(vec![format!("{}: {}", solved.name("intercept"), solved.b().replace('−', "-"))]));
    if let (Some(Report::Clarabel(report)), false) =
        (solved.machine.run.as_ref().map(|run| &run.report), free.is_empty())
        && (report.y - answer.intercept.value).abs() <= 1e-4 * answer.intercept.value.abs().max(1.0)
    {
        section.add(Block::Check(
            true,
            format!(
                "The solver's `y` in stage 4 is the same number, reached another way: ${}$.",
                rounded((report.y * 1e4).round() / 1e4, 4)
            ),
        ));
    }
}

fn candidates(solved: Solved) -> Block {
    let (answer, y) = (solved.answer, &solved.machine.y);
    let mut table = Table::new(2, ["$i$", "row", "$α$", "state", "$b$ from it", "it says"]);
    let mut shown: Vec<usize> = (0..solved.n()).collect();
    table.is_ranked = solved.n() > super::HAND_SIZED;
    if table.is_ranked {
        // With none free, the points with α = 0 can be the ones that set the limits.
        shown.retain(|&i| answer.states[i] != State::Zero || answer.intercept.interval.is_some());
        let distance = |i: usize| {
            if answer.states[i] == State::Free { -1.0 } else { (solved.machine.margin(answer, i) - 1.0).abs() }
        };
        shown.sort_by(|&i, &j| distance(i).total_cmp(&distance(j)));
    }
    let most = if solved.lists_all(shown.len()) || shown.len() <= WHOLE_ROWS { shown.len() } else { 10 };
    for &i in &shown[..most] {
        let verdict = match answer.states[i] {
            State::Free => "this is $b$",
            state if is_floor(y[i], state) => "only a floor",
            _ => "only a ceiling",
        };
        let cells = [solved.alpha(i), state_name(answer.states[i]).into(), solved.candidate(i), verdict.into()];
        table.push(Some(solved.machine.members[i]), solved.stub(i).into_iter().chain(cells.map(in_column)));
    }
    if most < shown.len() {
        table.push_gap();
    }
    Block::Table(table)
}

/// What taking b from the first support vector does, whether asked for or not.
fn first_vector_rule(section: &mut Section, solved: Solved) {
    let (trace, machine, answer) = (solved.trace, solved.machine, solved.answer);
    if let (Some(replay), Some(decision), InterceptRule::First) =
        (&machine.replay, &machine.decision, trace.params.intercept)
    {
        let Some(&first) = replay.kept.first() else {
            return section.add(Block::Check(
                false,
                "The cut left no support vector to take $b$ from, so the recipe fails and the right $b$ is used."
                    .into(),
            ));
        };
        let verdict = match answer.states[first] {
            State::Free => "The recipe is wrong in general, and works here only because that point happens to be free.",
            _ => "The recipe is wrong: that point is not free, so it need not lie on the margin.",
        };
        section.add(Block::Check(
            false,
            format!(
                "As asked, the predictions take $b = {}$ from the first support vector, {}. {verdict}",
                short(decision.intercept),
                solved.point(first)
            ),
        ));
        return section
            .add(Block::Facts(vec![format!("intercept used: {}", short(decision.intercept).replace('−', "-"))]));
    }
    let Some(first) = answer.support_vectors().first().copied() else { return };
    let slip = candidate(machine.y[first], answer.optimum.outputs[first]) - answer.intercept.value;
    if answer.states[first] != State::AtC || slip.abs() < 1e-3 || answer.intercept.interval.is_some() {
        return;
    }
    let test = &trace.split.test;
    let is_cheap = machine.replay.is_none() && trace.machines.len() == 1 && (1..=1_000).contains(&test.len());
    let effect = trace.model.as_ref().filter(|_| is_cheap).map_or(String::new(), |model| {
        let predicted: Vec<usize> =
            model.decisions(&trace.x, test).values().iter().map(|f| usize::from(f + slip >= 0.0)).collect();
        format!(
            " That gets {} of {} test rows right, against {}.",
            trace.count_right(test, &predicted),
            test.len(),
            trace.test_rows_right()
        )
    });
    say!(
        section,
        Finding,
        "A common slip is to take the first support vector. Here it has $α = C$ and is not on the margin's edge: it would give $b = {}$.{effect}",
        solved.candidate(first)
    );
}

/// f as a polynomial in the features, where it is short enough to read.
pub fn written_out(solved: Solved) -> Option<String> {
    let width = solved.trace.x.width();
    let exact = solved.answer.optimum.exact.as_ref().and_then(|exact| exact.terms.as_ref());
    let terms: Vec<(Vec<usize>, String)> = match exact {
        Some(terms) => terms.iter().map(|(factors, coefficient)| (factors.clone(), typeset(coefficient))).collect(),
        None => solved.w().filter(|_| width <= 6)?.into_iter().enumerate().map(|(k, w)| (vec![k], w)).collect(),
    };
    let terms = terms.iter().filter_map(|(factors, coefficient)| term(coefficient, &product(factors, width)));
    Some(sum(terms.chain(term(&solved.b(), "")), usize::MAX))
}

pub fn add_original_units(section: &mut Section, solved: Solved) {
    let Some(w) = &solved.answer.optimum.w else { return };
    if let Some((w, b)) = solved.trace.scaler.unscale(w, solved.answer.intercept.value) {
        say!(
            section,
            Prose,
            "Scaling turned each feature into (value − centre) / spread. For the file's own units, divide each entry of $w$ by its spread, and subtract the dot product of the new $w$ and the centres from $b$:"
        );
        say!(section, Worked, "original w = {}\noriginal b = {}", tuple(w.iter().map(|&value| short(value))), short(b));
    } else if solved.trace.params.scale == crate::Scale::Unit {
        say!(section, Prose, "Each row was divided by its own length, so in the file's units $f(x) = w·x / ‖x‖ + b$.");
    }
}
