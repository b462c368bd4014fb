//! Cuts a frame into regions that suit an idea, before any domino is dealt.

use pipsmith_puzzles::walk::only;

use super::areas::{Areas, Risks};
use super::brief::Brief;
use super::brief::ClueType::{self, Empty, Equals, Greater, Less, Sum, Unequal};
use super::cells::{Cells, are_several};
use super::draft::Patch;
use super::frame::Frame;
use super::plan::Idea;
use crate::Stream;

struct Cutter<'a> {
    frame: &'a Frame,
    brief: &'a Brief,
    idea: &'a Idea,
    patches: Vec<Patch>,
    areas: Areas,
    risks: Risks,
    /// The cells that are in no region yet.
    left: Cells,
    /// How many more dominoes may lie within a region, and so be doubles.
    doubles: usize,
}

impl Cutter<'_> {
    /// Cuts the frame afresh.
    fn cut(&mut self, random: &mut Stream) {
        self.patches.clear();
        self.areas.clear();
        self.left = self.frame.all();
        self.doubles = self.idea.doubles;
        if let Some((kind, size)) = self.idea.centrepiece(random).filter(|_| self.idea.has_centrepiece) {
            let cells = self.largest_of_several(kind, size, random);
            self.take(cells, kind, random);
        }
        while let Some(seed) = self.next_seed(random) {
            let (kind, cells) = self.region_at(seed, random);
            self.take(cells, kind, random);
        }
        self.areas.survey(self.frame, &mut self.risks);
    }

    /// Cells with few free neighbours go first, so that few are stranded.
    fn next_seed(&self, random: &mut Stream) -> Option<usize> {
        let freedom = |&cell: &usize| (self.frame.rim(only(cell)) & self.left).count_ones();
        (0..3).filter_map(|_| random.member(self.left)).min_by_key(freedom)
    }

    fn region_at(&self, seed: usize, random: &mut Stream) -> (ClueType, Cells) {
        const TRIES: usize = 8;
        let may_be_blank = || {
            let blanks = self.areas.blanks;
            (self.frame.partners(blanks) | self.areas.spoiling(self.frame, blanks)) & only(seed) == 0
        };
        for nth in 1..=TRIES {
            let (kind, size) = self.idea.any_region(self.brief, random);
            let cells = self.grow(seed, kind, size, random);
            let is_stranded = size > 1 && !are_several(cells);
            let is_sound = match kind {
                Equals | Unequal => !is_stranded,
                Empty => may_be_blank(),
                Sum | Less | Greater => !is_stranded || 2 * nth > TRIES,
            };
            if is_sound {
                return (kind, cells);
            }
        }
        (if may_be_blank() || !self.brief.allows(Sum) { Empty } else { Sum }, only(seed))
    }

    fn grow(&self, seed: usize, kind: ClueType, size: usize, random: &mut Stream) -> Cells {
        let chance_of_a_double = match (kind, size) {
            _ if self.doubles == 0 => 0,
            (Empty | Unequal, _) => 0,
            (Equals, ..=2) => 40,
            (_, ..=2) => 12,
            (Equals, _) | (_, 5..) => 100,
            _ => 60,
        };
        let may_hold_a_double = random.percent(chance_of_a_double);
        let mut cells = only(seed);
        for _ in 1..size {
            let far_ends = self.frame.partners(cells);
            let no_more_doubles = if may_hold_a_double && far_ends & cells == 0 { 0 } else { far_ends };
            let open = self.frame.rim(cells)
                & self.left
                & !no_more_doubles
                & !self.areas.spoiling(self.frame, cells);
            let Some(cell) = random.member(open) else { break };
            cells |= only(cell);
        }
        cells
    }

    /// A thin outline has few places for a large region.
    fn largest_of_several(&self, kind: ClueType, size: usize, random: &mut Stream) -> Cells {
        const TRIES: usize = 4;
        let grown = (0..TRIES)
            .filter_map(|_| random.member(self.left).map(|seed| self.grow(seed, kind, size, random)));
        grown.max_by_key(|cells| cells.count_ones()).unwrap_or(0)
    }

    fn take(&mut self, cells: Cells, kind: ClueType, random: &mut Stream) {
        let patch = self.idea.patch(cells, kind, self.brief, random);
        self.patches.push(patch);
        self.areas.add(self.frame, patch);
        self.left &= !cells;
        self.doubles = self.doubles.saturating_sub(self.frame.whole_dominoes(cells));
    }

    /// How far the cut is from the idea, or from one that can have one solution.
    fn fault(&self) -> usize {
        let clues = || self.patches.iter().filter(|patch| patch.kind != Empty);
        let twins: usize = self.risks.twins.iter().map(|ends| ends.count_ones() as usize).sum();
        if let Some(theme) = self.brief.theme {
            return twins + self.frame.cells.len() - clues().filter(|patch| patch.aim == Some(theme)).count();
        }
        let lacks_centrepiece = self.idea.has_centrepiece && clues().all(|patch| patch.size() < 5);
        let lone_clues = clues().filter(|patch| patch.size() == 1).count();
        let miscounted = clues().count().abs_diff(self.idea.clues)
            + lone_clues.abs_diff(self.idea.lone_clues)
            + (self.areas.blanks.count_ones() as usize).abs_diff(self.idea.blanks);
        2 * twins + miscounted + 3 * usize::from(lacks_centrepiece)
    }
}

/// Regions that cover the frame. Dominoes are yet to be dealt that make their clues true.
pub(super) fn regions(frame: &Frame, brief: &Brief, idea: &Idea, random: &mut Stream) -> Vec<Patch> {
    let room = || Vec::with_capacity(frame.cells.len());
    let mut cutter = Cutter {
        frame,
        brief,
        idea,
        patches: room(),
        areas: Areas::default(),
        risks: Risks::default(),
        left: 0,
        doubles: 0,
    };
    let mut best = room();
    let mut least_fault = usize::MAX;
    for _ in 0..brief.tactics.cuts {
        cutter.cut(random);
        let fault = cutter.fault();
        if fault < least_fault {
            least_fault = fault;
            std::mem::swap(&mut best, &mut cutter.patches);
        }
    }
    best
}
