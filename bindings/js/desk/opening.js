// Turns the text of a file into drafts, and finds its format. This runs in the worker.
/** @import { Format, InputFormat, Puzzle } from "../dist/pipsmith.js" */
/** @import { Draft } from "./draft.js" */
import { PipsmithError, read } from "../dist/pipsmith.js";
import { withKnownDays } from "./days.js";
import { draftFromRecord, draftToText } from "./draft.js";

/** The most puzzles in one opened file, so that they all fit in localStorage. */
const MAX_PUZZLES = 2000;
/** The time to see whether a board needs wrapping: short enough that the file opens at once. */
const WRAP_TIMEOUT_SECONDS = 0.4;
/** The formats other than JSON, in the order in which they are tried. @type {(InputFormat & Format)[]} */
const PLAIN_FORMATS = ["pips-text", "csv", "net", "task", "text"];

/**
 * @param {Puzzle} puzzle
 * @param {Draft} [previous] The draft that it replaces, whose name, day and record it keeps.
 * @returns {Draft}
 */
export function draftOf(puzzle, previous) {
  const record = puzzle.toJSON();
  if (record.kind === "pipes") return { kind: "pipes", name: previous?.name ?? record.name ?? "", record };
  const replaced = previous?.kind === "pips" ? previous : undefined;
  const draft = draftFromRecord(record, puzzle.labels(), replaced);
  return { ...draft, day: replaced?.day, source: replaced?.source ?? { record, text: draftToText(draft) } };
}

/**
 * The format in which to save a file again. The formats of JSON differ by their fields.
 * @param {string} text
 * @returns {Format | undefined}
 */
function formatOf(text) {
  /** @param {InputFormat} inputFormat */
  const readsAs = (inputFormat) => {
    try {
      return read(text, { inputFormat, onWarning() {} }).length > 0;
    } catch (error) {
      if (error instanceof PipsmithError) return false;
      throw error;
    }
  };
  /** @param {string} field */
  const has = (field) => text.includes(`"${field}"`);
  if (!/^\s*[[{]/.test(text)) return PLAIN_FORMATS.find(readsAs);
  if (has("schema")) return /^\s*\{.*\}\s*$/m.test(text.trimStart().split("\n", 1)[0]) ? "jsonl" : "json";
  if (has("printDate")) return "nyt-day";
  return has("regions") ? "nyt" : "hexapipes";
}

/** @param {{ text: string }} args */
export function open({ text }) {
  /** @type {string[]} */
  const warnings = [];
  let puzzles = read(text, { onWarning: (warning) => warnings.push(warning) });
  const [only] = puzzles.length === 1 ? puzzles : [];
  if (only?.kind === "pipes" && only.check({ timeout: WRAP_TIMEOUT_SECONDS }).may_need_wrap) {
    puzzles = read(text, { wrap: true, onWarning() {} });
    warnings.push(
      "its format does not say whether it wraps; it has no solution unless it does, so it was opened as wrapped",
    );
  }
  if (puzzles.length > MAX_PUZZLES)
    throw new Error(`it holds ${puzzles.length} puzzles, and the desk takes ${MAX_PUZZLES}`);
  return { drafts: withKnownDays(puzzles.map((puzzle) => draftOf(puzzle))), format: formatOf(text), warnings };
}
