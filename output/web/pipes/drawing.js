// Draws a Pipes board, and what is marked on it.

/** The height of a cell's label on the screen, in pixels, at any zoom. */
const LABEL_PIXELS = 12;

/**
 * The SVG path of a tile's pipes. They stop a little short of the tile's sides.
 * @param {Side[]} sides
 * @param {number} tile
 */
function pipePath(sides, tile) {
  const pipe = (/** @type {Side} */ { corners: [from, to] }) => {
    const twice = [from[0] + to[0], from[1] + to[1]];
    const share = 0.5 - 3 / Math.hypot(...twice);
    return `M0,0L${twice.map((along) => +(along * share).toFixed(2))}`;
  };
  const piped = sides.filter(({ bit }) => tile & bit);
  return piped.map(pipe).join("");
}

/** @param {Point} point */
function translation({ x, y }) {
  return `translate(${x},${y})`;
}

class PipesDrawing {
  /** @param {Grid} grid */
  constructor(grid) {
    const { data } = grid;
    this.grid = grid;
    this.content = svg(null, "svg", { class: "pipes", viewBox: `0 0 ${data.size.join(" ")}` });
    /**
     * For each cell, its drawing and those of its echoes.
     * @type {{centre: Point, group: SVGGElement, pipe: SVGPathElement}[][]}
     */
    this.views = data.tiles.map(() => []);
    this.drawn = data.tiles.map(() => "");
    const echoes = svg(this.content, "g", { class: "echoes" });
    for (const { cell, centre } of data.echoes) this.addTile(echoes, cell, { x: centre[0], y: centre[1] }, "data-echo");
    for (const cell of grid.cells) this.addTile(this.content, cell, grid.centres[cell], "data-cell");
    this.addBorders();
    this.marks = svg(this.content, "g", { class: "marks" });
    this.cursor = svg(this.content, "polygon", { class: "cursor" });
    this.labels = svg(this.content, "g", { class: "labels" });
  }

  /** @private @param {number} cell */
  outline(cell) {
    const { sides } = this.grid.polygon(cell);
    return sides.map(({ corners }) => corners[1]).join(" ");
  }

  /** @private @param {Element} parent @param {number} cell @param {Point} centre @param {string} attribute */
  addTile(parent, cell, centre, attribute) {
    const { room, shade } = this.grid.polygon(cell);
    const tile = this.grid.data.tiles[cell];
    const isEnd = !(tile & (tile - 1));
    const group = svg(parent, "g", { transform: translation(centre), [attribute]: cell });
    svg(group, "polygon", { points: this.outline(cell), class: `shade${shade}` });
    this.views[cell].push({ centre, group, pipe: svg(group, "path", { class: "pipe" }) });
    if (cell === this.grid.data.source) svg(group, "circle", { class: "source", r: 8 * room });
    else if (isEnd) svg(group, "circle", { class: "bulb", r: 6 * room });
  }

  /** @private */
  addBorders() {
    const { grid } = this;
    const lines = { border: "", seam: "", wall: "" };
    for (const cell of grid.cells) {
      const { x, y } = grid.centres[cell];
      grid.polygon(cell).sides.forEach(({ bit, corners }, side) => {
        const edge = () =>
          `M${corners.map(([right, down]) => [(x + right).toFixed(2), (y + down).toFixed(2)]).join("L")}`;
        if (grid.hasWall(cell, side)) lines.wall += edge();
        else if (grid.neighbour(cell, side) < 0) lines.border += edge();
        else if (grid.setting(cell).seams & bit) lines.seam += edge();
      });
    }
    for (const [name, d] of Object.entries(lines)) svg(this.content, "path", { class: name, d });
  }

  /** @param {State} state @param {Network} network */
  showTiles(state, network) {
    for (const cell of this.grid.cells) {
      let classes = "tile";
      if (state[cell] & this.grid.lock) classes += " locked";
      if (network.lit.has(cell)) classes += " lit";
      if (network.inIsland.has(cell)) classes += " sealed";
      if (network.looped.has(cell)) classes += " looped";
      if (this.drawn[cell] === classes + state[cell]) continue;
      this.drawn[cell] = classes + state[cell];
      for (const { group, pipe } of this.views[cell]) {
        group.setAttribute("class", classes);
        pipe.setAttribute("d", pipePath(this.grid.polygon(cell).sides, state[cell]));
      }
    }
  }

  /** Outlines a cell, wherever it is drawn. @param {number} cell @param {string} style */
  mark(cell, style) {
    for (const { centre } of this.views[cell]) {
      svg(this.marks, "polygon", {
        class: `mark ${style}${centre === this.grid.centres[cell] ? "" : " echoed"}`,
        points: this.outline(cell),
        transform: `${translation(centre)} scale(0.9)`,
        "data-marks": cell,
      });
    }
  }

  /** @param {Marks} marks */
  showMarks({ move, premises, wrong, named }) {
    const { grid } = this;
    this.marks.replaceChildren();
    for (const cell of premises) this.mark(cell, "premise");
    if (move) {
      const [cell] = move.cells;
      const d = pipePath(grid.polygon(cell).sides, move.shows[0]);
      this.mark(cell, "target");
      svg(this.marks, "path", { class: "goal", d, transform: translation(grid.centres[cell]) });
    }
    for (const cell of new Set(wrong)) this.mark(cell, "wrong");
    this.labels.replaceChildren();
    for (const cell of named) {
      const { x, y } = grid.centres[cell];
      svg(this.labels, "text", { x, y: y - 15 * grid.polygon(cell).room }).textContent = grid.name(cell);
    }
  }

  /** @param {number} cell */
  showCursor(cell) {
    setAttributes(this.cursor, { points: this.outline(cell), transform: translation(this.grid.centres[cell]) });
  }

  /** @param {number} scale */
  setScale(scale) {
    const [width, height] = this.grid.data.size.map((length) => length * scale);
    setAttributes(this.content, { width, height });
    setAttributes(this.labels, { "font-size": LABEL_PIXELS / scale, "stroke-width": 4 / scale });
  }

  /**
   * The centre of the cell, or of one of its echoes, that is nearest to a point.
   * @param {number} cell
   * @param {Point} point
   */
  centreNearest(cell, point) {
    const centres = this.views[cell].map(({ centre }) => centre);
    return centres.sort((a, b) => distance(a, point) - distance(b, point))[0] ?? point;
  }
}
