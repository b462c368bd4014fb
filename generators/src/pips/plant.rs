//! Plants a random puzzle in the style of the Times: regions first, then dominoes to suit them.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pips::Domino;
use pipsmith_puzzles::walk::ones;

use super::draft::{Draft, Frame, Kind, Patch, TOP_FACE};
use crate::Stream;

/// How often each type of region is drawn, in the order of [`Kind::ALL`]. Stranded cells and
/// tightening both add sums, so these lean away from sums to end up at the Times' shares.
fn type_weights(level: Level) -> [usize; 6] {
    match level {
        Level::Easy => [30, 30, 29, 5, 5, 2],
        Level::Medium => [27, 30, 27, 7, 8, 3],
        _ => [41, 27, 18, 5, 6, 4],
    }
}

/// How often a region of each type has 1, 2, 3, 4 or 5 cells.
fn size_weights(kind: Kind) -> [usize; 5] {
    match kind {
        Kind::Sum => [8, 62, 22, 6, 2],
        Kind::Equals => [0, 48, 32, 16, 4],
        Kind::Empty => [1, 0, 0, 0, 0],
        Kind::Less | Kind::Greater => [45, 45, 10, 0, 0],
        Kind::Unequal => [0, 15, 45, 30, 10],
    }
}

impl Stream {
    pub(super) fn domino(&mut self) -> Domino {
        let faces = usize::from(TOP_FACE) + 1;
        Domino(self.below(faces) as u8, self.below(faces) as u8)
    }
}

fn cut_regions(frame: &Frame, level: Level, random: &mut Stream) -> Vec<Patch> {
    let mut patches = Vec::new();
    let mut left = frame.all();
    // Starting from the most cornered cell leaves few stranded.
    while let Some(seed) =
        ones(left).min_by_key(|&cell| ((frame.rim(1 << cell) & left).count_ones(), random.below(64)))
    {
        let room = frame.parts(left).find(|part| part >> seed & 1 != 0).map_or(1, u128::count_ones);
        let mut weights = type_weights(level);
        if room == 1 {
            weights[Kind::Equals as usize] = 0;
            weights[Kind::Unequal as usize] = 0;
        }
        if patches
            .iter()
            .any(|patch: &Patch| patch.kind == Kind::Empty && patch.cells == frame.partners(1 << seed))
        {
            weights[Kind::Empty as usize] = 0;
        }
        let kind = Kind::ALL[random.weighted(&weights).unwrap_or(0)];
        let mut cells = 1 << seed;
        for _ in 0..random.weighted(&size_weights(kind)).unwrap_or(0) {
            // A whole domino inside one region must be a double, or else it could be turned round.
            let splits =
                if kind == Kind::Equals || random.percent(8) { left } else { left & !frame.partners(cells) };
            cells |= random.member(frame.rim(cells) & splits).map_or(0, |cell| 1 << cell);
        }
        left &= !cells;
        patches.push(Patch { cells, kind, slack: 1 + random.weighted(&[6, 3, 1]).unwrap_or(0) as u32 });
    }
    patches
}

/// How far the faces are from making every clue true.
fn misfit(draft: &Draft) -> u32 {
    let of = |&patch: &Patch| {
        let mut counts = [0; 10];
        ones(patch.cells).for_each(|cell| counts[usize::from(draft.faces[cell])] += 1);
        match patch.kind {
            Kind::Equals => patch.cells.count_ones() - counts.into_iter().max().unwrap_or(0),
            _ => u32::from(draft.clue(patch).is_none()),
        }
    };
    draft.patches.iter().map(of).sum::<u32>() + draft.reversible()
}

/// A valid draft with no repeated domino. It has a solution, and perhaps many.
pub(super) fn plant<'a>(frame: &'a Frame, level: Level, random: &mut Stream) -> Draft<'a> {
    let mut set: Vec<Domino> =
        (0..=TOP_FACE).flat_map(|high| (0..=high).map(move |low| Domino(low, high))).collect();
    random.shuffle(&mut set);
    let mut draft =
        Draft { frame, faces: vec![0; frame.cells.len()], patches: cut_regions(frame, level, random) };
    for (&pair, domino) in frame.tiling.iter().zip(set) {
        let turn = random.below(2);
        draft.faces[pair[turn]] = domino.0;
        draft.faces[pair[1 - turn]] = domino.1;
    }
    // Equal faces rarely fall side by side, so redeal wherever that gets no further from the plan.
    let mut distance = misfit(&draft);
    for _ in 0..60 * frame.tiling.len() {
        if distance == 0 {
            break;
        }
        let before = draft.faces.clone();
        draft.deal(random.below(frame.tiling.len()), random.domino());
        match misfit(&draft) {
            nearer if nearer <= distance => distance = nearer,
            _ => draft.faces = before,
        }
    }
    for nth in 0..draft.patches.len() {
        if draft.clue(draft.patches[nth]).is_none() {
            draft.patches[nth].kind = Kind::Sum;
        }
    }
    draft
}
