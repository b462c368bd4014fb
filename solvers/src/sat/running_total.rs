//! A constraint on a sum, as clauses about its running total.
//!
//! The variable `total_NAME_I_T` says that the first I terms add up to exactly T. It exists only if T can be reached,
//! and can still lead to an allowed sum. The terms decide every such variable, so these add no models.

use std::collections::{BTreeMap, BTreeSet};

use super::cnf::{Cnf, Literal};

/// The values that a term may have, each with the literal which says that it does. Exactly one is true.
pub(super) type Term = Vec<(Literal, u32)>;

/// A term that counts 1 if a literal is true.
pub(super) fn counting(literal: Literal) -> Term {
    vec![(literal, 1), (-literal, 0)]
}

/// For each number of terms, the totals that lie on a way to an allowed sum.
fn useful_totals(terms: &[Term], is_allowed: impl Fn(u32) -> bool) -> Vec<BTreeSet<u32>> {
    let mut totals = vec![BTreeSet::from([0])];
    for (nth, term) in terms.iter().enumerate() {
        let sums = totals[nth].iter().flat_map(|total| term.iter().map(move |(_, value)| total + value));
        totals.push(sums.collect());
    }
    totals[terms.len()].retain(|&total| is_allowed(total));
    for (nth, term) in terms.iter().enumerate().rev() {
        let (earlier, later) = totals.split_at_mut(nth + 1);
        earlier[nth].retain(|total| term.iter().any(|(_, value)| later[0].contains(&(total + value))));
    }
    totals
}

pub(super) fn require_sum(cnf: &mut Cnf, name: &str, terms: &[Term], is_allowed: impl Fn(u32) -> bool) {
    let mut layers: Vec<BTreeMap<u32, Literal>> = Vec::new();
    for (nth, totals) in useful_totals(terms, is_allowed).into_iter().enumerate() {
        let variable = |total| (total, cnf.variable(format_args!("total_{name}_{nth}_{total}")));
        layers.push(totals.into_iter().map(variable).collect());
        cnf.require_any(layers[nth].values().copied());
    }
    for (term, pair) in terms.iter().zip(layers.windows(2)) {
        // A total and the term's value fix the next total, and also the total before.
        for (from, to, sign) in [(&pair[0], &pair[1], 1), (&pair[1], &pair[0], -1)] {
            for (&total, &is_total) in from {
                let other = |value: u32| to.get(&total.checked_add_signed(sign * value as i32)?).copied();
                for &(has_value, value) in term {
                    cnf.require_any([-is_total, -has_value].into_iter().chain(other(value)));
                }
                cnf.require_any(term.iter().filter_map(|&(_, value)| other(value)).chain([-is_total]));
            }
        }
    }
}
