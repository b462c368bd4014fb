// Drawing at the desk by mouse, finger and keys, and the verdict that follows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pips, read } from "pipsmith";
import { DESK, LOOSE, PHONE, drag, middle, open, paste, press, saved, says, shows } from "./setter.js";
import { gen } from "./support.js";

test("a puzzle is drawn from nothing, and the verdict follows each edit, undo and a reload", async () => {
  const page = await open(DESK);
  await drag(page, [2, 2], [2, 4], [3, 4]);
  await shows(page, "why", "add 2 dominoes");
  await press(page, "Add 1-4");
  await press(page, "Add 2-4");
  await shows(page, "count", /^8$/);
  assert.equal(await page.locator("#board .ambiguous").count(), 4);

  await press(page, "Regions");
  await drag(page, [2, 3], [2, 4]);
  await press(page, "All equal");
  await shows(page, "count", /^2$/);
  assert.equal(await page.locator("#board .ambiguous").count(), 2);
  await drag(page, [2, 2]);
  await page.keyboard.type("9");
  await says(page, "none");
  await page.fill("#target", "1");
  await shows(page, "level", "easy");
  assert.equal(read(await saved(page, "pips-text"))[0].id, read("ABB\n..-\n\nA 1\nB =\n\n14 42")[0].id);

  await press(page, "Remove 1-4");
  await page.reload();
  await says(page, "unfinished");
  await page.keyboard.press("Control+z");
  await says(page, "unique");
  await press(page, "Redo");
  await says(page, "unfinished");
});

test("a finger draws an outline on a phone, and a puzzle is generated on it", async () => {
  const page = await open(DESK, PHONE);
  const touch = await page.context().newCDPSession(page);
  for (const row of [1, 2, 3, 4]) {
    for (const [type, column] of [["touchStart", 2], ["touchMove", 3], ["touchMove", 5], ["touchEnd"]]) {
      const points = column ? [await middle(page, [row, column])] : [];
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(({ x, y }) => ({ x, y })) });
    }
  }
  await shows(page, "tray-count", "0 of 8");
  await page.selectOption("#wanted", "hard");
  await press(page, "Generate on this outline");
  await shows(page, "level", "hard");
  const text = await saved(page, "json");
  assert.equal(gen(["grade", "-"], text)[0].level, "hard");
  const cells = JSON.parse(text)[0].regions.flatMap((region) => region.indices);
  assert.deepEqual([cells.length, Math.max(...cells.flat())], [16, 3]);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("keys alone draw a board and set a clue", async () => {
  const page = await open(DESK);
  await page.fill("#tray-text", "1-6");
  await page.focus("#board");
  for (const key of ["ArrowDown", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await shows(page, "count", /^2$/);
  await press(page, "Regions");
  await page.focus("#board");
  await page.keyboard.type(" >4");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("5");
  await says(page, "unique");
  assert.equal(await page.textContent("#cursor"), "Row 0, column 1: region A, >5");
});

test("a region in separate pieces is named by its letter", async () => {
  const page = await open(DESK);
  await paste(page, "X--X\n\nX 3\n\n14 42");
  await shows(page, "why", "Region X is in separate pieces, at (0,0) and (0,3)");
});

test("a drag by keys goes on drawing though Shift is let go, and a screen reader is told where it is", async () => {
  const page = await open(DESK);
  await page.focus("#board");
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Shift+ArrowRight");
  await shows(page, "why", "the board has 4 cells");
  assert.equal(await page.textContent("#cursor"), "Row 0, column 3: a cell with no clue");
  for (const key of ["ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft"]) await page.keyboard.press(key);
  await shows(page, "why", "the board has 1;");
});

test("a sum follows its region as that grows or shrinks, if it is true of the solution in view", async () => {
  const page = await open(DESK);
  await drag(page, [2, 2], [2, 5], [3, 5], [3, 2]);
  await page.fill("#tray-text", "11 11 11 11");
  await says(page, "multiple");
  await press(page, "Regions");
  await drag(page, [2, 2], [3, 2]);
  await drag(page, [2, 2], [2, 4]);
  assert.equal(await page.inputValue("#target"), "4");
  await drag(page, [2, 5], [2, 4]);
  await drag(page, [2, 2]);
  assert.equal(await page.inputValue("#target"), "3");
  await page.fill("#target", "7");
  await drag(page, [2, 2], [2, 5]);
  assert.equal(await page.inputValue("#target"), "7");
});

test("on a phone, the clue's buttons never come up over the board", async () => {
  const page = await open(DESK, { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });
  await drag(page, [2, 2], [2, 5], [5, 5], [5, 2], [3, 2]);
  await press(page, "Regions");
  await drag(page, [2, 2], [2, 3]);
  const [verdict, bar] = await Promise.all(["#verdict-card", "#clue"].map((id) => page.locator(id).boundingBox()));
  assert.ok((await middle(page, [5.5, 2])).y <= bar.y);
  assert.ok((await middle(page, [1.5, 2])).y >= verdict.y + verdict.height);
});

test("an edit is answered while a long count runs, and the old answer never shows", async () => {
  const page = await open(DESK);
  const tray = pips({ dominoes: 28, raw: true, seed: 1 }).toJSON().dominoes;
  await paste(page, `${"--------\n".repeat(7)}\n${tray.map((domino) => domino.join("")).join(" ")}`);
  await shows(page, "count", "at least");
  await paste(page, LOOSE);
  await shows(page, "count", /^2$/);
  await page.waitForTimeout(500);
  assert.equal(await page.textContent("#count"), "2");
});

test("regions that are painted in haste are true of the solution in view, which stays", async () => {
  const page = await open(DESK);
  await paste(page, `${"----\n".repeat(3)}\n01 02 16 56 66 44`);
  await says(page, "multiple");
  const laid = () => page.locator("#board :is(.domino, .face)").evaluateAll((all) => all.map((one) => one.outerHTML));
  const before = await laid();
  for (const column of [2, 3, 4, 5]) await drag(page, [3, column]);
  await says(page, "multiple");
  assert.equal(await page.locator("[data-region]").count(), 4);
  assert.deepEqual(await laid(), before);
});

test("an outline that dominoes cannot tile is told before it has a tray", async () => {
  const page = await open(DESK);
  await drag(page, [2, 2], [2, 4]);
  await drag(page, [3, 3]);
  await says(page, "untiled");
  assert.equal(await page.locator("#board .blamed").count(), 3);
  assert.equal(await page.locator("#board .scarce").count(), 1);
  await drag(page, [3, 2], [3, 4]);
  await shows(page, "why", "add 3 dominoes");
});

test("on a phone the stock stays put, a new puzzle is in view, and only bare paper scrolls", async () => {
  const page = await open(DESK, PHONE);
  await drag(page, [1, 2], [1, 5], [2, 5], [2, 2], [3, 2], [3, 5], [4, 5], [4, 2]);
  const place = () => page.locator("#stock").evaluate((stock) => stock.offsetTop - stock.closest("section").offsetTop);
  const before = await place();
  await page.fill("#tray-text", "00 01 02 03 04 05 06 11");
  assert.equal(await place(), before);

  await page.tap("#generate");
  await says(page, "unique");
  assert.equal(await page.evaluate(() => scrollY), 0);
  const touch = await page.context().newCDPSession(page);
  async function scrollDuringSwipeFrom(square) {
    const start = await page.evaluate(() => scrollY);
    const { x, y } = await middle(page, square);
    for (const rise of [0, 20, 40, 60, 80]) {
      const type = rise === 0 ? "touchStart" : "touchMove";
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: y - rise }] });
    }
    await page.waitForTimeout(300);
    const end = await page.evaluate(() => scrollY);
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return end - start;
  }
  assert.equal(await scrollDuringSwipeFrom([3, 3]), 0);
  assert.ok((await scrollDuringSwipeFrom([3, 6])) > 0);
});

test("on a phone, the reason for a bad verdict is a tap away, and its button moves nothing", async () => {
  const page = await open(DESK, PHONE);
  const height = async () => (await page.locator("#verdict-card").boundingBox()).height;
  await paste(page, LOOSE);
  await says(page, "multiple");
  const before = await height();
  await paste(page, LOOSE.replace("X <5", "X 9"));
  await says(page, "none");
  assert.equal(await height(), before);
  await page.tap("#to-why");
  const why = await page.locator("#why").boundingBox();
  assert.ok(why.y + why.height <= 640);
});

/** Drags a finger through some points, after holding it still for a while. */
async function swipe(page, points, holdMs) {
  const touch = await page.context().newCDPSession(page);
  for (const [nth, { x, y }] of points.entries()) {
    await touch.send("Input.dispatchTouchEvent", { type: nth ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
    if (nth === 0) await page.waitForTimeout(holdMs);
  }
  await page.waitForTimeout(200);
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("on a phone, a swipe towards the tray scrolls and draws nothing, unless the finger is held first", async () => {
  const page = await open(DESK, PHONE);
  const upward = () => Promise.all([6, 5, 4, 3].map((row) => middle(page, [row, 4])));
  await swipe(page, await upward(), 400);
  await shows(page, "why", "the board has 4 cells");
  assert.equal(await page.evaluate(() => scrollY), 0);
  await swipe(page, await upward(), 0);
  assert.ok((await page.evaluate(() => scrollY)) > 0);
  assert.equal(await page.locator("#board .cell").count(), 4);
});

test("nothing scrolls sideways at 320 px", async () => {
  const page = await open(DESK, { ...PHONE, viewport: { width: 320, height: 568 } });
  const assertFits = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  const longName = "A name that is far too long to fit on one line of a small phone";
  await paste(page, pips({ dominoes: 28, raw: true, seed: 1 }).named(longName).write("jsonl").repeat(2));
  await shows(page, "count", /\d/);
  await assertFits();
  await paste(page, pips({ difficulty: "expert", maxSteps: "none", seed: 1 }).write("nyt-day"));
  await shows(page, "level", "expert");
  await page.getByText("Effort and fairness").click();
  await assertFits();
});

test("no clue's badge touches a number", async () => {
  const page = await open(DESK);
  await paste(page, "AB\nCD\n\nA <100\nB <101\nC <102\nD <103\n\n16 25");
  await says(page, "multiple");
  const boxes = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const [badges, faces] = [await boxes("#board .badge"), await boxes("#board .face")];
  assert.deepEqual([badges.length, faces.length], [4, 4]);
  for (const badge of badges) assert.ok(faces.every((face) => face.top > badge.bottom || face.bottom < badge.top));
});

test("the board is moved, mirrored and turned, and stays the same puzzle", async () => {
  const page = await open(DESK);
  const puzzle = pips({ difficulty: "medium", symmetry: "none", seed: 1 });
  await paste(page, puzzle.write("json"));
  await says(page, "unique");
  for (const name of ["Move right", "Move down", "Move left", "Move up"]) await press(page, name);
  while (await page.getByRole("button", { name: "Move up" }).isEnabled()) await press(page, "Move up");
  assert.deepEqual(JSON.parse(await saved(page)), [puzzle.toJSON()]);
  const ids = new Set();
  for (const name of ["Turn", "Turn", "Turn", "Mirror", "Turn", "Turn", "Turn", "Mirror"]) {
    await press(page, name);
    const [moved] = read(await saved(page));
    assert.deepEqual([moved.canonicalId(), moved.check().stored_solution_valid], [puzzle.canonicalId(), true]);
    ids.add(moved.id);
  }
  assert.equal(ids.size, 8);
  assert.ok(ids.has(puzzle.id));
});

test("a typed outline opens as people type it, even if dominoes do not tile it", async () => {
  const page = await open(DESK);
  for (const text of [
    "###\n#.#\n###",
    "\ufeff```\r\n  ###\r\n  # #\r\n  ###\r\n```",
    "X X X\nX . X\nX X X",
    "#\t#\t#\n#\t\t#\n#\t#\t#",
  ]) {
    await press(page, "New");
    await paste(page, text);
    await shows(page, "tray-count", "0 of 4");
    assert.equal(await page.locator("#board .ruler").count(), 6, text);
  }
  await paste(page, "###\n.#.");
  await says(page, "untiled");
});

test("a generated puzzle has the effort and the longest move that were asked for", async () => {
  const page = await open(DESK);
  await page.selectOption("#wanted", "hard");
  await page.getByText("Effort and fairness").click();
  await page.fill("#least-effort", "140");
  await page.fill("#most-effort", "170");
  await page.fill("#max-steps", "9");
  await press(page, "Generate a puzzle");
  await shows(page, "level", /hard, effort 1([456]\d|70)/);
  const [puzzle] = read(await saved(page, "json"));
  assert.ok([...puzzle.moves()].every((move) => move.steps.length <= 9));
});
