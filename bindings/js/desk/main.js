// Entry point of the desk, a puzzle editor. Each imported module subscribes to changes of the draft (history.js). This
// file adds the global commands: New, Undo, Redo and the wrap checkbox.
import "./choices.js";
import { button, input, isTyping } from "./dom.js";
import { emptyDraft, withoutStaleFields } from "./draft.js";
import "./files.js";
import { applyEdit, canRedo, canUndo, currentDraft, onDraftChange, redo, undo } from "./history.js";
import { selectTool } from "./strokes.js";
import "./suggestions.js";
import "./tray.js";

button("undo").onclick = undo;
button("redo").onclick = redo;
button("new").onclick = () => {
  applyEdit(emptyDraft());
  selectTool("cells");
};

input("wrap").onchange = () => {
  const draft = currentDraft();
  if (draft.kind !== "pipes") return;
  applyEdit({ ...draft, record: { ...withoutStaleFields(draft.record), wrap: input("wrap").checked } });
};

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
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
  button("undo").disabled = !canUndo();
  button("redo").disabled = !canRedo();
  input("wrap").checked = draft.kind === "pipes" && draft.record.wrap;
});
