//! Tightens a draft until it is unique, then loosens it back toward the style that was planted.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pips::Board;
use pipsmith_puzzles::walk::ones;
use pipsmith_solvers::{Meter, Options, Verdict, pips};

use super::draft::{Cells, Draft, Kind, Patch};
use crate::{GenerateError, Stream};

/// Nodes for one uniqueness check. A draft that needs more counts as not unique.
const NODES_PER_CHECK: u64 = 600;
const LARGEST_REGION: usize = 6;
const REDEALS_PER_DOMINO: usize = 15;
const STEPS_PER_DOMINO: usize = 25;
/// Above medium, redealing stops with this many layings a domino still open, for what-ifs to work on.
const LAYINGS_FOR_WHAT_IFS: usize = 6;

/// The counts that make up a puzzle's look.
#[derive(Clone, Copy)]
struct Style {
    by_kind: [usize; 6],
    lone_clues: usize,
}

impl Style {
    fn of(draft: &Draft) -> Self {
        let by_kind = Kind::ALL.map(|kind| draft.patches.iter().filter(|patch| patch.kind == kind).count());
        Self {
            by_kind,
            lone_clues: draft.patches.iter().filter(|p| p.size() == 1 && p.kind != Kind::Empty).count(),
        }
    }

    fn distance(self, wanted: Self) -> usize {
        let kinds: usize =
            self.by_kind.iter().zip(wanted.by_kind).map(|(count, wanted)| count.abs_diff(wanted)).sum();
        kinds + self.lone_clues.saturating_sub(wanted.lone_clues)
    }
}

pub(super) struct Refiner<'a> {
    /// `None` asks only for uniqueness.
    pub level: Option<Level>,
    pub random: &'a mut Stream,
    pub meter: &'a mut Meter,
}

impl Refiner<'_> {
    /// The cells in doubt: none if the draft is unique and, up to medium, the level's rules finish it.
    pub fn doubts(&mut self, draft: &Draft, board: &Board) -> Result<Cells, GenerateError> {
        self.meter.charge(4 + board.dominoes().len() as u64)?;
        if let Some(level @ (Level::Easy | Level::Medium)) = self.level {
            return Ok(draft.frame.set_of(&pips::deduce(board, level, self.meter)?.uncovered));
        }
        let two = pips::solve(board, 2, &Options::default().with_budget(self.meter.share(NODES_PER_CHECK)));
        self.meter.charge(two.effort.nodes)?;
        Ok(match (two.verdict(), &two.found[..]) {
            (Verdict::Unique, _) => 0,
            (_, [first, second]) => {
                let moved = first.iter().zip(second).filter(|(a, b)| a != b);
                let wrong = [first, second].map(|solution| board.faces(solution));
                let wrong = (0..draft.faces.len())
                    .filter(|&cell| wrong.iter().any(|faces| faces[cell] != draft.faces[cell]));
                let wrong = wrong.fold(0, |cells, cell| cells | 1 << cell);
                if wrong != 0 {
                    wrong
                } else {
                    draft.frame.set_of(moved.flat_map(|(place, _)| [&place.0, &place.1]))
                }
            }
            _ => draft.frame.all(),
        })
    }

    /// Redeals doubtful dominoes wherever that leaves less open. The regions, and so the style, stay.
    pub fn sharpen(&mut self, draft: &mut Draft) -> Result<(), GenerateError> {
        let level = self.level.map_or(Level::Medium, |level| level.min(Level::Medium));
        let tiling = &draft.frame.tiling;
        let enough = if self.level == Some(level) { 0 } else { LAYINGS_FOR_WHAT_IFS * tiling.len() };
        let mut open = pips::deduce(&draft.board()?, level, self.meter)?;
        for _ in 0..REDEALS_PER_DOMINO * tiling.len() {
            if open.layings <= enough {
                break;
            }
            let doubts = draft.frame.set_of(&open.uncovered);
            let places: Vec<usize> =
                (0..tiling.len()).filter(|&place| doubts >> tiling[place][0] & 1 != 0).collect();
            let mut dealt = draft.clone();
            dealt.deal(self.random.pick(&places).unwrap_or(0), self.random.domino());
            if dealt.is_valid() && dealt.reversible() <= draft.reversible() {
                self.meter.charge(4 + tiling.len() as u64)?;
                let left = pips::deduce(&dealt.board()?, level, self.meter)?;
                if left.layings <= open.layings {
                    *draft = dealt;
                    open = left;
                }
            }
        }
        Ok(())
    }

    /// Reveals more about doubtful cells until none is left. False if revealing them all is not enough.
    pub fn tighten(&mut self, draft: &mut Draft) -> Result<bool, GenerateError> {
        loop {
            let doubts = self.doubts(draft, &draft.board()?)?;
            let revealed = draft.patches.iter().filter(|patch| patch.kind == Kind::Sum && patch.size() == 1);
            let hidden = revealed.fold(draft.frame.all(), |hidden, patch| hidden & !patch.cells);
            let near = doubts | draft.frame.rim(doubts);
            let choice =
                [doubts, near, hidden].into_iter().map(|cells| cells & hidden).find(|&cells| cells != 0);
            let Some(cell) = choice.filter(|_| doubts != 0).and_then(|cells| self.random.member(cells))
            else {
                return Ok(doubts == 0);
            };
            let patch = draft.patches[draft.patch_at(cell)];
            let whole = matches!(patch.kind, Kind::Less | Kind::Greater);
            draft.paint(Patch::new(if whole { patch.cells } else { 1 << cell }, Kind::Sum));
        }
    }

    /// A random small change: to the type or extent of a region, or to one domino.
    fn vary<'d>(&mut self, draft: &Draft<'d>, surplus: &[Patch]) -> Option<Draft<'d>> {
        let random = &mut *self.random;
        let mut varied = draft.clone();
        let patch = if random.percent(50) { random.pick(surplus) } else { None }
            .or_else(|| random.pick(&draft.patches))?;
        let neighbour = random.member(draft.frame.rim(patch.cells));
        let cells = match random.below(10) {
            0..=2 => patch.cells,
            3..=5 => patch.cells | draft.patches[draft.patch_at(neighbour?)].cells,
            6 => patch.cells | 1 << neighbour?,
            7 => 1 << random.member(patch.cells)?,
            _ => {
                varied.deal(random.below(draft.frame.tiling.len()), random.domino());
                return varied.is_valid().then_some(varied);
            }
        };
        let slack = 1 + random.weighted(&[6, 3, 1])? as u32;
        let options: Vec<Patch> = Kind::ALL
            .map(|kind| Patch { cells, kind, slack })
            .into_iter()
            .filter(|&p| draft.clue(p).is_some())
            .collect();
        varied.paint(random.pick(&options).filter(|patch| patch.size() <= LARGEST_REGION)?);
        Some(varied)
    }

    /// Whether a draft with no doubts is on the level, and if not, a measure that grows as it nears it.
    fn hardness(&mut self, board: &Board) -> Result<Hardness, GenerateError> {
        let Some((level, below)) = self.level.and_then(|level| Some((level, level.below()?))) else {
            return Ok(Hardness::OnLevel);
        };
        let mut layings = |level| pips::deduce(board, level, self.meter).map(|deduced| deduced.layings);
        let gentler = layings(below.min(Level::Medium))?;
        Ok(match level {
            Level::Medium | Level::Hard if gentler == 0 => Hardness::Below(0),
            Level::Hard if layings(Level::Hard)? > 0 => Hardness::Above,
            Level::Expert if gentler == 0 || layings(Level::Hard)? == 0 => Hardness::Below(gentler),
            _ => Hardness::OnLevel,
        })
    }

    /// Walks among drafts with no doubts, never away from the planted style or from the level.
    /// Returns whether it ended on the level and close enough to the style.
    pub fn loosen(&mut self, draft: &mut Draft, planted: &Draft) -> Result<bool, GenerateError> {
        let wanted = Style::of(planted);
        let dominoes = draft.frame.tiling.len();
        let mut distance = Style::of(draft).distance(wanted);
        let mut hardness = self.hardness(&draft.board()?)?;
        let tolerance = Tolerance::new(dominoes, self.level);
        let steps = STEPS_PER_DOMINO * (dominoes + 3 * tolerance.ignored);
        // Where each step costs a search, gains come early, and a walk that is far behind is better
        // started afresh. Large boards and the gentler levels start far behind and catch up slowly.
        let may_give_up = self.level.is_none_or(|level| level >= Level::Hard) && dominoes <= 18;
        for step in 0..steps {
            if may_give_up && distance > tolerance.acceptable + ground_still_gained(dominoes, step, steps) {
                break;
            }
            if distance <= tolerance.good && hardness == Hardness::OnLevel {
                break;
            }
            let style = Style::of(draft);
            let spare =
                |patch: &&Patch| style.by_kind[patch.kind as usize] > wanted.by_kind[patch.kind as usize];
            let surplus: Vec<Patch> = draft.patches.iter().filter(spare).copied().collect();
            let Some(varied) = self.vary(draft, &surplus) else { continue };
            let new_distance = Style::of(&varied).distance(wanted);
            if new_distance > distance.max(tolerance.ignored) || varied.reversible() > 0 {
                continue;
            }
            let board = varied.board()?;
            if self.doubts(&varied, &board)? == 0 {
                let new_hardness = self.hardness(&board)?;
                // Short of the level, a gain in style is worth some hardness.
                let better_style = new_distance < distance && distance > tolerance.ignored;
                let still_short = hardness < Hardness::OnLevel && new_hardness != Hardness::Above;
                if new_hardness >= hardness || (better_style && still_short) {
                    *draft = varied;
                    distance = new_distance;
                    hardness = new_hardness;
                }
            }
        }
        Ok(hardness == Hardness::OnLevel && distance <= tolerance.acceptable)
    }
}

/// Distances from the planted style. They grow faster than the board, because a large board needs more
/// clues for each cell to be unique.
struct Tolerance {
    /// Up to this, style does not count at all.
    ignored: usize,
    /// The walk may stop early.
    good: usize,
    /// The puzzle is kept when the walk ends.
    acceptable: usize,
}

impl Tolerance {
    fn new(dominoes: usize, level: Option<Level>) -> Self {
        // So few small puzzles are expert that the style must give way.
        let ignored = if level == Some(Level::Expert) && dominoes < 9 { 2 * dominoes } else { 0 };
        let square = dominoes * dominoes;
        let past_the_times = dominoes.saturating_sub(16);
        Self { ignored, good: ignored + square / 50, acceptable: ignored + 1 + square / 24 + past_the_times }
    }
}

/// Ordered from least to most welcome.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hardness {
    Above,
    Below(usize),
    OnLevel,
}

/// Every cell's face as a clue: if this is ambiguous, no clues can help.
pub(super) fn revealed<'a>(draft: &Draft<'a>) -> Draft<'a> {
    Draft {
        patches: ones(draft.frame.all()).map(|cell| Patch::new(1 << cell, Kind::Sum)).collect(),
        ..draft.clone()
    }
}

/// The most distance in style that a walk can be hoped to make up after `step` of its `steps`.
///
/// Walks gain most of their ground early, so this falls with the square of the share that is left.
/// Dropping those that are further behind saves the search that each further step would cost.
fn ground_still_gained(dominoes: usize, step: usize, steps: usize) -> usize {
    /// What a whole walk gains on the smallest board, and how much more for each ten dominoes.
    const GAIN: usize = 2;
    const GAIN_PER_TEN_DOMINOES: usize = 6;
    let whole_walk = GAIN + GAIN_PER_TEN_DOMINOES * dominoes / 10;
    let percent_left = 100 * (steps - step) / steps;
    whole_walk * percent_left * percent_left / (100 * 100)
}
