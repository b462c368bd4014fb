// The .desk.json format, for drafts that are not puzzles yet, which no format of the package can hold. Only the desk
// opens this format.
/** @import { Format } from "../dist/pipsmith.js" */
/** @import { Draft, PipsDraft } from "./draft.js" */
import { SLOTS, withKnownDays } from "./days.js";
import { FREE } from "./draft.js";

/** If the format changes, raise this number, and keep reading the earlier versions. */
const FORMAT_VERSION = 1;
const FILE_SIGNATURE = /^\s*\{\s*"pipsmith_desk"/;
/** The most squares a side that a file's paper may have. No board that the desk opens needs more. */
const MAX_PAPER_SIDE = 300;
const MAX_FACE = 9;
const CLUE_TYPES = ["sum", "less", "greater", "equals", "unequal"];

/**
 * @param {Draft[]} drafts
 * @param {Format} [format] The format that they were opened in.
 */
export const writeUnfinished = (drafts, format) =>
  `${JSON.stringify({ pipsmith_desk: FORMAT_VERSION, drafts, format })}\n`;

/** @param {string} text */
export const isUnfinished = (text) => FILE_SIGNATURE.test(text);

/**
 * @param {number[]} pair
 * @param {number[]} limits
 */
const isPairUpTo = (pair, limits) =>
  pair.length === 2 && pair.every((value, nth) => Number.isInteger(value) && value >= 0 && value <= limits[nth]);

/** @param {PipsDraft} draft */
function isValidPipsDraft({ size, cells, clues, tray, solution, day }) {
  /** @param {number[]} cell */
  const isOnPaper = (cell) => isPairUpTo(cell, [size[0] - 1, size[1] - 1]);
  return (
    (!day || (/^\d{4}-\d\d-\d\d$/.test(day.date) && SLOTS.includes(day.slot))) &&
    isPairUpTo(size, [MAX_PAPER_SIDE, MAX_PAPER_SIDE]) &&
    Object.keys(cells).every((key) => isOnPaper(key.split(",").map(Number))) &&
    Object.values(cells).every((letter) => letter === FREE || Object.hasOwn(clues, letter)) &&
    Object.values(clues).every(({ type, target }) => CLUE_TYPES.includes(type) && Number.isInteger(target)) &&
    tray.every((domino) => isPairUpTo(domino, [MAX_FACE, MAX_FACE])) &&
    (solution ?? []).every((halves) => halves.length === 2 && halves.every(isOnPaper))
  );
}

/**
 * @param {string} text
 * @returns {{ drafts: Draft[], format?: Format }}
 */
export function readUnfinished(text) {
  try {
    /** @type {{ pipsmith_desk: number, drafts: Draft[], format?: Format }} */
    const { pipsmith_desk: version, drafts, format } = JSON.parse(text);
    const isDraft = (/** @type {Draft} */ draft) =>
      typeof draft.name === "string" &&
      (draft.kind === "pipes" ? draft.record.kind === "pipes" : draft.kind === "pips" && isValidPipsDraft(draft));
    if (version === FORMAT_VERSION && drafts.every(isDraft)) return { drafts: withKnownDays(drafts), format };
  } catch {
    // Bad JSON and missing fields both get the error below.
  }
  throw new Error("it is unfinished work from the desk, but is damaged, or from a later release");
}
