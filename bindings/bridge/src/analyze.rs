//! The experiments of `gen analyze`, and the report. The data of an experiment is its rows.

use pipsmith::analysis::{
    self, BoardsOptions, Conditions, Corpus, CrossesOptions, DifficultyOptions, EnumerateOptions, GrowthRow,
    KlOptions, LayoutOptions, PassRow, PatternOptions, SamplerScore, SamplingOptions, ScalingOptions, Study,
    TreeRow, fit_growth,
};
use pipsmith::report::{self, Report, ReportOptions};
use pipsmith::{Error, Format, Kind, Limits, Pips, Puzzle, Writer, in_order};
use serde::Serialize;

use crate::{Failure, MAX_BATCH, Reply, Request, required_seed};

/// What the name of each of these jobs starts with.
pub const PREFIX: &str = "analyze ";

pub fn run(request: &Request) -> Result<Reply, Failure> {
    let puzzles = request.puzzles;
    match request.job.trim_start_matches(PREFIX) {
        "enumerate" => {
            let (options, limits) = request.options::<EnumerateOptions>()?;
            Reply::of_data(&options.run(&limits)?)
        }
        "trees" => {
            let (options, limits) = request.options::<LayoutOptions>()?;
            let trees: Vec<_> = analysis::trees(&options.boards(), &limits)?
                .take(MAX_BATCH as usize + 1)
                .collect::<Result<_, _>>()?;
            if trees.len() as u64 > MAX_BATCH {
                return Err(Failure::refused(format!(
                    "the limit is {MAX_BATCH} boards; gen analyze enumerate --list writes more"
                )));
            }
            Ok(Reply::of_puzzles(trees))
        }
        "patterns" => {
            let (options, limits) = request.options::<PatternOptions>()?;
            let (rows, conditions) = options.run(required_seed(options.sampling.seed)?, &limits)?;
            with_conditions(&rows, &conditions)
        }
        "kl of boards" => {
            let (options, limits) = request.options::<KlOptions>()?;
            score_sampler(puzzles, options, &limits)
        }
        "times" => {
            let files: Vec<(String, String)> = serde_json::from_slice(request.input)?;
            Reply::of_data(
                &analysis::solve_times(files.iter().map(|(name, text)| (name.as_str(), text.as_str())))?
                    .rows(),
            )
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
        "corpus" => {
            let rows = corpus(puzzles, &request.limits()?)?.rows();
            Reply::of_data(&Vec::from_iter(rows.into_iter().filter(|row| row.puzzles > 0)))
        }
        "report of puzzles" => {
            let limits = request.limits()?;
            let commands =
                ["pipsmith.analysis.report(folder, puzzles)", "gen analyze corpus PUZZLES -o collection.svg"]
                    .map(str::to_owned);
            let [command, chart_command] = commands;
            Reply::of_data(&report::files(&report::collection_results(
                &corpus(puzzles, &limits)?,
                command,
                chart_command,
                &limits,
            ))?)
        }
        "passes" => passes(puzzles, &request.limits()?),
        "report" => {
            let (options, limits) = request.options::<ReportOptions>()?;
            refuse_ignored(&options.boards, options.kind)?;
            let seed = required_seed(options.boards.sampling.seed)?;
            Reply::of_data(&Report::from(options).run(seed, &limits)?)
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
    with_conditions(&study.run(seed, limits)?, &study.conditions(seed, limits)?)
}

fn with_conditions(rows: &[impl Serialize], conditions: &Conditions) -> Result<Reply, Failure> {
    Reply::of_data(&Vec::from_iter(rows.iter().map(|row| conditions.added_to(row))))
}

fn refuse_ignored(boards: &BoardsOptions, kind: Option<Kind>) -> Result<(), Failure> {
    boards
        .ignored(kind)
        .next()
        .map_or(Ok(()), |option| Err(Failure::refused("only Pipes has this choice").with_option(option)))
}

fn sample_by_size<R: Serialize + GrowthRow>(
    study: &Study<R>,
    options: &ScalingOptions,
    limits: &Limits,
) -> Result<Reply, Failure> {
    refuse_ignored(&options.boards, options.kind)?;
    let seed = required_seed(options.boards.sampling.seed)?;
    let conditions = &study.conditions(seed, limits)?;
    if options.per_sample {
        return with_conditions(&study.run_per_sample(seed, limits)?, conditions);
    }
    let rows = study.run(seed, limits)?;
    if options.fit {
        with_conditions(&fit_growth(&rows), conditions)
    } else {
        with_conditions(&rows, conditions)
    }
}

fn score_sampler(puzzles: &[Puzzle], options: KlOptions, limits: &Limits) -> Result<Reply, Failure> {
    let seed = required_seed(options.sampling.seed)?;
    let mut score = SamplerScore::new(options.unique);
    let tree_of = |puzzle: &Puzzle| SamplerScore::tree_of(puzzle, options.unique, &limits.started());
    in_order(puzzles, limits, tree_of, |tree| score.add(&tree?))?;
    with_conditions(&score.rows(seed, limits)?, &options.study().conditions(seed, limits)?)
}

fn name(puzzle: &Puzzle) -> String {
    puzzle.name().map_or_else(|| puzzle.id(), str::to_owned)
}

fn corpus(puzzles: &[Puzzle], limits: &Limits) -> Result<Corpus, Failure> {
    let observe = |puzzle: &Puzzle| analysis::observe(&name(puzzle), puzzle, &limits.started());
    let mut corpus = Corpus::default();
    in_order(puzzles, limits, observe, |seen| {
        corpus.add(&seen);
        limits.require_wanted()
    })?;
    Ok(corpus)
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
    let svg = writer.file(writer.tree_piece(&trees, "")?)?;
    Ok(DrawnTree { rows: trees.rows().map(Clone::clone), svg: String::from_utf8_lossy(&svg).into_owned() })
}
