//! Reads the command line, calls the library, and writes the results.

mod args;
mod delivery;
mod destinations;
mod files;

use crate::check::{Attempt, Typed};
use crate::data::find_columns;
use crate::document::{Document, printable};
use crate::error::{Result, Setting, bail};
use crate::explain::query::Query;
use crate::explain::{self, Detail, Lesson};
use crate::job::Job;
use crate::plot::{self, Subject};
use crate::progress::Progress;
use crate::settings::Settings;
use crate::solver::Record;
use crate::sweep::{self, Sweep};
use crate::trace::{Seconds, Trace, Watch};
use crate::view::View;
use crate::walkthrough::{BUILT_IN, Walkthrough};
use crate::{json, limits};
use args::{Cli, Command, Common, Format, Output, Pace};
use clap::Parser;
use delivery::Parcel;
use destinations::Destinations;
use serde_json::{Value, json};
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

/// The page's slider needs a solve for each of Clarabel's iterates, and a picture of each.
const MOST_ROWS_FOR_SLIDER: usize = 300;

/// The whole program.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => fit(&cli.data.unwrap_or_default(), &cli.settings, (&cli.output, &cli.pace), Task::Trace),
        Some(Command::List) => list(),
        Some(Command::Explain { common, what }) => common.fit(Task::Explain(what)),
        Some(Command::Check { common, alpha, w, b }) => {
            attempt([alpha, w, b]).and_then(|attempt| common.fit(Task::Check(attempt)))
        }
        Some(Command::Sweep { common, folds }) => sweep(&common, folds),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            let lines: Vec<String> = error.worded(crate::settings::flag).lines().map(printable).collect();
            let _ = writeln!(std::io::stderr(), "error: {}", lines.join("\n"));
            ExitCode::from(2)
        }
    }
}

fn list() -> Result<bool> {
    let line = |(name, text): &(&str, &str)| {
        Ok(format!("{name:<19}{}\n", Walkthrough::parse(text)?.title.unwrap_or_default()))
    };
    files::print(&BUILT_IN.iter().map(line).collect::<Result<String>>()?, false).map(|()| true)
}

fn attempt([alpha, w, b]: [Option<String>; 3]) -> Result<Attempt> {
    let parse = |option: &str, text: Option<String>| text.map(|text| Typed::parse(option, &text)).transpose();
    Ok(Attempt { alpha: parse("--alpha", alpha)?, w: parse("--w", w)?, b: parse("--b", b)? })
}

/// The three commands that fit one model.
enum Task {
    Trace,
    Explain(Query),
    Check(Attempt),
}

impl Common {
    fn fit(&self, task: Task) -> Result<bool> {
        fit(&self.data, &self.settings, (&self.output, &Pace::default()), task)
    }
}

fn pair(job: &Job, output: &Output) -> Result<Option<(usize, usize)>> {
    match output
        .pair
        .iter()
        .map(|name| job.data.schema.classes.named(name, Setting::Pair))
        .collect::<Result<Vec<_>>>()?[..]
    {
        [] => Ok(None),
        [a, b] if a != b => Ok(Some((a.min(b), a.max(b)))),
        _ => bail!("--pair needs two different classes, as in --pair A,B."),
    }
}

fn plot_features(job: &Job, output: &Output) -> Result<Option<(usize, usize)>> {
    match find_columns(&job.data.features, &output.plot_features, Setting::PlotFeatures)?[..] {
        [] => Ok(None),
        [a, b] => Ok(Some((a, b))),
        _ => bail!("--plot-features needs two different features, as in --plot-features 1,2."),
    }
}

/// Returns whether the answer is certified, and right if it was checked.
fn fit(data: &Path, settings: &Settings, (output, pace): (&Output, &Pace), task: Task) -> Result<bool> {
    let started = Instant::now();
    let job = Job::load(data, settings, !matches!(task, Task::Check(_)))?;
    let read = started.elapsed().as_secs_f64();
    let (params, is_trace, rows) = (job.settings.params()?, matches!(task, Task::Trace), job.data.split.train.len());
    let (pair, features) = (pair(&job, output)?, plot_features(&job, output)?);
    if is_trace && output.full && rows > limits::FULL_ROWS {
        bail!(
            "--full prints whole matrices, so it takes at most {} training rows, and there are {rows}. Leave it out, or ask for one entry with svm-trace explain.",
            limits::FULL_ROWS
        );
    }
    if let Task::Check(attempt) = &task {
        attempt.check_problem(&job.data, &params, pair)?;
    }
    let destinations = Destinations::plan(&job, (output, pace), params.kernel.name(), is_trace, &plot::NAMES)?;
    let has_slider = is_trace && destinations.format == Format::Html && rows <= MOST_ROWS_FOR_SLIDER;
    let counts_settled = pace.iterations && rows <= limits::POLISHED_ROWS;
    let record = match has_slider || counts_settled || pace.animate.is_some() {
        true => Record::Multipliers,
        false if pace.iterations || destinations.wants_figures() => Record::Scalars,
        false => Record::Nothing,
    };
    let watch = Watch { pair, record, progress: Progress::on_terminal(), is_survey: false };
    let trace = Trace::run(&job.data, &params, &watch)?;
    watch.progress.clear();

    let lesson = Lesson::new(
        &job,
        &trace,
        Detail { full: output.full, iterations: pace.iterations, scrolls: destinations.format == Format::Html },
    );
    let (document, extra, is_right) = outcome(lesson, &task)?;
    let own_view = features.map(|features| View::new(&trace, Some(features)));
    // Made here and not by the first figure that asks: a thread that waited for it could end up waiting for itself.
    let view = own_view.as_ref().unwrap_or_else(|| trace.view());
    // Beside one stage or one number, only the reason for having no answer is worth the room.
    let is_whole = is_trace && pace.stage.is_none();
    let parcel = Parcel {
        diagnoses: explain::diagnoses::sections(lesson, is_whole),
        document: &|| document.clone().unwrap_or_else(|| explain::walk_through(lesson)),
        json: &|| {
            let mut value = json::trace(lesson);
            extra.iter().for_each(|(key, extra)| value[key] = extra.clone());
            value
        },
        main_plot: &|style| if output.worksheet { plot::data } else { plot::boundary }(Subject { lesson, view, style }),
        figure: &|name, style| Subject { lesson, view, style }.figure(name),
        frames: &|style| plot::frames(Subject { lesson, view, style }),
        seconds: Seconds { read, ..trace.seconds },
    };
    destinations.deliver(parcel, &plot::NAMES)?;
    Ok(is_right && trace.is_certified())
}

/// The task's own document and its key in the JSON, if it is not the plain trace, and whether it went well.
type Outcome = (Option<Document>, Option<(&'static str, Value)>, bool);

fn outcome(lesson: Lesson, task: &Task) -> Result<Outcome> {
    let document = |sections| Some(Document { title: lesson.title(), sections });
    Ok(match (task, lesson.solved()) {
        (Task::Trace, _) => (None, None, true),
        (Task::Explain(query), _) => {
            let (section, value) = explain::one_number::explain(lesson, query)?.unzip();
            (document(section.into_iter().collect()), Some(("explain", json!({ "value": value }))), true)
        }
        (Task::Check(_), None) => (document(Vec::new()), Some(("check", Value::Null)), false),
        (Task::Check(attempt), Some(solved)) => {
            let verdict = attempt.judge(lesson.trace.kernel_matrix(lesson.machine), lesson.machine, solved.answer);
            let section = explain::check::section(solved, attempt, &verdict);
            (
                document(vec![section]),
                Some(("check", json::verdict(solved, attempt, &verdict))),
                verdict.wrong.is_none(),
            )
        }
    })
}

fn sweep(common: &Common, folds: Option<usize>) -> Result<bool> {
    let started = Instant::now();
    let job = Job::load(&common.data, &common.settings, true)?;
    let read = started.elapsed().as_secs_f64();
    let (grid, features, pace) = (sweep::grid(&job)?, plot_features(&job, &common.output)?, Pace::default());
    let destinations = Destinations::plan(
        &job,
        (&common.output, &pace),
        &format!("{}-sweep", grid[0].1.kernel.name()),
        true,
        &["sweep"],
    )?;
    let (scaled, progress) = (Trace::unfitted(&job.data, &job.data.split, &grid[0].1), Progress::on_terminal());
    let sweep = Sweep::run(&job, grid, folds, &progress)?;
    progress.clear();
    let draw =
        |style: &plot::Style| plot::sweep::figure(&sweep, (&scaled, &View::new(&scaled, features)), &job.name, style);
    let parcel = Parcel {
        diagnoses: Vec::new(),
        document: &|| explain::sweep::document(&job, &sweep, &scaled),
        json: &|| json::sweep(&sweep),
        main_plot: &draw,
        figure: &|_, style| Some(draw(style)),
        frames: &|_| Vec::new(),
        seconds: Seconds { read, fit: started.elapsed().as_secs_f64() - read, ..Seconds::default() },
    };
    destinations.deliver(parcel, &["sweep"])?;
    Ok(sweep.best().is_some())
}
