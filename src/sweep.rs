//! Fits a grid of C and γ, and scores each pair by cross-validation.

use crate::data::split::{self, Split};
use crate::error::{Result, bail};
use crate::job::Job;
use crate::kernel::Kernel;
use crate::limits;
use crate::model::Model;
use crate::params::{KernelKind, Params};
use crate::progress::Progress;
use crate::settings::Settings;
use crate::trace::{Trace, Watch};
use rayon::prelude::*;

const USUAL_C: [&str; 4] = ["0.1", "1", "10", "100"];
/// A larger grid is drawn as a heat map, and its models are not kept.
const MOST_PANELS: usize = 20;

pub struct Sweep {
    /// Row by row: C changes fastest.
    pub cells: Vec<Cell>,
    pub columns: usize,
    pub folds: usize,
}

pub struct Cell {
    /// The C and γ of this cell, as typed.
    pub changes: Settings,
    pub params: Params,
    pub kernel: Kernel,
    /// On all the training rows. `Err` holds the diagnosis's code.
    pub fit: std::result::Result<Fit, &'static str>,
    /// Mean accuracy on the held-out folds, if every fold had an answer.
    pub validated: Option<f64>,
}

pub struct Fit {
    pub support_vectors: usize,
    /// 2/‖w‖ in the kernel's feature space; the narrowest, with more than two classes.
    pub margin: f64,
    pub training_accuracy: f64,
    pub test_accuracy: Option<f64>,
    pub model: Option<Model>,
}

/// The settings of each cell.
pub fn grid(job: &Job) -> Result<Vec<(Settings, Params)>> {
    let settings = &job.settings;
    let singly = |values: &[String]| {
        if values.is_empty() { vec![Vec::new()] } else { values.iter().map(|value| vec![value.clone()]).collect() }
    };
    let has_a_list =
        settings.c.len() > 1 || settings.gamma.len() > 1 || !job.given.c.is_empty() || job.given.hard_margin;
    let cs = if has_a_list { singly(&settings.c) } else { singly(&USUAL_C.map(String::from)) };
    if settings.gamma.len() > 1 && settings.kernel == Some(KernelKind::Linear) {
        bail!("the linear kernel has no γ to sweep. Leave out --gamma, or add --kernel rbf.");
    }
    let gammas = singly(&settings.gamma);
    if cs.len() * gammas.len() > limits::SWEEP_CELLS {
        bail!(
            "{} values of C × {} of γ is past the limit of {} pairs. Give fewer values.",
            cs.len(),
            gammas.len(),
            limits::SWEEP_CELLS
        );
    }
    let changes = gammas
        .iter()
        .flat_map(|gamma| cs.iter().map(|c| Settings { c: c.clone(), gamma: gamma.clone(), ..Settings::default() }));
    changes.map(|changes| settings.overlaid(&changes).params().map(|params| (changes, params))).collect()
}

impl Sweep {
    pub fn run(job: &Job, grid: Vec<(Settings, Params)>, folds: Option<usize>, progress: &Progress) -> Result<Self> {
        let data = &job.data;
        let folds = split::folds(data, folds.unwrap_or(data.split.train.len().min(5)), job.settings.seed.unwrap_or(0))?;
        progress.expect_fits(grid.len() * (folds.len() + 1) * data.classes.len() * (data.classes.len() - 1) / 2);
        let watch = Watch { progress: progress.clone(), is_survey: true, ..Watch::default() };
        let (keeps_models, columns) = (grid.len() <= MOST_PANELS, grid.len() / job.settings.gamma.len().max(1));
        let cell = |(changes, params): (Settings, Params)| {
            let whole = Trace::fit(data, &data.split, &params, &watch, None)?;
            // Each fold fits its own scaling and is solved to its own optimum, so its held-out rows stay unseen.
            let score =
                |fold: &Split| Trace::fit(data, fold, &params, &watch, Some(&whole)).map(|trace| trace.accuracy());
            let scores = folds.par_iter().map(score).collect::<Result<Vec<_>>>();
            let (kernel, fit) = (whole.kernel, summary(whole, keeps_models));
            let validated = scores?
                .into_iter()
                .sum::<Option<f64>>()
                .map(|total| total / folds.len() as f64)
                .filter(|_| fit.is_ok());
            Ok(Cell { changes, params, kernel, fit, validated })
        };
        Ok(Self {
            cells: grid.into_par_iter().with_max_len(1).map(cell).collect::<Result<_>>()?,
            columns,
            folds: folds.len(),
        })
    }

    /// The cell with the best cross-validated accuracy. A tie goes to the widest margin, the simplest model.
    pub fn best(&self) -> Option<usize> {
        let rank = |cell: &Cell| Some(((cell.validated? * 1e12).round(), cell.fit.as_ref().ok()?.margin));
        let ranked = self.cells.iter().enumerate().filter_map(|(at, cell)| Some((at, rank(cell)?)));
        ranked.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(at, _)| at)
    }
}

fn summary(trace: Trace, keeps_model: bool) -> std::result::Result<Fit, &'static str> {
    let mut is_support = vec![false; trace.data.len()];
    let mut steepest = 0.0_f64;
    for machine in &trace.machines {
        let answer = machine.outcome.as_ref().map_err(crate::diagnosis::failure_code)?;
        answer.support_vectors().into_iter().for_each(|i| is_support[machine.members[i]] = true);
        let certificate = &answer.optimum.certificate;
        steepest = steepest.max(if certificate.is_flat { 0.0 } else { certificate.w_squared });
    }
    let right = trace.count_right(&trace.split.train, &trace.training_predictions().unwrap_or_default());
    Ok(Fit {
        support_vectors: is_support.into_iter().filter(|&is_support| is_support).count(),
        margin: 2.0 / steepest.sqrt(),
        training_accuracy: right as f64 / trace.split.train.len() as f64,
        test_accuracy: trace.accuracy(),
        model: trace.model.filter(|_| keeps_model),
    })
}
