//! The player's modules, joined into one script so that making a page needs no JavaScript bundler.

macro_rules! player_files {
    ($($name:literal),* $(,)?) => { concat!($(include_str!(concat!("../../web/player/", $name))),*) };
}

pub(super) const STYLES: &str = player_files!("theme.css", "player.css", "pipes/pipes.css", "pips/pips.css");

/// Once joined, the modules share one scope, so no two may have the same top-level name. `page.js` starts the
/// player, so it is last.
const MODULES: &str = player_files!(
    "dom.js",
    "words.js",
    "storage.js",
    "clock.js",
    "saves.js",
    "progress.js",
    "results.js",
    "presses.js",
    "keys.js",
    "camera.js",
    "cell-grid.js",
    "pipes/grid.js",
    "pipes/network.js",
    "pipes/rules.js",
    "pipes/status.js",
    "pipes/drawing.js",
    "pipes/route-matcher.js",
    "pipes/game.js",
    "pips/grid.js",
    "pips/state.js",
    "pips/clues.js",
    "pips/rules.js",
    "pips/placing.js",
    "pips/domino.js",
    "pips/drawing.js",
    "pips/tray.js",
    "pips/drag.js",
    "pips/descriptions.js",
    "pips/reasons.js",
    "pips/route-matcher.js",
    "pips/game.js",
    "hints/recorded.js",
    "hints/engine.js",
    "hints/live.js",
    "hints/open-hint.js",
    "session.js",
    "message.js",
    "view.js",
    "pack.js",
    "help.js",
    "celebration.js",
    "player.js",
    "element.js",
    "page.js",
);

/// The modules as one, without their imports of each other. Each import must be on one line.
pub(super) fn script() -> String {
    MODULES.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect()
}
