//! The shortest way to describe a set of faces.

use crate::pips::sets::Faces;
use crate::pips::totals::TotalRange;
use crate::reason::pips::{FaceLimit, Total};

/// What a sentence says of the faces of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FaceStatement {
    Is(Faces),
    AtLeast(i32),
    AtMost(i32),
    Not(Faces),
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

    pub fn limit(self) -> FaceLimit {
        match self {
            Self::Is(faces) => FaceLimit::OneOf { faces: faces.to_vec() },
            Self::AtLeast(least) => FaceLimit::AtLeast { face: least as u8 },
            Self::AtMost(most) => FaceLimit::AtMost { face: most as u8 },
            Self::Not(faces) => FaceLimit::NoneOf { faces: faces.to_vec() },
        }
    }
}

/// A range of totals, without an end that is no limit, given that nothing can total more than `ceiling`.
pub(super) fn describe_range(TotalRange { least, most }: TotalRange, ceiling: i32) -> Total {
    match (least > 0, most < ceiling) {
        _ if least == most => Total::Exactly { pips: least },
        (false, _) => Total::AtMost { pips: most },
        (true, false) => Total::AtLeast { pips: least },
        (true, true) => Total::Between { least, most },
    }
}
