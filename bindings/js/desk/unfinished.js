// A file for work that is not a puzzle yet, which no format of the package can hold. Only the desk opens it.
/** @import { Draft, PipsDraft } from "./draft.js" */
import { FREE } from "./draft.js";

/** A later form of the file gets another number, and must read this one. */
const FORM = 1;
const START = /^\s*\{\s*"pipsmith_desk"/;
/** No board that the desk opens needs more paper. */
const LONGEST_SIDE = 300;
const HIGHEST_FACE = 9;
const CLUE_TYPES = ["sum", "less", "greater", "equals", "unequal"];

/** @param {Draft[]} drafts */
export function writeUnfinished(drafts) {
  return `${JSON.stringify({ pipsmith_desk: FORM, drafts: drafts.map((draft) => ({ ...draft, place: undefined })) })}\n`;
}

/** @param {string} text */
export const isUnfinished = (text) => START.test(text);

/**
 * @param {number[]} pair
 * @param {number[]} most
 */
const isPairUpTo = (pair, most) =>
  pair.length === 2 && pair.every((value, nth) => Number.isInteger(value) && value >= 0 && value <= most[nth]);

/** @param {PipsDraft} draft */
function isSound({ size, cells, clues, tray, solution }) {
  /** @param {number[]} cell */
  const isOnPaper = (cell) => isPairUpTo(cell, [size[0] - 1, size[1] - 1]);
  return (
    isPairUpTo(size, [LONGEST_SIDE, LONGEST_SIDE]) &&
    Object.keys(cells).every((key) => isOnPaper(key.split(",").map(Number))) &&
    Object.values(cells).every((letter) => letter === FREE || Object.hasOwn(clues, letter)) &&
    Object.values(clues).every(({ type, target }) => CLUE_TYPES.includes(type) && Number.isInteger(target)) &&
    tray.every((domino) => isPairUpTo(domino, [HIGHEST_FACE, HIGHEST_FACE])) &&
    (solution ?? []).every((halves) => halves.length === 2 && halves.every(isOnPaper))
  );
}

/**
 * @param {string} text
 * @returns {Draft[]}
 */
export function readUnfinished(text) {
  try {
    /** @type {{ pipsmith_desk: number, drafts: Draft[] }} */
    const { pipsmith_desk: form, drafts } = JSON.parse(text);
    const isDraft = (/** @type {Draft} */ draft) =>
      typeof draft.name === "string" &&
      (draft.kind === "pipes" ? draft.record.kind === "pipes" : draft.kind === "pips" && isSound(draft));
    if (form === FORM && drafts.every(isDraft)) return drafts;
  } catch {
    // Whatever is missing, the advice is the same.
  }
  throw new Error("it is unfinished work from the desk, but is damaged, or from a later release");
}
