//! The same search on bit sets, for what is left once the active options fit in one.
//!
//! Nearly all nodes of a long search are near its leaves. Here a choice is a few masks, and leaves no options to
//! bring back.

use std::ops::Range;

use pipsmith_puzzles::walk::ones;

use super::problem::OptionId;
use super::trail::{Halt, Trail};

/// A set of options, by their slots.
type Slots = u128;
/// A set of primary items, by the order in which they were added.
type Items = u64;

pub(super) const MOST_OPTIONS: usize = Slots::BITS as usize;
pub(super) const MOST_PRIMARIES: usize = Items::BITS as usize;

const NO_SLOT: u8 = u8::MAX;

/// The options that give one item the same weight or colour.
#[derive(Clone, Copy)]
struct Class {
    value: i64,
    options: Slots,
}

struct Item {
    options: Slots,
    need: i64,
    room: i64,
    /// Its classes, the heaviest first. An item that takes at most one option, and any one, has none.
    classes: Range<usize>,
}

#[derive(Clone, Default)]
struct Choice {
    /// The options that can never be chosen with it.
    rivals: Slots,
    /// The items that it meets alone.
    meets: Items,
    /// The other items that it adds to, and how much.
    weights: Vec<(usize, i64)>,
}

pub(super) struct Endgame {
    /// The slot of each option of the problem, and the option in each slot.
    slots: Vec<u8>,
    options: Vec<OptionId>,
    choices: Vec<Choice>,
    items: Vec<Item>,
    classes: Vec<Class>,
}

impl Endgame {
    pub fn new(option_count: usize) -> Self {
        Self {
            slots: vec![NO_SLOT; option_count],
            options: Vec::new(),
            choices: vec![Choice::default(); MOST_OPTIONS],
            items: Vec::new(),
            classes: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        for (option, choice) in self.options.drain(..).zip(&mut self.choices) {
            self.slots[option.0] = NO_SLOT;
            choice.rivals = 0;
            choice.meets = 0;
            choice.weights.clear();
        }
        self.items.clear();
        self.classes.clear();
    }

    /// Sorts an item's options into new classes. Returns all of them, and where the classes are.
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

    /// Adds an item whose options, each with its weight, all fit in its `room`.
    pub fn add_primary(&mut self, need: i64, room: i64, members: impl Iterator<Item = (OptionId, i64)>) {
        let item = self.items.len();
        let (options, mut classes) = self.classify(members);
        let own = &mut self.classes[classes.clone()];
        if own.iter().all(|class| class.value >= need && 2 * class.value > room) {
            for slot in ones(options) {
                self.choices[slot].rivals |= options;
                self.choices[slot].meets |= 1 << item;
            }
            classes.end = classes.start;
        } else {
            own.sort_unstable_by_key(|class| -class.value);
            for class in own {
                ones(class.options).for_each(|slot| self.choices[slot].weights.push((item, class.value)));
            }
        }
        self.items.push(Item { options, need, room, classes });
    }

    /// Adds an item whose options each have a colour, or 0 for none.
    pub fn add_secondary(&mut self, members: impl Iterator<Item = (OptionId, i64)>) {
        let (all, classes) = self.classify(members);
        for class in self.classes.drain(classes) {
            let rivals = if class.value == 0 { all } else { all & !class.options };
            ones(class.options).for_each(|slot| self.choices[slot].rivals |= rivals);
        }
    }

    /// Visits every way to complete the options that are on the trail.
    pub fn play(&mut self, trail: &mut Trail) -> Result<(), Halt> {
        let all = self.items.iter().fold(0, |all, item| all | item.options);
        let short = self.items.iter().rev().fold(0, |short, item| short << 1 | Items::from(item.need > 0));
        self.search(all, short, trail)
    }

    #[inline]
    fn can_reach_range(&self, item: &Item, active: Slots) -> bool {
        let mut need = item.need;
        item.classes.is_empty()
            || self.classes[item.classes.clone()].iter().any(|class| {
                need -= class.value * i64::from((class.options & active).count_ones());
                need <= 0
            })
    }

    /// The options of the short item that has fewest, or all if none is short. `None` if an item is out of reach.
    #[inline]
    fn candidates(&self, active: Slots, short: Items) -> Option<Slots> {
        let mut best = (u32::MAX, active);
        for item in ones(short).map(|item| &self.items[item]) {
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

    /// Adds an option's weights to its items. Returns the options that no longer fit, and the items that are met.
    #[inline]
    fn choose(&mut self, slot: usize) -> (Slots, Items) {
        let Choice { mut rivals, mut meets, ref weights } = self.choices[slot];
        for &(nth, weight) in weights {
            let item = &mut self.items[nth];
            item.need -= weight;
            item.room -= weight;
            meets |= Items::from(item.need <= 0) << nth;
            let too_heavy =
                self.classes[item.classes.clone()].iter().take_while(|class| class.value > item.room);
            rivals = too_heavy.fold(rivals, |rivals, class| rivals | class.options);
        }
        (rivals, meets)
    }

    #[inline]
    fn take_back(&mut self, slot: usize) {
        for &(nth, weight) in &self.choices[slot].weights {
            self.items[nth].need += weight;
            self.items[nth].room += weight;
        }
    }

    /// Each call has an option fewer, which bounds the depth.
    fn search(&mut self, mut active: Slots, short: Items, trail: &mut Trail) -> Result<(), Halt> {
        let Some(candidates) = self.candidates(active, short) else {
            trail.note_dead_end();
            return Ok(());
        };
        if short == 0 {
            trail.visit()?;
        }
        for slot in ones(candidates) {
            active &= !(1 << slot);
            let (rivals, meets) = self.choose(slot);
            trail.push(self.options[slot], 0)?;
            self.search(active & !rivals, short & !meets, trail)?;
            trail.pop();
            self.take_back(slot);
        }
        Ok(())
    }
}
