//! The solver's search again, on bit sets. It takes over once the active options fit in one 128-bit word.
//!
//! Nearly all nodes of a long search are near its leaves. Here choosing an option takes a few mask operations,
//! and backtracking has no hidden options to restore.

use std::ops::Range;

use pipsmith_puzzles::walk::ones;

use super::path::{SearchPath, Stop};
use super::problem::OptionId;

/// A set of options. Each active option is given a slot, which is its bit.
type Slots = u128;
/// A set of primary items, by the order in which they were added.
type Items = u64;

pub(super) const MAX_OPTIONS: usize = Slots::BITS as usize;
pub(super) const MAX_PRIMARIES: usize = Items::BITS as usize;

const NO_SLOT: u8 = u8::MAX;

/// The options that give one item the same weight or colour.
#[derive(Clone, Copy)]
struct Class {
    value: i64,
    options: Slots,
}

/// A primary item, with the weight that it still needs and the most weight that it can still take.
struct PrimaryState {
    options: Slots,
    need: i64,
    capacity: i64,
    /// The item's classes, the heaviest first. An item that any one of its options satisfies and fills has no
    /// classes.
    classes: Range<usize>,
}

/// What choosing an option does.
#[derive(Clone, Default)]
struct OptionEffect {
    /// The options that can never be chosen together with this option.
    conflicts: Slots,
    /// The items that this option satisfies by itself.
    satisfies: Items,
    /// The other items that this option adds to, each with the weight added.
    weights: Vec<(usize, i64)>,
}

pub(super) struct BitSetSearch {
    /// The slot of each option of the problem, or [`NO_SLOT`].
    slots: Vec<u8>,
    /// The option in each slot.
    options: Vec<OptionId>,
    effects: Vec<OptionEffect>,
    items: Vec<PrimaryState>,
    classes: Vec<Class>,
}

impl BitSetSearch {
    pub fn new(option_count: usize) -> Self {
        Self {
            slots: vec![NO_SLOT; option_count],
            options: Vec::new(),
            effects: vec![OptionEffect::default(); MAX_OPTIONS],
            items: Vec::new(),
            classes: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        for (option, effect) in self.options.drain(..).zip(&mut self.effects) {
            self.slots[option.0] = NO_SLOT;
            effect.conflicts = 0;
            effect.satisfies = 0;
            effect.weights.clear();
        }
        self.items.clear();
        self.classes.clear();
    }

    /// Sorts an item's options into new classes. Returns the set of all those options, and the range of the new
    /// classes.
    fn classify(&mut self, members: impl Iterator<Item = (OptionId, i64)>) -> (Slots, Range<usize>) {
        let first = self.classes.len();
        let mut all = 0;
        for (option, value) in members {
            if self.slots[option.0] == NO_SLOT {
                self.slots[option.0] = self.options.len() as u8;
                self.options.push(option);
            }
            let options = 1 << self.slots[option.0];
            all |= options;
            match self.classes[first..].iter_mut().find(|class| class.value == value) {
                Some(class) => class.options |= options,
                None => self.classes.push(Class { value, options }),
            }
        }
        (all, first..self.classes.len())
    }

    /// Adds a primary item. Each of its `members` is an option with its weight, which must fit in `capacity`.
    pub fn add_primary(&mut self, need: i64, capacity: i64, members: impl Iterator<Item = (OptionId, i64)>) {
        let item = self.items.len();
        let (options, mut classes) = self.classify(members);
        let own = &mut self.classes[classes.clone()];
        if own.iter().all(|class| class.value >= need && 2 * class.value > capacity) {
            for slot in ones(options) {
                self.effects[slot].conflicts |= options;
                self.effects[slot].satisfies |= 1 << item;
            }
            classes.end = classes.start;
        } else {
            own.sort_unstable_by_key(|class| -class.value);
            for class in own {
                ones(class.options).for_each(|slot| self.effects[slot].weights.push((item, class.value)));
            }
        }
        self.items.push(PrimaryState { options, need, capacity, classes });
    }

    /// Adds a secondary item. Each of its `members` is an option with its colour, or 0 for no colour.
    pub fn add_secondary(&mut self, members: impl Iterator<Item = (OptionId, i64)>) {
        let (all, classes) = self.classify(members);
        for class in self.classes.drain(classes) {
            let conflicts = if class.value == 0 { all } else { all & !class.options };
            ones(class.options).for_each(|slot| self.effects[slot].conflicts |= conflicts);
        }
    }

    /// Visits every way to complete the options that are on the `path`.
    pub fn run(&mut self, path: &mut SearchPath) -> Result<(), Stop> {
        let all = self.items.iter().fold(0, |all, item| all | item.options);
        let unsatisfied = self
            .items
            .iter()
            .rev()
            .fold(0, |unsatisfied, item| unsatisfied << 1 | Items::from(item.need > 0));
        self.search(all, unsatisfied, path)
    }

    #[inline]
    fn can_reach_range(&self, item: &PrimaryState, active: Slots) -> bool {
        let mut need = item.need;
        item.classes.is_empty()
            || self.classes[item.classes.clone()].iter().any(|class| {
                need -= class.value * i64::from((class.options & active).count_ones());
                need <= 0
            })
    }

    /// The options to branch on: those of the unsatisfied item with the fewest options, or all active options if
    /// every item is satisfied. `None` if some item can no longer reach its range.
    #[inline]
    fn candidates(&self, active: Slots, unsatisfied: Items) -> Option<Slots> {
        let mut best = (u32::MAX, active);
        for item in ones(unsatisfied).map(|item| &self.items[item]) {
            let options = item.options & active;
            if options == 0 || !self.can_reach_range(item, active) {
                return None;
            }
            if options.count_ones() < best.0 {
                best = (options.count_ones(), options);
            }
        }
        Some(best.1)
    }

    /// Adds an option's weights to its items. Returns the options that no longer fit, and the items that are now
    /// satisfied.
    #[inline]
    fn choose(&mut self, slot: usize) -> (Slots, Items) {
        let OptionEffect { mut conflicts, mut satisfies, ref weights } = self.effects[slot];
        for &(nth, weight) in weights {
            let item = &mut self.items[nth];
            item.need -= weight;
            item.capacity -= weight;
            satisfies |= Items::from(item.need <= 0) << nth;
            let too_heavy =
                self.classes[item.classes.clone()].iter().take_while(|class| class.value > item.capacity);
            conflicts = too_heavy.fold(conflicts, |conflicts, class| conflicts | class.options);
        }
        (conflicts, satisfies)
    }

    #[inline]
    fn undo_choice(&mut self, slot: usize) {
        for &(nth, weight) in &self.effects[slot].weights {
            self.items[nth].need += weight;
            self.items[nth].capacity += weight;
        }
    }

    /// Each level of the recursion has at least one active option fewer, so there are at most 129 small frames,
    /// however large the problem is.
    fn search(&mut self, mut active: Slots, unsatisfied: Items, path: &mut SearchPath) -> Result<(), Stop> {
        let Some(candidates) = self.candidates(active, unsatisfied) else {
            path.count_dead_end();
            return Ok(());
        };
        if unsatisfied == 0 {
            path.visit()?;
        }
        for slot in ones(candidates) {
            active &= !(1 << slot);
            let (conflicts, satisfies) = self.choose(slot);
            path.push(self.options[slot], 0)?;
            self.search(active & !conflicts, unsatisfied & !satisfies, path)?;
            path.pop();
            self.undo_choice(slot);
        }
        Ok(())
    }
}
