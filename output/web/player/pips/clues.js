// Judges a region by the faces that are on it so far.

/** @import { Region } from "./grid.js" */

/** @typedef {Map<number, number>} Faces The number on each covered cell. */
/** @typedef {{id: string, number?: number}} Breach Why a region fails: a message, and the number that it cites. */

/** @param {number[]} numbers */
function sumOf(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/** @param {Region} region @param {Faces} shown */
export function facesIn(region, shown) {
  return region.cells.flatMap((cell) => shown.get(cell) ?? []);
}

/** The least and the most that a region may total. @param {Region} region */
function allowedTotals({ type, target }) {
  if (type === "sum") return [target, target];
  return [type === "greater" ? target + 1 : 0, type === "less" ? target - 1 : Infinity];
}

/** How a region breaks its rule, or null if it does not yet. @param {Region} region @param {Faces} shown @returns {Breach | null} */
export function breach(region, shown) {
  const faces = facesIn(region, shown);
  const [least, most] = allowedTotals(region);
  const total = sumOf(faces);
  const different = new Set(faces).size;
  if (region.type === "equals" && different > 1) return { id: "region-differs" };
  if (region.type === "unequal" && different < faces.length) return { id: "region-repeats" };
  if (total > most) return { id: "region-too-high", number: total };
  return faces.length === region.cells.length && total < least ? { id: "region-too-low", number: total } : null;
}

/** @param {Region} region @param {Faces} shown */
export function regionStatus(region, shown) {
  if (breach(region, shown)) return "broken";
  return region.cells.every((cell) => shown.has(cell)) ? "holds" : "open";
}

/**
 * Why the faces in the tray cannot complete a region, ignoring how they are paired; null if they may.
 * @param {Region} region
 * @param {Faces} shown
 * @param {number[]} spare The faces in the tray, in rising order.
 * @returns {Breach | null}
 */
export function shortfall(region, shown, spare) {
  const faces = facesIn(region, shown);
  const [least, most] = allowedTotals(region);
  const empty = region.cells.length - faces.length;
  const lowest = sumOf(faces) + sumOf(spare.slice(0, empty));
  const highest = sumOf(faces) + sumOf(spare.slice(spare.length - empty));
  if (lowest > most) return { id: "region-at-least", number: lowest };
  if (highest < least) return { id: "region-at-most", number: highest };
  const lacks =
    region.type === "equals" && faces.length > 0 && spare.filter((face) => face === faces[0]).length < empty;
  return lacks ? { id: "region-lacks", number: faces[0] } : null;
}
