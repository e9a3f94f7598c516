//! Runs the stages: once for each pair of classes, or once in all where there are no classes to tell apart.

use super::machine::Machine;
use super::params::SvmType;
use super::prepared::Prepared;
use super::script;
use crate::data::scale::Scale;
use crate::error::{Result, Setting, bail, error};
use crate::math::{Kernel, KernelMatrix};
use crate::qp::smo::Script;
use crate::qp::{self, DENSE_ROWS, Listener, POLISHED_ROWS, Plan, Record, Solver};
use crate::stages::{Goal, Svm};
use rayon::prelude::*;

/// A glance gets the time that one of this many problems would.
const GLANCES: usize = 1_000_000;

/// Up to this many rows, Clarabel takes no time that anyone would notice.
const CLARABEL_ROWS: usize = 200;
/// Bytes of K that a fit may keep: when it is the only one, and when others may run beside it.
const MEMORY: [usize; 2] = [1 << 30, 1 << 28];

/// A linear machine has a weight for each feature. This is the most for all the machines together.
pub const MOST_WEIGHTS: usize = 500_000_000;

/// What to observe during a run. None of it changes the answer.
#[derive(Clone, Default)]
pub struct Watch {
    /// The pair of classes to show in full, if not the first.
    pub pair: Option<(usize, usize)>,
    pub record: Record,
    /// For that pair.
    pub script: Option<Script>,
    pub listener: Listener<Event>,
}

#[derive(Debug, Clone, Copy)]
pub enum Event {
    /// How many machines will be fitted.
    Expecting(usize),
    Solver(qp::Event),
    MachineFitted,
    AllFitted,
    Predicted,
}

/// How much care a fit deserves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// Its numbers will be shown.
    Full,
    /// Only its scores are wanted, so the quickest certified route will do.
    Scores,
    /// The same, and it is not worth a polish or a long wait.
    Glance,
}

/// The places of the classes with y = −1 and y = +1, for each machine.
pub fn pairs(rows: &Prepared) -> Vec<(usize, usize)> {
    pairs_of(rows.outcomes())
}

pub fn pairs_of(count: usize) -> Vec<(usize, usize)> {
    (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).collect()
}

/// `wider` are the machines of a fit on these rows and more, which saves work.
pub fn fit(rows: &Prepared, care: Care, watch: &Watch, wider: Option<&[Machine]>) -> Result<Vec<Machine>> {
    let (params, pairs) = (&rows.params, pairs(rows));
    let unknowns = |pair| rows.goal().multipliers(members(rows, pair).len());
    if params.solver == Solver::Clarabel
        && (rows.kernel != Kernel::Linear || !rows.x.can_be_dense())
        && let Some(count) = pairs.iter().map(|&pair| unknowns(pair)).find(|&count| count > DENSE_ROWS)
    {
        let too_many =
            error!("Clarabel needs all of P, so it takes at most {DENSE_ROWS} multipliers, and there are {count}.");
        return Err(too_many.remedy(Setting::Solver, "auto", "let a faster one run"));
    }
    if rows.kernel == Kernel::Linear && pairs.len() > MOST_WEIGHTS / rows.x.width() {
        let (count, width) = (pairs.len(), rows.x.width());
        bail!(
            "{count} machines of {width} weights are past the limit of {MOST_WEIGHTS}. Keep fewer classes or features."
        );
    }
    let polished = rows.split.train.len() <= POLISHED_ROWS && care != Care::Glance;
    let solver = match (care, params.solver) {
        (Care::Glance, Solver::Clarabel) => Solver::Auto,
        (_, solver) => solver,
    };
    let (wanted, listener) = (watch.pair.unwrap_or(pairs[0]), watch.listener.clone());
    let problem = |pair: (usize, usize)| {
        let members = members(rows, pair);
        let y: Vec<f64> = members.iter().map(|&row| y_of(rows, pair, row)).collect();
        (KernelMatrix { kernel: rows.kernel, x: rows.x.clone(), members }, y)
    };
    if let Some(script) = &watch.script {
        let (k, y) = problem(wanted);
        script::check_size(if polished { unknowns(wanted) } else { rows.split.train.len() })?;
        script::check(script, &svm_of(rows, wanted).program(k, &y))?;
    }
    let listener = Listener::new(move |event| listener.tell(Event::Solver(event)));
    let fit_one = |(at, &pair): (usize, &(usize, usize))| {
        let (k, y) = problem(pair);
        let is_traced = pair == wanted && k.n() <= CLARABEL_ROWS;
        let plan = Plan {
            prefers_clarabel: polished && care == Care::Full && (is_traced || params.is_a_replay()),
            memory: MEMORY[usize::from(pairs.len() > 1 || care != Care::Full)],
            solver,
            tol: params.tol,
            polished,
            start: wider.and_then(|wider| wider[at].alpha_of(&k.members)),
            script: watch.script.clone().filter(|_| pair == wanted).unwrap_or_default(),
            problems: if care == Care::Glance { GLANCES } else { pairs.len() },
            as_typed: params.scale == Scale::None && care == Care::Full,
            record: if pair == wanted { watch.record } else { Record::Nothing },
            listener: listener.clone(),
        };
        let machine = Machine::fit(k, svm_of(rows, pair), pair, y, params, &plan);
        watch.listener.tell(Event::MachineFitted);
        machine
    };
    Ok(pairs.par_iter().enumerate().map(fit_one).collect())
}

fn members(rows: &Prepared, (a, b): (usize, usize)) -> Vec<usize> {
    let is_member =
        |&row: &usize| rows.goal() != Goal::Classify || rows.data.labels[row] == a || rows.data.labels[row] == b;
    rows.split.train.iter().copied().filter(is_member).collect()
}

fn y_of(rows: &Prepared, pair: (usize, usize), row: usize) -> f64 {
    match rows.goal() {
        Goal::Classify if rows.data.labels[row] == pair.0 => -1.0,
        Goal::Classify | Goal::Enclose => 1.0,
        Goal::Regress => rows.data.amounts[row],
    }
}

fn svm_of(rows: &Prepared, pair: (usize, usize)) -> Svm {
    let params = &rows.params;
    let (c, nu) = (params.margin.c(), params.nu);
    match params.svm {
        SvmType::CSvc => Svm::CSvc { caps: (rows.caps[pair.0], rows.caps[pair.1]) },
        SvmType::NuSvc => Svm::NuSvc { nu },
        SvmType::Svr => Svm::Svr { c, epsilon: params.epsilon },
        SvmType::NuSvr => Svm::NuSvr { c, nu },
        SvmType::OneClass => Svm::OneClass { nu },
    }
}
