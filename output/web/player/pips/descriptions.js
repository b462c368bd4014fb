// Cells, dominoes and moves in words, for a screen reader.
import { facesIn, regionStatus } from "./clues.js";
import { dominoOn, isPlaced, placementOf } from "./state.js";

/** @import { Faces } from "./clues.js" */
/** @import { Region } from "./grid.js" */
/** @import { PipsRules } from "./rules.js" */

/** Where a domino's second half lies from its first, in each of the `DIRECTIONS`. */
const HEADINGS = ["right", "down", "left", "up"];

export class PipsDescriptions {
  /** @param {PipsRules} rules @param {Words} words */
  constructor(rules, words) {
    this.rules = rules;
    this.grid = rules.grid;
    this.words = words;
  }

  /** @private @param {Region} region @param {Faces} shown */
  region(region, shown) {
    const { words } = this;
    const faces = facesIn(region, shown);
    return words.get("region", {
      clue: words.get(`clue-${region.type}`, { target: region.target }),
      cells: words.list(region.cells.map((cell) => this.grid.name(cell))),
      status: words.get(`region-${regionStatus(region, shown)}`),
      faces: faces.length > 0 ? words.list(faces.map(String)) : words.get("no-faces"),
    });
  }

  /** @param {number} cell @param {State} state @param {Faces} shown */
  cell(cell, state, shown) {
    const { grid, words } = this;
    const [row, column] = grid.coordinates[cell];
    const face = shown.get(cell);
    const partner = () => grid.name(placementOf(state, dominoOn(state, cell)).filter((other) => other !== cell)[0]);
    const cover =
      face === undefined ? words.get("cell-empty") : words.get("cell-covered", { face, partner: partner() });
    const region = grid.regionOf[cell];
    const contents = `${cover}; ${region ? this.region(region, shown) : words.get("cell-free")}`;
    return words.get("cell", { row, column, contents });
  }

  /** @param {number} domino @param {State} state @param {number} direction How it is turned in the tray. */
  domino(domino, state, direction) {
    const { grid, words } = this;
    const [first, second] = this.rules.faces[domino];
    if (!isPlaced(state, domino)) {
      return words.get("domino-in-tray", { first, second, direction: words.get(`direction-${HEADINGS[direction]}`) });
    }
    const [cell, other] = placementOf(state, domino).map((cell) => grid.name(cell));
    return words.get("domino-on-board", { first, second, cell, other });
  }

  /** The dominoes that moved, and the regions that they now lie in. @param {State} before @param {State} after */
  change(before, after) {
    const moved = this.rules.movedPieces(before, after);
    const regions = this.grid.regionsOn(moved.flatMap((domino) => this.rules.cellsOf(after, domino)));
    const shown = this.rules.facesShown(after);
    const dominoes = moved.map((domino) => this.domino(domino, after, 0));
    return [...dominoes, ...regions.map((region) => this.region(region, shown))].join("; ");
  }
}
