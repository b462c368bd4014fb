// The web worker. Every call to the package is made here, so that solving never blocks the page.
/** @import { Cell, Check, Domino, Fact, Level, Obstacle, PipsRecord, Placement, PuzzleRecord } from "../dist/pipsmith.js" */
/** @import { chosenFeel } from "./choices.js" */
/** @import { Draft, PipsDraft } from "./draft.js" */
import { PipsmithError, Puzzle, pips } from "../dist/pipsmith.js";
import { FREE, cellsOf, draftToText, textRows, withCellsAssigned, withTray } from "./draft.js";
import { draftOf, open } from "./opening.js";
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
/** The longest side, in cells, of a Pipes board that is drawn. A larger picture is unreadable, and takes megabytes. */
const MAX_PICTURE_SIDE = 100;

const PICTURE_OPTIONS = { labels: true, onWarning() {} };

/** @param {PuzzleRecord} record */
const isDrawable = (record) => record.kind === "pips" || Math.max(record.width, record.height) <= MAX_PICTURE_SIDE;

/** @param {unknown} error */
const isOutOfTime = (error) => error instanceof PipsmithError && error.kind === "out-of-budget";

/** @param {Draft} draft */
function puzzleOf(draft, warnings = /** @type {string[]} */ ([])) {
  return new Puzzle(draftToText(draft), { onWarning: (_, { reason }) => warnings.push(reason) });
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
  if (record.kind === "pips" || !isDrawable(record)) return {};
  const options = { ...PICTURE_OPTIONS, marked };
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

/**
 * The tiles that some facts settle, or the dominoes that they lay, as an answer.
 * @param {PuzzleRecord} record
 * @param {Fact[]} facts
 */
function positionAfter(record, facts) {
  if (record.kind === "pipes") {
    const columns = record.columns ?? record.width;
    /** @type {(number | null)[]} */
    const tiles = record.tiles.map((tile) => (tile === 0 ? 0 : null));
    for (const fact of facts) if (fact.fact === "tile") tiles[fact.cell[0] * columns + fact.cell[1]] = fact.tile;
    return tiles;
  }
  const laid = facts.filter((fact) => fact.fact === "domino");
  return record.dominoes.map(([first, second]) => {
    const index = laid.findIndex(({ domino }) => [`${first},${second}`, `${second},${first}`].includes(domino.join()));
    if (index < 0) return null;
    const [{ domino, cells }] = laid.splice(index, 1);
    return /** @type {Placement} */ (domino[0] === first ? cells : cells.toReversed());
  });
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

  /** @param {{ draft: PipsDraft, difficulty?: Level, feel: ReturnType<typeof chosenFeel>, hasOwnTray: boolean, set: 6 | 9 }} args */
  generate({ draft, difficulty, feel, hasOwnTray, set }) {
    const hasOutline = cellsOf(draft).length > 0;
    const shape = hasOutline ? textRows(draft, (letter) => (letter ? "#" : ".")) : undefined;
    const dominoes = hasOwnTray ? { tray: draft.tray } : { set };
    try {
      const puzzle = pips({ shape, difficulty, ...feel, ...dominoes, timeout: FULL_TIMEOUT_SECONDS });
      const generated = draftOf(puzzle, hasOutline ? { ...draft, clues: {}, source: undefined } : undefined);
      // A puzzle that replaces an opened puzzle inherits its name, its date and its credits.
      const inheritedSource = draft.source && draft.name ? { source: draft.source } : {};
      return { ...generated, name: draft.name, day: draft.day, ...inheritedSource };
    } catch (error) {
      if (!isOutOfTime(error)) throw error;
      const hasFeel = Object.values(feel).some(Boolean);
      const alternatives = `level${hasOwnTray ? ", tray" : ""}${hasFeel ? ", effort" : ""} or outline`;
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

  /** The verdict and the level of a slot's puzzle. @param {{ draft: Draft }} args */
  summarize({ draft }) {
    const puzzle = puzzleOf(draft);
    const { verdict } = puzzle.check({ timeout: FULL_TIMEOUT_SECONDS });
    return { verdict, level: verdict === "unique" ? gradePuzzle(puzzle)?.level : undefined };
  },

  /** The player takes a level as proof of one solution. @param {{ draft: Draft, level: Level | null }} args */
  playerRecord: ({ draft, level }) => ({ ...puzzleOf(draft).forPlayer().toJSON(), level }),

  /** @param {{ draft: Draft }} args */
  explain({ draft }) {
    const puzzle = puzzleOf(draft);
    if (!isDrawable(puzzle.toJSON())) throw new Error("this board is too large to draw here; use gen explain");
    return puzzle.explain({ timeout: FULL_TIMEOUT_SECONDS });
  },

  /** Draws the position that the facts of some steps lead to. @param {{ draft: Draft, facts: Fact[], marked: Cell[] }} args */
  drawStep({ draft, facts, marked }) {
    const puzzle = puzzleOf(draft);
    return puzzle.svg({ ...PICTURE_OPTIONS, marked, answer: positionAfter(puzzle.toJSON(), facts) });
  },

  open,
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
