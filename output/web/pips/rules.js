// The rules of Pips. The state is two numbers for each domino: the cells of its halves, or -1 twice in the tray.

/**
 * @typedef {object} Region
 * @property {number[]} cells
 * @property {number[]} badges The cells that show its clue: one in each of its pieces.
 * @property {"sum" | "less" | "greater" | "equals" | "unequal"} type
 * @property {number} target
 * @property {string} label
 * @property {string} fill
 * @property {string} outline
 */

/**
 * @typedef {object} PipsData
 * @property {"pips"} kind
 * @property {number[][]} cells Row and column.
 * @property {number[]} origin The row and column that hints give to the top left corner.
 * @property {number[][]} dominoes
 * @property {Region[]} regions The regions that have a clue.
 * @property {number[][][]} pipPlaces For each face, where its pips go.
 * @property {string | null} moves The routes, compressed.
 */

/** @typedef {Map<number, number>} Faces The number on each covered cell. */

const IN_TRAY = [-1, -1];

/** @param {State} state @param {number} domino */
function cellsOf(state, domino) {
  return state.slice(2 * domino, 2 * domino + 2);
}

/** @param {State} state @param {number} domino */
function isPlaced(state, domino) {
  return state[2 * domino] >= 0;
}

/** The domino that covers a cell, or -1. @param {State} state @param {number} cell */
function dominoOn(state, cell) {
  return cell < 0 ? -1 : state.indexOf(cell) >> 1;
}

/** The other dominoes on these cells. @param {State} state @param {number} domino @param {number[]} cells */
function inTheWay(state, domino, cells) {
  return [...new Set(cells.map((cell) => dominoOn(state, cell)))].filter((other) => other >= 0 && other !== domino);
}

/**
 * The state after moving a domino. Dominoes in its way go to the tray.
 * @param {State} state
 * @param {number} domino
 * @param {number[]} cells
 */
function withDomino(state, domino, cells) {
  const next = [...state];
  for (const other of inTheWay(state, domino, cells)) next.splice(2 * other, 2, ...IN_TRAY);
  next.splice(2 * domino, 2, ...cells);
  return next;
}

/** A domino as hints write it, such as `[2|5]`. @param {number[]} faces */
function dominoName(faces) {
  return `[${faces.join("|")}]`;
}

/** Whether two dominoes are of the same kind. @param {number[]} one @param {number[]} other */
function areAlike([a, b], [c, d]) {
  return (a === c && b === d) || (a === d && b === c);
}

/** @param {PipsData} data @param {State} state @returns {Faces} */
function facesShown(data, state) {
  const halves = data.dominoes.flat();
  return new Map(state.flatMap((cell, half) => (cell < 0 ? [] : [[cell, halves[half]]])));
}

/** @param {number[]} numbers */
function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/** @param {Region} region @param {Faces} shown */
function facesIn(region, shown) {
  return region.cells.flatMap((cell) => shown.get(cell) ?? []);
}

/**
 * How a region breaks its rule, such as `comes to 9`; empty if it does not yet.
 * @param {Region} region
 * @param {Faces} shown
 */
function violation(region, shown) {
  const faces = facesIn(region, shown);
  const isFull = faces.length === region.cells.length;
  const sum = total(faces);
  const different = new Set(faces).size;
  const tooMuch = `${isFull ? "" : "already "}comes to ${sum}`;
  const tooLittle = isFull ? `comes to only ${sum}` : "";
  switch (region.type) {
    case "sum":
      if (sum === region.target) return "";
      return sum > region.target ? tooMuch : tooLittle;
    case "less":
      return sum >= region.target ? tooMuch : "";
    case "greater":
      return sum <= region.target ? tooLittle : "";
    case "equals":
      return different > 1 ? "holds different numbers" : "";
    case "unequal":
      return different < faces.length ? "holds a number twice" : "";
  }
}

/** @param {Region} region @param {Faces} shown */
function regionStatus(region, shown) {
  if (violation(region, shown)) return "broken";
  return region.cells.every((cell) => shown.has(cell)) ? "holds" : "open";
}

/**
 * Why the faces in the tray cannot complete a region, ignoring how they are paired; empty if they may.
 * @param {Region} region
 * @param {Faces} shown
 * @param {number[]} spare
 */
function whyIncompletable(region, shown, spare) {
  const faces = facesIn(region, shown);
  const open = region.cells.length - faces.length;
  const rising = [...spare].sort();
  const least = total(faces) + total(rising.slice(0, open));
  const most = total(faces) + total(rising.slice(rising.length - open));
  const ceiling = { sum: region.target, less: region.target - 1 }[/** @type {string} */ (region.type)];
  const floor = { sum: region.target, greater: region.target + 1 }[/** @type {string} */ (region.type)];
  if (least > (ceiling ?? Infinity)) return `comes to at least ${least}, even with the lowest numbers in the tray`;
  if (most < (floor ?? 0)) return `comes to at most ${most}, even with the highest numbers in the tray`;
  const alike = spare.filter((face) => face === faces[0]).length;
  const lacks = region.type === "equals" && faces.length > 0 && alike < open;
  return lacks ? `needs a ${faces[0]} on every cell, and the tray has too few` : "";
}
