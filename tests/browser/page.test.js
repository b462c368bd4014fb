const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DESKTOP, PHONE, PHONE_ON_SIDE, open } = require("./browser");
const { cell } = require("./player");

const PACK = "pips -d easy,medium,hard -n 6 --seed 5";

/** The height on the screen of the smallest text that is showing. */
function smallestText() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let smallest = Infinity;
  while (walker.nextNode()) {
    const owner = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !owner.checkVisibility()) continue;
    smallest = Math.min(smallest, parseFloat(getComputedStyle(owner).fontSize) * (owner.getScreenCTM?.().a ?? 1));
  }
  return smallest;
}

for (const screen of [PHONE, PHONE_ON_SIDE, DESKTOP]) {
  test(`all of each puzzle fits ${screen.width}x${screen.height}, in text of at least 11 px`, async () => {
    for (const command of [PACK, "pipes -s 7 --wrap -d hard -n 2 --seed 1"]) {
      const player = await open(command, { screen, rules: true });
      assert.equal(await player.isInView("#play"), true);
      assert.ok((await player.page.evaluate(smallestText)) >= 11);
      await player.closeRules();
      for (const record of player.records) {
        await player.ask("hint");
        const game = record.dominoes ? [".board", ".tray"] : [".pipes"];
        for (const part of game) assert.equal(await player.isInView(part, "#stage"), true, part);
        for (const part of ["#undo", "#hint", "#message", "#strip", "#rules", "#timer"])
          assert.equal(await player.isInView(part), true, part);
        const overflow = (frame) => frame.scrollWidth - frame.clientWidth + frame.scrollHeight - frame.clientHeight;
        for (const part of ["html", ".frame"]) assert.equal(await player.page.$eval(part, overflow), 0, part);
        assert.ok((await player.page.evaluate(smallestText)) >= 11);
        await player.press("next");
      }
    }
  });
}

test("the rules show on the first visit only, with a picture and just this page's controls", async () => {
  const player = await open("pipes -s 4 --unique --seed 1", { rules: true });
  assert.equal(await player.isInView('#help [data-for="pipes"] svg'), true);
  const rules = await player.text("#lesson");
  assert.match(rules, /one network.*Right-click.*Hint/);
  assert.doesNotMatch(rules, /domino|wall|wraps|zoom|pinch/i);
  await player.page.reload();
  assert.equal(await player.count("#help[open]"), 0);
  await player.press("rules");
  assert.equal(await player.text("#lesson"), rules);

  const hopeless = await open("convert 3x2:331331", { rules: true });
  assert.doesNotMatch(await hopeless.text("body"), /Hint|Check/);
});

test("a win offers the next unsolved puzzle, and the pack shows its ticks", async () => {
  const player = await open("pips -d easy -n 3 --seed 5", { screen: PHONE });
  for (const [index, next] of [
    [1, 2],
    [2, 0],
  ]) {
    await player.tap(`[data-puzzle="${index}"]`);
    await player.page.waitForSelector(`[data-puzzle="${index}"][aria-current="true"]`);
    await player.layAll(player.records[index]);
    assert.equal(await player.isInView(`[data-puzzle="${index}"].solved`, "#strip"), true);
    await player.press("continue");
    assert.deepEqual(await player.numbers('[aria-current="true"]', "data-puzzle"), [next]);
  }
  assert.equal(await player.text("#tally"), "2/3 solved");
  await player.layAll(player.records[0]);
  assert.equal(await player.isInView("#continue"), false);
});

test("after the chooser, an arrow or a button, the keys play the game, and Tab shows its focus", async () => {
  const player = await open("pipes -s 4 --unique -n 3 --seed 1");
  const ways = [
    () => player.page.focus("#chooser").then(() => player.page.select("#chooser", "1")),
    () => player.press("next"),
    () => player.press("reset"),
  ];
  for (const way of ways) {
    await way();
    const before = await player.pipes();
    await player.keys(" ");
    const turned = await player.pipes();
    assert.notDeepEqual(turned, before);
    assert.equal(await player.page.$eval(".cursor", (cursor) => getComputedStyle(cursor).visibility), "visible");
    await player.keys("Control+KeyZ");
    assert.deepEqual(await player.pipes(), before);
    await player.keys("Control+Shift+KeyZ");
    assert.deepEqual(await player.pipes(), turned);
  }
  await player.keys("Tab");
  assert.equal(await player.page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle), "solid");
});

test("the dark theme is kept over a reload", async () => {
  const player = await open(PACK, { rules: true });
  const background = () => player.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await background(), "rgb(255, 255, 255)");
  await player.press("theme");
  await player.reload();
  assert.equal(await background(), "rgb(20, 24, 29)");
});

test("a title stays text", async () => {
  const title = "</script><b>x</b>&amp;";
  const player = await open(`pipes --seed 1 --title ${title}`);
  assert.equal(await player.text("h1"), title);
  assert.equal(await player.isInView(cell(0)), true);
});
