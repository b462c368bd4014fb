//! Names for regions, cells and dominoes, as a person would point them out: by clue and by place on the board,
//! and by coordinates only where nothing plainer tells them apart. A reader with no picture gets letters and
//! coordinates.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Clue, Domino};

use super::position::PositionView;
use crate::words::{count_in_words, list, word_count};

/// The rectangle around some cells.
#[derive(Clone, Copy)]
struct BoundingBox {
    top: u32,
    bottom: u32,
    left: u32,
    right: u32,
}

impl BoundingBox {
    fn of(cells: impl Iterator<Item = Cell>) -> Self {
        let nothing = Self { top: u32::MAX, bottom: 0, left: u32::MAX, right: 0 };
        cells.fold(nothing, |bounding_box, Cell { row, column }| Self {
            top: bounding_box.top.min(row),
            bottom: bounding_box.bottom.max(row),
            left: bounding_box.left.min(column),
            right: bounding_box.right.max(column),
        })
    }

    /// Whether a word such as `top-left` is also true of this box's place on the whole `board`, which is how a
    /// reader understands a word for a corner. Other words always suit.
    fn suits(self, word: &str, board: Self) -> bool {
        let Some((vertical, horizontal)) = word.split_once('-') else { return true };
        let is_high = self.top + self.bottom < board.top + board.bottom;
        let is_left = self.left + self.right < board.left + board.right;
        is_high == (vertical == "top") && is_left == (horizontal == "left")
    }

    /// A word such as `top` that distinguishes this box from the `others` beyond doubt.
    fn position_among(self, others: &[Self]) -> Option<&'static str> {
        let all = |test: &dyn Fn(&Self) -> bool| others.iter().all(test);
        let lies_between = |before: &dyn Fn(&Self, &Self) -> bool| matches!(others, [a, b] if before(a, &self) && before(&self, b) || before(b, &self) && before(&self, a));
        // If two words would do, the direction in which the boxes lie further apart is easier to see.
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
    position: &'a PositionView<'a>,
}

impl<'a> Names<'a> {
    pub fn new(position: &'a PositionView<'a>) -> Self {
        Self { position }
    }

    /// The domino of a kind, the way round that the tray shows it.
    pub fn domino(&self, kind: usize) -> Domino {
        let sorted = self.position.dominoes[kind];
        self.position
            .board
            .dominoes()
            .iter()
            .copied()
            .find(|domino| domino.sorted() == sorted)
            .unwrap_or(sorted)
    }

    pub fn dominoes(&self, kinds: &[usize], conjunction: &str) -> String {
        list(kinds.iter().map(|&kind| self.domino(kind)), conjunction)
    }

    fn bounding_box(&self, cells: &[usize]) -> BoundingBox {
        BoundingBox::of(cells.iter().map(|&cell| self.position.coordinates(cell)))
    }

    fn position_of_cell(&self, cell: usize, among: &[usize]) -> Option<&'static str> {
        let others: Vec<BoundingBox> =
            among.iter().filter(|&&other| other != cell).map(|&other| self.bounding_box(&[other])).collect();
        self.bounding_box(&[cell]).position_among(&others)
    }

    /// Whether regions are named by letter, and cells by coordinates.
    pub fn is_lettered(&self) -> bool {
        self.position.letters.is_some()
    }

    /// A name such as `region B (sum 8)`, if regions are named by letter and this region has a clue.
    fn region_by_letter(&self, region_index: usize) -> Option<String> {
        let region = &self.position.regions[region_index];
        let letter = self
            .position
            .letters?
            .get(self.position.board.region_of(self.position.coordinates(region.cells[0]))?)?;
        let rule = match region.clue {
            Clue::Sum(total) => format!("sum {total}"),
            Clue::Less(total) => format!("sum under {total}"),
            Clue::Greater(total) => format!("sum over {total}"),
            Clue::Equals => "all equal".to_owned(),
            Clue::Unequal => "all different".to_owned(),
            Clue::Empty => return None,
        };
        Some(format!("region {letter} ({rule})"))
    }

    /// A name such as `cell (0,1)` or, if the cell is a whole region, `region B (sum 4) at (0,1)`.
    fn cell_by_coordinates(&self, cell: usize) -> String {
        let place = self.position.coordinates(cell);
        let whole = self.region_by_letter(self.position.region_of[cell]);
        let whole = whole.filter(|_| self.position.region(cell).cells.len() == 1);
        whole.map_or_else(|| format!("cell {place}"), |region| format!("{region} at {place}"))
    }

    /// A name such as `the 8`, `the top =` or `the three-cell 9`, if any such name is unambiguous.
    fn region_in_words(&self, region_index: usize) -> Option<String> {
        if self.is_lettered() {
            return self.region_by_letter(region_index);
        }
        let regions = &self.position.regions;
        let region = &regions[region_index];
        let same_clue = || {
            regions
                .iter()
                .enumerate()
                .filter(|&(other, other_region)| other != region_index && other_region.clue == region.clue)
        };
        let bounding_boxes: Vec<BoundingBox> =
            same_clue().map(|(_, other_region)| self.bounding_box(&other_region.cells)).collect();
        if bounding_boxes.is_empty() {
            return Some(format!("the {}", region.clue));
        }
        let size = region.cells.len();
        let by_size = || {
            same_clue()
                .all(|(_, other_region)| other_region.cells.len() != size)
                .then(|| format!("{}-cell", count_in_words(size)))
        };
        let bounding_box = self.bounding_box(&region.cells);
        let board = BoundingBox::of(self.position.board.cells().iter().copied());
        let side_word =
            bounding_box.position_among(&bounding_boxes).filter(|word| bounding_box.suits(word, board));
        let word = side_word.map(str::to_owned).or_else(by_size)?;
        Some(format!("the {word} {}", region.clue))
    }

    /// Whether the name of a region says how many cells it has.
    pub fn name_gives_size(&self, region_index: usize) -> bool {
        self.region_in_words(region_index).is_some_and(|name| name.contains("-cell "))
    }

    pub fn region(&self, region_index: usize) -> String {
        let region = &self.position.regions[region_index];
        if region.clue == Clue::Empty {
            return list(region.uncovered.iter().map(|&cell| self.cell(cell)), "and");
        }
        self.region_in_words(region_index).unwrap_or_else(|| {
            format!("the {} at {}", region.clue, self.position.coordinates(region.cells[0]))
        })
    }

    /// A word that picks out a cell within its region, such as `left` or `empty`.
    fn word_for_cell(&self, cell: usize) -> Option<&'static str> {
        let region = self.position.region(cell);
        self.position_of_cell(cell, &region.cells).or((region.uncovered == [cell]).then_some("empty"))
    }

    /// The name of a free cell, or of a cell that has a clue to itself, if it can be named without another cell.
    fn standalone_name(&self, cell: usize) -> Option<String> {
        let position = self.position;
        if position.region(cell).clue != Clue::Empty {
            return self
                .region_in_words(position.region_of[cell])
                .filter(|_| position.region(cell).cells.len() == 1);
        }
        let free_cells: Vec<usize> =
            (0..position.cell_count()).filter(|&other| position.region(other).clue == Clue::Empty).collect();
        match free_cells[..] {
            [_] => Some("the free cell".to_owned()),
            // Free cells lie far apart, where "top-right" or "middle" would be taken for a place on the board.
            _ => {
                let word = self
                    .position_of_cell(cell, &free_cells)
                    .filter(|word| !word.contains('-') && *word != "middle");
                word.map(|word| format!("the {word} free cell"))
            }
        }
    }

    fn cell_in_words(&self, cell: usize) -> Option<String> {
        let position = self.position;
        let region = position.region(cell);
        let as_part = || {
            let whole =
                self.region_in_words(position.region_of[cell]).filter(|_| region.clue != Clue::Empty)?;
            Some(format!("the {} cell of {whole}", self.word_for_cell(cell)?))
        };
        let by_neighbour = || {
            let touching = (0..position.cell_count())
                .filter(|&other| position.coordinates(other).touches(position.coordinates(cell)));
            let noun = if region.clue == Clue::Empty { "free cell" } else { "cell" };
            let name = |other| {
                Some(format!(
                    "the {noun} just {} {}",
                    self.preposition(other, cell),
                    self.standalone_name(other)?
                ))
            };
            // A clue of one cell always goes by its own name, and a free cell is never located by another free
            // cell.
            let is_landmark = |&other: &usize| match region.clue {
                Clue::Empty => position.region(other).clue != Clue::Empty,
                _ => region.cells.len() > 1,
            };
            touching.filter(is_landmark).filter_map(name).min_by_key(|name| word_count(name))
        };
        self.standalone_name(cell).or_else(as_part).or_else(by_neighbour)
    }

    pub fn cell(&self, cell: usize) -> String {
        if self.is_lettered() {
            return self.cell_by_coordinates(cell);
        }
        let region = self.position.region(cell);
        self.cell_in_words(cell).unwrap_or_else(|| match region.clue {
            Clue::Empty => format!("the free cell at {}", self.position.coordinates(cell)),
            _ if region.cells.len() == 1 => self.region(self.position.region_of[cell]),
            _ => format!("cell {}", self.position.coordinates(cell)),
        })
    }

    /// The name of a cell whose region has just been named, such as `its left cell`.
    pub fn within(&self, cell: usize) -> String {
        self.word_for_cell(cell).filter(|_| !self.is_lettered()).map_or_else(
            || format!("cell {}", self.position.coordinates(cell)),
            |part| format!("its {part} cell"),
        )
    }

    /// A list of cells, in which all the uncovered cells of a region are named as that region.
    pub fn cells(&self, cells: &[usize]) -> String {
        let mut names: Vec<String> = Vec::new();
        for &cell in cells {
            let region = self.position.region(cell);
            let is_whole = region.uncovered.len() > 1
                && region.clue != Clue::Empty
                && region.uncovered.iter().all(|cell| cells.contains(cell));
            let name = if is_whole { self.region(self.position.region_of[cell]) } else { self.cell(cell) };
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
        let [from, to] = [from, to].map(|cell| self.position.coordinates(cell));
        match (to.row.cmp(&from.row), to.column < from.column) {
            (std::cmp::Ordering::Less, _) => "above",
            (std::cmp::Ordering::Greater, _) => "below",
            (_, true) => "to the left",
            (_, false) => "to the right",
        }
    }

    /// The direction of a neighbour, as in `to pair upward`.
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
        let region = self.position.region(to);
        let direction = self.direction(from, to).replace("the", "its");
        match region.clue {
            Clue::Empty => format!("the free cell {direction}"),
            clue if region.cells.len() == 1 => format!("the {clue} {direction}"),
            _ => match direction.strip_prefix("to its ") {
                Some(side) => format!("its {side} neighbour"),
                None => format!("the cell {direction}"),
            },
        }
    }

    /// The cells of an edge, the cell with the shorter name first.
    pub fn ordered_cells(&self, edge: usize) -> [usize; 2] {
        let mut cells = self.position.edges[edge];
        cells.sort_by_cached_key(|&cell| {
            (self.cell_in_words(cell).map_or(usize::MAX, |name| word_count(&name)), cell)
        });
        cells
    }

    /// The name of the region that a domino on this edge would complete, if there is one.
    pub fn region_filled_by(&self, edge: usize) -> Option<String> {
        let [first, second] = self.position.edges[edge];
        let region = self.position.region(first);
        let fills =
            region.clue != Clue::Empty && region.uncovered.len() == 2 && region.uncovered.contains(&second);
        let rest = if region.placed.is_empty() { "" } else { "the rest of " };
        fills.then(|| format!("{rest}{}", self.region(self.position.region_of[first])))
    }
}
