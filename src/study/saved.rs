//! A model as a file (docs/models.md). Whatever was released must go on opening: see tests/stored.

use super::decisions::{Decision, Decisions};
use super::fit::{MOST_WEIGHTS, pairs_of};
use super::model::Model;
use super::params::{MOST_DEGREE, SvmType};
use super::probability::Sigmoid;
use crate::data::scale::Scaler;
use crate::data::{Schema, limits};
use crate::error::{Result, bail, error};
use crate::math::points::Points;
use crate::math::{Kernel, Point};
use crate::stages::Goal;
use serde::{Deserialize, Serialize};

const KIND: &str = "svm-trace model";
const FORMAT: u64 = 1;
const REMEDY: &str = "Make it again with svm-trace DATA --save FILE.";

#[derive(Serialize, Deserialize)]
struct File {
    kind: String,
    format: u64,
    #[serde(rename = "type")]
    svm: SvmType,
    kernel: Kernel,
    data: Schema,
    scaler: Scaler,
    /// Scaled. A linear or precomputed kernel has each machine's w here instead.
    vectors: Vec<Vector>,
    machines: Vec<Machine>,
}

/// A vector that is mostly zeros lists the others, with their places from 0.
#[derive(Serialize, Deserialize)]
struct Vector {
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<Vec<usize>>,
    values: Vec<f64>,
}

/// f(x) = Σ coefficient × K(vector, x) + intercept
#[derive(Serialize, Deserialize)]
struct Machine {
    classes: (usize, usize),
    vectors: Vec<usize>,
    coefficients: Vec<f64>,
    intercept: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    sigmoid: Option<Sigmoid>,
}

/// Enough to tell what a file is, where the rest cannot be read.
#[derive(Deserialize)]
struct Heading {
    kind: String,
    format: u64,
}

impl Vector {
    /// Of its first `width` features.
    fn of(point: Point, width: usize) -> Self {
        let (at, values): (Vec<usize>, Vec<f64>) = point.non_zero().filter(|&(k, _)| k < width).unzip();
        if 3 * at.len() < width {
            Self { values, at: Some(at) }
        } else {
            Self { at: None, values: point.dense()[..width].to_vec() }
        }
    }

    fn entries(&self) -> impl Iterator<Item = (usize, f64)> {
        self.values.iter().enumerate().map(|(k, &value)| (self.at.as_ref().map_or(k, |at| at[k]), value))
    }

    fn fits(&self, width: usize) -> bool {
        let lists_its_places = |at: &Vec<usize>| {
            at.len() == self.values.len() && at.is_sorted_by(|a, b| a < b) && at.iter().all(|&k| k < width)
        };
        self.at.as_ref().map_or(self.values.len() == width, lists_its_places)
    }
}

impl Model {
    /// The text of a file that `svm-trace predict` and [`Model::from_json`] read. It holds the support vectors, which are
    /// rows of the training data.
    pub fn to_json(&self) -> String {
        let (centres, decisions) = self.decisions.parts();
        let width = centres.width() - usize::from(self.schema.is_kernel);
        let machine = |(at, decision): (usize, Decision)| {
            let (vectors, coefficients) = decision.weights.into_iter().unzip();
            let sigmoid = self.sigmoids.get(at).copied();
            Machine { classes: decision.classes, vectors, coefficients, intercept: decision.intercept, sigmoid }
        };
        let file = File {
            kind: KIND.into(),
            format: FORMAT,
            svm: self.svm,
            kernel: if self.schema.is_kernel { Kernel::Precomputed } else { self.decisions.kernel() },
            data: Schema::clone(&self.schema),
            scaler: self.scaler.clone(),
            vectors: centres.iter().map(|centre| Vector::of(centre, width)).collect(),
            machines: decisions.into_iter().enumerate().map(machine).collect(),
        };
        serde_json::to_string(&file).expect("a model is numbers and text") + "\n"
    }

    /// Fails for a text that is no model, a damaged one, or one from a newer release.
    pub fn from_json(text: &str) -> Result<Self> {
        let file = serde_json::from_str::<File>(text);
        let heading = match &file {
            Ok(file) => Some(Heading { kind: file.kind.clone(), format: file.format }),
            Err(_) => serde_json::from_str(text).ok(),
        };
        match (heading.filter(|heading| heading.kind == KIND), file) {
            (Some(Heading { format, .. }), _) if format > FORMAT => {
                bail!(
                    "the model has format {format}, and this svm-trace reads up to format {FORMAT}. Install a newer svm-trace."
                )
            }
            (Some(_), Ok(file)) => file.into_model().map_err(|fault| error!("the model is damaged: {fault}. {REMEDY}")),
            (_, Err(cause)) if text.contains(KIND) => bail!("the model is damaged: {cause}. {REMEDY}"),
            _ => bail!(
                "this is not a saved model. Make one with svm-trace DATA --save FILE, and name it before the data."
            ),
        }
    }
}

impl File {
    /// The number of features, or what does not fit.
    fn checked_width(&self) -> std::result::Result<usize, &'static str> {
        let width = self.data.checked_width().ok_or("its columns do not fit together")?;
        let classes = if self.svm.goal() == Goal::Classify { self.data.classes.names().len() } else { 2 };
        let is_whole = |machine: &Machine| {
            machine.vectors.len() == machine.coefficients.len()
                && machine.vectors.iter().all(|&vector| vector < self.vectors.len())
                && machine.sigmoid.is_some()
                    == (self.machines[0].sigmoid.is_some() && self.svm.goal() == Goal::Classify)
        };
        let has_its_degree =
            !matches!(self.kernel, Kernel::Poly { degree, .. } if !(1..=MOST_DEGREE).contains(&degree));
        let scaled = width + usize::from(self.kernel == Kernel::Precomputed);
        let checks = [
            (self.format > 0, "there is no format 0"),
            (has_its_degree && self.kernel.gamma().is_none_or(|gamma| gamma > 0.0), "its kernel is not a valid one"),
            (self.scaler.fits(scaled, self.data.fills_gaps), "its scaling does not fit its columns"),
            (self.vectors.iter().all(|vector| vector.fits(width)), "a vector does not have one value for each feature"),
            (limits::check_size(self.vectors.len(), 1).is_ok(), "its vectors are past the limits on data"),
            (
                classes >= 2 && self.machines.iter().map(|machine| machine.classes).eq(pairs_of(classes)),
                "it does not have one machine for each pair of classes",
            ),
            (
                self.machines.len() * width <= MOST_WEIGHTS || self.kernel != Kernel::Linear,
                "its machines are past the limits on data",
            ),
            (self.machines.iter().all(is_whole), "a machine's parts do not fit together"),
        ];
        checks.into_iter().find(|check| !check.0).map_or(Ok(width), |check| Err(check.1))
    }

    fn into_model(mut self) -> std::result::Result<Model, &'static str> {
        self.data.is_kernel = self.kernel == Kernel::Precomputed;
        let width = self.checked_width()? + usize::from(self.data.is_kernel);
        let x = Points::of_entries(
            self.vectors.iter().map(Vector::entries),
            width,
            self.vectors.iter().map(|vector| vector.values.len()).sum(),
        );
        let decision = |machine: &Machine| Decision {
            classes: machine.classes,
            weights: machine.vectors.iter().copied().zip(machine.coefficients.iter().copied()).collect(),
            w: None,
            intercept: machine.intercept,
        };
        let kernel = if self.data.is_kernel { Kernel::Linear } else { self.kernel };
        Ok(Model {
            decisions: Decisions::new(kernel, &x, &self.machines.iter().map(decision).collect::<Vec<_>>()),
            sigmoids: self.machines.iter().filter_map(|machine| machine.sigmoid).collect(),
            schema: self.data.into(),
            scaler: self.scaler,
            svm: self.svm,
            tube: 0.0,
        })
    }
}
