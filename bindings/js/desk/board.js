// The board on the desk: what is selected and marked on it, and the clue of the selected region.
/** @import { Cell, ClueType, Obstacle, Placement } from "../dist/pipsmith.js" */
/** @import { Clue, PipsDraft } from "./draft.js" */
import { NARROW, find, input, part, select } from "./dom.js";
import { cellsOf, frameOf, hasTarget, letterAt, moved, withClue } from "./draft.js";
import { draw } from "./drawing.js";
import { current, edit, onChange } from "./history.js";
import { currentFindings, onFindings } from "./verdict.js";

export const board = find("board", SVGSVGElement);
const typeButtons = part("clue-types").querySelectorAll("button");
const LARGEST_TARGET = 999;

const view = {
  /** The letter of a region. @type {string | null} */
  selected: null,
  /** @type {Cell} */
  cursor: [0, 0],
  /** A draft that is shown in place of the current one, such as a stroke in the making. @type {PipsDraft | null} */
  preview: null,
  /** The cells that it changes, as the puzzle numbers them. @type {Cell[]} */
  changed: [],
  /** Those whose dominoes can lie another way with the same numbers, numbered alike. @type {Cell[]} */
  twins: [],
  /** Whether the tool works on the paper around the board too. */
  needsPaper: true,
};

export const cursor = () => view.cursor;

/** The current draft, unless that is Pipes. */
export function pipsDraft() {
  const draft = current();
  return draft.kind === "pips" ? draft : null;
}

/**
 * A solution of the current draft, on the paper. There is none while it is being examined.
 * @param {PipsDraft} draft
 * @returns {Placement[]}
 */
export function shownSolution(draft) {
  const { origin } = frameOf(draft);
  const { solutions = [] } = currentFindings();
  const solution = solutions[Number(select("shown").value)] ?? solutions[0] ?? [];
  return solution.map(([first, second]) => [moved(first, origin), moved(second, origin)]);
}

/**
 * Makes an edit. If the cells are the same, the solution in view becomes the one to work toward.
 * @param {PipsDraft} before
 * @param {PipsDraft} after
 * @param {string} [run]
 */
export function commit(before, after, run) {
  if (JSON.stringify(after) === JSON.stringify(before)) return;
  const shown = shownSolution(before);
  const isKept = shown.length > 0 && cellsOf(after).length === cellsOf(before).length;
  edit(isKept ? { ...after, solution: shown } : after, run);
}

/** @param {Clue | undefined} clue */
function showClue(clue) {
  find("clue", HTMLFieldSetElement).disabled = !clue;
  part("region-name").textContent = clue ? `Region ${view.selected}` : "No region";
  for (const button of typeButtons) button.ariaPressed = String(button.value === clue?.type);
  const target = input("target");
  target.disabled = !clue || !hasTarget(clue);
  if (target.disabled || target.valueAsNumber !== clue?.target)
    target.value = target.disabled ? "" : String(clue?.target);
  input("keep").checked = Boolean(clue?.keep);
}

/**
 * The cells and regions to mark as the reason for having no solution.
 * @param {PipsDraft} draft
 * @param {Obstacle | null | undefined} obstacle
 */
function blame(draft, obstacle) {
  /** @param {Cell[]} cells */
  const onPaper = (cells) => cells.map((cell) => moved(cell, frameOf(draft).origin));
  const shortage = obstacle?.type === "untileable" ? obstacle : { cells: [], neighbours: [] };
  const regionCells = obstacle && "region" in obstacle ? obstacle.region.indices : [];
  return {
    blamedCells: onPaper(obstacle && "cell" in obstacle ? [obstacle.cell] : shortage.cells),
    blamedRegions: onPaper(regionCells.slice(0, 1)).flatMap((cell) => letterAt(draft, cell) ?? []),
    scarceCells: onPaper(shortage.neighbours),
  };
}

function render() {
  const draft = view.preview ?? pipsDraft();
  if (!draft) return;
  const { origin } = frameOf(draft);
  const { ambiguous = [], solutions = [], obstacle } = view.preview ? {} : currentFindings();
  const isFix = view.changed.length > 0;
  if (isFix || !draft.clues[view.selected ?? ""]) view.selected = null;
  const laid = view.preview ? isFix && draft.solution : shownSolution(draft);
  select("shown").options[1].disabled = solutions.length < 2;
  draw(board, draft, {
    ...view,
    ...blame(draft, obstacle),
    isCloseUp: NARROW.matches && !view.needsPaper,
    ambiguous: ambiguous.map((cell) => moved(cell, origin)),
    twins: view.preview ? [] : view.twins.map((cell) => moved(cell, origin)),
    changed: view.changed.map((cell) => moved(cell, origin)),
    laid: (select("shown").value !== "none" && laid) || [],
  });
  showClue(draft.clues[view.selected ?? ""]);
}

/** @param {Partial<typeof view>} change */
export function look(change) {
  Object.assign(view, change);
  render();
}

/** On a phone the clue's buttons come up from the foot of the screen, so the board may have to move from under them. */
export function uncover() {
  if (!NARROW.matches || !selectedClue()) return;
  const { top, bottom } = board.getBoundingClientRect();
  const covered = bottom - part("clue").getBoundingClientRect().top;
  const room = top - part("verdict-card").offsetHeight;
  scrollBy(0, Math.max(0, Math.min(covered, room)));
}

export const selectedClue = () => pipsDraft()?.clues[view.selected ?? ""];

/**
 * Changes the clue of the selected region, if there is one.
 * @param {Partial<Clue>} change
 */
export function setClue(change) {
  const draft = pipsDraft();
  const { target = 0 } = change;
  if (!draft || !view.selected || !Number.isInteger(target) || target < 0 || target > LARGEST_TARGET) return;
  commit(
    draft,
    withClue(draft, view.selected, change),
    change.type === undefined && "target" in change ? `target ${view.selected}` : "",
  );
}

/**
 * The number moves with the type, so that a total which met the old clue meets the new one.
 * @param {ClueType} type
 */
export function setType(type) {
  /** @param {ClueType} own */
  const margin = (own) => Number(own === "less") - Number(own === "greater");
  const clue = selectedClue();
  if (clue) setClue({ type, target: Math.max(0, clue.target - margin(clue.type) + margin(type)) });
}

for (const button of typeButtons) button.onclick = () => setType(/** @type {ClueType} */ (button.value));
input("target").oninput = () => setClue({ target: input("target").valueAsNumber });
input("target").onkeydown = ({ key }) => void (key === "Enter" && input("target").reportValidity());
input("target").onfocus = () => input("target").select();
input("target").onblur = render;
input("keep").onchange = () => setClue({ keep: input("keep").checked });
select("shown").onchange = render;
NARROW.onchange = render;
onFindings(render);
onChange(() => {
  // The first solution of a new draft is its own.
  if (select("shown").value === "1") select("shown").value = "0";
  look({ preview: null, changed: [], twins: [] });
});
