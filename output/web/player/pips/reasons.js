// Reasons that are read straight off a Pips board, so they are true whatever order it was filled in.
import { breach, shortfall } from "./clues.js";
import { areAlike, dominoOn, withDomino } from "./state.js";

/** @import { Region } from "./grid.js" */
/** @import { PipsRules } from "./rules.js" */

export class PipsReasons {
  /** @param {PipsRules} rules @param {Words} words */
  constructor(rules, words) {
    this.rules = rules;
    this.grid = rules.grid;
    this.words = words;
  }

  /** Names a region by its clue, adding its badge's cell if another has that clue. @private @param {Region} region */
  regionName({ label, badges }) {
    const hasTwin = this.grid.regions.filter((other) => other.label === label).length > 1;
    return this.words.get(hasTwin ? "region-name-at" : "region-name", { clue: label, cell: this.grid.name(badges[0]) });
  }

  /**
   * The first of some regions that breaks its rule, or else that the tray cannot complete.
   * @param {State} state
   * @param {Region[]} regions
   * @returns {Passage | null}
   */
  failingRegion(state, regions) {
    const { rules } = this;
    const shown = rules.facesShown(state);
    const spare = rules.inTray(state).flatMap((domino) => rules.faces[domino]);
    spare.sort();
    for (const judge of [breach, shortfall]) {
      for (const region of regions) {
        const { id, number = 0 } = judge(region, shown, spare) ?? {};
        if (id) return { text: this.words.get(id, { region: this.regionName(region), number }), cells: region.cells };
      }
    }
    return null;
  }

  /** The smallest group of empty cells that dominoes cannot cover, being odd. @param {State} state @returns {Passage | null} */
  strandedCells(state) {
    const empty = this.grid.cells.filter((cell) => dominoOn(state, cell) < 0);
    const odd = this.grid.connectedParts(empty).filter((part) => part.length % 2 === 1);
    const [cells] = odd.sort((a, b) => a.length - b.length);
    if (!cells) return null;
    const values = { cell: this.grid.name(cells[0]), count: cells.length };
    return { text: this.words.get(cells.length === 1 ? "stranded-cell" : "stranded-cells", values), cells };
  }

  /** What is visibly wrong around some cells, or null. @param {State} state @param {number[]} cells */
  conflictAround(state, cells) {
    return this.failingRegion(state, this.grid.regionsOn(cells)) ?? this.strandedCells(state);
  }

  /**
   * Whether every other way to lay these dominoes on these pairs of cells is visibly wrong.
   * @private
   * @param {State} state
   * @param {Move} move
   * @param {number[]} dominoes
   * @param {number[][]} pairs
   */
  isOnlyWay(state, move, dominoes, pairs) {
    const placements = [...pairs, ...pairs.map((pair) => pair.toReversed())];
    return dominoes.every((domino) =>
      placements.every((placement) => {
        const after = withDomino(state, domino, placement);
        return this.rules.isMade(move, after) || this.conflictAround(after, placement);
      }),
    );
  }

  /**
   * Why a move must be made, if one of its cells or its domino has no other way; otherwise null.
   * @param {State} state A position in which the move's cells are empty, and its domino is in the tray.
   * @param {Move} move
   * @returns {{cell: number, passage: Passage} | null} The cell to look at, and the reason.
   */
  forMove(state, move) {
    const { rules, grid, words } = this;
    const isEmpty = (/** @type {number} */ cell) => cell >= 0 && dominoOn(state, cell) < 0;
    const pairsAt = (/** @type {number} */ cell) => grid.neighbours[cell].filter(isEmpty).map((other) => [cell, other]);
    const tray = rules.inTray(state);
    const own = tray.filter((domino) => areAlike(rules.faces[domino], move.shows))[0];
    for (const cell of move.cells.toSorted((a, b) => pairsAt(a).length - pairsAt(b).length)) {
      const pairs = pairsAt(cell);
      if (!this.isOnlyWay(state, move, tray, pairs)) continue;
      const cells = [...new Set([cell, ...grid.regionsOn(pairs.flat()).flatMap((region) => region.cells)])];
      const text = words.get(pairs.length === 1 ? "one-neighbour" : "one-cover", { cell: grid.name(cell) });
      return { cell, passage: { text, cells } };
    }
    const pairs = grid.cells.filter(isEmpty).flatMap(pairsAt);
    if (!this.isOnlyWay(state, move, [own], pairs)) return null;
    return { cell: move.cells[0], passage: { text: words.get("one-place", { domino: rules.name(own) }), cells: [] } };
  }
}
