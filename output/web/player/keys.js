// What each key means.

/** The action that each key stands for. @type {Record<string, string>} */
const PLAIN_KEYS = {
  u: "undo",
  h: "hint",
  escape: "dismiss",
  c: "check",
  ",": "earlier",
  ".": "later",
  "[": "previous",
  "]": "next",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  "?": "rules",
};

/** The rows and columns that an arrow key moves by. @param {KeyboardEvent} event @returns {number[] | undefined} */
export function arrowStep(event) {
  return { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
}

/**
 * AltGr does not count: it also sets Ctrl and Alt, and some layouts need it for brackets.
 * @param {KeyboardEvent} event
 */
export function hasModifier(event) {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}

/** @param {KeyboardEvent} event @returns {string | undefined} */
export function actionFor(event) {
  const key = event.key.toLowerCase();
  if (!hasModifier(event)) return PLAIN_KEYS[key];
  if (event.altKey) return undefined;
  return { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
}

/** Whether the control that has the focus has its own use for a key. @param {KeyboardEvent} event */
export function isForControl(event) {
  const { target, key } = event;
  if (target instanceof HTMLButtonElement) return key === " " || key === "Enter";
  if (target instanceof HTMLSelectElement) return true;
  return target instanceof HTMLElement && target.id === "message" && Boolean(arrowStep(event));
}
