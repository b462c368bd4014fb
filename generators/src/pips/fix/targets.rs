//! Chooses the layings that a fix may aim to make the one solution.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, MAX_FACE, Placement, Region};
use pipsmith_puzzles::walk::ones;
use pipsmith_solvers::{Options, OutOfBudget, pips};

use super::bench::{Bench, NODES_PER_TRY, free};
use super::conflict::Conflict;
use crate::GenerateError;
use crate::pips::cells::Cells;

/// The solutions that are taken from one search.
const SOLUTIONS_TRIED: usize = 6;
/// The solutions among which odd ones out are sought, the nodes for finding them, and how many are taken.
const SOLUTIONS_SAMPLED: usize = 3000;
const NODES_PER_SAMPLE: u64 = 50_000;
const ODD_ONES_TRIED: usize = 12;
/// The larger sample that is sifted if the first has nothing to aim for, and the nodes for finding it.
const SOLUTIONS_SIFTED: usize = 30_000;
const NODES_PER_SIFTING: u64 = 150_000;
/// The most targets that one change is known to single out.
const MOST_SURE_TARGETS: usize = 24;
/// The nodes that seeking those may take, so that a loose board has enough left for the later stages.
const NODES_FOR_SINGLE_CHANGES: u64 = 100_000;
/// The solutions that are looked at once a clue or two are dropped.
const SOLUTIONS_PER_DROP: usize = 24;

type Targets = Vec<Vec<Placement>>;

impl Bench<'_> {
    /// For a puzzle with several solutions, which differ on the `doubtful` cells.
    pub fn targets_among_solutions(
        &mut self,
        preferred: Option<&[Placement]>,
        doubtful: &[Cell],
    ) -> Result<Targets, GenerateError> {
        if let Some(laying) = self.if_singular(preferred)? {
            return Ok(vec![laying]);
        }
        let (solving, other): (Targets, Targets) = self
            .singled_out_by_one_change(self.set_of(doubtful))?
            .into_iter()
            .partition(|laying| self.original.verify(laying).is_ok());
        let mut targets = if solving.is_empty() { other } else { solving };
        for laying in self.odd_ones_out(self.original)? {
            targets.extend((!targets.contains(&laying)).then_some(laying));
        }
        if targets.is_empty() {
            targets = self.sifted()?;
        }
        if targets.is_empty() { self.near(doubtful) } else { Ok(targets) }
    }

    /// A few solutions that clues could single out, when those are rare. Two solutions that show the same faces
    /// wherever a clue may change rule each other out, so only the rest are put to the solver.
    fn sifted(&mut self) -> Result<Targets, GenerateError> {
        let sample = self.solve(self.original, SOLUTIONS_SIFTED, NODES_PER_SIFTING)?.found;
        let mut by_faces: BTreeMap<Vec<u8>, Targets> = BTreeMap::new();
        for solution in sample {
            let mut faces = self.original.faces(&solution);
            ones(self.kept).for_each(|cell| faces[cell] = 0);
            by_faces.entry(faces).or_default().push(solution);
        }
        let mut targets = Targets::new();
        for alone in by_faces.into_values().filter(|alike| alike.len() == 1).take(SOLUTIONS_SAMPLED) {
            targets.extend(self.if_singular(Some(&alone[0]))?);
            if targets.len() == SOLUTIONS_TRIED {
                break;
            }
        }
        Ok(targets)
    }

    /// The setter's own laying, if it covers the board and clues could single it out. It may break some.
    fn if_singular(&mut self, laying: Option<&[Placement]>) -> Result<Option<Vec<Placement>>, GenerateError> {
        let bare = self.with_only(|_, _| false)?;
        match laying.filter(|laying| bare.verify(laying).is_ok()) {
            Some(laying) if self.can_single_out(laying)? => Ok(Some(laying.to_vec())),
            _ => Ok(None),
        }
    }

    /// Solutions that few clues should single out: each is what is left of a sample after taking, again and
    /// again, the rarest total on any site.
    fn odd_ones_out(&mut self, board: &Board) -> Result<Targets, GenerateError> {
        let sample = self.solve(board, SOLUTIONS_SAMPLED, NODES_PER_SAMPLE)?.found;
        let grids: Vec<Vec<u8>> = sample.iter().map(|solution| self.original.faces(solution)).collect();
        let sites = self.sites(self.original);
        let rarest = |among: &[usize]| {
            let mut classes: Vec<Vec<usize>> = Vec::new();
            for &site in &sites {
                let mut by_total: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
                let total = |nth: usize| ones(site).map(|cell| u32::from(grids[nth][cell])).sum();
                among.iter().for_each(|&nth| by_total.entry(total(nth)).or_default().push(nth));
                classes.extend(
                    by_total.into_values().min_by_key(Vec::len).filter(|class| class.len() < among.len()),
                );
            }
            classes.sort_by(|first, second| (first.len(), first).cmp(&(second.len(), second)));
            classes.dedup();
            classes
        };
        let mut targets = Targets::new();
        for mut class in rarest(&Vec::from_iter(0..grids.len())).into_iter().take(ODD_ONES_TRIED) {
            while let Some(smaller) = rarest(&class).into_iter().next() {
                class = smaller;
            }
            targets.extend(self.if_singular(Some(&sample[class[0]]))?);
        }
        Ok(targets)
    }

    /// For the same puzzle, layings that break one of its clues. Changing that clue may do the work of several splits.
    pub fn targets_past_one_clue(&mut self) -> Result<Targets, GenerateError> {
        let end = self.meter.spent() + NODES_FOR_SINGLE_CHANGES;
        let mut targets = Targets::new();
        for (dropped, region) in self.original.regions().iter().enumerate() {
            if region.clue != Clue::Empty && self.may_change(region) && self.meter.spent() <= end {
                let loosened = self.with_only(|nth, _| nth != dropped)?;
                let odd_ones = self.odd_ones_out(&loosened)?;
                targets.extend(odd_ones.into_iter().filter(|laying| self.original.verify(laying).is_err()));
            }
        }
        Ok(targets)
    }

    /// For a puzzle with none.
    pub fn targets_past_conflict(
        &mut self,
        preferred: Option<&[Placement]>,
        conflict: &Conflict,
    ) -> Result<Targets, GenerateError> {
        if let Some(laying) = self.if_singular(preferred)? {
            return Ok(vec![laying]);
        }
        let cells: Vec<Cell> =
            conflict.regions.iter().flat_map(|region| region.cells.iter().copied()).collect();
        let mut targets = self.singled_out_by_one_change(self.set_of(&cells))?;
        if targets.is_empty() {
            targets = self.breaking_few()?;
        }
        for laying in conflict.near_misses.iter().take(SOLUTIONS_TRIED) {
            if self.can_single_out(laying)? {
                targets.push(laying.clone());
            }
        }
        if targets.is_empty() { self.near(&cells) } else { Ok(targets) }
    }

    /// Layings that clues could single out, and that break only one clue, or else two.
    fn breaking_few(&mut self) -> Result<Targets, GenerateError> {
        let regions = self.original.regions();
        let is_open = |&nth: &usize| regions[nth].clue != Clue::Empty && self.may_change(&regions[nth]);
        let open: Vec<usize> = (0..regions.len()).filter(is_open).collect();
        let singles: Vec<[usize; 2]> = open.iter().map(|&only| [only; 2]).collect();
        let pairs = open.iter().flat_map(|&first| open.iter().map(move |&second| [first, second]));
        let end = self.meter.spent() + NODES_FOR_SINGLE_CHANGES;
        let mut targets = Targets::new();
        for choices in [singles, pairs.filter(|[first, second]| first < second).collect()] {
            for dropped in choices {
                let board = self.with_only(|nth, _| !dropped.contains(&nth))?;
                for laying in self.solve(&board, SOLUTIONS_PER_DROP, NODES_PER_TRY)?.found {
                    targets
                        .extend(self.if_singular(Some(&laying))?.filter(|laying| !targets.contains(laying)));
                }
                if targets.len() >= MOST_SURE_TARGETS || self.meter.spent() > end {
                    break;
                }
            }
            if !targets.is_empty() {
                break;
            }
        }
        Ok(targets)
    }

    /// Tries each exact clue on each site, first on those with one of these cells. Any bound that leaves one solution has an
    /// exact sum that does too.
    fn singled_out_by_one_change(&mut self, cells: Cells) -> Result<Targets, GenerateError> {
        let top =
            self.original.dominoes().iter().map(|domino| u32::from(domino.sorted().1)).max().unwrap_or(0);
        let mut sites = self.sites(self.original);
        let is_new =
            |site: Cells| self.original.regions().iter().all(|region| self.set_of(&region.cells) != site);
        sites.sort_by_cached_key(|&site| (site & cells == 0, is_new(site), site.count_ones()));
        let clues = |site: Cells| {
            let alike = [Clue::Equals, Clue::Unequal].into_iter().filter(move |_| site.count_ones() > 1);
            alike.chain((0..=top * site.count_ones()).map(Clue::Sum)).map(move |clue| (site, clue))
        };
        let mut targets = Targets::new();
        let end = self.meter.spent() + NODES_FOR_SINGLE_CHANGES;
        for (site, clue) in sites.into_iter().flat_map(clues) {
            let board =
                self.changed(self.original, [&self.change(vec![Region::new(self.cells_of(site), clue)])])?;
            let solution = self.if_unique(board, NODES_PER_TRY)?.map(|mended| mended.solution);
            targets.extend(solution.filter(|solution| !targets.contains(solution)));
            if targets.len() == MOST_SURE_TARGETS || self.meter.spent() > end {
                break;
            }
        }
        Ok(targets)
    }

    /// Solutions that clues could single out. If the puzzle has none, the clues around these cells are set
    /// aside, in a widening ring. Empty only if even a bare board has none.
    fn near(&mut self, cells: &[Cell]) -> Result<Targets, GenerateError> {
        for reach in [0, 1, 2, 4, u32::MAX] {
            let regions = self.relaxed(cells, reach);
            let with_doubles = self.with_doubles_pinned(&regions);
            for regions in if with_doubles.is_empty() { vec![regions] } else { with_doubles } {
                let found = self.among_solutions_of(&regions)?;
                if !found.is_empty() {
                    return Ok(found);
                }
            }
        }
        self.singular_solutions(&self.with(self.relaxed(cells, u32::MAX))?, usize::MAX)
    }

    /// A few solutions that clues could single out. A search's first solutions are much alike, so it is also
    /// started with a face pinned.
    fn among_solutions_of(&mut self, regions: &[Region]) -> Result<Targets, GenerateError> {
        let pinnable = (0..regions.len())
            .filter(|&nth| regions[nth].clue == Clue::Empty && regions[nth].cells.len() == 1);
        let pins = pinnable.flat_map(|nth| (0..=u32::from(MAX_FACE)).map(move |face| Some((nth, face))));
        for pin in [None].into_iter().chain(pins) {
            let mut regions = regions.to_vec();
            pin.into_iter().for_each(|(nth, face)| regions[nth].clue = Clue::Sum(face));
            let found =
                self.singular_solutions(&self.with(regions)?, if pin.is_some() { 10 } else { 2000 })?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Targets::new())
    }

    /// The regions, with free cells for those that may change and lie less than `reach` from these cells.
    fn relaxed(&self, cells: &[Cell], reach: u32) -> Vec<Region> {
        let distance = |cell: &Cell| {
            cells.iter().map(|other| other.row.abs_diff(cell.row) + other.column.abs_diff(cell.column)).min()
        };
        let relax = |region: &Region| match self.may_change(region)
            && region.cells.iter().any(|cell| distance(cell) < Some(reach))
        {
            true => region.cells.iter().copied().map(free).collect(),
            false => vec![region.clone()],
        };
        self.original.regions().iter().flat_map(relax).collect()
    }

    /// Among a board's first `limit` solutions, a few that clues could single out.
    fn singular_solutions(&mut self, board: &Board, limit: usize) -> Result<Targets, GenerateError> {
        let mut found = Vec::new();
        let mut seen = 0;
        let mut failure = None;
        let options = Options::default().with_budget(self.meter.share(u64::MAX));
        let (finished, effort) = pips::for_each_solution(board, &options, |solution| {
            seen += 1;
            match self.can_single_out(&solution) {
                Ok(singular) => found.extend(singular.then_some(solution)),
                Err(error) => failure = Some(error),
            }
            if failure.is_some() || found.len() == SOLUTIONS_TRIED || seen == limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        self.meter.charge(effort.nodes)?;
        let failure = failure.or((!finished).then(|| OutOfBudget.into()));
        failure.map_or(Ok(found), Err)
    }
}
