// Generating on the outline, and fixes.
/** @import { Cell, Level } from "../dist/pipsmith.js" */
import { Assistant } from "./assistant.js";
import { look, pipsDraft, shownSolution } from "./board.js";
import { NARROW, button, input, listOf, part, select, sentence } from "./dom.js";
import { cellsOf } from "./draft.js";
import { current, onChange } from "./history.js";
import { editInView, showOffers } from "./offers.js";
import { pickTool } from "./strokes.js";
import { lack } from "./verdict.js";

const assistant = new Assistant();
let hadSolution = false;
const wantedLevel = () => /** @type {Level | undefined} */ (select("wanted").value || undefined);

/** @param {string} words */
function report(words, isWorking = false) {
  part("progress").textContent = words;
  showOffers([]);
  look({ twins: [] });
  button("stop").hidden = !isWorking;
}

/** @param {Error} fault */
const fail = (fault) => report(sentence(fault.message));

const MAY_BE_FEWER = " Fewer changes may do if the solution need not be kept.";

/** @param {Cell[]} twins */
function whyNotKept(twins) {
  if (twins.length === 0) return "No fix that was found keeps the solution in view. ";
  return `No clue can keep the solution in view: clues see only numbers, and the dominoes on the red cells, ${listOf(twins, twins.length)}, can lie another way with the same numbers. Change one of them to keep the rest. `;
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
  report("Looking for small changes…", true);
  assistant.ask("fix", { draft: toBeFixed(), difficulty: wantedLevel() }).then(({ offers: fixes, twins }) => {
    const [{ conflict, changes, changed_cells: changed, keepsSolution }] = fixes;
    const offerOfLevel = pipsDraft() ? " Choose another level to have it changed to that." : "";
    const promise = `${fixes.length > 1 ? "Each of these fixes" : "This fix"} leaves exactly one solution.`;
    if (changed.length === 0) return report(`It needs no fix.${offerOfLevel}`);
    const isLost = conflict.length === 0 && fixes.every(({ keepsSolution }) => keepsSolution === false);
    const isCostly = keepsSolution && changes.length > 1;
    report(whyNoSolution(conflict) + (isLost ? whyNotKept(twins) : "") + promise + (isCostly ? MAY_BE_FEWER : ""));
    showOffers(fixes);
    if (isLost) look({ twins });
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

select("wanted").onchange = input("keep-solution").onchange = () => {
  assistant.stop();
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
  report(button("stop").hidden ? "" : "The puzzle changed, so the search was stopped.");
  button("fix").disabled = Boolean(lack(current()));
  button("generate").textContent = draft && cellsOf(draft).length ? "Generate on this outline" : "Generate a puzzle";
});
