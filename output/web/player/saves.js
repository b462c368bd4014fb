// The format of a puzzle's saved progress, and the key that it is stored under. Saves of every release are read.
import { siteStore } from "./storage.js";

/**
 * How to undo or redo a move: each index of the state that changes, with the value to put there. A negative index
 * stands for one of the counters of `progress.js`.
 * @typedef {[number, number][]} Change
 */

/**
 * A puzzle's first win, which is never overwritten. The counts are null in a save of the first format.
 * @typedef {{seconds: number, hints: number | null, mistakes: number | null}} Result
 */

/**
 * The hint that is open. Its words are not saved, since they follow the board.
 * @typedef {object} OpenHint
 * @property {"nudge" | "reasons" | "move"} stage
 * @property {number[]} cells The cells of its move; none for a mistake.
 * @property {boolean} isCounted False if the hint changed by itself, and the player has not asked for more of it.
 */

/**
 * @typedef {object} Save
 * @property {State} state
 * @property {Change[]} history
 * @property {Change[]} future
 * @property {number | null} wonIn The time on the clock, while the board is solved.
 * @property {Result | null} result
 * @property {number} hints
 * @property {number | null} moves Null if the game was begun on a page that did not count them.
 * @property {{piece: number, from: number[], moves: number} | null} run The latest moves of one piece in a row.
 * @property {string[]} mistakes The pieces that Check or a hint has found wrong.
 * @property {OpenHint | null} topic
 */

/** A shorter history still has its first move, since only the last 500 are kept. */
const LONG_HISTORY = 100;

/** @param {State} state @returns {Save} */
export function freshSave(state) {
  const counters = { hints: 0, moves: 0, run: null, mistakes: [] };
  return { state, history: [], future: [], wonIn: null, result: null, topic: null, ...counters };
}

/** The FNV-1a hash, as 8 hex digits. @param {number[]} bytes */
function hashOf(bytes) {
  const hash = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** The board with every move of a save undone. @param {Save} save */
function rewound({ state, history }) {
  const start = [...state];
  for (const [at, value] of history.toReversed().flat()) if (at >= 0) start[at] = value;
  return start;
}

/**
 * The key under which the second released page saved a Pipes board. It ends in a hash that only Rust computed, so
 * the save of this scramble is found by undoing each candidate's moves.
 * @param {PipesRecord} record
 * @param {string[]} keys The keys in storage that have the record's `id`.
 */
function releasedPipesKey({ tiles }, keys) {
  const saves = keys.filter((key) => / [0-9a-f]{16}$/.test(key)).map((key) => ({ key, save: siteStore.load(key) }));
  const whole = saves.filter(({ save }) => Array.isArray(save?.state) && Array.isArray(save.history));
  const exact = whole.find(({ save }) => String(rewound(save)) === String(tiles));
  return (exact ?? whole.find(({ save }) => save.history.length >= LONG_HISTORY))?.key;
}

/** Where one puzzle's progress is stored. Scrambles of a board, and orders of a tray, share an `id` but not a save. */
export class SaveSlot {
  /** @param {PuzzleRecord} record @param {string[]} keys The keys in storage that have the record's `id`. */
  constructor(record, keys) {
    const tray = record.kind === "pips" ? record.dominoes.flat().join("") : "";
    const prefix = `pipsmith 2 ${record.id} `;
    this.key = record.kind === "pips" ? prefix + tray : prefix + hashOf(record.tiles);
    if (record.kind === "pipes" && !keys.includes(this.key)) this.key = releasedPipesKey(record, keys) ?? this.key;
    this.firstFormatKey = `pipsmith ${record.id} ${tray}`;
  }

  /** The slot of each record. @param {PuzzleRecord[]} records */
  static allOf(records) {
    /** @type {Map<string, string[]>} */
    const keysById = new Map();
    for (const key of siteStore.keys().filter((key) => key.startsWith("pipsmith 2 "))) {
      const id = key.split(" ")[2];
      keysById.set(id, [...(keysById.get(id) ?? []), key]);
    }
    return records.map((record) => new SaveSlot(record, keysById.get(record.id) ?? []));
  }

  /** The save, or null if no move was ever made. @returns {Save | null} */
  load() {
    const save = siteStore.load(this.key);
    if (!Array.isArray(save?.state)) return this.loadFirstFormat();
    if (save.moves !== undefined) return save;
    // The second released page noted a wrong tile once for each rotation, and had no stages of hints.
    const mistakes = save.mistakes.map((/** @type {string} */ id) => id.replace(/^(\d+) \d+$/, "pipes $1"));
    const topic = save.topic && { stage: "move", cells: [], isCounted: true };
    return { ...save, moves: null, run: null, mistakes: [...new Set(mistakes)], topic };
  }

  /** @private @returns {Save | null} */
  loadFirstFormat() {
    const old = siteStore.load(this.firstFormatKey);
    if (!Array.isArray(old?.state)) return null;
    const result = old.won ? { seconds: old.seconds, hints: null, mistakes: null } : null;
    return { ...freshSave(old.state), history: old.history ?? [], wonIn: result?.seconds ?? null, result, moves: null };
  }

  /** @returns {"new" | "begun" | "solved"} */
  status() {
    const save = this.load();
    if (save?.result) return "solved";
    return save?.history.length ? "begun" : "new";
  }
}
