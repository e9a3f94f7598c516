//! Follows a run: the time that each part takes, and a line on a terminal's standard error while it is long.

use crate::qp::{self, Listener};
use crate::study::fit::Event;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::IsTerminal;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(300);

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
    bar: Option<ProgressBar>,
}

impl Monitor {
    /// `read` is how long the data took.
    pub fn start(read: Duration) -> Arc<Self> {
        let bar = std::io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template("{bar:20} {pos}/{len} fits  {elapsed}  {wide_msg}");
            ProgressBar::hidden().with_style(style.expect("a valid template"))
        });
        Arc::new(Self { read, started: Instant::now(), fitted: OnceLock::new(), predicted: OnceLock::new(), bar })
    }

    pub fn listener(self: &Arc<Self>) -> Listener<Event> {
        let monitor = self.clone();
        Listener::new(move |event| monitor.hear(event))
    }

    fn hear(&self, event: Event) {
        match (event, &self.bar) {
            (Event::AllFitted, _) => drop(self.fitted.set(self.started.elapsed())),
            (Event::Predicted, _) => drop(self.predicted.set(self.started.elapsed())),
            (_, None) => {}
            (Event::Expecting(count), Some(bar)) => bar.set_length(count as u64),
            (Event::MachineFitted, Some(bar)) => bar.inc(1),
            (Event::Solver(event), Some(bar)) => bar.set_message(described(event)),
        }
        if let Some(bar) = self.bar.as_ref().filter(|bar| bar.is_hidden() && bar.elapsed() > PATIENCE) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    /// Clears the line. Nothing has been plotted yet.
    pub fn finish(&self) -> Seconds {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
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
        qp::Event::Estimate { iteration } => format!("interior-point estimate, iteration {iteration}"),
    }
}
