//! A line on a terminal's standard error while long work runs.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::io::IsTerminal;
use std::time::Duration;

/// Work that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(300);

/// The default shows nothing.
#[derive(Debug, Clone, Default)]
pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn on_terminal() -> Self {
        Self(std::io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template("{bar:20} {pos}/{len} fits  {elapsed}  {wide_msg}");
            ProgressBar::hidden().with_style(style.expect("a valid template")).with_finish(ProgressFinish::AndClear)
        }))
    }

    pub fn expect_fits(&self, count: usize) {
        self.0.iter().for_each(|bar| bar.set_length(count as u64));
    }

    pub fn fit_done(&self) {
        self.update(|bar| bar.inc(1));
    }

    pub fn say(&self, message: impl FnOnce() -> String) {
        self.update(|bar| bar.set_message(message()));
    }

    pub fn clear(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }

    fn update(&self, change: impl FnOnce(&ProgressBar)) {
        let Some(bar) = &self.0 else { return };
        if bar.is_hidden() && bar.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        change(bar);
    }
}
