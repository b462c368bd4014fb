//! Every command on every lattice, with walls, holes and shapes.

use serde_json::json;

use crate::Desk;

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

fn kinds() -> impl Iterator<Item = String> {
    GRIDS.into_iter().flat_map(|grid| ["", " --wrap"].map(|wrap| format!("--grid {grid}{wrap}")))
}

#[test]
fn a_board_reads_back_from_every_format_that_holds_it() {
    let desk = Desk::new();
    for kind in kinds() {
        for (dressing, formats) in
            [("-s 7x5 --holes 0.1", "hexapipes text"), ("-s 4x6 --walls 0.4 --holes 0.1", "text json csv")]
        {
            desk.out(&format!("gen pipes {kind} {dressing} -n 5 --seed 1 -o made.jsonl"));
            let made = desk.run("cat made.jsonl");
            for format in formats.split(' ') {
                let script =
                    format!("gen convert made.jsonl -f {format} --solutions | gen convert - -f jsonl");
                let back = desk.run(&script).exits(0);
                for field in ["id", "grid", "width", "height", "wrap", "tiles", "walls", "source"] {
                    assert_eq!(back.column(field), made.column(field), "{kind} {format} {field}");
                }
            }
        }
    }
}

#[test]
fn a_graded_board_is_checked_graded_explained_and_verified() {
    let desk = Desk::new();
    for kind in kinds() {
        let options = "-s 9 --walls 0.1 --holes 0.1 -d easy,medium,hard,expert -n 4 --distinct --seed 2";
        desk.out(&format!("gen pipes {kind} {options} -o made.jsonl"));
        let made = desk.run("cat made.jsonl");
        desk.run("gen check made.jsonl --cross-check").exits(0).says("4 unique");
        let graded = desk.run("gen convert made.jsonl -f text | gen grade - -f jsonl").exits(0);
        assert_eq!(graded.column("level"), ["easy", "medium", "hard", "expert"], "{kind}");
        assert_eq!(graded.column("score"), made.column("score"), "{kind}");
        let solved = desk.run("gen convert made.jsonl -f text | gen solve - -f jsonl").exits(0);
        assert_eq!(solved.column("solution"), made.column("solution"), "{kind}");

        let steps = desk.run("tail -n 1 made.jsonl | gen explain - -f jsonl").exits(0);
        assert!(steps.column("level").contains(&"expert".to_owned()), "{kind}");
        desk.out("tail -n 1 made.jsonl > one.json");
        desk.run("gen solve one.json | gen verify one.json --answer -").exits(0).says("solved");
        desk.run(r#"sed 's/"solution"/"answer"/' made.jsonl | gen verify -"#).exits(0).says("4 solved");
    }
}

#[test]
fn an_answer_may_show_or_leave_out_the_rows_with_no_tile() {
    let desk = Desk::new();
    for grid in GRIDS {
        desk.out(&format!("gen pipes --grid {grid} --text HI -s 24x30 -u --seed 1 -o one.json"));
        desk.run("gen solve one.json | gen verify one.json --answer -").exits(0).says("solved");
    }
    desk.out("gen pipes --text T -s 3x9 --seed 1 -o one.json");
    for answer in [
        "╶┬╴\n │\n │\n │\n ╵",
        "...\n...\n╶┬╴\n.│.\n.│.\n.│.\n.╵.\n...\n...",
        "0 0 0\n1 13 4/. 10 ./. 10 ./. 10 ./. 2 .",
    ] {
        desk.write("answer.txt", answer);
        desk.run("gen verify one.json --answer answer.txt").exits(0).says("solved");
    }
}

#[test]
fn an_ambiguous_board_is_counted_drawn_and_fixed() {
    let desk = Desk::new();
    for kind in kinds() {
        desk.out(&format!("gen pipes {kind} -s 16 -n 40 --seed 1 -o raw.jsonl"));
        let counts = desk.run("gen count raw.jsonl -f jsonl").exits(0).column("solutions");
        let nth = counts.iter().position(|count| count != "1").unwrap();
        desk.out(&format!("sed -n {}p raw.jsonl > one.json", nth + 1));
        desk.run("gen check one.json").exits(1).says("ambiguous: (");
        desk.run("gen check one.json -o where.svg").exits(1);
        desk.run("cat where.svg").says("ambiguous cells");
        desk.run("gen fix one.json | gen check - --cross-check").exits(0);
    }
}

#[test]
fn pictures_are_made_and_a_listing_says_how_to_get_one() {
    let desk = Desk::new();
    for kind in kinds() {
        desk.out(&format!("gen pipes {kind} -s 5 -u --walls 0.2 --seed 1 -o one.json"));
        for (format, start) in [("svg", "<svg"), ("png", "PNG"), ("pdf", "%PDF"), ("html", "<html")] {
            desk.run(&format!("gen convert one.json --solutions -o a.{format}; head -c 99 a.{format}"))
                .exits(0)
                .says(start);
        }
    }
    desk.run("gen pipes --grid cube").says("-o board.png");
    assert!(desk.out("gen pipes --grid cube -f svg --labels").contains(">2,7<"));
}

#[test]
fn a_source_is_a_tile_that_can_be_moved_and_is_no_part_of_the_id() {
    let desk = Desk::new();
    for kind in kinds() {
        let record =
            desk.run(&format!("gen pipes {kind} --shape ring --seed 1 -f jsonl")).records().remove(0);
        let columns = record.get("columns").unwrap_or(&record["width"]).as_u64().unwrap() as usize;
        let [row, column] = [0, 1].map(|axis| record["source"][axis].as_u64().unwrap() as usize);
        assert_ne!(record["tiles"][row * columns + column], 0, "{kind}");

        let first = record["tiles"].as_array().unwrap().iter().position(|tile| tile != 0).unwrap();
        let mut moved = record.clone();
        moved["source"] = json!([first / columns, first % columns]);
        desk.write("usual.json", record.to_string());
        desk.write("moved.json", moved.to_string());
        assert_eq!(desk.run("gen convert moved.json -f csv | gen convert - -f jsonl").records(), [moved]);
        assert_ne!(desk.out("gen convert moved.json -f svg"), desk.out("gen convert usual.json -f svg"));
    }
}

#[test]
fn the_options_of_a_record_make_it_again() {
    let desk = Desk::new();
    desk.write("blob.txt", ".###\n####\n##..\n");
    let requests = [
        "--grid cube --shape star --walls 15% -d medium",
        "--grid triangular --text 'a 1' --holes 0.05 -u",
        "--shape blob.txt",
        "--shape blob.txt -s 12x9 --grid etrat -u",
    ];
    for request in requests {
        let made = desk.run(&format!("gen pipes {request} --seed 3 -f jsonl")).exits(0);
        let quoted: Vec<String> =
            made.column("options")[0].split(' ').map(|word| format!("'{word}'")).collect();
        assert_eq!(desk.out(&format!("gen pipes {} --seed 3 -f jsonl", quoted.join(" "))), made.out);
    }
}

#[test]
fn what_cannot_be_made_is_refused_with_the_cause() {
    let desk = Desk::new();
    desk.write("apart.txt", "##.##\n##.##\n");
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
        desk.run(&format!("gen pipes {options}")).exits(2).says(cause);
    }
    desk.write("dashes.txt", "##-\n###\n");
    desk.run("gen pipes --shape dashes.txt").exits(2).says("unclear whether \"#\" or \"-\" is a cell");
    desk.write(
        "wall.txt",
        "Pipes 4x4 cube wrapped\nrow 0: 2 12 6 7 4 9\nrow 1: 3 5 3 8 7 2\nWalls: (0,1) up\n",
    );
    desk.run("gen check wall.txt").exits(2).says("its sides are");
    desk.run("gen pipes --holes 1").exits(3).says("fewer than 2");
    desk.run("gen pipes --walls 1 -d hard").exits(3).says("every board is easy");
}

#[test]
fn each_level_exists_from_the_size_that_the_manual_gives() {
    let desk = Desk::new();
    let manual = desk.out("cat $ROOT/docs/difficulty.md");
    for grid in GRIDS {
        let row = manual.lines().find(|line| line.starts_with(&format!("| {grid} |"))).unwrap();
        for (level, sizes) in ["easy", "medium", "hard", "expert"].into_iter().zip(row.split('|').skip(3)) {
            for (wrap, least) in ["", "--wrap"].into_iter().zip(sizes.split(',')) {
                let make = format!("gen pipes --grid {grid} {wrap} -d {level} --seed 1");
                desk.out(&format!("for size in $(seq {least} 8); do {make} -s $size; done"));
            }
        }
    }
}
