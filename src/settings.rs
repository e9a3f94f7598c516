//! The options that describe a problem. The command line and a walkthrough's `[settings]` share them.

use crate::data::number::{Decimal, fraction};
use crate::data::{Missing, Options};
use crate::error::{Result, Setting, bail, error};
use crate::params::{ClassWeight, Gamma, InterceptRule, KernelKind, Margin, Params, Scale, Solver};
use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use std::path::PathBuf;

const MODEL: &str = "Model";
const DATA: &str = "Data";
const SOLVER: &str = "Solver";

#[derive(Debug, Clone, Default, PartialEq, Args, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    /// How likeness is measured [default: rbf]
    #[arg(long, ignore_case = true, help_heading = MODEL)]
    #[serde(deserialize_with = "choice")]
    pub kernel: Option<KernelKind>,
    /// Power of the poly kernel [default: 4]
    #[arg(long, visible_alias = "power", value_name = "N", help_heading = MODEL)]
    #[serde(alias = "power")]
    pub degree: Option<u32>,
    /// Constant in the poly and sigmoid kernels [default: 1 for poly, else 0]
    #[arg(long, alias = "coef0", allow_hyphen_values = true, help_heading = MODEL)]
    pub coef: Option<f64>,
    /// γ: a number, auto (1/features) or scale (as scikit-learn) [default: 1 for poly, else auto]
    #[arg(long, value_delimiter = ',', allow_negative_numbers = true, help_heading = MODEL)]
    #[serde(deserialize_with = "list")]
    pub gamma: Vec<String>,
    /// The price of a row inside the margin [default: 1]
    #[arg(short = 'C', short_alias = 'c', value_delimiter = ',', allow_negative_numbers = true, help_heading = MODEL)]
    #[serde(rename = "C", alias = "c", deserialize_with = "list")]
    pub c: Vec<String>,
    /// Allow no row inside the margin
    #[arg(long, conflicts_with = "c", help_heading = MODEL)]
    pub hard_margin: bool,
    /// Multiply C by class: balanced, or CLASS=WEIGHT,…
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, value_name = "WEIGHTS", help_heading = MODEL)]
    #[serde(deserialize_with = "list")]
    pub class_weight: Vec<String>,

    /// Scale the features, fitted on the training rows [default: none]
    #[arg(long, ignore_case = true, help_heading = DATA)]
    #[serde(deserialize_with = "choice")]
    pub scale: Option<Scale>,
    /// The column with the classes, by name or number [default: found, and printed]
    #[arg(long, value_name = "COLUMN", help_heading = DATA)]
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
    #[serde(deserialize_with = "choice")]
    pub missing: Option<Missing>,
    /// A,B keeps two classes, with A as −1 and B as +1 [default: all, one against one]
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, value_name = "A,B|all", help_heading = DATA)]
    #[serde(deserialize_with = "list")]
    pub classes: Vec<String>,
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
    #[serde(deserialize_with = "choice")]
    pub decimal: Option<Decimal>,
    /// The sheet of a workbook, by name or number
    #[arg(long, help_heading = DATA)]
    #[serde(deserialize_with = "word")]
    pub sheet: Option<String>,

    /// How α is found [default: auto]
    #[arg(long, ignore_case = true, help_heading = SOLVER)]
    #[serde(deserialize_with = "choice")]
    pub solver: Option<Solver>,
    /// SMO's stopping rule, as LIBSVM's -e [default: 0.001]
    #[arg(long, allow_negative_numbers = true, help_heading = SOLVER)]
    pub tol: Option<f64>,
    /// Where b comes from [default: free]
    #[arg(long, ignore_case = true, help_heading = SOLVER)]
    #[serde(deserialize_with = "choice")]
    pub intercept: Option<InterceptRule>,
    /// Replay a common mistake: count raw α above T as support vectors
    #[arg(long, value_name = "T", allow_negative_numbers = true, help_heading = SOLVER)]
    pub sv_threshold: Option<f64>,
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

/// In TOML a list may be an array, one value, or values with commas as on the command line.
fn list<'de, D: Deserializer<'de>>(input: D) -> std::result::Result<Vec<String>, D::Error> {
    Ok(match Value::deserialize(input)? {
        Value::Array(items) => items.iter().map(plain).collect(),
        one => plain(&one).split(',').map(String::from).collect(),
    })
}

fn word<'de, D: Deserializer<'de>>(input: D) -> std::result::Result<Option<String>, D::Error> {
    Ok(Some(plain(&Value::deserialize(input)?)))
}

/// One of an option's values, in any letter case, as on the command line.
fn choice<'de, D: Deserializer<'de>, T: ValueEnum>(input: D) -> std::result::Result<Option<T>, D::Error> {
    let text = String::deserialize(input)?;
    let names = T::value_variants().iter().filter_map(|value| Some(value.to_possible_value()?.get_name().to_string()));
    let unknown =
        |_| serde::de::Error::custom(format!("'{text}' is not one of: {}", names.collect::<Vec<_>>().join(", ")));
    T::from_str(text.trim(), true).map(Some).map_err(unknown)
}

/// The option for a setting.
pub fn flag(setting: Setting) -> String {
    if setting == Setting::C { "-C".into() } else { format!("--{}", setting.spelled('-')) }
}

/// Quoted for a shell only where it has to be.
pub fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-.,/=:+".contains(c));
    if is_plain { word.into() } else { shlex::try_quote(word).unwrap_or_default().into() }
}

fn only<'a>(option: &str, values: &'a [String]) -> Result<Option<&'a str>> {
    if values.len() > 1 {
        bail!(
            "{option} takes one value here, not {}. Write decimals with a point; to compare values, use svm-trace sweep.",
            values.len()
        );
    }
    Ok(values.first().map(|value| value.trim()))
}

impl Settings {
    /// These settings, with any that `over` gives in their place.
    pub fn overlaid(&self, over: &Settings) -> Settings {
        let mut merged = self.clone();
        // Constants chosen for one kernel mean nothing to another.
        if over.kernel.is_some() && over.kernel != self.kernel.or(Some(KernelKind::Rbf)) {
            (merged.degree, merged.coef, merged.gamma) = (None, None, Vec::new());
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
        take!(kernel, degree, coef, gamma, c, class_weight, scale, label, features, drop, categorical, classes);
        take!(missing, test, test_size, seed, header, decimal, sheet, solver, tol, intercept, sv_threshold);
        merged
    }

    /// The words that would give these settings on a command line.
    pub fn arguments(&self) -> Vec<String> {
        let fields: Map<String, Value> =
            serde_json::to_value(self).and_then(serde_json::from_value).unwrap_or_default();
        let mut words = Vec::new();
        for (name, value) in fields {
            let option = if name == "C" { "-C".into() } else { format!("--{name}") };
            match (&value, plain(&value)) {
                (Value::Bool(_), text) if name == "header" => words.extend([option, text]),
                (Value::Null | Value::Bool(false), _) => {}
                (Value::Bool(true), _) => words.push(option),
                (_, text) if text.is_empty() => {}
                (Value::Number(_), text) => words.extend([option, text.trim_end_matches(".0").into()]),
                (_, text) if text.starts_with('-') => words.push(shell_word(&format!("{option}={text}"))),
                (_, text) => words.extend([option, shell_word(&text)]),
            }
        }
        words
    }

    pub fn data_options(&self, is_vouched_for: bool) -> Options {
        let Self { label, features, drop, categorical, classes, missing, header, decimal, sheet, .. } = self.clone();
        Options { label, features, drop, categorical, classes, missing, header, decimal, sheet, is_vouched_for }
    }

    pub fn params(&self) -> Result<Params> {
        let defaults = Params::default();
        let margin = match only("-C", &self.c)? {
            Some(_) if self.hard_margin => bail!("C and hard-margin are both set. Keep one of them."),
            None if self.hard_margin => Margin::Hard,
            None => defaults.margin,
            Some(text) => {
                let c = fraction(text)
                    .ok_or_else(|| error!("-C is '{text}'. Give a positive number, or --hard-margin for no limit."))?;
                Margin::Soft { c }
            }
        };
        let gamma = only("--gamma", &self.gamma)?.map(|text| match text.to_lowercase().as_str() {
            "auto" => Ok(Gamma::Auto),
            "scale" => Ok(Gamma::Scale),
            _ => fraction(text)
                .map(Gamma::Value)
                .ok_or_else(|| error!("--gamma is '{text}'. Give a positive number, auto or scale.")),
        });
        let params = Params {
            kernel: self.kernel.unwrap_or(defaults.kernel),
            degree: self.degree.unwrap_or(defaults.degree),
            coef: self.coef,
            gamma: gamma.transpose()?,
            margin,
            class_weight: self.class_weight()?,
            scale: self.scale.unwrap_or(defaults.scale),
            solver: self.solver.unwrap_or(defaults.solver),
            tol: self.tol.unwrap_or(defaults.tol),
            intercept: self.intercept.unwrap_or(defaults.intercept),
            sv_threshold: self.sv_threshold,
        };
        params.check()?;
        Ok(params)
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
