// Generating on the outline, and fixes.
/** @import { Level } from "../dist/pipsmith.js" */
/** @import { Draft } from "./draft.js" */
/** @import { jobs } from "./worker.js" */
import { Assistant } from "./assistant.js";
import { look, pipsDraft, shownSolution } from "./board.js";
import { NARROW, button, input, make, part, select, sentence } from "./dom.js";
import { cellsOf } from "./draft.js";
import { current, edit, onChange } from "./history.js";
import { previewPipes } from "./picture.js";
import { pickTool } from "./strokes.js";
import { lack } from "./verdict.js";

const assistant = new Assistant();
let hadSolution = false;
/** The fix that was clicked or tapped stays in view when the pointer leaves. @type {(() => void) | null} */
let showPinned = null;
const wantedLevel = () => /** @type {Level | undefined} */ (select("wanted").value || undefined);

/** @param {string} words */
function report(words, isWorking = false) {
  part("progress").textContent = words;
  part("fixes").replaceChildren();
  button("stop").hidden = !isWorking;
}

function endPreview() {
  showPinned = null;
  look({ preview: null, changed: [] });
  previewPipes(null);
}

/** @param {Error} fault */
const fail = (fault) => report(sentence(fault.message));

const NOT_KEPT =
  "No fix that was found keeps the solution in view. No clue can, if the same numbers can be laid in two ways; try Show, another solution. ";

/** @typedef {ReturnType<typeof jobs.fix>[number]} Fix */

/**
 * The package tells of a change as made, and here it is only on offer.
 * @param {string} change
 */
const asAnOffer = (change) => change.replace(/^changed/, "change").replace(/^added/, "add");

/** @param {Fix} fix */
function prospect({ level, keepsSolution }) {
  if (!level) return [];
  if (keepsSolution === null) return [`it would be ${level}`];
  const solution = keepsSolution ? "the solution in view" : "one solution, though not the one last in view";
  return [`it would be ${level}, with ${solution}`];
}

/**
 * On a phone the board and Undo are far above the button that was pressed.
 * @param {Draft} draft
 */
function editInView(draft) {
  edit(draft);
  if (NARROW.matches) scrollTo(0, 0);
}

/**
 * Pointing at one, or tapping it, shows it on the board.
 * @param {Fix} fix
 */
function offer(fix) {
  const { draft, changes, changed_cells: changed, svg } = fix;
  const item = make("li", {});
  const textContent = [...changes.map(asAnOffer), ...prospect(fix)].map(sentence).join("\n");
  const apply = () => editInView(draft);
  item.append(make("p", { textContent }), make("button", { textContent: "Apply", onclick: apply }));
  const preview = () => {
    if (draft.kind === "pips") look({ preview: draft, changed });
    else if (svg) previewPipes(svg);
    button("take").onclick = apply;
  };
  // A mouse also enters a fix that merely appears under it.
  item.onpointerenter = (event) => {
    if (event.pointerType === "mouse") item.addEventListener("pointermove", preview, { once: true });
  };
  item.onpointerleave = (event) => event.pointerType === "mouse" && !NARROW.matches && (showPinned ?? endPreview)();
  item.onclick = () => {
    if (!item.isConnected) return;
    showPinned = preview;
    preview();
    part(NARROW.matches ? "previewing" : "work").scrollIntoView({ block: "nearest" });
  };
  return item;
}

/** @param {string[]} conflict */
function whyNoSolution(conflict) {
  if (conflict.length === 0) return "";
  const heading = conflict.length > 1 ? "These clues cannot all hold" : "This clue cannot hold";
  return `${heading}: ${conflict.join("; ")}. `;
}

/** The current draft, with the solution that fixes should keep. */
function toBeFixed() {
  const draft = pipsDraft();
  if (!draft) return current();
  const shown = shownSolution(draft);
  const wanted = shown.length ? shown : draft.solution;
  return { ...draft, solution: input("keep-solution").checked ? wanted : null };
}

button("fix").onclick = () => {
  report("Looking for the smallest changes…", true);
  assistant.ask("fix", { draft: toBeFixed(), difficulty: wantedLevel() }).then((fixes) => {
    const [{ conflict, changed_cells: changed }] = fixes;
    const offerOfLevel = pipsDraft() ? " Choose another level to have it changed to that." : "";
    const promise = `${fixes.length > 1 ? "Each of these fixes" : "This fix"} leaves exactly one solution.`;
    if (changed.length === 0) return report(`It needs no fix.${offerOfLevel}`);
    const isLost = conflict.length === 0 && fixes.every(({ keepsSolution }) => keepsSolution === false);
    report(whyNoSolution(conflict) + (isLost ? NOT_KEPT : "") + promise);
    part("fixes").append(...fixes.map(offer));
    if (NARROW.matches) part("progress").scrollIntoView();
  }, fail);
};

button("generate").onclick = () => {
  const draft = pipsDraft();
  if (!draft) return;
  report("Generating…", true);
  const set = input("nines").checked ? 9 : 6;
  assistant
    .ask("generate", { draft, difficulty: wantedLevel(), hasOwnTray: input("own-tray").checked, set })
    .then((made) => {
      button("stop").hidden = true;
      editInView(made);
      pickTool("regions");
      report("Generate again for another, or Undo to go back.");
    }, fail);
};

button("back").onclick = endPreview;
select("wanted").onchange = input("keep-solution").onchange = () => {
  assistant.stop();
  endPreview();
  report("");
};
button("stop").onclick = () => {
  assistant.stop();
  report("Stopped.");
};

// What was asked of the last draft does not hold for this one.
onChange(() => {
  const draft = pipsDraft();
  // Keeping a solution takes larger fixes, so it is ticked only once the setter has worked toward one.
  const hasSolution = Boolean(draft?.solution);
  if (hasSolution !== hadSolution) input("keep-solution").checked = hadSolution = hasSolution;
  assistant.stop();
  endPreview();
  report(button("stop").hidden ? "" : "The puzzle changed, so the search was stopped.");
  button("fix").disabled = Boolean(lack(current()));
  button("generate").textContent = draft && cellsOf(draft).length ? "Generate on this outline" : "Generate a puzzle";
});
