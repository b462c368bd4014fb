// `<pipsmith-player>` of the npm package, which must have been built.
const assert = require("node:assert/strict");
const { readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { gzipSync } = require("node:zlib");
const { DESKTOP, PACKAGE, folder, gen, jsonLines, openFile, serve } = require("./browser");
const { Player, cell } = require("./player");

/** Opens a page with the element's script and this body, and returns its first player. */
async function embed(server, body, { script = "", ...options } = {}) {
  const head = `<!doctype html><html lang="en"><script type="module" src="${script}/dist/player.js"></script>`;
  writeFileSync(path.join(folder, "embed.html"), head + body);
  return new Player(await openFile(`${server.address}/embed.html`, DESKTOP, options), false);
}

test("the script is at most 60 KB gzipped", () => {
  assert.ok(gzipSync(readFileSync(path.join(PACKAGE, "dist/player.js"))).length <= 60_000);
});

test("the engine loads at the first hint and not before, and the events bubble", async (context) => {
  const server = await serve(context);
  gen("pips -d easy --seed 5 --for-player -o a.jsonl");
  const player = await embed(server, '<pipsmith-player src="a.jsonl"></pipsmith-player>');
  await player.page.evaluate(() => {
    window.events = [];
    for (const type of ["start", "move", "hint", "solved"])
      document.addEventListener(`pipsmith-${type}`, ({ detail }) => window.events.push({ type, ...detail }));
  });
  await player.closeRules();
  await player.keys("n", " ", "u");
  const scripts = () => server.requests.filter((file) => file.startsWith("/dist/"));
  assert.deepEqual(scripts(), ["/dist/player.js"]);
  await player.winByHints();
  assert.deepEqual(scripts(), ["/dist/player.js", "/dist/player-worker.js", "/dist/pipsmith.js"]);
  const events = await player.page.evaluate(() => window.events);
  assert.deepEqual(
    events.slice(0, 4).map(({ type, action, stage }) => action ?? stage ?? type),
    ["start", "play", "undo", "nudge"],
  );
  assert.deepEqual(
    [events.at(-1).type, events.at(-1).id],
    ["solved", jsonLines(gen("convert a.jsonl -f jsonl"))[0].id],
  );
});

test("two players on a page have their own keys, language, colours and clock", async (context) => {
  gen("pipes -s 4 --unique --seed 1 -o a.jsonl");
  gen("pipes -s 4 --grid hex --unique --seed 2 -f hexapipes -o b.txt");
  const style = "display:inline-block;width:400px;height:600px;--pipsmith-tile:rgb(1, 2, 3)";
  const first = await embed(
    await serve(context),
    `<pipsmith-player src="a.jsonl" style="${style}"></pipsmith-player>
     <pipsmith-player id="second" src="b.txt" lang="es-MX" style="display:inline-block;width:400px"></pipsmith-player>`,
  );
  const second = new Player(first.page, false, "#second");
  await second.settle();
  for (const player of [second, first]) await player.closeRules();
  const [one, other] = [await first.pipes(), await second.pipes()];
  await first.keys(" ");
  assert.notDeepEqual(await first.pipes(), one);
  assert.deepEqual(await second.pipes(), other);
  const fill = (player) => player.on(cell(0), (tile) => getComputedStyle(tile).fill);
  assert.deepEqual([await fill(first), await fill(second)], ["rgb(1, 2, 3)", "rgb(245, 247, 250)"]);
  await first.waitForClock((await first.seconds()) + 1);
  const paused = await second.seconds();
  await first.waitForClock((await first.seconds()) + 2);
  assert.equal(await second.seconds(), paused);
  assert.match(await second.ask("hint"), /^Mira /);
});

test("under a strict policy it plays, and hints come from the engine, a stored solution, or say why not", async (context) => {
  gen("pips -d easy --seed 5 -o solved.jsonl");
  gen("pips -d easy --seed 5 --for-player -o bare.jsonl");
  const under = async (policy, file) => {
    const server = await serve(context, { "content-security-policy": policy });
    const player = await embed(server, `<pipsmith-player src="${file}"></pipsmith-player>`, { ignoreErrors: true });
    await player.closeRules();
    assert.equal((await player.box("#undo")).height, 44);
    return player;
  };
  await (await under("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'", "bare.jsonl")).winByHints();
  await (await under("default-src 'self'", "solved.jsonl")).winByHints();
  const player = await under("script-src 'self'", "bare.jsonl");
  assert.match(await player.ask("hint"), /Content Security Policy/);
  await player.layAll(jsonLines(gen("convert solved.jsonl -f jsonl"))[0]);
  assert.equal(await player.hasWon(), true);
});

test("the script may come from another origin", async (context) => {
  gen("pipes -s 3 --grid octagonal --walls 0.2 --unique --seed 1 --for-player -o a.jsonl");
  const { address: script } = await serve(context, { "access-control-allow-origin": "*" });
  const player = await embed(await serve(context), '<pipsmith-player src="a.jsonl"></pipsmith-player>', { script });
  await player.closeRules();
  await player.winByHints();
});

test("the engine names a wrong lock, and Check finds a wrong turn", async (context) => {
  gen("pipes -s 5 --unique --seed 2 -o a.jsonl");
  const [{ tiles, solution }] = jsonLines(gen("convert a.jsonl -f jsonl"));
  const player = await embed(await serve(context), '<pipsmith-player src="a.jsonl"></pipsmith-player>');
  const locked = tiles.findIndex((tile, index) => tile !== solution[index]);
  const turned = tiles.findLastIndex((tile, index) => tile === solution[index]);
  await player.closeRules();
  await player.tap(cell(turned));
  assert.match((await player.wholeHint()).headline, /^Set /);
  await player.rightClick(cell(locked));
  await player.settle();
  assert.match(await player.text(".headline"), /^Unlock /);
  await player.keys("c");
  assert.deepEqual(await player.marked("wrong"), [locked, turned]);
});

test("a source that is missing, empty or no puzzle gives a message, and records can then be set", async (context) => {
  writeFileSync(path.join(folder, "empty.jsonl"), "");
  writeFileSync(path.join(folder, "broken.txt"), "3x2:6a1\n");
  const player = await embed(await serve(context), "<pipsmith-player></pipsmith-player>");
  for (const [src, message] of Object.entries({
    "none.jsonl": /404/,
    "empty.jsonl": /no puzzles/,
    "broken.txt": /line 1/,
  })) {
    await player.page.$eval("pipsmith-player", (element, src) => element.setAttribute("src", src), src);
    await player.waitUntil(async () => message.test(await player.text('[role="alert"]').catch(() => "")), src);
  }
  const records = jsonLines(gen("pips --seed 1 -f jsonl"));
  await player.page.$eval("pipsmith-player", (element, records) => (element.records = records), records);
  await player.waitFor(".tray");
});
