// The card of the day that the shown draft is in: its date and credits, and its three slots.
/** @import { Slot } from "./draft.js" */
import { JobRunner } from "./job-runner.js";
import { currentPipsDraft } from "./board.js";
import {
  SLOTS,
  blankSlot,
  dayOf,
  firstFreeDate,
  indexInDay,
  withDay,
  withDayChanged,
  withSlotsSwapped,
} from "./days.js";
import { button, byId, createElement, input, showNotice } from "./dom.js";
import { draftToText, emptyDraft, isBlank } from "./draft.js";
import { applyEdit, applyEdits, currentDraft, currentProject, onDraftChange, showDraft } from "./history.js";
import { selectToolForDraft } from "./strokes.js";
import { currentAnalysis, unfinishedReason } from "./verdict.js";

/** @type {Record<string, string>} */
const VERDICTS = { multiple: "not unique", none: "no solution", unknown: "not known" };

const runner = new JobRunner();
/** What is known about the puzzles of the shown day, by their text. @type {Map<string, string>} */
let summaries = new Map();
const currentDay = () => dayOf(currentDraft());

/** @param {Slot} slot */
function showSlot(slot) {
  const day = currentDay();
  if (!day) return;
  const { drafts } = currentProject();
  const index = indexInDay(drafts, { ...day, slot });
  if (index >= 0) showDraft(index);
  else applyEdits([...drafts, blankSlot(day, slot)], { shown: drafts.length });
  selectToolForDraft();
}

/** @param {Slot} slot */
function swapWith(slot) {
  const day = currentDay();
  if (!day) return;
  const drafts = withSlotsSwapped(currentProject().drafts, day, slot);
  applyEdits(drafts, { shown: indexInDay(drafts, { ...day, slot }) });
}

const slotControls = SLOTS.map((slot) => {
  const summary = createElement("small", {});
  const show = createElement("button", { value: slot, onclick: () => showSlot(slot) });
  show.append(createElement("b", { textContent: slot }), summary);
  const swap = createElement("button", { textContent: `Swap with ${slot}`, onclick: () => swapWith(slot) });
  byId("slots").append(show);
  byId("swaps").append(swap);
  return { slot, summary, show, swap };
});

/** Shows what each slot holds, and starts to judge the puzzles that have changed. */
function renderSlots() {
  const day = currentDay();
  if (!day) return runner.stop();
  const { drafts } = currentProject();
  const held = SLOTS.map((slot) => drafts[indexInDay(drafts, { ...day, slot })]);
  const complete = held.flatMap((draft) => (draft && !unfinishedReason(draft) ? [draft] : []));
  summaries = new Map([...summaries].filter(([text]) => complete.some((draft) => draftToText(draft) === text)));
  slotControls.forEach(({ slot, summary, show, swap }, nth) => {
    const draft = held[nth];
    show.ariaPressed = String(slot === day.slot);
    swap.hidden = slot === day.slot;
    if (!draft || isBlank(draft)) summary.textContent = "empty";
    else summary.textContent = unfinishedReason(draft) ? "unfinished" : (summaries.get(draftToText(draft)) ?? "…");
  });
  const draft = complete.find((draft) => !summaries.has(draftToText(draft)));
  if (!draft) return;
  runner
    .run("summarize", { draft })
    .then(({ verdict, level }) => (verdict === "unique" ? `unique, ${level ?? "ungraded"}` : VERDICTS[verdict]))
    .catch(() => "not a puzzle")
    .then((summary) => {
      summaries.set(draftToText(draft), summary);
      renderSlots();
    });
}

onDraftChange(() => {
  const day = currentDay();
  byId("day-card").hidden = !day;
  button("start-day").hidden = Boolean(day) || !currentPipsDraft();
  for (const field of /** @type {const} */ (["date", "editor", "constructors"])) {
    // Setting a field to the value that it has would move its caret.
    if (input(field).value !== (day?.[field] ?? "")) input(field).value = day?.[field] ?? "";
  }
  renderSlots();
});

button("start-day").onclick = () => {
  const draft = currentPipsDraft();
  const { drafts, shown } = currentProject();
  if (!draft) return;
  const level = currentAnalysis().grade?.level;
  const slot = level === "expert" ? "hard" : (level ?? "easy");
  const day = { date: firstFreeDate(drafts), slot };
  const blanks = SLOTS.filter((other) => other !== slot).map((other) => blankSlot(day, other));
  applyEdits([...drafts.with(shown, withDay(draft, day)), ...blanks]);
};

input("date").onchange = () => {
  const [day, date] = [currentDay(), input("date").value];
  const { drafts } = currentProject();
  if (!day || date === day.date || !input("date").validity.valid) return;
  if (drafts.some((draft) => dayOf(draft)?.date === date)) return showNotice(`This file has a day on ${date} already.`);
  applyEdits(
    withDayChanged(drafts, day.date, () => ({ date })),
    { undoGroup: "date" },
  );
};
input("date").onblur = () => (input("date").value = currentDay()?.date ?? "");

input("editor").oninput = () => {
  const editor = input("editor").value || undefined;
  const drafts = withDayChanged(currentProject().drafts, currentDay()?.date ?? "", () => ({ editor }));
  applyEdits(drafts, { undoGroup: "editor" });
};

input("constructors").oninput = () => {
  const draft = currentPipsDraft();
  const constructors = input("constructors").value || undefined;
  if (draft?.day) applyEdit(withDay(draft, { ...draft.day, constructors }), "constructors");
};

button("clear-slot").onclick = () => {
  const day = currentDay();
  if (day) applyEdit(withDay(emptyDraft(), day));
  selectToolForDraft();
};
