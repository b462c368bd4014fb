// The draft (the puzzle being edited), and pure functions that edit it. A Pips draft need not be a puzzle yet: its tray
// may be short, for example.
//
// A Pips draft is drawn on the "paper", the editor's grid of squares. Paper coordinates count from that grid's top left
// square. Puzzle coordinates, which the package uses, count from the top left of the board's bounding box.
//
// Drafts are stored in localStorage and in .desk.json files, so their field names must not change.
/** @import { Cell, ClueType, Domino, PipesRecord, PipsRecord, Placement, PuzzleRecord } from "../dist/pipsmith.js" */

/** @typedef {{ type: ClueType, target: number, keep?: boolean }} Clue */
/** @typedef {"easy" | "medium" | "hard"} Slot */
/**
 * A puzzle's place in a day of the Times' format, and the credits that go with that.
 * @typedef {{ date: string, slot: Slot, editor?: string, constructors?: string }} DayPlace
 */
/**
 * The record that a draft was opened from. Its ids and other fields are saved with the draft.
 * @typedef {object} Source
 * @property {PipsRecord} record
 * @property {string} text The draft's `draftToText` when it was opened, which shows whether the board has been edited.
 */
/**
 * @typedef {object} PipsDraft
 * @property {"pips"} kind
 * @property {string} name
 * @property {DayPlace} [day]
 * @property {Source} [source]
 * @property {Cell} size The rows and columns of the squared paper.
 * @property {Record<string, string>} cells The letter of each cell's region, by "row,column" on the paper.
 * @property {Record<string, Clue>} clues The clue of each region, by its letter.
 * @property {Domino[]} tray
 * @property {Placement[] | null} solution The setter's intended solution, which fixes try to keep.
 */
/** @typedef {{ kind: "pipes", name: string, record: PipesRecord }} PipesDraft */
/** @typedef {PipsDraft | PipesDraft} Draft */

/** The letter of a cell with no clue. */
export const FREE = "-";
/** The rows and columns of new paper. */
const DEFAULT_PAPER_SIDE = 9;
/**
 * Drawing at the edge extends the paper, up to this many squares a side, so that the squares stay large enough to hit.
 */
export const MAX_PAPER_SIDE = 40;

/** The fields of a record that become wrong when its board is edited. */
const BOARD_DEPENDENT_FIELDS = ["id", "level", "score", "effort", "solution", "answer"];
/** The fields of a record from which the generator can reproduce the puzzle. */
export const GENERATOR_FIELDS = ["seed", "index", "generator", "options", "redraw"];

/**
 * @template {Partial<PuzzleRecord>} R
 * @param {R} record
 * @param {string[]} fields
 */
export const omitFields = (record, fields) =>
  /** @type {R} */ (Object.fromEntries(Object.entries(record).filter(([field]) => !fields.includes(field))));

/**
 * Prepares a record for an edit to its board, by dropping the fields that the edit would make wrong.
 * @template {PuzzleRecord} R
 * @param {R} record
 */
export const withoutStaleFields = (record) => omitFields(record, [...BOARD_DEPENDENT_FIELDS, ...GENERATOR_FIELDS]);

/** @returns {PipsDraft} */
export function emptyDraft() {
  return {
    kind: "pips",
    name: "",
    size: [DEFAULT_PAPER_SIDE, DEFAULT_PAPER_SIDE],
    cells: {},
    clues: {},
    tray: [],
    solution: null,
  };
}

/** Whether nothing has been drawn on a draft, or put in its tray. @param {Draft} draft */
export const isBlank = (draft) => draft.kind === "pips" && Object.keys(draft.cells).length + draft.tray.length === 0;

/** Whether a Pips draft is still the puzzle that it was opened or generated as. @param {Draft} draft */
export const isUnedited = (draft) => draft.kind === "pips" && draft.source?.text === draftToText(draft);

/**
 * The draft's cells in paper coordinates, in row order.
 * @param {PipsDraft} draft
 * @param {string} [letter] If given, only this region's cells are returned.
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
 * @param {Cell} offset
 * @returns {Cell}
 */
export const offsetCell = (cell, offset) => [cell[0] + offset[0], cell[1] + offset[1]];

/**
 * The board's bounding box: where the puzzle's (0,0) lies on the paper, and the board's size in rows and columns.
 * @param {PipsDraft} draft
 * @returns {{ origin: Cell, extent: Cell }}
 */
export function boundingBox(draft) {
  const cells = cellsOf(draft);
  if (cells.length === 0) return { origin: [0, 0], extent: [0, 0] };
  const [rows, columns] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const [top, left] = [Math.min(...rows), Math.min(...columns)];
  return { origin: [top, left], extent: [Math.max(...rows) + 1 - top, Math.max(...columns) + 1 - left] };
}

/**
 * @param {PipsDraft} draft
 * @param {Cell[]} cells
 * @param {string | null} letter The cells' new region, or `FREE`, or null to remove the cells from the board.
 * @returns {PipsDraft}
 */
export function withCellsAssigned(draft, cells, letter) {
  const next = structuredClone(draft);
  for (const cell of cells) {
    if ((letterAt(draft, cell) === undefined) !== (letter === null)) next.solution = null;
    if (letter === null) delete next.cells[cell.join()];
    else next.cells[cell.join()] = letter;
  }
  const used = new Set(Object.values(next.cells));
  next.clues = Object.fromEntries(Object.entries(next.clues).filter(([regionLetter]) => used.has(regionLetter)));
  return next;
}

/**
 * @param {PipsDraft} draft
 * @param {string} letter
 * @param {Partial<Clue>} change
 * @returns {PipsDraft}
 */
export function withClue(draft, letter, change) {
  if (change.type === "empty") return withCellsAssigned(draft, cellsOf(draft, letter), FREE);
  return { ...draft, clues: { ...draft.clues, [letter]: { ...draft.clues[letter], ...change } } };
}

/**
 * @param {PipsDraft} draft
 * @param {Domino[]} tray
 * @returns {PipsDraft}
 */
export const withTray = (draft, tray) => ({ ...draft, tray, solution: null });

/**
 * Extends the paper to leave a spare row below the board and a spare column to its right, so that the board can grow.
 * @param {PipsDraft} draft
 * @returns {PipsDraft}
 */
export function withSparePaper(draft) {
  const { origin, extent } = boundingBox(draft);
  const [rows, columns] = offsetCell(origin, extent).map((end, axis) =>
    Math.max(draft.size[axis], end, Math.min(end + 1, MAX_PAPER_SIDE)),
  );
  return { ...draft, size: [rows, columns] };
}

/**
 * The first region letter that is not in use, from A to Z and then from AA onward.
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
 * A line of text for each row of the board.
 * @param {PipsDraft} draft
 * @param {(letter: string | undefined) => string} cellText
 */
export function textRows(draft, cellText) {
  const { origin, extent } = boundingBox(draft);
  /** @param {number} row */
  const rowTexts = (row) =>
    Array.from({ length: extent[1] }, (_, column) => cellText(letterAt(draft, offsetCell(origin, [row, column]))));
  return Array.from({ length: extent[0] }, (_, row) => rowTexts(row).join("").trimEnd());
}

/**
 * The draft as text that the package can read. Pips text keeps the region letters, so that fixes name regions as the
 * desk does.
 * @param {Draft} draft
 */
export function draftToText(draft) {
  if (draft.kind === "pipes") return JSON.stringify(draft.record);
  const [top, left] = boundingBox(draft).origin;
  const width = Object.keys(draft.clues).some((letter) => letter.length > 1) ? 3 : 1;
  const map = textRows(draft, (letter = ".") => letter.padEnd(width));
  const clues = Object.entries(draft.clues).map(([letter, clue]) => `${letter} ${clueText(clue)}`);
  const tray = draft.tray.map((domino) => domino.join(""));
  const solution = (draft.solution ?? []).map((cells, nth) => {
    return `# ${tray[nth]} on ${cells.map((cell) => `(${offsetCell(cell, [-top, -left])})`).join(" ")}`;
  });
  return [...map, "", ...clues, "", tray.join(" "), ...solution].join("\n");
}

/**
 * @param {PipsRecord} record
 * @param {string[]} letters The letter of each of the record's regions.
 * @param {PipsDraft} [replaced] The draft to replace, whose name and position are kept. If omitted, the board is
 *   centred on new paper.
 * @returns {PipsDraft}
 */
export function draftFromRecord(record, letters, replaced) {
  /** @param {Cell} origin */
  const draftAt = (origin) => {
    const draft = {
      ...emptyDraft(),
      name: replaced?.name ?? record.name ?? "",
      size: replaced?.size ?? emptyDraft().size,
      tray: record.dominoes,
    };
    record.regions.forEach(({ indices, type, target = 0 }, nth) => {
      const letter = type === "empty" ? FREE : letters[nth];
      for (const cell of indices) draft.cells[offsetCell(cell, origin).join()] = letter;
      if (letter !== FREE) draft.clues[letter] = { type, target, keep: replaced?.clues[letter]?.keep };
    });
    draft.solution =
      record.solution?.map(([first, second]) => [offsetCell(first, origin), offsetCell(second, origin)]) ?? null;
    return withSparePaper(draft);
  };
  if (replaced) return draftAt(boundingBox(replaced).origin);
  const { origin, extent } = boundingBox(draftAt([0, 0]));
  const [row, column] = extent.map(
    (length, axis) => Math.max(1, Math.floor((DEFAULT_PAPER_SIDE - length) / 2)) - origin[axis],
  );
  return draftAt([row, column]);
}
