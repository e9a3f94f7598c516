//! `svm-trace sweep` in words.

use super::numbers::{percent, rounded, short};
use crate::diagnosis::{Finding, drowning_column};
use crate::document::{Block, Document, Section, Table, literal, say};
use crate::job::Job;
use crate::params::Margin;
use crate::sweep::{Cell, Sweep};
use crate::trace::Trace;

pub fn c_of(cell: &Cell) -> String {
    match cell.params.margin {
        Margin::Soft { c } => short(c),
        Margin::Hard => "∞".into(),
    }
}

/// "C = 1, γ = 0.5"
pub fn settings_of(cell: &Cell) -> String {
    format!(
        "C = {}{}",
        c_of(cell),
        cell.kernel.gamma().map_or(String::new(), |gamma| format!(", γ = {}", rounded(gamma, 4)))
    )
}

pub fn document(job: &Job, sweep: &Sweep, scaled: &Trace) -> Document {
    let mut section = Section::new("Sweep");
    let (folds, has_gamma) = (sweep.folds, sweep.cells[0].kernel.gamma().is_some());
    say!(
        section,
        Prose,
        "Accuracy on the training rows flatters a model that has memorised them. Cross-validation does not: it cuts the {} training rows into {folds} folds, and scores each fold with a model, and a scaling, fitted on the others.",
        job.data.split.train.len()
    );
    let head = ["$C$", "$γ$", "support", "margin", "training", "validated", ""];
    let mut table = Table::new(1 + usize::from(has_gamma), head.into_iter().filter(|&name| has_gamma || name != "$γ$"));
    for (at, cell) in sweep.cells.iter().enumerate() {
        let results = match &cell.fit {
            Ok(fit) => {
                let remark = if Some(at) == sweep.best() {
                    "best"
                } else if cell.validated.is_none() {
                    "a fold had no answer"
                } else {
                    ""
                };
                [
                    fit.support_vectors.to_string(),
                    rounded(fit.margin, 4),
                    percent(fit.training_accuracy),
                    cell.validated.map_or(String::new(), percent),
                    remark.into(),
                ]
            }
            Err(code) => ["", "", "", "", code].map(String::from),
        };
        table.push(None, [c_of(cell)].into_iter().chain(cell.kernel.gamma().map(short)).chain(results));
    }
    section.add(Block::Table(table));
    let gamma = if has_gamma { ", or a larger $γ$," } else { "" };
    say!(
        section,
        Prose,
        "A larger $C${gamma} lets the boundary follow the training rows more closely. Where both accuracies are low the model is too simple: it underfits. Where training accuracy is high and the validated one falls behind, it has learned noise: it overfits. The margin is $2 / ‖w‖$, where $‖w‖² = αᵀPα${}.",
        if job.data.classes.len() > 2 { ", for the pair with the narrowest" } else { "" }
    );
    section.add(Block::Figure("sweep"));
    let cell = &sweep.cells[sweep.best().unwrap_or(0)];
    match (&cell.fit, cell.validated) {
        (Ok(fit), Some(validated)) => {
            let test = fit.test_accuracy.map_or(String::new(), |accuracy| {
                format!(" On the test rows, which played no part in the choice, it scores {}.", percent(accuracy))
            });
            say!(
                section,
                Finding,
                "The best is ${}$, with {} validated.{test} To trace it:",
                settings_of(cell),
                percent(validated)
            );
        }
        _ => say!(section, Finding, "No setting has a certified answer on every fold. To see the first in full:"),
    }
    section.add(Block::Code("sh", job.command("", &cell.changes, &[])));
    if let Some(Finding::Drowning(feature, _)) = drowning_column(scaled) {
        say!(
            section,
            Finding,
            "One feature, {}, holds most of the variance because of its units. Sweep again with `--scale standard` before you choose.",
            literal(&job.data.features[feature])
        );
    }
    Document { title: literal(&job.heading()), sections: vec![section] }
}
