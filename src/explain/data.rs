//! The data section: what was read, what was decided, and what is being sought.

use super::numbers::{alike, ends, signed, typeset};
use super::{Lesson, paragraphs};
use crate::data::{ColumnName, Note, Useless, counted, some_of};
use crate::document::{Block, Section, Table, literal, say};
use crate::params::Scale;

pub fn section(lesson: Lesson) -> Section {
    let (trace, data) = (lesson.trace, lesson.trace.data);
    let mut section = Section { is_given: true, ..Section::new("Data") };
    section.blocks.extend(paragraphs(&lesson.job.notes.intro).map(Block::Prose));
    let (train, test) = (trace.split.train.len(), trace.split.test.len());
    let split = match (test, data.from_test_file) {
        (0, _) => format!("All {train} rows are used for training."),
        (_, 0) => format!("Of {} rows, {train} are for training and {test} held out for testing.", data.len()),
        _ => {
            format!("The {train} rows are for training, and the test file gives {} for testing.", counted(test, "row"))
        }
    };
    let features = format!(
        "{}: {}.",
        counted(data.features.len(), "feature"),
        some_of(&data.features, if lesson.detail.full { usize::MAX } else { 8 })
    );
    let scale = match trace.params.scale {
        Scale::None => None,
        Scale::Unit => Some("Each row is scaled to length 1."),
        Scale::Standard => Some("Each feature is scaled to mean 0 and deviation 1 on the training rows."),
        Scale::Minmax => Some("Each feature is scaled to run from −1 to 1 on the training rows."),
    };
    let notes: Vec<String> = data.notes.iter().map(note).collect();
    let decided = notes.iter().map(String::as_str).chain([features.as_str(), split.as_str()]).chain(scale);
    section.add(Block::List(decided.map(literal).collect()));
    section.add(classes(lesson));
    if trace.machines.len() > 1 {
        let (negative, positive) = (lesson.class(lesson.machine.classes.0), lesson.class(lesson.machine.classes.1));
        say!(
            section,
            Prose,
            "An SVM tells two classes apart, so one is trained for each of the {} pairs and they vote. The six stages follow {negative} against {positive}; `--pair A,B` picks another.",
            trace.machines.len()
        );
    }
    section.add(Block::Facts(vec![format!("n_samples={}, n_features={}", lesson.n(), data.features.len())]));
    section.add(points(lesson));
    say!(
        section,
        Prose,
        "The aim is a function $f$ that is positive for the points with $y = +1$ and negative for those with $y = −1$. Its boundary is where $f(x) = 0$, and its margin is the band between $f(x) = −1$ and $f(x) = +1$. An SVM makes that band as wide as it can while keeping points out of it. It does so by finding one number for each training point, its multiplier $αᵢ$:"
    );
    say!(section, Formula, "f(x) = Σᵢ αᵢ yᵢ K(xᵢ, x) + b");
    section.add(Block::Figure("data"));
    section
}

fn classes(lesson: Lesson) -> Block {
    let (trace, pair) = (lesson.trace, lesson.machine.classes);
    let mut table = Table::new(1, ["class", "$y$", "training rows", "test rows"]);
    for class in 0..trace.data.classes.len() {
        let count = |rows: &[usize]| rows.iter().filter(|&&row| trace.data.labels[row] == class).count().to_string();
        let y = if class == pair.0 {
            signed(-1.0)
        } else if class == pair.1 {
            signed(1.0)
        } else {
            String::new()
        };
        table.push(None, [lesson.class(class), y, count(&trace.split.train), count(&trace.split.test)]);
    }
    Block::Table(table)
}

/// The training points as the kernel sees them.
fn points(lesson: Lesson) -> Block {
    let (n, width, k) = (lesson.n(), lesson.trace.x.width(), lesson.k());
    let down = ends(n, if lesson.lists_all(n) { n } else { 0 }, (3, 1));
    let across = ends(width, if lesson.detail.full { width } else { 4 }, (2, 1));
    let name = |feature: &Option<usize>| match *feature {
        Some(feature) if lesson.trace.data.features[feature].chars().count() <= 12 => lesson.feature(feature),
        Some(feature) => format!("feature {}", feature + 1),
        None => "…".into(),
    };
    let mut table =
        Table::new(2, ["$i$".into(), "row".into()].into_iter().chain(across.iter().map(name)).chain(["$y$".into()]));
    let column =
        |feature: usize| alike(&down.iter().flatten().map(|&i| k.point(i)[feature]).collect::<Vec<_>>()).into_iter();
    let mut columns: Vec<_> = across.iter().map(|feature| feature.map(column)).collect();
    for place in &down {
        let Some(i) = *place else {
            table.push_gap();
            continue;
        };
        let values =
            columns.iter_mut().map(|column| column.as_mut().and_then(Iterator::next).map_or("…".into(), typeset));
        table.push(Some(k.members[i]), lesson.stub(i).into_iter().chain(values).chain([signed(lesson.machine.y[i])]));
    }
    Block::Table(table)
}

pub fn note(note: &Note) -> String {
    match note {
        Note::Label { column, rivals } if rivals.is_empty() => format!("The label is {column}."),
        Note::Label { column, rivals } => {
            format!("The label is {column}, but could be {}; --label picks another.", some_of(rivals, 4))
        }
        Note::Libsvm => "LIBSVM format: the label comes first, and a feature that is not listed is 0.".into(),
        Note::Sheet(name) => format!("Read the sheet {name}."),
        Note::NotData(lines) => format!(
            "Not read as data: {}.",
            some_of(lines.iter().map(|(line, text)| format!("line {line} ({text})")), 4)
        ),
        Note::Dropped(column, why) => format!(
            "Dropped {column}: {}.",
            match why {
                Useless::Empty => "it is empty",
                Useless::Id => "it only seems to identify the rows; --features can keep it",
                Useless::Dates => "it holds dates or times",
                Useless::Remarks => "it holds only remarks",
                Useless::Marked => "the file marks it as no feature",
            }
        ),
        Note::DroppedAsAsked(names) => format!("Dropped as asked: {}.", some_of(names, 8)),
        Note::Skipped(rows) => {
            format!("With a missing value, and so skipped: {} ({}).", counted(rows.len(), "row"), some_of(rows, 12))
        }
        Note::GapsIn(column, rows) => format!("--drop {} would keep {rows} of them.", column.number),
        Note::Filled { values, rows } => {
            format!("Filled {} in {}.", counted(*values, "missing value"), counted(*rows, "row"))
        }
        Note::Merged(column, groups) => format!(
            "In {}, taken as one value: {}.",
            column.as_ref().map_or("the labels".into(), ColumnName::to_string),
            some_of(groups.iter().map(|group| group.join(" = ")), 6)
        ),
        Note::Expanded(columns) => format!(
            "Text columns became one 0/1 feature for each value: {}.",
            some_of(columns.iter().map(|(name, count)| format!("{name} ({count})")), 10)
        ),
        Note::UnknownValue(name, rows) => {
            format!("In {}, {name} has a value that DATA lacks, so all its features are 0.", counted(*rows, "row"))
        }
        Note::UnknownFeatures(rows) => {
            format!("Features that the training file lacks were left out of {}.", counted(*rows, "row"))
        }
        Note::InTestFile(inner) => format!("Test file: {}", self::note(inner)),
    }
}
