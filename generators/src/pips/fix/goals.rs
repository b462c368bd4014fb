//! Chooses goals: the arrangements that a fix may try to make the only solution.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, MAX_FACE, Placement, Region};
use pipsmith_puzzles::walk::ones;
use pipsmith_solvers::{Options, OutOfBudget, pips};

use super::conflict::Conflict;
use super::fixer::{Fixer, NODES_PER_TRY, free_cell};
use crate::GenerateError;
use crate::pips::cells::Cells;

/// How many goals are taken from one search.
const SOLUTIONS_TRIED: usize = 6;
/// How many solutions are sampled to find outliers, the nodes for sampling them, and how many outliers are tried.
const SOLUTIONS_SAMPLED: usize = 3000;
const NODES_PER_SAMPLE: u64 = 50_000;
const OUTLIERS_TRIED: usize = 12;
/// The size of a larger sample, which is used if the first gives no goal, and the nodes for sampling it.
const LARGE_SAMPLE: usize = 30_000;
const NODES_PER_LARGE_SAMPLE: u64 = 150_000;
/// The most goals to collect that a single change is known to make unique.
const MAX_SURE_GOALS: usize = 24;
/// The nodes for seeking such goals, so that a loose board has enough left for the search for the fewest changes.
const NODES_FOR_SINGLE_CHANGES: u64 = 100_000;
/// How many solutions are examined after dropping one or two clues.
const SOLUTIONS_PER_DROP: usize = 24;

type Goals = Vec<Vec<Placement>>;

impl Fixer<'_> {
    /// Goals for a puzzle with several solutions, which differ on the `ambiguous` cells.
    pub fn goals_for_ambiguous(
        &mut self,
        preferred: Option<&[Placement]>,
        ambiguous: &[Cell],
    ) -> Result<Goals, GenerateError> {
        if let Some(arrangement) = self.if_possible_goal(preferred)? {
            return Ok(vec![arrangement]);
        }
        let (solving, other): (Goals, Goals) = self
            .singled_out_by_one_change(self.set_of(ambiguous))?
            .into_iter()
            .partition(|arrangement| self.original.verify(arrangement).is_ok());
        let mut goals = if solving.is_empty() { other } else { solving };
        for arrangement in self.outliers(self.original)? {
            goals.extend((!goals.contains(&arrangement)).then_some(arrangement));
        }
        if goals.is_empty() {
            goals = self.goals_with_distinct_faces()?;
        }
        if goals.is_empty() { self.goals_near(ambiguous) } else { Ok(goals) }
    }

    /// A few goals, for a puzzle where they are rare. No clue can separate two solutions that have the same faces
    /// on every cell that may change, so only solutions with distinct faces are passed to the solver.
    fn goals_with_distinct_faces(&mut self) -> Result<Goals, GenerateError> {
        let sample = self.solve(self.original, LARGE_SAMPLE, NODES_PER_LARGE_SAMPLE)?.found;
        let mut by_faces: BTreeMap<Vec<u8>, Goals> = BTreeMap::new();
        for solution in sample {
            let mut faces = self.original.faces(&solution);
            ones(self.kept).for_each(|cell| faces[cell] = 0);
            by_faces.entry(faces).or_default().push(solution);
        }
        let mut goals = Goals::new();
        for alone in by_faces.into_values().filter(|alike| alike.len() == 1).take(SOLUTIONS_SAMPLED) {
            goals.extend(self.if_possible_goal(Some(&alone[0]))?);
            if goals.len() == SOLUTIONS_TRIED {
                break;
            }
        }
        Ok(goals)
    }

    /// The given arrangement, if it covers the board and some clues could make it the only solution. It may break
    /// the current clues.
    fn if_possible_goal(
        &mut self,
        arrangement: Option<&[Placement]>,
    ) -> Result<Option<Vec<Placement>>, GenerateError> {
        let bare = self.keeping_clues(|_, _| false)?;
        match arrangement.filter(|arrangement| bare.verify(arrangement).is_ok()) {
            Some(arrangement) if self.can_single_out(arrangement)? => Ok(Some(arrangement.to_vec())),
            _ => Ok(None),
        }
    }

    /// Solutions that few clues are likely to make unique. Each is found by repeatedly narrowing a sample to the
    /// solutions that have the rarest total on any site.
    fn outliers(&mut self, board: &Board) -> Result<Goals, GenerateError> {
        let sample = self.solve(board, SOLUTIONS_SAMPLED, NODES_PER_SAMPLE)?.found;
        let grids: Vec<Vec<u8>> = sample.iter().map(|solution| self.original.faces(solution)).collect();
        let sites = self.sites(self.original);
        let rarest = |among: &[usize]| {
            let mut classes: Vec<Vec<usize>> = Vec::new();
            for &site in &sites {
                let mut by_total: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
                let total = |index: usize| ones(site).map(|cell| u32::from(grids[index][cell])).sum();
                among.iter().for_each(|&index| by_total.entry(total(index)).or_default().push(index));
                classes.extend(
                    by_total.into_values().min_by_key(Vec::len).filter(|class| class.len() < among.len()),
                );
            }
            classes.sort_by(|first, second| (first.len(), first).cmp(&(second.len(), second)));
            classes.dedup();
            classes
        };
        let mut goals = Goals::new();
        for mut class in rarest(&Vec::from_iter(0..grids.len())).into_iter().take(OUTLIERS_TRIED) {
            while let Some(smaller) = rarest(&class).into_iter().next() {
                class = smaller;
            }
            goals.extend(self.if_possible_goal(Some(&sample[class[0]]))?);
        }
        Ok(goals)
    }

    /// Goals that break one clue of an ambiguous puzzle. Changing that clue may do the work of several splits.
    pub fn goals_breaking_one_clue(&mut self) -> Result<Goals, GenerateError> {
        let end = self.meter.spent() + NODES_FOR_SINGLE_CHANGES;
        let mut goals = Goals::new();
        for (dropped, region) in self.original.regions().iter().enumerate() {
            if region.clue != Clue::Empty && self.may_change(region) && self.meter.spent() <= end {
                let loosened = self.keeping_clues(|index, _| index != dropped)?;
                let outliers = self.outliers(&loosened)?;
                goals.extend(
                    outliers.into_iter().filter(|arrangement| self.original.verify(arrangement).is_err()),
                );
            }
        }
        Ok(goals)
    }

    /// Goals for a puzzle with no solution.
    pub fn goals_for_unsolvable(
        &mut self,
        preferred: Option<&[Placement]>,
        conflict: &Conflict,
    ) -> Result<Goals, GenerateError> {
        if let Some(arrangement) = self.if_possible_goal(preferred)? {
            return Ok(vec![arrangement]);
        }
        let cells: Vec<Cell> =
            conflict.regions.iter().flat_map(|region| region.cells.iter().copied()).collect();
        let mut goals = self.singled_out_by_one_change(self.set_of(&cells))?;
        if goals.is_empty() {
            goals = self.goals_breaking_few_clues()?;
        }
        for arrangement in conflict.near_misses.iter().take(SOLUTIONS_TRIED) {
            if self.can_single_out(arrangement)? {
                goals.push(arrangement.clone());
            }
        }
        if goals.is_empty() { self.goals_near(&cells) } else { Ok(goals) }
    }

    /// Goals that break only one clue or, if there are none, two.
    fn goals_breaking_few_clues(&mut self) -> Result<Goals, GenerateError> {
        let regions = self.original.regions();
        let is_changeable =
            |&index: &usize| regions[index].clue != Clue::Empty && self.may_change(&regions[index]);
        let changeable: Vec<usize> = (0..regions.len()).filter(is_changeable).collect();
        let singles: Vec<[usize; 2]> = changeable.iter().map(|&only| [only; 2]).collect();
        let pairs =
            changeable.iter().flat_map(|&first| changeable.iter().map(move |&second| [first, second]));
        let end = self.meter.spent() + NODES_FOR_SINGLE_CHANGES;
        let mut goals = Goals::new();
        for choices in [singles, pairs.filter(|[first, second]| first < second).collect()] {
            for dropped in choices {
                let board = self.keeping_clues(|index, _| !dropped.contains(&index))?;
                for arrangement in self.solve(&board, SOLUTIONS_PER_DROP, NODES_PER_TRY)?.found {
                    goals.extend(
                        self.if_possible_goal(Some(&arrangement))?
                            .filter(|arrangement| !goals.contains(arrangement)),
                    );
                }
                if goals.len() >= MAX_SURE_GOALS || self.meter.spent() > end {
                    break;
                }
            }
            if !goals.is_empty() {
                break;
            }
        }
        Ok(goals)
    }

    /// Goals that a single change makes unique. Each exact clue is tried on each site, starting with the sites that
    /// overlap `cells`. Bounds need not be tried: where a bound leaves one solution, so does an exact sum.
    fn singled_out_by_one_change(&mut self, cells: Cells) -> Result<Goals, GenerateError> {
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
        let mut goals = Goals::new();
        let end = self.meter.spent() + NODES_FOR_SINGLE_CHANGES;
        for (site, clue) in sites.into_iter().flat_map(clues) {
            let board =
                self.changed(self.original, [&self.change(vec![Region::new(self.cells_of(site), clue)])])?;
            let solution = self.if_unique(board, NODES_PER_TRY)?.map(|unique| unique.solution);
            goals.extend(solution.filter(|solution| !goals.contains(solution)));
            if goals.len() == MAX_SURE_GOALS || self.meter.spent() > end {
                break;
            }
        }
        Ok(goals)
    }

    /// Goals among the puzzle's solutions. If there are none, the clues around `cells` are dropped, in a widening
    /// radius. The list is empty only if there is no goal even with every changeable clue dropped.
    fn goals_near(&mut self, cells: &[Cell]) -> Result<Goals, GenerateError> {
        for radius in [0, 1, 2, 4, u32::MAX] {
            let regions = self.relaxed(cells, radius);
            let with_doubles = self.with_doubles_pinned(&regions);
            for regions in if with_doubles.is_empty() { vec![regions] } else { with_doubles } {
                let found = self.goals_of_regions(&regions)?;
                if !found.is_empty() {
                    return Ok(found);
                }
            }
        }
        self.goals_among_first(&self.board_with(self.relaxed(cells, u32::MAX))?, usize::MAX)
    }

    /// A few goals among the solutions of these regions. The first solutions of a search are much alike, so the
    /// search is also restarted with each face pinned on each free cell.
    fn goals_of_regions(&mut self, regions: &[Region]) -> Result<Goals, GenerateError> {
        let pinnable = (0..regions.len())
            .filter(|&index| regions[index].clue == Clue::Empty && regions[index].cells.len() == 1);
        let pins = pinnable.flat_map(|index| (0..=u32::from(MAX_FACE)).map(move |face| Some((index, face))));
        for pin in [None].into_iter().chain(pins) {
            let mut regions = regions.to_vec();
            pin.into_iter().for_each(|(index, face)| regions[index].clue = Clue::Sum(face));
            let found =
                self.goals_among_first(&self.board_with(regions)?, if pin.is_some() { 10 } else { 2000 })?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Goals::new())
    }

    /// The original regions, where each that may change and lies less than `radius` from `cells` is replaced by
    /// free cells.
    fn relaxed(&self, cells: &[Cell], radius: u32) -> Vec<Region> {
        let distance = |cell: &Cell| {
            cells.iter().map(|other| other.row.abs_diff(cell.row) + other.column.abs_diff(cell.column)).min()
        };
        let relax = |region: &Region| match self.may_change(region)
            && region.cells.iter().any(|cell| distance(cell) < Some(radius))
        {
            true => region.cells.iter().copied().map(free_cell).collect(),
            false => vec![region.clone()],
        };
        self.original.regions().iter().flat_map(relax).collect()
    }

    /// A few goals among a board's first `limit` solutions.
    fn goals_among_first(&mut self, board: &Board, limit: usize) -> Result<Goals, GenerateError> {
        let mut found = Vec::new();
        let mut seen = 0;
        let mut failure = None;
        let options = Options::default().with_budget(self.meter.share(u64::MAX));
        let (finished, effort) = pips::for_each_solution(board, &options, &mut |solution| {
            seen += 1;
            match self.can_single_out(&solution) {
                Ok(is_possible) => found.extend(is_possible.then_some(solution)),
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
