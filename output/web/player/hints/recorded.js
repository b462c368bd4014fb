// Hints and checks without the engine, from routes. A route is the list of moves that leads to one solution. Whatever
// is specific to Pipes or Pips is left to the `RouteMatcher` of each route.
import { PlayerError } from "../words.js";

/** @implements {Adviser} */
export class RecordedAdviser {
  /** @param {Game} game @param {() => Promise<RecordedMove[][]>} loadRoutes */
  constructor(game, loadRoutes) {
    this.game = game;
    this.loadRoutes = loadRoutes;
    /** @type {Promise<{matchers: RouteMatcher[], isComplete: boolean}> | undefined} */
    this.loaded = undefined;
  }

  /** Uses the routes that `play/hint.rs` compressed. @param {Game} game @param {string} compressed */
  static ofPage(game, compressed) {
    return new RecordedAdviser(game, async () => {
      if (typeof DecompressionStream === "undefined") throw new PlayerError("no-decompression");
      const bytes = Uint8Array.from(atob(compressed), (character) => character.charCodeAt(0));
      return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
    });
  }

  /** Uses a record's stored solution, if that is right. Only a graded puzzle is known to have no other. @param {Game} game @param {PuzzleRecord} record */
  static ofSolution(game, { solution, level }) {
    const { rules } = game;
    const moves = rules.movesOf(solution ?? []).map((move) => ({ ...move, forced: Boolean(level), premises: [] }));
    return solution && solves(rules, moves) ? new RecordedAdviser(game, async () => [moves]) : null;
  }

  /** @private */
  load() {
    return (this.loaded ??= this.loadRoutes().then((routes) => ({
      matchers: routes.map((moves) => this.game.routeMatcher(moves)),
      // With a whole route to every solution, every mistake can be found.
      isComplete: routes.flat().every((move) => move.forced) && solves(this.game.rules, routes[0]),
    })));
  }

  /**
   * Judges some of the pieces against every route, and finds the route that is nearest to the position.
   * @private
   * @param {State} state
   * @param {(piece: number) => boolean} isJudged
   */
  async judge(state, isJudged) {
    const { matchers, isComplete } = await this.load();
    const routes = matchers.map((matcher) => {
      const all = matcher.wrongPieces(state);
      return { matcher, against: new Set(all.filter(isJudged)), all, left: matcher.movesLeft(state) };
    });
    routes.sort((a, b) => a.against.size - b.against.size || a.all.length - b.all.length || a.left - b.left);
    const [{ matcher, against }] = routes;
    const wrong = [...against].filter((piece) => routes.every((route) => route.against.has(piece)));
    const clashing = wrong.length > 0 ? [] : [...against, ...(against.size > 0 ? [] : matcher.clashingPieces(state))];
    return { matcher, findings: { wrong, clashing, isComplete } };
  }

  /** @param {State} state @param {Preference} preference */
  async hint(state, preference) {
    const { matcher, findings } = await this.judge(state, (piece) => this.game.rules.isCommitted(state, piece));
    const hasMistake = findings.wrong.length + findings.clashing.length > 0;
    return hasMistake ? matcher.mistakeHint(state, findings) : matcher.moveHint(state, preference);
  }

  /** @param {State} state */
  async check(state) {
    return (await this.judge(state, () => true)).findings;
  }
}

/** @param {Rules} rules @param {Move[]} moves */
function solves(rules, moves) {
  return rules.isWon(moves.reduce((state, move) => rules.withMove(state, move), rules.start));
}
