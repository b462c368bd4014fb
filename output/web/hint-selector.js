// Chooses the hint to give, and judges a board for Check. What is particular to a game is left to its advisor.

const ONE_OF_SEVERAL = "This follows one of many solutions, and yours may be another.";

/** Reads the moves that `play/hint.rs` packed. @param {string} compressed @returns {Promise<Move[][]>} */
function decompressMoves(compressed) {
  const bytes = Uint8Array.from(atob(compressed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

class HintSelector {
  /** @param {Game} game @param {Move[][]} routes The moves to each solution that the page knows. */
  constructor(game, routes) {
    this.game = game;
    this.matchers = routes.map((moves) => game.routeMatcher(moves));
    /** Whether every mistake can be told, as it can when there is a whole route to every solution. */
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
   * A mistake if there is one, and otherwise a move; null if the moves have run out.
   * @param {State} state
   * @param {number} near The cell where the player last moved of their own accord, or -1.
   * @returns {Topic | null}
   */
  chooseTopic(state, near) {
    const route = this.nearestRoute(state);
    const faults = this.matchers[route].faults(state).filter((fault) => fault.isFinal);
    if (faults.length > 0) return { faults: faults.map((fault) => fault.id) };
    const move = this.matchers[route].nextMove(state, near);
    return move < 0 ? null : { route, move };
  }

  /** The hint on a topic, or null once it has been carried out. @param {Topic} topic @param {State} state */
  hintFor(topic, state) {
    if ("faults" in topic) {
      const left = this.remaining(topic.faults, state).filter((fault) => fault.isFinal);
      return left.length > 0 ? this.nearestMatcher(state).mistakeHint(left, state) : null;
    }
    const hint = this.matchers[topic.route]?.moveHint(topic.move, state) ?? null;
    if (hint?.move?.forced === false) hint.notice = `${ONE_OF_SEVERAL} ${hint.notice}`.trim();
    return hint;
  }

  /** Those of some faults that are still on the board. @param {string[]} ids @param {State} state */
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
