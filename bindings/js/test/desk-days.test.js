// Editing a whole day at the desk, keeping drafts, and trying a puzzle out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pipes, pips, read, write } from "pipsmith";
import { DESK, LOOSE, answering, download, drag, open, paste, press, saved, shows } from "./setter.js";

const DAY = readFileSync(`${process.env.CHECKOUT}/tests/faults/day.json`, "utf8");
const showSlot = (page, slot) => page.click(`#slots [value=${slot}]`);

test("a new day is filled by generating, pasting and swapping, and is saved with its credits", async () => {
  const page = await open(DESK);
  const mine = pips({ difficulty: "hard", seed: 1 });
  await press(page, "New day");
  await page.fill("#date", "2027-03-04");
  await page.fill("#editor", "The <b>desk</b>");
  await press(page, "Generate a puzzle");
  await shows(page, "level", "easy");
  await showSlot(page, "medium");
  await paste(page, mine.write("pips-text"));
  await shows(page, "level", "hard");
  await page.fill("#constructors", "A guest");
  await press(page, "Swap with hard");
  await shows(page, "slots", "easyunique, easymediumemptyhardunique, hard");
  await press(page, "Save…");
  await shows(page, "save-fault", "The medium slot is empty");
  await press(page, "Close");

  await showSlot(page, "medium");
  await press(page, "Paste into this slot…");
  await page.fill("#pasted", "####\n####\n####");
  await press(page, "Open");
  await press(page, "Generate on this outline");
  await shows(page, "level", "medium");
  const { name, text } = await download(page);
  const day = JSON.parse(text);
  assert.deepEqual([name, day.printDate, day.editor], ["2027-03-04.json", "2027-03-04", "The <b>desk</b>"]);
  assert.deepEqual([day.hard.constructors, read(text)[2].id, day.medium.dominoes.length], ["A guest", mine.id, 6]);
  assert.equal(new Set([day.easy.id, day.medium.id, day.hard.id]).size, 3);
});

test("the date, the editor and the slots of an opened day change, and nothing else does", async () => {
  const page = await open(DESK);
  await paste(page, DAY);
  await page.fill("#date", "2027-02-03");
  await page.fill("#editor", "Night desk");
  await page.fill("#constructors", "Two guests");
  await press(page, "Swap with hard");
  const old = JSON.parse(DAY);
  const changes = { printDate: "2027-02-03", editor: "Night desk", easy: old.hard };
  assert.deepEqual(JSON.parse(await saved(page)), {
    ...old,
    ...changes,
    hard: { ...old.easy, constructors: "Two guests" },
  });
  for (let edits = 0; edits < 4; edits++) await press(page, "Undo");
  assert.deepEqual(JSON.parse(await saved(page)), old);
});

test("a paste goes to the slot that was shown, and a cleared slot keeps its constructors", async () => {
  const page = await open(DESK);
  await press(page, "New day");
  await showSlot(page, "hard");
  await page.fill("#constructors", "A guest");
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    document.querySelector("#slots [value=easy]").click();
  }, LOOSE);
  await shows(page, "slots", "easyemptymediumemptyhardnot unique");
  await press(page, "Clear this slot");
  assert.equal(await page.inputValue("#constructors"), "A guest");
});

test("a download of less than the whole day does not count as saved, nor take the day's name", async () => {
  const page = await open(DESK);
  await paste(page, DAY);
  await page.fill("#editor", "Night desk");
  await download(page, "nyt");
  await page.keyboard.press("Control+s");
  await page.uncheck("#all");
  await shows(page, "save-fault", "other slots are left out");
  await shows(page, "file-name", "2027-01-01-easy.json");
  await press(page, "Download");
  assert.ok(await page.isVisible("#unsaved"));
});

test("Save warns of a puzzle that is in a file twice", async () => {
  const page = await open(DESK);
  await paste(page, pips({ difficulty: "easy", seed: 1 }).write("jsonl").repeat(2));
  await page.locator("#chooser").waitFor();
  await press(page, "Save…");
  await shows(page, "save-fault", "is a repeat of an earlier puzzle");
});

test("a day cannot be moved onto another day of its file", async () => {
  const page = await open(DESK);
  await paste(page, DAY.trim() + "\n" + DAY.replace("2027-01-01", "2027-01-02"));
  await page.fill("#date", "2027-01-02");
  await shows(page, "notice", "has a day on 2027-01-02 already");
  assert.ok(await page.isDisabled("#undo"));
});

test("a file is saved in the format and under the name that it was opened with", async () => {
  const page = await open(DESK);
  const [dominoes, tiles] = [pips({ difficulty: "easy", seed: 1 }), pipes({ size: 4, unique: true, seed: 1 })];
  const files = [
    ...["pips-text", "json", "jsonl", "csv", "nyt", "nyt-day", "text"].map((format) => [dominoes, format]),
    ...["net", "task", "hexapipes", "text"].map((format) => [tiles, format]),
  ];
  for (const [nth, [puzzle, format]] of files.entries()) {
    const name = `mine-${nth}.txt`;
    await press(page, "Open…");
    await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(write([puzzle], format)) });
    await page.locator("#open-dialog").waitFor({ state: "hidden" });
    const file = await download(page);
    assert.deepEqual([await page.inputValue("#format"), file.name, read(file.text)[0].id], [format, name, puzzle.id]);
  }
});

test("opening something else keeps unsaved work and its history under Drafts, and deleting it asks first", async () => {
  const page = await open(DESK);
  await paste(page, DAY);
  await showSlot(page, "medium");
  assert.ok(await page.isHidden("#unsaved"));
  await page.fill("#editor", "Night desk");
  assert.ok(await page.isVisible("#unsaved"));
  await press(page, "New");
  await shows(page, "notice", "kept under Drafts");
  await drag(page, [2, 2], [2, 3]);
  await page.reload();
  await press(page, "Drafts…");
  await shows(page, "projects", /Pips of 2 cells.*open now.*2027-01-01.*3 puzzles, edited .*not saved/);
  assert.match(await answering(page, false, () => press(page, "Delete 2027-01-01")), /not saved/);
  await press(page, "2027-01-01");
  assert.equal(await page.inputValue("#editor"), "Night desk");
  await press(page, "Undo");
  assert.ok(await page.isHidden("#unsaved"));
  await press(page, "Drafts…");
  await answering(page, true, () => press(page, "Delete Pips of 2 cells"));
  assert.equal(await page.locator("#projects li").count(), 1);
});

test("the desk asks before a paste or Generate replaces a setter's own clues", async () => {
  const page = await open(DESK);
  await paste(page, DAY);
  await page.locator("[data-region=A]").click();
  await press(page, "Delete");
  const regions = () => page.locator("[data-region]").count();
  const before = await regions();
  assert.match(await answering(page, false, () => press(page, "Generate on this outline")), /not saved/);
  assert.equal(await regions(), before);
  assert.match(
    await answering(page, true, () => paste(page, LOOSE)),
    /Replace the easy puzzle of 2027-01-01\? It is not saved/,
  );
  await shows(page, "count", /^2$/);
  const { easy } = JSON.parse(await saved(page));
  assert.deepEqual([easy.id, easy.dominoes.length], [501, 2]);
});

test("a draft is test-solved in the player", async () => {
  const page = await open(DESK);
  await paste(page, "ABB\n..-\n\nA 1\nB =\n\n14 42");
  await shows(page, "level", "easy");
  await press(page, "Test-solve");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.evaluate(() => addEventListener("pipsmith-solved", () => (window.isSolved = true)));
  for (let presses = 0; !(await page.evaluate(() => window.isSolved)); presses++) {
    assert.ok(presses < 20, "the hints do not solve the puzzle");
    await page.keyboard.press("h");
    await page.locator('pipsmith-player #message:not([aria-busy="true"])').waitFor();
  }
  await press(page, "Close");
  assert.ok(await page.isDisabled("#undo"));
});

test("the walkthrough goes to the step that gives a draft its level, and on to the solution", async () => {
  for (const puzzle of [
    pips({ difficulty: "hard", seed: 2 }),
    pipes({ size: 6, grid: "hex", difficulty: "hard", seed: 2 }),
  ]) {
    const page = await open(DESK);
    await paste(page, puzzle.write("json"));
    await shows(page, "level", "hard");
    await press(page, "Walkthrough");
    await shows(page, "grade-reason", /It is hard because .*what-if/);
    await press(page, "Hardest step");
    await shows(page, "step-title", "what-if (hard)");
    await shows(page, "step-text", "Suppose");
    const { steps } = puzzle.explain();
    for (let presses = 0; presses < steps.length; presses++) await page.keyboard.press("ArrowRight");
    const solved = puzzle.svg({ answer: puzzle.solution, marked: steps.at(-1).cells, labels: true });
    const withoutCaption = (svg) => svg.match(/<path [^>]*>/g).join();
    await page.waitForFunction(
      async (expected) =>
        (await (await fetch(document.getElementById("step-picture").src)).text()).match(/<path [^>]*>/g).join() ===
        expected,
      withoutCaption(solved),
    );
  }
});
