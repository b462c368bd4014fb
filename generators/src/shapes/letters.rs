//! The alphabet. A letter is the path of a round pen, so it can be drawn at any size and thickness.

/// The height of a letter, and the width of most.
pub(super) const HEIGHT: u8 = 8;
pub(super) const WIDTH: u8 = 4;

/// Each point is two digits: its distance from the left, and from the top. A `/` lifts the pen.
const LETTERS: [(char, &str); 38] = [
    ('A', "08 02 10 30 42 48 / 05 45"),
    ('B', "08 00 30 41 43 34 04 / 34 45 47 38 08"),
    ('C', "41 30 10 01 07 18 38 47"),
    ('D', "00 20 42 46 28 08 00"),
    ('E', "40 00 08 48 / 04 34"),
    ('F', "40 00 08 / 04 34"),
    ('G', "41 30 10 01 07 18 38 47 45 35"),
    ('H', "00 08 / 40 48 / 04 44"),
    ('I', "00 40 / 20 28 / 08 48"),
    ('J', "40 47 38 18 07 06"),
    ('K', "00 08 / 40 41 14 04 / 14 47 48"),
    ('L', "00 08 48"),
    ('M', "08 00 34 60 68"),
    ('N', "08 00 58 50"),
    ('O', "10 30 41 47 38 18 07 01 10"),
    ('P', "08 00 30 41 43 34 04"),
    ('Q', "10 30 41 46 28 18 07 01 10 / 36 58"),
    ('R', "08 00 30 41 43 34 04 / 24 47 48"),
    ('S', "41 30 10 01 03 14 34 45 47 38 18 07"),
    ('T', "00 40 / 20 28"),
    ('U', "00 07 18 38 47 40"),
    ('V', "00 04 28 44 40"),
    ('W', "00 08 34 68 60"),
    ('X', "00 01 47 48 / 40 41 07 08"),
    ('Y', "00 02 24 42 40 / 24 28"),
    ('Z', "00 40 41 07 08 48"),
    ('0', "10 30 41 47 38 18 07 01 10"),
    ('1', "02 20 28 / 08 48"),
    ('2', "01 10 30 41 43 07 08 48"),
    ('3', "01 10 30 41 43 34 24 / 34 45 47 38 18 07"),
    ('4', "00 04 44 / 40 48"),
    ('5', "40 00 04 34 45 47 38 08"),
    ('6', "30 10 01 07 18 38 47 45 34 04"),
    ('7', "00 40 42 25 28"),
    ('8', "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34"),
    ('9', "18 38 47 41 30 10 01 03 14 44"),
    ('-', "04 44"),
    ('+', "04 44 / 22 26"),
];

/// The strokes of a capital, a digit or a sign, each as its points.
pub(super) fn strokes(letter: char) -> Option<Vec<Vec<[u8; 2]>>> {
    let (_, path) = LETTERS.iter().find(|(known, _)| *known == letter)?;
    let point = |digits: &str| [0, 1].map(|index| digits.as_bytes()[index] - b'0');
    Some(path.split('/').map(|stroke| stroke.split_whitespace().map(point).collect()).collect())
}
