//! Reads Pipes boards in characters: typed by hand, or our own text output.

use super::error::symbol;
use super::json::add_named_wall;
use super::lines::{Line, Lines};
use super::{ReadError, ReadProblem, pattern, pipes_listing};
use crate::pipes::{Board, BoardError, Direction, Lattice, Layout, MAX_SIDE, Tile};
use crate::{Cell, Entry, Puzzle, counted};

/// A hexagonal board takes three lines a row.
const MAX_LINES: usize = 3 * MAX_SIDE as usize + 1;

pub(super) fn is_box_drawing(symbol: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&symbol)
}

/// Whether a line is a row of a drawn board, perhaps with a typo.
pub(super) fn is_row(text: &str) -> bool {
    if text.is_ascii() {
        return false;
    }
    let drawn = text.chars().filter(|&c| is_box_drawing(c) || "·●".contains(c)).count();
    drawn > 0 && 2 * drawn >= text.chars().filter(|&c| !c.is_whitespace() && c != '.').count()
}

/// The layout in a heading such as `Pipes 7x5 hex wrapped, seed 3`.
pub(super) fn heading(text: &str) -> Option<Result<Layout, BoardError>> {
    let (_, rest) = text.split_at_checked(6).filter(|(word, _)| word.eq_ignore_ascii_case("Pipes "))?;
    let parts = pattern!(r"(?i)^([0-9]{1,9}) ?[x×] ?([0-9]{1,9})(.*)").captures(rest.trim_start())?;
    let named = pattern!(r"^,? +([A-Za-z]+)(.*)").captures(&parts[3]);
    let named = named.and_then(|named| Some((Lattice::from_name(&named[1])?, named.get(2)?.as_str())));
    let (lattice, rest) = named.unwrap_or((Lattice::Square, &parts[3]));
    let wrap = pattern!(r"(?i)^(,? +\(?wrapp?ed\)?)?(,|$)").captures(rest)?.get(1).is_some();
    Some(Layout::new(lattice, parts[1].parse().ok()?, parts[2].parse().ok()?, wrap))
}

/// Takes the line that stands between a board and its solution, if it comes next.
pub(super) fn take_solution_heading(lines: &mut Lines) -> bool {
    lines.next_if(|line| line.trimmed().trim_end_matches(':').eq_ignore_ascii_case("Solution")).is_some()
}

/// Reads a board, with the walls and the solution that may follow it.
pub(super) fn read(lines: &mut Lines, stated: Option<Layout>, wrap: bool) -> Result<Entry, ReadError> {
    // Take all the board's lines before reporting an error, so that no leftover line is read as another puzzle.
    let board = read_board(lines, stated, wrap);
    let walls = lines.next_if(|line| pattern!(r"(?i)^walls:").is_match(line.trimmed()));
    let layout = board.as_ref().map(Board::layout).ok().or(stated);
    let solved = take_solution_heading(lines).then(|| read_board(lines, layout, wrap));
    let mut board = board?;
    if let Some(line) = walls {
        add_walls(&mut board, &line)?;
    }
    let solution = solved.transpose()?.map(|solved| solved.tiles().to_vec());
    Ok(Entry { wrap_assumed: stated.is_none(), ..Puzzle::Pipes(board, solution).into() })
}

fn add_walls(board: &mut Board, line: &Line) -> Result<(), ReadError> {
    let (_, walls) = line.text.split_once(':').unwrap_or_default();
    for wall in walls.split(';') {
        let parts = pattern!(r"^\(([0-9]+), *([0-9]+)\) *(\S+)$").captures(wall.trim());
        let wall =
            parts.and_then(|p| Some((Cell::new(p[1].parse().ok()?, p[2].parse().ok()?), p[3].to_owned())));
        let (cell, side) =
            wall.ok_or_else(|| line.syntax("write walls as (0,1) south; (2,3) east".into()))?;
        add_named_wall(board, cell, &side).map_err(|error| ReadProblem::from(error).at(line.number))?;
    }
    Ok(())
}

fn read_board(lines: &mut Lines, stated: Option<Layout>, wrap: bool) -> Result<Board, ReadError> {
    if let Some(layout) =
        stated.filter(|layout| !layout.lattice().has_one_cell_unit() || pipes_listing::is_next(lines))
    {
        return pipes_listing::read(lines, layout);
    }
    let start = lines.peek(0).map_or(0, |line| line.number);
    let drawn = |line: &Line| is_row(&line.text) || line.trimmed().chars().all(|c| ". ".contains(c));
    let mut rows = lines.take_while(1, drawn);
    // With no heading, blank lines separate two boards, unless the same number follows every row.
    let spacing = lines.peek(0).map_or(0, |line| line.number - start);
    let mut number = start;
    while let Some(row) = lines.next_if(|line| {
        rows.len() <= MAX_LINES && drawn(line) && (stated.is_some() || line.number - number <= spacing)
    }) {
        number = row.number;
        rows.push(row);
    }
    let hex = stated
        .map_or(rows.iter().any(|row| row.text.contains('●')), |layout| layout.lattice() == Lattice::Hex);
    let crowded = rows.windows(2).find(|pair| pair[1].number - pair[0].number < spacing);
    if let Some(pair) = crowded.filter(|_| stated.is_none() && !hex) {
        return Err(pair[1].syntax(
            "blank lines part some rows and not others, so it is unclear where a board ends; \
             put a heading such as Pipes 3x2 above each"
                .into(),
        ));
    }
    let (grid, tiles) =
        if hex { (Lattice::Hex, hex_rows(&rows)?) } else { (Lattice::Square, square_rows(&rows, stated)?) };

    let width =
        stated.map_or(tiles.iter().map(|(_, row)| row.len()).max().unwrap_or(0), |l| l.width() as usize);
    let layout = stated.map_or_else(|| Layout::new(grid, width as u32, tiles.len() as u32, wrap), Ok);
    let layout = layout.map_err(|error| ReadProblem::from(error).at(start))?;
    if let Some((line, row)) = tiles.iter().find(|(_, row)| row.len() != width) {
        let message = format!(
            "this row has {}, but the board is {width} wide; write a hole as . or ·",
            counted(row.len(), "tile")
        );
        return Err(ReadProblem::Syntax(message).at(*line));
    }
    Board::new(layout, tiles.into_iter().flat_map(|(_, row)| row).collect())
        .map_err(|e| ReadProblem::from(e).at(start))
}

/// Rows of tiles, each with its line number.
type Rows = Vec<(usize, Vec<Tile>)>;

fn square_rows(rows: &[Line], stated: Option<Layout>) -> Result<Rows, ReadError> {
    let indent = rows.iter().map(Line::indent).min().unwrap_or(0);
    let symbols = |row| Line::symbols(row, indent);
    // Our output, and some people, put a space or a stretch of pipe between tiles.
    let gaps = || rows.iter().flat_map(|row| symbols(row).skip(1).step_by(2));
    let spaced = gaps().all(|gap| " ─".contains(gap))
        && match stated {
            Some(layout) => rows.iter().any(|row| symbols(row).count() > layout.width() as usize),
            None => gaps().any(|gap| gap == ' '),
        };
    let parse_row = |(number, row)| {
        let tiles = symbols(row).step_by(if spaced { 2 } else { 1 }).enumerate().map(|(column, glyph)| {
            let cell = Cell::new(number as u32, column as u32);
            Tile::from_glyph(glyph)
                .ok_or_else(|| row.syntax(format!("cell {cell}: {} is not a pipe tile", symbol(glyph))))
        });
        Ok((row.number, tiles.collect::<Result<_, _>>()?))
    };
    rows.iter().enumerate().map(parse_row).collect()
}

/// Hubs are `●` and holes `·`. A slanting arm stands one column from its hub, on a line between rows.
pub(super) fn hex_rows(lines: &[Line]) -> Result<Rows, ReadError> {
    let lines: Vec<(&Line, Vec<char>)> = lines.iter().map(|line| (line, line.symbols(0).collect())).collect();
    let is_hub = |symbol: &char| "●·".contains(*symbol);
    let hub_lines: Vec<usize> = (0..lines.len()).filter(|&i| lines[i].1.iter().any(is_hub)).collect();
    for (line, symbols) in &lines {
        if let Some(&typo) = symbols.iter().find(|&&symbol| !"●·─╱╲ ".contains(symbol)) {
            return Err(line.syntax(format!("{} is not part of a hexagonal board", symbol(typo))));
        }
    }
    let parse_row = |(row, &at): (usize, &usize)| {
        let above =
            row.checked_sub(1).map_or(0, |previous| hub_lines[previous] + 1).max(at.saturating_sub(2))..at;
        let below = at + 1..hub_lines.get(row + 1).copied().unwrap_or(lines.len()).min(at + 3);
        let level = at..at + 1;
        let arms = [
            (&level, 1, '─'),
            (&above, 1, '╱'),
            (&above, -1, '╲'),
            (&level, -1, '─'),
            (&below, -1, '╱'),
            (&below, 1, '╲'),
        ];
        let hubs = lines[at].1.iter().enumerate().filter(|(_, symbol)| is_hub(symbol));
        let tiles = hubs.map(|(column, _)| {
            let drawn = |side: &Direction| {
                let (span, shift, arm) = arms[side.as_usize()];
                lines[span.clone()]
                    .iter()
                    .any(|(_, line)| line.get(column.wrapping_add_signed(shift)) == Some(&arm))
            };
            Lattice::Hex.first_polygon().directions().filter(drawn).fold(Tile::HOLE, Tile::with)
        });
        (lines[at].0.number, tiles.collect())
    };
    Ok(hub_lines.iter().enumerate().map(parse_row).collect())
}
