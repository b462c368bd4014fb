// Turns drafts into the text of a file. The fields that a draft's record had when it was opened are saved too.
/** @import { Format, PuzzleRecord } from "../dist/pipsmith.js" */
/** @import { Draft, PipsDraft } from "./draft.js" */
import { PipsmithError, Puzzle, write } from "../dist/pipsmith.js";
import { GENERATOR_FIELDS, draftToText, isUnedited, omitFields, withoutStaleFields } from "./draft.js";

/** The time limit for checking or grading one puzzle, so that a hard puzzle cannot block saving. */
const TIMEOUT_SECONDS = 20;
const IGNORE_WARNINGS = { onWarning() {} };
/** @type {Format[]} */
const FORMATS_WITHOUT_LEVEL = ["pips-text", "nyt", "nyt-day"];
/** What a warning says of one puzzle, and of several. @type {Record<string, [string, string]>} */
const WARNINGS = {
  rounded: [
    "has a number too long for a browser, which rounds it; put it in quotes",
    "have a number too long for a browser, which rounds it; put it in quotes",
  ],
  none: ["has no solution", "have no solution"],
  multiple: ["has more than one solution", "have more than one solution"],
  unknown: ["is not known to have one solution", "are not known to have one solution"],
  repeat: ["is a repeat of an earlier puzzle", "are repeats of earlier puzzles"],
};
/** The most puzzles that one warning names, so that a file of many does not flood the dialog. */
const MAX_PUZZLES_NAMED = 5;

/** @param {Draft} draft */
const recordOf = (draft) => (draft.kind === "pipes" ? draft.record : draft.source?.record);

/**
 * The fields that a draft has from its day. A puzzle that is read from a day has its constructors as its comment too.
 * @param {PipsDraft} draft
 */
function dayFields({ day, source }) {
  if (!day) return {};
  const { comment, constructors } = source?.record ?? {};
  const credits = { editor: day.editor, constructors: day.constructors };
  return {
    ...day,
    ...credits,
    comment: comment !== undefined && comment === constructors ? day.constructors : comment,
  };
}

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
  const fields = JSON.stringify({ ...keptFields, ...dayFields(draft), id: isEdited ? record?.id : undefined });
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
  if (unedited && format !== "pips-text") return puzzleFromRecord({ ...unedited, ...dayFields(draft) }, withSolution);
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
  return { verdict, puzzle: draft.name ? puzzle.named(draft.name) : puzzle };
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
 * A warning for each kind of problem, with the number of puzzles that have it. It names the first few, and those that
 * the desk has changed come first.
 * @param {Draft[]} drafts
 * @param {{ verdict: string, puzzle: Puzzle }[]} prepared
 */
function collectWarnings(drafts, prepared) {
  const ids = prepared.map(({ puzzle }) => puzzle.id);
  const puzzles = drafts.map((draft, nth) => ({
    name: draft.name || `puzzle ${nth + 1}`,
    isChanged: !isUnedited(draft),
    problems: [
      prepared[nth].verdict,
      ids.indexOf(ids[nth]) < nth ? "repeat" : "",
      hasRoundedNumber(recordOf(draft)) ? "rounded" : "",
    ],
  }));
  puzzles.sort((a, b) => Number(b.isChanged) - Number(a.isChanged));
  return Object.entries(WARNINGS).flatMap(([problem, [ofOne, ofSeveral]]) => {
    const names = puzzles.filter(({ problems }) => problems.includes(problem)).map(({ name }) => name);
    if (names.length <= 1) return names.map((name) => `${drafts.length > 1 ? name : "it"} ${ofOne}`);
    const more = names.length > MAX_PUZZLES_NAMED ? ` and ${names.length - MAX_PUZZLES_NAMED} more` : "";
    return [
      `${names.length} of the ${drafts.length} puzzles ${ofSeveral}: ${names.slice(0, MAX_PUZZLES_NAMED).join(", ")}${more}`,
    ];
  });
}

/**
 * Numbers the puzzles that have no Times' id, after the highest id in the file. The library would number a generated
 * puzzle by its index in its batch, which at the desk is always the same.
 * @param {Puzzle[]} puzzles
 */
function withTimesIds(puzzles) {
  let lastId = puzzles.reduce((highest, puzzle) => Math.max(highest, puzzle.toJSON().times_id ?? 0), 0);
  return puzzles.map((puzzle) => {
    const record = puzzle.toJSON();
    if (record.times_id !== undefined) return puzzle;
    return new Puzzle({ ...record, times_id: ++lastId, backend_id: record.backend_id ?? puzzle.id }, IGNORE_WARNINGS);
  });
}

/** @param {{ drafts: Draft[], format: Format, solutions: boolean }} args */
export function save({ drafts, format, solutions }) {
  const prepared = drafts.map((draft) => prepareForSaving(draft, format, solutions));
  const puzzles = prepared.map(({ puzzle }) => puzzle);
  return {
    text: write(format === "nyt-day" ? withTimesIds(puzzles) : puzzles, format, { solutions, ...IGNORE_WARNINGS }),
    warnings: collectWarnings(drafts, prepared),
  };
}
