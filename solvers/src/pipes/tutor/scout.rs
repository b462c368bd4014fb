//! Asks the propagator which what-ifs fail, which it finds far faster than notes could.

use pipsmith_puzzles::pipes::Tile;

use super::scene::Scene;
use crate::pipes::codes::{Codes, with_codes};
use crate::pipes::deduce::short_what_if;
use crate::pipes::domain::Domain;
use crate::pipes::propagator::{Halt, Propagator};
use crate::{Meter, Rule, Rules};

/// A what-if that is not short is followed this far first, which finds most at a fraction of the cost.
const MIDDLING_WHAT_IF: u32 = 8;

/// A way for a tile to lie that fails.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub cell: usize,
    pub tile: Tile,
    pub rule: Rule,
}

pub(super) enum Report {
    /// For each group of undecided tiles that has any, its leads, the most promising first.
    Leads(Vec<Vec<Lead>>),
    /// No what-if fails. These tiles are the smallest undecided group, which has at least one.
    Stuck(Vec<usize>),
}

/// Where what-ifs are looked for.
#[derive(Clone, Copy)]
pub(super) enum Field<'a> {
    /// Everywhere, but not among the tiles of this solution, which cannot fail.
    Board(&'a [Tile]),
    /// In these tiles first, under a supposition that no solution has.
    Case(&'a [usize]),
}

/// Looks for the shortest what-ifs that fail, once the `excluded` ways are gone.
pub(super) fn scout(
    scene: &Scene,
    excluded: &[(usize, Tile)],
    field: Field,
    meter: &mut Meter,
) -> Result<Report, Halt> {
    meter.charge(1 + scene.settled.len() as u64 / 16)?;
    with_codes!(scene.layout, C => {
        // Rounds are counted as the ladder counts them.
        let load = if scene.layout.lattice().is_plain() { Propagator::<C>::of } else { Propagator::of_outline };
        let mut board = load(scene.board, Rules::FULL);
        for (cell, tile) in scene.settled.iter().enumerate() {
            tile.map_or(Ok(()), |tile| board.restrict(cell, Domain::only(tile), 0))?;
        }
        for &(cell, tile) in excluded {
            board.restrict(cell, Domain::only(tile).others(), 0)?;
        }
        board.start(scene.board.tiles())?;
        report(scene, &mut board, field, meter)
    })
}

fn report<C: Codes>(
    scene: &Scene,
    board: &mut Propagator<C>,
    field: Field,
    meter: &mut Meter,
) -> Result<Report, Halt> {
    let mut cells = board.open_cells();
    board.sweep(&mut cells, meter, drop)?;
    let mut clusters = board.clusters(&cells);
    if let Field::Case(group) = field {
        let is_near = |cluster: &Vec<u32>| group.contains(&(cluster[0] as usize));
        // Once those are decided, the case can still fail by a loop or an island that other tiles must make.
        if clusters.iter().any(is_near) {
            clusters.retain(is_near);
        }
    }
    let short = short_what_if(scene.layout.lattice());
    for limit in [short, MIDDLING_WHAT_IF, u32::MAX] {
        let mut found = Vec::new();
        for cluster in &clusters {
            let mut leads = Vec::new();
            for cell in cluster.iter().map(|&cell| cell as usize) {
                let doubtful = match field {
                    Field::Board(solution) => board.domain(cell).minus(Domain::only(solution[cell])),
                    Field::Case(_) => board.domain(cell),
                };
                for tile in doubtful.tiles() {
                    if let Some(rounds) = board.what_if(cell, tile, limit, meter)? {
                        let rule = if rounds <= short { Rule::WhatIf } else { Rule::LongWhatIf };
                        // With two ways left, ruling one out settles the tile.
                        leads.push(((board.domain(cell).count(), rounds, cell), Lead { cell, tile, rule }));
                    }
                }
            }
            leads.sort_by_key(|&(promise, _)| promise);
            found.extend((!leads.is_empty()).then(|| leads.into_iter().map(|(_, lead)| lead).collect()));
        }
        if !found.is_empty() {
            return Ok(Report::Leads(found));
        }
    }
    let smallest = clusters.iter().min_by_key(|cluster| cluster.len());
    Ok(Report::Stuck(match smallest {
        Some(cluster) => cluster.iter().map(|&cell| cell as usize).collect(),
        None => vec![scene.unsettled().next().unwrap_or_default()],
    }))
}
