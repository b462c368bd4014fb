//! Knuth's Algorithm M, generalised to weights, on sparse sets.
//!
//! Each item keeps its active options at the front of its slice of `members`. Hiding an option swaps the option
//! behind that front part in each of its items, so restoring the option only lengthens the front parts again.
//!
//! The search takes an item that is below its range and tries each of the item's options in turn, leaving hidden
//! the options that it has tried. That visits every set of options once, however many options the item ends up
//! taking. When few options are left, the [`BitSetSearch`] takes over.

use std::ops::{ControlFlow, Range};

use super::bit_search::{BitSetSearch, MAX_OPTIONS, MAX_PRIMARIES};
use super::path::{SearchPath, Stop, Visitor};
use super::problem::{OptionId, Problem};
use crate::{Budget, Count, Effort, Meter, Solutions};

/// The default budget of a count, which takes a few seconds. The largest count of a published puzzle uses most of
/// it.
const NODES_TO_COUNT: u64 = 13_000_000;
/// The default budget of a search for solutions.
const NODES_TO_SOLVE: u64 = 5_000_000;
/// Hiding an option and restoring it takes about this many steps, and so does copying it to the bit set search.
const STEPS_PER_HIDE: u64 = 8;

/// An item's appearance in an option.
#[derive(Clone, Copy)]
struct Occurrence {
    item: u32,
    option: u32,
    /// A weight or, for a secondary item, the colour plus 1, with 0 for no colour.
    value: u64,
}

#[derive(Clone, Copy, Default)]
struct ItemState {
    /// The item's active options are the `active` entries of [`Solver::members`] from `start`.
    start: u32,
    active: u32,
    /// The weight that is still needed to reach the item's range.
    need: i64,
    /// The most weight that the item can still take.
    capacity: i64,
    /// The total weight of the active options.
    available: i64,
    heaviest: i64,
}

/// A node on the path of the search.
struct Frame {
    /// The item to branch on. `None` if every item is in range, and the search only chooses which further options
    /// to add.
    item: Option<usize>,
    /// The option that is being tried, and how many options were hidden before its conflicts were.
    chosen: Option<(usize, usize)>,
    hidden_at_entry: usize,
}

struct Solver {
    items: Vec<ItemState>,
    primaries: usize,
    occurrences: Vec<Occurrence>,
    option_occurrences: Vec<Range<usize>>,
    /// Indices into `occurrences`, grouped by item.
    members: Vec<u32>,
    /// The index of each occurrence in `members`.
    position: Vec<u32>,
    /// The hidden options, in the order in which they were hidden.
    hidden: Vec<u32>,
    /// Steps since the last choice.
    steps: u64,
}

impl Solver {
    fn new(problem: &Problem) -> Self {
        let primaries = problem.primaries.len();
        let primary_state = |(_, range): &(_, std::ops::RangeInclusive<u32>)| ItemState {
            need: (*range.start()).into(),
            capacity: (*range.end()).into(),
            ..ItemState::default()
        };
        let mut items: Vec<ItemState> = problem.primaries.iter().map(primary_state).collect();
        items.resize(primaries + problem.secondaries.len(), ItemState::default());
        let mut occurrences = Vec::new();
        let mut option_occurrences = Vec::new();
        for (option, parts) in (0..).zip(&problem.options) {
            let first = occurrences.len();
            occurrences.extend(parts.weights.iter().map(|&(item, weight)| Occurrence {
                item: item.0,
                option,
                value: weight.into(),
            }));
            occurrences.extend(parts.colours.iter().map(|&(item, colour)| Occurrence {
                item: primaries as u32 + item.0,
                option,
                value: colour.map_or(0, |colour| u64::from(colour.0) + 1),
            }));
            option_occurrences.push(first..occurrences.len());
        }
        let mut members: Vec<u32> = (0..occurrences.len() as u32).collect();
        members.sort_by_key(|&occurrence| occurrences[occurrence as usize].item);
        let mut position = vec![0; occurrences.len()];
        for (place, &occurrence) in members.iter().enumerate().rev() {
            position[occurrence as usize] = place as u32;
            let Occurrence { item, value, .. } = occurrences[occurrence as usize];
            let item = &mut items[item as usize];
            item.start = place as u32;
            item.active += 1;
            item.available += value as i64;
            item.heaviest = item.heaviest.max(value as i64);
        }
        let mut solver = Self {
            items,
            primaries,
            occurrences,
            option_occurrences,
            members,
            position,
            hidden: Vec::new(),
            steps: 0,
        };
        (0..primaries).for_each(|item| solver.hide_overweight(item));
        solver
    }

    #[inline]
    fn hide(&mut self, option: usize) {
        self.hidden.push(option as u32);
        for occurrence in self.option_occurrences[option].clone() {
            let item = &mut self.items[self.occurrences[occurrence].item as usize];
            item.active -= 1;
            item.available -= self.occurrences[occurrence].value as i64;
            let here = self.position[occurrence];
            let last = item.start + item.active;
            let moved = std::mem::replace(&mut self.members[last as usize], occurrence as u32);
            self.members[here as usize] = moved;
            self.position[moved as usize] = here;
            self.position[occurrence] = last;
        }
    }

    fn unhide_to(&mut self, length: usize) {
        for option in self.hidden.drain(length..) {
            for occurrence in &self.occurrences[self.option_occurrences[option as usize].clone()] {
                let item = &mut self.items[occurrence.item as usize];
                item.active += 1;
                item.available += occurrence.value as i64;
            }
        }
    }

    /// Hides an item's active options whose weight or colour is `unwanted`. The loop runs backwards, so that each
    /// swap moves only a member that has been looked at already.
    #[inline]
    fn hide_where(&mut self, item: usize, unwanted: impl Fn(u64) -> bool) {
        let ItemState { start, active, .. } = self.items[item];
        self.steps += u64::from(active);
        for place in (start..start + active).rev() {
            let occurrence = self.occurrences[self.members[place as usize] as usize];
            if unwanted(occurrence.value) {
                self.hide(occurrence.option as usize);
            }
        }
    }

    #[inline]
    fn hide_overweight(&mut self, item: usize) {
        let ItemState { capacity, heaviest, .. } = self.items[item];
        if heaviest > capacity {
            self.hide_where(item, |weight| weight as i64 > capacity);
        }
    }

    /// Adds an option's weights to its items or, with a `sign` of -1, takes the weights back.
    #[inline]
    fn add_weights(&mut self, option: usize, sign: i64) {
        for occurrence in self.occurrences[self.option_occurrences[option].clone()]
            .iter()
            .take_while(|n| (n.item as usize) < self.primaries)
        {
            let item = &mut self.items[occurrence.item as usize];
            item.need -= sign * occurrence.value as i64;
            item.capacity -= sign * occurrence.value as i64;
        }
    }

    /// Chooses an option, which must be hidden already, and hides the options that no longer fit.
    fn choose(&mut self, option: usize) {
        self.add_weights(option, 1);
        for occurrence in self.option_occurrences[option].clone() {
            let Occurrence { item, value, .. } = self.occurrences[occurrence];
            if (item as usize) < self.primaries {
                self.hide_overweight(item as usize);
            } else {
                self.hide_where(item as usize, |colour| colour != value || value == 0);
            }
        }
    }

    /// The unsatisfied item with the fewest options; `Err` if some item can no longer reach its range.
    fn branching_item(&self) -> Result<Option<usize>, ()> {
        let mut best = (u32::MAX, None);
        for (index, item) in self.items[..self.primaries].iter().enumerate() {
            if item.available < item.need || item.capacity < item.need {
                return Err(());
            }
            if item.need > 0 && item.active < best.0 {
                best = (item.active, Some(index));
            }
        }
        Ok(best.1)
    }

    /// The next active option to try for a frame's item, if that item can still reach its range.
    fn next_option(&self, item: Option<usize>) -> Option<usize> {
        let item = item.map_or_else(
            || self.items[..self.primaries].iter().find(|item| item.active > 0),
            |item| Some(&self.items[item]),
        )?;
        (item.active > 0 && item.available >= item.need)
            .then(|| self.occurrences[self.members[item.start as usize] as usize].option as usize)
    }

    /// Copies the remaining problem to the bit set search. Returns false if it is too large for that.
    fn copy_to_bit_search(&mut self, bit_search: &mut BitSetSearch) -> bool {
        let active_options = self.option_occurrences.len() - self.hidden.len();
        let (primaries, secondaries) = self.items.split_at(self.primaries);
        let has_options = |item: &&ItemState| item.active > 0;
        if active_options > MAX_OPTIONS || primaries.iter().filter(has_options).count() > MAX_PRIMARIES {
            return false;
        }
        let members = |item: &ItemState| {
            let occurrences = self.members[item.start as usize..][..item.active as usize].iter();
            let occurrences = occurrences.map(|&occurrence| self.occurrences[occurrence as usize]);
            occurrences.map(|occurrence| (OptionId(occurrence.option as usize), occurrence.value as i64))
        };
        bit_search.clear();
        primaries
            .iter()
            .filter(has_options)
            .for_each(|item| bit_search.add_primary(item.need, item.capacity, members(item)));
        secondaries.iter().filter(has_options).for_each(|item| bit_search.add_secondary(members(item)));
        self.steps += STEPS_PER_HIDE * active_options as u64 + self.items.len() as u64;
        true
    }

    fn search(&mut self, path: &mut SearchPath) -> Result<(), Stop> {
        let mut bit_search = BitSetSearch::new(self.option_occurrences.len());
        let mut frames: Vec<Frame> = Vec::new();
        loop {
            match self.branching_item() {
                Err(()) => path.count_dead_end(),
                Ok(_) if self.copy_to_bit_search(&mut bit_search) => bit_search.run(path)?,
                Ok(item) => {
                    if item.is_none() {
                        path.visit()?;
                    }
                    frames.push(Frame { item, chosen: None, hidden_at_entry: self.hidden.len() });
                }
            }
            loop {
                let Some(frame) = frames.last_mut() else { return Ok(()) };
                if let Some((option, hidden)) = frame.chosen.take() {
                    self.unhide_to(hidden);
                    self.add_weights(option, -1);
                    path.pop();
                }
                if let Some(option) = self.next_option(frame.item) {
                    self.hide(option);
                    let hidden = self.hidden.len();
                    frame.chosen = Some((option, hidden));
                    self.choose(option);
                    self.steps +=
                        STEPS_PER_HIDE * (self.hidden.len() - hidden) as u64 + self.primaries as u64;
                    path.push(OptionId(option), std::mem::take(&mut self.steps))?;
                    break;
                }
                self.unhide_to(frame.hidden_at_entry);
                frames.pop();
            }
        }
    }
}

/// Searches for every solution. Returns whether the budget held.
pub(super) fn search(problem: &Problem, path: &mut SearchPath) -> bool {
    Solver::new(problem).search(path) != Err(Stop::OutOfBudget)
}

impl Problem {
    fn run(&self, meter: Meter, visitor: Visitor) -> (bool, Effort) {
        let mut path = SearchPath::new(meter, visitor);
        (search(self, &mut path), path.effort)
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
