// Finds the networks of a Pipes position: the network of the source, loops, and islands.

/**
 * @typedef {object} Network
 * @property {Set<number>} lit The cells that are joined to the source.
 * @property {Set<number>} looped The cells on a loop.
 * @property {Set<number>} inIsland The cells of a network that has no loose end, and is not the whole board.
 * @property {boolean} isSolved
 */

/** A spanning tree of each network. Any connection that is not in the tree closes a loop. */
class SpanningForest {
  /** @param {Grid} grid @param {State} state */
  constructor(grid, state) {
    this.grid = grid;
    this.state = state;
    this.parents = new Int32Array(state.length);
    /** Each cell's depth: 1 at a root, and 0 if the cell has not been reached. */
    this.depths = new Int32Array(state.length);
    /** The pipe by which each tile was reached. Two tiles of a narrow wrapped board can meet twice. */
    this.entries = new Int32Array(state.length);
    /** @type {Set<number>} */
    this.looped = new Set();
  }

  /** Grows a tree breadth-first from a tile that has not been reached. @param {number} root */
  grow(root) {
    const cells = [root];
    let hasLooseEnd = false;
    this.depths[root] = 1;
    for (const cell of cells) {
      this.grid.polygon(cell).sides.forEach(({ bit, back }, side) => {
        if (!(this.state[cell] & bit) || bit === this.entries[cell]) return;
        const other = this.grid.neighbour(cell, side);
        if (other < 0 || !(this.state[other] & back)) hasLooseEnd = true;
        else if (this.depths[other] > 0) this.markLoop(cell, other);
        else {
          this.parents[other] = cell;
          this.depths[other] = this.depths[cell] + 1;
          this.entries[other] = back;
          cells.push(other);
        }
      });
    }
    return { cells, hasLooseEnd };
  }

  /** Marks the tree's path between two tiles that are also joined directly. @param {number} a @param {number} b */
  markLoop(a, b) {
    while (a !== b) {
      if (this.depths[a] < this.depths[b]) [a, b] = [b, a];
      this.looped.add(a);
      a = this.parents[a];
    }
    this.looped.add(a);
  }
}

/** @param {Grid} grid @param {State} state @returns {Network} */
function traceNetwork(grid, state) {
  const forest = new SpanningForest(grid, state);
  const flow = forest.grow(grid.data.source);
  const groups = [flow];
  for (const cell of grid.cells) if (forest.depths[cell] === 0) groups.push(forest.grow(cell));
  const islands = groups.length > 1 ? groups.filter((group) => !group.hasLooseEnd) : [];
  return {
    lit: new Set(flow.cells),
    looped: forest.looped,
    inIsland: new Set(islands.flatMap((group) => group.cells)),
    isSolved: groups.length === 1 && !flow.hasLooseEnd && forest.looped.size === 0,
  };
}
