// Draws a Pips board, and what is marked on it.
import { CellGrid } from "../cell-grid.js";
import { decorationLayer, drawMistakeSign, setAttributes, svg } from "../dom.js";
import { regionStatus } from "./clues.js";
import { CELL_SIZE, drawDomino, positionDomino } from "./domino.js";

/** @import { Faces } from "./clues.js" */
/** @import { PipsGrid, Region } from "./grid.js" */

/** The room around the board, for badges and for the numbers of rows and columns. */
export const PIPS_MARGIN = 36;
const TINT_COUNT = 6;
const BADGE = { height: 38, characterWidth: 23 };
const STATUS_SIGNS = { open: "", holds: "✓", broken: "✗" };

/**
 * A tint for each region, different from its neighbours'. This is greedy colouring in smallest-last order, for which
 * six tints are enough, since a map always has a region with at most five neighbours.
 * @param {PipsGrid} grid
 */
function regionTints(grid) {
  const around = (/** @type {Region} */ region) =>
    grid.regionsOn(region.cells.flatMap((cell) => grid.neighbours[cell])).filter((other) => other !== region);
  const left = new Set(grid.regions);
  const order = [];
  while (left.size > 0) {
    const degree = (/** @type {Region} */ region) => around(region).filter((other) => left.has(other)).length;
    order.unshift([...left].reduce((least, region) => (degree(region) < degree(least) ? region : least)));
    left.delete(order[0]);
  }
  /** @type {Map<Region, number>} */
  const tints = new Map();
  for (const region of order) {
    const taken = around(region).map((other) => tints.get(other));
    const cost = (/** @type {number} */ tint) =>
      (taken.includes(tint) ? order.length : 0) + [...tints.values()].filter((used) => used === tint).length;
    tints.set(region, [...Array(TINT_COUNT).keys()].sort((a, b) => cost(a) - cost(b))[0]);
  }
  return tints;
}

export class PipsDrawing {
  /** @param {PipsGrid} grid @param {Words} words */
  constructor(grid, words) {
    this.grid = grid;
    const corner = [grid.left, grid.top].map((along) => CELL_SIZE * along - PIPS_MARGIN);
    const size = [grid.width, grid.height].map((along) => CELL_SIZE * along + 2 * PIPS_MARGIN);
    this.content = svg(null, "svg", { class: "pips", role: "presentation", viewBox: [...corner, ...size].join(" ") });
    const tints = regionTints(grid);
    const tinted = (/** @type {Element} */ parent, /** @type {Region} */ region) =>
      svg(parent, "g", { class: `tint${1 + (tints.get(region) ?? 0)}` });
    const ground = decorationLayer(this.content);
    this.drawRoundedCells(ground, grid.cells, -5, "ground");
    for (const cell of grid.cells) svg(ground, "rect", { class: "free", ...this.square(cell, 5) });
    for (const region of grid.regions) {
      const group = tinted(ground, region);
      this.drawRoundedCells(group, region.cells, 2, "rim");
      this.drawRoundedCells(group, region.cells, 6, "field");
    }
    for (const cell of grid.cells) svg(ground, "rect", { class: "socket", ...this.square(cell, 13) });
    this.cellGrid = new CellGrid(this.content, grid.rows(), words.get("board"), (row, cell) =>
      svg(row, "rect", { class: "cell", ...this.square(cell, 0), rx: 0 }),
    );
    this.dominoLayer = decorationLayer(this.content);
    this.marks = decorationLayer(this.content);
    this.preview = decorationLayer(this.content);
    this.cursor = svg(decorationLayer(this.content), "rect", { class: "cursor" });
    this.axes = this.drawAxes();
    const badgeLayer = decorationLayer(this.content);
    this.badges = grid.regions.flatMap((region) =>
      region.badges.map((cell) => {
        const group = svg(tinted(badgeLayer, region), "g");
        return { region, cell, group, box: svg(group, "rect"), text: svg(group, "text") };
      }),
    );
    this.moveCursor(0);
  }

  /** The attributes of a cell's rounded square, shrunk by `inset`. @private @param {number} cell @param {number} inset */
  square(cell, inset, down = 0, right = 0) {
    const [y, x] = this.grid.coordinates[cell].map((along) => CELL_SIZE * along + inset);
    const [height, width] = [down, right].map((more) => CELL_SIZE * (1 + more) - 2 * inset);
    return { x, y, width, height, rx: Math.max(9, 18 - inset) };
  }

  /**
   * Draws rounded rectangles that together cover some cells, shrunk from their outline by `inset`.
   * @private
   * @param {Element} parent
   * @param {number[]} cells
   * @param {number} inset
   * @param {string} style
   */
  drawRoundedCells(parent, cells, inset, style) {
    const group = svg(parent, "g", { class: style });
    for (const cell of cells) {
      const [row, column] = this.grid.coordinates[cell];
      const has = (/** @type {number} */ down, /** @type {number} */ right) =>
        cells.includes(this.grid.cellAt([row + down, column + right]));
      for (const down of [0, 1]) {
        for (const right of [0, 1]) {
          if (has(down, 0) && has(0, right) && has(down, right))
            svg(group, "rect", this.square(cell, inset, down, right));
        }
      }
    }
  }

  /** Numbers the rows and columns in the margin, where that hides nothing. @private */
  drawAxes() {
    const { top, left, width, height } = this.grid;
    const axes = decorationLayer(this.content, "axes");
    const [outsideX, outsideY] = [left, top].map((along) => CELL_SIZE * along - 0.58 * PIPS_MARGIN);
    for (let row = top; row < top + height; row++)
      svg(axes, "text", { x: outsideX, y: CELL_SIZE * (row + 0.5) }, String(row));
    for (let column = left; column < left + width; column++)
      svg(axes, "text", { x: CELL_SIZE * (column + 0.5), y: outsideY }, String(column));
    return axes;
  }

  /** A badge is inside its cell until that is covered, and then on the line below, where no pips ever are. @param {Faces} shown */
  showBadges(shown) {
    for (const { region, cell, group, box, text } of this.badges) {
      const status = regionStatus(region, shown);
      const label = region.label + STATUS_SIGNS[status];
      const width = Math.max(BADGE.height, BADGE.characterWidth * label.length + 16);
      const [bottom, right] = this.grid.coordinates[cell].map((along) => CELL_SIZE * (along + 1));
      const [x, y] = [right - width / 2 - 2, shown.has(cell) ? bottom : bottom - BADGE.height / 2 - 2];
      setAttributes(group, { class: `badge ${status}`, transform: `translate(${x},${y})` });
      setAttributes(box, { x: -width / 2, y: -BADGE.height / 2, width, height: BADGE.height, rx: 14 });
      text.textContent = label;
    }
    this.cellGrid.elements.forEach((element, cell) => element.classList.toggle("covered", shown.has(cell)));
  }

  /** Rings a cell, inside the border of its region. @private @param {number} cell @param {string} style */
  mark(cell, style) {
    svg(this.marks, "rect", { class: `mark ${style}`, "data-marks": cell, ...this.square(cell, 12) });
  }

  /** @param {Element} layer @param {number[]} faces @param {number[]} placement @param {string} style */
  addDomino(layer, faces, placement, style) {
    positionDomino(drawDomino(layer, faces, style), this.grid.direction(placement), this.grid.middle(placement));
  }

  /** @param {Marks} marks @param {Faces} shown */
  showMarks({ move, premises, wrong, showsCoordinates }, shown) {
    this.marks.replaceChildren();
    for (const cell of premises) this.mark(cell, "premise");
    if (move?.cells.every((cell) => !shown.has(cell))) this.addDomino(this.marks, move.shows, move.cells, "goal");
    for (const cell of move?.cells ?? []) this.mark(cell, "target");
    for (const cell of wrong) {
      const { x, y } = this.square(cell, 13);
      this.mark(cell, "wrong");
      drawMistakeSign(this.marks, { x, y }, 13);
    }
    this.axes.classList.toggle("shown", showsCoordinates);
  }

  /** Shows where a domino would land, or nothing if it would go to the tray. @param {number[]} faces @param {number[]} placement */
  showPreview(faces, placement) {
    this.preview.replaceChildren();
    if (placement[0] >= 0) this.addDomino(this.preview, faces, placement, "landing");
  }

  /** @param {number} cell */
  moveCursor(cell) {
    this.cellGrid.moveCursor(cell);
    setAttributes(this.cursor, this.square(cell, 0));
  }
}
