//! Standard error: notes, errors and the progress bar.

use std::io::{IsTerminal, Write};
use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use pipsmith_output::printable;

use crate::status::{Failure, Status};

/// Work that ends sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);

pub struct Console {
    quiet: bool,
    bar: Option<ProgressBar>,
    shown: Once,
    warned: Mutex<Vec<&'static str>>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self {
            quiet,
            bar: (!quiet && std::io::stderr().is_terminal()).then(ProgressBar::hidden),
            shown: Once::new(),
            warned: Mutex::default(),
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.quiet
    }

    /// Says how much work there is, if that is known.
    pub fn expect(&self, work: Option<u64>) {
        let Some(bar) = &self.bar else { return };
        let template = if work.is_some() {
            "{bar:40.cyan/blue} {percent}%, about {eta} left"
        } else {
            "{spinner} {human_pos} puzzles, {elapsed}"
        };
        bar.set_style(
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        work.into_iter().for_each(|work| bar.set_length(work));
    }

    pub fn advance(&self, work: u64) {
        let Some(bar) = &self.bar else { return };
        if bar.elapsed() > BAR_DELAY {
            self.shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(work);
    }

    /// Runs something that writes to the terminal, with the bar out of the way.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) if self.shown.is_completed() => bar.suspend(write),
            _ => write(),
        }
    }

    pub fn finish(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }

    fn say(&self, label: &str, message: &str) {
        // If standard error is closed, there is nowhere left to say so.
        self.aside(|| drop(writeln!(std::io::stderr(), "{label}: {}", printable(message))));
    }

    pub fn note(&self, message: &str) {
        if !self.quiet {
            self.say("note", message);
        }
    }

    pub fn warn(&self, message: &str) {
        self.say("warning", message);
    }

    /// Warns of something that may be true of every puzzle in a batch.
    pub fn warn_once(&self, message: &'static str) {
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        if !warned.contains(&message) {
            warned.push(message);
            self.warn(message);
        }
    }

    pub fn report(&self, failure: &Failure) -> Status {
        if !failure.is_closed_pipe() {
            self.say("error", &failure.to_string());
        }
        failure.status()
    }
}
