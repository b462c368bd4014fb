import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** The records that gen writes. */
export function gen(words, input = "") {
  const command = [...words.map(String), "--format", "jsonl"];
  const { stdout, stderr } = spawnSync(process.env.GEN, command, { input, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.ok(stdout, stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Serves the project's files as they are, and returns their address. */
export async function serve() {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer(({ url }, response) => {
    readFile(join(".", url)).then(
      (file) => response.writeHead(200, { "content-type": types[extname(url)] }).end(file),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

/** Starts Chromium, and returns a way to open a page in a fresh profile. */
export async function browse() {
  const found = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? found() });
  after(() => browser.close());
  return async (address, options = {}) => {
    const page = await (await browser.newContext(options)).newPage();
    page.on("pageerror", (error) => assert.fail(error));
    await page.goto(address);
    return page;
  };
}
