// The tray editor: a button for each domino, a text field, and the stock (every domino of the set, to add from).
/** @import { Domino } from "../dist/pipsmith.js" */
import { currentPipsDraft } from "./board.js";
import { byId, createElement, input } from "./dom.js";
import { cellsOf, withTray } from "./draft.js";
import { applyEdit, onDraftChange } from "./history.js";

const trayInput = input("tray-text");

/**
 * @param {Domino[]} tray
 * @param {string} [undoGroup]
 */
function setTray(tray, undoGroup) {
  const draft = currentPipsDraft();
  if (draft) applyEdit(withTray(draft, tray), undoGroup);
}

/**
 * Replaces a list's buttons, and keeps the keyboard focus at the same index.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} buttons
 */
function replaceButtons(list, buttons) {
  const focused = [...list.children].findIndex((child) => child === document.activeElement);
  list.replaceChildren(...buttons);
  buttons[Math.min(focused, buttons.length - 1)]?.focus();
}

/**
 * @param {Domino} domino
 * @param {string} verb
 * @param {() => void} onclick
 */
function dominoButton(domino, verb, onclick, className = "") {
  const title = `${verb} ${domino.join("-")}`;
  return createElement("button", { textContent: domino.join(" | "), title, ariaLabel: title, className, onclick });
}

/** @param {Domino[]} tray */
function stockButtons(tray) {
  const faces = [...Array(input("nines").checked ? 10 : 7).keys()];
  return faces.flatMap((low) => {
    return faces.slice(low).map((high) => {
      const isUsed = tray.some((domino) => Math.min(...domino) === low && Math.max(...domino) === high);
      return dominoButton([low, high], "Add", () => setTray([...tray, [low, high]]), isUsed ? "used" : "");
    });
  });
}

/** The dominoes in the text field, or null if any of the text is not a domino. */
function parseTypedTray() {
  const dominoPattern = /(\d)(?:\s*[-|:/]\s*)?(\d)/g;
  if (/[^\s,;[\]()]/.test(trayInput.value.replace(dominoPattern, ""))) return null;
  return [...trayInput.value.matchAll(dominoPattern)].map(
    ([, first, second]) => /** @type {Domino} */ ([+first, +second]),
  );
}

function render() {
  const draft = currentPipsDraft();
  if (!draft) return;
  const { tray } = draft;
  const needed = cellsOf(draft).length / 2;
  byId("tray-count").textContent = Number.isInteger(needed) ? `${tray.length} of ${needed} dominoes` : "";
  replaceButtons(
    byId("tray"),
    tray.map((domino, nth) => dominoButton(domino, "Remove", () => setTray(tray.toSpliced(nth, 1)))),
  );
  // Placeholders reserve room for the missing dominoes, so that the stock below does not move between taps.
  const placeholders = Array.from({ length: Math.ceil(needed) - tray.length }, () =>
    createElement("span", { className: "slot" }),
  );
  byId("tray").append(...placeholders);
  replaceButtons(byId("stock"), stockButtons(tray));
  if (JSON.stringify(parseTypedTray()) !== JSON.stringify(tray))
    trayInput.value = tray.map((domino) => domino.join("")).join(" ");
  byId("tray-error").hidden = true;
}

trayInput.oninput = () => {
  const tray = parseTypedTray();
  byId("tray-error").hidden = true;
  if (tray) setTray(tray, "tray");
};
// Report an error only on change, not on input, because half a domino is normal while typing.
trayInput.onchange = () => {
  const textContent = "Write each domino as two digits, such as 14 or 1-4. The tray is still as it is shown above.";
  Object.assign(byId("tray-error"), { textContent, hidden: parseTypedTray() !== null });
};
input("nines").onchange = render;
onDraftChange(render);
