//! Takes out the ambiguities that the rest of the board cannot feel.
//!
//! All that other cells can tell of a cluster is which of the networks leaving it get joined. If every
//! way to finish the cluster joins the same ones, any way will do: we lay the first and multiply.
//! That in turn closes networks, and frees the clusters around it.

use num_bigint::BigUint;
use pipsmith_puzzles::pipes::Tile;

use super::code_width::CodeWidth;
use super::domain::Domain;
use super::propagator::{Conflict, Halt, Propagator};
use super::search::{Search, lowest};
use crate::Meter;

/// A cluster that needs more nodes than this is left to the general search.
const NODES_PER_CLUSTER: u64 = 400;
const LARGEST_CLUSTER: usize = 400;

/// What is left to search, and what was taken out.
#[derive(Default)]
pub(super) struct Reduced {
    /// Independent groups of open cells.
    pub pieces: Vec<Vec<u32>>,
    /// The number of ways to finish each cluster taken out, where that is more than one.
    pub factors: Vec<u32>,
    /// The cells that differ between those ways.
    pub ambiguous: Vec<u32>,
    /// A second way to finish one such cluster.
    pub alternative: Vec<(u32, Tile)>,
    pub backtracks: u64,
}

impl Reduced {
    /// The number of solutions that each solution of the pieces stands for.
    pub fn factor(&self) -> BigUint {
        product(&self.factors)
    }
}

/// Halving keeps the operands balanced, which matters when there are many thousands.
fn product(factors: &[u32]) -> BigUint {
    if factors.len() <= 16 {
        return factors.iter().product();
    }
    let (left, right) = factors.split_at(factors.len() / 2);
    product(left) * product(right)
}

impl<C: CodeWidth> Propagator<C> {
    /// Deduces within `cells`, lays the clusters that affect nothing else, and splits up the rest.
    pub fn reduce(&mut self, mut cells: Vec<u32>, meter: &mut Meter) -> Result<Reduced, Halt> {
        let mut reduced = Reduced::default();
        self.apply_all_rules(&mut cells, None, meter)?;
        loop {
            meter.charge(cells.len() as u64 / 8)?;
            let clusters = self.clusters(&cells);
            for cluster in clusters.iter().filter(|cluster| cluster.len() <= LARGEST_CLUSTER) {
                self.decide_if_independent(cluster, &mut reduced, meter)?;
            }
            if cells.iter().all(|&cell| self.is_undecided(cell as usize)) {
                return Ok(Reduced { pieces: self.pieces(clusters), ..reduced });
            }
            self.apply_network_rules(&mut cells, meter, drop)?;
        }
    }

    fn decide_if_independent(
        &mut self,
        cluster: &[u32],
        reduced: &mut Reduced,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let leaving = self.networks_leaving(cluster);
        // For each leaving network, the first of them that it is joined to.
        let joins = |board: &Self| -> Vec<Option<usize>> {
            let roots: Vec<usize> = leaving.iter().map(|&cell| board.networks.root(cell)).collect();
            roots.iter().map(|root| roots.iter().position(|other| other == root)).collect()
        };
        let mut search = Search::new(cluster);
        let mut allowance = meter.share(NODES_PER_CLUSTER).start(0);
        let (mut completions, mut first_joins): (Vec<Vec<Tile>>, _) = (Vec::new(), None);
        let is_independent = loop {
            match search.next(self, &mut allowance, lowest) {
                Ok(true) if *first_joins.get_or_insert_with(|| joins(self)) == joins(self) => {
                    completions
                        .push(cluster.iter().map(|&cell| self.domain(cell as usize).first()).collect());
                }
                Ok(false) => break true,
                Ok(true) | Err(_) => break false,
            }
        };
        reduced.backtracks += search.abandon(self);
        meter.charge(allowance.spent())?;
        if !is_independent {
            return Ok(());
        }
        let first = completions.first().ok_or(Conflict::NoFit(cluster[0]))?;
        if let Some(second) = completions.get(1) {
            reduced.factors.push(completions.len() as u32);
            let differs = |&nth: &usize| completions.iter().any(|completion| completion[nth] != first[nth]);
            reduced.ambiguous.extend((0..cluster.len()).filter(differs).map(|nth| cluster[nth]));
            if reduced.alternative.is_empty() {
                reduced.alternative.extend(cluster.iter().copied().zip(second.iter().copied()));
            }
        }
        for (&cell, &tile) in cluster.iter().zip(first) {
            self.narrow(cell as usize, Domain::only(tile))?;
        }
        Ok(())
    }
}
