//! Fits a grid of settings, and scores each by cross-validation.

use super::diagnosis::{self, Finding, failure_code};
use super::fit::{self, Care, Event, Watch};
use super::machine::Machine;
use super::metrics::Metric;
use super::params::{Change, ClassWeight, Margin, Params};
use super::prepared::Prepared;
use super::scores::Score;
use super::trace::{Fit, Scored};
use super::validation::{HeldOut, Validation};
use super::view::{Sight, View};
use crate::data::Dataset;
use crate::data::split::{self, Split};
use crate::error::{Result, bail};
use crate::math::Kernel;
use crate::math::points::extent;
use rayon::prelude::*;

const MOST_CELLS: usize = 400;
/// A larger grid is drawn as a heat map, and its models are not kept.
const MOST_PANELS: usize = 20;

/// The settings to compare: every combination of one value from each list.
pub struct Grid {
    pub base: Params,
    /// The first list changes fastest.
    lists: Vec<Vec<Change>>,
    /// `None` for the usual one.
    pub metric: Option<Metric>,
}

pub struct Sweep {
    pub cells: Vec<Cell>,
    /// The length of the list that changes fastest.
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
        lists.sort_by_key(|list| list.len() == 1);
        let count = lists.iter().fold(1, |count: usize, list| count.saturating_mul(list.len()));
        if count > MOST_CELLS {
            bail!("the lists make {count} settings, which is past the limit of {MOST_CELLS}. Give fewer values.");
        }
        lists.iter().flatten().try_for_each(|&change| base.with(&[change]).check())?;
        // Accuracy would choose the very model that the weights are there to avoid.
        let metric = (base.class_weight != ClassWeight::Equal).then_some(Metric::Balanced);
        Ok(Self { base, lists, metric })
    }

    fn cells(&self) -> Vec<Vec<Change>> {
        let mut cells = vec![Vec::new()];
        for list in &self.lists {
            cells = list
                .iter()
                .flat_map(|&change| cells.iter().map(move |earlier| [earlier, &[change][..]].concat()))
                .collect();
        }
        cells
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
        let (cells, rows) = (grid.cells(), Prepared::new(data, &data.split, &grid.base)?);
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
            columns: grid.lists.first().map_or(1, Vec::len),
            folds: folds.len(),
            metric,
            is_polished: data.split.train.len() <= crate::qp::POLISHED_ROWS,
            view,
            drowning,
        })
    }

    /// The least and the greatest C, if C is all that the settings differ in.
    pub fn range_of_c(&self) -> Option<(f64, f64)> {
        let c = |cell: &Cell| if let Margin::Soft { c } = cell.params.margin { Some(c) } else { None };
        let (low, high) = extent(self.cells.iter().filter_map(c));
        (low < high && self.columns == self.cells.len()).then_some((low, high))
    }

    /// Five, or one for each row where there are fewer.
    pub fn folds(data: &Dataset, count: Option<usize>, seed: u64) -> Result<Vec<Split>> {
        split::folds(data, count.unwrap_or(data.split.train.len().min(5)), seed)
    }

    /// The cell with the best cross-validated score. A tie goes to the widest margin, the simplest model.
    pub fn best(&self) -> Option<usize> {
        let rank = |cell: &Cell| {
            let merit: f64 = format!("{:.11e}", cell.validated?.merit(cell.params.nu)).parse().ok()?;
            Some((merit, cell.fit.as_ref().ok()?.margin))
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
