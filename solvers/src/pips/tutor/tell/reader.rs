//! What the reader knows at each sentence. A proof rests on as little as it can, but its figures are those that
//! the reader would work out, from all that they have been told.

use rustc_hash::FxHashSet;

use super::faces::Fate;
use super::{Point, Teller};
use crate::pips::model::Laying;
use crate::pips::sets::Faces;
use crate::pips::tutor::knowledge::Item;
use crate::pips::tutor::note::{Bound, Claim, NoteId};
use crate::pips::tutor::table::Table;
use crate::words::{clauses, grouped};

#[derive(Clone)]
pub(super) struct Reader {
    pub faces: Vec<Faces>,
    /// The same, by only those things told that rest on nothing supposed or worked out.
    pub evident: Vec<Faces>,
    /// All else that has been said, or is obvious from it.
    pub items: FxHashSet<Item>,
    pub told: FxHashSet<NoteId>,
    /// How many suppositions they hold in mind.
    pub depth: usize,
    /// Whether they have been through a what-if since the last of those.
    pub has_supposed: bool,
    /// The notes of the last sentence, from which the next may go on with "so".
    pub latest: Vec<NoteId>,
    /// Each face that a zone has been said to refuse.
    pub refusals: Vec<(u8, usize)>,
    /// Cells that are down to one face, though no sentence has said so.
    pub unsaid: Vec<usize>,
    /// The sentences about the rest of a zone that they have heard.
    pub reminders: Vec<String>,
    pub has_leftover: bool,
    /// Whether a contradiction has been put before them, so that the rest of its proof needs no telling.
    pub is_stuck: bool,
}

impl Reader {
    /// One who has read the clues of one cell, and the numbers that are written.
    pub fn new(table: &Table) -> Self {
        let seen = |cell: usize| match table.written[cell] {
            Some(face) => Faces::only(face),
            None if table.zone(cell).is_label() => table.at_a_glance(cell),
            None => table.faces,
        };
        let faces: Vec<Faces> = (0..table.cell_count()).map(seen).collect();
        Self {
            evident: faces.clone(),
            faces,
            items: FxHashSet::default(),
            told: FxHashSet::default(),
            depth: 0,
            has_supposed: false,
            latest: Vec::new(),
            refusals: Vec::new(),
            unsaid: Vec::new(),
            reminders: Vec::new(),
            has_leftover: false,
            is_stuck: false,
        }
    }

    /// Returns from a supposition, with what was said `within` it that does not rest on it.
    pub fn keep_from(&mut self, within: Self) {
        self.faces.iter_mut().zip(&within.evident).for_each(|(faces, &evident)| *faces = *faces & evident);
        self.evident = within.evident;
        self.has_leftover = within.has_leftover;
        self.has_supposed = true;
    }
}

impl Teller<'_> {
    pub(super) fn learn(&mut self, note: NoteId) {
        let claim = self.notes[note].claim;
        self.notes.narrow(&mut self.reader.faces, claim);
        if matches!(claim, Claim::Nowhere(_)) {
            self.notes.narrow(&mut self.reader.evident, claim);
        }
        // Why the move lies the way round that it does has yet to be told.
        if let Claim::Holds { kind, edge } = claim
            && Some(note) != self.placing
        {
            let faces = &mut self.reader.faces;
            let is_possible =
                |halves: &[(usize, u8); 2]| halves.iter().all(|&(cell, face)| faces[cell].contains(face));
            let ways: Vec<_> = self
                .table
                .turns(kind, edge)
                .map(|laying| self.table.halves(laying))
                .filter(is_possible)
                .collect();
            for cell in self.table.edges[edge].into_iter().filter(|_| !ways.is_empty()) {
                faces[cell] =
                    ways.iter().flatten().filter(|&&(at, _)| at == cell).map(|&(_, face)| face).collect();
            }
        }
        self.reader.items.extend(self.notes.items_of(match claim {
            Claim::Lies(Laying { kind, edge, .. }) => Claim::Holds { kind, edge },
            _ => claim,
        }));
        self.reader.told.insert(note);
    }

    /// Whether the reader knows all that a note claims. What is on the board is told in silence, and so cited.
    pub(super) fn is_no_news(&self, note: NoteId) -> bool {
        let is_known = |item: Item| match item {
            Item::NotFace { cell, face } => !self.reader.faces[cell].contains(face),
            Item::Goal | Item::Move(_) => false,
            _ => self.reader.items.contains(&item),
        };
        !self.is_seen(note) && self.notes.items_of(self.notes[note].claim).into_iter().all(is_known)
    }

    /// Tells the reader that a cell has `lost` some faces, by a reason that leaves it those `allowed`.
    pub(super) fn announce(&mut self, cell: usize, allowed: Faces, lost: Faces) -> Fate {
        let left = self.reader.faces[cell] & allowed & !lost;
        // Where none is left, what the reason itself asks for shows the contradiction best.
        let fate = Fate::of(if left.is_empty() { self.table.faces & allowed & !lost } else { left }, lost);
        self.reader.faces[cell] = self.reader.faces[cell] & fate.faces();
        self.reader.unsaid.retain(|&other| other != cell);
        fate
    }

    /// The faces of each cell by a point's premises and all that the reader knows. Where those two clash, which
    /// is a contradiction yet to be pointed out, it goes by the premises.
    pub(super) fn outlook(&self, point: &Point) -> Vec<Faces> {
        let view = self.notes.view(point.needs.iter().copied());
        let narrowed =
            |(faces, &known): (Faces, &Faces)| if (faces & known).is_empty() { faces } else { faces & known };
        view.into_iter().zip(&self.reader.faces).map(narrowed).collect()
    }

    /// The edges on which a cell may still pair, as far as a point's premises or the reader know.
    pub(super) fn open_edges(&self, cell: usize, point: &Point) -> Vec<usize> {
        let parted = self.notes.parted_by(&point.needs);
        let is_open =
            |edge: &usize| !parted.contains(edge) && !self.reader.items.contains(&Item::NotPair(*edge));
        self.table.around[cell].iter().copied().filter(is_open).collect()
    }

    /// A contradiction in what the reader knows already, with the cells to look at.
    pub(super) fn plain_clash(&self) -> Option<(String, Vec<usize>)> {
        let table = self.table;
        let faces = &self.reader.faces;
        if let Some(&cell) = table.free.iter().find(|&&cell| faces[cell].is_empty()) {
            return Some((self.blank(cell), vec![cell]));
        }
        let broken = (0..table.zones.len()).find(|&zone| Bound::Clue(zone).fails(table, faces))?;
        Some((self.broken_clue(broken, faces), table.zones[broken].cells.clone()))
    }

    pub(super) fn stranded(&self, cell: usize) -> String {
        format!("{} would have no neighbour left to pair with", self.names.cell(cell))
    }

    pub(super) fn blank(&self, cell: usize) -> String {
        format!("that leaves no number for {}", self.names.cell(cell))
    }

    /// Says of each cell that has come down to one face unremarked, which face that is.
    pub(super) fn catch_up(&mut self) -> Option<String> {
        let unsaid = std::mem::take(&mut self.reader.unsaid);
        let by_face = grouped(unsaid.into_iter().map(|cell| (Fate::Is(self.reader.faces[cell]), cell)));
        let clause =
            |(fate, cells): (Fate, Vec<usize>)| format!("{} for {}", fate.amount(), self.names.cells(&cells));
        let left: Vec<String> = by_face.into_iter().map(clause).collect();
        (!left.is_empty()).then(|| format!("by now, that leaves only {}", clauses(&left)))
    }
}
