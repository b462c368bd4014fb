// The Open dialog, and opening by paste or drop. A puzzle becomes a new project, or goes into a slot of a day.
/** @import { Draft } from "./draft.js" */
/** @import { Format } from "../dist/pipsmith.js" */
import { JobRunner } from "./job-runner.js";
import { currentPipsDraft } from "./board.js";
import { dayOf, indexInDay, withDay } from "./days.js";
import { button, byId, byIdAs, dialog, input, isTyping, showNotice, toSentence } from "./dom.js";
import { isBlank, isUnedited } from "./draft.js";
import { applyEdit, currentDraft, currentProject, openProject, showDraft } from "./history.js";
import { isOutline, readOutline } from "./outline.js";
import { hasUnsavedWork, newProject } from "./project.js";
import { selectToolForDraft } from "./strokes.js";
import { isUnfinished, readUnfinished } from "./unfinished.js";

/** The most warnings to show at once, so that a file of many puzzles does not flood the page. */
const MAX_WARNINGS_SHOWN = 5;

const runner = new JobRunner();
const openDialog = dialog("open-dialog");
/** Whether the dialog was opened to fill the slot that is shown. */
let isForSlot = false;

/**
 * @param {string} text
 * @returns {Promise<{ drafts: Draft[], format?: Format, warnings?: string[] }>}
 */
async function readDrafts(text) {
  runner.stop();
  if (isUnfinished(text)) return readUnfinished(text);
  return isOutline(text) ? { drafts: [readOutline(text)] } : runner.run("open", { text });
}

/**
 * Puts a puzzle in the slot that is shown, unless the user would rather keep what is there. It takes over the slot's
 * ids. Returns whether it did.
 * @param {Draft} draft
 * @param {boolean} wasAskedFor Whether the user chose the slot, and did not just paste on the page.
 */
function fillSlot(draft, wasAskedFor) {
  const old = currentPipsDraft();
  if (draft.kind !== "pips" || !old?.day) return false;
  const slot = `the ${old.day.slot} puzzle of ${old.day.date}`;
  const unsaved = hasUnsavedWork(currentProject()) && !isUnedited(old) ? " It is not saved to a file." : "";
  const question = `Replace ${slot}?${unsaved}${wasAskedFor ? "" : " Cancel opens the new puzzle as a draft of its own."}`;
  if (!isBlank(old) && (unsaved || !wasAskedFor) && !confirm(question)) return false;
  const constructors = draft.source?.record.constructors ?? old.day.constructors;
  applyEdit(withDay({ ...draft, name: "", source: old.source ?? draft.source }, { ...old.day, constructors }));
  return true;
}

/**
 * @param {string} text
 * @param {string} [name] The name of its file.
 */
async function openText(text, name) {
  try {
    const place = dayOf(currentDraft());
    const { drafts, format, warnings = [] } = await readDrafts(text);
    // The user may have gone on to another slot while the text was read.
    const slotIndex = place ? indexInDay(currentProject().drafts, place) : -1;
    if (slotIndex >= 0) showDraft(slotIndex);
    if (drafts.length === 0) throw new Error("it holds no puzzle");
    const isOnePips = drafts.length === 1 && drafts[0].kind === "pips";
    if (openDialog.open && isForSlot) {
      if (!isOnePips) throw new Error("a slot takes one Pips puzzle");
      if (!fillSlot(drafts[0], true)) return;
    } else if (openDialog.open || !isOnePips || slotIndex < 0 || format === "nyt-day" || !fillSlot(drafts[0], false)) {
      // Only a file that the package can read is saved under its old name.
      openProject(newProject(drafts, { format, name: format && !isUnfinished(text) ? name : undefined }));
    }
    selectToolForDraft();
    const hiddenCount = warnings.splice(MAX_WARNINGS_SHOWN).length;
    const lines = hiddenCount ? [...warnings, `there are ${hiddenCount} more warnings`] : warnings;
    if (lines.length > 0) showNotice(lines.map(toSentence).join("\n"));
    openDialog.close();
  } catch (error) {
    const message = `Nothing was opened: ${/** @type {Error} */ (error).message}`;
    if (openDialog.open) byId("open-fault").textContent = message;
    else showNotice(message);
  }
}

/**
 * Uses a `FileReader` because, unlike `File.text`, it detects UTF-16 from the byte-order mark.
 * @param {File | undefined} file
 */
function openFile(file) {
  if (!file) return;
  const fileReader = new FileReader();
  fileReader.onload = () => openText(String(fileReader.result), file.name);
  fileReader.onerror = () => showNotice(`${file.name} cannot be read.`);
  fileReader.readAsText(file);
}

/** @param {boolean} forSlot */
function showDialog(forSlot) {
  isForSlot = forSlot;
  byId("open-dialog-title").textContent = forSlot ? `Fill the ${currentPipsDraft()?.day?.slot} slot` : "Open a puzzle";
  byId("open-fault").textContent = "";
  input("file").value = "";
  openDialog.showModal();
}

button("open").onclick = () => showDialog(false);
button("fill-slot").onclick = () => showDialog(true);
button("open-text").onclick = () => openText(byIdAs("pasted", HTMLTextAreaElement).value);
input("file").onchange = () => openFile(input("file").files?.[0]);
addEventListener("paste", (event) => {
  const isBusy = isTyping(event) || document.querySelector("dialog[open]:not(#open-dialog)");
  if (!isBusy) openText(event.clipboardData?.getData("text") ?? "");
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});
