// Games, geometry, splits and proofs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Puzzle, pipes, pips, write } from "pipsmith";
import { gen } from "./support.js";

test("a board is won by taps, from its geometry alone", () => {
  for (const grid of ["square", "hex", "cube", "octagonal"]) {
    const board = pipes({ size: 5, grid, unique: true, seed: 1 });
    const { solution } = board.toJSON();
    const game = board.forPlayer().play();
    let taps = 0;
    for (const [index, cell] of board.cells().entries()) {
      for (; game.answer()[index] !== solution[index]; taps++) {
        game.apply({ cell, tile: board.turn(cell, game.answer()[index]) });
      }
      for (const side of board.sides(cell)) assert.ok(board.neighbour(cell, side) || !((solution[index] >> side) & 1));
    }
    assert.deepEqual([game.isWon(), game.loops(), game.flow().length], [true, [], solution.filter(Boolean).length]);
    assert.equal(board.par({ clockwise: true }), taps);
  }
});

test("a game of Pips refuses an illegal move, and is undone and resumed", () => {
  const puzzle = new Puzzle("ABB\n..-\n\nA 1\nB =\n\n14 42");
  const game = puzzle.play();
  const [move] = game.moves();
  game.apply(move);
  assert.throws(() => game.apply({ ...move, domino: 1 }), /covered/);
  assert.deepEqual(
    game.regions().map(({ status }) => status),
    ["holds", "open", "open"],
  );
  for (const each of [puzzle.play(game.answer()), game]) assert.deepEqual([each.undo(), each.undo()], [move, null]);
});

test("exclude gives the same puzzles as gen", () => {
  const options = { size: 3, unique: true, count: 8 };
  const training = pipes({ ...options, seed: 1 });
  writeFileSync("training.jsonl", write(training, "jsonl"));
  const expected = gen(["pipes", "-s", 3, "--unique", "-n", 8, "--seed", 2, "--exclude", "training.jsonl"]);
  for (const exclude of [training, training.map((puzzle) => puzzle.canonicalId())]) {
    assert.deepEqual(JSON.parse(JSON.stringify(pipes({ ...options, seed: 2, exclude }))), expected);
  }
});

test("a proof is accepted by the checker", () => {
  const { record, formula, refutation } = pips({ difficulty: "hard", seed: 1 }).prove();
  const files = { "puzzle.json": record, "formula.cnf": formula, "proof.drup": refutation };
  for (const [name, text] of Object.entries(files)) writeFileSync(name, text);
  const verdict = execFileSync("python3", [join(process.env.CHECKOUT, "tools/check_proof.py"), "."]);
  assert.match(String(verdict), /is unique/);
});

test("the manual's drawing runs, and games and the player are typed", () => {
  const [, example] = readFileSync("node_modules/pipsmith/dist/docs/games.md", "utf8").match(/```js\n(.*?)```/s);
  const typed = `
    import type { PlayerElement } from "pipsmith/player";
    export const give = (player: PlayerElement) => (player.records = [board.toJSON()]);
    const game = board.play();
    game.apply(game.moves()[0]);
    board.hint(game.answer());
    // @ts-expect-error
    game.apply({ domino: 0, cells: null });`;
  writeFileSync("drawing.js", example);
  writeFileSync("drawing.ts", example + typed);
  assert.match(execFileSync("node", ["drawing.js"], { encoding: "utf8" }), /^<path d="M[-\d.,LMe]+"/);
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "drawing.ts"];
  execFileSync("node", ["node_modules/typescript/bin/tsc", ...options], { stdio: "inherit" });
});
