// The rules of Pips, and what a move does to the state.
import { breach } from "./clues.js";
import { areAlike, dominoOn, IN_TRAY, isPlaced, placementOf, withDomino } from "./state.js";

/** @import { PipsGrid } from "./grid.js" */

/** @implements {Rules} */
export class PipsRules {
  /** @param {PipsGrid} grid @param {number[][]} faces The two faces of each domino. */
  constructor(grid, faces) {
    this.grid = grid;
    this.faces = faces;
    this.dominoes = [...faces.keys()];
    this.start = faces.flatMap(() => IN_TRAY);
  }

  /** A domino as hints write it, such as `[2|5]`. @param {number} domino */
  name(domino) {
    return `[${this.faces[domino].join("|")}]`;
  }

  /** The number on each covered cell. @param {State} state @returns {Map<number, number>} */
  facesShown(state) {
    return new Map(state.flatMap((cell, half) => (cell < 0 ? [] : [[cell, this.faces[half >> 1][half & 1]]])));
  }

  /** @param {State} state */
  inTray(state) {
    return this.dominoes.filter((domino) => !isPlaced(state, domino));
  }

  /** The domino that lies as a move requires, or -1. @param {Move} move @param {State} state */
  dominoMaking({ cells, shows }, state) {
    const halves = cells.map((cell) => state.indexOf(cell));
    const domino = halves[0] >> 1;
    const fits = (/** @type {number} */ half, /** @type {number} */ nth) =>
      half >> 1 === domino && this.faces[domino][half & 1] === shows[nth];
    return domino >= 0 && halves.every(fits) ? domino : -1;
  }

  /** A move's cells, in the order of a domino's halves. @param {number} domino @param {Move} move */
  placementFor(domino, { cells, shows }) {
    return this.faces[domino][0] === shows[0] ? cells : cells.toReversed();
  }

  /** The domino to make a move with: one that is on its cells already, or else in the tray. @param {Move} move @param {State} state */
  dominoFor(move, state) {
    const alike = this.dominoes.filter((domino) => areAlike(this.faces[domino], move.shows));
    const isThere = (/** @type {number} */ domino) => move.cells.every((cell) => dominoOn(state, cell) === domino);
    return alike.find(isThere) ?? alike.find((domino) => !isPlaced(state, domino)) ?? alike[0];
  }

  /** @param {State} state */
  isWon(state) {
    const shown = this.facesShown(state);
    return shown.size === this.grid.cells.length && !this.grid.regions.some((region) => breach(region, shown));
  }

  /** @param {State} before @param {State} after */
  movedPieces(before, after) {
    return this.dominoes.filter((domino) => String(placementOf(before, domino)) !== String(placementOf(after, domino)));
  }

  /** @param {State} state @param {number} domino */
  positionOf(state, domino) {
    return placementOf(state, domino);
  }

  /** @param {State} state @param {number} domino */
  cellsOf(state, domino) {
    return isPlaced(state, domino) ? placementOf(state, domino) : [];
  }

  /** @param {number} _ @param {number[]} from @param {number[]} to */
  distance(_, from, to) {
    return String(from) === String(to) ? 0 : 1;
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
  isMade(move, state) {
    return this.dominoMaking(move, state) >= 0;
  }

  /** @param {State} state */
  playedPieces(state) {
    return this.dominoes.filter((domino) => isPlaced(state, domino));
  }

  isCommitted() {
    return true;
  }

  /** @param {State} state */
  knownPieces(state) {
    return this.playedPieces(state);
  }

  /** @param {State} state @param {number[]} dominoes */
  answer(state, dominoes) {
    const coordinates = (/** @type {number} */ cell) => this.grid.coordinates[cell];
    return this.dominoes.map((own) => (dominoes.includes(own) ? placementOf(state, own).map(coordinates) : null));
  }

  /** @param {Answer} answer @param {number[]} cells */
  moveIn(answer, cells) {
    return this.movesOf(answer).filter((move) => move.cells.includes(cells[0]))[0];
  }

  /** @param {Answer} solution */
  movesOf(solution) {
    return solution.flatMap((placement, domino) =>
      Array.isArray(placement) ? [{ cells: placement.map((at) => this.cellAt(at)), shows: this.faces[domino] }] : [],
    );
  }

  /** @param {State} state @param {Move} move */
  withMove(state, move, domino = this.dominoFor(move, state)) {
    return withDomino(state, domino, this.placementFor(domino, move));
  }

  /** @param {State} state @param {number[]} dominoes */
  withoutPieces(state, dominoes) {
    return state.map((cell, half) => (dominoes.includes(half >> 1) ? -1 : cell));
  }
}
