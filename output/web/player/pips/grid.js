// The cells and regions of a Pips board. Cells are numbered row by row.
import { midpoint } from "../dom.js";

/**
 * A region that has a clue.
 * @typedef {object} Region
 * @property {number[]} cells
 * @property {number[]} badges The cells that show its clue: the last of each of its pieces.
 * @property {ClueType} type
 * @property {number} target
 * @property {string} label
 */

/** The steps in rows and columns from a domino's first half to its second, in clockwise order. */
export const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

/** @param {ClueType} type @param {number} target */
function clueLabel(type, target) {
  return { sum: `${target}`, less: `<${target}`, greater: `>${target}`, equals: "=", unequal: "≠" }[type];
}

export class PipsGrid {
  /** @param {PipsRecord} record */
  constructor(record) {
    this.coordinates = record.regions.flatMap(({ indices }) => indices).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    this.cells = [...this.coordinates.keys()];
    this.indices = new Map(this.coordinates.map((coordinates, cell) => [String(coordinates), cell]));
    const [rows, columns] = [0, 1].map((axis) => this.coordinates.map((coordinates) => coordinates[axis]));
    this.top = Math.min(...rows);
    this.left = Math.min(...columns);
    this.height = Math.max(...rows) - this.top + 1;
    this.width = Math.max(...columns) - this.left + 1;
    /** For each cell, its neighbour in each of the `DIRECTIONS`, or -1. */
    this.neighbours = this.coordinates.map(([row, column]) =>
      DIRECTIONS.map(([down, right]) => this.cellAt([row + down, column + right])),
    );
    /** @type {Region[]} */
    this.regions = record.regions.flatMap(({ indices, type, target = 0 }) => {
      if (type === "empty") return [];
      const cells = indices.map((coordinates) => this.cellAt(coordinates)).sort((a, b) => a - b);
      const badges = this.connectedParts(cells).map((part) => Math.max(...part));
      return [{ cells, badges, type, target, label: clueLabel(type, target) }];
    });
    /** Each cell's region, unless the cell is free. */
    this.regionOf = this.cells.map((cell) => this.regions.find(({ cells }) => cells.includes(cell)));
  }

  /** The cell at a row and column, or -1. @param {Coordinates} coordinates */
  cellAt(coordinates) {
    return this.indices.get(String(coordinates)) ?? -1;
  }

  /** A cell as hints write it, such as `(2,3)`. @param {number} cell */
  name(cell) {
    return `(${this.coordinates[cell]})`;
  }

  /** The cells of each row. */
  rows() {
    const rows = [...new Set(this.coordinates.map(([row]) => row))];
    return rows.map((row) => this.cells.filter((cell) => this.coordinates[cell][0] === row));
  }

  /** The neighbour of a cell in a direction, or -1. @param {number} cell @param {number} direction */
  beside(cell, direction) {
    return this.neighbours[cell][direction % 4];
  }

  /** A cell's centre, in cells. @param {number} cell @returns {Point} */
  centre(cell) {
    const [row, column] = this.coordinates[cell];
    return { x: column + 0.5, y: row + 0.5 };
  }

  /** @param {number[]} placement */
  middle([first, second]) {
    return midpoint(this.centre(first), this.centre(second));
  }

  /** @param {number[]} placement */
  direction([first, second]) {
    return this.neighbours[first].indexOf(second);
  }

  /** The regions that some cells lie in. @param {number[]} cells */
  regionsOn(cells) {
    return [...new Set(cells.flatMap((cell) => this.regionOf[cell] ?? []))];
  }

  /** Splits some cells into the groups that touch. @param {number[]} cells */
  connectedParts(cells) {
    const left = new Set(cells);
    const parts = [];
    for (const first of left) {
      const part = [first];
      left.delete(first);
      for (const cell of part) part.push(...this.neighbours[cell].filter((next) => left.delete(next)));
      parts.push(part);
    }
    return parts;
  }

  /** The cell that an arrow leads to: the nearest one in that direction. @param {number} from @param {number[]} step */
  cellInDirection(from, [down, right]) {
    const costs = this.coordinates.map(([row, column]) => {
      const y = row - this.coordinates[from][0];
      const x = column - this.coordinates[from][1];
      const ahead = y * down + x * right;
      const aside = Math.abs(y * right + x * down);
      return ahead > 0 ? ahead + 10 * aside : Infinity;
    });
    return Math.min(...costs) < Infinity ? costs.indexOf(Math.min(...costs)) : from;
  }
}
