//! Removes the ambiguities that do not affect the rest of the board.
//!
//! A cluster affects other cells only through which of the networks that leave it get joined. If every
//! completion of the cluster joins the same networks, any completion will do: we place the first, and
//! multiply the count by the number of completions. That in turn closes networks, which may make the clusters
//! nearby independent too.

use num_bigint::BigUint;
use pipsmith_puzzles::pipes::Tile;

use super::code_width::CodeWidth;
use super::domain::Domain;
use super::propagator::{Conflict, Halt, Propagator};
use super::search::{Search, lowest};
use crate::Meter;

/// A cluster that needs more nodes than this is left to the general search, so that little work is wasted on
/// it.
const NODES_PER_CLUSTER: u64 = 400;
/// A cluster with more cells than this is left to the general search without a try.
const LARGEST_CLUSTER: usize = 400;

/// The result of [`Propagator::reduce`]: the pieces that are left to search, and the clusters that were
/// removed.
#[derive(Default)]
pub(super) struct Reduced {
    /// Groups of undecided cells that can be solved independently.
    pub pieces: Vec<Vec<u32>>,
    /// The number of completions of each removed cluster that has more than one.
    pub factors: Vec<u32>,
    /// The cells that differ between the completions of those clusters.
    pub ambiguous: Vec<u32>,
    /// A second completion of one such cluster, from which a second solution is made.
    pub alternative: Vec<(u32, Tile)>,
    pub backtracks: u64,
}

impl Reduced {
    /// The number of solutions that each solution of the pieces stands for.
    pub fn factor(&self) -> BigUint {
        product(&self.factors)
    }
}

/// Multiplies by halves. That keeps the operands balanced, which matters when there are many thousands of
/// factors. The recursion is only logarithmic in depth.
fn product(factors: &[u32]) -> BigUint {
    if factors.len() <= 16 {
        return factors.iter().product();
    }
    let (left, right) = factors.split_at(factors.len() / 2);
    product(left) * product(right)
}

impl<C: CodeWidth> Propagator<C> {
    /// Applies the rules to `cells`, decides the clusters that affect nothing else, and splits the rest into
    /// pieces.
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

    /// Lists the completions of a cluster. If they all join the same networks, places the first and records
    /// the others in `reduced`. Otherwise leaves the cluster as it is.
    fn decide_if_independent(
        &mut self,
        cluster: &[u32],
        reduced: &mut Reduced,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let leaving = self.networks_leaving(cluster);
        // For each network that leaves the cluster, the first such network that it is joined to.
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
