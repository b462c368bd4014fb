//! One deduction as data: what it claims, by which reason, and from which earlier notes.

use crate::Rule;
use crate::pips::model::EdgePlacement;
use crate::pips::sets::Faces;
use crate::reason::Argument;

/// The index of a note in its [`Knowledge`](super::knowledge::Knowledge). A note's premises all have lower
/// indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NoteId(pub u32);

/// What a note says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// No uncovered cell shows this face.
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
    KindNotOnEdge {
        kind: usize,
        edge: usize,
    },
    /// The kind is on the edge, one way round or the other.
    KindOnEdge {
        kind: usize,
        edge: usize,
    },
    NotPlacement(EdgePlacement),
    Placed(EdgePlacement),
    /// The supposition is impossible.
    Conflict,
}

/// A bound on the faces of a group of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bound {
    /// The clue of a region.
    Clue(usize),
    /// A region's total, against the highest and lowest halves in the tray.
    TrayHalves(usize),
    /// The pips that the exact sums leave for the other regions.
    Leftover,
}

/// Why a note's claim holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    /// The player wrote the number on the board.
    Written,
    Supposed,
    /// The tray has no half with this face.
    Absent(u8),
    /// The clue of a region, with nothing known of the region's uncovered cells.
    ClueAlone(usize),
    Bound(Bound),
    /// The clue of a region forbids a domino to lie wholly inside the region.
    Inside(usize),
    /// No domino can bring the face to this cell.
    UnreachableFace(usize),
    /// No domino fits this edge.
    NoFit(usize),
    /// This cell has one neighbour left.
    OnePartner(usize),
    /// One kind fits this edge, which must be covered.
    OnlyKind(usize),
    /// One kind, on one edge, can cover this cell.
    OnlyCover(usize),
    /// This kind fits only as many edges as it has copies.
    OnePlace(usize),
    /// Every copy of this kind has its edge.
    KindUsedUp(usize),
    /// No other kind can cover this cell.
    KindNeeded {
        kind: usize,
        cell: usize,
    },
    /// Every place that is left for this kind includes this cell.
    MustCover {
        kind: usize,
        cell: usize,
    },
    /// The domino cannot lie the other way round.
    Orientation,
    /// The tray has too few of a face to fill this `=` region.
    TooFewForEquals(usize),
    /// The tray has too few of a face to put one on both cells of this exact sum.
    TooFewForPair(usize),
    /// A region cannot make its total without every spare half with this face.
    NeedsAllSpare {
        region: usize,
        face: u8,
    },
    /// Every half with these faces is needed elsewhere.
    FacesUsedUp(Faces),
    /// Some `=` regions need a different face each, and only these faces are open to them.
    ShareOut(Faces),
    /// Only as many cells can take this face as there are halves with it.
    FaceForced(u8),
    /// A domino on this edge would leave cells that cannot be tiled.
    Parity(usize),
    /// Every face is ruled out for this cell.
    NoFaceLeft(usize),
    /// Supposing the opposite leads to a conflict.
    WhatIf {
        supposition: NoteId,
        conflict: NoteId,
        rule: Rule,
    },
}

impl Reason {
    pub fn rule(self) -> Rule {
        match self {
            Self::ClueAlone(_) | Self::Bound(Bound::Clue(_)) | Self::Inside(_) => Rule::Region,
            Self::OnePlace(_) | Self::KindUsedUp(_) | Self::KindNeeded { .. } | Self::MustCover { .. } => {
                Rule::Domino
            }
            Self::Bound(Bound::TrayHalves(_))
            | Self::TooFewForEquals(_)
            | Self::FacesUsedUp(_)
            | Self::ShareOut(_)
            | Self::FaceForced(_) => Rule::Tray,
            Self::Bound(Bound::Leftover) => Rule::Leftover,
            Self::Parity(_) => Rule::Parity,
            // These two reasons are what-ifs of one round, but are worded without a supposition.
            Self::TooFewForPair(_) | Self::NeedsAllSpare { .. } => Rule::WhatIf,
            Self::WhatIf { rule, .. } => rule,
            _ => Rule::Cell,
        }
    }

    /// Whether this reason counts the halves that decided cells take from the tray.
    pub fn counts_halves(self) -> bool {
        matches!(
            self.argument(),
            Argument::TrayTotal | Argument::ScarceNumber | Argument::UsedUp | Argument::ShareOut
        )
    }

    pub fn argument(self) -> Argument {
        match self {
            Self::Absent(_) => Argument::AbsentNumber,
            Self::Written | Self::ClueAlone(_) | Self::Bound(Bound::Clue(_)) | Self::Inside(_) => {
                Argument::Clue
            }
            Self::Bound(Bound::TrayHalves(_)) | Self::NeedsAllSpare { .. } => Argument::TrayTotal,
            Self::Bound(Bound::Leftover) => Argument::Leftover,
            Self::UnreachableFace(_) => Argument::UnreachableNumber,
            Self::NoFit(_) => Argument::NoFit,
            Self::OnePartner(_) => Argument::OnePartner,
            Self::OnlyKind(_) => Argument::OnlyDomino,
            Self::OnlyCover(_) => Argument::OnlyCover,
            Self::OnePlace(_) | Self::KindUsedUp(_) => Argument::OnePlace,
            Self::KindNeeded { .. } | Self::MustCover { .. } => Argument::ReservedDomino,
            Self::Orientation => Argument::Orientation,
            Self::TooFewForEquals(_) | Self::TooFewForPair(_) => Argument::ScarceNumber,
            Self::FacesUsedUp(_) => Argument::UsedUp,
            Self::ShareOut(_) => Argument::ShareOut,
            Self::FaceForced(_) => Argument::OnlyCells,
            Self::Parity(_) => Argument::Parity,
            Self::NoFaceLeft(_) => Argument::Conflict,
            Self::Supposed | Self::WhatIf { .. } => Argument::WhatIf,
        }
    }

    /// Roughly the number of words that narrating this reason takes, raised where the reason is hard to spot or
    /// to check. These weights alone decide which move is the easiest, and by which reasons.
    pub fn weight(self, premise_count: usize) -> u32 {
        // A reason that surveys the board gets longer with each alternative that it has to dismiss.
        let survey = premise_count as u32;
        match self {
            Self::Written | Self::Supposed | Self::Orientation => 0,
            Self::ClueAlone(_) | Self::Inside(_) | Self::KindUsedUp(_) => 3,
            Self::Absent(_) => 4,
            Self::OnlyKind(_) | Self::NoFaceLeft(_) => 5,
            Self::OnePartner(_) => 7,
            Self::Bound(Bound::Clue(_)) => 10,
            Self::OnePlace(_) => 6 + survey,
            Self::TooFewForEquals(_) => 10,
            Self::TooFewForPair(_) => 15,
            Self::NeedsAllSpare { .. } => 45,
            Self::OnlyCover(_) | Self::KindNeeded { .. } => 10 + survey,
            Self::MustCover { .. } => 15 + survey,
            Self::NoFit(_) => 12,
            Self::FacesUsedUp(faces) => 6 + 6 * faces.len(),
            Self::ShareOut(_) => 35,
            Self::FaceForced(_) => 12 + survey,
            Self::UnreachableFace(_) => 20,
            Self::Parity(_) => 20,
            Self::Bound(Bound::TrayHalves(_)) => 20,
            Self::WhatIf { .. } => 20,
            Self::Bound(Bound::Leftover) => 50,
        }
    }
}

/// The distinct reasons in a proof, sorted, each with its weight. A reason that is used twice is narrated once,
/// so it counts once.
#[derive(Clone, Default)]
pub(super) struct ProofReasons(Vec<(Reason, u32)>);

impl ProofReasons {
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

    /// The weight that absorbing `other` would add.
    pub fn added_by(&self, other: &Self) -> u32 {
        other.0.iter().filter(|&&(reason, _)| self.find(reason).is_err()).map(|&(_, weight)| weight).sum()
    }
}

#[derive(Clone)]
pub(super) struct Note {
    pub claim: Claim,
    pub reason: Reason,
    pub premises: Vec<NoteId>,
    pub proof_reasons: ProofReasons,
    /// The length of the longest chain of premises that ends at this note.
    pub depth: u32,
    /// How hard the note is to see. A note always costs more than each of its premises.
    pub cost: u32,
}
