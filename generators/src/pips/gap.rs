//! How far a draft is from having one solution, the right level and a fair way in.

use std::cmp::Reverse;

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pips::{Board, Placement};
use pipsmith_solvers::pips::{self, Deduced};
use pipsmith_solvers::{Meter, Options, Rule};

use super::draft::{Cells, Draft};
use crate::GenerateError;

/// Nodes for one search. A draft that needs more counts as ambiguous.
const NODES_PER_SEARCH: u64 = 600;
/// Solutions are counted once the rules leave no more layings than this for each domino. Waiting longer
/// would be quicker, and leave the what-ifs too little to do.
const LAYINGS_WORTH_A_SEARCH: usize = 6;
/// Beyond this many solutions, the layings are as good a guide and cheaper.
const MOST_COUNTED: usize = 12;

/// From the nearest to the furthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Closed,
    /// On the level, with this many flaws: a what-if before the first domino, or a sum of the whole tray.
    Flawed(usize),
    /// One solution, at another level. The more layings that the rules leave, the nearer it is to expert.
    OffLevel(Reverse<usize>),
    /// This many solutions.
    Ambiguous(usize),
    /// The rules leave this many layings.
    Open(usize),
    /// This many cells lie under dominoes that could be turned round or exchanged.
    Loose(u32),
}

impl Gap {
    const OFF_LEVEL: Self = Self::OffLevel(Reverse(0));

    pub fn is_on_level(self) -> bool {
        matches!(self, Self::Closed | Self::Flawed(_))
    }

    fn of_flaws(flaws: usize) -> Self {
        if flaws == 0 { Self::Closed } else { Self::Flawed(flaws) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Measured {
    pub gap: Gap,
    /// Where a change is likeliest to help. It is empty if any place will do.
    pub focus: Cells,
}

impl From<Gap> for Measured {
    fn from(gap: Gap) -> Self {
        Self { gap, focus: 0 }
    }
}

/// The gap of a draft. One that is further than `bar` may be overstated, which spares a search.
pub(super) fn measure(draft: &Draft, bar: Gap, meter: &mut Meter) -> Result<Measured, GenerateError> {
    let loose = draft.loose();
    if loose != 0 {
        return Ok(Measured { gap: Gap::Loose(loose.count_ones()), focus: loose });
    }
    let level = draft.brief.level;
    let dominoes = draft.frame.tiling.len();
    meter.charge(4 + dominoes as u64)?;
    let board = draft.board()?;
    let deduced = pips::deduce(&board, level.map_or(Level::Medium, |level| level.min(Level::Medium)), meter)?;
    if deduced.uncovered.is_empty() {
        return Ok(Measured::from(match level {
            Some(Level::Medium) if deduced.by_easy_rules => Gap::OFF_LEVEL,
            None | Some(Level::Easy | Level::Medium) => Gap::of_flaws(deduced.by_leftover.into()),
            Some(_) => Gap::OFF_LEVEL,
        }));
    }
    let open = Measured { gap: Gap::Open(deduced.layings), focus: draft.frame.set_of(&deduced.uncovered) };
    let most = match bar {
        _ if matches!(level, Some(Level::Easy | Level::Medium)) => return Ok(open),
        Gap::Open(_) | Gap::Loose(_) if deduced.layings > LAYINGS_WORTH_A_SEARCH * dominoes => {
            return Ok(open);
        }
        Gap::Open(_) | Gap::Loose(_) => MOST_COUNTED,
        Gap::Ambiguous(solutions) => solutions,
        _ => 1,
    };
    let solutions =
        pips::solve(&board, most + 1, &Options::default().with_budget(meter.share(NODES_PER_SEARCH)));
    meter.charge(solutions.effort.nodes)?;
    Ok(match solutions.found.len() {
        count if count > most || !solutions.finished => open,
        1 => gap_of_unique(&board, &deduced, level, bar, meter)?.into(),
        count => Measured { gap: Gap::Ambiguous(count), focus: varying(draft, &board, &solutions.found) },
    })
}

/// The cells whose face, or else whose domino, is not the same in all solutions.
fn varying(draft: &Draft, board: &Board, solutions: &[Vec<Placement>]) -> Cells {
    let mut faces: Cells = 0;
    let mut places: Cells = 0;
    for solution in solutions {
        for (cell, (&face, &planted)) in board.faces(solution).iter().zip(&draft.faces).enumerate() {
            faces |= Cells::from(face != planted) << cell;
        }
        let moved = solution.iter().zip(&solutions[0]).filter(|(place, first)| place != first);
        places |= draft.frame.set_of(moved.flat_map(|(place, _)| [&place.0, &place.1]));
    }
    if faces == 0 { places } else { faces }
}

/// For a board with one solution that the medium rules do not reach.
fn gap_of_unique(
    board: &Board,
    medium: &Deduced,
    level: Option<Level>,
    bar: Gap,
    meter: &mut Meter,
) -> Result<Gap, GenerateError> {
    let has_no_way_in = medium.uncovered.len() == board.cells().len();
    let flaws = usize::from(has_no_way_in) + usize::from(medium.by_leftover);
    let Some(level) = level else { return Ok(Gap::of_flaws(flaws)) };
    if Gap::of_flaws(flaws) > bar {
        return Ok(Gap::Flawed(flaws));
    }
    let is_hard = pips::deduce(board, Level::Hard, meter)?.uncovered.is_empty();
    Ok(match (level, is_hard) {
        (Level::Hard, false) => Gap::OFF_LEVEL,
        (Level::Expert, true) => Gap::OffLevel(Reverse(medium.layings)),
        _ if flaws > 0 => Gap::Flawed(flaws),
        // Past a long what-if almost every rule has its turn.
        (Level::Expert, false) => Gap::Closed,
        _ => {
            let grade = pips::grade(board, meter.share(u64::MAX))?;
            Gap::of_flaws(grade.rules.contains_key(&Rule::Leftover).into())
        }
    })
}
