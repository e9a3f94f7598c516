//! The plane that a picture shows, the rows drawn on it, and how faithful that is.

use super::decisions::Decisions;
use super::model::Model;
use super::prepared::Prepared;
use super::scores::Predictions;
use super::trace::Fit;
use crate::data::scale::Scale;
use crate::math::pca;
use crate::math::points::{dot, spread_sample};
use crate::stages::Goal;
use nalgebra::DMatrix;

/// More markers than this only hide one another.
const MOST_ROWS: usize = 1_000;
/// Training rows from which a precomputed kernel's components are found.
const KERNEL_SAMPLE: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Axes {
    /// The only feature, with f(x) above it.
    Line,
    /// Two features. Any others are held at their means.
    Features(usize, usize),
    /// The first two principal components, with their shares of the variance.
    Components(f64, f64),
}

#[derive(Debug, Clone)]
pub struct View {
    pub axes: Axes,
    /// The plane is origin + p · directions.0 + q · directions.1.
    origin: Vec<f64>,
    directions: (Vec<f64>, Vec<f64>),
    pub shown: Vec<Shown>,
    /// For an axis that is a feature scaled by column: its centre and spread.
    pub units: [Option<(f64, f64)>; 2],
    /// Then no axis can show the file's own units.
    pub is_scaled_by_row: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Shown {
    pub row: usize,
    pub is_test: bool,
    pub at: (f64, f64),
}

/// A model as a view shows it.
#[derive(Debug, Clone)]
pub struct Sight {
    /// The model on the plane.
    pub flat: Decisions,
    pub tube: f64,
    /// What the whole model says at each row shown, where that was asked for or is what is drawn.
    pub predictions: Option<Predictions>,
    /// Rows drawn in the region of a class other than the one that the model gives them.
    pub misplaced: usize,
}

impl View {
    pub fn of_fit(fit: Fit, features: Option<(usize, usize)>) -> (Self, Option<Sight>) {
        let view = Self::new(fit.rows, features);
        let sight = fit.scored.map(|scored| view.sight(fit.rows, &scored.model));
        (view, sight)
    }

    pub fn new(rows: &Prepared, features: Option<(usize, usize)>) -> Self {
        let (train, test) = (&rows.split.train, &rows.split.test);
        let mut all: Vec<(usize, bool)> =
            train.iter().map(|&row| (row, false)).chain(test.iter().map(|&row| (row, true))).collect();
        // Sampling each class and role evenly keeps their proportions, however the file is sorted.
        all.sort_by_key(|&(row, is_test)| (is_test, rows.data.labels[row], row));
        let mut chosen: Vec<(usize, bool)> = spread_sample(all.len(), MOST_ROWS).into_iter().map(|k| all[k]).collect();
        chosen.sort_unstable();
        let shown = chosen.into_iter().map(|(row, is_test)| Shown { row, is_test, at: (0.0, 0.0) }).collect();
        if rows.data.is_kernel() {
            Self::in_feature_space(rows, shown)
        } else {
            Self::among_features(rows, shown, features)
        }
    }

    /// The plane through the middle of the rows shown.
    fn among_features(rows: &Prepared, mut shown: Vec<Shown>, features: Option<(usize, usize)>) -> Self {
        let mut x = rows.x.select(&shown.iter().map(|shown| shown.row).collect::<Vec<_>>());
        let (width, mut origin) = (x.width(), x.means(&x.all()));
        let features = features.or((width <= 2).then_some((0, width - 1)));
        if let Some((a, b)) = features {
            // A feature's own axis keeps its own zero.
            (origin[a], origin[b]) = (0.0, 0.0);
        }
        // Text stays as it is, since moving its origin would fill in its zeros.
        let is_text = x.is_sparse() && width > MOST_ROWS;
        if !is_text {
            x = x.dense();
            x.subtract(&origin);
        }
        let unit = |feature: usize| (0..width).map(|k| f64::from(k == feature)).collect::<Vec<f64>>();
        let (axes, directions) = match features {
            _ if width == 1 => (Axes::Line, (vec![1.0], vec![0.0])),
            Some((a, b)) => (Axes::Features(a, b), (unit(a), unit(b))),
            None => {
                let [first, second] = if is_text { pca::sparse_components(x.clone()) } else { pca::components(&x) };
                (Axes::Components(first.share, second.share), (first.direction, second.direction))
            }
        };
        let middle = if is_text { (dot(&origin, &directions.0), dot(&origin, &directions.1)) } else { (0.0, 0.0) };
        for (shown, row) in shown.iter_mut().zip(x.points()) {
            shown.at = (row.times(&directions.0) - middle.0, row.times(&directions.1) - middle.1);
        }
        let units = features.map_or([None; 2], |(a, b)| [a, b].map(|feature| rows.scaler.units(feature)));
        Self { axes, origin, directions, shown, units, is_scaled_by_row: rows.params.scale == Scale::Unit }
    }

    /// Kernel PCA. Each point of its plane is a mix of training points, so its row of K is the same mix of theirs.
    fn in_feature_space(rows: &Prepared, mut shown: Vec<Shown>) -> Self {
        let (x, train) = (&rows.x, &rows.split.train);
        let basis: Vec<usize> = spread_sample(train.len(), KERNEL_SAMPLE).into_iter().map(|at| train[at]).collect();
        let entry = |i: usize, point: &[f64]| rows.kernel.value(x.point(basis[i]), point);
        let components =
            pca::kernel_components(DMatrix::from_fn(basis.len(), basis.len(), |i, j| entry(i, &x.row(basis[j]))));
        let origin = x.means(&basis);
        let along = |k: usize, point: &[f64]| {
            (0..basis.len())
                .map(|i| components[k].direction[i] * rows.kernel.value(x.point(basis[i]), point))
                .sum::<f64>()
        };
        let middle = (along(0, &origin), along(1, &origin));
        for shown in &mut shown {
            shown.at = (along(0, &x.row(shown.row)) - middle.0, along(1, &x.row(shown.row)) - middle.1);
        }
        let mix = |k: usize| {
            (0..x.width())
                .map(|column| (0..basis.len()).map(|i| components[k].direction[i] * x.point(basis[i])[column]).sum())
                .collect()
        };
        Self {
            axes: Axes::Components(components[0].share, components[1].share),
            directions: (mix(0), mix(1)),
            origin,
            shown,
            units: [None; 2],
            is_scaled_by_row: false,
        }
    }

    /// Just enough of a model to draw it.
    pub fn outline(&self, rows: &Prepared, model: &Model) -> Sight {
        let flat = model.decisions.on_plane(&self.origin, (&self.directions.0, &self.directions.1));
        let predictions = (model.goal() == Goal::Regress).then(|| self.predictions(rows, model));
        Sight { flat, tube: model.tube, predictions, misplaced: 0 }
    }

    /// The same, with what it says of each row, and how many the plane misplaces.
    fn sight(&self, rows: &Prepared, model: &Model) -> Sight {
        let mut sight = self.outline(rows, model);
        let predictions = sight.predictions.get_or_insert_with(|| self.predictions(rows, model));
        if rows.x.width() > 2 && model.goal() != Goal::Regress {
            let points = sight.flat.lift(self.shown.iter().map(|shown| shown.at));
            let on_plane = sight.flat.predict(&points, &points.all());
            // A row on the boundary itself is on neither side.
            let is_on_it = |at: usize| predictions.f.get(at) == Some(&0.0);
            sight.misplaced =
                (0..on_plane.len()).filter(|&at| on_plane[at] != predictions.classes[at] && !is_on_it(at)).count();
        }
        sight
    }

    fn predictions(&self, rows: &Prepared, model: &Model) -> Predictions {
        Predictions::new(rows, model, &self.shown.iter().map(|shown| shown.row).collect::<Vec<_>>())
    }
}
