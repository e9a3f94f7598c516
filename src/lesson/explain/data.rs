//! The data section: what was read, and what was decided.

use crate::data::scale::Scale;
use crate::data::{ColumnName, Dataset, Fault, Note, Useless, shortened};
use crate::error::Setting;
use crate::lesson::Lesson;
use crate::lesson::arrays::{alike, cell, ends};
use crate::lesson::document::{Block, Fact, Section, Table};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::signed;
use crate::lesson::words::{Inline, say};
use crate::stages::Goal;

/// Only what was decided while reading.
pub fn notice(data: &Dataset) -> Section {
    let mut section = Section { is_about_the_data: true, ..Section::new(say!("data-title")) };
    section.blocks.extend((!data.notes.is_empty()).then(|| Block::Notice(data.notes.iter().map(note).collect())));
    section
}

pub fn section(lesson: Lesson) -> Section {
    let (data, rows) = (lesson.data(), lesson.fit.rows);
    let mut section = notice(data);
    section.blocks.splice(0..0, lesson.authored.notes.intro.iter().cloned());
    let (train, test, count) = (rows.split.train.len(), rows.split.test.len(), data.features.len());
    let names = data.features.iter().map(|name| shortened(name, 60));
    let features = match data.is_kernel() {
        true => say!("data-kernel", count),
        false => say!(
            "data-features",
            count,
            names = Inline::some_of(names, if lesson.detail.full { usize::MAX } else { 8 })
        ),
    };
    let split = match (test, data.from_test_file) {
        (0, _) => say!("data-all-training", train),
        (_, 0) => say!("data-held-out", all = data.len(), train, test),
        _ => say!("data-test-file", train, test),
    };
    let scale = match rows.params.scale {
        Scale::None => None,
        Scale::Unit => Some(say!("data-scale-unit")),
        Scale::Standard => Some(say!("data-scale-standard")),
        Scale::Minmax => Some(say!("data-scale-minmax")),
    };
    let normal = rows.normal_class().map(|class| say!("data-normal-class", class = lesson.class(class)));
    section.add(Block::List([features, split].into_iter().chain(scale).chain(normal).collect()));
    let sizes = if data.is_kernel() {
        format!("n_samples={}", lesson.n())
    } else {
        format!("n_samples={}, n_features={count}", lesson.n())
    };
    let mut facts = vec![Fact { name: sizes.into(), value: None }];
    if lesson.goal() == Goal::Classify {
        section.add(classes(lesson));
    }
    if lesson.has_pairs() {
        let ((negative, positive), pairs) = (lesson.classes(), lesson.fit.machines.len());
        section.text(say!("data-pairs", pairs, negative, positive, option = Inline::setting(Setting::Pair, "A,B")));
        facts.insert(0, Fact::new(say!("fact-pair"), say!("fact-pair-value", negative, positive, pairs)));
    }
    section.add(Block::Facts(facts));
    section.add(points(lesson));
    section.add(Block::Figure(FigureId::Data));
    section
}

fn column(column: &ColumnName) -> Inline {
    match column.name.as_str() {
        "" => say!("column", number = column.number),
        name => say!("column-named", number = column.number, name = shortened(name, 40)),
    }
}

pub fn note(decided: &Note) -> Inline {
    let names = |names: &[String], most: usize| Inline::some_of(names.iter().map(|name| shortened(name, 60)), most);
    match decided {
        Note::Label { column: label, rivals } | Note::Target { column: label, rivals } => {
            let (column, is_target) = (column(label), matches!(decided, Note::Target { .. }));
            let doubt = rivals.first().map(|first| {
                let option = Inline::setting(Setting::Label, first.number);
                say!("note-rivals", rivals = Inline::some_of(rivals.iter().map(self::column), 4), option)
            });
            Inline::sentences([
                Some(if is_target { say!("note-target", column) } else { say!("note-label", column) }),
                doubt,
            ])
        }
        Note::NoLabel(None) => say!("note-no-label", option = Inline::setting(Setting::Label, "")),
        Note::NoLabel(Some(likely)) => {
            let [label, drop] = [Setting::Label, Setting::Drop].map(|setting| Inline::setting(setting, likely.number));
            say!("note-label-as-feature", column = column(likely), label, drop)
        }
        Note::Libsvm => say!("note-libsvm"),
        Note::Sheet(name) => say!("note-sheet", name),
        Note::NotData(lines) => {
            say!(
                "note-not-data",
                lines = Inline::some_of(lines.iter().map(|(line, text)| say!("note-line", line, text)), 4)
            )
        }
        Note::Dropped(dropped, reason) => {
            let column = column(dropped);
            match reason {
                Useless::Empty => say!("note-dropped-empty", column),
                Useless::Id => say!("note-dropped-id", column, option = Inline::setting(Setting::Features, "")),
                Useless::Dates => say!("note-dropped-dates", column),
                Useless::Remarks => say!("note-dropped-remarks", column),
                Useless::Marked => say!("note-dropped-marked", column),
            }
        }
        Note::DroppedAsAsked(dropped) => say!("note-dropped-as-asked", names = names(dropped, 8)),
        Note::Skipped(rows) => {
            say!("note-skipped", count = rows.len(), rows = Inline::some_of(rows.iter().copied(), 12))
        }
        Note::GapsIn(culprit, count) => {
            let (drop, fill) =
                (Inline::setting(Setting::Drop, culprit.number), Inline::setting(Setting::Missing, "fill"));
            say!("note-gaps-in", column = column(culprit), count, drop, fill)
        }
        Note::Filled { values, rows } => say!("note-filled", values, rows),
        Note::Merged(place, groups) => {
            let groups = names(&groups.iter().map(|spellings| spellings.join(" = ")).collect::<Vec<_>>(), usize::MAX);
            match place {
                Some(place) => say!(
                    "note-merged",
                    column = column(place),
                    groups,
                    option = Inline::setting(Setting::Categorical, place.number)
                ),
                None => say!("note-merged-labels", groups),
            }
        }
        Note::Expanded(columns) => {
            say!(
                "note-expanded",
                columns = Inline::some_of(
                    columns.iter().map(|(name, count)| format!("{} ({count})", shortened(name, 40))),
                    10
                )
            )
        }
        Note::UnusedName(name) => say!("note-unused-name", name),
        Note::UnknownValue(name, count) => say!("note-unknown-value", name, count),
        Note::UnknownFeatures(count) => say!("note-unknown-features", count),
        Note::Placeholder(label) => say!("note-placeholder", label),
        Note::Unlabelled(count) => say!("note-unlabelled", count),
        Note::InTestFile(inner) => say!("note-test-file", note = note(inner)),
    }
}

/// Why a row has no prediction.
pub fn fault(fault: &Fault) -> Inline {
    match fault {
        Fault::Gap(place) => say!("unusable-gap", column = column(place)),
        Fault::NotANumber(place, text) => say!("unusable-text", column = column(place), text),
        Fault::Malformed(line) => say!("unusable-line", line),
        Fault::Overflow => say!("unusable-overflow"),
    }
}

pub fn how_to_fill() -> Inline {
    say!("predict-fill", option = Inline::setting(Setting::Missing, "fill"))
}

fn classes(lesson: Lesson) -> Block {
    let (data, split, pair) = (lesson.data(), lesson.fit.rows.split, lesson.machine().classes);
    let (train, test) = (data.class_counts(&split.train), data.class_counts(&split.test));
    let mut table =
        Table::new(1, [say!("head-class"), math!("y").into(), say!("head-training-rows"), say!("head-test-rows")]);
    for class in 0..data.classes.len() {
        let y = [(pair.0, -1.0), (pair.1, 1.0)].into_iter().find(|side| side.0 == class).map(|side| signed(side.1));
        table.push(
            None,
            [lesson.class(class), y.map_or(Inline::EMPTY, Expr::into_number), train[class].into(), test[class].into()],
        );
    }
    Block::Table(table)
}

/// The training points as the kernel sees them.
fn points(lesson: Lesson) -> Block {
    let (n, k, features) = (lesson.n(), &lesson.qp().k, &lesson.data().features);
    let width = if lesson.data().is_kernel() { 0 } else { features.len() };
    let down = ends(n, if lesson.lists_all(n) { n } else { 0 }, (3, 1));
    let across = ends(width, if lesson.detail.full { width } else { 4 }, (2, 1));
    let name = |feature: &Option<usize>| match *feature {
        Some(feature) if features[feature].chars().count() <= 12 => lesson.feature(feature),
        Some(feature) => say!("feature", number = feature + 1),
        None => Table::gap(),
    };
    let head = [math!("i").into(), say!("head-row")].into_iter().chain(across.iter().map(name)).chain(lesson.y_name());
    let mut table = Table::new(2, head);
    let column =
        |feature: usize| alike(&down.iter().flatten().map(|&i| k.point(i)[feature]).collect::<Vec<_>>()).into_iter();
    let mut columns: Vec<_> = across.iter().map(|feature| feature.map(column)).collect();
    for place in &down {
        let Some(i) = *place else {
            table.push_gap();
            continue;
        };
        let values =
            columns.iter_mut().map(|column| column.as_mut().and_then(Iterator::next).map_or(Table::gap(), cell));
        let y = lesson.y_name().map(|_| lesson.y(i).into_number());
        table.push(Some(k.members[i]), lesson.stub(i).into_iter().chain(values).chain(y));
    }
    Block::Table(table)
}
