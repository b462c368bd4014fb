//! Knuth's Algorithm M, generalised to weights, on sparse sets.
//!
//! Each item keeps its active options at the front of its slice of `members`. Hiding an option swaps
//! it behind that front in each of its items, so undoing it only moves the fronts back.
//!
//! The search takes an item that is short of its range and tries each of its options in turn, leaving
//! hidden the ones that it has tried. That visits every set of options once, however many options the
//! item ends up taking. When few options are left, the [`Endgame`] takes over.

use std::ops::{ControlFlow, Range};

use super::endgame::{Endgame, MOST_OPTIONS, MOST_PRIMARIES};
use super::problem::{OptionId, Problem};
use super::trail::{Halt, Trail, Visitor};
use crate::{Budget, Count, Effort, Meter, Solutions};

/// A few seconds' worth. The largest count of a published puzzle takes most of the first.
const NODES_TO_COUNT: u64 = 13_000_000;
const NODES_TO_SOLVE: u64 = 5_000_000;
/// Hiding an option and bringing it back takes about this many steps, and so does copying it to the endgame.
const STEPS_PER_HIDE: u64 = 8;

/// An item's appearance in an option.
#[derive(Clone, Copy)]
struct Node {
    item: u32,
    option: u32,
    /// A weight or, for a secondary item, one more than a colour; 0 is no colour.
    value: u64,
}

#[derive(Clone, Copy, Default)]
struct Item {
    start: u32,
    active: u32,
    /// The weight still needed to reach the range, and the most that still fits in it.
    need: i64,
    room: i64,
    /// The total weight of the active options.
    available: i64,
    heaviest: i64,
}

struct Level {
    /// `None` when every item is in range, and what is left is which further options to add.
    item: Option<usize>,
    /// The option in force, and how many were hidden before it was chosen.
    chosen: Option<(usize, usize)>,
    hidden_at_entry: usize,
}

struct Solver {
    items: Vec<Item>,
    primaries: usize,
    nodes: Vec<Node>,
    option_nodes: Vec<Range<usize>>,
    /// Node numbers, grouped by item; and for each node, where it is in here.
    members: Vec<u32>,
    position: Vec<u32>,
    /// Hidden options, in order.
    hidden: Vec<u32>,
    /// Steps since the last choice.
    steps: u64,
}

impl Solver {
    fn new(problem: &Problem) -> Self {
        let primaries = problem.primaries.len();
        let ranged = |(_, range): &(_, std::ops::RangeInclusive<u32>)| Item {
            need: (*range.start()).into(),
            room: (*range.end()).into(),
            ..Item::default()
        };
        let mut items: Vec<Item> = problem.primaries.iter().map(ranged).collect();
        items.resize(primaries + problem.secondaries.len(), Item::default());
        let mut nodes = Vec::new();
        let mut option_nodes = Vec::new();
        for (option, parts) in (0..).zip(&problem.options) {
            let first = nodes.len();
            nodes.extend(parts.weights.iter().map(|&(item, weight)| Node {
                item: item.0,
                option,
                value: weight.into(),
            }));
            nodes.extend(parts.colours.iter().map(|&(item, colour)| Node {
                item: primaries as u32 + item.0,
                option,
                value: colour.map_or(0, |colour| u64::from(colour.0) + 1),
            }));
            option_nodes.push(first..nodes.len());
        }
        let mut members: Vec<u32> = (0..nodes.len() as u32).collect();
        members.sort_by_key(|&node| nodes[node as usize].item);
        let mut position = vec![0; nodes.len()];
        for (place, &node) in members.iter().enumerate().rev() {
            position[node as usize] = place as u32;
            let Node { item, value, .. } = nodes[node as usize];
            let item = &mut items[item as usize];
            item.start = place as u32;
            item.active += 1;
            item.available += value as i64;
            item.heaviest = item.heaviest.max(value as i64);
        }
        let mut solver =
            Self { items, primaries, nodes, option_nodes, members, position, hidden: Vec::new(), steps: 0 };
        (0..primaries).for_each(|item| solver.hide_overweight(item));
        solver
    }

    #[inline]
    fn hide(&mut self, option: usize) {
        self.hidden.push(option as u32);
        for node in self.option_nodes[option].clone() {
            let item = &mut self.items[self.nodes[node].item as usize];
            item.active -= 1;
            item.available -= self.nodes[node].value as i64;
            let here = self.position[node];
            let last = item.start + item.active;
            let moved = std::mem::replace(&mut self.members[last as usize], node as u32);
            self.members[here as usize] = moved;
            self.position[moved as usize] = here;
            self.position[node] = last;
        }
    }

    fn unhide_to(&mut self, length: usize) {
        for option in self.hidden.drain(length..) {
            for node in &self.nodes[self.option_nodes[option as usize].clone()] {
                let item = &mut self.items[node.item as usize];
                item.active += 1;
                item.available += node.value as i64;
            }
        }
    }

    /// Going from the back means that each swap moves only a member that was looked at already.
    #[inline]
    fn hide_where(&mut self, item: usize, unwanted: impl Fn(u64) -> bool) {
        let Item { start, active, .. } = self.items[item];
        self.steps += u64::from(active);
        for place in (start..start + active).rev() {
            let node = self.nodes[self.members[place as usize] as usize];
            if unwanted(node.value) {
                self.hide(node.option as usize);
            }
        }
    }

    #[inline]
    fn hide_overweight(&mut self, item: usize) {
        let Item { room, heaviest, .. } = self.items[item];
        if heaviest > room {
            self.hide_where(item, |weight| weight as i64 > room);
        }
    }

    /// Adds an option's weights to its items, or with a `sign` of -1 takes them back.
    #[inline]
    fn weigh(&mut self, option: usize, sign: i64) {
        for node in self.nodes[self.option_nodes[option].clone()]
            .iter()
            .take_while(|n| (n.item as usize) < self.primaries)
        {
            let item = &mut self.items[node.item as usize];
            item.need -= sign * node.value as i64;
            item.room -= sign * node.value as i64;
        }
    }

    /// Puts a hidden option in force, and hides what no longer fits.
    fn choose(&mut self, option: usize) {
        self.weigh(option, 1);
        for node in self.option_nodes[option].clone() {
            let Node { item, value, .. } = self.nodes[node];
            if (item as usize) < self.primaries {
                self.hide_overweight(item as usize);
            } else {
                self.hide_where(item as usize, |colour| colour != value || value == 0);
            }
        }
    }

    /// The short item with the fewest options; `Err` if some item can no longer reach its range.
    fn neediest(&self) -> Result<Option<usize>, ()> {
        let mut best = (u32::MAX, None);
        for (index, item) in self.items[..self.primaries].iter().enumerate() {
            if item.available < item.need || item.room < item.need {
                return Err(());
            }
            if item.need > 0 && item.active < best.0 {
                best = (item.active, Some(index));
            }
        }
        Ok(best.1)
    }

    /// An active option to try next at a level, if the level can still succeed.
    fn next_option(&self, item: Option<usize>) -> Option<usize> {
        let item = item.map_or_else(
            || self.items[..self.primaries].iter().find(|item| item.active > 0),
            |item| Some(&self.items[item]),
        )?;
        (item.active > 0 && item.available >= item.need)
            .then(|| self.nodes[self.members[item.start as usize] as usize].option as usize)
    }

    /// Copies what is left to the endgame. False if it does not fit there.
    fn hand_over(&mut self, endgame: &mut Endgame) -> bool {
        let active_options = self.option_nodes.len() - self.hidden.len();
        let (primaries, secondaries) = self.items.split_at(self.primaries);
        let is_live = |item: &&Item| item.active > 0;
        if active_options > MOST_OPTIONS || primaries.iter().filter(is_live).count() > MOST_PRIMARIES {
            return false;
        }
        let members = |item: &Item| {
            let nodes = self.members[item.start as usize..][..item.active as usize].iter();
            let nodes = nodes.map(|&node| self.nodes[node as usize]);
            nodes.map(|node| (OptionId(node.option as usize), node.value as i64))
        };
        endgame.clear();
        primaries
            .iter()
            .filter(is_live)
            .for_each(|item| endgame.add_primary(item.need, item.room, members(item)));
        secondaries.iter().filter(is_live).for_each(|item| endgame.add_secondary(members(item)));
        self.steps += STEPS_PER_HIDE * active_options as u64 + self.items.len() as u64;
        true
    }

    fn search(&mut self, trail: &mut Trail) -> Result<(), Halt> {
        let mut endgame = Endgame::new(self.option_nodes.len());
        let mut levels: Vec<Level> = Vec::new();
        loop {
            match self.neediest() {
                Err(()) => trail.note_dead_end(),
                Ok(_) if self.hand_over(&mut endgame) => endgame.play(trail)?,
                Ok(item) => {
                    if item.is_none() {
                        trail.visit()?;
                    }
                    levels.push(Level { item, chosen: None, hidden_at_entry: self.hidden.len() });
                }
            }
            loop {
                let Some(level) = levels.last_mut() else { return Ok(()) };
                if let Some((option, hidden)) = level.chosen.take() {
                    self.unhide_to(hidden);
                    self.weigh(option, -1);
                    trail.pop();
                }
                if let Some(option) = self.next_option(level.item) {
                    self.hide(option);
                    let hidden = self.hidden.len();
                    level.chosen = Some((option, hidden));
                    self.choose(option);
                    self.steps +=
                        STEPS_PER_HIDE * (self.hidden.len() - hidden) as u64 + self.primaries as u64;
                    trail.push(OptionId(option), std::mem::take(&mut self.steps))?;
                    break;
                }
                self.unhide_to(level.hidden_at_entry);
                levels.pop();
            }
        }
    }
}

/// Returns whether the budget held.
pub(super) fn search(problem: &Problem, trail: &mut Trail) -> bool {
    Solver::new(problem).search(trail) != Err(Halt::OutOfBudget)
}

impl Problem {
    fn run(&self, meter: Meter, visitor: Visitor) -> (bool, Effort) {
        let mut trail = Trail::new(meter, visitor);
        (search(self, &mut trail), trail.effort)
    }

    /// Calls `visit` with one solution after another until it breaks. Returns whether the budget held.
    pub fn for_each_solution(
        &self,
        budget: Budget,
        mut visit: impl FnMut(Vec<OptionId>) -> ControlFlow<()>,
    ) -> (bool, Effort) {
        self.run(budget.start(NODES_TO_SOLVE), &mut |options| visit(options.to_vec()))
    }

    /// Up to `limit` solutions, and at least one if there is any.
    pub fn solve(&self, limit: usize, budget: Budget) -> Solutions<Vec<OptionId>> {
        Solutions::collect(limit, |visit| self.for_each_solution(budget, visit))
    }

    /// The number of solutions.
    pub fn count(&self, budget: Budget) -> Count {
        Count::by_listing(|visit| self.run(budget.start(NODES_TO_COUNT), &mut |_| visit(())))
    }
}
