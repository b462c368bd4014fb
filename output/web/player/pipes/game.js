// Playing Pipes: what each press and key does.
import { Camera } from "../camera.js";
import { distance, numberAtTarget, shifted } from "../dom.js";
import { arrowStep } from "../keys.js";
import { isSecondary, pointOf, watchPresses } from "../presses.js";
import { edgeMiddle, PipesDrawing, TILE_SIZE } from "./drawing.js";
import { PipesGrid } from "./grid.js";
import { PipesRouteMatcher } from "./route-matcher.js";
import { PipesRules } from "./rules.js";
import { BoardStatus } from "./status.js";

/** @import { Edge } from "./grid.js" */

/** A board opens whole if its tiles are at least this many pixels across. */
const LEAST_TILE_PIXELS = { touch: 32, mouse: 22 };

/** @param {PipesRecord} record @param {Lattice} lattice @param {Host} host @returns {Game} */
export function pipesGame(record, lattice, host) {
  const { words } = host;
  const grid = new PipesGrid(record, lattice);
  const rules = new PipesRules(grid, lattice);
  const drawing = new PipesDrawing(rules, words);
  const { cellGrid } = drawing;
  const isTouch = matchMedia("(pointer: coarse)").matches;
  const camera = new Camera(drawing.content, TILE_SIZE, isTouch ? LEAST_TILE_PIXELS.touch : LEAST_TILE_PIXELS.mouse);
  /** What a tap does. @type {"turn" | "lock" | "mark"} */
  let mode = "turn";
  /** The cell of the hinted move that is showing. @type {number | undefined} */
  let hinted;

  /** @param {number} cell */
  function toggleLock(cell) {
    host.play(rules.withLockToggled(host.state(), cell));
  }

  /** @param {number} cell @param {boolean} anticlockwise */
  function turn(cell, anticlockwise) {
    const state = host.state();
    if (rules.isLocked(state, cell)) host.say(words.get(isTouch ? "locked-touch" : "locked-mouse"));
    else host.play(rules.withTile(state, cell, grid.turned(cell, rules.tile(state, cell), anticlockwise)));
  }

  /** @param {number} cell @param {Edge | undefined} edge */
  function markEdge(cell, edge) {
    if (edge && edge.neighbour >= 0) host.play(rules.withNextEdgeMark(host.state(), cell, edge));
  }

  /** @param {number} cell @param {Point} point In the board's units. */
  function edgeNearest(cell, point) {
    const centre = drawing.centreNearest(cell, point);
    const gap = (/** @type {Edge} */ edge) => distance(shifted(centre, edgeMiddle(edge)), point);
    return grid.edges[cell].toSorted((a, b) => gap(a) - gap(b))[0];
  }

  /** @param {number[]} cells */
  function reveal(cells) {
    camera.reveal(cells.map((cell) => drawing.centreNearest(cell, grid.centres[cells[0]])));
  }

  /** @param {"lock" | "mark"} own @returns {Tool} */
  function modeTool(own) {
    return {
      label: words.get(own),
      isOn: () => mode === own,
      use() {
        mode = mode === own ? "turn" : own;
        host.say(mode === own ? words.get(`${own}-is-on`) : "");
      },
    };
  }

  watchPresses(camera.frame, (event) => {
    if (!(event.target instanceof SVGElement)) return null;
    const cell = Math.max(numberAtTarget(event, "data-cell"), numberAtTarget(event, "data-echo"));
    const drag = camera.startPan(pointOf(event));
    if (cell < 0) return { tap() {}, drag };
    const act = (/** @type {typeof mode} */ action) => {
      drawing.moveCursor(cell);
      cellGrid.focus();
      if (action === "lock") toggleLock(cell);
      else if (action === "mark") markEdge(cell, edgeNearest(cell, camera.onBoard(pointOf(event))));
      else turn(cell, event.shiftKey);
    };
    return { tap: () => act(isSecondary(event) ? "lock" : mode), hold: () => act("lock"), drag };
  });
  drawing.content.addEventListener("focusin", (event) => {
    const cell = numberAtTarget(event, "data-cell");
    if (cell >= 0) drawing.moveCursor(cell);
  });
  drawing.moveCursor(grid.source);

  return {
    rules,
    camera,
    element: camera.element,
    features: ["pipes", ...(record.wrap ? ["wrap"] : []), ...(record.walls?.length ? ["walls"] : [])],
    tools: [modeTool("lock"), modeTool("mark")],
    fit(width, height) {
      const isFirst = camera.scale === 0;
      camera.fit(width, height);
      if (isFirst) reveal([cellGrid.cursor]);
    },
    show: (state) => drawing.show(new BoardStatus(rules, state)),
    showMarks(marks) {
      const cell = marks.move?.cells[0];
      if (cell !== undefined && cell !== hinted) {
        drawing.moveCursor(cell);
        camera.zoomInIfTiny();
      }
      hinted = cell;
      drawing.showMarks(marks);
    },
    reveal,
    focus: () => cellGrid.focus(),
    press(event) {
      const step = arrowStep(event);
      const { cursor } = cellGrid;
      if (step) drawing.moveCursor(grid.cellInDirection(cursor, step));
      else if (event.key === " " || event.key === "Enter") turn(cursor, event.shiftKey);
      else if (event.key.toLowerCase() === "l") toggleLock(cursor);
      else if (/^[1-8]$/.test(event.key)) markEdge(cursor, grid.edgesFromTop(cursor)[Number(event.key) - 1]);
      else return false;
      cellGrid.focus();
      reveal([cellGrid.cursor]);
      return true;
    },
    describeChange(before, after) {
      const changed = grid.cells.filter((cell) => before[cell] !== after[cell]);
      const cell = changed.includes(cellGrid.cursor) ? cellGrid.cursor : changed[0];
      return changed.length > 0 ? new BoardStatus(rules, after).describe(cell, words) : "";
    },
    describeProblem: (state) => new BoardStatus(rules, state).describeProblem(words),
    routeMatcher: (moves) => new PipesRouteMatcher(rules, moves, words),
  };
}
