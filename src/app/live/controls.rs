//! The page's choices and sliders: what they show, and what they change.

use super::edit;
use super::state::{Problem, State};
use crate::app::choices::name_of;
use crate::app::job::Job;
use crate::app::settings::Settings;
use crate::error::{Result, Setting, bail, error};
use crate::lesson::words::{printable, say};
use crate::study::params::{KernelKind, SvmType};
use crate::study::trace::Trace;
use clap::ValueEnum;
use serde::Serialize;
use std::collections::BTreeMap;

/// Each slider's setting, its symbol, and the values along it. An infinite C is a hard margin.
#[rustfmt::skip]
pub const SLIDERS: [(&str, &str, &[f64]); 5] = [
    ("C", "C", &[0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 1000.0, f64::INFINITY]),
    ("gamma", "γ", &[0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 1000.0]),
    ("degree", "", &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]),
    ("epsilon", "ε", &[0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0]),
    ("nu", "ν", &[0.01, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]),
];

#[derive(Serialize)]
pub struct Controls {
    /// The word for each choice that applies.
    choices: BTreeMap<&'static str, String>,
    /// For each slider that applies, its nearest place and its true value.
    sliders: BTreeMap<&'static str, (usize, String)>,
    classes: Vec<String>,
    /// How to move the points, or why they stay put.
    hint: String,
}

impl Controls {
    pub fn of(state: &State, job: &Job, trace: &Trace, is_stepping: bool) -> Result<Self> {
        let (params, words) = (job.settings.params()?, super::words(job.language));
        let name = if let Problem::BuiltIn(name, _) = &state.problem { name.clone() } else { String::new() };
        let mut choices =
            BTreeMap::from([("data", name), ("type", name_of(&params.svm)), ("solver", name_of(&params.solver))]);
        if !job.data.is_kernel() {
            choices.extend([("kernel", name_of(&params.kernel)), ("scale", name_of(&params.scale))]);
        }
        let own = |setting: Setting| params.value(setting);
        let values =
            [own(Setting::C), trace.kernel.gamma(), own(Setting::Degree), own(Setting::Epsilon), own(Setting::Nu)];
        let slider = |((name, _, stops), value): ((&'static str, _, &[f64]), Option<f64>)| {
            let (value, rounded) = (value?, format!("{:.2e}", value?).parse().unwrap_or(0.0));
            let text = if value.is_finite() { f64::to_string(&rounded) } else { words.plain(&say!("live-hard")) };
            Some((name, (stops.iter().rposition(|&stop| stop <= value).unwrap_or(0), text)))
        };
        let hint = match (is_stepping, edit::is_possible(job)) {
            (true, _) => say!("live-hint-step"),
            (false, true) => say!("live-hint"),
            (false, false) => say!("live-hint-fixed"),
        };
        Ok(Self {
            choices,
            sliders: SLIDERS.into_iter().zip(values).filter_map(slider).collect(),
            classes: job.data.classes.iter().map(|class| printable(class)).collect(),
            hint: words.plain(&hint),
        })
    }
}

pub fn choose(state: State, name: &str, word: &str) -> Result<State> {
    fn parsed<T: ValueEnum>(word: &str) -> Result<Option<T>> {
        T::from_str(word, true).map(Some).map_err(|_| error!("'{word}' is not one of the choices. Reload the page."))
    }
    let mut change = Settings::default();
    match name {
        "type" => change.svm = parsed(word)?,
        "kernel" => change.kernel.extend(parsed::<KernelKind>(word)?),
        "solver" => change.solver = parsed(word)?,
        "scale" => change.scale = parsed(word)?,
        _ => bail!("there is no choice called {name}. Reload the page."),
    }
    state.with(&change)
}

pub fn slide(state: State, name: &str, place: usize) -> Result<State> {
    let stop = SLIDERS.iter().find(|slider| slider.0 == name).and_then(|slider| slider.2.get(place));
    let Some(&value) = stop else { bail!("there is no such place on the slider {name}. Reload the page.") };
    let (mut change, list) = (Settings::default(), vec![value.to_string()]);
    match name {
        "C" if value.is_finite() => change.c = list,
        "C" if state.job_as_set()?.settings.svm() == SvmType::CSvc => change.hard_margin = true,
        "C" => change.c = vec!["10000".into()],
        "gamma" => change.gamma = list,
        "degree" => change.degree = list,
        "epsilon" => change.epsilon = list,
        _ => change.nu = list,
    }
    state.with(&change)
}
