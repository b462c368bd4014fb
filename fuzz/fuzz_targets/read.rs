//! Any bytes are read or refused; what is read survives our record, and a small search of it is sound.
#![no_main]

use pipsmith_puzzles::formats::{self, ReadItem, Reader};
use pipsmith_solvers::cover::Problem;
use pipsmith_solvers::{Budget, Options, Standing, Verdict};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let budget = || Budget::default().with_node_limit(Some(200));
    let _ = formats::parse_outline(&String::from_utf8_lossy(bytes));
    for item in Reader::new(bytes).flatten() {
        match item {
            ReadItem::Puzzle { entry, .. } => {
                let again = Reader::new(formats::to_record(&entry).as_bytes()).next();
                assert!(matches!(again, Some(Ok(ReadItem::Puzzle { entry: same, .. })) if same.puzzle == entry.puzzle));
                let _ = (entry.puzzle.verify(), pipsmith_solvers::walk_through(&entry.puzzle, budget()).map(|(_, moves)| moves.count()));
                let checked = pipsmith_solvers::check(&entry.puzzle, &Options::default().with_budget(budget()));
                assert!(checked.solutions.iter().all(|solved| matches!(solved.verify(), Some(Ok(())))));
                // All the input is also tried as an answer to the puzzle in it.
                let whole = String::from_utf8_lossy(bytes).into_owned().into();
                for answer in entry.answer.iter().chain([&whole]) {
                    if let Ok(position) = formats::read_answer(answer, &entry.puzzle) {
                        let judged = pipsmith_solvers::verify(&entry.puzzle, &position, budget());
                        assert!(judged.result != Standing::Solved || checked.verdict != Verdict::None);
                    }
                }
            }
            ReadItem::Cover { text, .. } => drop(text.parse::<Problem>().map(|problem| problem.count(budget()))),
            _ => {}
        }
    }
});
