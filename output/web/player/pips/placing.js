// Where a domino goes on a tap, a turn or a drop.
import { distance } from "../dom.js";
import { IN_TRAY, inTheWay, placementOf } from "./state.js";

/** @import { PipsGrid } from "./grid.js" */

/** How far, in cells, a dropped domino may slide to a free placement: just past the corner between four of them. */
const DROP_REACH = 0.75;
/** A dropped domino pushes another off the board only if it is within this many cells of the placement. */
const PUSH_REACH = 0.45;

/** The placements that one domino can take on a board as it stands. */
export class Placing {
  /** @param {PipsGrid} grid @param {State} state @param {number} domino */
  constructor(grid, state, domino) {
    this.grid = grid;
    this.state = state;
    this.domino = domino;
  }

  /** The two placements in this direction that cover a cell. @private @param {number} cell @param {number} direction */
  over(cell, direction) {
    return [
      [cell, this.grid.beside(cell, direction)],
      [this.grid.beside(cell, direction + 2), cell],
    ];
  }

  /** @private @param {number[][]} placements */
  firstFree(placements) {
    return placements.find((cells) => !cells.includes(-1) && inTheWay(this.state, this.domino, cells).length === 0);
  }

  /** A tap prefers the first half on the cell, and turns the domino only if it must. @param {number} direction @param {number} cell */
  onTap(direction, cell) {
    return this.firstFree([...this.over(cell, direction), ...this.over(cell, direction + 1)]);
  }

  /**
   * A quarter turn about one of the domino's cells. If there is no room, its ends swap.
   * @param {number} pivot The half to turn about, if either is possible.
   */
  onTurn(pivot) {
    const [first, second] = placementOf(this.state, this.domino);
    const direction = this.grid.direction([first, second]) + 1;
    const [aboutFirst, offFirst] = this.over(first, direction);
    const [offSecond, aboutSecond] = this.over(second, direction);
    const candidates =
      pivot === 0 ? [aboutFirst, offFirst, aboutSecond, offSecond] : [aboutSecond, offSecond, aboutFirst, offFirst];
    return this.firstFree(candidates) ?? [second, first];
  }

  /**
   * A drop is judged by the domino's centre and not by the pointer. Away from the board it goes to the tray. Over the
   * board with no room, the result is undefined.
   * @param {number} direction
   * @param {Point} middle In cells.
   */
  onDrop(direction, middle) {
    const { grid } = this;
    const gap = (/** @type {number[]} */ placement) => distance(grid.middle(placement), middle);
    const near = (/** @type {number} */ way) =>
      grid.cells
        .map((cell) => [cell, grid.beside(cell, way)])
        .filter((placement) => placement[1] >= 0 && gap(placement) <= DROP_REACH)
        .sort((a, b) => gap(a) - gap(b));
    const isOverBoard = grid.cellAt([Math.floor(middle.y), Math.floor(middle.x)]) >= 0;
    return (
      this.firstFree([...near(direction), ...near(direction + 1)]) ??
      near(direction).find((placement) => gap(placement) <= PUSH_REACH) ??
      (isOverBoard ? undefined : IN_TRAY)
    );
  }
}
