//! Small random changes to a candidate that keep all its clues true.

use pipsmith_puzzles::walk::ones;

use super::candidate::Candidate;
use super::cells::Cells;
use super::clue_plan::CluePlan;
use super::constraints::ClueType;
use super::region::{CandidateRegion, LARGEST_REGION};
use crate::Stream;

/// How many redeals may follow a mutation, to make the clues around it true again. Redeals cost far less than the
/// deduction that scores the result.
const REDEALS: usize = 10;

#[derive(Clone, Copy)]
enum Mutation {
    /// A cell gets another face.
    Face,
    /// Every cell of a region gets one face.
    Fill,
    /// Two regions of one size trade their clues.
    SwapClues,
    /// A region takes a cell from its neighbour.
    TakeCell,
    /// Two regions become one.
    Merge,
    /// A region gets another type.
    ChangeType,
    /// A cell becomes a region of its own.
    Split,
}

impl Mutation {
    const ALL: [Self; 7] =
        [Self::Face, Self::Fill, Self::SwapClues, Self::TakeCell, Self::Merge, Self::ChangeType, Self::Split];
    /// The weights of [`Self::ALL`]. The mutations that keep the clue plan come first, and are tried most.
    const WEIGHTS: [usize; 7] = [40, 8, 12, 12, 8, 10, 10];
}

/// Overwrites `mutated` with `candidate` plus one mutation, usually at or beside the `focus` cells. `None` if the
/// mutation that was drawn does not apply, changes nothing, or gives regions that fail `is_acceptable`.
pub(super) fn mutate<'a>(
    candidate: &Candidate<'a>,
    mutated: &mut Candidate<'a>,
    is_acceptable: impl Fn(&Candidate) -> bool,
    plan: &CluePlan,
    focus: Cells,
    random: &mut Stream,
) -> Option<()> {
    let &Candidate { geometry, constraints, .. } = candidate;
    let [at, beside] = constraints.tuning.focus;
    let near = match random.below(100) {
        roll if roll < at => focus,
        roll if roll < beside => focus | geometry.border(focus),
        _ => geometry.all(),
    };
    let cell = random.random_cell(near).or_else(|| random.random_cell(geometry.all()))?;
    let region = candidate.region_at(cell);
    mutated.copy_from(candidate);
    let mut redraw = |cells: Cells, clue_type: ClueType, random: &mut Stream| {
        let redrawn = plan.region(cells, clue_type, constraints, random);
        (redrawn.size() <= LARGEST_REGION).then(|| mutated.overwrite(redrawn))?;
        Some(cells)
    };
    let touched = match Mutation::ALL[random.weighted(&Mutation::WEIGHTS)?] {
        Mutation::Face => mutated.set_face(cell, constraints.stock.any_face(random), random),
        Mutation::Fill => {
            let face =
                Some(constraints.stock.any_face(random)).filter(|_| region.clue_type == ClueType::Equals)?;
            ones(region.cells).fold(0, |dealt, cell| dealt | mutated.set_face(cell, face, random))
        }
        Mutation::SwapClues => {
            let is_unlike = |other: &CandidateRegion| {
                (other.clue_type, other.planned_sum) != (region.clue_type, region.planned_sum)
            };
            let alike_in_size =
                candidate.regions.iter().copied().filter(|other| other.size() == region.size());
            let mut others = alike_in_size.filter(is_unlike);
            let other = others.nth(random.below(others.clone().count().max(1)))?;
            mutated.overwrite(region.on(other.cells));
            mutated.overwrite(other.on(region.cells));
            region.cells | other.cells
        }
        Mutation::TakeCell => redraw(
            region.cells | 1 << random.random_cell(geometry.border(region.cells))?,
            region.clue_type,
            random,
        )?,
        Mutation::Merge => {
            let neighbour = candidate.region_at(random.random_cell(geometry.border(region.cells))?);
            redraw(region.cells | neighbour.cells, region.clue_type, random)?
        }
        Mutation::ChangeType => redraw(region.cells, plan.any_region(constraints, random).0, random)?,
        Mutation::Split => redraw(1 << cell, plan.any_region(constraints, random).0, random)?,
    };
    is_acceptable(mutated).then(|| mutated.redeal_to_fit(touched, REDEALS, random))?;
    let is_same = mutated.faces == candidate.faces
        && mutated.regions.iter().all(|region| candidate.regions.contains(region));
    (!is_same).then_some(())
}
