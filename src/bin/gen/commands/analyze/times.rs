//! `gen analyze times`: how well effort and level predict the times of players.

use std::path::PathBuf;

use clap::Args;
use pipsmith::analysis::{self, SolveTimes};
use pipsmith_output::report::columns;
use pipsmith_puzzles::counted;

use super::{put_charts, put_rows};
use crate::console::Console;
use crate::delivery::{ANALYSIS_FORMATS, OutputArgs, Sink, list_formats};
use crate::input::read_text;
use crate::status::{Failure, Status};

/// Measure how well effort and level predict players' times, allowing for each player's pace
#[derive(Args)]
#[command(after_help = "Examples:
  printf 'id,level,effort,seconds\\na,easy,30,41\\nb,hard,95,260\\n' | gen analyze times -")]
#[command(mut_arg("format", list_formats(|format| ANALYSIS_FORMATS.contains(&format))))]
pub struct Times {
    /// The results.csv of each player, as the playable page saves it; - is standard input
    #[arg(value_name = "RESULTS", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

impl Times {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let read = |path: &PathBuf| Ok((path.to_string_lossy().into_owned(), read_text(path)?));
        let files: Vec<(String, String)> = self.files.iter().map(read).collect::<Result<_, Failure>>()?;
        let mut sink = Sink::for_analysis(&self.output, console)?;
        let times = analysis::solve_times(files.iter().map(|(name, text)| (name.as_str(), text.as_str())))?;
        let rows = times.rows();
        if let Some(row) = rows.first().filter(|_| !times.is_enough()) {
            console.warn(&format!(
                "too few rows for an estimate: {} by {} on {}. It takes {} puzzles, and {} wins with no hint besides each player's first",
                counted(row.wins, "usable win"),
                counted(row.players, "player"),
                counted(row.puzzles, "puzzle"),
                SolveTimes::MIN_PUZZLES,
                SolveTimes::MIN_WINS
            ));
        }
        if sink.takes_charts() {
            put_charts(&mut sink, "times", rows, None, |all, own| {
                all.times = Some((own, times.wins_at_average_pace()))
            })?;
        } else {
            put_rows(&mut sink, &rows, &[columns::TIMES])?;
        }
        sink.finish()
    }
}
