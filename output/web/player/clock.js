// The time spent on one puzzle. The clock has its own storage key, so that a tab that is only counting time never
// overwrites the board.
import { clamp } from "./dom.js";
import { siteStore } from "./storage.js";

/** A longer gap between ticks means that the device slept, so no more than this is counted. */
const MAX_TICK_MILLISECONDS = 5000;

/** Formats a time like `3:07` or `1:03:07`. @param {number} seconds */
export function clockText(seconds) {
  const padded = (/** @type {number} */ count) => String(Math.floor(count) % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes)}`;
  return `${head}:${padded(seconds)}`;
}

export class Clock {
  /**
   * @param {string} key
   * @param {number} initial The seconds to start from, if the clock has never been saved.
   */
  constructor(key, initial) {
    this.key = key;
    this.initial = initial;
    /** When this tab last counted time, or null while the clock is paused. @type {number | null} */
    this.counted = null;
  }

  /** @returns {number} */
  get seconds() {
    return siteStore.load(this.key)?.seconds ?? this.initial;
  }

  set seconds(seconds) {
    siteStore.save(this.key, { seconds, counted: Date.now() });
  }

  /** Adds the time since the last call, and then keeps running or pauses. @param {boolean} runs */
  tick(runs) {
    const now = Date.now();
    if (this.counted !== null) {
      // Time that another tab has counted is not counted again.
      const from = Math.max(this.counted, siteStore.load(this.key)?.counted ?? 0);
      this.seconds += clamp(now - from, 0, MAX_TICK_MILLISECONDS) / 1000;
    }
    this.counted = runs ? now : null;
  }
}
