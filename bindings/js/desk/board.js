// The Pips board's view state (selection, cursor, preview and marks), and the controls for the selected region's clue.
/** @import { Cell, ClueType, Obstacle, Placement } from "../dist/pipsmith.js" */
/** @import { Clue, PipsDraft } from "./draft.js" */
import { NARROW_SCREEN, byId, byIdAs, input, select } from "./dom.js";
import { boundingBox, cellsOf, hasTarget, letterAt, offsetCell, withClue } from "./draft.js";
import { drawBoard } from "./drawing.js";
import { applyEdit, currentDraft, onDraftChange } from "./history.js";
import { currentAnalysis, onAnalysis } from "./verdict.js";

export const board = byIdAs("board", SVGSVGElement);
const typeButtons = byId("clue-types").querySelectorAll("button");
/** The same as the `max` of the target field in index.html. */
const MAX_TARGET = 999;

const view = {
  /** The letter of the selected region. @type {string | null} */
  selected: null,
  /** @type {Cell} */
  cursor: [0, 0],
  /** A draft that is shown in place of the current draft: a stroke in progress, or a fix. @type {PipsDraft | null} */
  preview: null,
  /** The cells that the previewed fix changes, in puzzle coordinates. @type {Cell[]} */
  changed: [],
  /** The cells whose dominoes can lie another way with the same faces, in puzzle coordinates. @type {Cell[]} */
  interchangeable: [],
  /** Whether the tool also works on the paper around the board, so that the view must not zoom in. */
  showsWholePaper: true,
};

export const cursor = () => view.cursor;

/** The current draft, or null if it is a Pipes draft. */
export function currentPipsDraft() {
  const draft = currentDraft();
  return draft.kind === "pips" ? draft : null;
}

/**
 * The solution chosen in the Show menu, in paper coordinates. Empty while the draft is being analyzed.
 * @param {PipsDraft} draft
 * @returns {Placement[]}
 */
export function shownSolution(draft) {
  const { origin } = boundingBox(draft);
  const { solutions = [] } = currentAnalysis();
  const solution = solutions[Number(select("shown").value)] ?? solutions[0] ?? [];
  return solution.map(([first, second]) => [offsetCell(first, origin), offsetCell(second, origin)]);
}

/**
 * Applies an edit. If the number of cells is unchanged, the shown solution is stored as the draft's intended solution.
 * @param {PipsDraft} before
 * @param {PipsDraft} after
 * @param {string} [undoGroup]
 */
export function commitEdit(before, after, undoGroup) {
  if (JSON.stringify(after) === JSON.stringify(before)) return;
  const shown = shownSolution(before);
  const keepsSolution = shown.length > 0 && cellsOf(after).length === cellsOf(before).length;
  applyEdit(keepsSolution ? { ...after, solution: shown } : after, undoGroup);
}

/** @param {Clue | undefined} clue */
function showClue(clue) {
  byIdAs("clue", HTMLFieldSetElement).disabled = !clue;
  byId("region-name").textContent = clue ? `Region ${view.selected}` : "No region";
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
function obstacleMarks(draft, obstacle) {
  /** @param {Cell[]} cells */
  const onPaper = (cells) => cells.map((cell) => offsetCell(cell, boundingBox(draft).origin));
  const untileable = obstacle?.type === "untileable" ? obstacle : { cells: [], neighbours: [] };
  const regionCells = obstacle && "region" in obstacle ? obstacle.region.indices : [];
  return {
    obstacleCells: onPaper(obstacle && "cell" in obstacle ? [obstacle.cell] : untileable.cells),
    obstacleRegions: onPaper(regionCells.slice(0, 1)).flatMap((cell) => letterAt(draft, cell) ?? []),
    partnerCells: onPaper(untileable.neighbours),
  };
}

function render() {
  const draft = view.preview ?? currentPipsDraft();
  if (!draft) return;
  const { origin } = boundingBox(draft);
  const { ambiguous = [], solutions = [], obstacle } = view.preview ? {} : currentAnalysis();
  const isFixPreview = view.changed.length > 0;
  if (isFixPreview || !draft.clues[view.selected ?? ""]) view.selected = null;
  const placements = view.preview ? isFixPreview && draft.solution : shownSolution(draft);
  select("shown").options[1].disabled = solutions.length < 2;
  drawBoard(board, draft, {
    ...view,
    ...obstacleMarks(draft, obstacle),
    isZoomedIn: NARROW_SCREEN.matches && !view.showsWholePaper,
    ambiguous: ambiguous.map((cell) => offsetCell(cell, origin)),
    interchangeable: view.preview ? [] : view.interchangeable.map((cell) => offsetCell(cell, origin)),
    changed: view.changed.map((cell) => offsetCell(cell, origin)),
    placements: (select("shown").value !== "none" && placements) || [],
  });
  showClue(draft.clues[view.selected ?? ""]);
}

/** @param {Partial<typeof view>} change */
export function updateView(change) {
  Object.assign(view, change);
  render();
}

/** On a phone the clue's buttons stick to the bottom of the screen, so this scrolls the board out from under them. */
export function scrollBoardAboveClueBar() {
  if (!NARROW_SCREEN.matches || !selectedClue()) return;
  const { top, bottom } = board.getBoundingClientRect();
  const overlap = bottom - byId("clue").getBoundingClientRect().top;
  const spaceAbove = top - byId("verdict-card").offsetHeight;
  scrollBy(0, Math.max(0, Math.min(overlap, spaceAbove)));
}

export const selectedClue = () => currentPipsDraft()?.clues[view.selected ?? ""];

/**
 * Changes the clue of the selected region, if there is one.
 * @param {Partial<Clue>} change
 */
export function setClue(change) {
  const draft = currentPipsDraft();
  const { target = 0 } = change;
  if (!draft || !view.selected || !Number.isInteger(target) || target < 0 || target > MAX_TARGET) return;
  commitEdit(
    draft,
    withClue(draft, view.selected, change),
    change.type === undefined && "target" in change ? `target ${view.selected}` : "",
  );
}

/**
 * Changes the selected clue's type. The target is adjusted too, so that a total which met the old clue meets the new
 * clue.
 * @param {ClueType} type
 */
export function setClueType(type) {
  /** @param {ClueType} clueType */
  const targetOffset = (clueType) => Number(clueType === "less") - Number(clueType === "greater");
  const clue = selectedClue();
  if (clue) setClue({ type, target: Math.max(0, clue.target - targetOffset(clue.type) + targetOffset(type)) });
}

for (const button of typeButtons) button.onclick = () => setClueType(/** @type {ClueType} */ (button.value));
input("target").oninput = () => setClue({ target: input("target").valueAsNumber });
input("target").onkeydown = ({ key }) => void (key === "Enter" && input("target").reportValidity());
input("target").onfocus = () => input("target").select();
input("target").onblur = render;
input("keep").onchange = () => setClue({ keep: input("keep").checked });
select("shown").onchange = render;
NARROW_SCREEN.onchange = render;
onAnalysis(render);
onDraftChange(() => {
  // Go back to the first solution, because a draft's stored solution is listed first.
  if (select("shown").value === "1") select("shown").value = "0";
  updateView({ preview: null, changed: [], interchangeable: [] });
});
