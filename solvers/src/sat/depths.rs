//! Connectivity as clauses, for a formula that must stand alone.
//!
//! Every tile but the first has a parent across one of its pipes, and a depth in binary that is one more than its
//! parent's. Depths fall along parents, so those lead every tile to the first. A tree has one choice of parents and
//! depths, so these variables add no models.

use super::cnf::{Cnf, Literal};
use super::pipes::PipesVariables;

/// The bits of a tile's depth and of its children's depth, lowest first.
#[derive(Clone, Default)]
struct Depths {
    own: Vec<Literal>,
    of_children: Vec<Literal>,
}

/// Adds a depth of `width` bits, and the half adders that add one to it.
fn depths(name: impl std::fmt::Display, width: u32, cnf: &mut Cnf) -> Depths {
    let own: Vec<Literal> = (0..width).map(|bit| cnf.variable(format_args!("depth_{name}_{bit}"))).collect();
    let mut of_children = vec![-own[0]];
    let mut carry = own[0];
    for (nth, &bit) in own.iter().enumerate().skip(1) {
        let sum = cnf.variable(format_args!("next_{name}_{nth}"));
        let carry_out = cnf.variable(format_args!("carry_{name}_{nth}"));
        for clause in [[-bit, -carry, -sum], [bit, carry, -sum], [bit, -carry, sum], [-bit, carry, sum]] {
            cnf.require_any(clause);
        }
        cnf.require_any([-bit, -carry, carry_out]);
        [bit, carry].into_iter().for_each(|input| cnf.require_any([-carry_out, input]));
        of_children.push(sum);
        carry = carry_out;
    }
    // If a depth could overflow, a long enough loop of parents would pass.
    cnf.require_any([-carry]);
    Depths { own, of_children }
}

pub(super) fn require_connected(variables: &PipesVariables, cnf: &mut Cnf) {
    let Some(root) = variables.cells().next() else { return };
    let layout = variables.board.layout();
    let width = variables.cells().count().ilog2() + 1;
    let mut depth = vec![Depths::default(); layout.area()];
    let mut parents = vec![Vec::new(); layout.area()];
    for cell in variables.cells() {
        let name = layout.cell(cell).in_name();
        depth[cell] = depths(&name, width, cnf);
        let sides = variables.links[cell].iter().map(|link| 1 << link.side.index());
        parents[cell] = sides.map(|bit| cnf.variable(format_args!("parent_{name}_{bit}"))).collect();
    }
    depth[root].own.iter().chain(&parents[root]).for_each(|&variable| cnf.require_any([-variable]));
    for cell in variables.cells() {
        if cell != root {
            cnf.require_exactly_one(&parents[cell]);
        }
        for (link, &is_parent) in variables.links[cell].iter().zip(&parents[cell]) {
            cnf.require_any([-is_parent, link.piped]);
            for (&own, &wanted) in depth[cell].own.iter().zip(&depth[link.other].of_children) {
                cnf.require_any([-is_parent, -own, wanted]);
                cnf.require_any([-is_parent, own, -wanted]);
            }
            // Each pipe leads to a parent from just one of its ends. That lets a solver find the parents by propagation.
            let mut from_other_end = variables.links[link.other].iter().zip(&parents[link.other]);
            if let Some((_, &is_child)) =
                from_other_end.find(|(back, _)| back.piped == link.piped && link.other > cell)
            {
                cnf.require_any([-link.piped, is_parent, is_child]);
                cnf.require_any([-is_parent, -is_child]);
            }
        }
    }
}
