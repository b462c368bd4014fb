// Helpers for finding and creating elements, formatting messages and filtering events.

/** Matches when desk.css uses its one-column layout. Keep the width the same as in that file's media query. */
export const NARROW_SCREEN = matchMedia("(max-width: 860px)");

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byIdAs(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page lacks #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => byIdAs(id, HTMLElement);
/** @param {string} id */
export const button = (id) => byIdAs(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => byIdAs(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => byIdAs(id, HTMLSelectElement);

/** @param {string} id */
export const dialog = (id) => byIdAs(id, HTMLDialogElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 */
export const createElement = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function createSvgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Shows an SVG picture, or hides the image if there is none.
 * @param {HTMLImageElement} image
 * @param {string | undefined} svg
 */
export function showSvg(image, svg) {
  const oldUrl = image.src;
  image.hidden = !svg;
  if (svg) image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  else image.removeAttribute("src");
  URL.revokeObjectURL(oldUrl);
}

/**
 * Shows a message above the desk. An empty message hides the notice.
 * @param {string} message
 */
export function showNotice(message) {
  Object.assign(byId("notice"), { textContent: message, hidden: !message });
}

/**
 * Adds a capital letter and a full stop. The package's messages have neither, because they usually follow a file's
 * name.
 * @param {string} message
 */
export const toSentence = (message) => message.replace(/^./, (first) => first.toUpperCase()).replace(/[^.]$/, "$&.");

/**
 * Lists at most `limit` cells, such as `(0,1) (0,2) and more`.
 * @param {number[][]} cells
 * @param {number} limit
 */
export function formatCells(cells, limit) {
  const listed = cells.slice(0, limit).map((cell) => `(${cell})`);
  return listed.join(" ") + (cells.length > limit ? " and more" : "");
}

/** @param {Event} event */
export const isTyping = (event) =>
  event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea");

/** A second press within so many milliseconds and pixels of the first is part of a double click. */
const DOUBLE_CLICK = { milliseconds: 500, pixels: 12 };

/**
 * Suppresses the second half of a double click. Call this from a button that disappears when clicked, or the second
 * click lands on whatever takes the button's place.
 * @param {MouseEvent} click
 */
export function ignoreDoubleClick(click) {
  /** @param {MouseEvent} event */
  const suppress = (event) => {
    const distance = Math.hypot(event.clientX - click.clientX, event.clientY - click.clientY);
    // `detail` holds the click count on click events, but not on pointerdown events.
    if (distance > DOUBLE_CLICK.pixels || (event.type === "click" && event.detail < 2)) return;
    event.stopPropagation();
    event.preventDefault();
  };
  // A click made with the keyboard has no position, and is never a double click.
  if (click.detail === 0) return;
  const options = { capture: true, signal: AbortSignal.timeout(DOUBLE_CLICK.milliseconds) };
  addEventListener("pointerdown", suppress, options);
  addEventListener("click", suppress, options);
}
