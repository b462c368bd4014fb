/* global svg, boardSvg */
/* exported drawPipes, sidesOf */

/**
 * A side of a cell. Its corners are seen from the cell's centre.
 * @typedef {{bit: number, back: number, corners: number[][]}} Side
 */

/**
 * Tiles, walls and seams are sets of sides, one bit each. Lengths are in pixels.
 * @typedef {object} PipesData
 * @property {"pipes"} kind
 * @property {{sides: Side[], room: number, shade: number}[]} polygons The cells of a unit; sides run anticlockwise.
 * @property {number[]} size
 * @property {number} columns
 * @property {number} source
 * @property {number[]} tiles
 * @property {number[]} kinds The polygon of each cell.
 * @property {number[][]} centres
 * @property {(number | null)[][]} reach The cell that a pipe on each side would meet.
 * @property {number[]} walls
 * @property {number[]} seams
 * @property {{cell: number, centre: number[]}[]} echoes Faded copies of the tiles across a seam.
 * @property {{text: string, cell: number, tile: number, named: number[]}[]} hints
 */

/** The room for the numbers of rows and columns. */
const RULER = 16;
/** A board wider than this would have tiles too small to tap, so it scrolls at that share of its size. */
const WIDEST_FITTED = 720;
const SCROLLING_SCALE = 0.55;

/** @param {PipesData} data @param {number} cell */
function sidesOf(data, cell) {
  return data.polygons[data.kinds[cell]].sides;
}

/** @param {number[]} point @param {number[]} shift */
function shifted(point, shift) {
  return point.map((along, axis) => +(along + shift[axis]).toFixed(2));
}

/** @param {PipesData} data @param {SVGSVGElement} root */
function drawRulers(data, root) {
  data.centres.forEach(([x, y], cell) => {
    if (cell % data.columns === 0 && y > 0 && y < data.size[1])
      svg(root, "text", { class: "ruler", x: -RULER / 2, y }).textContent = String(cell / data.columns);
    if (cell < data.columns && x > 0 && x < data.size[0])
      svg(root, "text", { class: "ruler", x, y: -RULER / 2 }).textContent = String(cell);
  });
}

/** @param {PipesData} data @param {SVGSVGElement} root */
function drawBorders(data, root) {
  const lines = { border: "", seam: "", wall: "" };
  data.tiles.forEach((tile, cell) => {
    if (!tile) return;
    sidesOf(data, cell).forEach(({ bit, corners }, nth) => {
      const edge = `M${corners.map((corner) => shifted(corner, data.centres[cell])).join("L")}`;
      if (data.reach[cell][nth] === null) lines[data.walls[cell] & bit ? "wall" : "border"] += edge;
      else if (data.seams[cell] & bit) lines.seam += edge;
    });
  });
  for (const [name, d] of Object.entries(lines)) svg(root, "path", { class: name, d });
}

/**
 * The pipes of a tile. They stop a little short of its sides.
 * @param {Side[]} sides
 * @param {number} tile
 */
function pipePath(sides, tile) {
  const pipe = (/** @type {Side} */ { corners }) => {
    const twice = shifted(corners[0], corners[1]);
    const share = 0.5 - 3 / Math.hypot(...twice);
    return `M0,0L${twice.map((along) => +(along * share).toFixed(2))}`;
  };
  return sides
    .filter(({ bit }) => tile & bit)
    .map(pipe)
    .join("");
}

/**
 * Draws the board, and returns what changes it.
 * @param {PipesData} data
 */
function drawPipes(data) {
  const hasRulers = data.polygons.length === 1;
  const margin = hasRulers ? RULER : 0;
  const root = boardSvg([-margin, -margin, data.size[0] + margin, data.size[1] + margin], "Pipes board");
  if (data.size[0] > WIDEST_FITTED)
    Object.assign(root.style, { minWidth: `${SCROLLING_SCALE * data.size[0]}px`, maxHeight: "none" });
  if (hasRulers) drawRulers(data, root);

  const outlines = data.polygons.map(({ sides }) => sides.map(({ corners }) => corners[1]).join(" "));
  /** @type {{group: SVGGElement, pipe: SVGPathElement}[][]} */
  const views = data.tiles.map(() => []);
  const add = (/** @type {Element} */ parent, /** @type {number} */ cell, /** @type {number[]} */ centre) => {
    const { room, shade } = data.polygons[data.kinds[cell]];
    const isEnd = !(data.tiles[cell] & (data.tiles[cell] - 1));
    const group = svg(parent, "g", { class: "tile", transform: `translate(${centre})`, "data-cell": cell });
    svg(group, "polygon", { points: outlines[data.kinds[cell]], class: `shade${shade}` });
    views[cell].push({ group, pipe: svg(group, "path", { class: "pipe" }) });
    if (cell === data.source) svg(group, "circle", { class: "source", r: 8 * room });
    else if (isEnd) svg(group, "circle", { class: "bulb", r: 6 * room });
    return group;
  };
  const ghosts = svg(root, "g", { class: "ghost" });
  for (const { cell, centre } of data.echoes) add(ghosts, cell, centre).removeAttribute("data-cell");
  data.tiles.forEach((tile, cell) => tile && add(root, cell, data.centres[cell]));
  drawBorders(data, root);
  const cursor = svg(root, "polygon", { class: "cursor" });
  const names = svg(root, "g", { class: "names" });

  return {
    root,
    /** @param {number} cell @param {number} tile @param {string} classes */
    showTile(cell, tile, classes) {
      for (const { group, pipe } of views[cell]) {
        group.setAttribute("class", classes);
        pipe.setAttribute("d", pipePath(sidesOf(data, cell), tile));
      }
    },
    /** @param {number} cell */
    showCursor(cell) {
      cursor.setAttribute("points", outlines[data.kinds[cell]]);
      cursor.setAttribute("transform", `translate(${data.centres[cell]})`);
    },
    /** Writes the row and column on these cells, and on no others. @param {number[]} cells */
    showNames(cells) {
      names.replaceChildren();
      for (const cell of new Set(cells)) {
        const [x, y] = shifted(data.centres[cell], [0, -13]);
        svg(names, "text", { x, y }).textContent = `${Math.floor(cell / data.columns)},${cell % data.columns}`;
      }
    },
  };
}
