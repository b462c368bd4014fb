//! One deduction as data: what it claims, by which reason, and from which earlier ones.

use crate::Rule;
use crate::pips::model::Laying;

/// A note's place in its [`Knowledge`](super::knowledge::Knowledge). It rests only on earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NoteId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// No free cell shows this face.
    Nowhere(u8),
    NotFace {
        cell: usize,
        face: u8,
    },
    Shows {
        cell: usize,
        face: u8,
    },
    /// No domino covers this edge.
    NotPair(usize),
    /// One domino covers this edge.
    Paired(usize),
    /// The kind is not on the edge, either way round.
    Barred {
        kind: usize,
        edge: usize,
    },
    /// The kind is on the edge, one way round or the other.
    Holds {
        kind: usize,
        edge: usize,
    },
    NotLaying(Laying),
    Lies(Laying),
    /// What was supposed cannot be.
    Clash,
}

/// A bound on the faces of a group of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bound {
    /// The clue of a zone.
    Clue(usize),
    /// A zone's total, against the highest and lowest halves in the tray.
    Halves(usize),
    /// The pips that the exact sums leave for the other zones.
    Leftover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    /// The player wrote it.
    Written,
    Supposed,
    /// The tray has no half with this face.
    Absent(u8),
    /// The clue of a zone, with nothing known of its free cells.
    Glance(usize),
    Bound(Bound),
    /// The clue of a zone bars a domino from lying wholly inside it.
    Inside(usize),
    /// No domino can bring the face to this cell.
    Reach(usize),
    /// No domino fits this edge.
    NoFit(usize),
    /// This cell has one neighbour left.
    OnePartner(usize),
    /// One kind fits this edge, which must be covered.
    Fills(usize),
    /// One kind, on one edge, can cover this cell.
    Covers(usize),
    /// This kind has only as many places as copies.
    OnePlace(usize),
    /// Every copy of this kind has its place.
    UsedUp(usize),
    /// The domino cannot lie the other way round.
    Turn,
    /// The tray has too few of a face to fill this `=` zone.
    Alike(usize),
    /// The tray has too few of a face to put one on both cells of this exact sum.
    Twins(usize),
    /// A zone cannot make its total without every spare half with this face.
    Demand {
        zone: usize,
        face: u8,
    },
    /// Every half with this face is needed elsewhere.
    Spent(u8),
    /// Only as many cells can take this face as there are halves with it.
    Wanted(u8),
    /// A domino on this edge would leave cells that cannot be tiled.
    Parity(usize),
    /// Every face is ruled out for this cell.
    Blank(usize),
    /// Supposing the opposite leads to a clash.
    WhatIf {
        supposition: NoteId,
        clash: NoteId,
        rule: Rule,
    },
}

impl Reason {
    pub fn rule(self) -> Rule {
        match self {
            Self::Glance(_) | Self::Bound(Bound::Clue(_)) | Self::Inside(_) => Rule::Region,
            Self::OnePlace(_) | Self::UsedUp(_) => Rule::Domino,
            Self::Bound(Bound::Halves(_)) | Self::Alike(_) | Self::Spent(_) | Self::Wanted(_) => Rule::Tray,
            Self::Bound(Bound::Leftover) => Rule::Leftover,
            Self::Parity(_) => Rule::Parity,
            // Each of these two is a what-if of one round, said without the supposing.
            Self::Twins(_) | Self::Demand { .. } => Rule::WhatIf,
            Self::WhatIf { rule, .. } => rule,
            _ => Rule::Cell,
        }
    }

    /// About the words that it takes to tell, and more where it is hard to spot or to check. These weights
    /// alone decide which move is the easiest, and by which reasons.
    pub fn weight(self, premises: usize) -> u32 {
        // A reason that surveys the board grows with all that it has to dismiss.
        let survey = premises as u32;
        match self {
            Self::Written | Self::Supposed | Self::Turn => 0,
            Self::Glance(_) | Self::Inside(_) | Self::UsedUp(_) => 3,
            Self::Absent(_) => 4,
            Self::Fills(_) | Self::Blank(_) => 5,
            Self::OnePartner(_) => 7,
            Self::Bound(Bound::Clue(_)) => 10,
            Self::OnePlace(_) => 6 + survey,
            Self::Alike(_) => 10,
            Self::Twins(_) => 15,
            Self::Demand { .. } => 45,
            Self::Covers(_) => 10 + survey,
            Self::NoFit(_) | Self::Spent(_) => 12,
            Self::Wanted(_) => 12 + survey,
            Self::Reach(_) => 20,
            Self::Parity(_) => 20,
            Self::Bound(Bound::Halves(_)) => 20,
            Self::WhatIf { .. } => 20,
            Self::Bound(Bound::Leftover) => 50,
        }
    }
}

/// The different reasons in a proof, in order, each with its weight. One that serves twice is told once,
/// so it counts once.
#[derive(Clone, Default)]
pub(super) struct Support(Vec<(Reason, u32)>);

impl Support {
    pub fn weight(&self) -> u32 {
        self.0.iter().map(|&(_, weight)| weight).sum()
    }

    fn find(&self, reason: Reason) -> Result<usize, usize> {
        self.0.binary_search_by_key(&reason, |&(reason, _)| reason)
    }

    pub fn add(&mut self, reason: Reason, weight: u32) {
        match self.find(reason) {
            Ok(at) => self.0[at].1 = self.0[at].1.max(weight),
            Err(at) => self.0.insert(at, (reason, weight)),
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        other.0.iter().for_each(|&(reason, weight)| self.add(reason, weight));
    }

    /// The weight that absorbing another would add.
    pub fn added_by(&self, other: &Self) -> u32 {
        other.0.iter().filter(|&&(reason, _)| self.find(reason).is_err()).map(|&(_, weight)| weight).sum()
    }
}

#[derive(Clone)]
pub(super) struct Note {
    pub claim: Claim,
    pub reason: Reason,
    pub needs: Vec<NoteId>,
    pub support: Support,
    /// The length of the longest chain that ends here.
    pub depth: u32,
    /// How hard it is to see. It is higher than that of every note that it needs.
    pub cost: u32,
}
