//! Bad usage or input. A numerical outcome is never an error: it is a diagnosis in the trace.

use std::fmt;

/// What is wrong with the input, where, and what to do about it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    /// Such as "data.csv: line 3: ".
    place: String,
    /// The setting that the cause is a sentence about.
    subject: Option<Setting>,
    cause: String,
    remedies: Vec<Remedy>,
}

/// The result of anything that reads a user's input.
pub type Result<T> = std::result::Result<T, Error>;

/// Something that a user can set. Each interface has its own name for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Type,
    Kernel,
    Degree,
    Coef,
    Gamma,
    C,
    HardMargin,
    Nu,
    Epsilon,
    ClassWeight,
    Scale,
    Label,
    Features,
    Drop,
    Categorical,
    Classes,
    Missing,
    TestSize,
    Header,
    Decimal,
    Sheet,
    Solver,
    Tol,
    Intercept,
    SvThreshold,
    SmoStart,
    SmoPairs,
    SmoB,
    Folds,
    Metric,
    Positive,
    Probability,
    Pair,
    PlotFeatures,
    Alpha,
    W,
    B,
    Support,
    Margin,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Remedy {
    setting: Setting,
    value: String,
    purpose: &'static str,
}

impl Error {
    pub(crate) fn new(subject: Option<Setting>, cause: String) -> Self {
        Self { place: String::new(), subject, cause, remedies: Vec::new() }
    }

    /// Names the file or line that the error was found in.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self { place: format!("{place}: {}", self.place), ..self }
    }

    /// Adds a way out: "Use SETTING VALUE to PURPOSE".
    pub(crate) fn remedy(mut self, setting: Setting, value: impl ToString, purpose: &'static str) -> Self {
        self.remedies.push(Remedy { setting, value: value.to_string(), purpose });
        self
    }

    /// The message, with each setting called what `name` calls it.
    pub(crate) fn worded(&self, name: impl Fn(Setting) -> String) -> String {
        let subject = self.subject.map_or(String::new(), |setting| name(setting) + " ");
        let way_out = |remedy: &Remedy| format!("{} {} to {}", name(remedy.setting), remedy.value, remedy.purpose);
        let ways_out: Vec<String> = self.remedies.iter().map(way_out).collect();
        let advice = if ways_out.is_empty() { String::new() } else { format!(" Use {}.", ways_out.join(", or ")) };
        format!("{}{subject}{}{advice}", self.place, self.cause)
    }
}

impl Setting {
    /// In lower case, with `separator` between its words.
    pub(crate) fn spelled(self, separator: char) -> String {
        let mut name = String::new();
        for letter in format!("{self:?}").chars() {
            if letter.is_uppercase() && !name.is_empty() {
                name.push(separator);
            }
            name.push(letter.to_ascii_lowercase());
        }
        name
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(|setting| format!("`{}`", setting.spelled('_'))))
    }
}

impl std::error::Error for Error {}

/// `error!("cause")`, or `error!(Setting::C => "is 0, …")` for a sentence about a setting.
macro_rules! error {
    ($setting:expr => $($cause:tt)*) => { $crate::error::Error::new(Some($setting), format!($($cause)*)) };
    ($($cause:tt)*) => { $crate::error::Error::new(None, format!($($cause)*)) };
}
macro_rules! bail {
    ($($error:tt)*) => { return Err($crate::error::error!($($error)*)) };
}
pub(crate) use {bail, error};
