// Generating on the outline, and fixes.
/** @import { Level } from "../dist/pipsmith.js" */
/** @import { Draft } from "./draft.js" */
/** @import { jobs } from "./worker.js" */
import { Assistant } from "./assistant.js";
import { board, look, pipsDraft, shownSolution } from "./board.js";
import { NARROW, button, input, make, part, select, sentence } from "./dom.js";
import { cellsOf } from "./draft.js";
import { current, edit, onChange } from "./history.js";
import { pickTool } from "./strokes.js";
import { lack } from "./verdict.js";

const assistant = new Assistant();
let hadSolution = false;
const wantedLevel = () => /** @type {Level | undefined} */ (select("wanted").value || undefined);

/** @param {string} words */
function report(words, isWorking = false) {
  part("progress").textContent = words;
  part("fixes").replaceChildren();
  button("stop").hidden = !isWorking;
}

const endPreview = () => look({ preview: null, changed: [] });

/** @param {Error} fault */
const fail = (fault) => report(sentence(fault.message));

const LOSES_SOLUTION = /with another solution than the stored one$/;
const NOT_KEPT =
  "No fix that was found keeps the solution in view. No clue can, if the same numbers can be laid in two ways; try Show, another solution. ";

/** The package tells of a fix as made, and here it is only on offer. @type {[RegExp, string][]} */
const AS_AN_OFFER = [
  [/^changed/, "change"],
  [/^added/, "add"],
  [/^it is now/, "it would be"],
  [/with the solution that it had$/, "with the solution in view"],
  [LOSES_SOLUTION, "with one solution, though not the one last in view"],
];

/** @param {string} words */
const asAnOffer = (words) =>
  sentence(AS_AN_OFFER.reduce((text, [made, offered]) => text.replace(made, offered), words));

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
 * @param {ReturnType<typeof jobs.fix>[number]} fix
 */
function offer({ draft, changes, outcome, changed_cells: changed }) {
  const item = make("li", {});
  const textContent = [...changes, ...(outcome ? [outcome] : [])].map(asAnOffer).join("\n");
  const apply = () => editInView(draft);
  item.append(make("p", { textContent }), make("button", { textContent: "Apply", onclick: apply }));
  if (draft.kind === "pipes") return item;
  const preview = () => {
    look({ preview: draft, changed });
    button("take").onclick = apply;
  };
  // A mouse also enters a fix that merely appears under it.
  item.onpointerenter = (event) => {
    if (event.pointerType === "mouse") item.addEventListener("pointermove", preview, { once: true });
  };
  item.onpointerleave = (event) => event.pointerType === "mouse" && !NARROW.matches && endPreview();
  item.onclick = () => {
    if (!item.isConnected) return;
    preview();
    (NARROW.matches ? part("previewing") : board).scrollIntoView({ block: "nearest" });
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
    const isLost = conflict.length === 0 && fixes.every(({ outcome }) => LOSES_SOLUTION.test(outcome ?? ""));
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
  report(button("stop").hidden ? "" : "The puzzle changed, so the search was stopped.");
  button("fix").disabled = Boolean(lack(current()));
  button("generate").textContent = draft && cellsOf(draft).length ? "Generate on this outline" : "Generate a puzzle";
});
