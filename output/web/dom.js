// Small helpers for elements, points and text.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Record<string, string | number>} Attributes */

/** An element of the page's template. @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} element @param {Attributes} attributes */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/**
 * Makes an SVG element, as the last child of `parent`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element | null} parent
 * @param {Tag} tag
 * @param {Attributes} attributes
 */
function svg(parent, tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  parent?.append(element);
  return element;
}

/**
 * Makes an HTML element, as the last child of `parent`.
 * @param {Element | null} parent
 * @param {string} tag
 * @param {Attributes} attributes
 */
function html(parent, tag, attributes = {}, text = "") {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.textContent = text;
  parent?.append(element);
  return element;
}

/**
 * The number in an attribute of an event's target, or of its nearest ancestor that has the attribute; otherwise -1.
 * @param {Event} event
 * @param {string} attribute
 */
function numberAtTarget({ target }, attribute) {
  const owner = target instanceof Element ? target.closest(`[${attribute}]`) : null;
  return Number(owner?.getAttribute(attribute) ?? -1);
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** @param {Point} a @param {Point} b */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {Point} a @param {Point} b @returns {Point} */
function midpoint(a, b) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** Joins words like `a, b and c`. @param {string[]} words */
function joinWithAnd(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/**
 * Scrolls `frame` to show some points of its `content`, given in pixels. Nothing moves if all the points are already
 * in view with a `margin` around them. If they cannot all fit, the first point is centred.
 * @param {HTMLElement} frame
 * @param {Element} content
 * @param {Point[]} points
 * @param {number} margin
 */
function scrollToPoints(frame, content, points, margin) {
  if (points.length === 0) return;
  const outer = frame.getBoundingClientRect();
  const inner = content.getBoundingClientRect();
  const shift = (/** @type {"x" | "y"} */ axis, /** @type {number} */ length) => {
    const offsets = points.map((point) => point[axis] + inner[axis] - outer[axis]);
    const least = Math.min(...offsets) - margin;
    const most = Math.max(...offsets) + margin;
    if (least >= 0 && most <= length) return 0;
    const middle = most - least <= length ? (least + most) / 2 : offsets[0];
    return middle - length / 2;
  };
  frame.scrollBy(shift("x", frame.clientWidth), shift("y", frame.clientHeight));
}
