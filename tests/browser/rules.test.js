// The player keeps its own copy of the rules. On random play, it must agree with the library's `play()`.
const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { PACKAGE, open } = require("./browser");

const GRIDS = "square hexagonal octagonal etrat cube trihexagonal snubsquare rhombitrihexagonal triangular".split(" ");

const library = () => import(pathToFileURL(path.join(PACKAGE, "dist/pipsmith.js")));

let state = 1;
/** A choice that is the same in every run. */
const oneOf = (items) => items[(state = (state * 48271) % 2147483647) % items.length];

/** Clicks a tile, and returns the tiles that the player then shows as lit and as on a loop, and whether it shows a win. */
function clickTile(root, index) {
  root.querySelector(`[data-cell="${index}"]`).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const tilesWith = (flag) => [...root.querySelectorAll(`[data-tile] .tile-pipes.${flag}, [data-tile].${flag}`)];
  const numbers = (flag) => new Set(tilesWith(flag).map((tile) => Number(tile.closest("[data-tile]").dataset.tile)));
  const flagged = ["lit", "looped"].map((flag) => [...numbers(flag)].sort((a, b) => a - b));
  return [...flagged, root.querySelector("#message .win") !== null];
}

/** A position with a loop that the scramble did not have, which random turns take long to reach. */
function positionWithNewLoop(puzzle) {
  const game = puzzle.play();
  const scrambled = game.loops().map(String);
  for (let moves = 0; game.loops().every((cell) => scrambled.includes(String(cell))); moves++) {
    assert.ok(moves < 20_000, "no loop was found");
    game.apply(oneOf(game.moves()));
  }
  return game.answer();
}

for (const [nth, grid] of GRIDS.entries()) {
  test(`flow, loops and the win on a ${grid} board are those of play()`, async () => {
    const { Puzzle } = await library();
    const options = nth % 2 ? "-s 4 --wrap" : "-s 6 --walls 0.05 --holes 0.05";
    const player = await open(`pipes --grid ${grid} ${options} --unique --seed 1`);
    const [record] = player.records;
    const puzzle = new Puzzle(record);
    const [game, cells] = [puzzle.play(), puzzle.cells()];
    const numbers = (list) => list.map((cell) => cells.map(String).indexOf(String(cell))).sort((a, b) => a - b);
    // The player does not mark a loop that the scramble made, until one of its tiles is turned.
    const scrambled = numbers(game.loops());
    const isNew = (tile) => !scrambled.includes(tile);
    for (const goal of [positionWithNewLoop(puzzle), record.solution]) {
      for (const [index, cell] of cells.entries()) {
        while (game.answer()[index] !== goal[index]) {
          game.apply({ cell, tile: puzzle.turn(cell, game.answer()[index]) });
          const [lit, looped, hasWon] = await player.inside(clickTile, index);
          assert.deepEqual([lit, looped.filter(isNew)], [numbers(game.flow()), numbers(game.loops()).filter(isNew)]);
          assert.equal(hasWon, game.isWon());
        }
      }
    }
    assert.ok(game.isWon());
  });
}

test("the status of each region, and the win, are those of play()", async () => {
  const { Puzzle } = await library();
  const player = await open("pips -d easy,medium,hard -n 9 --seed 1");
  const seen = new Set();
  for (const record of player.records) {
    const game = new Puzzle(record).play();
    const lay = async ({ domino, cells }) => {
      game.apply({ domino, cells });
      await player.layByClicks(record, domino, cells);
      const shown = await player.inside((root) =>
        [...root.querySelectorAll(".badge")].map((badge) => badge.classList[1]),
      );
      const clued = game.regions().filter((_, index) => record.regions[index].type !== "empty");
      assert.deepEqual(
        shown,
        clued.map(({ status }) => status),
      );
      assert.equal(await player.hasWon(), game.isWon());
      for (const status of shown) seen.add(status);
    };
    const layings = () => game.moves().filter(({ cells }) => cells);
    while (layings().length > 0) await lay(oneOf(layings()));
    await player.press("reset");
    while (game.undo());
    for (const [domino, cells] of record.solution.entries()) await lay({ domino, cells });
    assert.ok(game.isWon());
    await player.press("next");
  }
  assert.equal(seen.size, 3);
});
