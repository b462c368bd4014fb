// The web worker. Every call to the package is made here, so that solving never blocks the page.
/** @import { Cell, Check, Domino, Level, Obstacle, PipsRecord, Placement } from "../dist/pipsmith.js" */
/** @import { Draft, PipsDraft } from "./draft.js" */
import { PipsmithError, Puzzle, pips, read } from "../dist/pipsmith.js";
import { FREE, cellsOf, draftFromRecord, draftToText, textRows, withCellsAssigned, withTray } from "./draft.js";
import { save } from "./saving.js";

/**
 * What is known about a draft so far. The `analyze` job sends these fields a few at a time.
 * @typedef {object} Analysis
 * @property {string} [verdict]
 * @property {string | null} [reason]
 * @property {Obstacle | null} [obstacle] The reason for having no solution, as data.
 * @property {string[]} [warnings]
 * @property {Cell[]} [ambiguous]
 * @property {boolean} [isAmbiguityExact]
 * @property {Placement[][]} [solutions]
 * @property {Pictures} [pictures]
 * @property {bigint} [count]
 * @property {boolean} [isCountExact]
 * @property {{ level: Level, effort: number } | null} [grade] Null if the time ran out.
 */

/**
 * SVG pictures of a Pipes board, keyed by the values of the Show menu: "none" for the unsolved board, and "0" and "1"
 * for the solutions that were found.
 * @typedef {Record<string, string | undefined>} Pictures
 */

/** The time limit for a first attempt: short enough that a result appears soon after each edit. */
const QUICK_TIMEOUT_SECONDS = 0.4;
/** The time limit for generating, grading and second attempts: long, so that hard puzzles get an answer too. */
const FULL_TIMEOUT_SECONDS = 20;
/** The most fixes to suggest for a Pips puzzle: enough to choose from, in a list that is quick to compare. */
const MAX_FIXES = 4;
/** The most puzzles in one opened file, so that they all fit in localStorage. */
const MAX_PUZZLES = 2000;
/** The longest side, in cells, of a Pipes board that is drawn. A larger picture is unreadable, and takes megabytes. */
const MAX_PICTURE_SIDE = 100;

/** @param {unknown} error */
const isOutOfTime = (error) => error instanceof PipsmithError && error.kind === "out-of-budget";

/** @param {Draft} draft */
function puzzleOf(draft, warnings = /** @type {string[]} */ ([])) {
  return new Puzzle(draftToText(draft), { onWarning: (_, { reason }) => warnings.push(reason) });
}

/**
 * @param {Puzzle} puzzle
 * @param {Draft} [previous]
 * @returns {Draft}
 */
function draftOf(puzzle, previous) {
  const record = puzzle.toJSON();
  const place = previous?.place;
  if (record.kind === "pipes") return { kind: "pipes", name: previous?.name ?? record.name ?? "", place, record };
  const replaced = previous?.kind === "pips" ? previous : undefined;
  const draft = draftFromRecord(record, puzzle.labels(), replaced);
  return { ...draft, place, source: replaced?.source ?? { record, text: draftToText(draft) } };
}

/**
 * The solutions to show. The stored solution comes first if it is valid, so that an edit does not switch the shown
 * solution.
 * @param {PipsRecord} record
 * @param {Check} check
 */
function solutionsOf({ dominoes, solution: stored }, check) {
  const found = check.solutions.map((solved) => /** @type {Placement[]} */ (solved.solution));
  if (!stored || !check.stored_solution_valid) return found;
  /** @param {Placement[]} solution */
  const solutionKey = (solution) =>
    solution
      .map((cells, nth) => cells.map((cell, half) => `${cell}:${dominoes[nth][half]}`).sort())
      .sort()
      .join();
  return [stored, ...found.filter((other) => solutionKey(other) !== solutionKey(stored))];
}

/**
 * @param {Puzzle} puzzle
 * @param {Puzzle[]} solutions
 * @param {Cell[]} marked
 * @returns {Pictures}
 */
function picturesOf(puzzle, solutions, marked) {
  const record = puzzle.toJSON();
  if (record.kind === "pips" || Math.max(record.width, record.height) > MAX_PICTURE_SIDE) return {};
  const options = { marked, onWarning() {} };
  const [first, second] = solutions.map((solved) => solved.svg({ ...options, solved: true }));
  return { none: puzzle.svg(options), 0: first, 1: second };
}

/**
 * @param {Puzzle} puzzle
 * @param {number} timeout
 * @returns {Analysis}
 */
function checkPuzzle(puzzle, timeout) {
  const record = puzzle.toJSON();
  const check = puzzle.check({ timeout });
  return {
    verdict: check.verdict,
    reason: check.reason,
    obstacle: check.obstacle,
    ambiguous: check.ambiguous_cells,
    isAmbiguityExact: check.ambiguous_exact,
    solutions: record.kind === "pips" ? solutionsOf(record, check) : [],
    pictures: picturesOf(puzzle, check.solutions, check.ambiguous_cells),
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {number} timeout
 * @returns {Analysis}
 */
function countSolutions(puzzle, timeout) {
  try {
    return { count: puzzle.count({ timeout }), isCountExact: true };
  } catch (error) {
    if (!isOutOfTime(error)) throw error;
    const lowerBound = /** @type {PipsmithError} */ (error).at_least ?? 0n;
    return { count: lowerBound > 2n ? lowerBound : 2n, isCountExact: false };
  }
}

/** @param {Puzzle} puzzle */
function gradePuzzle(puzzle, timeout = FULL_TIMEOUT_SECONDS) {
  try {
    return puzzle.grade({ timeout });
  } catch (error) {
    if (!isOutOfTime(error)) throw error;
    return null;
  }
}

/**
 * The cells where the dominoes can lie another way and still give the stored solution's pip grid. No clue can tell such
 * solutions apart.
 * @param {PipsRecord} record
 */
function interchangeableCells({ dominoes, solution }) {
  if (!solution) return [];
  const regions = solution.flatMap((cells, nth) =>
    cells.map((cell, half) => ({ indices: [cell], type: /** @type {const} */ ("sum"), target: dominoes[nth][half] })),
  );
  return new Puzzle({ dominoes, regions }, { onWarning() {} }).check({ timeout: QUICK_TIMEOUT_SECONDS })
    .ambiguous_cells;
}

export const jobs = {
  /**
   * Checks the draft, and then grades it or counts its solutions. Reports each result when ready, quickest first.
   * @param {{ draft: Draft }} args
   * @param {(analysis: Analysis) => void} reportProgress
   */
  analyze({ draft }, reportProgress) {
    /** @type {string[]} */
    const warnings = [];
    const puzzle = puzzleOf(draft, warnings);
    let check = checkPuzzle(puzzle, QUICK_TIMEOUT_SECONDS);
    if (check.verdict === "unknown") check = checkPuzzle(puzzle, FULL_TIMEOUT_SECONDS);
    reportProgress({ ...check, warnings });
    if (check.verdict === "unique") reportProgress({ grade: gradePuzzle(puzzle) });
    if (check.verdict !== "multiple") return;
    const count = countSolutions(puzzle, QUICK_TIMEOUT_SECONDS);
    reportProgress(count);
    if (!check.isAmbiguityExact) reportProgress(checkPuzzle(puzzle, FULL_TIMEOUT_SECONDS));
    if (!count.isCountExact) reportProgress(countSolutions(puzzle, FULL_TIMEOUT_SECONDS));
  },

  /**
   * The reason why dominoes cannot tile the draft's outline, if there is one. The number of cells must be even.
   * @param {{ draft: PipsDraft }} args
   */
  checkOutline({ draft }) {
    const cells = cellsOf(draft);
    const blankDominoes = Array.from({ length: cells.length / 2 }, () => /** @type {Domino} */ ([0, 0]));
    const { reason, obstacle } = puzzleOf(withTray(withCellsAssigned(draft, cells, FREE), blankDominoes)).check({
      timeout: QUICK_TIMEOUT_SECONDS,
    });
    return obstacle && { reason, obstacle };
  },

  /** @param {{ draft: PipsDraft, difficulty?: Level, hasOwnTray: boolean, set: 6 | 9 }} args */
  generate({ draft, difficulty, hasOwnTray, set }) {
    const hasOutline = cellsOf(draft).length > 0;
    const shape = hasOutline ? textRows(draft, (letter) => (letter ? "#" : ".")) : undefined;
    const dominoes = hasOwnTray ? { tray: draft.tray } : { set };
    try {
      const puzzle = pips({ shape, difficulty, ...dominoes, timeout: FULL_TIMEOUT_SECONDS });
      const generated = draftOf(puzzle, hasOutline ? { ...draft, clues: {}, source: undefined } : undefined);
      // A puzzle that replaces an opened puzzle inherits its name, its date and its credits.
      const inheritedSource = draft.source && (draft.place || draft.name) ? { source: draft.source } : {};
      return { ...generated, name: draft.name, place: draft.place, ...inheritedSource };
    } catch (error) {
      if (!isOutOfTime(error)) throw error;
      const alternatives = hasOwnTray ? "level, tray or outline" : "level or outline";
      throw new Error(
        `no ${difficulty ?? "unique"} puzzle was found, and there may be none; try another ${alternatives}`,
      );
    }
  },

  /** @param {{ draft: Draft, difficulty?: Level }} args */
  fix({ draft, difficulty }) {
    const puzzle = puzzleOf(draft);
    const keep = draft.kind === "pips" ? Object.keys(draft.clues).filter((letter) => draft.clues[letter].keep) : [];
    // Without a timeout, the default budget ends the search for further fixes after a few seconds.
    const fixes = draft.kind === "pips" ? puzzle.fixes(MAX_FIXES, { difficulty, keep }) : [puzzle.fix()];
    const record = puzzle.toJSON();
    const intendedSolution = record.kind === "pips" ? record.solution : null;
    const suggestions = fixes.map(({ puzzle: fixed, ...details }) => ({
      ...details,
      draft: draftOf(fixed, draft),
      pictures: picturesOf(fixed, [fixed], details.changed_cells),
      level: fixed.level ?? gradePuzzle(fixed, QUICK_TIMEOUT_SECONDS)?.level,
      keepsSolution: intendedSolution && fixed.verify(intendedSolution).result === "solved",
    }));
    return { suggestions, interchangeable: record.kind === "pips" ? interchangeableCells(record) : [] };
  },

  /** @param {{ text: string }} args */
  open({ text }) {
    /** @type {string[]} */
    const warnings = [];
    let puzzles = read(text, { onWarning: (warning) => warnings.push(warning) });
    if (
      puzzles.length === 1 &&
      puzzles[0].kind === "pipes" &&
      puzzles[0].check({ timeout: QUICK_TIMEOUT_SECONDS }).may_need_wrap
    ) {
      puzzles = read(text, { wrap: true, onWarning() {} });
      warnings.push(
        "its format does not say whether it wraps; it has no solution unless it does, so it was opened as wrapped",
      );
    }
    if (puzzles.length > MAX_PUZZLES)
      throw new Error(`it holds ${puzzles.length} puzzles, and the desk takes ${MAX_PUZZLES}`);
    return { drafts: puzzles.map((puzzle) => draftOf(puzzle)), warnings };
  },

  save,
};

addEventListener("message", ({ data: { job, args } }) => {
  try {
    const result = jobs[/** @type {keyof typeof jobs} */ (job)](args, (analysis) => postMessage({ analysis }));
    postMessage({ isDone: true, result });
  } catch (error) {
    const { message, reason = message } = /** @type {PipsmithError} */ (error);
    postMessage({ isDone: true, error: job === "open" ? message : reason });
  }
});
