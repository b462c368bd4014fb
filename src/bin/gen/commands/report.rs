//! `gen report`: runs every analysis and writes the report's files.

use std::path::PathBuf;

use clap::Args;
use pipsmith::Limits;
use pipsmith::options::Threads;
use pipsmith::report::ReportOptions;

use crate::console::Console;
use crate::delivery::Destination;
use crate::options::choose_seed;
use crate::status::{Failure, Status};

/// Run every experiment into one page of charts, with each chart as SVG and each table as CSV
#[derive(Args)]
#[command(after_help = "Examples:
  gen report -o report
  gen report --full --seed 1 -o report")]
pub struct Report {
    /// The folder to write into; the page is index.html
    #[arg(long, short, value_name = "DIR", default_value = "report")]
    output: PathBuf,
    #[command(flatten)]
    options: ReportOptions,
    #[arg(from_global)]
    threads: Option<Threads>,
}

impl Report {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let target = self.output.display().to_string();
        std::fs::create_dir_all(&self.output).map_err(|error| Failure::Write { target, error })?;
        let seed = choose_seed(self.options.seed, console, true);
        let limits = console
            .with_progress(Limits::default().threads(self.threads.map_or(0, |threads| threads.0 as usize)));
        for file in pipsmith::report::Report::default().full(self.options.full).run(seed, &limits)? {
            Destination::save(Some(&self.output.join(file.name)), file.content.as_bytes())?;
        }
        console.finish();
        let page = format!("{}\n", self.output.join("index.html").display());
        Destination::save(None, page.as_bytes()).map(|()| Status::Done)
    }
}
