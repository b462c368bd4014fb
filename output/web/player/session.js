// One open puzzle. It connects the game, the saved progress and the hints, and says what there is to show.
import { clockText } from "./clock.js";
import { HintState } from "./hints/open-hint.js";
import { pipesGame } from "./pipes/game.js";
import { PipsGame } from "./pips/game.js";
import { Progress } from "./progress.js";
import { siteStore } from "./storage.js";
import { describeError } from "./words.js";

/** @import { Line } from "./message.js" */
/** @import { Save, SaveSlot } from "./saves.js" */

/**
 * What a session needs of the player around it.
 * @typedef {object} Surroundings
 * @property {Words} words
 * @property {Environment["lattices"]} lattices
 * @property {(game: Game) => Adviser | null} adviserFor
 * @property {() => void} draw
 * @property {() => void} markBusy Tells screen readers that the message is about to change.
 * @property {() => void} tick Brings the clock up to date.
 * @property {(text: string) => void} announce
 * @property {(type: "start" | "move" | "hint" | "solved", detail?: object) => void} report
 */

/** Check names this many of the cells that it marks. */
const MAX_CELLS_NAMED = 8;

/** @implements {Host} */
export class PuzzleSession {
  note = "";
  hasStarted = false;
  isChecking = false;
  /** Counts the changes of the board, so that a check of an earlier board is dropped. */
  changes = 0;
  /** The pieces that Check found wrong, with how they lay. Each stays marked until it is moved. @type {Map<number, string>} */
  flagged = new Map();
  /** The pieces that Check found in conflict, until the next move. @type {number[]} */
  clashing = [];

  /** @param {PuzzleRecord} record @param {SaveSlot} slot @param {Surroundings} surroundings */
  constructor(record, slot, surroundings) {
    this.record = record;
    this.surroundings = surroundings;
    this.words = surroundings.words;
    this.announce = surroundings.announce;
    this.changed = surroundings.draw;
    this.markBusy = surroundings.markBusy;
    /** @type {Game} */
    this.game =
      record.kind === "pipes"
        ? pipesGame(record, surroundings.lattices[record.grid], this)
        : new PipsGame(record, this);
    this.rules = this.game.rules;
    /** @type {Progress} */
    this.progress = new Progress(slot, this.rules);
    this.adviser = surroundings.adviserFor(this.game);
    /** @type {HintState | null} */
    this.hints = this.adviser && new HintState(this.adviser, this.progress, this);
    /** The position that is on the screen. */
    this.shown = this.state();
  }

  /** @returns {State} */
  state() {
    return this.progress.read().state;
  }

  /** Whether a hint or a check is being worked out. */
  get isBusy() {
    return this.isChecking || Boolean(this.hints?.isWaiting);
  }

  /** @param {string} note */
  say(note) {
    this.note = note;
    this.changed();
  }

  /** Draws the saved board, which another tab may have changed, and brings an open hint up to date. */
  refresh() {
    this.shown = this.state();
    this.changes += 1;
    this.clashing = [];
    this.game.show(this.shown);
    if (this.hints) this.hints.follow();
    else this.changed();
  }

  /** Scrolls to where the player left off. */
  revealLastMove() {
    const { state, history } = this.progress.read();
    const before = [...state];
    for (const [at, value] of history.at(-1) ?? []) if (at >= 0) before[at] = value;
    const moved = this.rules.movedPieces(before, state);
    if (moved.length === 1) this.game.reveal(this.rules.cellsOf(state, moved[0]));
  }

  /** Plays a move, unless the board is solved. @param {State} next */
  play(next) {
    const { state, wonIn, topic } = this.progress.read();
    if (wonIn !== null) return;
    const cell = next.findIndex((value, at) => value !== state[at]);
    if (this.hints && this.record.kind === "pipes" && !topic && cell >= 0) this.hints.near = cell;
    this.changeBoard("play", () => this.progress.play(next));
  }

  reset() {
    if (this.hints) this.hints.near = -1;
    if (this.changeBoard("reset", () => this.progress.reset())) this.say(this.words.get("was-reset"));
  }

  /** Undoes or redoes, and scrolls to what that changed. @param {"undo" | "redo"} action */
  undoOrRedo(action) {
    const before = this.state();
    this.changeBoard(action, () => this.progress[action]());
    const [piece] = this.rules.movedPieces(before, this.shown);
    if (piece !== undefined) this.game.reveal(this.rules.cellsOf(this.shown, piece));
  }

  /** Returns whether the board changed. @private @param {string} action @param {() => void} change */
  changeBoard(action, change) {
    const before = this.state();
    this.surroundings.tick();
    change();
    const after = this.progress.read();
    this.note = "";
    this.refresh();
    if (String(before) === String(after.state)) return false;
    if (action !== "reset") this.announce(this.game.describeChange(before, after.state));
    this.report("move", { action });
    if (action === "play" && after.wonIn !== null) this.report("solved", { par: this.progress.par(after.state) });
    return true;
  }

  /** @private @param {"move" | "hint" | "solved"} type @param {object} detail */
  report(type, detail) {
    if (!this.hasStarted) this.surroundings.report("start");
    this.hasStarted = true;
    this.surroundings.report(type, detail);
  }

  /** Opens a hint, shows its next stage, or at the last stage carries it out. */
  async hint() {
    const { hints } = this;
    const { state, topic } = this.progress.read();
    if (!hints || hints.isWaiting || this.rules.isWon(state)) return;
    this.note = "";
    if (hints.hint && topic?.stage === "move") return this.play(hints.hint.after);
    if (hints.hint) hints.advance();
    else if (!(await hints.open())) return;
    this.changed();
    this.revealHint();
    this.report("hint", { stage: this.progress.read().topic?.stage });
  }

  /** Goes on or back among a hint's passages. @param {number} step */
  turnPassage(step) {
    if (!this.hints?.hint?.passages[this.hints.passage + step]) return;
    this.hints.passage += step;
    this.changed();
    this.revealHint();
  }

  dismiss() {
    this.hints?.close();
    this.say("");
  }

  /** @private */
  revealHint() {
    const { move, wrong, premises } = this.marks(this.progress.read());
    this.game.reveal([...(move?.cells ?? []), ...wrong, ...premises]);
  }

  /** @param {number[]} pieces */
  noteMistakes(pieces) {
    const ids = pieces.map((piece) => `${this.record.kind} ${piece}`);
    if (ids.length > 0) this.progress.update((save) => (save.mistakes = [...new Set([...save.mistakes, ...ids])]));
  }

  async check() {
    const { rules, words, changes, shown } = this;
    if (!this.adviser) return;
    this.hints?.close();
    this.isChecking = true;
    this.say("");
    try {
      const { wrong, clashing, isComplete } = await this.adviser.check(shown).finally(() => (this.isChecking = false));
      if (changes !== this.changes) return this.changed();
      this.flagged = new Map(wrong.map((piece) => [piece, String(rules.positionOf(shown, piece))]));
      this.clashing = clashing;
      this.noteMistakes(wrong);
      const cells = [...wrong, ...clashing].flatMap((piece) => rules.cellsOf(shown, piece));
      const clean = isComplete ? `check-right-${this.record.kind}` : "check-partial";
      const verdict = wrong.length > 0 ? "check-wrong" : clashing.length > 0 ? "check-clash" : clean;
      const names = cells.slice(0, MAX_CELLS_NAMED).map((cell) => rules.cellName(cell));
      this.say(
        words.get(verdict, { count: wrong.length, cells: names.join(" ") + (cells.length > names.length ? " …" : "") }),
      );
      this.game.reveal(cells);
    } catch (error) {
      this.say(describeError(error, words));
    }
  }

  /** What to point out on the board. @param {Save} save @returns {Marks} */
  marks({ state, topic }) {
    const { rules } = this;
    const cellsOf = (/** @type {number[]} */ pieces) => pieces.flatMap((piece) => rules.cellsOf(state, piece));
    for (const [piece, position] of this.flagged)
      if (String(rules.positionOf(state, piece)) !== position) this.flagged.delete(piece);
    const hint = topic && this.hints?.hint;
    const isLastStage = hint && topic.stage === "move";
    const move = isLastStage ? hint.move : undefined;
    const wrong = [...new Set(cellsOf([...(isLastStage ? hint.wrongPieces : []), ...this.flagged.keys()]))];
    const passage = hint && (topic.stage === "nudge" ? hint.nudge : hint.passages[this.hints?.passage ?? 0]);
    const premises = [...new Set(passage?.cells ?? cellsOf(this.clashing))];
    const isMarked = (/** @type {number} */ cell) => move?.cells.includes(cell) || wrong.includes(cell);
    return { move, wrong, premises: premises.filter((cell) => !isMarked(cell)), showsCoordinates: Boolean(hint) };
  }

  /** What the message box says. @param {Save} save @returns {Line[]} */
  lines(save) {
    const { words, hints } = this;
    /** @type {Line} */
    const warning = { text: siteStore.isUnsaved(this.progress.slot.key) ? words.get("not-saving") : "", style: "note" };
    if (save.wonIn !== null) return [...this.winLines(save, save.wonIn), warning];
    if (this.rules.isWon(save.state)) return [{ text: words.get("not-scrambled"), style: "win" }];
    if (this.isBusy) return [{ text: words.get("waiting"), style: "note" }];
    if (hints?.hint && save.topic) return this.hintLines(hints.hint, save, hints.passage);
    const note = this.note || this.game.describeProblem(save.state);
    const introduction = note ? "" : words.get(`goal-${this.record.kind}`);
    return [{ text: note, style: "note" }, warning, { text: this.record.comment ?? introduction, style: "plain" }];
  }

  /** @private @param {Hint} hint @param {Save} save @param {number} passage @returns {Line[]} */
  hintLines(hint, { state, topic }, passage) {
    /** @type {Line[]} */
    const [note, reason] = [
      { text: this.note, style: "note" },
      { text: hint.passages[passage]?.text ?? "", style: "plain" },
    ];
    if (topic?.stage === "nudge") return [note, { text: hint.nudge.text, style: "plain" }];
    if (topic?.stage === "reasons")
      return [note, { text: passage === 0 ? hint.nudge.text : "", style: "faint" }, reason];
    const liesRight = hint.move && this.rules.movedPieces(state, hint.after).length === 0;
    const notice = [this.note, hint.notice, liesRight && this.words.get("already-right")].filter(Boolean).join(" ");
    return [{ text: hint.headline, style: "headline" }, { text: notice, style: "note" }, reason];
  }

  /** @private @param {Save} save @param {number} seconds @returns {Line[]} */
  winLines({ state, result, hints, moves }, seconds) {
    const { words } = this;
    const first = result?.seconds ?? seconds;
    return [
      { text: words.get("solved-in", { time: clockText(seconds) }), style: "win" },
      {
        text: moves === null ? "" : words.get("score", { hints, moves, par: this.progress.par(state) }),
        style: "plain",
      },
      { text: first === seconds ? "" : words.get("first-solve", { time: clockText(first) }), style: "faint" },
    ];
  }
}
