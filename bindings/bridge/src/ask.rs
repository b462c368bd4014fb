//! The questions about one puzzle.

use std::ops::ControlFlow;

use pipsmith::{Answer, FixOptions, Format, Hint, Limits, Pips, Puzzle, Search, Verdict, Writer};
use serde_json::{Value, json};

use crate::options::{Options, apply};
use crate::{Failure, Reply};

/// Each solution that is listed is a whole puzzle in memory.
const MAX_LISTED: u64 = 1_000_000;

#[inline(never)]
pub fn run(job: &str, puzzle: &Puzzle, mut options: Options, limits: &Limits) -> Result<Reply, Failure> {
    match job {
        "check" => check(puzzle, options, limits),
        "count" => count(puzzle, options, limits),
        "solutions" => solutions(puzzle, options, limits),
        "fixes" => fixes(puzzle, options, limits),
        "explain" => {
            let explain = if options.flag("unfolded")? { Puzzle::explain_unfolded } else { Puzzle::explain };
            options.finish()?;
            Reply::of_data(&explain(puzzle, limits)?)
        }
        "hint" => Reply::of_data(&in_parts(&puzzle.hint(answer(puzzle, options)?.as_ref(), limits)?)?),
        "verify" => {
            let is_strict = options.flag("strict")?;
            let answer = answer(puzzle, options)?.unwrap_or_else(|| "".into());
            Reply::of_data(&puzzle.verify(&if is_strict { answer.strict() } else { answer }, limits))
        }
        "named" => {
            let name =
                options.text("name").ok_or_else(|| Failure::refused("give one").with_option("name"))?;
            Ok(Reply::of_puzzles(vec![puzzle.clone().named(name)]))
        }
        _ => options.finish().and_then(|()| run_without_options(job, puzzle, limits)),
    }
}

fn run_without_options(job: &str, puzzle: &Puzzle, limits: &Limits) -> Result<Reply, Failure> {
    match job {
        "grade" => Reply::of_data(&puzzle.grade(limits)?),
        "moves" => {
            let moves = puzzle.moves(limits)?.map(|hint| in_parts(&hint?));
            Reply::of_data(&moves.collect::<Result<Vec<_>, _>>()?)
        }
        "prompt" => Reply::of_data(&puzzle.prompt()?),
        "walkthrough" => Reply::of_data(&puzzle.walkthrough(limits)?),
        "labels" => Reply::of_data(&Pips::try_from(puzzle.clone())?.labels()),
        "solve" => Ok(Reply::of_puzzles(vec![puzzle.solve(limits)?])),
        "regenerate" => Ok(Reply::of_puzzles(vec![puzzle.regenerate(limits)?])),
        "for_player" => Ok(Reply::of_puzzles(vec![puzzle.clone().for_player()])),
        _ => Err(Failure::refused(format!("there is no job {job}"))),
    }
}

/// The answer that is given, or else the one that the puzzle's record carries. The wrappers send an empty text for
/// a caller's explicit null, so that a missing reply is never scored by the record's answer.
fn answer(puzzle: &Puzzle, mut options: Options) -> Result<Option<Answer>, Failure> {
    let given = options.answer()?;
    options.finish()?;
    Ok(given.or_else(|| puzzle.answer()))
}

fn in_parts(hint: &Hint) -> Result<Value, Failure> {
    let mut data = serde_json::to_value(hint)?;
    data["headline"] = hint.headline().into();
    data["paragraphs"] = hint.paragraphs().into();
    Ok(data)
}

fn search(options: &mut Options) -> Result<Search, Failure> {
    let search = apply(Search::default(), options.named("engine")?, Search::engine);
    Ok(apply(search, options.named("rules")?, Search::rules))
}

/// The puzzles are its solutions, and the file is its picture if that is asked for.
fn check(puzzle: &Puzzle, mut options: Options, limits: &Limits) -> Result<Reply, Failure> {
    let search = search(&mut options)?.cross_check(options.flag("cross_check")?);
    let wants_picture = options.flag("svg")?;
    options.finish()?;
    let limits = &limits.started();
    let mut check = puzzle.check_with(search, limits)?;
    let writer = Writer::new(Format::Svg);
    let file = if wants_picture { writer.file(writer.check_piece(puzzle, &check)?)? } else { Vec::new() };
    let puzzles = std::mem::take(&mut check.solutions);
    let mut data = serde_json::to_value(&check)?;
    data["may_need_wrap"] = (check.verdict == Verdict::None && puzzle.may_need_wrap(limits)).into();
    Ok(Reply { puzzles, file, ..Reply::of_data(&data)? })
}

/// A bare number cannot say that it is only a bound, so a count that is cut short is a failure.
fn count(puzzle: &Puzzle, mut options: Options, limits: &Limits) -> Result<Reply, Failure> {
    let wants_grids = options.flag("pip_grids")?;
    let search = search(&mut options)?.pip_grids(wants_grids);
    options.finish()?;
    let count = puzzle.count_with(search, limits)?;
    let (number, is_exact) = match count.pip_grids {
        Some(grids) => (grids, count.pip_grids_exact),
        None if wants_grids => return Err(Failure::refused("only Pips has them").with_option("pip_grids")),
        None => (count.solutions, count.exact),
    };
    if is_exact { Reply::of_data(&number) } else { Err(Failure::uncounted(number.to_string())) }
}

fn solutions(puzzle: &Puzzle, mut options: Options, limits: &Limits) -> Result<Reply, Failure> {
    let search = search(&mut options)?;
    let most = options.whole("limit", MAX_LISTED)?.filter(|&most| most > 0);
    let most = most.ok_or_else(|| Failure::refused("ask for at least one solution").with_option("limit"))?;
    options.finish()?;
    let mut found = Vec::new();
    let outcome = puzzle.for_each_solution(search, limits, |solved| {
        found.push(solved);
        if found.len() as u64 == most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    match outcome {
        Err(error) if error.kind() != pipsmith::ErrorKind::Unsolvable => Err(error.into()),
        _ => Ok(Reply::of_puzzles(found)),
    }
}

/// The data has an item for each of the puzzles.
fn fixes(puzzle: &Puzzle, mut options: Options, limits: &Limits) -> Result<Reply, Failure> {
    let wishes = apply(FixOptions::default(), options.named("difficulty")?, FixOptions::difficulty);
    let wishes = apply(wishes, options.list::<String>("keep")?, FixOptions::keep);
    let wishes =
        apply(wishes, options.small("alternatives")?, |wishes, count| wishes.alternatives(count as usize));
    options.finish()?;
    let mut data = Vec::new();
    let mut puzzles = Vec::new();
    for fix in puzzle.fixes(&wishes, limits)? {
        data.push(json!({
            "changed_cells": fix.changed_cells,
            "changes": fix.changes,
            "conflict": fix.conflict,
            "outcome": fix.outcome,
        }));
        puzzles.push(fix.puzzle);
    }
    Ok(Reply { puzzles, ..Reply::of_data(&data)? })
}
