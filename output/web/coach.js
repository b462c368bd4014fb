// Chooses the hint to give, and judges a board for Check. What is particular to a game is left to its advisor.

const ONE_OF_SEVERAL = "This follows one of many solutions, and yours may be another.";

/** Reads the moves that `play/hint.rs` packed. @param {string} packed @returns {Promise<Move[][]>} */
function unpackMoves(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

class Coach {
  /** @param {Game} game @param {Move[][]} routes The moves to each solution that the page knows. */
  constructor(game, routes) {
    this.game = game;
    this.advisors = routes.map((moves) => game.advisor(moves));
    /** Whether every mistake can be told, as it can when there is a whole route to every solution. */
    this.knowsAll = routes.flat().every((move) => move.forced) && game.isWon(this.advisors[0].solved(game.start));
  }

  /** The route that is nearest to what the player has done. @private @param {State} state */
  route(state) {
    if (this.advisors.length === 1) return 0;
    const gaps = this.advisors.map((advisor, route) => {
      const faults = advisor.faults(state);
      const final = faults.filter((fault) => fault.isFinal).length;
      return { route, final, faults: faults.length, left: this.game.cellsChanged(state, advisor.solved(state)).length };
    });
    return gaps.sort((a, b) => a.final - b.final || a.faults - b.faults || a.left - b.left)[0].route;
  }

  /** @private @param {State} state */
  advisor(state) {
    return this.advisors[this.route(state)];
  }

  /**
   * A mistake if there is one, and otherwise a move; null if the moves have run out.
   * @param {State} state
   * @param {number} near The cell where the player last moved of their own accord, or -1.
   * @returns {Topic | null}
   */
  topic(state, near) {
    const route = this.route(state);
    const faults = this.advisors[route].faults(state).filter((fault) => fault.isFinal);
    if (faults.length > 0) return { faults: faults.map((fault) => fault.id) };
    const move = this.advisors[route].nextMove(state, near);
    return move < 0 ? null : { route, move };
  }

  /** The hint on a topic, or null once it has been carried out. @param {Topic} topic @param {State} state */
  advice(topic, state) {
    if ("faults" in topic) {
      const left = this.remaining(topic.faults, state).filter((fault) => fault.isFinal);
      return left.length > 0 ? this.advisor(state).objection(left, state) : null;
    }
    const lesson = this.advisors[topic.route]?.lesson(topic.move, state) ?? null;
    if (lesson?.move?.forced === false) lesson.notice = `${ONE_OF_SEVERAL} ${lesson.notice}`.trim();
    return lesson;
  }

  /** Those of some faults that are still on the board. @param {string[]} ids @param {State} state */
  remaining(ids, state) {
    const wanted = new Set(ids);
    const faults = wanted.size > 0 ? this.advisor(state).faults(state) : [];
    return faults.filter((fault) => wanted.has(fault.id));
  }

  /** @param {State} state */
  check(state) {
    const advisor = this.advisor(state);
    const faults = advisor.faults(state);
    const canVouch = faults.length > 0 || this.knowsAll;
    const partly = "No mistake was found. This puzzle has many solutions, so only what they share was checked.";
    const against = faults.length > 0 && this.advisors.length > 1 ? " That is by the nearest of its solutions." : "";
    return { faults, verdict: canVouch ? advisor.report(faults.length) + against : partly };
  }
}
