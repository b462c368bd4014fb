// Puts the project's licences and its manual in the package. The pages link to each other, so all of them go in.
import { cpSync } from "node:fs";

for (const name of ["LICENSE-APACHE", "LICENSE-MIT", "CHANGELOG.md", "docs"]) {
  cpSync(new URL(`../../../${name}`, import.meta.url), new URL(`../dist/${name}`, import.meta.url), {
    recursive: true,
  });
}
