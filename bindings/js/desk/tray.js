// The tray, as dominoes to tap and as text.
/** @import { Domino } from "../dist/pipsmith.js" */
import { pipsDraft } from "./board.js";
import { input, make, part } from "./dom.js";
import { cellsOf, withTray } from "./draft.js";
import { edit, onChange } from "./history.js";

const text = input("tray-text");

/**
 * @param {Domino[]} tray
 * @param {string} [run]
 */
function setTray(tray, run) {
  const draft = pipsDraft();
  if (draft) edit(withTray(draft, tray), run);
}

/**
 * Replaces a list's buttons, and leaves the focus at the same place in it.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} buttons
 */
function refill(list, buttons) {
  const focused = [...list.children].findIndex((child) => child === document.activeElement);
  list.replaceChildren(...buttons);
  buttons[Math.min(focused, buttons.length - 1)]?.focus();
}

/**
 * @param {Domino} domino
 * @param {string} verb
 * @param {() => void} onclick
 */
function chip(domino, verb, onclick, className = "") {
  const title = `${verb} ${domino.join("-")}`;
  return make("button", { textContent: domino.join(" | "), title, ariaLabel: title, className, onclick });
}

/** @param {Domino[]} tray */
function stock(tray) {
  const faces = [...Array(input("nines").checked ? 10 : 7).keys()];
  return faces.flatMap((low) => {
    return faces.slice(low).map((high) => {
      const isUsed = tray.some((domino) => Math.min(...domino) === low && Math.max(...domino) === high);
      return chip([low, high], "Add", () => setTray([...tray, [low, high]]), isUsed ? "used" : "");
    });
  });
}

/** The dominoes that are typed, or null if some of the text is no domino. */
function typed() {
  const domino = /(\d)(?:\s*[-|:/]\s*)?(\d)/g;
  if (/[^\s,;[\]()]/.test(text.value.replace(domino, ""))) return null;
  return [...text.value.matchAll(domino)].map(([, first, second]) => /** @type {Domino} */ ([+first, +second]));
}

function render() {
  const draft = pipsDraft();
  if (!draft) return;
  const { tray } = draft;
  const needed = cellsOf(draft).length / 2;
  part("tray-count").textContent = Number.isInteger(needed) ? `${tray.length} of ${needed} dominoes` : "";
  refill(
    part("tray"),
    tray.map((domino, nth) => chip(domino, "Remove", () => setTray(tray.toSpliced(nth, 1)))),
  );
  // With room kept for the rest, the stock below does not move between one tap and the next.
  const slots = Array.from({ length: Math.ceil(needed) - tray.length }, () => make("span", { className: "slot" }));
  part("tray").append(...slots);
  refill(part("stock"), stock(tray));
  if (JSON.stringify(typed()) !== JSON.stringify(tray)) text.value = tray.map((domino) => domino.join("")).join(" ");
  part("tray-fault").hidden = true;
}

text.oninput = () => {
  const tray = typed();
  part("tray-fault").hidden = true;
  if (tray) setTray(tray, "tray");
};
// Half a domino is no fault while it is being typed.
text.onchange = () => {
  const textContent = "Write each domino as two digits, such as 14 or 1-4. The tray is still as it is shown above.";
  Object.assign(part("tray-fault"), { textContent, hidden: typed() !== null });
};
input("nines").onchange = render;
onChange(render);
