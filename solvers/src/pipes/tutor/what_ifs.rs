//! Asks the propagator which what-ifs fail. It finds them far faster than the tutor's notes could, so notes
//! are made only for what-ifs that are known to fail.

use pipsmith_puzzles::pipes::Tile;

use super::view::BoardView;
use crate::pipes::code_width::{CodeWidth, with_code_width};
use crate::pipes::deduce::short_what_if_rounds;
use crate::pipes::domain::Domain;
use crate::pipes::propagator::{Halt, Propagator};
use crate::{Meter, Rule, Rules};

/// If no short what-if fails, what-ifs are next followed for this many rounds. That finds most long ones at a
/// fraction of the cost of having no limit.
const MEDIUM_WHAT_IF_ROUNDS: u32 = 8;

/// A rotation that leads to a conflict when it is supposed.
#[derive(Clone, Copy)]
pub(super) struct FailingWhatIf {
    pub cell: usize,
    pub tile: Tile,
    pub rule: Rule,
}

pub(super) enum WhatIfs {
    /// The failing what-ifs of each cluster that has any, the most promising first.
    Failing(Vec<Vec<FailingWhatIf>>),
    /// No what-if fails. These tiles are the smallest cluster, and there is at least one of them.
    NoneFails(Vec<usize>),
}

/// Where what-ifs are looked for.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    /// On the whole board. The rotations in this solution are skipped, since they cannot fail.
    Board(&'a [Tile]),
    /// In these tiles first, under a supposition that is false in every solution.
    Case(&'a [usize]),
}

/// A propagator that has the board loaded. It keeps what it has deduced from one call to the next.
pub(super) trait WhatIfFinder: Send + Sync {
    /// Finds the shortest what-ifs that fail, after removing the `excluded` rotations. These and the settled tiles
    /// must include those of any earlier call.
    fn find(
        &mut self,
        view: &BoardView,
        excluded: &[(usize, Tile)],
        scope: Scope,
        meter: &mut Meter,
    ) -> Result<WhatIfs, Halt>;
}

pub(super) fn what_if_finder(view: &BoardView) -> Result<Box<dyn WhatIfFinder>, Halt> {
    with_code_width!(view.layout, C => {
        // The board is loaded as the grader loads it, so that both count rounds alike.
        let load = if view.layout.lattice().has_one_cell_unit() { Propagator::<C>::of } else { Propagator::of_outline };
        let mut board = load(view.board, Rules::FULL);
        board.apply_easy_rules(view.board.tiles())?;
        Ok(Box::new(board))
    })
}

impl<C: CodeWidth> WhatIfFinder for Propagator<C> {
    fn find(
        &mut self,
        view: &BoardView,
        excluded: &[(usize, Tile)],
        scope: Scope,
        meter: &mut Meter,
    ) -> Result<WhatIfs, Halt> {
        meter.charge(1 + view.settled.len() as u64 / 16)?;
        for (cell, tile) in view.settled.iter().enumerate() {
            tile.map_or(Ok(()), |tile| self.restrict(cell, Domain::only(tile), 0))?;
        }
        for &(cell, tile) in excluded {
            self.restrict(cell, Domain::only(tile).complement(), 0)?;
        }
        self.propagate()?;
        try_what_ifs(view, self, scope, meter)
    }
}

fn try_what_ifs<C: CodeWidth>(
    view: &BoardView,
    board: &mut Propagator<C>,
    scope: Scope,
    meter: &mut Meter,
) -> Result<WhatIfs, Halt> {
    let mut cells = board.undecided_cells();
    board.apply_network_rules(&mut cells, meter, drop)?;
    let mut clusters = board.clusters(&cells);
    if let Scope::Case(case_cells) = scope {
        let is_in_case = |cluster: &Vec<u32>| case_cells.contains(&(cluster[0] as usize));
        // Once the tiles of the case are decided, the case can still fail by a loop or an island that other
        // tiles are forced into.
        if clusters.iter().any(is_in_case) {
            clusters.retain(is_in_case);
        }
    }
    let short = short_what_if_rounds(view.layout.lattice());
    for limit in [short, MEDIUM_WHAT_IF_ROUNDS, u32::MAX] {
        let mut found = Vec::new();
        for cluster in &clusters {
            let failing = failing_in_cluster(board, cluster, scope, limit, meter)?;
            if !failing.is_empty() {
                found.push(failing);
            }
        }
        if !found.is_empty() {
            return Ok(WhatIfs::Failing(found));
        }
    }
    let smallest = clusters.iter().min_by_key(|cluster| cluster.len());
    Ok(WhatIfs::NoneFails(match smallest {
        Some(cluster) => cluster.iter().map(|&cell| cell as usize).collect(),
        None => vec![view.unsettled().next().unwrap_or_default()],
    }))
}

/// The what-ifs of one cluster that fail within `limit` rounds, the most promising first.
fn failing_in_cluster<C: CodeWidth>(
    board: &mut Propagator<C>,
    cluster: &[u32],
    scope: Scope,
    limit: u32,
    meter: &mut Meter,
) -> Result<Vec<FailingWhatIf>, Halt> {
    let short = short_what_if_rounds(board.layout.lattice());
    let mut failing = Vec::new();
    for cell in cluster.iter().map(|&cell| cell as usize) {
        let domain = board.domain(cell);
        let candidates = match scope {
            Scope::Board(solution) => domain.minus(Domain::only(solution[cell])),
            Scope::Case(_) => domain,
        };
        for tile in candidates.tiles() {
            if let Some(rounds) = board.what_if(cell, tile, limit, meter)? {
                let rule = if rounds <= short { Rule::WhatIf } else { Rule::LongWhatIf };
                // Small domains come first: with two rotations left, ruling out either settles the tile.
                let priority = (domain.count(), rounds, cell);
                failing.push((priority, FailingWhatIf { cell, tile, rule }));
            }
        }
    }
    failing.sort_by_key(|&(priority, _)| priority);
    Ok(failing.into_iter().map(|(_, what_if)| what_if).collect())
}
