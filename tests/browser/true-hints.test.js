// After any sequence of right moves, each hint is true of the board: with recorded moves, and with the engine.
const assert = require("node:assert/strict");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { PACKAGE, folder, gen, jsonLines, visit } = require("./browser");
const { cellNumber } = require("./player");

const GAMES = 5;

/** A shuffle that is the same in every run. */
function shuffled(items, seed) {
  let state = seed + 1;
  const keyed = items.map((item) => [(state = (state * 48271) % 2147483647) % 1009, item]);
  return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
}

/** Opens a command's puzzles in one of the two kinds of page. */
async function openPage(command, hasEngine, editPageWithEngine = (page) => page) {
  const library = await import(pathToFileURL(path.join(PACKAGE, "dist/pipsmith.js")));
  const puzzles = library.read(gen(command, "-f jsonl"));
  if (hasEngine) writeFileSync(path.join(folder, "page.html"), editPageWithEngine(library.write(puzzles, "html")));
  else gen(command, "-o page.html");
  return { player: await visit(), puzzles };
}

/** Checks a hint that the page has worded by itself: its move is right, and what it says of the board holds. */
function assertOwnPipsHint({ headline, passages }, { dominoes, solution }, answer) {
  const [, name, ...halves] = headline.match(/^Lay \[(.\|.)\] with (.) on \((.+?)\) and (.) on \((.+?)\)\.$/);
  const isMove = (index) =>
    [0, 1].every((half) => halves.join(" ").includes(`${dominoes[index][half]} ${solution[index][half]}`));
  assert.ok(
    dominoes.some((faces, index) => faces.join("|") === name && !answer[index] && isMove(index)),
    headline,
  );
  const empty = solution.filter((_, index) => !answer[index]).flat();
  for (const passage of passages) {
    assert.match(passage, /has one empty neighbour|only one way to cover|has only one place left/);
    const [, row, column] = passage.match(/^\((\d+),(\d+)\) has one empty/) ?? [];
    const isBeside = (other) => Math.abs(other[0] - row) + Math.abs(other[1] - column) === 1;
    if (row) assert.equal(empty.filter(isBeside).length, 1, passage);
  }
}

for (const hasEngine of [false, true]) {
  const source = hasEngine ? "from the engine" : "recorded";

  test(`Pips hints, ${source}, are true after right dominoes in any order`, async () => {
    const { player, puzzles } = await openPage(`pips -d medium,hard -n ${GAMES} --seed 3`, hasEngine);
    const seen = { engine: 0, own: 0 };
    for (const [game, puzzle] of puzzles.entries()) {
      const record = puzzle.toJSON();
      const answer = record.solution.map(() => null);
      for (const index of shuffled([...answer.keys()], game)) {
        // The hint is left open, so this also tests that it follows the board.
        const hint = await player.wholeHint();
        const isEngines = hint.text === puzzle.hint(answer).text;
        if (!isEngines) assertOwnPipsHint(hint, record, answer);
        seen[isEngines ? "engine" : "own"] += 1;
        const covered = answer.flatMap((place) => place ?? []).map((place) => cellNumber(record, place));
        assert.ok((await player.marked("target")).every((target) => !covered.includes(target)));
        await player.layByClicks(record, index, (answer[index] = record.solution[index]));
      }
      assert.equal(await player.hasWon(), true);
      await player.press("next");
    }
    assert.ok(seen.engine >= GAMES && (hasEngine ? seen.own === 0 : seen.own > GAMES), JSON.stringify(seen));
  });

  test(`Pipes hints, ${source}, are true after right tiles in any order`, async () => {
    const { player, puzzles } = await openPage("pipes -s 5 -d medium,hard -n 3 --seed 3", hasEngine);
    const steps = { above: -5, below: 5, "on its left": -1, "on its right": 1 };
    let citations = 0;
    for (const [game, puzzle] of puzzles.entries()) {
      const { tiles, solution } = puzzle.toJSON();
      const board = [...tiles];
      const wrong = [...tiles.keys()].filter((index) => tiles[index] !== solution[index]);
      for (const index of shuffled(wrong, game)) {
        const { headline, passages } = await player.wholeHint();
        const [target] = await player.marked("target");
        const sides = ["right", "up", "left", "down"].filter((_, bit) => solution[target] & (1 << bit));
        assert.deepEqual(headline.match(/right|up|left|down/g).sort(), sides.sort());
        for (const sentence of passages.join(" ").split(". ")) {
          // A sentence is about the tile that it names first, or else about the tile of the move.
          const [, row, column] = sentence.match(/^\D*? at \((\d),(\d)\)/) ?? [];
          const subject = row ? 5 * row + Number(column) : target;
          for (const [, place] of sentence.matchAll(/settled \w+ (above|below|on its \w+)/g)) {
            assert.equal(board[subject + steps[place]], solution[subject + steps[place]], sentence);
            citations += 1;
          }
        }
        await player.turnInto({ grid: "square", tiles, solution }, index);
        await player.settle();
        board[index] = solution[index];
      }
      assert.equal(await player.hasWon(), true);
      await player.press("next");
    }
    assert.ok(citations > 10);
  });
}

test("on a puzzle with many solutions, Check never faults a domino of one", async () => {
  const command = "pips --dominoes 10 --raw --seed 2 --index 3";
  for (const hasEngine of [false, true]) {
    gen(command, "-o loose.jsonl");
    const solutions = jsonLines(gen("solve loose.jsonl --all -f jsonl"));
    assert.ok(solutions.length > 32);
    // The page with the engine gets a level, as a record that was edited by hand may have.
    const { player } = await openPage(command, hasEngine, (page) => page.replace('"level":null', '"level":"easy"'));
    for (let game = 0; game < 6; game++) {
      const taken = new Set();
      for (const [index, record] of shuffled(solutions, game).slice(0, 10).entries()) {
        const place = record.solution[index];
        if (place.some((cell) => taken.has(String(cell)))) continue;
        for (const cell of place) taken.add(String(cell));
        await player.layByClicks(record, index, place);
        await player.keys("c");
        assert.deepEqual(await player.marked("wrong"), [], await player.message());
      }
      await player.press("reset");
    }
  }
});
