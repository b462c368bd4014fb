//! What the clues and the tray allow, given `domains`: the faces that each cell may show.
//!
//! These are the propagator's rules as pure functions, so that the tutor can ask again with fewer premises. Both
//! use the arithmetic in [`totals`](crate::pips::totals).

use pipsmith_puzzles::pips::{Clue, Domino};

use super::note::Bound;
use super::position::{PositionView, RegionView};
use crate::pips::sets::{FACES, Faces};
use crate::pips::totals::{TotalRange, faces_for_exact_total};

impl TotalRange {
    /// The totals of the `cells` that are not among `except`.
    pub fn of(domains: &[Faces], cells: &[usize], except: &[usize]) -> Self {
        cells.iter().filter(|cell| !except.contains(cell)).map(|&cell| Self::of_cell(domains[cell])).sum()
    }
}

/// The lowest and the highest spare halves that the undecided cells of a region could get.
pub(super) struct Extremes {
    /// The total on the region's uncovered cells that are decided.
    pub known: i32,
    pub lowest: Vec<u8>,
    pub highest: Vec<u8>,
}

impl Extremes {
    pub fn exceed(&self, region: &RegionView) -> bool {
        self.known + total(&self.lowest) > region.high
    }

    pub fn miss_total(&self, region: &RegionView) -> bool {
        self.exceed(region) || self.known + total(&self.highest) < region.low
    }
}

pub(super) fn total(faces: &[u8]) -> i32 {
    faces.iter().map(|&face| i32::from(face)).sum()
}

impl RegionView {
    fn others(&self, cell: Option<usize>) -> impl Iterator<Item = usize> + Clone {
        self.uncovered.iter().copied().filter(move |&other| Some(other) != cell)
    }

    /// The faces on the region's covered cells, and on its decided uncovered cells other than `cell`.
    pub fn shown(&self, domains: &[Faces], cell: Option<usize>) -> impl Iterator<Item = u8> {
        self.placed.iter().copied().chain(self.others(cell).filter_map(|other| domains[other].single()))
    }

    fn allows(&self, domains: &[Faces], cell: usize) -> Faces {
        match self.clue {
            Clue::Empty => Faces::ALL,
            Clue::Equals => {
                let placed = self.placed.iter().map(|&face| Faces::only(face));
                self.others(Some(cell))
                    .map(|other| domains[other])
                    .chain(placed)
                    .fold(Faces::ALL, |all, one| all & one)
            }
            Clue::Unequal => !self.shown(domains, Some(cell)).collect::<Faces>(),
            _ => {
                TotalRange::of(domains, &self.uncovered, &[cell]).remainder(self.low, self.high).faces()
                    & self.faces_for_exact_sum(domains, cell)
            }
        }
    }

    /// The faces of `cell` with which an exact sum can be met. A player tries the combinations of at most two
    /// other undecided cells, so with more than that every face is allowed.
    fn faces_for_exact_sum(&self, domains: &[Faces], cell: usize) -> Faces {
        let undecided = self.others(Some(cell)).filter(|&other| domains[other].is_undecided());
        if self.low != self.high || undecided.clone().count() > 2 {
            return Faces::ALL;
        }
        let known: i32 =
            self.others(Some(cell)).filter_map(|other| domains[other].single()).map(i32::from).sum();
        faces_for_exact_total(undecided.map(|other| domains[other]), self.low - known)
    }

    fn fails(&self, domains: &[Faces]) -> bool {
        let Some(&first) = self.uncovered.first() else { return false };
        if self.clue != Clue::Unequal {
            return (self.allows(domains, first) & domains[first]).is_empty();
        }
        let shown: Faces = self.shown(domains, None).collect();
        let possible = self.uncovered.iter().fold(shown, |all, &cell| all | domains[cell]);
        (shown.len() as usize) < self.shown(domains, None).count()
            || (possible.len() as usize) < self.cells.len()
    }

    /// What a domino on two of the region's cells may total.
    pub fn room_inside(&self, domains: &[Faces], pair: [usize; 2]) -> TotalRange {
        TotalRange::of(domains, &self.uncovered, &pair).remainder(self.low, self.high)
    }

    pub fn allows_domino(&self, domains: &[Faces], pair: [usize; 2], Domino(low, high): Domino) -> bool {
        match self.clue {
            Clue::Equals => low == high,
            Clue::Unequal => low != high,
            _ => self.room_inside(domains, pair).contains((low + high).into()),
        }
    }

    /// The faces that any undecided cell of the region may show.
    pub fn usable(&self, domains: &[Faces]) -> Faces {
        let undecided = self.uncovered.iter().map(|&cell| domains[cell]).filter(|faces| faces.is_undecided());
        undecided.fold(Faces::default(), |all, faces| all | faces)
    }

    /// What the region's uncovered cells can total. In an `=` region they must all show the same face.
    fn total_range(&self, domains: &[Faces]) -> TotalRange {
        let alike = self.uncovered.first().filter(|_| self.clue == Clue::Equals);
        let size = self.uncovered.len() as i32;
        match alike
            .map(|&cell| domains[cell] & self.allows(domains, cell))
            .filter(|common| !common.is_empty())
        {
            Some(common) => TotalRange { least: size * common.lowest(), most: size * common.highest() },
            None => TotalRange::of(domains, &self.uncovered, &[]),
        }
    }

    fn is_sum(&self) -> bool {
        matches!(self.clue, Clue::Sum(_))
    }
}

impl PositionView<'_> {
    /// For each face, the halves that remain once every uncovered cell that is known to show the face has had
    /// one.
    pub fn spare(&self, domains: &[Faces]) -> [usize; FACES] {
        let mut spare = self.supply;
        for face in self.uncovered.iter().filter_map(|&cell| domains[cell].single()) {
            spare[usize::from(face)] = spare[usize::from(face)].saturating_sub(1);
        }
        spare
    }

    /// The extreme halves for a region; `None` if the tray has too few halves that the region can take.
    pub fn extremes(&self, region: &RegionView, domains: &[Faces]) -> Option<Extremes> {
        Self::extremes_from(self.spare(domains), region, domains)
    }

    /// Like [`Self::extremes`], if one spare half with `face` went elsewhere. Also `None` if there is no such
    /// half.
    pub fn extremes_without(&self, region: &RegionView, face: u8, domains: &[Faces]) -> Option<Extremes> {
        let mut spare = self.spare(domains);
        spare[usize::from(face)] = spare[usize::from(face)].checked_sub(1)?;
        Self::extremes_from(spare, region, domains)
    }

    /// Whether a region would miss its total if any spare half with this face went elsewhere.
    pub fn needs_every(&self, region: &RegionView, face: u8, domains: &[Faces]) -> bool {
        self.extremes_without(region, face, domains).is_some_and(|extremes| extremes.miss_total(region))
    }

    fn extremes_from(spare: [usize; FACES], region: &RegionView, domains: &[Faces]) -> Option<Extremes> {
        let count = region.uncovered.iter().filter(|&&cell| domains[cell].is_undecided()).count();
        let usable = region.usable(domains);
        let halves = (0..FACES as u8)
            .filter(|&face| usable.contains(face))
            .flat_map(|face| std::iter::repeat_n(face, spare[usize::from(face)]));
        let lowest: Vec<u8> = halves.clone().take(count).collect();
        let known = region.uncovered.iter().filter_map(|&cell| domains[cell].single()).map(i32::from).sum();
        (lowest.len() == count).then(|| Extremes {
            known,
            lowest,
            highest: halves.rev().take(count).collect(),
        })
    }

    /// The faces that an uncovered cell's clue allows it, with nothing known of the other uncovered cells.
    pub fn faces_by_clue_alone(&self, cell: usize) -> Faces {
        self.faces & self.region(cell).allows(&vec![self.faces; self.cell_count()], cell)
    }

    /// Whether a player reads off a region's clue all that it says of each cell, so that a hint need not say it. That
    /// is so for a total of one cell, and for an untouched total that only bars the faces above it, if that leaves
    /// most faces.
    pub fn is_clue_evident(&self, region: &RegionView) -> bool {
        const FEWEST_FACES_LEFT: i32 = 4;
        let others_can_hold = (region.cells.len() as i32 - 1) * self.faces.highest();
        region.is_one_cell_total()
            || region.has_total()
                && region.placed.is_empty()
                && region.low <= others_can_hold
                && region.high + 1 >= FEWEST_FACES_LEFT
    }

    pub fn pips_in_tray(&self) -> i32 {
        (0..).zip(self.supply).map(|(face, halves)| face * halves as i32).sum()
    }

    pub fn pips_for_sums(&self) -> i32 {
        self.regions.iter().filter(|region| region.is_sum()).map(|region| region.low).sum()
    }

    /// What each region that is not an exact sum can total, leaving out the region `except`.
    pub fn inexact_ranges(
        &self,
        domains: &[Faces],
        except: Option<usize>,
    ) -> impl Iterator<Item = (usize, TotalRange)> {
        let regions = self
            .regions
            .iter()
            .enumerate()
            .filter(move |&(region_index, region)| !region.is_sum() && Some(region_index) != except);
        regions.map(|(region_index, region)| {
            (region_index, region.total_range(domains).limited_to(region.low, region.high))
        })
    }

    /// The sum of [`Self::inexact_ranges`].
    pub fn inexact_range(&self, domains: &[Faces], except: Option<usize>) -> TotalRange {
        self.inexact_ranges(domains, except).map(|(_, total_range)| total_range).sum()
    }
}

impl Bound {
    /// The cells whose faces this bound limits.
    pub fn cells(self, position: &PositionView) -> Vec<usize> {
        match self {
            Self::Clue(region) | Self::TrayHalves(region) => position.regions[region].uncovered.clone(),
            Self::Leftover => {
                position.uncovered.iter().copied().filter(|&cell| !position.region(cell).is_sum()).collect()
            }
        }
    }

    /// The faces that this bound allows one of its cells.
    pub fn allows(self, position: &PositionView, domains: &[Faces], cell: usize) -> Faces {
        let region = position.region(cell);
        match self {
            Self::Clue(_) => region.allows(domains, cell),
            // With the other undecided cells at one extreme, this cell has to make up the rest.
            Self::TrayHalves(_) => match position.extremes(region, domains) {
                Some(Extremes { known, lowest, highest }) if domains[cell].is_undecided() => {
                    let others = lowest.len() - 1;
                    let rest =
                        TotalRange { least: total(&lowest[..others]), most: total(&highest[..others]) };
                    rest.remainder(region.low - known, region.high - known).faces()
                }
                _ => Faces::ALL,
            },
            Self::Leftover => {
                let leftover = position.pips_in_tray() - position.pips_for_sums();
                let rest = position.inexact_range(domains, Some(position.region_of[cell]));
                let allowed = rest.remainder(leftover, leftover);
                match region.clue {
                    Clue::Equals => allowed.equal_faces(region.uncovered.len() as i32),
                    _ => TotalRange::of(domains, &region.uncovered, &[cell])
                        .remainder(allowed.least, allowed.most)
                        .faces(),
                }
            }
        }
    }

    /// Whether this bound cannot be met at all.
    pub fn fails(self, position: &PositionView, domains: &[Faces]) -> bool {
        match self {
            Self::Clue(region) => position.regions[region].fails(domains),
            Self::TrayHalves(region) => {
                let region = &position.regions[region];
                position.extremes(region, domains).is_none_or(|extremes| extremes.miss_total(region))
            }
            Self::Leftover => !position
                .inexact_range(domains, None)
                .contains(position.pips_in_tray() - position.pips_for_sums()),
        }
    }
}
