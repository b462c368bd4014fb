//! Names for zones, cells and dominoes, as someone would point them out: by clue and place, and by
//! coordinates only where nothing plainer tells them apart. A reader with no picture gets letters and coordinates.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Clue, Domino};

use super::table::Table;
use crate::words::{list, spelled, word_count};

/// The rectangle around some cells.
#[derive(Clone, Copy)]
struct Extent {
    top: u32,
    bottom: u32,
    left: u32,
    right: u32,
}

impl Extent {
    fn of(cells: impl Iterator<Item = Cell>) -> Self {
        let nothing = Self { top: u32::MAX, bottom: 0, left: u32::MAX, right: 0 };
        cells.fold(nothing, |extent, Cell { row, column }| Self {
            top: extent.top.min(row),
            bottom: extent.bottom.max(row),
            left: extent.left.min(column),
            right: extent.right.max(column),
        })
    }

    /// Whether a word for a corner would also be said of its place on the `board`, as it is taken to be.
    fn suits(self, word: &str, board: Self) -> bool {
        let Some((vertical, horizontal)) = word.split_once('-') else { return true };
        let is_high = self.top + self.bottom < board.top + board.bottom;
        let is_left = self.left + self.right < board.left + board.right;
        is_high == (vertical == "top") && is_left == (horizontal == "left")
    }

    /// A word such as `top` that picks it from among the `others` beyond doubt.
    fn position_among(self, others: &[Self]) -> Option<&'static str> {
        let all = |test: &dyn Fn(&Self) -> bool| others.iter().all(test);
        let lies_between = |before: &dyn Fn(&Self, &Self) -> bool| matches!(others, [a, b] if before(a, &self) && before(&self, b) || before(b, &self) && before(&self, a));
        // Of two words that would do, the one along which they lie further apart is easier to see.
        let gap =
            |apart: &dyn Fn(&Self) -> Option<u32>| others.iter().map(apart).min().flatten().unwrap_or(0);
        let sides = [
            ("right", gap(&|other| self.left.checked_sub(other.right))),
            ("left", gap(&|other| other.left.checked_sub(self.right))),
            ("bottom", gap(&|other| self.top.checked_sub(other.bottom))),
            ("top", gap(&|other| other.top.checked_sub(self.bottom))),
        ];
        if let Some((side, _)) = sides.into_iter().filter(|&(_, gap)| gap > 0).max_by_key(|&(_, gap)| gap) {
            return Some(side);
        }
        let top = all(&|other| self.bottom <= other.top);
        let bottom = all(&|other| self.top >= other.bottom);
        let left = all(&|other| self.right <= other.left);
        let right = all(&|other| self.left >= other.right);
        let is_middle = lies_between(&|a, b| a.bottom < b.top) || lies_between(&|a, b| a.right < b.left);
        let others = [
            ("top-left", top && left),
            ("top-right", top && right),
            ("bottom-left", bottom && left),
            ("bottom-right", bottom && right),
            ("middle", is_middle),
        ];
        others.into_iter().find_map(|(word, fits)| fits.then_some(word))
    }
}

pub(super) struct Names<'a> {
    table: &'a Table<'a>,
}

impl<'a> Names<'a> {
    pub fn new(table: &'a Table<'a>) -> Self {
        Self { table }
    }

    /// As the tray has it.
    pub fn domino(&self, kind: usize) -> Domino {
        let sorted = self.table.dominoes[kind];
        self.table.board.dominoes().iter().copied().find(|domino| domino.sorted() == sorted).unwrap_or(sorted)
    }

    pub fn dominoes(&self, kinds: &[usize], conjunction: &str) -> String {
        list(kinds.iter().map(|&kind| self.domino(kind)), conjunction)
    }

    fn extent(&self, cells: &[usize]) -> Extent {
        Extent::of(cells.iter().map(|&cell| self.table.place(cell)))
    }

    fn position_of_cell(&self, cell: usize, among: &[usize]) -> Option<&'static str> {
        let others: Vec<Extent> =
            among.iter().filter(|&&other| other != cell).map(|&other| self.extent(&[other])).collect();
        self.extent(&[cell]).position_among(&others)
    }

    /// Whether regions go by letter, and cells by coordinates.
    pub fn is_lettered(&self) -> bool {
        self.table.letters.is_some()
    }

    /// Such as `region B (sum 8)`, if regions go by letter and it has a clue.
    fn zone_by_letter(&self, nth: usize) -> Option<String> {
        let zone = &self.table.zones[nth];
        let letter = self.table.letters?.get(self.table.board.region_of(self.table.place(zone.cells[0]))?)?;
        let rule = match zone.clue {
            Clue::Sum(total) => format!("sum {total}"),
            Clue::Less(total) => format!("sum under {total}"),
            Clue::Greater(total) => format!("sum over {total}"),
            Clue::Equals => "all equal".to_owned(),
            Clue::Unequal => "all different".to_owned(),
            Clue::Empty => return None,
        };
        Some(format!("region {letter} ({rule})"))
    }

    /// Such as `cell (0,1)`, or if it is a whole region, `region B (sum 4) at (0,1)`.
    fn cell_by_coordinates(&self, cell: usize) -> String {
        let place = self.table.place(cell);
        let whole = self.zone_by_letter(self.table.zone_of[cell]);
        let whole = whole.filter(|_| self.table.zone(cell).cells.len() == 1);
        whole.map_or_else(|| format!("cell {place}"), |region| format!("{region} at {place}"))
    }

    /// Such as `the 8`, `the top =` or `the three-cell 9`.
    fn zone_in_words(&self, nth: usize) -> Option<String> {
        if self.is_lettered() {
            return self.zone_by_letter(nth);
        }
        let zones = &self.table.zones;
        let zone = &zones[nth];
        let twins =
            || zones.iter().enumerate().filter(|&(other, twin)| other != nth && twin.clue == zone.clue);
        let extents: Vec<Extent> = twins().map(|(_, twin)| self.extent(&twin.cells)).collect();
        if extents.is_empty() {
            return Some(format!("the {}", zone.clue));
        }
        let size = zone.cells.len();
        let by_size =
            || twins().all(|(_, twin)| twin.cells.len() != size).then(|| format!("{}-cell", spelled(size)));
        let extent = self.extent(&zone.cells);
        let board = Extent::of(self.table.board.cells().iter().copied());
        let position = extent.position_among(&extents).filter(|word| extent.suits(word, board));
        let word = position.map(str::to_owned).or_else(by_size)?;
        Some(format!("the {word} {}", zone.clue))
    }

    /// Whether the name of a zone says how many cells it has.
    pub fn tells_size(&self, nth: usize) -> bool {
        self.zone_in_words(nth).is_some_and(|name| name.contains("-cell "))
    }

    pub fn zone(&self, nth: usize) -> String {
        let zone = &self.table.zones[nth];
        if zone.clue == Clue::Empty {
            return list(zone.free.iter().map(|&cell| self.cell(cell)), "and");
        }
        self.zone_in_words(nth)
            .unwrap_or_else(|| format!("the {} at {}", zone.clue, self.table.place(zone.cells[0])))
    }

    /// Which cell of its zone it is, such as `left` or `empty`.
    fn part(&self, cell: usize) -> Option<&'static str> {
        let zone = self.table.zone(cell);
        self.position_of_cell(cell, &zone.cells).or((zone.free == [cell]).then_some("empty"))
    }

    /// The name of a cell that has no rule, or a clue to itself.
    fn landmark(&self, cell: usize) -> Option<String> {
        let table = self.table;
        if table.zone(cell).clue != Clue::Empty {
            return self.zone_in_words(table.zone_of[cell]).filter(|_| table.zone(cell).cells.len() == 1);
        }
        let unruled: Vec<usize> =
            (0..table.cell_count()).filter(|&other| table.zone(other).clue == Clue::Empty).collect();
        match unruled[..] {
            [_] => Some("the free cell".to_owned()),
            // Free cells lie far apart, where "top-right" or "middle" would be taken for a place on the board.
            _ => {
                let word = self
                    .position_of_cell(cell, &unruled)
                    .filter(|word| !word.contains('-') && *word != "middle");
                word.map(|word| format!("the {word} free cell"))
            }
        }
    }

    fn cell_in_words(&self, cell: usize) -> Option<String> {
        let table = self.table;
        let zone = table.zone(cell);
        let as_part = || {
            let whole = self.zone_in_words(table.zone_of[cell]).filter(|_| zone.clue != Clue::Empty)?;
            Some(format!("the {} cell of {whole}", self.part(cell)?))
        };
        let by_neighbour = || {
            let touching =
                (0..table.cell_count()).filter(|&other| table.place(other).touches(table.place(cell)));
            let noun = if zone.clue == Clue::Empty { "free cell" } else { "cell" };
            let name = |other| {
                Some(format!("the {noun} just {} {}", self.preposition(other, cell), self.landmark(other)?))
            };
            // A clue of one cell has one name, and a free cell is not found by way of another.
            let is_landmark = |&other: &usize| match zone.clue {
                Clue::Empty => table.zone(other).clue != Clue::Empty,
                _ => zone.cells.len() > 1,
            };
            touching.filter(is_landmark).filter_map(name).min_by_key(|name| word_count(name))
        };
        self.landmark(cell).or_else(as_part).or_else(by_neighbour)
    }

    pub fn cell(&self, cell: usize) -> String {
        if self.is_lettered() {
            return self.cell_by_coordinates(cell);
        }
        let zone = self.table.zone(cell);
        self.cell_in_words(cell).unwrap_or_else(|| match zone.clue {
            Clue::Empty => format!("the free cell at {}", self.table.place(cell)),
            _ if zone.cells.len() == 1 => self.zone(self.table.zone_of[cell]),
            _ => format!("cell {}", self.table.place(cell)),
        })
    }

    /// A cell whose zone has just been named.
    pub fn within(&self, cell: usize) -> String {
        self.part(cell)
            .filter(|_| !self.is_lettered())
            .map_or_else(|| format!("cell {}", self.table.place(cell)), |part| format!("its {part} cell"))
    }

    /// Several cells, with those that make up a zone named as that.
    pub fn cells(&self, cells: &[usize]) -> String {
        let mut names: Vec<String> = Vec::new();
        for &cell in cells {
            let zone = self.table.zone(cell);
            let is_whole = zone.free.len() > 1
                && zone.clue != Clue::Empty
                && zone.free.iter().all(|cell| cells.contains(cell));
            let name = if is_whole { self.zone(self.table.zone_of[cell]) } else { self.cell(cell) };
            if !names.contains(&name) {
                names.push(name);
            }
        }
        list(names, "and")
    }

    /// Where a neighbour lies, as in `below the 4`.
    fn preposition(&self, from: usize, to: usize) -> &'static str {
        match self.direction(from, to) {
            "to the left" => "left of",
            "to the right" => "right of",
            vertical => vertical,
        }
    }

    pub fn direction(&self, from: usize, to: usize) -> &'static str {
        let [from, to] = [from, to].map(|cell| self.table.place(cell));
        match (to.row.cmp(&from.row), to.column < from.column) {
            (std::cmp::Ordering::Less, _) => "above",
            (std::cmp::Ordering::Greater, _) => "below",
            (_, true) => "to the left",
            (_, false) => "to the right",
        }
    }

    /// As in `to pair upward`.
    pub fn heading(&self, from: usize, to: usize) -> &'static str {
        match self.direction(from, to) {
            "above" => "upward",
            "below" => "downward",
            "to the left" => "leftward",
            _ => "rightward",
        }
    }

    /// A neighbour of a cell that has just been named, such as `the 4 below` or `its left neighbour`.
    pub fn partner(&self, from: usize, to: usize) -> String {
        if self.is_lettered() {
            return self.cell_by_coordinates(to);
        }
        let zone = self.table.zone(to);
        let direction = self.direction(from, to).replace("the", "its");
        match zone.clue {
            Clue::Empty => format!("the free cell {direction}"),
            clue if zone.cells.len() == 1 => format!("the {clue} {direction}"),
            _ => match direction.strip_prefix("to its ") {
                Some(side) => format!("its {side} neighbour"),
                None => format!("the cell {direction}"),
            },
        }
    }

    /// The cells of an edge, the one with the plainer name first.
    pub fn ends(&self, edge: usize) -> [usize; 2] {
        let mut cells = self.table.edges[edge];
        cells.sort_by_cached_key(|&cell| {
            (self.cell_in_words(cell).map_or(usize::MAX, |name| word_count(&name)), cell)
        });
        cells
    }

    /// The zone that an edge fills.
    pub fn zone_filled_by(&self, edge: usize) -> Option<String> {
        let [first, second] = self.table.edges[edge];
        let zone = self.table.zone(first);
        let fills = zone.clue != Clue::Empty && zone.free.len() == 2 && zone.free.contains(&second);
        let rest = if zone.laid.is_empty() { "" } else { "the rest of " };
        fills.then(|| format!("{rest}{}", self.zone(self.table.zone_of[first])))
    }
}
