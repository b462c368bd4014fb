//! `gen report`: runs experiments, and writes the report's files.

use std::path::PathBuf;

use clap::Args;
use pipsmith::Kind;
use pipsmith::options::{non_default, to_flags};
use pipsmith::report::{self, File, ReportOptions};
use pipsmith::write::Piece;

use super::analyze::{observe_collection, warn_of_ignored_flags};
use super::batch::Batch;
use crate::command_line::{command_line, quoted};
use crate::console::Console;
use crate::delivery::{Destination, OutputArgs, Sink, save_in_folder};
use crate::input::InputArgs;
use crate::options::{BudgetArgs, choose_seed};
use crate::status::{Failure, Status};

/// Write one page of charts, with each chart as SVG and each table as CSV: on everything, on your own study, or on a collection
#[derive(Args)]
#[command(after_help = "Examples:
  gen report -o report
  gen report pipes --grid hex --sizes 6,9,12 --samples 100 -o hexagons
  gen pips --difficulty easy,medium --count 20 --format jsonl | gen report - -o pack
  gen report --full --seed 1 -o report")]
#[command(mut_arg("inputs", |inputs| inputs.required(false).value_name("SUBJECT").help(SUBJECT_HELP)))]
pub struct Report {
    #[command(flatten)]
    input: InputArgs,
    /// The folder to write into; the page is index.html
    #[arg(long, short, value_name = "DIR", default_value = "report")]
    output: PathBuf,
    #[command(flatten)]
    options: ReportOptions,
    #[command(flatten)]
    budget: BudgetArgs,
}

const SUBJECT_HELP: &str = "pipes or pips, for a study with the options below; or the files and folders of a collection \
                            [default: the standard report]";

impl Report {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let kind = self.input.inputs.first().and_then(|word| Kind::from_name(word.to_str()?));
        if self.input.inputs.len() > usize::from(kind.is_some()) {
            return self.report_on_collection(console);
        }
        if let Some(option) = non_default(&self.input.options).keys().next() {
            let flag = option.replace('_', "-");
            return Err(Failure::Usage(format!(
                "--{flag} is for reading a collection; a study draws its own boards"
            )));
        }
        let mut options = self.options.clone();
        options.kind = kind;
        warn_of_ignored_flags(&options.boards, kind, console);
        let seed = choose_seed(options.boards.sampling.seed, console, true);
        self.create_folder()?;
        let files = report::Report::from(options).run(seed, &console.with_progress(self.budget.limits()));
        let page = self.save(files.map_err(|error| self.budget.failure(error))?)?;
        console.finish();
        Destination::save(None, format!("{page}\n").as_bytes()).map(|()| Status::Done)
    }

    fn report_on_collection(&self, console: &Console) -> Result<Status, Failure> {
        if let Some(option) =
            self.options.first_board_option().or(self.options.full.then(|| "full".to_owned()))
        {
            return Err(Failure::Usage(format!(
                "--{option} is for boards that the report draws, and a collection has its own"
            )));
        }
        let limits = self.budget.limits();
        let mut batch = Batch::new(
            &self.input,
            Sink::for_table(&OutputArgs::default(), console)?,
            limits.clone(),
            console,
        );
        let corpus = observe_collection(&mut batch, self.budget)?;
        if corpus.is_empty() {
            return Err(Failure::Usage("there is no puzzle to report on".into()));
        }
        let inputs = self.input.inputs.iter().map(|path| quoted(&path.to_string_lossy()));
        let mut flags = non_default(&self.input.options);
        flags.extend(non_default(&self.budget.options).into_iter().filter(|(name, _)| name != "threads"));
        let words = inputs.chain([to_flags(flags)]).filter(|word| !word.is_empty());
        let chart_command =
            format!("gen analyze corpus {} -o collection.svg", Vec::from_iter(words).join(" "));
        self.create_folder()?;
        let page = self.save(report::files(&report::collection_results(
            &corpus,
            command_line(None),
            chart_command,
            &limits,
        ))?)?;
        batch.sink.put(Piece::line(page))?;
        batch.finish()
    }

    fn create_folder(&self) -> Result<(), Failure> {
        std::fs::create_dir_all(&self.output)
            .map_err(|error| Failure::Write { target: self.output.display().to_string(), error })
    }

    /// Writes the files, and returns the path of the page.
    fn save(&self, files: Vec<File>) -> Result<String, Failure> {
        save_in_folder(&self.output, files.iter().map(|file| (&*file.name, &*file.content)))?;
        Ok(self.output.join("index.html").display().to_string())
    }
}
