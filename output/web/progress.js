// A player's work on one puzzle. Storage is its only home: every change starts from what is there, so no tab can
// write back a stale board.

/**
 * How to take back a move: each position in the state that it changed, with the value before.
 * @typedef {[number, number][]} Change
 */

/**
 * A puzzle's first win, which nothing takes away. The counts are null if the page of that day did not keep them.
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

/** The position that stands for the clock in a change. */
const CLOCK = -1;
const MAX_UNDO_MOVES = 500;

/** @param {PuzzleSummary} summary */
function saveKey(summary) {
  return `pipsmith 2 ${summary.id} ${summary.deal}`;
}

/** Where the first format kept a puzzle. All the scrambles of a Pipes board shared it. @param {PuzzleSummary} summary */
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

  /** Back to the start. The clock starts again only if the first win is in hand, so a result is the whole time. */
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

  /** Makes a change, and returns the one that takes it back. @private @param {Save} save @param {Change} change */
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
