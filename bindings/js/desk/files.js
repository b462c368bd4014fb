// Opening and saving.
/** @import { Format } from "../dist/pipsmith.js" */
/** @import { Draft } from "./draft.js" */
import { Assistant } from "./assistant.js";
import { button, find, ignoreDoubleClick, input, isTyping, make, notify, part, select, sentence } from "./dom.js";
import { current, edit, onChange, shelve, siblings } from "./history.js";
import { pickTool } from "./strokes.js";
import { isUnfinished, readUnfinished, writeUnfinished } from "./unfinished.js";
import { lack } from "./verdict.js";

/** Each with its name and its extension. @type {Record<Draft["kind"], [Format, string, string][]>} */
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
const MAX_WARNINGS_SHOWN = 5;

const reader = new Assistant();
const writer = new Assistant();
const opener = find("opener", HTMLDialogElement);
const saver = find("saver", HTMLDialogElement);
const written = find("written", HTMLTextAreaElement);

/** @param {string} text */
async function openText(text) {
  try {
    reader.stop();
    const { drafts, doubts } = isUnfinished(text)
      ? { drafts: readUnfinished(text), doubts: [] }
      : await reader.ask("open", { text });
    if (drafts.length === 0) throw new Error("it holds no puzzle");
    shelve(drafts);
    pickTool("regions");
    notify(doubts.slice(0, MAX_WARNINGS_SHOWN).map(sentence).join("\n"));
    opener.close();
  } catch (fault) {
    const words = `Nothing was opened: ${/** @type {Error} */ (fault).message}`;
    if (opener.open) part("open-fault").textContent = words;
    else notify(words);
  }
}

/**
 * Unlike `File.text`, a `FileReader` heeds the byte-order mark of UTF-16.
 * @param {File | undefined} file
 */
function openFile(file) {
  if (!file) return;
  const reading = new FileReader();
  reading.onload = () => openText(String(reading.result));
  reading.onerror = () => notify(`${file.name} cannot be read.`);
  reading.readAsText(file);
}

const chooser = select("chooser");
chooser.onchange = () => edit(siblings()[chooser.selectedIndex]);
onChange(() => {
  const drafts = siblings();
  const names = drafts.map((draft, nth) => `${nth + 1} of ${drafts.length}: ${draft.name || draft.kind}`);
  chooser.replaceChildren(...names.map((name) => new Option(name)));
  chooser.selectedIndex = drafts.indexOf(current());
  chooser.hidden = part("all-label").hidden = drafts.length === 1;
});

// A dialog lies over the board and the tray.
for (const leave of document.querySelectorAll("dialog form button:last-child")) {
  leave.addEventListener("click", (click) => ignoreDoubleClick(/** @type {MouseEvent} */ (click)));
}

button("open").onclick = () => {
  part("open-fault").textContent = "";
  input("file").value = "";
  opener.showModal();
};
button("open-text").onclick = () => openText(find("pasted", HTMLTextAreaElement).value);
input("file").onchange = () => openFile(input("file").files?.[0]);
addEventListener("paste", (event) => {
  if (!isTyping(event) && !saver.open) openText(event.clipboardData?.getData("text") ?? "");
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});

let wantsSolutions = true;
const chosenFormat = () => FORMATS[current().kind][select("format").selectedIndex];

/**
 * @param {string} text
 * @param {string[]} faults
 */
function showFile(text, faults) {
  written.value = text;
  button("download").disabled = !text;
  part("save-fault").textContent = faults.map(sentence).join(" ");
}

const chosenDrafts = () => (input("all").checked ? siblings() : [current()]);

function write() {
  const drafts = chosenDrafts();
  const unfinished = drafts.find(lack);
  const [format] = chosenFormat();
  const solutions = input("with-solution");
  // Programs that load a day of the Times need its solutions.
  solutions.disabled = format === "nyt-day";
  solutions.checked = wantsSolutions || solutions.disabled;
  part("format-label").hidden = part("solution-label").hidden = Boolean(unfinished);
  writer.stop();
  if (unfinished) {
    const which = drafts.length > 1 ? `puzzle ${drafts.indexOf(unfinished) + 1}` : "it";
    return showFile(writeUnfinished(drafts), [`${which} is not a puzzle yet, so only the desk can open this file`]);
  }
  showFile("", []);
  writer.ask("save", { drafts, format, solutions: solutions.checked }).then(
    ({ text, warnings }) => {
      const hidden = warnings.splice(MAX_WARNINGS_SHOWN).length;
      showFile(text, hidden ? [...warnings, `warnings not shown: ${hidden}`] : warnings);
    },
    (fault) => showFile("", [fault.message]),
  );
}

/** The format that keeps all the fields of the draft's record, if Pips text does not. */
function fullFormat() {
  const draft = current();
  const record = draft.kind === "pips" ? draft.source?.record : undefined;
  if (record?.slot) return "nyt-day";
  return record?.seed ? "json" : undefined;
}

button("save").onclick = () => {
  const format = select("format").value || fullFormat();
  const options = FORMATS[current().kind].map(([value, name]) => new Option(name, value, false, value === format));
  select("format").replaceChildren(...options);
  input("name").value = current().name;
  saver.showModal();
  write();
};
select("format").onchange = write;
input("with-solution").onchange = () => {
  wantsSolutions = input("with-solution").checked;
  write();
};
input("all").onchange = write;
input("name").oninput = () => {
  edit({ ...current(), name: input("name").value }, "name");
  write();
};
/** Several objects, one on each line, are not JSON, and are not saved as if they were. */
function extension() {
  if (chosenDrafts().some(lack)) return "desk.json";
  const [format, , usual] = chosenFormat();
  return usual === "json" && format !== "json" && written.value.trim().includes("\n") ? "jsonl" : usual;
}

button("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([written.value]));
  const isOneDay = chosenFormat()[0] === "nyt-day" && extension() === "json";
  const name = isOneDay ? JSON.parse(written.value).printDate : current().name || "puzzle";
  make("a", { href, download: `${name}.${extension()}` }).click();
  URL.revokeObjectURL(href);
};
