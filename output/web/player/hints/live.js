// Hints and checks from the engine, which works them out for the board as it stands.
import { PlayerError } from "../words.js";
import { RecordedAdviser } from "./recorded.js";

/** @import { Engine } from "./engine.js" */

/** On a puzzle with several solutions, Check tries this many of the pieces at fault by themselves. */
const MAX_PIECES_TRIED_ALONE = 20;

/** @implements {Adviser} */
export class LiveAdviser {
  /** @param {Engine} engine @param {Game} game @param {PuzzleRecord} record @param {string} lang */
  constructor(engine, game, record, lang) {
    this.engine = engine;
    this.game = game;
    this.rules = game.rules;
    this.record = record;
    this.lang = lang;
    /** @type {string | null} */
    this.verdict = null;
  }

  /** @param {State} state @param {Preference} preference */
  hint(state, preference) {
    return this.hintFromEngine(state).catch((error) => this.fallback(error).hint(state, preference));
  }

  /** @param {State} state */
  check(state) {
    return this.checkByEngine(state).catch((error) => this.fallback(error).check(state));
  }

  /** Where the engine cannot run, a stored solution still gives moves and checks. @private @param {unknown} error */
  fallback(error) {
    const isUnavailable = error instanceof PlayerError && error.id === "no-engine";
    const adviser = isUnavailable && RecordedAdviser.ofSolution(this.game, this.record);
    if (!adviser) throw error;
    return adviser;
  }

  /** @private @param {"hint" | "verify"} job @param {State} state @param {number[]} pieces */
  ask(job, state, pieces) {
    return this.engine.ask(job, { record: this.record, answer: this.rules.answer(state, pieces), lang: this.lang });
  }

  /** @private @param {Coordinates[]} coordinates */
  cells(coordinates) {
    return coordinates.map((at) => this.rules.cellAt(at)).filter((cell) => cell >= 0);
  }

  /** @private @param {State} state @param {number[]} pieces @param {Coordinates[]} coordinates */
  piecesOn(state, pieces, coordinates) {
    const cells = new Set(this.cells(coordinates));
    return pieces.filter((piece) => this.rules.cellsOf(state, piece).some((cell) => cells.has(cell)));
  }

  /** Those of some pieces without which the rest can be completed. @private @param {State} state @param {number[]} pieces */
  async piecesAtFault(state, pieces) {
    const { result, cells } = await this.ask("verify", state, pieces);
    if (result === "unknown") throw new PlayerError("out-of-budget");
    const atFault = this.piecesOn(state, pieces, cells);
    if (result === "wrong" && atFault.length === 0) throw new PlayerError("unsolvable");
    return atFault;
  }

  /**
   * The pieces to ask for a hint about. Only a committed piece is called a mistake. If there is none, the hint builds
   * on all the known pieces that are right.
   * @private
   * @param {State} state
   */
  async piecesForHint(state) {
    const known = this.rules.knownPieces(state);
    const committed = known.filter((piece) => this.rules.isCommitted(state, piece));
    if (known.length === committed.length) return committed;
    const atFault = new Set(await this.piecesAtFault(state, known));
    return committed.some((piece) => atFault.has(piece)) ? committed : known.filter((piece) => !atFault.has(piece));
  }

  /** @private @param {State} state @returns {Promise<Hint | null>} */
  async hintFromEngine(state) {
    const { rules } = this;
    const pieces = await this.piecesForHint(state);
    const hint = await this.ask("hint", state, pieces);
    if (hint.type === "solved") return null;
    const passage = (/** @type {{text: string, cells: Coordinates[]}} */ { text, cells }) => ({
      text,
      cells: this.cells(cells),
    });
    const explanation = { nudge: passage(hint.nudge), passages: hint.passages.map(passage), headline: hint.headline };
    if (hint.type === "mistake") {
      const wrongPieces = this.piecesOn(state, pieces, hint.cells);
      return { ...explanation, wrongPieces, after: rules.withoutPieces(state, wrongPieces) };
    }
    const moves = this.cells(hint.cells).map((cell) => rules.moveIn(hint.answer, [cell]));
    return { ...explanation, move: moves[0], wrongPieces: [], after: rules.withMove(state, moves[0]) };
  }

  /** @private @param {State} state @returns {Promise<Findings>} */
  async checkByEngine(state) {
    const atFault = await this.piecesAtFault(state, this.rules.playedPieces(state));
    // A record's level does not prove that it is unique, since the record may have been edited by hand.
    this.verdict ??= await this.engine.ask("verdict", { record: this.record });
    if (this.verdict === "unique") return { wrong: atFault, clashing: [], isComplete: true };
    // A piece at fault may still be in another solution, and then it is only in conflict with the rest.
    const wrong = [];
    for (const piece of atFault.slice(0, MAX_PIECES_TRIED_ALONE))
      wrong.push(...(await this.piecesAtFault(state, [piece])));
    return { wrong, clashing: wrong.length > 0 ? [] : atFault, isComplete: true };
  }
}
