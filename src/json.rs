//! `--format json` (docs/json.md). The same input gives the same bytes.

use crate::check::{Attempt, Verdict};
use crate::document::plain;
use crate::explain::{self, Lesson, Solved};
use crate::machine::Machine;
use crate::params::Margin;
use crate::solver::{Report, Run};
use crate::stages::bounds::Bounds;
use crate::stages::objective::Objective;
use crate::sweep::{Cell, Sweep};
use crate::trace::Seconds;
use serde_json::{Value, json};

const SCHEMA: u32 = 1;

pub fn trace(lesson: Lesson) -> Value {
    let (trace, data) = (lesson.trace, lesson.trace.data);
    let numbers = |rows: &[usize]| rows.iter().map(|&row| data.numbers[row]).collect::<Vec<_>>();
    let predicted: Vec<&String> = trace.predicted.iter().map(|&class| &data.classes[class]).collect();
    let diagnoses = trace.diagnoses.iter().map(|diagnosis| {
        let advice = explain::diagnoses::advice(lesson, diagnosis);
        json!({ "code": diagnosis.code(), "message": advice.plain_message(), "command": advice.command })
    });
    json!({
        "schema": SCHEMA,
        "data": {
            "rows": data.len() - data.from_test_file,
            "features": data.features,
            "classes": data.classes,
            "train_rows": numbers(&trace.split.train),
            "test_rows": numbers(&trace.split.test),
            "skipped_rows": data.skipped,
            "notes": data.notes.iter().map(explain::data::note).collect::<Vec<_>>(),
        },
        "kernel": { "name": trace.params.kernel.name(), "gamma": trace.kernel.gamma() },
        "machines": trace.machines.iter().map(|each| machine(lesson, each)).collect::<Vec<_>>(),
        "test": trace.accuracy().map(|accuracy| json!({ "accuracy": accuracy, "predicted": predicted })),
        "diagnoses": diagnoses.collect::<Vec<_>>(),
    })
}

fn machine(lesson: Lesson, machine: &Machine) -> Value {
    let (trace, n, answer) = (lesson.trace, machine.y.len(), machine.answer());
    let (optimum, bounds) = (answer.map(|answer| &answer.optimum), Bounds { caps: &machine.caps });
    let texts = |fractions: &Vec<_>| fractions.iter().map(ToString::to_string).collect::<Vec<String>>();
    let exact = optimum.and_then(|optimum| optimum.exact.as_ref()).filter(|_| machine.replay.is_none());
    let mut value = json!({
        "negative": trace.data.classes[machine.classes.0],
        "positive": trace.data.classes[machine.classes.1],
        "rows": (0..n).map(|i| trace.row_number(machine, i)).collect::<Vec<_>>(),
        "y": machine.y.iter().map(|&y| y as i8).collect::<Vec<_>>(),
        "shapes": { "K": [n, n], "P": [n, n], "q": [n, 1], "A": [1, n], "b": [1, 1], "G": [bounds.count(), n], "h": [bounds.count(), 1] },
        "solver": {
            "name": machine.run.as_ref().map(Run::solver_name),
            "status": machine.outcome.as_ref().map_or_else(crate::diagnosis::failure_code, |_| "optimal"),
            "iterations": machine.run.as_ref().map_or(0, |run| run.iterations),
            "primal_objective": optimum.map(|optimum| optimum.certificate.objective),
        },
        "alpha": optimum.map(|optimum| &optimum.alpha),
        "intercept": machine.decision.as_ref().map(|decision| decision.intercept + 0.0),
        "w": optimum.and_then(|optimum| optimum.w.as_ref()),
        "certified": answer.is_some(),
        "certificate": optimum.map(|optimum| optimum.certificate).map(|proof| {
            json!({ "relative_gap": proof.relative_gap, "kkt_violation": proof.violation, "balance": proof.balance })
        }),
        "exact": exact.map(|exact| json!({ "alpha": texts(&exact.alpha), "w": exact.w.as_ref().map(texts), "intercept": exact.intercept.to_string() })),
    });
    if let (Some(replay), Some(answer)) = (&machine.replay, answer) {
        let rows: Vec<usize> = replay.kept.iter().map(|&i| trace.row_number(machine, i)).collect();
        value["replay"] = json!({ "support_rows": rows, "optimal_intercept": answer.intercept.value });
    }
    if let Some(run) =
        machine.run.as_ref().filter(|_| lesson.detail.iterations && std::ptr::eq(machine, lesson.machine))
    {
        value["solver"]["steps"] = steps(machine, run);
    }
    if lesson.detail.full {
        let objective = Objective { k: trace.kernel_matrix(machine), y: &machine.y };
        let matrix = |rows: usize, columns: usize, entry: &dyn Fn(usize, usize) -> f64| {
            (0..rows).map(|i| (0..columns).map(|j| entry(i, j)).collect::<Value>()).collect::<Value>()
        };
        value["matrices"] = json!({
            "K": matrix(n, n, &|i, j| objective.k.entry(i, j)),
            "P": matrix(n, n, &|i, j| objective.p(i, j)),
            "q": matrix(n, 1, &|_, _| Objective::Q),
            "A": matrix(1, n, &|_, j| objective.a(j)),
            "b": matrix(1, 1, &|_, _| Objective::B),
            "G": matrix(bounds.count(), n, &|i, j| bounds.g(i, j)),
            "h": matrix(bounds.count(), 1, &|i, _| bounds.h(i)),
        });
    }
    value
}

fn steps(machine: &Machine, run: &Run) -> Value {
    match &run.report {
        Report::Clarabel(_) => run.path.iter().map(|iterate| {
            let (dual, primal_residual, dual_residual) = iterate.dual.unwrap_or_default();
            json!({ "step": iterate.number, "objective": iterate.objective, "dual_objective": dual, "gap": iterate.gap, "residuals": [primal_residual, dual_residual] })
        }).collect(),
        Report::Smo(report) => report.steps.iter().map(|logged| {
            let (step, (i, j)) = (logged.step, logged.step.pair);
            let alpha = [step.beta_after.0 * machine.y[i] + 0.0, step.beta_after.1 * machine.y[j] + 0.0];
            json!({ "step": logged.number, "pair": [i + 1, j + 1], "errors": step.errors, "eta": step.eta, "alpha": alpha, "objective": logged.objective })
        }).collect(),
    }
}

pub fn seconds(seconds: Seconds) -> Value {
    json!({ "read": seconds.read, "fit": seconds.fit, "predict": seconds.predict, "plot": seconds.plot })
}

pub fn verdict(solved: Solved, attempt: &Attempt, verdict: &Verdict) -> Value {
    let fault = verdict.wrong.map(|(part, fault, slip)| {
        let slip = slip.map(|slip| plain(&explain::check::slip_in_words(solved, slip)));
        json!({ "part": part.replace('α', "alpha"), "message": plain(&explain::check::fault_in_words(solved, attempt, fault)), "slip": slip })
    });
    json!({ "correct": fault.is_none(), "fault": fault })
}

pub fn sweep(sweep: &Sweep) -> Value {
    let cell = |cell: &Cell| {
        let fit = cell.fit.as_ref().ok();
        json!({
            "C": if let Margin::Soft { c } = cell.params.margin { Some(c) } else { None },
            "gamma": cell.kernel.gamma(),
            "certified": fit.is_some(),
            "diagnosis": cell.fit.as_ref().err(),
            "support_vectors": fit.map(|fit| fit.support_vectors),
            "margin": fit.map(|fit| fit.margin),
            "training_accuracy": fit.map(|fit| fit.training_accuracy),
            "cv_accuracy": cell.validated,
        })
    };
    json!({ "schema": SCHEMA, "folds": sweep.folds, "cells": sweep.cells.iter().map(cell).collect::<Vec<_>>(), "best": sweep.best().map(|at| cell(&sweep.cells[at])) })
}
