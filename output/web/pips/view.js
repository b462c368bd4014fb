// The board and the tray on the screen: their sizes, and what lies on them.

/** The size of a slot of the tray, in pixels. The minimum keeps a slot large enough for a finger. */
const SLOT = { least: 42, most: 96 };
/** The size of a cell, in pixels. If cells would be under the minimum, the board scrolls, at an easily read size. */
const CELL = { least: 24, scrolling: 36, most: 96 };
/** The room around the board, and between it and the tray, for the badges that overhang it. */
const BOARD_MARGIN = 9;
/** A tray that would take more than this share of the space scrolls instead. */
const MAX_TRAY_SHARE = 0.4;

/**
 * Chooses the sizes, and whether the tray is beside or below the board, to maximise the smaller of a cell and a slot.
 * @param {PipsGrid} grid
 * @param {number} dominoes
 * @param {number} width
 * @param {number} height
 */
function chooseLayout(grid, dominoes, width, height) {
  const options = [];
  for (const isBeside of [false, true]) {
    const [along, across] = isBeside ? [height, width] : [width, height];
    for (let slot = SLOT.least; slot <= SLOT.most; slot++) {
      const needed = Math.ceil(dominoes / Math.max(1, Math.floor(along / slot)));
      const lines = clamp(Math.floor((MAX_TRAY_SHARE * across) / slot), 1, needed);
      const boardWidth = width - 2 * BOARD_MARGIN - (isBeside ? lines * slot : 0);
      const boardHeight = height - 2 * BOARD_MARGIN - (isBeside ? 0 : lines * slot);
      const cell = Math.floor(Math.min(boardWidth / grid.columns, boardHeight / grid.rows, CELL.most));
      const scrolls = lines < needed;
      const score = Math.min(cell, slot) + (cell + slot) / 100 - (scrolls ? CELL.most + slot : 0);
      options.push({ isBeside, slot, lines, scrolls, cell, score });
    }
  }
  return options.reduce((best, option) => (option.score > best.score ? option : best));
}

class PipsView {
  /** @param {PipsData} data @param {PipsGrid} grid */
  constructor(data, grid) {
    this.data = data;
    this.grid = grid;
    this.element = html(null, "div", { class: "table" });
    this.frame = html(this.element, "div", { class: "frame", tabindex: -1 });
    const style = `--columns:${grid.columns};--rows:${grid.rows};--margin:${BOARD_MARGIN}px`;
    this.board = html(html(this.frame, "div", { class: "mat", style }), "div", { class: "board" });
    drawPipsBoard(this.board, data, grid);
    this.placedLayer = html(this.board, "div");
    this.marks = html(this.board, "div");
    this.preview = html(this.board, "div");
    this.cursor = html(this.board, "div", { class: "cursor" });
    this.badges = data.regions.flatMap((region) => region.badges.map((cell) => this.addBadge(region, cell)));
    this.tray = html(this.element, "div", { class: "tray", tabindex: -1 });
    this.slots = data.dominoes.map((_, domino) => html(this.tray, "div", { class: "slot", "data-slot": domino }));
    this.dominoElements = data.dominoes.map((faces, domino) => {
      const element = dominoElement(data, faces, "domino");
      setAttributes(element, { "data-domino": domino, role: "img", "aria-label": faces.join(" and ") });
      return element;
    });
    this.cell = CELL.least;
  }

  /** @private @param {Region} region @param {number} cell */
  addBadge(region, cell) {
    const badge = html(this.board, "span", { style: tintStyle(region) });
    return { region, cell, badge: placeAt(badge, this.grid.centre(cell)) };
  }

  /** @param {number} width @param {number} height */
  fit(width, height) {
    const { isBeside, slot, lines, scrolls, cell } = chooseLayout(this.grid, this.dominoElements.length, width, height);
    const perLine = Math.ceil(this.dominoElements.length / lines);
    this.cell = cell < CELL.least ? CELL.scrolling : cell;
    this.frame.classList.toggle("whole", cell === this.cell);
    this.element.classList.toggle("beside", isBeside);
    this.tray.classList.toggle("scrolls", scrolls);
    this.element.style.cssText = `--cell:${this.cell}px;--slot:${slot}px;--across:${isBeside ? lines : perLine}`;
  }

  /** Converts a point of the window to cells from the board's corner. @param {Point} point @returns {Point} */
  onBoard({ x, y }) {
    const corner = this.board.getBoundingClientRect();
    return { x: (x - corner.x) / this.cell, y: (y - corner.y) / this.cell };
  }

  /** Whether a point of the window is over the part of the board's frame that is in view. @param {Point} point */
  isInFrame({ x, y }) {
    const { left, right, top, bottom } = this.frame.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  /** @param {State} state @param {number[]} directions @param {number} selected */
  showDominoes(state, directions, selected) {
    this.dominoElements.forEach((element, domino) => {
      const home = isPlaced(state, domino) ? this.placedLayer : this.slots[domino];
      if (element.parentElement !== home) home.append(element);
      if (isPlaced(state, domino)) placeAt(element, this.grid.middle(cellsOf(state, domino)));
      rotateDomino(element, directions[domino]);
      element.classList.toggle("selected", domino === selected);
    });
    const shown = facesShown(this.data, state);
    for (const { region, cell, badge } of this.badges) {
      const verdict = regionStatus(region, shown);
      badge.className = `badge tinted ${verdict}${shown.has(cell) ? " covered" : ""}`;
      badge.textContent = region.label + { open: "", holds: "✓", broken: "✗" }[verdict];
    }
  }

  /** @param {number} cell @param {string} style */
  mark(cell, style) {
    placeAt(html(this.marks, "div", { class: `mark ${style}`, "data-marks": cell }), this.grid.centre(cell));
  }

  /**
   * Adds a faint domino at a placement.
   * @private
   * @param {HTMLElement} layer
   * @param {number[]} faces
   * @param {number[]} placement
   * @param {string} style
   */
  addOutline(layer, faces, placement, style) {
    const outline = dominoElement(this.data, faces, style);
    rotateDomino(outline, this.grid.direction(placement));
    layer.append(placeAt(outline, this.grid.middle(placement)));
  }

  /** @param {Marks} marks @param {State} state */
  showMarks({ move, domino, premises, wrong, named }, state) {
    this.marks.replaceChildren();
    for (const cell of premises) this.mark(cell, "premise");
    for (const cell of move?.cells ?? []) this.mark(cell, "target");
    for (const cell of new Set(wrong)) this.mark(cell, "wrong");
    const isClear = move?.cells.every((cell) => dominoOn(state, cell) < 0);
    if (move && isClear) this.addOutline(this.marks, move.shows, move.cells, "domino goal");
    for (const cell of named)
      placeAt(html(this.marks, "span", { class: "label" }, this.grid.name(cell)), this.grid.centre(cell));
    this.dominoElements.forEach((element, own) => element.classList.toggle("hinted", own === domino));
  }

  /**
   * Shows where a domino would land, or nothing if it would go to the tray.
   * @param {number} domino
   * @param {number[]} placement
   */
  showPreview(domino, placement) {
    this.preview.replaceChildren();
    if (placement[0] >= 0) this.addOutline(this.preview, this.data.dominoes[domino], placement, "domino landing");
  }

  /** @param {number[]} cells */
  reveal(cells) {
    const centres = cells.map((cell) => this.grid.centre(cell));
    const points = centres.map(({ x, y }) => ({ x: x * this.cell, y: y * this.cell }));
    scrollToPoints(this.frame, this.board, points, this.cell / 2);
  }
}
