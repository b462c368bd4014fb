//! The two medium rules that count: the tray rule counts faces, and the leftover rule counts the pips outside the
//! exact sums.

use pipsmith_puzzles::pips::Clue;

use super::clues::{BoundResult, BoundUnmet, require};
use super::model::ModelRegion;
use super::propagator::{Propagator, Trace};
use super::sets::{BitSet, FACES, Faces};
use super::state::{Conflict, RuleResult, State};
use super::totals::TotalRange;
use crate::Rule;

/// For each set of faces, a word with a 1 in the byte of each member. Adding these words counts all ten faces at
/// once.
static ONE_PER_FACE: [u128; 1 << FACES] = {
    let mut marks = [0; 1 << FACES];
    let mut faces = 1;
    while faces < marks.len() {
        marks[faces] = marks[faces & (faces - 1)] | 1 << (8 * faces.trailing_zeros());
        faces += 1;
    }
    marks
};

/// How the halves in the tray compare with the uncovered cells.
pub(super) struct FaceCounts<const N: usize> {
    /// For each face, the halves that remain once every uncovered cell that is known to show the face has had
    /// one.
    pub spare: [u8; FACES],
    /// For each face, the number of undecided cells that may show it.
    candidate_cells: [u8; FACES],
    undecided: BitSet<N>,
}

impl<const N: usize> FaceCounts<N> {
    #[inline]
    pub fn of(state: &State<N>) -> Result<Self, Conflict> {
        let mut undecided = BitSet::EMPTY;
        let mut candidate_cells = 0;
        let mut owed = 0;
        for cell in state.uncovered.iter() {
            let faces = state.faces(cell);
            let marks = ONE_PER_FACE[usize::from((faces & Faces::ALL).0)];
            undecided |= if faces.is_undecided() { BitSet::only(cell) } else { BitSet::EMPTY };
            candidate_cells += if faces.is_undecided() { marks } else { 0 };
            owed += if faces.is_undecided() { 0 } else { marks };
        }
        let candidate_cells = candidate_cells.to_le_bytes();
        let owed = owed.to_le_bytes();
        let mut counts = Self {
            spare: [0; FACES],
            candidate_cells: std::array::from_fn(|face| candidate_cells[face]),
            undecided,
        };
        for face in 0..FACES {
            let spare =
                state.supply[face].checked_sub(owed[face]).filter(|&spare| spare <= candidate_cells[face]);
            counts.spare[face] = spare.ok_or(Conflict::Face(face as u8))?;
        }
        Ok(counts)
    }

    #[inline]
    fn faces_where(&self, test: impl Fn(u8, u8) -> bool) -> Faces {
        Faces((0..FACES).fold(0, |faces, face| {
            faces | u16::from(test(self.spare[face], self.candidate_cells[face])) << face
        }))
    }

    /// Takes the first `count` spare halves that have a `usable` face, in the order of `faces`. Returns their
    /// total and the last face taken, or `None` if there are too few.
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
    /// The tray rule: a face with no spare half is on no undecided cell, a face with as many spare halves as
    /// candidate cells is on all of them, and a region can use only the halves that are spare.
    pub fn count_tray(&mut self, state: &mut State<N>) -> RuleResult {
        if !self.rules.has(Rule::Tray) {
            return Ok(());
        }
        let counts = FaceCounts::of(state)?;
        let used_up = counts.faces_where(|spare, candidate_cells| spare == 0 && candidate_cells > 0);
        let forced =
            counts.faces_where(|spare, candidate_cells| spare == candidate_cells && candidate_cells > 0);
        // The cells that must take each face are listed before any cell changes, so that the order of work has no
        // effect.
        let mut candidate_cells = [BitSet::EMPTY; FACES];
        for face in forced.iter() {
            candidate_cells[usize::from(face)] =
                counts.undecided.iter().filter(|&cell| state.faces(cell).contains(face)).collect();
        }
        for region_index in self.model.multi_cell_regions.iter() {
            let region = &self.model.regions[region_index];
            let undecided = region.cells & counts.undecided;
            let outcome = match region.clue {
                _ if !undecided.has_more_than(1) => continue,
                Clue::Empty | Clue::Unequal => continue,
                Clue::Equals => self.keep_all(
                    state,
                    undecided,
                    counts.faces_where(|spare, _| usize::from(spare) >= undecided.len()),
                ),
                _ => self.bound_by_tray(state, &counts, region.cells, region.low, region.high),
            };
            outcome.map_err(|_| Conflict::Region(region_index))?;
            self.trace.rule_applied(Rule::Tray, state);
        }
        for face in (used_up | forced).iter() {
            let outcome = match used_up.contains(face) {
                true => self.keep_all(state, counts.undecided, !Faces::only(face)),
                false => self.keep_all(state, candidate_cells[usize::from(face)], Faces::only(face)),
            };
            outcome.map_err(|_| Conflict::Face(face))?;
            self.trace.rule_applied(Rule::Tray, state);
        }
        Ok(())
    }

    /// Bounds the undecided `cells` by the spare halves. Together they total no more than the highest spare
    /// halves, so each cell must make up what the others cannot reach with those halves. The lowest halves give a
    /// bound from the other side.
    #[inline]
    fn bound_by_tray(
        &self,
        state: &mut State<N>,
        counts: &FaceCounts<N>,
        cells: BitSet<N>,
        low: i32,
        high: i32,
    ) -> BoundResult {
        let undecided = cells & counts.undecided;
        let known = state.total_range(cells & !undecided).least;
        let count = undecided.len() as i32;
        let usable = undecided.iter().fold(Faces::default(), |all, cell| all | state.faces(cell));
        let faces = 0..self.model.face_count;
        let (least, last_low) = counts.first_halves(faces.clone(), usable, count).ok_or(BoundUnmet)?;
        let (most, last_high) = counts.first_halves(faces.rev(), usable, count).ok_or(BoundUnmet)?;
        require(known + least <= high && known + most >= low)?;
        let others = TotalRange { least: known + least - last_low, most: known + most - last_high };
        self.keep_all(state, undecided, others.remainder(low, high).faces())
    }

    /// The leftover rule: the regions that are not exact sums hold a known total between them, so each such
    /// region holds what the others leave.
    pub fn share_leftover(&mut self, state: &mut State<N>) -> RuleResult {
        if self.rules.has(Rule::Leftover) {
            self.bound_leftover(state).map_err(|_| Conflict::Leftover)?;
            self.trace.rule_applied(Rule::Leftover, state);
        }
        Ok(())
    }

    fn bound_leftover(&self, state: &mut State<N>) -> BoundResult {
        let model = self.model;
        let total_range = |state: &State<N>, region: &ModelRegion<N>| {
            state.total_range(region.cells).limited_to(region.low, region.high)
        };
        let regions = || model.inexact_regions.iter().map(|region_index| &model.regions[region_index]);
        let mut whole = TotalRange::default();
        let mut widest = 0;
        for own in regions().map(|region| total_range(state, region)) {
            whole = whole + own;
            widest = widest.max(own.most - own.least);
        }
        require(whole.contains(model.leftover))?;
        // No region can lose a total unless its range is wider than the slack at one end.
        if widest <= (model.leftover - whole.least).min(whole.most - model.leftover) {
            return Ok(());
        }
        for region in regions() {
            let own = total_range(state, region);
            let allowed = (whole - own).remainder(model.leftover, model.leftover);
            if allowed.least <= own.least && own.most <= allowed.most {
                continue;
            }
            match region.clue {
                Clue::Equals => {
                    self.keep_all(state, region.cells, allowed.equal_faces(region.cells.len() as i32))?
                }
                _ => self.bound_total(state, region.cells, allowed.least, allowed.most)?,
            }
        }
        Ok(())
    }
}
