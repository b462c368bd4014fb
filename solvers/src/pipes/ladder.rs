//! Solves a unique board as a player would, always with the easiest rule that finds something.

use std::collections::{BTreeMap, BTreeSet};

use pipsmith_puzzles::pipes::{Board, Lattice, Tile};

use super::codes::{Codes, Ways};
use super::deduce::short_what_if;
use super::domain::Domain;
use super::propagator::{Halt, Propagator};
use crate::{Grade, Meter, Rule, Rules};

/// The lengths of what-if that are tried in turn, each only when all shorter ones are spent. The longest
/// short what-if is always among them, so that a long one is never used where a short one would do.
fn rungs(lattice: Lattice) -> Vec<u32> {
    BTreeSet::from([2, 3, 5, 8, 16, u32::MAX, short_what_if(lattice)]).into_iter().collect()
}

/// A supposed tile that fails after so many rounds.
struct Failure {
    cell: usize,
    tile: Tile,
    rounds: u32,
}

pub(super) struct Ladder<'a, C: Codes> {
    board: Propagator<C>,
    solution: &'a [Tile],
    meter: Meter,
    uses: BTreeMap<Rule, u64>,
}

impl<'a, C: Codes> Ladder<'a, C> {
    /// Grades a board whose only solution is `solution`.
    pub fn climb(board: &Board, solution: &'a [Tile], meter: Meter) -> Result<Grade, Halt> {
        // Other lattices have most of their symmetries only as outlines, so there a hole must count for
        // no more than a border. On plain ones, scores have always counted the whole frame.
        let is_plain = board.layout().lattice().is_plain();
        let area = solution.iter().filter(|&&tile| is_plain || tile != Tile::HOLE).count();
        let board = if is_plain { Propagator::of } else { Propagator::of_outline }(board, Rules::FULL);
        let mut ladder = Self { board, solution, meter, uses: BTreeMap::new() };
        let strain = ladder.solve(area as f64)?;
        Ok(Grade::new(ladder.uses, strain))
    }

    /// Returns the strain: the share of cells left open at each rung, plus the length of the easy chains.
    /// All of these are fixed points or synchronous rounds, so no symmetry of the board changes them.
    fn solve(&mut self, area: f64) -> Result<f64, Halt> {
        let easy_rounds = self.easy_rules()?;
        let mut cells = self.board.open_cells();
        let mut strain = f64::from(easy_rounds) / (4.0 * area.sqrt()) + 2.0 * cells.len() as f64 / area;
        // The number of rungs whose fixed point has been reached, and so added to the strain.
        let mut passed = 0;
        let rungs = rungs(self.board.layout.lattice());
        loop {
            self.meter.check_clock()?;
            self.network_rules(&mut cells)?;
            let clusters = self.board.clusters(&cells);
            let mut progress = cells.is_empty();
            for rung in 0..=rungs.len() {
                if progress {
                    break;
                }
                if rung == passed {
                    passed += 1;
                    strain += 2.0 * cells.len() as f64 / area;
                }
                progress = match rungs.get(rung) {
                    Some(&limit) => self.one_what_if_each(&clusters, limit)?,
                    None => self.nested_what_if(&clusters)?,
                };
            }
            if cells.is_empty() {
                return Ok(strain);
            }
        }
    }

    /// Returns the number of rounds that they took.
    fn easy_rules(&mut self) -> Result<u32, Halt> {
        self.board.part_ends(self.solution)?;
        let parted = self.board.pending_count() as u64;
        self.uses.extend((parted > 0).then_some((Rule::TwoEnds, parted)));
        self.board.wake_all();
        let mut rounds = 0;
        while self.board.propagate_round()? {
            rounds += 1;
            self.meter.check_clock()?;
        }
        self.uses
            .insert(Rule::Edges, self.solution.iter().filter(|&&tile| tile != Tile::HOLE).count() as u64);
        Ok(rounds)
    }

    fn network_rules(&mut self, cells: &mut Vec<u32>) -> Result<(), Halt> {
        self.board.sweep(cells, &mut self.meter, |rule| *self.uses.entry(rule).or_default() += 1)
    }

    /// Uses one what-if in each cluster that has one. Far parts of a large board so advance together.
    fn one_what_if_each(&mut self, clusters: &[Vec<u32>], limit: u32) -> Result<bool, Halt> {
        let mut progress = false;
        for cluster in clusters {
            let mut cluster = cluster.clone();
            if progress {
                self.network_rules(&mut cluster)?;
            }
            if let Some(Failure { cell, tile, rounds }) = self.find_what_if(&mut cluster, limit)? {
                let is_short = rounds <= short_what_if(self.board.layout.lattice());
                let rule = if is_short { Rule::WhatIf } else { Rule::LongWhatIf };
                self.exclude(rule, cell, Domain::only(tile))?;
                self.network_rules(&mut cluster)?;
                progress = true;
            }
        }
        Ok(progress)
    }

    fn find_what_if(&mut self, cluster: &mut [u32], limit: u32) -> Result<Option<Failure>, Halt> {
        // Where few ways are left, ruling one out is most likely to decide something.
        cluster.sort_by_key(|&cell| self.board.domain(cell as usize).count());
        for cell in cluster.iter().map(|&cell| cell as usize) {
            for tile in self.board.domain(cell).minus(Domain::only(self.solution[cell])).tiles() {
                if let Some(rounds) = self.board.what_if(cell, tile, limit, &mut self.meter)? {
                    return Ok(Some(Failure { cell, tile, rounds }));
                }
            }
        }
        Ok(None)
    }

    /// The search that proved the board unique has already refuted every other way for any cell to lie.
    fn nested_what_if(&mut self, clusters: &[Vec<u32>]) -> Result<bool, Halt> {
        let Some(cell) = clusters.iter().min_by_key(|cluster| cluster.len()).map(|c| c[0] as usize) else {
            return Ok(false);
        };
        let wrong = self.board.domain(cell).minus(Domain::only(self.solution[cell]));
        self.exclude(Rule::NestedWhatIf, cell, wrong).map(|()| true)
    }

    fn exclude(&mut self, rule: Rule, cell: usize, wrong: Ways<C>) -> Result<(), Halt> {
        *self.uses.entry(rule).or_default() += 1;
        Ok(self.board.narrow(cell, wrong.others())?)
    }
}
