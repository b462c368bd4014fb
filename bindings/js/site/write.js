// Chooses what of the puzzles is published, and writes the site's files.
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { ENVIRONMENT } from "../built/environment.js";
import { PipsmithError } from "../dist/pipsmith.js";

/** @import { Pipes, Pips } from "../dist/pipsmith.js" */

/** The fields that are published. Any other could hold a seed, a solution, or an editor's notes on later days. */
const PUBLISHED_FIELDS = [
  ...["schema", "kind", "id", "name", "comment", "date", "slot", "dominoes", "regions"],
  ...["grid", "width", "height", "wrap", "tiles", "walls", "source", "columns"],
];
/** The player's limit. */
const MAX_SIDE = 100;
const GENERATOR_TAG = '<meta name="generator" content="pipsmith-site" />';

export class SiteError extends Error {}

/** A puzzle's true level and effort. One with several solutions has none, and gets a warning. @param {Pipes | Pips} puzzle */
function gradeOf(puzzle) {
  try {
    const { level, effort } = puzzle.grade();
    return { level, effort };
  } catch (error) {
    if (!(error instanceof PipsmithError)) throw error;
    const problem = `the puzzle ${puzzle.id} of ${puzzle.date}: ${error.message}`;
    if (error.kind === "unsolvable") throw new SiteError(problem);
    console.warn(`warning: ${problem}`);
    return { level: null };
  }
}

/** The records of the puzzles up to a date. @param {(Pipes | Pips)[]} puzzles @param {string} until */
export function publishedRecords(puzzles, until) {
  const undated = puzzles.findIndex(({ date }) => !date);
  if (undated >= 0)
    throw new SiteError(
      `puzzle ${undated + 1} has no date; add dates with: gen convert FILE --from DATE -o dated.jsonl`,
    );
  const due = puzzles.filter(({ date }) => String(date) <= until);
  if (due.length === 0)
    throw new SiteError(`no puzzle is dated ${until} or earlier; --until sets the last day to publish`);
  return due.map((puzzle) => {
    const record = puzzle.toJSON();
    if (record.kind === "pipes" && Math.max(record.width, record.height) > MAX_SIDE)
      throw new SiteError(`the board of ${record.date} is too large to play: the limit is ${MAX_SIDE} a side`);
    const fields = Object.entries(record).filter(([name]) => PUBLISHED_FIELDS.includes(name));
    return { ...Object.fromEntries(fields), date: record.date, ...gradeOf(puzzle) };
  });
}

/** Fails if writing the site would replace another site, or publish an input. @param {string} folder @param {string[]} inputs */
function validateFolder(folder, inputs) {
  if (!existsSync(folder)) return;
  for (const input of inputs) {
    const path = relative(realpathSync(folder), realpathSync(input));
    if (path.split(sep)[0] !== ".." && !isAbsolute(path))
      throw new SiteError(
        `${input} is inside ${folder}, and would be published with its seeds and later days; move it`,
      );
  }
  const index = join(folder, "index.html");
  const isOurs = existsSync(index) && readFileSync(index, "utf8").includes(GENERATOR_TAG);
  const others = readdirSync(folder).filter((name) => !name.startsWith(".") && name !== "CNAME");
  if (!isOurs && others.length > 0)
    throw new SiteError(`${folder} has other files, such as ${others[0]}; choose a new folder`);
}

/** @param {string} text */
function escapeHtml(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * @param {string} folder
 * @param {object[]} records
 * @param {{title: string | undefined, lang: string, inputs: string[]}} options
 */
export function writeSite(folder, records, { title, lang, inputs }) {
  validateFolder(folder, inputs);
  const words = ENVIRONMENT.languages[lang];
  const name = title ?? words["site-title"];
  const shipped = (/** @type {string} */ path) => new URL(path, import.meta.url);
  /** @type {Record<string, string>} */
  const values = { lang, title: name, needs_script: words["needs-script"] };
  const icons = [192, 512].map((size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: "image/png" }));
  const colours = { background_color: "#ffffff", theme_color: "#0b69a3" };
  const files = {
    "index.html": readFileSync(shipped("site/index.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, key) =>
      escapeHtml(values[key]),
    ),
    "manifest.webmanifest": JSON.stringify({ name, lang, start_url: ".", display: "standalone", icons, ...colours }),
    "puzzles.jsonl": records.map((record) => `${JSON.stringify(record)}\n`).join(""),
  };
  mkdirSync(folder, { recursive: true });
  // The folder may be served while it is written, so each of these files is replaced at once.
  for (const [file, text] of Object.entries(files)) {
    writeFileSync(join(folder, `.${file}.new`), text);
    renameSync(join(folder, `.${file}.new`), join(folder, file));
  }
  for (const file of readdirSync(shipped("site")).filter((file) => !(file in files)))
    cpSync(shipped(`site/${file}`), join(folder, file));
  for (const file of ["pipsmith.js", "player-worker.js"]) cpSync(shipped(file), join(folder, file));
}
