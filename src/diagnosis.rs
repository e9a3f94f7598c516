//! Looks for trouble in a finished run. `explain/diagnoses.rs` puts each finding into words.

use crate::data::conflicts;
use crate::kernel::Kernel;
use crate::machine::Machine;
use crate::params::Scale;
use crate::points::{extent, spread_sample, squared_distance};
use crate::solver::Failure;
use crate::stages::Answer;
use crate::stages::support::State;
use crate::trace::Trace;
use crate::view::Axes;

/// Rows sampled to judge what K looks like.
const SAMPLE: usize = 48;

/// Why there is no answer, or what to know about the one there is.
#[derive(Debug, Clone)]
pub struct Diagnosis {
    pub(crate) finding: Finding,
    /// The first machine that it applies to.
    pub(crate) machine: usize,
    /// How many more it applies to.
    pub(crate) others: usize,
}

#[derive(Debug, Clone)]
pub enum Finding {
    Failed(Failure),
    /// Pairs of the dataset's rows.
    ConflictingRows(Vec<(usize, usize)>),
    NoFreeSupportVector,
    AlphaNotUnique,
    ZeroW,
    /// The sum of a typical row's kernel values with the other rows.
    NearlyIdentity(f64),
    /// The smallest and largest entries sampled.
    NearlyConstant(f64, f64),
    /// A feature, and its share of the variance.
    Drowning(usize, f64),
    ProjectionMisleads,
}

impl Diagnosis {
    /// A fixed name such as `poor-scale`; docs/diagnoses.md lists them.
    pub fn code(&self) -> &'static str {
        match self.finding {
            Finding::Failed(ref failure) => failure_code(failure),
            Finding::ConflictingRows(_) => "conflicting-rows",
            Finding::NoFreeSupportVector => "no-free-support-vector",
            Finding::AlphaNotUnique => "alpha-not-unique",
            Finding::ZeroW => "zero-w",
            Finding::NearlyIdentity(_) | Finding::NearlyConstant(..) | Finding::Drowning(..) => "poor-scale",
            Finding::ProjectionMisleads => "projection-misleads",
        }
    }

    /// Whether it left a pair of classes without an answer.
    pub fn is_fatal(&self) -> bool {
        matches!(self.finding, Finding::Failed(_))
    }
}

pub fn failure_code(failure: &Failure) -> &'static str {
    match failure {
        Failure::Overlap(_) => "not-separable",
        Failure::Conflict(..) => "conflicting-rows",
        Failure::NotConvex { .. } => "kernel-not-psd",
        Failure::ConvexityUnknown | Failure::Overflow | Failure::Unproved(_) => "not-certified",
    }
}

/// At most one diagnosis of each kind, fatal ones first.
pub fn diagnose(trace: &Trace) -> Vec<Diagnosis> {
    let mut found: Vec<Diagnosis> = Vec::new();
    let mut add = |machine: usize, finding: Finding| {
        let new = Diagnosis { finding, machine, others: 0 };
        match found.iter_mut().find(|known| known.code() == new.code()) {
            Some(known) => known.others += usize::from(known.machine != machine),
            None => found.push(new),
        }
    };
    for (at, machine) in trace.machines.iter().enumerate() {
        match &machine.outcome {
            Err(failure) => add(at, Finding::Failed(failure.clone())),
            Ok(answer) => about_the_answer(answer).for_each(|finding| add(at, finding)),
        }
    }
    let train = &trace.split.train;
    let traced = trace.machine();
    let scale =
        || traced.answer().and_then(|answer| poor_kernel(trace, traced, answer)).or_else(|| drowning_column(trace));
    let (misleads, (poor_scale, pairs)) = rayon::join(
        || projection_misleads(trace),
        || (scale(), conflicts(&trace.x, train, |at| trace.data.labels[train[at]])),
    );
    let about_the_run = [
        poor_scale,
        (!pairs.is_empty())
            .then(|| Finding::ConflictingRows(pairs.iter().map(|&(a, b)| (train[a], train[b])).collect())),
        misleads.then_some(Finding::ProjectionMisleads),
    ];
    about_the_run.into_iter().flatten().for_each(|finding| add(trace.traced, finding));
    found.sort_by_key(|diagnosis| (!diagnosis.is_fatal(), diagnosis.code() != "poor-scale"));
    found
}

fn about_the_answer(answer: &Answer) -> impl Iterator<Item = Finding> {
    let findings = [
        answer.optimum.certificate.is_flat.then_some(Finding::ZeroW),
        answer.intercept.interval.map(|_| Finding::NoFreeSupportVector),
        answer.optimum.freedom.as_ref().map(|_| Finding::AlphaNotUnique),
    ];
    findings.into_iter().flatten()
}

/// A K that looks odd is reported only if the model shows the matching symptom.
fn poor_kernel(trace: &Trace, machine: &Machine, answer: &Answer) -> Option<Finding> {
    let (k, n) = (trace.kernel_matrix(machine), machine.y.len());
    let sample = spread_sample(n, SAMPLE);
    let training_accuracy = machine.rows_right(answer) as f64 / n as f64;
    let memorises =
        answer.count(State::Zero) * 4 < n && trace.accuracy().is_none_or(|test| test < training_accuracy - 0.1);
    if let (Kernel::Rbf { gamma }, true) = (trace.kernel, memorises) {
        let distances =
            |i: usize| (0..n).map(move |j| squared_distance(k.point(i), k.point(j))).filter(|&distance| distance > 0.0);
        let mut totals: Vec<f64> =
            sample.iter().map(|&i| distances(i).map(|distance| (-gamma * distance).exp()).sum()).collect();
        totals.sort_by(f64::total_cmp);
        // A handful of points is far apart by nature, and has no test rows to show any harm.
        let limit = if n >= 100 || trace.accuracy().is_some() { 1.0 } else { 0.02 };
        if n > 2 && totals[totals.len() / 2] < limit && distances(0).next().is_some() {
            return Some(Finding::NearlyIdentity(totals[totals.len() / 2]));
        }
    }
    // Stuck at C: f cannot reach the margins, so the smaller class is all support vectors.
    let positives = machine.y.iter().filter(|&&y| y > 0.0).count();
    let is_stuck = answer.count(State::AtC) as f64 >= 1.8 * positives.min(n - positives) as f64;
    if !is_stuck || training_accuracy.min(trace.accuracy().unwrap_or(1.0)) >= 0.9 {
        return None;
    }
    let pairs = || sample.iter().flat_map(|&i| sample.iter().map(move |&j| (i, j)));
    let spread = pairs().map(|(i, j)| k.entry(i, i) - k.entry(i, j)).sum::<f64>() / sample.len().pow(2) as f64;
    let (lowest, highest) = extent(pairs().map(|(i, j)| k.entry(i, j)));
    (spread > 0.0 && spread < 0.03).then_some(Finding::NearlyConstant(lowest, highest))
}

pub fn drowning_column(trace: &Trace) -> Option<Finding> {
    if trace.params.scale != Scale::None || trace.split.train.len() < 10 {
        return None;
    }
    let rows: Vec<usize> = spread_sample(trace.split.train.len(), 100_000 / trace.x.width() + 200)
        .into_iter()
        .map(|at| trace.split.train[at])
        .collect();
    let variances = trace.x.moments(&rows).1;
    let widest = (0..variances.len()).max_by(|&a, &b| variances[a].total_cmp(&variances[b]))?;
    let others: f64 = (0..variances.len()).filter(|&k| k != widest).map(|k| variances[k]).sum();
    let mut varying: Vec<f64> = variances.iter().copied().filter(|&variance| variance > 0.0).collect();
    varying.sort_by(f64::total_cmp);
    let dwarfs_most = variances[widest] > others && variances[widest] > 1e4 * varying.get(varying.len() / 2)?;
    (others > 0.0 && (variances[widest] > 100.0 * others || dwarfs_most))
        .then(|| Finding::Drowning(widest, variances[widest] / (variances[widest] + others)))
}

fn projection_misleads(trace: &Trace) -> bool {
    let view = || trace.view();
    let has_a_boundary =
        trace.machines.iter().any(|machine| machine.answer().is_some_and(|answer| !answer.optimum.certificate.is_flat));
    trace.x.width() > 2
        && has_a_boundary
        && matches!(view().axes, Axes::Components(..))
        && view().misplaced * 5 > view().shown.len()
}
