const assert = require("node:assert/strict");
const { readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { downloaded, folder, open, visit } = require("./browser");
const { cell, sleep } = require("./player");

const GAMES = {
  Pipes: { command: "pipes -s 4 --unique -n 2 --seed 1", win: (player) => player.turnAll(player.records[0]) },
  Pips: { command: "pips -d easy -n 2 --seed 5", win: (player) => player.layAll(player.records[0]) },
};

const ticked = (player) => player.numbers("#strip .solved", "data-puzzle");

async function results(player) {
  return (await downloaded(player.page, () => player.press("results"))).trim().split("\n");
}

for (const [game, { command, win }] of Object.entries(GAMES)) {
  test(`${game}: a win in one tab shows in another, which does not undo it`, async () => {
    const winner = await open(command);
    const watcher = await visit(winner.page.browserContext());
    await winner.page.bringToFront();
    await win(winner);
    const message = await winner.message();
    await watcher.page.bringToFront();
    await sleep(1500);
    assert.equal(await watcher.message(), message);
    for (const player of [watcher, winner]) {
      await player.page.bringToFront();
      await player.reload();
      assert.match(await player.message(), /^Solved/);
      assert.deepEqual(await ticked(player), [0]);
    }
  });

  test(`${game}: a win outlasts a stray click, Undo and Redo, a reset and a replay, and Undo brings its time back`, async () => {
    const player = await open(command);
    await player.waitForClock(2);
    await win(player);
    const message = await player.message();
    const [, first] = await results(player);
    await player.tap(cell(0));
    await player.press("undo");
    await sleep(1200);
    await player.press("redo");
    assert.equal(await player.message(), message);
    await player.press("reset");
    assert.ok((await player.seconds()) < 2);
    assert.deepEqual([await player.hasWon(), await ticked(player)], [false, [0]]);
    await player.reload();
    await player.press("undo");
    assert.equal(await player.message(), message);
    await player.keys("Control+Shift+KeyZ");
    assert.equal(await player.hasWon(), false);
    await player.winByHints();
    assert.equal((await results(player))[1], first);
  });
}

test("two tabs take turns on one board, and lose no move", async () => {
  const first = await open(GAMES.Pipes.command);
  const second = await visit(first.page.browserContext());
  const [record] = first.records;
  for (const index of record.tiles.keys()) {
    const player = index % 2 ? first : second;
    await player.page.bringToFront();
    // Tabs in different processes learn of each other's writes a moment later.
    await sleep(150);
    await player.turnInto(record, index);
  }
  assert.equal(await first.hasWon(), true);
});

test("a reload keeps each tab on its own puzzle", async () => {
  const first = await open("pipes -s 4 --unique -n 3 --seed 1");
  await first.press("next");
  const second = await visit(first.page.browserContext());
  assert.equal(await second.on("#chooser", (chooser) => chooser.value), "1");
  await second.press("next");
  await first.page.bringToFront();
  await first.reload();
  assert.equal(await first.on("#chooser", (chooser) => chooser.value), "1");
});

test("a tile that is wrong in several rotations is one mistake", async () => {
  const player = await open(GAMES.Pipes.command);
  const [{ tiles, solution }] = player.records;
  const index = tiles.findIndex((tile, index) => tile === solution[index] && ![5, 10].includes(tile));
  for (let turns = 0; turns < 3; turns++) {
    await player.tap(cell(index));
    assert.match(await player.ask("check"), /^Mistakes: 1,/);
  }
  await player.tap(cell(index));
  await player.turnAll(player.records[0]);
  assert.match((await results(player))[1], /,0,1$/);
});

test("the clock stops while its tab is hidden, and while the rules are open", async () => {
  const player = await open(GAMES.Pipes.command, { rules: true });
  await sleep(1600);
  assert.equal(await player.seconds(), 0);
  await player.closeRules();
  await player.waitForClock(1);
  const other = await player.page.browserContext().newPage();
  await other.bringToFront();
  await player.page.waitForFunction(() => document.hidden, { polling: 50 });
  const before = await player.seconds();
  await sleep(2500);
  assert.equal(await player.seconds(), before);
  await player.page.bringToFront();
  await player.waitForClock(before + 1);
});

test("two scrambles of one board have a save each", async () => {
  writeFileSync(path.join(folder, "twins.txt"), "3x2:6a1ca8\n3x2:3a2352\n");
  const player = await open("convert twins.txt");
  assert.equal(player.records[0].id, player.records[1].id);
  await player.press("next");
  const scramble = await player.pipes();
  await player.press("previous");
  await player.winByHints();
  await player.press("next");
  assert.deepEqual(await player.pipes(), scramble);
  assert.deepEqual(await ticked(player), [0]);
});

/** Opens the puzzles that a release's page held, with the storage that it left. */
async function openReleased(release) {
  const released = path.join(__dirname, `../released/${release}-page`);
  const storage = JSON.parse(readFileSync(path.join(released, "storage.json"), "utf8"));
  writeFileSync(path.join(folder, "released.jsonl"), readFileSync(path.join(released, "puzzles.jsonl")));
  const player = await open("convert released.jsonl");
  await player.press("next");
  await player.page.evaluate((storage) => {
    // The page writes its clock as it is left, so the old values go in after that.
    addEventListener("pagehide", () => {
      sessionStorage.clear();
      localStorage.clear();
      Object.assign(localStorage, storage);
    });
  }, storage);
  await player.reload();
  return { player, storage };
}

test("progress that the page of 8cc6423 saved opens whole", async () => {
  const { player } = await openReleased("8cc6423");
  // It was left on the last puzzle. The first of each kind is solved, and the second is begun.
  assert.deepEqual(await ticked(player), [0, 2]);
  assert.deepEqual(await player.cellsUnder(0), [7, 6]);
  assert.ok((await player.seconds()) >= 2);
  assert.match(await player.text(".headline"), /^Lay /);
  await player.press("undo");
  assert.deepEqual(await player.cellsUnder(0), []);
  await player.press("previous");
  assert.equal(await player.message(), "Solved in 0:01!");
  await player.press("previous");
  assert.deepEqual(await player.numbers("[data-cell].locked", "data-cell"), [1]);
  const beforeRedo = await player.pipes();
  await player.keys("Control+Shift+KeyZ");
  assert.notDeepEqual(await player.pipes(), beforeRedo);
  await player.press("previous");
  assert.equal(await player.message(), "Solved in 0:03!");
  const secondsHintsAndMistakes = (await results(player)).slice(1).map((row) => row.split(",").slice(-3).join());
  assert.deepEqual(secondsHintsAndMistakes, ["3,0,0", "1,4,0"]);
});

test("progress that the page of 68d52d1 saved opens whole", async () => {
  const { player, storage } = await openReleased("68d52d1");
  const saves = player.records.map(({ id }) =>
    JSON.parse(Object.entries(storage).find(([key]) => key.includes(id) && !key.includes(" of "))[1]),
  );

  // It was left on the last puzzle. The first of each kind is solved, and the second is begun.
  assert.deepEqual(await ticked(player), [0, 2]);
  assert.deepEqual(await player.cellsUnder(0), saves[3].state.slice(0, 2));
  assert.ok((await player.seconds()) >= saves[3].seconds);
  await player.press("undo");
  assert.deepEqual(await player.cellsUnder(0), []);
  await player.press("previous");
  assert.equal(await player.message(), `Solved in 0:0${saves[2].seconds}!`);
  await player.press("previous");
  await player.closeRules();
  assert.deepEqual(await player.numbers("[data-cell].locked", "data-cell"), [1]);
  await player.press("previous");
  assert.equal(await player.message(), `Solved in 0:0${saves[0].seconds}!`);
  assert.ok((await results(player))[1].endsWith(`,${saves[0].seconds},,`));
});

test("results count the time, the hints and the mistakes of each solved puzzle", async () => {
  const player = await open(GAMES.Pips.command);
  const [record] = player.records;
  const wrong = record.dominoes.findIndex(([first, second]) => first !== second);
  await player.lay(record, wrong, record.solution[wrong].toReversed());
  await player.ask("check");
  await player.waitForClock(1);
  const hints = await player.winByHints();
  assert.equal(hints.length, record.dominoes.length);
  assert.deepEqual(await results(player), [
    "id,level,effort,seconds,hints,mistakes",
    [record.id, "easy", record.effort, await player.seconds(), hints.length, 1].join(),
  ]);
});

test("where storage is refused the page says so, and keeps progress while it is open", async () => {
  const refuse = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const player = await open(GAMES.Pipes.command, { prepare: (page) => page.evaluateOnNewDocument(refuse) });
  await player.tap(cell(0));
  const turned = await player.pipes();
  assert.match(await player.message(), /not saving your progress/);
  await player.press("next");
  await player.press("previous");
  assert.deepEqual(await player.pipes(), turned);
});
