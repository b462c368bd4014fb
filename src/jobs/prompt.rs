//! A puzzle as a task for a language model.

use pipsmith_puzzles::formats::region_labels;
use pipsmith_puzzles::pipes::{self, Direction, Lattice};
use pipsmith_puzzles::pips::{self, Clue};
use pipsmith_puzzles::{Cell, Puzzle as Board, counted};

use crate::of::Marker;
use crate::{Error, Puzzle};

/// No reply could hold the answer to a larger board.
const MAX_CELLS: usize = 10_000;

const COORDINATES: &str = "A cell is named (row,column), counting from (0,0) at the top left.";

const PIPS_RULES: &str = "Solve this Pips puzzle.\n\n\
    Cover the board with the dominoes of the tray. Each domino is used exactly once, covers two cells that \
    share a side, and may be turned any way. It may lie across two regions. Each cell then shows the number \
    of the half that covers it, and the numbers in each region must obey its rule.";

const PIPES_RULES: &str = "Solve this Pipes puzzle.\n\n\
    Each cell holds a tile with pipes that run from its centre to some of its sides. Turn the tiles, without \
    moving or mirroring them, so that every pipe meets a pipe of the neighbouring tile, all tiles are joined \
    in one network, and the network has no loop.";

const SQUARE_TILES: &str = "Each character is one tile, with pipes toward the sides that its lines reach:\n\
    Ends: ╶ right; ╵ up; ╴ left; ╷ down\n\
    Straights: ─ left and right; │ up and down\n\
    Corners: └ up and right; ┘ up and left; ┐ down and left; ┌ down and right\n\
    Tees: ┴ all but down; ┤ all but right; ┬ all but up; ├ all but left\n\
    Cross: ┼ all four";

const NUMBERED_TILES: &str = "Each side of a cell has a number, and a tile is the sum of the numbers of its \
    sides that have a pipe: 5 has pipes on sides 1 and 4. Each cell's line gives its type, the tiles that it can \
    become by turning, of which you choose one, and then its open sides. There, \"1 meets 8 of (0,1)\" would \
    say that its side 1 touches side 8 of cell (0,1). No pipe may point at a side that is not listed.";

/// The words that a walkthrough uses for tiles that are not squares.
const SHAPE_NAMES: &str = "A tile may be named by its shape. An end has one pipe. With two pipes, a straight has them \
    on opposite sides, and a corner at a right angle; any other is a bend, which is sharp if its two sides touch, and \
    otherwise wide. A tile with three pipes is a fork, or a tee if it has four sides. One with more is a junction, or a \
    cross if it has four sides.";

impl<K: Marker> Puzzle<K> {
    /// Writes a self-contained prompt for a language model: the rules, the puzzle and the form of an answer. The
    /// prompt does not reveal the solution, the level or the seed. [`verify`](Self::verify) reads an answer in
    /// that form from the end of a reply. Fails for a board of over 10,000 cells.
    ///
    /// ```
    /// use pipsmith::{Limits, Pips, Standing};
    ///
    /// let puzzle: Pips = "ABB\n..-\n\nA 1\nB =\n\n14 42".parse()?;
    /// assert!(puzzle.prompt()?.contains("B, on (0,1) (0,2): all numbers are equal"));
    /// let reply = "The 1 goes first.\n<answer>\n1 4 4\n. . 2\n</answer>";
    /// assert_eq!(puzzle.verify(&reply.into(), &Limits::default()).result, Standing::Solved);
    /// # Ok::<(), pipsmith::Error>(())
    /// ```
    pub fn prompt(&self) -> Result<String, Error> {
        self.validate_prompt()?;
        let paragraphs = match &self.entry.puzzle {
            Board::Pips(board, _) => pips_prompt(board, &region_labels(board, &self.entry.labels)),
            Board::Pipes(board, _) if board.layout().lattice() == Lattice::Square => squares_prompt(board),
            Board::Pipes(board, _) => lattice_prompt(board),
        };
        Ok(paragraphs.join("\n\n") + "\n")
    }

    pub(super) fn validate_prompt(&self) -> Result<(), Error> {
        match &self.entry.puzzle {
            Board::Pipes(board, _) if board.tiles().len() > MAX_CELLS => {
                Err(Error::refused(format!("a prompt holds a board of up to {MAX_CELLS} cells")))
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn joined(items: impl Iterator<Item = impl ToString>, separator: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A line for each row, with `.` for a cell that has no mark.
pub(super) fn text_grid((rows, columns): (u32, u32), mark: impl Fn(Cell) -> Option<String>) -> String {
    let mark = |row, column| mark(Cell::new(row, column)).unwrap_or_else(|| ".".to_owned());
    joined((0..rows).map(|row| joined((0..columns).map(|column| mark(row, column)), " ")), "\n")
}

fn answer_form(what: &str, size: (u32, u32), is_cell: impl Fn(Cell) -> bool) -> String {
    format!(
        "End your reply with your answer in this form, with each ? replaced by {what}:\n<answer>\n{}\n</answer>",
        text_grid(size, |cell| is_cell(cell).then(|| "?".to_owned()))
    )
}

fn extent((rows, columns): (u32, u32)) -> String {
    format!("{} and {}", counted(rows, "row"), counted(columns, "column"))
}

fn rule(clue: Clue) -> String {
    match clue {
        Clue::Sum(total) => format!("the sum is exactly {total}"),
        Clue::Less(total) => format!("the sum is less than {total}"),
        Clue::Greater(total) => format!("the sum is greater than {total}"),
        Clue::Equals => "all numbers are equal".to_owned(),
        Clue::Unequal => "no two numbers are equal".to_owned(),
        Clue::Empty => "no rule".to_owned(),
    }
}

fn pips_prompt(board: &pips::Board, labels: &[String]) -> Vec<String> {
    let size = board.extent();
    let mut regions: Vec<_> = labels.iter().zip(board.regions()).filter(|(label, _)| *label != "-").collect();
    regions.sort_by_key(|&(label, _)| (label.len(), label));
    let rules = regions.iter().map(|(label, region)| {
        format!("\n{label}, on {}: {}", joined(region.cells.iter(), " "), rule(region.clue))
    });
    vec![
        PIPS_RULES.to_owned(),
        format!(
            "The board has {}. A letter is a cell of that region, - is a cell with no rule, and . is no cell. \
             {COORDINATES}",
            extent(size)
        ),
        text_grid(size, |cell| board.region_of(cell).map(|region| labels[region].clone())),
        format!("Regions:{}", if regions.is_empty() { " none".to_owned() } else { joined(rules, "") }),
        format!("Tray: {}", joined(board.dominoes().iter(), " ")),
        answer_form("the number on that cell", size, |cell| board.region_of(cell).is_some()),
    ]
}

fn squares_prompt(board: &pipes::Board) -> Vec<String> {
    let layout = board.layout();
    let size = (layout.rows(), layout.columns());
    let border = match layout.wraps() {
        true => {
            "It wraps: the right of each row's last cell meets the left of its first, and the bottom of each \
             column's last cell meets the top of its first."
        }
        false => "No pipe may point off the board.",
    };
    let has_holes = board.tiles().iter().any(|tile| tile.code() == 0);
    let holes = if has_holes { " A . is a hole: it has no tile, and no pipe may point at it." } else { "" };
    let glyph = |cell| Some(board.tiles()[layout.index(cell)?].glyph().to_string());
    let wall = |(cell, side): (Cell, Direction)| {
        format!("{} {cell}", ["right of", "above", "left of", "below"][side.as_usize() % 4])
    };
    let mut paragraphs = vec![
        PIPES_RULES.to_owned(),
        SQUARE_TILES.to_owned(),
        format!("The board has {}. {border}{holes} {COORDINATES}", extent(size)),
        text_grid(size, |cell| glyph(cell).filter(|_| board.has_tile(cell))),
    ];
    if board.has_walls() {
        let walls = joined(board.walls().map(wall), "; ");
        paragraphs.push(format!("No pipe may cross these walls: {walls}."));
    }
    paragraphs.push(answer_form("the character of that tile once turned", size, |cell| board.has_tile(cell)));
    paragraphs
}

/// On lattices other than squares, a text drawing would not make adjacency clear, so the prompt lists each cell's
/// neighbours.
fn lattice_prompt(board: &pipes::Board) -> Vec<String> {
    let layout = board.layout();
    let tiled = (0..layout.area()).filter(|&index| board.has_tile(layout.cell(index)));
    let side_legend = |index: usize| {
        let polygon = layout.polygon(index);
        joined(polygon.directions().map(|side| format!("{} {}", 1 << side.index(), polygon.name(side))), ", ")
    };
    let mut side_legends: Vec<String> = tiled.clone().map(side_legend).collect();
    side_legends.sort();
    side_legends.dedup();
    let types = || ('a'..).zip(&side_legends);
    let describe = |index: usize| {
        let own = side_legend(index);
        let letter = types().find(|&(_, side_legend)| *side_legend == own).map_or('a', |(letter, _)| letter);
        let polygon = layout.polygon(index);
        let mut turns: Vec<u8> = polygon.rotations(board.tiles()[index]).map(pipes::Tile::code).collect();
        turns.sort();
        turns.dedup();
        let sides = polygon.directions().filter_map(|side| {
            let neighbour = layout.cell(board.reach(index, side)?);
            let facing = layout.lattice().opposite(side);
            Some(format!("{} meets {} of {neighbour}", 1 << side.index(), 1 << facing.index()))
        });
        let turns = joined(turns.iter(), ", ");
        format!("{}: type {letter}; tiles {turns}; sides {}", layout.cell(index), joined(sides, ", "))
    };
    vec![
        PIPES_RULES.to_owned(),
        format!(
            "The board is on the lattice \"{}\", in {}. {COORDINATES}",
            layout.lattice(),
            extent((layout.rows(), layout.columns()))
        ),
        NUMBERED_TILES.to_owned(),
        SHAPE_NAMES.to_owned(),
        joined(
            types().map(|(letter, side_legend)| {
                format!("The sides of a cell of type {letter} face: {side_legend}.")
            }),
            "\n",
        ),
        joined(tiled.map(describe), "\n"),
        answer_form(
            "the number of that cell's tile once turned",
            (layout.rows(), layout.columns()),
            |cell| board.has_tile(cell),
        ),
    ]
}
