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
use crate::math::Kernel;
use crate::stages::Goal;
use crate::study::metrics::Metric;
use crate::study::params::Params;
use crate::study::scores::Score;
use crate::study::sweep::Sweep;

/// The name and value of each setting that a sweep can vary, and that this machine and kernel have.
pub fn settings(params: &Params, kernel: Option<Kernel>) -> Vec<(Expr, f64)> {
    let c = params.margin.c();
    let own = [
        (Setting::C, math!("C"), c),
        (Setting::Nu, math!("ν"), params.nu),
        (Setting::Epsilon, math!("ε"), params.epsilon),
    ];
    let own = own.into_iter().filter(|(setting, ..)| params.svm.has(*setting)).map(|(_, name, value)| (name, value));
    own.chain(kernel.and_then(|kernel| kernel.gamma()).map(|gamma| (math!("γ"), gamma))).collect()
}

/// C = 1, γ = 0.5
pub fn stated(settings: &[(Expr, f64)]) -> Expr {
    Expr::joined(settings.iter().map(|(name, value)| math!("{} = {}", name.clone(), rounded(*value, 4))), &math!(", "))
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
    let has_margin = first.params.svm.goal() == Goal::Classify;
    section.text(Inline::sentences([
        Some(say!("sweep-scores", kind)),
        Some(say!("sweep-spread")),
        Some(say!("sweep-settings", svm = Inline::Choice(first.params.svm.name()))),
        first.kernel.gamma().map(|_| say!("sweep-gamma")),
        has_margin.then(|| say!("sweep-margin", is_pair = data.classes.len() > 2)),
    ]));
    section.add(Block::Figure(FigureId::Sweep));
    section.add(Block::Figure(FigureId::Path));
    let cell = &sweep.cells[sweep.best().unwrap_or(0)];
    section.finding(match (&cell.fit, cell.validated) {
        (Ok(fit), Some(validated)) => Inline::sentences([
            Some(say!(
                "sweep-best",
                settings = stated(&settings(&cell.params, Some(cell.kernel))),
                score = score(validated)
            )),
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
    Document { title: authored.heading(), sections: vec![data::notice(data), section] }
}

fn table(sweep: &Sweep) -> Block {
    let names: Vec<Inline> = settings(&sweep.cells[0].params, Some(sweep.cells[0].kernel))
        .into_iter()
        .map(|(name, _)| name.into())
        .collect();
    let has_margin = sweep.cells[0].params.svm.goal() == Goal::Classify;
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
        let mut cells: Vec<Inline> = settings(&cell.params, Some(cell.kernel))
            .into_iter()
            .map(|(_, value)| short(value).into_number())
            .collect();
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
