// One puzzle while it is open: it joins the game, the saved progress, the hints and the buttons.

const DOUBLE_TAP_MILLISECONDS = 350;

class Sitting {
  /**
   * @param {Card} card
   * @param {PipesData | PipsData} data
   * @param {Message} message
   * @param {() => void} changed Called when there is something new to draw.
   */
  constructor(card, data, message, changed) {
    /** @type {Host} */
    const host = {
      state: () => this.progress.read().state,
      play: (next) => this.playOwn(next),
      say: (note) => this.say(note),
    };
    this.card = card;
    this.message = message;
    this.changed = changed;
    /** @type {Game} */
    this.game = data.kind === "pipes" ? pipesGame(data, host) : pipsGame(data, host);
    /** @type {Progress} */
    this.progress = new Progress(card, this.game);
    this.hasHints = data.moves !== null;
    /** Null until the moves are unpacked. @type {Coach | null} */
    this.coach = null;
    this.coached = data.moves === null ? null : unpackMoves(data.moves).then((routes) => this.engage(routes));
    this.note = "";
    /** The faults that Check has found. Each stays marked until it is mended. @type {string[]} */
    this.flagged = [];
    this.wonIn = this.progress.read().wonIn;
    /** The cell of the last move that no hint asked for, or -1. Hints keep near it. */
    this.near = -1;
    this.hintedAt = 0;
  }

  /** @private @param {Move[][]} routes */
  engage(routes) {
    this.coach = new Coach(this.game, routes);
    this.changed();
    this.revealAdvice();
    return this.coach;
  }

  /** @param {string} note */
  say(note) {
    this.note = note;
    this.changed();
  }

  /** @private @param {State} next */
  playOwn(next) {
    const save = this.progress.read();
    const [cell] = this.game.cellsChanged(save.state, next);
    const advice = this.advice(save);
    if (!(advice?.move?.cells ?? advice?.wrong)?.includes(cell)) this.near = cell ?? this.near;
    this.play(next);
  }

  /** A solved board stays solved, whatever is tapped. @private @param {State} next */
  play(next) {
    if (this.progress.read().wonIn === null) this.alter((progress) => progress.play(next));
  }

  /** Changes the board, and drops the hint if that carries it out. @param {(progress: Progress) => void} change */
  alter(change) {
    this.tick();
    change(this.progress);
    const save = this.progress.read();
    if (save.topic && this.coach && !this.advice(save)) this.progress.update((save) => (save.topic = null));
    this.say("");
  }

  reset() {
    const before = this.progress.read().state;
    this.near = -1;
    this.alter((progress) => progress.reset());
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

  /** Undoes or redoes, and scrolls to what that changed. @param {"undo" | "redo"} way */
  retrace(way) {
    const before = this.progress.read().state;
    this.alter((progress) => progress[way]());
    this.game.reveal(this.game.cellsChanged(before, this.progress.read().state).slice(0, 1));
  }

  /** The hint that is showing. @private @param {Save} save */
  advice(save) {
    return save.topic && save.wonIn === null ? (this.coach?.advice(save.topic, save.state) ?? null) : null;
  }

  /** Gives a hint, or carries out the one that is showing. @param {boolean} isDoubleTap */
  async hint(isDoubleTap) {
    // The button has only just become "Do it", and the hint has not been read.
    if (isDoubleTap && Date.now() - this.hintedAt < DOUBLE_TAP_MILLISECONDS) return;
    const coach = this.coach ?? (await this.coached);
    const save = this.progress.read();
    if (!coach || this.game.isWon(save.state)) return;
    const showing = this.advice(save);
    if (showing) {
      this.game.reveal(showing.move?.cells ?? showing.wrong ?? []);
      return this.play(showing.after);
    }
    const topic = coach.topic(save.state, this.near);
    if (!topic) return this.say("There are no more hints: from here, the puzzle can be finished in several ways.");
    this.progress.update((save) => {
      save.topic = topic;
      save.hints += 1;
      save.mistakes = [...new Set([...save.mistakes, ...("faults" in topic ? topic.faults : [])])];
    });
    const loose = "faults" in topic ? 0 : coach.check(save.state).faults.length;
    this.hintedAt = Date.now();
    this.say(loose > 0 ? `Check finds ${loose} wrong among the tiles that you have turned.` : "");
    this.revealAdvice();
  }

  dismiss() {
    this.progress.update((save) => (save.topic = null));
    this.say("");
  }

  async check() {
    const coach = this.coach ?? (await this.coached);
    if (!coach) return;
    const { faults, verdict } = coach.check(this.progress.read().state);
    this.flagged = faults.map((fault) => fault.id);
    this.progress.update((save) => (save.mistakes = [...new Set([...save.mistakes, ...this.flagged])]));
    this.say(verdict);
    this.game.reveal(faults.flatMap((fault) => fault.cells));
  }

  /** Scrolls to what the current passage of the hint is about. */
  revealAdvice() {
    const advice = this.advice(this.progress.read());
    if (!advice) return;
    const { text, cells } = advice.passages[this.message.passage];
    const subjects =
      this.message.passage > 0 ? cellsToLabel(text, this.game) : (advice.move?.cells ?? advice.wrong ?? []);
    this.game.reveal([...subjects, ...cells]);
  }

  /** Time counts while an unsolved board is in front of the player. */
  tick() {
    const { clock } = this.progress;
    clock.tick(this.wonIn === null && !document.hidden && !helpDialog().open);
    part("timer").textContent = clockText(this.wonIn ?? clock.seconds);
  }

  draw() {
    const save = this.progress.read();
    const advice = this.advice(save);
    this.wonIn = save.wonIn;
    this.tick();
    this.drawButtons(save, advice);
    this.message.show(this.lines(save, advice));
    this.game.show(save.state, this.marks(save, advice));
  }

  /** @private @param {Save} save @param {Advice | null} advice @returns {Marks} */
  marks(save, advice) {
    const { text = "", cells = [] } = advice?.passages[this.message.passage] ?? {};
    const flagged = this.coach?.remaining(this.flagged, save.state) ?? [];
    this.flagged = flagged.map((fault) => fault.id);
    const wrong = [...(advice?.wrong ?? []), ...flagged.flatMap((fault) => fault.cells)];
    const named = cellsToLabel(text, this.game);
    const isObvious = named.length === 1 && String(advice?.move?.cells ?? advice?.wrong) === String(named);
    return {
      move: advice?.move,
      domino: advice?.domino,
      premises: cells.filter((cell) => !advice?.move?.cells.includes(cell) && !wrong.includes(cell)),
      wrong,
      named: isObvious ? [] : named,
    };
  }

  /** @private @param {Save} save @param {Advice | null} advice */
  drawButtons(save, advice) {
    const { tool } = this.game;
    const isWon = save.wonIn !== null;
    document.body.classList.toggle("won", isWon);
    part("onward").hidden = !isWon;
    part("undo").toggleAttribute("disabled", save.history.length === 0);
    part("redo").toggleAttribute("disabled", save.future.length === 0);
    for (const id of ["tool", "check", "hint"]) part(id).toggleAttribute("disabled", isWon);
    for (const id of ["check", "hint"]) part(id).hidden = !this.hasHints;
    part("hint").textContent = advice ? "Do it" : "Hint";
    part("dismiss").hidden = !advice;
    part("tool").textContent = tool.label;
    if (tool.isOn) part("tool").setAttribute("aria-pressed", String(tool.isOn()));
    else part("tool").removeAttribute("aria-pressed");
  }

  /** @private @param {Save} save @param {Advice | null} advice @returns {Line[]} */
  lines(save, advice) {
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
    if (advice) {
      /** @type {Line[]} */
      const passages = advice.passages.map(({ text }, passage) => ({ text, style: "plain", passage }));
      // A loop that the scramble made is nothing to the hint.
      const remark = this.game.remark(save.state, this.near);
      return [
        { text: `${advice.notice} ${this.note}`.trim(), style: "note" },
        ...passages,
        { text: advice.wrong ? "" : remark, style: "note" },
      ];
    }
    const isBegun = save.history.length > 0;
    const note = this.note || (isBegun ? this.game.remark(save.state) : "");
    const invitation = isBegun ? "" : this.game.invitation;
    return [{ text: note, style: "note" }, warning, { text: this.card.comment ?? invitation, style: "plain" }];
  }
}
