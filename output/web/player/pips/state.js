// The state of a Pips game is two numbers for each domino: the cells of its halves, or -1 twice in the tray. Two such
// cells are a placement.

export const IN_TRAY = [-1, -1];

/** @param {State} state @param {number} domino */
export function placementOf(state, domino) {
  return state.slice(2 * domino, 2 * domino + 2);
}

/** @param {State} state @param {number} domino */
export function isPlaced(state, domino) {
  return state[2 * domino] >= 0;
}

/** The domino that covers a cell, or -1. @param {State} state @param {number} cell */
export function dominoOn(state, cell) {
  return cell < 0 ? -1 : state.indexOf(cell) >> 1;
}

/** The other dominoes on these cells. @param {State} state @param {number} domino @param {number[]} cells */
export function inTheWay(state, domino, cells) {
  return [...new Set(cells.map((cell) => dominoOn(state, cell)))].filter((other) => other >= 0 && other !== domino);
}

/**
 * The state after moving a domino. Dominoes in its way go to the tray.
 * @param {State} state
 * @param {number} domino
 * @param {number[]} placement
 */
export function withDomino(state, domino, placement) {
  const next = [...state];
  for (const other of inTheWay(state, domino, placement)) next.splice(2 * other, 2, ...IN_TRAY);
  next.splice(2 * domino, 2, ...placement);
  return next;
}

/** Whether two dominoes are of the same kind. @param {number[]} one @param {number[]} other */
export function areAlike([a, b], [c, d]) {
  return (a === c && b === d) || (a === d && b === c);
}
