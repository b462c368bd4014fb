// Every call of the package is made here, so that the page never waits for one.
/** @import { Cell, Check, Domino, Level, Obstacle, PipsRecord, Placement } from "../dist/pipsmith.js" */
/** @import { Draft, PipsDraft } from "./draft.js" */
import { PipsmithError, Puzzle, pips, read } from "../dist/pipsmith.js";
import { FREE, asText, cellsOf, ofRecord, painted, rowsOf, withTray } from "./draft.js";
import { save } from "./saving.js";

/**
 * What is known of a draft so far.
 * @typedef {object} Findings
 * @property {string} [verdict]
 * @property {string | null} [reason]
 * @property {Obstacle | null} [obstacle] The reason for having no solution, as data.
 * @property {string[]} [doubts]
 * @property {Cell[]} [ambiguous]
 * @property {boolean} [isAmbiguityExact]
 * @property {Placement[][]} [solutions]
 * @property {Pictures} [pictures]
 * @property {bigint} [count]
 * @property {boolean} [isCountExact]
 * @property {{ level: Level, effort: number } | null} [grade] Null if the time ran out.
 */

/**
 * Of a Pipes board, by the choices of Show: as it is, and with each solution that was found.
 * @typedef {Record<string, string | undefined>} Pictures
 */

/** Seconds for a first answer, and for a job that is given its time. */
const GLANCE = 0.4;
const PATIENCE = 20;
const FIXES = 4;
/** The browser must have room to keep them all. */
const MOST_PUZZLES = 2000;
/** Past this a picture cannot be read, and takes megabytes. */
const LONGEST_SIDE_DRAWN = 100;

/** @param {unknown} error */
const isOutOfTime = (error) => error instanceof PipsmithError && error.kind === "out-of-budget";

/** @param {Draft} draft */
function puzzleOf(draft, doubts = /** @type {string[]} */ ([])) {
  return new Puzzle(asText(draft), { onWarning: (_, { reason }) => doubts.push(reason) });
}

/**
 * @param {Puzzle} puzzle
 * @param {Draft} [over]
 * @returns {Draft}
 */
function draftOf(puzzle, over) {
  const record = puzzle.toJSON();
  const place = over?.place;
  if (record.kind === "pipes") return { kind: "pipes", name: over?.name ?? record.name ?? "", place, record };
  const replaced = over?.kind === "pips" ? over : undefined;
  const draft = ofRecord(record, puzzle.labels(), replaced);
  return { ...draft, place, source: replaced?.source ?? { record, text: asText(draft) } };
}

/**
 * The stored solution first if it holds, so that the one in view stays there.
 * @param {PipsRecord} record
 * @param {Check} check
 */
function solutionsOf({ dominoes, solution: stored }, check) {
  const found = check.solutions.map((solved) => /** @type {Placement[]} */ (solved.solution));
  if (!stored || !check.stored_solution_valid) return found;
  /** @param {Placement[]} solution */
  const look = (solution) =>
    solution
      .map((cells, nth) => cells.map((cell, half) => `${cell}:${dominoes[nth][half]}`).sort())
      .sort()
      .join();
  return [stored, ...found.filter((other) => look(other) !== look(stored))];
}

/**
 * @param {Puzzle} puzzle
 * @param {Puzzle[]} solutions
 * @param {Cell[]} marked
 * @returns {Pictures}
 */
function picturesOf(puzzle, solutions, marked) {
  const record = puzzle.toJSON();
  if (record.kind === "pips" || Math.max(record.width, record.height) > LONGEST_SIDE_DRAWN) return {};
  const options = { marked, onWarning() {} };
  const [first, second] = solutions.map((solved) => solved.svg({ ...options, solved: true }));
  return { none: puzzle.svg(options), 0: first, 1: second };
}

/**
 * @param {Puzzle} puzzle
 * @param {number} timeout
 * @returns {Findings}
 */
function checked(puzzle, timeout) {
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
 * @returns {Findings}
 */
function counted(puzzle, timeout) {
  try {
    return { count: puzzle.count({ timeout }), isCountExact: true };
  } catch (error) {
    if (!isOutOfTime(error)) throw error;
    const bound = /** @type {PipsmithError} */ (error).at_least ?? 0n;
    return { count: bound > 2n ? bound : 2n, isCountExact: false };
  }
}

/** @param {Puzzle} puzzle */
function graded(puzzle, timeout = PATIENCE) {
  try {
    return puzzle.grade({ timeout });
  } catch (error) {
    if (!isOutOfTime(error)) throw error;
    return null;
  }
}

/**
 * The cells where other dominoes can give each cell the number that it has in the stored solution.
 * @param {PipsRecord} record
 */
function twinCells({ dominoes, solution }) {
  if (!solution) return [];
  const regions = solution.flatMap((cells, nth) =>
    cells.map((cell, half) => ({ indices: [cell], type: /** @type {const} */ ("sum"), target: dominoes[nth][half] })),
  );
  return new Puzzle({ dominoes, regions }, { onWarning() {} }).check({ timeout: GLANCE }).ambiguous_cells;
}

export const jobs = {
  /**
   * Tells each finding as it comes, the quick ones first.
   * @param {{ draft: Draft }} given
   * @param {(findings: Findings) => void} tell
   */
  examine({ draft }, tell) {
    /** @type {string[]} */
    const doubts = [];
    const puzzle = puzzleOf(draft, doubts);
    let check = checked(puzzle, GLANCE);
    if (check.verdict === "unknown") check = checked(puzzle, PATIENCE);
    tell({ ...check, doubts });
    if (check.verdict === "unique") tell({ grade: graded(puzzle) });
    if (check.verdict !== "multiple") return;
    const count = counted(puzzle, GLANCE);
    tell(count);
    if (!check.isAmbiguityExact) tell(checked(puzzle, PATIENCE));
    if (!count.isCountExact) tell(counted(puzzle, PATIENCE));
  },

  /**
   * Why dominoes cannot tile an outline of an even number of cells, if they cannot.
   * @param {{ draft: PipsDraft }} given
   */
  obstacle({ draft }) {
    const cells = cellsOf(draft);
    const blanks = Array.from({ length: cells.length / 2 }, () => /** @type {Domino} */ ([0, 0]));
    const { reason, obstacle } = puzzleOf(withTray(painted(draft, cells, FREE), blanks)).check({ timeout: GLANCE });
    return obstacle && { reason, obstacle };
  },

  /** @param {{ draft: PipsDraft, difficulty?: Level, hasOwnTray: boolean, set: 6 | 9 }} given */
  generate({ draft, difficulty, hasOwnTray, set }) {
    const isDrawn = cellsOf(draft).length > 0;
    const shape = isDrawn ? rowsOf(draft, (letter) => (letter ? "#" : ".")) : undefined;
    const dominoes = hasOwnTray ? { tray: draft.tray } : { set };
    try {
      const puzzle = pips({ shape, difficulty, ...dominoes, timeout: PATIENCE });
      const made = draftOf(puzzle, isDrawn ? { ...draft, clues: {}, source: undefined } : undefined);
      // A new puzzle in the place of an opened one takes over its name, its date and its credits.
      const opened = draft.source && (draft.place || draft.name) ? { source: draft.source } : {};
      return { ...made, name: draft.name, place: draft.place, ...opened };
    } catch (error) {
      if (!isOutOfTime(error)) throw error;
      const others = hasOwnTray ? "level, tray or outline" : "level or outline";
      throw new Error(`no ${difficulty ?? "unique"} puzzle was found, and there may be none; try another ${others}`);
    }
  },

  /** @param {{ draft: Draft, difficulty?: Level }} given */
  fix({ draft, difficulty }) {
    const puzzle = puzzleOf(draft);
    const keep = draft.kind === "pips" ? Object.keys(draft.clues).filter((letter) => draft.clues[letter].keep) : [];
    // Without a timeout, the search for further fixes ends after a few seconds' worth.
    const fixes = draft.kind === "pips" ? puzzle.fixes(FIXES, { difficulty, keep }) : [puzzle.fix()];
    const record = puzzle.toJSON();
    const wanted = record.kind === "pips" ? record.solution : null;
    const offers = fixes.map(({ puzzle: fixed, ...told }) => ({
      ...told,
      draft: draftOf(fixed, draft),
      pictures: picturesOf(fixed, [fixed], told.changed_cells),
      level: fixed.level ?? graded(fixed, GLANCE)?.level,
      keepsSolution: wanted && fixed.verify(wanted).result === "solved",
    }));
    return { offers, twins: record.kind === "pips" ? twinCells(record) : [] };
  },

  /** @param {{ text: string }} given */
  open({ text }) {
    /** @type {string[]} */
    const doubts = [];
    let puzzles = read(text, { onWarning: (doubt) => doubts.push(doubt) });
    if (puzzles.length === 1 && puzzles[0].kind === "pipes" && puzzles[0].check({ timeout: GLANCE }).may_need_wrap) {
      puzzles = read(text, { wrap: true, onWarning() {} });
      doubts.push(
        "its format does not say whether it wraps; it has no solution unless it does, so it was opened as wrapped",
      );
    }
    if (puzzles.length > MOST_PUZZLES)
      throw new Error(`it holds ${puzzles.length} puzzles, and the desk takes ${MOST_PUZZLES}`);
    return { drafts: puzzles.map((puzzle) => draftOf(puzzle)), doubts };
  },

  save,
};

addEventListener("message", ({ data: { job, given } }) => {
  try {
    const result = jobs[/** @type {keyof typeof jobs} */ (job)](given, (findings) => postMessage({ findings }));
    postMessage({ isDone: true, result });
  } catch (error) {
    const { message, reason = message } = /** @type {PipsmithError} */ (error);
    postMessage({ isDone: true, fault: job === "open" ? message : reason });
  }
});
