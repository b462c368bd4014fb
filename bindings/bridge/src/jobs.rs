//! The jobs that run on one puzzle.

use std::ops::ControlFlow;

use pipsmith::options::{
    CheckOptions, CountOptions, ExplainOptions, LanguageOptions, SolveOptions, VerifyOptions,
};
use pipsmith::{Answer, ErrorKind, Format, Language, Pips, Puzzle, Verdict, Writer};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::files::load_language;
use crate::{Failure, Reply, Request};

/// Each solution that is listed is a whole puzzle in memory.
const MAX_LISTED: u64 = 1_000_000;

#[inline(never)]
pub fn run(request: &Request, puzzle: &Puzzle) -> Result<Reply, Failure> {
    match request.job {
        "check" => check(request, puzzle),
        "count" => count(request, puzzle),
        "solutions" => solutions(request, puzzle),
        "fixes" => fixes(request, puzzle),
        "explain" => {
            let (options, limits) = request.options::<ExplainOptions>()?;
            worded(&options.language, |language| puzzle.explain_in(language, options.unfolded, &limits))
        }
        "hint" => {
            let (options, limits) = request.options()?;
            let answer = answer(request, puzzle)?;
            worded(&options, |language| puzzle.hint_in(language, answer.as_ref(), &limits))
        }
        "moves" => {
            let (options, limits) = request.options()?;
            worded(&options, |language| puzzle.moves_in(language, &limits)?.collect::<Result<Vec<_>, _>>())
        }
        "verify" => {
            let (options, limits) = request.options::<VerifyOptions>()?;
            let answer = answer(request, puzzle)?.unwrap_or_else(|| "".into());
            Reply::of_data(&puzzle.verify(&options.apply(answer), &limits))
        }
        "grade" => Reply::of_data(&puzzle.grade(&request.limits()?)?),
        "prove" => Reply::of_data(&puzzle.prove(&request.limits()?)?),
        "par" => request
            .options()
            .and_then(|(options, limits)| Reply::of_data(&puzzle.par_with(options, &limits)?)),
        "canonical_id" => Reply::of_data(&puzzle.canonical_id()),
        "prompt" => Reply::of_data(&puzzle.prompt()?),
        "prompt_answer" => Reply::of_data(&puzzle.prompt_answer(&request.limits()?)?),
        "walkthrough" => Reply::of_data(&puzzle.walkthrough(&request.limits()?)?),
        "labels" => Reply::of_data(&Pips::try_from(puzzle.clone())?.labels()),
        "solve" => Ok(Reply::of_puzzles([puzzle.solve(&request.limits()?)?])),
        "regenerate" => Ok(Reply::of_puzzles([puzzle.regenerate(&request.limits()?)?])),
        "named" => {
            Ok(Reply::of_puzzles([puzzle.clone().named(serde_json::from_slice::<String>(request.input)?)]))
        }
        "for_player" => Ok(Reply::of_puzzles([puzzle.clone().for_player()])),
        job => Err(Failure::refused(format!("there is no job {job}"))),
    }
}

/// Runs a job in the language of its options. The data has the `result`, and the language's `warnings`.
fn worded<T: Serialize>(
    options: &LanguageOptions,
    job: impl FnOnce(&Language) -> Result<T, pipsmith::Error>,
) -> Result<Reply, Failure> {
    #[derive(Serialize)]
    struct Worded<T> {
        result: T,
        warnings: Vec<String>,
    }
    let language = load_language(options)?;
    Reply::of_data(&Worded { result: job(&language)?, warnings: language.warnings() })
}

/// The answer that is the request's input, or else the one that the puzzle's record carries. A caller's explicit
/// null is an empty answer, so that a missing reply is never scored by the record's answer.
fn answer(request: &Request, puzzle: &Puzzle) -> Result<Option<Answer>, Failure> {
    if request.input.is_empty() {
        return Ok(puzzle.answer());
    }
    let value: Value = serde_json::from_slice(request.input)?;
    // Chat messages are the caller's slip, and would pass for a reply that scores nothing.
    if value.is_object() || value.as_array().is_some_and(|items| items.iter().any(Value::is_object)) {
        let reason = "give text or a list like the record's solution; of a chat message, give its content";
        return Err(Failure::refused(reason).with_option("answer"));
    }
    Ok(Some(if value.is_null() { "".into() } else { serde_json::from_value(value)? }))
}

/// The puzzles are the solutions, and the file is the picture if that is asked for.
fn check(request: &Request, puzzle: &Puzzle) -> Result<Reply, Failure> {
    let (options, limits) = request.options::<CheckOptions>()?;
    let limits = &limits.started();
    let mut check = puzzle.check_with(options.search(), limits)?;
    let writer = Writer::new(Format::Svg).labels(options.labels);
    let file = if options.svg { writer.file(writer.check_piece(puzzle, &check)?)? } else { Vec::new() };
    let puzzles = std::mem::take(&mut check.solutions);
    let mut data = serde_json::to_value(&check)?;
    data["may_need_wrap"] = (check.verdict == Verdict::None && puzzle.may_need_wrap(limits)).into();
    Ok(Reply { puzzles, file, ..Reply::of_data(&data)? })
}

/// A bare number cannot say that it is only a bound, so a count that is cut short is a failure.
fn count(request: &Request, puzzle: &Puzzle) -> Result<Reply, Failure> {
    let (options, limits) = request.options::<CountOptions>()?;
    let count = puzzle.count_with(options.search(), &limits)?;
    let (number, is_exact) = match count.pip_grids {
        Some(grids) => (grids, count.pip_grids_exact),
        None if options.pip_grids => {
            return Err(Failure::refused("only Pips has them").with_option("pip_grids"));
        }
        None => (count.solutions, count.exact),
    };
    if is_exact { Reply::of_data(&number) } else { Err(Failure::uncounted(number.to_string())) }
}

fn solutions(request: &Request, puzzle: &Puzzle) -> Result<Reply, Failure> {
    let (options, limits) = request.options::<SolveOptions>()?;
    let most = options.limit.map(|limit| limit.0).filter(|&most| most <= MAX_LISTED);
    let refusal = || Failure::refused(format!("ask for 1 to {MAX_LISTED} solutions")).with_option("limit");
    let most = most.ok_or_else(refusal)?;
    let mut found = Vec::new();
    let outcome = puzzle.for_each_solution(options.search, &limits, |solved| {
        found.push(solved);
        if found.len() as u64 == most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    match outcome {
        Err(error) if error.kind() != ErrorKind::Unsolvable => Err(error.into()),
        _ => Ok(Reply::of_puzzles(found)),
    }
}

/// The data has an item for each of the puzzles: the fields of its fix, without those of its record.
fn fixes(request: &Request, puzzle: &Puzzle) -> Result<Reply, Failure> {
    let (options, limits) = request.options()?;
    let fixes = puzzle.fixes(&options, &limits)?;
    let mut data = Vec::new();
    for fix in &fixes {
        let record = serde_json::to_value(&fix.puzzle)?;
        let mut fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(fix)?)?;
        fields.retain(|name, _| record.get(name).is_none());
        data.push(fields);
    }
    Ok(Reply {
        data: serde_json::to_string(&data)?,
        ..Reply::of_puzzles(fixes.into_iter().map(|fix| fix.puzzle))
    })
}
