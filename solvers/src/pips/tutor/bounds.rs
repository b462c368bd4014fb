//! The arithmetic of clues and of the tray, on any view of the faces that each cell may show.
//!
//! These are the propagator's rules as pure functions, so that they can be asked again with less known.

use pipsmith_puzzles::pips::{Clue, Domino};

use super::note::Bound;
use super::table::{Table, Zone};
use crate::pips::sets::{FACES, Faces};
use crate::pips::totals::{Span, faces_for_exact_total};

impl Span {
    /// The totals of the `cells` that are not among `except`.
    pub fn of(view: &[Faces], cells: &[usize], except: &[usize]) -> Self {
        cells.iter().filter(|cell| !except.contains(cell)).map(|&cell| Self::of_cell(view[cell])).sum()
    }
}

/// The halves that the open cells of a zone would get at either extreme.
pub(super) struct Extremes {
    /// The total on its other free cells.
    pub known: i32,
    pub lowest: Vec<u8>,
    pub highest: Vec<u8>,
}

impl Extremes {
    pub fn overshoot(&self, zone: &Zone) -> bool {
        self.known + total(&self.lowest) > zone.high
    }

    pub fn miss(&self, zone: &Zone) -> bool {
        self.overshoot(zone) || self.known + total(&self.highest) < zone.low
    }
}

pub(super) fn total(faces: &[u8]) -> i32 {
    faces.iter().map(|&face| i32::from(face)).sum()
}

impl Zone {
    fn others(&self, cell: Option<usize>) -> impl Iterator<Item = usize> + Clone {
        self.free.iter().copied().filter(move |&other| Some(other) != cell)
    }

    /// The faces that the covered cells show, and those free ones but `cell` that are known.
    pub fn shown(&self, view: &[Faces], cell: Option<usize>) -> impl Iterator<Item = u8> {
        self.laid.iter().copied().chain(self.others(cell).filter_map(|other| view[other].single()))
    }

    fn allows(&self, view: &[Faces], cell: usize) -> Faces {
        match self.clue {
            Clue::Empty => Faces::ALL,
            Clue::Equals => {
                let laid = self.laid.iter().map(|&face| Faces::only(face));
                self.others(Some(cell))
                    .map(|other| view[other])
                    .chain(laid)
                    .fold(Faces::ALL, |all, one| all & one)
            }
            Clue::Unequal => !self.shown(view, Some(cell)).collect::<Faces>(),
            _ => {
                Span::of(view, &self.free, &[cell]).remainder(self.low, self.high).faces()
                    & self.exactly(view, cell)
            }
        }
    }

    /// The faces with which an exact sum can be met. A player tries the ways of two other cells, and no more.
    fn exactly(&self, view: &[Faces], cell: usize) -> Faces {
        let open = self.others(Some(cell)).filter(|&other| view[other].is_open());
        if self.low != self.high || open.clone().count() > 2 {
            return Faces::ALL;
        }
        let known: i32 =
            self.others(Some(cell)).filter_map(|other| view[other].single()).map(i32::from).sum();
        faces_for_exact_total(open.map(|other| view[other]), self.low - known)
    }

    fn fails(&self, view: &[Faces]) -> bool {
        let Some(&first) = self.free.first() else { return false };
        if self.clue != Clue::Unequal {
            return (self.allows(view, first) & view[first]).is_empty();
        }
        let shown: Faces = self.shown(view, None).collect();
        let possible = self.free.iter().fold(shown, |all, &cell| all | view[cell]);
        (shown.len() as usize) < self.shown(view, None).count()
            || (possible.len() as usize) < self.cells.len()
    }

    /// What a domino on two of its cells may total.
    pub fn room_inside(&self, view: &[Faces], pair: [usize; 2]) -> Span {
        Span::of(view, &self.free, &pair).remainder(self.low, self.high)
    }

    pub fn admits(&self, view: &[Faces], pair: [usize; 2], Domino(low, high): Domino) -> bool {
        match self.clue {
            Clue::Equals => low == high,
            Clue::Unequal => low != high,
            _ => self.room_inside(view, pair).contains((low + high).into()),
        }
    }

    /// The faces that any of its cells may show that has several left.
    pub fn usable(&self, view: &[Faces]) -> Faces {
        let open = self.free.iter().map(|&cell| view[cell]).filter(|faces| faces.is_open());
        open.fold(Faces::default(), |all, faces| all | faces)
    }

    /// What its free cells can total, if they are alike where they must be.
    fn span(&self, view: &[Faces]) -> Span {
        let alike = self.free.first().filter(|_| self.clue == Clue::Equals);
        let size = self.free.len() as i32;
        match alike.map(|&cell| view[cell] & self.allows(view, cell)).filter(|common| !common.is_empty()) {
            Some(common) => Span { least: size * common.lowest(), most: size * common.highest() },
            None => Span::of(view, &self.free, &[]),
        }
    }

    fn is_sum(&self) -> bool {
        matches!(self.clue, Clue::Sum(_))
    }
}

impl Table<'_> {
    /// For each face, the halves that are not owed to a cell that is known to show it.
    pub fn spare(&self, view: &[Faces]) -> [usize; FACES] {
        let mut spare = self.supply;
        for face in self.free.iter().filter_map(|&cell| view[cell].single()) {
            spare[usize::from(face)] = spare[usize::from(face)].saturating_sub(1);
        }
        spare
    }

    /// `None` if the tray has too few halves that the zone can take.
    pub fn extremes(&self, zone: &Zone, view: &[Faces]) -> Option<Extremes> {
        Self::extremes_from(self.spare(view), zone, view)
    }

    /// The same if one spare half with a face went elsewhere; `None` too if there is no such half.
    pub fn extremes_without(&self, zone: &Zone, face: u8, view: &[Faces]) -> Option<Extremes> {
        let mut spare = self.spare(view);
        spare[usize::from(face)] = spare[usize::from(face)].checked_sub(1)?;
        Self::extremes_from(spare, zone, view)
    }

    /// Whether a zone would miss its total if any spare half with this face went elsewhere.
    pub fn needs_every(&self, zone: &Zone, face: u8, view: &[Faces]) -> bool {
        self.extremes_without(zone, face, view).is_some_and(|extremes| extremes.miss(zone))
    }

    fn extremes_from(spare: [usize; FACES], zone: &Zone, view: &[Faces]) -> Option<Extremes> {
        let count = zone.free.iter().filter(|&&cell| view[cell].is_open()).count();
        let usable = zone.usable(view);
        let halves = (0..FACES as u8)
            .filter(|&face| usable.contains(face))
            .flat_map(|face| std::iter::repeat_n(face, spare[usize::from(face)]));
        let lowest: Vec<u8> = halves.clone().take(count).collect();
        let known = zone.free.iter().filter_map(|&cell| view[cell].single()).map(i32::from).sum();
        (lowest.len() == count).then(|| Extremes {
            known,
            lowest,
            highest: halves.rev().take(count).collect(),
        })
    }

    /// The faces that the clue of a free cell leaves it, with nothing known of the other free cells.
    pub fn at_a_glance(&self, cell: usize) -> Faces {
        self.faces & self.zone(cell).allows(&vec![self.faces; self.cell_count()], cell)
    }

    pub fn pips_in_tray(&self) -> i32 {
        (0..).zip(self.supply).map(|(face, halves)| face * halves as i32).sum()
    }

    pub fn pips_for_sums(&self) -> i32 {
        self.zones.iter().filter(|zone| zone.is_sum()).map(|zone| zone.low).sum()
    }

    /// What each zone that is not an exact sum can take, but for one.
    pub fn inexact_spans(
        &self,
        view: &[Faces],
        except: Option<usize>,
    ) -> impl Iterator<Item = (usize, Span)> {
        let zones =
            self.zones.iter().enumerate().filter(move |&(nth, zone)| !zone.is_sum() && Some(nth) != except);
        zones.map(|(nth, zone)| (nth, zone.span(view).limited_to(zone.low, zone.high)))
    }

    /// What they can take between them.
    pub fn inexact_span(&self, view: &[Faces], except: Option<usize>) -> Span {
        self.inexact_spans(view, except).map(|(_, span)| span).sum()
    }
}

impl Bound {
    /// The cells whose faces it limits.
    pub fn cells(self, table: &Table) -> Vec<usize> {
        match self {
            Self::Clue(zone) | Self::Halves(zone) => table.zones[zone].free.clone(),
            Self::Leftover => table.free.iter().copied().filter(|&cell| !table.zone(cell).is_sum()).collect(),
        }
    }

    /// The faces that it leaves to one of its cells.
    pub fn allows(self, table: &Table, view: &[Faces], cell: usize) -> Faces {
        let zone = table.zone(cell);
        match self {
            Self::Clue(_) => zone.allows(view, cell),
            // With the other open cells at one extreme, this one has to make up the rest.
            Self::Halves(_) => match table.extremes(zone, view) {
                Some(Extremes { known, lowest, highest }) if view[cell].is_open() => {
                    let others = lowest.len() - 1;
                    let rest = Span { least: total(&lowest[..others]), most: total(&highest[..others]) };
                    rest.remainder(zone.low - known, zone.high - known).faces()
                }
                _ => Faces::ALL,
            },
            Self::Leftover => {
                let leftover = table.pips_in_tray() - table.pips_for_sums();
                let rest = table.inexact_span(view, Some(table.zone_of[cell]));
                let allowed = rest.remainder(leftover, leftover);
                match zone.clue {
                    Clue::Equals => allowed.equal_faces(zone.free.len() as i32),
                    _ => Span::of(view, &zone.free, &[cell]).remainder(allowed.least, allowed.most).faces(),
                }
            }
        }
    }

    /// Whether it cannot be met at all.
    pub fn fails(self, table: &Table, view: &[Faces]) -> bool {
        match self {
            Self::Clue(zone) => table.zones[zone].fails(view),
            Self::Halves(zone) => {
                let zone = &table.zones[zone];
                table.extremes(zone, view).is_none_or(|extremes| extremes.miss(zone))
            }
            Self::Leftover => {
                !table.inexact_span(view, None).contains(table.pips_in_tray() - table.pips_for_sums())
            }
        }
    }
}
