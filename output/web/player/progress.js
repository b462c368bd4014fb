// A player's progress on one puzzle. It is kept only in storage: every change reads the stored value first, so no tab
// can write back a stale board.
import { Clock } from "./clock.js";
import { freshSave } from "./saves.js";
import { siteStore } from "./storage.js";

/** @import { Change, Save, SaveSlot } from "./saves.js" */

/** The indices that stand for the counters in a `Change`. */
const COUNTER = { clock: -1, hints: -2, moves: -3 };
const MAX_UNDO_MOVES = 500;

export class Progress {
  /** @param {SaveSlot} slot @param {Rules} rules */
  constructor(slot, rules) {
    this.slot = slot;
    this.rules = rules;
    this.clock = new Clock(`${slot.key} clock`, siteStore.load(slot.firstFormatKey)?.seconds ?? 0);
  }

  /** @returns {Save} */
  read() {
    const save = this.slot.load();
    return save?.state.length === this.rules.start.length ? save : freshSave(this.rules.start);
  }

  /** @param {(save: Save) => void} edit */
  update(edit) {
    const save = this.read();
    edit(save);
    const seconds = Math.max(1, Math.floor(this.clock.seconds));
    save.wonIn = this.rules.isWon(save.state) ? (save.wonIn ?? seconds) : null;
    if (save.wonIn !== null) {
      save.result ??= { seconds, hints: save.hints, mistakes: save.mistakes.length };
      save.topic = null;
    }
    siteStore.save(this.slot.key, save);
  }

  /** @param {State} next */
  play(next) {
    this.update((save) => {
      this.countMove(save, next);
      this.record(save, next, []);
    });
  }

  /** Resets the board. The counters restart only after the first win, so that a result counts all the work. */
  reset() {
    this.update((save) => {
      this.record(save, this.rules.start, save.result ? Object.values(COUNTER).map((at) => [at, 0]) : []);
      save.topic = save.run = null;
    });
  }

  /** A win is final, so that its time cannot change. Only a reset leaves it. */
  undo() {
    this.update((save) => save.wonIn === null && this.moveChange(save, save.history, save.future));
  }

  redo() {
    this.update((save) => this.moveChange(save, save.future, save.history));
  }

  /** The fewest moves from the start to a position. @param {State} state */
  par(state) {
    const { rules } = this;
    const moves = (/** @type {number} */ piece) =>
      rules.distance(piece, rules.positionOf(rules.start, piece), rules.positionOf(state, piece));
    return rules.movedPieces(rules.start, state).reduce((total, piece) => total + moves(piece), 0);
  }

  /**
   * Moves of one piece in a row count as the shortest way to where they end. So three taps that turn a tile one way
   * cost the same as one turn the other way, which a finger cannot make.
   * @private
   * @param {Save} save
   * @param {State} next
   */
  countMove(save, next) {
    const { rules } = this;
    const piece = rules.movedPieces(save.state, next).find((piece) => rules.cellsOf(next, piece).length > 0);
    if (piece === undefined || save.moves === null) return;
    if (save.run?.piece !== piece) save.run = { piece, from: rules.positionOf(save.state, piece), moves: 0 };
    const moves = rules.distance(piece, save.run.from, rules.positionOf(next, piece));
    save.moves += moves - save.run.moves;
    save.run.moves = moves;
  }

  /** @private @param {Save} save @param {State} next @param {Change} counters */
  record(save, next, counters) {
    const change = /** @type {Change} */ ([...next.entries()].filter(([at, value]) => value !== save.state[at]));
    if (change.length === 0) return;
    save.history = [...save.history.slice(-MAX_UNDO_MOVES), this.apply(save, [...change, ...counters])];
    save.future = [];
  }

  /** @private @param {Save} save @param {Change[]} from @param {Change[]} to */
  moveChange(save, from, to) {
    const change = from.pop();
    if (change) to.push(this.apply(save, change));
    save.run = null;
  }

  /** Applies a change, and returns its inverse. @private @param {Save} save @param {Change} change @returns {Change} */
  apply(save, change) {
    /** @type {Record<number, number | null>} */
    const counters = {
      [COUNTER.clock]: save.wonIn ?? this.clock.seconds,
      [COUNTER.hints]: save.hints,
      [COUNTER.moves]: save.moves,
    };
    const before = save.state;
    save.state = [...before];
    for (const [at, value] of change) {
      if (at === COUNTER.clock) this.clock.seconds = value;
      else if (at === COUNTER.hints) save.hints = value;
      else if (at === COUNTER.moves) save.moves = value;
      else save.state[at] = value;
    }
    return /** @type {Change} */ (change.map(([at]) => [at, at < 0 ? counters[at] : before[at]]));
  }
}
