// The Save dialog.
/** @import { Format } from "../dist/pipsmith.js" */
/** @import { Draft } from "./draft.js" */
import { JobRunner } from "./job-runner.js";
import { SLOTS, dayOf, indexInDay } from "./days.js";
import { button, byId, byIdAs, createElement, dialog, input, select, toSentence } from "./dom.js";
import { isBlank } from "./draft.js";
import { applyEdit, currentDraft, currentProject, markSaved } from "./history.js";
import { writeUnfinished } from "./unfinished.js";
import { unfinishedReason } from "./verdict.js";

/**
 * The formats that can be saved, each with its label and its file extension.
 * @type {Record<Draft["kind"], [Format, string, string][]>}
 */
const FORMATS = {
  pips: [
    ["pips-text", "Pips text", "pips"],
    ["json", "pipsmith JSON", "json"],
    ["jsonl", "pipsmith JSON Lines", "jsonl"],
    ["csv", "pipsmith CSV", "csv"],
    ["nyt", "The Times' JSON, without a day", "json"],
    ["nyt-day", "A day of the Times", "json"],
    ["text", "Drawn in characters", "txt"],
    ["svg", "SVG picture", "svg"],
  ],
  pipes: [
    ["json", "pipsmith JSON", "json"],
    ["jsonl", "pipsmith JSON Lines", "jsonl"],
    ["csv", "pipsmith CSV", "csv"],
    ["net", "Net ID", "txt"],
    ["task", "puzzle-pipes.com task", "txt"],
    ["hexapipes", "hexapipes JSON", "json"],
    ["text", "Drawn in characters", "txt"],
    ["svg", "SVG picture", "svg"],
  ],
};

/** The formats that have no place for a day's editor. @type {Format[]} */
const FORMATS_WITHOUT_DAY = ["nyt", "text", "svg"];

const runner = new JobRunner();
const outputText = byIdAs("written", HTMLTextAreaElement);

let wantsSolutions = true;
const chosenFormat = () => FORMATS[currentDraft().kind][select("format").selectedIndex];
const savesAll = () => input("all").checked || currentProject().drafts.length === 1;

const losesDay = () => FORMATS_WITHOUT_DAY.includes(chosenFormat()[0]) && chosenDrafts().some(dayOf);

/** The drafts to write. An empty slot of a day is left out, unless there is nothing else. */
function chosenDrafts() {
  const drafts = savesAll() ? currentProject().drafts : [currentDraft()];
  const filled = drafts.filter((draft) => !(dayOf(draft) && isBlank(draft)));
  return filled.length > 0 ? filled : drafts;
}

/**
 * @param {string} text
 * @param {string[]} messages
 */
function showOutput(text, messages) {
  outputText.value = text;
  button("download").disabled = !text;
  byId("file-name").textContent = text && fileName();
  byId("save-fault").textContent = messages.map(toSentence).join("\n");
}

/** Warnings about what the file will lack of the shown day. @param {Draft[]} drafts @param {Format} format */
function dayWarnings(drafts, format) {
  if (losesDay()) return ["this format does not keep the whole day, such as its editor"];
  if (format !== "nyt-day") return [];
  if (!savesAll()) return ["the day's other slots are left out"];
  const day = dayOf(currentDraft());
  const empty = day ? SLOTS.filter((slot) => indexInDay(drafts, { ...day, slot }) < 0) : [];
  return empty.map((slot) => `the ${slot} slot is empty`);
}

function updateOutput() {
  const drafts = chosenDrafts();
  const unfinished = drafts.find(unfinishedReason);
  const [format] = chosenFormat();
  const solutionsCheckbox = input("with-solution");
  // Programs that load a day of the Times need its solutions.
  solutionsCheckbox.disabled = format === "nyt-day";
  solutionsCheckbox.checked = wantsSolutions || solutionsCheckbox.disabled;
  byId("format-label").hidden = byId("solution-label").hidden = Boolean(unfinished);
  runner.stop();
  if (unfinished) {
    const subject = drafts.length > 1 ? unfinished.name || `puzzle ${drafts.indexOf(unfinished) + 1}` : "it";
    const text = writeUnfinished(drafts, currentProject().file.format);
    return showOutput(text, [`${subject} is not a puzzle yet, so only the desk can open this file`]);
  }
  showOutput("", []);
  runner.run("save", { drafts, format, solutions: solutionsCheckbox.checked }).then(
    ({ text, warnings }) => showOutput(text, [...warnings, ...dayWarnings(drafts, format)]),
    (error) => showOutput("", [error.message]),
  );
}

/** The format that the project was opened in, or else one that keeps all the fields of the draft. */
function defaultFormat() {
  const [draft, { format, name }] = [currentDraft(), currentProject().file];
  // A puzzle that was pasted and then put in a day has no file of its own to go back to.
  if (dayOf(draft) && !(name || (draft.kind === "pips" && draft.source?.record.slot && format))) return "nyt-day";
  return format ?? (draft.kind === "pips" && !draft.source?.record.seed ? "pips-text" : "json");
}

button("save").onclick = () => {
  const format = defaultFormat();
  const options = FORMATS[currentDraft().kind].map(([value, name]) => new Option(name, value, false, value === format));
  select("format").replaceChildren(...options);
  input("name").value = currentDraft().name;
  byId("name-label").hidden = Boolean(dayOf(currentDraft()));
  byId("all-label").hidden = currentProject().drafts.length === 1;
  input("all").checked = true;
  dialog("save-dialog").showModal();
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

/** The name of the download: that of the opened file if it is still the same kind of file, or of a day's date. */
function fileName() {
  const [format, , extension] = chosenFormat();
  const { file } = currentProject();
  const stem = dayOf(currentDraft())?.date ?? (currentDraft().name || "puzzle");
  if (chosenDrafts().some(unfinishedReason)) return `${stem}.desk.json`;
  const isOneLine = !outputText.value.trim().includes("\n");
  const isOneDay = format === "nyt-day" && isOneLine;
  const openedName = savesAll() && format === file.format ? file.name : undefined;
  if (isOneDay) {
    const date = JSON.parse(outputText.value).printDate;
    // Part of a day must not have the name of the whole, or it could be copied over that.
    if (!savesAll()) return `${date}-${dayOf(currentDraft())?.slot ?? "part"}.json`;
    return openedName?.replace(/\d{4}-\d\d-\d\d/, date) ?? `${date}.json`;
  }
  // Several objects, one on each line, are not valid JSON.
  return openedName ?? `${stem}.${extension === "json" && format !== "json" && !isOneLine ? "jsonl" : extension}`;
}

button("download").onclick = () => {
  const [[format], name] = [chosenFormat(), fileName()];
  const href = URL.createObjectURL(new Blob([outputText.value]));
  createElement("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
  if (chosenDrafts().some(unfinishedReason)) return savesAll() && markSaved({});
  // A picture cannot be opened again.
  if (savesAll() && format !== "svg" && !losesDay()) markSaved({ format, name });
};
