//! Stage 5 in words.

use super::numbers::{WHOLE_ROWS, factor, in_column, listing, precise, rows, signed, sub, sum, tuple, vector};
use super::{Solved, state_name, state_rule};
use crate::document::{Block, Section, Table, say};
use crate::stages::support::State;

/// Rows shown for each state when a table cannot list them all.
const SAMPLE: usize = 5;

pub fn section(solved: Solved) -> Section {
    let (answer, full, k) = (solved.answer, solved.detail.full, solved.k());
    let (alpha, is_hard) = (&answer.optimum.alpha, solved.bounds().is_hard());
    let mut section = Section::stage(5, "Support vectors");
    say!(section, Prose, "The support vectors are the points with $αᵢ > 0$. Every other point drops out of $f$.");
    let replayed =
        solved.machine.replay.as_ref().zip(solved.machine.run.as_ref()).zip(solved.trace.params.sv_threshold);
    let (kept, multipliers) =
        replayed.map_or((answer.support_vectors(), alpha), |((replay, run), _)| (replay.kept.clone(), &run.raw_alpha));
    let of_kept = |values: &[f64]| kept.iter().map(|&i| values[i]).collect::<Vec<f64>>();
    section.add(vector(&solved.name("lagr_mult"), multipliers, full));
    let is_kept = |i: &usize| if kept.binary_search(i).is_ok() { "True" } else { "False" }.to_string();
    section.add(listing(&solved.name("idx"), solved.n(), full, |shown| shown.iter().map(is_kept).collect()));
    section.add(vector(&solved.name("lagr_multipliers"), &of_kept(multipliers), full));
    section.add(rows(&solved.name("support_vectors"), &kept.iter().map(|&i| k.point(i)).collect::<Vec<_>>(), full));
    section.add(vector(&solved.name("support_vector_labels"), &of_kept(&solved.machine.y), full));
    let (free, at_c) = (answer.count(State::Free), answer.count(State::AtC));
    if let Some((_, cut)) = replayed {
        let verdict = if kept == answer.support_vectors() {
            "That is luck, and the recipe is wrong"
        } else {
            "The recipe is wrong"
        };
        let (cut, count) = (super::numbers::short(cut), kept.len());
        section.add(Block::Check(false, format!("As asked, these lists and the predictions use every raw $α > {cut}$, which is {count} points; the optimum has {}. {verdict}: a fixed cut mistakes the solver's noise for support vectors, and in other units it loses real ones. The tables describe the optimum.", free + at_c)));
    }
    let kinds = if is_hard { String::new() } else { format!(" ({free} free, {at_c} at C)") };
    section.add(Block::Facts(vec![format!("support vectors: {} of {}{kinds}", free + at_c, solved.n())]));

    say!(
        section,
        Prose,
        "Why: $y·f(x)$ says where a point lies: above 1 it is clear of the margin, at 1 on its edge, and below 0 on the wrong side. At the minimum a point pushes only if it has to, which ties each multiplier to a place. These ties are the KKT (Karush–Kuhn–Tucker) conditions:"
    );
    let states = if is_hard { &[State::Zero, State::Free][..] } else { &[State::Zero, State::Free, State::AtC] };
    let mut table = Table::new(4, ["state", "multiplier", "place", "meaning", "points"]);
    for (&state, meaning) in states.iter().zip(["not in the margin", "on its edge", "on the edge or past"]) {
        let (multiplier, place) = state_rule(state, is_hard);
        table.push(
            None,
            [
                state_name(state).into(),
                format!("${multiplier}$"),
                format!("${place}$"),
                meaning.into(),
                answer.count(state).to_string(),
            ],
        );
    }
    section.add(Block::Table(table));
    say!(section, Prose, "A point's slack is how far $y·f(x)$ falls short of 1. The table uses the $b$ of stage 6.");
    section.add(by_point(solved));
    section.add(worked_margin(solved, 0));
    if solved.w().is_some() {
        say!(section, Prose, "With the linear kernel the sum in $f$ collapses to $f(x) = w·x + b$:");
        add_w(&mut section, solved);
    }
    section.add(Block::Figure("alpha"));
    section.add(Block::Figure("margins"));
    section
}

pub fn worked_margin(solved: Solved, i: usize) -> Block {
    let (s, f) = (sub(i), sum([solved.output(i), solved.b()], 2));
    Block::Worked(format!("y{s}·f(x{s}) = ({}) × ({f}) = {}", signed(solved.machine.y[i]), solved.margin(i)))
}

pub fn add_w(section: &mut Section, solved: Solved) {
    let (Some(w), Some(decimals)) = (solved.w(), &solved.answer.optimum.w) else { return };
    say!(section, Formula, "w = Σᵢ αᵢ yᵢ xᵢ");
    let point = |i: usize| tuple(solved.k().point(i).iter().map(|&value| precise(value)));
    let term = |i: usize| {
        format!("{}{} × {}", if solved.machine.y[i] < 0.0 { "−" } else { "" }, factor(&solved.alpha(i)), point(i))
    };
    let support = solved.answer.support_vectors();
    let steps = if w.len() <= 3 && support.len() <= 100 {
        format!("{} = ", sum(support.into_iter().map(term), 6))
    } else {
        String::new()
    };
    say!(section, Worked, "w = {steps}{}", tuple(w));
    section.add(vector(&solved.name("w"), decimals, solved.detail.full));
}

/// Every point of a small problem in order. Otherwise by state: the support vectors, and the nearest of the rest.
fn by_point(solved: Solved) -> Block {
    let mut table = Table::new(3, ["$i$", "row", "$y$", "$α$", "state", "$y·f(x)$", "slack"]);
    let add = |table: &mut Table, i: usize| {
        let cells = [
            signed(solved.machine.y[i]),
            solved.alpha(i),
            state_name(solved.answer.states[i]).into(),
            solved.margin(i),
            solved.slack(i),
        ];
        table.push(Some(solved.machine.members[i]), solved.stub(i).into_iter().chain(cells.map(in_column)));
    };
    if solved.lists_all(solved.n()) {
        (0..solved.n()).for_each(|i| add(&mut table, i));
        return Block::Table(table);
    }
    table.is_ranked = true;
    let few_support_vectors = solved.n() - solved.answer.count(State::Zero) <= WHOLE_ROWS;
    for state in [State::AtC, State::Free, State::Zero] {
        let mut members = solved.in_state(state);
        if state != State::Free {
            members.sort_by(|&i, &j| {
                solved.machine.margin(solved.answer, i).total_cmp(&solved.machine.margin(solved.answer, j))
            });
        }
        let most = if few_support_vectors && state != State::Zero { WHOLE_ROWS } else { SAMPLE };
        members.iter().take(most).for_each(|&i| add(&mut table, i));
        if members.len() > most {
            table.push_gap();
        }
    }
    Block::Table(table)
}
