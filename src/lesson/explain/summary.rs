//! The model and its scores on one screen, as a report needs them.

use super::sweep::stated;
use super::{data, framed, kernel, prediction};
use crate::data::scale::Scale;
use crate::lesson::document::{Block, Document, Fact, Layout, Section, Table};
use crate::lesson::expr::math;
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::to_figures;
use crate::lesson::words::{Inline, say};
use crate::lesson::{Lesson, Solved};
use crate::stages::Goal;
use crate::study::machine::support_rows;
use crate::study::scores::Predictions;

const MOST_WEIGHTS: usize = 12;

pub fn document(lesson: Lesson) -> Document {
    let linear = lesson.solved().filter(|solved| !solved.has_pairs() && solved.machine().replay.is_none());
    let sections = [Some(data::notice(lesson.data())), Some(model(lesson)), scores(lesson), linear.and_then(weights)];
    let mut document =
        Document { layout: Layout::Report, ..framed(lesson, sections.into_iter().flatten().collect(), true) };
    if lesson.detail.has_figures && lesson.fit.scored.is_some() {
        let blocks = FigureId::OF_A_SUMMARY.map(Block::Figure).into();
        document.sections.push(Section { blocks, ..Section::new(say!("summary-figures")) });
    }
    document
}

fn model(lesson: Lesson) -> Section {
    let (rows, mut section) = (lesson.fit.rows, Section::new(say!("summary-model")));
    let (train, test) = (rows.split.train.len(), rows.split.test.len());
    let given = if lesson.qp().is_capped() { stated(&rows.params).into() } else { say!("figure-hard-margin") };
    let mut facts = vec![
        Fact::new(say!("summary-machine"), rows.params.svm.name().to_string()),
        Fact::new(say!("summary-kernel"), kernel::formula(rows.kernel, math!("x"), math!("z"))),
        Fact::new(say!("summary-settings"), given),
        Fact::new(say!("summary-scale"), format!("{:?}", rows.params.scale).to_lowercase()),
        Fact::new(say!("summary-rows"), say!("summary-rows-value", train, test)),
    ];
    let support = say!("fact-support-count", count = support_rows(lesson.fit.machines).len(), n = train);
    facts.extend(lesson.fit.scored.map(|_| Fact::new(say!("fact-support", is_pair = false), support)));
    section.add(Block::Facts(facts));
    section.blocks.extend(super::bounds::weights(lesson).filter(|_| !lesson.has_pairs()).map(Block::Text));
    section
}

fn three_places(score: Option<f64>) -> Inline {
    Inline::Number(score.map_or("–".into(), |score| format!("{score:.3}").replace('-', "−")))
}

fn scores(lesson: Lesson) -> Option<Section> {
    let (training, test, rows) = (lesson.fit.training()?, lesson.fit.test(), lesson.fit.rows);
    let mut table =
        Table::new(1, [say!("head-score"), say!("head-training")].into_iter().chain(test.map(|_| say!("head-test"))));
    let mut add = |name: Inline, score: &dyn Fn(&Predictions) -> Option<f64>, written: fn(Option<f64>) -> Inline| {
        if score(&training).is_some() {
            table
                .push(None, [name, written(score(&training))].into_iter().chain(test.map(|test| written(score(test)))));
        }
    };
    let size = |size: Option<f64>| to_figures(size.unwrap_or(0.0), 3).into_number();
    let class = training.baseline(rows).map_or(Inline::EMPTY, |(class, _)| lesson.class(class));
    let outside =
        |each: &Predictions| (rows.goal() == Goal::Enclose).then(|| each.outliers() as f64 / each.rows.len() as f64);
    add(say!("summary-accuracy"), &Predictions::accuracy, three_places);
    add(say!("summary-baseline", class), &|each| Some(each.baseline(rows)?.1), three_places);
    add(say!("summary-balanced"), &Predictions::balanced_accuracy, three_places);
    add("AUC".to_string().into(), &Predictions::auc, three_places);
    add(say!("summary-log-loss"), &Predictions::log_loss, three_places);
    add(say!("summary-outside"), &outside, three_places);
    add("RMSE".to_string().into(), &|each| Some(each.errors()?.rmse), size);
    add("MAE".to_string().into(), &|each| Some(each.errors()?.mae), size);
    add(math!("R²").into(), &|each| each.errors()?.r2, three_places);

    let mut section = Section::new(say!("summary-scores"));
    section.add(table);
    if training.accuracy().is_some() {
        section.text(say!("summary-by-class", is_test = test.is_some()));
        section.add(by_class(lesson, test.unwrap_or(&training)));
    }
    section.blocks.extend(lesson.solved().into_iter().flat_map(prediction::unlabelled));
    Some(section)
}

fn by_class(lesson: Lesson, predictions: &Predictions) -> Table {
    let classes = lesson.fit.rows.outcomes();
    let head =
        [say!("head-class"), say!("head-rows"), say!("head-precision"), say!("head-recall"), "F1".to_string().into()];
    let mut table = Table::new(2, head);
    for (class, own) in predictions.per_class(classes).into_iter().enumerate() {
        let scores = [own.precision, own.recall, own.f1].map(three_places);
        table.push(None, [prediction::outcome(lesson, class), own.rows.into()].into_iter().chain(scores));
    }
    table
}

fn weights(solved: Solved) -> Option<Section> {
    let (written, values) = (solved.w()?, solved.answer.w()?);
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[b].value.abs().total_cmp(&values[a].value.abs()));
    let mut table = Table::new(1, [say!("head-feature"), math!("w").into()]);
    for &feature in order.iter().take(if solved.detail.full { usize::MAX } else { MOST_WEIGHTS }) {
        table.push(None, [solved.feature(feature), written[feature].clone().into_number()]);
    }
    if table.rows.len() < order.len() {
        table.push_gap();
    }
    let mut section = Section::new(say!("summary-weights"));
    section.text(say!("summary-weights-intro", is_scaled = solved.fit.rows.params.scale != Scale::None));
    section.add(table);
    section.add(Block::Facts(vec![Fact::new(solved.name("intercept"), solved.b().into_ascii())]));
    Some(section)
}
