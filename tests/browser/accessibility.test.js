const assert = require("node:assert/strict");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { DESKTOP, PHONE, accessibilityFaults, folder, isFirefox, open } = require("./browser");

const focusedLabel = (player) => player.inside((root) => root.activeElement.getAttribute("aria-label"));
const announced = (player) => player.on("#announcer", (announcer) => announcer.textContent);

for (const [command, screen] of [
  ["pips -d easy -n 2 --seed 5", DESKTOP],
  ["pipes -s 3 --wrap --walls 0.2 --unique --seed 1 --lang es", PHONE],
]) {
  test(`axe-core finds no fault in ${command}, in either theme`, async () => {
    const player = await open(command, { screen, rules: true });
    assert.deepEqual(await accessibilityFaults(player.page), []);
    await player.closeRules();
    await player.wholeHint();
    assert.deepEqual(await accessibilityFaults(player.page), []);
    await player.winByHints();
    for (const id of ["rules", "theme", "play"]) await player.press(id);
    assert.deepEqual(await accessibilityFaults(player.page), []);
  });
}

// Firefox's driver cannot read the accessibility tree.
test("the accessibility tree has a grid with a named cell for each tile", { skip: isFirefox }, async () => {
  const player = await open("pipes -s 3x2 --unique --seed 1");
  const all = (node) => [node, ...(node.children ?? []).flatMap(all)];
  const nodes = all(await player.page.accessibility.snapshot({ interestingOnly: false }));
  const named = (role) => nodes.filter((node) => node.role === role).map(({ name }) => name.split(":")[0]);
  assert.deepEqual([named("grid"), named("row").length], [["Board"], 2]);
  assert.deepEqual(
    named("gridcell"),
    [0, 1].flatMap((row) => [0, 1, 2].map((column) => `Row ${row}, column ${column}`)),
  );
});

test("a Pipes cell tells its pipes, walls and state, and a move is announced", async () => {
  const player = await open("convert 3x2:6ah1ca8");
  await player.on('[data-cell="1"]', (cell) => cell.focus());
  assert.match(await focusedLabel(player), /^Row 0, column 1: points up and down; no way up and down/);
  await player.keys(" ", "l");
  assert.match(await announced(player), /^Row 0, column 1: points right and left; no way up and down; locked/);
  await player.keys("ArrowRight");
  assert.match(await focusedLabel(player), /^Row 0, column 2: points right; no way up and right/);
});

test("Pips is won by keys and labels alone", async () => {
  writeFileSync(path.join(folder, "typed.txt"), "ABB\n..-\nA 1\nB =\n14 42\n");
  const player = await open("convert typed.txt");
  assert.equal(
    await focusedLabel(player),
    "Row 0, column 0: empty; region total 1 on (0,0) has nothing yet, unfinished",
  );
  await player.keys("n", " ");
  assert.match(
    await announced(player),
    /^Domino 1 4, laid with 1 on \(0,0\) and 4 on \(0,1\); region total 1 .* right/,
  );
  await player.keys("ArrowRight");
  assert.match(await focusedLabel(player), /^Row 0, column 1: 4, paired with \(0,0\); region all equal on \(0,1\) and/);
  await player.keys("ArrowRight", "Tab", "ArrowRight", " ", " ");
  assert.equal(await focusedLabel(player), "Domino 4 2, in the tray, its 2 pointing down");
  await player.keys("Shift+Tab", " ");
  assert.match(await player.text('[role="status"]'), /^Solved/);
});
