//! Pips as a model.
//!
//! Both models have a face for each cell and a flag for each pair of touching cells, and count how
//! often each domino appears. No variable names a particular domino, so equal dominoes and turned
//! doubles add nothing: one solution of a model is exactly one solution of the puzzle.

use std::collections::BTreeMap;

use crate::pips::{Board, Clue, Domino, MAX_FACE};

struct Model<'a> {
    board: &'a Board,
    faces: Vec<String>,
    /// Each flag, and the positions of its two cells.
    pairs: Vec<(String, usize, usize)>,
    copies: BTreeMap<Domino, usize>,
}

impl<'a> Model<'a> {
    fn new(board: &'a Board) -> Self {
        let place = |index: usize| board.cells()[index].in_name();
        let mut copies = BTreeMap::new();
        board.dominoes().iter().for_each(|domino| *copies.entry(domino.sorted()).or_default() += 1);
        Self {
            board,
            faces: (0..board.cells().len()).map(|index| format!("face_{}", place(index))).collect(),
            pairs: board.edges().map(|(a, b)| (format!("pair_{}_{}", place(a), place(b)), a, b)).collect(),
            copies,
        }
    }

    fn pairs_at(&self, cell: usize) -> impl Iterator<Item = &str> {
        self.pairs.iter().filter(move |(_, a, b)| cell == *a || cell == *b).map(|(flag, ..)| &**flag)
    }

    /// Each clue with the face variables of its region.
    fn regions(&self) -> impl Iterator<Item = (Clue, Vec<&str>)> {
        self.board.regions().iter().map(|region| {
            (
                region.clue,
                region.cells.iter().filter_map(|&c| Some(&*self.faces[self.board.index(c)?])).collect(),
            )
        })
    }
}

pub(super) const LEGEND: &str = "\
face_R_C is the number on the cell in row R and column C. pair_R_C_S_D says that one domino covers that cell
and the cell in row S and column D. A solution has a domino on each true pair, which shows those two faces.";

pub(super) fn smt2(board: &Board) -> Vec<String> {
    let model = Model::new(board);
    let count = |conditions: Vec<String>| {
        format!("(+ 0 0{})", conditions.iter().map(|c| format!(" (ite {c} 1 0)")).collect::<String>())
    };
    let mut lines = Vec::new();
    lines.extend(model.faces.iter().map(|face| format!("(declare-const {face} Int)")));
    lines.extend(model.pairs.iter().map(|(flag, ..)| format!("(declare-const {flag} Bool)")));
    for (cell, face) in model.faces.iter().enumerate() {
        lines.push(format!("(assert (<= 0 {face} {MAX_FACE}))"));
        lines.push(format!("(assert (= 1 {}))", count(model.pairs_at(cell).map(String::from).collect())));
    }
    for (Domino(low, high), copies) in &model.copies {
        let shows = model.pairs.iter().map(|(flag, a, b)| {
            let (a, b) = (&model.faces[*a], &model.faces[*b]);
            format!("(and {flag} (or (and (= {a} {low}) (= {b} {high})) (and (= {a} {high}) (= {b} {low}))))")
        });
        lines.push(format!("(assert (= {copies} {}))", count(shows.collect())));
    }
    for (clue, faces) in model.regions() {
        let list = faces.join(" ");
        lines.push(match clue {
            Clue::Sum(target) => format!("(assert (= (+ 0 {list}) {target}))"),
            Clue::Less(target) => format!("(assert (< (+ 0 {list}) {target}))"),
            Clue::Greater(target) => format!("(assert (> (+ 0 {list}) {target}))"),
            Clue::Equals if faces.len() > 1 => format!("(assert (= {list}))"),
            Clue::Unequal if faces.len() > 1 => format!("(assert (distinct {list}))"),
            _ => continue,
        });
    }
    lines
}

pub(super) fn minizinc(board: &Board) -> Vec<String> {
    let model = Model::new(board);
    let mut lines = vec!["include \"all_different.mzn\";".to_owned(), "include \"table.mzn\";".to_owned()];
    lines.extend(model.faces.iter().map(|face| format!("var 0..{MAX_FACE}: {face};")));
    lines.extend(model.pairs.iter().map(|(flag, ..)| format!("var bool: {flag};")));
    for cell in 0..model.faces.len() {
        let flags: String = model.pairs_at(cell).map(|flag| format!(" + {flag}")).collect();
        lines.push(format!("constraint 0{flags} = 1;"));
    }
    // A table ties each pair to the kind of domino on it, which propagates far better than formulas.
    let used = || (0..=MAX_FACE).filter(|face| model.copies.keys().any(|d| [d.0, d.1].contains(face)));
    let kinds = || model.copies.keys().zip(1..);
    let rows = used().flat_map(|a| used().map(move |b| Domino(a, b))).flat_map(|Domino(a, b)| {
        let kind = kinds().find(|(domino, _)| **domino == Domino(a, b).sorted()).map(|(_, kind)| kind);
        kind.into_iter().chain([0]).map(move |kind| format!("{a},{b},{kind}"))
    });
    lines.push("% Two faces, and the kind of domino that shows them; kind 0 is no domino.".into());
    lines.push(format!("array[int, 1..3] of int: shows = [|{}|];", rows.collect::<Vec<_>>().join("|")));
    lines.push(format!("array[1..{}] of var 0..{}: kind;", model.pairs.len(), model.copies.len()));
    for ((flag, a, b), pair) in model.pairs.iter().zip(1..) {
        let (a, b) = (&model.faces[*a], &model.faces[*b]);
        lines.push(format!(
            "constraint table([{a}, {b}, kind[{pair}]], shows) /\\ ({flag} <-> kind[{pair}] > 0);"
        ));
    }
    for (copies, kind) in model.copies.values().zip(1..) {
        lines.push(format!("constraint sum(k in kind)(k = {kind}) = {copies};"));
    }
    let total: u32 = model.board.dominoes().iter().map(|domino| u32::from(domino.0 + domino.1)).sum();
    lines.push(format!("constraint {} = {total};", model.faces.join(" + ")));
    for (clue, faces) in model.regions() {
        let sum = faces.join(" + ");
        lines.push(match clue {
            Clue::Sum(target) => format!("constraint {sum} = {target};"),
            Clue::Less(target) => format!("constraint {sum} < {target};"),
            Clue::Greater(target) => format!("constraint {sum} > {target};"),
            Clue::Equals => {
                format!("constraint forall(face in [{}])(face = {});", faces.join(", "), faces[0])
            }
            Clue::Unequal => format!("constraint all_different([{}]);", faces.join(", ")),
            Clue::Empty => continue,
        });
    }
    lines.push("solve satisfy;".into());
    lines
}
