//! Every command on every lattice, with walls, holes and shapes.

use serde_json::json;

use crate::TestDir;

const GRIDS: [&str; 9] = [
    "square",
    "hex",
    "octagonal",
    "etrat",
    "cube",
    "trihexagonal",
    "snubsquare",
    "rhombitrihexagonal",
    "triangular",
];

fn layouts() -> impl Iterator<Item = String> {
    GRIDS.into_iter().flat_map(|grid| ["", " --wrap"].map(|wrap| format!("--grid {grid}{wrap}")))
}

#[test]
fn a_board_reads_back_from_every_format_that_holds_it() {
    let dir = TestDir::new();
    for layout in layouts() {
        for (options, formats) in
            [("-s 7x5 --holes 0.1", "hexapipes text"), ("-s 4x6 --walls 0.4 --holes 0.1", "text json csv")]
        {
            dir.stdout_of(&format!("gen pipes {layout} {options} -n 5 --seed 1 -o made.jsonl"));
            let made = dir.run("cat made.jsonl");
            for format in formats.split(' ') {
                let script =
                    format!("gen convert made.jsonl -f {format} --solutions | gen convert - -f jsonl");
                let back = dir.run(&script).exits(0);
                for field in ["id", "grid", "width", "height", "wrap", "tiles", "walls", "source"] {
                    assert_eq!(back.column(field), made.column(field), "{layout} {format} {field}");
                }
            }
        }
    }
}

#[test]
fn a_graded_board_is_checked_graded_explained_and_verified() {
    let dir = TestDir::new();
    for layout in layouts() {
        let options = "-s 9 --walls 0.1 --holes 0.1 -d easy,medium,hard,expert -n 4 --distinct --seed 2";
        dir.stdout_of(&format!("gen pipes {layout} {options} -o made.jsonl"));
        let made = dir.run("cat made.jsonl");
        dir.run("gen check made.jsonl --cross-check").exits(0).says("4 unique");
        let graded = dir.run("gen convert made.jsonl -f text | gen grade - -f jsonl").exits(0);
        assert_eq!(graded.column("level"), ["easy", "medium", "hard", "expert"], "{layout}");
        assert_eq!(graded.column("score"), made.column("score"), "{layout}");
        let solved = dir.run("gen convert made.jsonl -f text | gen solve - -f jsonl").exits(0);
        assert_eq!(solved.column("solution"), made.column("solution"), "{layout}");

        let steps = dir.run("tail -n 1 made.jsonl | gen explain - -f jsonl").exits(0);
        assert!(steps.column("level").contains(&"expert".to_owned()), "{layout}");
        dir.stdout_of("tail -n 1 made.jsonl > one.json");
        dir.run("gen solve one.json | gen verify one.json --answer -").exits(0).says("solved");
        dir.run(r#"sed 's/"solution"/"answer"/' made.jsonl | gen verify -"#).exits(0).says("4 solved");
    }
}

#[test]
fn an_answer_may_show_or_leave_out_the_rows_with_no_tile() {
    let dir = TestDir::new();
    for grid in GRIDS {
        dir.stdout_of(&format!("gen pipes --grid {grid} --text HI -s 24x30 -u --seed 1 -o one.json"));
        dir.run("gen solve one.json | gen verify one.json --answer -").exits(0).says("solved");
    }
    dir.stdout_of("gen pipes --text T -s 3x9 --seed 1 -o one.json");
    for answer in [
        "╶┬╴\n │\n │\n │\n ╵",
        "...\n...\n╶┬╴\n.│.\n.│.\n.│.\n.╵.\n...\n...",
        "0 0 0\n1 13 4/. 10 ./. 10 ./. 10 ./. 2 .",
    ] {
        dir.write("answer.txt", answer);
        dir.run("gen verify one.json --answer answer.txt").exits(0).says("solved");
    }
}

#[test]
fn an_ambiguous_board_is_counted_drawn_and_fixed() {
    let dir = TestDir::new();
    for layout in layouts() {
        dir.stdout_of(&format!("gen pipes {layout} -s 16 -n 40 --seed 1 -o raw.jsonl"));
        let counts = dir.run("gen count raw.jsonl -f jsonl").exits(0).column("solutions");
        let nth = counts.iter().position(|count| count != "1").unwrap();
        dir.stdout_of(&format!("sed -n {}p raw.jsonl > one.json", nth + 1));
        dir.run("gen check one.json").exits(1).says("ambiguous: (");
        dir.run("gen check one.json -o where.svg").exits(1);
        dir.run("cat where.svg").says("ambiguous cells");
        dir.run("gen fix one.json | gen check - --cross-check").exits(0);
    }
}

#[test]
fn pictures_are_made_and_a_listing_says_how_to_get_one() {
    let dir = TestDir::new();
    for layout in layouts() {
        dir.stdout_of(&format!("gen pipes {layout} -s 5 -u --walls 0.2 --seed 1 -o one.json"));
        for (format, start) in [("svg", "<svg"), ("png", "PNG"), ("pdf", "%PDF"), ("html", "<html")] {
            dir.run(&format!("gen convert one.json --solutions -o a.{format}; head -c 99 a.{format}"))
                .exits(0)
                .says(start);
        }
    }
    dir.run("gen pipes --grid cube").says("-o board.png");
    assert!(dir.stdout_of("gen pipes --grid cube -f svg --labels").contains(">2,7<"));
}

#[test]
fn a_source_is_a_tile_that_can_be_moved_and_is_no_part_of_the_id() {
    let dir = TestDir::new();
    for layout in layouts() {
        let record =
            dir.run(&format!("gen pipes {layout} --shape ring --seed 1 -f jsonl")).records().remove(0);
        let columns = record.get("columns").unwrap_or(&record["width"]).as_u64().unwrap() as usize;
        let [row, column] = [0, 1].map(|axis| record["source"][axis].as_u64().unwrap() as usize);
        assert_ne!(record["tiles"][row * columns + column], 0, "{layout}");

        let first = record["tiles"].as_array().unwrap().iter().position(|tile| tile != 0).unwrap();
        let mut moved = record.clone();
        moved["source"] = json!([first / columns, first % columns]);
        dir.write("usual.json", record.to_string());
        dir.write("moved.json", moved.to_string());
        assert_eq!(dir.run("gen convert moved.json -f csv | gen convert - -f jsonl").records(), [moved]);
        assert_ne!(
            dir.stdout_of("gen convert moved.json -f svg"),
            dir.stdout_of("gen convert usual.json -f svg")
        );
    }
}

#[test]
fn the_options_of_a_record_make_it_again() {
    let dir = TestDir::new();
    dir.write("blob.txt", ".###\n####\n##..\n");
    let requests = [
        "--grid cube --shape star --walls 15% -d medium",
        "--grid triangular --text 'a 1' --holes 0.05 -u",
        "--shape blob.txt",
        "--shape blob.txt -s 12x9 --grid etrat -u",
    ];
    for request in requests {
        let made = dir.run(&format!("gen pipes {request} --seed 3 -f jsonl")).exits(0);
        let quoted: Vec<String> =
            made.column("options")[0].split(' ').map(|word| format!("'{word}'")).collect();
        assert_eq!(dir.stdout_of(&format!("gen pipes {} --seed 3 -f jsonl", quoted.join(" "))), made.stdout);
    }
}

#[test]
fn what_cannot_be_made_is_refused_with_the_cause() {
    let dir = TestDir::new();
    dir.write("apart.txt", "##.##\n##.##\n");
    let cases = [
        ("--shape apart.txt", "2 pieces"),
        ("--shape apart.txt --grid cube -s 20", "2 pieces"),
        ("--shape hart", "heart"),
        ("--text é", "no letter"),
        ("--text HELLO -s 10", "too small"),
        ("--walls 1.5", "from 0 to 1"),
        ("--grid cube -f net", "cannot hold"),
        ("--walls 0.2 -f hexapipes", "walls"),
    ];
    for (options, cause) in cases {
        dir.run(&format!("gen pipes {options}")).exits(2).says(cause);
    }
    dir.write("dashes.txt", "##-\n###\n");
    dir.run("gen pipes --shape dashes.txt").exits(2).says("unclear whether \"#\" or \"-\" is a cell");
    dir.write(
        "wall.txt",
        "Pipes 4x4 cube wrapped\nrow 0: 2 12 6 7 4 9\nrow 1: 3 5 3 8 7 2\nWalls: (0,1) up\n",
    );
    dir.run("gen check wall.txt").exits(2).says("its sides are");
    dir.run("gen pipes --holes 1").exits(3).says("fewer than 2");
    dir.run("gen pipes --walls 1 -d hard").exits(3).says("every board is easy");
}

#[test]
fn each_level_exists_from_the_size_that_the_manual_gives() {
    let dir = TestDir::new();
    let manual = dir.stdout_of("cat $ROOT/docs/difficulty.md");
    for grid in GRIDS {
        let row = manual.lines().find(|line| line.starts_with(&format!("| {grid} |"))).unwrap();
        for (level, sizes) in ["easy", "medium", "hard", "expert"].into_iter().zip(row.split('|').skip(3)) {
            for (wrap, least) in ["", "--wrap"].into_iter().zip(sizes.split(',')) {
                let make = format!("gen pipes --grid {grid} {wrap} -d {level} --seed 1");
                dir.stdout_of(&format!("for size in $(seq {least} 8); do {make} -s $size; done"));
            }
        }
    }
}
