// Finds the networks of a Pipes position: the network of the source, loops, and islands.

/** @import { PipesGrid } from "./grid.js" */

/**
 * @typedef {object} Networks
 * @property {number[]} lit The cells that are joined to the source, the nearest first.
 * @property {Int32Array} parents For each of those, the cell that its water comes from.
 * @property {number[][]} loops The cells of each loop.
 * @property {number[][]} islands The cells of each network that has no loose end, and is not the whole board.
 * @property {boolean} isSolved
 */

/** A spanning tree of each network. Any connection that is not in the tree closes a loop. */
class SpanningForest {
  /** @param {PipesGrid} grid @param {State} state */
  constructor(grid, state) {
    this.grid = grid;
    this.state = state;
    this.parents = new Int32Array(state.length).fill(-1);
    /** Each cell's depth: 1 at a root, and 0 if the cell has not been reached. */
    this.depths = new Int32Array(state.length);
    /** The pipe by which each tile was reached. Two tiles of a narrow wrapped board can meet twice. */
    this.entries = new Int32Array(state.length);
    /** @type {number[][]} */
    this.loops = [];
  }

  /** Grows a tree breadth-first from a tile that has not been reached. @param {number} root */
  grow(root) {
    const cells = [root];
    let hasLooseEnd = false;
    this.depths[root] = 1;
    for (const cell of cells) {
      for (const { side, neighbour } of this.grid.edges[cell]) {
        if (!(this.state[cell] & side.bit) || side.bit === this.entries[cell]) continue;
        if (neighbour < 0 || !(this.state[neighbour] & side.back)) hasLooseEnd = true;
        else if (this.depths[neighbour] > 0) this.loops.push(this.pathBetween(cell, neighbour));
        else {
          this.parents[neighbour] = cell;
          this.depths[neighbour] = this.depths[cell] + 1;
          this.entries[neighbour] = side.back;
          cells.push(neighbour);
        }
      }
    }
    return { cells, hasLooseEnd };
  }

  /** The cells of the tree's path between two tiles. @param {number} a @param {number} b */
  pathBetween(a, b) {
    const path = [];
    while (a !== b) {
      if (this.depths[a] < this.depths[b]) [a, b] = [b, a];
      path.push(a);
      a = this.parents[a];
    }
    return [...path, a];
  }
}

/** @param {PipesGrid} grid @param {State} state @returns {Networks} */
export function traceNetworks(grid, state) {
  const forest = new SpanningForest(grid, state);
  const flow = forest.grow(grid.source);
  const networks = [flow];
  for (const cell of grid.cells) if (forest.depths[cell] === 0) networks.push(forest.grow(cell));
  const islands = networks.length > 1 ? networks.filter((network) => !network.hasLooseEnd) : [];
  return {
    lit: flow.cells,
    parents: forest.parents,
    loops: forest.loops,
    islands: islands.map((island) => island.cells),
    isSolved: networks.length === 1 && !flow.hasLooseEnd && forest.loops.length === 0,
  };
}
