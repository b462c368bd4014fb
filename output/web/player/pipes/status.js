// What the player is shown and told about each tile.
import { traceNetworks } from "./network.js";

/** @import { Edge, PipesGrid } from "./grid.js" */
/** @import { PipesRules } from "./rules.js" */

/** On squares, hints say these for the points of the compass. @type {Record<string, string>} */
const SQUARE_DIRECTIONS = { north: "up", south: "down", west: "left", east: "right" };

/** @param {PipesGrid} grid @param {Edge} edge @param {Words} words */
export function directionName(grid, { side }, words) {
  return words.get(`direction-${grid.isSquare ? SQUARE_DIRECTIONS[side.compass] : side.compass}`);
}

/** The flow of one position, and those of its loops and islands that the player had a hand in. */
export class BoardStatus {
  /** @param {PipesRules} rules @param {State} state */
  constructor(rules, state) {
    this.rules = rules;
    this.state = state;
    const { lit, parents, loops, islands } = traceNetworks(rules.grid, state);
    // What the scramble happened to close is no mistake of the player's.
    const played = (/** @type {number[][]} */ groups) =>
      new Set(groups.filter((cells) => cells.some((cell) => rules.isPlayed(state, cell))).flat());
    this.lit = new Set(lit);
    this.parents = parents;
    this.looped = played(loops);
    this.sealed = played(islands);
  }

  /** The states of a tile, which are both its CSS classes and the names of messages. @param {number} cell */
  flags(cell) {
    const flags = {
      locked: this.rules.isLocked(this.state, cell),
      lit: this.lit.has(cell),
      looped: this.looped.has(cell),
      sealed: this.sealed.has(cell),
    };
    return Object.entries(flags).flatMap(([flag, holds]) => (holds ? [flag] : []));
  }

  /** A tile for a screen reader. @param {number} cell @param {Words} words */
  describe(cell, words) {
    const { rules, state } = this;
    const { grid } = rules;
    const [row, column] = grid.coordinates(cell);
    const edges = grid.edgesFromTop(cell);
    // On squares the neighbours go without saying.
    const name = (/** @type {Edge} */ edge) =>
      directionName(grid, edge, words) + (grid.isSquare || edge.neighbour < 0 ? "" : ` ${grid.name(edge.neighbour)}`);
    /** @type {Record<string, (edge: Edge) => unknown>} */
    const lists = {
      "tile-points": ({ side }) => state[cell] & side.bit,
      "tile-closed": ({ neighbour }) => neighbour < 0,
      "tile-marked-pipe": (edge) => rules.edgeMark(state, cell, edge) === "pipe",
      "tile-marked-blocked": (edge) => rules.edgeMark(state, cell, edge) === "blocked",
    };
    const sides = Object.entries(lists).flatMap(([id, applies]) => {
      const directions = words.list(edges.filter(applies).map(name));
      return directions ? [words.get(id, { directions })] : [];
    });
    const flags = this.flags(cell).map((flag) => (flag === "lit" && cell === grid.source ? "source" : flag));
    const contents = [...sides, ...flags.map((flag) => words.get(`tile-${flag}`))].join("; ");
    return words.get("cell", { row, column, contents });
  }

  /** Where there is a loop or an island, in words. @param {Words} words */
  describeProblem(words) {
    const [looped] = this.looped;
    const sealed = [...this.sealed].find((cell) => !this.looped.has(cell));
    const problems = Object.entries({ "problem-loop": looped, "problem-island": sealed });
    const tell = (/** @type {string} */ id, /** @type {number} */ cell) =>
      words.get(id, { cell: this.rules.grid.name(cell) });
    return problems.flatMap(([id, cell]) => (cell === undefined ? [] : [tell(id, cell)])).join(" ");
  }
}
