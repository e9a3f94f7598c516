//! What to do about a diagnosis. A change of settings is tried, on a sample if need be, before it is offered.

use super::diagnosis::{self, Diagnosis, Finding};
use super::fit::{self, Care, Watch};
use super::params::{Change, Gamma, KernelKind, Margin, Params, SvmType};
use super::prepared::Prepared;
use super::question::Question;
use super::trace::{Fit, Scored};
use crate::data::scale::Scale;
use crate::data::split;
use crate::math::Kernel;
use crate::qp::{Failure, Solver};
use crate::stages::Goal;
use rayon::prelude::*;

/// Rows that a trial uses, and cells if that allows fewer.
const TRIAL_ROWS: usize = 360;
const TRIAL_CELLS: usize = 2_000_000;
/// A later candidate must score this much more to be preferred. Less may be the luck of the sample.
const CLEARLY_BETTER: f64 = 0.03;

pub enum Remedy {
    Rerun(Vec<Change>, Trial),
    /// About the machine at this place.
    Explain(usize, Question),
    DecisionView,
    /// No setting can help, or none that was tried did.
    None,
}

/// How the change did.
#[derive(Debug, Clone, Copy)]
pub struct Trial {
    pub is_cured: bool,
    /// Balanced accuracy or R² on training rows that were kept back, if that chose among several changes.
    pub score: Option<f64>,
}

impl Trial {
    /// It scores clearly more, or ends the trouble at no cost.
    fn improves_on(self, before: Trial) -> bool {
        let gain = self.score.zip(before.score).map_or(0.0, |(now, before)| now - before);
        gain >= CLEARLY_BETTER || (self.is_cured && !before.is_cured && gain > -CLEARLY_BETTER)
    }
}

pub fn find(fit: Fit, diagnosis: &Diagnosis) -> Remedy {
    let (at, data) = (diagnosis.machine.unwrap_or(0), fit.rows.data);
    let answer = fit.machines[at].answer();
    match &diagnosis.finding {
        Finding::ConflictingRows(pairs) => {
            let (a, b) = (data.labels[pairs[0].0], data.labels[pairs[0].1]);
            let between = fit.machines.iter().position(|machine| machine.classes == (a.min(b), a.max(b)));
            Remedy::Explain(between.unwrap_or(at), Question::Row(data.numbers[pairs[0].0]))
        }
        Finding::NoFreeSupportVector(_) => Remedy::Explain(at, Question::B),
        Finding::AlphaNotUnique => {
            let first = answer.and_then(|answer| answer.optimum.freedom.as_ref()?.first()).map_or(0, |&(j, _)| j);
            Remedy::Explain(at, Question::Alpha(fit.machines[at].qp.row_of[first] + 1))
        }
        Finding::ProjectionMisleads(..) => Remedy::DecisionView,
        finding => match best_of(fit.rows, diagnosis, candidates(fit, finding)) {
            Remedy::None if answer.is_some() => {
                Remedy::Explain(at, Question::Row(data.numbers[fit.machines[at].members[0]]))
            }
            remedy => remedy,
        },
    }
}

/// The changes worth trying, the plainest first.
fn candidates(fit: Fit, finding: &Finding) -> Vec<Vec<Change>> {
    let params = &fit.rows.params;
    let c = if let Margin::Soft { c } = params.margin { c } else { 1.0 };
    let standard = vec![Change::Scale(Scale::Standard), Change::Gamma(Gamma::Auto)];
    let then_standard = |first: Change| vec![vec![first], [&[first][..], &standard].concat()];
    let (own_gamma, rbf) = (Change::Gamma(Gamma::Scale), Change::Kernel(KernelKind::Rbf));
    let most_nu = fit.machines.iter().map(most_nu).fold(1.0, f64::min);
    let nus = |values: &[f64]| values.iter().map(|&nu| vec![Change::Nu(two_digits(nu))]).collect::<Vec<_>>();
    let target_size = || {
        let (low, high) = crate::math::points::extent(fit.machine.y.iter().copied());
        two_digits((high - low) / 4.0)
    };
    let larger_c = Change::C(if fit.rows.goal() == Goal::Regress { target_size().max(10.0 * c) } else { 100.0 * c });
    match finding {
        Finding::Failed(Failure::Overlap(_) | Failure::Conflict(..)) => then_standard(Change::C(1.0)),
        Finding::Failed(Failure::NotConvex { .. } | Failure::ConvexityUnknown) => match params.kernel {
            KernelKind::Poly => then_standard(Change::Coef(1.0)),
            _ => then_standard(rbf),
        },
        Finding::Failed(Failure::Infeasible { .. }) => [
            nus(&[0.5 * most_nu, 0.9 * most_nu]),
            vec![[&[Change::Nu(two_digits(0.9 * most_nu)), rbf][..], &standard].concat()],
        ]
        .concat(),
        Finding::Failed(Failure::Vanishes(_)) => {
            let larger = [0.3, 0.6, 0.9].map(|share| params.nu + share * (most_nu - params.nu));
            [nus(&larger), then_standard(rbf)].concat()
        }
        Finding::Failed(_) => {
            let mut changes = vec![vec![Change::Tol(1e-3)], standard.clone()];
            changes.extend(then_standard(Change::C(1.0)));
            changes.extend([
                vec![Change::Solver(Solver::Auto)],
                vec![Change::Nu(two_digits(params.nu.midpoint(most_nu)))],
            ]);
            changes.extend(then_standard(rbf));
            changes.retain(|each| each[0] != Change::Tol(1e-3) || params.tol < 1e-6);
            // With an RBF kernel scaling cannot be what keeps a hard margin from being found.
            let is_soft_first =
                params.margin == Margin::Hard && matches!(params.kernel, KernelKind::Rbf | KernelKind::Sigmoid);
            changes.sort_by_key(|each| is_soft_first && each[0] != Change::C(1.0));
            changes
        }
        Finding::ZeroW if params.svm == SvmType::Svr => {
            [vec![vec![Change::Epsilon(two_digits(target_size() / 10.0))]], then_standard(rbf)].concat()
        }
        Finding::ZeroW => then_standard(rbf),
        Finding::ClassMissed(_) => [
            then_standard(Change::Balanced),
            then_standard(larger_c),
            vec![standard.clone(), vec![Change::Balanced, own_gamma]],
        ]
        .concat(),
        // A γ that was typed is the likelier culprit.
        Finding::NearlyIdentity(_) if matches!(params.gamma, Some(Gamma::Value(_))) => vec![vec![own_gamma], standard],
        _ => vec![standard.clone(), vec![own_gamma], vec![larger_c], [&standard[..], &[larger_c]].concat()],
    }
}

/// The largest ν that a machine's smaller class can carry.
pub fn most_nu(machine: &super::machine::Machine) -> f64 {
    let positives = machine.qp.sign.iter().filter(|&&sign| sign > 0.0).count();
    match machine.goal() {
        Goal::Classify => 2.0 * positives.min(machine.n() - positives) as f64 / machine.n() as f64,
        Goal::Regress | Goal::Enclose => 1.0,
    }
}

/// Rounded down.
fn two_digits(value: f64) -> f64 {
    let power = value.log10().floor() - 1.0;
    format!("{}e{power}", (value / 10f64.powf(power) + 1e-9).floor()).parse().unwrap_or(value)
}

/// Leaves out what would change nothing, or does not apply to this kernel or machine.
fn effective(rows: &Prepared, changes: &[Change]) -> Vec<Change> {
    let mut params = rows.params.clone();
    let mut is_effective = |change: &Change| {
        let next = params.with(&[*change]);
        let is_usual_gamma =
            *change == Change::Gamma(Gamma::Auto) && params.gamma.is_none() && params.kernel != KernelKind::Poly;
        let applies = next != params && !is_usual_gamma && params.takes(*change) && next.check().is_ok();
        params = if applies { next } else { params.clone() };
        applies
    };
    let is_possible = |change: &&Change| rows.kernel != Kernel::Precomputed || !matches!(change, Change::Kernel(_));
    changes.iter().filter(is_possible).copied().filter(|change| is_effective(change)).collect()
}

fn best_of(rows: &Prepared, diagnosis: &Diagnosis, candidates: Vec<Vec<Change>>) -> Remedy {
    let mut distinct: Vec<Vec<Change>> = Vec::new();
    for changes in candidates.iter().map(|changes| effective(rows, changes)) {
        if !changes.is_empty() && !distinct.contains(&changes) {
            distinct.push(changes);
        }
    }
    let size = TRIAL_ROWS.min(TRIAL_CELLS / rows.x.width()).max(30);
    // Without an answer, any change that gives one will do. Otherwise the changes compete on rows kept back.
    let is_contest = !diagnosis.is_fatal() && !matches!(diagnosis.finding, Finding::ZeroW);
    let sample =
        split::sample(rows.data, &rows.split.train, if diagnosis.is_fatal() { 2 * size } else { size }, is_contest);
    let attempt =
        |changes: &Vec<Change>| Some((changes.clone(), trial(&sample, &rows.params.with(changes), diagnosis)?));
    let best = if is_contest {
        let (as_it_is, mut tried): (_, Vec<(Vec<Change>, Trial)>) = rayon::join(
            || trial(&sample, &rows.params, diagnosis),
            || distinct.par_iter().filter_map(attempt).collect(),
        );
        // A rare class can stay hard to find, but a poor scale is either cured or not.
        tried.retain(|(_, trial)| trial.is_cured || matches!(diagnosis.finding, Finding::ClassMissed(_)));
        tried.retain(|(_, trial)| as_it_is.is_none_or(|before| trial.improves_on(before)));
        let rank = |trial: &Trial, handicap: f64| {
            (trial.score.unwrap_or(0.0) + if trial.is_cured { 0.1 } else { 0.0 }) - handicap
        };
        tried
            .into_iter()
            .reduce(|best, next| if rank(&next.1, CLEARLY_BETTER) > rank(&best.1, 0.0) { next } else { best })
    } else {
        distinct.iter().filter_map(attempt).find(|(_, trial)| trial.is_cured)
    };
    best.map_or(Remedy::None, |(changes, trial)| Remedy::Rerun(changes, trial))
}

/// `None` where the change leaves no answer.
fn trial(sample: &crate::data::Dataset, params: &Params, diagnosis: &Diagnosis) -> Option<Trial> {
    let rows = Prepared::new(sample, &sample.split, params).ok()?;
    let care = if diagnosis.is_fatal() || sample.len() <= 100 { Care::Scores } else { Care::Glance };
    let machines = fit::fit(&rows, care, &Watch::default(), None).ok()?;
    let scored = Scored::of(&rows, &machines)?;
    let found =
        diagnosis::diagnose(Fit { rows: &rows, machines: &machines, machine: &machines[0], scored: Some(&scored) });
    let predictions = Some(&scored.predictions).filter(|_| scored.is_test);
    let score = predictions.and_then(|each| each.balanced_accuracy().or_else(|| each.errors()?.r2));
    Some(Trial { is_cured: diagnosis.is_fatal() || found.iter().all(|each| each.code() != diagnosis.code()), score })
}
