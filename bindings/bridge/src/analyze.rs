//! The experiments of `gen analyze`, and the report. The data of an experiment is its rows.

use pipsmith::analysis::{
    self, Corpus, CrossesOptions, DifficultyOptions, KlOptions, LayoutOptions, PassRow, SamplingOptions,
    ScalingOptions, Study, TreeRow,
};
use pipsmith::report::{Report, ReportOptions};
use pipsmith::{Error, Format, Limits, Pips, Puzzle, Writer, in_order};
use serde::Serialize;

use crate::{Failure, Reply, Request, required_seed};

/// What the name of each of these jobs starts with.
pub const PREFIX: &str = "analyze ";

pub fn run(request: &Request) -> Result<Reply, Failure> {
    let puzzles = request.puzzles;
    match request.job.trim_start_matches(PREFIX) {
        "enumerate" => {
            let (options, limits) = request.options::<LayoutOptions>()?;
            Reply::of_data(&[analysis::enumerate(&options.boards(), &limits)?])
        }
        "ambiguous" => {
            let (options, limits) = request.options::<LayoutOptions>()?;
            Ok(Reply::of_puzzles(analysis::ambiguous_boards(&options.boards(), &limits)?))
        }
        "kl" => {
            let (options, limits) = request.options::<KlOptions>()?;
            sample(&options.study(), options.sampling, &limits)
        }
        "crosses" => {
            let (options, limits) = request.options::<CrossesOptions>()?;
            sample(&options.study(), options.sampling, &limits)
        }
        "uniqueness" => {
            let (options, limits) = request.options::<ScalingOptions>()?;
            sample_by_size(&options.uniqueness()?, &options, &limits)
        }
        "effort" => {
            let (options, limits) = request.options::<ScalingOptions>()?;
            sample_by_size(&options.effort()?, &options, &limits)
        }
        "difficulty" => {
            let (options, limits) = request.options::<DifficultyOptions>()?;
            sample_by_size(&options.study()?, &options.scaling, &limits)
        }
        "hardness" => Reply::of_data(&each_pips(puzzles, &request.limits()?, |name, puzzle, limits| {
            Ok(analysis::hardness(name, puzzle, limits))
        })?),
        "tree" => Reply::of_data(&each_pips(puzzles, &request.limits()?, tree)?),
        "corpus" => corpus(puzzles, &request.limits()?),
        "passes" => passes(puzzles, &request.limits()?),
        "report" => {
            let (options, limits) = request.options::<ReportOptions>()?;
            Reply::of_data(&Report::default().full(options.full).run(required_seed(options.seed)?, &limits)?)
        }
        other => Err(Failure::refused(format!("there is no analysis {other}"))),
    }
}

fn sample<R: Serialize>(
    study: &Study<R>,
    sampling: SamplingOptions,
    limits: &Limits,
) -> Result<Reply, Failure> {
    let seed = required_seed(sampling.seed)?;
    let conditions = study.conditions(seed, limits)?;
    Reply::of_data(&Vec::from_iter(study.run(seed, limits)?.iter().map(|row| conditions.added_to(row))))
}

fn sample_by_size<R: Serialize>(
    study: &Study<R>,
    options: &ScalingOptions,
    limits: &Limits,
) -> Result<Reply, Failure> {
    match options.ignored().next() {
        Some(option) => Err(Failure::refused("only Pipes has this choice").with_option(option)),
        None => sample(study, options.sampling, limits),
    }
}

fn name(puzzle: &Puzzle) -> String {
    puzzle.name().map_or_else(|| puzzle.id(), str::to_owned)
}

fn corpus(puzzles: &[Puzzle], limits: &Limits) -> Result<Reply, Failure> {
    let observe = |puzzle: &Puzzle| analysis::observe(&name(puzzle), puzzle, &limits.started());
    let mut corpus = Corpus::default();
    in_order(puzzles, limits, observe, |seen| {
        corpus.add(&seen);
        limits.require_wanted()
    })?;
    Reply::of_data(&Vec::from_iter(corpus.rows().into_iter().filter(|row| row.puzzles > 0)))
}

fn each_pips<T: Send>(
    puzzles: &[Puzzle],
    limits: &Limits,
    measure: impl Fn(&str, &Pips, &Limits) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let measure =
        |puzzle: &Puzzle| measure(&name(puzzle), &Pips::try_from(puzzle.clone())?, &limits.started());
    let mut results = Vec::new();
    in_order(puzzles, limits, measure, |result| {
        results.push(result?);
        limits.require_wanted()
    })?;
    Ok(results)
}

fn passes(puzzles: &[Puzzle], limits: &Limits) -> Result<Reply, Failure> {
    let each = each_pips(puzzles, limits, |_, puzzle, limits| Ok(analysis::passes(puzzle, limits)))?;
    Reply::of_data(&each.into_iter().fold(Vec::new(), PassRow::combine))
}

#[derive(Serialize)]
struct DrawnTree {
    rows: [TreeRow; 2],
    svg: String,
}

fn tree(name: &str, puzzle: &Pips, limits: &Limits) -> Result<DrawnTree, Error> {
    let trees = analysis::tree(name, puzzle, limits);
    let writer = Writer::new(Format::Svg);
    let svg = writer.file(writer.tree_piece(&trees)?)?;
    Ok(DrawnTree { rows: trees.rows().map(Clone::clone), svg: String::from_utf8_lossy(&svg).into_owned() })
}
