//! Tests with outside programs: Net, Z3, MiniZinc, CP-SAT, PicoSAT, rate, GNU parallel and poppler.

use crate::TestDir;
use crate::proofs::VARIED_PUZZLES;
use crate::shared_data::{pipes_with_few_solutions, pips_with_few_solutions};

#[test]
#[ignore = "needs sgt-net"]
fn net_loads_and_solves_our_boards_and_we_agree_on_its_own() {
    let dir = TestDir::new();
    for size in ["7x5", "9 -w", "3x12"] {
        for id in dir
            .stdout_of(&format!(
                "gen pipes -s {size} -d easy -n 5 --seed 1 -f net; echo 3x2:6ah1ca8 | gen convert - -f net"
            ))
            .lines()
        {
            let saved = dir.stdout_of(&format!(
                "echo {id} | /usr/games/sgt-net --save out --with-solutions; grep ^SOLVE out0"
            ));
            // Net locks only the tiles that it has deduced, so all locked means unique.
            assert_eq!(
                saved.matches(";L").count(),
                id.split_once(':').unwrap().1.replace('h', "").len(),
                "{id}"
            );
        }
    }
    for parameters in ["9x7", "12x12w", "8x8wb0.2"] {
        dir.run(&format!("/usr/games/sgt-net --generate 30 {parameters}#1 > net.txt; gen check net.txt"))
            .exits(0)
            .says("30 unique");
        dir.stdout_of("gen convert net.txt -f net | cmp - net.txt");
    }
}

/// Counts a model's solutions with Z3, by forbidding each solution in turn.
fn count_with_z3(dir: &TestDir, model: &str) -> usize {
    let names: Vec<&str> =
        model.lines().filter_map(|line| line.strip_prefix("(declare-const ")?.split(' ').next()).collect();
    let mut text = model.replace("(check-sat)", "").replace("(get-model)", "");
    for count in 0.. {
        dir.write("step.smt2", format!("{text}(check-sat)(get-value ({}))", names.join(" ")));
        let answer = dir.run("z3 step.smt2").stdout;
        let Some(values) = answer.strip_prefix("sat\n(") else {
            assert!(answer.starts_with("unsat"), "{answer}");
            return count;
        };
        text += &format!("(assert (not (and {}))\n", values.replace('(', "(= "));
    }
    unreachable!()
}

/// Asserts that the `smt2` and `mzn` exports of the puzzle in a file each have `count` models.
fn assert_z3_and_minizinc_count(dir: &TestDir, file: &str, count: usize) {
    let puzzle = std::fs::read_to_string(dir.path(file)).unwrap();
    assert_eq!(count_with_z3(dir, &dir.stdout_of(&format!("gen convert {file} -f smt2"))), count, "{puzzle}");
    let listed =
        dir.stdout_of(&format!("gen convert {file} -o model.mzn; minizinc --solver gecode -a model.mzn"));
    assert!(listed.ends_with("=====\n") && listed.matches("----------").count() == count, "{puzzle}");
}

#[test]
#[ignore = "needs z3, minizinc and Python's ortools"]
fn z3_minizinc_and_cp_sat_count_as_we_do() {
    let dir = TestDir::new();
    let mut puzzles = dir.stdout_of("gen pips -d easy,medium,hard -n 6 --dominoes 7 --seed 1 -f nyt; gen pips --raw --dominoes 4 -n 10 --seed 1 -f nyt");
    puzzles += &dir.stdout_of(r"printf 'AA\nAB\n--\nA <>\nB >1\n12 21 33\n\n--\n--\n11 11\n\nA.B\nA 1\nB 1\n11' | gen convert - -f nyt");
    puzzles +=
        &dir.stdout_of("gen pips -d medium -n 5 --seed 2 -f nyt").replace(r#""target":"#, r#""target":1"#);
    let mut verdicts = [0; 3];
    for puzzle in puzzles.lines() {
        dir.write("puzzle.json", puzzle);
        let ours: usize = dir.run("gen count puzzle.json -f jsonl").column("solutions")[0].parse().unwrap();
        assert_z3_and_minizinc_count(&dir, "puzzle.json", ours);
        let counted =
            dir.stdout_of("gen convert puzzle.json -f cover | python3 $ROOT/benches/peers/cp_sat.py");
        assert!(counted.starts_with(&format!("{ours} finished ")), "{counted}: {puzzle}");
        verdicts[ours.min(2)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 3), "{verdicts:?}");
}

#[test]
#[ignore = "needs z3, minizinc, picosat and the shared data"]
fn every_export_has_one_model_for_each_published_solution() {
    let dir = TestDir::new();
    // The outside solvers are slow, so they get a spread of the smaller puzzles. Few have no solution, so all those stay.
    let small = |(text, _): &(String, usize)| text.len() < 1200;
    let pipes = pipes_with_few_solutions(12).into_iter().filter(|(text, _)| text.len() < 300).enumerate();
    let pipes = pipes.filter(|(nth, (_, count))| *count == 0 || nth % 6 == 0).map(|(_, known)| known);
    let mut verdicts = [0; 3];
    for (puzzle, count) in pipes.chain(pips_with_few_solutions(12).into_iter().filter(small).step_by(8)) {
        dir.write("puzzle.txt", &puzzle);
        assert_z3_and_minizinc_count(&dir, "puzzle.txt", count);
        let listed = dir.run("gen convert puzzle.txt -f cnf | picosat --all -n").stdout;
        assert!(listed.ends_with(&format!("s SOLUTIONS {count}\n")), "{puzzle}: {listed}");
        verdicts[count.min(2)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 3), "{verdicts:?}");
}

#[test]
#[ignore = "needs rate"]
fn rate_accepts_our_refutations() {
    let dir = TestDir::new();
    dir.stdout_of(&format!("({VARIED_PUZZLES}; gen pipes -s 30 -w -u --seed 1 -f jsonl) | gen prove -"));
    let verdicts = dir.stdout_of("for proof in proofs/*; do rate $proof/formula.cnf $proof/proof.drup; done");
    assert_eq!(verdicts.matches("s VERIFIED").count(), dir.stdout_of("ls proofs").lines().count());
}

#[test]
#[ignore = "needs z3"]
fn z3_prints_the_numbers_of_our_solution() {
    let dir = TestDir::new();
    dir.stdout_of("gen pips -d medium --seed 1 -o puzzle.jsonl; gen convert puzzle.jsonl -o model.smt2");
    let model = dir.stdout_of("z3 model.smt2").split_whitespace().collect::<Vec<_>>().join(" ");
    let record = &dir.run("cat puzzle.jsonl").records()[0];
    let laid = record["solution"].as_array().unwrap().iter().zip(record["dominoes"].as_array().unwrap());
    assert!(laid.len() > 3);
    for (cells, faces) in laid {
        for half in 0..2 {
            let face = format!("face_{}_{} () Int {})", cells[half][0], cells[half][1], faces[half]);
            assert!(model.contains(&face), "no {face} in {model}");
        }
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_spreads_a_run() {
    for run in crate::shards::RUNS {
        let dir = TestDir::new();
        let merged = dir.stdout_of(&format!("parallel gen {run} --seed 4 --shard {{}}/4 -o part{{}}.jsonl ::: 1 2 3 4; gen analyze merge part* -f csv"));
        assert_eq!(merged, dir.stdout_of(&format!("gen {run} --seed 4 -f csv")));
    }
}

#[test]
#[ignore = "needs poppler"]
fn a_booklet_has_rules_numbered_puzzles_and_answers() {
    let dir = TestDir::new();
    dir.stdout_of(r"gen pips -d easy,medium -n 6 --per-page 2 --paper letter --solutions --title 'Tom & (Ann) \ ≠' --seed 1 -o book.pdf");
    dir.run("pdfinfo book.pdf").exits(0).says("(letter)").says("Pages:           5");
    dir.run("pdftotext -l 1 book.pdf -").exits(0).says(r"Tom & (Ann) \ ≠").says("The rules of Pips");
    dir.run("pdftotext -f 4 -l 4 book.pdf -").exits(0).says("medium").says("6");
    dir.run("pdftotext -f 5 book.pdf -").exits(0).says("Answers");
    assert!(
        dir.stdout_of("pdffonts book.pdf")
            .lines()
            .skip(2)
            .all(|font| font.contains("DejaVu") && font.contains("yes yes"))
    );
}
