//! A whole run: scale the rows, fit a machine for each pair of classes, predict, and look for trouble.

use crate::data::Dataset;
use crate::data::scale::Scaler;
use crate::data::split::Split;
use crate::diagnosis::{self, Diagnosis};
use crate::error::{Result, Setting, bail};
use crate::kernel::Kernel;
use crate::limits;
use crate::machine::Machine;
use crate::model::Model;
use crate::params::{ClassWeight, Margin, Params, Scale, Solver};
use crate::points::Points;
use crate::progress::Progress;
use crate::solver::{Plan, Record};
use crate::stages::kernel::KernelMatrix;
use crate::view::View;
use rayon::prelude::*;
use std::borrow::Cow;
use std::sync::OnceLock;
use std::time::Instant;

/// Everything that one run found.
#[derive(Debug)]
pub struct Trace<'a> {
    /// The kernel, with its defaults filled in.
    pub kernel: Kernel,
    /// One for each pair of classes.
    pub machines: Vec<Machine>,
    /// Why there is no answer, or what to know about the one there is.
    pub diagnoses: Vec<Diagnosis>,
    pub(crate) data: &'a Dataset,
    pub(crate) split: &'a Split,
    pub(crate) params: Params,
    pub(crate) scaler: Scaler,
    /// Every row of the data, scaled.
    pub(crate) x: Cow<'a, Points>,
    /// Which machine is shown in full.
    pub(crate) traced: usize,
    /// `None` unless every machine is certified.
    pub(crate) model: Option<Model>,
    /// The predicted class of each test row.
    pub(crate) predicted: Vec<usize>,
    pub(crate) seconds: Seconds,
    view: OnceLock<View>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Seconds {
    pub read: f64,
    pub fit: f64,
    pub predict: f64,
    pub plot: f64,
}

/// What to observe during a run. None of it changes the answer.
#[derive(Debug, Clone, Default)]
pub struct Watch {
    /// The pair of classes to show in full, if not the first.
    pub pair: Option<(usize, usize)>,
    pub record: Record,
    pub progress: Progress,
    /// Only the model's scores are wanted, so the quickest certified route will do.
    pub is_survey: bool,
}

/// Each class's C, which is ∞ for a hard margin.
pub fn class_caps(data: &Dataset, train: &[usize], params: &Params) -> Result<Vec<f64>> {
    let count = data.classes.len();
    let Margin::Soft { c } = params.margin else { return Ok(vec![f64::INFINITY; count]) };
    let mut caps = vec![c; count];
    match &params.class_weight {
        ClassWeight::Equal => {}
        ClassWeight::Balanced => {
            for (class, cap) in caps.iter_mut().enumerate() {
                *cap *= train.len() as f64
                    / (count * train.iter().filter(|&&row| data.labels[row] == class).count()) as f64;
            }
        }
        ClassWeight::Named(weights) => {
            for (name, weight) in weights {
                caps[data.schema.classes.named(name, Setting::ClassWeight)?] = c * weight;
            }
        }
    }
    Ok(caps)
}

impl<'a> Trace<'a> {
    pub(crate) fn run(data: &'a Dataset, params: &Params, watch: &Watch) -> Result<Self> {
        watch.progress.expect_fits(data.classes.len() * (data.classes.len() - 1) / 2);
        let mut trace = Self::fit(data, &data.split, params, watch, None)?;
        trace.diagnoses = diagnosis::diagnose(&trace);
        Ok(trace)
    }

    /// Fits and predicts, without looking for trouble. `wider` is a fit on these rows and more, which saves work.
    pub(crate) fn fit(
        data: &'a Dataset,
        split: &'a Split,
        params: &Params,
        watch: &Watch,
        wider: Option<&Trace>,
    ) -> Result<Self> {
        params.check()?;
        let started = Instant::now();
        let caps = class_caps(data, &split.train, params)?;
        let pairs: Vec<(usize, usize)> =
            (0..caps.len()).flat_map(|a| (a + 1..caps.len()).map(move |b| (a, b))).collect();
        let members = |(a, b): (usize, usize)| {
            split.train.iter().copied().filter(move |&row| data.labels[row] == a || data.labels[row] == b)
        };
        if params.solver == Solver::Clarabel
            && params.kernel != crate::KernelKind::Linear
            && let Some(rows) = pairs.iter().map(|&pair| members(pair).count()).find(|&rows| rows > limits::DENSE_ROWS)
        {
            bail!(
                Setting::Solver => "clarabel needs all of K, so it takes at most {} training rows, and there are {rows}. Use --solver auto.",
                limits::DENSE_ROWS
            );
        }
        let scaled = Self::unfitted(data, split, params);
        let (x, kernel) = (&*scaled.x, scaled.kernel);
        let polished = split.train.len() <= limits::POLISHED_ROWS;
        let wanted = pairs.iter().position(|&pair| Some(pair) == watch.pair).unwrap_or(0);
        let fit = |(at, &pair): (usize, &(usize, usize))| {
            let members: Vec<usize> = members(pair).collect();
            let plan = Plan {
                solver: if watch.is_survey && polished && params.solver == Solver::Auto {
                    Solver::Smo
                } else {
                    params.solver
                },
                tol: params.tol,
                polished,
                start: wider.and_then(|wider| wider.machines[at].alpha_of(&members)),
                pairs: pairs.len(),
                as_typed: params.scale == Scale::None && !watch.is_survey,
                record: if at == wanted { watch.record } else { Record::Nothing },
                progress: watch.progress.clone(),
            };
            let k = KernelMatrix { kernel, x, members: &members };
            let machine = Machine::fit(k, &data.labels, pair, (caps[pair.0], caps[pair.1]), params, &plan);
            watch.progress.fit_done();
            machine
        };
        let machines: Vec<Machine> = pairs.par_iter().enumerate().map(fit).collect();
        let fit = started.elapsed().as_secs_f64();

        let decisions: Option<Vec<_>> = machines.iter().map(|machine| machine.decision.as_ref()).collect();
        let model = decisions.map(|decisions| Model::new(kernel, x, &decisions));
        let predicted = model.as_ref().map_or(Vec::new(), |model| model.predict(x, &split.test));
        let seconds = Seconds { fit, predict: started.elapsed().as_secs_f64() - fit, ..Seconds::default() };
        let traced = machines
            .iter()
            .position(|machine| machine.outcome.is_err())
            .filter(|_| watch.pair.is_none())
            .unwrap_or(wanted);
        Ok(Self { machines, traced, model, predicted, seconds, ..scaled })
    }

    /// Only the scaled rows and the kernel.
    pub(crate) fn unfitted(data: &'a Dataset, split: &'a Split, params: &Params) -> Self {
        let scaler = Scaler::fit(params.scale, data, &split.train);
        let x = scaler.apply(&data.x);
        Self {
            kernel: params.kernel_for(&x, &split.train),
            machines: Vec::new(),
            diagnoses: Vec::new(),
            data,
            split,
            params: params.clone(),
            scaler,
            x,
            traced: 0,
            model: None,
            predicted: Vec::new(),
            seconds: Seconds::default(),
            view: OnceLock::new(),
        }
    }

    /// Whether every machine has an answer that passed the optimality check.
    pub fn is_certified(&self) -> bool {
        self.model.is_some()
    }

    /// The share of test rows predicted right. `None` without test rows, or without an answer.
    pub fn accuracy(&self) -> Option<f64> {
        (!self.predicted.is_empty()).then(|| self.test_rows_right() as f64 / self.predicted.len() as f64)
    }

    /// The class of a new point, given in the data's own units.
    /// `None` without an answer, or if the point does not have one value for each feature.
    pub fn predict(&self, point: &[f64]) -> Option<&'a str> {
        let model = self.model.as_ref().filter(|_| point.len() == self.x.width())?;
        let class = model.predict(&self.scaler.apply(&Points::new(point.to_vec(), point.len())), &[0])[0];
        Some(&self.data.classes[class])
    }

    pub(crate) fn test_rows_right(&self) -> usize {
        self.count_right(&self.split.test, &self.predicted)
    }

    pub(crate) fn count_right(&self, rows: &[usize], predicted: &[usize]) -> usize {
        rows.iter().zip(predicted).filter(|&(&row, &class)| self.data.labels[row] == class).count()
    }

    /// The predicted class of each training row. With two classes the stages have already worked out f.
    pub(crate) fn training_predictions(&self) -> Option<Vec<usize>> {
        Some(match &self.machines[..] {
            [Machine { outcome: Ok(answer), replay: None, y, .. }] => {
                (0..y.len()).map(|i| usize::from(answer.decision(i) >= 0.0)).collect()
            }
            _ => self.model.as_ref()?.predict(&self.x, &self.split.train),
        })
    }

    /// The predicted class of any rows. With two classes, all of them are known already.
    pub(crate) fn predictions_at(&self, rows: &[usize]) -> Option<Vec<usize>> {
        if self.machines.len() > 1 {
            return Some(self.model.as_ref()?.predict(&self.x, rows));
        }
        let mut classes = vec![0; self.data.len()];
        let known = self
            .split
            .train
            .iter()
            .zip(self.training_predictions()?)
            .chain(self.split.test.iter().zip(self.predicted.iter().copied()));
        known.for_each(|(&row, class)| classes[row] = class);
        Some(rows.iter().map(|&row| classes[row]).collect())
    }

    /// The machine that is shown in full.
    pub(crate) fn machine(&self) -> &Machine {
        &self.machines[self.traced]
    }

    pub(crate) fn kernel_matrix<'b>(&'b self, machine: &'b Machine) -> KernelMatrix<'b> {
        KernelMatrix { kernel: self.kernel, x: &self.x, members: &machine.members }
    }

    /// The file's number for the training row at position `i`.
    pub(crate) fn row_number(&self, machine: &Machine, i: usize) -> usize {
        self.data.numbers[machine.members[i]]
    }

    /// The plane that the plot shows unless told otherwise.
    pub(crate) fn view(&self) -> &View {
        self.view.get_or_init(|| View::new(self, None))
    }
}
