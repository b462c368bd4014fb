//! The cells and the facts of a step.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Clue;

use super::{Narrator, NoteGroup};
use crate::Fact;
use crate::pips::sets::Faces;
use crate::pips::tutor::knowledge::Conclusion;
use crate::pips::tutor::note::{Bound, Claim, Reason};

impl Narrator<'_> {
    /// The cells that a group of notes is about, with every region whose clue the group uses.
    pub(super) fn cited_cells(&self, group: &NoteGroup) -> Vec<Cell> {
        let position = self.position;
        let mut cells = Vec::new();
        for note in group.notes.iter().chain(&group.inline_notes).map(|&note| &self.knowledge[note]) {
            match note.reason {
                Reason::ClueAlone(region)
                | Reason::Inside(region)
                | Reason::TooFewForEquals(region)
                | Reason::TooFewForPair(region)
                | Reason::Bound(Bound::Clue(region)) => cells.extend(&position.regions[region].cells),
                Reason::NeedsAllSpare { region, .. } | Reason::Bound(Bound::TrayHalves(region)) => {
                    cells.extend(&position.regions[region].cells);
                    cells.extend(self.cells_competing_with(region, &self.domains_for_counting(group)));
                }
                Reason::Bound(Bound::Leftover) => {
                    let unfinished = position.regions.iter().filter(|region| !region.uncovered.is_empty());
                    cells.extend(
                        unfinished
                            .filter(|region| region.clue != Clue::Empty)
                            .flat_map(|region| &region.cells),
                    );
                }
                Reason::UnreachableFace(cell) => {
                    cells.push(cell);
                    // What one cell of an `=` region loses is said of the whole region.
                    cells.extend(
                        self.equals_region(cell).iter().flat_map(|&region| &position.regions[region].cells),
                    );
                    cells.extend(
                        self.possible_edges(cell, group)
                            .into_iter()
                            .map(|edge| position.other_cell(edge, cell)),
                    );
                }
                Reason::OnlyCover(cell) if !self.lists_covering_kinds(cell) => {
                    cells.push(cell);
                    let partners = self
                        .possible_edges(cell, group)
                        .into_iter()
                        .map(|edge| position.other_cell(edge, cell));
                    cells.extend(partners.flat_map(|partner| &position.region(partner).cells));
                }
                Reason::OnePartner(cell) | Reason::OnlyCover(cell) | Reason::NoFaceLeft(cell) => {
                    cells.push(cell)
                }
                Reason::FacesUsedUp(faces) => cells.extend(self.cells_limited_to(faces, group)),
                Reason::ShareOut(faces) => {
                    let regions = self.sharing_regions(faces, group);
                    cells.extend(regions.into_iter().flat_map(|region| &position.regions[region].cells));
                    if let Claim::NotFace { cell, .. } = note.claim {
                        cells.extend(
                            self.equals_region(cell)
                                .iter()
                                .flat_map(|&region| &position.regions[region].cells),
                        );
                    }
                }
                Reason::KindNeeded { cell, .. } | Reason::MustCover { cell, .. } => {
                    cells.push(cell);
                    cells.extend(
                        self.equals_region(cell).iter().flat_map(|&region| &position.regions[region].cells),
                    );
                }
                Reason::NoFit(edge) => {
                    cells.extend(
                        self.equals_region_around(edge)
                            .iter()
                            .flat_map(|&region| &position.regions[region].cells),
                    );
                }
                Reason::OnlyKind(edge) => cells.extend(position.edges[edge]),
                _ => {}
            }
            match note.claim {
                Claim::NotFace { cell, .. } | Claim::Shows { cell, .. } => cells.push(cell),
                Claim::NotPair(edge) | Claim::Paired(edge) | Claim::KindOnEdge { edge, .. } => {
                    cells.extend(position.edges[edge])
                }
                Claim::Placed(placement) | Claim::NotPlacement(placement) => {
                    cells.extend(position.edges[placement.edge])
                }
                Claim::Nowhere(_) | Claim::KindNotOnEdge { .. } | Claim::Conflict => {}
            }
        }
        cells.into_iter().map(|cell| position.coordinates(cell)).collect()
    }

    /// The edges that the reader knows to hold no domino.
    pub(super) fn parted_edges(&self) -> Vec<usize> {
        let is_parted = |&edge: &usize| self.reader.conclusions.contains(&Conclusion::NotPair(edge));
        self.position.uncovered_edges.iter().copied().filter(is_parted).collect()
    }

    /// The faces and the pairs that the reader has ruled out since knowing only the faces and the parted edges from
    /// before. A sentence often says more than its proof needs, and the facts of a step must include all that its text
    /// says.
    pub(super) fn learnt_since(&self, faces_before: &[Faces], parted_before: &[usize]) -> Vec<Fact> {
        let removed = |&cell: &usize| {
            let faces = faces_before[cell] & !self.reader.faces[cell];
            faces.iter().map(move |face| Fact::NotFace { cell: self.position.coordinates(cell), face })
        };
        let parted = self.parted_edges().into_iter().filter(|edge| !parted_before.contains(edge));
        self.position
            .uncovered
            .iter()
            .flat_map(removed)
            .chain(parted.flat_map(|edge| self.facts(Claim::NotPair(edge))))
            .collect()
    }

    pub(super) fn facts(&self, claim: Claim) -> Vec<Fact> {
        let position = self.position;
        let placed = |placement| {
            let [(low, _), (high, _)] = position.halves(placement);
            (position.dominoes[placement.kind], [position.coordinates(low), position.coordinates(high)])
        };
        if let Claim::Placed(placement) = claim {
            let (domino, cells) = placed(placement);
            return vec![Fact::Domino { domino, cells }];
        }
        let fact = |conclusion| match conclusion {
            Conclusion::NotFace { cell, face } => {
                Some(Fact::NotFace { cell: position.coordinates(cell), face })
            }
            Conclusion::NotPair(edge) => {
                let [first, second] = position.edges[edge].map(|cell| position.coordinates(cell));
                Some(Fact::NotPair { cells: [first.min(second), first.max(second)] })
            }
            // That a placed domino is on no other edge is too obvious to list.
            Conclusion::NotPlacement(placement) if !matches!(claim, Claim::KindOnEdge { edge, .. } if edge != placement.edge) =>
            {
                let (domino, cells) = placed(placement);
                Some(Fact::NotDomino { domino, cells })
            }
            _ => None,
        };
        self.knowledge.conclusions_of(claim).into_iter().filter_map(fact).collect()
    }
}
