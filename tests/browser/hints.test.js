// The recorded hints of a page. `true-hints.test.js` tries them on random play.
const assert = require("node:assert/strict");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { PHONE, folder, gen, jsonLines, open } = require("./browser");
const { cell, cellNumber, domino } = require("./player");

const movesOf = (command) => {
  gen(command, "-o puzzle.jsonl");
  return jsonLines(gen("explain puzzle.jsonl --moves -f jsonl"));
};
const tileNumber = ({ width }, [row, column]) => row * width + column;
const ascending = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

test("a hint gives its nudge, then its reasons, and only then its move", async () => {
  const command = "pips -d medium --seed 1";
  const [{ nudge, headline, passages, cells }] = movesOf(command);
  const player = await open(command, { screen: PHONE });
  const numbers = (places) => ascending(places.map((place) => cellNumber(player.records[0], place)));
  assert.equal(await player.ask("hint"), nudge.text);
  assert.deepEqual(await player.marked("premise"), numbers(nudge.cells));
  await player.keys("h");
  assert.ok(`${nudge.text} ${passages.map(({ text }) => text).join(" ")}`.startsWith(await player.message()));
  assert.equal(await player.count(".target, .hinted, .goal, .selected"), 0);
  await player.keys("h");
  assert.ok((await player.message()).startsWith(headline));
  assert.deepEqual(await player.marked("target"), numbers(cells));
  await player.keys("h");
  assert.deepEqual([await player.count(".pips [data-domino]"), await player.count(".mark")], [1, 0]);
});

test("Pipes hints are the recorded moves, and one for a tile that lies right says so", async () => {
  const command = "pipes -s 7 --wrap -d medium --seed 1 --index 4";
  const moves = movesOf(command);
  const player = await open(command);
  const [record] = player.records;
  let lyingRight = 0;
  for (let hints = 0; hints < 20; hints++) {
    const { text, note } = await player.wholeHint();
    const [target] = await player.marked("target");
    assert.equal(text, moves.find(({ cells }) => tileNumber(record, cells[0]) === target).text);
    assert.equal(Boolean(note), record.tiles[target] === record.solution[target]);
    lyingRight += Boolean(note);
    await player.keys("h");
  }
  assert.ok(lyingRight > 0);
});

test("a player who locks nothing gets a hint about what is left, and not the whole board again", async () => {
  const command = "pipes -s 7 --unique --seed 3";
  const order = movesOf(command).map((move) => tileNumber({ width: 7 }, move.cells[0]));
  const player = await open(command);
  const [record] = player.records;
  const last = order.findLast((index) => record.tiles[index] !== record.solution[index]);
  for (const index of order) if (index !== last) await player.turnInto(record, index);
  assert.ok((await player.winByHints()).length <= 4);
});

test("a Pipes hint stays over other moves and a reload, until it is carried out", async () => {
  const player = await open("pipes -s 5 --unique --seed 2");
  const [record] = player.records;
  while ((await player.wholeHint()).note) await player.keys("h");
  const hint = await player.message();
  const [target] = await player.marked("target");
  await player.tap(cell((target + 7) % 25));
  await player.press("undo");
  await player.reload();
  await player.waitFor(".mark.target");
  assert.equal(await player.message(), hint);
  await player.turnInto(record, target);
  assert.deepEqual(await player.marked("target"), []);
});

test("a wrong lock is named before any move, and Check also finds a tile that is only turned", async () => {
  const player = await open("pipes -s 5 --unique --seed 2");
  const [{ tiles, solution }] = player.records;
  const locked = tiles.findIndex((tile, index) => tile !== solution[index]);
  const turned = tiles.findLastIndex((tile, index) => tile === solution[index] && tile !== 15);
  assert.match(await player.ask("check"), /^No mistakes/);
  await player.rightClick(cell(locked));
  await player.tap(cell(turned));
  assert.equal((await player.wholeHint()).headline, `Unlock the tile at (${Math.floor(locked / 5)},${locked % 5}).`);
  assert.deepEqual(await player.marked("wrong"), [locked]);
  await player.keys("h");
  assert.equal(await player.count(".locked"), 0);
  assert.match(await player.ask("check"), /^Mistakes: 1,/);
  assert.deepEqual([await player.marked("wrong"), await player.count(".mistake-sign")], [[turned], 1]);
});

test("Check finds a wrong straight that has been turned twice", async () => {
  const player = await open("pipes -s 5 --unique --seed 2");
  const [{ tiles, solution }] = player.records;
  const straight = tiles.findIndex((tile, index) => tile + solution[index] === 15 && tile % 5 === 0);
  for (let turns = 0; turns < 2; turns++) await player.tap(cell(straight));
  assert.match(await player.ask("check"), /^Mistakes: 1,/);
  assert.deepEqual(await player.marked("wrong"), [straight]);
});

test("a wrong lock that clashes with nothing gets the reason of its move", async () => {
  const player = await open("convert 7x7w:1bb12e18ee88b25c441e6ccd666aa83a7ae6799c8d8958ce3");
  await player.rightClick(cell(3));
  assert.match((await player.wholeHint()).text, /^Unlock the tile at \(0,3\)\. .* cut off.* Set the end at \(0,3\)/);
  await player.rightClick(cell(4));
  assert.match(await player.message(), /^Unlock the 2 locked tiles that are marked ✗/);
});

test("a wrong domino is named first, and stays on the board until that is asked for", async () => {
  writeFileSync(path.join(folder, "short.pips"), "AA-\nB..\nB-.\nC..\nC..\n\nA 6\nB =\nC =\n\n55 36 56 34\n");
  gen("solve short.pips -o short.jsonl");
  const player = await open("convert short.jsonl", { screen: PHONE });
  const [record] = player.records;
  const wrong = record.dominoes.findIndex(([first, second]) => first !== second);
  const place = record.solution[wrong].toReversed();
  const cells = place.map((spot) => cellNumber(record, spot));
  await player.lay(record, wrong, place);
  assert.match(await player.ask("check"), /^Mistakes: 1,/);
  assert.ok((await player.wholeHint()).text.startsWith(`Flip [${record.dominoes[wrong].join("|")}]. Region `));
  assert.deepEqual([await player.marked("wrong"), await player.cellsUnder(wrong)], [ascending(cells), cells]);
  await player.press("tool1");
  assert.deepEqual(await player.marked("wrong"), []);
  assert.match(await player.ask("check"), /^No mistakes/);
  assert.ok((await player.winByHints()).every((hint) => hint.startsWith("Lay ")));
});

test("an open Pips hint follows the board, and is carried out by a tap on either of its cells", async () => {
  const player = await open("pips -d medium --seed 1", { screen: PHONE });
  const { headline } = await player.wholeHint();
  const targets = await player.marked("target");
  const [advised] = await player.numbers(".hinted", "data-domino");
  const other = advised === 0 ? 1 : 0;
  await player.tap(`[data-slot="${other}"]`);
  await player.tap(cell(targets[0]));
  assert.equal(await player.text(".headline"), `Take back [${player.records[0].dominoes[other].join("|")}].`);
  await player.press("undo");
  assert.equal((await player.wholeHint()).headline, headline);
  await player.tap(cell(targets[1]));
  assert.deepEqual(await player.marked("target"), []);
  assert.match(await player.ask("check"), /^No mistakes/);
});

test("the passages of long hints are the recorded reasons, whole", async () => {
  const command = "pips -d expert --seed 1";
  const texts = movesOf(command).map(({ text }) => text);
  assert.ok(texts.some((text) => text.length > 600));
  assert.deepEqual(await (await open(command, { screen: PHONE })).winByHints(), texts);
});

test("with several solutions, none is called a mistake, and the hints follow the one that the player is on", async () => {
  const scrambled = "4x3:1361c7d31c98";
  const solutions = jsonLines(gen(`solve ${scrambled} --all -f jsonl`));
  assert.equal(solutions.length, 2);
  for (const { solution } of solutions) {
    const player = await open(`convert ${scrambled}`);
    const [record] = player.records;
    const last = record.tiles.findLastIndex((tile, index) => tile !== solution[index]);
    for (const index of record.tiles.keys()) {
      if (index === last) continue;
      await player.turnInto(record, index, solution);
      await player.rightClick(cell(index));
    }
    assert.match(await player.ask("check"), /^No mistakes/);
    assert.deepEqual((await player.winByHints()).length, 1);
  }
});

test("with too many solutions to carry, only a domino that is in none of them is a mistake", async () => {
  writeFileSync(path.join(folder, "loose.txt"), "AA--\n----\nA 7\n16 25 34 66\n");
  const player = await open("convert loose.txt");
  assert.match(await player.ask("check"), /many solutions/);
  await player.layByClicks(player.records[0], 0, [
    [0, 0],
    [1, 0],
  ]);
  await player.layByClicks(player.records[0], 1, [
    [0, 1],
    [1, 1],
  ]);
  assert.match(await player.ask("check"), /^No solution has all of your moves together/);
  assert.deepEqual(await player.marked("wrong"), []);
  await player.press("reset");
  await player.drag(domino(3), await player.between(0, 1));
  assert.equal((await player.wholeHint()).text, "Take back [6|6]. Region 7 already comes to 12.");
  await player.keys("h");
  await player.winByHints();
});

test("a hint keeps near the player's own work, is put away by Escape, and a double click gives one stage", async () => {
  const player = await open("pipes -s 30 --unique --seed 1");
  await player.rightClick(cell(29 * 30 + 29));
  await player.press("undo");
  const { x, y } = await player.point("#hint");
  await player.page.mouse.click(x, y, { count: 2 });
  await player.waitFor(".mark.premise");
  assert.equal(await player.text("#hint"), "Why?");
  const [tile] = await player.marked("premise");
  assert.ok(tile >= 20 * 30 && tile % 30 >= 20, String(tile));
  await player.keys("Escape");
  assert.deepEqual([await player.count(".mark"), await player.text("#hint")], [0, "Hint"]);
});
