//! One number as a formula, then with the numbers put in, then its value.

use super::{diagnoses, intercept, kernel, objective, support};
use crate::data::scale::Scale;
use crate::data::{counted, some_of};
use crate::error::{Result, Setting, bail, error};
use crate::lesson::arrays::{WHOLE_ROWS, ends};
use crate::lesson::document::{Block, Section, Table, Worked};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::{coordinates, precise, short, to_figures};
use crate::lesson::words::{Inline, say};
use crate::lesson::{Lesson, Solved};
use crate::math::points::Points;
use crate::math::{Real, features};
use crate::qp::State;
use crate::stages::{Goal, Svm};
use crate::study::decisions::{Decisions, winner};
use crate::study::question::Question;

/// The most entries of a w in feature space that are worked out.
const LONGEST_W: usize = 1_000;

/// The number that was asked for.
pub enum Value {
    One(f64),
    Many(Vec<f64>),
}

/// The explanation, and the value explained. `None` if it needs an answer and there is none.
pub fn explain(lesson: Lesson, question: &Question) -> Result<Option<(Section, Value)>> {
    let position = |number: usize, count: usize| match number <= count {
        true => Ok(number - 1),
        false => Err(error!("there is no number {number}: they run from 1 to {count}, as in the trace.")),
    };
    let (n, m, data) = (lesson.n(), lesson.qp().m(), lesson.data());
    Ok(Some(match (question, lesson.solved()) {
        (&Question::K(i, j), _) => entry(lesson, position(i, n)?, position(j, n)?, false),
        (&Question::P(i, j), _) => entry(lesson, position(i, m)?, position(j, m)?, true),
        (_, None) => return Ok(None),
        (&Question::Alpha(j), Some(solved)) => alpha(solved, position(j, m)?),
        (Question::W, Some(solved)) => w(solved)?,
        (Question::B, Some(solved)) => {
            let mut section = Section::new(say!("explain-b-title"));
            intercept::add_b(&mut section, solved);
            intercept::add_original_units(&mut section, solved);
            section.add(Block::Figure(FigureId::Intercept));
            (section, Value::One(solved.answer.intercept.value))
        }
        (&Question::Row(number), Some(solved)) => {
            let Some(row) = data.numbers[..data.len() - data.from_test_file].iter().position(|&known| known == number)
            else {
                bail!("row {number} is not among the rows in use. Those are {}.", some_of(&data.numbers, 6));
            };
            prediction(solved, say!("explain-row-title", number), &data.x.row(row), Some(row))
        }
        (Question::Point(point), Some(solved)) => {
            if point.len() != data.features.len() {
                let (given, needed) = (counted(point.len(), "value"), data.features.len());
                bail!("the point has {given}, and needs {needed}: {}.", some_of(&data.features, 12));
            }
            let point: Vec<f64> = point.iter().copied().chain(data.is_kernel().then_some(0.0)).collect();
            if !lesson.fit.rows.kernel.value(&point, &point).is_finite() {
                bail!("the kernel overflows at this point. Give values of the same size as the data's.");
            }
            prediction(solved, say!("explain-point-title"), &point, None)
        }
    }))
}

fn entry(lesson: Lesson, first: usize, second: usize, is_p: bool) -> (Section, Value) {
    let (qp, k) = (lesson.qp(), &lesson.qp().k);
    let (i, j) = (qp.row_of[first], qp.row_of[second]);
    let mut section = Section::new(format!("{}[{},{}]", if is_p { "P" } else { "K" }, first + 1, second + 1));
    section.add(Block::Formula(
        is_p.then(|| objective::definition(lesson)).into_iter().chain([kernel::definition(lesson)]).collect(),
    ));
    let is_scaled = lesson.fit.rows.params.scale != Scale::None;
    section.text(say!("explain-compares", first = lesson.point(i), second = lesson.point(j), is_scaled));
    if !lesson.data().is_kernel() {
        section.add(Block::Formula([i, j].map(|i| math!("x_{} = {}", i + 1, coordinates(k.point(i)))).into()));
    }
    section.blocks.extend(kernel::worked(lesson, i, j));
    if is_p {
        section.add(objective::worked(lesson, first, second));
    } else {
        kernel::through_feature_map(&mut section, lesson, i, j);
    }
    section.add(Block::Figure(FigureId::Kernel));
    (section, Value::One(if is_p { qp.p(first, second) } else { k.entry(i, j) }))
}

fn alpha(solved: Solved, unknown: usize) -> (Section, Value) {
    let (qp, answer, machine) = (solved.qp(), solved.answer, solved.machine());
    let (i, state) = (qp.row_of[unknown], answer.states[qp.row_of[unknown]]);
    let mut section = Section::new(format!("alpha[{}]", unknown + 1));
    section.text(say!("explain-alpha-intro", point = solved.point(i)));
    section.formula(math!("f(xᵢ) = {} + b", solved.scaled(math!("Σⱼ {} K[j,i]", solved.coefficient(math!("j"))))));
    section.add(support::worked_place(solved, i));
    let (multiplier, place) = solved.state_rule(state);
    section.finding(Inline::Sentences(vec![
        say!("explain-alpha-rule", place, multiplier),
        say!("explain-alpha-reason", state),
    ]));
    let own = qp.k.entry(i, i);
    let is_worked =
        state == State::Free && own > 0.0 && solved.tolerance().is_none() && matches!(machine.svm, Svm::CSvc { .. });
    let mut steps = Vec::new();
    if is_worked {
        let rest = short(machine.place(answer, i).value - answer.optimum.alpha[i] * own);
        section.finding(say!("explain-alpha-own-term", term = math!("α_{} K[{},{}]", i + 1, i + 1, i + 1), rest));
        steps.push(math!("(1 − {}) / {}", rest.factor(), short(own).factor()));
    }
    let own_unknowns = (i..qp.m()).step_by(solved.n());
    let mut results: Vec<Worked> =
        own_unknowns.map(|j| Worked::new(solved.unknown(j), steps.drain(..).chain([solved.alpha(j)]))).collect();
    results.extend((solved.goal() == Goal::Regress).then(|| Worked::new(math!("c_{}", i + 1), [solved.multiplier(i)])));
    section.add(Block::Worked(vec![results]));
    if qp.m() > solved.n() && [i, i + solved.n()].iter().all(|&j| answer.optimum.alpha[j] > 0.0) {
        section.finding(say!("explain-alpha-both"));
    }
    if answer.optimum.freedom.iter().flatten().any(|&(j, _)| qp.row_of[j] == i) {
        section.finding(Inline::sentences([Some(say!("explain-alpha-one-of-many")), diagnoses::what_may_vary(solved)]));
    }
    section.add(Block::Figure(FigureId::Alpha));
    (section, Value::One(answer.optimum.alpha[unknown]))
}

fn w(solved: Solved) -> Result<(Section, Value)> {
    let Some(w) = solved.answer.w() else { return w_in_feature_space(solved) };
    let mut section = Section::new(say!("explain-w-title"));
    section.text(say!("explain-w-intro", goal = solved.goal()));
    let shown = if solved.detail.full { w.len() } else { w.len().min(4) };
    let head = (0..shown).map(|feature| say!("head-times", feature = solved.feature(feature)));
    let parts =
        |i: usize| solved.qp().k.point(i).dense()[..shown].iter().map(|x| solved.answer.coefficients[i] * x).collect();
    section.add(by_support_vector(solved, head.collect(), |i| solved.answer.coefficients[i], parts));
    support::add_w(&mut section, solved);
    intercept::add_original_units(&mut section, solved);
    section.add(Block::Figure(FigureId::Boundary));
    Ok((section, Value::Many(w.iter().map(|w| w.value).collect())))
}

fn w_in_feature_space(solved: Solved) -> Result<(Section, Value)> {
    let k = &solved.qp().k;
    let Some(map) = features::coordinates(k.kernel, k.x.width(), LONGEST_W) else {
        let name = solved.fit.rows.params.kernel.name();
        let unlisted = error!("this {name} kernel has no w of up to {LONGEST_W} entries to list. Ask for f[ROW].");
        let has_features = !solved.data().is_kernel();
        return Err(if has_features {
            unlisted.remedy(Setting::Kernel, "linear", "fit a model that has one")
        } else {
            unlisted
        });
    };
    let (mut section, w) = (Section::new(say!("explain-w-title")), map.iter().map(|each| solved.w_along(each)));
    let (written, values): (Vec<Expr>, Vec<f64>) = w.unzip();
    section.text(say!("explain-w-mapped", count = map.len()));
    let sum = math!("Σᵢ {} φ(xᵢ)", solved.coefficient(math!("i")));
    section.formula(math!("f(x) = w·φ(x) + b,   w = {}", solved.scaled(sum)));
    // A few support vectors fit beside one another, so that each entry can be added up by hand.
    let support = Some(solved.answer.support_vectors()).filter(|all| all.len() <= 6).unwrap_or_default();
    let coefficient = |i: usize| solved.machine().weight(solved.answer, i) / solved.answer.constants.divisor.clone();
    let points = support.iter().map(|&i| math!("φ(x_{})", i + 1));
    let mut table = Table::new(1, [math!("φ(x)")].into_iter().chain(points).chain([math!("w")]).map(Inline::from));
    for place in ends(map.len(), if solved.lists_all(map.len()) { usize::MAX } else { 0 }, (8, 6)) {
        let Some(at) = place else {
            table.push_gap();
            continue;
        };
        let cells = support.iter().map(|&i| solved.coordinate_at(&map[at], i)).chain([written[at].clone()]);
        table.push(None, [solved.coordinate_name(&map[at]).into()].into_iter().chain(cells.map(Expr::into_number)));
    }
    if !support.is_empty() {
        let terms = support.iter().filter_map(|&i| solved.exactly(coefficient(i)).times(math!("φ(x_{})", i + 1)));
        section.add(Worked::new(math!("w"), [Expr::sum(terms, 6)]));
    }
    section.add(Block::Table(table));
    intercept::add_written_out(&mut section, solved);
    section.add(Block::Figure(FigureId::Lift));
    Ok((section, Value::Many(values)))
}

/// Lists a few support vectors in order, more by falling `size`, and only the largest of very many.
fn by_support_vector(
    solved: Solved,
    head: Vec<Inline>,
    size: impl Fn(usize) -> f64,
    numbers: impl Fn(usize) -> Vec<f64>,
) -> Block {
    let (answer, mut points) = (solved.answer, solved.answer.support_vectors());
    let is_cut = !solved.lists_all(points.len()) && points.len() > WHOLE_ROWS;
    if points.len() > 10 {
        points.sort_by(|&i, &j| size(j).abs().total_cmp(&size(i).abs()));
    }
    points.truncate(if is_cut { 20 } else { points.len() });
    let first = [math!("i").into(), say!("head-row"), say!("head-coefficient")];
    let mut table = Table::new(2, first.into_iter().chain(head));
    for i in points {
        let coefficient = solved.machine().weight(answer, i) / answer.constants.divisor.clone();
        let is_rough = solved.tolerance().is_some() && answer.states[i] == State::Free;
        let written =
            |value: Real| if is_rough { to_figures(value.value, 1) } else { solved.exactly(value) }.into_number();
        let cells =
            [coefficient].into_iter().chain(numbers(i).into_iter().map(|value| Real::new(value, None))).map(written);
        table.push(Some(solved.machine().members[i]), solved.stub(i).into_iter().chain(cells));
    }
    if is_cut {
        table.push_gap();
    }
    Block::Table(table)
}

fn prediction(solved: Solved, title: Inline, point: &[f64], row: Option<usize>) -> (Section, Value) {
    let (rows, machine, k) = (solved.fit.rows, solved.machine(), &solved.qp().k);
    let mut section = Section::new(title);
    let x = rows.scaler.apply(&Points::new(point.to_vec(), point.len()).into());
    let mut lines = vec![
        math!("f(x) = {}", solved.f_formula()),
        math!("K(xᵢ, x) = {}", kernel::formula(k.kernel, math!("xᵢ"), math!("x"))),
    ];
    let has_gaps = point.iter().any(|value| value.is_nan());
    lines.extend((!rows.data.is_kernel() && !has_gaps).then(|| math!("x = {}", coordinates(point))));
    section.add(Block::Formula(lines));
    if x.row(0) != point {
        section.add(Worked::new(math!("{} x", say!("math-prepared", has_gaps)), [coordinates(x.point(0))]));
    }
    section.text(say!("explain-f-intro"));
    let value = |i: usize| k.kernel.value(k.point(i), x.point(0));
    let contribution = |i: usize| solved.answer.coefficients[i] * value(i);
    let head = vec![math!("K(xᵢ, x)").into(), say!("head-contribution")];
    section.add(by_support_vector(solved, head, contribution, |i| vec![value(i), contribution(i)]));
    let f = Decisions::new(k.kernel, &k.x, &[machine.optimal_decision(solved.answer)]).values(&x, &[0]).row(0)[0];
    let (b, shown) = (solved.answer.intercept.value, solved.decimal_level(f));
    section.add(Worked::new(
        math!("f(x)"),
        [Expr::sum([solved.decimal_level(f - b), solved.decimal_level(b)], 2), shown.clone()],
    ));
    let is_positive = f >= 0.0 || (solved.goal() == Goal::Enclose && f >= -1e-12 * b.abs());
    let class = || if is_positive { solved.classes().1 } else { solved.classes().0 };
    let verdict = match (solved.goal(), solved.fit.scored.filter(|_| solved.has_pairs())) {
        (Goal::Regress, _) => say!("explain-f-value"),
        (Goal::Enclose, _) => say!("explain-f-inside", is_positive),
        (Goal::Classify, None) => say!("explain-f-class", is_positive, class = class()),
        (Goal::Classify, Some(scored)) => {
            let votes = scored.model.decisions.votes(&scored.model.values(&x, &[0]).row(0));
            let tally = |(class, &count): (usize, &u16)| {
                say!("explain-f-tally", class = solved.class(class), count = usize::from(count))
            };
            let tallies = Inline::List(votes.iter().enumerate().map(tally).collect());
            say!(
                "explain-f-vote",
                is_positive,
                class = class(),
                tallies,
                winner = solved.class(winner(votes.into_iter()))
            )
        }
    };
    let truth = row.and_then(|row| match rows.data.amounts.get(row) {
        Some(&target) => Some(say!("explain-f-own-target", target = precise(target))),
        None => (!rows.data.classes.is_empty())
            .then(|| say!("explain-f-own-class", class = solved.class(rows.data.labels[row]))),
    });
    section.finding(Inline::sentences([
        Some(verdict),
        truth,
        machine.replay.as_ref().map(|_| say!("explain-f-not-replayed")),
    ]));
    section.add(Block::Figure(FigureId::Boundary));
    (section, Value::One(f))
}
