// Draws a Pips board and a domino as SVG. A cell is 100 units across in both.

/**
 * Draws rounded rectangles that together cover some cells, shrunk from their outline by `inset`.
 * @param {Element} parent
 * @param {PipsGrid} grid
 * @param {number[]} cells
 * @param {number} inset
 * @param {string} style
 */
function drawRoundedCells(parent, grid, cells, inset, style) {
  const group = svg(parent, "g", { class: style });
  for (const [row, column] of cells.map((cell) => grid.cells[cell])) {
    const has = (/** @type {number} */ down, /** @type {number} */ right) =>
      cells.includes(grid.at(row + down, column + right));
    for (const down of [0, 1]) {
      for (const right of [0, 1]) {
        if (!has(down, 0) || !has(0, right) || !has(down, right)) continue;
        const width = 100 * (1 + right) - 2 * inset;
        const height = 100 * (1 + down) - 2 * inset;
        svg(group, "rect", { x: 100 * column + inset, y: 100 * row + inset, width, height, rx: 18 - inset });
      }
    }
  }
}

/** The style sheet picks between a region's two colours by the theme. @param {Region} region */
function tintStyle(region) {
  return `--pale:${region.fill};--deep:${region.outline}`;
}

/** @param {Element} parent @param {PipsData} data @param {PipsGrid} grid */
function drawPipsBoard(parent, data, grid) {
  const root = svg(parent, "svg", { viewBox: `0 0 ${100 * grid.columns} ${100 * grid.rows}` });
  const cells = [...data.cells.keys()];
  drawRoundedCells(root, grid, cells, -5, "ground");
  for (const cell of cells) drawRoundedCells(root, grid, [cell], 5, "free");
  for (const region of data.regions) {
    const group = svg(root, "g", { class: "tinted", style: tintStyle(region) });
    drawRoundedCells(group, grid, region.cells, 2, "rim");
    drawRoundedCells(group, grid, region.cells, 6, "field");
  }
  data.cells.forEach(([row, column], cell) => {
    const square = { x: 100 * column + 12, y: 100 * row + 12, width: 76, height: 76, rx: 10 };
    svg(root, "rect", { class: "cell", "data-cell": cell, ...square });
  });
}

/** A domino with its first half on the left. @param {PipsData} data @param {number[]} faces @param {string} style */
function dominoElement(data, faces, style) {
  const element = html(null, "div", { class: style });
  const root = svg(element, "svg", { viewBox: "-82 -38 164 76" });
  svg(root, "rect", { x: -81, y: -37, width: 162, height: 74, rx: 12 });
  svg(root, "line", { y1: -26, y2: 26 });
  faces.forEach((face, half) => {
    const middle = half === 0 ? -42 : 42;
    for (const [right, down] of data.pipPlaces[face])
      svg(root, "circle", { cx: middle + 19 * right, cy: 19 * down, r: 7.5 });
  });
  return element;
}

/** Centres an element of the board on a point, given in cells. @param {HTMLElement} element @param {Point} point */
function placeAt(element, { x, y }) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
  return element;
}

/** Rotates a domino to a direction, the shortest way round. @param {HTMLElement} element @param {number} direction */
function rotateDomino(element, direction) {
  const quarters = Number(element.style.getPropertyValue("--quarters"));
  const onward = (((direction - quarters) % 4) + 4) % 4;
  element.style.setProperty("--quarters", String(quarters + (onward === 3 ? -1 : onward)));
}
