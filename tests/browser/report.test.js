// The report, opened with none of the files that lie beside it.
const assert = require("node:assert/strict");
const { copyFileSync, readFileSync } = require("node:fs");
const path = require("node:path");
const { before, test } = require("node:test");
const { DESKTOP, PHONE, folder, gen, isFirefox, openFile } = require("./browser");

// Making the report takes longer than all else here, so it is read in one browser.
const options = { skip: isFirefox };

before(() => {
  if (isFirefox) return;
  gen("report --seed 2 -o report");
  copyFileSync(path.join(folder, "report/index.html"), path.join(folder, "alone.html"));
});

const readout = (page) => page.$eval("#readout", (shown) => (shown.hidden ? null : shown.textContent));

async function middleOf(page, selector) {
  await page.$eval(selector, (mark) => mark.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await (await page.$(selector)).boundingBox();
  return [x + width / 2, y + height / 2];
}

test("each figure offers its SVG and its CSV, the same as the files", options, async () => {
  const page = await openFile("alone.html", DESKTOP);
  const offers = await page.$$eval(".lead figure, .figures figure", (figures) =>
    figures.map((figure) => [...figure.querySelectorAll("a[download]")].map((link) => [link.download, link.href])),
  );
  assert.ok(offers.length > 20);
  for (const links of offers) {
    assert.equal(links.map(([name]) => path.extname(name)).join(), ".svg,.csv");
    for (const [name, link] of links)
      assert.equal(await (await fetch(link)).text(), readFileSync(path.join(folder, "report", name), "utf8"));
  }
});

test("a value is told to a mouse, a finger and the arrow keys", options, async () => {
  const mark = "#uniqueness-pipes .series-1 .point:last-child .marker";
  const told = /^30x30, wrapped: [\d.]+% \([\d.]+% to [\d.]+%\)$/;
  const desktop = await openFile("alone.html", DESKTOP);
  await desktop.mouse.move(...(await middleOf(desktop, mark)));
  assert.match(await readout(desktop), told);
  await desktop.mouse.move(0, 0);
  assert.equal(await readout(desktop), null);
  await desktop.$eval("#uniqueness-pipes svg", (chart) => chart.focus());
  await desktop.keyboard.press("ArrowLeft");
  assert.match(await readout(desktop), told);

  const phone = await openFile("alone.html", PHONE);
  const [x, y] = await middleOf(phone, mark);
  await phone.touchscreen.tap(x + 3, y + 12);
  assert.match(await readout(phone), told);
  const box = await (await phone.$("#readout")).boundingBox();
  assert.ok(box.x >= 0 && box.x + box.width <= PHONE.width && box.y + box.height < y);
});

test("on a phone, chart text can be read, and tables keep their labels", options, async () => {
  const page = await openFile("alone.html", PHONE);
  const faults = await page.$$eval(".chart", (charts) =>
    charts.flatMap((chart) => {
      const texts = [...chart.querySelectorAll("text")];
      const boxes = texts.map((text) => text.getBoundingClientRect());
      const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 10;
      const isSmall = (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a < 11;
      const isLost = (box) => box.left < 0 || box.right > innerWidth || boxes.some((other) => meet(box, other));
      return texts.filter((text, nth) => isSmall(text) || isLost(boxes[nth])).map((text) => text.textContent);
    }),
  );
  assert.deepEqual(faults, []);
  await page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  const [scrolled, left] = await page.$eval("#table-difficulty-pipes .scroller", (scroller) => {
    scroller.scrollLeft = 10000;
    return [scroller.scrollLeft, scroller.querySelector("tbody th").getBoundingClientRect().left];
  });
  assert.ok(scrolled > 100 && left >= 0);
});

test("on a phone, the first chart is on the first screen", options, async () => {
  const page = await openFile("alone.html", PHONE);
  assert.ok((await page.$eval(".chart", (chart) => chart.getBoundingClientRect().bottom)) < PHONE.height);
});

test("the dark theme reaches the charts", options, async () => {
  const page = await openFile("alone.html", DESKTOP);
  const shades = () =>
    page.evaluate(() => {
      const colours = [getComputedStyle(document.body).backgroundColor];
      colours.push(getComputedStyle(document.querySelector(".chart text")).fill);
      return colours.map((colour) => (Number(colour.match(/\d+/)[0]) > 128 ? "light" : "dark"));
    });
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "light" }]);
  assert.deepEqual(await shades(), ["light", "dark"]);
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  assert.deepEqual(await shades(), ["dark", "light"]);
});
