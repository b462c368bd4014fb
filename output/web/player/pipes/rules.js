// The rules of Pipes. The state has a number for each cell: its tile in the low bits, and above those the player's
// lock and edge marks, and whether the player has ever turned it.
import { traceNetworks } from "./network.js";

/** @import { Edge, PipesGrid } from "./grid.js" */

/** How far a side's bit is shifted to mark its edge as having a pipe, or as having none. */
const MARK_SHIFT = { pipe: 9, blocked: 17 };
/** A tile can be turned back to how the scramble left it, so its rotation does not tell that it was turned. */
const TURNED = 1 << 25;

/** @implements {Rules} */
export class PipesRules {
  /** @param {PipesGrid} grid @param {Lattice} lattice */
  constructor(grid, lattice) {
    this.grid = grid;
    this.start = grid.tiles;
    /** The bit of a lock: 64, or the next bit if a side uses that one. */
    this.lock = Math.max(64, ...lattice.unit.flatMap(({ sides }) => sides.map(({ bit }) => 2 * bit)));
  }

  /** @param {State} state @param {number} cell */
  tile(state, cell) {
    return state[cell] & (this.lock - 1);
  }

  /** @param {State} state @param {number} cell */
  isLocked(state, cell) {
    return Boolean(state[cell] & this.lock);
  }

  /** Whether the player has turned or locked a tile. @param {State} state @param {number} cell */
  isPlayed(state, cell) {
    return Boolean(state[cell] & (TURNED | this.lock)) || this.tile(state, cell) !== this.start[cell];
  }

  /** Whether a tile's pipe on an edge meets its neighbour's. @param {State} state @param {number} cell @param {Edge} edge */
  isJoined(state, cell, { side, neighbour }) {
    return Boolean(state[cell] & side.bit) && neighbour >= 0 && Boolean(state[neighbour] & side.back);
  }

  /**
   * Whether a hint may count a tile as settled, if it is right: it is played, it cannot turn, or the player has
   * worked round it and joined up all its pipes.
   * @param {State} state
   * @param {number} cell
   */
  isKnown(state, cell) {
    const tile = this.tile(state, cell);
    if (this.isPlayed(state, cell) || this.grid.turned(cell, tile) === tile) return true;
    const pipes = this.grid.edges[cell].filter(({ side }) => tile & side.bit);
    const isJoinedUp = pipes.every((edge) => this.isJoined(state, cell, edge));
    return isJoinedUp && pipes.some(({ neighbour }) => this.isPlayed(state, neighbour));
  }

  /** @param {State} state @param {number} cell @param {number} tile */
  withTile(state, cell, tile) {
    return state.with(cell, (state[cell] & ~(this.lock - 1)) | tile | TURNED);
  }

  /** @param {State} state @param {number} cell */
  withLockToggled(state, cell) {
    return state.with(cell, state[cell] ^ this.lock);
  }

  /** @param {State} state @param {number} cell @param {Edge} edge */
  edgeMark(state, cell, { side }) {
    if (state[cell] & (side.bit << MARK_SHIFT.blocked)) return "blocked";
    return state[cell] & (side.bit << MARK_SHIFT.pipe) ? "pipe" : null;
  }

  /** Takes an edge from no mark to blocked, to a pipe, and back. @param {State} state @param {number} cell @param {Edge} edge */
  withNextEdgeMark(state, cell, edge) {
    const mark = this.edgeMark(state, cell, edge);
    const toggled = (/** @type {number} */ bit) =>
      (mark === "pipe" ? 0 : bit << MARK_SHIFT.blocked) | (mark ? bit << MARK_SHIFT.pipe : 0);
    const next = [...state];
    next[cell] ^= toggled(edge.side.bit);
    next[edge.neighbour] ^= toggled(edge.side.back);
    return next;
  }

  /** @param {State} state */
  isWon(state) {
    return traceNetworks(this.grid, state).isSolved;
  }

  /** @param {State} before @param {State} after */
  movedPieces(before, after) {
    return this.grid.cells.filter((cell) => this.tile(before, cell) !== this.tile(after, cell));
  }

  /** @param {State} state @param {number} cell */
  positionOf(state, cell) {
    return [this.tile(state, cell)];
  }

  /** @param {State} _ @param {number} cell */
  cellsOf(_, cell) {
    return [cell];
  }

  /** @param {number} cell @param {number[]} from @param {number[]} to */
  distance(cell, [from], [to]) {
    return Math.abs(this.grid.turnsBetween(cell, from, to));
  }

  /** @param {Coordinates} coordinates */
  cellAt(coordinates) {
    return this.grid.cellAt(coordinates);
  }

  /** @param {number} cell */
  cellName(cell) {
    return this.grid.name(cell);
  }

  /** @param {Move} move @param {State} state */
  isMade({ cells: [cell], shows: [tile] }, state) {
    return this.tile(state, cell) === tile && this.isKnown(state, cell);
  }

  /** @param {State} state */
  playedPieces(state) {
    return this.grid.cells.filter((cell) => this.isPlayed(state, cell));
  }

  /** A tile that is not locked may be on its way round. @param {State} state @param {number} cell */
  isCommitted(state, cell) {
    return this.isLocked(state, cell);
  }

  /** @param {State} state */
  knownPieces(state) {
    return this.grid.cells.filter((cell) => this.isKnown(state, cell));
  }

  /** @param {State} state @param {number[]} cells */
  answer(state, cells) {
    /** @type {Answer} */
    const answer = state.map(() => null);
    for (const cell of cells) answer[cell] = this.tile(state, cell);
    return answer;
  }

  /** @param {Answer} answer @param {number[]} cells */
  moveIn(answer, [cell]) {
    return { cells: [cell], shows: [Number(answer[cell])] };
  }

  /** @param {Answer} solution */
  movesOf(solution) {
    return this.grid.cells.map((cell) => this.moveIn(solution, [cell]));
  }

  /** Turns a tile and locks it. @param {State} state @param {Move} move */
  withMove(state, { cells: [cell], shows: [tile] }) {
    const next = this.withTile(state, cell, tile);
    next[cell] |= this.lock;
    return next;
  }

  /** Unlocks some tiles. @param {State} state @param {number[]} cells */
  withoutPieces(state, cells) {
    const next = [...state];
    for (const cell of cells) next[cell] &= ~this.lock;
    return next;
  }
}
