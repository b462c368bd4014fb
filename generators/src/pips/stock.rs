//! The stock: the dominoes from which a puzzle's tray is dealt.

use std::array::from_fn;

use pipsmith_puzzles::named_enum;
use pipsmith_puzzles::pips::Domino;

use super::pip_grid::FACES;
use crate::Stream;

/// The dominoes in a double-six set: the most that a puzzle dealt from one can have.
const MAX_DOUBLE_SIX_DOMINOES: usize = 28;
/// The most dominoes of a puzzle that is dealt from a double-nine set, or from a setter's own tray.
pub(super) const MAX_DOUBLE_NINE_DOMINOES: usize = 40;

named_enum! {
    /// A set of dominoes, which has each pair of faces once.
    #[non_exhaustive]
    pub enum DominoSet {
        /// Faces 0 to 6.
        DoubleSix = "6",
        /// Faces 0 to 9.
        DoubleNine = "9",
    }
}

impl DominoSet {
    pub(super) fn top_face(self) -> u8 {
        match self {
            Self::DoubleSix => 6,
            Self::DoubleNine => 9,
        }
    }

    pub(super) fn most_dominoes(self) -> usize {
        match self {
            Self::DoubleSix => MAX_DOUBLE_SIX_DOMINOES,
            Self::DoubleNine => MAX_DOUBLE_NINE_DOMINOES,
        }
    }
}

/// The dominoes that may be dealt, each as often as it is listed.
pub(super) struct Stock {
    dominoes: Vec<Domino>,
    /// For each face, the other face of each domino that has it.
    others: [Vec<u8>; FACES],
    /// The same faces as `others`, as a bit set for each face.
    pairs: [u16; FACES],
    pub top_face: u8,
}

impl Stock {
    pub fn of_set(set: DominoSet) -> Self {
        let pairs = (0..=set.top_face()).flat_map(|high| (0..=high).map(move |low| Domino(low, high)));
        Self::of_tray(&pairs.collect::<Vec<_>>())
    }

    pub fn of_tray(tray: &[Domino]) -> Self {
        let mut dominoes: Vec<Domino> = tray.iter().map(|domino| domino.sorted()).collect();
        dominoes.sort_unstable();
        let others = from_fn(|face| {
            let showing = dominoes.iter().filter(|domino| [domino.0, domino.1].contains(&(face as u8)));
            showing.map(|domino| domino.0 + domino.1 - face as u8).collect::<Vec<_>>()
        });
        let pairs = others.each_ref().map(|faces| faces.iter().fold(0, |set, face| set | 1 << face));
        Self { top_face: dominoes.iter().map(|domino| domino.1).max().unwrap_or(0), dominoes, others, pairs }
    }

    pub fn has(&self, domino: Domino) -> bool {
        self.pairs[usize::from(domino.0)] >> domino.1 & 1 != 0
    }

    /// The least and the greatest total of this many halves.
    pub fn totals(&self, halves: usize) -> (u32, u32) {
        let mut faces: Vec<u32> =
            self.dominoes.iter().flat_map(|&Domino(a, b)| [a.into(), b.into()]).collect();
        faces.sort_unstable();
        (faces.iter().take(halves).sum(), faces.iter().rev().take(halves).sum())
    }

    /// All the dominoes, shuffled, and each turned at random.
    pub fn shuffled(&self, random: &mut Stream) -> Vec<Domino> {
        let mut turned =
            |&Domino(a, b): &Domino| if random.percent(50) { Domino(a, b) } else { Domino(b, a) };
        let mut dominoes: Vec<Domino> = self.dominoes.iter().map(&mut turned).collect();
        random.shuffle(&mut dominoes);
        dominoes
    }

    pub fn any_face(&self, random: &mut Stream) -> u8 {
        random.below(usize::from(self.top_face) + 1) as u8
    }

    /// A random domino with this face, turned so that the face is on its first half.
    pub fn any_with(&self, face: u8, random: &mut Stream) -> Option<Domino> {
        let others = &self.others[usize::from(face)];
        Some(Domino(face, *others.get(random.below(others.len().max(1)))?))
    }
}
