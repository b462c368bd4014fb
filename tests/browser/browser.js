// Makes pages with gen, and opens them in the browser that BROWSER names: chromium, or firefox.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const path = require("node:path");
const { after, afterEach, before } = require("node:test");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");
const { Player } = require("./player");

const isFirefox = process.env.BROWSER === "firefox";
const binary = process.env.GEN ?? path.join(__dirname, "../../target/debug/gen");
const folder = mkdtempSync(path.join(tmpdir(), "pipsmith-"));

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 560, hasTouch: true, isMobile: !isFirefox };
const PHONE_ON_SIDE = { ...PHONE, width: 844, height: 340 };

let browser;
let errors = [];

function launch() {
  const names = isFirefox ? "command -v firefox-esr || command -v firefox" : "command -v chromium";
  const chosen = isFirefox ? process.env.FIREFOX : process.env.CHROMIUM;
  const executablePath = chosen ?? execFileSync("sh", ["-c", names], { encoding: "utf8" }).trim();
  if (isFirefox) {
    const extraPrefsFirefox = { "dom.w3c_touch_events.enabled": 1 };
    return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  }
  const args = ["--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  return puppeteer.launch({ executablePath, args });
}

before(async () => {
  browser = await launch();
});
afterEach(async () => {
  for (const context of browser.browserContexts())
    if (context !== browser.defaultBrowserContext()) await context.close();
  assert.deepEqual(errors.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function gen(...words) {
  const split = words.flatMap((word) => word.split(" "));
  return execFileSync(binary, split, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

const jsonLines = (text) => text.trim().split("\n").map(JSON.parse);

/** Opens a file of the folder in a new tab. An error in it, or a request for any other host, fails the test. */
async function openFile(name, screen, { context, prepare } = {}) {
  const page = await (context ?? (await browser.createBrowserContext())).newPage();
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || errors.push(request.url()));
  await page.setViewport(screen);
  await prepare?.(page);
  await page.goto(pathToFileURL(path.join(folder, name)).href);
  return page;
}

/** Opens a page that has been made, in a new tab. Unless `rules` is set, it closes the rules if they show. */
async function visit(context, { screen = DESKTOP, rules = false, prepare } = {}) {
  const page = await openFile("page.html", screen, { context, prepare });
  const player = new Player(page, Boolean(screen.hasTouch));
  if (!rules) await player.closeRules();
  return player;
}

/** Makes the page of a command, and opens it with nothing saved. The player is given the puzzles' records. */
async function open(command, options = {}) {
  gen(command, "-o page.html");
  const player = await visit(await browser.createBrowserContext(), options);
  player.records = jsonLines(gen(command, "-f jsonl"));
  return player;
}

module.exports = { DESKTOP, PHONE, PHONE_ON_SIDE, folder, gen, isFirefox, jsonLines, open, openFile, visit };
