//! What hints say, stage by stage and in each language.

use std::collections::{BTreeSet, HashSet};

use pipsmith::reason::pipes::{Constraint, PipesClause, SideName, TileName};
use pipsmith::reason::pips::{Detail, DominoTest, FaceLimit, Name, Orientation, PipsClause, Total};
use pipsmith::reason::{Argument, SharedClause};
use pipsmith::{
    Answer, Format, Grid, Hint, HintKind, Language, LanguageError, Level, Pipes, Pips, Puzzle, Rule, Writer,
};
use serde_json::{Value, json};

use crate::{limits, small_pips};

fn spanish() -> Language {
    "es".parse().unwrap()
}

fn pips_at(level: Level, count: u64) -> Vec<Pips> {
    Pips::recipe().difficulty(level).batch(7, 0..count).make(&limits()).unwrap()
}

fn puzzles_of_every_kind() -> Vec<Puzzle> {
    let pips = [pips_at(Level::Medium, 20), pips_at(Level::Hard, 40), pips_at(Level::Expert, 3)].concat();
    let pipes = Grid::ALL.iter().map(|&grid| {
        Pipes::recipe()
            .size(6)
            .grid(grid)
            .wrap(true)
            .difficulty(Level::Hard)
            .make(1, &limits())
            .unwrap()
            .into_any()
    });
    pips.into_iter().map(Puzzle::into_any).chain(pipes).collect()
}

fn moves_in(puzzle: &Puzzle, language: &Language) -> Vec<Hint> {
    puzzle.moves_in(language, &limits()).unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_hint_has_three_stages_that_make_up_its_text() {
    for (puzzle, language) in
        puzzles_of_every_kind().iter().zip([Language::default(), spanish()].iter().cycle())
    {
        for hint in moves_in(puzzle, language) {
            let passages = hint.passages.iter().map(|passage| &*passage.text);
            assert_eq!(
                [&*hint.headline].into_iter().chain(passages).collect::<Vec<_>>().join(" "),
                hint.text
            );
            assert!(
                !hint.passages.is_empty() && !hint.text.contains("  ") && !hint.text.contains('{'),
                "{}",
                hint.text
            );
            let cited: HashSet<_> = hint.steps.iter().flat_map(|step| &step.cells).collect();
            for passage in &hint.passages {
                assert!(passage.text.split(' ').count() <= 45, "{passage:?}");
                assert!(
                    !passage.cells.is_empty() && passage.cells.iter().all(|cell| cited.contains(cell)),
                    "{passage:?}"
                );
                assert!(passage.depth > 0 || !passage.text.contains("Suppose"), "{passage:?}");
            }
            assert_eq!(hint.passages.last().unwrap().depth, 0, "{}", hint.text);
            assert!(!hint.nudge.cells.is_empty() && !hint.nudge.text.contains('['), "{:?}", hint.nudge);
        }
        assert_eq!(language.warnings(), [""; 0]);
    }
}

#[test]
fn a_language_changes_only_the_words() {
    let data = |hint: Hint| {
        (hint.answer, hint.steps.into_iter().map(|step| (step.reason, step.facts)).collect::<Vec<_>>())
    };
    for puzzle in puzzles_of_every_kind().iter().step_by(5) {
        let [english, spanish] = [Language::default(), spanish()].map(|language| moves_in(puzzle, &language));
        assert!(english.iter().zip(&spanish).all(|(one, other)| one.text != other.text));
        assert!(english.into_iter().map(data).eq(spanish.into_iter().map(data)));
    }
}

#[test]
fn a_pips_move_says_nothing_twice_and_names_only_dominoes_of_the_tray() {
    for puzzle in [pips_at(Level::Medium, 40), pips_at(Level::Hard, 120)].concat() {
        let mut tray: Vec<String> = puzzle.dominoes().iter().map(ToString::to_string).collect();
        for hint in puzzle.moves(&limits()).unwrap().map(Result::unwrap) {
            let sentences: Vec<&str> = hint.text.split(". ").collect();
            assert_eq!(sentences.iter().collect::<HashSet<_>>().len(), sentences.len(), "{}", hint.text);
            let named: Vec<&str> =
                hint.text.match_indices('[').map(|(start, _)| &hint.text[start..start + 5]).collect();
            assert!(
                named.iter().all(|domino| tray.iter().any(|own| own == domino)),
                "{tray:?}: {}",
                hint.text
            );
            tray.remove(tray.iter().position(|domino| domino == named[0]).unwrap());
            // "The 4" is how a bare region would be named.
            let words: Vec<&str> = hint.text.split([' ', ',', '.']).collect();
            assert!(
                !words.windows(2).any(|pair| pair[0] == "the" && pair[1].parse::<u8>().is_ok()),
                "{}",
                hint.text
            );
        }
    }
}

#[test]
fn regions_that_share_out_numbers_need_no_what_if() {
    let puzzles = pips_at(Level::Hard, 120);
    let hints: Vec<Hint> =
        puzzles.iter().flat_map(|puzzle| puzzle.moves(&limits()).unwrap().map(Result::unwrap)).collect();
    for argument in [Argument::ShareOut, Argument::ReservedDomino, Argument::UsedUp] {
        let mut steps = hints.iter().flat_map(|hint| &hint.steps);
        assert!(steps.any(|step| step.reason.argument == argument && step.level < Level::Hard), "{argument}");
    }
}

#[test]
fn every_misplaced_domino_gets_a_reason() {
    let mut nested = 0;
    for puzzle in [pips_at(Level::Hard, 3), pips_at(Level::Expert, 2)].concat() {
        let Value::Array(solution) = json!(puzzle)["solution"].take() else { panic!() };
        for (domino, place) in
            (0..solution.len()).flat_map(|domino| solution.iter().map(move |place| (domino, place)))
        {
            let mut answer = vec![Value::Null; solution.len()];
            answer[domino] = place.clone();
            let hint = puzzle.hint(Some(&serde_json::from_value(json!(answer)).unwrap()), &limits()).unwrap();
            if hint.kind == HintKind::Mistake {
                assert_ne!(hint.steps[0].reason.argument, Argument::Search, "{answer:?}");
                assert!(!hint.passages.is_empty() && !hint.nudge.cells.is_empty());
                nested += usize::from(hint.steps[0].rule == Rule::NestedWhatIf);
            }
        }
    }
    assert!(nested > 0);
}

#[test]
fn every_misturned_tile_gets_a_reason() {
    let board = Pipes::recipe().size(7).wrap(true).difficulty(Level::Expert).make(2, &limits()).unwrap();
    let mut long = 0;
    for (cell, code) in json!(board)["solution"].as_array().unwrap().iter().enumerate() {
        let code = code.as_u64().unwrap();
        let mut answer = vec![Value::Null; 49];
        answer[cell] = json!((code << 1 | code >> 3) & 15);
        let hint = board.hint(Some(&serde_json::from_value(json!(answer)).unwrap()), &limits()).unwrap();
        assert_eq!(hint.kind, HintKind::Mistake);
        assert_ne!(hint.steps[0].reason.argument, Argument::Search, "{answer:?}");
        long += usize::from(hint.passages.len() > 2);
    }
    assert!(long > 0);
}

#[test]
fn both_catalogues_have_every_message_and_use_only_its_arguments() {
    let messages = [
        SharedClause::MESSAGES,
        PipesClause::MESSAGES,
        Constraint::MESSAGES,
        SideName::MESSAGES,
        TileName::MESSAGES,
        PipsClause::MESSAGES,
        Detail::MESSAGES,
        DominoTest::MESSAGES,
        FaceLimit::MESSAGES,
        Name::MESSAGES,
        Orientation::MESSAGES,
        Total::MESSAGES,
    ];
    for text in [Language::ENGLISH_FTL, include_str!("../../wording/languages/es.ftl")] {
        assert_eq!(Language::from_ftl(text).unwrap().warnings(), [""; 0]);
        for (id, arguments) in messages.concat() {
            let used = variables_of(text, id);
            assert!(
                used.iter().all(|name| arguments.contains(&name.trim_end_matches("_word"))),
                "{id}: {used:?}"
            );
        }
    }
}

/// The variables of a message and of the helpers that it refers to.
fn variables_of<'a>(catalogue: &'a str, id: &str) -> BTreeSet<&'a str> {
    let mut lines = catalogue.lines().skip_while(|line| !line.starts_with(&format!("{id} =")));
    let first = lines.next().unwrap_or_else(|| panic!("there is no message {id}"));
    let body = [&first[id.len()..]].into_iter().chain(lines.take_while(|line| line.starts_with([' ', '}'])));
    let words = body.flat_map(|line| line.split([' ', '(', ')', ',']));
    let variables = |word: &'a str| match word.strip_prefix('$') {
        Some(name) => BTreeSet::from([name]),
        None if word.starts_with("helper-") => variables_of(catalogue, word),
        None => BTreeSet::new(),
    };
    words.flat_map(variables).collect()
}

#[test]
fn a_missing_or_faulty_message_is_in_english_with_a_warning() {
    let file =
        "\u{feff}lay = leg { $domino }\r\n    { $orientation }\r\npaired = { $typo }\r\nsovled = x\r\n";
    let language = Language::from_ftl(file).unwrap();
    let hint = small_pips().hint_in(&language, None, &limits()).unwrap();
    assert_eq!(hint.text, small_pips().hint(None, &limits()).unwrap().text.replace("Lay ", "Leg "));
    let [missing, unknown, faulty] = &language.warnings()[..] else { panic!("{:?}", language.warnings()) };
    assert!(missing.contains("lacks") && missing.contains("locale") && faulty.ends_with("English: paired"));
    assert!(unknown.ends_with("not used: sovled"));
}

#[test]
fn a_bad_catalogue_is_refused_with_its_cause() {
    let error = |text: &str| Language::from_ftl(text).unwrap_err();
    assert!(matches!(error("lay = a\nsolved = { \n"), LanguageError::Syntax { line: 2 | 3, .. }));
    assert_eq!(error("lay = a\nlay = b\n"), LanguageError::Repeated("lay".into()));
    assert_eq!(error(&String::from_utf8_lossy(b"locale = es\nlay = sit\xfaa\n")).line(), Some(2));
    assert_eq!(error("greeting = hello\n"), LanguageError::Empty);
    assert_eq!(error(&format!("lay = {}", "{\nF(".repeat(20_000))), LanguageError::TooLarge);
    assert!("fr".parse::<Language>().unwrap_err().to_string().contains("en, es"));
}

#[test]
fn books_and_pictures_are_translated() {
    let puzzles = &puzzles_of_every_kind()[58..];
    let book = |language| {
        Writer::new(Format::Pdf)
            .sections(true)
            .solutions(true)
            .language(language)
            .write(puzzles, &limits())
            .unwrap()
    };
    let (english, translated) = (book(Language::default()), book(spanish()));
    assert!(english.bytes != translated.bytes && translated.caveats == english.caveats);
    let writer = Writer::new(Format::Svg).language(spanish());
    let picture = writer.file(writer.moves_piece(&small_pips(), &limits()).unwrap()).unwrap();
    let picture = String::from_utf8(picture).unwrap();
    assert!(
        picture.contains("Coloca [1|4]") && picture.contains("La ficha nueva") && !picture.contains("Move")
    );
    assert_eq!((spanish().warnings(), Language::default().warnings()), (vec![], vec![]));
}

#[test]
fn a_reply_is_judged_in_the_letters_of_its_prompt() {
    let unlettered: Pips = serde_json::from_value(json!(small_pips())).unwrap();
    let reason = |puzzle: &Pips, answer: Answer| puzzle.verify(&answer, &limits()).reason.unwrap();
    assert!(
        reason(&unlettered, "4 1 4\n. . 2".into())
            .starts_with("region A, the 1 region at (0,0), does not hold")
    );
    let hex = Pipes::recipe().size(3).grid(Grid::Hex).make(1, &limits()).unwrap();
    assert!(hex.prompt().unwrap().contains("is a fork"));
}
