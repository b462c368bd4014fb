//! How far a draft is from having one solution, the right level and a fair way in.

use std::cmp::Reverse;

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pips::{Board, Clue, Domino};
use pipsmith_solvers::pips::workbench::{Reach, Rivalry, Workbench, workbench};
use pipsmith_solvers::{Grade, Meter, Rule, pips};

use super::brief::Brief;
use super::cells::Cells;
use super::draft::Draft;
use super::recall::{Fingerprint, Recall};
use crate::GenerateError;

/// Solutions are counted once the rules leave no more layings than this for each domino. Waiting longer
/// would be quicker, and leave the what-ifs too little to do.
const LAYINGS_WORTH_A_SEARCH: usize = 6;

/// From the nearest to the furthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Closed,
    /// On the level, with this many flaws: a what-if before the first domino, or a sum of the whole tray.
    Flawed(usize),
    /// One solution, and harder than asked. The rules of the level leave this many layings.
    TooHard(usize),
    /// One solution, and easier than asked. The more layings that the medium rules leave, the nearer it is.
    TooEasy(Reverse<usize>),
    /// This many solutions.
    Ambiguous(usize),
    /// The rules leave this many layings.
    Open(usize),
    /// This many cells lie under dominoes that could be turned round or exchanged.
    Loose(u32),
}

impl Gap {
    const FAR_TOO_EASY: Self = Self::TooEasy(Reverse(0));

    pub fn is_on_level(self) -> bool {
        matches!(self, Self::Closed | Self::Flawed(_))
    }

    fn of_flaws(flaws: usize) -> Self {
        if flaws == 0 { Self::Closed } else { Self::Flawed(flaws) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Measured {
    pub gap: Gap,
    /// Where a change is likeliest to help. It is empty if any place will do.
    pub focus: Cells,
}

impl From<Gap> for Measured {
    fn from(gap: Gap) -> Self {
        Self { gap, focus: 0 }
    }
}

/// Measures the drafts of one frame.
pub(super) struct Gauge<'a> {
    bench: Box<dyn Workbench + 'a>,
    regions: Vec<(Cells, Clue)>,
    tray: Vec<Domino>,
    recall: Recall,
    /// The last draft that was graded.
    graded: Option<(Board, Grade)>,
}

impl<'a> Gauge<'a> {
    /// `outline` has the cells of the frame.
    pub fn new(outline: &'a Board) -> Self {
        let cells = outline.cells().len();
        Self {
            bench: workbench(outline),
            regions: Vec::with_capacity(cells),
            tray: Vec::with_capacity(cells / 2),
            recall: Recall::new(),
            graded: None,
        }
    }

    /// Takes down what a player would see of a draft.
    fn read(&mut self, draft: &Draft) -> Fingerprint {
        self.regions.clear();
        self.regions.extend(draft.patches.iter().map(|&patch| (patch.cells, draft.clue(patch))));
        self.tray.clear();
        self.tray.extend(draft.frame.tiling.iter().map(|&pair| draft.domino(pair)));
        Fingerprint::of(&self.regions, &self.tray)
    }

    /// The gap of a draft. One that is further than `bar` may be overstated, which spares a search.
    pub fn measure(&mut self, draft: &Draft, bar: Gap, meter: &mut Meter) -> Result<Measured, GenerateError> {
        let loose = draft.loose();
        if loose != 0 {
            return Ok(Measured { gap: Gap::Loose(loose.count_ones()), focus: loose });
        }
        meter.charge(4 + draft.frame.tiling.len() as u64)?;
        let print = self.read(draft);
        if let Some(measured) = self.recall.find(print, bar) {
            return Ok(measured);
        }
        let measured = self.deduce(draft, bar, meter)?;
        self.recall.keep(print, bar, measured);
        Ok(measured)
    }

    /// Measures the draft that was last read.
    fn deduce(&mut self, draft: &Draft, bar: Gap, meter: &mut Meter) -> Result<Measured, GenerateError> {
        let &Brief { level, ref tactics, .. } = draft.brief;
        let dominoes = draft.frame.tiling.len();
        self.bench.load(&self.regions, &self.tray);
        // With more layings than this, the draft is no nearer than `Open`.
        let most_layings = match bar {
            Gap::Open(_) | Gap::Loose(_) => LAYINGS_WORTH_A_SEARCH * dominoes,
            _ => tactics.most_layings.map_or(usize::MAX, |most| most * dominoes),
        };
        let worth_parity = match bar {
            Gap::Open(to_beat) if tactics.is_thorough => most_layings.max(to_beat),
            _ => most_layings,
        };
        let rules = level.map_or(Level::Medium, |level| level.min(Level::Medium));
        let medium = self.bench.deduce(rules, worth_parity)?;
        if medium.uncovered == 0 {
            return Ok(Measured::from(match level {
                Some(Level::Medium) if medium.by_easy_rules => Gap::FAR_TOO_EASY,
                None | Some(Level::Easy | Level::Medium) => Gap::of_flaws(medium.by_leftover.into()),
                Some(_) => Gap::FAR_TOO_EASY,
            }));
        }
        let has_no_way_in = medium.uncovered == draft.frame.all();
        let flaws = usize::from(has_no_way_in) + usize::from(medium.by_leftover);
        let layings = medium.layings + medium.layings * flaws * tactics.surcharge_per_flaw / 100;
        let open = Measured { gap: Gap::Open(layings), focus: medium.uncovered };
        let is_worth_a_search = medium.layings <= most_layings
            && (tactics.is_thorough || !matches!(bar, Gap::Open(to_beat) if layings > to_beat));
        if !is_worth_a_search || matches!(level, Some(Level::Easy | Level::Medium)) {
            return Ok(open);
        }
        let most = match bar {
            Gap::Open(_) | Gap::Loose(_) => tactics.most_counted,
            Gap::Ambiguous(solutions) => solutions,
            _ if Gap::of_flaws(flaws) > bar => return Ok(open),
            _ => 1,
        };
        Ok(match self.bench.count(most, tactics.nodes_per_search, meter)? {
            None => open,
            Some(Rivalry { solutions: 1, .. }) => self.gap_of_unique(draft, medium, flaws, meter)?,
            Some(Rivalry { solutions, varying, .. }) => {
                Measured { gap: Gap::Ambiguous(solutions), focus: varying }
            }
        })
    }

    /// For a draft with one solution that the `medium` rules do not reach, and which show so many `flaws`.
    fn gap_of_unique(
        &mut self,
        draft: &Draft,
        medium: Reach,
        flaws: usize,
        meter: &mut Meter,
    ) -> Result<Measured, GenerateError> {
        let Some(level) = draft.brief.level else { return Ok(Gap::of_flaws(flaws).into()) };
        if level == Level::Hard && flaws > 0 {
            // Few of these are too hard as well, and the grade of a finished puzzle would tell.
            return Ok(Gap::Flawed(flaws).into());
        }
        let hard = self.bench.suppose(meter)?;
        let gap = match (level, hard.uncovered == 0) {
            (Level::Hard, false) => {
                return Ok(Measured { gap: Gap::TooHard(hard.layings), focus: hard.uncovered });
            }
            (Level::Expert, true) => Gap::TooEasy(Reverse(medium.layings)),
            // Past a long what-if almost every rule has its turn.
            (Level::Expert, false) => Gap::of_flaws(flaws),
            _ if hard.by_leftover => Gap::Flawed(1),
            // The grade takes its what-ifs in another order, and has the last word.
            _ => Gap::of_flaws(self.grade(draft, meter)?.rules.contains_key(&Rule::Leftover).into()),
        };
        Ok(gap.into())
    }

    /// The grade of a draft. It is searched afresh and owes the bench nothing, so this proves that it has one
    /// solution. The last draft of a walk has mostly been graded on the way.
    pub fn grade(&mut self, draft: &Draft, meter: &mut Meter) -> Result<&Grade, GenerateError> {
        let board = draft.board()?;
        let graded = match self.graded.take() {
            Some(graded) if graded.0 == board => graded,
            _ => {
                let grade = pips::grade(&board, meter.share(u64::MAX))?;
                (board, grade)
            }
        };
        Ok(&self.graded.insert(graded).1)
    }
}
