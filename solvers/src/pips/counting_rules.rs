//! The medium rules that count: the faces in the tray, and the pips outside exact sums.

use pipsmith_puzzles::pips::Clue;

use super::clues::{Bounded, Unmet, require};
use super::model::Area;
use super::propagator::{Propagator, Trace};
use super::sets::{FACES, Faces, Set};
use super::state::{Conflict, Outcome, State};
use super::totals::Span;
use crate::Rule;

/// For each set of faces, a 1 in the byte of each. Adding these counts all faces at once.
static TALLY_MARKS: [u128; 1 << FACES] = {
    let mut marks = [0; 1 << FACES];
    let mut faces = 1;
    while faces < marks.len() {
        marks[faces] = marks[faces & (faces - 1)] | 1 << (8 * faces.trailing_zeros());
        faces += 1;
    }
    marks
};

/// How the halves in the tray compare with the uncovered cells.
pub(super) struct Census<const N: usize> {
    /// For each face, the halves not owed to a cell that is known to show it.
    pub spare: [u8; FACES],
    /// For each face, the cells that may show it but need not.
    takers: [u8; FACES],
    open: Set<N>,
}

impl<const N: usize> Census<N> {
    #[inline]
    pub fn take(state: &State<N>) -> Result<Self, Conflict> {
        let mut open = Set::EMPTY;
        let mut takers = 0;
        let mut owed = 0;
        for cell in state.uncovered.iter() {
            let faces = state.faces(cell);
            let marks = TALLY_MARKS[usize::from((faces & Faces::ALL).0)];
            open |= if faces.is_open() { Set::only(cell) } else { Set::EMPTY };
            takers += if faces.is_open() { marks } else { 0 };
            owed += if faces.is_open() { 0 } else { marks };
        }
        let takers = takers.to_le_bytes();
        let owed = owed.to_le_bytes();
        let mut census = Self { spare: [0; FACES], takers: std::array::from_fn(|face| takers[face]), open };
        for face in 0..FACES {
            let spare = state.supply[face].checked_sub(owed[face]).filter(|&spare| spare <= takers[face]);
            census.spare[face] = spare.ok_or(Conflict::Face(face as u8))?;
        }
        Ok(census)
    }

    #[inline]
    fn faces_where(&self, test: impl Fn(u8, u8) -> bool) -> Faces {
        Faces(
            (0..FACES)
                .fold(0, |faces, face| faces | u16::from(test(self.spare[face], self.takers[face])) << face),
        )
    }

    /// The total of the first `count` spare halves among `usable`, taken in the order of `faces`, and
    /// the last face taken. `None` if there are too few.
    #[inline]
    fn first_halves(
        &self,
        faces: impl Iterator<Item = usize>,
        usable: Faces,
        mut count: i32,
    ) -> Option<(i32, i32)> {
        let mut total = 0;
        for face in faces {
            let taken = count.min(i32::from(self.spare[face]) * i32::from(usable.contains(face as u8)));
            total += taken * face as i32;
            count -= taken;
            if count == 0 {
                return Some((total, face as i32));
            }
        }
        None
    }
}

impl<const N: usize, T: Trace<N>> Propagator<'_, N, T> {
    pub fn count_tray(&mut self, state: &mut State<N>) -> Outcome {
        if !self.rules.has(Rule::Tray) {
            return Ok(());
        }
        let census = Census::take(state)?;
        let spent = census.faces_where(|spare, takers| spare == 0 && takers > 0);
        let wanted = census.faces_where(|spare, takers| spare == takers && takers > 0);
        // Who must take a face is settled before any cell changes.
        let mut takers = [Set::EMPTY; FACES];
        for face in wanted.iter() {
            takers[usize::from(face)] =
                census.open.iter().filter(|&cell| state.faces(cell).contains(face)).collect();
        }
        for region in self.model.wide_areas.iter() {
            let area = &self.model.areas[region];
            let open = area.cells & census.open;
            let outcome = match area.clue {
                _ if !open.exceeds(1) => continue,
                Clue::Empty | Clue::Unequal => continue,
                Clue::Equals => self.keep_all(
                    state,
                    open,
                    census.faces_where(|spare, _| usize::from(spare) >= open.len()),
                ),
                _ => self.bound_by_tray(state, &census, area.cells, area.low, area.high),
            };
            outcome.map_err(|_| Conflict::Area(region))?;
            self.trace.note(Rule::Tray, state);
        }
        for face in (spent | wanted).iter() {
            let outcome = match spent.contains(face) {
                true => self.keep_all(state, census.open, !Faces::only(face)),
                false => self.keep_all(state, takers[usize::from(face)], Faces::only(face)),
            };
            outcome.map_err(|_| Conflict::Face(face))?;
            self.trace.note(Rule::Tray, state);
        }
        Ok(())
    }

    /// The open cells of a group can total no more than the highest spare halves. A cell may fall short
    /// of the last of those by no more than the group can afford; and likewise from below.
    #[inline]
    fn bound_by_tray(
        &self,
        state: &mut State<N>,
        census: &Census<N>,
        cells: Set<N>,
        low: i32,
        high: i32,
    ) -> Bounded {
        let open = cells & census.open;
        let known = state.span(cells & !open).least;
        let count = open.len() as i32;
        let usable = open.iter().fold(Faces::default(), |all, cell| all | state.faces(cell));
        let faces = 0..self.model.face_count;
        let (least, last_low) = census.first_halves(faces.clone(), usable, count).ok_or(Unmet)?;
        let (most, last_high) = census.first_halves(faces.rev(), usable, count).ok_or(Unmet)?;
        require(known + least <= high && known + most >= low)?;
        let others = Span { least: known + least - last_low, most: known + most - last_high };
        self.keep_all(state, open, others.remainder(low, high).faces())
    }

    /// The regions that are not exact sums hold a known total, so each has what the others leave.
    pub fn share_leftover(&mut self, state: &mut State<N>) -> Outcome {
        if self.rules.has(Rule::Leftover) {
            self.bound_leftover(state).map_err(|_| Conflict::Leftover)?;
            self.trace.note(Rule::Leftover, state);
        }
        Ok(())
    }

    fn bound_leftover(&self, state: &mut State<N>) -> Bounded {
        let model = self.model;
        let span = |state: &State<N>, area: &Area<N>| state.span(area.cells).limited_to(area.low, area.high);
        let areas = || model.inexact_areas.iter().map(|region| &model.areas[region]);
        let mut whole = Span::default();
        let mut widest = 0;
        for own in areas().map(|area| span(state, area)) {
            whole = whole + own;
            widest = widest.max(own.most - own.least);
        }
        require(whole.contains(model.leftover))?;
        // No region can lose a total unless its range is wider than the slack at one end.
        if widest <= (model.leftover - whole.least).min(whole.most - model.leftover) {
            return Ok(());
        }
        for area in areas() {
            let own = span(state, area);
            let allowed = (whole - own).remainder(model.leftover, model.leftover);
            if allowed.least <= own.least && own.most <= allowed.most {
                continue;
            }
            match area.clue {
                Clue::Equals => {
                    self.keep_all(state, area.cells, allowed.equal_faces(area.cells.len() as i32))?
                }
                _ => self.bound_total(state, area.cells, allowed.least, allowed.most)?,
            }
        }
        Ok(())
    }
}
