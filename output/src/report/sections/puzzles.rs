//! The pictures that explain the puzzles.

use pipsmith_puzzles::{Entry, Puzzle};

use crate::DrawError;
use crate::picture::{Picture, View};
use crate::report::Results;
use crate::report::page::{Illustration, Image};

pub(super) fn image(entry: &Entry, view: &View, words: &str) -> Result<Image, DrawError> {
    Ok(Image { svg: Picture::new(entry, view)?.to_svg(), words: words.to_owned(), label: None })
}

fn solved(note: &str) -> View {
    View { hide_puzzle: true, show_solution: true, note: Some(note.to_owned()), ..View::default() }
}

fn example(entry: &Entry) -> Result<Illustration, DrawError> {
    let wraps = match &entry.puzzle {
        Puzzle::Pipes(board, _) => Some(board.layout().wraps()),
        Puzzle::Pips(..) => None,
    };
    let (title, before, after, caption) = match wraps {
        Some(false) => (
            "Pipes",
            "A grid of tiles, whose pipes point every way",
            "The same tiles, turned so that all pipes join in one network",
            "Turn each tile so that all the pipes join in one network, with none left open and no loop. The four \
             shapes of tile are the end, the straight, the corner and the tee. The yellow dot only marks where the water comes in.",
        ),
        Some(true) => (
            "Wrapped Pipes",
            "A grid of scrambled tiles with no border",
            "The same tiles solved, with pipes that leave at one edge and come in at the opposite one",
            "A wrapped board has no border: a pipe that leaves on the right comes in on the left, and one that leaves at the \
             top comes in at the bottom. So there is no edge to start from.",
        ),
        None => (
            "Pips",
            "A board of coloured regions with clues, and a tray of dominoes",
            "The same board, covered by the dominoes",
            "Pips is the New York Times' puzzle. Cover the board's cells with the dominoes of the tray below it, so that the \
             dots, or pips, in each coloured region obey its clue: a total, a total below (<) or above (>) a number, all equal (=), or all different (≠).",
        ),
    };
    let images = vec![image(entry, &View::default(), before)?, image(entry, &solved("solved"), after)?];
    Ok(Illustration { title, images, caption: caption.to_owned() })
}

pub(in crate::report) fn examples(results: &Results) -> Result<Vec<Illustration>, DrawError> {
    results.examples.iter().map(example).collect()
}

pub(super) fn ambiguous(results: &Results) -> Result<Option<Illustration>, DrawError> {
    let solution = |(nth, entry): (u32, &Entry)| {
        let view = View { marked: results.ambiguous_cells.clone(), ..solved(&format!("solution {nth}")) };
        image(entry, &view, &format!("Solution {nth} of one Pipes board"))
    };
    let images: Vec<Image> = (1..).zip(&results.ambiguous).map(solution).collect::<Result<_, _>>()?;
    let caption = format!(
        "The same tiles solve this board in {} ways, so no reasoning can settle the {} that are marked.",
        images.len(),
        results.ambiguous_cells.len()
    );
    Ok((!images.is_empty()).then_some(Illustration { title: "A board that is not unique", images, caption }))
}

pub(super) fn lattices(results: &Results) -> Option<Illustration> {
    let sample = |entry: &Entry| {
        let Puzzle::Pipes(board, _) = &entry.puzzle else { return None };
        let name = board.layout().lattice().name();
        let svg = Picture::of_solution_alone(entry)?.to_svg();
        Some(Image { svg, words: format!("A solved board on the {name} lattice"), label: Some(name) })
    };
    let images: Vec<Image> = results.lattice_examples.iter().filter_map(sample).collect();
    let caption = "Each is shown with a solved board, under the name that gen has for it. The rules are the same on all.".to_owned();
    (!images.is_empty()).then_some(Illustration { title: "The lattices", images, caption })
}
