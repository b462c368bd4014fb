//! Makes an ambiguous Pips puzzle unique by changing its clues, and nothing else.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, MAX_FACE, Placement, Region, pieces};
use pipsmith_solvers::{Budget, Meter, Options, OutOfBudget, Verdict, pips};

use crate::GenerateError;

/// Solutions that a fix is tried for, before the least change is chosen.
const SOLUTIONS_TRIED: usize = 6;
/// Counts of solutions are compared up to this many.
const COUNT_CAP: usize = 60;

/// A unique puzzle with the shape and dominoes of a given one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fixed {
    /// The puzzle.
    pub board: Board,
    /// Its one solution. It solves the original too, unless no such solution could be singled out.
    pub solution: Vec<Placement>,
    /// The regions that are gone.
    pub removed: Vec<Region>,
    /// The regions that cover their cells now.
    pub added: Vec<Region>,
}

/// Tightens as few clues as it can. A unique puzzle comes back as it is. `preferred` is the setter's
/// own solution, which is kept if any clues can single it out.
pub fn fix(board: &Board, preferred: Option<&[Placement]>, budget: Budget) -> Result<Fixed, GenerateError> {
    let mut pool = budget.pool();
    // The search for ambiguous cells may use all that it gets, and the mending has yet to come.
    let checked = pips::check(board, &Options::default().with_budget(pool.part(2)));
    pool.spend(checked.effort);
    match (checked.verdict, checked.solutions.first().cloned()) {
        (Verdict::Unique, Some(solution)) => {
            return Ok(Fixed { board: board.clone(), solution, removed: vec![], added: vec![] });
        }
        (Verdict::Multiple, _) => {}
        (Verdict::Unknown, _) => return Err(OutOfBudget.into()),
        _ => return Err(GenerateError::unfixable(checked.reason)),
    }
    // A node costs about the square of the number of dominoes.
    let default_nodes = 600_000_000 / (board.dominoes().len() as u64).max(8).pow(2);
    let mut mender = Mender { original: board, meter: pool.rest().start(default_nodes) };
    let preferred = preferred.filter(|solution| board.verify(solution).is_ok());
    let targets = match preferred {
        Some(solution) if mender.has_one_tiling(solution)? => vec![solution.to_vec()],
        _ => mender.targets(&checked.ambiguous)?,
    };
    let mut best: Option<Fixed> = None;
    for solution in targets {
        match mender.single_out(solution) {
            Ok(fixed) => best = best.into_iter().chain([fixed]).min_by_key(|fixed| fixed.added.len()),
            Err(error) => return best.ok_or(error),
        }
    }
    best.ok_or_else(|| {
        GenerateError::Impossible(
            "no clues can make it unique: however these dominoes fill this shape, the same pip grid has two tilings, \
             and clues see only the numbers; change the shape or a domino"
                .into(),
        )
    })
}

struct Mender<'a> {
    original: &'a Board,
    meter: Meter,
}

impl Mender<'_> {
    fn with(&self, regions: Vec<Region>) -> Result<Board, GenerateError> {
        Ok(Board::new(regions, self.original.dominoes().to_vec())?)
    }

    fn count_up_to(&mut self, board: &Board, cap: usize) -> Result<usize, OutOfBudget> {
        let found = pips::solve(board, cap, &Options::default().with_budget(self.meter.share(1000)));
        self.meter.charge(found.effort.nodes + 16)?;
        Ok(if found.finished { found.found.len() } else { cap })
    }

    fn has_one_tiling(&mut self, solution: &[Placement]) -> Result<bool, GenerateError> {
        let shown = self.original.cells().iter().zip(self.original.faces(solution));
        let revealed =
            self.with(shown.map(|(&cell, face)| Region::new(vec![cell], Clue::Sum(face.into()))).collect())?;
        let two = pips::solve(&revealed, 2, &Options::default().with_budget(self.meter.share(u64::MAX)));
        self.meter.charge(two.effort.nodes + 16)?;
        if two.finished { Ok(two.found.len() == 1) } else { Err(OutOfBudget.into()) }
    }

    /// Solutions to aim for. If the puzzle has none that clues could single out, the clues around the
    /// `doubtful` cells are set aside, in a widening ring. Empty only if even a bare board has none.
    fn targets(&mut self, doubtful: &[Cell]) -> Result<Vec<Vec<Placement>>, GenerateError> {
        let original = self.original;
        let distance = |cell: &Cell| {
            doubtful.iter().map(|d| d.row.abs_diff(cell.row) + d.column.abs_diff(cell.column)).min()
        };
        let relaxed = |reach: u32| -> Vec<Region> {
            let free = |region: &Region| -> Vec<Region> {
                region.cells.iter().map(|&cell| Region::new(vec![cell], Clue::Empty)).collect()
            };
            let near = |region: &Region| region.cells.iter().any(|cell| distance(cell) < Some(reach));
            original
                .regions()
                .iter()
                .flat_map(|region| if near(region) { free(region) } else { vec![region.clone()] })
                .collect()
        };
        for regions in [0, 1, 2, 4, u32::MAX].map(relaxed) {
            // A search's first solutions are much alike, so it is also started with a face pinned.
            let pinnable = (0..regions.len())
                .filter(|&nth| regions[nth].clue == Clue::Empty && regions[nth].cells.len() == 1);
            let pins = pinnable.flat_map(|nth| (0..=u32::from(MAX_FACE)).map(move |face| Some((nth, face))));
            for pin in [None].into_iter().chain(pins) {
                let mut regions = regions.clone();
                pin.into_iter().for_each(|(nth, face)| regions[nth].clue = Clue::Sum(face));
                let found =
                    self.singular_solutions(&self.with(regions)?, if pin.is_some() { 10 } else { 2000 })?;
                if !found.is_empty() {
                    return Ok(found);
                }
            }
        }
        self.singular_solutions(&self.with(relaxed(u32::MAX))?, usize::MAX)
    }

    /// Among a board's first `limit` solutions, a few whose pip grid has one tiling.
    fn singular_solutions(
        &mut self,
        board: &Board,
        limit: usize,
    ) -> Result<Vec<Vec<Placement>>, GenerateError> {
        let mut found = Vec::new();
        let mut seen = 0;
        let mut failure = None;
        let options = Options::default().with_budget(self.meter.share(u64::MAX));
        let (finished, effort) = pips::for_each_solution(board, &options, |solution| {
            seen += 1;
            match self.has_one_tiling(&solution) {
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

    /// Greedily takes the change that leaves the fewest solutions, until only `solution` is left.
    fn single_out(&mut self, solution: Vec<Placement>) -> Result<Fixed, GenerateError> {
        let faces = self.original.faces(&solution);
        let face = |cell: &Cell| self.original.index(*cell).map_or(0, |index| u32::from(faces[index]));
        let original = self.original;
        let mut regions = self.original.regions().to_vec();
        for region in &mut regions {
            if !region.clue.holds(&region.cells.iter().map(|cell| face(cell) as u8).collect::<Vec<_>>()) {
                region.clue = Clue::Sum(region.cells.iter().map(face).sum());
            }
        }
        let mut board = self.with(regions)?;
        loop {
            let checked = pips::check(&board, &Options::default().with_budget(self.meter.share(200_000)));
            self.meter.charge(checked.effort.nodes + 4 * board.cells().len() as u64)?;
            if checked.verdict == Verdict::Unique {
                let only_in = |a: &Board, b: &Board| {
                    a.regions().iter().filter(|r| !b.regions().contains(r)).cloned().collect()
                };
                return Ok(Fixed {
                    removed: only_in(original, &board),
                    added: only_in(&board, original),
                    board,
                    solution,
                });
            }
            let doubtful = if checked.ambiguous_exact { &checked.ambiguous[..] } else { board.cells() };
            let changes: BTreeSet<_> =
                doubtful.iter().flat_map(|&cell| tightenings(&board, cell, &face)).collect();
            let mut best: Option<((usize, usize), Board)> = None;
            for (nth, parts) in changes {
                let mut regions = board.regions().to_vec();
                let size = parts.len();
                regions.splice(nth..=nth, parts);
                let candidate = self.with(regions)?;
                let cap = best.as_ref().map_or(COUNT_CAP, |((count, _), _)| (count + 1).min(COUNT_CAP));
                let rank = (self.count_up_to(&candidate, cap)?, size);
                if best.as_ref().is_none_or(|(least, _)| rank < *least) {
                    best = Some((rank, candidate));
                }
            }
            board = best.ok_or(OutOfBudget)?.1;
        }
    }
}

/// Ways to say more about a cell: the position of its region, and the regions to put in its place.
fn tightenings(board: &Board, cell: Cell, face: &impl Fn(&Cell) -> u32) -> Vec<(usize, Vec<Region>)> {
    let Some(nth) = board.region_of(cell) else { return Vec::new() };
    let region = &board.regions()[nth];
    let summed = |cells: Vec<Cell>| Region::new(cells.clone(), Clue::Sum(cells.iter().map(face).sum()));
    let rest: Vec<Cell> = region.cells.iter().copied().filter(|&other| other != cell).collect();
    let mut ways = Vec::new();
    if matches!(region.clue, Clue::Less(_) | Clue::Greater(_) | Clue::Empty) {
        ways.push(vec![summed(region.cells.clone())]);
    }
    if !rest.is_empty() {
        let kept = pieces(&rest, Cell::touches).into_iter().map(|cells| match region.clue {
            Clue::Empty => Region::new(cells, Clue::Empty),
            Clue::Equals | Clue::Unequal if cells.len() > 1 => Region::new(cells, region.clue),
            _ => summed(cells),
        });
        ways.push(kept.chain([summed(vec![cell])]).collect());
    } else if matches!(region.clue, Clue::Equals | Clue::Unequal) {
        ways.push(vec![summed(vec![cell])]);
    }
    ways.into_iter().map(|parts| (nth, parts)).collect()
}
