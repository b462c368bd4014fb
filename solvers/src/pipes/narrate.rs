//! Puts the deductions of the Pipes ladder into words.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Lattice, Layout, Tile};

use super::codes::{Codes, Ways};
use super::deduce::Refutation;
use super::domain::{Domain, Mask};
use super::propagator::{Change, Conflict, Mark, Propagator};
use super::search::{Search, lowest};
use crate::step::{list, some_of};
use crate::{Fact, Meter, OutOfBudget, Rule, Step};

pub(super) struct Narrator<'a> {
    layout: Layout,
    solution: &'a [Tile],
    /// Changes before this mark have been told.
    told: Mark,
    /// The cell of the last rule, whose own narrowing that step has told already.
    subject: Option<usize>,
    steps: Vec<Step>,
    /// Words cost no nodes, but on a large board they take most of the time.
    clock: Meter,
}

impl<'a> Narrator<'a> {
    /// Starts with the tiles that borders and walls alone fix.
    pub fn new<C: Codes>(board: &mut Propagator<C>, solution: &'a [Tile], clock: Meter) -> Self {
        let mut narrator = Self {
            layout: board.layout,
            solution,
            told: board.mark(),
            subject: None,
            steps: Vec::new(),
            clock,
        };
        for cell in (0..solution.len()).filter(|&cell| solution[cell] != Tile::HOLE && !board.is_open(cell)) {
            narrator.fixed_by_edges(cell, board.open_sides(cell));
        }
        narrator
    }

    pub fn finish<C: Codes>(mut self, board: &mut Propagator<C>) -> Result<Vec<Step>, OutOfBudget> {
        self.catch_up(board);
        self.clock.check_clock().map(|()| self.steps)
    }

    /// Once this is true steps are left out, and `finish` fails.
    fn is_late(&mut self) -> bool {
        self.clock.charge(1).is_err()
    }

    fn place(&self, cell: usize) -> Cell {
        self.layout.cell(cell)
    }

    /// Such as `corner at (2,3)`.
    fn name(&self, cell: usize) -> String {
        let polygon = self.layout.polygon(cell);
        let sides = polygon.side_count();
        let tile = self.solution[cell];
        let shape = match (tile.degree(), sides) {
            (1, _) => "end",
            (2, _) if polygon.turned(tile, sides / 2) == tile => "straight",
            (2, 4) => "corner",
            (2, _) => "bend",
            (3, 4) => "tee",
            (4, 4) => "cross",
            _ => "junction",
        };
        format!("{shape} at {}", self.place(cell))
    }

    fn sides(&self, cell: usize, sides: Tile, conjunction: &str) -> String {
        list(sides.sides().map(|side| self.layout.polygon(cell).name(side)), conjunction)
    }

    /// Such as `as ┌`, or `pointing east and south-west`.
    fn lying(&self, cell: usize, ways: impl Iterator<Item = Tile>) -> String {
        match self.layout.lattice() {
            Lattice::Square => format!("as {}", list(ways.map(Tile::glyph), "or")),
            _ => format!("pointing {}", list(ways.map(|tile| self.sides(cell, tile, "and")), "or else")),
        }
    }

    fn fixed_by_edges(&mut self, cell: usize, open: Tile) {
        if self.is_late() {
            return;
        }
        let tile = self.solution[cell];
        let known = self.layout.polygon(cell).full().bits() & !open.bits();
        let must = Tile::new(known & tile.bits());
        let cannot = Tile::new(known & !tile.bits());
        let clauses = [(must, "must point", "and"), (cannot, "cannot point", "or")];
        let clauses = clauses.iter().filter(|clause| clause.0 != Tile::HOLE);
        let clauses: Vec<_> =
            clauses.map(|&(sides, verb, word)| format!("{verb} {}", self.sides(cell, sides, word))).collect();
        let reason =
            if clauses.is_empty() { "looks the same every way".to_owned() } else { clauses.join(" and ") };
        let text =
            format!("The {} {reason}, so it lies {}.", self.name(cell), self.lying(cell, [tile].into_iter()));
        let cell = self.place(cell);
        self.steps.push(Step::new(Rule::Edges, vec![cell], text, vec![Fact::Tile { cell, tile }]).trivial());
    }

    fn untold<C: Codes>(&mut self, board: &mut Propagator<C>) -> Vec<Change<C>> {
        let since = std::mem::replace(&mut self.told, board.mark());
        board.changes_since(since)
    }

    /// Tells of the tiles that the edge rule has fixed since the last step.
    fn catch_up<C: Codes>(&mut self, board: &mut Propagator<C>) {
        let changes = self.untold(board);
        let already_told = usize::from(self.subject.take().is_some());
        for change in changes.iter().skip(already_told).filter(|change| !change.after.is_open()) {
            self.fixed_by_edges(change.cell, change.open);
        }
    }

    /// A step that rules out the `wrong` ways of a cell that had `before`.
    fn exclusion<M: Mask>(
        &self,
        rule: Rule,
        cell: usize,
        before: Domain<M>,
        wrong: Domain<M>,
        mut text: String,
    ) -> Step {
        let left = before.minus(wrong);
        let place = self.place(cell);
        let mut facts: Vec<Fact> = wrong.tiles().map(|tile| Fact::NotTile { cell: place, tile }).collect();
        if !left.is_open() {
            text += &format!(" So it lies {}.", self.lying(cell, left.tiles()));
            facts.push(Fact::Tile { cell: place, tile: left.first() });
        }
        Step::new(rule, vec![place], text, facts)
    }

    pub fn ends_parted<C: Codes>(&mut self, board: &mut Propagator<C>) {
        for change in self.untold(board) {
            if self.is_late() {
                return;
            }
            let wrong = change.before.minus(change.after);
            let toward = self.sides(change.cell, Tile::new(C::sides(wrong).may_have), "or");
            let text = format!(
                "The {} cannot point {toward} at another end: the two would be cut off from the rest.",
                self.name(change.cell)
            );
            self.steps.push(self.exclusion(Rule::TwoEnds, change.cell, change.before, wrong, text).trivial());
        }
    }

    pub fn network_rule<C: Codes>(
        &mut self,
        board: &mut Propagator<C>,
        cell: usize,
        rule: Rule,
        wrong: Ways<C>,
    ) {
        if self.is_late() {
            return;
        }
        self.catch_up(board);
        let harm =
            if rule == Rule::Loop { "close a loop" } else { "seal off a group of tiles from the rest" };
        let text = format!(
            "The {} cannot lie {}: that would {harm}.",
            self.name(cell),
            self.lying(cell, wrong.tiles())
        );
        self.steps.push(self.exclusion(rule, cell, board.domain(cell), wrong, text));
        self.subject = Some(cell);
    }

    pub fn what_if<C: Codes>(&mut self, board: &mut Propagator<C>, rule: Rule, refutation: Refutation) {
        self.catch_up(board);
        let Refutation { cell, tile, rounds, conflict } = refutation;
        let mark = board.mark();
        board.suppose(cell, tile, rounds);
        let changes = board.changes_since(mark);
        board.undo(mark);
        let (at, failure) = match conflict {
            Conflict::NoFit(at) => (at, format!("the {} has no way to fit", self.name(at as usize))),
            Conflict::Loop(at) => (at, format!("a loop closes at {}", self.place(at as usize))),
            Conflict::Island(at) => {
                (at, format!("the tiles joined to {} are sealed off", self.place(at as usize)))
            }
        };
        let forced =
            changes.iter().skip(1).filter(|change| !change.after.is_open() && !change.after.is_empty());
        let forced: Vec<Cell> = forced.map(|change| self.place(change.cell)).collect();
        let chain = if forced.is_empty() {
            "Then".to_owned()
        } else {
            format!("That forces {}, and then", some_of(&forced))
        };
        let wrong = Domain::only(tile);
        let text = format!(
            "Suppose the {} lies {}. {chain} {failure}.",
            self.name(cell),
            self.lying(cell, wrong.tiles())
        );
        let mut step = self.exclusion(rule, cell, board.domain(cell), wrong, text);
        if board.domain(cell).minus(wrong).is_open() {
            step.text += " So it does not.";
        } else {
            step.text = step.text.replace(" So it lies", &format!(" So {} lies", self.place(cell)));
        }
        let at = self.place(at as usize);
        step.cells.extend(forced.into_iter().filter(|&cell| cell != at).chain([at]));
        self.steps.push(step);
        self.subject = Some(cell);
    }

    pub fn nested_what_if<C: Codes>(
        &mut self,
        board: &mut Propagator<C>,
        cell: usize,
        wrong: Ways<C>,
        clusters: &[Vec<u32>],
        meter: &mut Meter,
    ) -> Result<(), OutOfBudget> {
        self.catch_up(board);
        let mut order: Vec<&Vec<u32>> = clusters.iter().collect();
        order.sort_by_key(|cluster| cluster.len());
        let order: Vec<u32> = order.into_iter().flatten().copied().collect();
        let mark = board.mark();
        let mut search = Search::new(&order);
        if board.narrow(cell, wrong).is_ok() {
            search.next(board, meter, lowest)?;
        }
        board.undo(mark);
        let text = format!(
            "Suppose the {} lies {}. No single chain fails, but each of the {} ways to go on from there ends in a \
             misfit, a loop or an island.",
            self.name(cell),
            self.lying(cell, wrong.tiles()),
            search.backtracks
        );
        self.steps.push(self.exclusion(Rule::NestedWhatIf, cell, board.domain(cell), wrong, text));
        self.subject = Some(cell);
        Ok(())
    }
}
