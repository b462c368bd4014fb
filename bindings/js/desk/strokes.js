// Drawing on the board, by pointer or by keys. A stroke is previewed as it goes, and is one edit when it ends.
/** @import { Cell, ClueType } from "../dist/pipsmith.js" */
/** @import { PipsDraft } from "./draft.js" */
import {
  board,
  commit,
  cursor,
  look,
  pipsDraft,
  selectedClue,
  setClue,
  setType,
  shownSolution,
  uncover,
} from "./board.js";
import { part } from "./dom.js";
import {
  FREE,
  cellsOf,
  clueText,
  frameOf,
  hasTarget,
  letterAt,
  moved,
  painted,
  unusedLetter,
  withClue,
  withRoom,
} from "./draft.js";
import { PITCH } from "./drawing.js";
import { onChange } from "./history.js";

/** @type {Record<string, string>} */
const ADVICE = {
  cells: "Drag to draw the outline. Start on a cell to erase.",
  regions: "Drag across cells to make a region, or out of one to extend it. Tap one to set its clue below.",
  free: "Drag across cells to take them out of their regions.",
};
/** @type {Record<string, Cell>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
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
const TYPING_PAUSE = 1200;
/** A new region's sum for each cell, where no solution suggests one. */
const MIDDLING_FACE = 3;

const toolButtons = part("tools").querySelectorAll("button");
let tool = "cells";
/** @typedef {{ draft: PipsDraft, cells: Cell[], last: DOMPoint | null, erases?: boolean }} Stroke */
/** @type {Stroke | null} */
let stroke = null;
/** Whether the last drag by keys erased. The next does the same, if it goes on from there. @type {boolean | undefined} */
let keysErased;
let lastDigitAt = -Infinity;

/** @param {string} name */
export function pickTool(name) {
  tool = name;
  keysErased = undefined;
  for (const button of toolButtons) button.ariaPressed = String(button.value === name);
  part("advice").textContent = ADVICE[name];
  look({ needsPaper: name === "cells" });
}

/**
 * A way to total cells in the solution that is shown, so that a new region leaves the puzzle solvable.
 * @param {PipsDraft} draft
 * @returns {(cells: Cell[]) => number}
 */
function totalsInView(draft) {
  const shown = shownSolution(draft);
  // While the last edit is being examined, none is shown.
  const solution = shown.length ? shown : (draft.solution ?? []);
  const faces = new Map(
    solution.flatMap((pair, nth) => pair.map((cell, half) => [cell.join(), draft.tray[nth][half]])),
  );
  return (cells) => cells.reduce((sum, cell) => sum + (faces.get(cell.join()) ?? MIDDLING_FACE), 0);
}

/**
 * With some cells given to a region, or freed. A sum that was true of the solution in view stays so.
 * @param {PipsDraft} draft
 * @param {Cell[]} cells
 * @param {string} letter
 */
function repainted(draft, cells, letter) {
  const next = painted(draft, cells, letter);
  const totalOf = totalsInView(draft);
  for (const [own, clue] of Object.entries(next.clues)) {
    const wasTrue = clue.type === "sum" && clue.target === totalOf(cellsOf(draft, own));
    if (wasTrue) clue.target = totalOf(cellsOf(next, own));
  }
  return next;
}

/**
 * The draft after a stroke, and the region that it leaves selected.
 * @param {Stroke} stroke
 * @returns {{ preview: PipsDraft, selected: string | null }}
 */
function outcome({ draft, cells, erases }) {
  const first = letterAt(draft, cells[0]);
  const onBoard = cells.filter((cell) => letterAt(draft, cell));
  if (tool === "cells") {
    const drawn = cells.filter((cell) => !letterAt(draft, cell));
    return { preview: erases ? painted(draft, onBoard, null) : painted(draft, drawn, FREE), selected: null };
  }
  if (tool === "free" || onBoard.length === 0) return { preview: repainted(draft, onBoard, FREE), selected: null };
  if (first && first !== FREE) return { preview: repainted(draft, onBoard, first), selected: first };
  const letter = unusedLetter(draft);
  const made = withClue(draft, letter, { type: "sum", target: 0 });
  return { preview: repainted(made, onBoard, letter), selected: letter };
}

/**
 * @param {PipsDraft} draft
 * @param {Cell} cell
 */
const isOnPaper = (draft, cell) => cell.every((place, axis) => place >= 0 && place < draft.size[axis]);

/** @param {boolean} [erases] By default the first square decides. */
function begin(erases) {
  const draft = pipsDraft();
  stroke = draft && { draft, cells: [], last: null, erases };
  keysErased = undefined;
  lastDigitAt = -Infinity;
}

/** @param {Cell} cell */
function cross(cell) {
  if (!stroke || !isOnPaper(stroke.draft, cell) || stroke.cells.some((own) => own.join() === cell.join())) return;
  stroke.cells.push(cell);
  stroke.erases ??= Boolean(letterAt(stroke.draft, cell));
  look({ ...outcome(stroke), changed: [], cursor: cell });
}

function finish() {
  const ended = stroke;
  if (!ended) return;
  stroke = null;
  if (ended.cells.length) commit(ended.draft, withRoom(outcome(ended).preview));
  look({ preview: null });
  if (ended.last) uncover();
  else tellCursor();
}

/** For a screen reader. */
function tellCursor() {
  const draft = stroke?.cells.length ? outcome(stroke).preview : pipsDraft();
  if (!draft) return;
  const [top, left] = frameOf(draft).origin;
  const [row, column] = moved(cursor(), [-top, -left]);
  const letter = letterAt(draft, cursor());
  const clue = draft.clues[letter ?? FREE];
  const holds = clue ? `region ${letter}, ${clueText(clue)}` : letter ? "a cell with no clue" : "no cell";
  part("cursor").textContent = `Row ${row}, column ${column}: ${holds}`;
}

/**
 * Crosses each square on the way to the pointer, since a quick one skips some.
 * @param {PointerEvent} event
 */
function follow(event) {
  if (!stroke || !event.isPrimary) return;
  const to = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse());
  const from = stroke.last ?? to;
  stroke.last = to;
  const steps = 1 + Math.floor(Math.hypot(to.x - from.x, to.y - from.y) / (PITCH / 2));
  for (let step = 1; step <= steps; step++) {
    const [y, x] = [from.y + ((to.y - from.y) * step) / steps, from.x + ((to.x - from.x) * step) / steps];
    cross([Math.floor(y / PITCH), Math.floor(x / PITCH)]);
  }
}

/**
 * A finger scrolls the page only if it starts on bare paper, and is not drawing the outline.
 * @param {Event} event
 */
function holdPageStill(event) {
  const isOnBoard = stroke?.cells.some((cell) => stroke && letterAt(stroke.draft, cell));
  if (event.cancelable && (tool === "cells" || isOnBoard)) event.preventDefault();
}

board.onpointerdown = (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  board.setPointerCapture(event.pointerId);
  // The shape under a finger is redrawn before its touch is told, which then never reaches the board.
  event.target?.addEventListener("touchstart", holdPageStill, { passive: false });
  board.classList.remove("keyed");
  begin();
  follow(event);
};
board.onpointermove = (event) => event.buttons && follow(event);
board.onpointerup = (event) => event.isPrimary && finish();
board.addEventListener("touchstart", holdPageStill, { passive: false });
// A tap can bring the clue's buttons up under the finger, which must not press one.
board.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
board.onpointercancel = () => {
  if (stroke) stroke.cells = [];
  finish();
};

/**
 * @param {PipsDraft} draft
 * @param {Cell} step
 * @param {boolean} isDragging
 */
function moveCursor(draft, step, isDragging) {
  const to = moved(cursor(), step);
  if (!isOnPaper(draft, to)) return;
  const letter = letterAt(draft, to);
  const clue = draft.clues[letter ?? FREE];
  if (isDragging) {
    if (!stroke) begin(keysErased);
    cross(cursor());
    cross(to);
  }
  keysErased = isDragging ? stroke?.erases : undefined;
  lastDigitAt = -Infinity;
  look(isDragging ? { cursor: to } : { cursor: to, selected: clue ? letter : null });
  tellCursor();
}

/** @param {KeyboardEvent} event */
function typeDigit({ key, timeStamp }) {
  const clue = selectedClue();
  if (!clue) return;
  const before = timeStamp - lastDigitAt < TYPING_PAUSE ? clue.target : 0;
  lastDigitAt = timeStamp;
  setClue({ ...(hasTarget(clue) ? {} : { type: "sum" }), target: 10 * before + Number(key) });
}

/** The next digit goes on from what is left. @param {KeyboardEvent} event */
function rubOutDigit({ timeStamp }) {
  const clue = selectedClue();
  if (!clue || !hasTarget(clue)) return;
  lastDigitAt = timeStamp;
  setClue({ target: Math.floor(clue.target / 10) });
}

board.onkeydown = (event) => {
  const draft = pipsDraft();
  if (!draft || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    board.classList.add("keyed");
    moveCursor(draft, ARROWS[event.key], event.shiftKey);
  } else if (event.key === " " || event.key === "Enter") {
    begin();
    cross(cursor());
    finish();
  } else if (event.key in CLUE_KEYS) {
    lastDigitAt = -Infinity;
    setType(CLUE_KEYS[event.key]);
  } else if (/^[0-9]$/.test(event.key)) {
    typeDigit(event);
  } else if (event.key === "Backspace") {
    rubOutDigit(event);
  } else {
    return;
  }
  event.preventDefault();
};
board.onkeyup = (event) => {
  if (event.key === "Shift" && !stroke?.last) finish();
  if (event.key === "Tab") board.classList.add("keyed");
};
board.onblur = finish;

for (const button of toolButtons) button.onclick = () => pickTool(button.value);
// A stroke belongs to the draft that it began on.
onChange(() => {
  stroke = null;
  if (board.matches(".keyed:focus")) tellCursor();
});
pickTool(Object.keys(pipsDraft()?.clues ?? {}).length ? "regions" : "cells");
