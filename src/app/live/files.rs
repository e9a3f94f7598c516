//! Files that come into the page, and those that it gives out.

use super::state::{self, OWN_FILE, State};
use super::{LARGEST_REQUEST, words};
use crate::app::job::Job;
use crate::app::report::{Report, Task};
use crate::app::settings::Settings;
use crate::app::walkthrough::Sheet;
use crate::error::{Error, Result, error};
use crate::lesson::Detail;
use crate::lesson::figures::{Figure, Style};
use crate::qp::Record;
use crate::study::trace::Trace;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Export {
    Picture,
    Handout,
    Walkthrough,
    Json,
}

#[derive(Serialize)]
pub struct File {
    name: String,
    text: String,
}

pub fn too_large() -> Error {
    error!("the page takes files of up to {} MB. Use a sample, or the command line.", LARGEST_REQUEST / 2_000_000)
}

/// A data file is read for the machine that the page is set to. A walkthrough names its own.
pub fn load(name: &str, base64: &str, current: &State) -> Result<State> {
    let bytes = BASE64_STANDARD.decode(base64).map_err(|_| error!("{name} did not arrive whole. Load it again."))?;
    if bytes.len() > LARGEST_REQUEST / 2 {
        return Err(too_large());
    }
    let svm = current.job_as_set()?.settings.svm.filter(|_| !name.to_lowercase().ends_with(".toml"));
    // With a folder in front, no name can be taken for a built-in walkthrough's.
    State::of(&state::in_memory(&format!("./{name}"), &bytes, &Settings { svm, ..Settings::default() })?)
}

/// The plot at one of the solver's iterates, or else at its answer.
pub fn picture(report: &Report, step: Option<usize>, style: Style) -> Figure {
    let figure = step.and_then(|step| report.frame(step, style)).or_else(|| report.main_plot(true, style));
    figure.expect("the data can always be drawn")
}

impl Export {
    pub fn record(self, rows: usize) -> Record {
        if self == Export::Handout { Report::record_for_a_page(rows) } else { Record::Nothing }
    }

    pub fn file(self, job: &Job, trace: &Trace, step: Option<usize>) -> Result<File> {
        let detail = Detail { scrolls: true, has_figures: true, ..Detail::default() };
        let report = Report::of_run(job, trace, trace.picture(), &Task::Trace { with_notes: true }, detail)?;
        let words = words(job.language);
        let named = |extension: &str, text: String| File { name: format!("{}.{extension}", job.authored.name), text };
        Ok(match self {
            Export::Picture => named("svg", picture(&report, step, Style::usual(words)).svg),
            Export::Handout => named("html", report.page(report.document(), Style::usual(words))),
            Export::Walkthrough => File { name: OWN_FILE.into(), text: Sheet::of(job).walkthrough() },
            Export::Json => named("json", format!("{}\n", report.json(words))),
        })
    }
}
