#!/usr/bin/env node
// `pipsmith-site`: writes a static site from dated puzzles.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { PipsmithError, read } from "../dist/pipsmith.js";
import { localDate } from "./web/dates.js";
import { publishedRecords, SiteError, writeSite } from "./write.js";

const USAGE = `Usage: pipsmith-site RECORDS... -o DIR [--until DATE] [--title TEXT] [--lang en|es]

Writes a static site with the puzzles of each day, an archive and endless play.

  RECORDS...      Files of dated puzzles, as from: gen pips --count 90 --from 2027-01-01 -o days.jsonl
  -o, --output    The folder to write. It must be new, empty, or a site that this command wrote.
  --until DATE    The last day to publish, such as 2027-01-31. The default is today.
  --title TEXT    The name of the site.
  --lang LANG     en, which is the default, or es.`;

const OPTIONS = /** @type {const} */ ({
  output: { type: "string", short: "o" },
  until: { type: "string", default: localDate() },
  title: { type: "string" },
  lang: { type: "string", default: "en" },
  help: { type: "boolean", short: "h" },
});

/** @param {string} file */
function readPuzzles(file) {
  try {
    const onWarning = (/** @type {string} */ message) => console.warn(`warning: ${file}: ${message}`);
    return read(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)), { onWarning });
  } catch (error) {
    throw new SiteError(`${file}: ${/** @type {Error} */ (error).message}`);
  }
}

function main() {
  const { values, positionals: files } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const { output, until, title, lang } = values;
  if (values.help) return console.log(USAGE);
  if (files.length === 0 || !output) throw new SiteError(`give a file of puzzles and a folder\n\n${USAGE}`);
  if (new Date(until).toJSON()?.slice(0, 10) !== until) throw new SiteError(`--until: write a date like 2027-01-31`);
  if (lang !== "en" && lang !== "es") throw new SiteError("--lang: use en or es");
  const puzzles = files.flatMap(readPuzzles);
  const records = publishedRecords(puzzles, until);
  writeSite(output, records, { title, lang, inputs: files });
  const days = new Set(records.map(({ date }) => date)).size;
  console.log(
    `${output}: puzzles to ${until}: ${records.length}, days: ${days}, left out as later: ${puzzles.length - records.length}`,
  );
}

try {
  main();
} catch (error) {
  // An error with a code is Node's, about an argument or a file.
  if (!(error instanceof SiteError || error instanceof PipsmithError || (error instanceof Error && "code" in error)))
    throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 2;
}
