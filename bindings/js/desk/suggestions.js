// The "Generate or fix" card: generates a puzzle on the outline, and searches for fixes.
/** @import { Cell } from "../dist/pipsmith.js" */
/** @import { Draft } from "./draft.js" */
import { JobRunner } from "./job-runner.js";
import { currentPipsDraft, shownSolution, updateView } from "./board.js";
import { chosenFeel, chosenLevel } from "./choices.js";
import { NARROW_SCREEN, button, byId, formatCells, input, select, toSentence } from "./dom.js";
import { cellsOf, draftToText, isUnedited } from "./draft.js";
import { currentDraft, currentProject, onDraftChange } from "./history.js";
import { applyEditAndScroll, pinFixAndScroll, showFixes } from "./fix-list.js";
import { hasUnsavedWork } from "./project.js";
import { selectTool } from "./strokes.js";
import { unfinishedReason } from "./verdict.js";

const runner = new JobRunner();
let hadSolution = false;
/** @type {Draft | undefined} */
let lastDraft;
/** The text of the puzzle that was generated last, which another may replace without a question. */
let lastGenerated = "";

/** @param {string} message */
function showStatus(message, isWorking = false) {
  byId("progress").textContent = message;
  showFixes([]);
  updateView({ interchangeable: [] });
  button("stop").hidden = !isWorking;
}

/** @param {Error} error */
const showError = (error) => showStatus(toSentence(error.message));

const FEWER_CHANGES_NOTE = " Fewer changes may do if the solution need not be kept.";

/** @param {Cell[]} interchangeable */
function explainLostSolution(interchangeable) {
  if (interchangeable.length === 0) return "No fix that was found keeps the solution in view. ";
  return `No clue can keep the solution in view: clues see only numbers, and the dominoes on the red cells, ${formatCells(interchangeable, interchangeable.length)}, can lie another way with the same numbers. Change one of them to keep the rest. `;
}

/** @param {string[]} conflict */
function explainConflict(conflict) {
  if (conflict.length === 0) return "";
  const heading = conflict.length > 1 ? "These clues cannot all hold" : "This clue cannot hold";
  return `${heading}: ${conflict.join("; ")}. `;
}

/** The current draft, with the solution that fixes should keep. */
function draftToFix() {
  const draft = currentPipsDraft();
  if (!draft) return currentDraft();
  const shown = shownSolution(draft);
  const intendedSolution = shown.length ? shown : draft.solution;
  return { ...draft, solution: input("keep-solution").checked ? intendedSolution : null };
}

button("fix").onclick = () => {
  showStatus("Looking for small changes…", true);
  runner
    .run("fix", { draft: draftToFix(), difficulty: chosenLevel() })
    .then(({ suggestions: fixes, interchangeable }) => {
      const [{ conflict, changes, changed_cells: changed, keepsSolution }] = fixes;
      const levelNote = currentPipsDraft() ? " Choose another level to have it changed to that." : "";
      const summary = `${fixes.length > 1 ? "Each of these fixes" : "This fix"} leaves exactly one solution.`;
      if (changed.length === 0) return showStatus(`It needs no fix.${levelNote}`);
      const losesSolution = conflict.length === 0 && fixes.every(({ keepsSolution }) => keepsSolution === false);
      const mayNeedFewerChanges = keepsSolution && changes.length > 1;
      showStatus(
        explainConflict(conflict) +
          (losesSolution ? explainLostSolution(interchangeable) : "") +
          summary +
          (mayNeedFewerChanges ? FEWER_CHANGES_NOTE : ""),
      );
      showFixes(fixes);
      if (losesSolution) updateView({ interchangeable });
      // The one fix of a Pipes board is only a list of cells, which says little until it is seen.
      if (fixes[0].pictures.none) return pinFixAndScroll(0);
      if (NARROW_SCREEN.matches) byId("progress").scrollIntoView();
    }, showError);
};

button("generate").onclick = () => {
  const draft = currentPipsDraft();
  if (!draft) return;
  const hasOwnClues = Object.keys(draft.clues).length > 0 && !isUnedited(draft) && draftToText(draft) !== lastGenerated;
  const question = "Generating replaces your clues and dominoes, which are not saved to a file. Go on?";
  if (hasOwnClues && hasUnsavedWork(currentProject()) && !confirm(question)) return;
  showStatus("Generating…", true);
  const difficulty = chosenLevel() ?? draft.day?.slot;
  const set = input("nines").checked ? 9 : 6;
  runner
    .run("generate", { draft, difficulty, feel: chosenFeel(), hasOwnTray: input("own-tray").checked, set })
    .then((generated) => {
      button("stop").hidden = true;
      lastGenerated = draftToText(generated);
      applyEditAndScroll(generated);
      selectTool("regions");
      showStatus("Generate again for another, or Undo to go back.");
    }, showError);
};

select("wanted").onchange = input("keep-solution").onchange = () => {
  runner.stop();
  showStatus("");
};
button("stop").onclick = () => {
  runner.stop();
  showStatus("Stopped.");
};

// A running job and its results apply only to the previous draft, so discard them.
onDraftChange(() => {
  // Saving changes the project but not the draft, so the fixes still apply.
  if (currentDraft() === lastDraft) return;
  lastDraft = currentDraft();
  const draft = currentPipsDraft();
  // Keeping a solution takes larger fixes, so the checkbox is ticked only when the draft has an intended solution.
  const hasSolution = Boolean(draft?.solution);
  if (hasSolution !== hadSolution) input("keep-solution").checked = hadSolution = hasSolution;
  runner.stop();
  showStatus(button("stop").hidden ? "" : "The puzzle changed, so the search was stopped.");
  button("fix").disabled = Boolean(unfinishedReason(currentDraft()));
  button("generate").textContent = draft && cellsOf(draft).length ? "Generate on this outline" : "Generate a puzzle";
});
