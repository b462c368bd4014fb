// What a setter does at the installed desk, with real drags and presses.
import { readFileSync } from "node:fs";
import { browse, serve } from "./support.js";

export const open = await browse();
export const DESK = `${await serve()}/node_modules/pipsmith/desk/index.html`;
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const LOOSE = "XYY\n..Z\n\nX <5\nY =\nZ <3\n\n14 42";

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const shows = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
export const says = (page, verdict) => page.locator(`#verdict-card[data-verdict=${verdict}]`).waitFor();

/** Where the middle of a square of the paper is on the screen. */
export const middle = (page, [row, column]) =>
  page
    .locator("#board")
    .evaluate(
      (board, [x, y]) => new DOMPoint(x, y).matrixTransform(board.getScreenCTM()).toJSON(),
      [50 * column + 25, 50 * row + 25],
    );

export async function drag(page, ...squares) {
  for (const [nth, square] of squares.entries()) {
    const { x, y } = await middle(page, square);
    await page.mouse.move(x, y);
    if (nth === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

export async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Saves in a format, or in the one that the desk offers, and returns the name and the text of the download. */
export async function download(page, format) {
  await press(page, "Save…");
  if (format) await page.selectOption("#format", format);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  await press(page, "Close");
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

export const saved = async (page, format) => (await download(page, format)).text;

/** Does something that makes the desk ask a question, answers it, and returns the question. */
export async function answering(page, isYes, action) {
  const asked = page.waitForEvent("dialog").then(async (dialog) => {
    await (isYes ? dialog.accept() : dialog.dismiss());
    return dialog.message();
  });
  await action();
  return asked;
}
