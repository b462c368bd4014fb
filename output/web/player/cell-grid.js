// The cells of a board as an ARIA grid, with one of them under the keyboard's cursor.
import { setAttributes, svg } from "./dom.js";

export class CellGrid {
  /**
   * @param {Element} parent
   * @param {number[][]} rows The cells of each row, as they are drawn.
   * @param {string} label
   * @param {(row: Element, cell: number) => SVGElement} drawCell
   */
  constructor(parent, rows, label, drawCell) {
    const grid = svg(parent, "g", { role: "grid", "aria-label": label });
    /** @type {SVGElement[]} */
    this.elements = [];
    for (const cells of rows) {
      const row = svg(grid, "g", { role: "row" });
      for (const cell of cells) {
        this.elements[cell] = drawCell(row, cell);
        setAttributes(this.elements[cell], { role: "gridcell", tabindex: -1, "data-cell": cell });
      }
    }
    this.cursor = rows[0][0];
    this.moveCursor(this.cursor);
  }

  /** Only the cell under the cursor is a stop for the Tab key. @param {number} cell */
  moveCursor(cell) {
    this.elements[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.elements[cell].tabIndex = 0;
  }

  focus() {
    this.elements[this.cursor].focus({ preventScroll: true });
  }

  /** @param {number} cell @param {string} label */
  describe(cell, label) {
    this.elements[cell].setAttribute("aria-label", label);
  }
}
