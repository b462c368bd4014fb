// A domino while it is dragged. A copy at the board's scale follows the pointer, above everything else.
import { clamp } from "../dom.js";
import { CELL_SIZE, dominoCanvas, drawDomino, positionDomino } from "./domino.js";

export class DominoDrag {
  /**
   * @param {HTMLElement} table The parent of the board and the tray.
   * @param {Camera} camera
   * @param {{element: SVGElement, faces: number[], direction: number}} domino
   * @param {Point} grip Where the drag started, in window coordinates.
   */
  constructor(table, camera, { element, faces, direction }, grip) {
    this.table = table;
    this.camera = camera;
    this.element = element;
    this.copy = dominoCanvas(table, "carried");
    this.copy.style.width = `${this.copy.viewBox.baseVal.width * camera.scale}px`;
    const drawn = drawDomino(this.copy, faces);
    positionDomino(drawn, direction);
    // A domino from the tray grows, and the same point of it must stay under the pointer.
    const from = element.getBoundingClientRect();
    const growth = drawn.getBoundingClientRect().width / from.width;
    const fromMiddle = (/** @type {number} */ offset, /** @type {number} */ length) =>
      growth * clamp(offset - length / 2, -length / 2, length / 2);
    this.gripOffset = { x: fromMiddle(grip.x - from.x, from.width), y: fromMiddle(grip.y - from.y, from.height) };
    element.classList.add("lifted");
  }

  /** Follows the pointer. Returns the domino's centre in cells, or null if it is not over the board. @param {Point} pointer */
  moveTo(pointer) {
    const middle = { x: pointer.x - this.gripOffset.x, y: pointer.y - this.gripOffset.y };
    const corner = this.table.getBoundingClientRect();
    this.copy.style.left = `${middle.x - corner.x}px`;
    this.copy.style.top = `${middle.y - corner.y}px`;
    const { x, y } = this.camera.onBoard(middle);
    return this.camera.shows(middle) ? { x: x / CELL_SIZE, y: y / CELL_SIZE } : null;
  }

  end() {
    this.copy.remove();
    this.element.classList.remove("lifted");
  }
}
