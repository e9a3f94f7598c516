//! Fits a grid of settings, and scores each by cross-validation.

use super::diagnosis::{self, Finding, failure_code};
use super::fit::{self, Care, Event, Watch};
use super::machine::Machine;
use super::metrics::Metric;
use super::params::{Change, ClassWeight, KernelKind, Params};
use super::prepared::Prepared;
use super::scores::Score;
use super::trace::{Fit, Scored};
use super::validation::{HeldOut, Validation};
use super::view::{Sight, View};
use crate::data::Dataset;
use crate::data::split::{self, Split};
use crate::error::{Result, Setting, bail};
use crate::math::Kernel;
use crate::math::points::extent;
use rayon::prelude::*;

const SETTINGS: [Setting; 6] =
    [Setting::Kernel, Setting::C, Setting::Nu, Setting::Epsilon, Setting::Gamma, Setting::Degree];
const MOST_CELLS: usize = 400;
/// A larger grid is drawn as a heat map, and its models are not kept.
const MOST_PANELS: usize = 20;

/// The settings to compare: every combination of one value from each list that the kernel has a use for.
pub struct Grid {
    pub base: Params,
    /// The first list changes fastest, and the kernel slowest.
    cells: Vec<Vec<Change>>,
    /// The length of that first list.
    columns: usize,
    /// `None` for the usual one.
    pub metric: Option<Metric>,
}

pub struct Sweep {
    pub cells: Vec<Cell>,
    /// The length of the list that changes fastest, if every kernel has it, or else 1.
    pub columns: usize,
    pub folds: usize,
    /// `None` for the machine's usual score.
    pub metric: Option<Metric>,
    /// The fits are polished, and not left at SMO's tolerance.
    pub is_polished: bool,
    /// The plane of the panels.
    pub view: View,
    /// A feature that holds most of the variance.
    pub drowning: Option<usize>,
}

pub struct Cell {
    pub changes: Vec<Change>,
    pub params: Params,
    pub kernel: Kernel,
    /// On all the training rows. `Err` holds the diagnosis's code.
    pub fit: std::result::Result<Summary, &'static str>,
    /// The mean over the held-out folds, if every fold had an answer.
    pub validated: Option<Score>,
    /// The standard deviation of the folds' scores.
    pub spread: Option<f64>,
    /// The mean accuracy of the folds, whatever the metric.
    pub validated_accuracy: Option<f64>,
}

pub struct Summary {
    /// The dataset's rows that are support vectors, in order.
    pub support_rows: Vec<usize>,
    /// 2/‖w‖ in the kernel's feature space; the narrowest, with more than two classes.
    pub margin: f64,
    pub training: Score,
    pub training_accuracy: Option<f64>,
    pub test: Option<Score>,
    pub sight: Option<Sight>,
}

impl Grid {
    pub fn new(base: Params, mut lists: Vec<Vec<Change>>) -> Result<Self> {
        lists.retain(|list| !list.is_empty());
        lists.iter().flatten().try_for_each(|&change| base.with(&[change]).check())?;
        let kernels = lists.pop_if(|list| matches!(list[0], Change::Kernel(_))).unwrap_or_default();
        if kernels.contains(&Change::Kernel(KernelKind::Precomputed)) {
            bail!(Setting::Kernel => "lists precomputed, which takes other data than the rest. Sweep it by itself.");
        }
        lists.sort_by_key(|list| list.len() == 1);
        let starts =
            if kernels.is_empty() { vec![Vec::new()] } else { kernels.iter().map(|&kernel| vec![kernel]).collect() };
        let takes = |start: &[Change], list: &[Change]| base.with(start).takes(list[0]);
        if let Some(idle) = lists.iter().find(|list| list.len() > 1 && !starts.iter().any(|start| takes(start, list))) {
            let setting = if matches!(idle[0], Change::Degree(_)) { Setting::Degree } else { Setting::Gamma };
            bail!(setting => "has a list to sweep, but the {} kernel has no such setting. Leave it out.", base.kernel.name());
        }
        let mut cells = Vec::new();
        for start in &starts {
            let own: Vec<&Vec<Change>> = lists.iter().filter(|list| takes(start, list)).collect();
            let count =
                own.iter().fold(1, |count: usize, list| count.saturating_mul(list.len())).saturating_add(cells.len());
            if count > MOST_CELLS {
                bail!(
                    "the lists make {count} settings or more, which is past the limit of {MOST_CELLS}. Give fewer values."
                );
            }
            cells.extend(combinations(start, &own));
        }
        // Accuracy would choose the very model that the weights are there to avoid.
        let metric = (base.class_weight != ClassWeight::Equal).then_some(Metric::Balanced);
        let first = lists.first().filter(|list| list.len() > 1 && starts.iter().all(|start| takes(start, list)));
        Ok(Self { columns: first.map_or(1, Vec::len), base, cells, metric })
    }
}

fn combinations(start: &[Change], lists: &[&Vec<Change>]) -> Vec<Vec<Change>> {
    let mut cells = vec![start.to_vec()];
    for list in lists {
        cells = list
            .iter()
            .flat_map(|&change| cells.iter().map(move |earlier| [earlier, &[change][..]].concat()))
            .collect();
    }
    cells
}

impl Cell {
    /// For a setting that is a number.
    pub fn value(&self, setting: Setting) -> Option<f64> {
        if setting == Setting::Gamma { self.kernel.gamma() } else { self.params.value(setting) }
    }
}

impl Sweep {
    /// `features` are the two to draw, if not the PCA plane.
    pub fn run(
        data: &Dataset,
        grid: &Grid,
        folds: Vec<Split>,
        features: Option<(usize, usize)>,
        watch: &Watch,
    ) -> Result<Self> {
        let (cells, rows) = (grid.cells.clone(), Prepared::new(data, &data.split, &grid.base)?);
        let metric = grid.metric;
        metric.map_or(Ok(()), |metric| metric.check(&rows, folds.len()))?;
        watch.listener.tell(Event::Expecting(cells.len() * (folds.len() + 1) * fit::pairs(&rows).len()));
        let view = View::new(&rows, features);
        let drowning = diagnosis::drowning_column(&rows)
            .and_then(|found| if let Finding::Drowning(k, _) = found { Some(k) } else { None });
        // How many fits one thread takes in a row: all of them, where two copies of the data would not fit.
        let batch = if rows.is_bulky() { usize::MAX } else { 1 };
        drop(rows);
        let panels = (cells.len() <= MOST_PANELS).then_some(&view);
        let cell = |changes: Vec<Change>| {
            let params = grid.base.with(&changes);
            let rows = Prepared::new(data, &data.split, &params)?;
            let mut whole = fit::fit(&rows, Care::Scores, watch, None)?;
            let (kernel, fit) = (rows.kernel, summary(&rows, &whole, metric, panels));
            drop(rows);
            // The folds need only its multipliers.
            for machine in &mut whole {
                machine.qp.k.x = data.x.clone();
            }
            let score = |fold: &Split| HeldOut::of(&Prepared::new(data, fold, &params)?, &whole, metric, watch);
            let scores =
                folds.par_iter().with_min_len(batch).filter(|_| fit.is_ok()).map(score).collect::<Result<Vec<_>>>()?;
            let scores: Vec<HeldOut> = scores.into_iter().collect::<Option<_>>().unwrap_or_default();
            let Validation { score, spread, accuracy } = Validation::of(&scores, metric);
            let validated = fit.as_ref().ok().zip(score).map(|(fit, score)| fit.training.with(score));
            Ok(Cell { changes, params, kernel, fit, validated, spread, validated_accuracy: accuracy })
        };
        let cells = cells.into_par_iter().with_min_len(batch).with_max_len(batch).map(cell).collect::<Result<_>>()?;
        Ok(Self {
            cells,
            columns: grid.columns,
            folds: folds.len(),
            metric,
            is_polished: data.split.train.len() <= crate::qp::POLISHED_ROWS,
            view,
            drowning,
        })
    }

    fn varies(&self, setting: Setting) -> bool {
        let (first, mut others) = (&self.cells[0], self.cells.iter());
        match setting {
            Setting::Kernel => others.any(|cell| cell.params.kernel != first.params.kernel),
            _ => others.any(|cell| cell.value(setting) != first.value(setting)),
        }
    }

    /// The settings that the cells differ in.
    pub fn varied(&self) -> Vec<Setting> {
        SETTINGS.into_iter().filter(|&setting| self.varies(setting)).collect()
    }

    /// The same, and the others that are worth stating.
    pub fn settings(&self) -> Vec<Setting> {
        let is_usual = |setting: Setting| setting != Setting::Degree && self.cells[0].value(setting).is_some();
        SETTINGS.into_iter().filter(|&setting| self.varies(setting) || is_usual(setting)).collect()
    }

    /// The least and the greatest C, if C is all that the cells differ in.
    pub fn range_of_c(&self) -> Option<(f64, f64)> {
        (self.varied() == [Setting::C]).then(|| extent(self.cells.iter().filter_map(|cell| cell.value(Setting::C))))
    }

    /// Five, or one for each row where there are fewer.
    pub fn folds(data: &Dataset, count: Option<usize>, seed: u64) -> Result<Vec<Split>> {
        split::folds(data, count.unwrap_or(data.split.train.len().min(5)), seed)
    }

    /// The cell with the best cross-validated score. A tie goes to the kernel listed first, and then to the widest margin.
    pub fn best(&self) -> Option<usize> {
        let rank = |cell: &Cell| {
            let merit: f64 = format!("{:.11e}", cell.validated?.merit(cell.params.nu)).parse().ok()?;
            let kernel = self.cells.iter().position(|first| first.params.kernel == cell.params.kernel);
            Some((merit, std::cmp::Reverse(kernel), cell.fit.as_ref().ok()?.margin))
        };
        let ranked = self.cells.iter().enumerate().filter_map(|(at, cell)| Some((at, rank(cell)?)));
        ranked.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(at, _)| at)
    }
}

fn summary(
    rows: &Prepared,
    machines: &[Machine],
    metric: Option<Metric>,
    panel: Option<&View>,
) -> std::result::Result<Summary, &'static str> {
    let mut steepest = 0.0_f64;
    for machine in machines {
        let answer = machine.outcome.as_ref().map_err(failure_code)?;
        let proof = &answer.optimum.certificate;
        steepest =
            steepest.max(if proof.is_flat { 0.0 } else { proof.w_squared.sqrt() / answer.constants.divisor.value });
    }
    let scored = Scored::of(rows, machines).expect("every machine has an answer");
    let fit = Fit { rows, machines, machine: &machines[0], scored: Some(&scored) };
    let training = fit.training().expect("there is a model");
    Ok(Summary {
        support_rows: super::machine::support_rows(machines),
        margin: 2.0 / steepest,
        training: training.score_by(metric, rows),
        training_accuracy: training.accuracy(),
        test: fit.test().map(|test| test.score_by(metric, rows)).filter(|score| score.value().is_finite()),
        sight: panel.map(|view| view.outline(rows, &scored.model)),
    })
}
