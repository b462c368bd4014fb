// A player's progress on one puzzle. It is kept only in storage: every change reads the stored value first, so no tab
// can write back a stale board.

/**
 * How to undo or redo a move: each index of the state that changes, with the value to put there.
 * @typedef {[number, number][]} Change
 */

/**
 * A puzzle's first win, which is never overwritten. The counts are null in a save of the legacy format.
 * @typedef {{seconds: number, hints: number | null, mistakes: number | null}} Result
 */

/** @typedef {{route: number, move: number} | {faults: string[]}} Topic What a hint is about. */

/**
 * @typedef {object} Save
 * @property {State} state
 * @property {Change[]} history
 * @property {Change[]} future
 * @property {number | null} wonIn The time on the clock, while the board is solved.
 * @property {Result | null} result
 * @property {number} hints
 * @property {string[]} mistakes The faults that Check or a hint has pointed out.
 * @property {Topic | null} topic The hint that is showing.
 */

/** The index that stands for the clock in a `Change`. */
const CLOCK = -1;
const MAX_UNDO_MOVES = 500;

/** @param {PuzzleSummary} summary */
function saveKey(summary) {
  return `pipsmith 2 ${summary.id} ${summary.deal}`;
}

/**
 * The key of the legacy save format, in which all scrambles of a Pipes board share one save.
 * @param {PuzzleSummary} summary
 */
function legacySaveKey(summary) {
  return `pipsmith ${summary.id} ${summary.kind === "pips" ? summary.deal : ""}`;
}

/** @param {State} state @returns {Save} */
function freshSave(state) {
  return { state, history: [], future: [], wonIn: null, result: null, hints: 0, mistakes: [], topic: null };
}

/** A puzzle's save, or null if no move was ever made on it. @param {PuzzleSummary} summary @returns {Save | null} */
function loadSave(summary) {
  const save = loadValue(saveKey(summary));
  if (save) return save;
  /** @type {{state: State, history: Change[], seconds: number, won: boolean} | null} */
  const old = loadValue(legacySaveKey(summary));
  if (!old?.state) return null;
  const result = old.won ? { seconds: old.seconds, hints: null, mistakes: null } : null;
  return { ...freshSave(old.state), history: old.history ?? [], wonIn: result?.seconds ?? null, result };
}

class Progress {
  /** @param {PuzzleSummary} summary @param {Game} game */
  constructor(summary, game) {
    this.summary = summary;
    this.game = game;
    this.key = saveKey(summary);
    this.clock = new Clock(`${this.key} clock`, loadValue(legacySaveKey(summary))?.seconds ?? 0);
  }

  /** @returns {Save} */
  read() {
    const save = loadSave(this.summary);
    return save?.state?.length === this.game.start.length ? save : freshSave(this.game.start);
  }

  /** @param {(save: Save) => void} edit */
  update(edit) {
    const save = this.read();
    edit(save);
    const seconds = Math.max(1, Math.floor(this.clock.seconds));
    save.wonIn = this.game.isWon(save.state) ? (save.wonIn ?? seconds) : null;
    if (save.wonIn !== null) save.result ??= { seconds, hints: save.hints, mistakes: save.mistakes.length };
    storeValue(this.key, save);
  }

  /** @param {State} next */
  play(next) {
    this.update((save) => this.record(save, next, []));
  }

  /** Resets the board. The clock restarts only after the first win, so that a result counts all the time spent. */
  reset() {
    this.update((save) => {
      this.record(save, this.game.start, save.result ? [[CLOCK, 0]] : []);
      save.topic = null;
    });
  }

  undo() {
    this.update((save) => this.moveChange(save, save.history, save.future));
  }

  redo() {
    this.update((save) => this.moveChange(save, save.future, save.history));
  }

  /** @private @param {Save} save @param {State} next @param {Change} extra */
  record(save, next, extra) {
    const change = /** @type {Change} */ ([...next.entries()].filter(([at, value]) => value !== save.state[at]));
    if (change.length === 0) return;
    save.history = [...save.history.slice(-MAX_UNDO_MOVES), this.apply(save, [...change, ...extra])];
    save.future = [];
  }

  /** @private @param {Save} save @param {Change[]} from @param {Change[]} to */
  moveChange(save, from, to) {
    const change = from.pop();
    if (change) to.push(this.apply(save, change));
  }

  /** Applies a change, and returns its inverse. @private @param {Save} save @param {Change} change */
  apply(save, change) {
    const state = [...save.state];
    /** @type {Change} */
    const inverse = change.map(([at]) => [at, at === CLOCK ? (save.wonIn ?? this.clock.seconds) : state[at]]);
    for (const [at, value] of change) {
      if (at === CLOCK) this.clock.seconds = value;
      else state[at] = value;
    }
    save.state = state;
    return inverse;
  }
}
