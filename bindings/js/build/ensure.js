// Builds the package unless that has been done.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync(new URL("../dist/pipsmith.js", import.meta.url))) {
  execSync("npm run build", { stdio: "inherit" });
}
