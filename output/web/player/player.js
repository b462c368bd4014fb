// A player with its puzzles loaded. It wires the buttons and the keys to the puzzle that is open, and draws it.
import { celebrate } from "./celebration.js";
import { clockText } from "./clock.js";
import { numberAtTarget } from "./dom.js";
import { Help } from "./help.js";
import { actionFor, hasModifier, isForControl } from "./keys.js";
import { showLines } from "./message.js";
import { Pack } from "./pack.js";
import { saveResults } from "./results.js";
import { PuzzleSession } from "./session.js";
import { siteStore } from "./storage.js";
import { View } from "./view.js";
import { caption } from "./words.js";

/** @import { Save } from "./saves.js" */

/**
 * What a player needs of its element.
 * @typedef {object} PlayerOptions
 * @property {ShadowRoot} root
 * @property {Words} words
 * @property {Environment["lattices"]} lattices
 * @property {string | null} theme `light`, `dark` or `system`: the publisher's choice, which leaves the player none.
 * @property {(game: Game, record: PuzzleRecord) => Adviser | null} adviserFor
 * @property {(type: string, detail: object) => void} dispatch
 * @property {AbortSignal} signal Aborted when the player is replaced or removed.
 */

const THEME_KEY = "pipsmith theme";
const TICK_MILLISECONDS = 500;
const ZOOM_STEP = 1.3;
/** The clock runs only while this share of the board's stage is on the screen. */
const LEAST_SHARE_IN_VIEW = 0.3;
/** What the hint button says at each stage. */
const NEXT_STAGE_LABELS = { nudge: "why", reasons: "show-move", move: "do-it" };

/** Of several players on a page, only the clock of the last one used runs. @type {Player | null} */
let lastUsed = null;

export class Player {
  isInView = false;
  /** The time of the win, as last drawn. @type {number | null} */
  wonIn = null;

  /** @param {PuzzleRecord[]} records @param {PlayerOptions} options */
  constructor(records, options) {
    this.options = options;
    this.words = options.words;
    this.view = new View(options.root, this.words);
    this.help = new Help(this.view, options.lattices.square);
    this.pack = new Pack(records, this.view);
    this.applyTheme();
    /** @type {PuzzleSession} */
    this.session = this.startSession(this.pack.current);
    this.showSession();
    this.watchControls();
    this.watchPage(options.signal);
  }

  /** @private @param {number} index */
  startSession(index) {
    const { pack, view, words, options } = this;
    pack.select(index);
    const record = pack.records[pack.current];
    /** @type {PuzzleSession} */
    const session = new PuzzleSession(record, pack.slots[pack.current], {
      words,
      lattices: options.lattices,
      adviserFor: (game) => options.adviserFor(game, record),
      // A hint may arrive after the player has gone on to another puzzle.
      draw: () => session === this.session && this.draw(),
      markBusy: () => view.message.setAttribute("aria-busy", "true"),
      tick: () => this.tick(),
      announce: (text) => view.announce(text),
      report: (type, detail) => session === this.session && this.report(type, detail),
    });
    return session;
  }

  /** @private */
  showSession() {
    const { session, view } = this;
    view.caption.textContent = view.caption.title = caption(session.record, this.words);
    view.stage.replaceChildren(session.game.element);
    session.refresh();
    this.draw();
    this.fit();
    session.revealLastMove();
    if (Help.isNew(this.features())) this.help.open(this.features());
  }

  /** @private @param {number} index */
  open(index) {
    this.session.progress.clock.tick(false);
    this.session = this.startSession(index);
    this.showSession();
  }

  /** @private */
  features() {
    const { game, hints } = this.session;
    return [...game.features, ...(hints ? ["hints"] : []), ...(game.camera.canZoom ? ["zoom"] : [])];
  }

  /** The zoom buttons take room from the stage, so they are decided on without them. @private */
  fit() {
    const { view } = this;
    const { game } = this.session;
    const fitWith = (/** @type {boolean} */ hasZoom) => {
      view.zoom.hidden = !hasZoom;
      view.toolbar.hidden = !hasZoom && view.pack.hidden;
      if (view.stage.clientWidth > 0) game.fit(view.stage.clientWidth, view.stage.clientHeight);
    };
    fitWith(false);
    if (game.camera.canZoom) fitWith(true);
  }

  /** Gives the keyboard to the help if it is open, and otherwise to the board. */
  focus() {
    if (this.help.isOpen) this.view.buttons.play.focus({ preventScroll: true });
    else this.session.game.focus();
  }

  /** @private */
  applyTheme() {
    const { theme } = this.options;
    const chosen = theme ? { dark: true, light: false }[theme] : siteStore.load(THEME_KEY);
    const isDark = chosen ?? matchMedia("(prefers-color-scheme: dark)").matches;
    this.view.root.classList.toggle("dark", isDark);
    this.view.buttons.theme.hidden = Boolean(theme);
    this.view.buttons.theme.textContent = this.words.get(isDark ? "light-theme" : "dark-theme");
    return isDark;
  }

  /** Updates the clock, which runs only while the player can be looking at an unsolved board. @private */
  tick() {
    const { clock } = this.session.progress;
    const isWatched = this.isInView && !document.hidden && !this.help.isOpen && (lastUsed ?? this) === this;
    clock.tick(isWatched && this.wonIn === null);
    this.view.timer.textContent = clockText(this.wonIn ?? clock.seconds);
  }

  /** @private */
  draw() {
    const { session, view, pack } = this;
    const save = session.progress.read();
    const hadFocus = view.controls.matches(":focus-within") || view.pager.matches(":focus-within");
    this.wonIn = save.wonIn;
    this.tick();
    pack.refreshStatuses((slot) => slot.key === session.progress.slot.key);
    view.root.classList.toggle("won", save.wonIn !== null);
    this.drawButtons(save);
    showLines(view.message, session.lines(save));
    view.message.setAttribute("aria-busy", String(session.isBusy));
    session.game.showMarks(session.marks(save));
    if (hadFocus && this.options.root.activeElement?.closest("[hidden]") !== null) this.focus();
  }

  /** @private @param {Save} save */
  drawButtons({ wonIn, topic, history, future }) {
    const { view, words, pack } = this;
    const { hints, game } = this.session;
    const [isWon, isPlaying] = [wonIn !== null, wonIn === null];
    const [hint, passage] = [topic && hints?.hint, hints?.passage ?? 0];
    const stage = topic?.stage === "nudge" && !hint?.passages.length ? "reasons" : topic?.stage;
    view.buttons.hint.textContent = words.get(hint && stage ? NEXT_STAGE_LABELS[stage] : "hint");
    view.pager.hidden = !hint || topic?.stage === "nudge" || hint.passages.length < 2;
    view.setButtons(
      {
        ...{ tool0: isPlaying, tool1: isPlaying, hint: isPlaying && hints },
        ...{ check: isPlaying && hints && !topic, dismiss: isPlaying && hints && topic },
        ...{ results: isWon, continue: isWon && pack.nextUnsolved >= 0, export: pack.solvedCount > 0 },
      },
      { undo: isPlaying && history.length, redo: future.length, earlier: passage, later: hint?.passages[passage + 1] },
    );
    game.tools.forEach(({ label, isOn }, nth) => {
      const button = view.buttons[`tool${nth}`];
      button.textContent = label;
      if (isOn) button.setAttribute("aria-pressed", String(isOn()));
      else button.removeAttribute("aria-pressed");
    });
  }

  /** @private @param {string} type */
  report(type, detail = {}) {
    const { record, progress } = this.session;
    const { wonIn, hints, moves, mistakes } = progress.read();
    const seconds = wonIn ?? Math.floor(progress.clock.seconds);
    const puzzle = { id: record.id, kind: record.kind, level: record.level ?? null, index: this.pack.current };
    if (type === "solved") celebrate(this.view.stage);
    this.options.dispatch(type, { ...puzzle, seconds, hints, moves, mistakes: mistakes.length, ...detail });
  }

  /** @private @param {string} id The name of a button. */
  act(id) {
    const { session, pack, help } = this;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      undo: () => session.undoOrRedo("undo"),
      redo: () => session.undoOrRedo("redo"),
      reset: () => session.reset(),
      tool0: () => session.game.tools[0].use(),
      tool1: () => session.game.tools[1].use(),
      check: () => session.check(),
      hint: () => session.hint(),
      dismiss: () => session.dismiss(),
      earlier: () => session.turnPassage(-1),
      later: () => session.turnPassage(1),
      previous: () => this.open(pack.current - 1),
      next: () => this.open(pack.current + 1),
      continue: () => this.open(pack.nextUnsolved),
      "zoom-in": () => session.game.camera.zoom(ZOOM_STEP),
      "zoom-out": () => session.game.camera.zoom(1 / ZOOM_STEP),
      rules: () => help.open(this.features()),
      play: () => help.close(),
      theme: () => siteStore.save(THEME_KEY, !this.applyTheme()),
      results: () => saveResults(pack.records, pack.slots),
      export: () => saveResults(pack.records, pack.slots),
    };
    const [wasOpen, before] = [help.isOpen, session];
    if (this.view.isUsable(id) || (id === "check" && this.wonIn === null)) actions[id]();
    this.applyTheme();
    this.tick();
    if (help.isOpen !== wasOpen || (this.session !== before && !this.options.root.activeElement)) this.focus();
  }

  /** @private */
  watchControls() {
    const { view, help } = this;
    for (const [id, button] of Object.entries(view.buttons)) {
      button.addEventListener("click", ({ detail: clicks }) => {
        // The second half of a double click would give a stage away before the first is read.
        if (id !== "hint" || clicks !== 2) this.act(id);
        // After a click the keys play the game. A button that was reached by keyboard keeps the focus.
        if (clicks > 0 && !help.isOpen) this.focus();
      });
    }
    view.strip.addEventListener("click", (event) => {
      if (numberAtTarget(event, "data-puzzle") < 0) return;
      this.open(numberAtTarget(event, "data-puzzle"));
      this.focus();
    });
    view.chooser.addEventListener("change", () => this.open(view.chooser.selectedIndex));
    help.element.addEventListener("click", (event) => event.target === help.element && this.act("play"));
    view.root.addEventListener("pointerdown", () => this.markAsUsed(false), { capture: true });
    view.root.addEventListener("keyup", ({ key }) => key === "Tab" && this.markAsUsed(true));
    view.root.addEventListener("keydown", (event) => this.press(event));
  }

  /** @private @param {boolean} byKeyboard */
  markAsUsed(byKeyboard) {
    lastUsed = this;
    this.view.root.classList.toggle("keyboard", byKeyboard);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.markAsUsed(true);
    if (this.help.isOpen) return event.key === "Escape" && this.act("play");
    if (isForControl(event)) return;
    const action = actionFor(event);
    if (action) this.act(action);
    if (action || (!hasModifier(event) && this.session.game.press(event))) event.preventDefault();
  }

  /** @private @param {AbortSignal} signal */
  watchPage(signal) {
    // Another tab may play the same puzzles. A hidden or frozen tab may miss storage events, so it reloads when shown.
    const reload = (/** @type {string | null} */ key) => {
      this.pack.refreshStatuses((slot) => key === null || key === slot.key);
      const { topic, state } = this.session.progress.read();
      const isStale =
        String(state) !== String(this.session.shown) || Boolean(topic) !== Boolean(this.session.hints?.hint);
      if (isStale) this.session.refresh();
      else this.draw();
    };
    addEventListener("storage", ({ key }) => key?.endsWith(" clock") || reload(key), { signal });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.tick() : reload(null)), { signal });
    addEventListener("pagehide", () => this.session.progress.clock.tick(false), { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.applyTheme(), { signal });
    const timer = setInterval(() => this.tick(), TICK_MILLISECONDS);
    const resizing = new ResizeObserver(() => this.fit());
    resizing.observe(this.view.root);
    const seeing = new IntersectionObserver(
      (entries) => {
        this.isInView = entries[entries.length - 1].intersectionRatio >= LEAST_SHARE_IN_VIEW;
        this.tick();
      },
      { threshold: [0, LEAST_SHARE_IN_VIEW] },
    );
    seeing.observe(this.view.stage);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      resizing.disconnect();
      seeing.disconnect();
      this.session.progress.clock.tick(false);
      if (lastUsed === this) lastUsed = null;
    });
  }
}
