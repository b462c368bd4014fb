//! `gen prove`, and `tools/check_proof.py` under attack. The checker needs Python, so its tests are ignored.

use std::fs;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::{AMBIGUOUS, TestDir, UNIQUE, UNSOLVABLE};

const CHECK: &str = "python3 $ROOT/tools/check_proof.py";

/// Unique puzzles of both kinds: every lattice with walls, holes and wrap, and Pips with every clue and with repeats.
pub const VARIED_PUZZLES: &str = r"
    for grid in square hexagonal octagonal etrat cube trihexagonal snubsquare rhombitrihexagonal triangular; do
      for board in '-s 6' '-s 6 --wrap' '-s 7x6 --walls 0.1 --holes 0.1' '-s 4 --wrap --walls 0.1'; do
        gen pipes --grid $grid $board --unique --seed 1 -f jsonl
      done
    done
    gen pipes -s 9 --wrap -d hard,expert -n 4 --seed 1 -f jsonl
    gen pips -d easy,medium,hard,expert -n 12 --seed 1 -f jsonl
    gen pips -d medium --style dominosa --seed 1 -f jsonl
    printf 'ABB-\nA <1\nB <>\n01 13' | gen convert - -f jsonl
    printf 'AB\nCD\nEF\nA 1\nB 2\nC 1\nD 3\nE 1\nF 2\n12 13 12' | gen convert - -f jsonl
    gen convert 2x1:11 -f jsonl";

/// The three files of a proof, as they can be edited.
#[derive(Clone)]
struct Proof {
    record: Value,
    /// The comment lines, which name the variables.
    comments: Vec<String>,
    variable_count: i64,
    clauses: Vec<Vec<i64>>,
    lemmas: Vec<Vec<i64>>,
}

impl Proof {
    /// The proof of the one puzzle that a script writes.
    fn of(script: &str) -> Self {
        let dir = TestDir::new();
        dir.stdout_of(&format!("{script} | gen prove -; mv proofs/*/* ."));
        let read = |name| fs::read_to_string(dir.path(name)).unwrap();
        let clauses = |text: &str| {
            let literals = |line: &str| line.split(' ').map(str::parse).collect::<Result<Vec<i64>, _>>().ok();
            Vec::from_iter(text.lines().filter_map(literals).map(|line| line[..line.len() - 1].to_vec()))
        };
        let formula = read("formula.cnf");
        Self {
            record: serde_json::from_str(&read("puzzle.json")).unwrap(),
            comments: formula.lines().filter(|line| line.starts_with('c')).map(str::to_owned).collect(),
            variable_count: formula.matches("\nc var ").count() as i64,
            clauses: clauses(&formula),
            lemmas: clauses(&read("proof.drup")),
        }
    }

    fn variables_named(&self, prefix: &str) -> Vec<i64> {
        let names = self.comments.iter().filter_map(|line| line.strip_prefix("c var ")?.split_once(' '));
        names
            .filter(|(_, name)| name.starts_with(prefix))
            .map(|(number, _)| number.parse().unwrap())
            .collect()
    }

    /// Writes the files into a folder, with a header that is right, so that no attack fails on that alone.
    fn save(&self, dir: &TestDir, folder: &str) {
        let text = |clauses: &[Vec<i64>]| -> String {
            let line =
                |clause: &Vec<i64>| clause.iter().map(|literal| format!("{literal} ")).collect::<String>();
            clauses.iter().map(|clause| line(clause) + "0\n").collect()
        };
        let header =
            format!("{}\np cnf {} {}\n", self.comments.join("\n"), self.variable_count, self.clauses.len());
        fs::create_dir_all(dir.path(folder)).unwrap();
        dir.write(&format!("{folder}/puzzle.json"), self.record.to_string());
        dir.write(&format!("{folder}/formula.cnf"), header + &text(&self.clauses));
        dir.write(&format!("{folder}/proof.drup"), text(&self.lemmas));
    }

    /// Asserts that the checker turns the proof down for this cause, once it has been edited.
    #[track_caller]
    fn assert_fails(&self, cause: &str, edit: impl FnOnce(&mut Self)) {
        let (dir, mut edited) = (TestDir::new(), self.clone());
        edit(&mut edited);
        edited.save(&dir, "proof");
        dir.run(&format!("{CHECK} proof")).exits(1).says("NOT PROVED").says(cause);
    }
}

#[test]
fn only_a_unique_puzzle_gets_a_proof() {
    let dir = TestDir::new();
    let output = dir.run(&format!("gen prove {AMBIGUOUS} {UNIQUE} {UNSOLVABLE}")).exits(1);
    assert_eq!(output.stdout.matches("no proof").count(), 2);
    let id = &dir.run(&format!("gen convert {UNIQUE} -f jsonl")).column("id")[0];
    let files = ["formula.cnf", "proof.drup", "puzzle.json"].map(|name| format!("proofs/{id}/{name}\n"));
    assert_eq!(dir.stdout_of("ls proofs/*/*"), files.concat());
    dir.run("gen pips -d hard --seed 1 | gen prove - --budget 1 -o unfinished").exits(3);
    assert!(!dir.path("unfinished").exists());
}

#[test]
#[ignore = "needs Python"]
fn the_checker_accepts_the_proof_of_every_kind_of_puzzle() {
    let dir = TestDir::new();
    dir.stdout_of(&format!("({VARIED_PUZZLES}) > all.jsonl; gen prove all.jsonl"));
    let puzzles = dir.stdout_of("cat all.jsonl");
    for clue in ["sum", "equals", "unequal", "less", "greater", "empty"] {
        assert!(puzzles.contains(&format!(r#""type":"{clue}""#)), "{clue}");
    }
    let checked = dir.stdout_of(&format!("{CHECK} proofs/*"));
    assert_eq!(checked.matches("the puzzle is unique").count(), puzzles.lines().count());
}

#[test]
#[ignore = "needs Python"]
fn the_checker_turns_down_each_kind_of_forgery() {
    for command in ["gen pipes -s 7 --wrap -d expert -f jsonl", "gen pips -d hard -f jsonl"] {
        let [proof, other] = [1, 2].map(|seed| Proof::of(&format!("{command} --seed {seed}")));
        proof.assert_fails("does not follow from the puzzle", |proof| proof.record = other.record.clone());
        proof.assert_fails("by unit propagation", |proof| proof.lemmas = vec![vec![]]);
        proof.assert_fails("does not end in the empty clause", |proof| drop(proof.lemmas.pop()));
        proof.assert_fails("the solution", |proof| {
            let solution = proof.record["solution"].as_array_mut().unwrap();
            let different = solution.iter().position(|part| *part != solution[0]).unwrap();
            solution.swap(0, different);
        });
        for added in [vec![], vec![1], vec![-1], vec![1, -2]] {
            proof.assert_fails("does not follow from the puzzle", |proof| proof.clauses.insert(0, added));
        }
        // Among the long clauses is the one that rules out the known solution.
        proof.assert_fails("by unit propagation", |proof| proof.clauses.retain(|clause| clause.len() < 8));

        let dir = TestDir::new();
        for (name, cause) in [("formula.cnf", ""), ("proof.drup", "does not end"), ("puzzle.json", "JSON")] {
            proof.save(&dir, "proof");
            let cut = format!("truncate --size $(($(wc -c < proof/{name}) * 2 / 3)) proof/{name}");
            dir.run(&format!("{CHECK} proof; {cut}; {CHECK} proof")).exits(1).says("is unique").says(cause);
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn the_checker_turns_down_a_false_cut_and_a_missing_lemma() {
    let proof = Proof::of("gen pipes -s 7 --wrap -d expert --seed 1 -f jsonl");
    let around_a_tile = proof.variables_named("pipe_0_0_");
    assert_eq!(around_a_tile.len(), 4);
    let dir = TestDir::new();
    Proof { clauses: [&proof.clauses[..], std::slice::from_ref(&around_a_tile)].concat(), ..proof.clone() }
        .save(&dir, "true");
    dir.run(&format!("{CHECK} true")).exits(0);
    proof.assert_fails("does not follow from the puzzle", |proof| {
        proof.clauses.push(around_a_tile[1..].to_vec())
    });

    // A solver also learns lemmas that it turns out not to need, so each is dropped in turn.
    for dropped in 0..proof.lemmas.len() - 1 {
        let mut shorter = proof.clone();
        shorter.lemmas.remove(dropped);
        shorter.save(&dir, &format!("without{dropped}"));
    }
    dir.run(&format!("{CHECK} without*")).exits(1).says("does not follow by unit propagation");
}

#[test]
#[ignore = "needs Python"]
fn the_checker_turns_down_a_record_that_could_be_read_as_another_puzzle() {
    let with = |proof: &Proof, cause: &str, field: &str, value: Value| {
        proof.assert_fails(cause, |proof| proof.record[field] = value);
    };
    let pipes = Proof::of("gen pipes -s 4x3 --wrap --unique --seed 1");
    with(&pipes, "unknown fields", "Walls", json!([[0, 0, "east"]]));
    with(&pipes, "unknown fields", "dominoes", json!([]));
    with(&pipes, "no side right", "walls", json!([[0, 0, "right"]]));
    with(&pipes, "no side east", "walls", json!([[0, 4, "east"]]));
    with(&pipes, "the size", "height", json!(4));
    with(&pipes, "neither true nor false", "wrap", json!("no"));
    pipes.assert_fails("the size", |proof| {
        for (field, value) in [("width", 3), ("height", 4), ("columns", 4)] {
            proof.record[field] = json!(value);
        }
    });
    let pips = Proof::of(r"printf 'ABB\n..-\nA 1\nB =\n14 42'");
    with(&pips, "not from 0 to 9", "dominoes", json!([[1, 112], [11, 12]]));
    with(&pips, "not a whole number", "dominoes", json!([[1, 4], [4, -2]]));
    pips.assert_fails("just the fields", |proof| proof.record["regions"][1]["Target"] = json!(5));
    let widened = r#"gen pipes --grid cube -f jsonl | sed 's/"columns":/&1/' | gen check -"#;
    TestDir::new().run(widened).exits(2).says("columns is");
}

/// Makes one random change to the clauses or the lemmas.
fn mutate(proof: &mut Proof, random: &mut ChaCha8Rng) {
    let literal = random.random_range(1..=proof.variable_count) * [1, -1].choose(random).unwrap();
    let lines = if random.random() { &mut proof.clauses } else { &mut proof.lemmas };
    let nth = random.random_range(0..lines.len());
    match random.random_range(0..5) {
        0 => lines.insert(nth, vec![literal]),
        1 => lines[nth].push(literal),
        2 => drop(lines[nth].pop()),
        3 => lines[nth].iter_mut().take(1).for_each(|literal| *literal = -*literal),
        _ => lines.insert(0, lines[nth].clone()),
    }
}

#[test]
#[ignore = "needs Python"]
fn no_mutation_proves_an_ambiguous_puzzle_unique() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let dir = TestDir::new();
    // Each forgery starts as the true proof of the puzzle with one more wall or one clue in place of none.
    let walled = Proof::of("echo 4x3:8v9c83eb61634");
    let clued = Proof::of(r"printf 'ABB\n..-\nA 1\nB =\n14 42'");
    let mut forgeries = [walled, clued];
    forgeries[0].record["walls"] = Value::Array(Vec::new());
    let regions = forgeries[1].record["regions"].as_array_mut().unwrap();
    let sum = regions.iter_mut().find(|region| region["type"] == "sum").unwrap();
    *sum = json!({"indices": sum["indices"], "type": "empty"});
    for (nth, forgery) in forgeries.iter_mut().enumerate() {
        forgery.record.as_object_mut().unwrap().remove("id");
        dir.write("loose.json", forgery.record.to_string());
        dir.run("gen check loose.json").exits(1).says("multiple");
        // This is the best start for a forger: the true formula of the ambiguous puzzle, with the lemmas of the other.
        let honest = honest_part(&dir, forgery);
        for (start, base) in [forgery.clone(), honest].into_iter().enumerate() {
            for attempt in 0..150 {
                let mut mutant = base.clone();
                (0..attempt % 6).for_each(|_| mutate(&mut mutant, random));
                mutant.save(&dir, &format!("mutants/{nth}-{start}-{attempt}"));
            }
        }
    }
    let verdicts = dir.run(&format!("{CHECK} mutants/*")).exits(1).stdout;
    assert_eq!(verdicts.matches("NOT PROVED").count(), 600, "{verdicts}");
    assert!(verdicts.matches("by unit propagation").count() > 100, "{verdicts}");
}

/// A forgery with only those clauses that the checker accepts, so that mutants get as far as their lemmas.
fn honest_part(dir: &TestDir, forgery: &Proof) -> Proof {
    for (nth, clause) in forgery.clauses.iter().enumerate() {
        Proof { clauses: vec![clause.clone()], ..forgery.clone() }.save(dir, &format!("single/{nth:05}"));
    }
    let verdicts = dir.run(&format!("{CHECK} single/* || rm -r single")).stdout;
    let judged = forgery.clauses.iter().zip(verdicts.lines());
    let accepted = judged.filter(|(_, verdict)| !verdict.contains("from the puzzle"));
    Proof { clauses: accepted.map(|(clause, _)| clause.clone()).collect(), ..forgery.clone() }
}

#[test]
#[ignore = "reads the shared data, and needs Python"]
fn the_checkers_lattices_are_those_of_hexapipes() {
    let dir = TestDir::new();
    dir.write(
        "compare.py",
        r#"
import json, subprocess, sys
from check_proof import sides_of
rows = [json.loads(line) for line in open(sys.argv[1])]
for row in rows:
    board = {key: row[key] for key in ("grid", "width", "height", "wrap")} | {"tiles": [sides[0][0] for sides in row["sides"]]}
    record = json.loads(subprocess.check_output(["gen", "convert", "-", "-f", "jsonl"], input=json.dumps(board), text=True))
    for index, theirs in enumerate(row["sides"]):
        first = theirs.index(min(theirs, key=lambda side: side[0]))
        theirs = theirs[first:] + theirs[:first]
        closed = [None, *row["usual_holes"]]
        ours = [[bit, other, back] for bit, _, other, back in sides_of(record, index) if other not in closed]
        assert ours == [side for side in theirs if side[1] not in closed] or index in closed, (board, index, ours, theirs)
print(len(rows))"#,
    );
    let script =
        "PYTHONPATH=$ROOT/tools python3 -B compare.py $ROOT/../shared/data/pipes/hexapipes/lattices.jsonl";
    assert_eq!(dir.stdout_of(script), "70\n");
}
