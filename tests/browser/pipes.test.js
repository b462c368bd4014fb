const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DESKTOP, PHONE, gen, isFirefox, jsonLines, open } = require("./browser");
const { cell, shifted, sleep } = require("./player");

const OTHER_LATTICES = ["octagonal", "etrat", "cube", "trihexagonal", "snubsquare", "rhombitrihexagonal", "triangular"];

for (const options of ["-s 5x4", "-s 4 --wrap", "-s 4x3 --grid hex --wrap"]) {
  test(`Pipes ${options} is won by clicking`, async () => {
    const player = await open(`pipes ${options} --unique --seed 1`);
    const [record] = player.records;
    assert.equal(await player.hasWon(), false);
    await player.turnAll(record);
    assert.equal(await player.hasWon(), true);
    assert.equal(await player.count("[data-cell].lit"), record.tiles.length);
  });
}

/** The board that the page has saved. */
const savedTiles = (player) =>
  player.page.evaluate(() =>
    Object.values(localStorage)
      .map(JSON.parse)
      .find((saved) => saved.state)
      .state.map((tile) => tile & 255),
  );

for (const [nth, grid] of ["square", "hex", ...OTHER_LATTICES].entries()) {
  test(`Pipes on ${grid} is won by finger, and its hints win it too`, async () => {
    const options = `-s 4 --grid ${grid} --walls 0.2 --holes 0.1${nth % 2 ? " --wrap" : ""}`;
    const player = await open(`pipes ${options} --unique --seed 1`, { screen: { ...PHONE, ...DESKTOP } });
    const [{ tiles, solution, source, columns = 4 }] = player.records;
    assert.equal((await player.count(`[data-tile="${source[0] * columns + source[1]}"] .source`)) > 0, true);
    for (const [index, tile] of tiles.entries()) {
      for (let now = tile, taps = 0; now !== solution[index]; now = (await savedTiles(player))[index]) {
        assert.ok(taps++ < 8);
        assert.equal(await player.hasWon(), false);
        await player.tap(cell(index));
      }
    }
    assert.equal(await player.count("[data-cell].lit"), tiles.filter(Boolean).length);
    assert.equal(await player.hasWon(), true);
    await player.press("reset");
    await player.winByHints();
  });

  test(`the arrow keys reach every tile on ${grid}`, async () => {
    const player = await open(`pipes -s 5 --grid ${grid} --seed 1`);
    const [{ tiles, columns = 5 }] = player.records;
    const reached = new Set();
    for (let press = 1; press <= tiles.length + tiles.length / columns; press++) {
      await player.keys(press % (columns + 1) ? "ArrowRight" : "ArrowDown");
      reached.add(await player.inside((root) => root.activeElement.dataset.cell));
    }
    assert.equal(reached.size, tiles.filter(Boolean).length);
  });
}

test("either solution of an ambiguous board wins", async () => {
  const solutions = jsonLines(gen("solve 4x3:89c83eb61634 --all -f jsonl"));
  assert.equal(solutions.length, 2);
  for (const { solution } of solutions) {
    const player = await open("convert 4x3:89c83eb61634");
    await player.turnAll(player.records[0], solution);
    assert.equal(await player.hasWon(), true);
  }
});

test("a loop and a sealed-off group are marked, and do not win", async () => {
  const player = await open("convert 3x2:331331");
  await player.turnAll(player.records[0], [9, 12, 8, 3, 6, 2]);
  assert.deepEqual(await player.numbers("[data-cell].looped", "data-cell"), [0, 1, 3, 4]);
  assert.deepEqual(await player.numbers(".sealed:not(.looped)[data-cell]", "data-cell"), [2, 5]);
  assert.match(await player.message(), /^The dotted pipes at .* close a loop. The dotted .* are sealed off/);
  await player.tap(cell(0));
  assert.equal(await player.count(".looped"), 0);
});

test("a loop across a narrow wrapped board is marked, but not while it is only the scramble's", async () => {
  const player = await open("convert 2x2w:5511");
  assert.equal(await player.count(".looped, .sealed"), 0);
  await player.rightClick(cell(0));
  assert.deepEqual(await player.numbers("[data-cell].looped", "data-cell"), [0, 1]);
});

test("a tap on a faded copy turns its tile", async () => {
  const player = await open("pipes -s 4 --wrap --unique --seed 1", { screen: PHONE });
  const before = await player.pipes();
  await player.tap('[data-echo="12"]');
  const after = await player.pipes();
  assert.deepEqual(
    [...after.keys()].filter((index) => after[index] !== before[index]),
    [12],
  );
});

test("a held finger locks a tile, which then says why it does not turn", async () => {
  const player = await open("pipes -s 4 --unique --seed 1", { screen: PHONE });
  const before = await player.pipes();
  await player.drag(cell(0), cell(0), () => sleep(700));
  await player.tap(cell(0));
  assert.deepEqual(await player.numbers("[data-cell].locked", "data-cell"), [0]);
  assert.deepEqual(await player.pipes(), before);
  assert.match(await player.message(), /^That tile is locked/);
  await player.press("tool0");
  await player.tap(cell(0));
  assert.equal(await player.count(".locked"), 0);
});

test("Pipes is played by keyboard, and a locked tile stays put", async () => {
  const player = await open("pipes -s 3 --unique --seed 2");
  const [{ tiles, solution }] = player.records;
  await player.keys("ArrowUp", "ArrowLeft", "l", " ", "l");
  for (const index of tiles.keys()) {
    for (let tile = tiles[index]; tile !== solution[index]; tile = (tile >> 1) | ((tile & 1) << 3))
      await player.keys(" ");
    await player.keys("ArrowRight", ...(index % 3 === 2 ? ["ArrowDown"] : []));
  }
  assert.equal(await player.hasWon(), true);
});

test("on a large board the hinted tile and the cursor stay in view, with the buttons and the words", async () => {
  const player = await open("pipes -s 30 --wrap --unique --seed 1", { screen: PHONE });
  for (let hints = 0; hints < 12; hints++) {
    await player.wholeHint();
    const [target] = await player.marked("target");
    assert.equal(await player.isInView(cell(target), "#stage"), true);
    await player.keys("h");
  }
  for (const key of [...Array(25).fill("ArrowDown"), ...Array(25).fill("ArrowLeft")]) {
    await player.keys(key);
    assert.equal(await player.isInView(".cursor", "#stage"), true);
  }
  for (const id of ["#controls", "#message"]) assert.equal(await player.isInView(id), true);
});

for (const [hand, screen] of Object.entries({ mouse: DESKTOP, finger: PHONE })) {
  test(`a ${hand} pans and zooms a long board, and turns no tile by it`, async () => {
    const player = await open("pipes -s 5x40 --unique --seed 1", { screen });
    const before = await player.pipes();
    const tile = await player.box(cell(102));
    assert.ok(tile.width > 43.9);
    assert.deepEqual([await player.count(".more.top:not([hidden])"), await player.count(".more.left[hidden]")], [1, 1]);
    const middle = await player.point("#stage");
    await player.drag(middle, shifted(middle, 0, -120));
    assert.ok((await player.box(cell(102))).y < tile.y - 80);
    if (hand === "finger") await player.spread(middle);
    else await player.press("zoom-in");
    assert.ok((await player.box(cell(102))).width > 1.25 * tile.width);
    assert.equal(await player.page.evaluate(() => visualViewport.scale), 1);
    for (let presses = 0; presses < 10; presses++) await player.press("zoom-out");
    for (const corner of [0, 199]) assert.equal(await player.isInView(cell(corner), "#stage"), true);
    assert.deepEqual(await player.pipes(), before);
    await player.waitUntil(async () => (await player.count(".more[hidden]")) === 4, "the arrows to go");
  });
}

test("an edge is marked as blocked and then as a pipe, from either side, and that turns nothing", async () => {
  const player = await open("pipes -s 4 --unique --seed 1", { screen: PHONE });
  const before = await player.pipes();
  const marks = async () => [await player.count(".edge-marks path"), await player.count(".edge-marks circle")];
  const edge = await player.between(5, 6);
  await player.press("tool1");
  await player.tap(shifted(edge, -6, 0));
  assert.deepEqual(await marks(), [1, 0]);
  await player.tap(shifted(edge, 6, 0));
  await player.reload();
  assert.deepEqual(await marks(), [0, 1]);
  assert.match(await player.on(cell(5), (tile) => tile.getAttribute("aria-label")), /pipe marked right/);
  await player.on(cell(6), (tile) => tile.focus());
  await player.keys("4");
  assert.deepEqual([await marks(), await player.pipes()], [[0, 0], before]);
  assert.match(await player.ask("check"), /^No mistakes/);
});

test("a win made without waste is at par, though a finger turns only one way", async () => {
  const player = await open("pipes -s 4 --unique --seed 1", { screen: PHONE });
  const [{ tiles, solution }] = player.records;
  const turned = (tile) => (tile >> 1) | ((tile & 1) << 3);
  const turns = (tile, goal) => (tile === goal ? 0 : turned(tile) === goal || turned(goal) === tile ? 1 : 2);
  const par = tiles.reduce((total, tile, index) => total + turns(tile, solution[index]), 0);
  await player.turnAll(player.records[0]);
  assert.match(await player.message(), new RegExp(`Hints: 0 · Moves: ${par} \\(par ${par}\\)$`));
  assert.ok((await player.count(".confetti")) > 0);
});

test("with reduced motion nothing is animated", { skip: isFirefox }, async () => {
  for (const [value, isAnimated] of Object.entries({ "no-preference": true, reduce: false })) {
    const prepare = (page) => page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value }]);
    const player = await open("convert 3x2:6a1ca8", { prepare });
    const turnAndCount = (root) => {
      root.querySelector('[data-cell="0"]').dispatchEvent(new MouseEvent("click", { bubbles: true }));
      return root.getAnimations().length;
    };
    assert.equal((await player.inside(turnAndCount)) > 0, isAnimated);
  }
});
