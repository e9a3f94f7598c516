//! What to fit, as types.

use crate::data::scale::Scale;
use crate::error::{Result, Setting, bail, error};
use crate::math::Kernel;
use crate::math::points::Points;
use crate::qp::Solver;
use crate::stages::Goal;

pub(super) const MOST_DEGREE: u32 = 20;

/// Everything that decides the model. The default is C-SVC and an RBF kernel with C = 1 on unscaled data.
#[derive(Debug, Clone, PartialEq)]
pub struct Params {
    /// The machine.
    pub svm: SvmType,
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
    /// For ν-SVC, ν-SVR and one-class: the most rows past the edge, and the fewest support vectors, as a share.
    pub nu: f64,
    /// For ε-SVR: how far from its target f may be at no cost.
    pub epsilon: f64,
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
    /// Also fit Platt's sigmoid, so that a classifier gives probabilities.
    pub probability: bool,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            svm: SvmType::CSvc,
            nu: 0.5,
            epsilon: 0.1,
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
            probability: false,
        }
    }
}

/// A kind of machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SvmType {
    /// Classification, with C as the price of slack.
    CSvc,
    /// Classification, with ν as the share of rows that may enter the margin.
    NuSvc,
    /// Regression with a tube of a given ε.
    Svr,
    /// Regression with ν as the share of rows that may leave the tube.
    NuSvr,
    /// A region that holds all but a share ν of the rows.
    OneClass,
}

impl SvmType {
    /// Its usual name, such as `nu-svc`.
    pub fn name(self) -> &'static str {
        match self {
            SvmType::CSvc => "c-svc",
            SvmType::NuSvc => "nu-svc",
            SvmType::Svr => "svr",
            SvmType::NuSvr => "nu-svr",
            SvmType::OneClass => "one-class",
        }
    }

    pub(crate) fn goal(self) -> Goal {
        match self {
            SvmType::CSvc | SvmType::NuSvc => Goal::Classify,
            SvmType::Svr | SvmType::NuSvr => Goal::Regress,
            SvmType::OneClass => Goal::Enclose,
        }
    }

    /// Whether a setting that only some machines have is one of this one's.
    pub(crate) fn has(self, setting: Setting) -> bool {
        match setting {
            Setting::C => matches!(self, SvmType::CSvc | SvmType::Svr | SvmType::NuSvr),
            Setting::Nu => matches!(self, SvmType::NuSvc | SvmType::NuSvr | SvmType::OneClass),
            Setting::Epsilon => self == SvmType::Svr,
            Setting::HardMargin | Setting::ClassWeight | Setting::Intercept | Setting::SvThreshold => {
                self == SvmType::CSvc
            }
            Setting::Classes => self.goal() != Goal::Regress,
            Setting::Pair | Setting::Probability => self.goal() == Goal::Classify,
            _ => true,
        }
    }

    /// Fails for a setting that was given, and that this machine does not have.
    pub(crate) fn require(self, settings: &[(Setting, bool)]) -> Result<()> {
        let Some(&(setting, _)) = settings.iter().find(|&&(setting, is_given)| is_given && !self.has(setting)) else {
            return Ok(());
        };
        let all = [SvmType::CSvc, SvmType::NuSvc, SvmType::Svr, SvmType::NuSvr, SvmType::OneClass];
        let owners: Vec<&str> = all.into_iter().filter(|svm| svm.has(setting)).map(SvmType::name).collect();
        let foreign = error!(setting => "is a setting of {}, and this machine is {}. Leave it out.", owners.join(", "), self.name());
        Err(foreign.remedy(Setting::Type, owners[0], "change the machine"))
    }
}

/// One setting with a new value, as a remedy or a sweep proposes it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Change {
    /// Another kernel also drops the constants that were chosen for the last.
    Kernel(KernelKind),
    Degree(u32),
    Coef(f64),
    Gamma(Gamma),
    C(f64),
    Nu(f64),
    Epsilon(f64),
    Balanced,
    Scale(Scale),
    Solver(Solver),
    Tol(f64),
}

/// A family of kernels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KernelKind {
    /// x·z
    Linear,
    /// (γ x·z + coef)^degree
    Poly,
    /// exp(−γ‖x−z‖²)
    Rbf,
    /// tanh(γ x·z + coef)
    Sigmoid,
    /// The data is the kernel matrix itself
    Precomputed,
}

impl KernelKind {
    /// Its usual name, such as `rbf`.
    pub fn name(self) -> &'static str {
        match self {
            KernelKind::Linear => "linear",
            KernelKind::Poly => "poly",
            KernelKind::Rbf => "rbf",
            KernelKind::Sigmoid => "sigmoid",
            KernelKind::Precomputed => "precomputed",
        }
    }

    pub(crate) fn has_gamma(self) -> bool {
        !matches!(self, KernelKind::Linear | KernelKind::Precomputed)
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
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Margin {
    /// No row may enter the margin.
    Hard,
    /// A row may enter the margin.
    Soft {
        /// The price of each unit of slack, and so the cap on each α.
        c: f64,
    },
}

impl Margin {
    /// C, which is ∞ for a hard margin.
    pub(crate) fn c(self) -> f64 {
        if let Margin::Soft { c } = self { c } else { f64::INFINITY }
    }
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

/// Where the intercept comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    pub(crate) fn with(&self, changes: &[Change]) -> Self {
        let mut params = self.clone();
        for &change in changes {
            match change {
                Change::Kernel(kernel) if kernel == params.kernel => {}
                Change::Kernel(kernel) => (params.kernel, params.coef, params.gamma) = (kernel, None, None),
                Change::Degree(degree) => params.degree = degree,
                Change::Coef(coef) => params.coef = Some(coef),
                Change::Gamma(gamma) => params.gamma = Some(gamma),
                Change::C(c) => params.margin = Margin::Soft { c },
                Change::Nu(nu) => params.nu = nu,
                Change::Epsilon(epsilon) => params.epsilon = epsilon,
                Change::Balanced => params.class_weight = ClassWeight::Balanced,
                Change::Scale(scale) => params.scale = scale,
                Change::Solver(solver) => params.solver = solver,
                Change::Tol(tol) => params.tol = tol,
            }
        }
        params
    }

    /// For a setting that is a number, and that this machine or kernel has. γ depends on the data, so it is not here.
    pub(crate) fn value(&self, setting: Setting) -> Option<f64> {
        let value = match setting {
            Setting::C => self.margin.c(),
            Setting::Nu => self.nu,
            Setting::Epsilon => self.epsilon,
            Setting::Degree if self.kernel == KernelKind::Poly => self.degree.into(),
            _ => return None,
        };
        self.svm.has(setting).then_some(value)
    }

    /// Whether it predicts by one of the common mistakes, and not by the optimum.
    pub(crate) fn is_a_replay(&self) -> bool {
        self.sv_threshold.is_some() || self.intercept == InterceptRule::First
    }

    /// Whether this kernel and this machine have the setting that would change.
    pub(crate) fn takes(&self, change: Change) -> bool {
        match change {
            Change::Degree(_) => self.kernel == KernelKind::Poly,
            Change::Coef(_) => matches!(self.kernel, KernelKind::Poly | KernelKind::Sigmoid),
            Change::Gamma(_) => self.kernel.has_gamma(),
            Change::C(_) => self.svm.has(Setting::C),
            Change::Nu(_) => self.svm.has(Setting::Nu),
            Change::Epsilon(_) => self.svm.has(Setting::Epsilon),
            _ => true,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.svm.require(&[
            (Setting::HardMargin, self.margin == Margin::Hard),
            (Setting::ClassWeight, self.class_weight != ClassWeight::Equal),
            (Setting::Intercept, self.intercept == InterceptRule::First),
            (Setting::SvThreshold, self.sv_threshold.is_some()),
            (Setting::Probability, self.probability),
        ])?;
        if !(1e-9..=1.0).contains(&self.nu) {
            bail!(Setting::Nu => "is {:?}, but is a share of the rows, from 1e-9 to 1. Try 0.5.", self.nu);
        }
        if !(0.0..=1e30).contains(&self.epsilon) {
            bail!(Setting::Epsilon => "is {:?}, but must be from 0 to 1e30, in the units of the target. Try 0.1.", self.epsilon);
        }
        if self.kernel == KernelKind::Precomputed && self.scale != Scale::None {
            bail!(Setting::Scale => "works on features, and a precomputed kernel has none. Scale them before you compute K.");
        }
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
        if !(1..=MOST_DEGREE).contains(&self.degree) {
            bail!(Setting::Degree => "is {}, but must be from 1 to {}.", self.degree, MOST_DEGREE);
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
            KernelKind::Precomputed => Kernel::Precomputed,
            KernelKind::Poly => Kernel::Poly { gamma, coef, degree: self.degree },
            KernelKind::Rbf => Kernel::Rbf { gamma },
            KernelKind::Sigmoid => Kernel::Sigmoid { gamma, coef },
        }
    }
}
