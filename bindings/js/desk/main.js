// The setter's desk. Each part listens to the history; this file adds the commands for the whole desk.
import "./choices.js";
import { button, input, isTyping } from "./dom.js";
import { blank, forEditing } from "./draft.js";
import "./files.js";
import { canRedo, canUndo, current, edit, onChange, redo, undo } from "./history.js";
import { pickTool } from "./strokes.js";
import "./suggestions.js";
import "./tray.js";

button("undo").onclick = undo;
button("redo").onclick = redo;
button("new").onclick = () => {
  edit(blank());
  pickTool("cells");
};

input("wrap").onchange = () => {
  const draft = current();
  if (draft.kind !== "pipes") return;
  edit({ ...draft, record: { ...forEditing(draft.record), wrap: input("wrap").checked } });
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

onChange(() => {
  const draft = current();
  document.body.dataset.kind = draft.kind;
  button("undo").disabled = !canUndo();
  button("redo").disabled = !canRedo();
  input("wrap").checked = draft.kind === "pipes" && draft.record.wrap;
});
