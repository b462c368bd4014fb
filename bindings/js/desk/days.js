// Pure functions on the days of a project. A day is the Pips drafts that share a date, each in one of three slots.
/** @import { DayPlace, Draft, PipsDraft, Slot } from "./draft.js" */
import { emptyDraft } from "./draft.js";

/** @type {Slot[]} */
export const SLOTS = ["easy", "medium", "hard"];
/** The name that a puzzle has from its day, such as `2027-01-31/hard`. */
const DAY_NAME = /^(\d{4})-(\d\d?)-(\d\d?)\/(easy|medium|hard)$/;

/** @param {Draft} draft */
export const dayOf = (draft) => (draft.kind === "pips" ? draft.day : undefined);

/**
 * Puts a draft in a day. A name that only gave its date and slot follows it.
 * @param {PipsDraft} draft
 * @param {DayPlace} day
 * @returns {PipsDraft}
 */
export function withDay(draft, day) {
  const hasOwnName = draft.name !== "" && !DAY_NAME.test(draft.name);
  return { ...draft, day, name: hasOwnName ? draft.name : `${day.date}/${day.slot}` };
}

/**
 * Gives each draft the day that its name or its record has, unless it has one already.
 * @param {Draft[]} drafts
 * @returns {Draft[]}
 */
export function withKnownDays(drafts) {
  return drafts.map((draft) => {
    if (draft.kind === "pipes" || draft.day) return draft;
    const record = draft.source?.record;
    const [, year, month, dayOfMonth, namedSlot] = DAY_NAME.exec(draft.name) ?? [];
    const date = year ? [year, month, dayOfMonth].map((part) => part.padStart(2, "0")).join("-") : record?.date;
    const slot = SLOTS.find((slot) => slot === (namedSlot ?? record?.slot));
    const credits = { editor: record?.editor, constructors: record?.constructors };
    return date && slot ? withDay(draft, { date, slot, ...credits }) : draft;
  });
}

/**
 * The index of the draft in a slot, or -1.
 * @param {Draft[]} drafts
 * @param {{ date: string, slot: Slot }} place
 */
export const indexInDay = (drafts, { date, slot }) =>
  drafts.findIndex((draft) => dayOf(draft)?.date === date && dayOf(draft)?.slot === slot);

/**
 * A blank draft for a slot of a day.
 * @param {Omit<DayPlace, "slot">} day
 * @param {Slot} slot
 */
export const blankSlot = ({ date, editor }, slot) => withDay(emptyDraft(), { date, slot, editor });

/**
 * Changes every draft of one day.
 * @param {Draft[]} drafts
 * @param {string} date
 * @param {(day: DayPlace) => Partial<DayPlace>} change
 * @returns {Draft[]}
 */
export const withDayChanged = (drafts, date, change) =>
  drafts.map((draft) =>
    draft.kind === "pips" && draft.day?.date === date ? withDay(draft, { ...draft.day, ...change(draft.day) }) : draft,
  );

/**
 * Exchanges the puzzles in two slots of a day, either of which may be missing. Their constructors go with them.
 * @param {Draft[]} drafts
 * @param {DayPlace} day The place of one of the two.
 * @param {Slot} other
 */
export function withSlotsSwapped(drafts, day, other) {
  const partners = { [day.slot]: other, [other]: day.slot };
  const swapped = withDayChanged(drafts, day.date, ({ slot }) => ({ slot: partners[slot] ?? slot }));
  const [first, second] = [day.slot, other].map((slot) => indexInDay(drafts, { ...day, slot }));
  return second < 0 ? swapped : swapped.with(first, swapped[second]).with(second, swapped[first]);
}

/**
 * The first date from today on that no draft has.
 * @param {Draft[]} drafts
 */
export function firstFreeDate(drafts) {
  const taken = new Set(drafts.map((draft) => dayOf(draft)?.date));
  const now = new Date();
  for (let later = 0; ; later++) {
    const date = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + later))
      .toISOString()
      .slice(0, 10);
    if (!taken.has(date)) return date;
  }
}
