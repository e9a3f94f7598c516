//! Reads the command line, calls the library, and writes the results.

mod args;
mod delivery;
mod destinations;
mod files;
mod homework;
mod monitor;
mod papers;
mod predict;
mod style;
mod table;

use super::commands::flag;
use super::input;
use super::job::Job;
use super::live::server;
use super::report::{Report, Task};
use super::settings::Settings;
use super::walkthrough::{BUILT_IN, Exercise, Walkthrough};
use crate::data::{self, find_columns};
use crate::error::{Result, Setting, bail, error};
use crate::lesson::Detail;
use crate::lesson::figures::{FigureId, Viewpoint, geometry};
use crate::lesson::sheet::worksheet::Scope;
use crate::lesson::words::{Language, Words, printable};
use crate::qp::smo::Script;
use crate::qp::{POLISHED_ROWS, Record, Solver};
use crate::stages::Goal;
use crate::study::arrays::STAGES;
use crate::study::check::{self, Solution, Typed};
use crate::study::fit::Watch;
use crate::study::metrics::Metric;
use crate::study::params::Params;
use crate::study::prepared::Prepared;
use crate::study::sweep::Sweep;
use crate::study::trace::Trace;
use crate::study::view::View;
use args::{Answers, Cli, Command, Common, Format, Output, Pace};
use clap::{CommandFactory, Parser};
use destinations::Destinations;
use monitor::Monitor;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

/// `--full` prints every entry of K, P and G, and of the data.
const FULL_MULTIPLIERS: usize = 1_000;
const FULL_CELLS: usize = 1_000_000;
const MOST_PAIRS: usize = 500;

/// The whole program.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => fit(
            &cli.data.unwrap_or_default(),
            &cli.settings,
            (&cli.output, &cli.pace),
            if cli.pace.summary { Task::Summary } else { Task::Trace { with_notes: cli.pace.stage.is_empty() } },
        ),
        Some(Command::List { lang }) => lang.words().and_then(|words| list(words.language)),
        Some(Command::Live { data, port, no_open, settings }) => live(data.as_deref(), &settings, port, !no_open),
        Some(Command::Derive { common, stage, step }) => fit(
            &common.data,
            &common.settings,
            (&common.output, &Pace { stage, step, ..Pace::default() }),
            Task::Derive,
        ),
        Some(Command::Explain { common, what }) => common.fit(Task::Explain(what)),
        Some(Command::Check { common, answers }) => to_check(&answers).and_then(|task| common.fit(task)),
        Some(Command::Sweep { common, folds, metric }) => sweep(&common, folds, metric),
        Some(Command::Predict(arguments)) => predict::run(arguments),
        Some(Command::Exercise(arguments)) => homework::set(arguments),
        Some(Command::Grade(arguments)) => homework::grade(arguments),
        Some(Command::Completions { shell }) => {
            print_generated(|out| clap_complete::generate(shell, &mut Cli::command(), "svm-trace", out))
        }
        Some(Command::Man) => {
            print_generated(|out| clap_mangen::Man::new(Cli::command()).render(out).expect("memory can be written"))
        }
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            let lines: Vec<String> = error.worded(flag).lines().map(printable).collect();
            let _ = writeln!(std::io::stderr(), "error: {}", lines.join("\n"));
            ExitCode::from(2)
        }
    }
}

fn print_generated(generate: impl FnOnce(&mut Vec<u8>)) -> Result<bool> {
    let mut bytes = Vec::new();
    generate(&mut bytes);
    files::print(&String::from_utf8_lossy(&bytes), false).map(|()| true)
}

fn list(language: Language) -> Result<bool> {
    let line = |(name, _): &(&str, &str)| {
        Ok(format!(
            "{name:<19}{}\n",
            Walkthrough::built_in(name, language)?.and_then(|own| own.title).unwrap_or_default()
        ))
    };
    files::print(&BUILT_IN.iter().map(line).collect::<Result<String>>()?, false).map(|()| true)
}

fn live(data: Option<&Path>, settings: &Settings, port: u16, opens: bool) -> Result<bool> {
    if data.is_none() && *settings != (Settings { lang: settings.lang, ..Settings::default() }) {
        bail!("these options describe a problem, and none is named. Add one, as in svm-trace live moons -C 10.");
    }
    let job = data.map(|data| Job::load(data, settings, true)).transpose()?;
    let language =
        job.as_ref().map(|job| job.language).or(settings.lang).map_or_else(super::input::usual_language, Ok)?;
    let (server, address) = server::start(job.as_ref(), language, port)?;
    files::print(&format!("{address}\nThe live page is at that address. Press Ctrl+C to stop.\n"), false)?;
    if opens && open::that_detached(&address).is_err() {
        files::print("No browser could be started. Paste the address into one.\n", false)?;
    }
    server.join().map(|()| true).map_err(|cause| error!("the live page stopped: {cause}. Start it again."))
}

fn to_check(Answers { support, alpha, w, b, margin, arrays }: &Answers) -> Result<Task> {
    if let Some(path) = arrays {
        return Ok(Task::Debug(data::arrays::read(&input::open(path)?, &STAGES.map(|(name, _)| name))?, path.clone()));
    }
    let parse =
        |setting: Setting, text: &Option<String>| text.as_ref().map(|text| Typed::parse(setting, text)).transpose();
    Ok(Task::Check(Box::new(Solution {
        support: support.as_deref().map(check::points).transpose()?,
        alpha: parse(Setting::Alpha, alpha)?,
        w: parse(Setting::W, w)?,
        b: parse(Setting::B, b)?,
        margin: parse(Setting::Margin, margin)?,
    })))
}

impl Common {
    fn fit(&self, task: Task) -> Result<bool> {
        fit(&self.data, &self.settings, (&self.output, &Pace::default()), task)
    }
}

fn pair(job: &Job, output: &Output) -> Result<Option<(usize, usize)>> {
    job.settings.svm().require(&[(Setting::Pair, !output.pair.is_empty())])?;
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
        _ if job.data.is_kernel() || job.settings.svm().goal() == Goal::Regress => {
            bail!("--plot-features draws a boundary among features, and this run has none to draw. Leave it out.")
        }
        [a, b] => Ok(Some((a, b))),
        _ => bail!("--plot-features needs two different features, as in --plot-features 1,2."),
    }
}

/// `None` unless one of its options was given.
fn script(pace: &Pace) -> Result<Option<Script>> {
    let numbers =
        |setting, text: &Option<String>| text.as_ref().map(|text| Ok(Typed::parse(setting, text)?.values)).transpose();
    let intercept = match numbers(Setting::SmoB, &pace.smo_b)?.as_deref() {
        None => None,
        Some(&[b]) => Some(b),
        Some(_) => bail!("--smo-b takes one number. Write a decimal with a point."),
    };
    let listed = pace.smo_pairs.as_deref().unwrap_or_default();
    let places = listed.split(|c: char| c.is_whitespace() || "-:,;()".contains(c)).filter(|item| !item.is_empty());
    let places: Option<Vec<usize>> = places.map(|item| item.parse::<usize>().ok()?.checked_sub(1)).collect();
    let Some(places) = places.filter(|places| places.len().is_multiple_of(2) && places.len() <= 2 * MOST_PAIRS) else {
        bail!("--smo-pairs needs up to {MOST_PAIRS} pairs of numbers that count from 1, as in 1-3,2-3.");
    };
    let pairs = places.chunks(2).map(|pair| (pair[0], pair[1])).collect();
    let script = Script { alpha: numbers(Setting::SmoStart, &pace.smo_start)?, intercept, pairs };
    Ok((script != Script::default()).then_some(script))
}

fn check_overlays(job: &Job, params: &Params, output: &Output) -> Result<()> {
    if !output.show.is_empty() && !geometry::applies(&Prepared::new(&job.data, &job.data.split, params)?) {
        let most = geometry::MOST_ROWS;
        bail!(
            "--show needs the linear kernel, two features, two classes and at most {most} training rows. Leave it out."
        );
    }
    Ok(())
}

fn check_full(job: &Job, task: &Task, format: Format) -> Result<()> {
    let (rows, is_trace) = (job.data.split.train.len(), matches!(task, Task::Trace { .. } | Task::Derive));
    let multipliers = job.settings.svm().goal().multipliers(rows);
    let advice = "Leave it out, or ask for one entry with svm-trace explain.";
    if multipliers > FULL_MULTIPLIERS && (is_trace || format == Format::Json) {
        bail!(
            "--full prints whole matrices, so it takes at most {FULL_MULTIPLIERS} multipliers, and there are {multipliers}. {advice}"
        );
    }
    let cells = rows * job.data.features.len();
    let prints_data = is_trace || matches!(task, Task::Explain(crate::study::question::Question::W));
    let most = if format == Format::Json { crate::math::points::MOST_CELLS } else { FULL_CELLS };
    if cells > most && (prints_data || format == Format::Json) {
        bail!("--full prints the data too, so it takes at most {most} training cells, and there are {cells}. {advice}");
    }
    Ok(())
}

fn as_a_worksheet(task: Task, pace: &Pace) -> Result<Task> {
    let stages = match &task {
        Task::Trace { .. } | Task::Derive => pace.stage.iter().map(|&stage| stage.into()).collect(),
        Task::Explain(question) => vec![question.stage()],
        _ => bail!("--worksheet asks about a trace or a derivation, and this is neither. Leave it out."),
    };
    Ok(Task::Worksheet(Scope { is_derivation: matches!(task, Task::Derive), stages }))
}

/// Returns whether the answer is certified, and right if it was checked.
fn fit(data: &Path, settings: &Settings, (output, pace): (&Output, &Pace), task: Task) -> Result<bool> {
    let started = Instant::now();
    let mut job = Job::load(data, settings, !matches!(task, Task::Check(_) | Task::Debug(..)))?;
    let (read, words) = (started.elapsed(), Words::new(job.language, flag));
    let (mut params, is_trace, rows) =
        (job.settings.params()?, matches!(task, Task::Trace { .. }), job.data.split.train.len());
    let (pair, features) = (pair(&job, output)?, plot_features(&job, output)?);
    let set = job.exercise.as_ref().filter(|_| is_trace).map(Exercise::setup).transpose()?;
    let script = script(pace)?.or_else(|| set?.script());
    let task = if output.worksheet { as_a_worksheet(task, pace)? } else { task };
    if script.is_some() {
        if settings.solver == Some(Solver::Clarabel) {
            bail!("--smo-start, --smo-pairs and --smo-b set the steps of SMO. Leave out --solver clarabel.");
        }
        params.solver = Solver::Smo;
    }
    if pace.save.is_some() && params.is_a_replay() {
        bail!(
            "--save writes the optimal model, and --sv-threshold and --intercept first replay mistakes. Leave them out."
        );
    }
    let iterations = pace.iterations || script.is_some();
    check_overlays(&job, &params, output)?;
    match &task {
        Task::Check(solution) => solution.check_problem(&job.data, &params, pair)?,
        Task::Debug(_, path) => {
            job.inputs.push(path.clone());
            Solution::default().check_problem(&job.data, &params, pair)?;
        }
        _ => {}
    }
    let figures: &[FigureId] = match task {
        Task::Derive => &FigureId::OF_A_DERIVATION,
        Task::Worksheet(_) => &[FigureId::Grid],
        Task::Summary => &FigureId::OF_A_SUMMARY,
        _ => &FigureId::OF_A_TRACE,
    };
    let destinations = Destinations::plan(
        &job,
        (output, pace),
        &words,
        params.kernel.name(),
        is_trace || pace.summary || !output.show.is_empty(),
        figures,
    )?;
    if destinations.is_a_handout() {
        job.forget_folders();
    }
    if output.full {
        check_full(&job, &task, destinations.format)?;
    }
    let counts_settled = iterations && rows <= POLISHED_ROWS;
    let record = match counts_settled || pace.animate.is_some() {
        true => Record::Multipliers,
        false if is_trace && destinations.format == Format::Html => Report::record_for_a_page(rows),
        false if iterations || destinations.wants_figures() => Record::Scalars,
        false => Record::Nothing,
    };
    let monitor = Monitor::start(read);
    let trace = Trace::run(&job.data, &params, &Watch { pair, record, script, listener: monitor.listener() });
    let (seconds, trace) = (monitor.finish(), trace?);

    let own_picture = features.map(|features| View::of_fit(trace.fit(), Some(features)));
    let (scrolls, has_figures) = (destinations.format == Format::Html, destinations.is_a_handout());
    let skips_plane_note = pace.summary || output.view == Some(Viewpoint::Decision);
    let detail = Detail { full: output.full, iterations, scrolls, has_figures, skips_plane_note, focus: None };
    let report = Report::of_run(&job, &trace, own_picture.as_ref().unwrap_or(trace.picture()), &task, detail)?;
    destinations.deliver(&report, seconds)?;
    Ok(report.is_success())
}

fn sweep(common: &Common, folds: Option<usize>, metric: Option<Metric>) -> Result<bool> {
    let started = Instant::now();
    let mut job = Job::load(&common.data, &common.settings, true)?;
    let (read, words, pace) = (started.elapsed(), Words::new(job.language, flag), Pace::default());
    let (mut grid, features) = (job.settings.grid(&job.given, &job.data)?, plot_features(&job, &common.output)?);
    grid.metric = metric.or(grid.metric);
    let Output { show, view, x_label, y_label, x_limits, y_limits, .. } = &common.output;
    if !show.is_empty() || view.is_some() || [x_label, y_label, x_limits, y_limits].iter().any(|each| each.is_some()) {
        bail!(
            "--show, --view and the axes' options are for the plot of one model, and a sweep has many. Leave them out."
        );
    }
    if common.output.worksheet {
        bail!("--worksheet asks about one model, and a sweep has many. Leave it out.");
    }
    let folds = Sweep::folds(&job.data, folds, job.settings.seed.unwrap_or(0))?;
    let label =
        if job.settings.kernel.len() > 1 { "sweep".into() } else { format!("{}-sweep", grid.base.kernel.name()) };
    let destinations = Destinations::plan(&job, (&common.output, &pace), &words, &label, true, &FigureId::OF_A_SWEEP)?;
    if destinations.is_a_handout() {
        job.forget_folders();
    }
    let monitor = Monitor::start(read);
    let sweep =
        Sweep::run(&job.data, &grid, folds, features, &Watch { listener: monitor.listener(), ..Watch::default() });
    let (seconds, sweep) = (monitor.finish(), sweep?);
    let report = Report::Sweep { job: &job, sweep: &sweep };
    destinations.deliver(&report, seconds)?;
    Ok(report.is_success())
}
