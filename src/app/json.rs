//! `--format json` (docs/json.md). The same input gives the same bytes.

use crate::data::Dataset;
use crate::error::Setting;
use crate::lesson::document::{Block, Document, Section, Worked};
use crate::lesson::explain::{self, one_number};
use crate::lesson::words::{Inline, Words};
use crate::lesson::{Lesson, Solved};
use crate::math::Real;
use crate::qp::{Qp, Report, Run};
use crate::stages::{Answer, Goal};
use crate::study::arrays::{Review, Symptom};
use crate::study::check::{Mark, Part};
use crate::study::diagnosis::{Diagnosis, failure_code};
use crate::study::machine::{Machine, support_rows};
use crate::study::metrics::ClassScores;
use crate::study::model::{Guess, Model};
use crate::study::prepared::Prepared;
use crate::study::scores::{Predictions, Score};
use crate::study::sweep::{Cell, Sweep};
use crate::study::trace::Fit;
use serde_json::{Value, json};

pub const SCHEMA: u32 = 1;

/// The numbers of the test rows that have no label.
fn unlabelled(data: &Dataset) -> impl Iterator<Item = usize> {
    data.unlabelled.iter().flat_map(|new| &new.usable).map(|row| row + 1)
}

fn data(data: &Dataset, words: &Words) -> Value {
    let numbers = |rows: &[usize]| rows.iter().map(|&row| data.numbers[row]).collect::<Value>();
    let mut test_rows: Vec<usize> =
        data.split.test.iter().map(|&row| data.numbers[row]).chain(unlabelled(data)).collect();
    test_rows.sort_unstable();
    json!({
        "rows": data.len() - data.from_test_file,
        "features": data.features,
        "classes": data.classes,
        "train_rows": numbers(&data.split.train),
        "test_rows": test_rows,
        "skipped_rows": data.skipped,
        "notes": data.notes.iter().map(|note| words.plain(&explain::data::note(note))).collect::<Value>(),
    })
}

pub fn trace(lesson: Lesson, words: &Words) -> Value {
    let (fit, rows) = (lesson.fit, lesson.fit.rows);
    let diagnosis = |diagnosis: &Diagnosis| {
        let advice = explain::diagnoses::advice(lesson, diagnosis);
        let command = advice.command.map(|command| command.line());
        let parts = [words.plain(&advice.message), words.plain(&advice.lead)].into_iter().chain(command.clone());
        json!({ "code": diagnosis.code(), "message": parts.collect::<Vec<_>>().join(" "), "command": command })
    };
    json!({
        "schema": SCHEMA,
        "type": rows.params.svm.name(),
        "data": data(rows.data, words),
        "kernel": { "name": rows.params.kernel.name(), "gamma": rows.kernel.gamma() },
        "machines": fit.machines.iter().map(|each| machine(lesson, each)).collect::<Value>(),
        "support_vectors": fit.scored.map(|_| support_rows(fit.machines).len()),
        "train": fit.training().map(|train| json!({ "accuracy": train.accuracy(), "metrics": metrics(rows, &train) })),
        "test": test(fit),
        "diagnoses": lesson.diagnoses.iter().map(diagnosis).collect::<Value>(),
    })
}

fn metrics(rows: &Prepared, predictions: &Predictions) -> Value {
    let (errors, classes) = (predictions.errors(), &rows.data.classes);
    let class = |(name, own): (&String, ClassScores)| json!({ "class": name, "precision": own.precision, "recall": own.recall, "f1": own.f1 });
    json!({
        "baseline": predictions.baseline(rows).map(|(_, share)| share),
        "balanced_accuracy": predictions.balanced_accuracy(),
        "auc": predictions.auc(),
        "log_loss": predictions.log_loss(),
        "per_class": (rows.goal() == Goal::Classify).then(|| classes.iter().zip(predictions.per_class(classes.len())).map(class).collect::<Value>()),
        "rmse": errors.map(|each| each.rmse),
        "mae": errors.map(|each| each.mae),
        "r2": errors.and_then(|each| each.r2),
    })
}

/// The rows with a label and those without, in the order of their file.
fn test(fit: Fit) -> Option<Value> {
    let (scored, data, test) = (fit.scored?, fit.rows.data, fit.test());
    let labelled = test
        .into_iter()
        .flat_map(|test| (0..test.rows.len()).map(|at| (data.numbers[test.rows[at]], Some(test.guess(at)))));
    let mut all: Vec<(usize, Option<Guess>)> =
        labelled.chain(unlabelled(data).zip(scored.unlabelled.clone())).collect();
    all.sort_by_key(|(number, _)| *number);
    let all: Vec<Option<Guess>> = all.into_iter().map(|(_, guess)| guess).collect();
    let mut value = guesses(&scored.model, &all);
    value["accuracy"] = json!(test.and_then(Predictions::accuracy));
    value["metrics"] = json!(test.map(|test| metrics(fit.rows, test)));
    (!all.is_empty()).then_some(value)
}

pub fn guesses(model: &Model, guesses: &[Option<Guess>]) -> Value {
    let outcomes = model.outcomes();
    let each =
        |value: &dyn Fn(&Guess) -> Value| guesses.iter().map(|guess| guess.as_ref().map(value)).collect::<Value>();
    let probability = |guess: &Guess| {
        if let [_, positive] = guess.probabilities[..] { json!(positive) } else { json!(guess.probabilities) }
    };
    let mut value = json!({});
    value["predicted"] = each(&|guess| outcomes.get(guess.class).map_or(json!(guess.f), |&name| name.into()));
    value["decision"] = (outcomes.len() <= 2).then(|| each(&|guess| json!(guess.f))).into();
    value["probability"] = (!model.sigmoids.is_empty()).then(|| each(&probability)).into();
    value
}

fn machine(lesson: Lesson, machine: &Machine) -> Value {
    let (data, qp, answer, run) = (lesson.fit.rows.data, &machine.qp, machine.answer(), machine.run.as_ref());
    let (n, m, balances, optimum) = (machine.n(), qp.m(), qp.balances.len(), answer.map(|answer| &answer.optimum));
    let class = |class: usize| (machine.goal() == Goal::Classify).then(|| &data.classes[class]);
    let y = |&y: &f64| if machine.goal() == Goal::Regress { json!(y) } else { json!(y as i8) };
    let attempt = |attempt: &crate::qp::Attempt| json!({ "name": attempt.method.name(), "status": attempt.status.name(), "iterations": attempt.iterations });
    let mut value = json!({
        "negative": class(machine.classes.0),
        "positive": class(machine.classes.1),
        "rows": machine.members.iter().map(|&row| data.numbers[row]).collect::<Value>(),
        "y": machine.y.iter().map(y).collect::<Value>(),
        "shapes": { "K": [n, n], "P": [m, m], "q": [m, 1], "A": [balances, m], "b": [balances, 1], "G": [qp.limits(), m], "h": [qp.limits(), 1] },
        "solver": {
            "name": run.map(|run| run.attempt().method.name()),
            "status": machine.outcome.as_ref().map_or_else(failure_code, |_| "optimal"),
            "iterations": run.map_or(0, |run| run.iterations),
            "primal_objective": optimum.map(|optimum| optimum.certificate.objective),
            "attempts": run.iter().flat_map(|run| &run.attempts).map(attempt).collect::<Value>(),
        },
        "alpha": optimum.map(|optimum| &optimum.alpha),
        "coefficients": answer.map(|answer| &answer.coefficients),
        "intercept": machine.replay.as_ref().map(|replay| replay.decision.intercept + 0.0).or(answer.map(|answer| answer.intercept.value)),
        "w": answer.and_then(Answer::w).map(|w| w.iter().map(|w| w.value).collect::<Value>()),
        "certified": answer.is_some(),
        "certificate": optimum.map(|optimum| optimum.certificate).map(|proof| {
            json!({ "relative_gap": proof.relative_gap, "kkt_violation": proof.violation, "balance": proof.balance })
        }),
        "exact": answer.filter(|_| machine.replay.is_none()).and_then(|answer| exact(machine, answer)),
    });
    match (answer.map(|answer| &answer.constants), machine.goal(), balances) {
        (constants, Goal::Regress, _) => value["epsilon"] = json!(constants.map(|constants| constants.tube.value)),
        (constants, _, 2) => value["rho"] = json!(constants.map(|constants| constants.divisor.value)),
        _ => {}
    }
    if let Some(calibration) = lesson.fit.scored.and_then(|scored| scored.calibration.as_ref()) {
        value["sigmoid"] = json!(calibration.sigmoids[Fit { machine, ..lesson.fit }.traced()]);
    }
    if let (Some(replay), Some(answer)) = (&machine.replay, answer) {
        let rows: Value = replay.kept.iter().map(|&i| data.numbers[machine.members[i]]).collect();
        value["replay"] = json!({ "support_rows": rows, "optimal_intercept": answer.intercept.value });
    }
    if let Some(run) = run.filter(|_| lesson.detail.iterations && std::ptr::eq(machine, lesson.fit.machine)) {
        value["solver"]["steps"] = steps(qp, run);
    }
    if lesson.detail.full {
        value["matrices"] = matrices(qp);
    }
    value
}

fn exact(machine: &Machine, answer: &Answer) -> Option<Value> {
    answer.optimum.exact.as_ref()?;
    let text = |value: Real| value.exact.map(|exact| exact.to_string());
    let coefficient = |i: usize| machine.weight(answer, i) / answer.constants.divisor.clone();
    Some(json!({
        "alpha": (0..machine.qp.m()).map(|j| text(answer.alpha(j))).collect::<Value>(),
        "coefficients": (0..machine.n()).map(|i| text(coefficient(i))).collect::<Value>(),
        "w": answer.w().map(|w| w.into_iter().map(text).collect::<Value>()),
        "intercept": text(answer.constants.intercept.clone()),
    }))
}

fn matrices(qp: &Qp) -> Value {
    let matrix = |rows: usize, columns: usize, entry: &dyn Fn(usize, usize) -> f64| {
        (0..rows).map(|i| (0..columns).map(|j| entry(i, j)).collect::<Value>()).collect::<Value>()
    };
    let (n, m, balances) = (qp.k.n(), qp.m(), qp.balances.len());
    json!({
        "K": matrix(n, n, &|i, j| qp.k.entry(i, j)),
        "P": matrix(m, m, &|i, j| qp.p(i, j)),
        "q": matrix(m, 1, &|i, _| qp.q[i]),
        "A": matrix(balances, m, &|i, j| qp.a(i, j)),
        "b": matrix(balances, 1, &|i, _| qp.b(i)),
        "G": matrix(qp.limits(), m, &|i, j| qp.g(i, j)),
        "h": matrix(qp.limits(), 1, &|i, _| qp.h(i)),
    })
}

fn steps(qp: &Qp, run: &Run) -> Value {
    match &run.report {
        Report::Clarabel(_) => run.path.iter().map(|iterate| {
            let (dual, primal_residual, dual_residual) = iterate.dual.unwrap_or_default();
            json!({ "step": iterate.number, "objective": iterate.objective, "dual_objective": dual, "gap": iterate.gap, "residuals": [primal_residual, dual_residual] })
        }).collect(),
        Report::Smo(report) => report.steps.iter().map(|logged| {
            let (step, (i, j)) = (logged.step, logged.step.pair);
            let alpha = [step.beta_after.0.abs(), step.beta_after.1.abs()];
            let intercept = (qp.balances.len() == 1).then(|| step.intercepts(qp)[2]);
            json!({ "step": logged.number, "pair": [i + 1, j + 1], "errors": step.errors, "eta": step.eta, "alpha": alpha, "intercept": intercept, "objective": logged.objective })
        }).collect(),
    }
}

/// The numbered sections of a document, as plain text.
pub fn derivation(document: &Document, words: &Words) -> Value {
    let cells = |row: &[Inline]| row.iter().map(|cell| words.plain(cell)).collect::<Value>();
    let equation = |line: String| json!({ "equation": line });
    let lines = |block: &Block| match block {
        Block::Text(text) | Block::Finding(text) | Block::Check(_, text) => vec![json!({ "text": words.plain(text) })],
        Block::Formula(lines) => lines.iter().map(|line| equation(words.formula(line))).collect(),
        Block::Worked(lines) => lines.iter().map(|line| equation(words.formula(&Worked::line(line)))).collect(),
        Block::Table(table) => {
            vec![
                json!({ "head": cells(&table.head), "rows": table.rows.iter().map(|row| cells(&row.cells)).collect::<Value>() }),
            ]
        }
        _ => Vec::new(),
    };
    let step = |section: &Section| json!({ "title": words.plain(&section.title), "lines": section.blocks.iter().flat_map(lines).collect::<Value>() });
    document.sections.iter().filter(|section| section.stage.is_some()).map(step).collect()
}

pub fn explained(value: Option<&one_number::Value>) -> Value {
    match value {
        Some(one_number::Value::One(value)) => json!({ "value": value }),
        Some(one_number::Value::Many(values)) => json!({ "value": values }),
        None => json!({ "value": null }),
    }
}

pub fn verdict(solved: Solved, marks: &[(Part, Mark)], words: &Words) -> Value {
    let name = |part: Part| format!("{part:?}").to_lowercase();
    let fault = marks.iter().find_map(|&(part, mark)| {
        let Mark::Wrong(fault, slip) = mark else { return None };
        let message = words.plain(&explain::check::fault_in_words(solved, fault));
        let slip = slip.map(|slip| words.plain(&explain::check::slip_in_words(solved, slip)));
        Some(json!({ "part": name(part), "message": message, "slip": slip }))
    });
    let distance = marks.iter().find(|(part, _)| *part == Part::Alpha).and_then(|(_, mark)| mark.distance());
    let outcome = |mark: Mark| match mark {
        Mark::Right | Mark::Near(_) => "right",
        Mark::Follows => "follows",
        Mark::Wrong(..) => "wrong",
    };
    let parts: Value = marks.iter().map(|&(part, mark)| (name(part), outcome(mark))).collect();
    json!({ "correct": fault.is_none(), "fault": fault, "distance": distance, "parts": parts })
}

pub fn review(solved: Solved, review: &Review, words: &Words) -> Value {
    let fault = review.bug.as_ref().map(|bug| {
        let mut value = json!({
            "stage": bug.stage(),
            "part": bug.array,
            "message": words.plain(&explain::arrays::message(solved, bug)),
            "slip": explain::arrays::cause(solved, bug).map(|cause| words.plain(&cause)),
            "causes": bug.causes.iter().map(|cause| cause.code()).collect::<Value>(),
        });
        if let Symptom::Entry { place, theirs, ours } = &bug.symptom {
            value["entry"] =
                json!({ "at": place.iter().map(|k| k + 1).collect::<Value>(), "yours": theirs, "right": ours });
        }
        value
    });
    json!({ "correct": fault.is_none(), "fault": fault, "distance": review.distance, "passed": review.passed })
}

pub fn sweep(sweep: &Sweep, dataset: &Dataset, words: &Words) -> Value {
    let cell = |cell: &Cell| {
        let (fit, params) = (cell.fit.as_ref().ok(), &cell.params);
        let mut value = json!({
            "C": params.value(Setting::C).filter(|c| c.is_finite()),
            "nu": params.value(Setting::Nu),
            "epsilon": params.value(Setting::Epsilon),
            "kernel": params.kernel.name(),
            "degree": params.value(Setting::Degree).map(|_| params.degree),
            "gamma": cell.kernel.gamma(),
            "certified": fit.is_some(),
            "diagnosis": cell.fit.as_ref().err(),
            "support_vectors": fit.map(|fit| fit.support_rows.len()),
            "margin": fit.map(|fit| fit.margin).filter(|_| params.svm.goal() == Goal::Classify),
            "training_accuracy": fit.and_then(|fit| fit.training_accuracy),
            "cv_accuracy": cell.validated_accuracy,
            "training_score": fit.map(|fit| fit.training.value()),
            "cv_score": cell.validated.map(Score::value),
            "cv_deviation": cell.spread,
        });
        for (prefix, score) in [("training", fit.map(|fit| fit.training)), ("cv", cell.validated)] {
            match score {
                Some(Score::Rmse(rmse)) => value[format!("{prefix}_rmse")] = json!(rmse),
                Some(Score::Outside(share)) => value[format!("{prefix}_outside")] = json!(share),
                Some(Score::Accuracy(_) | Score::Rating(_)) | None => {}
            }
        }
        value
    };
    json!({
        "schema": SCHEMA,
        "data": data(dataset, words),
        "folds": sweep.folds,
        "cells": sweep.cells.iter().map(cell).collect::<Value>(),
        "best": sweep.best().map(|at| cell(&sweep.cells[at])),
    })
}
