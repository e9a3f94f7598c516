//! The rows as the kernel sees them: filled, scaled, and divided into training and test rows.

use super::params::{ClassWeight, Margin, Params, SvmType};
use crate::data::Dataset;
use crate::data::scale::Scaler;
use crate::data::split::Split;
use crate::error::{Result, Setting, bail, error};
use crate::math::Kernel;
use crate::math::points::{MOST_CELLS, Points};
use crate::stages::Goal;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Prepared<'a> {
    pub data: &'a Dataset,
    pub split: &'a Split,
    pub params: Params,
    pub scaler: Scaler,
    /// Every row of the data, scaled.
    pub x: Arc<Points>,
    pub kernel: Kernel,
    /// Each class's C, which is ∞ for a hard margin.
    pub caps: Vec<f64>,
}

impl<'a> Prepared<'a> {
    pub fn new(data: &'a Dataset, split: &'a Split, params: &Params) -> Result<Self> {
        params.check()?;
        match params.svm.goal() {
            Goal::Classify if data.classes.len() < 2 => {
                bail!(Setting::Type => "is a classifier, and the data has no two classes.")
            }
            Goal::Regress if data.amounts.is_empty() => {
                bail!(Setting::Type => "is a regression, and the data has no targets.")
            }
            _ => {}
        }
        if data.is_kernel() != (params.kernel == super::params::KernelKind::Precomputed) {
            bail!(Setting::Kernel => "must be precomputed for data that is a kernel matrix, and only for such data.");
        }
        let scaler = Scaler::fit(params.scale, data, &split.train);
        if !scaler.has_room_for(&data.x) || data.unlabelled.as_ref().is_some_and(|new| !scaler.has_room_for(&new.x)) {
            let (rows, features) = (data.len(), data.x.width());
            let too_many = error!(
                "this scaling would fill in the zeros of {rows} rows × {features} features, past the limit of {MOST_CELLS} cells."
            );
            return Err(too_many.remedy(Setting::Scale, "unit", "scale each row, which keeps them"));
        }
        let x = scaler.apply(&data.x);
        let (kernel, caps) = (params.kernel_for(&x, &split.train), class_caps(data, &split.train, params)?);
        Ok(Self { data, split, params: params.clone(), scaler, x, kernel, caps })
    }

    pub fn goal(&self) -> Goal {
        self.params.svm.goal()
    }

    /// How many things a row can be given as: the classes, or else the two sides of one machine.
    pub fn outcomes(&self) -> usize {
        if self.goal() == Goal::Classify { self.data.classes.len() } else { 2 }
    }

    /// For one-class with labels: the class that ought to be inside. That is +1 of ±1, the last of those that were
    /// asked for, or else the commonest.
    pub fn normal_class(&self) -> Option<usize> {
        let classes = self.data.classes.len();
        if self.params.svm != SvmType::OneClass || classes == 0 {
            return None;
        }
        if self.data.classes == ["-1", "1"] || self.data.schema.classes.is_selection() {
            return Some(classes - 1);
        }
        let counts = self.data.class_counts(&self.data.split.train);
        (0..classes).max_by_key(|&class| counts[class])
    }

    /// Whether the rows take so much memory that only one fit should hold a copy at a time.
    pub fn is_bulky(&self) -> bool {
        self.x.values().len() > 20_000_000
    }
}

fn class_caps(data: &Dataset, train: &[usize], params: &Params) -> Result<Vec<f64>> {
    let count = data.classes.len();
    let Margin::Soft { c } = params.margin else { return Ok(vec![f64::INFINITY; count]) };
    let mut caps = vec![c; count];
    match &params.class_weight {
        ClassWeight::Equal => {}
        ClassWeight::Balanced => {
            for (cap, rows) in caps.iter_mut().zip(data.class_counts(train)) {
                *cap *= train.len() as f64 / (count * rows) as f64;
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
