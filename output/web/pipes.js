/* global drawPipes, sidesOf, arrowStep */
/* exported pipesGame */

/**
 * What is added to a tile's bits in a saved state when it is locked: 64, unless a side has that bit.
 * @param {PipesData} data
 */
function lockBit(data) {
  return Math.max(64, ...data.polygons.flatMap(({ sides }) => sides.map(({ bit }) => 2 * bit)));
}

/**
 * The cells joined to the source, and whether they have no loop and no open end.
 * @param {PipesData} data
 * @param {number[]} tiles
 */
function network(data, tiles) {
  const cells = new Set([data.source]);
  let ends = 0;
  let closed = true;
  for (const cell of cells) {
    sidesOf(data, cell).forEach(({ bit, back }, nth) => {
      if (!(tiles[cell] & bit)) return;
      const other = data.reach[cell][nth];
      ends += 1;
      if (other !== null && tiles[other] & back) cells.add(other);
      else closed = false;
    });
  }
  return { cells, isTree: closed && ends === 2 * (cells.size - 1) };
}

/**
 * The tiles of each row from left to right, and the rows from top to bottom, as they are drawn.
 * @param {PipesData} data
 */
function rowsAsDrawn(data) {
  /** @type {number[][]} */
  const rows = [];
  data.tiles.forEach((tile, cell) => tile && (rows[Math.floor(cell / data.columns)] ??= []).push(cell));
  const along = (/** @type {number} */ axis) => (/** @type {number} */ a, /** @type {number} */ b) =>
    data.centres[a][axis] - data.centres[b][axis];
  return rows
    .filter(Boolean)
    .map((row) => row.sort(along(0)))
    .sort((a, b) => along(1)(a[0], b[0]));
}

/**
 * The tile that an arrow key leads to: the next in the row, or the nearest in the next row.
 * @param {PipesData} data
 * @param {number[][]} rows
 * @param {number} from
 * @param {number[]} step
 */
function tileToward(data, rows, from, [down, right]) {
  const own = rows.findIndex((row) => row.includes(from));
  const row = rows[(own + down + rows.length) % rows.length];
  if (right) return row[(row.indexOf(from) + right + row.length) % row.length];
  // Between two that are as near, the column decides, so that staggered rows do not make the cursor drift.
  const distance = (/** @type {number} */ cell) =>
    Math.abs(data.centres[cell][0] - data.centres[from][0]) + ((cell - from) % data.columns === 0 ? 0 : 1);
  return row.reduce((nearest, cell) => (distance(cell) < distance(nearest) ? cell : nearest));
}

/**
 * @param {PipesData} data
 * @param {Moved} moved
 * @returns {Game}
 */
function pipesGame(data, moved) {
  const LOCKED = lockBit(data);
  const board = drawPipes(data);
  const root = board.root;
  const rows = rowsAsDrawn(data);
  const drawn = data.tiles.map(() => "");
  let state = [...data.tiles];
  let focus = data.source;
  let hinted = -1;
  let locking = false;

  function draw() {
    const lit = network(data, state).cells;
    state.forEach((tile, cell) => {
      const classes = `tile ${lit.has(cell) ? "lit" : ""} ${tile & LOCKED ? "locked" : ""} ${cell === hinted ? "hinted" : ""}`;
      if (drawn[cell] === classes + tile) return;
      drawn[cell] = classes + tile;
      board.showTile(cell, tile, classes);
    });
    board.showCursor(focus);
    board.showNames(data.hints.find(({ cell }) => cell === hinted)?.named ?? []);
  }

  /** @param {number} cell @param {number} tile */
  function set(cell, tile) {
    const before = [...state];
    state[cell] = tile;
    [focus, hinted] = [cell, -1];
    draw();
    if (before[cell] !== tile) moved(before);
  }

  /** @param {number} cell @param {boolean} anticlockwise */
  function turn(cell, anticlockwise) {
    const sides = sidesOf(data, cell);
    const step = anticlockwise ? 1 : sides.length - 1;
    const moves = sides.map(({ bit }, nth) => (state[cell] & bit ? sides[(nth + step) % sides.length].bit : 0));
    const turned = moves.reduce((tile, bit) => tile | bit);
    if (!(state[cell] & LOCKED)) set(cell, turned);
  }

  const lock = (/** @type {number} */ cell) => state[cell] && set(cell, state[cell] ^ LOCKED);
  for (const type of /** @type {const} */ (["click", "contextmenu"])) {
    root.addEventListener(type, (event) => {
      const cell =
        event.target instanceof Element ? event.target.closest("[data-cell]")?.getAttribute("data-cell") : null;
      if (!cell) return;
      event.preventDefault();
      if (locking || type === "contextmenu") lock(Number(cell));
      else turn(Number(cell), event.shiftKey);
    });
  }

  return {
    element: root,
    tool: "Lock",
    help:
      "Click or tap a tile to turn it; hold Shift to turn it back. Right-click, or switch on Lock, to fix a tile. " +
      "Keys: arrows move, Space turns, L locks.",
    useTool: () => (locking = !locking),
    save: () => [...state],
    load(saved) {
      [state, hinted] = [[...saved], -1];
      draw();
    },
    isWon() {
      const { cells, isTree } = network(data, state);
      return isTree && cells.size === data.tiles.filter(Boolean).length;
    },
    press(event) {
      const step = arrowStep(event);
      if (step) {
        focus = tileToward(data, rows, focus, step);
        draw();
      } else if (event.key === " " || event.key === "Enter") turn(focus, event.shiftKey);
      else if (event.key.toLowerCase() === "l") lock(focus);
      else return false;
      return true;
    },
    hint() {
      const next = data.hints.find(({ cell, tile }) => (state[cell] & ~LOCKED) !== tile);
      if (!next) return "";
      if (hinted === next.cell) set(next.cell, next.tile | LOCKED);
      else hinted = focus = next.cell;
      draw();
      return next.text;
    },
  };
}
