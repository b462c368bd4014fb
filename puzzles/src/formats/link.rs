//! Links to a game of Net, as browsers, mail programs and the Android app write them.

use super::error::quote;
use super::{ReadProblem, pattern};

/// The other games in Simon Tatham's collection. Some of their IDs look like Net IDs.
const OTHER_GAMES: &str = "blackbox bridges cube dominosa fifteen filling flip flood galaxies guess inertia \
    keen lightup loopy magnets map mines mosaic netslide palisade pattern pearl pegs range rect samegame \
    signpost singles sixteen slant solo tents towers tracks twiddle undead unequal unruly untangle";

/// Whether a line is a link and nothing else.
pub(super) fn is_link(text: &str) -> bool {
    text.contains([':', '/', '#'])
        && pattern!(r"(?i)^[<(\[]?(sgtpuzzles:|[a-z]+://|[\w./~-]*\w\.[a-z]{2,}[/#])\S*$").is_match(text)
}

/// The ID in a link, still percent-encoded.
pub(super) fn id_in(link: &str) -> Result<&str, ReadProblem> {
    let link = link.trim_matches(['<', '>', '(', ')', '[', ']', '.', ',']);
    let app = pattern!(r"(?i)^sgtpuzzles:(?://)?(\w+):(.*)$").captures(link);
    let parts = app.or_else(|| pattern!(r"(\w*)(?:\.\w+)?/?(?:\?[^#]*)?#(.*)$").captures(link));
    let (_, [game, id]) = parts.map_or(("", ["", ""]), |parts| parts.extract());
    if OTHER_GAMES.split(' ').any(|other| other.eq_ignore_ascii_case(game)) {
        return Err(other_game(&(game[..1].to_uppercase() + &game[1..].to_lowercase())));
    }
    if game.eq_ignore_ascii_case("net") || pattern!("(?i)^[0-9]+(x[0-9]|w?(:|%3A))").is_match(id) {
        return Ok(id);
    }
    Err(ReadProblem::NotAPuzzle(format!(
        "the link {} holds no puzzle: a Net link ends in an ID, as in net.html#3x2:6a1ca8",
        quote(link)
    )))
}

pub(super) fn other_game(name: &str) -> ReadProblem {
    ReadProblem::Unsupported(format!(
        "this is a game of {name}; of Simon Tatham's puzzles, only Net is Pipes"
    ))
}
