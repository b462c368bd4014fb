//! Names for regions, cells and dominoes.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Clue, Domino};

use super::position::PositionView;
use crate::deduction::{Deduction, sentences, size};
use crate::reason::Quantity;
use crate::reason::pips::{Heading, Name, Qualifier};

/// How cells are referred to. A reader who has a list of lettered regions always gets coordinates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NameStyle {
    /// As a person points: `the left cell of region 8`. It is the easiest for a few cells.
    Words,
    /// `(2,3)`. In a long argument, names in words would bury the reasoning.
    Coordinates,
}

/// Whether an argument, as told with coordinates, is short enough to name its cells in words.
pub(super) fn suits_words(steps: &[Deduction]) -> bool {
    sentences(steps).count() <= 3 || size(steps) <= 40
}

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

    /// Whether a qualifier is also true of this box's place on the whole `board`, which is how a reader understands
    /// a word for a corner. Other qualifiers always suit.
    fn suits(self, qualifier: Qualifier, board: Self) -> bool {
        let is_high = self.top + self.bottom < board.top + board.bottom;
        let is_left = self.left + self.right < board.left + board.right;
        match qualifier {
            Qualifier::TopLeft => is_high && is_left,
            Qualifier::TopRight => is_high && !is_left,
            Qualifier::BottomLeft => !is_high && is_left,
            Qualifier::BottomRight => !is_high && !is_left,
            _ => true,
        }
    }

    /// The side on which this box lies clear of all the `others`. If two sides would do, the wider gap is easier to
    /// see.
    fn side_among(self, others: &[Self]) -> Option<Qualifier> {
        let gap =
            |apart: &dyn Fn(&Self) -> Option<u32>| others.iter().map(apart).min().flatten().unwrap_or(0);
        let sides = [
            (Qualifier::Right, gap(&|other| self.left.checked_sub(other.right))),
            (Qualifier::Left, gap(&|other| other.left.checked_sub(self.right))),
            (Qualifier::Bottom, gap(&|other| self.top.checked_sub(other.bottom))),
            (Qualifier::Top, gap(&|other| other.top.checked_sub(self.bottom))),
        ];
        sides.into_iter().filter(|&(_, gap)| gap > 0).max_by_key(|&(_, gap)| gap).map(|(side, _)| side)
    }

    /// A side, a corner or the middle, if that distinguishes this box from the `others` beyond doubt.
    fn position_among(self, others: &[Self]) -> Option<Qualifier> {
        let top = others.iter().all(|other| self.bottom <= other.top);
        let bottom = others.iter().all(|other| self.top >= other.bottom);
        let left = others.iter().all(|other| self.right <= other.left);
        let right = others.iter().all(|other| self.left >= other.right);
        let is_between = |before: &Self, after: &Self| {
            before.bottom < self.top && self.bottom < after.top
                || before.right < self.left && self.right < after.left
        };
        let places = [
            (Qualifier::TopLeft, top && left),
            (Qualifier::TopRight, top && right),
            (Qualifier::BottomLeft, bottom && left),
            (Qualifier::BottomRight, bottom && right),
            (Qualifier::Middle, matches!(others, [a, b] if is_between(a, b) || is_between(b, a))),
        ];
        self.side_among(others).or_else(|| places.into_iter().find_map(|(place, fits)| fits.then_some(place)))
    }
}

pub(super) struct Names<'a> {
    position: &'a PositionView<'a>,
    style: NameStyle,
}

impl<'a> Names<'a> {
    pub fn new(position: &'a PositionView<'a>, style: NameStyle) -> Self {
        Self { position, style: if position.letters.is_some() { NameStyle::Coordinates } else { style } }
    }

    pub fn is_in_words(&self) -> bool {
        self.style == NameStyle::Words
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

    pub fn dominoes(&self, kinds: &[usize]) -> Vec<Domino> {
        kinds.iter().map(|&kind| self.domino(kind)).collect()
    }

    fn bounding_box(&self, cells: &[usize]) -> BoundingBox {
        BoundingBox::of(cells.iter().map(|&cell| self.position.coordinates(cell)))
    }

    fn boxes_of_others(&self, cell: usize, among: &[usize]) -> Vec<BoundingBox> {
        among.iter().filter(|&&other| other != cell).map(|&other| self.bounding_box(&[other])).collect()
    }

    fn region_by_letter(&self, region_index: usize) -> Option<Name> {
        let region = &self.position.regions[region_index];
        let first = self.position.coordinates(region.cells[0]);
        let letter = self.position.letters?.get(self.position.board.region_of(first)?)?.clone();
        let rule = match region.clue {
            Clue::Sum(_) => "sum",
            Clue::Less(_) => "less",
            Clue::Greater(_) => "greater",
            Clue::Equals => "equals",
            Clue::Unequal => "unequal",
            Clue::Empty => return None,
        };
        let target = region.clue.target().unwrap_or(0);
        Some(Name::LetteredRegion {
            letter,
            rule: rule.to_owned(),
            target,
            cell: (region.cells.len() == 1).then_some(first),
        })
    }

    /// What tells a region from others with the same clue; `None` if there are no others.
    fn region_qualifier(&self, region_index: usize) -> Option<Qualifier> {
        let regions = &self.position.regions;
        let region = &regions[region_index];
        let alike = || {
            let others = regions.iter().enumerate().filter(|&(other, _)| other != region_index);
            others.map(|(_, other)| other).filter(|other| other.clue == region.clue)
        };
        alike().next()?;
        let own = self.bounding_box(&region.cells);
        let others: Vec<BoundingBox> = alike().map(|other| self.bounding_box(&other.cells)).collect();
        let board = BoundingBox::of(self.position.board.cells().iter().copied());
        let place = own.position_among(&others).filter(|&place| own.suits(place, board));
        let has_own_size = alike().all(|other| other.cells.len() != region.cells.len());
        Some(place.unwrap_or(if has_own_size { Qualifier::Size } else { Qualifier::At }))
    }

    pub fn region(&self, region_index: usize) -> Name {
        let region = &self.position.regions[region_index];
        match (region.clue, &region.uncovered[..]) {
            (Clue::Empty, &[cell]) => self.cell(cell),
            (Clue::Empty, cells) => Name::Cells { cells: self.cells(cells) },
            (clue, _) => self.region_by_letter(region_index).unwrap_or_else(|| Name::Region {
                clue,
                has_target: region.has_total(),
                cell: self.position.coordinates(region.cells[0]),
                size: Quantity(region.cells.len()),
                qualifier: self.region_qualifier(region_index),
            }),
        }
    }

    pub fn regions(&self, regions: &[usize]) -> Vec<Name> {
        regions.iter().map(|&region| self.region(region)).collect()
    }

    /// The name of a region's uncovered cells: the region, or the rest of it.
    pub fn uncovered_part(&self, region_index: usize) -> Name {
        let name = self.region(region_index);
        if self.position.regions[region_index].placed.is_empty() {
            name
        } else {
            Name::Rest { region: Box::new(name) }
        }
    }

    /// What picks out a cell within its region, if names are in words.
    fn cell_qualifier(&self, cell: usize) -> Option<Qualifier> {
        let region = self.position.region(cell);
        let place = self.bounding_box(&[cell]).position_among(&self.boxes_of_others(cell, &region.cells));
        place.or((region.uncovered == [cell]).then_some(Qualifier::Empty)).filter(|_| self.is_in_words())
    }

    fn free_cell(&self, cell: usize) -> Name {
        let position = self.position;
        let free: Vec<usize> =
            (0..position.cell_count()).filter(|&other| position.region(other).clue == Clue::Empty).collect();
        // Free cells lie far apart, where a corner or the middle would be taken for a place on the board.
        let side = self.bounding_box(&[cell]).side_among(&self.boxes_of_others(cell, &free));
        let qualifier = (free.len() > 1).then(|| side.unwrap_or(Qualifier::At));
        Name::FreeCell { cell: position.coordinates(cell), qualifier }
    }

    pub fn cell(&self, cell: usize) -> Name {
        let region_index = self.position.region_of[cell];
        let region = &self.position.regions[region_index];
        let place = self.position.coordinates(cell);
        let by_coordinates = Name::Cell { cell: place };
        if region.clue == Clue::Empty {
            return if self.is_in_words() { self.free_cell(cell) } else { by_coordinates };
        }
        let whole = self.region(region_index);
        match (&whole, self.cell_qualifier(cell)) {
            (Name::Region { qualifier: Some(_), .. }, _) if !self.is_in_words() => by_coordinates,
            _ if region.cells.len() == 1 => whole,
            (Name::Region { qualifier: Some(Qualifier::At), .. }, _) | (_, None) => by_coordinates,
            (_, Some(qualifier)) => {
                Name::CellOfRegion { cell: place, qualifier, region: Some(Box::new(whole)) }
            }
        }
    }

    /// The name of a cell whose region has just been named, such as `its left cell`.
    pub fn within(&self, cell: usize) -> Name {
        let place = self.position.coordinates(cell);
        self.cell_qualifier(cell).map_or(Name::Cell { cell: place }, |qualifier| Name::CellOfRegion {
            cell: place,
            qualifier,
            region: None,
        })
    }

    /// A list of cells, in which all the uncovered cells of a region are named as that region.
    pub fn cells(&self, cells: &[usize]) -> Vec<Name> {
        let mut names = Vec::new();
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
        names
    }

    pub fn heading(&self, from: usize, to: usize) -> Heading {
        let [from, to] = [from, to].map(|cell| self.position.coordinates(cell));
        match (to.row.cmp(&from.row), to.column < from.column) {
            (std::cmp::Ordering::Less, _) => Heading::Up,
            (std::cmp::Ordering::Greater, _) => Heading::Down,
            (_, true) => Heading::Left,
            (_, false) => Heading::Right,
        }
    }

    /// A neighbour of a cell that has just been named, such as `region 4 below`.
    pub fn partner(&self, from: usize, to: usize) -> Name {
        if !self.is_in_words() {
            return self.cell(to);
        }
        let region = self.position.region(to);
        let clue = Some(region.clue).filter(|_| region.is_one_cell_total());
        Name::Neighbour { cell: self.position.coordinates(to), heading: self.heading(from, to), clue }
    }

    /// The cells of an edge, the cell that is easier to point out first.
    pub fn ordered_cells(&self, edge: usize) -> [usize; 2] {
        let mut cells = self.position.edges[edge];
        cells.sort_by_cached_key(|&cell| match self.cell(cell) {
            Name::Region { qualifier: None, .. } | Name::FreeCell { qualifier: None, .. } => (0, cell),
            Name::Cell { .. } | Name::Region { qualifier: Some(Qualifier::At), .. } => (3, cell),
            Name::FreeCell { qualifier: Some(Qualifier::At), .. } => (3, cell),
            Name::CellOfRegion { .. } => (2, cell),
            _ => (1, cell),
        });
        cells
    }

    /// The name of the region, or the rest of a region, that a domino on this edge would complete.
    pub fn region_filled_by(&self, edge: usize) -> Option<Name> {
        let [first, second] = self.position.edges[edge];
        let region = self.position.region(first);
        let fills =
            region.clue != Clue::Empty && region.uncovered.len() == 2 && region.uncovered.contains(&second);
        let name = fills.then(|| self.uncovered_part(self.position.region_of[first]));
        // Two coordinates are shorter than the rest of a region.
        name.filter(|_| self.is_in_words() || region.placed.is_empty())
    }
}
