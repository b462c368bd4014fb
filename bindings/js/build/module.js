// Compiles the WebAssembly module into built/, with its glue, and as deflated text that a script can hold.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const here = fileURLToPath(new URL("..", import.meta.url));
const built = join(here, "built");
const work = join(process.env.CARGO_TARGET_DIR ?? join(here, "../target"), "js");

/**
 * @param {string} program
 * @param {string[]} words
 */
const succeeds = (program, words) => spawnSync(program, words, { stdio: "ignore" }).status === 0;

function hasTarget() {
  const asked = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  return asked.status === 0 && existsSync(asked.stdout.trim());
}

/** Puts a toolchain with the target on the path: the user's own if rustup can add it, or else conda-forge's. */
function findToolchain() {
  const prefix = join(work, "toolchain");
  if (hasTarget()) return;
  if (!existsSync(prefix)) {
    if (succeeds("rustup", ["target", "add", TARGET])) return;
    console.log(`rustup cannot add ${TARGET}, so Rust ${CONDA_RUST} comes from conda-forge, into ${prefix}`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    if (!succeeds("micromamba", ["create", "--yes", "--prefix", prefix, "--channel", "conda-forge", ...packages])) {
      throw new Error(`the build needs Rust with the target ${TARGET}, and neither rustup nor micromamba gave it`);
    }
  }
  process.env.PATH = join(prefix, "bin") + delimiter + process.env.PATH;
}

/**
 * @param {string} command
 * @param {string[]} words
 */
function cargo(command, words) {
  execFileSync("cargo", [command, "--locked", "--target-dir", work, ...words], { cwd: here, stdio: "inherit" });
}

findToolchain();
const vectors = `target.${TARGET}.rustflags = ["-Ctarget-feature=+simd128"]`;
cargo("build", ["--package", "pipsmith-js", "--profile", "wasm", "--target", TARGET, "--config", vectors]);
cargo("run", ["--package", "pipsmith-js-glue", "--", join(work, TARGET, "wasm/pipsmith_js.wasm"), built]);

const deflated = deflateRawSync(readFileSync(join(built, "engine_bg.wasm")), { level: 9 });
writeFileSync(join(built, "deflated.js"), `export default "${deflated.toString("base64")}";\n`);
writeFileSync(join(built, "deflated.d.ts"), "declare const text: string;\nexport default text;\n");
