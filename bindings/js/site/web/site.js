// The daily site. The part of the address after `#` chooses the view, so any static host can serve it.
import { html } from "../../../../output/web/player/dom.js";
import { describeError, PlayerError, wordsFor } from "../../../../output/web/player/words.js";
import { ENVIRONMENT } from "../../built/environment.js";
import "../../player/player.js";
import { exportProgress, importProgress } from "./backup.js";
import { Calendar, solvedCount } from "./calendar.js";
import { dateInWords, localDate } from "./dates.js";
import { showDay } from "./day.js";
import { showEndless } from "./endless.js";

const VIEWS = ["today", "archive", "endless", "progress"];
const words = wordsFor(ENVIRONMENT.languages, document.documentElement.lang);
const [main, nav] = ["main", "nav"].map((tag) => /** @type {HTMLElement} */ (document.querySelector(tag)));

/** @param {Calendar} calendar */
function showArchive(calendar) {
  const page = html(main, "div", { class: "text" });
  let [month, list] = ["", html(null, "ul")];
  for (const day of calendar.days) {
    if (day.date.slice(0, 7) !== month) {
      month = day.date.slice(0, 7);
      html(page, "h2", {}, dateInWords(day.date, words.locale, { month: "long", year: "numeric" }));
      list = html(page, "ul", { class: "days" });
    }
    const link = html(html(list, "li"), "a", { href: `#${day.date}` });
    html(link, "span", {}, dateInWords(day.date, words.locale, { weekday: "long", day: "numeric", month: "short" }));
    html(link, "span", {}, words.get("site-solved", { solved: solvedCount(day), count: day.puzzles.length }));
  }
}

/** @param {Calendar} calendar */
function showProgress(calendar, note = "") {
  const page = html(null, "div", { class: "text" });
  const { current, longest } = calendar.streaks();
  const solved = calendar.days.reduce((total, day) => total + solvedCount(day), 0);
  html(page, "h2", {}, words.get("site-streak", { days: current }));
  html(page, "p", {}, words.get("site-record", { longest, solved }));
  for (const id of ["site-streak-rule", "site-keeping"]) html(page, "p", {}, words.get(id));
  const row = html(page, "div", { class: "row" });
  const picker = html(row, "input", { type: "file", accept: ".json,application/json", hidden: "" });
  html(row, "button", { id: "export", type: "button" }, words.get("site-export")).onclick = exportProgress;
  html(row, "button", { id: "import", type: "button" }, words.get("site-import")).onclick = () => picker.click();
  html(page, "p", { role: "alert" }, note);
  picker.addEventListener("change", async () => {
    const isImported = importProgress((await picker.files?.[0]?.text()) ?? "");
    showProgress(await loadCalendar(), words.get(isImported ? "site-imported" : "site-not-progress"));
  });
  main.replaceChildren(page);
}

async function loadCalendar() {
  const response = await fetch("puzzles.jsonl", { cache: "no-cache" });
  if (!response.ok) throw new PlayerError("not-loaded", { address: "puzzles.jsonl", status: response.status });
  const lines = (await response.text()).trim().split("\n");
  return new Calendar(lines.map((line) => JSON.parse(line)));
}

/** @param {Calendar} calendar */
function showView(calendar) {
  const [name, number] = (location.hash.slice(1) || "today").split("/");
  const day = name === "today" ? calendar.days[0] : calendar.days.find(({ date }) => date === name);
  const current = day ? (day === calendar.days[0] ? "today" : "archive") : name;
  const link = (/** @type {string} */ view) =>
    html(
      null,
      "a",
      { href: `#${view}`, ...(view === current && { "aria-current": "page" }) },
      words.get(`site-${view}`),
    );
  nav.replaceChildren(...VIEWS.map(link));
  main.replaceChildren();
  if (day) showDay(main, { calendar, words }, day, Number(number));
  else if (name === "archive") showArchive(calendar);
  else if (name === "endless") showEndless(main, words, calendar.published[0].puzzles[0].record.kind);
  else if (name === "progress") showProgress(calendar);
  else html(main, "p", { class: "text" }, words.get("site-no-day"));
}

async function startSite() {
  let [calendar, loadedOn] = [await loadCalendar(), localDate()];
  addEventListener("hashchange", () => showView(calendar));
  // An installed site may stay open for days.
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden || localDate() === loadedOn) return;
    [calendar, loadedOn] = [await loadCalendar(), localDate()];
    showView(calendar);
  });
  showView(calendar);
  // The site works without this, as it must on plain HTTP or in a private window.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

startSite().catch((error) => html(main, "p", { class: "text", role: "alert" }, describeError(error, words)));
