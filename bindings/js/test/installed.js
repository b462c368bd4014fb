// Packs the built package, installs it in a project outside the checkout, and runs the tests there.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const here = resolve(import.meta.dirname, "..");
const checkout = resolve(here, "../..");
const project = mkdtempSync(join(tmpdir(), "pipsmith-"));
const npm = (cwd, ...words) => execFileSync("npm", [...words, "--loglevel=error"], { cwd, encoding: "utf8" }).trim();

writeFileSync(join(project, "package.json"), '{ "type": "module" }');
const tarball = npm(here, "pack", "--ignore-scripts", "--pack-destination", project);
npm(project, "install", "--offline", "--no-audit", join(project, tarball));
for (const tool of ["playwright-core", "typescript", "vite"]) {
  symlinkSync(join(here, "node_modules", tool), join(project, "node_modules", tool));
}
cpSync(import.meta.dirname, project, { recursive: true });

const wanted = process.argv.slice(2);
const files = wanted.length ? wanted : readdirSync(project).filter((name) => name.endsWith(".test.js"));
const env = { GEN: join(checkout, "target/debug/gen"), ...process.env, CHECKOUT: checkout };
const { status } = spawnSync("node", ["--test", "--test-reporter=spec", ...files], {
  cwd: project,
  env,
  stdio: "inherit",
});
rmSync(project, { recursive: true });
process.exitCode = status ?? 1;
