//! `svm-trace explain`: one number as a formula, then with the numbers put in, then its value.

use super::numbers::{WHOLE_ROWS, beside_one, factor, precise, short, signed, sub, sum, tuple};
use super::query::Query;
use super::{Lesson, Solved, diagnoses, intercept, kernel, objective, state_rule, support};
use crate::data::{counted, some_of};
use crate::document::{Block, Section, Table, say};
use crate::error::{Result, bail, error};
use crate::model::winner;
use crate::points::Points;
use crate::stages::support::State;
use serde_json::{Value, json};

/// The explanation, and the value explained. `None` if it needs an answer and there is none.
pub fn explain(lesson: Lesson, query: &Query) -> Result<Option<(Section, Value)>> {
    let position = |number: usize| match number <= lesson.n() {
        true => Ok(number - 1),
        false => Err(error!(
            "there is no training point {number}: they are numbered from 1 to {}, as i is in the trace.",
            lesson.n()
        )),
    };
    Ok(Some(match (query, lesson.solved()) {
        (&Query::K(i, j), _) => entry(lesson, position(i)?, position(j)?, false),
        (&Query::P(i, j), _) => entry(lesson, position(i)?, position(j)?, true),
        (_, None) => return Ok(None),
        (&Query::Alpha(i), Some(solved)) => alpha(solved, position(i)?),
        (Query::W, Some(solved)) => w(solved)?,
        (Query::B, Some(solved)) => {
            let mut section = Section::new("The intercept b");
            intercept::add_b(&mut section, solved);
            intercept::add_original_units(&mut section, solved);
            section.add(Block::Figure("intercept"));
            (section, json!(solved.answer.intercept.value))
        }
        (&Query::Row(number), Some(solved)) => {
            let data = lesson.trace.data;
            let Some(row) = data.numbers[..data.len() - data.from_test_file].iter().position(|&known| known == number)
            else {
                bail!("row {number} is not among the rows in use. Those are {}.", some_of(&data.numbers, 6));
            };
            prediction(solved, &format!("f at row {number}"), data.x.row(row), Some(data.labels[row]))
        }
        (Query::Point(point), Some(solved)) => {
            let features = &lesson.trace.data.features;
            if point.len() != features.len() {
                bail!(
                    "the point has {}, and needs {}: {}.",
                    counted(point.len(), "value"),
                    features.len(),
                    some_of(features, 12)
                );
            }
            if !lesson.trace.kernel.value(point, point).is_finite() {
                bail!("the kernel overflows at this point. Give values of the same size as the data's.");
            }
            prediction(solved, "f at a new point", point, None)
        }
    }))
}

fn coordinates(point: &[f64]) -> String {
    tuple(point.iter().map(|&value| precise(value)))
}

fn entry(lesson: Lesson, i: usize, j: usize, is_p: bool) -> (Section, Value) {
    let k = lesson.k();
    let mut section = Section::new(format!("{}[{},{}]", if is_p { "P" } else { "K" }, i + 1, j + 1));
    if is_p {
        say!(section, Formula, "{}", objective::DEFINITION);
    }
    section.add(kernel::definition(lesson));
    let scaled = if lesson.trace.params.scale == crate::Scale::None { "" } else { ", after scaling" };
    say!(section, Prose, "This compares {} with {}{scaled}:", lesson.point(i), lesson.point(j));
    say!(section, Formula, "x{} = {}\nx{} = {}", sub(i), coordinates(k.point(i)), sub(j), coordinates(k.point(j)));
    section.blocks.extend(kernel::worked(lesson, i, j));
    if is_p {
        section.add(objective::worked(lesson, i, j));
    } else {
        kernel::through_feature_map(&mut section, lesson, i, j);
    }
    section.add(Block::Figure("kernel"));
    (section, json!(if is_p { lesson.objective().p(i, j) } else { k.entry(i, j) }))
}

fn alpha(solved: Solved, i: usize) -> (Section, Value) {
    let (answer, s, y) = (solved.answer, sub(i), solved.machine.y[i]);
    let mut section = Section::new(format!("alpha[{}]", i + 1));
    say!(
        section,
        Prose,
        "A multiplier is set by where its point lies. This is {}, with $y{s} = {}$.",
        solved.point(i),
        signed(y)
    );
    say!(section, Formula, "yᵢ·f(xᵢ) = yᵢ (Σⱼ αⱼ yⱼ K[j,i] + b)");
    section.add(support::worked_margin(solved, i));
    let (multiplier, place) = state_rule(answer.states[i], solved.bounds().is_hard());
    let reason = match answer.states[i] {
        State::Zero => {
            "The other points already keep this one out of the margin, so it has no need to push. Deleting it would change nothing."
        }
        State::Free => "It pushes just hard enough to stay on the margin's edge.",
        State::AtC => "It pushes as hard as $C$ allows, and that is not enough to carry it clear of the margin.",
    };
    say!(section, Finding, "${place}$ goes with ${multiplier}$. {reason}");
    let (own, alpha) = (solved.k().entry(i, i), answer.optimum.alpha[i]);
    if answer.states[i] == State::Free && own > 0.0 {
        let rest = short(solved.machine.margin(answer, i) - alpha * own);
        say!(
            section,
            Finding,
            "Its own term adds $α{s} K[{0},{0}]$ to $y·f(x)$. The other terms and $b$ come to ${rest}$, and the total must be 1:",
            i + 1
        );
        say!(section, Worked, "α{s} = (1 − {}) / {} = {}", factor(&rest), factor(&short(own)), solved.alpha(i));
    } else {
        say!(section, Worked, "α{s} = {}", solved.alpha(i));
    }
    if let Some(freedom) = answer.optimum.freedom.as_ref().filter(|freedom| freedom.iter().any(|&(k, _)| k == i)) {
        say!(section, Finding, "This value is one of many. {}", diagnoses::what_may_vary(*solved, freedom));
    }
    section.add(Block::Figure("alpha"));
    (section, json!(alpha))
}

fn w(solved: Solved) -> Result<(Section, Value)> {
    let (Some(w), k) = (&solved.answer.optimum.w, solved.k()) else {
        bail!(
            "only the linear kernel has a w that can be listed, and this is the {} kernel. Ask for f[ROW], or use --kernel linear.",
            solved.trace.params.kernel.name()
        );
    };
    let mut section = Section::new("The weight vector w");
    say!(
        section,
        Prose,
        "$w$ is the support vectors added up, each times its multiplier and its label. It points across the margin, towards the class with $y = +1$."
    );
    let shown = if solved.detail.full { w.len() } else { w.len().min(4) };
    let mut table = Table::new(
        2,
        ["$i$".into(), "row".into(), "$α$".into(), "$y$".into()]
            .into_iter()
            .chain((0..shown).map(|feature| format!("$αy$ × {}", solved.feature(feature)))),
    );
    let weight = |i: usize| solved.answer.optimum.alpha[i] * solved.machine.y[i];
    let cells = |i: usize| {
        [solved.alpha(i), signed(solved.machine.y[i])]
            .into_iter()
            .chain(k.point(i)[..shown].iter().map(move |x| short(weight(i) * x)))
            .collect()
    };
    fill_with_largest(&mut table, solved, solved.answer.support_vectors(), weight, cells);
    section.add(Block::Table(table));
    support::add_w(&mut section, solved);
    intercept::add_original_units(&mut section, solved);
    section.add(Block::Figure("boundary"));
    Ok((section, json!(w)))
}

/// Lists a few points in order, more by falling `size`, and only the largest of very many.
fn fill_with_largest(
    table: &mut Table,
    solved: Solved,
    mut points: Vec<usize>,
    size: impl Fn(usize) -> f64,
    cells: impl Fn(usize) -> Vec<String>,
) {
    let is_cut = !solved.lists_all(points.len()) && points.len() > WHOLE_ROWS;
    if points.len() > 10 {
        points.sort_by(|&i, &j| size(j).abs().total_cmp(&size(i).abs()));
    }
    points.truncate(if is_cut { 20 } else { points.len() });
    table.is_ranked = true;
    points
        .into_iter()
        .for_each(|i| table.push(Some(solved.machine.members[i]), solved.stub(i).into_iter().chain(cells(i))));
    if is_cut {
        table.push_gap();
    }
}

fn prediction(solved: Solved, title: &str, point: &[f64], class: Option<usize>) -> (Section, Value) {
    let (trace, machine, k) = (solved.trace, solved.machine, solved.k());
    let mut section = Section::new(title);
    let typed = Points::new(point.to_vec(), point.len());
    let x = trace.scaler.apply(&typed);
    say!(
        section,
        Formula,
        "f(x) = Σᵢ αᵢ yᵢ K(xᵢ, x) + b\nK(xᵢ, x) = {}\nx = {}",
        kernel::formula(k.kernel, "xᵢ", "x"),
        coordinates(point)
    );
    if *x != typed {
        say!(section, Worked, "scaled x = {}", coordinates(x.row(0)));
    }
    say!(
        section,
        Prose,
        "Each support vector pulls towards its own class, by its multiplier times its likeness to $x$:"
    );
    let likeness: Vec<f64> = (0..k.n()).map(|i| k.kernel.value(k.point(i), x.row(0))).collect();
    let pull = |i: usize| solved.answer.optimum.alpha[i] * machine.y[i] * likeness[i];
    let mut table = Table::new(2, ["$i$", "row", "$α$", "$y$", "$K(xᵢ, x)$", "contribution"]);
    let cells = |i: usize| vec![solved.alpha(i), signed(machine.y[i]), short(likeness[i]), short(pull(i))];
    fill_with_largest(&mut table, solved, solved.answer.support_vectors(), pull, cells);
    section.add(Block::Table(table));
    let optimal = crate::model::Decision {
        w: solved.answer.optimum.w.clone(),
        ..machine.decision_of(&solved.answer.optimum.alpha, solved.answer.intercept.value)
    };
    let f = crate::model::Model::new(k.kernel, k.x, &[&optimal]).decisions(&x, &[0]).row(0)[0];
    let b = solved.answer.intercept.value;
    say!(section, Worked, "f(x) = {} = {}", sum([precise(f - b), precise(b)], 2), beside_one(f));
    let (side, vote) = if f >= 0.0 { ("not below", machine.classes.1) } else { ("below", machine.classes.0) };
    let mut verdict = format!("That is {side} 0, so the prediction is {}.", solved.class(vote));
    if let Some(model) = trace.model.as_ref().filter(|_| trace.machines.len() > 1) {
        let votes = model.votes(model.decisions(&x, &[0]).row(0));
        let tally: Vec<String> =
            votes.iter().enumerate().map(|(class, votes)| format!("{} {votes}", solved.class(class))).collect();
        verdict = format!(
            "That is {side} 0, so this pair votes for {}. All the pairs together vote: {}. The prediction is {}.",
            solved.class(vote),
            tally.join(", "),
            solved.class(winner(votes.into_iter()))
        );
    }
    say!(
        section,
        Finding,
        "{verdict}{}",
        class.map_or(String::new(), |class| format!(" The row's own class is {}.", solved.class(class)))
    );
    if machine.replay.is_some() {
        say!(section, Finding, "This is the optimal model. The recipe that you asked to replay is not used here.");
    }
    section.add(Block::Figure("boundary"));
    (section, json!(f))
}
