//! Standard error: notes, errors and the progress bar.

use std::fmt;
use std::io::{IsTerminal, Write};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use pipsmith::options::LanguageOptions;
use pipsmith::{Language, Limits};
use pipsmith_puzzles::printable;

use crate::status::{Failure, Status};

/// The progress bar appears only after this delay, so that quick commands do not flicker.
const BAR_DELAY: Duration = Duration::from_millis(400);

/// How often the bar is redrawn, so that the spinner moves even while no puzzle finishes.
const TICK: Duration = Duration::from_millis(120);

/// The length of the bar for work that reports its progress as fractions of the total.
const FRACTION_STEPS: f64 = 1e9;

/// Writes the estimated time left. There is no estimate until some work has been done.
fn write_time_left(state: &ProgressState, text: &mut dyn fmt::Write) {
    if state.pos() > 0 {
        let _ = write!(text, ", about {:#} left", HumanDuration(state.eta()));
    }
}

/// Writes to standard error. Clones share one progress bar, which exists only on a terminal and without `--quiet`.
#[derive(Clone)]
pub struct Console {
    quiet: bool,
    bar: Option<ProgressBar>,
    started: Arc<Once>,
    /// The messages that `warn_once` has already printed.
    warned: Arc<Mutex<Vec<String>>>,
    /// The language in use, whose warnings are known only when the work is done.
    language: Arc<OnceLock<Language>>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self {
            quiet,
            bar: (!quiet && std::io::stderr().is_terminal()).then(ProgressBar::hidden),
            started: Arc::new(Once::new()),
            warned: Arc::default(),
            language: Arc::default(),
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.quiet
    }

    /// Sets the total amount of work, if known, and chooses the style of the bar to match.
    pub fn set_total(&self, work: Option<u64>) {
        let Some(bar) = &self.bar else { return };
        let template = match work {
            // A single puzzle gets only a spinner, because a search cannot tell how far it is from its end.
            Some(1) => "{spinner} working, {elapsed}",
            Some(_) => "{spinner} {bar:40.cyan/blue} {percent}%, {elapsed}{left}",
            None => "{spinner} {human_pos} done, {elapsed}",
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        bar.set_style(style.with_key("left", write_time_left));
        work.into_iter().for_each(|work| bar.set_length(work));
    }

    /// Starts the timer that shows the bar after `BAR_DELAY`. Call this when work begins, not while waiting for input.
    /// Only the first call has an effect.
    pub fn start(&self) {
        let Some(bar) = &self.bar else { return };
        self.started.call_once(|| {
            let bar = bar.clone();
            // If the thread cannot be spawned, the work goes on without a bar.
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

    /// Returns `limits` with a callback that shows the progress of an analysis on the bar.
    pub fn with_progress(&self, limits: Limits) -> Limits {
        self.set_total(Some(FRACTION_STEPS as u64));
        self.start();
        let console = self.clone();
        limits.on_progress(move |fraction| console.advance((fraction * FRACTION_STEPS) as u64))
    }

    /// Hides the bar while `write` writes to the terminal.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Loads the language of `--lang`. Its warnings are printed by [`finish`](Self::finish).
    pub fn language(&self, options: &LanguageOptions) -> Result<Language, Failure> {
        if options.lang.is_none() {
            return Ok(Language::default());
        }
        let language = options.load(|path| crate::input::read_text(std::path::Path::new(path)))?;
        Ok(self.language.get_or_init(|| language).clone())
    }

    pub fn finish(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
        self.language
            .get()
            .into_iter()
            .flat_map(Language::warnings)
            .for_each(|warning| self.warn_once(warning));
    }

    fn print_labelled(&self, label: &str, message: &str) {
        // A write error is ignored: with standard error closed, there is nowhere to report it.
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

    /// Prints a warning only the first time, for a message that may apply to every puzzle in a batch.
    pub fn warn_once(&self, message: String) {
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        if !warned.contains(&message) {
            self.warn(&message);
            warned.push(message);
        }
    }

    /// Prints a failure, unless it is a closed pipe, and returns its status.
    pub fn report_failure(&self, failure: &Failure) -> Status {
        if !failure.is_closed_pipe() {
            self.print_labelled("error", &failure.to_string());
        }
        failure.status()
    }
}
