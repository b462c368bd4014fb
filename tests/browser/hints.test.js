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

test("Pipes hints are the moves in order, also for tiles that lie right, with their premises marked", async () => {
  const command = "pipes -s 7 --wrap -d medium --seed 1 --index 4";
  const moves = movesOf(command);
  const player = await open(command);
  const [record] = player.records;
  let lyingRight = 0;
  for (const move of moves.slice(0, 25)) {
    const index = tileNumber(record, move.cells[0]);
    const liesRight = record.tiles[index] === record.solution[index];
    const notice = liesRight ? "Already right: lock it to go on. " : "";
    lyingRight += liesRight;
    const shown = await player.ask("hint");
    assert.equal(shown, notice + move.text);
    const premises = move.steps.flatMap((step) => step.cells).map((place) => tileNumber(record, place));
    assert.deepEqual(await player.marked("target"), [index]);
    assert.deepEqual(await player.marked("premise"), ascending(premises.filter((other) => other !== index)));
    await player.keys("h");
  }
  assert.ok(lyingRight > 2);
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

test("a Pipes hint stays until it is carried out, and says when a lock is in the way", async () => {
  const player = await open("pipes -s 5 --unique --seed 2");
  const [record] = player.records;
  while ((await player.ask("hint")).startsWith("Already right")) await player.keys("h");
  const hint = await player.message();
  const [target] = await player.marked("target");
  await player.tap(cell((target + 7) % 25));
  await player.press("undo");
  await player.reload();
  await player.page.waitForSelector(".mark.target");
  assert.equal(await player.message(), hint);
  await player.rightClick(cell(target));
  assert.ok((await player.message()).startsWith(`This tile is locked another way. Unlock it first. ${hint}`));
  await player.rightClick(cell(target));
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
  const named = `Unlock the tile at (${Math.floor(locked / 5)},${locked % 5}), which is wrong. `;
  assert.ok((await player.ask("hint")).startsWith(named));
  assert.deepEqual(await player.marked("wrong"), [locked]);
  assert.match(await player.ask("check"), /^2 of the tiles/);
  assert.deepEqual(await player.marked("wrong"), ascending([locked, turned]));
  await player.press("hint");
  assert.equal(await player.count(".locked"), 0);
});

test("a wrong lock that clashes with nothing gets the reason of its move", async () => {
  const player = await open("convert 7x7w:1bb12e18ee88b25c441e6ccd666aa83a7ae6799c8d8958ce3");
  await player.rightClick(cell(3));
  const hint = await player.ask("hint");
  assert.match(hint, /^Unlock the tile at \(0,3\), which is wrong\. Set the end at \(0,3\) .* cut off/);
  await player.rightClick(cell(4));
  assert.match(await player.ask("check"), /^2 of the tiles/);
  await player.press("dismiss");
  assert.match(await player.ask("hint"), /^Unlock the 2 locked tiles marked in red/);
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
  assert.match(await player.ask("check"), /^One domino is wrong/);
  const name = `[${record.dominoes[wrong].join("|")}]`;
  assert.ok(
    (await player.ask("hint")).startsWith(`Swap the ends of ${name}, marked in red. With it that way round, the `),
  );
  assert.deepEqual(await player.marked("wrong"), ascending(cells));
  assert.deepEqual(await player.cellsUnder(wrong), cells);
  await player.tap(cell(cells[0]));
  assert.deepEqual(await player.marked("wrong"), []);
  assert.match(await player.ask("check"), /^No mistakes/);
  assert.ok((await player.winByHints()).every((hint) => hint.startsWith("Lay ")));
});

test("a Pips hint is carried out by a tap on either of its cells, and says what is in its way", async () => {
  const player = await open("pips -d medium --seed 1", { screen: PHONE });
  const hint = await player.ask("hint");
  const targets = await player.marked("target");
  const [advised] = await player.numbers(".hinted", "data-domino");
  const other = advised === 0 ? 1 : 0;
  await player.tap(`[data-slot="${other}"]`);
  await player.tap(cell(targets[0]));
  assert.equal(await player.message(), `[${player.records[0].dominoes[other].join("|")}] is in the way. ${hint}`);
  await player.press("undo");
  await player.tap(`[data-slot="${advised}"]`);
  await player.tap(cell(targets[1]));
  assert.deepEqual(await player.marked("target"), []);
  assert.match(await player.ask("check"), /^No mistakes/);
});

test("a long hint is read to its end by one button, and the marks follow each passage", async () => {
  const command = "pips -d expert --seed 1";
  const moves = movesOf(command);
  const player = await open(command, { screen: PHONE });
  let mostMarkings = 0;
  for (const move of moves) {
    assert.equal(await player.ask("hint"), move.text);
    const visited = new Set([0]);
    const markings = new Set();
    for (let presses = 0; await player.count("#pager:not([hidden]) #later:enabled"); presses++) {
      assert.ok(presses < 500);
      await player.press("later");
      visited.add(...(await player.numbers(".current", "data-passage")));
      markings.add(String(await player.marked("premise")));
    }
    assert.equal(visited.size, await player.count("[data-passage]"));
    assert.ok((await player.page.$eval("#message", (box) => box.scrollHeight - box.scrollTop - box.clientHeight)) < 8);
    mostMarkings = Math.max(mostMarkings, markings.size);
    await player.keys("h");
  }
  assert.ok(mostMarkings > 3);
  assert.equal(await player.hasWon(), true);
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

test("with too many solutions to carry, a broken rule is still a mistake", async () => {
  writeFileSync(path.join(folder, "loose.txt"), "A---\n----\nA <3\n16 25 34 66\n");
  const player = await open("convert loose.txt");
  assert.match(await player.ask("check"), /many solutions/);
  await player.drag(domino(3), await player.between(0, 1));
  assert.equal(await player.ask("hint"), "Take back [6|6], marked in red. With it there, the <3 region comes to 6.");
  await player.keys("h");
  await player.winByHints();
});

test("dominoes that were laid out of order give a reason from the board as it is", async () => {
  const command = "pips -d hard --seed 5 --index 2";
  const [{ cells }] = movesOf(command);
  const player = await open(command);
  const [record] = player.records;
  for (const [index, place] of record.solution.entries())
    if (String(place.toSorted()) !== String(cells)) await player.lay(record, index, place);
  assert.match(await player.ask("hint"), /has no other empty neighbour/);
  await player.keys("h");
  assert.equal(await player.hasWon(), true);
});

test("a hint keeps near the player's own work, is put away by Escape, and is not played by a double click", async () => {
  const player = await open("pipes -s 30 --unique --seed 1");
  await player.rightClick(cell(29 * 30 + 29));
  await player.press("undo");
  const { x, y } = await player.point("#hint");
  await player.page.mouse.click(x, y, { count: 2 });
  await player.page.waitForSelector(".mark.target");
  const [target] = await player.marked("target");
  assert.ok(target >= 20 * 30 && target % 30 >= 20, String(target));
  assert.equal(await player.count(".locked"), 0);
  await player.keys("Escape");
  assert.deepEqual([await player.marked("target"), await player.text("#hint")], [[], "Hint"]);
});
