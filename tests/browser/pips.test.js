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

  test(`no stray tap of a ${hand} moves a laid domino, which Flip and its slot then do`, async () => {
    const player = await openTyped(OPEN_BOARD, { screen });
    await player.drag(domino(0), await player.between(5, 6));
    for (const target of ['[data-slot="0"]', cell(12), cell(5), cell(5), cell(12)]) await player.tap(target);
    await player.drag(cell(6), shifted(await player.point(cell(6)), 6, 6));
    assert.deepEqual(await player.cellsUnder(0), [5, 6]);
    await player.press("tool1");
    assert.deepEqual(await player.cellsUnder(0), [6, 5]);
    for (const target of [cell(5), '[data-slot="0"]']) await player.tap(target);
    assert.deepEqual(await player.cellsUnder(0), []);
  });

  test(`no badge hides a pip on the screen of a ${hand}`, async () => {
    const player = await openTyped(
      "ABCD\nEFGH\nIJKL\n" + [..."ABCDEFGHIJKL"].map((letter) => `${letter} <10\n`).join("") + "99 ".repeat(6),
      { screen },
    );
    const places = ["0,0 1,0", "0,1 0,2", "0,3 1,3", "1,1 2,1", "1,2 2,2"];
    for (const [index, place] of places.entries())
      await player.layByClicks(
        player.records[0],
        index,
        place.split(" ").map((at) => JSON.parse(`[${at}]`)),
      );
    await player.box(domino(4));
    const overlaps = (root) => {
      const boxes = (selector) => [...root.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
      const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const pips = boxes(".pips .domino circle");
      return [pips.length, pips.filter((pip) => boxes(".badge rect").some((badge) => meet(pip, badge))).length];
    };
    assert.deepEqual(await player.inside(overlaps), [90, 0]);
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
    await player.press("tool0");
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
      return carried.contains(carried.getRootNode().elementFromPoint(x, y));
    };
    assert.equal(await player.on(".carried", isOnTop, x, y), true);
  });
  assert.deepEqual([await player.cellsUnder(0), await player.cellsUnder(1)], [[5, 6], []]);
  assert.equal(await player.message(), "Back in the tray: [3|4].");
});

// Firefox's driver sends touches straight to the page, so they never become its own scrolling or zooming.
test("beside the dominoes, fingers pinch the page and scroll a long board", { skip: isFirefox }, async () => {
  const player = await openTyped(OPEN_BOARD, { screen: PHONE });
  await player.spread(await player.between(5, 6));
  await player.page.waitForFunction(() => visualViewport.scale > 1.2, { timeout: 5000 });

  const long = await openTyped(`A-\n${"--\n".repeat(29)}A 1\n${"12 ".repeat(30)}\n`, { screen: PHONE });
  await long.drag(cell(10), cell(2));
  assert.ok((await long.on(".frame", (frame) => frame.scrollTop)) > 100);
  assert.equal(await long.count(".pips [data-domino]"), 0);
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
  assert.match(await player.message(), /^The board is full, but not solved yet. Region 1 already comes to 4\./);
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
    await player.waitFor(".pips [data-domino]");
    await player.tap("#undo");
    await player.waitFor('[data-slot="0"] [data-domino]');
  }
});
