// Compares a Pipes position with the moves of one route, to find mistakes and choose hints.
//
// A tile is settled when it is correct and the player has turned or locked it. A tile that the scramble happened to
// leave correct is not settled, so it gets a hint like any other.

/** A hint goes this many pixels further from the player, about eight tiles, for a move with no missing premise. */
const MISSING_PREMISE_PENALTY = 320;

/** @param {Grid} grid @param {Move[]} moves @returns {RouteMatcher} */
function pipesRouteMatcher(grid, moves) {
  const { lock } = grid;
  const scramble = grid.data.tiles;
  const moveOn = new Map(moves.map(({ cells }, move) => [cells[0], move]));

  const isCorrect = (/** @type {Move} */ { cells, shows }, /** @type {State} */ state) =>
    (state[cells[0]] & ~lock) === shows[0];
  const isTouched = (/** @type {Move} */ { cells }, /** @type {State} */ state) =>
    state[cells[0]] !== scramble[cells[0]];
  const cannotTurn = (/** @type {Move} */ { cells, shows }) => grid.turned(cells[0], shows[0]) === shows[0];
  const isSettled = (/** @type {Move} */ move, /** @type {State} */ state) =>
    isCorrect(move, state) && (isTouched(move, state) || cannotTurn(move));

  /** The earliest unsettled move that `move` depends on, or -1. @param {number} move @param {State} state */
  function missingPremise(move, state) {
    const premises = moves[move].passages[0].cells.flatMap((cell) => moveOn.get(cell) ?? []);
    const missing = premises.filter((premise) => premise < move && !isSettled(moves[premise], state));
    return missing.length > 0 ? Math.min(...missing) : -1;
  }

  /**
   * The move of the nearest incorrect tile, allowing for missing premises; or -1.
   * @param {State} state
   * @param {number} near
   */
  function nearestMove(state, near) {
    const wrong = [...moves.keys()].filter((move) => !isCorrect(moves[move], state));
    const costs = wrong.map((move) => {
      const gap = distance(grid.centres[moves[move].cells[0]], grid.centres[near]);
      return gap + (missingPremise(move, state) < 0 ? 0 : MISSING_PREMISE_PENALTY);
    });
    return wrong[costs.reduce((best, cost, nth) => (cost < costs[best] ? nth : best), 0)] ?? -1;
  }

  /** @param {State} state */
  function moveInOrder(state) {
    // Before the latest move that the player has settled, skip correct tiles. They get a hint only as a premise.
    const furthest = moves.findLastIndex((move) => isCorrect(move, state) && isTouched(move, state));
    return moves.findIndex((move, nth) => !isSettled(move, state) && (nth > furthest || !isCorrect(move, state)));
  }

  /** @param {State} state @param {number} near */
  function nextMove(state, near) {
    const nearest = near < 0 ? -1 : nearestMove(state, near);
    // A move that is not forced picks one of several solutions, and may undo good work. It is only given in order.
    let next = moves[nearest]?.forced ? nearest : moveInOrder(state);
    for (let premise = next; premise >= 0; premise = missingPremise(premise, state)) next = premise;
    return next;
  }

  /**
   * How a tile conflicts with a border, a wall or a settled neighbour; or null.
   * @param {number} cell
   * @param {State} state
   */
  function visibleConflict(cell, state) {
    for (const [side, { bit, back }] of grid.polygon(cell).sides.entries()) {
      const hasPipe = Boolean(state[cell] & bit);
      const other = grid.neighbour(cell, side);
      if (other < 0) {
        if (hasPipe) return { text: `points at ${grid.hasWall(cell, side) ? "a wall" : "the border"}`, cells: [] };
        continue;
      }
      const move = moveOn.get(other);
      if (move === undefined || !isSettled(moves[move], state) || hasPipe === Boolean(state[other] & back)) continue;
      const settled = `the settled tile at (${grid.name(other)})`;
      const text = hasPipe ? `points at ${settled}, which has no pipe for it` : `misses the pipe from ${settled}`;
      return { text, cells: [other] };
    }
    return null;
  }

  /** @param {number[]} wrong @param {State} state @returns {Passage[]} */
  function whyWrong(wrong, state) {
    for (const cell of wrong) {
      const found = visibleConflict(cell, state);
      const subject = wrong.length === 1 ? "It" : `The one at (${grid.name(cell)})`;
      if (found) return [{ text: `${subject} ${found.text}.`, cells: found.cells }];
    }
    const ready = wrong.flatMap((cell) => moveOn.get(cell) ?? []).find((move) => missingPremise(move, state) < 0);
    if (ready !== undefined) return moves[ready].passages;
    const subject = wrong.length === 1 ? "it as it lies" : "any of them as it lies";
    return [{ text: `The puzzle cannot be finished with ${subject}, as later hints will show.`, cells: [] }];
  }

  return {
    nextMove,
    faults: (state) =>
      moves
        .filter((move) => move.forced && isTouched(move, state) && !isCorrect(move, state))
        .map(({ cells: [cell] }) => ({
          id: `${cell} ${state[cell] & ~lock}`,
          cells: [cell],
          isFinal: Boolean(state[cell] & lock),
        })),
    mistakeHint(faults, state) {
      const wrong = faults.flatMap((fault) => fault.cells);
      const instruction =
        wrong.length === 1
          ? `Unlock the tile at (${grid.name(wrong[0])}), which is wrong.`
          : `Unlock the ${wrong.length} locked tiles marked in red, which are wrong.`;
      const [{ headline = "", text, cells }, ...further] = whyWrong(wrong, state);
      const after = [...state];
      for (const cell of wrong) after[cell] &= ~lock;
      const first = { headline: instruction, text: `${headline} ${text}`.trim(), cells };
      return { passages: [first, ...further], notice: "", wrong, after };
    },
    moveHint(nth, state) {
      const move = moves[nth];
      if (!move || isSettled(move, state)) return null;
      const [cell] = move.cells;
      const after = [...state];
      after[cell] = move.shows[0] | lock;
      let notice = "";
      if (isCorrect(move, state)) notice = "Already right: lock it to go on.";
      else if (state[cell] & lock) notice = "This tile is locked another way. Unlock it first.";
      return { passages: move.passages, notice, move, after };
    },
    solved(state) {
      const after = [...state];
      for (const { cells, shows } of moves) after[cells[0]] = shows[0];
      return after;
    },
    checkMessage(wrong) {
      if (wrong === 0) return "No mistakes: every tile that you have turned or locked is right.";
      const [count, verb] = wrong === 1 ? ["One", "is"] : [wrong, "are"];
      return `${count} of the tiles that you have turned or locked ${verb} wrong, and marked in red.`;
    },
  };
}
