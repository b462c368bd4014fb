// The package on a page and in its worker: with no bundler, and under Vite with no configuration.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { build, createServer } from "vite";
import { browse, gen, serve } from "./support.js";

const open = await browse();
const address = await serve();
const [record] = gen(["pips", "--difficulty", "hard", "--seed", 1]);

/** Writes an app whose page and worker each make that puzzle. The worker is asked before it has loaded. */
function writeApp(folder, source) {
  const opening = `import { pips } from "${source}";`;
  mkdirSync(folder);
  writeFileSync(`${folder}/index.html`, '<script type="module" src="./page.js"></script>');
  writeFileSync(`${folder}/worker.js`, `${opening} onmessage = ({ data }) => postMessage(pips(data).toJSON());`);
  writeFileSync(
    `${folder}/page.js`,
    `${opening}
    const options = { difficulty: "hard", seed: 1, timeout: 60 };
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.postMessage(options);
    worker.onmessage = ({ data }) => (window.made = [data, pips(options).toJSON()]);`,
  );
}

async function assertWorks(url) {
  const page = await open(url);
  assert.deepEqual(await (await page.waitForFunction(() => window.made)).jsonValue(), [record, record]);
}

test("with no bundler", async () => {
  writeApp("plain", "../node_modules/pipsmith/dist/pipsmith.js");
  await assertWorks(`${address}/plain/index.html`);
});

test("under Vite, served and built", async (context) => {
  writeApp("app", "pipsmith");
  const server = await createServer({ root: "app", logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  context.after(() => server.close());
  await server.listen();
  await assertWorks(server.resolvedUrls.local[0]);
  await build({ root: "app", base: "./", logLevel: "error" });
  await assertWorks(`${address}/app/dist/index.html`);
});
