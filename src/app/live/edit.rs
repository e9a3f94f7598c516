//! Moving, adding, relabelling and deleting points.

use super::state::State;
use crate::app::job::Job;
use crate::app::walkthrough::Sheet;
use crate::data::scale::{Scale, Scaler};
use crate::error::{Result, bail, error};
use crate::math::points::Points;
use crate::stages::Goal;
use serde::Deserialize;

/// With more rows than this, the grid is a finer one.
const SPARSE: usize = 30;

/// A row is its place in the dataset, as the plot and the tables mark it. Places are in the units of the plot's axes.
#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "kebab-case")]
pub enum Edit {
    Move {
        row: usize,
        to: (f64, f64),
        snaps: bool,
    },
    /// By whole steps of the grid.
    Nudge {
        row: usize,
        by: (i8, i8),
    },
    Add {
        at: (f64, f64),
        class: usize,
        snaps: bool,
    },
    Relabel {
        row: usize,
    },
    Delete {
        row: usize,
    },
}

/// Whether the plot's axes say all that there is to a point.
pub fn is_possible(job: &Job) -> bool {
    let most = if job.settings.svm().goal() == Goal::Regress { 1 } else { 2 };
    job.data.features.len() <= most && !job.data.is_kernel() && job.settings.scale != Some(Scale::Unit)
}

/// One of the plot's axes, in the data's own units.
struct Ruler {
    /// The value at 0 on the axis, and what a unit of the axis adds.
    origin: f64,
    unit: f64,
    range: (f64, f64),
    grid: f64,
}

impl Ruler {
    fn new(origin: f64, unit: f64, range: (f64, f64), rows: usize) -> Self {
        let room = (range.1 - range.0) * unit / if rows <= SPARSE { 8.0 } else { 30.0 };
        let power = 10f64.powf(room.log10().floor());
        let grid = [5.0, 2.5, 1.0].into_iter().map(|digits| digits * power).find(|&step| step <= room).unwrap_or(power);
        Self { origin, unit, range, grid }
    }

    fn value(&self, place: f64, snaps: bool) -> f64 {
        let step = if snaps { self.grid } else { 10f64.powf(self.grid.log10().floor() - 1.0) };
        let [value, low, high] =
            [place, self.range.0, self.range.1].map(|place| (self.origin + self.unit * place) / step);
        let snapped = value.round().min(high.floor()).max(low.ceil()) * step;
        // 3 × 0.1 has to be 0.3, or the fractions would be long.
        format!("{snapped:.12e}").parse().unwrap_or(snapped) + 0.0
    }

    fn place(&self, value: f64) -> f64 {
        (value - self.origin) / self.unit
    }
}

/// One for each number of a point that the plot shows: its features, and then any target.
fn rulers(job: &Job, ranges: [(f64, f64); 2]) -> Vec<Ruler> {
    let (data, width) = (&job.data, job.data.features.len());
    let scaler = Scaler::fit(job.settings.scale.unwrap_or(Scale::None), data, &data.split.train);
    let scaled = scaler.apply(&Points::new([vec![0.0; width], vec![1.0; width]].concat(), width).into());
    let feature = |k: usize| {
        let unit = 1.0 / (scaled.row(1)[k] - scaled.row(0)[k]);
        Ruler::new(-scaled.row(0)[k] * unit, unit, ranges[k], data.len())
    };
    let target = (job.settings.svm().goal() == Goal::Regress).then(|| Ruler::new(0.0, 1.0, ranges[1], data.len()));
    let mut rulers: Vec<Ruler> = (0..width).map(feature).chain(target).collect();
    // Axes at one scale share one grid.
    if let [across, up] = &mut rulers[..]
        && (0.2..=5.0).contains(&(across.grid / up.grid))
    {
        across.grid = across.grid.min(up.grid);
        up.grid = across.grid;
    }
    rulers
}

impl Edit {
    pub fn apply(self, state: State) -> Result<State> {
        let job = state.job_as_set()?;
        let Some(ranges) = state.ranges.filter(|_| is_possible(&job)) else {
            bail!("these points stay put, because the plot does not show all their features.");
        };
        let (mut sheet, rulers, data) = (Sheet::of(&job), rulers(&job, ranges), &job.data);
        let check = |row: usize| {
            Some(row).filter(|&row| row < data.len()).ok_or_else(|| error!("that point is gone. Pick another."))
        };
        let put = |cells: &mut [String], (x, y): (f64, f64), snaps: bool| {
            for ((cell, ruler), place) in cells.iter_mut().zip(&rulers).zip([x, y]) {
                *cell = ruler.value(place, snaps).to_string();
            }
        };
        match self {
            Edit::Move { row, to, snaps } => put(&mut sheet.rows[check(row)?], to, snaps),
            Edit::Nudge { row, by } => {
                let cells = &mut sheet.rows[check(row)?];
                for ((cell, ruler), steps) in
                    cells.iter_mut().zip(&rulers).zip([by.0, by.1]).filter(|(_, steps)| *steps != 0)
                {
                    let moved = cell.parse().unwrap_or(0.0) + f64::from(steps) * ruler.grid;
                    *cell = ruler.value(ruler.place(moved), true).to_string();
                }
            }
            Edit::Add { at, class, snaps } => {
                let mut cells = vec![
                    data.classes.get(class).or(data.classes.first()).cloned().unwrap_or_default();
                    sheet.head.len()
                ];
                put(&mut cells, at, snaps);
                sheet.train.push(sheet.rows.len());
                sheet.rows.push(cells);
            }
            Edit::Relabel { row } => {
                if data.classes.is_empty() {
                    bail!("these points have no class to change.");
                }
                let next = (data.labels[check(row)?] + 1) % data.classes.len();
                sheet.rows[row][data.features.len()] = data.classes[next].clone();
            }
            Edit::Delete { row } => {
                sheet.rows.remove(check(row)?);
                sheet.train =
                    sheet.train.iter().filter(|&&own| own != row).map(|&own| own - usize::from(own > row)).collect();
            }
        }
        let has = |class: &String| sheet.train.iter().any(|&row| sheet.rows[row].last() == Some(class));
        if let Some(lost) = data.classes.iter().find(|class| !has(class)) {
            bail!("that is the last training point of the class {lost}. Add another first.");
        }
        // The title may describe the points as they were.
        Ok(State { ranges: state.ranges, ..State::own(&Sheet { title: None, ..sheet }) })
    }
}
