//! Words for a set of faces.

use crate::pips::sets::Faces;
use crate::words::{count_in_words, list};

/// What a sentence says of the faces of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FaceStatement {
    Is(Faces),
    AtLeast(i32),
    AtMost(i32),
    Not(Faces),
}

/// A phrase such as `a 4` or `an 8 or 9`.
pub(super) fn with_article(faces: Faces) -> String {
    let article = if faces.lowest() == 8 { "an" } else { "a" };
    format!("{article} {}", list(faces.iter(), "or"))
}

/// A phrase such as `one 6` or `three 4s`.
pub(super) fn counted_faces(count: usize, face: u8) -> String {
    format!("{} {face}{}", count_in_words(count), if count == 1 { "" } else { "s" })
}

pub(super) fn plurals(faces: Faces, conjunction: &str) -> String {
    list(faces.iter().map(|face| format!("{face}s")), conjunction)
}

impl FaceStatement {
    /// The shortest statement that a cell is `left` with some faces. It may say less than that, but always rules
    /// out the `removed` faces, which the proof needs.
    pub fn of(left: Faces, removed: Faces) -> Self {
        match left.len() {
            0 => Self::Not(removed),
            1 | 2 => Self::Is(left),
            _ if removed.len() > 1 && removed.highest() < left.lowest() => Self::AtLeast(left.lowest()),
            _ if removed.len() > 1 && removed.lowest() > left.highest() => Self::AtMost(left.highest()),
            count if count < removed.len() => Self::Is(left),
            _ => Self::Not(removed),
        }
    }

    /// The faces that a reader of this statement still thinks possible.
    pub fn faces(self) -> Faces {
        match self {
            Self::Is(faces) => faces,
            Self::AtLeast(least) => Faces::between(least, i32::from(u8::MAX)),
            Self::AtMost(most) => Faces::between(0, most),
            Self::Not(faces) => !faces,
        }
    }

    /// As a noun phrase, such as `a 4`, `at least 3` or `anything but a 6`.
    pub fn amount(self) -> String {
        match self {
            Self::Is(faces) => with_article(faces),
            Self::AtLeast(least) => format!("at least {least}"),
            Self::AtMost(most) => format!("at most {most}"),
            Self::Not(faces) => format!("anything but {}", with_article(faces)),
        }
    }

    /// As said of half a domino, such as `a 4` or `a 3 or more`.
    pub fn half(self) -> String {
        match self {
            Self::AtLeast(least) => format!("{} or more", with_article(Faces::only(least as u8))),
            Self::AtMost(most) => format!("{} or less", with_article(Faces::only(most as u8))),
            _ => self.amount(),
        }
    }

    /// As said of a whole domino, such as `no 4` or `only 0s or 1s`.
    pub fn both_halves(self) -> String {
        match self {
            Self::Is(faces) => format!("only {}", plurals(faces, "or")),
            Self::Not(faces) => format!("no {}", list(faces.iter(), "or")),
            _ => format!("{} on each half", self.amount()),
        }
    }

    /// As said of one cell, such as `is a 4` or `cannot be a 6`.
    pub fn predicate(self) -> String {
        match self {
            Self::Not(faces) => format!("cannot be {}", with_article(faces)),
            _ => format!("is {}", self.amount()),
        }
    }

    /// As said of a cell that is still empty, such as `must be a 4`.
    pub fn obligation(self) -> String {
        match self {
            Self::Not(_) => self.predicate(),
            _ => format!("must be {}", self.amount()),
        }
    }

    /// As a clause about the cells with these names, such as `neither the 4 nor the free cell can be a 6`.
    pub fn of_all(self, names: Vec<String>, of_one: fn(Self) -> String) -> String {
        match (self, &names[..]) {
            (_, [name]) => format!("{name} {}", of_one(self)),
            (Self::Not(faces), [first, second]) => {
                format!("neither {first} nor {second} can be {}", with_article(faces))
            }
            (Self::Not(faces), _) => format!("none of {} can be {}", list(names, "and"), with_article(faces)),
            _ => format!("{} must each be {}", list(names, "and"), self.amount()),
        }
    }

    /// As a clause about every cell of a region.
    pub fn of_each_in(self, region: &str) -> String {
        match self {
            Self::Not(faces) => format!("no cell of {region} can be {}", with_article(faces)),
            _ => format!("each cell of {region} {}", self.predicate()),
        }
    }

    /// As said of a region, such as `needs at least 3` or `cannot take a 6`.
    pub fn need(self) -> String {
        match self {
            Self::Not(faces) => format!("cannot take {}", with_article(faces)),
            Self::AtMost(_) => format!("can take {}", self.amount()),
            _ => format!("needs {}", self.amount()),
        }
    }
}
