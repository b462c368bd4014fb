// Small helpers for elements and points. Nothing here parses HTML or sets a `style` attribute, so the player works
// under a strict Content Security Policy, and a puzzle's text always stays text.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {Element} element @param {Attributes} attributes */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/**
 * Makes an SVG element, as the last child of `parent`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {ParentNode | null} parent
 * @param {Tag} tag
 * @param {Attributes} attributes
 */
export function svg(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.textContent = text;
  parent?.append(element);
  return element;
}

/**
 * Makes an HTML element, as the last child of `parent`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {ParentNode | null} parent
 * @param {Tag} tag
 * @param {Attributes} attributes
 */
export function html(parent, tag, attributes = {}, text = "") {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.textContent = text;
  parent?.append(element);
  return element;
}

/** An SVG group that is only for the eye: screen readers and the pointer pass over it. @param {Element} parent */
export function decorationLayer(parent, name = "") {
  return svg(parent, "g", { class: `decoration ${name}`, "aria-hidden": "true" });
}

/**
 * The number in an attribute of an event's target, or of its nearest ancestor that has the attribute; otherwise -1.
 * @param {Event} event
 * @param {string} attribute
 */
export function numberAtTarget({ target }, attribute) {
  const owner = target instanceof Element ? target.closest(`[${attribute}]`) : null;
  return Number(owner?.getAttribute(attribute) ?? -1);
}

/**
 * Plays an animation, unless the player has asked for reduced motion.
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
export function animate(element, keyframes, timing) {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? null : element.animate(keyframes, timing);
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** The remainder of a division, which is never negative. @param {number} value @param {number} divisor */
export function modulo(value, divisor) {
  return ((value % divisor) + divisor) % divisor;
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {Point} a @param {Point} b @returns {Point} */
export function midpoint(a, b) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** A point, moved by a multiple of a vector. @param {Point} point @param {Point} vector @returns {Point} */
export function shifted(point, vector, times = 1) {
  return { x: point.x + times * vector.x, y: point.y + times * vector.y };
}

/** A point as SVG writes it. @param {Point} point */
export function svgPoint({ x, y }) {
  return `${+x.toFixed(2)},${+y.toFixed(2)}`;
}

/** Marks a mistake with a cross in a disc, so that it does not rely on colour. @param {Element} parent @param {Point} at */
export function drawMistakeSign(parent, at, radius = 7) {
  const sign = svg(parent, "g", { class: "mistake-sign", transform: `translate(${svgPoint(at)}) scale(${radius})` });
  svg(sign, "circle", { r: 1 });
  svg(sign, "path", { d: "M-.4,-.4l.8,.8m0,-.8l-.8,.8" });
}

/**
 * Scrolls `frame` to show some points of its `content`, given in pixels. Nothing moves if all the points are already
 * in view with a `margin` around them. If they cannot all fit, the first point is centred. Unlike `scrollIntoView`,
 * this never scrolls the page around the player.
 * @param {HTMLElement} frame
 * @param {Element} content
 * @param {Point[]} points
 * @param {number} margin
 */
export function scrollToPoints(frame, content, points, margin) {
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

/** Scrolls `frame`, and nothing around it, to show one of its children. @param {HTMLElement} frame @param {Element} child */
export function scrollToChild(frame, child) {
  const { width, height } = child.getBoundingClientRect();
  scrollToPoints(frame, child, [{ x: width / 2, y: height / 2 }], Math.min(width, height) / 2);
}
