/* global svg, boardSvg, arrowStep */
/* exported pipesGame */

/**
 * Tiles, walls and `outer` are sets of sides, one bit each, anticlockwise from east.
 * @typedef {object} PipesData
 * @property {"pipes"} kind
 * @property {number} sides
 * @property {number} width
 * @property {number[]} tiles
 * @property {(number | null)[][]} reach The cell that a pipe on each side would meet.
 * @property {number[]} walls
 * @property {number[]} outer The sides on the outside of the picture.
 * @property {{text: string, cell: number, tile: number}[]} hints
 */

const TILE_PITCH = 40;
/** Added to a tile's bits in a saved state. */
const LOCKED = 64;

/**
 * The cells joined to `source`, and whether they have no loop and no open end.
 * @param {PipesData} data
 * @param {number[]} tiles
 * @param {number} source
 */
function network(data, tiles, source) {
  const cells = new Set([source]);
  let ends = 0;
  let closed = true;
  for (const cell of cells) {
    data.reach[cell].forEach((other, side) => {
      if (!((tiles[cell] >> side) & 1)) return;
      ends += 1;
      if (other !== null && (tiles[other] >> ((side + data.sides / 2) % data.sides)) & 1) cells.add(other);
      else closed = false;
    });
  }
  return { cells, isTree: closed && ends === 2 * (cells.size - 1) };
}

/**
 * Draws the board, and returns its parts.
 * @param {PipesData} data
 */
function drawPipes(data) {
  const { sides, width } = data;
  const radius = TILE_PITCH / 2 / Math.cos(Math.PI / sides);
  const rowPitch = sides === 6 ? 1.5 * radius : TILE_PITCH;
  const height = data.tiles.length / width;
  const centre = (/** @type {number} */ cell) => {
    const row = Math.floor(cell / width);
    return [((cell % width) + (sides === 6 ? (row % 2) / 2 : 0)) * TILE_PITCH, row * rowPitch];
  };
  const toward = (/** @type {number} */ side, /** @type {number} */ distance, from = [0, 0]) => {
    const angle = (2 * Math.PI * side) / sides;
    return [from[0] + distance * Math.cos(angle), from[1] - distance * Math.sin(angle)].map((n) => +n.toFixed(2));
  };
  const wraps = data.reach.some((around, cell) =>
    around.some((other, side) => other !== null && (data.outer[cell] >> side) & 1),
  );
  const pad = (wraps ? 1.55 : 0.65) * TILE_PITCH;
  const span = [(width - (sides === 6 ? 0.5 : 1)) * TILE_PITCH, (height - 1) * rowPitch];
  const root = boardSvg([-pad - 16, -pad - 16, span[0] + 2 * pad + 16, span[1] + 2 * pad + 16], "Pipes board");
  // Below this, tiles are too small to tap, so a large board scrolls.
  if (width > 16) Object.assign(root.style, { minWidth: `${22 * width}px`, maxHeight: "none" });
  for (let row = 0; row < height; row++)
    svg(root, "text", { class: "ruler", x: -pad - 7, y: row * rowPitch }).textContent = String(row);
  for (let n = 0; n < width; n++)
    svg(root, "text", { class: "ruler", x: n * TILE_PITCH, y: -pad - 7 }).textContent = String(n);

  const points = Array.from({ length: sides }, (_, side) => toward(side + 0.5, radius)).join(" ");
  const lines = { border: "", seam: "", wall: "" };
  const ghosts = svg(root, "g", { class: "ghost" });
  /** @type {{group: SVGGElement, pipe: SVGPathElement}[][]} */
  const views = data.tiles.map(() => []);
  const show = (/** @type {Element} */ parent, /** @type {number} */ cell, /** @type {number[]} */ at) => {
    const group = svg(parent, "g", { class: "tile", transform: `translate(${at})` });
    svg(group, "polygon", { points });
    views[cell].push({ group, pipe: svg(group, "path", { class: "pipe" }) });
    if (!(data.tiles[cell] & (data.tiles[cell] - 1))) svg(group, "circle", { class: "bulb", r: 6 });
    return group;
  };
  const haunted = new Set();
  data.tiles.forEach((tile, cell) => {
    if (!tile) return;
    show(root, cell, centre(cell)).dataset.cell = String(cell);
    data.reach[cell].forEach((other, side) => {
      const edge = `M${toward(side - 0.5, radius, centre(cell))}L${toward(side + 0.5, radius, centre(cell))}`;
      if (other === null) lines[(data.walls[cell] >> side) & 1 ? "wall" : "border"] += edge;
      else if ((data.outer[cell] >> side) & 1) {
        // A faded copy of the tile across the seam.
        const at = toward(side, TILE_PITCH, centre(cell));
        const place = at.map(Math.round).join();
        lines.seam += edge;
        if (!haunted.has(place)) show(ghosts, other, at);
        haunted.add(place);
      }
    });
  });
  for (const [name, d] of Object.entries(lines)) svg(root, "path", { class: name, d });
  const outline = (/** @type {number} */ tile) =>
    data.reach[0].map((_, side) => ((tile >> side) & 1 ? `M0,0L${toward(side, TILE_PITCH / 2 - 3)}` : "")).join("");
  return { root, views, centre, outline, cursor: svg(root, "polygon", { class: "cursor", points }) };
}

/**
 * @param {PipesData} data
 * @param {Moved} moved
 * @returns {Game}
 */
function pipesGame(data, moved) {
  const { sides, width } = data;
  const { root, views, centre, outline, cursor } = drawPipes(data);
  const height = data.tiles.length / width;
  const middle = Math.floor(height / 2) * width + Math.floor(width / 2);
  const source = data.tiles[middle] ? middle : Math.max(0, data.tiles.findIndex(Boolean));
  const drawn = data.tiles.map(() => "");
  let state = [...data.tiles];
  let focus = source;
  let hinted = -1;
  let locking = false;

  function draw() {
    const lit = network(data, state, source).cells;
    state.forEach((tile, cell) => {
      const classes = `tile ${lit.has(cell) ? "lit" : ""} ${tile & LOCKED ? "locked" : ""} ${cell === hinted ? "hinted" : ""}`;
      if (drawn[cell] === classes + tile) return;
      drawn[cell] = classes + tile;
      for (const { group, pipe } of views[cell]) {
        group.setAttribute("class", classes);
        pipe.setAttribute("d", outline(tile));
      }
    });
    cursor.setAttribute("transform", `translate(${centre(focus)})`);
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
    const wide = state[cell] << (anticlockwise ? 1 : sides - 1);
    if (!(state[cell] & LOCKED)) set(cell, (wide | (wide >> sides)) & ((1 << sides) - 1));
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
      const { cells, isTree } = network(data, state, source);
      return isTree && cells.size === data.tiles.filter(Boolean).length;
    },
    press(event) {
      const step = arrowStep(event);
      if (step) {
        focus =
          ((Math.floor(focus / width) + step[0] + height) % height) * width +
          (((focus % width) + step[1] + width) % width);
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
