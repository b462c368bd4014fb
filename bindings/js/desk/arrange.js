// The buttons that move, mirror and turn the whole board on its paper.
/** @import { Cell } from "../dist/pipsmith.js" */
/** @import { PipsDraft } from "./draft.js" */
import { currentPipsDraft, shownSolution } from "./board.js";
import { byId } from "./dom.js";
import { MAX_PAPER_SIDE, boundingBox, cellsOf, letterAt, offsetCell, withSparePaper } from "./draft.js";
import { applyEdit, onDraftChange } from "./history.js";

/**
 * For each button, where a cell goes. Both cells count from the top left of the board, whose size is `extent`.
 * @type {Record<string, (cell: Cell, extent: Cell) => Cell>}
 */
const MAPPINGS = {
  left: ([row, column]) => [row, column - 1],
  up: ([row, column]) => [row - 1, column],
  down: ([row, column]) => [row + 1, column],
  right: ([row, column]) => [row, column + 1],
  mirror: ([row, column], [, columns]) => [row, columns - 1 - column],
  turn: ([row, column], [rows]) => [column, rows - 1 - row],
};
const buttons = byId("arrange").querySelectorAll("button");

/**
 * The draft with its cells and its solution mapped. Null if it has no cells, or if some would leave the paper.
 * @param {PipsDraft} draft
 * @param {string} name
 * @returns {PipsDraft | null}
 */
function arranged(draft, name) {
  const { origin, extent } = boundingBox(draft);
  /** @param {Cell} cell */
  const mapped = (cell) => offsetCell(MAPPINGS[name](offsetCell(cell, [-origin[0], -origin[1]]), extent), origin);
  const cells = cellsOf(draft);
  const limit = Math.max(MAX_PAPER_SIDE, ...draft.size);
  if (cells.length === 0 || cells.flatMap(mapped).some((coordinate) => coordinate < 0 || coordinate >= limit))
    return null;
  return withSparePaper({
    ...draft,
    cells: Object.fromEntries(cells.map((cell) => [mapped(cell).join(), letterAt(draft, cell) ?? ""])),
    solution: draft.solution && draft.solution.map(([first, second]) => [mapped(first), mapped(second)]),
  });
}

for (const button of buttons) {
  button.onclick = () => {
    const draft = currentPipsDraft();
    if (!draft) return;
    // A move leaves the puzzle as it is. After a mirror or a turn, the solver might find another solution first.
    const shown = ["mirror", "turn"].includes(button.value) ? shownSolution(draft) : [];
    const next = arranged(shown.length > 0 ? { ...draft, solution: shown } : draft, button.value);
    if (next) applyEdit(next);
  };
}

onDraftChange(() => {
  const draft = currentPipsDraft();
  for (const button of buttons) button.disabled = !draft || !arranged(draft, button.value);
});
