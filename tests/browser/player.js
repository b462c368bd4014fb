// Works a page as a person does, with real presses of a mouse or a finger, and reads what it shows.
const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");

const cell = (index) => `[data-cell="${index}"]`;
const domino = (index) => `[data-domino="${index}"]`;
const shifted = ({ x, y }, right, down) => ({ x: x + right, y: y + down });

class Player {
  /** `host` selects the element, in `frame` if that is not the page's own. */
  constructor(page, hasTouch, host = "pipsmith-player", frame = page) {
    Object.assign(this, { page, hasTouch, host, frame, records: [] });
  }

  /** Runs a function in the browser, with the player's shadow root. */
  async inside(action, ...values) {
    const root = await this.frame.evaluateHandle((host) => document.querySelector(host).shadowRoot, this.host);
    return this.frame.evaluate(action, root, ...values);
  }

  /** Runs a function in the browser, with one of the player's elements. */
  on(selector, action, ...values) {
    return this.frame.$eval(`${this.host} >>>> ${selector}`, action, ...values);
  }

  async waitUntil(condition, what) {
    for (let waits = 0; !(await condition()); waits++) {
      assert.ok(waits < 2000, `waited in vain for ${what}`);
      await sleep(15);
    }
  }

  waitFor(selector) {
    return this.waitUntil(() => this.count(selector).catch(() => 0), selector);
  }

  /** Waits until the player shows a board, and no hint or check is being worked out. */
  settle() {
    return this.waitFor('#message:not([aria-busy="true"])');
  }

  /** Where an element is, once nothing on the page is turning. */
  box(selector) {
    return this.on(selector, async (element) => {
      await Promise.allSettled(element.getAnimations().map((animation) => animation.finished));
      const { x, y, width, height } = element.getBoundingClientRect();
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
    await this.settle();
  }

  /** Presses a button, and returns the message that follows. */
  async ask(id) {
    await this.press(id);
    return this.message();
  }

  /** Asks for a hint, or goes on with the open one, to its last stage. Returns all that it said on the way. */
  async wholeHint() {
    const read = (style) => this.inside((root, style) => root.querySelector(`#message .${style}`)?.textContent, style);
    const hint = { passages: [] };
    if (await this.count("#dismiss[hidden]")) await this.keys("h");
    assert.equal(await this.count("#dismiss[hidden]"), 0, await this.message());
    hint.nudge = await read("plain");
    while (!(await read("headline"))) await this.keys("h");
    while (await this.count('#pager:not([hidden]) #earlier[aria-disabled="false"]')) await this.keys(",");
    for (let passage = await read("plain"); passage; passage = await read("plain")) {
      hint.passages.push(passage);
      if (await this.count('#later[aria-disabled="true"]')) break;
      await this.keys(".");
    }
    const [headline, note] = [await read("headline"), await read("note")];
    return { ...hint, headline, note, text: [headline, ...hint.passages].join(" ") };
  }

  async keys(...keys) {
    for (const chord of keys) {
      const held = chord.length > 1 ? chord.split("+") : [chord];
      for (const key of held) await this.page.keyboard.down(key);
      for (const key of held.reverse()) await this.page.keyboard.up(key);
      await this.settle();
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
    await this.settle();
    if (await this.count("#help:not([hidden])")) await this.press("play");
  }

  async reload() {
    await this.page.reload();
    await this.closeRules();
  }

  text(selector) {
    return this.on(selector, (element) => element.innerText.replace(/\s+/g, " ").trim());
  }

  message() {
    return this.text("#message");
  }

  count(selector) {
    return this.inside((root, selector) => root.querySelectorAll(selector).length, selector);
  }

  async hasWon() {
    return (await this.count("#message .win")) === 1;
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
    const read = (root, selector, attribute) =>
      [...root.querySelectorAll(selector)].map((element) => Number(element.getAttribute(attribute)));
    return this.inside(read, selector, attribute).then((all) => [...new Set(all)].sort((a, b) => a - b));
  }

  marked(style) {
    return this.numbers(`.mark.${style}`, "data-marks");
  }

  /** Whether all of an element can be seen, within the window and within `frame`. */
  async isInView(selector, frame = ".player") {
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
      hints.push((await this.wholeHint()).text);
      await this.keys("h");
    }
    return hints;
  }

  // Pipes.

  /** The angles of every tile's pipes, as they are drawn. */
  pipes() {
    return this.inside((root) =>
      [...root.querySelectorAll("#stage svg > .decoration .pipe")].map((pipe) =>
        [...pipe.getAttribute("d").matchAll(/L(.+?),([^M]+)/g)].map(([, x, y]) => Math.atan2(y, x).toFixed(1)).join(),
      ),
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
    return this.on(domino(index), (piece) => {
      const halves = [-42, 42].map((x) => {
        const probe = document.createElementNS("http://www.w3.org/2000/svg", "circle");
        probe.setAttribute("cx", x);
        probe.setAttribute("r", 1);
        piece.append(probe);
        const spot = probe.getBoundingClientRect();
        probe.remove();
        return piece
          .getRootNode()
          .elementsFromPoint(spot.x, spot.y)
          .find((element) => element.matches("[data-cell]"));
      });
      return halves.filter(Boolean).map((square) => Number(square.dataset.cell));
    });
  }

  /** Turns a domino in the tray, and then drags it by its middle, or taps the cell for its first half. */
  async lay(record, index, [first, second], dragging) {
    const cells = [first, second].map((place) => cellNumber(record, place));
    for (let taps = 0; taps <= headingOf([first, second]); taps++) await this.tap(`[data-slot="${index}"]`);
    if (dragging) await this.drag(domino(index), await this.between(...cells));
    else await this.tap(cell(cells[0]));
  }

  /** Lays a domino by clicks with no pointer, as a screen reader does. It is much quicker than `lay`. */
  layByClicks(record, index, place) {
    const heading = headingOf(place);
    const click = (root, index, heading, cell) => {
      const use = (selector) => root.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true }));
      const slot = root.querySelector(`[data-slot="${index}"]`);
      if (slot.ariaPressed !== "true") use(`[data-slot="${index}"]`);
      while ((slot.querySelector(".domino").dataset.quarters - heading) % 4) use(`[data-slot="${index}"]`);
      use(`[data-cell="${cell}"]`);
    };
    return this.inside(click, index, heading, cellNumber(record, place[0])).then(() => this.settle());
  }

  async layAll(record, solution = record.solution, dragging = false) {
    for (const [index, place] of solution.entries()) await this.lay(record, index, place, dragging);
  }
}

/** The quarter turns of a domino that lies on two cells. */
function headingOf([first, second]) {
  return ["0,1", "1,0", "0,-1", "-1,0"].indexOf(String([second[0] - first[0], second[1] - first[1]]));
}

/** The number on the page of a Pips cell. */
function cellNumber(record, place) {
  const cells = record.regions.flatMap((region) => region.indices).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return cells.map(String).indexOf(String(place));
}

module.exports = { Player, cell, cellNumber, domino, shifted, sleep };
