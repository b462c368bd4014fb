// The tray, and how it shares the stage with the board.
import { CELL_PIXELS } from "../camera.js";
import { clamp, html, modulo, scrollToChild } from "../dom.js";
import { CELL_SIZE, dominoCanvas } from "./domino.js";
import { PIPS_MARGIN } from "./drawing.js";

/** @import { PipsGrid } from "./grid.js" */

/** A tray that would take more than this share of the stage scrolls instead. */
const MAX_TRAY_SHARE = 0.4;

/**
 * Chooses the size of a slot, and whether the tray is beside or below the board, to maximise the smaller of a cell
 * and a slot.
 * @param {PipsGrid} grid
 * @param {number} dominoes
 * @param {number} width
 * @param {number} height
 */
function chooseLayout(grid, dominoes, width, height) {
  const margins = (2 * PIPS_MARGIN) / CELL_SIZE;
  const options = [];
  for (const isBeside of [false, true]) {
    const [along, across] = isBeside ? [height, width] : [width, height];
    for (let slot = CELL_PIXELS.finger; slot <= CELL_PIXELS.most; slot++) {
      const needed = Math.ceil(dominoes / Math.max(1, Math.floor(along / slot)));
      const lines = clamp(Math.floor((MAX_TRAY_SHARE * across) / slot), 1, needed);
      const board = { width: width - (isBeside ? lines * slot : 0), height: height - (isBeside ? 0 : lines * slot) };
      const cell = Math.min(
        board.width / (grid.width + margins),
        board.height / (grid.height + margins),
        CELL_PIXELS.most,
      );
      const scrolls = lines < needed;
      const score = Math.min(cell, slot) + (cell + slot) / 100 - (scrolls ? CELL_PIXELS.most + slot : 0);
      options.push({ isBeside, slot, lines, scrolls, board, score });
    }
  }
  return options.reduce((best, option) => (option.score > best.score ? option : best));
}

export class Tray {
  /** @param {HTMLElement} table The parent of the board and the tray. @param {number} dominoes @param {Words} words */
  constructor(table, dominoes, words) {
    this.table = table;
    this.element = html(table, "div", { class: "tray", role: "toolbar", "aria-label": words.get("tray") });
    this.slots = Array.from({ length: dominoes }, (_, domino) =>
      html(this.element, "button", { class: "slot", type: "button", "data-slot": domino, tabindex: domino ? -1 : 0 }),
    );
    this.canvases = this.slots.map((slot) => dominoCanvas(slot));
  }

  /** Lays out the tray, and returns the room that is left for the board. @param {PipsGrid} grid @param {number} width @param {number} height */
  fit(grid, width, height) {
    const { isBeside, slot, lines, scrolls, board } = chooseLayout(grid, this.slots.length, width, height);
    this.table.classList.toggle("beside", isBeside);
    this.element.classList.toggle("scrolls", scrolls);
    this.element.style.setProperty("--slot", `${slot}px`);
    this.element.style.setProperty("--across", String(isBeside ? lines : Math.ceil(this.slots.length / lines)));
    return board;
  }

  /** Scrolls to a slot, and makes it the tray's one stop for the Tab key. @param {number} domino */
  reveal(domino) {
    this.slots.forEach((slot, own) => (slot.tabIndex = own === domino ? 0 : -1));
    scrollToChild(this.element, this.slots[domino]);
  }

  /** @param {number} domino It may be one past either end. */
  focus(domino) {
    const own = modulo(domino, this.slots.length);
    this.reveal(own);
    this.slots[own].focus({ preventScroll: true });
  }
}
