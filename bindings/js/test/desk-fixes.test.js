// Suggesting, previewing and applying fixes at the desk.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pipes } from "pipsmith";
import { DESK, LOOSE, PHONE, drag, open, paste, press, saved, says, shows } from "./setter.js";

test("keys alone preview a fix and apply it", async () => {
  const page = await open(DESK);
  await paste(page, LOOSE);
  await says(page, "multiple");
  await page.locator("#fix").press("Enter");
  await shows(page, "fixes", "Apply");
  for (const shown of [/^Fix 1 of/, /^Fix 2 of/]) {
    await page.keyboard.press("Tab");
    await shows(page, "previewed", shown);
  }
  await page.keyboard.press("Enter");
  await says(page, "unique");
  assert.equal(await page.evaluate(() => document.activeElement.id), "board");
});

test("changes that every fix makes are told once", async () => {
  const page = await open(DESK);
  await paste(page, "AAAA\n-..-\n-..-\nBBBB\n\nA 12\nB 10\n\n01 23 45 66 14 25");
  await says(page, "multiple");
  await press(page, "Suggest fixes");
  await shows(page, "shared", "In every fix");
  const [, change] = (await page.textContent("#shared")).split("\n");
  assert.ok(!(await page.textContent("#fixes")).includes(change));
  await page.locator("#fixes p").first().click();
  assert.ok((await page.textContent("#previewed-words")).includes(change));
});

test("fixes name the setter's regions, spare a kept one, and can be applied", async () => {
  const page = await open(DESK);
  await paste(page, LOOSE);
  await says(page, "multiple");
  await page.locator("[data-region=Z]").click();
  await page.check("#keep");
  await press(page, "Suggest fixes");
  await shows(page, "fixes", "Change X");
  assert.doesNotMatch(await page.textContent("#fixes"), /Change Z/);
  await page.getByRole("button", { name: "Apply" }).first().click();
  await says(page, "unique");
  assert.match(await saved(page, "pips-text"), /^XYY$.*^Z <3$/ms);
});

test("on a phone, a tapped fix is shown on the board and can be taken from there", async () => {
  const page = await open(DESK, PHONE);
  await paste(page, LOOSE);
  await says(page, "multiple");
  await page.tap("#fix");
  await page.locator("#fixes p").first().tap();
  const { y } = await page.locator("#board .changed").boundingBox();
  assert.ok(y > 0 && y < 640);
  await page.tap("#take");
  await says(page, "unique");
});

test("a clue that cannot hold is named by its letter, outlined whole, and heads the fixes", async () => {
  const page = await open(DESK);
  await paste(page, "XYY\n..-\n\nX 1\nY 127\n\n14 42");
  await shows(page, "why", "region Y");
  assert.equal(await page.locator("#board path.blamed").count(), 1);
  await press(page, "Suggest fixes");
  await shows(page, "progress", "This clue cannot hold: Y");
  await paste(page, "XY\n--\n\nX 3\nY >1\n\n14 42");
  await shows(page, "why", "region X");
});

test("fixes can keep whichever solution is in view", async () => {
  for (const shown of ["0", "1"]) {
    const page = await open(DESK);
    await paste(page, LOOSE);
    await says(page, "multiple");
    await page.selectOption("#shown", shown);
    await page.check("#keep-solution");
    const faces = () => page.locator("#board .face").evaluateAll((all) => all.map((one) => one.outerHTML).sort());
    const before = await faces();
    await press(page, "Suggest fixes");
    await shows(page, "fixes", "with the solution in view");
    await page.getByRole("button", { name: "Apply", exact: true }).first().click();
    await says(page, "unique");
    assert.deepEqual(await faces(), before);
  }
});

test("the desk says when no clue can keep the solution in view, and then shows the new one", async () => {
  const page = await open(DESK);
  await paste(page, "--\n--\n\n12 13\n# 12 on (0,0) (0,1)\n# 13 on (1,1) (1,0)");
  await says(page, "multiple");
  await press(page, "Suggest fixes");
  await shows(page, "progress", "the red cells, (0,0) (0,1) (1,0) (1,1), can lie another way");
  assert.equal(await page.locator("#board .blamed").count(), 4);
  await page.selectOption("#shown", "1");
  await page.getByRole("button", { name: "Apply", exact: true }).first().click();
  await says(page, "unique");
  assert.equal(await page.inputValue("#shown"), "0");
});

test("while a fix is shown, nothing edits the puzzle behind it", async () => {
  const page = await open(DESK);
  await paste(page, LOOSE);
  await says(page, "multiple");
  const before = await saved(page, "pips-text");
  await page.locator("[data-region=Z]").click();
  await press(page, "Suggest fixes");
  const leavings = [
    () => drag(page, [3, 3], [3, 4]),
    () => page.locator("#board").press("Space"),
    () => page.keyboard.press("Escape"),
    () => saved(page, "json"),
  ];
  for (const leave of leavings) {
    await page.locator("#fixes p").first().click();
    await press(page, "Next");
    await shows(page, "previewed", "Fix 2 of");
    assert.equal(await page.locator("#fixes li").nth(1).getAttribute("aria-current"), "true");
    assert.ok(await page.isDisabled("#target"));
    await leave();
    await page.locator("#previewing").waitFor({ state: "hidden" });
    assert.equal(await saved(page, "pips-text"), before);
  }
});

test("a Pipes board that is too large to draw says so, and its fix is told in a line", async () => {
  const page = await open(DESK);
  await paste(page, pipes({ size: 101, seed: 1 }).write("net"));
  await shows(page, "pipes-advice", "too large to draw");
  await press(page, "Suggest fixes");
  await shows(page, "fixes", /^Change \d+ tiles:.{80,140} and more/);
});
