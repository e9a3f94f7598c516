//! The live page. `respond` is its whole engine: the page's script only passes input to it and shows what comes back.
//! `server.rs` carries it over HTTP, and `web.rs` into WebAssembly.

mod controls;
mod edit;
mod files;
pub mod page;
#[cfg(not(target_family = "wasm"))]
pub(super) mod server;
mod state;
#[cfg(target_family = "wasm")]
mod web;

use super::commands::flag;
use super::job::Job;
use super::report::{Report, Task};
use crate::error::{Result, error};
use crate::lesson::document::{Block, Section};
use crate::lesson::figures::{Figure, Live, Plane, Style};
use crate::lesson::render::html;
use crate::lesson::words::{Inline, Language, Words, printable, say};
use crate::lesson::{Detail, Interface, Next};
use crate::qp::Record;
use crate::study::fit::{Care, Watch};
use crate::study::trace::Trace;
use controls::Controls;
use edit::Edit;
use files::{Export, File};
use serde::{Deserialize, Serialize};
use state::State;
use std::sync::LazyLock;

/// The most bytes in a request.
pub const LARGEST_REQUEST: usize = 4_000_000;
/// Up to this many training rows, even a drag gets fractions, and tables list every row.
const FEW_ROWS: usize = 40;
/// Up to this many, a drag's answer is polished, and the solver can be stepped through.
const MODEST_ROWS: usize = 150;

fn words(language: Language) -> &'static Words {
    static ALL: LazyLock<Vec<Words>> =
        LazyLock::new(|| Language::all().map(|language| Words::new(language, flag)).collect());
    &ALL[language.place()]
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// From an earlier response, or from a link. Empty for the first walkthrough.
    state: String,
    action: Option<Action>,
    want: Want,
    view: View,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Action {
    /// A built-in walkthrough.
    Open(String),
    /// A file's name, and its bytes in base 64.
    Load(String, String),
    Edit(Edit),
    /// A setting, and one of its words.
    Choose(String, String),
    /// A setting, and a place along its slider.
    Slide(String, usize),
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Want {
    /// Only the plot, by the quickest certified route.
    Picture,
    /// The plot and the stages.
    Stages,
    File(Export),
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
struct View {
    /// The plot's room, in pixels.
    size: (f64, f64),
    /// The row whose entries the tables must show.
    focus: Option<usize>,
    /// One of the solver's iterates, to show in place of the answer.
    step: Option<usize>,
    /// With all the sentences, and not only the numbers.
    explains: bool,
    #[serde(default)]
    lang: Language,
}

#[derive(Serialize, Default)]
pub struct Response {
    /// Where there is one, nothing else is set, and the page keeps what it has.
    error: Option<String>,
    state: Option<String>,
    picture: Option<Picture>,
    controls: Option<Controls>,
    stages: Option<Stages>,
    file: Option<File>,
}

#[derive(Serialize)]
struct Picture {
    svg: String,
    certified: bool,
    /// Set where the points can be moved.
    plane: Option<Plane>,
}

#[derive(Serialize)]
struct Stages {
    html: String,
    /// How many of the solver's iterates can be shown.
    steps: usize,
    /// The command that gives the same run.
    command: String,
}

pub fn respond(request: Request) -> Response {
    answer(request).unwrap_or_else(refusal)
}

/// The same, in JSON.
pub fn respond_in_json(request: &str) -> String {
    let response = match serde_json::from_str(request) {
        _ if request.len() > LARGEST_REQUEST => refusal(files::too_large()),
        Ok(request) => respond(request),
        Err(cause) => refusal(error!("the page sent a request that cannot be read: {cause}. Reload it.")),
    };
    serde_json::to_string(&response).expect("a response has no keys but strings")
}

fn refusal(error: crate::Error) -> Response {
    Response { error: Some(printable(&error.worded(flag))), ..Response::default() }
}

fn answer(Request { state, action, want, view }: Request) -> Result<Response> {
    let mut state = match action {
        None => State::decode(&state)?,
        Some(Action::Open(name)) => State::built_in(&name)?,
        Some(Action::Load(name, bytes)) => files::load(&name, &bytes, &State::decode(&state)?)?,
        Some(Action::Edit(edit)) => edit.apply(State::decode(&state)?)?,
        Some(Action::Choose(name, word)) => controls::choose(State::decode(&state)?, &name, &word)?,
        Some(Action::Slide(name, place)) => controls::slide(State::decode(&state)?, &name, place)?,
    };
    let job = state.job(view.lang)?;
    let rows = job.data.split.train.len();
    let step = view.step.filter(|_| rows <= MODEST_ROWS);
    let record = match (want, step) {
        (Want::Picture | Want::Stages | Want::File(Export::Picture), Some(_)) => Record::Multipliers,
        (Want::File(export), _) => export.record(rows),
        (Want::Stages, None) => Record::Scalars,
        (Want::Picture, None) => Record::Nothing,
    };
    let trace = solve(&job, record, want == Want::Picture && step.is_none())?;
    if let Want::File(export) = want {
        return Ok(Response { file: Some(export.file(&job, &trace, step)?), ..Response::default() });
    }

    let detail =
        Detail { iterations: step.is_some(), scrolls: rows <= FEW_ROWS, focus: view.focus, ..Detail::default() };
    let report = Report::of_run(&job, &trace, trace.picture(), &Task::Trace { with_notes: true }, detail)?;
    let style = style(view, Live { ranges: state.ranges });
    let Figure { svg, plane, .. } = files::picture(&report, step, style);
    let plane = plane.filter(|_| edit::is_possible(&job));
    state.ranges = plane.map(|plane| plane.ranges).or(state.ranges);
    let stages = (want == Want::Stages).then(|| {
        let mut document = report.document();
        if !view.explains {
            document.make_compact(step.is_some());
        }
        document.sections.splice(0..0, notice(&state, &report, view.lang));
        let steps = trace.fit().machine.run.as_ref().filter(|_| rows <= MODEST_ROWS).map_or(0, |run| run.path.len());
        Stages {
            html: html::sections(&document, words(view.lang)),
            steps,
            command: job.command(Next::Trace(&[])).line(),
        }
    });
    Ok(Response {
        picture: Some(Picture { svg, certified: trace.is_certified(), plane }),
        controls: Some(Controls::of(&state, &job, &trace, step.is_some())?),
        state: Some(state.encode()),
        stages,
        ..Response::default()
    })
}

/// What a reader has to know before the numbers: how the file was read, and which pair they belong to.
fn notice(state: &State, report: &Report, language: Language) -> Option<Section> {
    let mut notes: Vec<Inline> =
        state.notes.get(language.tag()).into_iter().flatten().map(|note| note.clone().into()).collect();
    if let Report::Run { lesson, .. } = report
        && lesson.has_pairs()
    {
        let (negative, positive) = lesson.classes();
        notes.push(say!("live-pair", negative, positive));
    }
    (!notes.is_empty()).then(|| Section { blocks: vec![Block::Notice(notes)], ..Section::new(say!("live-notice")) })
}

/// Where only the boundary is wanted, a quicker route will do, but it must be certified all the same.
fn solve<'a>(job: &'a Job, record: Record, is_quick: bool) -> Result<Trace<'a>> {
    let (params, rows, watch) =
        (job.settings.params()?, job.data.split.train.len(), Watch { record, ..Watch::default() });
    if is_quick && rows > FEW_ROWS {
        let params = crate::Params { solver: crate::Solver::Auto, ..params.clone() };
        let quick = Trace::with_care(
            &job.data,
            &params,
            if rows <= MODEST_ROWS { Care::Scores } else { Care::Glance },
            &watch,
        )?;
        if quick.diagnoses.iter().all(|diagnosis| diagnosis.code() != "not-certified") {
            return Ok(quick);
        }
    }
    Trace::run(&job.data, &params, &watch)
}

/// The sheet has about as many units as the room has pixels, so that its text is the size of the page's.
fn style(View { size: (width, height), lang, .. }: View, live: Live) -> Style<'static> {
    let sheet_width = (1.15 * width).clamp(540.0, 1000.0);
    let aspect = (width.max(1.0) / height.max(1.0)).clamp(0.7, 2.2);
    Style {
        inches: (aspect, 1.0),
        least: (sheet_width, 0.0),
        is_interactive: true,
        live: Some(live),
        ..Style::usual(words(lang))
    }
}

#[cfg(test)]
mod tests;
