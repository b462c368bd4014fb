// Bundles the package's scripts into dist/. Each is one file, which a page can import with no bundler of its own.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { initSync, run } from "../built/engine.js";

const BANNER = "/*! pipsmith, MIT or Apache-2.0. It includes lzma-rust2, Apache-2.0. */";
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** Writes a module with one constant. @param {string} file @param {string} name @param {string} type @param {string} value */
function writeConstant(file, name, type, value) {
  writeFileSync(`built/${file}.js`, `export const ${name} = ${value};\n`);
  writeFileSync(`built/${file}.d.ts`, `export const ${name}: ${type};\n`);
}

/** The script of a page's worker. The package has the engine already, and adds it when it writes a page. */
async function pageWorker() {
  const modules = "export const { ENGINE, UNPACKER } = globalThis.MODULES;";
  const leaveOutEngine = {
    name: "leave-out-engine",
    resolveId: (/** @type {string} */ id) =>
      id.endsWith("dist/pipsmith.js") ? `${process.cwd()}/lib/pipsmith.ts` : null,
    load: (/** @type {string} */ id) => (/built[\\/]modules\.js$/.test(id) ? modules : null),
  };
  writeConstant("worker", "WORKER", "string", '""');
  const options = { input: "player/worker.js", plugins: [leaveOutEngine] };
  return (await build({ ...options, write: false, output: { format: "iife", minify: true } })).output[0].code;
}

/** Bundles a script that imports the package's main file from beside itself. @param {string} input @param {string} file */
function bundleBesidePackage(input, file) {
  const external = {
    name: "external",
    resolveId: (/** @type {string} */ id) =>
      id.endsWith("dist/pipsmith.js") ? { id: "./pipsmith.js", external: true } : null,
  };
  return build({ input, plugins: [external], external: /^node:/, output: { file } });
}

rmSync("dist", { recursive: true, force: true });
initSync({ module: readFileSync("built/engine_bg.wasm") });
writeConstant("environment", "ENVIRONMENT", "Environment", run("player_environment", "{}", [], "")[0]);
writeConstant("worker", "WORKER", "string", JSON.stringify(await pageWorker()));

await build({ input: "lib/pipsmith.ts", output: { file: "dist/pipsmith.js", banner: BANNER } });
await build({ input: "player/player.js", output: { file: "dist/player.js", minify: true } });
await bundleBesidePackage("player/worker.js", "dist/player-worker.js");
cpSync("player/public.d.ts", "dist/player.d.ts");

await bundleBesidePackage("site/command.js", "dist/pipsmith-site.js");
await build({ input: "site/web/site.js", output: { file: "dist/site/site.js", minify: true } });
cpSync("site/static", "dist/site", { recursive: true });
