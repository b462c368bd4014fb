//! Puzzles as models for outside solvers, stated from the rules alone. One solution of a model is exactly one solution
//! of its puzzle.

mod pipes;
mod pips;

use crate::Puzzle;

/// The comment lines that name a puzzle, and say how to read a solution.
fn heading(puzzle: &Puzzle, comment_sign: char) -> Vec<String> {
    let title =
        format!("pipsmith {} puzzle, id {}. Rows and columns count from 0.", puzzle.kind(), puzzle.id());
    let legend = if matches!(puzzle, Puzzle::Pipes(..)) { pipes::LEGEND } else { pips::LEGEND };
    title.lines().chain(legend.lines()).map(|line| format!("{comment_sign} {line}")).collect()
}

/// A puzzle in SMT-LIB 2, in linear integer arithmetic.
pub fn to_smt2(puzzle: &Puzzle) -> String {
    let mut lines = heading(puzzle, ';');
    lines.extend(["(set-option :produce-models true)".into(), "(set-logic QF_LIA)".into()]);
    lines.extend(match puzzle {
        Puzzle::Pipes(board, _) => pipes::smt2(board),
        Puzzle::Pips(board, _) => pips::smt2(board),
    });
    lines.extend(["(check-sat)".into(), "(get-model)".into()]);
    lines.join("\n")
}

/// A puzzle as a MiniZinc model.
pub fn to_minizinc(puzzle: &Puzzle) -> String {
    let mut lines = heading(puzzle, '%');
    lines.extend(match puzzle {
        Puzzle::Pipes(board, _) => pipes::minizinc(board),
        Puzzle::Pips(board, _) => pips::minizinc(board),
    });
    lines.join("\n")
}
