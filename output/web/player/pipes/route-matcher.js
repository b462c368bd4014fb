// Compares a Pipes position with the moves of one route, to find mistakes and choose hints.
//
// A recorded reason rests only on the settled tiles that it cites. So it is true of any board on which those are
// settled, and a move is hinted at only after its premises.
import { distance } from "../dom.js";
import { directionName } from "./status.js";

/** @import { PipesRules } from "./rules.js" */

/** A hint goes this much further from the player, about eight tiles, for a move with no missing premise. */
const MISSING_PREMISE_PENALTY = 320;

/** @implements {RouteMatcher} */
export class PipesRouteMatcher {
  /** @param {PipesRules} rules @param {RecordedMove[]} moves @param {Words} words */
  constructor(rules, moves, words) {
    this.rules = rules;
    this.grid = rules.grid;
    this.moves = moves;
    this.words = words;
    /** The number of each cell's move. */
    this.moveOn = new Map(moves.map(({ cells }, nth) => [cells[0], nth]));
  }

  /** @private @param {Move} move @param {State} state */
  liesRight({ cells, shows }, state) {
    return this.rules.tile(state, cells[0]) === shows[0];
  }

  /** @param {State} state */
  wrongPieces(state) {
    const contradicted = this.moves.filter((move) => move.forced && !this.liesRight(move, state));
    return contradicted.map(({ cells }) => cells[0]).filter((cell) => this.rules.isPlayed(state, cell));
  }

  /** The board shows its loops and islands by itself. */
  clashingPieces() {
    return [];
  }

  /** @param {State} state */
  movesLeft(state) {
    return this.moves.filter((move) => !this.liesRight(move, state)).length;
  }

  /** The earliest move that the nth rests on and that is not made, or -1. @private @param {number} nth @param {State} state */
  missingPremise(nth, state) {
    const premises = this.moves[nth].premises.flatMap((cell) => this.moveOn.get(cell) ?? []);
    const missing = premises.filter((premise) => premise < nth && !this.rules.isMade(this.moves[premise], state));
    return missing.length > 0 ? Math.min(...missing) : -1;
  }

  /** The move of the nearest tile that lies wrong, allowing for missing premises; or -1. @private @param {State} state @param {number} near */
  nearestMove(state, near) {
    const { moves, grid } = this;
    const wrong = [...moves.keys()].filter((nth) => !this.liesRight(moves[nth], state));
    const costs = wrong.map((nth) => {
      const gap = distance(grid.centres[moves[nth].cells[0]], grid.centres[near]);
      return gap + (this.missingPremise(nth, state) < 0 ? 0 : MISSING_PREMISE_PENALTY);
    });
    return wrong[costs.reduce((best, cost, nth) => (cost < costs[best] ? nth : best), 0)] ?? -1;
  }

  /** @private @param {State} state */
  moveInOrder(state) {
    const { moves, rules } = this;
    // A tile that lies right is worth a hint only for its reasons, and only if the player has not gone past it.
    const furthest = moves.findLastIndex((move) => this.liesRight(move, state) && rules.isPlayed(state, move.cells[0]));
    return moves.findIndex(
      (move, nth) => !this.liesRight(move, state) || (nth > furthest && move.explanation && !rules.isMade(move, state)),
    );
  }

  /** @private @param {State} state @param {Preference} preference */
  nextMove(state, { cells, near }) {
    let next = this.moveOn.get(cells[0]) ?? -1;
    if (next < 0 || this.rules.isMade(this.moves[next], state)) {
      const nearest = near < 0 ? -1 : this.nearestMove(state, near);
      // A move that is not forced picks one of several solutions, and may undo good work. It is only given in order.
      next = this.moves[nearest]?.forced ? nearest : this.moveInOrder(state);
    }
    for (let premise = next; premise >= 0; premise = this.missingPremise(premise, state)) next = premise;
    return this.moves[next];
  }

  /** The nudge and the move alone. @private @param {Move} move @returns {Explanation} */
  bareExplanation({ cells: [cell], shows: [tile] }) {
    const { grid, words } = this;
    const pipes = grid.edgesFromTop(cell).filter(({ side }) => tile & side.bit);
    const directions = words.list(pipes.map((edge) => directionName(grid, edge, words)));
    const nudge = { text: words.get("look-at", { cell: grid.name(cell) }), cells: [cell] };
    return { nudge, passages: [], headline: words.get("set-tile", { cell: grid.name(cell), directions }) };
  }

  /** @param {State} state @param {Preference} preference @returns {Hint | null} */
  moveHint(state, preference) {
    const move = this.nextMove(state, preference);
    if (!move) return null;
    const notice = move.forced ? "" : this.words.get("one-of-many");
    const after = this.rules.withMove(state, move);
    return { ...(move.explanation ?? this.bareExplanation(move)), move, notice, wrongPieces: [], after };
  }

  /** How a tile conflicts with a border, a wall or a settled neighbour. @private @param {number} cell @param {State} state */
  visibleConflict(cell, state) {
    const { grid, words } = this;
    for (const { side, neighbour, hasWall } of grid.edges[cell]) {
      const hasPipe = Boolean(state[cell] & side.bit);
      if (neighbour < 0 && hasPipe) {
        return { text: words.get(hasWall ? "points-at-wall" : "points-out", { cell: grid.name(cell) }), cells: [cell] };
      }
      const move = this.moves[this.moveOn.get(neighbour) ?? -1];
      if (!move?.forced || !this.rules.isMade(move, state) || hasPipe === Boolean(state[neighbour] & side.back))
        continue;
      const names = { cell: grid.name(cell), neighbour: grid.name(neighbour) };
      return { text: words.get(hasPipe ? "points-at-no-pipe" : "misses-pipe", names), cells: [cell, neighbour] };
    }
    return null;
  }

  /** @private @param {number[]} wrong @param {State} state @returns {Passage[]} */
  whyWrong(wrong, state) {
    for (const cell of wrong) {
      const conflict = this.visibleConflict(cell, state);
      if (conflict) return [conflict];
    }
    const ready = wrong
      .flatMap((cell) => this.moveOn.get(cell) ?? [])
      .find((nth) => this.missingPremise(nth, state) < 0);
    const explanation = this.moves[ready ?? -1]?.explanation;
    if (!explanation) return [{ text: this.words.get("in-no-solution"), cells: wrong }];
    const { nudge, passages, headline } = explanation;
    return [nudge, ...passages, { text: headline, cells: this.moves[ready ?? -1].cells }];
  }

  /** @param {State} state @param {Findings} findings @returns {Hint} */
  mistakeHint(state, { wrong, clashing }) {
    const { grid, words } = this;
    const cells = [...wrong, ...clashing];
    const [row] = grid.coordinates(cells[0]);
    const inRow = grid.cells.filter((cell) => grid.coordinates(cell)[0] === row);
    return {
      nudge: { text: words.get("check-row", { row }), cells: inRow },
      passages: wrong.length > 0 ? this.whyWrong(wrong, state) : [{ text: words.get("not-together"), cells }],
      headline:
        cells.length === 1
          ? words.get("unlock-one", { cell: grid.name(cells[0]) })
          : words.get("unlock-several", { count: cells.length }),
      wrongPieces: cells,
      after: this.rules.withoutPieces(state, cells),
    };
  }
}
