// Draws a Pips draft on squared paper.
/** @import { Cell, Placement } from "../dist/pipsmith.js" */
/** @import { PipsDraft } from "./draft.js" */
import { shape } from "./dom.js";
import { FREE, cellsOf, clueText, frameOf, letterAt, moved } from "./draft.js";

/** The side of a square. */
export const PITCH = 50;
const RULER = 22;
const TINTS = 6;
/** A close-up shows at least this many squares each way. */
const CLOSEST = 5;
/** The step to each neighbour, and the side between as a path from the top left corner. @type {[Cell, string][]} */
const SIDES = [
  [[-1, 0], `h${PITCH}`],
  [[0, -1], `v${PITCH}`],
  [[1, 0], `m0 ${PITCH}h${PITCH}`],
  [[0, 1], `m${PITCH} 0v${PITCH}`],
];

/**
 * What is drawn over the draft. Cells are those of the paper.
 * @typedef {object} Marks
 * @property {Cell[]} ambiguous
 * @property {Cell[]} blamedCells Those that the reason for no solution names.
 * @property {string[]} blamedRegions
 * @property {Cell[]} scarceCells The too few that blamed cells can pair with.
 * @property {Cell[]} twins Those that no clue can settle.
 * @property {Cell[]} changed
 * @property {Placement[]} laid In the order of the tray.
 * @property {string | null} selected
 * @property {Cell} cursor
 * @property {boolean} isCloseUp Whether to show little more than the board.
 */

/**
 * @param {Cell} cell
 * @param {string} kind
 * @param {Record<string, string>} [more]
 */
function square([row, column], kind, more) {
  return shape("rect", { class: kind, x: column * PITCH, y: row * PITCH, width: PITCH, height: PITCH, ...more });
}

/**
 * A region's tint goes by its letter, so that it seldom changes, unless a neighbour has that one.
 * @param {PipsDraft} draft
 */
function tints(draft) {
  /** @type {Record<string, number>} */
  const chosen = {};
  for (const letter of Object.keys(draft.clues).sort()) {
    const around = cellsOf(draft, letter).flatMap((cell) => SIDES.map(([step]) => letterAt(draft, moved(cell, step))));
    const taken = around.map((neighbour) => chosen[neighbour ?? FREE]);
    const wished = Array.from({ length: TINTS }, (_, nth) => (letter.charCodeAt(letter.length - 1) + nth) % TINTS);
    chosen[letter] = wished.find((tint) => !taken.includes(tint)) ?? wished[0];
  }
  return chosen;
}

/**
 * @param {PipsDraft} draft
 * @param {string} letter
 * @param {string} kind
 */
function border(draft, letter, kind) {
  const sides = cellsOf(draft, letter).flatMap((cell) => {
    const outer = SIDES.filter(([step]) => letterAt(draft, moved(cell, step)) !== letter);
    return outer.map(([, path]) => `M${cell[1] * PITCH} ${cell[0] * PITCH}${path}`);
  });
  return shape("path", { class: kind, d: sides.join("") });
}

/**
 * The first cell of each separate piece of a region.
 * @param {PipsDraft} draft
 * @param {string} letter
 */
function pieces(draft, letter) {
  const seen = new Set();
  /** @param {Cell} cell */
  function flood(cell) {
    if (seen.has(cell.join()) || letterAt(draft, cell) !== letter) return false;
    seen.add(cell.join());
    for (const [step] of SIDES) flood(moved(cell, step));
    return true;
  }
  return cellsOf(draft, letter).filter(flood);
}

/**
 * @param {PipsDraft} draft
 * @param {string} letter
 * @param {Cell} cell
 */
function badge(draft, letter, [row, column]) {
  const clue = clueText(draft.clues[letter]);
  const width = 9 + 8 * letter.length + 11 * clue.length;
  return shape(
    "g",
    { transform: `translate(${column * PITCH} ${row * PITCH})`, "data-region": letter },
    shape("rect", { class: draft.clues[letter].keep ? "badge kept" : "badge", width, height: 18, rx: 4 }),
    shape("text", { class: "clue", x: width / 2, y: 9.5 }, shape("tspan", { class: "letter" }, `${letter} `), clue),
  );
}

/**
 * @param {Placement} cells
 * @param {number[]} faces
 */
function domino(cells, faces) {
  const INSET = 8;
  const [top, left] = [0, 1].map((axis) => Math.min(cells[0][axis], cells[1][axis]) * PITCH + INSET);
  const [height, width] = [0, 1].map((axis) => (cells[0][axis] === cells[1][axis] ? 1 : 2) * PITCH - 2 * INSET);
  const numbers = cells.map(([row, column], half) => {
    return shape("text", { class: "face", x: (column + 0.5) * PITCH, y: (row + 0.6) * PITCH }, String(faces[half]));
  });
  return [shape("rect", { class: "domino", x: left, y: top, width, height, rx: 7 }), ...numbers];
}

/**
 * The numbers by which reasons and fixes name rows and columns.
 * @param {PipsDraft} draft
 * @param {Cell} corner The first square that is shown.
 */
function rulers(draft, corner) {
  const { origin, extent } = frameOf(draft);
  return [0, 1].flatMap((axis) => {
    return Array.from({ length: extent[axis] }, (_, nth) => {
      const along = (origin[axis] + nth + 0.5) * PITCH;
      const beside = corner[1 - axis] * PITCH - RULER / 2;
      const [x, y] = axis === 0 ? [beside, along] : [along, beside];
      return shape("text", { class: "ruler", x, y }, String(nth));
    });
  });
}

/**
 * The squares around the board.
 * @param {PipsDraft} draft
 * @returns {{ corner: Cell, span: Cell }}
 */
function closeUp(draft) {
  const { origin, extent } = frameOf(draft);
  const [above, beside] = extent.map((length) => Math.max(0, Math.ceil((CLOSEST - length) / 2)));
  return { corner: moved(origin, [-above, -beside]), span: moved(extent, [2 * above, 2 * beside]) };
}

/**
 * A fix is shown by the borders of the regions that it makes, and by a box on each cell that it frees.
 * @param {PipsDraft} draft
 * @param {Cell[]} changed
 */
function changes(draft, changed) {
  const letters = new Set(changed.map((cell) => letterAt(draft, cell) ?? FREE).filter((letter) => letter !== FREE));
  const freed = changed.filter((cell) => letterAt(draft, cell) === FREE);
  return [...freed.map((cell) => square(cell, "freed")), ...[...letters].map((own) => border(draft, own, "changed"))];
}

/**
 * @param {SVGSVGElement} board
 * @param {PipsDraft} draft
 * @param {Marks} marks
 */
export function draw(
  board,
  draft,
  { ambiguous, blamedCells, blamedRegions, scarceCells, twins, changed, laid, selected, cursor, isCloseUp },
) {
  const { corner, span } = isCloseUp ? closeUp(draft) : { corner: /** @type {Cell} */ ([0, 0]), span: draft.size };
  const [top, left, height, width] = [...corner, ...span].map((squares) => squares * PITCH);
  const across = Array.from({ length: span[0] + 1 }, (_, row) => `M${left} ${top + row * PITCH}h${width}`);
  const down = Array.from({ length: span[1] + 1 }, (_, column) => `M${left + column * PITCH} ${top}v${height}`);
  const tint = tints(draft);
  /** @param {string} letter */
  const fill = (letter = FREE) => `fill: var(${letter === FREE ? "--cell" : `--tint-${tint[letter]}`})`;
  const letters = Object.keys(draft.clues);
  const stripes = {
    id: "hatch",
    width: 10,
    height: 10,
    patternUnits: "userSpaceOnUse",
    patternTransform: "rotate(45)",
  };
  board.setAttribute("viewBox", `${left - RULER} ${top - RULER} ${width + RULER + 4} ${height + RULER + 4}`);
  board.replaceChildren(
    shape("pattern", stripes, shape("path", { class: "hatch", d: "M5 0v10" })),
    shape("path", { class: "square", d: [...across, ...down].join("") }),
    ...rulers(draft, corner),
    ...cellsOf(draft).map((cell) => square(cell, "cell", { style: fill(letterAt(draft, cell)) })),
    ...ambiguous.map((cell) => square(cell, "ambiguous")),
    ...letters.map((letter) => border(draft, letter, "border")),
    ...laid.flatMap((cells, nth) => domino(cells, draft.tray[nth])),
    ...(selected ? [border(draft, selected, "border selected")] : []),
    ...scarceCells.map((cell) => square(cell, "blamed scarce")),
    ...[...blamedCells, ...twins].map((cell) => square(cell, "blamed")),
    ...blamedRegions.map((letter) => border(draft, letter, "blamed")),
    ...changes(draft, changed),
    ...letters.flatMap((letter) => pieces(draft, letter).map((cell) => badge(draft, letter, cell))),
    square(cursor, "cursor"),
  );
}
