//! Grades a unique board by solving it as a player would, always with the easiest rule that makes progress.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{Board, Lattice, Tile};

use super::code_width::{CodeWidth, DomainOf};
use super::deduce::short_what_if_rounds;
use super::domain::Domain;
use super::propagator::{Halt, Propagator};
use crate::outcome::GradeTotals;
use crate::{Grade, Meter, Rule, Rules};

/// Each tile has an effort of 1, plus this much for each round of the easy rules that begins with the tile
/// undecided. This spreads the efforts of one size, so that they reach those of the next size.
const EFFORT_OF_A_WAIT: f64 = 0.5;
/// Only this many rounds, the first ones, add [`EFFORT_OF_A_WAIT`].
const ROUNDS_OF_EFFORT: u32 = 8;
/// The effort that a tile adds if the easy rules leave it undecided. This and the next two constants keep the
/// levels apart at one size.
const EFFORT_PAST_EASY: f64 = 2.0;
/// The effort that a tile adds if the medium rules leave it undecided.
const EFFORT_PAST_MEDIUM: f64 = 8.0;
/// The effort that a tile adds for each of the [`what_if_limits`] that leaves it undecided.
const EFFORT_PAST_A_WHAT_IF_LIMIT: f64 = 6.0;

/// The limits on the rounds of a what-if, in rising order. Each limit is tried only when no what-if fails
/// within a lower one. The longest short what-if is always among them, so that a long what-if is never used
/// where a short one would do.
fn what_if_limits(lattice: Lattice) -> Vec<u32> {
    BTreeSet::from([2, 3, 5, 8, 16, u32::MAX, short_what_if_rounds(lattice)]).into_iter().collect()
}

/// The least and the most effort of any board with this many tiles, up to a level.
pub fn effort_bounds(tiles: usize, level: Level) -> RangeInclusive<f64> {
    /// The most what-if limits that any lattice has up to a short what-if, and in all.
    const LIMITS: [f64; 2] = [3.0, 8.0];
    let by_level = [
        1.0 + EFFORT_OF_A_WAIT * f64::from(ROUNDS_OF_EFFORT),
        EFFORT_PAST_EASY,
        EFFORT_PAST_MEDIUM + EFFORT_PAST_A_WHAT_IF_LIMIT * LIMITS[0],
        EFFORT_PAST_A_WHAT_IF_LIMIT * (LIMITS[1] - LIMITS[0]),
    ];
    tiles as f64..=tiles as f64 * by_level[..=level as usize].iter().sum::<f64>()
}

/// A supposed tile that leads to a conflict, and the rounds that this takes.
struct FailedWhatIf {
    cell: usize,
    tile: Tile,
    rounds: u32,
}

struct EasyRounds {
    rounds: u32,
    /// The number of undecided tiles before each of the first [`ROUNDS_OF_EFFORT`] rounds, summed.
    waits: usize,
}

pub(super) struct Grader<'a, C: CodeWidth> {
    board: Propagator<C>,
    solution: &'a [Tile],
    meter: Meter,
    uses: BTreeMap<Rule, u64>,
}

impl<'a, C: CodeWidth> Grader<'a, C> {
    /// Grades a board whose only solution is `solution`.
    pub fn grade(board: &Board, solution: &'a [Tile], meter: Meter) -> Result<Grade, Halt> {
        // Lattices other than squares and hexagons have most of their symmetries only as outlines, apart from
        // the frame of cells around them. There, a hole must count for no more than a border. On squares and
        // hexagons, the score counts the whole frame, holes included.
        let is_plain = board.layout().lattice().has_one_cell_unit();
        let tiles = solution.iter().filter(|&&tile| tile != Tile::HOLE).count();
        let area = if is_plain { solution.len() } else { tiles };
        let start = |board| Self { board, solution, meter: meter.clone(), uses: BTreeMap::new() };
        let mut grader =
            start(if is_plain { Propagator::of } else { Propagator::of_outline }(board, Rules::FULL));
        let easy = grader.easy_rules()?;
        // Effort never counts holes, so a frame with holes needs a second run on the outline alone.
        let waits = if area == tiles {
            easy.waits
        } else {
            start(Propagator::of_outline(board, Rules::FULL)).easy_rules()?.waits
        };
        let easy_totals = GradeTotals {
            strain: f64::from(easy.rounds) / (4.0 * (area as f64).sqrt()),
            effort: tiles as f64 + EFFORT_OF_A_WAIT * waits as f64,
        };
        let totals = grader.solve(area as f64, easy_totals)?;
        Ok(Grade::new(grader.uses, totals))
    }

    /// Finishes the board after the easy rules, and adds to `totals` for the cells that each stage leaves
    /// undecided. There is a stage for each what-if limit, and a last stage of nested what-ifs.
    ///
    /// The cells are counted only at fixed points of the rules, and the easy rounds are synchronous. So no
    /// symmetry of the board changes the totals.
    fn solve(&mut self, area: f64, mut totals: GradeTotals) -> Result<GradeTotals, Halt> {
        let mut cells = self.board.undecided_cells();
        totals.strain += 2.0 * cells.len() as f64 / area;
        totals.effort += EFFORT_PAST_EASY * cells.len() as f64;
        // The number of stages that have been reached, and so added to the totals.
        let mut stages_counted = 0;
        let what_if_limits = what_if_limits(self.board.layout.lattice());
        loop {
            self.meter.check_clock()?;
            self.network_rules(&mut cells)?;
            let clusters = self.board.clusters(&cells);
            let mut progress = cells.is_empty();
            for stage in 0..=what_if_limits.len() {
                if progress {
                    break;
                }
                if stage == stages_counted {
                    stages_counted += 1;
                    totals.strain += 2.0 * cells.len() as f64 / area;
                    totals.effort += cells.len() as f64
                        * if stage == 0 { EFFORT_PAST_MEDIUM } else { EFFORT_PAST_A_WHAT_IF_LIMIT };
                }
                progress = match what_if_limits.get(stage) {
                    Some(&limit) => self.one_what_if_each(&clusters, limit)?,
                    None => self.nested_what_if(&clusters)?,
                };
            }
            if cells.is_empty() {
                return Ok(totals);
            }
        }
    }

    fn easy_rules(&mut self) -> Result<EasyRounds, Halt> {
        self.board.apply_two_ends_rule(self.solution)?;
        let narrowed_ends = self.board.pending_count() as u64;
        self.uses.extend((narrowed_ends > 0).then_some((Rule::TwoEnds, narrowed_ends)));
        self.board.queue_all();
        let mut rounds = 0;
        let mut waits = 0;
        let mut undecided = self.board.undecided_cells();
        for _ in 0..ROUNDS_OF_EFFORT {
            waits += undecided.len();
            rounds += u32::from(self.board.propagate_round()?);
            undecided.retain(|&cell| self.board.is_undecided(cell as usize));
            self.meter.check_clock()?;
        }
        while self.board.propagate_round()? {
            rounds += 1;
            self.meter.check_clock()?;
        }
        self.uses
            .insert(Rule::Edges, self.solution.iter().filter(|&&tile| tile != Tile::HOLE).count() as u64);
        Ok(EasyRounds { rounds, waits })
    }

    fn network_rules(&mut self, cells: &mut Vec<u32>) -> Result<(), Halt> {
        self.board
            .apply_network_rules(cells, &mut self.meter, |rule| *self.uses.entry(rule).or_default() += 1)
    }

    /// Applies one failing what-if in each cluster that has one, so that distant parts of a large board
    /// advance together. Returns whether any was found.
    fn one_what_if_each(&mut self, clusters: &[Vec<u32>], limit: u32) -> Result<bool, Halt> {
        let mut progress = false;
        for cluster in clusters {
            let mut cluster = cluster.clone();
            if progress {
                self.network_rules(&mut cluster)?;
            }
            if let Some(FailedWhatIf { cell, tile, rounds }) = self.find_what_if(&mut cluster, limit)? {
                let is_short = rounds <= short_what_if_rounds(self.board.layout.lattice());
                let rule = if is_short { Rule::WhatIf } else { Rule::LongWhatIf };
                self.exclude(rule, cell, Domain::only(tile))?;
                self.network_rules(&mut cluster)?;
                progress = true;
            }
        }
        Ok(progress)
    }

    fn find_what_if(&mut self, cluster: &mut [u32], limit: u32) -> Result<Option<FailedWhatIf>, Halt> {
        // Where few rotations are left, ruling one out is most likely to decide something.
        cluster.sort_by_key(|&cell| self.board.domain(cell as usize).count());
        for cell in cluster.iter().map(|&cell| cell as usize) {
            for tile in self.board.domain(cell).minus(Domain::only(self.solution[cell])).tiles() {
                if let Some(rounds) = self.board.what_if(cell, tile, limit, &mut self.meter)? {
                    return Ok(Some(FailedWhatIf { cell, tile, rounds }));
                }
            }
        }
        Ok(None)
    }

    /// Decides one cell of the smallest cluster. No search is needed: the search that proved the board unique
    /// has already refuted every other rotation of every cell.
    fn nested_what_if(&mut self, clusters: &[Vec<u32>]) -> Result<bool, Halt> {
        let Some(cell) = clusters.iter().min_by_key(|cluster| cluster.len()).map(|c| c[0] as usize) else {
            return Ok(false);
        };
        let wrong = self.board.domain(cell).minus(Domain::only(self.solution[cell]));
        self.exclude(Rule::NestedWhatIf, cell, wrong).map(|()| true)
    }

    fn exclude(&mut self, rule: Rule, cell: usize, wrong: DomainOf<C>) -> Result<(), Halt> {
        *self.uses.entry(rule).or_default() += 1;
        Ok(self.board.narrow(cell, wrong.complement())?)
    }
}
