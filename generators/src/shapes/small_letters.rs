//! A bitmap alphabet, five cells high and one thick, for sizes at which the pen of the scalable alphabet would blur
//! the letters.

/// The letters, in the order of `DRAWINGS`.
const LETTERS: [&str; 3] = ["ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "0123456789-+"];

/// Letters are separated by a space. The cells of each letter are connected along their sides.
const DRAWINGS: [[&str; 5]; 3] = [
    [
        "### ###. ### ###. ### ### #### #.# ### ..# #..# #.. #####",
        "#.# #.#. #.. #.## #.. #.. #... #.# .#. ..# #.## #.. #.#.#",
        "### #### #.. #..# ##. ##. #.## ### .#. ..# ###. #.. #.#.#",
        "#.# #..# #.. #.## #.. #.. #..# #.# .#. #.# #.## #.. #...#",
        "#.# #### ### ###. ### #.. #### #.# ### ### #..# ### #...#",
    ],
    [
        "##..# ### ### ###. ###. ### ### #.# #...# #...# #...# #.# ###",
        "###.# #.# #.# #.#. #.#. #.. .#. #.# #...# #...# ##.## #.# ..#",
        "#.#.# #.# ### #.#. #### ### .#. #.# ##.## #.#.# .###. ### ###",
        "#.### #.# #.. #### #..# ..# .#. #.# .###. #.#.# ##.## .#. #..",
        "#..## ### #.. ...# #..# ### .#. ### ..#.. ##### #...# .#. ###",
    ],
    [
        "### ##. ### ### #.# ### ### ### ### ### ... ...",
        "#.# .#. ..# ..# #.# #.. #.. ..# #.# #.# ... .#.",
        "#.# .#. ### .## ### ### ### ..# ### ### ### ###",
        "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ... .#.",
        "### ### ### ### ..# ### ### ..# ### ### ... ...",
    ],
];

/// The column and row of each cell of a letter. A space has none.
pub(crate) fn cells(letter: char) -> Vec<[u8; 2]> {
    let mut found =
        LETTERS.iter().zip(DRAWINGS).filter_map(|(names, rows)| Some((names.find(letter)?, rows)));
    let Some((index, rows)) = found.next() else { return Vec::new() };
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(rows) {
        let marks = (0..).zip(row.split(' ').nth(index).unwrap_or_default().chars());
        cells.extend(marks.filter(|&(_, mark)| mark == '#').map(|(x, _)| [x, y]));
    }
    cells
}
