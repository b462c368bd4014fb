// Reasons that can be read straight off a Pips board, whatever order it was filled in.

/**
 * Names a region by its clue, adding its badge's cell if another has that clue.
 * @param {PipsData} data
 * @param {Region} region
 */
function regionName(data, { label, badges }) {
  const hasTwin = data.regions.filter((other) => other.label === label).length > 1;
  const coordinates = data.cells[badges[0]].map((along, axis) => along + data.origin[axis]);
  return `the ${label} region${hasTwin ? ` at (${coordinates})` : ""}`;
}

/**
 * The first of some regions that breaks its rule, or else that the tray cannot complete.
 * @param {PipsData} data
 * @param {State} state
 * @param {Region[]} regions
 * @returns {Passage | null}
 */
function firstFailingRegion(data, state, regions) {
  const shown = facesShown(data, state);
  const spare = data.dominoes.flatMap((faces, domino) => (isPlaced(state, domino) ? [] : faces));
  for (const judge of [violation, whyIncompletable]) {
    for (const region of regions) {
      const trouble = judge(region, shown, spare);
      if (trouble) return { text: `${regionName(data, region)} ${trouble}`, cells: region.cells };
    }
  }
  return null;
}

/** @param {PipsData} data @param {number[]} cells */
function regionsOn(data, cells) {
  return data.regions.filter((region) => region.cells.some((cell) => cells.includes(cell)));
}

/**
 * Describes a visible conflict, preferring a conflict in the regions of the `wrong` cells. Null if there is none.
 * @param {PipsData} data
 * @param {PipsGrid} grid
 * @param {State} state
 * @param {number[]} wrong
 * @returns {Passage | null}
 */
function visibleConflict(data, grid, state, wrong) {
  const empty = [...data.cells.keys()].filter((cell) => dominoOn(state, cell) < 0);
  const components = empty.map((cell) => grid.emptyCellsAround(state, cell)).sort((a, b) => a.length - b.length);
  const odd = components.find((component) => component.length % 2 === 1);
  const stranded = odd && {
    text:
      odd.length === 1
        ? `the cell at (${grid.name(odd[0])}) has none left to pair with`
        : `the ${odd.length} cells in violet are cut off, and dominoes cannot cover an odd number`,
    cells: odd,
  };
  return (
    firstFailingRegion(data, state, regionsOn(data, wrong)) ?? stranded ?? firstFailingRegion(data, state, data.regions)
  );
}

/**
 * A reason for a move, if one of its cells has no other empty neighbour, and no other domino in the tray fits there.
 * @param {PipsData} data
 * @param {PipsGrid} grid
 * @param {State} state A state with no mistake in it.
 * @param {Move} move
 * @returns {Passage | null}
 */
function directReason(data, grid, state, { cells, shows }) {
  const partners = (/** @type {number} */ cell) =>
    DIRECTIONS.map((_, direction) => grid.beside(cell, direction)).filter(
      (next) => next >= 0 && dominoOn(state, next) < 0,
    );
  const cornered = cells.find((cell) => partners(cell).length === 1);
  if (cornered === undefined) return null;
  const regions = regionsOn(data, cells);
  const tray = [...data.dominoes.keys()].filter((domino) => !isPlaced(state, domino));
  for (const domino of tray) {
    const [first, second] = data.dominoes[domino];
    const alternatives = [];
    if (first !== shows[0] || second !== shows[1]) alternatives.push(cells);
    if (second !== shows[0] || first !== shows[1]) alternatives.push([cells[1], cells[0]]);
    if (alternatives.some((placement) => !firstFailingRegion(data, withDomino(state, domino, placement), regions)))
      return null;
  }
  const own = tray.map((domino) => data.dominoes[domino]).find((faces) => areAlike(faces, shows)) ?? shows;
  const halves = cells.map((cell, half) => `${shows[half]} on (${grid.name(cell)})`);
  const text = [
    `The cell at (${grid.name(cornered)}) has no other empty neighbour.`,
    regions.length > 0
      ? "No other domino, or way round, suits the clues there."
      : "The tray has no other kind of domino.",
  ];
  const headline = `Lay ${dominoName(own)} with a ${halves.join(" and a ")}.`;
  return { headline, text: text.join(" "), cells: regions.flatMap((region) => region.cells) };
}
