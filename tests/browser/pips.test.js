const assert = require("node:assert/strict");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { DESKTOP, PHONE, folder, isFirefox, open } = require("./browser");
const { cell, domino, shifted } = require("./player");

function openTyped(text, options) {
  writeFileSync(path.join(folder, "typed.txt"), text);
  return open("convert typed.txt", options);
}

/** Four rows of four cells, numbered row by row, with a rule that the tests never meet. */
const OPEN_BOARD = "----\n----\n----\n---A\nA 6\n12 34 56 11 22 33 44 55\n";

for (const [hand, screen] of Object.entries({ mouse: DESKTOP, finger: PHONE })) {
  for (const dragging of [false, true]) {
    test(`Pips is won by ${dragging ? "dragging" : "tapping"} with a ${hand}`, async () => {
      const player = await open("pips -d medium --seed 1", { screen });
      await player.layAll(player.records[0], undefined, dragging);
      assert.equal(await player.hasWon(), true);
      assert.equal(await player.count(".badge:not(.holds)"), 0);
    });
  }

  test(`a domino lands under itself wherever a ${hand} holds it, and shows that first`, async () => {
    const player = await openTyped(OPEN_BOARD, { screen });
    await player.drag(domino(0), await player.between(0, 1));
    const { width } = await player.box(domino(0));
    for (const [grip, place] of [
      [0, [5, 6]],
      [-0.4, [10, 11]],
      [0.4, [8, 9]],
    ]) {
      const goal = await player.between(...place);
      const held = shifted(await player.point(domino(0)), grip * width, 0);
      await player.drag(held, shifted(goal, grip * width + 6, -6), async () => {
        const shown = await player.point(".landing");
        assert.ok(Math.hypot(shown.x - goal.x, shown.y - goal.y) < 2);
      });
      assert.deepEqual(await player.cellsUnder(0), place);
    }
    await player.drag(domino(0), '[data-slot="3"]');
    assert.deepEqual(await player.cellsUnder(0), []);
  });

  test(`with a ${hand}, one tap swaps a domino's ends where it lies, even if it slips`, async () => {
    const player = await openTyped(OPEN_BOARD, { screen });
    await player.drag(domino(0), await player.between(5, 6));
    await player.tap(cell(5));
    assert.deepEqual(await player.cellsUnder(0), [6, 5]);
    await player.drag(cell(6), shifted(await player.point(cell(6)), 6, 6));
    assert.deepEqual(await player.cellsUnder(0), [5, 6]);
  });
}

test("Turn turns the domino that was last dragged, which is shown as selected", async () => {
  const player = await openTyped(OPEN_BOARD, { screen: PHONE });
  await player.tap(domino(2));
  await player.drag(domino(0), await player.between(0, 1));
  await player.drag(domino(1), await player.between(9, 10));
  assert.deepEqual(await player.numbers(".selected", "data-domino"), [1]);
  for (const place of [
    [9, 13],
    [9, 8],
    [9, 5],
    [9, 10],
  ]) {
    await player.press("tool");
    assert.deepEqual(await player.cellsUnder(1), place);
  }
  assert.deepEqual(await player.cellsUnder(0), [0, 1]);
});

test("an upright domino stays upright when it is dragged after a reload", async () => {
  const player = await openTyped(OPEN_BOARD, { screen: PHONE });
  await player.lay(player.records[0], 0, [
    [1, 0],
    [0, 0],
  ]);
  await player.reload();
  await player.drag(domino(0), await player.between(6, 10));
  assert.deepEqual(await player.cellsUnder(0), [10, 6]);
});

test("a dragged domino passes over the others, and one that it is dropped on goes back with a word", async () => {
  const player = await openTyped(OPEN_BOARD);
  await player.drag(domino(1), await player.between(5, 6));
  await player.drag(domino(0), await player.between(5, 6), async () => {
    const { x, y } = await player.between(5, 6);
    const isOnTop = (carried, x, y) => {
      carried.style.pointerEvents = "auto";
      return carried.contains(document.elementFromPoint(x, y));
    };
    assert.equal(await player.page.$eval(".carried", isOnTop, x, y), true);
  });
  assert.deepEqual([await player.cellsUnder(0), await player.cellsUnder(1)], [[5, 6], []]);
  assert.equal(await player.message(), "[3|4] went back to the tray.");
});

// Firefox's driver sends touches straight to the page, so they never become its own scrolling or zooming.
test("beside the dominoes, fingers pinch the page and scroll a long board", { skip: isFirefox }, async () => {
  const player = await openTyped(OPEN_BOARD, { screen: PHONE });
  await player.spread(await player.between(5, 6));
  await player.page.waitForFunction(() => visualViewport.scale > 1.2, { timeout: 5000 });

  const long = await openTyped(`A-\n${"--\n".repeat(29)}A 1\n${"12 ".repeat(30)}\n`, { screen: PHONE });
  await long.drag(cell(16), cell(2));
  assert.ok((await long.page.$eval(".frame", (frame) => frame.scrollTop)) > 100);
  assert.equal(await long.count(".board [data-domino]"), 0);
});

test("a full but wrong board says what is wrong", async () => {
  const player = await openTyped("ABB\n..-\nA 1\nB =\n14 42\n");
  const [record] = player.records;
  await player.lay(record, 0, [
    [0, 1],
    [0, 0],
  ]);
  await player.lay(record, 1, [
    [0, 2],
    [1, 2],
  ]);
  assert.match(await player.message(), /^Not solved yet: the board is full, but the 1 region comes to 4\./);
  assert.equal(await player.count(".badge.broken"), 2);
});

test("Pips is played by keyboard", async () => {
  const player = await openTyped("ABB\n..-\nA 1\nB =\n14 42\n");
  await player.keys("n", " ", "Delete");
  assert.deepEqual(await player.cellsUnder(0), []);
  await player.keys(" ", "ArrowRight", "ArrowRight", "n", "r");
  assert.equal(await player.count(".landing"), 1);
  await player.keys(" ");
  assert.equal(await player.hasWon(), true);
});

test("a button works at once after a domino is thrown into place", async () => {
  const player = await openTyped(OPEN_BOARD, { screen: PHONE });
  const { touchscreen } = player.page;
  for (let throws = 0; throws < 6; throws++) {
    const [from, to] = [await player.point(domino(0)), await player.between(5, 6)];
    await touchscreen.touchStart(from.x, from.y);
    for (const share of [0.3, 0.6, 1])
      await touchscreen.touchMove(from.x + share * (to.x - from.x), from.y + share * (to.y - from.y));
    await touchscreen.touchEnd();
    await player.page.waitForSelector(".board [data-domino]", { timeout: 3000 });
    await player.tap("#undo");
    await player.page.waitForSelector('[data-slot="0"] [data-domino]', { timeout: 3000 });
  }
});
