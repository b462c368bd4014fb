// The published days, and the player's streak over them.
import { SaveSlot } from "../../../../output/web/player/saves.js";
import { siteStore } from "../../../../output/web/player/storage.js";
import { localDate } from "./dates.js";

/** @typedef {PuzzleRecord & {date: string}} DatedRecord */
/** @typedef {{date: string, puzzles: {record: DatedRecord, slot: SaveSlot}[]}} Day */

export const LEVELS = ["easy", "medium", "hard", "expert"];
/** The ids of the puzzles that were solved while their day was the newest. */
export const ON_TIME_KEY = "pipsmith site solved on time";

/** @param {DatedRecord} record */
function rank({ kind, slot, level }) {
  const order = LEVELS.indexOf(slot ?? level ?? "");
  return `${kind === "pips" ? 0 : 1} ${order < 0 ? LEVELS.length : order}`;
}

export class Calendar {
  /** @param {DatedRecord[]} records */
  constructor(records) {
    const ordered = records.toSorted((a, b) => b.date.localeCompare(a.date) || rank(a).localeCompare(rank(b)));
    /** Newest first. @type {Day[]} */
    this.published = [];
    SaveSlot.allOf(ordered).forEach((slot, index) => {
      const record = ordered[index];
      if (this.published.at(-1)?.date !== record.date) this.published.push({ date: record.date, puzzles: [] });
      this.published.at(-1)?.puzzles.push({ record, slot });
    });
  }

  /** The days that have begun where the player is, newest first. */
  get days() {
    const today = localDate();
    return this.published.filter(({ date }) => date <= today);
  }

  /** @param {Day} day @param {string} id */
  noteWin(day, id) {
    if (day === this.days[0]) siteStore.save(ON_TIME_KEY, [...new Set([...(siteStore.load(ON_TIME_KEY) ?? []), id])]);
  }

  /** The newest day does not end a streak, since it can still be solved. */
  streaks() {
    const onTime = new Set(siteStore.load(ON_TIME_KEY));
    const counts = this.days.map(({ puzzles }) => puzzles.some(({ record }) => onTime.has(record.id)));
    const runs = [0];
    for (const isCounted of counts[0] ? counts : counts.slice(1)) {
      if (isCounted) runs[runs.length - 1] += 1;
      else runs.push(0);
    }
    return { current: runs[0], longest: Math.max(...runs) };
  }
}

/** @param {Day} day */
export function solvedCount({ puzzles }) {
  return puzzles.filter(({ slot }) => slot.status() === "solved").length;
}
