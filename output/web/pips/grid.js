// The geometry of a Pips board, and where a domino goes on a tap, a turn or a drop. A placement is two cells, with the
// cell of the domino's first half first.

/** The steps in rows and columns from a domino's first half to its second, in clockwise order. */
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
/** How far, in cells, a dropped domino may slide to a free placement: just past the corner between four of them. */
const DROP_REACH = 0.75;
/** A dropped domino pushes another off the board only if it is within this many cells of the placement. */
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

  /** The cell at a row and column, or -1. @param {number} row @param {number} column */
  at(row, column) {
    return this.indices.get(`${row},${column}`) ?? -1;
  }

  /** A cell's row and column as hints give them, such as `2,3`. @param {number} cell */
  name(cell) {
    return String(this.cells[cell].map((along, axis) => along + this.origin[axis]));
  }

  /** The neighbour of a cell in a direction, or -1. @param {number} cell @param {number} direction */
  beside(cell, direction) {
    const [row, column] = this.cells[cell];
    const [down, right] = DIRECTIONS[direction % 4];
    return this.at(row + down, column + right);
  }

  /** A cell's centre, in cells from the board's top left corner. @param {number} cell @returns {Point} */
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

  /** The two placements in this direction that cover a cell. @private @param {number} cell @param {number} direction */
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
   * Where a domino goes when a cell is tapped. It prefers its first half on the cell, and turns only if it must.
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
   * Where a placed domino goes on a quarter turn about one of its cells. If there is no room, its ends swap.
   * @param {State} state
   * @param {number} domino
   * @param {number} pivot The half to turn about, if either is possible.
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
   * Where a dragged domino lands, judged by its centre and not by the pointer. Away from the board it goes to the tray.
   * Over the board with no room, the result is undefined.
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

  /** The connected component of empty cells that includes a cell. @param {State} state @param {number} cell */
  emptyCellsAround(state, cell) {
    const component = new Set([cell]);
    for (const inside of component) {
      const around = DIRECTIONS.map((_, direction) => this.beside(inside, direction));
      for (const next of around) if (next >= 0 && dominoOn(state, next) < 0) component.add(next);
    }
    return [...component];
  }
}
