//! PDF booklets: a page of rules, the numbered puzzles, and the answers at the back.

use pipsmith_puzzles::{Entry, named_enum};

use crate::caption::{heading, rules};
use crate::picture::View;
use crate::picture::drawing::{Colour, Drawing, Paint, Type, line};
use crate::picture::font::Weight;
use crate::picture::{self, pdf};
use crate::{DrawError, printable};

named_enum! {
    /// A size of paper.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Paper {
        /// 210 by 297 mm.
        #[default]
        A4 = "a4",
        /// 8.5 by 11 inches.
        Letter = "letter",
    }
}

impl Paper {
    /// Its width and height.
    pub(crate) fn points(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// How a booklet is laid out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The title on the first page and in the footer.
    pub title: Option<String>,
    /// The paper.
    pub paper: Paper,
    /// Puzzles on a page. By default, as many as stay large enough to write on.
    pub per_page: Option<usize>,
    /// Whether to add the answers.
    pub solutions: bool,
}

const MARGIN: f32 = 48.0;
const GUTTER: f32 = 22.0;
/// The largest scale from drawing to page; it makes a Pips cell 16 mm wide.
const LARGEST_SCALE: f32 = 0.72;
const BODY: Type = Type(11.5, Weight::Regular, Colour::INK);
const NOTE: Type = Type(8.5, Weight::Regular, Colour::MUTED);
const HEADING: Type = Type(15.0, Weight::Bold, Colour::INK);

/// Columns and rows for this many puzzles.
fn arrangement(per_page: usize) -> (usize, usize) {
    let columns = per_page.isqrt().max(1);
    (columns, per_page.div_ceil(columns))
}

struct Booklet<'a> {
    entries: &'a [Entry],
    title: String,
    width: f32,
    height: f32,
}

/// Lays out the puzzles as a PDF of vector art.
pub fn to_pdf(entries: &[Entry], options: &Options) -> Result<Vec<u8>, DrawError> {
    entries.iter().try_for_each(|entry| crate::require(crate::fits_booklet, &entry.puzzle))?;
    let (width, height) = options.paper.points();
    let title = printable(options.title.as_deref().unwrap_or_else(|| crate::caption::default_title(entries)));
    let booklet = Booklet { entries, title, width, height };
    let per_page = options.per_page.unwrap_or_else(|| booklet.most_that_fit(false, &[6, 4, 2], 0.42)).max(1);
    let answers = if options.solutions { booklet.most_that_fit(true, &[12, 6, 4, 2], 0.24) } else { 0 };
    let section = |solved: bool, per_page: usize| {
        let firsts = (0..if per_page == 0 { 0 } else { entries.len() }).step_by(per_page.max(1));
        firsts.map(move |first| (solved, first, per_page))
    };
    let sheets = section(false, per_page)
        .chain(section(true, answers))
        .map(|(solved, first, per_page)| booklet.sheet(solved, first, per_page));
    let pages = [booklet.cover()].into_iter().chain(sheets).zip(1..).map(|(mut page, number)| {
        page.text((MARGIN, height - 28.0), 0.0, NOTE, &NOTE.fit(&booklet.title, width - 2.0 * MARGIN - 60.0));
        page.text((width - MARGIN, height - 28.0), 1.0, NOTE, &number.to_string());
        page
    });
    pdf::to_pdf(&booklet.title, pages)
}

impl Booklet<'_> {
    /// The width and height of each puzzle's place, with `top` kept free.
    fn slot(&self, per_page: usize, top: f32) -> (f32, f32) {
        let (columns, rows) = arrangement(per_page);
        let share = |room: f32, parts: usize| (room + GUTTER) / parts as f32 - GUTTER;
        (share(self.width - 2.0 * MARGIN, columns), share(self.height - MARGIN - 8.0 - top, rows))
    }

    fn scale(board: &Drawing, (width, height): (f32, f32)) -> f32 {
        (width / board.width).min((height - 26.0) / board.height).min(LARGEST_SCALE)
    }

    /// The first of `choices` at which nine boards in ten keep `least_scale`, or else 1.
    fn most_that_fit(&self, solved: bool, choices: &[usize], least_scale: f32) -> usize {
        let boards = self.entries.iter().filter_map(|entry| picture::board(entry, solved, &View::default()));
        let sizes: Vec<Drawing> = boards.map(|board| Drawing::new(board.width, board.height)).collect();
        let cramped = |per_page| {
            sizes.iter().filter(|board| Self::scale(board, self.slot(per_page, MARGIN)) < least_scale).count()
        };
        choices
            .iter()
            .copied()
            .find(|&per_page| per_page < 2 * sizes.len() && 10 * cramped(per_page) <= sizes.len())
            .unwrap_or(1)
    }

    fn cover(&self) -> Drawing {
        let mut page = Drawing::new(self.width, self.height);
        let left = 1.6 * MARGIN;
        let room = self.width - 3.2 * MARGIN;
        let mut y = 170.0;
        let mut paragraph = |style: Type, text: &str, after: f32| {
            for line in style.wrap(text, room).iter().take(5) {
                page.text((left, y), 0.0, style, line);
                y += 1.45 * style.0;
            }
            y += after;
        };
        paragraph(Type(30.0, Weight::Bold, Colour::INK), &self.title, -14.0);
        let count = self.entries.len();
        paragraph(
            Type(13.0, Weight::Regular, Colour::MUTED),
            &format!("{count} puzzle{}", if count == 1 { "" } else { "s" }),
            40.0,
        );
        for (kind, name) in [("pipes", "Pipes"), ("pips", "Pips")] {
            let mut notes: Vec<&str> = Vec::new();
            for note in self
                .entries
                .iter()
                .filter(|entry| entry.puzzle.kind() == kind)
                .flat_map(|entry| rules(&entry.puzzle))
            {
                notes.extend((!notes.contains(&note)).then_some(note));
            }
            if !notes.is_empty() {
                paragraph(HEADING, &format!("The rules of {name}"), 2.0);
                notes.iter().for_each(|note| paragraph(BODY, note, 8.0));
                paragraph(BODY, "", 20.0);
            }
        }
        page
    }

    fn sheet(&self, solved: bool, first: usize, per_page: usize) -> Drawing {
        let mut page = Drawing::new(self.width, self.height);
        let top = if solved { MARGIN + 30.0 } else { MARGIN };
        if solved {
            page.text((MARGIN, MARGIN + 12.0), 0.0, HEADING, "Answers");
        }
        let (width, height) = self.slot(per_page, top);
        let columns = arrangement(per_page).0;
        for (nth, entry) in self.entries[first..].iter().take(per_page).enumerate() {
            let x = MARGIN + (nth % columns) as f32 * (width + GUTTER);
            let y = top + (nth / columns) as f32 * (height + GUTTER);
            let number = (first + nth + 1).to_string();
            let bold = Type(if solved { 10.0 } else { 13.0 }, Weight::Bold, Colour::INK);
            let name = entry.name.as_deref().map_or_else(|| heading(&entry.puzzle), printable);
            let caption =
                crate::caption::level(entry).map(|level| format!("{level} · ")).unwrap_or_default() + &name;
            page.text((x, y + 11.0), 0.0, bold, &number);
            page.text(
                (x + width, y + 11.0),
                1.0,
                NOTE,
                &NOTE.fit(&caption, width - bold.width(&number) - 8.0),
            );
            page.shape(Paint::Line(Colour::RULE, 0.6), |path| {
                line(path, (x, y + 17.0), (x + width, y + 17.0))
            });
            match picture::board(entry, solved, &View::default()) {
                Some(board) => {
                    let scale = Self::scale(&board, (width, height));
                    page.place(&board, (x + (width - scale * board.width) / 2.0, y + 26.0), scale);
                }
                None => page.text((x, y + 36.0), 0.0, NOTE, "No solution is known."),
            }
        }
        page
    }
}
