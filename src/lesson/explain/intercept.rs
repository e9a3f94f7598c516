//! Stage 6 in words.

use crate::data::scale::Scale;
use crate::lesson::HAND_SIZED;
use crate::lesson::arrays::WHOLE_ROWS;
use crate::lesson::document::{Block, Fact, Section, Table, Worked};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::{in_column, product, rounded, to_places};
use crate::lesson::words::{Inline, say};
use crate::lesson::{Lesson, Solved};
use crate::math::Real;
use crate::qp::Report;
use crate::qp::State;
use crate::stages::{Goal, Svm};
use crate::study::params::InterceptRule;

pub fn section(solved: Solved) -> Section {
    let mut section = Section::stage(6, say!("intercept-title"));
    add_b(&mut section, solved);
    if matches!(solved.machine().svm, Svm::CSvc { .. }) {
        first_vector_rule(&mut section, solved);
    }
    add_written_out(&mut section, solved);
    add_original_units(&mut section, solved);
    let proof = &solved.answer.optimum.certificate;
    if solved.goal() == Goal::Classify && solved.answer.optimum.w.is_some() && !proof.is_flat {
        let length = solved.length_of_w();
        let decimal = |value: f64| solved.beside(Real::new(value, None), value);
        let width = if solved.tolerance().is_some() { decimal(2.0 / length) } else { rounded(2.0 / length, 4) };
        section.add(Worked::new(
            say!("math-margin-width"),
            [math!("2 / ‖w‖"), math!("2 / {}", decimal(length).factor()), width],
        ));
    }
    section.add(Block::Figure(FigureId::Intercept));
    section.add(Block::Figure(FigureId::Geometry));
    section
}

/// What a free support vector says about the price of its row of Aα = b.
fn equation(lesson: Lesson) -> Vec<Expr> {
    let sum = math!("Σⱼ {} K[j,i]", lesson.coefficient(math!("j")));
    match lesson.machine().svm {
        Svm::CSvc { .. } => vec![math!("b = yᵢ − {}", sum)],
        Svm::Svr { .. } => vec![math!("b = tᵢ ∓ ε − {}", sum)],
        Svm::OneClass { .. } => vec![math!("b = −{}", sum)],
        Svm::NuSvc { .. } => vec![math!("b₊, b₋ = −{}", sum), math!("ρ = (b₋ − b₊) / 2,   b = (b₊ + b₋) / (2ρ)")],
        Svm::NuSvr { .. } => vec![math!("b₊, b₋ = tᵢ − {}", sum), math!("ε = (b₊ − b₋) / 2,   b = (b₊ + b₋) / 2")],
    }
}

/// How b follows from the support vectors, with a table of what each says if there is one.
pub fn add_working(section: &mut Section, solved: Solved, table: Option<Block>) {
    let (qp, answer) = (solved.qp(), solved.answer);
    section.text(say!("intercept-intro", svm = solved.svm()));
    section.add(Block::Formula(equation(*solved)));
    section.blocks.extend(table);
    for row in 0..qp.balances.len() {
        add_price(section, solved, row, &qp.states(&answer.optimum.alpha));
    }
    if qp.balances.len() == 1 {
        return;
    }
    let [plus, minus] = [0, 1].map(|row| solved.raw_level(answer.price(row)).factor());
    let (sum, (_, value)) = (math!("({} + {})", plus.clone(), minus.clone()), second_constant(solved));
    let (second, b) = if solved.goal() == Goal::Classify {
        let rho = Worked::new(math!("ρ"), [math!("({} − {}) / 2", minus, plus), value.clone()]);
        (rho, math!("{} / (2 × {})", sum, value.factor()))
    } else {
        let (half, are_crossed) = (math!("({} − {}) / 2", plus, minus), answer.price(0).value < answer.price(1).value);
        let epsilon = Worked::new(math!("ε"), [if are_crossed { math!("max(0, {})", half) } else { half }, value]);
        (epsilon, math!("{} / 2", sum))
    };
    section.add(Block::Worked(vec![vec![second], vec![Worked::new(math!("b"), [b, solved.b()])]]));
}

/// What a machine with two prices finds beside b.
fn second_constant(solved: Solved) -> (&'static str, Expr) {
    let constants = solved.answer.constants.clone();
    match solved.goal() {
        Goal::Classify => ("rho", solved.raw_level(constants.divisor)),
        Goal::Regress | Goal::Enclose => ("epsilon", solved.level(constants.tube)),
    }
}

pub fn add_b(section: &mut Section, solved: Solved) {
    let (qp, answer) = (solved.qp(), solved.answer);
    add_working(section, solved, Some(candidates(solved, &qp.states(&answer.optimum.alpha))));
    section.text(say!("intercept-why"));
    let second = (qp.balances.len() > 1).then(|| second_constant(solved));
    let facts = [("intercept", solved.b())].into_iter().chain(second);
    section.add(Block::Facts(facts.map(|(name, value)| Fact::new(solved.name(name), value.into_ascii())).collect()));
    if let (Some(Report::Clarabel(report)), [price]) =
        (solved.machine().run.as_ref().map(|run| &run.report), &answer.optimum.prices[..])
        && price.interval.is_none()
        && (report.y[0] - price.value).abs() <= 1e-4 * price.value.abs().max(1.0)
    {
        section.add(Block::Check(true, say!("intercept-agrees", y = to_places(report.y[0], 4))));
    }
}

fn add_price(section: &mut Section, solved: Solved, row: usize, states: &[State]) {
    let (qp, answer, name) = (solved.qp(), solved.answer, solved.price_name(row));
    let free: Vec<usize> = (0..qp.m()).filter(|&j| states[j] == State::Free && qp.a(row, j) != 0.0).collect();
    if let Some(&j) = free.first() {
        let (candidate, output) = (solved.machine().candidate(answer, j), answer.output(qp.row_of[j]));
        let edge = solved.exactly(solved.machine().edge(answer, j));
        section.add(Worked::new(
            name.clone(),
            [math!("{} − {}", edge, solved.raw_level(output).factor()), solved.raw_level(candidate)],
        ));
        let agreement = match solved.tolerance() {
            _ if free.len() == 1 => say!("intercept-only-free", name),
            None => say!("intercept-all-agree", name),
            Some(_) => say!("intercept-mean", name),
        };
        section.finding(Inline::Sentences(vec![say!("intercept-from", point = solved.point(qp.row_of[j])), agreement]));
    }
    if let Some(room) = room(solved, row) {
        section.finding(Inline::Sentences(vec![say!("intercept-none-free", name), room]));
    }
}

/// The values that a price may take, where no free support vector fixes it.
pub fn room(solved: Solved, row: usize) -> Option<Inline> {
    let ((low, high), name) = (solved.answer.optimum.prices[row].interval?, solved.price_name(row));
    let level = |value: f64| solved.raw_level(Real::new(value, None));
    Some(match (low.is_finite(), high.is_finite()) {
        (true, true) if level(low) == level(high) => say!("intercept-limits-meet", name, value = level(low)),
        (true, true) => say!("intercept-interval", name, low = level(low), high = level(high)),
        (true, false) => say!("intercept-at-least", name, low = level(low)),
        (false, _) => say!("intercept-at-most", name, high = level(high)),
    })
}

fn candidates(solved: Solved, states: &[State]) -> Block {
    let (qp, answer) = (solved.qp(), solved.answer);
    let source = if qp.balances.len() == 1 { say!("head-b-from-it") } else { say!("head-value") };
    let head =
        [math!("i").into(), say!("head-row"), math!("α").into(), say!("head-state"), source, say!("head-it-says")];
    let mut table = Table::new(2, head);
    let mut shown: Vec<usize> = (0..qp.m()).collect();
    if solved.n() > HAND_SIZED {
        // With none free, the points with α = 0 can be the ones that set the limits.
        let has_room = answer.optimum.prices.iter().any(|price| price.interval.is_some());
        let excesses = qp.excesses(&answer.optimum.outputs, &answer.optimum.prices);
        let distance = |j: usize| if states[j] == State::Free { -1.0 } else { excesses[j].abs() };
        shown.retain(|&j| states[j] != State::Zero || has_room);
        shown.sort_by(|&i, &j| distance(i).total_cmp(&distance(j)));
    }
    let most = if solved.lists_all(shown.len()) || shown.len() <= WHOLE_ROWS { shown.len() } else { 10 };
    for &j in &shown[..most] {
        let (i, name) = (qp.row_of[j], solved.price_name(qp.balance_of(j)));
        let verdict = match (states[j], states[j].is_floor(qp.sign[j]), qp.balances.len()) {
            (State::Free, ..) => say!("intercept-says-this", name),
            (_, is_floor, 1) => say!("intercept-says-limit", is_floor),
            (_, is_floor, _) => say!("intercept-says-limit-of", is_floor, name),
        };
        let index = Inline::Number(format!("{}{}", i + 1, if j == i { "" } else { "*" }));
        let alpha = in_column(solved.alpha(j), if solved.tolerance().is_some() { 0 } else { 6 });
        let candidate = in_column(solved.raw_level(solved.machine().candidate(answer, j)), solved.places_of_f());
        table.push(
            Some(qp.k.members[i]),
            [index, solved.row(i).into(), alpha, solved.state_name(states[j]), candidate, verdict],
        );
    }
    if most < shown.len() {
        table.push_gap();
    }
    Block::Table(table)
}

/// What taking b from the first support vector does, whether asked for or not.
fn first_vector_rule(section: &mut Section, solved: Solved) {
    let (machine, answer) = (solved.machine(), solved.answer);
    if let (Some(replay), InterceptRule::First) = (&machine.replay, solved.fit.rows.params.intercept) {
        let Some(&first) = replay.kept.first() else {
            return section.add(Block::Check(false, say!("intercept-replay-fails")));
        };
        let (b, is_free) = (solved.decimal_level(replay.decision.intercept), answer.states[first] == State::Free);
        section.add(Block::Check(false, say!("intercept-replayed", b, point = solved.point(first), is_free)));
        return section.add(Block::Facts(vec![Fact::new(say!("fact-intercept-used"), b.into_ascii())]));
    }
    let Some(first) = answer.support_vectors().first().copied() else { return };
    let candidate = machine.candidate(answer, first);
    let slip = candidate.value - answer.intercept.value;
    if answer.states[first] != State::AtC || slip.abs() < 1e-2 || answer.intercept.interval.is_some() {
        return;
    }
    let effect = solved.fit.test().filter(|_| machine.replay.is_none() && !solved.has_pairs()).map(|test| {
        let slipped =
            test.f.iter().zip(&test.true_classes).filter(|&(f, &class)| usize::from(f + slip >= 0.0) == class).count();
        say!("intercept-slip-effect", slipped, all = test.rows.len(), right = test.right())
    });
    section.finding(Inline::sentences([Some(say!("intercept-slip", b = solved.level(candidate))), effect]));
}

pub fn add_written_out(section: &mut Section, solved: Solved) {
    if let Some(f) = written_out(solved) {
        section.text(say!("intercept-written-out", features = solved.qp().k.x.width()));
        section.add(Worked::new(math!("f(x)"), [f]));
    }
}

/// f as a polynomial in the features, where it is short enough to read.
fn written_out(solved: Solved) -> Option<Expr> {
    let (width, constants) = (solved.qp().k.x.width(), &solved.answer.constants);
    let terms: Vec<(Vec<usize>, Expr)> =
        match solved.answer.optimum.exact.as_ref().and_then(|exact| exact.terms.clone()) {
            Some(terms) => {
                let term = |(factors, coefficient): (Vec<usize>, _)| {
                    let scaled = Real::exactly(coefficient) / constants.divisor.clone();
                    let whole = if factors.is_empty() { scaled + constants.intercept.clone() } else { scaled };
                    (factors, solved.exactly(whole))
                };
                terms.into_iter().map(term).collect()
            }
            None => (0..width)
                .map(|k| vec![k])
                .zip(solved.w().filter(|_| width <= 6)?)
                .chain([(Vec::new(), solved.b())])
                .collect(),
        };
    Some(Expr::sum(
        terms.into_iter().filter_map(|(factors, coefficient)| coefficient.times(product(&factors, width))),
        usize::MAX,
    ))
}

pub fn add_original_units(section: &mut Section, solved: Solved) {
    let Some(w) = solved.answer.w() else { return };
    let (scaler, w) = (&solved.fit.rows.scaler, w.iter().map(|w| w.value).collect::<Vec<_>>());
    if let Some((original, b)) = scaler.unscale(&w, solved.answer.intercept.value) {
        section.text(say!("intercept-original-units"));
        // Each entry is as sure, beside the largest, as it was before scaling.
        let largest = crate::math::points::largest_magnitude(&w);
        let (sizes, reach) = scaler.unscale(&vec![largest; w.len()], 0.0).unwrap_or_default();
        let entries = original.iter().zip(sizes).map(|(&value, size)| solved.beside(Real::new(value, None), size));
        let b = solved.beside(Real::new(b, None), reach.abs().max(b.abs()).max(1.0));
        let lines = [(math!("w"), Expr::tuple(entries)), (math!("b"), b)];
        section.add(Block::Worked(
            lines.map(|(name, value)| vec![Worked::new(math!("{} {}", say!("math-original"), name), [value])]).into(),
        ));
    } else if solved.fit.rows.params.scale == Scale::Unit {
        section.text(say!("intercept-unit-rows"));
    }
}
