//! Books, measured from the PDF itself by poppler.

use crate::TestDir;

pub const INCH: f64 = 72.0;
const MILLIMETRE: f64 = INCH / 25.4;
/// Pages are rendered at this many pixels per point.
pub const RESOLUTION: f64 = 2.0;
pub const MIXED: &str = "gen pipes -s 6 -d easy,hard -n 8 --seed 1 -o a.jsonl
    gen pipes -s 5 --grid hex --wrap --walls 0.1 -d medium -n 3 --seed 1 -o b.jsonl
    gen pips -d hard,easy -n 9 --seed 1 -o c.jsonl
    gen convert c.jsonl a.jsonl b.jsonl";

/// A page as pixels of red, green and blue.
pub struct Raster {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Raster {
    fn of(dir: &TestDir, page: usize) -> Self {
        Self::of_file(dir, "book.pdf", page)
    }

    pub fn of_file(dir: &TestDir, file: &str, page: usize) -> Self {
        dir.stdout_of(&format!(
            "pdftoppm -r {} -f {page} -l {page} -singlefile {file} page",
            RESOLUTION * INCH
        ));
        let file = std::fs::read(dir.path("page.ppm")).unwrap();
        let parts: Vec<&[u8]> = file.splitn(5, u8::is_ascii_whitespace).collect();
        let width = std::str::from_utf8(parts[1]).unwrap().parse().unwrap();
        Self { width, pixels: parts[4].as_chunks().0.to_vec() }
    }

    /// The left, top, right and bottom margins in points, or `None` for a blank page.
    fn margins(&self) -> Option<[f64; 4]> {
        let inked =
            || self.pixels.iter().enumerate().filter(|(_, pixel)| **pixel != [255; 3]).map(|(at, _)| at);
        let columns = || inked().map(|at| at % self.width);
        let height = self.pixels.len() / self.width;
        let clear = [
            columns().min()?,
            inked().min()? / self.width,
            self.width - 1 - columns().max()?,
            height - 1 - inked().max()? / self.width,
        ];
        Some(clear.map(|pixels| pixels as f64 / RESOLUTION))
    }

    fn has_colour(&self) -> bool {
        self.pixels.iter().any(|&[red, green, blue]| red != green || green != blue)
    }

    /// The distances in points between the long vertical lines that cross a row of pixels.
    fn column_widths(&self, row: usize) -> Vec<f64> {
        let is_line = |x: usize| (row..row + 60).all(|y| self.pixels[y * self.width + x][0] < 160);
        let lined: Vec<usize> = (0..self.width).filter(|&x| is_line(x)).collect();
        let middles: Vec<f64> = lined
            .chunk_by(|a, b| a + 1 == *b)
            .map(|run| (run[0] + run[run.len() - 1]) as f64 / 2.0)
            .collect();
        middles.windows(2).map(|pair| (pair[1] - pair[0]) / RESOLUTION).collect()
    }
}

/// The text of each page, with runs of white space collapsed.
pub fn pages(dir: &TestDir) -> Vec<String> {
    let text = dir.stdout_of("pdftotext -layout book.pdf -");
    text.split_terminator('\u{c}').map(|page| page.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// The size in points of the smallest text, by the height of its box.
fn smallest_text(dir: &TestDir) -> f64 {
    let number = |line: &str, name: &str| line.split(name).nth(1)?.split('"').nth(1)?.parse::<f64>().ok();
    let words = dir.stdout_of("pdftotext -bbox book.pdf -");
    let heights = words.lines().filter_map(|line| Some(number(line, "yMax")? - number(line, "yMin")?));
    heights.fold(f64::INFINITY, f64::min)
}

/// The number that follows each occurrence of `words`.
pub fn numbers_after(text: &str, words: &str) -> Vec<usize> {
    text.split(words).skip(1).map(|rest| rest.split(' ').next().unwrap().parse().unwrap()).collect()
}

#[test]
#[ignore = "needs poppler"]
fn a_paperback_has_its_trim_mirrored_margins_legible_text_and_no_colour() {
    let dir = TestDir::new();
    dir.write("notice.txt", "\u{feff}© 2027\r\nAll rights reserved.\r\n");
    let options =
        "--paper 6x9in --mono --sections --solutions --author Someone --front notice.txt -o book.pdf";
    assert_eq!(dir.run(&format!("{MIXED} {options}")).exits(0).stderr, "");
    dir.run("pdfinfo book.pdf").says("432 x 648 pts").says("Someone");
    assert!(dir.stdout_of("pdffonts book.pdf").lines().skip(2).all(|font| font.contains("yes yes")));
    assert!((6.99..7.01).contains(&smallest_text(&dir)));
    let pages = pages(&dir);
    assert_eq!(pages[0], "Pipes and Pips Someone");
    assert_eq!(pages[1], "© 2027 All rights reserved.");
    assert!(pages.len().is_multiple_of(2));
    for colour in ["red", "yellow", "blue", "colour", "Turn the"] {
        assert!(!pages.join(" ").contains(&format!(" {colour} ")), "{colour}");
    }
    for (number, text) in (1..).zip(&pages) {
        let raster = Raster::of(&dir, number);
        assert!(!raster.has_colour());
        let Some([left, top, right, foot]) = raster.margins() else { continue };
        let (inside, outside) = if number % 2 == 1 { (left, right) } else { (right, left) };
        assert!(inside >= 0.625 * INCH && outside.min(top).min(foot) >= 0.5 * INCH, "page {number}");
        if number > 2 {
            assert!(outside < 0.55 * INCH, "page {number} has its number on the outside");
            let is_numbered = if number % 2 == 1 {
                text.ends_with(&format!(" {number}"))
            } else {
                text.ends_with(&format!("{number} Pipes and Pips"))
            };
            assert!(is_numbered, "{text}");
        }
    }
    dir.stdout_of(&format!("{MIXED} -o book.pdf"));
    assert!(Raster::of(&dir, 3).has_colour());
}

#[test]
#[ignore = "needs poppler"]
fn sections_start_on_the_right_where_the_contents_say_and_puzzles_point_to_their_answers() {
    let dir = TestDir::new();
    dir.stdout_of(&format!("{MIXED} --paper a5 --sections --answers-per-page 4 -o book.pdf"));
    let pages = pages(&dir);
    let contents = &pages[2];
    let bookmarks = dir.stdout_of("pdftohtml -xml -stdout -i book.pdf");
    let sections = [
        ("Pips: easy", " puzzles 1 to 4 "),
        ("Pips: hard", " puzzles 5 to 9 "),
        ("Pipes: easy", " puzzles 10 to 13 "),
        ("Pipes: medium", " puzzles 14 to 16 "),
        ("Pipes: hard", " puzzles 17 to 20 "),
        ("Answers", " "),
    ];
    for (title, note) in sections {
        let page = numbers_after(contents, &format!("{title}{note}"))[0];
        assert!(page % 2 == 1 && pages[page - 1].starts_with(title), "{title}");
        assert!(bookmarks.contains(&format!("<item page=\"{page}\">{title}</item>")), "{title}");
    }
    assert!(pages.join(" ").contains("1. Draw the tee at (0,1)"));

    // Puzzles cite the pages of their answers, and answers the pages of their puzzles, both in puzzle order.
    let pointers = |words: &str| -> Vec<(usize, usize)> {
        let on_page =
            |(page, text): (usize, &String)| numbers_after(text, words).into_iter().map(move |to| (page, to));
        (1..).zip(&pages).flat_map(on_page).collect()
    };
    let back: Vec<_> = pointers(" page ").into_iter().map(|(answer, puzzle)| (puzzle, answer)).collect();
    assert_eq!(back.len(), 20);
    assert_eq!(pointers("answer p. "), back);
}

#[test]
#[ignore = "needs poppler"]
fn cells_are_one_size_on_a_page_and_never_under_7_mm_without_a_warning() {
    let dir = TestDir::new();
    let cells = |command: &str, row: usize| {
        let output = dir.run(&format!("{command} --mono -o book.pdf")).exits(0);
        (Raster::of(&dir, 2).column_widths(row), output.stderr)
    };
    let two = "(gen pipes -s 4 -u -f jsonl; gen pipes -s 9 -u -f jsonl) | gen convert - --per-page 2 --paper 14x8.5in";
    let (widths, _) = cells(two, 170);
    assert_eq!(widths.len(), 4 + 1 + 9);
    assert!(
        widths[..4].iter().chain(&widths[5..]).all(|width| (width - widths[0]).abs() <= 1.0),
        "{widths:?}"
    );

    let (widths, warning) = cells("gen pipes -s 12 -u -n 24 --seed 1 --per-page 24", 170);
    assert!(widths.len() >= 12 && widths[..12].iter().sum::<f64>() / 12.0 >= 7.0 * MILLIMETRE, "{widths:?}");
    assert!(warning.contains("fewer puzzles than were asked for"));

    let (widths, warning) = cells("gen pipes -s 5 -u --seed 1 --per-page 1", 400);
    assert!(widths.iter().sum::<f64>() > 0.8 * 210.0 * MILLIMETRE && warning.is_empty(), "{widths:?}");

    let (_, warning) = cells("gen pipes -s 143 -u -n 2 --seed 1", 0);
    assert!(warning.contains("puzzle 1 has cells of 1.2 mm, and 1 more"), "{warning}");
}

#[test]
#[ignore = "needs poppler"]
fn answers_among_slanting_lines_get_larger_cells_than_those_on_squares() {
    let dir = TestDir::new();
    let on_first_page = |grid: &str| {
        dir.stdout_of(&format!(
            "gen pipes -s 9 --grid {grid} -u -n 12 --seed 1 --paper 6x9in --solutions -o book.pdf"
        ));
        let pages = pages(&dir);
        numbers_after(pages.iter().find(|page| page.starts_with("Answers")).unwrap(), "page ").len()
    };
    assert_eq!((on_first_page("square"), on_first_page("hex")), (12, 6));
}

#[test]
#[ignore = "needs poppler"]
fn the_gutter_widens_with_the_book_and_one_that_is_given_is_kept() {
    let dir = TestDir::new();
    let book = "gen pipes -s 3 --per-page 1 --paper 6x9in --seed 1 -o book.pdf -n";
    for (puzzles, least) in [(140, 0.375), (160, 0.5), (310, 0.625), (510, 0.75), (710, 0.875)] {
        dir.stdout_of(&format!("{book} {puzzles}"));
        let inside = Raster::of(&dir, 9).margins().unwrap()[0] / INCH;
        assert!((least + 0.25..least + 0.28).contains(&inside), "{puzzles}: {inside}");
    }
    dir.run(&format!("{book} 160 --gutter 10mm --margin 1in")).exits(0).says("the gutter is under 0.5in");
    let [outside, _, inside, _] = Raster::of(&dir, 8).margins().unwrap();
    assert!((outside - INCH).abs() < 2.0 && (inside - 10.0 * MILLIMETRE).abs() < 2.0);
}

#[test]
#[ignore = "needs poppler, and a font for Chinese"]
fn a_title_comes_out_as_typed_in_any_script() {
    const CHINESE: &str = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf";
    let dir = TestDir::new();
    dir.stdout_of("gen pips --seed 1 --title 'חידה 123' -o book.pdf");
    // The number is on the left, and its digits run from left to right.
    let words = dir.stdout_of("pdftotext -l 1 -bbox book.pdf -");
    let left_of = |word: &str| {
        let line = words.lines().find(|line| line.contains("<word") && line.contains(word)).unwrap();
        line.split('"').nth(1).unwrap().parse::<f64>().unwrap()
    };
    assert!(left_of(">123<") < left_of("ח"));

    for format in ["pdf", "png", "svg"] {
        let command = format!("gen pips --seed 1 --title 每日 -o book.{format}");
        dir.run(&command).exits(0).says("no font has 日 (U+65E5), 每 (U+6BCF)");
        assert_eq!(dir.run(&format!("{command} --font {CHINESE}")).exits(0).stderr, "");
    }
    assert!(pages(&dir)[0].starts_with("每日"));
    dir.run("pdffonts book.pdf").says("DroidSansFallback");
}

#[test]
fn arabic_letters_in_a_picture_take_their_joined_forms() {
    let dir = TestDir::new();
    let outline = |title: &str| {
        let svg = dir.stdout_of(&format!("gen pips --seed 1 --title '{title}' -f svg"));
        let path = svg.lines().find(|line| line.starts_with("<path") && line.contains(title)).unwrap();
        path.split('"').nth(1).unwrap().to_owned()
    };
    // The same word, spelled with the forms that its letters take at the start, in the middle and at the end.
    assert_eq!(outline("لغز"), outline("\u{fedf}\u{fed0}\u{feb0}"));
}

#[test]
fn what_cannot_make_a_book_is_refused_with_its_cause() {
    let dir = TestDir::new();
    dir.write("rich.txt", r"{\rtf1\ansi Hello}");
    dir.write("ansi.txt", b"\xa9 2027");
    for (options, cause) in [
        ("--paper 6x9", "as in 6x9in"),
        ("--paper 6x9mm", "from 3.5 to 200 inches"),
        ("--margin 12", "a number and a unit"),
        ("--margin nanmm", "a number and a unit"),
        ("--paper a5 --margin 2in", "the margins leave under 2 inches"),
        ("--front ansi.txt", "ansi.txt: it is not plain text in UTF-8"),
        ("--front rich.txt", "rich.txt: it is not plain text"),
        ("--front absent.txt", "absent.txt"),
        ("--font ansi.txt", "ansi.txt: it is not a TrueType"),
        ("--sections -f html", "--sections is for a book"),
    ] {
        dir.run(&format!("gen pips -o book.pdf {options}")).exits(2).says(cause);
    }
    assert!(!dir.path("book.pdf").exists());
    let book = |paper: &str| dir.stdout_of(&format!("gen pips --seed 1 --paper '{paper}' -f pdf | cksum"));
    for paper in ["6 × 9 inches", "6\"x9\"", "6inX9IN", "432x648pt"] {
        assert_eq!(book(paper), book("6x9in"), "{paper}");
    }
}

#[test]
fn a_book_of_pipes_that_were_not_asked_to_be_unique_says_so() {
    let dir = TestDir::new();
    let book = "gen pipes -s 12 -n 30 --seed 1 -o book.pdf";
    dir.run(book).exits(0).says("has several solutions");
    assert_eq!(dir.run(&format!("{book} --unique")).exits(0).stderr, "");
}

#[test]
#[ignore = "needs poppler"]
fn a_users_lines_and_names_are_printed_as_typed() {
    let dir = TestDir::new();
    let long = "No part may be reproduced without leave from the publisher";
    dir.write("front.txt", format!("## Notice\n{long}\nISBN 0\n\n{long}\nor her heirs.\n"));
    dir.write(
        "named.jsonl",
        r#"{"name":"The Lighthouse Keeper","grid":"square","width":2,"height":1,"tiles":[1,1]}"#,
    );
    dir.stdout_of(
        "gen convert named.jsonl named.jsonl --front front.txt --per-page 2 --solutions -o book.pdf",
    );
    let front = dir.stdout_of("pdftotext -f 2 -l 2 -layout book.pdf -");
    let lines: Vec<&str> = front.trim().lines().filter(|line| !line.is_empty()).collect();
    assert_eq!(lines, ["Notice", long, "ISBN 0", &format!("{long} or her heirs.")]);
    assert!(pages(&dir).join(" ").contains("The Lighthouse Keeper"));
}
