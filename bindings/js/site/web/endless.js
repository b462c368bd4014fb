// Endless play: puzzles that the engine makes in the browser.
import { html } from "../../../../output/web/player/dom.js";
import { SaveSlot } from "../../../../output/web/player/saves.js";
import { siteStore } from "../../../../output/web/player/storage.js";
import { describeError } from "../../../../output/web/player/words.js";
import { engine } from "../../player/engine.js";
import { LEVELS } from "./calendar.js";
import { addPlayer, KIND_NAMES } from "./day.js";

/** The latest puzzle of each kind and level, so that choosing another level loses no game. */
const endlessKey = (/** @type {string} */ kind, /** @type {string} */ level) =>
  `pipsmith site endless ${kind} ${level}`;
const CHOICE_KEY = "pipsmith site endless";
/** Each size fits a phone. @type {Record<string, number>} */
const PIPES_SIZES = { easy: 5, medium: 7, hard: 8, expert: 9 };

/** @param {HTMLElement} parent @param {string} label @param {string[][]} options @param {string} value */
function addChoice(parent, label, options, value) {
  const select = html(parent, "select", { "aria-label": label });
  select.append(...options.map(([own, text]) => new Option(text, own, false, own === value)));
  return select;
}

/** Makes a puzzle, and forgets the one that it replaces, so that storage does not fill up. @param {string} kind @param {string} level */
async function makePuzzle(kind, level) {
  const record = await engine.ask(kind, {
    options: { difficulty: level, ...(kind === "pipes" && { size: PIPES_SIZES[level] }) },
  });
  const replaced = siteStore.load(endlessKey(kind, level));
  for (const { key } of replaced ? SaveSlot.allOf([replaced]) : [])
    for (const own of [key, `${key} clock`]) siteStore.remove(own);
  siteStore.save(endlessKey(kind, level), record);
  return record;
}

/** @param {HTMLElement} main @param {Words} words @param {string} usualKind */
export function showEndless(main, words, usualKind) {
  const chosen = siteStore.load(CHOICE_KEY) ?? { kind: usualKind, level: LEVELS[0] };
  const row = html(main, "div", { class: "row" });
  const levels = LEVELS.map((level) => [level, words.get(`level-${level}`)]);
  const kind = addChoice(row, words.get("site-kind"), Object.entries(KIND_NAMES), chosen.kind);
  const level = addChoice(row, words.get("site-level"), levels, chosen.level);
  const button = html(row, "button", { id: "new", type: "button" }, words.get("site-new"));
  const status = html(main, "div", { class: "row", role: "status" });
  let requests = 0;

  /** @param {boolean} isNew */
  async function open(isNew) {
    const request = ++requests;
    const isWanted = () => request === requests && row.isConnected;
    siteStore.save(CHOICE_KEY, { kind: kind.value, level: level.value });
    main.querySelector("pipsmith-player")?.remove();
    status.textContent = words.get("site-making");
    try {
      const record =
        (!isNew && siteStore.load(endlessKey(kind.value, level.value))) || (await makePuzzle(kind.value, level.value));
      if (!isWanted()) return;
      status.textContent = "";
      addPlayer(main, record);
    } catch (error) {
      if (isWanted()) status.textContent = describeError(error, words);
    }
  }

  for (const select of [kind, level]) select.addEventListener("change", () => open(false));
  button.addEventListener("click", () => open(true));
  open(false);
}
