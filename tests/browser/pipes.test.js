const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DESKTOP, PHONE, gen, jsonLines, open } = require("./browser");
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
  player.page.evaluate(
    () =>
      Object.values(localStorage)
        .map(JSON.parse)
        .find((saved) => saved.state).state,
  );

for (const [nth, grid] of ["square", "hex", ...OTHER_LATTICES].entries()) {
  test(`Pipes on ${grid} is won by finger, and its hints win it too`, async () => {
    const options = `-s 4 --grid ${grid} --walls 0.2 --holes 0.1${nth % 2 ? " --wrap" : ""}`;
    const player = await open(`pipes ${options} --unique --seed 1`, { screen: { ...PHONE, ...DESKTOP } });
    const [{ tiles, solution, source, columns = 4 }] = player.records;
    assert.equal(await player.count(`${cell(source[0] * columns + source[1])} .source`), 1);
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
      reached.add(await player.page.$eval(".cursor", (cursor) => cursor.getAttribute("transform")));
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
  assert.deepEqual(await player.numbers(".looped", "data-cell"), [0, 1, 3, 4]);
  assert.deepEqual(await player.numbers(".sealed:not(.looped)[data-cell]", "data-cell"), [2, 5]);
  assert.equal(
    await player.message(),
    "The pipes on red tiles close a loop. The other red pipes are sealed off from the rest.",
  );
  await player.tap(cell(0));
  assert.equal(await player.count(".looped"), 0);
});

test("two tiles that meet on both sides of a narrow wrapped board are a loop", async () => {
  const player = await open("convert 2x2w:5511");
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
  assert.deepEqual(await player.numbers(".locked", "data-cell"), [0]);
  assert.deepEqual(await player.pipes(), before);
  assert.match(await player.message(), /^That tile is locked/);
  await player.press("tool");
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
  for (let hints = 0; hints < 30; hints++) {
    await player.ask("hint");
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
    assert.ok(tile.width >= 35);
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
  });
}
