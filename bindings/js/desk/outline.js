// Reads an outline that was typed as rows of marks, such as `#` for a cell and `.` or a space for none.
/** @import { Cell } from "../dist/pipsmith.js" */
import { FREE, MAX_PAPER_SIDE, emptyDraft, withCellsAssigned, withSparePaper } from "./draft.js";

const CELL_MARK = /[#*Xx█■⬛]/gu;
const BLANK = /[.\s⬜]/gu;

/** The text without a Markdown code fence around it. @param {string} text */
const unfenced = (text) => text.replace(/^\s*```.*$/gm, "").replaceAll("\ufe0f", "");

/** Whether a text has cells and blanks, and nothing else. No format of puzzles looks like that. @param {string} text */
export function isOutline(text) {
  const marks = unfenced(text).replace(BLANK, "");
  return marks !== "" && marks.replace(CELL_MARK, "") === "";
}

/**
 * A draft with the outline's cells, and no clues or dominoes. Dominoes need not tile it yet.
 * @param {string} text
 */
export function readOutline(text) {
  const typed = unfenced(text)
    .replace("\ufeff", "")
    .split(/\r\n|\r|\n/);
  const rows = typed.map((line) => (line.includes("\t") ? line.split("\t") : [...line]));
  /** @type {Cell[]} */
  const cells = rows.flatMap((marks, row) =>
    marks.flatMap((mark, column) => (mark.replace(BLANK, "") ? [/** @type {Cell} */ ([row, column])] : [])),
  );
  // People often type a space between the marks. Cells that are all two columns apart could hold no domino across.
  const isSpaced = typed.every((line) => !/\S\S|\t/u.test(line)) && typed.some((line) => /\S \S/u.test(line));
  const [top, left] = [0, 1].map((axis) => cells.reduce((least, cell) => Math.min(least, cell[axis]), Infinity));
  /** @type {Cell[]} */
  const onPaper = cells.map(([row, column]) => [1 + row - top, 1 + Math.floor((column - left) / (isSpaced ? 2 : 1))]);
  if (onPaper.flat().some((coordinate) => coordinate >= MAX_PAPER_SIDE))
    throw new Error(`the desk takes an outline of up to ${MAX_PAPER_SIDE - 1} cells a side`);
  return withSparePaper(withCellsAssigned(emptyDraft(), onPaper, FREE));
}
