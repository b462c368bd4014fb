//! The memo table, with which a count or a search for a first solution visits each state only once.

use num_bigint::BigUint;
use pipsmith_puzzles::pips::Clue;
use rustc_hash::FxHashMap;

use super::model::Model;
use super::sets::{BitSet, Faces};
use super::state::State;

/// The most memory that one memo table may use.
pub(super) const MEMO_BYTES: usize = 64 << 20;

/// The number of solutions below each state that has been searched to the end.
pub(super) type Memo<const N: usize> = FxHashMap<Key<N>, BigUint>;

/// Everything that the rest of a puzzle depends on, packed without loss.
///
/// The tray takes at most a bit a domino and a region at most five bits a cell, so with the uncovered
/// cells it fits in 6.5 bits a cell.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key<const N: usize>([[u64; N]; 7]);

impl<const N: usize> Key<N> {
    /// `decided` are the cells whose faces count toward their regions. The grid counter tracks the used dominoes
    /// itself, and so asks for a key without the tray.
    #[inline]
    pub fn new(model: &Model<N>, state: &State<N>, decided: BitSet<N>, with_tray: bool) -> Self {
        let mut key = [[0; N]; 7];
        key[0] = decided.0;
        let words = key.as_flattened_mut();
        let mut position = 64 * N;
        let mut push = |value: u64, bits: u32| {
            let shifted = u128::from(value) << (position % 64);
            words[position / 64] |= shifted as u64;
            if let Some(next) = words.get_mut(position / 64 + 1) {
                *next |= (shifted >> 64) as u64;
            }
            position += bits as usize;
        };
        for (kind, &(_, copies)) in model.kinds.iter().enumerate().filter(|_| with_tray) {
            push(state.copies(kind) as u64, copies.ilog2() + 1);
        }
        // Which regions are partly decided follows from `decided`, so their fields need no labels.
        for region in model
            .regions
            .iter()
            .filter(|region| region.cells.intersects(decided) && region.cells.intersects(!decided))
        {
            let faces = (region.cells & decided).iter().map(|cell| state.faces(cell));
            match region.clue {
                Clue::Empty => {}
                Clue::Equals | Clue::Unequal => push(faces.fold(Faces::default(), |a, b| a | b).0.into(), 10),
                // A total that has passed a lower bound is as good as any other that has.
                _ => {
                    let total = faces.map(Faces::lowest).sum::<i32>();
                    let total =
                        if matches!(region.clue, Clue::Greater(_)) { total.min(region.low) } else { total };
                    push(total as u64, if region.cells.has_more_than(2) { 11 } else { 4 });
                }
            }
        }
        Self(key)
    }
}
