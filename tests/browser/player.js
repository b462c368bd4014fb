// Works a page as a person does, with real presses of a mouse or a finger, and reads what it shows.
const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");

const cell = (index) => `[data-cell="${index}"]`;
const domino = (index) => `[data-domino="${index}"]`;
const shifted = ({ x, y }, right, down) => ({ x: x + right, y: y + down });

class Player {
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
    this.records = [];
  }

  /** Where an element is, once nothing on the page is turning. */
  box(selector) {
    return this.page.$eval(selector, async (element) => {
      await Promise.allSettled(element.getAnimations().map((animation) => animation.finished));
      const { x, y, width, height } = (element.querySelector(":scope > polygon") ?? element).getBoundingClientRect();
      return { x, y, width, height };
    });
  }

  /** The middle of an element, or a point as it is. */
  async point(target) {
    if (typeof target !== "string") return target;
    const { x, y, width, height } = await this.box(target);
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** The point between two cells. */
  async between(first, second) {
    const [a, b] = [await this.point(cell(first)), await this.point(cell(second))];
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  }

  async tap(target) {
    const { x, y } = await this.point(target);
    if (this.hasTouch) await this.page.touchscreen.tap(x, y);
    else await this.page.mouse.click(x, y);
  }

  /** Presses a button, and waits until that has had its effect. */
  async press(id) {
    const { x, y } = await this.point(`#${id}`);
    await this.page.mouse.click(x, y);
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  }

  /** Presses a button whose answer is a new message. */
  async ask(id) {
    const before = await this.message();
    await this.press(id);
    const hasChanged = (old) => document.getElementById("message").innerText.replace(/\s+/g, " ").trim() !== old;
    await this.page.waitForFunction(hasChanged, { polling: 10, timeout: 10_000 }, before);
    return this.message();
  }

  async keys(...keys) {
    for (const chord of keys) {
      const held = chord.length > 1 ? chord.split("+") : [chord];
      for (const key of held) await this.page.keyboard.down(key);
      for (const key of held.reverse()) await this.page.keyboard.up(key);
    }
  }

  async rightClick(target) {
    const { x, y } = await this.point(target);
    await this.page.mouse.click(x, y, { button: "right" });
  }

  /** Presses at one place, moves to another, does `meanwhile`, and lets go. */
  async drag(from, to, meanwhile) {
    const [start, end] = [await this.point(from), await this.point(to)];
    const { mouse, touchscreen } = this.page;
    if (this.hasTouch) await touchscreen.touchStart(start.x, start.y);
    else await mouse.move(start.x, start.y).then(() => mouse.down());
    for (const share of [0.25, 0.5, 0.75, 1]) {
      const { x, y } = shifted(start, share * (end.x - start.x), share * (end.y - start.y));
      await (this.hasTouch ? touchscreen.touchMove(x, y) : mouse.move(x, y));
    }
    // A finger that stops before it lifts throws nothing.
    if (this.hasTouch) await sleep(120);
    await meanwhile?.();
    await (this.hasTouch ? touchscreen.touchEnd() : mouse.up());
  }

  /** Spreads two fingers from around a point. */
  async spread(target) {
    const { x, y } = await this.point(target);
    const left = await this.page.touchscreen.touchStart(x - 12, y);
    const right = await this.page.touchscreen.touchStart(x + 12, y);
    for (let reach = 20; reach <= 80; reach += 10) {
      await left.move(x - reach, y);
      await right.move(x + reach, y);
    }
    await left.end();
    await right.end();
  }

  async closeRules() {
    if (await this.count("#help[open]")) await this.press("play");
  }

  async reload() {
    await this.page.reload();
    await this.closeRules();
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.innerText.replace(/\s+/g, " ").trim());
  }

  message() {
    return this.text("#message");
  }

  count(selector) {
    return this.page.evaluate((selector) => document.querySelectorAll(selector).length, selector);
  }

  async hasWon() {
    return (await this.message()).startsWith("Solved");
  }

  async seconds() {
    const [minutes, seconds] = (await this.text("#timer")).split(":").map(Number);
    return 60 * minutes + seconds;
  }

  async waitForClock(seconds) {
    for (let waits = 0; (await this.seconds()) < seconds; waits++) {
      assert.ok(waits < 300, "the clock has stopped");
      await sleep(100);
    }
  }

  /** The numbers in an attribute of some elements, in order and once each. */
  numbers(selector, attribute) {
    const read = (selector, attribute) =>
      [...document.querySelectorAll(selector)].map((element) => Number(element.getAttribute(attribute)));
    return this.page.evaluate(read, selector, attribute).then((all) => [...new Set(all)].sort((a, b) => a - b));
  }

  marked(style) {
    return this.numbers(`.mark.${style}`, "data-marks");
  }

  /** Whether all of an element can be seen, within the window and within `frame`. */
  async isInView(selector, frame = "html") {
    const [inner, outer] = [await this.box(selector), await this.box(frame)];
    const { width, height } = this.page.viewport();
    const fits = (axis, side, most) =>
      inner[axis] >= Math.max(0, outer[axis]) - 1 &&
      inner[axis] + inner[side] <= Math.min(most, outer[axis] + outer[side]) + 1;
    return inner.width > 0 && fits("x", "width", width) && fits("y", "height", height);
  }

  /** Has hints carried out until the puzzle is solved, and returns their words. */
  async winByHints() {
    const hints = [];
    while (!(await this.hasWon())) {
      assert.ok(hints.length < 500, "the hints go round in a circle");
      hints.push(await this.ask("hint"));
      await this.keys("h");
    }
    return hints;
  }

  // Pipes.

  /** The pipes of every tile, as they are drawn. */
  pipes() {
    return this.page.evaluate(() =>
      [...document.querySelectorAll("[data-cell] .pipe")].map((p) => p.getAttribute("d")),
    );
  }

  /** Taps a tile of a square or hexagonal board from the scramble to its place in a solution. */
  async turnInto(record, index, solution = record.solution) {
    const sides = record.grid === "square" ? 4 : 6;
    for (let tile = record.tiles[index]; tile !== solution[index]; tile = (tile >> 1) | ((tile & 1) << (sides - 1)))
      await this.tap(cell(index));
  }

  async turnAll(record, solution = record.solution) {
    for (const index of record.tiles.keys()) await this.turnInto(record, index, solution);
  }

  // Pips.

  /** The cells under a domino's first and second half, as it is drawn; empty if it is in the tray. */
  async cellsUnder(index) {
    await this.box(domino(index));
    return this.page.$eval(domino(index), (piece) => {
      const halves = [-42, 42].map((x) => {
        const probe = document.createElementNS("http://www.w3.org/2000/svg", "circle");
        probe.setAttribute("cx", x);
        probe.setAttribute("r", 1);
        piece.firstChild.append(probe);
        const spot = probe.getBoundingClientRect();
        probe.remove();
        return document.elementsFromPoint(spot.x, spot.y).find((element) => element.matches("[data-cell]"));
      });
      return halves.filter(Boolean).map((square) => Number(square.dataset.cell));
    });
  }

  /** Turns a domino in the tray, and then drags it by its middle, or taps the cell for its first half. */
  async lay(record, index, [first, second], dragging) {
    const cells = [first, second].map((place) => cellNumber(record, place));
    const heading = ["0,1", "1,0", "0,-1", "-1,0"].indexOf(String([second[0] - first[0], second[1] - first[1]]));
    for (let taps = 0; taps <= heading; taps++) await this.tap(`[data-slot="${index}"]`);
    if (dragging) await this.drag(domino(index), await this.between(...cells));
    else await this.tap(cell(cells[0]));
  }

  async layAll(record, solution = record.solution, dragging = false) {
    for (const [index, place] of solution.entries()) await this.lay(record, index, place, dragging);
  }
}

/** The number on the page of a Pips cell. */
function cellNumber(record, place) {
  const cells = record.regions.flatMap((region) => region.indices).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return cells.map(String).indexOf(String(place));
}

module.exports = { Player, cell, cellNumber, domino, shifted, sleep };
