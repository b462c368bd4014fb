"use strict";
/* exported svg, boardSvg, arrowStep */

/**
 * What the page needs of a game. The game tells the page of each move through `Moved`.
 * @typedef {object} Game
 * @property {SVGSVGElement} element
 * @property {string} tool The label of the game's own button.
 * @property {string} help
 * @property {() => boolean | undefined} useTool Returns whether the tool is on, if it is a mode.
 * @property {() => number[]} save
 * @property {(state: number[]) => void} load
 * @property {() => boolean} isWon Judged by the rules alone.
 * @property {(event: KeyboardEvent) => boolean} press Returns whether the key was used.
 * @property {() => string} hint Points at the next step; asked again, makes it.
 */

/** @typedef {(before: number[]) => void} Moved */

/** @typedef {{id: string, caption: string, comment: string, rules: string[]}} Described */

/**
 * Makes an SVG element, as the last child of `parent`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element | null} parent
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
function svg(parent, tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  parent?.append(element);
  return element;
}

/**
 * The root element of a game.
 * @param {number[]} box Left, top, width and height.
 * @param {string} label
 */
function boardSvg(box, label) {
  const root = svg(null, "svg", { viewBox: box.join(" "), tabindex: 0, role: "application", "aria-label": label });
  root.style.maxWidth = `${1.8 * box[2]}px`;
  return root;
}

/**
 * The rows and columns that an arrow key moves by.
 * @param {KeyboardEvent} event
 * @returns {number[] | undefined}
 */
function arrowStep(event) {
  return { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
}
