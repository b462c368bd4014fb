// Playing Pipes. The state is each cell's tile, with the grid's `lock` added if it is locked.

/** @param {Network} network @param {number} [at] */
function describeNetworkProblem({ looped, inIsland }, at) {
  if (at !== undefined && !looped.has(at) && !inIsland.has(at)) return "";
  const hasIsland = [...inIsland].some((cell) => !looped.has(cell));
  if (looped.size === 0) return hasIsland ? "The red pipes are sealed off from the rest." : "";
  return `The pipes on red tiles close a loop.${hasIsland ? " The other red pipes are sealed off from the rest." : ""}`;
}

/** @param {PipesData} data @param {Host} host @returns {Game} */
function pipesGame(data, host) {
  const grid = new Grid(data);
  const drawing = new PipesDrawing(grid);
  const camera = new Camera(drawing);
  const rows = grid.rowsAsDrawn();
  let focus = data.source;
  let isLocking = false;
  /** The move of the hint that is showing. @type {Move | undefined} */
  let hinted;

  /** @param {number} cell */
  function setFocus(cell) {
    focus = cell;
    drawing.showCursor(cell);
  }

  /** @param {number} cell @param {(tile: number) => number} change */
  function edit(cell, change) {
    const next = [...host.state()];
    next[cell] = change(next[cell]);
    setFocus(cell);
    host.play(next);
  }

  /** @param {number} cell */
  function toggleLock(cell) {
    edit(cell, (tile) => tile ^ grid.lock);
  }

  /** @param {number} cell @param {boolean} anticlockwise */
  function turn(cell, anticlockwise) {
    if (!(host.state()[cell] & grid.lock)) return edit(cell, (tile) => grid.turned(cell, tile, anticlockwise));
    const how = matchMedia("(pointer: coarse)").matches ? "Hold a finger on it" : "Right-click it, or press L,";
    setFocus(cell);
    host.say(`That tile is locked. ${how} to unlock it.`);
  }

  /** @param {number[]} cells */
  function reveal(cells) {
    if (cells.length === 0) return;
    const first = grid.centres[cells[0]];
    camera.reveal(cells.map((cell) => drawing.centreNearest(cell, first)));
  }

  watchPresses(camera.frame, (event) => {
    if (!(event.target instanceof SVGElement)) return null;
    const cell = Math.max(numberAtTarget(event, "data-cell"), numberAtTarget(event, "data-echo"));
    const drag = camera.startPan(pointOf(event));
    if (cell < 0) return { tap() {}, drag };
    const locks = isLocking || isSecondary(event);
    return { tap: () => (locks ? toggleLock(cell) : turn(cell, event.shiftKey)), hold: () => toggleLock(cell), drag };
  });
  setFocus(focus);

  return {
    element: camera.frame,
    start: data.tiles,
    introduction: "Turn the tiles until every pipe is joined to the yellow source, with no loop.",
    features: ["pipes", ...(data.echoes.length > 0 ? ["wrap"] : []), ...(data.walls.length > 0 ? ["walls"] : [])],
    tool: {
      label: "Lock",
      isOn: () => isLocking,
      use() {
        isLocking = !isLocking;
        host.say(isLocking ? "Lock is on: choose tiles to lock or unlock. Switch it off to turn them again." : "");
      },
    },
    fit: (width, height) => camera.fit(width, height),
    zoomable: () => (camera.canZoom ? camera : null),
    show(state, marks) {
      if (marks.move && marks.move !== hinted) {
        setFocus(marks.move.cells[0]);
        camera.zoomInIfTiny();
      }
      hinted = marks.move;
      drawing.showTiles(state, traceNetwork(grid, state));
      drawing.showMarks(marks);
    },
    reveal,
    flash: (cell) => drawing.mark(cell, "flash"),
    cellAt: (row, column) =>
      column < data.columns && data.tiles[row * data.columns + column] ? row * data.columns + column : -1,
    cellsChanged: (before, after) => grid.cells.filter((cell) => before[cell] !== after[cell]),
    isWon: (state) => traceNetwork(grid, state).isSolved,
    describeProblem: (state, cell) => describeNetworkProblem(traceNetwork(grid, state), cell),
    press(event) {
      const step = arrowStep(event);
      if (step) setFocus(grid.cellInDirection(rows, focus, step));
      else if (event.key === " " || event.key === "Enter") turn(focus, event.shiftKey);
      else if (event.key.toLowerCase() === "l") toggleLock(focus);
      else return false;
      reveal([focus]);
      return true;
    },
    routeMatcher: (moves) => pipesRouteMatcher(grid, moves),
  };
}
