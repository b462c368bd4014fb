// Makes pages with gen, and opens them in the browser that BROWSER names: chromium, or firefox.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { mkdtempSync, readFileSync, rmSync } = require("node:fs");
const { createServer } = require("node:http");
const { tmpdir } = require("node:os");
const path = require("node:path");
const { after, afterEach, before } = require("node:test");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");
const { Player } = require("./player");

const isFirefox = process.env.BROWSER === "firefox";
const binary = process.env.GEN ?? path.join(__dirname, "../../target/debug/gen");
const PACKAGE = path.join(__dirname, "../../bindings/js");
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

/** Opens a file of the folder, or an address of `serve`, in a new tab. An error in it, or a request for any other host, fails the test. */
async function openFile(name, screen, { context, prepare, ignoreErrors } = {}) {
  const page = await (context ?? (await browser.createBrowserContext())).newPage();
  page.on("pageerror", (error) => ignoreErrors || errors.push(String(error)));
  page.on(
    "request",
    (request) => /^(file:|data:|blob:|http:..127.0.0.1:)/.test(request.url()) || errors.push(request.url()),
  );
  await page.setViewport(screen);
  await prepare?.(page);
  await page.goto(name.startsWith("http:") ? name : pathToFileURL(path.join(folder, name)).href);
  return page;
}

/** Serves the folder, and the built npm package as /dist/. `requests` lists the paths that were asked for. */
async function serve(context, headers = {}) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const file = path.join(url.startsWith("/dist/") ? PACKAGE : folder, url.replace(/\/$/, "/index.html"));
    try {
      const body = readFileSync(file);
      response.writeHead(200, { "content-type": types[path.extname(file)] ?? "text/plain", ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const stop = () => server.close().closeAllConnections();
  context.after(stop);
  return { address: `http://127.0.0.1:${server.address().port}`, requests, stop };
}

/** The rules that axe-core finds broken on a page, each with an element that breaks it. */
async function accessibilityFaults(page) {
  await page.evaluate(readFileSync(require.resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(() => window.axe.run());
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}

/** Takes over the next download of a page, and returns its text. */
async function downloaded(page, start) {
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => ((window.saved = blob.text()), create(blob));
    HTMLAnchorElement.prototype.click = () => {};
  });
  await start();
  return page.evaluate(() => window.saved);
}

/** Opens a page that has been made, in a new tab. Unless `rules` is set, it closes the rules if they show. */
async function visit(context, { screen = DESKTOP, rules = false, prepare } = {}) {
  const page = await openFile("page.html", screen, { context, prepare });
  const player = new Player(page, Boolean(screen.hasTouch));
  await (rules ? player.settle() : player.closeRules());
  return player;
}

/** Makes the page of a command, and opens it with nothing saved. The player is given the puzzles' records. */
async function open(command, options = {}) {
  gen(command, "-o page.html");
  const player = await visit(await browser.createBrowserContext(), options);
  player.records = jsonLines(gen(command, "-f jsonl"));
  return player;
}

module.exports = {
  DESKTOP,
  PHONE,
  PACKAGE,
  PHONE_ON_SIDE,
  accessibilityFaults,
  downloaded,
  folder,
  gen,
  isFirefox,
  jsonLines,
  open,
  openFile,
  serve,
  visit,
};
