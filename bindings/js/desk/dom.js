// Finding and making elements.

/** Where the style sheet lays the desk out in one column. */
export const NARROW = matchMedia("(max-width: 860px)");

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page lacks #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Shows a line above the desk, or with no words, hides it.
 * @param {string} words
 */
export function notify(words) {
  Object.assign(part("notice"), { textContent: words, hidden: !words });
}

/**
 * The package's messages start in lower case, to follow a file's name.
 * @param {string} words
 */
export const sentence = (words) => words.replace(/^./, (first) => first.toUpperCase()).replace(/[^.]$/, "$&.");

/**
 * Such as `(0,1) (0,2) and more`.
 * @param {number[][]} cells
 * @param {number} most
 */
export function listOf(cells, most) {
  const listed = cells.slice(0, most).map((cell) => `(${cell})`);
  return listed.join(" ") + (cells.length > most ? " and more" : "");
}

/** @param {Event} event */
export const isTyping = (event) =>
  event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea");

/** A second press within so many milliseconds and pixels of the first is part of a double click. */
const DOUBLE_CLICK = { milliseconds: 500, pixels: 12 };

/**
 * For a button that goes away when it is clicked. The rest of a double click would land on whatever takes its place.
 * @param {MouseEvent} click
 */
export function ignoreDoubleClick(click) {
  /** @param {MouseEvent} event */
  const swallow = (event) => {
    const distance = Math.hypot(event.clientX - click.clientX, event.clientY - click.clientY);
    // The browser counts the clicks of a double click, but not its presses.
    if (distance > DOUBLE_CLICK.pixels || (event.type === "click" && event.detail < 2)) return;
    event.stopPropagation();
    event.preventDefault();
  };
  // A click by the keyboard has no place, and is never double.
  if (click.detail === 0) return;
  const options = { capture: true, signal: AbortSignal.timeout(DOUBLE_CLICK.milliseconds) };
  addEventListener("pointerdown", swallow, options);
  addEventListener("click", swallow, options);
}
