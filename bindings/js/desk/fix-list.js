// The list of suggested fixes. Hovering over or tabbing to a fix previews it on the board. A click or a tap pins the
// preview, so that it stays.
/** @import { Draft } from "./draft.js" */
/** @import { jobs } from "./worker.js" */
import { board, updateView } from "./board.js";
import {
  NARROW_SCREEN,
  button,
  byId,
  createElement,
  formatCells,
  ignoreDoubleClick,
  select,
  toSentence,
} from "./dom.js";
import { applyEdit } from "./history.js";
import { previewPipes } from "./picture.js";

/** @typedef {ReturnType<typeof jobs.fix>["suggestions"][number]} Fix */

/** The most changed tiles that a Pipes fix lists, so that its description stays short. */
const MAX_TILES_LISTED = 12;

/** @type {Fix[]} */
let fixes = [];
/** @type {number | null} */
let previewedIndex = null;
/** The pinned fix, whose preview comes back when the pointer leaves another fix. @type {number | null} */
let pinnedIndex = null;
/** Whether the second solution was shown before the preview began, so that it can be restored afterwards. */
let wasShowingSecondSolution = false;

/**
 * Applies an edit. On a phone this also scrolls to the top, because the board and Undo are far above the button that
 * was pressed.
 * @param {Draft} draft
 */
export function applyEditAndScroll(draft) {
  pinFix(null);
  applyEdit(draft);
  if (NARROW_SCREEN.matches) scrollTo(0, 0);
}

/** @param {number | null} nth */
function previewFix(nth) {
  if (nth === previewedIndex) return;
  // A fixed puzzle is unique, so it has no second solution to show.
  if (previewedIndex === null) wasShowingSecondSolution = select("shown").value === "1";
  if (wasShowingSecondSolution) select("shown").value = nth === null ? "1" : "0";
  previewedIndex = nth;
  const fix = nth === null ? null : fixes[nth];
  document.body.classList.toggle("previewing", Boolean(fix));
  [...byId("fixes").children].forEach((item, index) => (item.ariaCurrent = String(index === nth)));
  byId("previewed").textContent = fix?.pictures.none ? "Changed tiles" : `Fix ${Number(nth) + 1} of ${fixes.length}`;
  byId("previewed-words").textContent = fix && describeFix(fix);
  previewPipes(fix?.pictures ?? null);
  updateView(
    fix?.draft.kind === "pips" ? { preview: fix.draft, changed: fix.changed_cells } : { preview: null, changed: [] },
  );
}

/** @param {number | null} nth */
function pinFix(nth) {
  pinnedIndex = nth;
  byId("previewing").classList.toggle("pinned", nth !== null);
  previewFix(nth);
}

/** Pins a fix, and brings the board that shows it into view. @param {number} nth */
export function pinFixAndScroll(nth) {
  pinFix(nth);
  byId("work").scrollIntoView({ block: NARROW_SCREEN.matches ? "start" : "nearest" });
}

/** @param {Fix} fix */
function describeChanges({ draft, clue_edits: edits, changed_cells: cells }) {
  if (draft.kind === "pips") return edits.map(({ action, details }) => `${action} ${details}`);
  return [`change ${cells.length} tiles: ${formatCells(cells, MAX_TILES_LISTED)}`];
}

/**
 * @param {Fix} fix
 * @param {string[]} [alreadyListed] Changes to leave out, because they are shown above the list.
 */
function describeFix(fix, alreadyListed = []) {
  const ownChanges = describeChanges(fix).filter((change) => !alreadyListed.includes(change));
  return [...ownChanges, ...describeOutcome(fix)].map(toSentence).join("\n");
}

/** The changes that every fix makes. Listing them once makes the differences between the fixes easy to see. */
function sharedChanges() {
  const lists = fixes.map(describeChanges);
  const shared = (lists[0] ?? []).filter((change) => lists.every((list) => list.includes(change)));
  return lists.every((list) => list.length > shared.length) ? shared : [];
}

/** @param {Fix} fix */
function describeOutcome({ level, keepsSolution }) {
  if (!level) return [];
  if (keepsSolution === null) return [`it would be ${level}`];
  const solution = keepsSolution ? "the solution in view" : "one solution, though not the one last in view";
  return [`it would be ${level}, with ${solution}`];
}

/**
 * @param {Fix} fix
 * @param {number} nth
 * @param {string[]} shared The changes that are shown above the list.
 */
function createFixItem(fix, nth, shared) {
  const item = createElement("li", {});
  const applyButton = createElement("button", { textContent: "Apply" });
  applyButton.onclick = (click) => {
    ignoreDoubleClick(click);
    const isKeyboardClick = applyButton.matches(":focus-visible");
    applyEditAndScroll(fix.draft);
    // The button is removed with the list, so the keyboard focus would be lost.
    if (isKeyboardClick) board.focus({ preventScroll: true });
  };
  applyButton.onfocus = () => applyButton.matches(":focus-visible") && previewFix(nth);
  applyButton.onblur = () => previewFix(pinnedIndex);
  item.append(createElement("p", { textContent: describeFix(fix, shared) }), applyButton);
  // Not pointerenter, which also fires when a fix merely appears under a resting mouse.
  item.onpointermove = (event) => event.pointerType === "mouse" && !NARROW_SCREEN.matches && previewFix(nth);
  item.onpointerleave = () => previewFix(pinnedIndex);
  item.onclick = () => item.isConnected && pinFixAndScroll(nth);
  return item;
}

/** @param {Fix[]} newFixes */
export function showFixes(newFixes) {
  pinFix(null);
  fixes = newFixes;
  button("next").hidden = fixes.length < 2;
  const shared = sharedChanges();
  const lines = ["In every fix:", ...shared.map(toSentence), "And then one of these:"];
  byId("shared").textContent = shared.length ? lines.join("\n") : "";
  byId("fixes").replaceChildren(...fixes.map((fix, nth) => createFixItem(fix, nth, shared)));
}

button("take").onclick = (click) => {
  ignoreDoubleClick(click);
  applyEditAndScroll(fixes[Number(previewedIndex)].draft);
};
button("next").onclick = () => pinFix((Number(previewedIndex) + 1) % fixes.length);
button("back").onclick = () => {
  pinFix(null);
  if (NARROW_SCREEN.matches) byId("progress").scrollIntoView();
};
addEventListener("keydown", ({ key }) => key === "Escape" && pinFix(null));
for (const control of [button("save"), byId("tools"), byId("trials")])
  control.addEventListener("click", () => pinFix(null));

/**
 * A press on the board during a preview only closes the preview, because an edit would go to the hidden draft.
 * @param {Event} event
 */
function closePreviewOnPress(event) {
  if (previewedIndex === null || !event.composedPath().includes(board)) return;
  event.stopPropagation();
  pinFix(null);
}
for (const eventType of ["pointerdown", "keydown"])
  byId("work").addEventListener(eventType, closePreviewOnPress, { capture: true });
