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

/** Clicks a tile, and returns the tiles that the player then shows as lit and as on a loop. */
function clickTile(root, index) {
  root.querySelector(`[data-cell="${index}"]`).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const tilesWith = (flag) => [...root.querySelectorAll(`[data-tile] .tile-pipes.${flag}, [data-tile].${flag}`)];
  const numbers = (flag) => new Set(tilesWith(flag).map((tile) => Number(tile.closest("[data-tile]").dataset.tile)));
  return ["lit", "looped"].map((flag) => [...numbers(flag)].sort((a, b) => a - b));
}

for (const grid of GRIDS) {
  test(`flow, loops and the win on ${grid} boards are those of play()`, async () => {
    const { Puzzle } = await library();
    let loops = 0;
    for (const options of ["-s 4 --wrap", "-s 5 --walls 0.1 --holes 0.1"]) {
      const player = await open(`pipes --grid ${grid} ${options} --unique --seed 1`);
      const [record] = player.records;
      const puzzle = new Puzzle(record);
      const [game, cells] = [puzzle.play(), puzzle.cells()];
      const numbers = (list) => list.map((cell) => cells.map(String).indexOf(String(cell))).sort((a, b) => a - b);
      // The player does not mark a loop that the scramble made, until one of its tiles is turned.
      const scrambled = numbers(game.loops());
      const turn = async (index) => {
        game.apply({ cell: cells[index], tile: puzzle.turn(cells[index], game.answer()[index]) });
        const [lit, looped] = await player.inside(clickTile, index);
        const isNew = (tile) => !scrambled.includes(tile);
        assert.deepEqual([lit, looped.filter(isNew)], [numbers(game.flow()), numbers(game.loops()).filter(isNew)]);
        assert.equal(await player.hasWon(), game.isWon());
        loops += looped.length;
      };
      const tiles = [...cells.keys()].filter((index) => record.tiles[index]);
      for (let moves = 0; moves < 30; moves++) await turn(oneOf(tiles));
      for (const index of tiles) while (game.answer()[index] !== record.solution[index]) await turn(index);
      assert.ok(game.isWon());
    }
    assert.ok(loops > 0 || grid !== "octagonal");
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
