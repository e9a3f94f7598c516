//! A sweep in words.

use super::data;
use crate::data::{Dataset, shortened};
use crate::error::Setting;
use crate::lesson::document::Document;
use crate::lesson::document::{Block, Section, Table};
use crate::lesson::expr::{Expr, math};
use crate::lesson::figures::FigureId;
use crate::lesson::numbers::{percent, rounded, short, to_figures};
use crate::lesson::words::{Inline, say};
use crate::lesson::{Authored, Interface, Next};
use crate::stages::Goal;
use crate::study::metrics::Metric;
use crate::study::params::Params;
use crate::study::scores::Score;
use crate::study::sweep::{Cell, Sweep};

pub fn name(setting: Setting) -> Expr {
    match setting {
        Setting::Kernel => say!("summary-kernel").into(),
        Setting::Degree => say!("head-degree").into(),
        Setting::Nu => math!("ν"),
        Setting::Epsilon => math!("ε"),
        Setting::Gamma => math!("γ"),
        _ => math!("C"),
    }
}

/// The machine's own settings: C = 1, ε = 0.5
pub fn stated(params: &Params) -> Expr {
    let own =
        [Setting::C, Setting::Nu, Setting::Epsilon].map(|setting| Some(equation(setting, params.value(setting)?)));
    Expr::joined(own.into_iter().flatten(), &math!(", "))
}

fn equation(setting: Setting, value: f64) -> Expr {
    math!("{} = {}", name(setting), rounded(value, 4))
}

/// rbf, C = 1, γ = 0.5
pub fn described(cell: &Cell, settings: &[Setting]) -> Inline {
    let one = |&setting: &Setting| match setting {
        Setting::Kernel => Some(cell.params.kernel.name().to_string().into()),
        _ => Some(equation(setting, cell.value(setting)?).into()),
    };
    Inline::List(settings.iter().filter_map(one).collect())
}

pub fn score(score: Score) -> Inline {
    match score {
        Score::Accuracy(share) | Score::Outside(share) => percent(share),
        Score::Rating(rating) => Inline::Number(format!("{rating:.3}")),
        Score::Rmse(rmse) => to_figures(rmse, 3).into_number(),
    }
}

/// For a sentence that differs with what is scored.
pub fn kind_of_score(sweep: &Sweep) -> Inline {
    Inline::Choice(match sweep.cells.iter().find_map(|cell| cell.fit.as_ref().ok()).map(|fit| fit.training) {
        Some(Score::Rating(_)) if sweep.metric == Some(Metric::F1) => "f1",
        Some(Score::Rating(_)) if sweep.metric == Some(Metric::Auc) => "auc",
        Some(Score::Rating(_)) => "balanced",
        Some(Score::Rmse(_)) => "rmse",
        Some(Score::Outside(_)) => "outside",
        Some(Score::Accuracy(_)) | None => "accuracy",
    })
}

pub fn document(sweep: &Sweep, data: &Dataset, authored: &Authored, interface: &dyn Interface) -> Document {
    let mut section = Section::new(say!("sweep-title"));
    let (first, kind) = (&sweep.cells[0], kind_of_score(sweep));
    section.text(say!("sweep-intro", rows = data.split.train.len(), folds = sweep.folds));
    section.add(table(sweep));
    let has_margin = has_margin(sweep);
    section.text(Inline::sentences([
        Some(say!("sweep-scores", kind)),
        Some(say!("sweep-spread")),
        Some(say!("sweep-settings", svm = Inline::Choice(first.params.svm.name()))),
        sweep.settings().contains(&Setting::Gamma).then(|| say!("sweep-gamma")),
        has_margin.then(|| say!("sweep-margin", is_pair = data.classes.len() > 2)),
    ]));
    section.add(Block::Figure(FigureId::Sweep));
    section.add(Block::Figure(FigureId::Path));
    let cell = &sweep.cells[sweep.best().unwrap_or(0)];
    section.finding(match (&cell.fit, cell.validated) {
        (Ok(fit), Some(validated)) => Inline::sentences([
            Some(say!("sweep-best", settings = described(cell, &sweep.settings()), score = score(validated))),
            fit.test.map(|test| say!("sweep-test", score = score(test))),
            Some(say!("sweep-trace-it")),
        ]),
        _ => say!("sweep-no-answer", fits_all_rows = cell.fit.is_ok()),
    });
    section.add(Block::Command(interface.command(Next::Trace(&cell.changes))));
    if let Some(feature) = sweep.drowning {
        let feature = shortened(&data.features[feature], 60);
        section.finding(say!("sweep-drowning", feature, option = Inline::setting(Setting::Scale, "standard")));
    }
    Document::new(authored.heading(), vec![data::notice(data), section])
}

/// Each kernel measures its margin in a space of its own, so those of two kernels cannot be compared.
fn has_margin(sweep: &Sweep) -> bool {
    sweep.cells[0].params.svm.goal() == Goal::Classify && !sweep.varied().contains(&Setting::Kernel)
}

fn table(sweep: &Sweep) -> Block {
    let settings = sweep.settings();
    let names: Vec<Inline> = settings.iter().map(|&setting| name(setting).into()).collect();
    let has_margin = has_margin(sweep);
    let results = [
        Some(say!("head-support")),
        has_margin.then(|| say!("head-margin")),
        Some(say!("head-training")),
        Some(say!("head-validated")),
        Some(math!("±").into()),
    ];
    let mut table =
        Table::new(names.len(), names.into_iter().chain(results.into_iter().flatten()).chain([Inline::EMPTY]));
    let best = sweep.best();
    for (at, cell) in sweep.cells.iter().enumerate() {
        let value = |&setting: &Setting| match setting {
            Setting::Kernel => cell.params.kernel.name().to_string().into(),
            _ => cell.value(setting).map_or(Inline::EMPTY, |value| short(value).into_number()),
        };
        let mut cells: Vec<Inline> = settings.iter().map(value).collect();
        if let Ok(fit) = &cell.fit {
            cells.push(fit.support_rows.len().into());
            cells.extend(has_margin.then(|| {
                if sweep.is_polished { rounded(fit.margin, 4) } else { to_figures(fit.margin, 2) }.into_number()
            }));
            cells.extend(
                [Some(fit.training), cell.validated, cell.spread.map(|spread| fit.training.with(spread))]
                    .map(|each| each.map_or(Inline::EMPTY, score)),
            );
        }
        cells.resize(table.head.len() - 1, Inline::EMPTY);
        cells.push(match cell.fit {
            Err(code) => code.to_string().into(),
            Ok(_) if Some(at) == best => say!("sweep-mark-best"),
            Ok(_) if cell.validated.is_none() => say!("sweep-mark-fold-failed"),
            Ok(_) => Inline::EMPTY,
        });
        table.push(None, cells);
    }
    Block::Table(table)
}
