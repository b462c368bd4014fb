//! The exact cover solver against trying every subset of the options.

use pipsmith_solvers::Budget;
use pipsmith_solvers::cover::{Colour, Problem};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// An option's weight for each of three primary items, and its use of each of two secondary items. In both, 0
/// means that the option lacks the item. For a secondary item 1 means no colour, and higher numbers are colours.
type TestOption = ([u32; 3], [u32; 2]);

fn is_solution(chosen: &[TestOption], ranges: &[(u32, u32)]) -> bool {
    let in_range = |item: usize| {
        (ranges[item].0..=ranges[item].1).contains(&chosen.iter().map(|option| option.0[item]).sum())
    };
    let agreed = |item: usize| {
        let uses: Vec<u32> =
            chosen.iter().map(|option| option.1[item]).filter(|&colour| colour > 0).collect();
        uses.len() <= 1 || uses.iter().all(|&colour| colour == uses[0] && colour > 1)
    };
    (0..3).all(in_range) && (0..2).all(agreed)
}

#[test]
fn finds_exactly_the_subsets_that_are_solutions() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut verdicts = [0; 3];
    for _ in 0..3000 {
        let mut draw = |most: u32| if random.random_bool(0.5) { 0 } else { random.random_range(1..=most) };
        let ranges = [(); 3].map(|()| (draw(4), draw(3))).map(|(low, more)| (low, low + more));
        let mut options: Vec<TestOption> =
            (0..11).map(|_| ([draw(1), draw(2), draw(4)], [draw(3), draw(3)])).collect();
        options.retain(|option| option.0 != [0; 3]);

        let mut problem = Problem::default();
        let primaries =
            [0, 1, 2].map(|item| problem.add_primary(format!("p{item}"), ranges[item].0..=ranges[item].1));
        let secondaries = [0, 1].map(|item| problem.add_secondary(format!("s{item}")));
        for (weights, colours) in &options {
            let weights: Vec<_> =
                primaries.into_iter().zip(*weights).filter(|&(_, weight)| weight > 0).collect();
            let colours = secondaries.into_iter().zip(*colours).filter(|&(_, colour)| colour > 0);
            let colours: Vec<_> =
                colours.map(|(item, colour)| (item, (colour > 1).then_some(Colour(colour)))).collect();
            problem.add_option(&weights, &colours).unwrap();
        }
        let members = |subset: u32| {
            (0..options.len()).filter(|n| subset >> n & 1 == 1).map(|n| options[n]).collect::<Vec<_>>()
        };
        let expected: Vec<u32> =
            (0..1 << options.len()).filter(|&subset| is_solution(&members(subset), &ranges)).collect();
        let found = problem.solve(usize::MAX, Budget::default()).found;
        let mut found: Vec<u32> =
            found.iter().map(|chosen| chosen.iter().map(|id| 1 << id.0).sum()).collect();
        found.sort_unstable();
        assert_eq!(found, expected, "{problem}");
        assert_eq!(
            problem.to_string().parse::<Problem>().unwrap().count(Budget::default()).solutions,
            expected.len().into()
        );
        // With more than 128 options the search starts on sparse sets, and switches to bit sets further down.
        let spare = problem.add_primary("spare", 1..=1);
        let choices = random.random_range(118..=130);
        for _ in 0..choices {
            problem.add_option(&[(spare, 1)], &[]).unwrap();
        }
        assert_eq!(
            problem.count(Budget::default()).solutions,
            (choices * expected.len()).into(),
            "{problem}"
        );
        verdicts[expected.len().min(2)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn damaged_text_is_read_or_refused_without_a_panic() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut read = 0;
    for _ in 0..20_000 {
        let mut text: Vec<char> =
            "a b[1:4294967295] c[0:2] | s t\na b=3 s:x\nb=4294967295 c t\na c=2 s:x\n".chars().collect();
        for _ in 0..random.random_range(1..3) {
            let place = random.random_range(0..text.len());
            text[place] = "[]=:| \n09aé#".chars().nth(random.random_range(0..12)).unwrap();
        }
        if let Ok(problem) = String::from_iter(text).parse::<Problem>() {
            assert!(problem.count(Budget::default()).exact);
            read += 1;
        }
    }
    assert!(read > 200, "{read}");
}
