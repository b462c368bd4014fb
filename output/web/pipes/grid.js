// The geometry of a Pipes board: where its cells are drawn, which cells are neighbours, and how a tile turns.

/**
 * A side of a cell. `bit` is its bit in a tile, and `back` is the neighbour's bit for the same edge. The corners are
 * relative to the cell's centre.
 * @typedef {{bit: number, back: number, corners: number[][]}} Side
 */

/**
 * Tiles, walls and seams are sets of sides, one bit each. Lengths are in pixels, at a scale where a square is 40.
 * @typedef {object} PipesData
 * @property {"pipes"} kind
 * @property {{sides: Side[], room: number, shade: number}[]} polygons The cells of a unit; sides run anticlockwise.
 * @property {number[]} size
 * @property {number} columns
 * @property {number} source
 * @property {number[]} tiles A hole is 0.
 * @property {{polygon: number, step: number[], offsets: (number | null)[], seams: number}[]} settings
 *   The distinct geometries of a cell; see `CellGeometry` in `play/pipes.rs`.
 * @property {number[]} cells Each cell's index into `settings`.
 * @property {[number, number][]} walls Each cell that has walls, and their sides.
 * @property {{cell: number, centre: number[]}[]} echoes Faded copies of the tiles across a seam.
 * @property {string | null} moves The routes, compressed.
 */

class Grid {
  /** @param {PipesData} data */
  constructor(data) {
    this.data = data;
    this.walls = new Map(data.walls);
    /** The cells that are not holes. */
    this.cells = data.tiles.flatMap((tile, cell) => (tile ? [cell] : []));
    /** The bit that marks a tile as locked in a state: 64, or the next bit if a side uses that one. */
    this.lock = Math.max(64, ...data.polygons.flatMap(({ sides }) => sides.map(({ bit }) => 2 * bit)));
    const hundredths = { x: 0, y: 0 };
    /** @type {Point[]} */
    this.centres = data.cells.map((setting) => {
      hundredths.x += data.settings[setting].step[0];
      hundredths.y += data.settings[setting].step[1];
      return { x: hundredths.x / 100, y: hundredths.y / 100 };
    });
  }

  /** @param {number} cell */
  setting(cell) {
    return this.data.settings[this.data.cells[cell]];
  }

  /** @param {number} cell */
  polygon(cell) {
    return this.data.polygons[this.setting(cell).polygon];
  }

  /** @param {number} cell @param {number} side An index into the cell's sides. */
  hasWall(cell, side) {
    return Boolean((this.walls.get(cell) ?? 0) & this.polygon(cell).sides[side].bit);
  }

  /** The cell that a pipe would meet: -1 at a border, a wall or a hole. @param {number} cell @param {number} side */
  neighbour(cell, side) {
    const offset = this.setting(cell).offsets[side];
    return offset === null || !this.data.tiles[cell + offset] || this.hasWall(cell, side) ? -1 : cell + offset;
  }

  /** A tile after one turn. @param {number} cell @param {number} tile */
  turned(cell, tile, anticlockwise = false) {
    const { sides } = this.polygon(cell);
    const step = anticlockwise ? 1 : sides.length - 1;
    const moved = sides.map(({ bit }, side) => (tile & bit ? sides[(side + step) % sides.length].bit : 0));
    return moved.reduce((pipes, bit) => pipes | bit);
  }

  /** A cell's row and column, such as `2,3`. @param {number} cell */
  name(cell) {
    return `${Math.floor(cell / this.data.columns)},${cell % this.data.columns}`;
  }

  /** The tiles of each row from left to right, and the rows from top to bottom, as they are drawn. */
  rowsAsDrawn() {
    /** @type {number[][]} */
    const rows = [];
    for (const cell of this.cells) (rows[Math.floor(cell / this.data.columns)] ??= []).push(cell);
    return rows
      .filter(Boolean)
      .map((row) => row.sort((a, b) => this.centres[a].x - this.centres[b].x))
      .sort(([a], [b]) => this.centres[a].y - this.centres[b].y);
  }

  /**
   * The tile that an arrow key leads to: the next in the row, or the nearest in the next row.
   * @param {number[][]} rows
   * @param {number} from
   * @param {number[]} step
   */
  cellInDirection(rows, from, [down, right]) {
    const own = rows.findIndex((row) => row.includes(from));
    const row = rows[(own + down + rows.length) % rows.length];
    if (right) return row[(row.indexOf(from) + right + row.length) % row.length];
    // On a tie, prefer the same column, so that staggered rows do not make the cursor drift sideways.
    const gap = (/** @type {number} */ cell) =>
      Math.abs(this.centres[cell].x - this.centres[from].x) + ((cell - from) % this.data.columns === 0 ? 0 : 1);
    return row.reduce((nearest, cell) => (gap(cell) < gap(nearest) ? cell : nearest));
  }
}
