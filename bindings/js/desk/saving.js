// Turns drafts into the text of a file. Whatever their records said when they were opened is saved with them.
/** @import { Format, PuzzleRecord } from "../dist/pipsmith.js" */
/** @import { Draft, PipsDraft } from "./draft.js" */
import { PipsmithError, Puzzle, write } from "../dist/pipsmith.js";
import { ORIGIN, asText, forEditing, without } from "./draft.js";

/** The seconds that checking or grading one puzzle may take. */
const TIMEOUT = 20;
const QUIET = { onWarning() {} };
/** @type {Format[]} */
const FORMATS_WITHOUT_LEVEL = ["pips-text", "nyt", "nyt-day"];
/** @type {Record<string, string>} */
const FLAWS = {
  multiple: "has more than one solution",
  none: "has no solution",
  unknown: "is not known to have one solution",
};

/** @param {Draft} draft */
const recordOf = (draft) => (draft.kind === "pipes" ? draft.record : draft.source?.record);

/** @param {Draft} draft */
const isUnedited = (draft) => draft.kind === "pips" && draft.source?.text === asText(draft);

/**
 * The seed goes with the solution, since it would give that away.
 * @param {PuzzleRecord} record
 * @param {boolean} withSolution
 */
const fromRecord = (record, withSolution) =>
  new Puzzle(without(record, withSolution ? ["name"] : ["name", "solution", ...ORIGIN]), QUIET);

/**
 * Through Pips text, which keeps the setter's letters. A comment carries the other fields of its record.
 * @param {PipsDraft} draft
 * @param {boolean} withSolution
 * @param {boolean} isEdited
 */
function fromText(draft, withSolution, isEdited) {
  const record = draft.source?.record;
  const kept = record && without(forEditing(record), ["schema", "kind", "name", "dominoes", "regions"]);
  // An id that is no longer the board's gets the puzzle a new backendId.
  const fields = JSON.stringify({ ...kept, id: isEdited ? record?.id : undefined });
  return new Puzzle(`# fields: ${fields}\n${asText(withSolution ? draft : { ...draft, solution: null })}`, QUIET);
}

/**
 * @param {Draft} draft
 * @param {Format} format
 * @param {boolean} withSolution
 */
function puzzleOf(draft, format, withSolution) {
  if (draft.kind === "pipes") return fromRecord(draft.record, withSolution);
  const unedited = isUnedited(draft) ? recordOf(draft) : null;
  if (unedited && format !== "pips-text") return fromRecord(unedited, withSolution);
  return fromText(draft, withSolution, !unedited);
}

/** @param {Puzzle} puzzle */
function withGrade(puzzle) {
  try {
    const { level, score, effort } = puzzle.grade({ timeout: TIMEOUT });
    return new Puzzle({ ...puzzle.toJSON(), level, score, effort }, QUIET);
  } catch (error) {
    if (error instanceof PipsmithError && error.kind === "out-of-budget") return puzzle;
    throw error;
  }
}

/**
 * @param {Draft} draft
 * @param {Format} format
 * @param {boolean} withSolution
 */
function finish(draft, format, withSolution) {
  let puzzle = puzzleOf(draft, format, withSolution);
  const { verdict, solutions, stored_solution_valid: isSolved } = puzzle.check({ timeout: TIMEOUT });
  if (withSolution && !isSolved) puzzle = solutions[0] ?? puzzleOf(draft, format, false);
  if (verdict === "unique" && !FORMATS_WITHOUT_LEVEL.includes(format)) puzzle = withGrade(puzzle);
  return { verdict, puzzle: draft.name ? puzzle.named(draft.name) : puzzle, openedDate: recordOf(draft)?.date };
}

/**
 * A name with another date moves its puzzle. The other puzzles of that day go with it, so that the day stays whole.
 * @param {ReturnType<typeof finish>[]} finished
 */
function withDaysWhole(finished) {
  const moved = finished.filter(({ puzzle, openedDate }) => openedDate && puzzle.date !== openedDate);
  const newDates = new Map(moved.map(({ puzzle, openedDate }) => [openedDate, puzzle.date]));
  return finished.map(({ puzzle, openedDate }) => {
    const record = puzzle.toJSON();
    const date = puzzle.date === openedDate && newDates.get(openedDate);
    return date && record.kind === "pips" && record.slot ? puzzle.named(`${date}/${record.slot}`) : puzzle;
  });
}

/**
 * Whether a value holds a whole number so large that reading it in a browser may have rounded it.
 * @param {unknown} value
 * @returns {boolean}
 */
function hasRoundedNumber(value) {
  if (typeof value === "object") return Object.values(value ?? {}).some(hasRoundedNumber);
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

/**
 * What the setter should know before saving. A long list is cut short, so what the desk has changed comes first.
 * @param {Draft[]} drafts
 * @param {string[]} verdicts
 */
function warningsOf(drafts, verdicts) {
  const named = drafts.map((draft, nth) => {
    return { draft, name: drafts.length > 1 ? `puzzle ${nth + 1}` : "it", verdict: verdicts[nth] };
  });
  const rounded = named.filter(({ draft }) => hasRoundedNumber(recordOf(draft)));
  const flawed = named.filter(({ verdict }) => verdict !== "unique");
  flawed.sort((a, b) => Number(isUnedited(a.draft)) - Number(isUnedited(b.draft)));
  return [
    ...rounded.map(({ name }) => `${name} has a number too long for a browser, which rounds it; put it in quotes`),
    ...flawed.map(({ name, verdict }) => `${name} ${FLAWS[verdict]}`),
  ];
}

/** @param {{ drafts: Draft[], format: Format, solutions: boolean }} given */
export function save({ drafts, format, solutions }) {
  const finished = drafts.map((draft) => finish(draft, format, solutions));
  const verdicts = finished.map(({ verdict }) => verdict);
  const text = write(withDaysWhole(finished), format, { solutions, ...QUIET });
  return { text, warnings: warningsOf(drafts, verdicts) };
}
