//! Prediction and how good it is, and with more than two classes the table of pairs.

use crate::data::shortened;
use crate::lesson::arrays::{WHOLE_ROWS, ends};
use crate::lesson::document::{Block, Fact, Section, Table, Worked};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::{in_column, percent, precise, short, to_places};
use crate::lesson::words::{Inline, say};
use crate::lesson::{Lesson, Solved};
use crate::stages::Goal;
use crate::study::machine::support_rows;
use crate::study::scores::Predictions;
use crate::study::trace::Scored;

/// Rows listed where there is no room for all.
const MOST_LISTED: usize = 8;

pub fn section(solved: Solved) -> Section {
    let mut section = Section::new(say!("prediction-title"));
    section.text(match solved.goal() {
        Goal::Classify => {
            let (negative, positive) = solved.classes();
            say!("prediction-sign", is_pair = solved.has_pairs(), negative, positive)
        }
        Goal::Regress => say!("prediction-value"),
        Goal::Enclose => say!("prediction-inside"),
    });
    if solved.has_pairs() {
        section.text(say!("prediction-vote"));
        section.add(pairs(*solved));
    }
    let Some(Scored { model, predictions, is_test, .. }) = solved.fit.scored else {
        section.finding(say!("prediction-none"));
        return section;
    };
    if solved.has_pairs() {
        let (count, n) = (support_rows(solved.fit.machines).len(), solved.fit.rows.split.train.len());
        section.add(Block::Facts(vec![Fact::new(say!("fact-all-support"), say!("fact-support-count", count, n))]));
    }
    if *is_test {
        let own = solved.fit.traced();
        let (f, b) =
            (model.values(&solved.fit.rows.x, &predictions.rows[..1]).row(0)[own], model.decisions.intercept(own));
        section.text(say!("prediction-first-row", row = solved.data().numbers[predictions.rows[0]]));
        let parts = Expr::sum([solved.decimal_level(f - b), solved.decimal_level(b)], 2);
        section.add(Worked::new(math!("f(x)"), [solved.f_formula(), parts, solved.decimal_level(f)]));
    }
    if *is_test || solved.goal() == Goal::Enclose {
        by_row(&mut section, solved, predictions, *is_test);
    }
    let mut findings = match solved.goal() {
        Goal::Regress => errors(&mut section, solved, predictions, *is_test),
        Goal::Classify => accuracy(&mut section, *solved, predictions, *is_test),
        Goal::Enclose => outliers(&mut section, *solved, predictions, *is_test),
    };
    findings.extend((!is_test).then(|| say!("prediction-caution")));
    section.finding(Inline::Sentences(findings));
    section.blocks.extend(unlabelled(solved));
    section.add(Block::Figure(FigureId::Boundary));
    section
}

/// The test rows that have no label.
pub fn unlabelled(solved: Solved) -> Vec<Block> {
    let Some((scored, new)) = solved.fit.scored.zip(solved.data().unlabelled.as_ref()) else { return Vec::new() };
    let (has_f, has_class) = (!solved.has_pairs(), solved.goal() != Goal::Regress);
    let head = [
        Some(say!("head-test-row")),
        has_f.then(|| math!("f(x)").into()),
        has_class.then(|| say!("head-predicted")),
        scored.calibration.as_ref().map(|_| say!("head-its-probability")),
    ];
    let (mut table, count) = (Table::new(1, head.into_iter().flatten()), new.usable.len());
    let listed = if solved.lists_all(count) { count } else { MOST_LISTED };
    for (row, guess) in new.usable.iter().zip(&scored.unlabelled).take(listed) {
        let mut cells = vec![Inline::from(row + 1)];
        if let Some(guess) = guess {
            cells.extend(guess.f.map(|f| in_column(solved.decimal_level(f), solved.places_of_f())));
            cells.extend(has_class.then(|| outcome(*solved, guess.class)));
            cells.extend(guess.probabilities.get(guess.class).map(|p| Inline::Number(format!("{p:.3}"))));
        }
        cells.resize(table.head.len(), Inline::Number("–".into()));
        table.push(None, cells);
    }
    if listed < count {
        table.push_gap();
    }
    vec![Block::Text(say!("prediction-unlabelled", is_all = listed == count)), Block::Table(table)]
}

/// A class, or for one-class inside or outside.
pub fn outcome(lesson: Lesson, class: usize) -> Inline {
    if lesson.goal() == Goal::Enclose { say!("prediction-side", is_inside = class == 1) } else { lesson.class(class) }
}

fn accuracy(section: &mut Section, lesson: Lesson, predictions: &Predictions, is_test: bool) -> Vec<Inline> {
    let Some(share) = predictions.accuracy() else { return Vec::new() };
    let classes = lesson.fit.rows.outcomes();
    section.text(say!("prediction-confusion", is_test));
    let mut table =
        Table::new(1, [say!("head-confusion")].into_iter().chain((0..classes).map(|class| outcome(lesson, class))));
    for (class, counts) in predictions.confusion(classes).into_iter().enumerate() {
        table.push(None, [outcome(lesson, class)].into_iter().chain(counts.into_iter().map(Inline::from)));
    }
    section.add(Block::Table(table));
    section.add(Block::Facts(vec![Fact::new(say!("fact-accuracy", is_test), format!("{share:?}"))]));
    let right = say!(
        "prediction-right",
        right = predictions.right(),
        all = predictions.rows.len(),
        is_test,
        share = percent(share)
    );
    let baseline = predictions.baseline(lesson.fit.rows);
    let baseline =
        baseline.map(|(class, share)| say!("prediction-baseline", class = lesson.class(class), share = percent(share)));
    [right].into_iter().chain(baseline).collect()
}

fn outliers(section: &mut Section, lesson: Lesson, predictions: &Predictions, is_test: bool) -> Vec<Inline> {
    let (count, n) = (predictions.outliers(), predictions.rows.len());
    section.add(Block::Facts(vec![Fact::new(say!("fact-outliers", is_test), say!("fact-support-count", count, n))]));
    let share =
        say!("prediction-outside", share = percent(count as f64 / n as f64), nu = short(lesson.fit.rows.params.nu));
    accuracy(section, lesson, predictions, is_test).into_iter().chain([share]).collect()
}

fn errors(section: &mut Section, solved: Solved, predictions: &Predictions, is_test: bool) -> Vec<Inline> {
    let Some(errors) = predictions.errors() else { return Vec::new() };
    let sizes = [(say!("fact-rmse", is_test), errors.rmse), (say!("fact-mae", is_test), errors.mae)];
    let mut facts: Vec<Fact> =
        sizes.map(|(name, size)| Fact::new(name, solved.decimal_level(size).into_ascii())).into();
    facts.extend(errors.r2.map(|r2| Fact::new(say!("fact-r2", is_test), to_places(r2, 3).into_ascii())));
    section.add(Block::Facts(facts));
    vec![say!("prediction-errors", all = predictions.rows.len())]
}

fn pairs(lesson: Lesson) -> Block {
    let machines = lesson.fit.machines;
    let sides = [math!("y = −1").into(), math!("y = +1").into()];
    let mut table = Table::new(
        3,
        sides.into_iter().chain([say!("head-rows"), say!("head-support"), math!("b").into(), say!("fact-objective")]),
    );
    for place in ends(machines.len(), if lesson.detail.full { usize::MAX } else { WHOLE_ROWS }, (10, 5)) {
        let Some(pair) = place.map(|at| lesson.through(at)) else {
            table.push_gap();
            continue;
        };
        let class = |class: usize| Inline::from(shortened(&lesson.data().classes[class], 15));
        let results = pair.solved().map_or([say!("prediction-no-answer"), Inline::EMPTY, Inline::EMPTY], |solved| {
            [solved.answer.support_vectors().len().into(), solved.b().into_number(), solved.objective().into_number()]
        });
        let (negative, positive) = pair.machine().classes;
        table.push(None, [class(negative), class(positive), pair.n().into()].into_iter().chain(results));
    }
    Block::Table(table)
}

/// Every test row where there is room. Otherwise the first few that are wrong, the worst fitted, or the furthest out.
fn by_row(section: &mut Section, solved: Solved, predictions: &Predictions, is_test: bool) {
    let (Predictions { rows, f, classes, true_classes, targets, .. }, goal) = (predictions, solved.goal());
    let results = match goal {
        Goal::Classify => [say!("head-class"), say!("head-predicted"), say!("head-result")].to_vec(),
        Goal::Regress => [math!("t"), math!("f(x)"), math!("t − f(x)")].map(Inline::from).to_vec(),
        Goal::Enclose => [math!("f(x)").into(), say!("head-predicted")].to_vec(),
    };
    let head = [if is_test { say!("head-test-row") } else { say!("head-row") }].into_iter().chain(results);
    let mut table = Table::new(if goal == Goal::Enclose { 1 } else { 2 }, head);
    let is_ranked = !solved.lists_all(rows.len()) || !is_test;
    let mut shown: Vec<usize> = (0..rows.len()).collect();
    if is_ranked {
        let badness = |at: usize| match goal {
            Goal::Classify => f64::from(predictions.is_wrong(at)),
            Goal::Regress => (targets[at] - f[at]).abs(),
            Goal::Enclose => -f[at],
        };
        shown.retain(|&at| badness(at) > 0.0);
        shown.sort_by(|&a, &b| badness(b).total_cmp(&badness(a)));
    }
    let most = if is_ranked && !solved.lists_all(rows.len()) { MOST_LISTED } else { shown.len() };
    for &at in shown.iter().take(most) {
        let level = |value: f64| in_column(solved.decimal_level(value), solved.places_of_f());
        let cells = match goal {
            Goal::Classify => {
                vec![
                    solved.class(true_classes[at]),
                    solved.class(classes[at]),
                    say!("prediction-result", is_wrong = predictions.is_wrong(at)),
                ]
            }
            Goal::Regress => vec![precise(targets[at]).into_number(), level(f[at]), level(targets[at] - f[at])],
            Goal::Enclose => vec![level(f[at]), outcome(*solved, classes[at])],
        };
        table.push(Some(rows[at]), [solved.data().numbers[rows[at]].into()].into_iter().chain(cells));
    }
    if shown.len() > most {
        table.push_gap();
    }
    if !shown.is_empty() {
        section.blocks.extend(is_ranked.then(|| Block::Finding(say!("prediction-listed", goal))));
        section.add(Block::Table(table));
    }
}
