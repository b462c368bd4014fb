// Where a domino can go: on a tap, a turn or a drop. A place is two cells, the first for the domino's first half.

/** From a domino's first half to its second, in rows and columns, turning clockwise. */
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
/** How far, in cells, a dropped domino may slide to a free place: just past the corner between four places. */
const DROP_REACH = 0.75;
/** It pushes another domino off the board only if it is dropped this squarely on it. */
const PUSH_REACH = 0.45;

class PipsGrid {
  /** @param {PipsData} data */
  constructor(data) {
    this.cells = data.cells;
    this.origin = data.origin;
    this.indices = new Map(data.cells.map((cell, index) => [String(cell), index]));
    this.rows = 1 + Math.max(...data.cells.map(([row]) => row));
    this.columns = 1 + Math.max(...data.cells.map(([, column]) => column));
  }

  /** The cell there, or -1. @param {number} row @param {number} column */
  at(row, column) {
    return this.indices.get(`${row},${column}`) ?? -1;
  }

  /** Its row and column as hints give them, such as `2,3`. @param {number} cell */
  name(cell) {
    return String(this.cells[cell].map((along, axis) => along + this.origin[axis]));
  }

  /** The next cell that way, or -1. @param {number} cell @param {number} direction */
  beside(cell, direction) {
    const [row, column] = this.cells[cell];
    const [down, right] = DIRECTIONS[direction % 4];
    return this.at(row + down, column + right);
  }

  /** In cells, from the board's top left corner. @param {number} cell @returns {Point} */
  centre(cell) {
    const [row, column] = this.cells[cell];
    return { x: column + 0.5, y: row + 0.5 };
  }

  /** @param {number[]} placement */
  middle([first, second]) {
    return midpoint(this.centre(first), this.centre(second));
  }

  /** @param {number[]} placement */
  direction([first, second]) {
    return DIRECTIONS.findIndex((_, direction) => this.beside(first, direction) === second);
  }

  /** The two places over a cell that have this heading. @private @param {number} cell @param {number} direction */
  over(cell, direction) {
    return [
      [cell, this.beside(cell, direction)],
      [this.beside(cell, direction + 2), cell],
    ];
  }

  /** @private @param {State} state @param {number} domino @param {number[]} placement */
  isFree(state, domino, placement) {
    return !placement.includes(-1) && inTheWay(state, domino, placement).length === 0;
  }

  /**
   * Where a domino goes when a cell is tapped: its first half there if it can, and turned only if it must be.
   * @param {State} state
   * @param {number} domino
   * @param {number} direction
   * @param {number} cell
   */
  placementOnTap(state, domino, direction, cell) {
    const candidates = [...this.over(cell, direction), ...this.over(cell, direction + 1)];
    return candidates.find((placement) => this.isFree(state, domino, placement));
  }

  /**
   * Where a laid domino goes on a quarter turn, with one half staying put; if there is no room, its ends swap.
   * @param {State} state
   * @param {number} domino
   * @param {number} pivot The half that stays, if either could.
   */
  placementOnTurn(state, domino, pivot) {
    const [first, second] = cellsOf(state, domino);
    const direction = this.direction([first, second]) + 1;
    const [aboutFirst, offFirst] = this.over(first, direction);
    const [offSecond, aboutSecond] = this.over(second, direction);
    const candidates =
      pivot === 0 ? [aboutFirst, offFirst, aboutSecond, offSecond] : [aboutSecond, offSecond, aboutFirst, offFirst];
    return candidates.find((placement) => this.isFree(state, domino, placement)) ?? [second, first];
  }

  /**
   * Where a carried domino lands, going by its middle and not by the finger. Away from the board that is the tray.
   * Over the board with no room, there is none.
   * @param {State} state
   * @param {number} domino
   * @param {number} direction
   * @param {Point} middle
   */
  placementOnDrop(state, domino, direction, middle) {
    const gap = (/** @type {number[]} */ placement) => distance(this.middle(placement), middle);
    const near = (/** @type {number} */ way) =>
      this.cells
        .map((_, cell) => [cell, this.beside(cell, way)])
        .filter((placement) => placement[1] >= 0 && gap(placement) <= DROP_REACH)
        .sort((a, b) => gap(a) - gap(b));
    const isFree = (/** @type {number[]} */ placement) => this.isFree(state, domino, placement);
    const isOverBoard = this.at(Math.floor(middle.y), Math.floor(middle.x)) >= 0;
    return (
      near(direction).find(isFree) ??
      near(direction + 1).find(isFree) ??
      near(direction).find((placement) => gap(placement) <= PUSH_REACH) ??
      (isOverBoard ? undefined : IN_TRAY)
    );
  }

  /** The cell that an arrow leads to: the nearest one in that direction. @param {number} from @param {number[]} step */
  cellInDirection(from, [down, right]) {
    const costs = this.cells.map(([row, column]) => {
      const y = row - this.cells[from][0];
      const x = column - this.cells[from][1];
      const ahead = y * down + x * right;
      const aside = Math.abs(y * right + x * down);
      return ahead > 0 ? ahead + 10 * aside : Infinity;
    });
    return Math.min(...costs) < Infinity ? costs.indexOf(Math.min(...costs)) : from;
  }

  /** The empty cells that are joined to one. @param {State} state @param {number} cell */
  emptyCellsAround(state, cell) {
    const component = new Set([cell]);
    for (const inside of component) {
      const around = DIRECTIONS.map((_, direction) => this.beside(inside, direction));
      for (const next of around) if (next >= 0 && dominoOn(state, next) < 0) component.add(next);
    }
    return [...component];
  }
}
