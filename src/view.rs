//! The plane that a picture shows, the rows drawn on it, and how faithful that is.

use crate::model::Model;
use crate::pca;
use crate::points::{Points, dot, spread_sample};
use crate::trace::Trace;

/// More markers than this only hide one another.
const MOST_ROWS: usize = 1_000;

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
    plane: Plane,
    pub shown: Vec<Shown>,
    /// Rows drawn in the region of a class other than the one that the model gives them.
    pub misplaced: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct Shown {
    pub row: usize,
    pub is_test: bool,
    pub at: (f64, f64),
    pub predicted: Option<usize>,
}

#[derive(Debug, Clone)]
struct Plane {
    axes: Axes,
    origin: Vec<f64>,
    directions: (Vec<f64>, Vec<f64>),
}

/// The plane through the middle of `x`, and where each row falls on it.
fn project(mut x: Points, features: Option<(usize, usize)>) -> (Plane, Vec<(f64, f64)>) {
    let (width, mut origin) = (x.width(), x.means(&x.all()));
    let features = features.or((width <= 2).then_some((0, width - 1)));
    // A feature's own axis keeps its own zero.
    features.into_iter().for_each(|(a, b)| (origin[a], origin[b]) = (0.0, 0.0));
    x.subtract(&origin);
    let unit = |feature: usize| (0..width).map(|k| f64::from(u8::from(k == feature))).collect::<Vec<f64>>();
    let (axes, directions) = match features {
        _ if width == 1 => (Axes::Line, (vec![1.0], vec![0.0])),
        Some((a, b)) => (Axes::Features(a, b), (unit(a), unit(b))),
        None => {
            let [first, second] = pca::components(&x);
            (Axes::Components(first.share, second.share), (first.direction, second.direction))
        }
    };
    let places = x.rows().map(|row| (dot(row, &directions.0), dot(row, &directions.1))).collect();
    (Plane { axes, origin, directions }, places)
}

impl View {
    pub fn new(trace: &Trace, features: Option<(usize, usize)>) -> Self {
        let (train, test, width) = (&trace.split.train, &trace.split.test, trace.x.width());
        let mut all: Vec<(usize, bool)> =
            train.iter().map(|&row| (row, false)).chain(test.iter().map(|&row| (row, true))).collect();
        // Sampling each class and role evenly keeps their proportions, however the file is sorted.
        all.sort_by_key(|&(row, is_test)| (is_test, trace.data.labels[row], row));
        let mut chosen: Vec<(usize, bool)> = spread_sample(all.len(), MOST_ROWS).into_iter().map(|k| all[k]).collect();
        chosen.sort_unstable();
        let rows: Vec<usize> = chosen.iter().map(|&(row, _)| row).collect();
        let ((plane, places), predicted) =
            rayon::join(|| project(trace.x.select(&rows), features), || trace.predictions_at(&rows));
        let place = |k: usize| Shown {
            row: rows[k],
            is_test: chosen[k].1,
            at: places[k],
            predicted: predicted.as_ref().map(|classes| classes[k]),
        };
        let shown = (0..rows.len()).map(place).collect();
        let mut view = Self { axes: plane.axes, plane, shown, misplaced: 0 };
        if let (Some(model), true) = (&trace.model, width > 2) {
            let flat = view.flatten(model);
            let (points, all) = flat.lift(view.shown.iter().map(|shown| shown.at));
            view.misplaced = flat
                .predict(&points, &all)
                .into_iter()
                .zip(&view.shown)
                .filter(|(class, shown)| shown.predicted != Some(*class))
                .count();
        }
        view
    }

    /// The model restricted to this plane.
    pub fn flatten(&self, model: &Model) -> Model {
        model.on_plane(&self.plane.origin, (&self.plane.directions.0, &self.plane.directions.1))
    }
}
