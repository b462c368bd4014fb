// The view of one day: its puzzles by level, the streak, and the text to share.
import { clockText } from "../../../../output/web/player/clock.js";
import { html } from "../../../../output/web/player/dom.js";
import { dateInWords } from "./dates.js";

/** @import { Calendar, DatedRecord, Day } from "./calendar.js" */

export const KIND_NAMES = { pips: "Pips", pipes: "Pipes" };

/** The site follows the system's theme, so its player must too. @param {HTMLElement} parent @param {PuzzleRecord} record */
export function addPlayer(parent, record) {
  const player = Object.assign(document.createElement("pipsmith-player"), { records: [record] });
  player.setAttribute("theme", "system");
  parent.append(player);
  return player;
}

/** A puzzle's level, and its kind if the day has both. @param {DatedRecord} record @param {Day} day @param {Words} words */
function tabName({ kind, slot, level }, day, words) {
  const label = slot ?? level;
  const hasBoth = day.puzzles.some(({ record }) => record.kind !== kind);
  return [(hasBoth || !label) && KIND_NAMES[kind], label && words.get(`level-${label}`)].filter(Boolean).join(" ");
}

/** It tells how each puzzle went, and nothing of its solution. @param {Day} day @param {Calendar} calendar @param {Words} words */
function shareText(day, calendar, words) {
  const results = day.puzzles.flatMap(({ record, slot }) => {
    const result = slot.load()?.result;
    const values = result && { time: clockText(result.seconds), hints: result.hints ?? "?" };
    return values ? [`✓ ${tabName(record, day, words)}: ${words.get("site-share-result", values)}`] : [];
  });
  const { current } = calendar.streaks();
  const streak = current > 1 ? [words.get("site-streak", { days: current })] : [];
  const link = `${location.origin}${location.pathname}#${day.date}`;
  return [`${document.title} · ${dateInWords(day.date, words.locale)}`, ...results, ...streak, link].join("\n");
}

/** Shows the text, and copies it. On a phone it goes to the system's share sheet. @param {string} text @param {Words} words */
async function share(text, words) {
  const dialog = html(document.body, "dialog", { "aria-label": words.get("site-share") });
  html(dialog, "pre", {}, text);
  const status = html(dialog, "p", { role: "status" });
  html(html(dialog, "form", { method: "dialog" }), "button", {}, words.get("site-close"));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
  try {
    if ("share" in navigator && matchMedia("(pointer: coarse)").matches) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    status.textContent = words.get("site-copied");
  } catch {
    // The player has cancelled, or the browser has refused. The text is on the screen to copy by hand.
  }
}

/**
 * @param {HTMLElement} main
 * @param {{calendar: Calendar, words: Words}} site
 * @param {Day} day
 * @param {number} number Which of its puzzles to open, from 1. Any other number opens the first that is unsolved.
 */
export function showDay(main, { calendar, words }, day, number) {
  const { puzzles } = day;
  const open = puzzles[number - 1] ?? puzzles.find(({ slot }) => slot.status() !== "solved") ?? puzzles[0];
  const row = html(main, "div", { class: "row" });
  const heading = html(row, "h2");
  const tabRow = html(row, "div", { class: "tabs" });
  const tabs = puzzles.map((_, nth) => html(tabRow, "a", { href: `#${day.date}/${nth + 1}` }));
  tabs[puzzles.indexOf(open)].setAttribute("aria-current", "true");
  const button = html(row, "button", { id: "share", type: "button" }, words.get("site-share"));
  button.addEventListener("click", () => share(shareText(day, calendar, words), words));

  function showResults() {
    const solved = puzzles.map(({ slot }) => slot.status() === "solved");
    const { current } = calendar.streaks();
    const streak = current > 0 ? ` · ${words.get("site-streak", { days: current })}` : "";
    heading.textContent = dateInWords(day.date, words.locale) + streak;
    tabs.forEach(
      (tab, nth) => (tab.textContent = tabName(puzzles[nth].record, day, words) + (solved[nth] ? " ✓" : "")),
    );
    button.hidden = !solved.includes(true);
  }

  // The tabs show the date and the slot. In its caption the player would credit the slot to the Times.
  const { slot, name, ...record } = open.record;
  const ownName = name === `${day.date}/${slot}` ? {} : { name };
  addPlayer(main, { ...record, ...ownName }).addEventListener("pipsmith-solved", () => {
    calendar.noteWin(day, open.record.id);
    showResults();
  });
  showResults();
}
