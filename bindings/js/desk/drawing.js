// Draws a Pips draft and its squared paper as SVG.
/** @import { Cell, Placement } from "../dist/pipsmith.js" */
/** @import { PipsDraft } from "./draft.js" */
import { createSvgElement } from "./dom.js";
import { FREE, boundingBox, cellsOf, clueText, letterAt, offsetCell } from "./draft.js";

/** The side of a square, in SVG units. */
export const CELL_SIZE = 50;
/** The space for the row and column numbers, in SVG units. */
const RULER_WIDTH = 28;
/** A clue's badge sits across the top side of its cell, which keeps it clear of the numbers above and below. */
const BADGE = { height: 16, rise: 6 };
/** How many `--tint-N` colours desk.css defines. */
const TINT_COUNT = 6;
/** The zoomed-in view shows at least this many squares each way, so that a tiny board is not drawn huge. */
const MIN_ZOOMED_SIDE = 5;
/**
 * For each neighbour of a cell: its offset, and the shared side as an SVG path from the cell's top left corner.
 * @type {[Cell, string][]}
 */
const SIDES = [
  [[-1, 0], `h${CELL_SIZE}`],
  [[0, -1], `v${CELL_SIZE}`],
  [[1, 0], `m0 ${CELL_SIZE}h${CELL_SIZE}`],
  [[0, 1], `m${CELL_SIZE} 0v${CELL_SIZE}`],
];

/**
 * What is drawn over the draft. All cells are in paper coordinates.
 * @typedef {object} Marks
 * @property {Cell[]} ambiguous
 * @property {Cell[]} obstacleCells The cells named by the reason why there is no solution.
 * @property {string[]} obstacleRegions The letters of the regions named by that reason.
 * @property {Cell[]} partnerCells The cells that `obstacleCells` can share a domino with, which are too few.
 * @property {Cell[]} interchangeable The cells whose dominoes can lie another way with the same faces.
 * @property {Cell[]} changed The cells that the previewed fix changes.
 * @property {Placement[]} placements The dominoes to draw, in the order of the tray.
 * @property {string | null} selected
 * @property {Cell} cursor
 * @property {boolean} isZoomedIn Whether to show only the squares around the board, not the whole paper.
 */

/**
 * @param {Cell} cell
 * @param {string} className
 * @param {Record<string, string>} [attributes]
 */
function cellRect([row, column], className, attributes) {
  return createSvgElement("rect", {
    class: className,
    x: column * CELL_SIZE,
    y: row * CELL_SIZE,
    width: CELL_SIZE,
    height: CELL_SIZE,
    ...attributes,
  });
}

/**
 * Chooses each region's tint. The tint follows from the region's letter, so that edits seldom change it, unless a
 * neighbouring region already has that tint.
 * @param {PipsDraft} draft
 */
function chooseTints(draft) {
  /** @type {Record<string, number>} */
  const chosen = {};
  for (const letter of Object.keys(draft.clues).sort()) {
    const neighbours = cellsOf(draft, letter).flatMap((cell) =>
      SIDES.map(([step]) => letterAt(draft, offsetCell(cell, step))),
    );
    const taken = neighbours.map((neighbour) => chosen[neighbour ?? FREE]);
    const preferred = Array.from(
      { length: TINT_COUNT },
      (_, nth) => (letter.charCodeAt(letter.length - 1) + nth) % TINT_COUNT,
    );
    chosen[letter] = preferred.find((tint) => !taken.includes(tint)) ?? preferred[0];
  }
  return chosen;
}

/**
 * @param {PipsDraft} draft
 * @param {string} letter
 * @param {string} className
 */
function regionBorder(draft, letter, className) {
  const sides = cellsOf(draft, letter).flatMap((cell) => {
    const outer = SIDES.filter(([step]) => letterAt(draft, offsetCell(cell, step)) !== letter);
    return outer.map(([, path]) => `M${cell[1] * CELL_SIZE} ${cell[0] * CELL_SIZE}${path}`);
  });
  return createSvgElement("path", { class: className, d: sides.join("") });
}

/**
 * The first cell of each connected component of a region. Each component gets its own clue badge.
 * @param {PipsDraft} draft
 * @param {string} letter
 */
function componentStarts(draft, letter) {
  const seen = new Set();
  /** @param {Cell} cell */
  function floodFill(cell) {
    if (seen.has(cell.join()) || letterAt(draft, cell) !== letter) return false;
    seen.add(cell.join());
    for (const [step] of SIDES) floodFill(offsetCell(cell, step));
    return true;
  }
  return cellsOf(draft, letter).filter(floodFill);
}

/**
 * @param {PipsDraft} draft
 * @param {string} letter
 * @param {Cell} cell
 */
function clueBadge(draft, letter, [row, column]) {
  const clue = clueText(draft.clues[letter]);
  const width = 8 + 7 * letter.length + 10 * clue.length;
  return createSvgElement(
    "g",
    { transform: `translate(${column * CELL_SIZE + 1} ${row * CELL_SIZE - BADGE.rise})`, "data-region": letter },
    createSvgElement("rect", {
      class: draft.clues[letter].keep ? "badge kept" : "badge",
      width,
      height: BADGE.height,
      rx: 4,
    }),
    createSvgElement(
      "text",
      { class: "clue", x: width / 2, y: BADGE.height / 2 },
      createSvgElement("tspan", { class: "letter" }, `${letter} `),
      clue,
    ),
  );
}

/**
 * @param {Placement} cells
 * @param {number[]} faces
 */
function dominoShapes(cells, faces) {
  const INSET = 8;
  const [top, left] = [0, 1].map((axis) => Math.min(cells[0][axis], cells[1][axis]) * CELL_SIZE + INSET);
  const [height, width] = [0, 1].map((axis) => (cells[0][axis] === cells[1][axis] ? 1 : 2) * CELL_SIZE - 2 * INSET);
  const numbers = cells.map(([row, column], half) => {
    return createSvgElement(
      "text",
      { class: "face", x: (column + 0.5) * CELL_SIZE, y: (row + 0.54) * CELL_SIZE },
      String(faces[half]),
    );
  });
  return [createSvgElement("rect", { class: "domino", x: left, y: top, width, height, rx: 7 }), ...numbers];
}

/**
 * The row and column numbers, in puzzle coordinates, so that the user can find the cells that messages name.
 * @param {PipsDraft} draft
 * @param {Cell} corner The first square that is shown.
 */
function rulerLabels(draft, corner) {
  const { origin, extent } = boundingBox(draft);
  return [0, 1].flatMap((axis) => {
    return Array.from({ length: extent[axis] }, (_, nth) => {
      const along = (origin[axis] + nth + 0.5) * CELL_SIZE;
      const beside = corner[1 - axis] * CELL_SIZE - 0.65 * RULER_WIDTH;
      const [x, y] = axis === 0 ? [beside, along] : [along, beside];
      return createSvgElement("text", { class: "ruler", x, y }, String(nth));
    });
  });
}

/**
 * The squares that the zoomed-in view shows: the board, with a margin if the board is small.
 * @param {PipsDraft} draft
 * @returns {{ corner: Cell, span: Cell }}
 */
function zoomedViewport(draft) {
  const { origin, extent } = boundingBox(draft);
  const [rowMargin, columnMargin] = extent.map((length) => Math.max(0, Math.ceil((MIN_ZOOMED_SIDE - length) / 2)));
  return {
    corner: offsetCell(origin, [-rowMargin, -columnMargin]),
    span: offsetCell(extent, [2 * rowMargin, 2 * columnMargin]),
  };
}

/**
 * Marks a fix: a border around each region that the fix changes, and a box on each cell that loses its clue.
 * @param {PipsDraft} draft
 * @param {Cell[]} changed
 */
function fixMarks(draft, changed) {
  const letters = new Set(changed.map((cell) => letterAt(draft, cell) ?? FREE).filter((letter) => letter !== FREE));
  const freed = changed.filter((cell) => letterAt(draft, cell) === FREE);
  return [
    ...freed.map((cell) => cellRect(cell, "freed")),
    ...[...letters].map((letter) => regionBorder(draft, letter, "changed")),
  ];
}

/**
 * @param {SVGSVGElement} board
 * @param {PipsDraft} draft
 * @param {Marks} marks
 */
export function drawBoard(
  board,
  draft,
  {
    ambiguous,
    obstacleCells,
    obstacleRegions,
    partnerCells,
    interchangeable,
    changed,
    placements,
    selected,
    cursor,
    isZoomedIn,
  },
) {
  const { corner, span } = isZoomedIn
    ? zoomedViewport(draft)
    : { corner: /** @type {Cell} */ ([0, 0]), span: draft.size };
  const [top, left, height, width] = [...corner, ...span].map((squares) => squares * CELL_SIZE);
  const horizontalLines = Array.from({ length: span[0] + 1 }, (_, row) => `M${left} ${top + row * CELL_SIZE}h${width}`);
  const verticalLines = Array.from(
    { length: span[1] + 1 },
    (_, column) => `M${left + column * CELL_SIZE} ${top}v${height}`,
  );
  const tint = chooseTints(draft);
  /** @param {string} letter */
  const fill = (letter = FREE) => `fill: var(${letter === FREE ? "--cell" : `--tint-${tint[letter]}`})`;
  const letters = Object.keys(draft.clues);
  const hatchPattern = {
    id: "hatch",
    width: 10,
    height: 10,
    patternUnits: "userSpaceOnUse",
    patternTransform: "rotate(45)",
  };
  board.setAttribute(
    "viewBox",
    `${left - RULER_WIDTH} ${top - RULER_WIDTH} ${width + RULER_WIDTH + 4} ${height + RULER_WIDTH + 4}`,
  );
  board.replaceChildren(
    createSvgElement("pattern", hatchPattern, createSvgElement("path", { class: "hatch", d: "M5 0v10" })),
    createSvgElement("path", { class: "square", d: [...horizontalLines, ...verticalLines].join("") }),
    ...rulerLabels(draft, corner),
    ...cellsOf(draft).map((cell) => cellRect(cell, "cell", { style: fill(letterAt(draft, cell)) })),
    ...ambiguous.map((cell) => cellRect(cell, "ambiguous")),
    ...letters.map((letter) => regionBorder(draft, letter, "border")),
    ...placements.flatMap((cells, nth) => dominoShapes(cells, draft.tray[nth])),
    ...(selected ? [regionBorder(draft, selected, "border selected")] : []),
    ...partnerCells.map((cell) => cellRect(cell, "blamed scarce")),
    ...[...obstacleCells, ...interchangeable].map((cell) => cellRect(cell, "blamed")),
    ...obstacleRegions.map((letter) => regionBorder(draft, letter, "blamed")),
    ...fixMarks(draft, changed),
    ...letters.flatMap((letter) => componentStarts(draft, letter).map((cell) => clueBadge(draft, letter, cell))),
    cellRect(cursor, "cursor"),
  );
}
