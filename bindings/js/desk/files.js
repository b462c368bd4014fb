// The Open and Save dialogs, and opening by paste or drop.
/** @import { Format } from "../dist/pipsmith.js" */
/** @import { Draft } from "./draft.js" */
import { JobRunner } from "./job-runner.js";
import {
  button,
  byId,
  byIdAs,
  createElement,
  ignoreDoubleClick,
  input,
  isTyping,
  select,
  showNotice,
  toSentence,
} from "./dom.js";
import { applyEdit, currentDraft, draftsInCurrentFile, onDraftChange, openDrafts } from "./history.js";
import { selectTool } from "./strokes.js";
import { isUnfinished, readUnfinished, writeUnfinished } from "./unfinished.js";
import { unfinishedReason } from "./verdict.js";

/**
 * The formats that can be saved, each with its label and its file extension.
 * @type {Record<Draft["kind"], [Format, string, string][]>}
 */
const FORMATS = {
  pips: [
    ["pips-text", "Pips text", "pips"],
    ["json", "pipsmith JSON", "json"],
    ["csv", "pipsmith CSV", "csv"],
    ["nyt", "The Times' JSON", "json"],
    ["nyt-day", "A day of the Times", "json"],
    ["text", "Drawn in characters", "txt"],
    ["svg", "SVG picture", "svg"],
  ],
  pipes: [
    ["json", "pipsmith JSON", "json"],
    ["csv", "pipsmith CSV", "csv"],
    ["net", "Net ID", "txt"],
    ["task", "puzzle-pipes.com task", "txt"],
    ["hexapipes", "hexapipes JSON", "json"],
    ["text", "Drawn in characters", "txt"],
    ["svg", "SVG picture", "svg"],
  ],
};
/** The most warnings to show at once, so that a file of many puzzles does not flood the page. */
const MAX_WARNINGS_SHOWN = 5;

const openRunner = new JobRunner();
const saveRunner = new JobRunner();
const openDialog = byIdAs("open-dialog", HTMLDialogElement);
const saveDialog = byIdAs("save-dialog", HTMLDialogElement);
const outputText = byIdAs("written", HTMLTextAreaElement);

/** @param {string} text */
async function openText(text) {
  try {
    openRunner.stop();
    const { drafts, warnings } = isUnfinished(text)
      ? { drafts: readUnfinished(text), warnings: [] }
      : await openRunner.run("open", { text });
    if (drafts.length === 0) throw new Error("it holds no puzzle");
    openDrafts(drafts);
    selectTool("regions");
    showNotice(warnings.slice(0, MAX_WARNINGS_SHOWN).map(toSentence).join("\n"));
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
  fileReader.onload = () => openText(String(fileReader.result));
  fileReader.onerror = () => showNotice(`${file.name} cannot be read.`);
  fileReader.readAsText(file);
}

const puzzleSelect = select("chooser");
puzzleSelect.onchange = () => applyEdit(draftsInCurrentFile()[puzzleSelect.selectedIndex]);
onDraftChange(() => {
  const drafts = draftsInCurrentFile();
  const names = drafts.map((draft, nth) => `${nth + 1} of ${drafts.length}: ${draft.name || draft.kind}`);
  puzzleSelect.replaceChildren(...names.map((name) => new Option(name)));
  puzzleSelect.selectedIndex = drafts.indexOf(currentDraft());
  puzzleSelect.hidden = byId("all-label").hidden = drafts.length === 1;
});

// A dialog covers the board and the tray, so a double click on its close button would edit the draft.
for (const closeButton of document.querySelectorAll("dialog form button:last-child")) {
  closeButton.addEventListener("click", (click) => ignoreDoubleClick(/** @type {MouseEvent} */ (click)));
}

button("open").onclick = () => {
  byId("open-fault").textContent = "";
  input("file").value = "";
  openDialog.showModal();
};
button("open-text").onclick = () => openText(byIdAs("pasted", HTMLTextAreaElement).value);
input("file").onchange = () => openFile(input("file").files?.[0]);
addEventListener("paste", (event) => {
  if (!isTyping(event) && !saveDialog.open) openText(event.clipboardData?.getData("text") ?? "");
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});

let wantsSolutions = true;
const chosenFormat = () => FORMATS[currentDraft().kind][select("format").selectedIndex];

/**
 * @param {string} text
 * @param {string[]} messages
 */
function showOutput(text, messages) {
  outputText.value = text;
  button("download").disabled = !text;
  byId("save-fault").textContent = messages.map(toSentence).join(" ");
}

const chosenDrafts = () => (input("all").checked ? draftsInCurrentFile() : [currentDraft()]);

function updateOutput() {
  const drafts = chosenDrafts();
  const unfinished = drafts.find(unfinishedReason);
  const [format] = chosenFormat();
  const solutionsCheckbox = input("with-solution");
  // Programs that load a day of the Times need its solutions.
  solutionsCheckbox.disabled = format === "nyt-day";
  solutionsCheckbox.checked = wantsSolutions || solutionsCheckbox.disabled;
  byId("format-label").hidden = byId("solution-label").hidden = Boolean(unfinished);
  saveRunner.stop();
  if (unfinished) {
    const subject = drafts.length > 1 ? `puzzle ${drafts.indexOf(unfinished) + 1}` : "it";
    return showOutput(writeUnfinished(drafts), [`${subject} is not a puzzle yet, so only the desk can open this file`]);
  }
  showOutput("", []);
  saveRunner.run("save", { drafts, format, solutions: solutionsCheckbox.checked }).then(
    ({ text, warnings }) => {
      const hiddenCount = warnings.splice(MAX_WARNINGS_SHOWN).length;
      showOutput(text, hiddenCount ? [...warnings, `warnings not shown: ${hiddenCount}`] : warnings);
    },
    (error) => showOutput("", [error.message]),
  );
}

/** The format that keeps all the fields of the draft's record, or undefined if Pips text is enough. */
function losslessFormat() {
  const draft = currentDraft();
  const record = draft.kind === "pips" ? draft.source?.record : undefined;
  if (record?.slot) return "nyt-day";
  return record?.seed ? "json" : undefined;
}

button("save").onclick = () => {
  const format = select("format").value || losslessFormat();
  const options = FORMATS[currentDraft().kind].map(([value, name]) => new Option(name, value, false, value === format));
  select("format").replaceChildren(...options);
  input("name").value = currentDraft().name;
  saveDialog.showModal();
  updateOutput();
};
select("format").onchange = updateOutput;
input("with-solution").onchange = () => {
  wantsSolutions = input("with-solution").checked;
  updateOutput();
};
input("all").onchange = updateOutput;
input("name").oninput = () => {
  applyEdit({ ...currentDraft(), name: input("name").value }, "name");
  updateOutput();
};
/** The download's file extension. Several objects, one on each line, are not valid JSON, so they get "jsonl". */
function fileExtension() {
  if (chosenDrafts().some(unfinishedReason)) return "desk.json";
  const [format, , defaultExtension] = chosenFormat();
  return defaultExtension === "json" && format !== "json" && outputText.value.trim().includes("\n")
    ? "jsonl"
    : defaultExtension;
}

button("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([outputText.value]));
  const isOneDay = chosenFormat()[0] === "nyt-day" && fileExtension() === "json";
  const name = isOneDay ? JSON.parse(outputText.value).printDate : currentDraft().name || "puzzle";
  createElement("a", { href, download: `${name}.${fileExtension()}` }).click();
  URL.revokeObjectURL(href);
};
