// The open puzzle. It connects the game, the saved progress, the hints and the buttons.

const DOUBLE_TAP_MILLISECONDS = 350;

class PuzzleSession {
  /**
   * @param {PuzzleSummary} summary
   * @param {PipesData | PipsData} data
   * @param {Message} message
   * @param {() => void} changed Called when there is something new to draw.
   */
  constructor(summary, data, message, changed) {
    /** @type {Host} */
    const host = {
      state: () => this.progress.read().state,
      play: (next) => this.playByHand(next),
      say: (note) => this.say(note),
    };
    this.summary = summary;
    this.message = message;
    this.changed = changed;
    /** @type {Game} */
    this.game = data.kind === "pipes" ? pipesGame(data, host) : pipsGame(data, host);
    /** @type {Progress} */
    this.progress = new Progress(summary, this.game);
    this.hasHints = data.moves !== null;
    /** Null until the routes are decompressed. @type {HintSelector | null} */
    this.hintSelector = null;
    this.hintSelectorReady =
      data.moves === null ? null : decompressMoves(data.moves).then((routes) => this.receiveRoutes(routes));
    this.note = "";
    /** The ids of the faults that Check has found. Each stays marked until it is corrected. @type {string[]} */
    this.flagged = [];
    this.wonIn = this.progress.read().wonIn;
    /** The cell of the last move that no hint asked for, or -1. Hints prefer moves near this cell. */
    this.near = -1;
    this.hintedAt = 0;
  }

  /** @private @param {Move[][]} routes */
  receiveRoutes(routes) {
    this.hintSelector = new HintSelector(this.game, routes);
    this.changed();
    this.revealHint();
    return this.hintSelector;
  }

  /** @param {string} note */
  say(note) {
    this.note = note;
    this.changed();
  }

  /** @private @param {State} next */
  playByHand(next) {
    const save = this.progress.read();
    const [cell] = this.game.cellsChanged(save.state, next);
    const hint = this.currentHint(save);
    if (!(hint?.move?.cells ?? hint?.wrong)?.includes(cell)) this.near = cell ?? this.near;
    this.play(next);
  }

  /** Plays a move, unless the board is already solved. @private @param {State} next */
  play(next) {
    if (this.progress.read().wonIn === null) this.changeBoard((progress) => progress.play(next));
  }

  /**
   * Changes the board, and dismisses the hint if the change carries it out.
   * @param {(progress: Progress) => void} change
   */
  changeBoard(change) {
    this.tick();
    change(this.progress);
    const save = this.progress.read();
    if (save.topic && this.hintSelector && !this.currentHint(save)) this.progress.update((save) => (save.topic = null));
    this.say("");
  }

  reset() {
    const before = this.progress.read().state;
    this.near = -1;
    this.changeBoard((progress) => progress.reset());
    if (String(before) !== String(this.game.start)) this.say("The board is as it began. Undo brings your work back.");
  }

  /** Scrolls to where the player left off. */
  resume() {
    const { state, history } = this.progress.read();
    const before = [...state];
    for (const [at, value] of history.at(-1) ?? []) before[at] = value;
    const changed = this.game.cellsChanged(before, state);
    if (changed.length <= 2) this.game.reveal(changed);
  }

  /** Undoes or redoes, and scrolls to what that changed. @param {"undo" | "redo"} action */
  undoOrRedo(action) {
    const before = this.progress.read().state;
    this.changeBoard((progress) => progress[action]());
    this.game.reveal(this.game.cellsChanged(before, this.progress.read().state).slice(0, 1));
  }

  /** The hint that is showing. @private @param {Save} save */
  currentHint(save) {
    return save.topic && save.wonIn === null ? (this.hintSelector?.hintFor(save.topic, save.state) ?? null) : null;
  }

  /** Shows a hint, or carries out the hint that is showing. @param {boolean} isDoubleTap */
  async hint(isDoubleTap) {
    // Ignore the second half of a double tap: the button has only just become "Do it", and the hint is unread.
    if (isDoubleTap && Date.now() - this.hintedAt < DOUBLE_TAP_MILLISECONDS) return;
    const hintSelector = this.hintSelector ?? (await this.hintSelectorReady);
    const save = this.progress.read();
    if (!hintSelector || this.game.isWon(save.state)) return;
    const showing = this.currentHint(save);
    if (showing) {
      this.game.reveal(showing.move?.cells ?? showing.wrong ?? []);
      return this.play(showing.after);
    }
    const topic = hintSelector.chooseTopic(save.state, this.near);
    if (!topic) return this.say("There are no more hints: from here, the puzzle can be finished in several ways.");
    this.progress.update((save) => {
      save.topic = topic;
      save.hints += 1;
      save.mistakes = [...new Set([...save.mistakes, ...("faults" in topic ? topic.faults : [])])];
    });
    const unlockedFaults = "faults" in topic ? 0 : hintSelector.check(save.state).faults.length;
    this.hintedAt = Date.now();
    this.say(unlockedFaults > 0 ? `Check finds ${unlockedFaults} wrong among the tiles that you have turned.` : "");
    this.revealHint();
  }

  dismiss() {
    this.progress.update((save) => (save.topic = null));
    this.say("");
  }

  async check() {
    const hintSelector = this.hintSelector ?? (await this.hintSelectorReady);
    if (!hintSelector) return;
    const { faults, verdict } = hintSelector.check(this.progress.read().state);
    this.flagged = faults.map((fault) => fault.id);
    this.progress.update((save) => (save.mistakes = [...new Set([...save.mistakes, ...this.flagged])]));
    this.say(verdict);
    this.game.reveal(faults.flatMap((fault) => fault.cells));
  }

  /** Scrolls to what the current passage of the hint is about. */
  revealHint() {
    const hint = this.currentHint(this.progress.read());
    if (!hint) return;
    const passage = hint.passages[this.message.passage];
    const subjects = passage.headline ? (hint.move?.cells ?? hint.wrong ?? []) : cellsToLabel(passage, this.game);
    this.game.reveal([...subjects, ...passage.cells]);
  }

  /** Updates the clock, which runs only while an unsolved board is visible. */
  tick() {
    const { clock } = this.progress;
    clock.tick(this.wonIn === null && !document.hidden && !helpDialog().open);
    byId("timer").textContent = clockText(this.wonIn ?? clock.seconds);
  }

  draw() {
    const save = this.progress.read();
    const hint = this.currentHint(save);
    this.wonIn = save.wonIn;
    this.tick();
    this.drawButtons(save, hint);
    this.message.show(this.lines(save, hint));
    this.game.show(save.state, this.marks(save, hint));
  }

  /** @private @param {Save} save @param {Hint | null} hint @returns {Marks} */
  marks(save, hint) {
    const passage = hint?.passages[this.message.passage] ?? { text: "", cells: [] };
    const flagged = this.hintSelector?.remaining(this.flagged, save.state) ?? [];
    this.flagged = flagged.map((fault) => fault.id);
    const wrong = [...(hint?.wrong ?? []), ...flagged.flatMap((fault) => fault.cells)];
    const named = cellsToLabel(passage, this.game);
    const isObvious = named.length === 1 && String(hint?.move?.cells ?? hint?.wrong) === String(named);
    return {
      move: hint?.move,
      domino: hint?.domino,
      premises: passage.cells.filter((cell) => !hint?.move?.cells.includes(cell) && !wrong.includes(cell)),
      wrong,
      named: isObvious ? [] : named,
    };
  }

  /** @private @param {Save} save @param {Hint | null} hint */
  drawButtons(save, hint) {
    const { tool } = this.game;
    const isWon = save.wonIn !== null;
    document.body.classList.toggle("won", isWon);
    byId("onward").hidden = !isWon;
    byId("undo").toggleAttribute("disabled", save.history.length === 0);
    byId("redo").toggleAttribute("disabled", save.future.length === 0);
    for (const id of ["tool", "check", "hint"]) byId(id).toggleAttribute("disabled", isWon);
    for (const id of ["check", "hint"]) byId(id).hidden = !this.hasHints;
    byId("hint").textContent = hint ? "Do it" : "Hint";
    byId("dismiss").hidden = !hint;
    byId("tool").textContent = tool.label;
    if (tool.isOn) byId("tool").setAttribute("aria-pressed", String(tool.isOn()));
    else byId("tool").removeAttribute("aria-pressed");
  }

  /** @private @param {Save} save @param {Hint | null} hint @returns {Line[]} */
  lines(save, hint) {
    /** @type {Line} */
    const warning = {
      text: isUnsaved(this.progress.key) ? "This browser is not saving your progress." : "",
      style: "note",
    };
    if (save.wonIn !== null) {
      const first = save.result?.seconds ?? save.wonIn;
      const earlier = first === save.wonIn ? "" : ` Your first solve took ${clockText(first)}.`;
      return [{ text: `Solved in ${clockText(save.wonIn)}!${earlier}`, style: "win" }, warning];
    }
    if (this.game.isWon(save.state)) return [{ text: "Solved already: this board is not scrambled.", style: "win" }];
    if (hint) {
      /** @type {Line[]} */
      const passages = hint.passages.map(({ headline, text }, passage) => ({
        headline,
        text,
        style: "plain",
        passage,
      }));
      // Report only a problem at the player's last move. A loop left by the scramble is irrelevant to the hint.
      const problem = this.game.describeProblem(save.state, this.near);
      return [
        { text: `${hint.notice} ${this.note}`.trim(), style: "note" },
        ...passages,
        { text: hint.wrong ? "" : problem, style: "note" },
      ];
    }
    const isBegun = save.history.length > 0;
    const note = this.note || (isBegun ? this.game.describeProblem(save.state) : "");
    const introduction = isBegun ? "" : this.game.introduction;
    return [{ text: note, style: "note" }, warning, { text: this.summary.comment ?? introduction, style: "plain" }];
  }
}
