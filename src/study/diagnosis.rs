//! Looks for trouble in a finished run. `remedy.rs` finds what helps.

use super::machine::Machine;
use super::prepared::Prepared;
use super::trace::Fit;
use super::view::{Axes, Sight, View};
use crate::data::scale::Scale;
use crate::math::points::{extent, spread_sample};
use crate::math::{Kernel, conflicts};
use crate::qp::{Failure, State};
use crate::stages::{Answer, Goal, Svm};

/// Rows sampled to judge what K looks like.
const SAMPLE: usize = 48;

/// Why there is no answer, or what to know about the one there is.
#[derive(Debug, Clone)]
pub struct Diagnosis {
    pub(crate) finding: Finding,
    /// The first machine that it applies to, unless it is about the whole run.
    pub(crate) machine: Option<usize>,
    /// How many more it applies to.
    pub(crate) others: usize,
}

#[derive(Debug, Clone)]
pub enum Finding {
    Failed(Failure),
    /// Pairs of the dataset's rows.
    ConflictingRows(Vec<(usize, usize)>),
    /// In this row of Aα = b.
    NoFreeSupportVector(usize),
    AlphaNotUnique,
    ZeroW,
    /// The sum of a typical row's kernel values with the other rows.
    NearlyIdentity(f64),
    /// The smallest and largest entries sampled.
    NearlyConstant(f64, f64),
    /// A feature, and its share of the variance.
    Drowning(usize, f64),
    /// The deviation of the targets and that of f, which C keeps far smaller.
    Stiff(f64, f64),
    /// (class, its rows that are right, all its rows) for each class that is missed.
    ClassMissed(Vec<(usize, usize, usize)>),
    /// How many rows are drawn on the wrong side, and how many are drawn.
    ProjectionMisleads(usize, usize),
}

impl Diagnosis {
    /// A fixed name such as `poor-scale`; docs/diagnoses.md lists them.
    pub fn code(&self) -> &'static str {
        self.finding.code()
    }

    /// Why no hard margin exists: (training position, weight) pairs that average to one point in both classes.
    pub fn overlap(&self) -> Option<Vec<(usize, f64)>> {
        match &self.finding {
            Finding::Failed(Failure::Overlap(weights)) => Some(weights.clone()),
            &Finding::Failed(Failure::Conflict(i, j)) => Some(vec![(i, 1.0), (j, 1.0)]),
            _ => None,
        }
    }

    /// Whether it left a machine without an answer.
    pub fn is_fatal(&self) -> bool {
        matches!(self.finding, Finding::Failed(_))
    }
}

impl Finding {
    pub fn code(&self) -> &'static str {
        match self {
            Finding::Failed(failure) => failure_code(failure),
            Finding::ConflictingRows(_) => "conflicting-rows",
            Finding::NoFreeSupportVector(_) => "no-free-support-vector",
            Finding::AlphaNotUnique => "alpha-not-unique",
            Finding::ZeroW => "zero-w",
            Finding::NearlyIdentity(_) | Finding::NearlyConstant(..) | Finding::Drowning(..) | Finding::Stiff(..) => {
                "poor-scale"
            }
            Finding::ClassMissed(_) => "class-missed",
            Finding::ProjectionMisleads(..) => "projection-misleads",
        }
    }
}

pub fn failure_code(failure: &Failure) -> &'static str {
    match failure {
        Failure::Infeasible { .. } => "nu-infeasible",
        Failure::Overlap(_) => "not-separable",
        Failure::Conflict(..) => "conflicting-rows",
        Failure::NotConvex { .. } => "kernel-not-psd",
        Failure::Vanishes(_) => "no-margin",
        Failure::ConvexityUnknown | Failure::Overflow | Failure::Unproved(_) => "not-certified",
    }
}

/// At most one diagnosis of each kind: the fatal ones, then those that spoil the model, then the rest.
pub fn diagnose(fit: Fit) -> Vec<Diagnosis> {
    let mut found: Vec<Diagnosis> = Vec::new();
    let mut add = |machine: Option<usize>, finding: Finding| match found
        .iter_mut()
        .find(|known| known.code() == finding.code())
    {
        Some(known) => known.others += usize::from(machine.is_some()),
        None => found.push(Diagnosis { finding, machine, others: 0 }),
    };
    for (at, machine) in fit.machines.iter().enumerate() {
        let findings =
            machine.outcome.as_ref().map_or_else(|failure| vec![Finding::Failed(failure.clone())], about_the_answer);
        for finding in findings {
            add(Some(at), finding);
        }
    }
    if let Some(finding) = fit.machine.answer().and_then(|answer| poor_kernel(fit, answer)) {
        add(Some(fit.traced()), finding);
    }
    for finding in [drowning_column(fit.rows), stiff(fit.machine), class_missed(fit), conflicting_rows(fit.rows)]
        .into_iter()
        .flatten()
    {
        add(None, finding);
    }
    found.sort_by_key(|each| (!each.is_fatal(), each.code() != "poor-scale", each.code() != "class-missed"));
    found
}

pub fn of_the_picture(fit: Fit, (view, sight): &(View, Option<Sight>)) -> Option<Diagnosis> {
    let (misplaced, shown) = (sight.as_ref()?.misplaced, view.shown.len());
    let has_a_boundary =
        fit.machines.iter().filter_map(Machine::answer).any(|answer| !answer.optimum.certificate.is_flat);
    let misleads = has_a_boundary && matches!(view.axes, Axes::Components(..)) && misplaced * 5 > shown;
    misleads.then_some(Diagnosis { finding: Finding::ProjectionMisleads(misplaced, shown), machine: None, others: 0 })
}

fn about_the_answer(answer: &Answer) -> Vec<Finding> {
    let findings = [
        answer.optimum.certificate.is_flat.then_some(Finding::ZeroW),
        answer.optimum.prices.iter().position(|price| price.interval.is_some()).map(Finding::NoFreeSupportVector),
        answer.optimum.freedom.as_ref().map(|_| Finding::AlphaNotUnique),
    ];
    findings.into_iter().flatten().collect()
}

fn conflicting_rows(rows: &Prepared) -> Option<Finding> {
    let train = Some(&rows.split.train).filter(|_| rows.goal() == Goal::Classify)?;
    let pairs = conflicts(&rows.x, train, |at| rows.data.labels[train[at]]);
    (!pairs.is_empty()).then(|| Finding::ConflictingRows(pairs.iter().map(|&(a, b)| (train[a], train[b])).collect()))
}

fn class_missed(fit: Fit) -> Option<Finding> {
    let mut classes = fit.scored.filter(|_| fit.rows.goal() == Goal::Classify)?.predictions.by_class();
    classes.retain(|&(_, right, all)| 10 * right < all);
    (!classes.is_empty()).then_some(Finding::ClassMissed(classes))
}

/// A K that looks odd is reported only if the model shows the matching symptom.
fn poor_kernel(fit: Fit, answer: &Answer) -> Option<Finding> {
    let (machine, k, n) = (fit.machine, &fit.machine.qp.k, fit.machine.n());
    let sample = spread_sample(n, SAMPLE);
    let right = (0..n).filter(|&i| (answer.decision(i) >= 0.0) == (machine.y[i] > 0.0)).count() as f64 / n as f64;
    let fails_on_new_rows = fit.test().is_none_or(|test| match machine.goal() {
        Goal::Classify => test.accuracy().is_some_and(|accuracy| accuracy < right - 0.1),
        Goal::Regress => test.errors().and_then(|errors| errors.r2).is_none_or(|r2| r2 < 0.5),
        Goal::Enclose => test.outliers() as f64 > (fit.rows.params.nu + 0.2).min(0.95) * test.rows.len() as f64,
    });
    if let (Kernel::Rbf { gamma }, true) = (k.kernel, answer.count(State::Zero) * 4 < n && fails_on_new_rows) {
        let distances =
            |i: usize| (0..n).map(move |j| k.point(i).squared_distance(k.point(j))).filter(|&distance| distance > 0.0);
        let mut totals: Vec<f64> =
            sample.iter().map(|&i| distances(i).map(|distance| (-gamma * distance).exp()).sum()).collect();
        totals.sort_by(f64::total_cmp);
        // A handful of points is far apart by nature, and has no test rows to show any harm.
        let limit = if n >= 100 || fit.test().is_some() { 1.0 } else { 0.02 };
        if n > 2 && totals[totals.len() / 2] < limit && distances(0).next().is_some() {
            return Some(Finding::NearlyIdentity(totals[totals.len() / 2]));
        }
    }
    // Stuck at C: f cannot reach the margins, so the smaller class is all support vectors.
    let positives = machine.y.iter().filter(|&&y| y > 0.0).count();
    let is_stuck = matches!(machine.svm, Svm::CSvc { .. })
        && answer.count(State::AtC) as f64 >= 1.8 * positives.min(n - positives) as f64;
    if !is_stuck || right.min(fit.test().and_then(|test| test.accuracy()).unwrap_or(1.0)) >= 0.9 {
        return None;
    }
    let pairs = || sample.iter().flat_map(|&i| sample.iter().map(move |&j| (i, j)));
    let entries: Vec<f64> = pairs().map(|(i, j)| k.entry(i, j)).collect();
    let diagonal: f64 = sample.iter().map(|&i| k.entry(i, i)).sum();
    let spread = diagonal / sample.len() as f64 - entries.iter().sum::<f64>() / entries.len() as f64;
    let (lowest, highest) = extent(entries);
    (lowest < highest && spread > 0.0 && spread < 0.03).then_some(Finding::NearlyConstant(lowest, highest))
}

/// In regression C is in the units of the target, so large targets leave f nearly flat.
fn stiff(machine: &Machine) -> Option<Finding> {
    let answer = machine.answer().filter(|_| machine.goal() == Goal::Regress && machine.n() >= 10)?;
    let deviation = |values: &[f64]| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt()
    };
    let (targets, f) = (deviation(&machine.y), deviation(&answer.optimum.outputs));
    let is_held_back = answer.count(State::AtC) > 9 * answer.count(State::Free) && targets > 10.0 * machine.qp.upper[0];
    (is_held_back && f < 0.2 * targets).then_some(Finding::Stiff(targets, f))
}

pub fn drowning_column(rows: &Prepared) -> Option<Finding> {
    let train = &rows.split.train;
    if rows.params.scale != Scale::None || train.len() < 10 || rows.data.is_kernel() {
        return None;
    }
    let sample: Vec<usize> =
        spread_sample(train.len(), 100_000 / rows.x.width() + 200).into_iter().map(|at| train[at]).collect();
    let variances = rows.x.moments(&sample).1;
    let widest = (0..variances.len()).max_by(|&a, &b| variances[a].total_cmp(&variances[b]))?;
    let others: f64 = (0..variances.len()).filter(|&k| k != widest).map(|k| variances[k]).sum();
    let mut varying: Vec<f64> = variances.iter().copied().filter(|&variance| variance > 0.0).collect();
    varying.sort_by(f64::total_cmp);
    let dwarfs_most = variances[widest] > others && variances[widest] > 1e4 * varying.get(varying.len() / 2)?;
    (others > 0.0 && (variances[widest] > 100.0 * others || dwarfs_most))
        .then(|| Finding::Drowning(widest, variances[widest] / (variances[widest] + others)))
}
