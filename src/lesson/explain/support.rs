//! Stage 5 in words.

use crate::lesson::Solved;
use crate::lesson::arrays::{WHOLE_ROWS, listing, rows, vector};
use crate::lesson::document::{Block, Fact, Section, Table, Worked};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::{coordinates, in_column, short};
use crate::lesson::words::{Inline, say};
use crate::qp::State;
use crate::stages::Goal;

/// Rows shown for each state when a table cannot list them all.
const SAMPLE: usize = 5;

pub fn section(solved: Solved) -> Section {
    let (answer, goal) = (solved.answer, solved.goal());
    let mut section = Section::stage(5, say!("support-title"));
    section.text(say!("support-intro", goal));
    lists(&mut section, solved);
    let (free, capped, n) = (answer.count(State::Free), answer.count(State::AtC), solved.n());
    let count = match solved.qp().is_capped() {
        true => say!("fact-support-kinds", count = free + capped, n, free, capped, cap = solved.cap().into_number()),
        false => say!("fact-support-count", count = free, n),
    };
    section.add(Block::Facts(vec![Fact::new(say!("fact-support", is_pair = solved.has_pairs()), count)]));
    section.text(say!("support-why", goal));
    section.add(states(solved));
    section.text(say!("support-slack", goal));
    section.add(by_point(solved));
    section.add(worked_place(solved, 0));
    if let Some(nu) = solved.machine().svm.nu() {
        let (bound, past, support) = (short(nu * n as f64), solved.past_the_edge(), free + capped);
        let has_no_tube = goal == Goal::Regress && (support as f64) < nu * n as f64;
        section.finding(if has_no_tube {
            say!("support-nu-no-tube", bound, past)
        } else {
            say!("support-nu", goal, bound, past, support)
        });
    }
    if answer.optimum.w.is_some() {
        section.text(say!("support-linear"));
        add_w(&mut section, solved);
    }
    section.add(Block::Figure(FigureId::Alpha));
    section.add(Block::Figure(FigureId::Margins));
    section
}

/// The arrays of the first source article, under its names.
fn lists(section: &mut Section, solved: Solved) {
    let (machine, qp, full) = (solved.machine(), solved.qp(), solved.detail.full);
    let replayed = machine.replay.as_ref().zip(machine.run.as_ref()).zip(solved.fit.rows.params.sv_threshold);
    let optimal = (solved.answer.support_vectors(), &solved.answer.optimum.alpha);
    let (kept, alpha) = replayed.map_or(optimal.clone(), |((replay, run), _)| (replay.kept.clone(), &run.raw_alpha));
    let alpha: Vec<f64> = alpha.iter().zip(&qp.upper).map(|(&alpha, &cap)| solved.rough(alpha, cap)).collect();
    let of_kept = |values: &[f64]| kept.iter().map(|&i| values[i]).collect::<Vec<f64>>();
    section.add(vector(&solved.name("lagr_mult"), &alpha, full));
    let is_kept = |i: &usize| if kept.binary_search(i).is_ok() { "True" } else { "False" }.to_string();
    section.add(listing(&solved.name("idx"), solved.n(), full, |shown| shown.iter().map(is_kept).collect()));
    section.add(match solved.goal() {
        Goal::Regress => vector(&solved.name("coefficients"), &of_kept(&qp.weights(&alpha)), full),
        Goal::Classify | Goal::Enclose => vector(&solved.name("lagr_multipliers"), &of_kept(&alpha), full),
    });
    if !solved.data().is_kernel() {
        section.add(rows(
            &solved.name("support_vectors"),
            &kept.iter().map(|&i| qp.k.point(i)).collect::<Vec<_>>(),
            full,
        ));
    }
    match solved.goal() {
        Goal::Classify => section.add(vector(&solved.name("support_vector_labels"), &of_kept(&machine.y), full)),
        Goal::Regress => section.add(vector(&solved.name("support_vector_targets"), &of_kept(&machine.y), full)),
        Goal::Enclose => {}
    }
    if let Some((_, cut)) = replayed {
        let (count, right, is_lucky) = (kept.len(), optimal.0.len(), kept == optimal.0);
        section.add(Block::Check(false, say!("support-replayed-cut", cut = short(cut), count, right, is_lucky)));
    }
}

pub fn states(solved: Solved) -> Block {
    let head =
        [say!("head-state"), say!("head-multiplier"), say!("head-place"), say!("head-meaning"), say!("head-points")];
    let mut table = Table::new(4, head);
    for state in [State::Zero, State::Free, State::AtC].into_iter().take(if solved.qp().is_capped() { 3 } else { 2 }) {
        let (multiplier, place) = solved.state_rule(state);
        let meaning = match state {
            State::Zero => say!("support-meaning-clear", goal = solved.goal()),
            State::Free => say!("support-meaning-free"),
            State::AtC => say!("support-meaning-capped", goal = solved.goal()),
        };
        table.push(
            None,
            [solved.state_name(state), multiplier.into(), place.into(), meaning, solved.answer.count(state).into()],
        );
    }
    Block::Table(table)
}

pub fn worked_place(solved: Solved, i: usize) -> Worked {
    let output = solved.level(solved.answer.output(i) / solved.answer.constants.divisor.clone());
    let (f, number) = (Expr::sum([output, solved.b()], 2), i + 1);
    let (name, filled) = match solved.goal() {
        Goal::Classify => (math!("y_{}·f(x_{})", number, number), math!("({}) × ({})", solved.y(i), f)),
        Goal::Regress => (math!("t_{} − f(x_{})", number, number), math!("{} − ({})", solved.y(i), f)),
        Goal::Enclose => (math!("f(x_{})", number), f),
    };
    Worked::new(name, [filled, solved.place(i)])
}

pub fn add_w(section: &mut Section, solved: Solved) {
    let (qp, divisor) = (solved.qp(), &solved.answer.constants.divisor);
    let sum = math!("Σᵢ {} {}", solved.coefficient(math!("i")), solved.mapped(math!("xᵢ")));
    section.formula(math!("w = {}", solved.scaled(sum)));
    let (Some(w), Some(values)) = (solved.w(), solved.answer.w()) else {
        return match solved.short_map() {
            Some(map) => {
                section.add(Worked::new(math!("w"), [Expr::tuple(map.iter().map(|each| solved.w_along(each).0))]))
            }
            None => section.text(say!("support-w-unlisted")),
        };
    };
    let term = |i: usize| {
        let size = solved.exactly(solved.machine().weight(solved.answer, i).abs()).factor();
        let term = math!("{} × {}", size, coordinates(qp.k.point(i)));
        if solved.answer.coefficients[i] < 0.0 { term.negated() } else { term }
    };
    let support = solved.answer.support_vectors();
    let is_short = w.len() <= 3 && (1..=100).contains(&support.len()) && solved.tolerance().is_none();
    let sum = is_short.then(|| Expr::sum(support.into_iter().map(term), 6));
    let sum = sum.map(|sum| {
        if divisor.value == 1.0 { sum } else { math!("({}) / {}", sum, solved.raw_level(divisor.clone()).factor()) }
    });
    section.add(Worked::new(math!("w"), sum.into_iter().chain([Expr::tuple(w.clone())])));
    section.add(match solved.tolerance() {
        None => vector(&solved.name("w"), &values.iter().map(|w| w.value).collect::<Vec<_>>(), solved.detail.full),
        Some(_) => listing(&solved.name("w"), w.len(), solved.detail.full, |shown| {
            shown.iter().map(|&k| w[k].symbols().replace('−', "-")).collect()
        }),
    });
}

/// Every point of a small problem in order. Otherwise by state: the support vectors, and the nearest of the rest.
pub fn by_point(solved: Solved) -> Block {
    let (machine, answer) = (solved.machine(), solved.answer);
    let stubs: Vec<Inline> = [math!("i").into(), say!("head-row")].into_iter().chain(solved.y_name()).collect();
    let results = [solved.multiplier_name().into(), say!("head-state"), solved.place_name().into(), say!("head-slack")];
    let mut table = Table::new(stubs.len(), stubs.into_iter().chain(results));
    let add = |table: &mut Table, i: usize| {
        let results = [
            in_column(solved.multiplier(i), if solved.tolerance().is_some() { 0 } else { 6 }),
            solved.state_name(answer.states[i]),
            in_column(solved.place(i), solved.places_of_f()),
            in_column(solved.level(machine.slack(answer, i)), solved.places_of_f()),
        ];
        let y = solved.y_name().map(|_| solved.y(i).into_number());
        table.push(Some(machine.members[i]), solved.stub(i).into_iter().chain(y).chain(results));
    };
    if solved.lists_all(solved.n()) {
        for i in 0..solved.n() {
            add(&mut table, i);
        }
        return Block::Table(table);
    }
    let few_support_vectors = solved.n() - answer.count(State::Zero) <= WHOLE_ROWS;
    for state in [State::AtC, State::Free, State::Zero] {
        let overshoot = |i: usize| if state == State::Free { 0.0 } else { machine.overshoot(answer, i).value };
        let mut members: Vec<(usize, f64)> = solved.in_state(state).into_iter().map(|i| (i, overshoot(i))).collect();
        members.sort_by(|a, b| b.1.total_cmp(&a.1));
        let most = if few_support_vectors && state != State::Zero { WHOLE_ROWS } else { SAMPLE };
        for &(i, _) in members.iter().take(most) {
            add(&mut table, i);
        }
        if let Some(&(i, _)) = members.iter().skip(most).find(|member| Some(member.0) == solved.focus()) {
            add(&mut table, i);
        }
        if members.len() > most {
            table.push_gap();
        }
    }
    Block::Table(table)
}
