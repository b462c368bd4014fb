// `pipsmith-site` of the npm package, which must have been built.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { mkdirSync, readdirSync, readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const {
  PACKAGE,
  PHONE,
  accessibilityFaults,
  downloaded,
  folder,
  gen,
  jsonLines,
  openFile,
  serve,
} = require("./browser");
const { Player } = require("./player");

const SEED = "918273645";

/** The local date, some days from today. */
function day(offset) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + offset)).toISOString().slice(0, 10);
}

function site(...words) {
  const command = path.join(PACKAGE, "dist/pipsmith-site.js");
  return spawnSync("node", [command, ...words], { cwd: folder, encoding: "utf8" });
}

/** Two puzzles for each day, from two days ago to tomorrow. */
function makeDays() {
  gen(`pips -d easy -n 4 --seed ${SEED} --from ${day(-2)} -o pips.jsonl`);
  gen(`pipes -s 3 -d easy -n 4 --seed ${SEED} --from ${day(-2)} -o pipes.jsonl`);
  return jsonLines(gen("convert pips.jsonl pipes.jsonl -f jsonl"));
}

async function openSite(context, hash = "") {
  const server = await serve(context);
  const player = new Player(await openFile(`${server.address}/site/${hash}`, { ...PHONE, height: 700 }), true);
  const text = (selector) => player.page.$eval(selector, (element) => element.innerText);
  const follow = async (link, sign) => {
    await player.page.click(`a[href="${link}"]`);
    await player.page.waitForSelector(sign);
  };
  return { server, player, page: player.page, text, follow };
}

test("no file has a later day, a seed or a solution, also after a run with a later date", () => {
  const records = makeDays();
  assert.equal(site("pips.jsonl", "pipes.jsonl", "-o", "site", "--until", day(5)).status, 0);
  assert.equal(site("pips.jsonl", "pipes.jsonl", "-o", "site").status, 0);
  const files = readdirSync(path.join(folder, "site")).map((name) => readFileSync(path.join(folder, "site", name)));
  const isPublished = (text) => files.some((file) => file.includes(text));
  for (const { id, date, solution } of records) {
    assert.deepEqual([isPublished(id), isPublished(date)], Array(2).fill(date <= day(0)));
    assert.equal(isPublished(JSON.stringify(solution)), false);
  }
  assert.equal(isPublished(SEED), false);
});

test("what would leak or lose something is refused", () => {
  makeDays();
  gen("pips --seed 1 -o undated.jsonl");
  mkdirSync(path.join(folder, "blog"));
  writeFileSync(path.join(folder, "blog/index.html"), "mine");
  for (const [words, message] of Object.entries({
    "undated.jsonl -o new": /has no date.*--from/,
    "pips.jsonl -o .": /would be published with its seeds/,
    "pips.jsonl -o blog": /has other files/,
    "pips.jsonl -o new --until 2027-02-30": /--until: write a date/,
    "pips.jsonl -o new --until 1999-01-01": /no puzzle is dated/,
    "missing.jsonl -o new": /missing.jsonl: .*no such file/,
    "pips.jsonl -o new --untill x": /Unknown option/,
  })) {
    const { status, stderr } = site(...words.split(" "));
    assert.deepEqual([status, message.test(stderr)], [2, true], stderr);
  }
  assert.equal(readFileSync(path.join(folder, "blog/index.html"), "utf8"), "mine");
});

test("today is played and shared, a streak grows only on time, and progress moves to another browser", async (context) => {
  const records = makeDays();
  const title = 'A <b>&"$& site';
  site("pips.jsonl", "pipes.jsonl", "-o", "site", "--title", title, "--until", day(1));
  const { player, page, text, follow } = await openSite(context);
  await player.closeRules();
  assert.equal(await text("h1"), title);
  assert.deepEqual(await accessibilityFaults(page), []);
  await player.layAll(records.find(({ date }) => date === day(0)));
  assert.match(await text("main .row"), /Streak: 1\s+Pips easy ✓\s+Pipes easy\s+Share/);
  await page.click("#share");
  assert.match(
    await text("dialog pre"),
    new RegExp(`\n✓ Pips easy: Solved in 0:\\d\\d · Hints: 0\nhttp.*/site/#${day(0)}$`),
  );
  await page.click("dialog button");

  await follow("#archive", ".days");
  assert.deepEqual(
    await page.$$eval(".days a", (links) => links.map(({ hash }) => hash.slice(1))),
    [0, -1, -2].map(day),
  );
  assert.deepEqual(await accessibilityFaults(page), []);
  await follow(`#${day(-1)}`, "pipsmith-player");
  await player.settle();
  await player.layAll(records.find(({ date }) => date === day(-1)));
  await follow("#progress", "#export");
  assert.match(await text("main"), /^Streak: 1\s+Longest streak: 1. Puzzles solved: 2\./);
  writeFileSync(path.join(folder, "progress.json"), await downloaded(page, () => page.click("#export")));

  const other = await openSite(context, "#progress");
  for (const [file, message] of Object.entries({ "pips.jsonl": "not a file", "progress.json": "was imported" })) {
    await (await other.page.waitForSelector("input")).uploadFile(path.join(folder, file));
    await other.player.waitUntil(async () => (await other.text("main")).includes(message), message);
  }
  assert.match(await other.text("main"), /^Streak: 1\s+Longest streak: 1. Puzzles solved: 2\./);
  // Yesterday's puzzle counts as if it had been solved then.
  const { id } = records.find(({ date }) => date === day(-1));
  const key = "pipsmith site solved on time";
  await page.evaluate(
    (key, id) => (localStorage[key] = JSON.stringify([...JSON.parse(localStorage[key]), id])),
    key,
    id,
  );
  await follow("#today", "pipsmith-player");
  assert.match(await text("h2"), /Streak: 2$/);
});

test("offline, the site opens, and endless play makes puzzles and gives hints", async (context) => {
  makeDays();
  site("pipes.jsonl", "-o", "site", "--lang", "es");
  const { server, player, page, follow } = await openSite(context);
  await player.closeRules();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  server.stop();
  await player.reload();
  await follow("#endless", "#new");
  await page.select("select[aria-label=Nivel]", "medium");
  await player.waitUntil(
    async () => /7x7 · medio/.test(await player.text("#caption").catch(() => "")),
    "a medium board",
  );
  const first = await player.pipes();
  assert.match(await player.ask("hint"), /^Mira /);
  await player.reload();
  assert.deepEqual(await player.pipes(), first);
  await page.click("#new");
  await player.settle();
  assert.notDeepEqual(await player.pipes(), first);
});
