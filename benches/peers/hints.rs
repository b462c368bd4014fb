//! How long hints take and run, and how effort goes with them.

use pipsmith::of::Marker;
use pipsmith::{Answer, Level, Limits, Pipes, Pips, Puzzle, Recipe};

use crate::{heading, ms, seconds, time_gen};

const PUZZLES: u64 = 100;

fn percentile<T: Copy + PartialOrd>(values: &mut [T], percent: usize) -> T {
    values.sort_by(|first, second| first.partial_cmp(second).expect("no measure is NaN"));
    values[(values.len() - 1) * percent / 100]
}

fn words(text: &str) -> usize {
    text.split_whitespace().count()
}

/// Asks for each hint afresh, as a game does, and sets that against judging the same position.
fn hint_row<K: Marker>(name: &str, recipe: Recipe<K>, count: u64) -> Option<()> {
    let limits = Limits::default();
    let (mut times, mut lengths, mut judging) = (Vec::new(), Vec::new(), 0.0);
    let mut longest_moves = Vec::new();
    for puzzle in recipe.batch(1, 0..count).make(&limits).ok()?.into_iter().map(Puzzle::for_player) {
        let first = lengths.len();
        let mut answer: Option<Answer> = None;
        for _ in puzzle.moves(&limits).ok()? {
            let (time, hint) = seconds(|| puzzle.hint(answer.as_ref(), &limits));
            let hint = hint.ok()?;
            judging += seconds(|| puzzle.verify(&hint.answer, &limits)).0;
            times.push(time);
            lengths.push(words(&hint.text));
            answer = Some(hint.answer);
        }
        longest_moves.extend(lengths[first..].iter().copied().max());
    }
    let ratio = times.iter().sum::<f64>() / judging;
    let [median, slow] = [50, 99].map(|percent| ms(percentile(&mut times, percent)));
    let [usual, long, longest] = [50, 90, 99].map(|percent| percentile(&mut lengths, percent));
    let [worst, worst_of_few] = [50, 90].map(|percent| percentile(&mut longest_moves, percent));
    println!(
        "| {name} | {median} ({slow}) | {ratio:.1}x | {usual}, {long}, {longest} | {worst}, {worst_of_few} |"
    );
    Some(())
}

pub fn speed_and_length() -> Option<()> {
    heading(&[
        "Hints",
        "Median time (99th percentile)",
        "Against `verify`",
        "Words: median, 90th, 99th",
        "Longest move of a puzzle: median, 90th",
    ]);
    for &level in Level::ALL {
        hint_row(&format!("Pips, {level}"), Pips::recipe().difficulty(level), PUZZLES)?;
    }
    for &level in Level::ALL {
        hint_row(
            &format!("Pipes 30x30 wrapped, {level}"),
            Pipes::recipe().size(30).wrap(true).difficulty(level),
            5,
        )?;
    }
    let scratch = tempfile::tempdir().ok()?;
    let board = scratch.path().join("large.net").display().to_string();
    time_gen(&format!("pipes -s 1000 -w -u --seed 1 -o {board}"));
    let [hint, check] = ["hint", "check"]
        .map(|command| (0..5).map(|_| time_gen(&format!("{command} {board}"))).sum::<f64>() / 5.0);
    println!("\n`gen hint` on a 1000x1000 takes {}, {:.1}x `gen check`.", ms(hint), hint / check);
    Some(())
}

fn ranks(values: &[f64]) -> Vec<f64> {
    let rank = |value: &f64| {
        values.iter().map(|other| f64::from(u8::from(other < value) + u8::from(other <= value)) / 2.0).sum()
    };
    values.iter().map(rank).collect()
}

/// Spearman's coefficient.
fn rank_correlation(first: &[f64], second: &[f64]) -> f64 {
    let mean = first.len() as f64 / 2.0;
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - mean) * (b - mean)).sum::<f64>();
    let (first, second) = (ranks(first), ranks(second));
    product(&first, &second) / (product(&first, &first) * product(&second, &second)).sqrt()
}

/// A row for each size, and then how effort and score go with the words of a walkthrough.
fn effort_rows<K: Marker>(sizes: [(&str, Recipe<K>); 3]) -> Option<String> {
    let limits = Limits::default();
    let length = |puzzle: &Puzzle<K>| {
        Some(puzzle.moves(&limits).ok()?.flatten().map(|hint| words(&hint.text) as f64).sum::<f64>())
    };
    let (mut efforts, mut scores, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
    for (name, recipe) in sizes {
        print!("| {name} |");
        for &level in Level::ALL {
            let puzzles = recipe.clone().difficulty(level).batch(1, 0..PUZZLES).make(&limits).ok()?;
            let mut own: Vec<f64> = puzzles.iter().filter_map(Puzzle::effort).collect();
            efforts.extend(&own);
            scores.extend(puzzles.iter().filter_map(Puzzle::score));
            lengths.extend(puzzles.iter().map(length).collect::<Option<Vec<f64>>>()?);
            let [low, median, high] = [10, 50, 90].map(|percent| percentile(&mut own, percent));
            print!(" {median:.0} ({low:.0} to {high:.0}) |");
        }
        println!();
    }
    let [effort, score] = [efforts, scores].map(|measure| rank_correlation(&measure, &lengths));
    Some(format!("{effort:.2} for effort, and {score:.2} for score"))
}

pub fn effort() -> Option<()> {
    heading(&["Median effort (10th to 90th percentile)", "easy", "medium", "hard", "expert"]);
    let pipes = effort_rows(
        [("Pipes 7x7", 7), ("Pipes 12x12", 12), ("Pipes 20x20", 20)]
            .map(|(name, side)| (name, Pipes::recipe().size(side))),
    )?;
    let pips = effort_rows(
        [("Pips, 7 dominoes", 7), ("Pips, 10 dominoes", 10), ("Pips, 14 dominoes", 14)]
            .map(|(name, count)| (name, Pips::recipe().dominoes(count))),
    )?;
    println!("\nRank correlation with the words of a walkthrough: in Pipes {pipes}; in Pips {pips}.");
    Some(())
}
