// Playing Pips: what each press and key does. The selected domino is the last that the player touched. A tap never
// moves a domino that is laid: that takes a drag, a button or a key.
import { Camera } from "../camera.js";
import { html, numberAtTarget, setAttributes } from "../dom.js";
import { arrowStep } from "../keys.js";
import { isSecondary, pointOf, watchPresses } from "../presses.js";
import { PipsDescriptions } from "./descriptions.js";
import { CELL_SIZE, drawDomino, positionDomino } from "./domino.js";
import { DominoDrag } from "./drag.js";
import { PipsDrawing } from "./drawing.js";
import { PipsGrid } from "./grid.js";
import { Placing } from "./placing.js";
import { PipsReasons } from "./reasons.js";
import { PipsRouteMatcher } from "./route-matcher.js";
import { PipsRules } from "./rules.js";
import { dominoOn, IN_TRAY, inTheWay, isPlaced, placementOf, withDomino } from "./state.js";
import { Tray } from "./tray.js";

/** @import { Press } from "../presses.js" */

/** A board opens whole if its cells are at least this many pixels across, at which its clues are 10 pixels high. */
const LEAST_CELL_PIXELS = 30;

/** @implements {Game} */
export class PipsGame {
  features = ["pips"];
  selected = -1;
  /** Whether the selected domino was chosen where it lies, so that a tap on its slot is meant to take it back. */
  isPickedOnBoard = false;
  /** The half of the selected domino that was last touched, about which it turns. */
  pivot = 0;
  /** The move of the hint that is showing, and its domino. @type {{move: Move, domino: number} | null} */
  hinted = null;

  /** @param {PipsRecord} record @param {Host} host */
  constructor(record, host) {
    this.host = host;
    this.words = host.words;
    this.grid = new PipsGrid(record);
    this.rules = new PipsRules(this.grid, record.dominoes);
    this.descriptions = new PipsDescriptions(this.rules, this.words);
    this.drawing = new PipsDrawing(this.grid, this.words);
    this.camera = new Camera(this.drawing.content, CELL_SIZE, LEAST_CELL_PIXELS);
    this.element = html(null, "div", { class: "table" });
    this.element.append(this.camera.element);
    this.tray = new Tray(this.element, record.dominoes.length, this.words);
    this.dominoElements = record.dominoes.map((faces) => drawDomino(null, faces));
    this.dominoElements.forEach((element, domino) => (element.dataset.domino = String(domino)));
    /** Each domino's index into `DIRECTIONS`. One that returns to the tray lies flat, so a reset gives nothing away. */
    this.directions = record.dominoes.map(() => 0);
    this.shown = this.rules.start;
    this.tools = [
      { label: this.words.get("turn"), use: () => this.turn() },
      { label: this.words.get("flip"), use: () => this.flip() },
    ];
    watchPresses(this.element, (event) => this.beginPress(event));
    this.drawing.content.addEventListener("focusin", (event) => {
      const cell = numberAtTarget(event, "data-cell");
      if (cell >= 0) this.drawing.moveCursor(cell);
    });
  }

  /** @param {number} width @param {number} height */
  fit(width, height) {
    const room = this.tray.fit(this.grid, width, height);
    this.camera.fit(room.width, room.height);
  }

  show(state = this.host.state()) {
    const { grid, rules, drawing, directions } = this;
    for (const [domino, element] of this.dominoElements.entries()) {
      const placement = isPlaced(state, domino) ? placementOf(state, domino) : null;
      if (placement) directions[domino] = grid.direction(placement);
      else if (isPlaced(this.shown, domino)) directions[domino] = 0;
      const home = placement ? drawing.dominoLayer : this.tray.canvases[domino];
      if (element.parentNode !== home) home.append(element);
      positionDomino(element, directions[domino], placement ? grid.middle(placement) : undefined);
      element.classList.toggle("selected", domino === this.selected);
      const label = this.descriptions.domino(domino, state, directions[domino]);
      setAttributes(this.tray.slots[domino], { "aria-label": label, "aria-pressed": String(domino === this.selected) });
    }
    const faces = rules.facesShown(state);
    for (const cell of grid.cells) drawing.cellGrid.describe(cell, this.descriptions.cell(cell, state, faces));
    drawing.showBadges(faces);
    this.showPreview(IN_TRAY);
    this.shown = state;
  }

  /** A move that is newly shown selects its domino, and turns that the right way round. @param {Marks} marks */
  showMarks(marks) {
    const { move } = marks;
    const isNew = String(move?.cells) !== String(this.hinted?.move.cells);
    this.hinted = move ? { move, domino: this.rules.dominoFor(move, this.shown) } : null;
    if (this.hinted && isNew) {
      const { move, domino } = this.hinted;
      this.directions[domino] = this.grid.direction(this.rules.placementFor(domino, move));
      this.drawing.moveCursor(move.cells[0]);
      this.select(domino);
    }
    this.dominoElements.forEach((element, own) => element.classList.toggle("hinted", own === this.hinted?.domino));
    this.drawing.showMarks(marks, this.rules.facesShown(this.shown));
  }

  /** @private @param {number[]} placement */
  showPreview(placement) {
    this.drawing.showPreview(this.rules.faces[this.selected], placement);
  }

  /** @param {number[]} cells */
  reveal(cells) {
    const centres = cells.map((cell) => this.grid.centre(cell));
    this.camera.reveal(centres.map(({ x, y }) => ({ x: x * CELL_SIZE, y: y * CELL_SIZE })));
  }

  focus() {
    this.drawing.cellGrid.focus();
  }

  /** @param {State} before @param {State} after */
  describeChange(before, after) {
    return this.descriptions.change(before, after);
  }

  /** @param {State} state */
  describeProblem(state) {
    const isFull = this.rules.inTray(state).length === 0;
    const failure = isFull && new PipsReasons(this.rules, this.words).failingRegion(state, this.grid.regions);
    return failure ? `${this.words.get("full-but-wrong")} ${failure.text}` : "";
  }

  /** @param {RecordedMove[]} moves */
  routeMatcher(moves) {
    return new PipsRouteMatcher(this.rules, moves, this.words);
  }

  /** @private @param {number} domino */
  select(domino, pivot = 0, isPickedOnBoard = false) {
    Object.assign(this, { selected: domino, pivot, isPickedOnBoard });
    this.tray.reveal(domino);
    this.show();
  }

  /** @private */
  announceSelected() {
    this.host.announce(this.descriptions.domino(this.selected, this.shown, this.directions[this.selected]));
  }

  /** @private @param {number} domino @param {number[]} placement */
  place(domino, placement) {
    const state = this.host.state();
    const pushed = inTheWay(state, domino, placement).map((other) => this.rules.name(other));
    Object.assign(this, { selected: domino, isPickedOnBoard: false });
    this.host.play(withDomino(state, domino, placement));
    if (pushed.length > 0) this.host.say(this.words.get("pushed-off", { dominoes: this.words.list(pushed) }));
  }

  /** Turns the selected domino, in the tray or on the board. @private @param {1 | 2} quarters */
  turn(quarters = 1) {
    const { selected } = this;
    const state = this.host.state();
    if (selected < 0) return this.host.say(this.words.get("choose-domino"));
    if (isPlaced(state, selected)) {
      const swapped = placementOf(state, selected).reverse();
      return this.place(
        selected,
        quarters === 2 ? swapped : new Placing(this.grid, state, selected).onTurn(this.pivot),
      );
    }
    this.directions[selected] = (this.directions[selected] + quarters) % 4;
    this.show();
    this.announceSelected();
  }

  /** @private */
  flip() {
    this.turn(2);
  }

  /** Where the selected domino would go from the tray on a tap of a cell. @private @param {number} cell */
  placementOver(cell) {
    const { selected, hinted } = this;
    const state = this.host.state();
    if (selected < 0 || isPlaced(state, selected) || dominoOn(state, cell) >= 0) return undefined;
    const advised = hinted?.domino === selected ? this.rules.placementFor(selected, hinted.move) : [];
    if (advised.includes(cell) && inTheWay(state, selected, advised).length === 0) return advised;
    return new Placing(this.grid, state, selected).onTap(this.directions[selected], cell);
  }

  /** Selects the domino on a cell, or lays the selected domino there. @private @param {number} cell */
  useCell(cell) {
    const state = this.host.state();
    const there = dominoOn(state, cell);
    const placement = this.placementOver(cell);
    this.drawing.moveCursor(cell);
    this.focus();
    if (there >= 0) {
      this.select(there, placementOf(state, there).indexOf(cell), true);
      this.host.say(this.words.get("laid-domino", { domino: this.rules.name(there) }));
    } else if (placement) {
      this.pivot = placement.indexOf(cell);
      this.place(this.selected, placement);
    } else {
      const isWaiting = this.selected >= 0 && !isPlaced(state, this.selected);
      this.host.say(this.words.get(isWaiting ? "no-room" : "choose-domino"));
    }
  }

  /** Selects a domino. If it is selected already, turns it, or takes it back from the board. @private @param {number} domino */
  useSlot(domino) {
    const isLaid = isPlaced(this.host.state(), domino);
    if (isLaid && this.selected === domino && this.isPickedOnBoard) this.place(domino, IN_TRAY);
    else if (!isLaid && this.selected === domino) this.turn();
    else this.select(domino);
  }

  /** @private @param {MouseEvent} event @returns {Press | null} */
  beginPress(event) {
    const state = this.host.state();
    const [slot, cell] = [numberAtTarget(event, "data-slot"), numberAtTarget(event, "data-cell")];
    const there = dominoOn(state, cell);
    const grip = pointOf(event);
    if (isSecondary(event)) return there >= 0 ? { tap: () => this.place(there, IN_TRAY) } : null;
    if (slot >= 0) return { tap: () => this.useSlot(slot), ...(isPlaced(state, slot) ? {} : this.dragOf(slot, grip)) };
    if (there >= 0) return { tap: () => this.useCell(cell), ...this.dragOf(there, grip) };
    return { tap: () => cell >= 0 && this.useCell(cell), drag: this.camera.startPan(grip) };
  }

  /** @private @param {number} domino @param {Point} grip @returns {Omit<Press, "tap">} */
  dragOf(domino, grip) {
    const [element, faces, direction] = [
      this.dominoElements[domino],
      this.rules.faces[domino],
      this.directions[domino],
    ];
    /** @type {DominoDrag | undefined} */
    let drag;
    const follow = (/** @type {Point} */ pointer) => {
      if (!drag) this.select(domino);
      drag ??= new DominoDrag(this.element, this.camera, { element, faces, direction }, grip);
      const middle = drag.moveTo(pointer);
      return middle ? new Placing(this.grid, this.host.state(), domino).onDrop(direction, middle) : IN_TRAY;
    };
    const cancel = () => {
      drag?.end();
      this.showPreview(IN_TRAY);
    };
    return {
      isExclusive: !element.closest(".scrolls"),
      drag: (pointer) => this.showPreview(follow(pointer) ?? IN_TRAY),
      drop: (pointer) => {
        const placement = follow(pointer);
        cancel();
        if (placement) this.place(domino, placement);
        else this.host.say(this.words.get("no-room"));
      },
      cancel,
    };
  }

  /** Selects the next or the previous domino in the tray. @private @param {boolean} backward */
  selectNextInTray(backward) {
    const waiting = this.rules.inTray(this.host.state());
    if (waiting.length === 0) return;
    if (backward) waiting.reverse();
    this.select(waiting.find((domino) => (backward ? domino < this.selected : domino > this.selected)) ?? waiting[0]);
    this.announceSelected();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = arrowStep(event);
    const slot = numberAtTarget(event, "data-slot");
    if (step && slot >= 0) {
      this.tray.focus(slot + step[0] + step[1]);
      return true;
    }
    const { cellGrid } = this.drawing;
    const key = event.key.toLowerCase();
    const there = dominoOn(this.host.state(), cellGrid.cursor);
    if (step) this.drawing.moveCursor(this.grid.cellInDirection(cellGrid.cursor, step));
    else if (key === "n") this.selectNextInTray(event.shiftKey);
    else if (key === "r") this.turn();
    else if (key === "f") this.flip();
    else if (key === " " || key === "enter") this.useCell(cellGrid.cursor);
    else if (key !== "delete" && key !== "backspace") return false;
    else if (there >= 0) this.place(there, IN_TRAY);
    this.showPreview(this.placementOver(cellGrid.cursor) ?? IN_TRAY);
    this.focus();
    this.reveal([cellGrid.cursor]);
    return true;
  }
}
