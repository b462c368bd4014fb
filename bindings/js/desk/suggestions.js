// Generating on the outline, and fixes.
/** @import { Level } from "../dist/pipsmith.js" */
/** @import { jobs } from "./worker.js" */
import { Assistant } from "./assistant.js";
import { board, look, pipsDraft } from "./board.js";
import { button, input, make, part, select, sentence } from "./dom.js";
import { cellsOf } from "./draft.js";
import { current, edit, onChange } from "./history.js";
import { pickTool } from "./strokes.js";
import { lack } from "./verdict.js";

const assistant = new Assistant();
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

/**
 * Pointing at one, or tapping it, shows it on the board.
 * @param {ReturnType<typeof jobs.fix>[number]} fix
 */
function offer({ draft, changes, outcome, changed_cells: changed }) {
  const item = make("li", {});
  const words = [...changes, ...(outcome ? [outcome] : [])].map(sentence).join("\n");
  item.append(make("p", { textContent: words }), make("button", { textContent: "Apply", onclick: () => edit(draft) }));
  if (draft.kind === "pipes") return item;
  const preview = () => {
    look({ preview: draft, changed });
    button("take").onclick = () => edit(draft);
  };
  item.onpointerenter = (event) => event.pointerType === "mouse" && preview();
  item.onpointerleave = (event) => event.pointerType === "mouse" && endPreview();
  item.onclick = () => {
    if (!item.isConnected) return;
    preview();
    (matchMedia("(max-width: 860px)").matches ? part("previewing") : board).scrollIntoView({ block: "nearest" });
  };
  return item;
}

button("fix").onclick = () => {
  report("Looking for the smallest changes…", true);
  assistant.ask("fix", { draft: current(), difficulty: wantedLevel() }).then((fixes) => {
    const [{ conflict, changed_cells: changed }] = fixes;
    const offerOfLevel = pipsDraft() ? " Choose another level to have it changed to that." : "";
    const promise = `${fixes.length > 1 ? "Each of these" : "This fix"} leaves exactly one solution.`;
    if (changed.length === 0) return report(`It needs no fix.${offerOfLevel}`);
    report(conflict.length ? sentence(conflict.join(" ")) : promise);
    part("fixes").append(...fixes.map(offer));
    part("fixes").scrollIntoView({ block: "nearest" });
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
      edit(made);
      pickTool("regions");
      report("Generate again for another, or Undo to go back.");
    }, fail);
};

button("back").onclick = endPreview;
select("wanted").onchange = () => {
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
  assistant.stop();
  report(button("stop").hidden ? "" : "The puzzle changed, so the search was stopped.");
  button("fix").disabled = Boolean(lack(current()));
  button("generate").textContent = draft && cellsOf(draft).length ? "Generate on this outline" : "Generate a puzzle";
});
