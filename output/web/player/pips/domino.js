// Draws a domino, in units of which a cell has 100.
import { modulo, svg } from "../dom.js";

export const CELL_SIZE = 100;

/** The pips lie close enough together to leave the lines between rows clear for the badges, in every direction. */
const PIPS = { fromMiddle: 45, apart: 17.5, radius: 7 };

/** The places of a face's pips on a grid of three by three, as offsets from its centre. @param {number} face */
function pipOffsets(face) {
  const pairs = [
    [1, -1],
    [1, 1],
    [1, 0],
    [0, 1],
  ].slice(0, face >> 1);
  return [...pairs, ...pairs.map(([x, y]) => [-x, -y]), ...(face % 2 ? [[0, 0]] : [])];
}

/** A domino around the origin, with its first half on the left. @param {Element | null} parent @param {number[]} faces */
export function drawDomino(parent, faces, style = "") {
  const group = svg(parent, "g", { class: `domino ${style}` });
  svg(group, "rect", { x: -86, y: -37, width: 172, height: 74, rx: 12 });
  svg(group, "line", { y1: -26, y2: 26 });
  faces.forEach((face, half) => {
    const middle = half === 0 ? -PIPS.fromMiddle : PIPS.fromMiddle;
    for (const [right, down] of pipOffsets(face))
      svg(group, "circle", { cx: middle + PIPS.apart * right, cy: PIPS.apart * down, r: PIPS.radius });
  });
  return group;
}

/** A square picture with room for one domino in any direction. @param {Element} parent */
export function dominoCanvas(parent, style = "") {
  return svg(parent, "svg", { class: style, viewBox: "-92 -92 184 184", "aria-hidden": "true" });
}

/**
 * Moves a domino to a point, and turns it to a direction the shortest way round.
 * @param {SVGElement} domino
 * @param {number} direction
 * @param {Point} middle In cells.
 */
export function positionDomino(domino, direction, middle = { x: 0, y: 0 }) {
  const before = Number(domino.dataset.quarters ?? direction);
  const quarters = before + modulo(direction - before + 1, 4) - 1;
  domino.dataset.quarters = String(quarters);
  domino.style.transform = `translate(${CELL_SIZE * middle.x}px, ${CELL_SIZE * middle.y}px) rotate(${90 * quarters}deg)`;
}
