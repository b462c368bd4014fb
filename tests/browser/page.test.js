const assert = require("node:assert/strict");
const { readdirSync, readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { DESKTOP, PHONE, PHONE_ON_SIDE, folder, gen, jsonLines, open, openFile, serve } = require("./browser");
const { Player, cell, sleep } = require("./player");

const PACK = "pips -d easy,medium,hard -n 6 --seed 5";

/** The buttons that are under 44 px, or too small for their text. */
function crampedButtons(root) {
  const isCramped = (button) =>
    Math.min(button.offsetWidth, button.offsetHeight) < 44 || button.scrollWidth > button.clientWidth;
  const shown = [...root.querySelectorAll("button, select")].filter((button) => button.checkVisibility());
  return shown.filter(isCramped).map((button) => button.id || button.className);
}

for (const screen of [{ ...PHONE, width: 320 }, PHONE_ON_SIDE, DESKTOP]) {
  test(`the buttons fit ${screen.width}x${screen.height} in one row, at 44 px, in both languages`, async () => {
    for (const command of [PACK, `${PACK} --lang es`, "pipes -s 7 --wrap -d hard -n 2 --seed 1 --lang es"]) {
      const player = await open(command, { screen, rules: true });
      assert.equal(await player.isInView("#play"), true);
      await player.closeRules();
      for (let stage = 0; stage < 4; stage++) {
        assert.deepEqual(await player.inside(crampedButtons), []);
        assert.equal((await player.box("#controls")).height, 44);
        for (const part of [".viewport", "#undo", "#hint", "#message", "#chooser", "#rules", "#timer"])
          assert.equal(await player.isInView(part), true, part);
        await player.keys("h");
      }
      const overflow = (page) => page.scrollWidth - page.clientWidth + page.scrollHeight - page.clientHeight;
      assert.equal(await player.page.$eval("html", overflow), 0);
    }
  });
}

test("every message that the player's source names is in the catalogue", () => {
  const source = path.join(__dirname, "../../output/web/player");
  const scripts = readdirSync(source, { recursive: true }).filter((name) => name.endsWith(".js"));
  const code = scripts.map((name) => readFileSync(path.join(source, name), "utf8")).join("");
  const used = [...code.matchAll(/(?:words\.get\(|PlayerError\(|return { id: )"([\w-]+)"/g)].map(([, id]) => id);
  const page = gen("pips --seed 1 -f html --lang es");
  const { languages } = JSON.parse(page.match(/class="environment".*?>(.*)<\/script>/)[1]);
  assert.ok(used.length > 50);
  assert.deepEqual(
    used.filter((id) => !languages.es[id]),
    [],
  );
});

test("a page in Spanish has no English, from its rules to its win", async () => {
  const player = await open("pips -d easy -n 2 --seed 5 --lang es", { rules: true });
  const allText = (root) =>
    [
      root.textContent,
      ...[...root.querySelectorAll("[aria-label]")].map((part) => part.getAttribute("aria-label")),
    ].join(" ");
  const texts = [await player.inside(allText)];
  await player.closeRules();
  texts.push(await player.ask("check"), ...(await player.winByHints()), await player.inside(allText));
  assert.equal(await player.page.$eval("html", (page) => page.lang), "es");
  assert.doesNotMatch(texts.join(" "), /\b(the|and|of|hints?|undo|check|row|puzzles?|solved|easy)\b|undefined|[{}]/i);
  assert.match(await player.message(), /^¡Resuelto en/);
});

test("with --no-hints the file has no moves, and the game is won all the same", async () => {
  assert.match(gen("pips -d easy --seed 5 -f html --no-hints --solutions"), /"solution":null,"moves":null/);
  gen("pips -d easy --seed 5 -o full.jsonl");
  for (const command of ["pips -d easy --seed 5", "convert full.jsonl"])
    assert.match(gen(command, "-f html --for-player"), /"solution":null,"moves":null/);
  gen("pips -d easy --seed 5 -o page.html --no-hints");
  const [record] = jsonLines(gen("pips -d easy --seed 5 -f jsonl"));
  const player = new Player(await openFile("page.html", DESKTOP), false);
  await player.closeRules();
  await player.keys("h", "c");
  assert.doesNotMatch(await player.text(".layout"), /Hint|Check|mistake|Look/);
  await player.layAll(record);
  assert.equal(await player.hasWon(), true);
});

test("without DecompressionStream the game is played, and a hint says why there is none", async () => {
  const prepare = (page) => page.evaluateOnNewDocument(() => delete window.DecompressionStream);
  const player = await open("pips -d easy --seed 5", { prepare });
  for (const id of ["hint", "check"]) assert.match(await player.ask(id), /DecompressionStream/);
  await player.layAll(player.records[0]);
  assert.equal(await player.hasWon(), true);
});

test("a page whose script is blocked says why", async (context) => {
  const player = await open("pips -d easy --seed 5");
  assert.equal(await player.page.$eval("main p", (notice) => notice.checkVisibility()), false);
  const { address } = await serve(context, { "content-security-policy": "script-src 'self'" });
  const page = await openFile(`${address}/page.html`, DESKTOP, { ignoreErrors: true });
  assert.match(await page.$eval("main", (main) => main.innerText), /Content Security Policy/);
});

test("in a frame far down an article, it takes no focus and no time, and then posts its events", async (context) => {
  gen("pips -d easy --seed 5 -o page.html");
  const [games, news] = [await serve(context), await serve(context)];
  const listener = "<script>window.events = []; onmessage = ({ data }) => events.push(data)</script>";
  const frame = `<iframe src="${games.address}/page.html" width="400" height="600"></iframe>`;
  writeFileSync(path.join(folder, "article.html"), `${listener}<div style="height:3000px"></div>${frame}`);
  const page = await openFile(`${news.address}/article.html`, DESKTOP);
  const player = new Player(page, false, "pipsmith-player", await (await page.$("iframe")).contentFrame());
  const article = () => page.evaluate(() => [scrollY, document.activeElement.tagName]);
  await player.waitFor("#help:not([hidden])");
  assert.deepEqual(await article(), [0, "BODY"]);
  await player.frame.evaluate(() => {
    localStorage.setItem("pipsmith rules seen", '["pips"]');
    document.querySelector("pipsmith-player").lang = "en";
  });
  await player.waitFor("#help[hidden]");
  await sleep(1800);
  assert.deepEqual([await article(), await player.seconds()], [[0, "BODY"], 0]);

  await page.evaluate(() => scrollTo(0, 4000));
  await player.waitForClock(1);
  await page.mouse.click(
    ...(await page.$eval("iframe", (frame) => [frame.offsetLeft + 40, frame.offsetTop - scrollY + 20])),
  );
  const [scrolled] = await article();
  const hints = await player.winByHints();
  assert.equal((await article())[0], scrolled);
  await page.waitForFunction(() => window.events.at(-1).type === "pipsmith-solved");
  const events = await page.evaluate(() => window.events);
  assert.deepEqual([...new Set(events.map(({ type }) => type.slice(9)))], ["start", "hint", "move", "solved"]);
  const { hints: counted, moves, par } = events.at(-1);
  assert.deepEqual([counted, moves, par], Array(3).fill(hints.length));
});

test("the rules show on the first visit only, with a picture and just this page's controls", async () => {
  const player = await open("pipes -s 4 --unique --seed 1", { rules: true });
  assert.equal(await player.isInView("#help svg"), true);
  const rules = await player.text("#lesson");
  assert.match(rules, /one network.*Right-click.*Hint/);
  assert.doesNotMatch(rules, /domino|wall|wraps|pinch/i);
  await player.closeRules();
  await player.page.reload();
  await player.waitFor("#help[hidden]");
  await player.press("rules");
  assert.equal(await player.text("#lesson"), rules);

  const hopeless = await open("convert 3x2:331331", { rules: true });
  assert.doesNotMatch(await hopeless.text(".player"), /Hint|Check/);
});

test("a win offers the next unsolved puzzle, and the pack shows its ticks", async () => {
  const player = await open("pips -d easy -n 3 --seed 5");
  for (const [index, next] of [
    [1, 2],
    [2, 0],
  ]) {
    await player.tap(`[data-puzzle="${index}"]`);
    await player.waitFor(`[data-puzzle="${index}"][aria-current="true"]`);
    await player.layAll(player.records[index]);
    assert.equal(await player.isInView(`[data-puzzle="${index}"].solved`, "#strip"), true);
    await player.press("continue");
    assert.deepEqual(await player.numbers('[aria-current="true"]', "data-puzzle"), [next]);
  }
  assert.equal(await player.text("#tally"), "2/3 solved");
  await player.layAll(player.records[0]);
  assert.equal(await player.isInView("#continue"), false);
});

test("after a click on the pack, an arrow or a button, the keys play the game, and Tab shows its focus", async () => {
  const player = await open("pipes -s 4 --unique -n 3 --seed 1");
  const ways = [() => player.tap('[data-puzzle="1"]'), () => player.press("next"), () => player.press("reset")];
  for (const way of ways) {
    await way();
    const before = await player.pipes();
    await player.keys(" ");
    const turned = await player.pipes();
    assert.notDeepEqual(turned, before);
    assert.equal(await player.on(".cursor", (cursor) => getComputedStyle(cursor).visibility), "visible");
    await player.keys("Control+KeyZ");
    assert.deepEqual(await player.pipes(), before);
    await player.keys("Control+Shift+KeyZ");
    assert.deepEqual(await player.pipes(), turned);
  }
  await player.keys("Tab");
  assert.equal(await player.inside((root) => getComputedStyle(root.activeElement).outlineStyle), "solid");
});

test("the dark theme is kept over a reload", async () => {
  const player = await open(PACK, { rules: true });
  const background = () => player.on(".player", (own) => getComputedStyle(own).backgroundColor);
  assert.equal(await background(), "rgb(255, 255, 255)");
  await player.press("theme");
  await player.reload();
  assert.equal(await background(), "rgb(20, 24, 29)");
});

test("a title stays text", async () => {
  const title = "</script><b>x</b>&amp;";
  const player = await open(`pipes --seed 1 --title ${title}`);
  assert.equal(await player.page.$eval("h1", (heading) => heading.textContent), title);
  assert.equal(await player.isInView(cell(0)), true);
});

test("a region in two pieces has its clue on each, and a caption tells our level from the Times' slot", async () => {
  const split = await open(`convert ${path.join(__dirname, "../faults/split-region.pips")}`);
  assert.equal(await split.count(".badge"), 3);
  const [record] = jsonLines(gen("pips -d easy --seed 1 -f jsonl"));
  writeFileSync(path.join(folder, "slot.jsonl"), JSON.stringify({ ...record, slot: "hard" }));
  const player = await open("convert slot.jsonl");
  assert.match(await player.text(".player"), /our level easy \(the Times say hard\)/);
});
