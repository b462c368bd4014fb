// Compares a Pips position with the moves of one route, to find mistakes and choose hints.
//
// A recorded explanation speaks of what is left in the tray and of what each region still needs, so it is used only
// if exactly the earlier moves have been made. On any other board a move gets a reason that is read off the board, or
// none. Dominoes of the same kind are interchangeable.
import { PipsReasons } from "./reasons.js";
import { areAlike, dominoOn, inTheWay, isPlaced, placementOf, withDomino } from "./state.js";

/** @import { PipsRules } from "./rules.js" */

/** More dominoes than this are counted in a headline, and not named. */
const MAX_NAMED_DOMINOES = 4;

/** @implements {RouteMatcher} */
export class PipsRouteMatcher {
  /** @param {PipsRules} rules @param {RecordedMove[]} moves @param {Words} words */
  constructor(rules, moves, words) {
    this.rules = rules;
    this.grid = rules.grid;
    this.moves = moves;
    this.forced = moves.filter((move) => move.forced);
    this.words = words;
    this.reasons = new PipsReasons(rules, words);
  }

  /** The laid dominoes that make none of these moves. @private @param {State} state @param {Move[]} moves */
  dominoesOutside(state, moves) {
    const making = moves.map((move) => this.rules.dominoMaking(move, state));
    return this.rules.playedPieces(state).filter((domino) => !making.includes(domino));
  }

  /** The board with one domino, and of the others only those that make forced moves. @private @param {State} state @param {number} domino */
  alone(state, domino) {
    const others = this.dominoesOutside(state, this.forced).filter((other) => other !== domino);
    return this.rules.withoutPieces(state, others);
  }

  /** @param {State} state */
  wrongPieces(state) {
    const { rules, forced } = this;
    return this.dominoesOutside(state, forced).filter((domino) => {
      const isAlike = (/** @type {number[]} */ faces) => areAlike(faces, rules.faces[domino]);
      const isNeededElsewhere =
        forced.filter(({ shows }) => isAlike(shows)).length === rules.faces.filter(isAlike).length;
      const isInTheWay = forced.some(({ cells }) => cells.some((cell) => dominoOn(state, cell) === domino));
      return isNeededElsewhere || isInTheWay || this.conflict(this.alone(state, domino), [domino]);
    });
  }

  /** @private @param {State} state @param {number[]} dominoes The ones to look around first. */
  conflict(state, dominoes) {
    const cells = dominoes.flatMap((domino) => placementOf(state, domino));
    return this.reasons.conflictAround(state, cells) ?? this.reasons.failingRegion(state, this.grid.regions);
  }

  /** A set of dominoes that visibly cannot all stay, from which none can be left out. @param {State} state */
  clashingPieces(state) {
    if (!this.conflict(state, [])) return [];
    let kept = state;
    for (const domino of this.dominoesOutside(state, this.forced)) {
      const without = this.rules.withoutPieces(kept, [domino]);
      if (this.conflict(without, [])) kept = without;
    }
    return this.dominoesOutside(kept, this.forced);
  }

  /** @param {State} state */
  movesLeft(state) {
    return this.moves.filter((move) => !this.rules.isMade(move, state)).length;
  }

  /** @private @param {RecordedMove} move @param {number} domino @param {number} cell @param {Passage[]} passages */
  explain(move, domino, cell, passages) {
    const { grid, words } = this;
    const [[first, second], [one, other]] = [move.shows, move.cells.map((cell) => grid.name(cell))];
    return {
      nudge: { text: words.get("look-at", { cell: grid.name(cell) }), cells: [cell] },
      passages,
      headline: words.get("lay", { domino: this.rules.name(domino), first, cell: one, second, other }),
    };
  }

  /** The move to give, and its explanation unless it has none. @private @param {State} state @param {Preference} preference */
  chooseMove(state, { cells }) {
    const { rules, moves } = this;
    const unmade = moves.filter((move) => !rules.isMade(move, state));
    const [next] = unmade;
    if (!next || this.dominoesOutside(state, moves).length > 0) return { move: next };
    const isInOrder = moves.indexOf(next) + unmade.length === moves.length;
    if (isInOrder && next.explanation) return { move: next, explanation: next.explanation };
    const showing = unmade.filter((move) => String(move.cells) === String(cells));
    for (const move of [...showing, ...unmade]) {
      const found = this.reasons.forMove(state, move);
      if (found)
        return { move, explanation: this.explain(move, rules.dominoFor(move, state), found.cell, [found.passage]) };
    }
    return { move: showing[0] ?? next };
  }

  /** @param {State} state @param {Preference} preference @returns {Hint | null} */
  moveHint(state, preference) {
    const { rules, words } = this;
    const { move, explanation } = this.chooseMove(state, preference);
    if (!move) return null;
    // The domino may have to come from the board, but never from another of the route's moves.
    const domino = rules.dominoFor(move, rules.withoutPieces(state, this.dominoesOutside(state, this.moves)));
    const displaced = [...inTheWay(state, domino, move.cells), ...(isPlaced(state, domino) ? [domino] : [])];
    const dominoes = words.list(displaced.map((other) => rules.name(other)));
    const notices = [move.forced ? "" : words.get("one-of-many"), dominoes && words.get("displaces", { dominoes })];
    return {
      ...(explanation ?? this.explain(move, domino, move.cells[0], [])),
      move,
      notice: notices.join(" ").trim(),
      wrongPieces: [],
      after: rules.withMove(state, move, domino),
    };
  }

  /** @param {State} state @param {Findings} findings @returns {Hint} */
  mistakeHint(state, { wrong, clashing }) {
    const { rules, grid, words } = this;
    // Of dominoes that only clash, taking back any one may be enough.
    const culprits = wrong.length > 0 ? wrong : clashing.slice(-1);
    const [first] = culprits;
    const cells = [...wrong, ...clashing].flatMap((domino) => placementOf(state, domino));
    const flipped = withDomino(state, first, placementOf(state, first).reverse());
    const isBackward = wrong.length === 1 && this.forced.some((move) => rules.dominoMaking(move, flipped) === first);
    const [row] = grid.coordinates[cells[0]];
    const inRow = grid.cells.filter((cell) => grid.coordinates[cell][0] === row);
    const unexplained = { text: words.get(wrong.length > 0 ? "in-no-solution" : "not-together"), cells };
    const dominoes = words.list(culprits.map((domino) => rules.name(domino)));
    const takeBack = culprits.length > MAX_NAMED_DOMINOES ? "take-back-many" : "take-back";
    return {
      nudge: { text: words.get("check-row", { row }), cells: inRow },
      passages: [this.conflict(state, [...wrong, ...clashing]) ?? unexplained],
      headline: words.get(isBackward ? "swap-ends" : takeBack, { dominoes, count: culprits.length }),
      wrongPieces: culprits,
      after: isBackward ? flipped : rules.withoutPieces(state, culprits),
    };
  }
}
