//! A bar on standard error, for a run over several files that takes a while.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const SHOWN_AFTER: Duration = Duration::from_millis(500);

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub fn new(files: usize) -> Result<Self> {
        let bar = ProgressBar::with_draw_target(Some(files as u64), ProgressDrawTarget::hidden());
        bar.set_style(ProgressStyle::with_template("{bar:30} {pos}/{len} files")?);
        Ok(Self { bar, started: Instant::now() })
    }

    /// Counts one file as done.
    pub fn advance(&self) {
        self.bar.inc(1);
        let has_more = self.bar.length() > Some(self.bar.position());
        if has_more && self.bar.is_hidden() && self.started.elapsed() > SHOWN_AFTER {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn hidden_for<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
