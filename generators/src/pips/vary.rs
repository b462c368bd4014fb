//! Small random changes to a draft, after which its clues are still true.

use pipsmith_puzzles::walk::ones;

use super::brief::ClueType;
use super::cells::Cells;
use super::draft::{Draft, LARGEST_REGION, Patch};
use super::plan::Idea;
use crate::Stream;

/// Redeals that may follow a change, to make the regions around it true again. They cost far less than
/// the deduction that judges the result.
const REDEALS: usize = 10;

#[derive(Clone, Copy)]
enum Change {
    /// A cell gets another face.
    Face,
    /// Every cell of a region gets one face.
    Fill,
    /// Two regions of one size trade their clues.
    Trade,
    /// A region takes a cell from its neighbour.
    Annex,
    /// Two regions become one.
    Merge,
    /// A region gets another type.
    Retype,
    /// A cell becomes a region of its own.
    Split,
}

impl Change {
    const ALL: [Self; 7] =
        [Self::Face, Self::Fill, Self::Trade, Self::Annex, Self::Merge, Self::Retype, Self::Split];
    /// Those that keep the plan come first, and are tried most.
    const WEIGHTS: [usize; 7] = [40, 8, 12, 12, 8, 10, 10];
}

/// Makes `varied` a draft with one change, most often at or beside the `focus`. `None` if the change drawn does not
/// apply, or its regions are not `welcome`.
pub(super) fn vary<'a>(
    draft: &Draft<'a>,
    varied: &mut Draft<'a>,
    welcome: impl Fn(&Draft) -> bool,
    idea: &Idea,
    focus: Cells,
    random: &mut Stream,
) -> Option<()> {
    let &Draft { frame, brief, .. } = draft;
    let [at, beside] = brief.tactics.focus;
    let near = match random.below(100) {
        roll if roll < at => focus,
        roll if roll < beside => focus | frame.rim(focus),
        _ => frame.all(),
    };
    let cell = random.member(near).or_else(|| random.member(frame.all()))?;
    let patch = draft.patch_at(cell);
    varied.copy_from(draft);
    let mut repaint = |cells: Cells, kind: ClueType, random: &mut Stream| {
        let painted = idea.patch(cells, kind, brief, random);
        (painted.size() <= LARGEST_REGION).then(|| varied.paint(painted))?;
        Some(cells)
    };
    let touched = match Change::ALL[random.weighted(&Change::WEIGHTS)?] {
        Change::Face => varied.show(cell, brief.stock.any_face(random), random),
        Change::Fill => {
            let face = Some(brief.stock.any_face(random)).filter(|_| patch.kind == ClueType::Equals)?;
            ones(patch.cells).fold(0, |dealt, cell| dealt | varied.show(cell, face, random))
        }
        Change::Trade => {
            let is_unlike = |other: &Patch| (other.kind, other.aim) != (patch.kind, patch.aim);
            let alike_in_size = draft.patches.iter().copied().filter(|other| other.size() == patch.size());
            let mut others = alike_in_size.filter(is_unlike);
            let other = others.nth(random.below(others.clone().count().max(1)))?;
            varied.paint(patch.on(other.cells));
            varied.paint(other.on(patch.cells));
            patch.cells | other.cells
        }
        Change::Annex => {
            repaint(patch.cells | 1 << random.member(frame.rim(patch.cells))?, patch.kind, random)?
        }
        Change::Merge => {
            let neighbour = draft.patch_at(random.member(frame.rim(patch.cells))?);
            repaint(patch.cells | neighbour.cells, patch.kind, random)?
        }
        Change::Retype => repaint(patch.cells, idea.any_region(brief, random).0, random)?,
        Change::Split => repaint(1 << cell, idea.any_region(brief, random).0, random)?,
    };
    welcome(varied).then(|| varied.mend(touched, REDEALS, random))?;
    let is_same =
        varied.faces == draft.faces && varied.patches.iter().all(|patch| draft.patches.contains(patch));
    (!is_same).then_some(())
}
