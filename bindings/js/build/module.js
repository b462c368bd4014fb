// Compiles the WebAssembly modules into built/, with their glue, and as text that a script can hold.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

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
 * @param {NodeJS.ProcessEnv} [env]
 */
function cargo(command, words, env) {
  execFileSync("cargo", [command, "--locked", "--target-dir", work, ...words], { cwd: here, stdio: "inherit", env });
}

findToolchain();
// The module names its source files, which must not give away the folders of whoever built it.
const folders = [resolve(here, "../.."), process.env.CARGO_HOME ?? join(homedir(), ".cargo")];
const rustflags = ["-Ctarget-feature=+simd128", ...folders.map((folder) => `--remap-path-prefix=${folder}=`)];
// Cargo takes its flags from one source alone, and this variable outranks RUSTFLAGS and every configuration file.
const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: rustflags.join("\x1f") };
const packages = ["--package", "pipsmith-js", "--package", "pipsmith-js-unpack"];
cargo("build", [...packages, "--profile", "wasm", "--target", TARGET], env);
cargo("run", ["--package", "pipsmith-js-glue", "--", join(work, TARGET, "wasm"), built]);

const modules = Object.entries({ ENGINE: "engine.lzma", UNPACKER: "unpack_bg.wasm" });
const constants = modules.map(
  ([name, file]) => `export const ${name} = "${readFileSync(join(built, file), "base64")}";\n`,
);
writeFileSync(join(built, "modules.js"), constants.join(""));
writeFileSync(join(built, "modules.d.ts"), modules.map(([name]) => `export const ${name}: string;\n`).join(""));
