// Plays the generated page in headless Chromium, with real clicks, drags and keys.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { mkdtempSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const binary = process.env.GEN ?? path.join(__dirname, "../../target/debug/gen");
const folder = mkdtempSync(path.join(tmpdir(), "pipsmith-"));
const gen = (...words) =>
  execFileSync(
    binary,
    words.flatMap((word) => word.split(" ")),
    { cwd: folder, encoding: "utf8", stdio: "pipe" },
  );
let browser;

before(async () => {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Opens the page that a command makes, offline, and returns it with the puzzles' records. */
async function open(command, options = {}) {
  gen(command, "-o page.html");
  const page = await (await browser.newContext({ offline: true, ...options })).newPage();
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(pathToFileURL(path.join(folder, "page.html")).href);
  return { page, records: JSON.parse(gen(command, "-f json")) };
}

const hasWon = async (page) => (await page.textContent("#message")).startsWith("Solved");

/** The clockwise turns that take each tile to its place in `solution`. */
function turnsNeeded({ grid, tiles }, solution) {
  const sides = grid === "square" ? 4 : 6;
  return tiles.map((tile, cell) => {
    let turns = 0;
    for (; tile !== solution[cell]; turns++) tile = (tile >> 1) | ((tile & 1) << (sides - 1));
    return turns;
  });
}

async function clickInto(page, record, solution) {
  for (const [cell, turns] of turnsNeeded(record, solution).entries()) {
    if (turns > 0) await page.click(`[data-cell="${cell}"]`, { clickCount: turns });
  }
}

async function middleOf(page, selector) {
  const box = await page.locator(selector).boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Lays every domino as in `solution`: turns it in the tray, then taps or drags it into place. */
async function layAll(page, record, solution, dragging) {
  const cells = record.regions
    .flatMap((region) => region.indices)
    .sort((a, b) => a[0] - b[0] || a[1] - b[1])
    .map(String);
  for (const [domino, [first, second]] of solution.entries()) {
    const step = [second[0] - first[0], second[1] - first[1]];
    const piece = `[data-domino="${domino}"]`;
    for (let taps = 0; taps <= ["0,1", "1,0", "0,-1", "-1,0"].indexOf(String(step)); taps++) await page.click(piece);
    const target = await middleOf(page, `[data-cell="${cells.indexOf(String(first))}"]`);
    if (dragging) {
      const [x, y] = await middleOf(page, piece);
      await page.mouse.move(x - 8 * step[1], y - 8 * step[0]);
      await page.mouse.down();
      await page.mouse.move(...target, { steps: 4 });
      await page.mouse.up();
    } else await page.mouse.click(...target);
  }
}

for (const options of ["-s 5x4", "-s 4 --wrap", "-s 4x3 --grid hex --wrap"]) {
  test(`Pipes ${options} is won by clicking, and only when it is right`, async () => {
    const { page, records } = await open(`pipes ${options} --unique --seed 1`);
    assert.equal(await hasWon(page), false);
    await clickInto(page, records[0], records[0].solution);
    assert.equal(await hasWon(page), true);
    assert.equal(await page.locator("[data-cell].lit").count(), records[0].tiles.length);
    await page.click('[data-cell="0"]');
    assert.equal(await hasWon(page), false);
    await page.click("#undo");
    await page.reload();
    assert.equal(await hasWon(page), true);
    await page.click("#reset");
    assert.equal(await hasWon(page), false);
  });
}

const LATTICES = ["octagonal", "etrat", "cube", "trihexagonal", "snubsquare", "rhombitrihexagonal", "triangular"];

/** The sides of each tile, as the page has saved them. */
const savedTiles = (page) => page.evaluate("Object.values(localStorage).map((text) => JSON.parse(text)).find((saved) => saved.state).state");

for (const [nth, grid] of LATTICES.entries()) {
  test(`Pipes on ${grid} is won by tapping, with a tile locked`, async () => {
    const options = `-s 5 --grid ${grid} --walls 0.2 --holes 0.1${nth % 2 ? " --wrap" : ""}`;
    const { page, records } = await open(`pipes ${options} --unique --seed 1`, { hasTouch: true });
    const [{ tiles, solution, source, columns }] = records;
    assert.equal(await page.locator(`[data-cell="${source[0] * columns + source[1]}"] .source`).count(), 1);
    for (const [cell, tile] of tiles.entries()) {
      for (let now = tile, taps = 0; now !== solution[cell]; now = (await savedTiles(page))[cell]) {
        assert.ok(taps++ < 8);
        assert.equal(await hasWon(page), false);
        await page.tap(`[data-cell="${cell}"]`);
      }
      if (tile && !(await hasWon(page))) await page.click(`[data-cell="${cell}"]`, { button: "right" });
    }
    await page.reload();
    assert.equal(await hasWon(page), true);
    assert.equal(await page.locator("[data-cell].lit").count(), tiles.filter(Boolean).length);
  });

  test(`the arrow keys reach every tile on ${grid}`, async () => {
    const { page, records } = await open(`pipes -s 5 --grid ${grid} --seed 1`);
    const [{ tiles, columns }] = records;
    const reached = new Set();
    for (let press = 1; press <= tiles.length + tiles.length / columns; press++) {
      await page.keyboard.press(press % (columns + 1) ? "ArrowRight" : "ArrowDown");
      reached.add(await page.getAttribute(".cursor", "transform"));
    }
    assert.equal(reached.size, tiles.filter(Boolean).length);
  });
}

test("either solution of an ambiguous board wins, and a loop with an island does not", async () => {
  for (const { solution } of JSON.parse(gen("solve 4x3:89c83eb61634 --all -f json"))) {
    const { page, records } = await open("convert 4x3:89c83eb61634");
    await clickInto(page, records[0], solution);
    assert.equal(await hasWon(page), true);
  }
  const { page, records } = await open("convert 3x2:331331");
  await clickInto(page, records[0], [9, 12, 8, 3, 6, 2]);
  assert.equal(await hasWon(page), false);
});

test("Pipes is played by keyboard, and a locked tile stays put", async () => {
  const { page, records } = await open("pipes -s 3 --unique --seed 2");
  for (const key of ["ArrowUp", "ArrowLeft", "l", "Space", "l"]) await page.keyboard.press(key);
  for (const [cell, turns] of turnsNeeded(records[0], records[0].solution).entries()) {
    for (let turn = 0; turn < turns; turn++) await page.keyboard.press("Space");
    await page.keyboard.press("ArrowRight");
    if (cell % 3 === 2) await page.keyboard.press("ArrowDown");
  }
  assert.equal(await hasWon(page), true);
});

for (const dragging of [false, true]) {
  test(`Pips is won by ${dragging ? "dragging" : "tapping"}, and a full wrong board is not`, async () => {
    const { page, records } = await open("pips -d medium --seed 1", { viewport: { width: 375, height: 740 } });
    const [record] = records;
    await layAll(page, record, record.solution, dragging);
    assert.equal(await hasWon(page), true);
    assert.equal(await page.locator(".badge:not(.holds)").count(), 0);
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));

    const wrong = await open("pips -d medium --seed 1");
    await layAll(
      wrong.page,
      record,
      record.solution.map((cells) => [...cells].reverse()),
      dragging,
    );
    assert.equal(await hasWon(wrong.page), false);
    assert.ok((await wrong.page.locator(".badge.broken").count()) > 0);
    assert.equal(await wrong.page.locator(".badge.open").count(), 0);
  });
}

test("Pips is played by keyboard", async () => {
  writeFileSync(path.join(folder, "typed.txt"), "ABB\n..-\nA 1\nB =\n14 42\n");
  const { page } = await open("convert typed.txt");
  for (const key of ["n", "Space", "ArrowRight", "ArrowRight", "n", "r", "Space"]) await page.keyboard.press(key);
  assert.equal(await hasWon(page), true);
  await page.keyboard.press("Delete");
  assert.equal(await hasWon(page), false);
});

for (const [command, move] of [
  ["pipes -s 7 -d hard", /\(\d+,\d+\)/],
  ["pipes -s 5 -d hard --grid octagonal --walls 0.1", /\(\d+,\d+\)/],
  ["pips -d hard", /^Lay \[\d\|\d\] /],
]) {
  test(`hints lead to a win in each puzzle of a pack: ${command}`, async () => {
    const { page } = await open(`${command} -n 2 --seed 1`);
    for (let puzzle = 0; puzzle < 2; puzzle++) {
      await page.click("#hint");
      assert.match(await page.textContent("#message"), move);
      for (let asked = 0; asked < 120 && !(await hasWon(page)); asked++) await page.keyboard.press("h");
      assert.equal(await hasWon(page), true);
      await page.click("#next");
    }
    assert.deepEqual(await page.locator("option").allTextContents(), ["1 of 2 ✓", "2 of 2 ✓"]);
  });
}

test("the timer runs, and a title stays text", async () => {
  const title = "</script><b>x</b>&amp;";
  const { page } = await open(`pipes --seed 1 --title ${title}`);
  assert.equal(await page.textContent("h1"), title);
  await page.getByText("0:01").waitFor();
});
