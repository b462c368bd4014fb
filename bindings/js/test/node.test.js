import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PipsmithError, Puzzle, pipes, pips, read, write } from "pipsmith";
import { gen } from "./support.js";

const inCheckout = (path) => readFileSync(join(process.env.CHECKOUT, path), "utf8");
const records = (puzzles) => puzzles.map((puzzle) => puzzle.toJSON());
const AMBIGUOUS = "4x3:89c83eb61634";
const LOOSE = "XYY\n..Z\n\nX <5\nY =\nZ <3\n\n14 42";

for (const line of inCheckout("bindings/requests.jsonl").trim().split("\n")) {
  test(`a seed gives the same records as gen: ${line}`, () => {
    const { command, options } = JSON.parse(line);
    const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, ...(value === true ? [] : [value])]);
    for (const seed of [1, 2n ** 64n - 1n]) {
      assert.deepEqual(
        records({ pipes, pips }[command]({ ...options, seed })),
        gen([command, "--seed", seed, ...flags]),
      );
    }
  });
}

test("questions get the same answers as from gen", () => {
  const raw = [...pipes({ size: 12, wrap: true, seed: 1, count: 20 }), ...pips({ raw: true, seed: 1, count: 20 })];
  const difficulty = ["easy", "medium", "hard", "expert"];
  const unique = [...pipes({ size: 7, difficulty, seed: 1, count: 8 }), ...pips({ difficulty, seed: 1, count: 8 })];
  for (const [command, puzzles, field, ask] of [
    ["check", raw, "ambiguous_cells", (puzzle) => [puzzle.check().ambiguous_cells]],
    ["count", raw, "solutions", (puzzle) => [String(puzzle.count())]],
    ["fix", raw.slice(15, 25), "id", (puzzle) => [puzzle.fix().puzzle.id]],
    ["grade", unique, "effort", (puzzle) => [puzzle.grade().effort]],
    ["explain", unique, "text", (puzzle) => puzzle.explain().steps.map((step) => step.text)],
    ["hint", unique, "answer", (puzzle) => [puzzle.hint().answer]],
  ]) {
    const rows = gen([command, "-"], write(puzzles, "jsonl"));
    assert.deepEqual(
      puzzles.flatMap(ask),
      rows.map((row) => row[field]),
      command,
    );
  }
});

test("every format reads back, also with the spaces and line ends of other programs", () => {
  const formats = [
    [pipes({ size: 5, seed: 1, count: 3 }), ["text", "json", "csv", "net", "task", "hexapipes"]],
    [pips({ seed: 1, count: 3 }), ["text", "jsonl", "nyt", "pips-text"]],
  ];
  const ids = (puzzles) => puzzles.map((puzzle) => puzzle.id);
  for (const [puzzles, names] of formats) {
    for (const name of names) {
      assert.deepEqual(ids(read(`\ufeff${write(puzzles, name).replaceAll("\n", "\r\n")}`)), ids(puzzles), name);
    }
  }
  assert.equal(new Puzzle(LOOSE.replace("14 42", "1\u2009-\u20094\u20034-2")).id, new Puzzle(LOOSE).id);
});

test("a puzzle keeps its setter's letters, and hands out no part of itself", () => {
  const puzzle = new Puzzle(LOOSE).named("<b> & 数");
  puzzle.toJSON().regions.pop();
  assert.deepEqual(puzzle.labels(), ["X", "Y", "Z"]);
  assert.match(puzzle.fix({ keep: ["Z"] }).changes[0], /^changed X/);
  assert.match(puzzle.svg(), /<text [^>]*>&#60;b&#62; &#38; 数<\/text>/);
});

test("answers may be text, lists or typed arrays", () => {
  const board = pipes({ size: 5, unique: true, seed: 1 });
  assert.equal(board.verify(Uint8Array.from(board.solution)).result, "solved");
  assert.equal(board.verify(board.solution.with(3, undefined)).result, "unfinished");
  assert.equal(board.verify("I give up \ud83d").result, "unreadable");
  assert.equal(new Puzzle(LOOSE).verify("So:\n1 4 4\n. . 2").result, "solved");
});

test("bad input throws its cause, and the module goes on", () => {
  for (const [call, message] of [
    [() => pipes({ size: 5000 }), /^size: .*4096/],
    [() => pipes({ uniqe: true }), /^uniqe: there is no such option/],
    [() => pipes({ walls: NaN }), /^walls: /],
    [() => pipes({ seed: 2 ** 60 }), /^seed: .*lost digits/],
    [() => pipes(30), /^options are an object/],
    [() => pips({ difficulty: "harder" }), /not one of easy, medium, hard, expert/],
    [() => pips({ maxSize: "1x1" }), /^maxSize: /],
    [() => read(`${AMBIGUOUS}\n3x3:12`), /^line 2: /],
    [() => read(undefined), /takes a string/],
    [() => write([{}], "json"), /^give puzzles/],
    [() => new Puzzle(AMBIGUOUS).grade(), /multiple solutions/],
    [() => new Puzzle(AMBIGUOUS).write("pdf"), /written by gen/],
  ]) {
    assert.throws(call, (error) => error instanceof PipsmithError && error instanceof Error);
    assert.throws(call, { message });
    assert.equal(new Puzzle(AMBIGUOUS).count(), 2n);
  }
});

test("a deep search of 64 dominoes fits the module's stack", () => {
  const [, deep] = read(inCheckout("tests/faults/two-puzzles.jsonl"));
  assert.equal(deep.verify(deep.solve().toJSON().solution).result, "solved");
});

test("the module goes on after its stack runs out in mid-call", () => {
  const board = new Puzzle(LOOSE);
  const causes = new Set();
  function descend() {
    try {
      return descend();
    } catch {
      try {
        return board.count();
      } catch (error) {
        causes.add(error.cause?.name);
        throw error;
      }
    }
  }
  assert.equal(descend(), 2n);
  assert.ok(causes.has("RangeError"));
});

test("a timeout ends work that would take hours", () => {
  assert.throws(() => pipes({ size: 100, wrap: true, method: "reject", timeout: 0.1 }), { kind: "out-of-budget" });
  for (const [make, size] of [
    [pips, { dominoes: 28 }],
    [pipes, { size: 300 }],
  ]) {
    assert.throws(
      () => make({ ...size, difficulty: "expert", seed: 1, timeout: 0.001 }),
      /give a larger budget or timeout/,
    );
  }
  const loose = pips({ dominoes: 28, raw: true, seed: 1 }).toJSON();
  const free = new Puzzle({
    dominoes: loose.dominoes,
    regions: loose.regions.map(({ indices }) => ({ indices, type: "empty" })),
  });
  assert.throws(
    () => free.count({ timeout: 0.1 }),
    (error) => error.at_least > 0n,
  );
});

test("a picture marks the cells that it has, and shows the stored solution alone", () => {
  for (const puzzle of [new Puzzle(AMBIGUOUS), new Puzzle(LOOSE)]) {
    assert.notEqual(puzzle.svg({ marked: [[0, 1]] }), puzzle.svg());
    assert.equal(
      puzzle.svg({
        marked: [
          [4e9, 9],
          [0, 1],
        ],
      }),
      puzzle.svg({ marked: [[0, 1]] }),
    );
    assert.throws(() => puzzle.svg({ marked: [0, 1] }), { option: "marked" });
    const [first, second] = puzzle.solutions(2).map((solved) => solved.svg({ solved: true }));
    assert.notEqual(first, second);
    assert.equal(puzzle.svg({ solved: true }), first);
  }
});

test("a game gets the move alone, a picture of its position, and errors as plain data", () => {
  const puzzle = pips({ difficulty: "medium", seed: 1 });
  const { headline, text, answer } = puzzle.hint();
  assert.match(headline, /^Lay [^.]*\.$/);
  assert.ok(text.startsWith(`${headline} `));
  assert.notEqual(puzzle.svg({ answer }), puzzle.svg());
  assert.equal(puzzle.verify(puzzle.walkthrough()).result, "solved");
  assert.throws(() => new Puzzle(structuredClone(puzzle)), /toJSON/);
  assert.equal(new Puzzle(puzzle).id, puzzle.id);
  assert.throws(
    () => new Puzzle("------\n------\n\n01 12 23 34 45 56").count({ budget: 20 }),
    (error) => /^\d+$/.test(JSON.parse(JSON.stringify(error)).at_least),
  );
});

test("memory does not grow with the calls made", () => {
  const board = pipes({ size: 100, unique: true, seed: 1 });
  const memoryAfter = (calls) => {
    for (let call = 0; call < calls; call++) board.forPlayer();
    return process.memoryUsage().external;
  };
  const settled = memoryAfter(10);
  assert.ok(memoryAfter(300) - settled < 1 << 20);
});

test("the module names no folder of the machine that built it", () => {
  const engine = readFileSync(join(process.env.CHECKOUT, "bindings/js/built/engine_bg.wasm"));
  assert.ok(engine.includes("solvers/src/") && !engine.includes(`${process.env.CHECKOUT}/solvers`));
});

test("the download does not grow unseen", () => {
  assert.ok(gzipSync(readFileSync("node_modules/pipsmith/dist/pipsmith.js")).length < 1_400_000);
});

test("the manual's example runs, and passes the type checker", () => {
  const [, example] = inCheckout("docs/javascript.md").match(/```js\n(.*?)```/s);
  const misuse = `
    const tiles: number[] = board.toJSON().tiles;
    let turned: (number | null)[] = [];
    turned = board.hint(turned).answer;
    const regions = new Puzzle(record).toJSON().regions;
    if (mine.kind === "pips") mine.toJSON().dominoes;
    const saved = Puzzle.of(JSON.parse("{}"));
    if (saved.kind === "pips") for (const { type, target } of saved.toJSON().regions) type === "sum" && target + 1;
    puzzle.hint(record.answer);
    puzzle.svg({ answer: [[[0, 0], [0, 1]], null] as const, marked: [[0, 0]] as const });
    const perhaps: { count?: number } = {};
    // @ts-expect-error
    pipes(perhaps).id;
    // @ts-expect-error
    pips({ difficulty: "harder" });
    Puzzle.of(record).hint(Puzzle.of(record).hint().answer);
    read("3x2:6ah1ca8")[0].verify(read("3x2:6ah1ca8")[0].hint().answer);
    pipes({ grid: board.toJSON().grid });
    board.verify([9, null]);
    // @ts-expect-error
    board.verify([[[0, 0], [0, 1]]]);
    // @ts-expect-error
    hint.steps[0].rule === "guess";`;
  writeFileSync("manual.js", example);
  writeFileSync("manual.ts", example + misuse);
  assert.match(execFileSync("node", ["manual.js"], { encoding: "utf8" }), /^unique 1n hard\n/);
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "manual.ts"];
  execFileSync("node", ["node_modules/typescript/bin/tsc", ...options], { stdio: "inherit" });
});

test("the example of the released manual still runs", () => {
  const [, example] = inCheckout("tests/released/8cc6423-manual/javascript.md").match(/```js\n(.*?)```/s);
  writeFileSync("released.js", example);
  assert.match(execFileSync("node", ["released.js"], { encoding: "utf8" }), /^unique 1n hard\n/);
});

test("only a call with no argument judges the record's own answer", () => {
  const puzzle = new Puzzle({ ...new Puzzle("3x2:6ah1ca8").toJSON(), answer: [9, 5, 4, 3, 5, 4] });
  const results = [puzzle.verify(), puzzle.verify(null), puzzle.verify(undefined)].map(({ result }) => result);
  assert.deepEqual(results, ["solved", "unreadable", "unreadable"]);
  assert.deepEqual([puzzle.hint().type, puzzle.hint(null).type], ["solved", "move"]);
  assert.equal(puzzle.verify("9 5 4\n3 5 4", { strict: true }).result, "unreadable");
});

test("a hint comes in stages and in any language", () => {
  const puzzle = pips({ seed: 1, difficulty: "medium" });
  const { text, headline, passages, nudge } = puzzle.hint(null, { lang: "es" });
  assert.equal(text, [headline, ...passages.map((passage) => passage.text)].join(" "));
  assert.match(nudge.text, /^Mira /);
  const warnings = [];
  const own = { lang: "lay = lege { $domino } { $orientation }", onWarning: (warning) => warnings.push(warning) };
  assert.match(puzzle.moves(own)[0].headline, /^Lege /);
  assert.match(warnings.join(), /lacks/);
  assert.throws(() => puzzle.explain({ lang: "de.ftl" }), /give the text of the file/);
});

test("puzzles are ordered by feel", () => {
  const puzzle = pips({ seed: 1, difficulty: "hard", effort: [80, 120], maxSteps: 8 });
  assert.ok(puzzle.grade().effort >= 80 && puzzle.grade().effort <= 120);
  assert.ok(puzzle.moves().every((move) => move.steps.length <= 8));
  assert.equal(pips({ seed: 1, difficulty: "hard", maxSteps: "none", style: "dominosa" }).grade().level, "hard");
  const board = pipes({ seed: 1, size: 10, difficulty: "medium", density: 6, tees: 0.2 });
  assert.ok(board.moves().filter((move) => move.steps.some((step) => step.level === "medium")).length >= 6);
  assert.throws(() => pipes({ difficulty: "easy", density: 3 }), /density/);
});
