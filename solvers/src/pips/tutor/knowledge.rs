//! All that has been worked out from a position, with the cheapest proof of each thing.

use std::ops::Index;

use super::note::{Bound, Claim, Note, NoteId, Reason, Support};
use super::table::Table;
use crate::pips::model::Laying;
use crate::pips::sets::{FACES, Faces};

/// What each link of a chain adds to its cost, besides the weight of its reason.
pub(super) const COST_OF_A_LINK: u32 = 2;

/// For each thing that can be known, the cheapest note that shows it. A note also stands for what is
/// obvious from it: that a cell shows 4 is the note against each other face.
#[derive(Clone)]
pub(super) struct Ledger {
    best: Vec<Option<NoteId>>,
    /// For each edge, the last note that bears on what may lie there.
    latest: Vec<NoteId>,
    /// Whether something is supposed, so that the goal is a clash and not a move.
    pub is_supposing: bool,
}

/// A line of the [`Ledger`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Item {
    /// The cheapest move, or the cheapest clash.
    Goal,
    /// The cheapest move on this edge.
    Move(usize),
    NotFace {
        cell: usize,
        face: u8,
    },
    NotPair(usize),
    Paired(usize),
    Holds {
        kind: usize,
        edge: usize,
    },
    NotLaying(Laying),
}

#[derive(Clone)]
pub(super) struct Knowledge<'a> {
    pub table: &'a Table<'a>,
    pub ledger: Ledger,
    notes: Vec<Note>,
    /// The notes before this one have been through every reason already.
    pub fresh: NoteId,
}

impl Index<NoteId> for Knowledge<'_> {
    type Output = Note;

    fn index(&self, id: NoteId) -> &Note {
        &self.notes[id.0 as usize]
    }
}

impl<'a> Knowledge<'a> {
    /// Knows what the player wrote, and which faces the tray lacks.
    pub fn new(table: &'a Table<'a>) -> Self {
        let lines = 1 + table.cell_count() * FACES + table.edges.len() * (3 + 3 * table.dominoes.len());
        let ledger = Ledger {
            best: vec![None; lines],
            latest: vec![NoteId(0); table.edges.len()],
            is_supposing: false,
        };
        let mut this = Self { table, ledger, notes: Vec::new(), fresh: NoteId(0) };
        for &cell in &table.free {
            if let Some(face) = table.written[cell] {
                this.offer(Claim::Shows { cell, face }, Reason::Written, Vec::new());
            }
        }
        for face in table.faces.iter().filter(|&face| table.supply[usize::from(face)] == 0) {
            this.offer(Claim::Nowhere(face), Reason::Absent(face), Vec::new());
        }
        this
    }

    pub fn next_id(&self) -> NoteId {
        NoteId(self.notes.len() as u32)
    }

    fn line(&self, item: Item) -> usize {
        let edges = self.table.edges.len();
        let by_edge = |row: usize, edge: usize| 1 + self.table.cell_count() * FACES + row * edges + edge;
        match item {
            Item::Goal => 0,
            Item::NotFace { cell, face } => 1 + cell * FACES + usize::from(face),
            Item::NotPair(edge) => by_edge(0, edge),
            Item::Paired(edge) => by_edge(1, edge),
            Item::Holds { kind, edge } => by_edge(3 + 3 * kind, edge),
            Item::Move(edge) => by_edge(2, edge),
            Item::NotLaying(Laying { kind, turn, edge }) => by_edge(4 + 3 * kind + turn, edge),
        }
    }

    pub fn get(&self, item: Item) -> Option<NoteId> {
        self.ledger.best[self.line(item)]
    }

    /// The faces of a cell that no note rules out.
    pub fn faces(&self, cell: usize) -> Faces {
        self.table.faces.iter().filter(|&face| self.get(Item::NotFace { cell, face }).is_none()).collect()
    }

    /// The notes that rule out these faces of a cell, as far as there are any.
    pub fn against(&self, cell: usize, faces: Faces) -> impl Iterator<Item = NoteId> {
        (faces & self.table.faces).iter().filter_map(move |face| self.get(Item::NotFace { cell, face }))
    }

    /// Each cell's faces as far as these notes alone rule them out.
    pub fn view(&self, notes: impl IntoIterator<Item = NoteId>) -> Vec<Faces> {
        let mut view = vec![self.table.faces; self.table.cell_count()];
        notes.into_iter().for_each(|note| self.narrow(&mut view, self[note].claim));
        view
    }

    /// Takes from a view the faces that a claim rules out.
    pub fn narrow(&self, view: &mut [Faces], claim: Claim) {
        match claim {
            Claim::Nowhere(face) => view.iter_mut().for_each(|faces| *faces = *faces & !Faces::only(face)),
            Claim::NotFace { cell, face } => view[cell] = view[cell] & !Faces::only(face),
            Claim::Shows { cell, face } => view[cell] = view[cell] & Faces::only(face),
            Claim::Lies(laying) => {
                for (cell, face) in self.table.halves(laying) {
                    self.narrow(view, Claim::Shows { cell, face });
                }
            }
            _ => {}
        }
    }

    /// The cost that a new proof of an item has to beat to be of any use.
    pub fn ceiling(&self, item: Item) -> u32 {
        let cost = |item| self.get(item).map_or(u32::MAX, |note| self[note].cost);
        // A cost is a rough count of words, so moves that come close are kept, to be compared as they are told.
        let goal = cost(Item::Goal);
        let goal = if self.ledger.is_supposing { goal } else { goal.saturating_add(goal / 3) };
        if matches!(item, Item::Goal) { goal } else { cost(item).min(goal) }
    }

    /// Whether a proof from these notes would be new, and could be cheaper than `ceiling`.
    pub fn is_promising(&self, needs: &[NoteId], ceiling: u32) -> bool {
        self.is_new(needs.iter().copied())
            && needs.iter().all(|&note| self[note].cost + COST_OF_A_LINK < ceiling)
    }

    pub fn is_new(&self, mut notes: impl Iterator<Item = NoteId>) -> bool {
        self.fresh == NoteId(0) || notes.any(|note| note >= self.fresh)
    }

    /// The notes of which any one rules out a laying.
    pub fn objections(&self, laying: Laying) -> [Option<NoteId>; 4] {
        let [first, second] = self.table.halves(laying).map(|(cell, face)| Item::NotFace { cell, face });
        [first, second, Item::NotPair(laying.edge), Item::NotLaying(laying)].map(|item| self.get(item))
    }

    pub fn is_possible(&self, laying: Laying) -> bool {
        self.objections(laying) == [None; 4]
    }

    /// Whether anything has been learnt about one of these edges since every reason was last tried.
    pub fn is_stirred(&self, edges: &[usize]) -> bool {
        self.is_new(edges.iter().map(|&edge| self.ledger.latest[edge]))
    }

    /// Drops, dearest first, each of `notes` without which the rest are still `enough`.
    pub fn fewest(&self, mut notes: Vec<NoteId>, enough: impl Fn(&[NoteId]) -> bool) -> Vec<NoteId> {
        if enough(&[]) {
            return Vec::new();
        }
        notes.sort_by_key(|&note| (self[note].cost, note));
        notes.dedup();
        for nth in (0..notes.len()).rev() {
            let dropped = notes.remove(nth);
            if !enough(&notes) {
                notes.insert(nth, dropped);
            }
        }
        notes
    }

    pub fn support_of(&self, needs: &[NoteId]) -> Support {
        let mut support = Support::default();
        needs.iter().for_each(|&note| support.absorb(&self[note].support));
        support
    }

    /// Keeps a deduction, if it is the cheapest way to something.
    pub fn offer(&mut self, claim: Claim, reason: Reason, mut needs: Vec<NoteId>) {
        needs.sort();
        needs.dedup();
        let mut support = self.support_of(&needs);
        let weight = match reason {
            // A clue of one cell is read, and not worked out.
            Reason::Glance(zone) if self.table.zones[zone].is_label() => 1,
            // A broken clue is the plainest of contradictions.
            Reason::Bound(Bound::Clue(_)) if claim == Claim::Clash => 2,
            // What is worked out within a what-if serves nothing else.
            Reason::WhatIf { clash, .. } => {
                reason.weight(0) + self[clash].cost.saturating_sub(support.weight())
            }
            _ => reason.weight(needs.len()),
        };
        support.add(reason, weight);
        let depth = needs.iter().map(|&note| self[note].depth + 1).max().unwrap_or(0);
        let cost = support.weight() + COST_OF_A_LINK * depth;
        if cost >= self.ceiling(Item::Goal) {
            return;
        }
        let id = self.next_id();
        let mut is_useful = reason == Reason::Supposed;
        for item in self.items_of(claim) {
            if self.get(item).is_none_or(|old| cost < self[old].cost) {
                let line = self.line(item);
                self.ledger.best[line] = Some(id);
                self.stir(item, id);
                is_useful = true;
            }
        }
        if is_useful {
            self.notes.push(Note { claim, reason, needs, support, depth, cost });
        }
    }

    fn stir(&mut self, item: Item, note: NoteId) {
        match item {
            Item::NotFace { cell, .. } => {
                self.table.around[cell].iter().for_each(|&edge| self.ledger.latest[edge] = note)
            }
            Item::NotPair(edge)
            | Item::Paired(edge)
            | Item::Holds { edge, .. }
            | Item::NotLaying(Laying { edge, .. }) => {
                self.ledger.latest[edge] = note;
            }
            Item::Goal | Item::Move(_) => {}
        }
    }

    /// Everything that a claim shows without further thought.
    pub fn items_of(&self, claim: Claim) -> Vec<Item> {
        let table = self.table;
        match claim {
            Claim::Clash => vec![Item::Goal],
            Claim::Nowhere(face) => table.free.iter().map(|&cell| Item::NotFace { cell, face }).collect(),
            Claim::NotFace { cell, face } => vec![Item::NotFace { cell, face }],
            Claim::Shows { cell, face } => {
                (table.faces & !Faces::only(face)).iter().map(|face| Item::NotFace { cell, face }).collect()
            }
            Claim::NotPair(edge) => vec![Item::NotPair(edge)],
            Claim::Paired(edge) => {
                table.rivals(edge).map(Item::NotPair).chain([Item::Paired(edge)]).collect()
            }
            Claim::Barred { kind, edge } => table.turns(kind, edge).map(Item::NotLaying).collect(),
            Claim::NotLaying(laying) => vec![Item::NotLaying(laying)],
            Claim::Holds { kind, edge } => {
                let mut items = self.items_of(Claim::Paired(edge));
                items.push(Item::Holds { kind, edge });
                items.extend(table.layings_on(edge).filter(|other| other.kind != kind).map(Item::NotLaying));
                if table.copies[kind] == 1 {
                    let elsewhere = table.open_edges.iter().filter(|&&other| other != edge);
                    items.extend(elsewhere.flat_map(|&other| table.turns(kind, other)).map(Item::NotLaying));
                }
                items
            }
            Claim::Lies(laying) if !self.ledger.is_supposing => vec![Item::Goal, Item::Move(laying.edge)],
            Claim::Lies(laying @ Laying { kind, edge, .. }) => {
                let shown = table.halves(laying).map(|(cell, face)| Claim::Shows { cell, face });
                shown
                    .into_iter()
                    .chain([Claim::Holds { kind, edge }])
                    .flat_map(|part| self.items_of(part))
                    .collect()
            }
        }
    }
}
