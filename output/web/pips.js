/* global svg, boardSvg, arrowStep */
/* exported pipsGame */

/**
 * @typedef {object} Region
 * @property {number[]} cells
 * @property {number[]} badges The cells that show its clue: one in each of its pieces.
 * @property {string} type
 * @property {number} target
 * @property {string} label
 * @property {string} fill
 * @property {string} outline
 */

/**
 * Cells are named by their position in `cells`.
 * @typedef {object} PipsData
 * @property {"pips"} kind
 * @property {number[][]} cells Row and column.
 * @property {number[]} origin The row and column that hints give to the top left corner.
 * @property {number[][]} dominoes
 * @property {Region[]} regions Those with a rule.
 * @property {number[][][]} pipPlaces For each face, where its pips go.
 * @property {{text: string, faces: number[], cells: number[]}[]} hints
 */

const CELL_PITCH = 64;
const HALF = 39;
const TRAY_SLOT = 84;
/** From a domino's first half to its second, in rows and columns, turning clockwise. */
const HEADINGS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

/**
 * Whether a region's rule holds, is broken, or is still open.
 * @param {Region} region
 * @param {Map<number, number>} shown The face on each covered cell.
 */
function judge({ cells, type, target }, shown) {
  const faces = cells.flatMap((cell) => shown.get(cell) ?? []);
  const total = faces.reduce((sum, face) => sum + face, 0);
  const different = new Set(faces).size;
  const broken = {
    sum: total > target,
    less: total >= target,
    equals: different > 1,
    unequal: different < faces.length,
  }[type];
  if (!broken && faces.length < cells.length) return "open";
  return broken || { sum: total < target, greater: total <= target }[type] ? "broken" : "holds";
}

/**
 * Draws the board and the tray, and returns their parts.
 * @param {PipsData} data
 */
function drawPips(data) {
  const [rows, columns] = [0, 1].map((axis) => 1 + Math.max(...data.cells.map((cell) => cell[axis])));
  const perRow = Math.min(
    data.dominoes.length,
    Math.max(4, Math.ceil(data.dominoes.length / 3), Math.floor((columns * CELL_PITCH) / TRAY_SLOT)),
  );
  const width = Math.max(columns * CELL_PITCH + 40, perRow * TRAY_SLOT);
  const trayTop = rows * CELL_PITCH + 12;
  const middle = (columns * CELL_PITCH) / 2;
  const root = boardSvg(
    [middle - width / 2, -20, width, trayTop + 24 + Math.ceil(data.dominoes.length / perRow) * TRAY_SLOT],
    "Pips board",
  );
  const indices = new Map(data.cells.map((cell, index) => [cell.join(), index]));
  const cellAt = (/** @type {number} */ row, /** @type {number} */ column) => indices.get(`${row},${column}`) ?? -1;
  const centre = (/** @type {number} */ cell) => [1, 0].map((axis) => (data.cells[cell][axis] + 0.5) * CELL_PITCH);
  const slotCentre = (/** @type {number} */ n) => [
    middle + ((n % perRow) + 0.5 - perRow / 2) * TRAY_SLOT,
    trayTop + (Math.floor(n / perRow) + 0.5) * TRAY_SLOT,
  ];
  /** @param {number[]} cells @param {number} inset @param {Record<string, string>} paint */
  const blob = (cells, inset, paint) => {
    const group = svg(root, "g", paint);
    for (const [row, column] of cells.map((cell) => data.cells[cell])) {
      for (const [down, right] of [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
      ]) {
        if (
          ![
            [down, 0],
            [0, right],
            [down, right],
          ].every(([y, x]) => cells.includes(cellAt(row + y, column + x)))
        )
          continue;
        const [width, height] = [right, down].map((more) => (1 + more) * CELL_PITCH - 2 * inset);
        svg(group, "rect", {
          x: column * CELL_PITCH + inset,
          y: row * CELL_PITCH + inset,
          width,
          height,
          rx: 12 - inset,
        });
      }
    }
  };
  const square = (
    /** @type {number[]} */ [x, y],
    /** @type {number} */ side,
    /** @type {Record<string, string | number>} */ more,
  ) => svg(root, "rect", { x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 8, ...more });

  for (let n = 0; n < rows; n++)
    svg(root, "text", { class: "ruler", x: -12, y: (n + 0.5) * CELL_PITCH }).textContent = String(n + data.origin[0]);
  for (let n = 0; n < columns; n++)
    svg(root, "text", { class: "ruler", x: (n + 0.5) * CELL_PITCH, y: -12 }).textContent = String(n + data.origin[1]);
  blob([...indices.values()], -3, { class: "ground" });
  data.cells.forEach((_, cell) => blob([cell], 3, { class: "free" }));
  for (const region of data.regions) {
    blob(region.cells, 2.5, { fill: region.outline });
    blob(region.cells, 4.2, { fill: region.fill });
  }
  const squares = data.cells.map((_, cell) =>
    square(centre(cell), CELL_PITCH - 12, { class: "cell", "data-cell": cell }),
  );
  data.dominoes.forEach((_, n) => square(slotCentre(n), TRAY_SLOT - 6, { class: "slot", "data-slot": n }));
  const pieces = data.dominoes.map((_, n) => svg(root, "g", { "data-domino": n }));
  const badges = data.regions.flatMap((region) =>
    region.badges.map((cell) => {
      const [x, y] = centre(cell).map((n) => n + CELL_PITCH / 2 + 4);
      const group = svg(root, "g", { transform: `translate(${x},${y})` });
      return {
        region,
        group,
        pill: svg(group, "rect", { y: -19, height: 19, rx: 8, fill: region.outline }),
        text: svg(group, "text", { y: -9 }),
      };
    }),
  );
  return {
    root,
    cellAt,
    centre,
    slotCentre,
    squares,
    pieces,
    badges,
    cursor: square([0, 0], CELL_PITCH - 2, { class: "cursor" }),
  };
}

/**
 * Redraws a domino with its halves centred on two points.
 * @param {SVGGElement} piece
 * @param {number[][][]} pips Where the pips of each half go.
 * @param {number[][]} halves
 * @param {number} half The side of a half.
 */
function drawDomino(piece, pips, [a, b], half) {
  piece.replaceChildren();
  const [x, y] = [0, 1].map((axis) => (a[axis] + b[axis]) / 2);
  const [width, height] = [0, 1].map((axis) => Math.abs(a[axis] - b[axis]) + half);
  const [dx, dy] = width > height ? [0, 0.36 * half] : [0.36 * half, 0];
  svg(piece, "rect", { x: x - width / 2, y: y - height / 2, width, height, rx: half / 6 });
  svg(piece, "line", { x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy });
  [a, b].forEach(([cx, cy], nth) => {
    for (const [right, down] of pips[nth])
      svg(piece, "circle", { cx: cx + (right * half) / 4, cy: cy + (down * half) / 4, r: half / 11.5 });
  });
}

/**
 * The state is two numbers for each domino: the cells of its halves, or -1 in the tray.
 * @param {PipsData} data
 * @param {Moved} moved
 * @returns {Game}
 */
function pipsGame(data, moved) {
  const { root, cellAt, centre, slotCentre, squares, pieces, badges, cursor } = drawPips(data);
  const headings = data.dominoes.map(() => 0);
  let state = data.dominoes.flatMap(() => [-1, -1]);
  let [selected, focus] = [-1, 0];
  /** @type {{domino: number, cells: number[]} | null} */
  let hinted = null;
  /** @type {{domino: number, half: number, from: number[], dragged: boolean} | null} */
  let held = null;

  const cellsOf = (/** @type {number} */ domino) => state.slice(2 * domino, 2 * domino + 2);
  const dominoOn = (/** @type {number} */ cell) => (cell < 0 ? -1 : state.indexOf(cell) >> 1);
  const shown = () => new Map(state.flatMap((cell, n) => (cell < 0 ? [] : [[cell, data.dominoes[n >> 1][n % 2]]])));

  /** @param {number} domino */
  function halvesOf(domino) {
    if (state[2 * domino] >= 0) return cellsOf(domino).map(centre);
    const [[x, y], [down, right]] = [slotCentre(domino), HEADINGS[headings[domino]]];
    return [-18, 18].map((reach) => [x + reach * right, y + reach * down]);
  }

  function draw() {
    pieces.forEach((piece, domino) => {
      piece.setAttribute(
        "class",
        `domino ${domino === selected ? "selected" : ""} ${domino === hinted?.domino ? "hinted" : ""}`,
      );
      piece.removeAttribute("transform");
      drawDomino(
        piece,
        data.dominoes[domino].map((face) => data.pipPlaces[face]),
        halvesOf(domino),
        state[2 * domino] < 0 ? 36 : HALF,
      );
    });
    squares.forEach((square, cell) => square.classList.toggle("hinted", hinted?.cells.includes(cell) ?? false));
    const faces = shown();
    badges.forEach(({ region, group, pill, text }) => {
      const verdict = judge(region, faces);
      const label = region.label + { open: "", holds: "✓", broken: "✗" }[verdict];
      const width = 9 + 10 * label.length;
      group.setAttribute("class", `badge ${verdict}`);
      pill.setAttribute("x", String(-width));
      pill.setAttribute("width", String(width));
      text.setAttribute("x", String(-width / 2));
      text.textContent = label;
    });
    cursor.setAttribute("transform", `translate(${centre(focus)})`);
  }

  /** Puts a domino on two cells, or with -1 back in the tray. Any domino in the way goes back too.
   * @param {number} domino @param {number[]} cells */
  function lay(domino, cells) {
    const before = [...state];
    for (const other of cells.map(dominoOn)) if (other >= 0) state.splice(2 * other, 2, -1, -1);
    state.splice(2 * domino, 2, ...cells);
    if (cells[0] >= 0)
      headings[domino] = HEADINGS.findIndex((step) =>
        step.every((n, axis) => data.cells[cells[0]][axis] + n === data.cells[cells[1]][axis]),
      );
    [selected, hinted] = [-1, null];
    draw();
    if (before.join() !== state.join()) moved(before);
  }

  /** Every free way for a domino to cover a cell, starting with its present heading and `half` on the cell.
   * @param {number} domino @param {number} cell @param {number} half */
  function waysOver(domino, cell, half) {
    const [row, column] = data.cells[cell];
    const ways = [0, 1, 2, 3].flatMap((turns) => {
      const [down, right] = HEADINGS[(headings[domino] + turns) % 4];
      const both = [
        [cell, cellAt(row + down, column + right)],
        [cellAt(row - down, column - right), cell],
      ];
      return half === 0 ? both : both.reverse();
    });
    return ways.filter((cells) => cells.every((other) => other >= 0 && [-1, domino].includes(dominoOn(other))));
  }

  /** Lays the selected domino on a cell, or turns the domino that is there. @param {number} cell */
  function useCell(cell) {
    const there = dominoOn(cell);
    const domino = there >= 0 ? there : selected;
    focus = cell;
    const ways = domino < 0 ? [] : waysOver(domino, cell, 0);
    const way = ways[(ways.findIndex((cells) => cells.join() === cellsOf(domino).join()) + 1) % ways.length];
    if (way) lay(domino, way);
    else draw();
  }

  /** Selects a domino in the tray, or turns it if it is selected. @param {number} domino */
  function useTray(domino) {
    if (state[2 * domino] >= 0) lay(domino, [-1, -1]);
    else if (selected === domino) headings[domino] = (headings[domino] + 1) % 4;
    selected = domino;
    draw();
  }

  const turn = () => (selected >= 0 ? useTray(selected) : useCell(focus));
  const pointOf = (/** @type {MouseEvent} */ event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(root.getScreenCTM()?.inverse());
    return [x, y];
  };
  const cellUnder = (/** @type {MouseEvent} */ event) => {
    const [column, row] = pointOf(event).map((n) => Math.floor(n / CELL_PITCH));
    return cellAt(row, column);
  };
  const numberOf = (/** @type {Event} */ { target }, /** @type {string} */ name) =>
    Number((target instanceof Element && target.closest(`[${name}]`)?.getAttribute(name)) || -1);

  root.addEventListener("pointerdown", (event) => {
    const [domino, from] = [numberOf(event, "data-domino"), pointOf(event)];
    if (event.button !== 0 || domino < 0) return;
    const [first, second] = halvesOf(domino).map(([x, y]) => Math.hypot(x - from[0], y - from[1]));
    held = { domino, half: second < first ? 1 : 0, from, dragged: false };
    root.setPointerCapture(event.pointerId);
  });
  root.addEventListener("pointermove", (event) => {
    if (!held) return;
    const { from } = held;
    const shift = pointOf(event).map((n, axis) => n - from[axis]);
    held.dragged ||= Math.hypot(...shift) > 10;
    if (held.dragged) pieces[held.domino].setAttribute("transform", `translate(${shift})`);
  });
  root.addEventListener("pointerup", (event) => {
    if (event.button !== 0) return;
    const [cell, grip] = [cellUnder(event), held];
    const inTray = grip?.domino ?? numberOf(event, "data-slot");
    held = null;
    if (grip?.dragged)
      lay(grip.domino, cell < 0 ? [-1, -1] : (waysOver(grip.domino, cell, grip.half)[0] ?? cellsOf(grip.domino)));
    else if (cell >= 0) useCell(cell);
    else if (inTray >= 0) useTray(inTray);
  });
  root.addEventListener("pointercancel", () => {
    held = null;
    draw();
  });

  /** The cell that an arrow leads to: the nearest one in that direction. @param {number[]} step */
  function cellToward([down, right]) {
    const cost = (/** @type {number[]} */ [row, column]) => {
      const [y, x] = [row - data.cells[focus][0], column - data.cells[focus][1]];
      return y * down + x * right > 0 ? y * down + x * right + 10 * Math.abs(y * right + x * down) : Infinity;
    };
    const costs = data.cells.map(cost);
    return Math.min(...costs) < Infinity ? costs.indexOf(Math.min(...costs)) : focus;
  }

  return {
    element: root,
    tool: "Turn",
    help:
      "Drag a domino onto the board, or tap it and then a cell. Tap a domino again to turn it; drag it off, or tap its empty " +
      "place in the tray, to take it back. Keys: arrows move, N picks the next domino, R turns, Space lays, Delete takes back.",
    useTool: () => void turn(),
    save: () => [...state],
    load(saved) {
      [state, selected, hinted] = [[...saved], -1, null];
      draw();
    },
    isWon: () =>
      shown().size === data.cells.length && data.regions.every((region) => judge(region, shown()) === "holds"),
    press(event) {
      const [step, key] = [arrowStep(event), event.key.toLowerCase()];
      const waiting = data.dominoes.map((_, n) => n).filter((n) => state[2 * n] < 0);
      if (step) focus = cellToward(step);
      else if (key === "n") selected = waiting.find((n) => n > selected) ?? waiting[0] ?? -1;
      else if (key === "r") turn();
      else if (key === " " || key === "enter") useCell(focus);
      else if ((key === "delete" || key === "backspace") && dominoOn(focus) >= 0) lay(dominoOn(focus), [-1, -1]);
      else return false;
      draw();
      return true;
    },
    hint() {
      const faces = shown();
      const isDone = (/** @type {PipsData["hints"][0]} */ hint) =>
        dominoOn(hint.cells[0]) === dominoOn(hint.cells[1]) &&
        hint.cells.every((cell, n) => faces.get(cell) === hint.faces[n]);
      const next = data.hints.find((hint) => !isDone(hint));
      if (!next) return "";
      const settled = data.hints.filter(isDone).map((hint) => dominoOn(hint.cells[0]));
      const domino = data.dominoes.findIndex(
        (own, n) => !settled.includes(n) && [...own].sort().join() === next.faces.join(),
      );
      if (hinted?.domino === domino)
        lay(domino, data.dominoes[domino][0] === next.faces[0] ? next.cells : [...next.cells].reverse());
      else hinted = { domino, cells: next.cells };
      draw();
      return next.text;
    },
  };
}
