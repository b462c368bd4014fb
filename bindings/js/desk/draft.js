// What is on the desk, and the edits to it. A Pips draft need not be a puzzle yet: its tray may be short.
/** @import { Cell, ClueType, Domino, PipesRecord, PipsRecord, Placement, PuzzleRecord } from "../dist/pipsmith.js" */

/** @typedef {{ type: ClueType, target: number, keep?: boolean }} Clue */
/** Which opened file it is from, and which puzzle of that. @typedef {{ file: number, index: number }} Place */
/**
 * The record that a draft was opened from. Its date, credits and other fields are saved with the draft.
 * @typedef {object} Source
 * @property {PipsRecord} record
 * @property {string} text The draft's `asText` when it was opened, which shows whether the board has been edited.
 */
/**
 * @typedef {object} PipsDraft
 * @property {"pips"} kind
 * @property {string} name
 * @property {Place} [place]
 * @property {Source} [source]
 * @property {Cell} size The rows and columns of the squared paper.
 * @property {Record<string, string>} cells The letter of each cell's region, by "row,column" on the paper.
 * @property {Record<string, Clue>} clues By letter.
 * @property {Domino[]} tray
 * @property {Placement[] | null} solution The one that the setter works toward, which fixes try to keep.
 */
/** @typedef {{ kind: "pipes", name: string, place?: Place, record: PipesRecord }} PipesDraft */
/** @typedef {PipsDraft | PipesDraft} Draft */

/** The letter of a cell with no clue. */
export const FREE = "-";
const PAPER = 9;
/** Drawing at the edge extends the paper, up to this many squares a side. */
const LARGEST_PAPER = 40;

/** The fields of a record that hold only for its board as it is. */
const TRUE_OF_ONE_BOARD = ["id", "level", "score", "effort", "solution", "answer"];
/** The fields from which a puzzle can be made again. */
export const ORIGIN = ["seed", "index", "generator", "options", "redraw"];

/**
 * @template {Partial<PuzzleRecord>} R
 * @param {R} record
 * @param {string[]} fields
 */
export const without = (record, fields) =>
  /** @type {R} */ (Object.fromEntries(Object.entries(record).filter(([field]) => !fields.includes(field))));

/**
 * A record whose board is about to be edited, without the fields that would then be false.
 * @template {PuzzleRecord} R
 * @param {R} record
 */
export const forEditing = (record) => without(record, [...TRUE_OF_ONE_BOARD, ...ORIGIN]);

/** @returns {PipsDraft} */
export function blank() {
  return { kind: "pips", name: "", size: [PAPER, PAPER], cells: {}, clues: {}, tray: [], solution: null };
}

/**
 * In row order.
 * @param {PipsDraft} draft
 * @param {string} [letter] Only those of this region.
 * @returns {Cell[]}
 */
export function cellsOf(draft, letter) {
  const keys = Object.keys(draft.cells).filter((key) => !letter || draft.cells[key] === letter);
  const cells = keys.map((key) => /** @type {Cell} */ (key.split(",").map(Number)));
  return cells.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/**
 * @param {PipsDraft} draft
 * @param {Cell} cell
 * @returns {string | undefined}
 */
export const letterAt = (draft, cell) => draft.cells[cell.join()];

/**
 * @param {Cell} cell
 * @param {Cell} by
 * @returns {Cell}
 */
export const moved = (cell, by) => [cell[0] + by[0], cell[1] + by[1]];

/**
 * Where the puzzle's (0,0) lies on the paper, and its rows and columns.
 * @param {PipsDraft} draft
 * @returns {{ origin: Cell, extent: Cell }}
 */
export function frameOf(draft) {
  const cells = cellsOf(draft);
  if (cells.length === 0) return { origin: [0, 0], extent: [0, 0] };
  const [rows, columns] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const [top, left] = [Math.min(...rows), Math.min(...columns)];
  return { origin: [top, left], extent: [Math.max(...rows) + 1 - top, Math.max(...columns) + 1 - left] };
}

/**
 * @param {PipsDraft} draft
 * @param {Cell[]} cells
 * @param {string | null} letter Their region, or `FREE`, or null to take them off the board.
 * @returns {PipsDraft}
 */
export function painted(draft, cells, letter) {
  const next = structuredClone(draft);
  for (const cell of cells) {
    if ((letterAt(draft, cell) === undefined) !== (letter === null)) next.solution = null;
    if (letter === null) delete next.cells[cell.join()];
    else next.cells[cell.join()] = letter;
  }
  const used = new Set(Object.values(next.cells));
  next.clues = Object.fromEntries(Object.entries(next.clues).filter(([own]) => used.has(own)));
  return next;
}

/**
 * @param {PipsDraft} draft
 * @param {string} letter
 * @param {Partial<Clue>} change
 * @returns {PipsDraft}
 */
export function withClue(draft, letter, change) {
  if (change.type === "empty") return painted(draft, cellsOf(draft, letter), FREE);
  return { ...draft, clues: { ...draft.clues, [letter]: { ...draft.clues[letter], ...change } } };
}

/**
 * @param {PipsDraft} draft
 * @param {Domino[]} tray
 * @returns {PipsDraft}
 */
export const withTray = (draft, tray) => ({ ...draft, tray, solution: null });

/**
 * With a spare row below the board and a spare column to its right.
 * @param {PipsDraft} draft
 * @returns {PipsDraft}
 */
export function withRoom(draft) {
  const { origin, extent } = frameOf(draft);
  const [rows, columns] = moved(origin, extent).map((end, axis) =>
    Math.max(draft.size[axis], end, Math.min(end + 1, LARGEST_PAPER)),
  );
  return { ...draft, size: [rows, columns] };
}

/**
 * The first of A to Z, and then of AA onward, that no region has.
 * @param {PipsDraft} draft
 */
export function unusedLetter(draft) {
  const alphabet = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const letters = ["", ...alphabet].flatMap((first) => alphabet.map((second) => first + second));
  return letters.find((letter) => !(letter in draft.clues)) ?? FREE;
}

/** @param {Clue} clue */
export function clueText({ type, target }) {
  return { sum: `${target}`, less: `<${target}`, greater: `>${target}`, equals: "=", unequal: "≠", empty: "" }[type];
}

/** @param {Clue} clue */
export const hasTarget = ({ type }) => type !== "equals" && type !== "unequal";

/**
 * A line for each row of the board.
 * @param {PipsDraft} draft
 * @param {(letter: string | undefined) => string} mark
 */
export function rowsOf(draft, mark) {
  const { origin, extent } = frameOf(draft);
  /** @param {number} row */
  const marks = (row) =>
    Array.from({ length: extent[1] }, (_, column) => mark(letterAt(draft, moved(origin, [row, column]))));
  return Array.from({ length: extent[0] }, (_, row) => marks(row).join("").trimEnd());
}

/**
 * As the package reads it. Pips text keeps the letters, so that fixes name regions as the desk does.
 * @param {Draft} draft
 */
export function asText(draft) {
  if (draft.kind === "pipes") return JSON.stringify(draft.record);
  const [top, left] = frameOf(draft).origin;
  const width = Object.keys(draft.clues).some((letter) => letter.length > 1) ? 3 : 1;
  const map = rowsOf(draft, (letter = ".") => letter.padEnd(width));
  const clues = Object.entries(draft.clues).map(([letter, clue]) => `${letter} ${clueText(clue)}`);
  const tray = draft.tray.map((domino) => domino.join(""));
  const solution = (draft.solution ?? []).map((cells, nth) => {
    return `# ${tray[nth]} on ${cells.map((cell) => `(${moved(cell, [-top, -left])})`).join(" ")}`;
  });
  return [...map, "", ...clues, "", tray.join(" "), ...solution].join("\n");
}

/**
 * @param {PipsRecord} record
 * @param {string[]} letters Those of its regions.
 * @param {PipsDraft} [over] The draft whose place it takes. Without one it is put in the middle of new paper.
 * @returns {PipsDraft}
 */
export function ofRecord(record, letters, over) {
  /** @param {Cell} origin */
  const at = (origin) => {
    const draft = {
      ...blank(),
      name: over?.name ?? record.name ?? "",
      size: over?.size ?? blank().size,
      tray: record.dominoes,
    };
    record.regions.forEach(({ indices, type, target = 0 }, nth) => {
      const letter = type === "empty" ? FREE : letters[nth];
      for (const cell of indices) draft.cells[moved(cell, origin).join()] = letter;
      if (letter !== FREE) draft.clues[letter] = { type, target, keep: over?.clues[letter]?.keep };
    });
    draft.solution = record.solution?.map(([first, second]) => [moved(first, origin), moved(second, origin)]) ?? null;
    return withRoom(draft);
  };
  if (over) return at(frameOf(over).origin);
  const { origin, extent } = frameOf(at([0, 0]));
  const [row, column] = extent.map((length, axis) => Math.max(1, Math.floor((PAPER - length) / 2)) - origin[axis]);
  return at([row, column]);
}
