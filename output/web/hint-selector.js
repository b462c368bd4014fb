// Chooses which hint to give, and judges a board for the Check button. A route is the list of moves that leads to one
// solution. Whatever is specific to Pipes or Pips is left to the `RouteMatcher` of each route.

const ONE_OF_SEVERAL = "This follows one of many solutions, and yours may be another.";

/** Decodes the routes that `play/hint.rs` compressed. @param {string} compressed @returns {Promise<Move[][]>} */
function decompressMoves(compressed) {
  const bytes = Uint8Array.from(atob(compressed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

class HintSelector {
  /** @param {Game} game @param {Move[][]} routes The moves to each solution that the page knows. */
  constructor(game, routes) {
    this.game = game;
    this.matchers = routes.map((moves) => game.routeMatcher(moves));
    /** Whether the page has a complete route to every solution, and so can detect every mistake. */
    this.knowsEverySolution =
      routes.flat().every((move) => move.forced) && game.isWon(this.matchers[0].solved(game.start));
  }

  /** The route that is nearest to what the player has done. @private @param {State} state */
  nearestRoute(state) {
    if (this.matchers.length === 1) return 0;
    const gaps = this.matchers.map((matcher, route) => {
      const faults = matcher.faults(state);
      const final = faults.filter((fault) => fault.isFinal).length;
      return { route, final, faults: faults.length, left: this.game.cellsChanged(state, matcher.solved(state)).length };
    });
    return gaps.sort((a, b) => a.final - b.final || a.faults - b.faults || a.left - b.left)[0].route;
  }

  /** @private @param {State} state */
  nearestMatcher(state) {
    return this.matchers[this.nearestRoute(state)];
  }

  /**
   * Chooses what the next hint is about: any mistakes, or else a move. Returns null if no move is left.
   * @param {State} state
   * @param {number} near The cell of the player's last move that no hint asked for, or -1.
   * @returns {Topic | null}
   */
  chooseTopic(state, near) {
    const route = this.nearestRoute(state);
    const faults = this.matchers[route].faults(state).filter((fault) => fault.isFinal);
    if (faults.length > 0) return { faults: faults.map((fault) => fault.id) };
    const move = this.matchers[route].nextMove(state, near);
    return move < 0 ? null : { route, move };
  }

  /** The hint for a topic, or null once the player has carried it out. @param {Topic} topic @param {State} state */
  hintFor(topic, state) {
    if ("faults" in topic) {
      const left = this.remaining(topic.faults, state).filter((fault) => fault.isFinal);
      return left.length > 0 ? this.nearestMatcher(state).mistakeHint(left, state) : null;
    }
    const hint = this.matchers[topic.route]?.moveHint(topic.move, state) ?? null;
    if (hint?.move?.forced === false) hint.notice = `${ONE_OF_SEVERAL} ${hint.notice}`.trim();
    return hint;
  }

  /** The faults with these ids that are still on the board. @param {string[]} ids @param {State} state */
  remaining(ids, state) {
    const wanted = new Set(ids);
    const faults = wanted.size > 0 ? this.nearestMatcher(state).faults(state) : [];
    return faults.filter((fault) => wanted.has(fault.id));
  }

  /** @param {State} state */
  check(state) {
    const matcher = this.nearestMatcher(state);
    const faults = matcher.faults(state);
    const isConclusive = faults.length > 0 || this.knowsEverySolution;
    const partly = "No mistake was found. This puzzle has many solutions, so only what they share was checked.";
    const against = faults.length > 0 && this.matchers.length > 1 ? " That is by the nearest of its solutions." : "";
    return { faults, verdict: isConclusive ? matcher.checkMessage(faults.length) + against : partly };
  }
}
