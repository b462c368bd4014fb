//! Distinguishes the remains of a damaged puzzle from a title, so that no puzzle is silently read as a title.

use super::error::quote;
use super::{ReadProblem, net, pattern, pipes_art, pipes_listing, pips_lines, save_file};

/// The format that a line resembles, when the line does not start a valid puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fragment {
    NetId,
    Task,
    Pips,
    /// Part of a JSON record or of a CSV row.
    Record,
    Drawing,
    Listing,
    SaveFile,
}

/// The length of the shortest task string that can be distinguished from a word.
const SHORTEST_TASK: usize = 9;
/// A line with this many plain words is a sentence, whatever else it holds.
const WORDS_IN_A_SENTENCE: usize = 3;

impl Fragment {
    /// What `text` looks like, with `next` as the line after it.
    pub fn of(text: &str, next: &str) -> Option<Self> {
        if (resembles_solution_heading(text) || is_mistyped_row(text)) && pipes_art::is_row(next) {
            return Some(Self::Drawing);
        }
        // Most titles, and most lines of a file that holds no puzzle, end here.
        if text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ') && !is_split_task(text, next) {
            return pips_lines::is_clearly_map_row(text).then_some(Self::Pips);
        }
        let record = pattern!(r#""(tiles|regions|dominoes|indices)"|^"\w+"\s*:|\[\s*[0-9]+\s*,\s*[0-9]+"#);
        Some(match text {
            _ if save_file::is_line(text) => Self::SaveFile,
            _ if pipes_listing::is_row(text) => Self::Listing,
            _ if has_id(text) || is_split_id(text, next) => Self::NetId,
            _ if pips_lines::is_clearly_pips_text(text) => Self::Pips,
            _ if record.is_match(text) => Self::Record,
            _ if is_drawn(text) => Self::Drawing,
            _ if has_task(text) || is_task_in_rows(text) || is_split_task(text, next) => Self::Task,
            _ if resembles_next(text, next) && net::is_id(next) => Self::NetId,
            _ if resembles_next(text, next) && net::is_task(next) => Self::Task,
            _ => return None,
        })
    }

    /// Whether consecutive lines of this kind all belong to one puzzle.
    pub fn spans_lines(self, text: &str) -> bool {
        match self {
            Self::NetId | Self::Task => false,
            Self::Record => !text.starts_with('{'),
            Self::Pips | Self::Drawing | Self::Listing | Self::SaveFile => true,
        }
    }

    pub fn problem(self, text: &str) -> ReadProblem {
        let description = match self {
            Self::NetId => "a Net ID, which needs a line to itself and a form such as 3x2:6a1ca8",
            Self::Task => "a task string, which needs a line to itself and only hex digits",
            Self::Pips => "part of a Pips puzzle, which needs a map, then its rules, then its dominoes",
            Self::Record => "part of a record, but no JSON or header of CSV leads to it",
            Self::Drawing => "part of a drawn board, but it does not fit one",
            Self::Listing => {
                "part of a listed board, which needs a heading above it with the size and the full name of the grid, such as Pipes 5x5 snubsquare"
            }
            Self::SaveFile => "part of a Net save file, but no whole one leads to it",
        };
        let message =
            format!("{} looks like {description}; if it is a title, put \"# name:\" before it", quote(text));
        let is_word = |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        let words = text.split(' ').map(|word| word.trim_matches(['(', ')', ',', '.', ':'])).filter(is_word);
        if words.count() >= WORDS_IN_A_SENTENCE {
            ReadProblem::NotAPuzzle(message)
        } else {
            ReadProblem::Syntax(message)
        }
    }
}

/// Whether a line holds a size with tiles after it, even with a typo in the size or the colon.
fn has_id(text: &str) -> bool {
    let whole = pattern!(r"(?i)[0-9]?[x×][0-9]+[wab0-9.]*(:|%3A)[0-9a-fvh]{2}|\w#[0-9]+x[0-9]");
    let bad_size = pattern!(r"(?i)(^|#)(.{0,3}[0-9].{0,4}|w?)(:|%3A)[0-9a-fvh]{4,}\W?$");
    let bad_colon = pattern!(r"(?i)([0-9]{1,4})[x×]([0-9]{1,4}?)w?.{1,3}?([0-9a-fvh]{4,})\b");
    // In `5x5 2025` the digits are too few to be the tiles.
    let fills_half = |parts: regex::Captures| {
        let area: usize = [&parts[1], &parts[2]].iter().map(|side| side.parse().unwrap_or(0)).product();
        2 * parts[3].len() >= area
    };
    whole.is_match(text) || bad_size.is_match(text) || bad_colon.captures_iter(text).any(fills_half)
}

/// Whether a line is all hex digits except for one typo, or holds a long run of hex digits that is not a number.
fn has_task(text: &str) -> bool {
    let is_run = |run: &str, shortest: usize| {
        run.len() >= shortest
            && run.bytes().all(|byte| byte.is_ascii_hexdigit())
            && run.contains(|c: char| c.is_ascii_digit())
            && run.contains(|c: char| c.is_ascii_alphabetic())
    };
    let mut runs = text.split(|c: char| !c.is_ascii_hexdigit());
    let has_one_typo = runs.clone().count() <= 2
        && text.chars().count() >= SHORTEST_TASK
        && !pattern!(r"^[A-Za-z]+ [0-9]+$|^(19|20)[0-9]{2}\W[0-9]{4}$").is_match(text);
    let in_script = pattern!(r#"\btask\s*=\s*['"]"#).is_match(text);
    in_script || has_one_typo || is_run(text, SHORTEST_TASK - 1) || runs.any(|run| is_run(run, SHORTEST_TASK))
}

/// Whether a line is a task string with a space after each row.
fn is_task_in_rows(text: &str) -> bool {
    let rows = text.split_whitespace();
    let side = rows.clone().count();
    let is_row = |row: &str| row.len() == side && row.bytes().all(|byte| byte.is_ascii_hexdigit());
    side * side >= SHORTEST_TASK && rows.clone().all(is_row)
}

/// Whether a line is a row of tiles, too many of which were typed in ASCII, such as `|` and `-`.
fn is_mistyped_row(text: &str) -> bool {
    let is_stroke = |symbol: char| pipes_art::is_box_drawing(symbol) || "|+-_. ".contains(symbol);
    let is_horizontal = |symbol: char| "─━═-_. ".contains(symbol);
    text.chars().all(is_stroke) && !text.chars().all(is_horizontal)
}

/// Whether a title says that its board wraps.
pub(super) fn mentions_wrapping(title: &str) -> bool {
    pattern!(r"(?i)\b(wrapp?ed|wraps|wrapping|torus)\b|[0-9]\W+wrap\b").is_match(title)
        && !pattern!(r"(?i)\b(no|not|non|without)\W+wrap").is_match(title)
}

/// Whether a line lists walls, or has corners and vertical strokes, which the underline of a heading lacks.
fn is_drawn(text: &str) -> bool {
    let is_vertical = |&symbol: &char| pipes_art::is_box_drawing(symbol) && !"─━═".contains(symbol);
    text.chars().filter(is_vertical).count() >= 2
        || pattern!(r"\([0-9]+, *[0-9]+\) *(north|south|east|west)").is_match(text)
}

/// Whether a line ends in a size, and the next holds its tiles.
fn is_split_id(text: &str, next: &str) -> bool {
    let has_tiles = pattern!(r"^:?[0-9a-fvh]*[0-9][0-9a-fvh]*\W?$").is_match(next) && !net::is_task(next);
    has_tiles && (has_id(&format!("{text} {next}")) || has_id(&format!("{text}{next}")))
}

/// Whether two lines of hex digits are not task strings separately, but may be a task string together.
fn is_split_task(text: &str, next: &str) -> bool {
    let is_hex = |line: &str| line.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hex(text) && is_hex(next) && !net::is_task(next) && has_task(&format!("{text}{next}"))
}

/// Whether a line that is too short to be judged alone has the same form as the puzzle under it, except for one
/// typo.
fn resembles_next(text: &str, next: &str) -> bool {
    let typos = text.chars().filter(|&c| !c.is_ascii_hexdigit() && !"x:wvh".contains(c)).count();
    let lengths = next.len().saturating_sub(1)..=next.len();
    let has_size = text.contains([':', 'x']);
    typos <= 1 && lengths.contains(&text.chars().count()) && (has_size || !next.contains(':'))
}

/// Whether a line is the heading `Solution`, perhaps misspelt. If that heading is misspelt or separated from its
/// board, the solution would be read as another puzzle.
fn resembles_solution_heading(text: &str) -> bool {
    const HEADING: &str = "Solution";
    let same = |(a, b): &(char, char)| a == b;
    let start = text.chars().zip(HEADING.chars()).take_while(same).count();
    let end = text.chars().rev().zip(HEADING.chars().rev()).take_while(same).count();
    text.chars().count() <= HEADING.len() + 1 && start + end + 1 >= HEADING.len() && text != "Solutions"
}
