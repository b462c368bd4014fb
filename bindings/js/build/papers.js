// Puts the project's licences in the package, and the pages of the manual that its users need.
import { cpSync } from "node:fs";

const pages = [
  "javascript.md",
  "playing.md",
  "embedding.md",
  "games.md",
  "formats.md",
  "hints.md",
  "commands.md",
  "proofs.md",
  "training.md",
];
for (const name of ["LICENSE-APACHE", "LICENSE-MIT", ...pages.map((page) => `docs/${page}`)]) {
  cpSync(new URL(`../../../${name}`, import.meta.url), new URL(`../dist/${name}`, import.meta.url));
}
