// Drawing on the board with the pointer or the keyboard. A stroke (one drag or tap) is previewed while in progress, and
// becomes one edit when it ends.
/** @import { Cell, ClueType } from "../dist/pipsmith.js" */
/** @import { PipsDraft } from "./draft.js" */
import {
  board,
  commitEdit,
  currentPipsDraft,
  cursor,
  scrollBoardAboveClueBar,
  selectedClue,
  setClue,
  setClueType,
  shownSolution,
  updateView,
} from "./board.js";
import { byId } from "./dom.js";
import {
  FREE,
  boundingBox,
  cellsOf,
  clueText,
  hasTarget,
  letterAt,
  offsetCell,
  unusedLetter,
  withCellsAssigned,
  withClue,
  withSparePaper,
} from "./draft.js";
import { CELL_SIZE } from "./drawing.js";
import { onDraftChange } from "./history.js";

const HAS_TOUCH = matchMedia("(any-pointer: coarse)").matches;
/** @type {Record<string, string>} */
const TOOL_HELP = {
  cells: `Drag to draw the outline. Start on a cell to erase.${HAS_TOUCH ? " To draw up or down, hold still first." : ""}`,
  regions: "Drag across cells to make a region, or out of one to extend it. Tap one to set its clue below.",
  free: "Drag across cells to take them out of their regions.",
};
/** @type {Record<string, Cell>} */
const ARROW_OFFSETS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {Record<string, ClueType>} */
const CLUE_KEYS = {
  "<": "less",
  ">": "greater",
  "=": "equals",
  "!": "unequal",
  "≠": "unequal",
  "+": "sum",
  Delete: "empty",
};
/** Digits typed within this many milliseconds of each other are one number. */
const DIGIT_TIMEOUT_MS = 1200;
/** A finger that rests this long before it moves is drawing, and not scrolling. */
const HOLD_MS = 250;
/**
 * The face assumed for a cell when there is no solution to read it from. As the average face of a double-six set, it
 * gives a new region a plausible sum.
 */
const DEFAULT_FACE = 3;

const toolButtons = byId("tools").querySelectorAll("button");
let tool = "cells";
/** @typedef {{ draft: PipsDraft, cells: Cell[], lastPoint: DOMPoint | null, erases?: boolean }} Stroke */
/** @type {Stroke | null} */
let stroke = null;
/**
 * Whether the last keyboard drag erased cells. A drag that continues from the same cell does the same.
 * @type {boolean | undefined}
 */
let lastKeyDragErased;
let lastDigitAt = -Infinity;
/** Where and when the finger came down, until it has been seen to draw. @type {PointerEvent | null} */
let undecidedTouch = null;

/** @param {string} name */
export function selectTool(name) {
  tool = name;
  lastKeyDragErased = undefined;
  for (const button of toolButtons) button.ariaPressed = String(button.value === name);
  byId("advice").textContent = TOOL_HELP[name];
  updateView({ showsWholePaper: name === "cells" });
}

/** Selects the tool that the shown draft needs next. */
export function selectToolForDraft() {
  const draft = currentPipsDraft();
  selectTool(draft && Object.keys(draft.clues).length + draft.tray.length > 0 ? "regions" : "cells");
}

/**
 * Returns a function that sums the faces of cells in the shown solution, so that a new region can get a target that
 * leaves the puzzle solvable.
 * @param {PipsDraft} draft
 * @returns {(cells: Cell[]) => number}
 */
function makeCellSummer(draft) {
  const shown = shownSolution(draft);
  // No solution is shown while the last edit is being analyzed, so fall back to the stored solution.
  const solution = shown.length ? shown : (draft.solution ?? []);
  const faces = new Map(
    solution.flatMap((pair, nth) => pair.map((cell, half) => [cell.join(), draft.tray[nth][half]])),
  );
  return (cells) => cells.reduce((sum, cell) => sum + (faces.get(cell.join()) ?? DEFAULT_FACE), 0);
}

/**
 * Assigns cells to a region, or frees them. Each sum clue that the shown solution met is updated so that it still
 * holds.
 * @param {PipsDraft} draft
 * @param {Cell[]} cells
 * @param {string} letter
 */
function reassignKeepingSums(draft, cells, letter) {
  const next = withCellsAssigned(draft, cells, letter);
  const sumOf = makeCellSummer(draft);
  for (const [regionLetter, clue] of Object.entries(next.clues)) {
    const wasSatisfied = clue.type === "sum" && clue.target === sumOf(cellsOf(draft, regionLetter));
    if (wasSatisfied) clue.target = sumOf(cellsOf(next, regionLetter));
  }
  return next;
}

/**
 * The draft after a stroke, and the region that it leaves selected.
 * @param {Stroke} stroke
 * @returns {{ preview: PipsDraft, selected: string | null }}
 */
function strokeResult({ draft, cells, erases }) {
  const first = letterAt(draft, cells[0]);
  const onBoard = cells.filter((cell) => letterAt(draft, cell));
  if (tool === "cells") {
    const drawn = cells.filter((cell) => !letterAt(draft, cell));
    return {
      preview: erases ? withCellsAssigned(draft, onBoard, null) : withCellsAssigned(draft, drawn, FREE),
      selected: null,
    };
  }
  if (tool === "free" || onBoard.length === 0)
    return { preview: reassignKeepingSums(draft, onBoard, FREE), selected: null };
  if (first && first !== FREE) return { preview: reassignKeepingSums(draft, onBoard, first), selected: first };
  const letter = unusedLetter(draft);
  const withNewRegion = withClue(draft, letter, { type: "sum", target: 0 });
  return { preview: reassignKeepingSums(withNewRegion, onBoard, letter), selected: letter };
}

/**
 * @param {PipsDraft} draft
 * @param {Cell} cell
 */
const isOnPaper = (draft, cell) => cell.every((coordinate, axis) => coordinate >= 0 && coordinate < draft.size[axis]);

/** @param {boolean} [erases] By default a stroke erases if it starts on a cell of the board. */
function beginStroke(erases) {
  const draft = currentPipsDraft();
  stroke = draft && { draft, cells: [], lastPoint: null, erases };
  lastKeyDragErased = undefined;
  lastDigitAt = -Infinity;
}

/** @param {Cell} cell */
function addCellToStroke(cell) {
  if (!stroke || !isOnPaper(stroke.draft, cell) || stroke.cells.some((visited) => visited.join() === cell.join()))
    return;
  stroke.cells.push(cell);
  stroke.erases ??= Boolean(letterAt(stroke.draft, cell));
  updateView({ ...strokeResult(stroke), changed: [], cursor: cell });
}

function endStroke() {
  const ended = stroke;
  if (!ended) return;
  stroke = null;
  if (ended.cells.length) commitEdit(ended.draft, withSparePaper(strokeResult(ended).preview));
  updateView({ preview: null });
  if (ended.lastPoint) scrollBoardAboveClueBar();
  else announceCursor();
}

/** Describes the square under the cursor in a live region, for screen readers. */
function announceCursor() {
  const draft = stroke?.cells.length ? strokeResult(stroke).preview : currentPipsDraft();
  if (!draft) return;
  const [top, left] = boundingBox(draft).origin;
  const [row, column] = offsetCell(cursor(), [-top, -left]);
  const letter = letterAt(draft, cursor());
  const clue = draft.clues[letter ?? FREE];
  const contents = clue ? `region ${letter}, ${clueText(clue)}` : letter ? "a cell with no clue" : "no cell";
  byId("cursor").textContent = `Row ${row}, column ${column}: ${contents}`;
}

/**
 * Adds every square on the line to the pointer, because a fast pointer skips squares between events.
 * @param {PointerEvent} event
 */
function extendStrokeToPointer(event) {
  if (!stroke || !event.isPrimary) return;
  const to = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse());
  const from = stroke.lastPoint ?? to;
  stroke.lastPoint = to;
  const steps = 1 + Math.floor(Math.hypot(to.x - from.x, to.y - from.y) / (CELL_SIZE / 2));
  for (let step = 1; step <= steps; step++) {
    const [y, x] = [from.y + ((to.y - from.y) * step) / steps, from.x + ((to.x - from.x) * step) / steps];
    addCellToStroke([Math.floor(y / CELL_SIZE), Math.floor(x / CELL_SIZE)]);
  }
}

/**
 * Decides at a finger's first move whether it draws or scrolls the page. Regions are painted only on the board's cells,
 * so the paper around them scrolls. Cells can be drawn anywhere, so there a quick swipe up or down scrolls.
 * @param {TouchEvent} event
 */
function preventScrollWhileDrawing(event) {
  if (undecidedTouch && stroke?.cells.length) {
    const [{ clientX, clientY }] = event.changedTouches;
    const isSideways = Math.abs(clientX - undecidedTouch.clientX) > Math.abs(clientY - undecidedTouch.clientY);
    const wasHeld = event.timeStamp - undecidedTouch.timeStamp >= HOLD_MS;
    if (tool === "cells" ? isSideways || wasHeld : letterAt(stroke.draft, stroke.cells[0])) undecidedTouch = null;
    else cancelStroke();
  }
  if (event.cancelable && !undecidedTouch) event.preventDefault();
}

/**
 * A tap can make the clue's buttons appear under the finger. This cancels the click, so that it presses none of them.
 * @param {TouchEvent} event
 */
const preventClick = (event) => event.cancelable && event.preventDefault();

/** @param {SVGElement} element */
function listenToTouches(element) {
  element.addEventListener("touchmove", preventScrollWhileDrawing, { passive: false });
  element.addEventListener("touchend", preventClick);
}

function cancelStroke() {
  stroke = null;
  updateView({ preview: null });
}

board.onpointerdown = (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  board.setPointerCapture(event.pointerId);
  undecidedTouch = event;
  // The touched SVG element is replaced before its touch events fire, so they never bubble up to the board.
  listenToTouches(/** @type {SVGElement} */ (event.target));
  board.classList.remove("keyboard-active");
  beginStroke();
  extendStrokeToPointer(event);
};
board.onpointermove = (event) => event.buttons && extendStrokeToPointer(event);
board.onpointerup = (event) => event.isPrimary && endStroke();
listenToTouches(board);
board.onpointercancel = cancelStroke;

/**
 * @param {PipsDraft} draft
 * @param {Cell} step
 * @param {boolean} isDragging
 */
function moveCursor(draft, step, isDragging) {
  const to = offsetCell(cursor(), step);
  if (!isOnPaper(draft, to)) return;
  const letter = letterAt(draft, to);
  const clue = draft.clues[letter ?? FREE];
  if (isDragging) {
    if (!stroke) beginStroke(lastKeyDragErased);
    addCellToStroke(cursor());
    addCellToStroke(to);
  }
  lastKeyDragErased = isDragging ? stroke?.erases : undefined;
  lastDigitAt = -Infinity;
  updateView(isDragging ? { cursor: to } : { cursor: to, selected: clue ? letter : null });
  announceCursor();
}

/** @param {KeyboardEvent} event */
function typeDigit({ key, timeStamp }) {
  const clue = selectedClue();
  if (!clue) return;
  const earlierDigits = timeStamp - lastDigitAt < DIGIT_TIMEOUT_MS ? clue.target : 0;
  lastDigitAt = timeStamp;
  setClue({ ...(hasTarget(clue) ? {} : { type: "sum" }), target: 10 * earlierDigits + Number(key) });
}

/** Deletes the target's last digit. The next digit typed is appended to the rest. @param {KeyboardEvent} event */
function deleteDigit({ timeStamp }) {
  const clue = selectedClue();
  if (!clue || !hasTarget(clue)) return;
  lastDigitAt = timeStamp;
  setClue({ target: Math.floor(clue.target / 10) });
}

board.onkeydown = (event) => {
  const draft = currentPipsDraft();
  if (!draft || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROW_OFFSETS) {
    board.classList.add("keyboard-active");
    moveCursor(draft, ARROW_OFFSETS[event.key], event.shiftKey);
  } else if (event.key === " " || event.key === "Enter") {
    beginStroke();
    addCellToStroke(cursor());
    endStroke();
  } else if (event.key in CLUE_KEYS) {
    lastDigitAt = -Infinity;
    setClueType(CLUE_KEYS[event.key]);
  } else if (/^[0-9]$/.test(event.key)) {
    typeDigit(event);
  } else if (event.key === "Backspace") {
    deleteDigit(event);
  } else {
    return;
  }
  event.preventDefault();
};
board.onkeyup = (event) => {
  if (event.key === "Shift" && !stroke?.lastPoint) endStroke();
  if (event.key === "Tab") board.classList.add("keyboard-active");
};
board.onblur = endStroke;

for (const button of toolButtons) button.onclick = () => selectTool(button.value);
// Cancel any stroke in progress, because it was based on the previous draft.
onDraftChange(() => {
  stroke = null;
  if (board.matches(".keyboard-active:focus")) announceCursor();
});
selectToolForDraft();
