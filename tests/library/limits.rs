//! Running out and being cancelled are never passed off as an answer.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pipsmith::{
    Cancel, Error, ErrorKind, Kind, Level, Limits, Pipes, Pips, Search, Standing, Verdict, analysis,
};

use crate::limits;

/// Limits under which only cancelling ends a search, and the switch, which is thrown a moment later.
fn cancelled_soon() -> Limits {
    let cancel = Cancel::default();
    let limits = Limits::default().budget(u64::MAX).cancel(&cancel);
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(50));
        cancel.cancel();
    });
    limits
}

#[test]
fn another_thread_can_cancel_work_that_would_never_end() {
    let never_found = Pipes::recipe().size(3).difficulty(Level::Expert);
    let large = Pipes::recipe().size(300).wrap(true).make(1, &limits()).unwrap();
    let errors = [
        never_found.make(1, &cancelled_soon()).unwrap_err(),
        Pipes::recipe()
            .batch(1, 0..1 << 47)
            .for_each(&cancelled_soon(), |_, _| (), Ok::<(), Error>)
            .unwrap_err(),
        large
            .for_each_solution(Search::default(), &cancelled_soon(), |_| ControlFlow::Continue(()))
            .unwrap_err(),
        analysis::uniqueness(Kind::Pips, &[8]).samples(1 << 40).run(1, &cancelled_soon()).unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::Cancelled; 4]);
}

#[test]
fn a_search_that_is_stopped_gives_no_verdict() {
    let puzzle = Pips::recipe()
        .dominoes(12)
        .raw(true)
        .clues([pipsmith::ClueType::Unequal])
        .make(1, &limits())
        .unwrap();
    let empty = vec![None::<pipsmith::Placement>; 12].into();
    let cancel = Cancel::default();
    cancel.cancel();
    for stopped in [limits().cancel(&cancel), limits().budget(0), limits().timeout(Duration::ZERO).started()]
    {
        assert_eq!(puzzle.check(&stopped).verdict, Verdict::Unknown);
        assert!(!puzzle.count(&stopped).exact);
        assert_eq!(puzzle.verify(&empty, &stopped).result, Standing::Unknown);
    }
    // A switch that is made later may take over the counter of one that was thrown.
    drop(cancel);
    assert_eq!(puzzle.check(&limits().cancel(&Cancel::default())).verdict, Verdict::Multiple);
}

#[test]
fn the_progress_of_an_analysis_adds_up_to_the_whole() {
    let done = Arc::new(Mutex::new(0.0));
    let sum = Arc::clone(&done);
    let watched = limits().on_progress(move |share| *sum.lock().unwrap() += share);
    analysis::uniqueness(Kind::Pipes, &[3, 4]).samples(100).run(1, &watched).unwrap();
    assert!((*done.lock().unwrap() - 1.0_f64).abs() < 0.01);
}

#[test]
fn a_panic_in_a_callers_work_ends_the_batch() {
    let work = |nth: u64| assert_ne!(nth, 3);
    let ended =
        std::panic::catch_unwind(|| pipsmith::in_order(0.., &limits().threads(3), work, Ok::<(), ()>));
    assert!(ended.is_err());
}

#[test]
fn a_page_is_written_as_its_puzzles_come_and_only_up_to_its_limit() {
    let writer = pipsmith::Writer::new(pipsmith::Format::Html);
    let limits = Limits::default();
    let puzzle = Pipes::recipe().size(100).unique(true).make(1, &limits).unwrap();
    let piece = writer.piece(&puzzle, &limits).unwrap();
    let mut document = writer.document();
    for _ in 0..300 {
        let bytes = document.push(piece.clone()).unwrap().len();
        assert!((10_000..500_000).contains(&bytes), "{bytes}");
    }
    let refusal = "up to 3000000 cells in all";
    assert!(document.push(piece).unwrap_err().to_string().contains(refusal));
    assert!(writer.write(&vec![puzzle; 301], &limits).unwrap_err().to_string().contains(refusal));
}
