//! Follows a run: the time that each part takes, and signs of life on standard error while it is long.

use crate::qp::{self, Listener};
use crate::study::fit::Event;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(300);
/// Where standard error is no terminal, it gets a line after each so many seconds.
const LOG_EVERY: u64 = 5;

#[derive(Debug, Clone, Copy, serde::Serialize)]
pub struct Seconds {
    pub read: f64,
    pub fit: f64,
    pub predict: f64,
    pub plot: f64,
}

pub struct Monitor {
    read: Duration,
    started: Instant,
    fitted: OnceLock<Duration>,
    predicted: OnceLock<Duration>,
    bar: ProgressBar,
    is_terminal: bool,
    lines_logged: AtomicU64,
}

impl Monitor {
    /// `read` is how long the data took.
    pub fn start(read: Duration) -> Arc<Self> {
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len} fits  {elapsed}  {wide_msg}");
        Arc::new(Self {
            read,
            started: Instant::now(),
            fitted: OnceLock::new(),
            predicted: OnceLock::new(),
            bar: ProgressBar::hidden().with_style(style.expect("a valid template")),
            is_terminal: std::io::stderr().is_terminal(),
            lines_logged: AtomicU64::new(0),
        })
    }

    pub fn listener(self: &Arc<Self>) -> Listener<Event> {
        let monitor = self.clone();
        Listener::new(move |event| monitor.hear(event))
    }

    fn hear(&self, event: Event) {
        let (bar, elapsed) = (&self.bar, self.started.elapsed());
        let is_on_show = self.is_terminal && elapsed > PATIENCE;
        match event {
            Event::AllFitted => drop(self.fitted.set(elapsed)),
            Event::Predicted => drop(self.predicted.set(elapsed)),
            Event::Expecting(count) => bar.set_length(count as u64),
            Event::MachineFitted => bar.inc(1),
            Event::Solver(event) if is_on_show => bar.set_message(described(event)),
            Event::Solver(event) => self.log(elapsed.as_secs(), event),
        }
        if is_on_show && bar.is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    fn log(&self, seconds: u64, event: qp::Event) {
        let due = seconds / LOG_EVERY;
        if due > 0 && self.lines_logged.fetch_max(due, Relaxed) < due {
            let (done, all) = (self.bar.position(), self.bar.length().unwrap_or(1));
            let _ = writeln!(std::io::stderr(), "{seconds} s, {done}/{all} fits: {}", described(event));
        }
    }

    /// Clears the line. Nothing has been plotted yet.
    pub fn finish(&self) -> Seconds {
        self.bar.finish_and_clear();
        let fit = *self.fitted.get_or_init(|| self.started.elapsed());
        let predict = self.predicted.get().map_or(0.0, |&predicted| (predicted - fit).as_secs_f64());
        Seconds { read: self.read.as_secs_f64(), fit: fit.as_secs_f64(), predict, plot: 0.0 }
    }
}

fn described(event: qp::Event) -> String {
    match event {
        qp::Event::Clarabel { iteration, gap } => format!("Clarabel iteration {iteration}, relative gap {gap:.1e}"),
        qp::Event::Smo { step, violation, goal } => {
            format!("SMO step {step}, violation {violation:.1e}, goal {goal:.0e}")
        }
        qp::Event::Estimate { iteration } => format!("estimating a start, iteration {iteration}"),
    }
}
