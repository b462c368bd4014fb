//! The experiments of `gen analyze`, and the report. The data of an experiment is its rows.

use pipsmith::analysis::{self, Corpus, PassRow, Study, TreeRow};
use pipsmith::report::Report;
use pipsmith::values::{CROSS_SIZES, Size, usual_sizes};
use pipsmith::{Error, Format, Grid, Kind, Limits, PipesRecipe, Pips, Puzzle, RuleSet, Writer, in_order};
use serde::Serialize;

use crate::make::grid;
use crate::options::{Options, apply};
use crate::{Failure, Reply};

const MAX_SAMPLES: u64 = (1 << 48) - 1;

pub fn run(puzzles: &[Puzzle], mut options: Options, limits: &Limits) -> Result<Reply, Failure> {
    match options.text("analysis").unwrap_or_default().as_str() {
        "enumerate" => Reply::of_data(&[analysis::enumerate(&boards(&mut options)?, limits)?]),
        "ambiguous" => {
            let boards = analysis::ambiguous_boards(&boards(&mut options)?, limits)?;
            Ok(Reply::of_puzzles(boards.map(Puzzle::into_any).collect()))
        }
        "kl" => {
            let boards = boards(&mut options)?.unique(options.flag("unique")?);
            sample(analysis::bias(&boards), options, limits)
        }
        "uniqueness" => {
            let (kind, sizes, grid) = scale(&mut options)?;
            sample(analysis::uniqueness(kind, &sizes).grid(grid), options, limits)
        }
        "difficulty" => {
            let (kind, sizes, grid) = scale(&mut options)?;
            let rules = options.some("rules")?.unwrap_or_else(|| RuleSet::ALL.to_vec());
            sample(analysis::difficulty(kind, &sizes, &rules).grid(grid), options, limits)
        }
        "effort" => {
            let (kind, sizes, grid) = scale(&mut options)?;
            sample(analysis::effort(kind, &sizes).grid(grid), options, limits)
        }
        "crosses" => {
            let sizes = sizes(&mut options)?.unwrap_or_else(|| CROSS_SIZES.to_vec());
            sample(analysis::crosses(&sizes).grid(grid(&mut options)?), options, limits)
        }
        "hardness" => Reply::of_data(&each_pips(puzzles, limits, |name, puzzle, limits| {
            Ok(analysis::hardness(name, puzzle, limits))
        })?),
        "tree" => Reply::of_data(&each_pips(puzzles, limits, tree)?),
        "corpus" => corpus(puzzles, limits),
        "passes" => passes(puzzles, limits),
        "report" => {
            Reply::of_data(&Report::default().full(options.flag("full")?).run(options.seed()?, limits)?)
        }
        other => Err(Failure::refused(format!("there is no analysis {other}"))),
    }
}

fn boards(options: &mut Options) -> Result<PipesRecipe, Failure> {
    let size = options.read("size", "x", str::parse)?.unwrap_or(Size { width: 3, height: 3 });
    Ok(size.boards(grid(options)?, options.flag("wrap")?))
}

fn sizes(options: &mut Options) -> Result<Option<Vec<u32>>, Failure> {
    let refusal =
        |_| Failure::refused("give one or more whole numbers, such as [5, 10]").with_option("sizes");
    options.some("sizes").map_err(refusal)
}

fn scale(options: &mut Options) -> Result<(Kind, Vec<u32>, Grid), Failure> {
    let kind =
        options.named("kind")?.ok_or_else(|| Failure::refused("give pipes or pips").with_option("kind"))?;
    let sizes = sizes(options)?.unwrap_or_else(|| usual_sizes(kind).to_vec());
    if kind == Kind::Pips && options.value("sampler").is_some() {
        return Err(Failure::refused("only Pipes has a choice of sampler").with_option("sampler"));
    }
    match grid(options)? {
        grid if kind == Kind::Pipes || grid == Grid::Square => Ok((kind, sizes, grid)),
        _ => Err(Failure::refused("only Pipes has a choice of lattice").with_option("grid")),
    }
}

fn sample<R: Serialize>(study: Study<R>, mut options: Options, limits: &Limits) -> Result<Reply, Failure> {
    let study = apply(study, options.whole("samples", MAX_SAMPLES)?, Study::samples);
    let study = apply(study, options.named("sampler")?, Study::sampler);
    let seed = options.seed()?;
    options.finish()?;
    let conditions = study.conditions(seed, limits)?;
    Reply::of_data(&Vec::from_iter(study.run(seed, limits)?.iter().map(|row| conditions.added_to(row))))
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
