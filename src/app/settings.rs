//! The options that describe a problem. The command line and a walkthrough's `[settings]` share them.

use super::choices;
use crate::data::number::{Decimal, fraction};
use crate::data::scale::Scale;
use crate::data::{Dataset, Labels, Missing, Options};
use crate::error::{Result, Setting, bail, error};
use crate::lesson::words::Language;
use crate::qp::Solver;
use crate::stages::Goal;
use crate::study::params::{Change, ClassWeight, Gamma, InterceptRule, KernelKind, Margin, Params, SvmType};
use crate::study::prepared::Prepared;
use crate::study::sweep::Grid;
use clap::Args;
use clap::builder::BoolishValueParser;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use std::path::PathBuf;

const MODEL: &str = "Model";
const DATA: &str = "Data";
const SOLVER: &str = "Solver";

#[derive(Debug, Clone, Default, PartialEq, Args, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    /// The machine [default: c-svc]
    #[arg(long = "type", value_name = "TYPE", ignore_case = true, help_heading = MODEL)]
    #[serde(rename = "type", with = "choices::word")]
    pub svm: Option<SvmType>,
    /// What stands for the dot product [default: rbf]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    #[serde(with = "choices::words")]
    pub kernel: Vec<KernelKind>,
    /// Power of the poly kernel [default: 4]
    #[arg(long, visible_alias = "power", value_delimiter = ',', value_name = "N", help_heading = MODEL)]
    #[serde(alias = "power", deserialize_with = "list")]
    pub degree: Vec<String>,
    /// Constant in the poly and sigmoid kernels [default: 1 for poly, else 0]
    #[arg(long, alias = "coef0", allow_hyphen_values = true, help_heading = MODEL)]
    pub coef: Option<f64>,
    /// γ: a number, auto (1/features) or scale (as scikit-learn) [default: 1 for poly, else auto]
    #[arg(long, value_delimiter = ',', allow_negative_numbers = true)]
    #[serde(deserialize_with = "list")]
    pub gamma: Vec<String>,
    /// The price of a row inside the margin [default: 1]
    #[arg(short = 'C', short_alias = 'c', value_delimiter = ',', allow_negative_numbers = true)]
    #[serde(rename = "C", alias = "c", deserialize_with = "list")]
    pub c: Vec<String>,
    /// Allow no row inside the margin
    #[arg(long, conflicts_with = "c", help_heading = MODEL)]
    pub hard_margin: bool,
    /// ν: the share of rows past the edge, for nu-svc, nu-svr and one-class [default: 0.5]
    #[arg(long, value_delimiter = ',', allow_negative_numbers = true, help_heading = MODEL)]
    #[serde(deserialize_with = "list")]
    pub nu: Vec<String>,
    /// ε: the miss that is free, for svr [default: 0.1]
    #[arg(long, value_delimiter = ',', allow_negative_numbers = true, help_heading = MODEL)]
    #[serde(deserialize_with = "list")]
    pub epsilon: Vec<String>,
    /// Multiply C by class: balanced, or CLASS=WEIGHT,…
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, value_name = "WEIGHTS", help_heading = MODEL)]
    #[serde(deserialize_with = "list")]
    pub class_weight: Vec<String>,
    /// Give each class a probability, by Platt scaling
    #[arg(long, help_heading = MODEL)]
    pub probability: bool,

    /// Scale the features, fitted on the training rows [default: none]
    #[arg(long, ignore_case = true)]
    #[serde(with = "choices::word")]
    pub scale: Option<Scale>,
    /// The column with the classes or targets, by name or number [default: found, and printed]
    #[arg(long, value_name = "COLUMN")]
    #[serde(deserialize_with = "word")]
    pub label: Option<String>,
    /// Use only these columns: names, numbers or ranges such as 3-8
    #[arg(long, value_delimiter = ',', value_name = "COLUMNS", help_heading = DATA)]
    #[serde(deserialize_with = "list")]
    pub features: Vec<String>,
    /// Leave these columns out
    #[arg(long, value_delimiter = ',', value_name = "COLUMNS", help_heading = DATA)]
    #[serde(deserialize_with = "list")]
    pub drop: Vec<String>,
    /// Read these columns as categories, even where they hold numbers
    #[arg(long, value_delimiter = ',', value_name = "COLUMNS", help_heading = DATA)]
    #[serde(deserialize_with = "list")]
    pub categorical: Vec<String>,
    /// Rows with a missing value: skip them, or fill in the training mean or commonest value [default: skip]
    #[arg(long, ignore_case = true, help_heading = DATA)]
    #[serde(with = "choices::word")]
    pub missing: Option<Missing>,
    /// A,B keeps two classes, with A as −1 and B as +1 [default: all, one against one]
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, value_name = "A,B|all", help_heading = DATA)]
    #[serde(deserialize_with = "list")]
    pub classes: Vec<String>,
    /// That class is +1, and all the others together are −1
    #[arg(long, value_name = "CLASS", allow_hyphen_values = true, help_heading = DATA)]
    #[serde(deserialize_with = "word")]
    pub positive: Option<String>,
    /// Take the test rows from this file
    #[arg(long, value_name = "FILE", conflicts_with = "test_size", help_heading = DATA)]
    pub test: Option<PathBuf>,
    /// Share of rows held out for testing [default: 0.33, or 0 under 30 rows]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true, help_heading = DATA)]
    pub test_size: Option<f64>,
    /// Draw another split [default: 0]
    #[arg(long, value_name = "N", help_heading = DATA)]
    pub seed: Option<u64>,
    /// Whether the first full line names the columns [default: found]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = DATA)]
    pub header: Option<bool>,
    /// The decimal mark, where a file does not show it
    #[arg(long, ignore_case = true, help_heading = DATA)]
    #[serde(with = "choices::word")]
    pub decimal: Option<Decimal>,
    /// The sheet of a workbook, by name or number
    #[arg(long, help_heading = DATA)]
    #[serde(deserialize_with = "word")]
    pub sheet: Option<String>,

    /// How α is found [default: auto]
    #[arg(long, ignore_case = true, help_heading = SOLVER)]
    #[serde(with = "choices::word")]
    pub solver: Option<Solver>,
    /// SMO's stopping rule, as LIBSVM's -e [default: 0.001]
    #[arg(long, allow_negative_numbers = true, help_heading = SOLVER)]
    pub tol: Option<f64>,
    /// Where b comes from [default: free]
    #[arg(long, ignore_case = true, help_heading = SOLVER)]
    #[serde(with = "choices::word")]
    pub intercept: Option<InterceptRule>,
    /// Replay a common mistake: count raw α above T as support vectors
    #[arg(long, value_name = "T", allow_negative_numbers = true, help_heading = SOLVER)]
    pub sv_threshold: Option<f64>,

    #[arg(long, help = language_help())]
    pub lang: Option<Language>,
}

pub fn language_help() -> String {
    format!("The language of the lesson: {} [default: SVM_TRACE_LANG, else en]", Language::tags())
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

/// In TOML a list may be an array, one value, or values with commas as on the command line.
pub(super) fn list<'de, D: Deserializer<'de>>(input: D) -> std::result::Result<Vec<String>, D::Error> {
    Ok(match Value::deserialize(input)? {
        Value::Array(items) => items.iter().map(plain).collect(),
        one => plain(&one).split(',').map(String::from).collect(),
    })
}

fn word<'de, D: Deserializer<'de>>(input: D) -> std::result::Result<Option<String>, D::Error> {
    Ok(Some(plain(&Value::deserialize(input)?)))
}

/// 2^-1..2^3:2 is 2^-1, 2^1 and 2^3. A single power is a range of one. Anything else stays as it is.
fn spelled_out(setting: Setting, texts: &[String]) -> Result<Vec<String>> {
    let powers = |text: &str| {
        let (range, step) = text.split_once(':').unwrap_or((text, "1"));
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let (first, last) = (first.trim().split_once('^')?, last.trim().split_once('^')?);
        let (base, step) = (
            fraction(first.0).filter(|_| first.0 == last.0)?,
            step.trim().parse::<u8>().ok().filter(|&step| step > 0)?,
        );
        let (low, high) = (first.1.parse::<i8>().ok()?, last.1.parse::<i8>().ok()?);
        // Dividing gives 10^-3 as exactly the number that 0.001 is.
        let power = |exponent: i8| {
            if exponent < 0 { 1.0 / base.powi(-i32::from(exponent)) } else { base.powi(exponent.into()) }
        };
        (low <= high)
            .then(|| (low..=high).step_by(step.into()).map(|exponent| format!("{:e}", power(exponent))).collect())
    };
    let one = |text: &String| match text.contains('^') {
        true => powers(text).ok_or_else(
            || error!(setting => "is '{text}'. Write whole powers of one base, the lowest first, as in 2^-5..2^15:2."),
        ),
        false => Ok(vec![text.clone()]),
    };
    Ok(texts.iter().map(one).collect::<Result<Vec<_>>>()?.concat())
}

/// The values of a setting that a sweep can vary, as changes.
fn changes(setting: Setting, texts: &[String]) -> Result<Vec<Change>> {
    let change = |text: &String| match (setting, text.trim().to_lowercase().as_str(), fraction(text)) {
        (Setting::Gamma, "auto", _) => Ok(Change::Gamma(Gamma::Auto)),
        (Setting::Gamma, "scale", _) => Ok(Change::Gamma(Gamma::Scale)),
        (Setting::Gamma, _, Some(value)) => Ok(Change::Gamma(Gamma::Value(value))),
        (Setting::Gamma, _, None) => Err(error!(setting => "is '{text}'. Give a positive number, auto or scale.")),
        (Setting::Degree, _, Some(value)) if value.fract() == 0.0 && value >= 0.0 => Ok(Change::Degree(value as u32)),
        (Setting::Degree, ..) => Err(error!(setting => "is '{text}'. Give a whole number, such as 3.")),
        (Setting::C, _, Some(value)) => Ok(Change::C(value)),
        (Setting::C, _, None) => {
            Err(error!(setting => "is '{text}'. Give a positive number, or --hard-margin for no limit."))
        }
        (Setting::Nu, _, Some(value)) => Ok(Change::Nu(value)),
        (_, _, Some(value)) => Ok(Change::Epsilon(value)),
        (_, _, None) => Err(error!(setting => "is '{text}'. Give a decimal or a fraction.")),
    };
    spelled_out(setting, texts)?.iter().map(change).collect()
}

impl Settings {
    /// The settings that make these changes.
    pub fn of_changes(changes: &[Change]) -> Self {
        let (mut settings, text) =
            (Self::default(), |value: f64| vec![format!("{value:?}").trim_end_matches(".0").into()]);
        for &change in changes {
            match change {
                Change::Kernel(kernel) => settings.kernel = vec![kernel],
                Change::Degree(degree) => settings.degree = vec![degree.to_string()],
                Change::Coef(coef) => settings.coef = Some(coef),
                Change::Gamma(Gamma::Value(gamma)) => settings.gamma = text(gamma),
                Change::Gamma(Gamma::Auto) => settings.gamma = vec!["auto".into()],
                Change::Gamma(Gamma::Scale) => settings.gamma = vec!["scale".into()],
                Change::C(c) => settings.c = text(c),
                Change::Nu(nu) => settings.nu = text(nu),
                Change::Epsilon(epsilon) => settings.epsilon = text(epsilon),
                Change::Balanced => settings.class_weight = vec!["balanced".into()],
                Change::Scale(scale) => settings.scale = Some(scale),
                Change::Solver(solver) => settings.solver = Some(solver),
                Change::Tol(tol) => settings.tol = Some(tol),
            }
        }
        settings
    }

    pub fn svm(&self) -> SvmType {
        self.svm.unwrap_or(SvmType::CSvc)
    }

    /// Only a sweep may have several.
    fn kernels(&self) -> &[KernelKind] {
        if self.kernel.is_empty() { &[KernelKind::Rbf] } else { &self.kernel }
    }

    /// These settings, with any that `over` gives in their place.
    pub fn overlaid(&self, over: &Settings) -> Settings {
        let mut merged = self.clone();
        // Constants chosen for one kernel mean nothing to another, and likewise for machines.
        if !over.kernel.is_empty() && over.kernel != self.kernels() {
            (merged.degree, merged.coef, merged.gamma) = (Vec::new(), None, Vec::new());
        }
        if let Some(svm) = over.svm.filter(|&svm| svm != self.svm()) {
            let lists =
                [(Setting::C, &mut merged.c), (Setting::Nu, &mut merged.nu), (Setting::Epsilon, &mut merged.epsilon)];
            for (setting, list) in lists {
                list.retain(|_| svm.has(setting));
            }
            (merged.hard_margin, merged.class_weight, merged.intercept, merged.sv_threshold) =
                (false, Vec::new(), None, None);
            merged.probability &= svm.has(Setting::Probability);
        }
        if over.hard_margin || !over.c.is_empty() {
            (merged.hard_margin, merged.c) = (false, Vec::new());
        }
        if over.test.is_some() || over.test_size.is_some() {
            (merged.test, merged.test_size) = (None, None);
        }
        merged.hard_margin |= over.hard_margin;
        macro_rules! take {
            ($($field:ident),*) => { $(if over.$field != Settings::default().$field { merged.$field = over.$field.clone() })* };
        }
        take!(
            svm,
            kernel,
            degree,
            coef,
            gamma,
            c,
            nu,
            epsilon,
            class_weight,
            probability,
            scale,
            label,
            features,
            drop,
            categorical
        );
        take!(
            missing,
            classes,
            positive,
            test,
            test_size,
            seed,
            header,
            decimal,
            sheet,
            solver,
            tol,
            intercept,
            sv_threshold,
            lang
        );
        merged
    }

    /// Those that are set, as a walkthrough file holds them.
    pub fn table(&self) -> toml::Table {
        let mut table = toml::Table::try_from(self).unwrap_or_default();
        table.retain(|name, value| {
            value.as_array().is_none_or(|list| !list.is_empty()) && (name == "header" || value.as_bool() != Some(false))
        });
        for (_, value) in table.iter_mut() {
            // A list of one reads better bare, unless a comma in it would then split it.
            if let Some([toml::Value::String(only)]) = value.as_array().map(Vec::as_slice)
                && !only.contains(',')
            {
                *value = only.as_str().into();
            }
        }
        table
    }

    /// The options that would give these settings on a command line, each with its value.
    pub fn options(&self) -> Vec<Vec<String>> {
        let fields: Map<String, Value> =
            serde_json::to_value(self).and_then(serde_json::from_value).unwrap_or_default();
        let words = |(name, value): (String, Value)| {
            let option = if name == "C" { "-C".into() } else { format!("--{name}") };
            match (&value, plain(&value)) {
                (Value::Bool(_), text) if name == "header" => Some(vec![option, text]),
                (Value::Null | Value::Bool(false), _) => None,
                (Value::Bool(true), _) => Some(vec![option]),
                (_, text) if text.is_empty() => None,
                (Value::Number(_), text) => Some(vec![option, text.trim_end_matches(".0").into()]),
                (_, text) if text.starts_with('-') => Some(vec![format!("{option}={text}")]),
                (_, text) => Some(vec![option, text]),
            }
        };
        fields.into_iter().filter_map(words).collect()
    }

    pub fn data_options(&self, is_vouched_for: bool) -> Options {
        let labels = match self.svm().goal() {
            Goal::Classify => Labels::Classes,
            Goal::Regress => Labels::Amounts,
            Goal::Enclose => Labels::Optional,
        };
        let is_kernel = self.kernels().contains(&KernelKind::Precomputed);
        let Self { label, features, drop, categorical, classes, missing, header, decimal, sheet, .. } = self.clone();
        Options {
            labels,
            is_kernel,
            label,
            features,
            drop,
            categorical,
            classes,
            missing,
            header,
            decimal,
            sheet,
            is_vouched_for,
            ..Options::default()
        }
    }

    fn lists(&self) -> [(Setting, &[String]); 5] {
        [
            (Setting::C, &self.c),
            (Setting::Nu, &self.nu),
            (Setting::Epsilon, &self.epsilon),
            (Setting::Gamma, &self.gamma),
            (Setting::Degree, &self.degree),
        ]
    }

    /// All but the settings that may be lists.
    fn base_params(&self) -> Result<Params> {
        let (defaults, svm) = (Params::default(), self.svm());
        svm.require(&self.lists().map(|(setting, values)| (setting, !values.is_empty())))?;
        svm.require(&[(Setting::Classes, !self.classes.is_empty())])?;
        if self.positive.is_some() && svm.goal() != Goal::Classify {
            bail!(Setting::Positive => "sets one class against the rest, and {} is no classifier. Leave it out.", svm.name());
        }
        if self.hard_margin && !self.c.is_empty() {
            bail!("C and hard-margin are both set. Keep one of them.");
        }
        Ok(Params {
            svm,
            kernel: self.kernels()[0],
            coef: self.coef,
            margin: if self.hard_margin { Margin::Hard } else { defaults.margin },
            class_weight: self.class_weight()?,
            scale: self.scale.unwrap_or(defaults.scale),
            solver: self.solver.unwrap_or(defaults.solver),
            tol: self.tol.unwrap_or(defaults.tol),
            intercept: self.intercept.unwrap_or(defaults.intercept),
            sv_threshold: self.sv_threshold,
            probability: self.probability,
            ..defaults
        })
    }

    pub fn params(&self) -> Result<Params> {
        let mut params = self.base_params()?;
        if self.kernel.len() > 1 {
            bail!(Setting::Kernel => "takes one kernel here. To compare several, use svm-trace sweep.");
        }
        for (setting, values) in self.lists() {
            let changes = changes(setting, values)?;
            if changes.len() > 1 {
                let count = changes.len();
                bail!(setting => "takes one value here, not {count}. Write decimals with a point; to compare values, use svm-trace sweep.");
            }
            params = params.with(&changes);
        }
        params.check()?;
        Ok(params)
    }

    /// What to sweep. With no list at all, C or ν gets one, and so does an RBF kernel's γ, unless `given` fixes them.
    pub fn grid(&self, given: &Settings, data: &Dataset) -> Result<Grid> {
        let mut base = self.base_params()?;
        let mut lists =
            self.lists().into_iter().map(|(setting, values)| changes(setting, values)).collect::<Result<Vec<_>>>()?;
        if self.kernel.len() > 1 {
            lists.push(Vec::from_iter(self.coef.map(Change::Coef)));
            lists.push(self.kernel.iter().copied().map(Change::Kernel).collect());
        }
        if lists.iter().all(|list| list.len() < 2) {
            if base.kernel == KernelKind::Rbf && given.gamma.is_empty() {
                let usual = Prepared::new(data, &data.split, &base.with(&lists[3]))?.kernel.gamma().unwrap_or(1.0);
                // One digit each, so that the winner is easy to type.
                let near = |factor: f64| format!("{:.0e}", factor * usual).parse().unwrap_or(usual);
                lists[3] = [0.1, 1.0, 10.0].map(|factor| Change::Gamma(Gamma::Value(near(factor)))).into();
            }
            match base.svm.has(Setting::C) {
                true if given.c.is_empty() && !given.hard_margin => {
                    (lists[0], base.margin) = ([0.1, 1.0, 10.0, 100.0].map(Change::C).into(), Params::default().margin);
                }
                false if given.nu.is_empty() => lists[1] = [0.05, 0.1, 0.25, 0.5].map(Change::Nu).into(),
                _ => {}
            }
        }
        Grid::new(base, lists)
    }

    fn class_weight(&self) -> Result<ClassWeight> {
        let named = |item: &String| {
            let parsed =
                item.rsplit_once(['=', ':']).and_then(|(class, weight)| Some((class.into(), fraction(weight)?)));
            parsed
                .ok_or_else(|| error!("--class-weight has '{item}'. Write balanced, or CLASS=WEIGHT as in yes=5,no=1."))
        };
        Ok(match &self.class_weight[..] {
            [] => ClassWeight::Equal,
            [word] if word.eq_ignore_ascii_case("balanced") => ClassWeight::Balanced,
            items => ClassWeight::Named(items.iter().map(named).collect::<Result<_>>()?),
        })
    }
}
