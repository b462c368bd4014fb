//! The worked examples and the solving tips of a book. Their words are the hints of small puzzles.

use pipsmith_output::booklet::{Example, ExampleMove, Tip};
use pipsmith_puzzles::Puzzle as Board;
use pipsmith_solvers::reason::Clause;
use pipsmith_solvers::reason::pipes::PipesClause;
use pipsmith_wording::HintText;

use crate::{Error, Language, Limits, Puzzle, Rule};

/// Each has one solution, and is solved in a few short moves.
const WORKED: [&str; 2] = ["3x2:1dc162", "AAB\nC-B\n\nA 9\nB =\nC <2\n\n14 35 32"];

/// For each tip: its message, its rule, and a puzzle whose hints soon use that rule in few words.
const TIPS: [(&str, Rule, &str); 9] = [
    ("tip-border", Rule::Edges, "4x4:18947de89ebc1912"),
    ("tip-two-ends", Rule::TwoEnds, "5x5:4c2618b5ec6c6719bdd913948"),
    ("tip-loop", Rule::Loop, "4x4:88c877dc799c24c1"),
    ("tip-island", Rule::Island, "5x5:26c843dbdd44a8a3ebbd8c122"),
    ("tip-pipes-what-if", Rule::WhatIf, "5x5:8389467ab44baec9c1726a572"),
    ("tip-region", Rule::Region, "ABB.\nACCC\n...D\n\nA 3\nB 8\nC 18\nD >4\n\n06 36 53 65"),
    ("tip-domino", Rule::Domino, "A-.\nABB\nCCD\n\nA 5\nB 5\nC >10\nD <2\n\n66 20 13 56"),
    ("tip-tray", Rule::Tray, "..A-\nBAA.\nB...\n\nA =\nB 6\n\n15 55 33"),
    ("tip-pips-what-if", Rule::WhatIf, "AAB\nC.B\nDDB\n\nA 4\nB =\nC 0\nD <>\n\n03 22 11 12"),
];

pub(super) fn worked(language: &Language) -> Result<Vec<Example>, Error> {
    let example = |text: &str| {
        let puzzle = text.parse::<Puzzle>()?.entry.puzzle;
        Ok(Example { moves: moves_until(&puzzle, None, language)?, puzzle })
    };
    WORKED.into_iter().map(example).collect()
}

pub(super) fn tips(language: &Language) -> Result<Vec<Tip>, Error> {
    let mut tips = Vec::new();
    for (message, rule, text) in TIPS {
        let puzzle = text.parse::<Puzzle>()?.entry.puzzle;
        let last = moves_until(&puzzle, Some(rule), language)?.pop();
        tips.extend(last.map(|example| Tip { message, level: rule.level(), puzzle, example }));
    }
    Ok(tips)
}

/// The moves that solve a puzzle, up to the first that uses `last_rule`.
fn moves_until(
    puzzle: &Board,
    last_rule: Option<Rule>,
    language: &Language,
) -> Result<Vec<ExampleMove>, Error> {
    let limits = Limits::default();
    let mut walk = limits.run(|budget| pipsmith_solvers::moves(puzzle, budget))?;
    let mut moves = Vec::new();
    while let Some(hint) = walk.next() {
        let mut hint = hint.map_err(|cause| limits.error(cause))?;
        // On a screen a tile is set, and on paper it is drawn.
        if let Clause::Pipes(PipesClause::SetTile { tile, directions }) = hint.headline {
            hint.headline = PipesClause::DrawTile { tile, directions }.into();
        }
        let text = HintText::new(&hint, language).text();
        moves.push(ExampleMove { text, cells: hint.cells, position: walk.position().clone() });
        if hint.steps.iter().any(|step| Some(step.rule) == last_rule) {
            break;
        }
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tip_has_a_unique_puzzle_with_a_move_that_uses_its_rule_and_for_pips_that_is_the_first() {
        let limits = Limits::default();
        for (message, rule, text) in TIPS {
            let puzzle: Puzzle = text.parse().unwrap();
            assert_eq!(puzzle.check(&limits).verdict, crate::Verdict::Unique, "{message}");
            let mut moves = puzzle.moves(&limits).unwrap();
            let number = moves.position(|hint| hint.unwrap().steps.iter().any(|step| step.rule == rule));
            assert!(
                number.is_some_and(|number| number == 0 || puzzle.kind() == crate::Kind::Pipes),
                "{message}"
            );
        }
    }
}
