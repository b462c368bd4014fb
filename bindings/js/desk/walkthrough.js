// The dialog that steps through the solving of a unique draft, to show why it has its level.
/** @import { Explanation, Step } from "../dist/pipsmith.js" */
import { JobRunner } from "./job-runner.js";
import { button, byId, byIdAs, dialog, showSvg, toSentence } from "./dom.js";
import { currentDraft } from "./history.js";
import { currentAnalysis, onAnalysis } from "./verdict.js";

const LEVELS = ["easy", "medium", "hard", "expert"];

const runner = new JobRunner();
const walkDialog = dialog("walkthrough-dialog");
const picture = byIdAs("step-picture", HTMLImageElement);
/** @type {Step[]} */
let steps = [];
/** The indices of the steps of the highest level. @type {number[]} */
let hardest = [];
let shownIndex = 0;

/** @param {Error} error */
const showError = (error) => (byId("step-text").textContent = toSentence(error.message));

/** @param {number} index */
function showStep(index) {
  const step = steps[index];
  if (!step) return;
  shownIndex = index;
  byId("step-title").textContent = `Step ${index + 1} of ${steps.length}: ${step.rule} (${step.level})`;
  byId("step-text").textContent = step.text;
  button("step-back").ariaDisabled = String(index === 0);
  button("step-forward").ariaDisabled = String(index === steps.length - 1);
  const facts = steps.slice(0, index + 1).flatMap((earlier) => earlier.facts);
  runner
    .run("drawStep", { draft: currentDraft(), facts, marked: step.cells })
    .then((svg) => showSvg(picture, svg), showError);
}

/** @param {Explanation} explanation */
function start({ grade, steps: allSteps }) {
  steps = allSteps;
  const level = LEVELS.findLast((level) => steps.some((step) => step.level === level));
  hardest = [...steps.keys()].filter((index) => steps[index].level === level);
  const rules = [...new Set(hardest.map((index) => steps[index].rule))].join(", ");
  const uses = Object.entries(grade.rules).map(([rule, count]) => `${rule} ${count}`);
  byId("grade-reason").textContent =
    level === grade.level
      ? `It is ${level} because ${hardest.length} of its ${steps.length} steps ${hardest.length === 1 ? "needs" : "need"} a rule of that level: ${rules}.`
      : `It is ${grade.level} by the grader's rules, though the hints find a way round the hardest of them.`;
  byId("grade-rules").textContent = `The grader's uses of each rule: ${uses.join(", ")}.`;
  showStep(0);
}

button("walk").onclick = () => {
  steps = [];
  for (const id of ["grade-reason", "grade-rules", "step-title"]) byId(id).textContent = "";
  byId("step-text").textContent = "Working it out…";
  showSvg(picture, undefined);
  walkDialog.showModal();
  runner.run("explain", { draft: currentDraft() }).then(start, showError);
};
button("step-back").onclick = () => showStep(shownIndex - 1);
button("step-forward").onclick = () => showStep(shownIndex + 1);
button("step-hardest").onclick = () => showStep(hardest.find((index) => index > shownIndex) ?? hardest[0]);
walkDialog.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft" || key === "ArrowRight") showStep(shownIndex + (key === "ArrowLeft" ? -1 : 1));
});
walkDialog.onclose = () => runner.stop();

const updateButton = () => (button("walk").disabled = !currentAnalysis().grade);
onAnalysis(updateButton);
updateButton();
