// Entry point of the desk, a puzzle editor. Each imported module subscribes to changes of the draft (history.js). This
// file adds the global commands: New, New day, Undo, Redo and the wrap checkbox.
import "./arrange.js";
import "./day-card.js";
import { SLOTS, blankSlot, firstFreeDate } from "./days.js";
import { button, ignoreDoubleClick, input, isTyping } from "./dom.js";
import { emptyDraft, withoutStaleFields } from "./draft.js";
import {
  allProjects,
  applyEdit,
  currentDraft,
  currentProject,
  onDraftChange,
  openProject,
  redo,
  undo,
} from "./history.js";
import "./open-dialog.js";
import "./project-list.js";
import { newProject } from "./project.js";
import "./save-dialog.js";
import { selectToolForDraft } from "./strokes.js";
import "./suggestions.js";
import "./test-solve.js";
import "./tray.js";
import "./walkthrough.js";

button("undo").onclick = undo;
button("redo").onclick = redo;
button("new").onclick = () => {
  openProject(newProject([emptyDraft()]));
  selectToolForDraft();
};
button("new-day").onclick = () => {
  const date = firstFreeDate(allProjects().flatMap((project) => project.drafts));
  openProject(newProject(SLOTS.map((slot) => blankSlot({ date }, slot))));
  selectToolForDraft();
};

// A dialog covers the board and the tray, so a double click on its close button would edit the draft.
for (const closeButton of document.querySelectorAll("dialog form button:last-child")) {
  closeButton.addEventListener("click", (click) => ignoreDoubleClick(/** @type {MouseEvent} */ (click)));
}

input("wrap").onchange = () => {
  const draft = currentDraft();
  if (draft.kind !== "pipes") return;
  applyEdit({ ...draft, record: { ...withoutStaleFields(draft.record), wrap: input("wrap").checked } });
};

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && key === "s") {
    event.preventDefault();
    if (!document.querySelector("dialog[open]")) button("save").click();
  }
  const isUndoKey = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
  if (!isUndoKey || (isTyping(event) && event.target !== input("target")) || document.querySelector("dialog[open]"))
    return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
});

onDraftChange(() => {
  const draft = currentDraft();
  document.body.dataset.kind = draft.kind;
  button("undo").disabled = currentProject().past.length === 0;
  button("redo").disabled = currentProject().future.length === 0;
  input("wrap").checked = draft.kind === "pipes" && draft.record.wrap;
});
