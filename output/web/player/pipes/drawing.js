// Draws a Pipes board, and what is marked on it.
import { CellGrid } from "../cell-grid.js";
import { animate, decorationLayer, distance, drawMistakeSign, midpoint, setAttributes } from "../dom.js";
import { shifted, svg, svgPoint } from "../dom.js";

/** @import { Edge } from "./grid.js" */
/** @import { PipesRules } from "./rules.js" */
/** @import { BoardStatus } from "./status.js" */

/** The side of a square tile, in the drawing's units. */
export const TILE_SIZE = 40;
const PIPES_MARGIN = 6;
/** How far short of its tile's side a pipe stops if it meets no other. */
const LOOSE_END_GAP = 4.5;
const TURN_MILLISECONDS = 110;
/** The time that water takes to cross a tile, and the most that it takes to fill a network. */
const FLOW_MILLISECONDS = { tile: 25, most: 500 };
/** More labels than this would hide the pipes that a passage is about. */
const MAX_LABELS = 6;
const CENTRE = { x: 0, y: 0 };

/** @param {Point} point */
function translation(point) {
  return `translate(${svgPoint(point)})`;
}

/** The middle of an edge, as seen from the centre of its cell. @param {Edge} edge */
export function edgeMiddle({ side }) {
  return midpoint(side.corners[0], side.corners[1]);
}

/**
 * The SVG path of some pipes. One that is joined runs on to the side, where it overlaps its neighbour's.
 * @param {Edge[]} pipes
 * @param {(edge: Edge) => boolean} isJoined
 */
function pipePath(pipes, isJoined) {
  const end = (/** @type {Edge} */ edge) => {
    const middle = edgeMiddle(edge);
    return isJoined(edge) ? middle : shifted(middle, middle, -LOOSE_END_GAP / distance(middle, CENTRE));
  };
  return pipes.map((edge) => `M0,0L${svgPoint(end(edge))}`).join("");
}

export class PipesDrawing {
  /** @param {PipesRules} rules @param {Words} words */
  constructor(rules, words) {
    const { grid } = rules;
    this.rules = rules;
    this.grid = grid;
    this.words = words;
    this.content = svg(null, "svg", { class: "pipes", role: "presentation" });
    const echoLayer = svg(this.content, "g", { class: "echoes", "aria-hidden": "true" });
    this.cellGrid = new CellGrid(this.content, grid.rows, words.get("board"), (row, cell) =>
      this.addBackground(row, cell, grid.centres[cell]),
    );
    const pipeLayer = decorationLayer(this.content);
    /**
     * For each cell, its drawing and those of its echoes: the faded copies that show what lies across a seam.
     * @type {{centre: Point, background: SVGElement, group: SVGGElement, pipe: SVGPathElement}[][]}
     */
    this.views = grid.tiles.map(() => []);
    for (const cell of grid.cells) this.addView(pipeLayer, cell, grid.centres[cell], this.cellGrid.elements[cell]);
    this.addEchoes(echoLayer);
    this.addBorders(decorationLayer(this.content));
    this.edgeMarks = decorationLayer(this.content, "edge-marks");
    this.marks = decorationLayer(this.content);
    this.cursor = svg(decorationLayer(this.content), "polygon", { class: "cursor" });
    this.labels = decorationLayer(this.content, "labels");
    this.fitViewBox();
    /** @type {BoardStatus | null} */
    this.shown = null;
    /** For each cell, all that its drawing depends on. A cell is redrawn only when this changes. */
    this.signatures = grid.tiles.map(() => "");
  }

  /** @private @param {number} cell */
  corners(cell) {
    return this.grid.polygons[cell].sides.map(({ corners }) => corners[1]);
  }

  /** @private @param {number} cell @param {Point} centre */
  outline(cell, centre, size = 1) {
    return this.corners(cell)
      .map((corner) => svgPoint(shifted(centre, corner, size)))
      .join(" ");
  }

  /** @private @param {Element} parent @param {number} cell @param {Point} centre */
  addBackground(parent, cell, centre) {
    return svg(parent, "polygon", { points: this.outline(cell, centre) });
  }

  /** @private @param {Element} parent @param {number} cell @param {Point} centre @param {SVGElement} background */
  addView(parent, cell, centre, background) {
    const tile = this.grid.tiles[cell];
    const size = this.grid.polygons[cell].detail_scale;
    const isEnd = !(tile & (tile - 1));
    const group = svg(parent, "g", { transform: translation(centre), "data-tile": cell });
    this.views[cell].push({ centre, background, group, pipe: svg(group, "path", { class: "pipe" }) });
    if (cell === this.grid.source) svg(group, "circle", { class: "source", r: 8 * size });
    else if (isEnd) svg(group, "circle", { class: "bulb", r: 6 * size });
    svg(group, "circle", { class: "pin", r: 2 });
  }

  /** @private @param {Element} layer */
  addEchoes(layer) {
    const [backgrounds, pipes] = [svg(layer, "g"), decorationLayer(layer)];
    const taken = new Set();
    for (const { neighbour, acrossSeam } of this.grid.cells.flatMap((cell) => this.grid.edges[cell])) {
      // Centres often lie on half units, where rounding errors could split one place in two.
      const key = acrossSeam && `${Math.round(acrossSeam.x + 0.25)},${Math.round(acrossSeam.y + 0.25)}`;
      if (!acrossSeam || neighbour < 0 || taken.has(key)) continue;
      taken.add(key);
      const background = this.addBackground(backgrounds, neighbour, acrossSeam);
      background.dataset.echo = String(neighbour);
      this.addView(pipes, neighbour, acrossSeam, background);
    }
  }

  /** @private @param {Element} layer */
  addBorders(layer) {
    const lines = { border: "", seam: "", wall: "" };
    for (const cell of this.grid.cells) {
      for (const { side, hasWall, neighbour, acrossSeam } of this.grid.edges[cell]) {
        const line = () => `M${side.corners.map((end) => svgPoint(shifted(this.grid.centres[cell], end))).join("L")}`;
        if (hasWall) lines.wall += line();
        else if (neighbour < 0) lines.border += line();
        else if (acrossSeam) lines.seam += line();
      }
    }
    for (const [name, d] of Object.entries(lines)) svg(layer, "path", { class: name, d });
  }

  /** @private */
  fitViewBox() {
    const corners = this.views.flatMap((views, cell) =>
      views.flatMap(({ centre }) => this.corners(cell).map((corner) => shifted(centre, corner))),
    );
    const [[left, width], [top, height]] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const least = corners.reduce((least, corner) => Math.min(least, corner[axis]), Infinity);
      const most = corners.reduce((most, corner) => Math.max(most, corner[axis]), -Infinity);
      return [least - PIPES_MARGIN, most - least + 2 * PIPES_MARGIN];
    });
    this.content.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  }

  /** @param {BoardStatus} status */
  show(status) {
    const delays = this.flowDelays(status);
    for (const cell of this.grid.cells) this.showTile(cell, status, delays.get(cell) ?? 0);
    this.showEdgeMarks(status.state);
    this.shown = status;
  }

  /** For each cell that has just been joined to the source, how long the water takes to get there. @private @param {BoardStatus} status */
  flowDelays({ lit, parents }) {
    /** @type {Map<number, number>} */
    const delays = new Map();
    for (const cell of lit) {
      const delay = (delays.get(parents[cell]) ?? 0) + FLOW_MILLISECONDS.tile;
      if (this.shown && !this.shown.lit.has(cell)) delays.set(cell, Math.min(delay, FLOW_MILLISECONDS.most));
    }
    return delays;
  }

  /** @private @param {number} cell @param {BoardStatus} status @param {number} delay */
  showTile(cell, status, delay) {
    const { rules, grid } = this;
    const { state } = status;
    const pipes = grid.edges[cell].filter(({ side }) => state[cell] & side.bit);
    const isJoined = (/** @type {Edge} */ edge) => rules.isJoined(state, cell, edge);
    const flags = status.flags(cell).join(" ");
    const signature = `${state[cell]} ${flags} ${pipes.map(isJoined)}`;
    if (this.signatures[cell] === signature) return;
    this.signatures[cell] = signature;
    this.cellGrid.describe(cell, status.describe(cell, this.words));
    const turns = this.shown ? grid.turnsBetween(cell, rules.tile(this.shown.state, cell), rules.tile(state, cell)) : 0;
    const from = { transform: `rotate(${(-360 * turns) / grid.edges[cell].length}deg)` };
    for (const { background, group, pipe } of this.views[cell]) {
      background.setAttribute("class", `tile shade${grid.polygons[cell].shade} ${flags}`);
      group.setAttribute("class", `tile-pipes ${flags}`);
      group.style.transitionDelay = delay ? `${delay}ms` : "";
      pipe.setAttribute("d", pipePath(pipes, isJoined));
      if (turns) animate(pipe, [from, { transform: "none" }], { duration: TURN_MILLISECONDS, easing: "ease-out" });
    }
  }

  /** A pipe is marked with a ring, and a blocked edge with a bar along it. @private @param {State} state */
  showEdgeMarks(state) {
    this.edgeMarks.replaceChildren();
    for (const cell of this.grid.cells) {
      for (const edge of this.grid.edges[cell]) {
        const mark = this.rules.edgeMark(state, cell, edge);
        if (!mark || (edge.neighbour < cell && !edge.acrossSeam)) continue;
        const middle = shifted(this.grid.centres[cell], edgeMiddle(edge));
        const ends = edge.side.corners.map((end) => svgPoint(midpoint(middle, shifted(this.grid.centres[cell], end))));
        if (mark === "pipe") svg(this.edgeMarks, "circle", { cx: middle.x, cy: middle.y, r: 4.5 });
        else svg(this.edgeMarks, "path", { d: `M${ends.join("L")}` });
      }
    }
  }

  /** Outlines a cell, wherever it is drawn, inside any walls. @private @param {number} cell @param {string} style */
  mark(cell, style) {
    for (const { centre } of this.views[cell]) {
      const echoed = centre === this.grid.centres[cell] ? "" : " echoed";
      const points = this.outline(cell, centre, 0.84);
      svg(this.marks, "polygon", { class: `mark ${style}${echoed}`, points, "data-marks": cell });
    }
  }

  /** @param {Marks} marks */
  showMarks({ move, premises, wrong, showsCoordinates }) {
    const { grid } = this;
    this.marks.replaceChildren();
    for (const cell of premises) this.mark(cell, "premise");
    if (move) {
      const [cell] = move.cells;
      const pipes = grid.edges[cell].filter(({ side }) => move.shows[0] & side.bit);
      const d = pipePath(pipes, () => false);
      this.mark(cell, "target");
      svg(this.marks, "path", { class: "goal", d, transform: translation(grid.centres[cell]) });
    }
    for (const cell of wrong) {
      this.mark(cell, "wrong");
      drawMistakeSign(this.marks, shifted(grid.centres[cell], { x: 11, y: 11 }, grid.polygons[cell].detail_scale));
    }
    this.labels.replaceChildren();
    const named = showsCoordinates ? [...(move?.cells ?? []), ...wrong, ...premises] : [];
    for (const cell of named.slice(0, MAX_LABELS)) {
      const { x, y } = grid.centres[cell];
      svg(this.labels, "text", { x, y: y - 15 * grid.polygons[cell].detail_scale }, String(grid.coordinates(cell)));
    }
  }

  /** @param {number} cell */
  moveCursor(cell) {
    this.cellGrid.moveCursor(cell);
    setAttributes(this.cursor, { points: this.outline(cell, this.grid.centres[cell]) });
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
