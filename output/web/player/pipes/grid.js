// The geometry of a Pipes board: where its cells are drawn, which cells are neighbours, and how a tile turns. The
// numbering of cells is that of `puzzles/src/pipes/numbering.rs`.
import { modulo, shifted } from "../dom.js";

/** A cell of the infinite lattice: its unit, in steps right and down, and its index within that unit. */
/** @typedef {{x: number, y: number, cell: number}} Place */

/** Converts between the number of a cell and its place on the lattice. */
class Numbering {
  /** @param {PipesRecord} record @param {Lattice} lattice */
  constructor(record, lattice) {
    this.style = lattice.numbering;
    this.wraps = record.wrap;
    this.unitSize = lattice.unit.length;
    this.isLayered = this.style === "squares-in-layers";
    this.columns = record.columns ?? record.width;
    this.across = this.isLayered ? this.columns : this.columns / this.unitSize;
    this.down = record.tiles.length / this.unitSize / this.across;
  }

  /** What to add to the `x` of a place to get the column of its unit. @private @param {Omit<Place, "x">} place */
  columnOffset({ y, cell }) {
    if (this.style.startsWith("squares") || (this.style === "leaning-hexagons" && this.wraps)) return 0;
    return this.style === "facing-hexagons" && cell > 0 ? (y + 1) >> 1 : y >> 1;
  }

  /** @param {number} index @returns {Place} */
  place(index) {
    const [row, column] = [Math.floor(index / this.columns), index % this.columns];
    const [y, unitColumn, cell] = this.isLayered
      ? [row % this.down, column, Math.floor(row / this.down)]
      : [row, Math.floor(column / this.unitSize), column % this.unitSize];
    return { x: unitColumn - this.columnOffset({ y, cell }), y, cell };
  }

  /** Whether a place is on the board, with no wrapping. @param {Place} place */
  contains(place) {
    const column = place.x + this.columnOffset(place);
    return place.y >= 0 && place.y < this.down && column >= 0 && column < this.across;
  }

  /** The number of the cell at a place, or -1 outside an unwrapped board. @param {Place} place */
  index(place) {
    if (!this.wraps && !this.contains(place)) return -1;
    const twists = { hexagons: (this.down - 1) >> 1, "facing-hexagons": (this.down + 1) >> 1 };
    const twist = twists[/** @type {keyof twists} */ (this.style)] ?? 0;
    const y = modulo(place.y, this.down);
    const x = place.x + Math.floor(place.y / this.down) * twist;
    const unit = y * this.across + modulo(x + this.columnOffset({ y, cell: place.cell }), this.across);
    return this.isLayered ? unit + place.cell * this.across * this.down : unit * this.unitSize + place.cell;
  }
}

/**
 * One side of one cell.
 * @typedef {object} Edge
 * @property {Side} side
 * @property {number} neighbour The tile that a pipe would meet: -1 at a border, a wall or a hole.
 * @property {boolean} hasWall
 * @property {Point | null} acrossSeam If the edge is on a seam, where the neighbour would be if the board went on.
 */

export class PipesGrid {
  /** @param {PipesRecord} record @param {Lattice} lattice */
  constructor(record, lattice) {
    const numbering = new Numbering(record, lattice);
    const places = record.tiles.map((_, cell) => numbering.place(cell));
    const centreOf = (/** @type {Place} */ { x, y, cell }) =>
      shifted(shifted(lattice.unit[cell].centre, lattice.right, x), lattice.down, y);
    this.tiles = record.tiles;
    this.columns = numbering.columns;
    this.isSquare = record.grid === "square";
    /** The cells that are not holes. */
    this.cells = record.tiles.flatMap((tile, cell) => (tile ? [cell] : []));
    this.polygons = places.map(({ cell }) => lattice.unit[cell]);
    this.centres = places.map(centreOf);
    /** For each cell, its sides anticlockwise. @type {Edge[][]} */
    this.edges = places.map(({ x, y, cell }) =>
      lattice.unit[cell].sides.map((side) => {
        const across = { x: x + side.step[0], y: y + side.step[1], cell: side.cell };
        const other = numbering.index(across);
        const acrossSeam = record.wrap && !numbering.contains(across) ? centreOf(across) : null;
        return { side, neighbour: record.tiles[other] ? other : -1, hasWall: false, acrossSeam };
      }),
    );
    for (const [row, column, compass] of record.walls ?? []) this.addWall(row * this.columns + column, compass);
    const source = record.source ? this.cellAt(record.source) : -1;
    this.source = source >= 0 ? source : this.cells[this.cells.length >> 1];
    this.rows = this.rowsAsDrawn();
  }

  /** @private @param {number} cell @param {string} compass */
  addWall(cell, compass) {
    const edge = this.edges[cell].find(({ side }) => side.compass === compass);
    if (!edge) throw new Error(`a wall is on no side of its cell: ${compass}`);
    const back = this.edges[edge.neighbour]?.find(({ side }) => side.bit === edge.side.back);
    for (const walled of back ? [edge, back] : [edge]) Object.assign(walled, { neighbour: -1, hasWall: true });
  }

  /** The tile at a row and column, or -1. @param {Coordinates} coordinates */
  cellAt([row, column]) {
    return column < this.columns && this.tiles[row * this.columns + column] ? row * this.columns + column : -1;
  }

  /** @param {number} cell @returns {Coordinates} */
  coordinates(cell) {
    return [Math.floor(cell / this.columns), cell % this.columns];
  }

  /** A cell as hints write it, such as `(2,3)`. @param {number} cell */
  name(cell) {
    return `(${this.coordinates(cell)})`;
  }

  /** A tile after one turn. @param {number} cell @param {number} tile */
  turned(cell, tile, anticlockwise = false) {
    const { sides } = this.polygons[cell];
    const step = anticlockwise ? 1 : sides.length - 1;
    const moved = sides.map(({ bit }, side) => (tile & bit ? sides[(side + step) % sides.length].bit : 0));
    return moved.reduce((pipes, bit) => pipes | bit);
  }

  /**
   * The shortest way to turn one tile into another, in turns clockwise, or anticlockwise if negative.
   * @param {number} cell
   * @param {number} from
   * @param {number} to
   */
  turnsBetween(cell, from, to) {
    let [clockwise, anticlockwise] = [from, from];
    for (let turns = 0; turns < this.edges[cell].length; turns++) {
      if (clockwise === to) return turns;
      if (anticlockwise === to) return -turns;
      [clockwise, anticlockwise] = [this.turned(cell, clockwise), this.turned(cell, anticlockwise, true)];
    }
    return 0;
  }

  /** A cell's edges, clockwise from the one at the top. @param {number} cell */
  edgesFromTop(cell) {
    const bearing = (/** @type {Edge} */ { side: { corners } }) =>
      modulo(Math.atan2(corners[0].x + corners[1].x, -corners[0].y - corners[1].y) + 0.01, 2 * Math.PI);
    return this.edges[cell].toSorted((a, b) => bearing(a) - bearing(b));
  }

  /** The tiles of each row from left to right, and the rows from top to bottom. @private */
  rowsAsDrawn() {
    /** @type {number[][]} */
    const rows = [];
    for (const cell of this.cells) (rows[Math.floor(cell / this.columns)] ??= []).push(cell);
    return rows
      .filter(Boolean)
      .map((row) => row.sort((a, b) => this.centres[a].x - this.centres[b].x))
      .sort(([a], [b]) => this.centres[a].y - this.centres[b].y);
  }

  /**
   * The tile that an arrow key leads to: the next in the row, or the nearest in the next row.
   * @param {number} from
   * @param {number[]} step
   */
  cellInDirection(from, [down, right]) {
    const own = this.rows.findIndex((row) => row.includes(from));
    const row = this.rows[modulo(own + down, this.rows.length)];
    if (right) return row[modulo(row.indexOf(from) + right, row.length)];
    // On a tie, prefer the same column, so that staggered rows do not make the cursor drift sideways.
    const gap = (/** @type {number} */ cell) =>
      Math.abs(this.centres[cell].x - this.centres[from].x) + ((cell - from) % this.columns === 0 ? 0 : 1);
    return row.reduce((nearest, cell) => (gap(cell) < gap(nearest) ? cell : nearest));
  }
}
