//! Why a puzzle has no solution, and why an answer is none, in English.

use pipsmith_puzzles::pips::{Flaw, MAX_DOMINOES, Region};
use pipsmith_puzzles::{Cell, Position, Puzzle, counted};
use pipsmith_solvers::pips::TilingError;
use pipsmith_solvers::reason::pipes::{SHORT_LIST, truncated};
use pipsmith_solvers::{Judgement, Obstacle, Standing, Why};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The judgement of an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Verification {
    /// How the answer stands.
    pub result: Standing,
    /// If the answer is wrong, the cells at fault, in row order. With these cells cleared, the answer can be
    /// completed.
    pub cells: Vec<Cell>,
    /// Why the answer does not solve the puzzle.
    pub reason: Option<String>,
    /// The share of the board that is settled and right: 1 only if solved, and 0 if that is not known.
    pub progress: f64,
    /// A score for training, from -1 to 1, under which guessing does not pay. It is 1 if solved, and 0 for an empty or
    /// unjudged answer. Otherwise it is the share of the board that is right, leaving out what the puzzle already
    /// shows, minus 1 if the answer has a mistake.
    #[serde(default)]
    #[schemars(!default)]
    pub reward: f64,
}

impl Verification {
    /// The judgement of an answer that does not fit its board, for the given reason.
    pub fn unreadable(reason: impl Into<String>) -> Self {
        Self {
            result: Standing::Unreadable,
            cells: Vec::new(),
            reason: Some(reason.into()),
            progress: 0.0,
            reward: 0.0,
        }
    }
}

/// `a`, `a and b`, or `a, b and c`, with `more` counted as the last item.
fn cell_list(cells: &[Cell], more: usize) -> String {
    let items: Vec<String> =
        cells.iter().map(Cell::to_string).chain((more > 0).then(|| format!("{more} more"))).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Words the judgement of a position. `letters` has a letter for each region of Pips, if its reader has them.
pub fn describe_judgement(
    judgement: Judgement,
    puzzle: &Puzzle,
    position: &Position,
    letters: Option<&[String]>,
) -> Verification {
    let Judgement { result, why, cells, faults, progress, reward } = judgement;
    let noun = match position {
        Position::Tiles(_) => "tile",
        Position::Dominoes(_) => "domino",
        _ => "number",
    };
    let letter_at = |cell| match puzzle {
        Puzzle::Pips(board, _) => letters?.get(board.region_of(cell)?),
        Puzzle::Pipes(..) => None,
    };
    let with_faults = |cause: String| match truncated(&cells, SHORT_LIST) {
        _ if faults == 0 => format!("{cause}; the budget ran out before the cells at fault were found"),
        (listed, more) => {
            format!("{cause}; change {}, at {}", counted(faults, noun), cell_list(&listed, more.0))
        }
    };
    let reason = why.map(|why| match why {
        Why::OtherBoard => "the answer is for another board".to_owned(),
        Why::Unfinished(left) => format!("{} to go", counted(left, noun)),
        Why::Unsolvable => "the puzzle has no solution".to_owned(),
        Why::OutOfBudget => "the budget ran out".to_owned(),
        Why::PipesFlaw(flaw) => with_faults(flaw.to_string()),
        Why::PipsFlaw(Flaw::Broken(clue, cell)) if letter_at(cell).is_some() => {
            let letter = letter_at(cell).map_or("", String::as_str);
            with_faults(format!("region {letter}, the {clue} region at {cell}, does not hold"))
        }
        Why::PipsFlaw(flaw) => with_faults(flaw.to_string()),
        Why::NotByDominoes => with_faults("the dominoes cannot be laid to show these numbers".to_owned()),
        Why::DeadEnd => with_faults("it cannot be completed".to_owned()),
    });
    Verification { result, cells, reason, progress, reward }
}

fn describe_shortage(cells: &[Cell], neighbours: &[Cell]) -> String {
    let count = match neighbours.len() {
        0 => return format!("{} has no neighbour", cell_list(cells, 0)),
        1 => "one".to_owned(),
        count => count.to_string(),
    };
    format!(
        "the {} cells {} can pair only with the {count} at {}",
        cells.len(),
        cell_list(cells, 0),
        cell_list(neighbours, 0)
    )
}

/// Why a shape cannot be tiled.
pub fn describe_tiling_error(error: &TilingError) -> String {
    match error {
        TilingError::Untileable(obstacle) => describe_obstacle(obstacle, &[]),
        TilingError::TooLarge(cells) => {
            format!("the shape has {cells} cells, past the limit of {MAX_DOMINOES} dominoes")
        }
    }
}

/// Why a puzzle has no solution. A region is named by its letter in `letters`, which has a cell for each letter, and
/// otherwise by its clue and its first cell.
pub fn describe_obstacle(obstacle: &Obstacle, letters: &[(String, Cell)]) -> String {
    let name = |region: &Region| region.name(letters);
    let forced = |conflict: String| format!("after the forced steps, {conflict}");
    match obstacle {
        Obstacle::Ends { ends, tiles } => format!(
            "the pipe ends do not add up: the board has {ends}, and one network of {} needs {}",
            counted(*tiles, "tile"),
            2 * tiles.saturating_sub(1)
        ),
        Obstacle::Cramped { cell } => format!(
            "the tile at {cell} cannot fit: however it is turned, it points at a border, wall or hole"
        ),
        Obstacle::NoFit { cell } => {
            format!("the tile at {cell} cannot fit with what its neighbours are forced to do")
        }
        Obstacle::Loop { cell } => format!("the pipes are forced into a loop at {cell}"),
        Obstacle::Island { cell } => format!("the pipes around {cell} are forced into an island"),
        Obstacle::Untileable { cells, neighbours } => {
            format!("no dominoes can tile this shape: {}", describe_shortage(cells, neighbours))
        }
        Obstacle::OutOfReach { region, least, most } => {
            format!("the total of {} is out of reach: the tray gives it from {least} to {most}", name(region))
        }
        Obstacle::Totals { asked, held } => format!(
            "the totals are out of reach: the exact sums ask for {asked} pips, and the tray has {held}"
        ),
        Obstacle::UncoveredCell { cell } => forced(format!("no domino can cover {cell} without a clash")),
        Obstacle::UnplacedDomino { domino } => {
            forced(format!("the {domino} is either needed twice or has nowhere to go"))
        }
        Obstacle::BrokenClue { region } => forced(format!("{} cannot hold", name(region))),
        Obstacle::FaceCount { face } => {
            forced(format!("the {face}s in the tray do not match the cells that can take them"))
        }
        Obstacle::Leftover { total } => {
            forced(format!("the cells outside the exact sums cannot total {total}"))
        }
        Obstacle::NoTiling => forced("the remaining cells cannot be tiled".to_owned()),
        _ => "its rules conflict".to_owned(),
    }
}
