// The hint that is open: its stage, and how it follows the board.
import { describeError } from "../words.js";

/** @import { Progress } from "../progress.js" */
/** @import { OpenHint } from "../saves.js" */

/** If the engine takes longer than this, the player is told to wait. A quicker hint comes without a flicker. */
const WAIT_NOTICE_MILLISECONDS = 60;

export class HintState {
  /** The hint for the board as it stands. Null while none is open, or one is being worked out. @type {Hint | null} */
  hint = null;
  /** Which of its passages is showing. */
  passage = 0;
  /** The cell of the last move that no hint asked for, or -1. Hints prefer moves near it. */
  near = -1;
  isWaiting = false;
  /** Counts the requests, so that the answer for an earlier board is dropped. */
  requests = 0;

  /**
   * @param {Adviser} adviser
   * @param {Progress} progress
   * @param {{words: Words, say(note: string): void, changed(): void, markBusy(): void, noteMistakes(pieces: number[]): void}} session
   */
  constructor(adviser, progress, session) {
    this.adviser = adviser;
    this.progress = progress;
    this.session = session;
  }

  /** Opens a hint at its nudge. Resolves to whether there was one. */
  async open() {
    this.progress.update((save) => (save.topic = { stage: "nudge", cells: [], isCounted: false }));
    await this.follow();
    return this.count();
  }

  /** Shows the next stage. Returns whether the player is charged for a new hint by that. */
  advance() {
    const hasReasons = this.hint?.passages.length;
    this.edit((topic) => (topic.stage = topic.stage === "nudge" && hasReasons ? "reasons" : "move"));
    this.session.noteMistakes(this.hint?.wrongPieces ?? []);
    return this.count();
  }

  close() {
    this.progress.update((save) => (save.topic = null));
    this.forget();
  }

  /** Works out the open hint afresh for the board as it stands, or closes it if the player has carried it out. */
  async follow() {
    const { state, topic } = this.progress.read();
    const before = this.hint;
    this.forget();
    if (!topic) return this.session.changed();
    if (before?.move && this.progress.rules.isMade(before.move, state)) return this.finish("");
    const request = this.requests;
    const timer = setTimeout(() => this.session.changed(), WAIT_NOTICE_MILLISECONDS);
    this.isWaiting = true;
    this.session.markBusy();
    try {
      const hint = await this.adviser.hint(state, { cells: topic.cells, near: this.near });
      if (request !== this.requests) return;
      if (!hint) this.finish(this.session.words.get("no-more-hints"));
      else if (before && !before.move && hint.move) this.finish("");
      else this.show(hint, topic);
    } catch (error) {
      if (request === this.requests) this.finish(describeError(error, this.session.words));
    } finally {
      clearTimeout(timer);
    }
  }

  /** A hint about another move starts again at its nudge, so that it gives nothing away. @private @param {Hint} hint @param {OpenHint} topic */
  show(hint, topic) {
    const cells = hint.move?.cells ?? [];
    const isAnotherMove = hint.move && topic.cells.length > 0 && String(cells) !== String(topic.cells);
    const stage = topic.stage === "reasons" && hint.passages.length === 0 ? "nudge" : topic.stage;
    this.edit((saved) => Object.assign(saved, { cells, stage }, isAnotherMove && { stage: "nudge", isCounted: false }));
    Object.assign(this, { hint, passage: 0, isWaiting: false });
    if (stage !== "nudge") this.session.noteMistakes(hint.wrongPieces);
    this.session.changed();
  }

  /** @private @param {string} note */
  finish(note) {
    this.close();
    if (note) this.session.say(note);
    else this.session.changed();
  }

  /** @private */
  forget() {
    this.requests += 1;
    this.hint = null;
    this.isWaiting = false;
  }

  /** Counts the open hint, once. Returns whether it did. @private */
  count() {
    const isNew = this.hint !== null && this.progress.read().topic?.isCounted === false;
    if (isNew) this.progress.update((save) => (save.hints += 1));
    this.edit((topic) => (topic.isCounted ||= isNew));
    return isNew;
  }

  /** @private @param {(topic: OpenHint) => void} change */
  edit(change) {
    this.progress.update((save) => save.topic && change(save.topic));
  }
}
