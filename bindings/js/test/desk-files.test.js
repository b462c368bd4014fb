// Opening, saving and keeping work at the desk.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { pipes, pips, read, write } from "pipsmith";
import { DESK, LOOSE, drag, open, paste, press, saved, says, shows } from "./setter.js";

test("each puzzle of a file opens, and saves as the same puzzle with its name", async () => {
  const page = await open(DESK);
  const puzzles = [pips({ dominoes: 40, set: 9, seed: 1 }).named("<i>big</i>"), pips({ text: "27", seed: 1 })];
  await press(page, "Open…");
  const buffer = Buffer.from(`\ufeff${write(puzzles, "csv")}`, "utf16le");
  await page.setInputFiles("#file", { name: "mine.csv", mimeType: "text/csv", buffer });
  for (const [index, puzzle] of puzzles.entries()) {
    await page.selectOption("#chooser", { index });
    await says(page, "unique");
    const again = read(await saved(page, "json"))[index];
    assert.deepEqual([again.id, again.name, again.level], [puzzle.id, puzzle.name, puzzle.level]);
  }
  await paste(page, "AB\n\nA 1\n\n12");
  await shows(page, "notice", /Nothing was opened: line \d/);
  await says(page, "unique");
});

test("a pasted Pipes puzzle gets its verdict and ambiguous cells", async () => {
  const page = await open(DESK);
  await paste(page, "4x3:89c83eb61634");
  await shows(page, "ambiguous", /^10$/);
  await shows(page, "why", "ambiguous tiles");
  await shows(page, "cell-list", "(0,0) (0,1) (0,2) (0,3) (1,0) (1,3)");
  await page.waitForFunction(() => document.getElementById("picture").naturalWidth > 0);
  const drawn = async (shown) => {
    await page.selectOption("#shown", shown);
    return page.locator("#picture").evaluate(async ({ src }) => (await fetch(src)).text());
  };
  assert.equal(new Set([await drawn("none"), await drawn("1"), await drawn("0")]).size, 3);
  await press(page, "Suggest fixes");
  await shows(page, "fixes", "It would be");
  await page.getByAltText("changed cells marked").waitFor();
  assert.match(await drawn("0"), />2,3</, "each tile has its row and column");
  await press(page, "Back");
  await page.selectOption("#shown", "1");
  await page.locator("#fixes p").click();
  await page.getByAltText("changed cells marked").waitFor();
  assert.equal(await page.inputValue("#shown"), "0");
  await press(page, "Back");
  assert.equal(await page.inputValue("#shown"), "1");
  await page.getByAltText("ambiguous cells marked").waitFor();
  await press(page, "Apply");
  await says(page, "unique");

  await paste(page, pipes({ size: 6, wrap: true, unique: true, seed: 1 }).write("hexapipes"));
  await page.locator("#wrap:checked").waitFor();
  await page.uncheck("#wrap");
  await says(page, "none");
  assert.doesNotMatch(await page.textContent("#why"), /\bid\b/i);
});

test("the choices for generating outlast the page", async () => {
  const page = await open(DESK);
  await page.selectOption("#wanted", "expert");
  await page.check("#nines");
  const later = await page.context().newPage();
  await later.goto(DESK);
  await press(later, "Add 9-9");
  assert.deepEqual([await later.inputValue("#wanted"), await later.isChecked("#own-tray")], ["expert", false]);
});

test("two tabs share one desk", async () => {
  const page = await open(DESK);
  const other = await page.context().newPage();
  await other.goto(DESK);
  await paste(page, LOOSE);
  await says(other, "multiple");
});

test("edits to the puzzles of one file outlast switching and a reload, and are saved together", async () => {
  const page = await open(DESK);
  const day = pips({ difficulty: ["easy", "medium", "hard"], count: 3, seed: 1 });
  await paste(page, write(day, "nyt-day", { from: "2027-01-31" }));
  await page.locator("[data-region=A]").click();
  await press(page, "Delete");
  await page.selectOption("#chooser", { index: 1 });
  await page.reload();
  await shows(page, "level", "medium");
  await press(page, "Undo");
  assert.match(await page.inputValue("#chooser"), /^1 of 3/);
  assert.ok(await page.isDisabled("#undo"), "looking at another puzzle was no edit");
  await press(page, "Redo");
  const again = read(await saved(page, "nyt-day"));
  assert.deepEqual(
    again.map((puzzle, nth) => puzzle.id === day[nth].id),
    [false, true, true],
  );
  assert.equal(again[2].name, "2027-01-31/hard");
});

test("unfinished work is saved, and opens in another browser as it was", async () => {
  const page = await open(DESK);
  await drag(page, [2, 2], [2, 4], [3, 4]);
  await press(page, "Add 1-4");
  await press(page, "Regions");
  await drag(page, [2, 3], [2, 4]);
  await press(page, "All equal");
  await press(page, "Save…");
  await shows(page, "save-fault", "only the desk");
  const text = await page.inputValue("#written");

  const other = await open(DESK);
  for (const damaged of [text.slice(0, -9), text.replace("[1,4]", "[1,14]"), text.replace("equals", "odd")]) {
    await press(other, "Open…");
    await other.fill("#pasted", damaged);
    await press(other, "Open");
    await shows(other, "open-fault", "damaged");
    await press(other, "Cancel");
  }
  await paste(other, text);
  await shows(other, "why", "add 1 domino");
  await press(other, "Add 2-4");
  await shows(other, "count", /^2$/);
});

test("the first form of unfinished work opens", async () => {
  const page = await open(DESK);
  const cells = '{"1,1":"A","1,2":"B","1,3":"B","2,3":"-"}';
  const clues = '{"A":{"type":"sum","target":1},"B":{"type":"equals","target":0}}';
  const draft = `"kind":"pips","name":"","size":[9,9],"cells":${cells},"clues":${clues},"tray":[[1,4]],"solution":null`;
  await paste(page, `{"pipsmith_desk":1,"drafts":[{${draft}}]}`);
  await press(page, "Add 2-4");
  await says(page, "unique");
});

const released = (name) => readFileSync(`${process.env.CHECKOUT}/tests/released/8cc6423-desk/${name}`, "utf8");

/** The released work is a day whose easy puzzle has lost a clue, and whose medium one has a domino too many. */
async function finishReleasedDay(page) {
  await page.selectOption("#chooser", { index: 1 });
  await press(page, "Remove 9-9");
  await says(page, "unique");
  const day = JSON.parse(await saved(page, "nyt-day"));
  assert.equal(day.printDate, "2027-01-01");
  assert.deepEqual([day.easy.regions.length, day.medium.dominoes.length], [4, 8]);
  assert.ok(day.hard.solution.length > 0);
}

test("the storage that the desk of 8cc6423 left opens whole", async () => {
  const page = await open(DESK);
  await page.evaluate((storage) => void Object.assign(localStorage, JSON.parse(storage)), released("storage.json"));
  await page.reload();
  assert.deepEqual([await page.inputValue("#wanted"), await page.isChecked("#nines")], ["medium", true]);
  await shows(page, "why", "take 1 domino out");
  await finishReleasedDay(page);
  while (await page.isEnabled("#undo")) await press(page, "Undo");
  await shows(page, "slots", /^easyunique.*mediumunique.*hardunique/);
  await press(page, "Drafts…");
  await press(page, "Pipes 4x3");
  await shows(page, "ambiguous", /^10$/);
});

test("a .desk.json of 8cc6423 opens whole", async () => {
  const page = await open(DESK);
  await paste(page, released("unfinished.desk.json"));
  await finishReleasedDay(page);
});

test("a day of the Times has its solutions, and the next format only if the setter wants them", async () => {
  const page = await open(DESK);
  await paste(page, pips({ seed: 1 }).write("json"));
  await says(page, "unique");
  await press(page, "Save…");
  await page.uncheck("#with-solution");
  await page.selectOption("#format", "nyt-day");
  assert.ok(await page.isChecked("#with-solution"));
  await press(page, "Close");
  assert.equal(JSON.parse(await saved(page, "json"))[0].solution, null);
});

const DAY = readFileSync(`${process.env.CHECKOUT}/tests/faults/day.json`, "utf8");
const TIMES = `${process.env.CHECKOUT}/../shared/data/pips/nyt`;

/** The file that Save shows for a format. */
async function shown(page, format) {
  await page.selectOption("#format", format);
  await page.locator("#download:enabled").waitFor();
  return page.inputValue("#written");
}

test("every day of the Times survives opening and saving, field for field", { skip: !existsSync(TIMES) }, async () => {
  const page = await open(DESK);
  const days = readdirSync(TIMES).map((name) => readFileSync(`${TIMES}/${name}`, "utf8"));
  assert.ok(days.length > 100);
  for (const day of days) {
    await paste(page, day);
    await page
      .locator("#chooser option", { hasText: JSON.parse(day).printDate })
      .first()
      .waitFor({ state: "attached" });
    await press(page, "Save…");
    assert.deepEqual(JSON.parse(await shown(page, "nyt-day")), JSON.parse(day));
    await page.keyboard.press("Escape");
  }
});

test("an edited puzzle keeps its place and credits in its day, and gets a new backendId", async () => {
  const page = await open(DESK);
  await paste(page, DAY);
  await page.locator("[data-region=A]").click();
  await press(page, "Delete");
  const [before, after] = [JSON.parse(DAY), JSON.parse(await saved(page, "nyt-day"))];
  assert.deepEqual({ ...after, easy: null }, { ...before, easy: null });
  assert.deepEqual([after.easy.id, after.easy.constructors], [501, "Guest setter"]);
  assert.equal(after.easy.backendId, read(JSON.stringify(after))[0].id);
  assert.notEqual(after.easy.backendId, before.easy.backendId);
  assert.equal(JSON.parse(write(read(await saved(page, "pips-text")), "nyt-day")).medium.id, 502);
});

test("a record keeps its comment, its seed and fields of its own, and only the seed goes with an edit", async () => {
  const page = await open(DESK);
  const record = { ...pips({ difficulty: "easy", seed: 1 }).toJSON(), comment: "For Sunday", notes: "keep me" };
  await paste(page, JSON.stringify(record));
  await says(page, "unique");
  assert.deepEqual(JSON.parse(await saved(page, "json")), [record]);
  await page.locator("[data-region=A]").click();
  await press(page, "Delete");
  const [edited] = JSON.parse(await saved(page, "json"));
  assert.deepEqual([edited.comment, edited.notes, edited.seed], ["For Sunday", "keep me", undefined]);
});

test("a double click on Apply applies the fix, and does nothing else", async () => {
  const files = [];
  for (const clickCount of [1, 2]) {
    const page = await open(DESK);
    await paste(page, LOOSE);
    await press(page, "Suggest fixes");
    await page.getByRole("button", { name: "Apply", exact: true }).last().click({ clickCount });
    await says(page, "unique");
    files.push(await saved(page, "pips-text"));
  }
  assert.equal(files[1], files[0]);
});

test("Save counts the puzzles that are not unique, names an edited one first, and names a rounded number", async () => {
  const page = await open(DESK);
  const loose = read(LOOSE)[0].write("jsonl");
  await paste(page, loose.replace("{", '{"big":12345678901234567891,') + loose.repeat(7));
  await page.selectOption("#chooser", { index: 7 });
  await page.locator("[data-region=A]").click();
  await press(page, "Delete");
  await press(page, "Save…");
  await shows(
    page,
    "save-fault",
    /^Puzzle 1 has a number too long.*\s8 of the 8 puzzles have .*: puzzle 8, puzzle 1, .* and 3 more/,
  );
});

test("a day is first offered as a day, under the name of its date", async () => {
  const page = await open(DESK);
  await paste(page, DAY);
  await says(page, "unique");
  await press(page, "Save…");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  assert.equal(download.suggestedFilename(), "2027-01-01.json");
});
