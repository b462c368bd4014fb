//! Standard error: notes, errors and the progress bar.

use std::fmt;
use std::io::{IsTerminal, Write};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use pipsmith::Limits;
use pipsmith::wording::printable;

use crate::status::{Failure, Status};

/// Work that ends sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);

/// How often the bar is drawn while no puzzle is finished.
const TICK: Duration = Duration::from_millis(120);

/// The steps of the bar for work that tells its progress as shares.
const FRACTION_STEPS: f64 = 1e9;

/// Until some work is done there is nothing to judge it by.
fn write_time_left(state: &ProgressState, text: &mut dyn fmt::Write) {
    if state.pos() > 0 {
        let _ = write!(text, ", about {:#} left", HumanDuration(state.eta()));
    }
}

#[derive(Clone)]
pub struct Console {
    quiet: bool,
    bar: Option<ProgressBar>,
    started: Arc<Once>,
    warned: Arc<Mutex<Vec<String>>>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self {
            quiet,
            bar: (!quiet && std::io::stderr().is_terminal()).then(ProgressBar::hidden),
            started: Arc::new(Once::new()),
            warned: Arc::default(),
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.quiet
    }

    /// Says how much work there is, if that is known.
    pub fn set_total(&self, work: Option<u64>) {
        let Some(bar) = &self.bar else { return };
        let template = match work {
            // A search cannot tell how far it is from its end.
            Some(1) => "{spinner} working, {elapsed}",
            Some(_) => "{spinner} {bar:40.cyan/blue} {percent}%, {elapsed}{left}",
            None => "{spinner} {human_pos} done, {elapsed}",
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        bar.set_style(style.with_key("left", write_time_left));
        work.into_iter().for_each(|work| bar.set_length(work));
    }

    /// Says that work has begun, and is not just waited for. If it lasts, the bar appears and keeps moving.
    pub fn start(&self) {
        let Some(bar) = &self.bar else { return };
        self.started.call_once(|| {
            let bar = bar.clone();
            // With no thread to spare, the work goes on with no bar.
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(BAR_DELAY);
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(TICK);
            });
        });
    }

    pub fn advance(&self, work: u64) {
        self.bar.iter().for_each(|bar| bar.inc(work));
    }

    /// These limits, with the progress of an analysis shown on the bar.
    pub fn with_progress(&self, limits: Limits) -> Limits {
        self.set_total(Some(FRACTION_STEPS as u64));
        self.start();
        let console = self.clone();
        limits.on_progress(move |fraction| console.advance((fraction * FRACTION_STEPS) as u64))
    }

    /// Runs something that writes to the terminal, with the bar out of the way.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn finish(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }

    fn print_labelled(&self, label: &str, message: &str) {
        // If standard error is closed, there is nowhere left to say so.
        self.suspend(|| drop(writeln!(std::io::stderr(), "{label}: {}", printable(message))));
    }

    pub fn note(&self, message: &str) {
        if !self.quiet {
            self.print_labelled("note", message);
        }
    }

    pub fn warn(&self, message: &str) {
        self.print_labelled("warning", message);
    }

    /// Warns of something that may be true of every puzzle in a batch.
    pub fn warn_once(&self, message: String) {
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        if !warned.contains(&message) {
            self.warn(&message);
            warned.push(message);
        }
    }

    pub fn report_failure(&self, failure: &Failure) -> Status {
        if !failure.is_closed_pipe() {
            self.print_labelled("error", &failure.to_string());
        }
        failure.status()
    }
}
