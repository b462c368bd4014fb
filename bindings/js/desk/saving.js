// Turns drafts into the text of a file. The fields that a draft's record had when it was opened are saved too.
/** @import { Format, PuzzleRecord } from "../dist/pipsmith.js" */
/** @import { Draft, PipsDraft } from "./draft.js" */
import { PipsmithError, Puzzle, write } from "../dist/pipsmith.js";
import { GENERATOR_FIELDS, draftToText, omitFields, withoutStaleFields } from "./draft.js";

/** The time limit for checking or grading one puzzle, so that a hard puzzle cannot block saving. */
const TIMEOUT_SECONDS = 20;
const IGNORE_WARNINGS = { onWarning() {} };
/** @type {Format[]} */
const FORMATS_WITHOUT_LEVEL = ["pips-text", "nyt", "nyt-day"];
/** @type {Record<string, string>} */
const VERDICT_WARNINGS = {
  multiple: "has more than one solution",
  none: "has no solution",
  unknown: "is not known to have one solution",
};

/** @param {Draft} draft */
const recordOf = (draft) => (draft.kind === "pipes" ? draft.record : draft.source?.record);

/** @param {Draft} draft */
const isUnedited = (draft) => draft.kind === "pips" && draft.source?.text === draftToText(draft);

/**
 * Without the solution, the generator's fields are dropped too, because the seed would give the solution away.
 * @param {PuzzleRecord} record
 * @param {boolean} withSolution
 */
const puzzleFromRecord = (record, withSolution) =>
  new Puzzle(omitFields(record, withSolution ? ["name"] : ["name", "solution", ...GENERATOR_FIELDS]), IGNORE_WARNINGS);

/**
 * Builds the puzzle from Pips text, which keeps the setter's region letters. A comment in the text carries the record's
 * other fields.
 * @param {PipsDraft} draft
 * @param {boolean} withSolution
 * @param {boolean} isEdited
 */
function puzzleFromText(draft, withSolution, isEdited) {
  const record = draft.source?.record;
  const keptFields =
    record && omitFields(withoutStaleFields(record), ["schema", "kind", "name", "dominoes", "regions"]);
  // Pass the old id of an edited board: an id that no longer matches the board gets the puzzle a new backendId.
  const fields = JSON.stringify({ ...keptFields, id: isEdited ? record?.id : undefined });
  return new Puzzle(
    `# fields: ${fields}\n${draftToText(withSolution ? draft : { ...draft, solution: null })}`,
    IGNORE_WARNINGS,
  );
}

/**
 * @param {Draft} draft
 * @param {Format} format
 * @param {boolean} withSolution
 */
function puzzleOf(draft, format, withSolution) {
  if (draft.kind === "pipes") return puzzleFromRecord(draft.record, withSolution);
  const unedited = isUnedited(draft) ? recordOf(draft) : null;
  if (unedited && format !== "pips-text") return puzzleFromRecord(unedited, withSolution);
  return puzzleFromText(draft, withSolution, !unedited);
}

/** @param {Puzzle} puzzle */
function withGrade(puzzle) {
  try {
    const { level, score, effort } = puzzle.grade({ timeout: TIMEOUT_SECONDS });
    return new Puzzle({ ...puzzle.toJSON(), level, score, effort }, IGNORE_WARNINGS);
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
function prepareForSaving(draft, format, withSolution) {
  let puzzle = puzzleOf(draft, format, withSolution);
  const { verdict, solutions, stored_solution_valid: isSolved } = puzzle.check({ timeout: TIMEOUT_SECONDS });
  if (withSolution && !isSolved) puzzle = solutions[0] ?? puzzleOf(draft, format, false);
  if (verdict === "unique" && !FORMATS_WITHOUT_LEVEL.includes(format)) puzzle = withGrade(puzzle);
  return { verdict, puzzle: draft.name ? puzzle.named(draft.name) : puzzle, openedDate: recordOf(draft)?.date };
}

/**
 * Naming a puzzle with another date moves it to that date. This moves the other puzzles of its day too, so that the day
 * stays complete.
 * @param {ReturnType<typeof prepareForSaving>[]} prepared
 */
function keepDaysTogether(prepared) {
  const redated = prepared.filter(({ puzzle, openedDate }) => openedDate && puzzle.date !== openedDate);
  const newDates = new Map(redated.map(({ puzzle, openedDate }) => [openedDate, puzzle.date]));
  return prepared.map(({ puzzle, openedDate }) => {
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
 * The warnings to show before saving. The dialog cuts a long list short, so puzzles that the desk has changed come
 * first.
 * @param {Draft[]} drafts
 * @param {string[]} verdicts
 */
function collectWarnings(drafts, verdicts) {
  const named = drafts.map((draft, nth) => {
    return { draft, name: drafts.length > 1 ? `puzzle ${nth + 1}` : "it", verdict: verdicts[nth] };
  });
  const rounded = named.filter(({ draft }) => hasRoundedNumber(recordOf(draft)));
  const notUnique = named.filter(({ verdict }) => verdict !== "unique");
  notUnique.sort((a, b) => Number(isUnedited(a.draft)) - Number(isUnedited(b.draft)));
  return [
    ...rounded.map(({ name }) => `${name} has a number too long for a browser, which rounds it; put it in quotes`),
    ...notUnique.map(({ name, verdict }) => `${name} ${VERDICT_WARNINGS[verdict]}`),
  ];
}

/** @param {{ drafts: Draft[], format: Format, solutions: boolean }} args */
export function save({ drafts, format, solutions }) {
  const prepared = drafts.map((draft) => prepareForSaving(draft, format, solutions));
  const verdicts = prepared.map(({ verdict }) => verdict);
  const text = write(keepDaysTogether(prepared), format, { solutions, ...IGNORE_WARNINGS });
  return { text, warnings: collectWarnings(drafts, verdicts) };
}
