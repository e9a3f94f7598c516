//! Prediction and accuracy, and with more than two classes the table of pairs.

use super::numbers::{WHOLE_ROWS, beside_one, ends, percent, short, sum};
use super::{Lesson, Solved};
use crate::data::{counted, shortened};
use crate::document::{Block, Section, Table, literal, say};

pub fn section(solved: Solved) -> Section {
    let (trace, machine) = (solved.trace, solved.machine);
    let mut section = Section::new("Prediction");
    let decides = if trace.machines.len() > 1 { " this pair's vote" } else { "" };
    let (negative, positive) = (solved.class(machine.classes.0), solved.class(machine.classes.1));
    say!(
        section,
        Prose,
        "A new point is compared with each support vector, and the sign of $f$ decides{decides}: below 0 is {negative}, and otherwise it is {positive}."
    );
    if trace.machines.len() > 1 {
        say!(
            section,
            Prose,
            "Every pair casts such a vote, and the class with the most wins. A tie goes to the class listed first."
        );
        section.add(pairs(*solved));
    }
    let Some(model) = &trace.model else {
        say!(section, Finding, "Some pair has no answer, so nothing is predicted.");
        return section;
    };
    let is_tested = !trace.split.test.is_empty();
    let rows = if is_tested { &trace.split.test } else { &trace.split.train };
    let predicted = if is_tested { trace.predicted.clone() } else { trace.training_predictions().unwrap_or_default() };
    let (right, kind) = (trace.count_right(rows, &predicted), if is_tested { "test" } else { "training" });
    if let (Some(decision), true) = (&machine.decision, is_tested) {
        let f = model.decisions(&trace.x, &rows[..1]).row(0)[trace.traced];
        say!(section, Prose, "For the first test row, row {}:", trace.data.numbers[rows[0]]);
        say!(
            section,
            Worked,
            "f(x) = Σᵢ αᵢ yᵢ K(xᵢ, x) + b = {} = {}",
            sum([beside_one(f - decision.intercept), beside_one(decision.intercept)], 2),
            beside_one(f)
        );
        by_row(&mut section, *solved, &predicted);
    }
    say!(section, Prose, "The confusion matrix counts the {kind} rows by their class and their prediction:");
    section.add(confusion(*solved, rows, &predicted));
    let share = right as f64 / rows.len() as f64;
    section.add(Block::Facts(vec![format!("{}: {share:?}", if is_tested { "Accuracy" } else { "Training accuracy" })]));
    let caution =
        if is_tested { "" } else { " The model was fitted to these rows, so this says little about new ones." };
    say!(
        section,
        Finding,
        "That is {right} of {}, or {}.{caution}",
        counted(rows.len(), &format!("{kind} row")),
        percent(share)
    );
    section.add(Block::Figure("boundary"));
    section
}

fn pairs(lesson: Lesson) -> Block {
    let machines = &lesson.trace.machines;
    let mut table = Table::new(3, ["$y = −1$", "$y = +1$", "rows", "support", "$b$", "objective"]);
    for place in ends(machines.len(), if lesson.detail.full { usize::MAX } else { WHOLE_ROWS }, (10, 5)) {
        let Some(machine) = place.map(|at| &machines[at]) else {
            table.push_gap();
            continue;
        };
        let class = |class: usize| literal(&shortened(&lesson.trace.data.classes[class], 15));
        let results = machine.answer().map_or(["no answer".into(), String::new(), String::new()], |answer| {
            [
                answer.support_vectors().len().to_string(),
                beside_one(answer.intercept.value),
                short(answer.optimum.certificate.objective),
            ]
        });
        table.push(
            None,
            [class(machine.classes.0), class(machine.classes.1), machine.y.len().to_string()]
                .into_iter()
                .chain(results),
        );
    }
    Block::Table(table)
}

/// Every test row where there is room, and otherwise the first few that were predicted wrongly.
fn by_row(section: &mut Section, lesson: Lesson, predicted: &[usize]) {
    let (trace, test) = (lesson.trace, &lesson.trace.split.test);
    let mut shown: Vec<usize> = (0..test.len()).collect();
    let mut table = Table::new(2, ["test row", "class", "predicted", "result"]);
    table.is_ranked = !lesson.lists_all(test.len());
    shown.retain(|&at| !table.is_ranked || predicted[at] != trace.data.labels[test[at]]);
    let most = if table.is_ranked { 8 } else { shown.len() };
    for &at in shown.iter().take(most) {
        let (row, class) = (test[at], trace.data.labels[test[at]]);
        let result = if predicted[at] == class { "right" } else { "wrong" };
        table.push(
            Some(row),
            [trace.data.numbers[row].to_string(), lesson.class(class), lesson.class(predicted[at]), result.into()],
        );
    }
    if shown.len() > most {
        table.push_gap();
    }
    if !shown.is_empty() {
        section.blocks.extend(table.is_ranked.then(|| Block::Finding("The test rows that it gets wrong:".into())));
        section.add(Block::Table(table));
    }
}

fn confusion(lesson: Lesson, rows: &[usize], predicted: &[usize]) -> Block {
    let classes = lesson.trace.data.classes.len();
    let mut counts = vec![vec![0usize; classes]; classes];
    rows.iter().zip(predicted).for_each(|(&row, &class)| counts[lesson.trace.data.labels[row]][class] += 1);
    let mut table =
        Table::new(1, ["class / predicted".into()].into_iter().chain((0..classes).map(|class| lesson.class(class))));
    for (class, counts) in counts.iter().enumerate() {
        table.push(None, [lesson.class(class)].into_iter().chain(counts.iter().map(usize::to_string)));
    }
    Block::Table(table)
}
