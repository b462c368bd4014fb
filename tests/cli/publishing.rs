//! What a publisher needs to upload a book: its cover, its print file, and the pages around the puzzles.

use crate::TestDir;
use crate::books::{INCH, MIXED, RESOLUTION, Raster, numbers_after, pages};

/// A book with one small puzzle to a page. The number of puzzles follows.
const PAGE_EACH: &str = "gen pipes -s 4 -u --per-page 1 --paper 6x9in --seed 1 -o book.pdf -n";

fn page_size_in_inches(dir: &TestDir, file: &str) -> (f64, f64) {
    let info = dir.stdout_of(&format!("pdfinfo {file}"));
    let line = info.lines().find_map(|line| line.strip_prefix("Page size:")).unwrap();
    let sides: Vec<f64> = line.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    (sides[0] / INCH, sides[1] / INCH)
}

#[test]
#[ignore = "needs poppler"]
fn a_cover_has_the_size_that_its_pages_and_its_paper_need() {
    let dir = TestDir::new();
    for (puzzles, stock, inches_per_page) in [(30, "white", 0.002252), (201, "cream", 0.0025)] {
        let run = dir.run(&format!("{PAGE_EACH} {puzzles} --cover cover.pdf --stock {stock} --title 'Knots: A subtitle' --author Someone")).exits(0);
        let count = pages(&dir).len();
        let spine = count as f64 * inches_per_page;
        let (width, height) = page_size_in_inches(&dir, "cover.pdf");
        assert!(
            count.is_multiple_of(2) && (width - 12.25 - spine).abs() < 0.001 && height == 9.25,
            "{width}"
        );
        run.says(&format!("{count} pages"))
            .says(&format!("spine of {}in", (spine * 1000.0).round() / 1000.0));
        let text = dir.stdout_of("pdftotext cover.pdf -");
        let on_spine = usize::from(count >= 80);
        assert_eq!(
            [text.matches("Knots").count(), text.matches("Someone").count()],
            [2 + on_spine, 1 + on_spine],
            "{text}"
        );
        assert!(text.contains("A subtitle") && !text.contains("Knots:"));
        assert_eq!(pages(&dir)[0], "Knots A subtitle Someone");
    }
}

#[test]
#[ignore = "needs poppler"]
fn a_cover_bleeds_leaves_room_for_the_barcode_and_keeps_its_text_off_the_folds() {
    let dir = TestDir::new();
    dir.write("blurb.txt", "A long blurb, which goes on and on.\n".repeat(40));
    let title = "'Quickly Jump, Gypsy Åsa'";
    dir.stdout_of(&format!("{PAGE_EACH} 90 --cover cover.pdf --blurb blurb.txt --title {title}"));
    let raster = Raster::of_file(&dir, "cover.pdf", 1);
    let spine = page_size_in_inches(&dir, "cover.pdf").0 - 12.25;
    let is_plain = |across: [f64; 2], down: [f64; 2], colour: [u8; 3]| {
        let pixels = |[from, to]: [f64; 2]| {
            (from * INCH * RESOLUTION).ceil() as usize..(to * INCH * RESOLUTION) as usize
        };
        pixels(down).all(|y| pixels(across).all(|x| raster.pixels[y * raster.width + x] == colour))
    };
    let background = raster.pixels[0];
    assert_ne!(background, [255; 3]);
    assert!(is_plain([3.875, 5.875], [7.675, 8.875], [255; 3]), "the barcode");
    for across in [
        [0.0, 0.375],
        [5.89, 6.125 + 0.055],
        [6.125 + spine - 0.055, 6.375 + spine],
        [11.875 + spine, 12.24 + spine],
    ] {
        assert!(is_plain(across, [0.0, 9.25], background), "{across:?}");
    }
    assert!(!is_plain([6.125, 6.125 + spine], [0.0, 9.25], background), "the spine has text");
}

#[test]
#[ignore = "needs poppler"]
fn a_file_for_print_has_no_bookmarks_and_no_metadata() {
    let dir = TestDir::new();
    let marks = |flag: &str| {
        dir.stdout_of(&format!("{MIXED} --sections --author Someone {flag} -o book.pdf"));
        let file = String::from_utf8_lossy(&std::fs::read(dir.path("book.pdf")).unwrap()).into_owned();
        ["/Outlines", "/Metadata", "/Info", "Someone", "pipsmith"].map(|mark| file.contains(mark))
    };
    assert_eq!((marks(""), marks("--print")), ([true; 5], [false; 5]));
    assert!(pages(&dir)[0].ends_with("Someone"));
}

#[test]
fn a_book_for_print_of_too_few_or_too_many_pages_names_the_limit_and_a_flag_that_helps() {
    let dir = TestDir::new();
    let short = "gen pips -d easy -n 24 --seed 1 -o book.pdf";
    assert_eq!(dir.run(short).exits(0).stderr, "");
    dir.run(&format!("{short} --print")).exits(0).says("at least 24; use --per-page 1");
    assert!(!dir.run(&format!("{short} --print --per-page 1")).exits(0).stderr.contains("warning"));
    dir.run(&format!("{PAGE_EACH} 830 --print")).exits(0).says("at most 828; raise --per-page");
}

#[test]
fn a_book_for_print_warns_of_a_repeated_puzzle_and_of_a_page_size_that_is_not_printed() {
    let dir = TestDir::new();
    dir.stdout_of("gen pips -d easy -n 24 --seed 1 -o a.jsonl");
    let print = |options: &str| {
        dir.run(&format!("gen convert a.jsonl {options} --print --per-page 1 -o book.pdf")).exits(0)
    };
    print("a.jsonl").says("puzzle 25 of the book is the same as puzzle 1, and 23 more");
    print("--paper 12x14in").says("4 to 8.5 inches wide");
    ["a4", "letter", "5x8in"]
        .iter()
        .for_each(|paper| assert!(!print(&format!("--paper {paper}")).stderr.contains("warning")));
}

#[test]
fn a_long_blurb_is_set_smaller_and_one_that_cannot_fit_is_refused() {
    let dir = TestDir::new();
    for (lines, code) in [(35, 0), (100, 2)] {
        dir.write("blurb.txt", "A line of praise.\n".repeat(lines));
        let run = dir.run(&format!("{PAGE_EACH} 2 --blurb blurb.txt --cover {lines}.pdf")).exits(code);
        assert_eq!(run.stderr.contains("the blurb does not fit"), code == 2);
        assert_eq!(dir.path(&format!("{lines}.pdf")).exists(), code == 0);
    }
}

#[test]
fn a_cover_never_replaces_the_book_or_an_input() {
    let dir = TestDir::new();
    dir.write("notes.pdf", "Plain text under another name.");
    for (options, cause) in [
        ("-o book.pdf --cover ./book.pdf", "the same file"),
        ("-o book.pdf --cover cover.png", "--cover writes a pdf"),
        ("-o book.html --cover cover.pdf", "--cover is for a book"),
        ("-o book.pdf --back notes.pdf --cover notes.pdf", "also an input"),
    ] {
        dir.run(&format!("gen pips {options}")).exits(2).says(cause);
    }
    assert!(!dir.path("book.pdf").exists() && !dir.path("cover.pdf").exists());
}

#[test]
#[ignore = "needs poppler"]
fn a_section_rises_in_effort_and_keeps_one_number_of_puzzles_to_a_page() {
    let dir = TestDir::new();
    let records = dir.run("gen pips -d medium -n 25 --seed 1 -f jsonl").exits(0).records();
    let named = |mut record: serde_json::Value| {
        record["name"] = format!("effort {:.0} ", 100.0 * record["effort"].as_f64().unwrap()).into();
        format!("{record}\n")
    };
    dir.write("named.jsonl", records.into_iter().map(named).collect::<String>());
    let efforts_by_page = |flag: &str| -> Vec<Vec<usize>> {
        dir.stdout_of(&format!("gen convert named.jsonl --paper 6x9in {flag} -o book.pdf"));
        pages(&dir)
            .iter()
            .map(|page| numbers_after(page, "effort "))
            .filter(|page| !page.is_empty())
            .collect()
    };
    let is_even =
        |pages: &[Vec<usize>]| pages[..pages.len() - 1].iter().all(|page| page.len() == pages[0].len());
    let (plain, sectioned) = (efforts_by_page(""), efforts_by_page("--sections"));
    assert!(!is_even(&plain) && !plain.concat().is_sorted(), "{plain:?}");
    assert!(
        is_even(&sectioned) && sectioned.concat().is_sorted() && sectioned.concat().len() == 25,
        "{sectioned:?}"
    );
}

#[test]
#[ignore = "needs poppler"]
fn the_contents_list_the_tips_and_the_back_matter() {
    let dir = TestDir::new();
    dir.write("about.txt", "# About us\r\nWe set puzzles.");
    dir.write("thanks.txt", "Thank you.");
    dir.stdout_of(&format!(
        "{MIXED} --paper 6x9in --sections --solutions --back about.txt --back thanks.txt -o book.pdf"
    ));
    let book = pages(&dir);
    let page_of = |title: &str| numbers_after(&book[2], &format!("{title} "))[0];
    for (title, words) in
        [("Tips for Pipes", "would close a loop"), ("Tips for Pips", "Suppose"), ("About us", "We set")]
    {
        assert!(
            book[page_of(title) - 1].starts_with(title) && book[page_of(title) - 1].contains(words),
            "{title}"
        );
    }
    assert!(page_of("About us") > page_of("Answers") && book[page_of("About us")].starts_with("Thank you."));

    let text = |options: &str| {
        dir.stdout_of(&format!("gen pipes -s 5 -d easy --seed 1 --sections {options} -f pdf | pdftotext - -"))
    };
    assert!(text("").contains("Two ends never join") && !text("").contains("second route"));
    assert!(!text("--no-tips").contains("Tips") && text("--lang es").contains("Dos puntas nunca"));
}

#[test]
#[ignore = "needs poppler, and DejaVu Serif"]
fn a_font_and_its_bold_set_all_the_text_outside_the_boards() {
    const SERIF: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSerif";
    let dir = TestDir::new();
    let fonts = |flags: &str| -> Vec<String> {
        dir.stdout_of(&format!("gen pipes -s 4 -u -n 3 --seed 1 --solutions {flags} -o book.pdf"));
        let listing = dir.stdout_of("pdffonts -f 2 book.pdf");
        let mut names: Vec<String> =
            listing.lines().skip(2).map(|line| line[7..].split(' ').next().unwrap().to_owned()).collect();
        names.sort();
        names
    };
    assert_eq!(
        fonts(&format!("--font {SERIF}-Bold.ttf --font {SERIF}.ttf")),
        ["DejaVuSerif", "DejaVuSerif-Bold"]
    );
    assert_eq!(fonts(&format!("--font {SERIF}.ttf")), ["DejaVuSans-Bold", "DejaVuSerif"]);
}

#[test]
fn a_picture_can_have_no_caption_and_no_background() {
    let dir = TestDir::new();
    let picture = "gen pipes -s 4 --seed 1 -u --title Mine";
    let svg = |flag: &str| {
        let svg = dir.stdout_of(&format!("{picture} -f svg {flag}"));
        (svg.contains("<title>Mine</title></path>"), svg.contains("<rect"))
    };
    assert_eq!(
        [svg(""), svg("--no-caption"), svg("--no-background")],
        [(true, true), (false, true), (true, false)]
    );
    let png = |flag: &str| dir.stdout_of(&format!("{picture} -f png {flag} | cksum"));
    assert_ne!(png(""), png("--no-background"));
    dir.run(&format!("{picture} -o book.pdf --no-caption"))
        .exits(2)
        .says("--no-caption: it is for a picture");
}
