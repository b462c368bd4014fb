// A setter's work at the installed desk, with real drags, touches and keys.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pipes, pips, read, write } from "pipsmith";
import { browse, gen, serve } from "./support.js";

const open = await browse();
const DESK = `${await serve()}/node_modules/pipsmith/desk/index.html`;
const LOOSE = "XYY\n..Z\n\nX <5\nY =\nZ <3\n\n14 42";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const shows = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
const says = (page, verdict) => page.locator(`#verdict-card[data-verdict=${verdict}]`).waitFor();

/** Where the middle of a square of the paper is on the screen. */
const middle = (page, [row, column]) =>
  page
    .locator("#board")
    .evaluate(
      (board, [x, y]) => new DOMPoint(x, y).matrixTransform(board.getScreenCTM()).toJSON(),
      [50 * column + 25, 50 * row + 25],
    );

async function drag(page, ...squares) {
  for (const [nth, square] of squares.entries()) {
    const { x, y } = await middle(page, square);
    await page.mouse.move(x, y);
    if (nth === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

async function saved(page, format) {
  await press(page, "Save…");
  await page.selectOption("#format", format);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  await press(page, "Close");
  return readFileSync(await download.path(), "utf8");
}

test("a puzzle is drawn from nothing, and the verdict follows each edit, undo and a reload", async () => {
  const page = await open(DESK);
  await drag(page, [2, 2], [2, 4], [3, 4]);
  await shows(page, "why", "add 2 dominoes");
  await press(page, "Add 1-4");
  await press(page, "Add 2-4");
  await shows(page, "count", /^8$/);
  assert.equal(await page.locator("#board .ambiguous").count(), 4);

  await press(page, "Regions");
  await drag(page, [2, 3], [2, 4]);
  await press(page, "All equal");
  await shows(page, "count", /^2$/);
  assert.equal(await page.locator("#board .ambiguous").count(), 2);
  await drag(page, [2, 2]);
  await page.keyboard.type("9");
  await says(page, "none");
  await page.fill("#target", "1");
  await shows(page, "level", "easy");
  assert.equal(read(await saved(page, "pips-text"))[0].id, read("ABB\n..-\n\nA 1\nB =\n\n14 42")[0].id);

  await press(page, "Remove 1-4");
  await page.reload();
  await says(page, "unfinished");
  await page.keyboard.press("Control+z");
  await says(page, "unique");
  await press(page, "Redo");
  await says(page, "unfinished");
});

test("a finger draws an outline on a phone, and a puzzle is generated on it", async () => {
  const page = await open(DESK, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  const touch = await page.context().newCDPSession(page);
  for (const row of [1, 2, 3, 4]) {
    for (const [type, column] of [["touchStart", 2], ["touchMove", 3], ["touchMove", 5], ["touchEnd"]]) {
      const points = column ? [await middle(page, [row, column])] : [];
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(({ x, y }) => ({ x, y })) });
    }
  }
  await shows(page, "tray-count", "0 of 8");
  await page.selectOption("#wanted", "hard");
  await press(page, "Generate on this outline");
  await shows(page, "level", "hard");
  const text = await saved(page, "json");
  assert.equal(gen(["grade", "-"], text)[0].level, "hard");
  const cells = JSON.parse(text)[0].regions.flatMap((region) => region.indices);
  assert.deepEqual([cells.length, Math.max(...cells.flat())], [16, 3]);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("keys alone draw a board and set a clue", async () => {
  const page = await open(DESK);
  await page.fill("#tray-text", "1-6");
  await page.focus("#board");
  for (const key of ["ArrowDown", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await shows(page, "count", /^2$/);
  await press(page, "Regions");
  await page.focus("#board");
  await page.keyboard.type(" >4");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("5");
  await says(page, "unique");
  assert.equal(await page.textContent("#cursor"), "Row 0, column 1: region A, >5");
});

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

test("a region in separate pieces is named by its letter", async () => {
  const page = await open(DESK);
  await paste(page, "X--X\n\nX 3\n\n14 42");
  await shows(page, "why", "Region X is in separate pieces, with another at (0,3)");
});

test("a drag by keys goes on drawing though Shift is let go, and a screen reader is told where it is", async () => {
  const page = await open(DESK);
  await page.focus("#board");
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Shift+ArrowRight");
  await shows(page, "why", "the board has 4 cells");
  assert.equal(await page.textContent("#cursor"), "Row 0, column 3: a cell with no clue");
  for (const key of ["ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft"]) await page.keyboard.press(key);
  await shows(page, "why", "the board has 1;");
});

test("a sum follows its region as that grows or shrinks, if it is true of the solution in view", async () => {
  const page = await open(DESK);
  await drag(page, [2, 2], [2, 5], [3, 5], [3, 2]);
  await page.fill("#tray-text", "11 11 11 11");
  await says(page, "multiple");
  await press(page, "Regions");
  await drag(page, [2, 2], [3, 2]);
  await drag(page, [2, 2], [2, 4]);
  assert.equal(await page.inputValue("#target"), "4");
  await drag(page, [2, 5], [2, 4]);
  await drag(page, [2, 2]);
  assert.equal(await page.inputValue("#target"), "3");
  await page.fill("#target", "7");
  await drag(page, [2, 2], [2, 5]);
  assert.equal(await page.inputValue("#target"), "7");
});

test("on a phone, the clue's buttons never come up over the board", async () => {
  const page = await open(DESK, { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });
  await drag(page, [2, 2], [2, 5], [5, 5], [5, 2], [3, 2]);
  await press(page, "Regions");
  await drag(page, [2, 2], [2, 3]);
  const [verdict, bar] = await Promise.all(["#verdict-card", "#clue"].map((id) => page.locator(id).boundingBox()));
  assert.ok((await middle(page, [5.5, 2])).y <= bar.y);
  assert.ok((await middle(page, [1.5, 2])).y >= verdict.y + verdict.height);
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

test("an edit is answered while a long count runs, and the old answer never shows", async () => {
  const page = await open(DESK);
  const tray = pips({ dominoes: 28, raw: true, seed: 1 }).toJSON().dominoes;
  await paste(page, `${"--------\n".repeat(7)}\n${tray.map((domino) => domino.join("")).join(" ")}`);
  await shows(page, "count", "at least");
  await paste(page, LOOSE);
  await shows(page, "count", /^2$/);
  await page.waitForTimeout(500);
  assert.equal(await page.textContent("#count"), "2");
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
  await press(page, "Redo");
  const again = read(await saved(page, "nyt-day"));
  assert.deepEqual(
    again.map((puzzle, nth) => puzzle.id === day[nth].id),
    [false, true, true],
  );
  assert.equal(again[2].name, "2027-01-31/hard");
});

test("regions that are painted in haste are true of the solution in view, which stays", async () => {
  const page = await open(DESK);
  await paste(page, `${"----\n".repeat(3)}\n01 02 16 56 66 44`);
  await says(page, "multiple");
  const laid = () => page.locator("#board :is(.domino, .face)").evaluateAll((all) => all.map((one) => one.outerHTML));
  const before = await laid();
  for (const column of [2, 3, 4, 5]) await drag(page, [3, column]);
  await says(page, "multiple");
  assert.equal(await page.locator("[data-region]").count(), 4);
  assert.deepEqual(await laid(), before);
});

test("on a phone, a tapped fix is shown on the board and can be taken from there", async () => {
  const page = await open(DESK, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  await paste(page, LOOSE);
  await says(page, "multiple");
  await page.tap("#fix");
  await page.locator("#fixes p").first().tap();
  const { y } = await page.locator("#board .changed").boundingBox();
  assert.ok(y > 0 && y < 640);
  await page.tap("#take");
  await says(page, "unique");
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

test("an outline that dominoes cannot tile is told before it has a tray", async () => {
  const page = await open(DESK);
  await drag(page, [2, 2], [2, 4]);
  await drag(page, [3, 3]);
  await says(page, "untiled");
  assert.equal(await page.locator("#board .blamed").count(), 3);
  assert.equal(await page.locator("#board .scarce").count(), 1);
  await drag(page, [3, 2], [3, 4]);
  await shows(page, "why", "add 3 dominoes");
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

test("on a phone the stock stays put, a new puzzle is in view, and only bare paper scrolls", async () => {
  const page = await open(DESK, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  await drag(page, [1, 2], [1, 5], [2, 5], [2, 2], [3, 2], [3, 5], [4, 5], [4, 2]);
  const place = () => page.locator("#stock").evaluate((stock) => stock.offsetTop - stock.closest("section").offsetTop);
  const before = await place();
  await page.fill("#tray-text", "00 01 02 03 04 05 06 11");
  assert.equal(await place(), before);

  await page.tap("#generate");
  await says(page, "unique");
  assert.equal(await page.evaluate(() => scrollY), 0);
  const touch = await page.context().newCDPSession(page);
  async function scrollDuringSwipeFrom(square) {
    const start = await page.evaluate(() => scrollY);
    const { x, y } = await middle(page, square);
    for (const rise of [0, 20, 40, 60, 80]) {
      const type = rise === 0 ? "touchStart" : "touchMove";
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: y - rise }] });
    }
    await page.waitForTimeout(300);
    const end = await page.evaluate(() => scrollY);
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return end - start;
  }
  assert.equal(await scrollDuringSwipeFrom([3, 3]), 0);
  assert.ok((await scrollDuringSwipeFrom([3, 6])) > 0);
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

test("on a phone, the reason for a bad verdict is a tap away, and its button moves nothing", async () => {
  const page = await open(DESK, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  const height = async () => (await page.locator("#verdict-card").boundingBox()).height;
  await paste(page, LOOSE);
  await says(page, "multiple");
  const before = await height();
  await paste(page, LOOSE.replace("X <5", "X 9"));
  await says(page, "none");
  assert.equal(await height(), before);
  await page.tap("#to-why");
  const why = await page.locator("#why").boundingBox();
  assert.ok(why.y + why.height <= 640);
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
