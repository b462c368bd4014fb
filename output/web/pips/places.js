// Where a domino can go: on a tap, a turn or a drop. A place is two cells, the first for the domino's first half.

/** From a domino's first half to its second, in rows and columns, turning clockwise. */
const HEADINGS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
/** How far, in cells, a dropped domino may slide to a free place: just past the corner between four places. */
const DROP_REACH = 0.75;
/** It pushes another domino off the board only if it is dropped this squarely on it. */
const PUSH_REACH = 0.45;

class Places {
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

  /** The next cell that way, or -1. @param {number} cell @param {number} heading */
  beside(cell, heading) {
    const [row, column] = this.cells[cell];
    const [down, right] = HEADINGS[heading % 4];
    return this.at(row + down, column + right);
  }

  /** In cells, from the board's top left corner. @param {number} cell @returns {Point} */
  centre(cell) {
    const [row, column] = this.cells[cell];
    return { x: column + 0.5, y: row + 0.5 };
  }

  /** @param {number[]} place */
  middle([first, second]) {
    return midpoint(this.centre(first), this.centre(second));
  }

  /** @param {number[]} place */
  heading([first, second]) {
    return HEADINGS.findIndex((_, heading) => this.beside(first, heading) === second);
  }

  /** The two places over a cell that have this heading. @private @param {number} cell @param {number} heading */
  over(cell, heading) {
    return [
      [cell, this.beside(cell, heading)],
      [this.beside(cell, heading + 2), cell],
    ];
  }

  /** @private @param {State} state @param {number} domino @param {number[]} place */
  isFree(state, domino, place) {
    return !place.includes(-1) && inTheWay(state, domino, place).length === 0;
  }

  /**
   * Where a domino goes when a cell is tapped: its first half there if it can, and turned only if it must be.
   * @param {State} state
   * @param {number} domino
   * @param {number} heading
   * @param {number} cell
   */
  tapped(state, domino, heading, cell) {
    const places = [...this.over(cell, heading), ...this.over(cell, heading + 1)];
    return places.find((place) => this.isFree(state, domino, place));
  }

  /**
   * Where a laid domino goes on a quarter turn, with one half staying put; if there is no room, its ends swap.
   * @param {State} state
   * @param {number} domino
   * @param {number} pivot The half that stays, if either could.
   */
  turned(state, domino, pivot) {
    const [first, second] = cellsOf(state, domino);
    const heading = this.heading([first, second]) + 1;
    const [aboutFirst, offFirst] = this.over(first, heading);
    const [offSecond, aboutSecond] = this.over(second, heading);
    const places =
      pivot === 0 ? [aboutFirst, offFirst, aboutSecond, offSecond] : [aboutSecond, offSecond, aboutFirst, offFirst];
    return places.find((place) => this.isFree(state, domino, place)) ?? [second, first];
  }

  /**
   * Where a carried domino lands, going by its middle and not by the finger. Away from the board that is the tray.
   * Over the board with no room, there is none.
   * @param {State} state
   * @param {number} domino
   * @param {number} heading
   * @param {Point} middle
   */
  dropped(state, domino, heading, middle) {
    const gap = (/** @type {number[]} */ place) => distance(this.middle(place), middle);
    const near = (/** @type {number} */ way) =>
      this.cells
        .map((_, cell) => [cell, this.beside(cell, way)])
        .filter((place) => place[1] >= 0 && gap(place) <= DROP_REACH)
        .sort((a, b) => gap(a) - gap(b));
    const isFree = (/** @type {number[]} */ place) => this.isFree(state, domino, place);
    const isOverBoard = this.at(Math.floor(middle.y), Math.floor(middle.x)) >= 0;
    return (
      near(heading).find(isFree) ??
      near(heading + 1).find(isFree) ??
      near(heading).find((place) => gap(place) <= PUSH_REACH) ??
      (isOverBoard ? undefined : IN_TRAY)
    );
  }

  /** The cell that an arrow leads to: the nearest one in that direction. @param {number} from @param {number[]} step */
  toward(from, [down, right]) {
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
  pocket(state, cell) {
    const pocket = new Set([cell]);
    for (const inside of pocket) {
      const around = HEADINGS.map((_, heading) => this.beside(inside, heading));
      for (const next of around) if (next >= 0 && dominoOn(state, next) < 0) pocket.add(next);
    }
    return [...pocket];
  }
}
