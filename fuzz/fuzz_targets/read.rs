//! Any bytes are read or refused; what is read survives our record, and a small search of it is sound.
#![no_main]

use pipsmith_puzzles::formats::{self, Item, Reader};
use pipsmith_solvers::cover::Problem;
use pipsmith_solvers::{Budget, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let budget = Budget::nodes(200);
    let _ = formats::parse_outline(&String::from_utf8_lossy(bytes));
    for item in Reader::new(bytes).flatten() {
        match item {
            Item::Puzzle { entry, .. } => {
                let again = Reader::new(formats::to_record(&entry).as_bytes()).next();
                assert!(matches!(again, Some(Ok(Item::Puzzle { entry: same, .. })) if same.puzzle == entry.puzzle));
                let _ = (entry.puzzle.verify(), pipsmith_solvers::explain(&entry.puzzle, budget));
                let checked = pipsmith_solvers::check(&entry.puzzle, &Options::default().with_budget(budget));
                assert!(checked.solutions.iter().all(|solved| matches!(solved.verify(), Some(Ok(())))));
            }
            Item::Cover { text, .. } => drop(text.parse::<Problem>().map(|problem| problem.count(budget))),
            _ => {}
        }
    }
});
