// The list of fixes on offer. Pointing at one or tabbing to it shows it on the board, and a click or a tap keeps it there.
/** @import { Draft } from "./draft.js" */
/** @import { jobs } from "./worker.js" */
import { board, look } from "./board.js";
import { NARROW, button, ignoreDoubleClick, listOf, make, part, select, sentence } from "./dom.js";
import { edit } from "./history.js";
import { previewPipes } from "./picture.js";

/** @typedef {ReturnType<typeof jobs.fix>["offers"][number]} Fix */

const MOST_TILES_LISTED = 12;

/** @type {Fix[]} */
let fixes = [];
/** @type {number | null} */
let shown = null;
/** The one that comes back when the pointer leaves another. @type {number | null} */
let pinned = null;
/** Whether the second solution was in view before any fix was. */
let showedOther = false;

/**
 * On a phone the board and Undo are far above the button that was pressed.
 * @param {Draft} draft
 */
export function editInView(draft) {
  pin(null);
  edit(draft);
  if (NARROW.matches) scrollTo(0, 0);
}

/** @param {number | null} nth */
function preview(nth) {
  if (nth === shown) return;
  // A fix has no other solution to show.
  if (shown === null) showedOther = select("shown").value === "1";
  if (showedOther) select("shown").value = nth === null ? "1" : "0";
  shown = nth;
  const fix = nth === null ? null : fixes[nth];
  document.body.classList.toggle("previewing", Boolean(fix));
  [...part("fixes").children].forEach((item, own) => (item.ariaCurrent = String(own === nth)));
  part("previewed").textContent = fix?.pictures.none ? "Changed tiles" : `Fix ${Number(nth) + 1} of ${fixes.length}`;
  part("previewed-words").textContent = fix && inWords(fix);
  previewPipes(fix?.pictures ?? null);
  look(
    fix?.draft.kind === "pips" ? { preview: fix.draft, changed: fix.changed_cells } : { preview: null, changed: [] },
  );
}

/** @param {number | null} nth */
function pin(nth) {
  pinned = nth;
  part("previewing").classList.toggle("pinned", nth !== null);
  preview(nth);
}

/** @param {Fix} fix */
function changesOf({ draft, clue_edits: edits, changed_cells: cells }) {
  if (draft.kind === "pips") return edits.map(({ action, details }) => `${action} ${details}`);
  return [`change ${cells.length} tiles: ${listOf(cells, MOST_TILES_LISTED)}`];
}

/**
 * @param {Fix} fix
 * @param {string[]} [told] Changes that need not be told again.
 */
function inWords(fix, told = []) {
  const own = changesOf(fix).filter((change) => !told.includes(change));
  return [...own, ...prospect(fix)].map(sentence).join("\n");
}

/** The changes that every fix makes. Told once, they leave the differences easy to see. */
function sharedChanges() {
  const lists = fixes.map(changesOf);
  const shared = (lists[0] ?? []).filter((change) => lists.every((list) => list.includes(change)));
  return lists.every((list) => list.length > shared.length) ? shared : [];
}

/** @param {Fix} fix */
function prospect({ level, keepsSolution }) {
  if (!level) return [];
  if (keepsSolution === null) return [`it would be ${level}`];
  const solution = keepsSolution ? "the solution in view" : "one solution, though not the one last in view";
  return [`it would be ${level}, with ${solution}`];
}

/**
 * @param {Fix} fix
 * @param {number} nth
 * @param {string[]} shared The changes that are told above the list.
 */
function offer(fix, nth, shared) {
  const item = make("li", {});
  const apply = make("button", { textContent: "Apply" });
  apply.onclick = (click) => {
    ignoreDoubleClick(click);
    const isByKeys = apply.matches(":focus-visible");
    editInView(fix.draft);
    // The button goes with the list, and would take the keyboard's place with it.
    if (isByKeys) board.focus({ preventScroll: true });
  };
  apply.onfocus = () => apply.matches(":focus-visible") && preview(nth);
  apply.onblur = () => preview(pinned);
  item.append(make("p", { textContent: inWords(fix, shared) }), apply);
  // A mouse also enters a fix that merely appears under it, so only its moving counts.
  item.onpointermove = (event) => event.pointerType === "mouse" && !NARROW.matches && preview(nth);
  item.onpointerleave = () => preview(pinned);
  item.onclick = () => {
    if (!item.isConnected) return;
    pin(nth);
    part("work").scrollIntoView({ block: NARROW.matches ? "start" : "nearest" });
  };
  return item;
}

/** @param {Fix[]} found */
export function showOffers(found) {
  pin(null);
  fixes = found;
  button("next").hidden = fixes.length < 2;
  const shared = sharedChanges();
  const lines = ["In every fix:", ...shared.map(sentence), "And then one of these:"];
  part("shared").textContent = shared.length ? lines.join("\n") : "";
  part("fixes").replaceChildren(...fixes.map((fix, nth) => offer(fix, nth, shared)));
}

button("take").onclick = (click) => {
  ignoreDoubleClick(click);
  editInView(fixes[Number(shown)].draft);
};
button("next").onclick = () => pin((Number(shown) + 1) % fixes.length);
button("back").onclick = () => {
  pin(null);
  if (NARROW.matches) part("progress").scrollIntoView();
};
addEventListener("keydown", ({ key }) => key === "Escape" && pin(null));
for (const control of [button("save"), part("tools")]) control.addEventListener("click", () => pin(null));

/**
 * An edit would go to the puzzle behind the preview, so the first press only brings that back.
 * @param {Event} event
 */
function leaveFirst(event) {
  if (shown === null || !event.composedPath().includes(board)) return;
  event.stopPropagation();
  pin(null);
}
for (const press of ["pointerdown", "keydown"]) part("work").addEventListener(press, leaveFirst, { capture: true });
