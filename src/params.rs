//! What to fit, as types. `settings.rs` builds these from what the user typed.

use crate::error::{Result, Setting, bail};
use crate::kernel::Kernel;
use crate::limits;
use crate::points::Points;
use clap::ValueEnum;
use serde::Serialize;

/// Everything that decides the model. The default is an RBF kernel with C = 1 on unscaled data.
#[derive(Debug, Clone, PartialEq)]
pub struct Params {
    /// The kernel's family.
    pub kernel: KernelKind,
    /// The power of the polynomial kernel.
    pub degree: u32,
    /// The constant inside the kernel. `None` is 1 for the polynomial kernel and 0 for the sigmoid.
    pub coef: Option<f64>,
    /// `None` is 1 for the polynomial kernel and 1/features for the others.
    pub gamma: Option<Gamma>,
    /// Whether rows may enter the margin, and at what price.
    pub margin: Margin,
    /// Multiplies C class by class.
    pub class_weight: ClassWeight,
    /// Fitted on the training rows, applied to all.
    pub scale: Scale,
    /// Which solver finds α.
    pub solver: Solver,
    /// SMO stops when no pair of rows breaks the optimality conditions by more than this.
    pub tol: f64,
    /// Which support vectors give b.
    pub intercept: InterceptRule,
    /// Replays a fixed cut on the solver's raw α, for comparison.
    pub sv_threshold: Option<f64>,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            kernel: KernelKind::Rbf,
            degree: 4,
            coef: None,
            gamma: None,
            margin: Margin::Soft { c: 1.0 },
            class_weight: ClassWeight::Equal,
            scale: Scale::None,
            solver: Solver::Auto,
            tol: 1e-3,
            intercept: InterceptRule::Free,
            sv_threshold: None,
        }
    }
}

/// A family of kernels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum KernelKind {
    /// x·z
    Linear,
    /// (γ x·z + coef)^degree
    #[value(alias = "polynomial")]
    Poly,
    /// exp(−γ‖x−z‖²)
    #[value(alias = "gaussian")]
    Rbf,
    /// tanh(γ x·z + coef)
    Sigmoid,
}

impl KernelKind {
    /// The name that `--kernel` takes.
    pub fn name(self) -> &'static str {
        match self {
            KernelKind::Linear => "linear",
            KernelKind::Poly => "poly",
            KernelKind::Rbf => "rbf",
            KernelKind::Sigmoid => "sigmoid",
        }
    }
}

/// How γ is chosen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gamma {
    /// As given.
    Value(f64),
    /// 1 / features.
    Auto,
    /// 1 / (features × the variance of all training values), as in scikit-learn.
    Scale,
}

/// What a row inside the margin costs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Margin {
    /// No row may enter the margin.
    Hard,
    /// A row may enter the margin.
    Soft {
        /// The price of each unit of slack, and so the cap on each α.
        c: f64,
    },
}

/// A factor on C for each class.
#[derive(Debug, Clone, PartialEq)]
pub enum ClassWeight {
    /// 1 for every class.
    Equal,
    /// rows / (classes × rows of the class), counted on the training rows.
    Balanced,
    /// By class name; the classes not named get 1.
    Named(Vec<(String, f64)>),
}

/// How features are scaled before the kernel sees them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// Leave the values as they are
    None,
    /// Each row to length 1
    Unit,
    /// Each column to mean 0 and deviation 1
    Standard,
    /// Each column to the range −1 to 1
    Minmax,
}

/// The method that finds α.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Solver {
    /// Clarabel up to 1,000 training rows, then the fastest
    Auto,
    /// An interior-point method: all multipliers move at once
    Clarabel,
    /// Sequential minimal optimisation: two multipliers at a time
    Smo,
}

/// Where the intercept comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum InterceptRule {
    /// The mean over the free support vectors
    Free,
    /// The first support vector, free or not: a common mistake
    First,
}

/// C and γ stay in a range where their products with the data cannot overflow.
fn check_positive(setting: Setting, value: f64) -> Result<()> {
    if !(1e-30..=1e30).contains(&value) {
        bail!(setting => "is {value:?}, but must be a positive number between 1e-30 and 1e30. Try 1.");
    }
    Ok(())
}

impl Params {
    pub(crate) fn check(&self) -> Result<()> {
        if let Margin::Soft { c } = self.margin {
            check_positive(Setting::C, c)?;
        }
        if let Some(Gamma::Value(gamma)) = self.gamma {
            check_positive(Setting::Gamma, gamma)?;
        }
        if let ClassWeight::Named(weights) = &self.class_weight
            && let Some((class, weight)) = weights.iter().find(|(_, weight)| !(1e-12..=1e12).contains(weight))
        {
            bail!(Setting::ClassWeight => "gives '{class}' the weight {weight:?}. Use a number between 1e-12 and 1e12.");
        }
        if self.margin == Margin::Hard && self.class_weight != ClassWeight::Equal {
            bail!(Setting::ClassWeight => "multiplies C, and a hard margin has no C. Set one, or leave the weights out.");
        }
        if !(1..=limits::DEGREE).contains(&self.degree) {
            bail!(Setting::Degree => "is {}, but must be from 1 to {}.", self.degree, limits::DEGREE);
        }
        if let Some(coef) = self.coef.filter(|coef| !(-1e12..=1e12).contains(coef)) {
            bail!(Setting::Coef => "is {coef:?}, but must be a number between -1e12 and 1e12.");
        }
        if !(1e-12..=0.5).contains(&self.tol) {
            bail!(Setting::Tol => "is {:?}, but must be between 1e-12 and 0.5. The default is 0.001.", self.tol);
        }
        if let Some(cut) = self.sv_threshold.filter(|cut| !(0.0..f64::INFINITY).contains(cut)) {
            bail!(Setting::SvThreshold => "is {cut:?}, but must be 0 or more. Tutorials often use 1e-7.");
        }
        Ok(())
    }

    /// The kernel with its defaults filled in from the scaled training rows.
    pub(crate) fn kernel_for(&self, x: &Points, train: &[usize]) -> Kernel {
        let poly = self.kernel == KernelKind::Poly;
        let features = x.width() as f64;
        let gamma = match self.gamma {
            Some(Gamma::Value(gamma)) => gamma,
            None if poly => 1.0,
            None | Some(Gamma::Auto) => 1.0 / features,
            Some(Gamma::Scale) => {
                let (means, variances) = x.moments(train);
                let between_columns = Points::new(means, 1).moments(&(0..x.width()).collect::<Vec<_>>()).1[0];
                let variance = between_columns + variances.iter().sum::<f64>() / features;
                if variance > 1e-300 { 1.0 / (features * variance) } else { 1.0 }
            }
        };
        let coef = self.coef.unwrap_or(if poly { 1.0 } else { 0.0 });
        match self.kernel {
            KernelKind::Linear => Kernel::Linear,
            KernelKind::Poly => Kernel::Poly { gamma, coef, degree: self.degree },
            KernelKind::Rbf => Kernel::Rbf { gamma },
            KernelKind::Sigmoid => Kernel::Sigmoid { gamma, coef },
        }
    }
}
