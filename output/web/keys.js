// Routes each key press to a button of the page, to the game, or to the control that has the focus.

/** The button that each key stands for. @type {Record<string, string>} */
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
function arrowStep(event) {
  return { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
}

/**
 * AltGr does not count: it also sets Ctrl and Alt, and some layouts need it for brackets.
 * @param {KeyboardEvent} event
 */
function hasModifier(event) {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}

/** @param {KeyboardEvent} event @returns {string | undefined} */
function buttonFor(event) {
  const key = event.key.toLowerCase();
  if (!hasModifier(event)) return PLAIN_KEYS[key];
  if (event.altKey) return undefined;
  return { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
}

/** Whether the key belongs to a control that the player reached with Tab. @param {KeyboardEvent} event */
function isForControl(event) {
  if (!document.body.classList.contains("keyboard")) return false;
  if (event.target instanceof HTMLButtonElement) return event.key === " " || event.key === "Enter";
  return event.target === byId("chooser") || (event.target === byId("message") && Boolean(arrowStep(event)));
}

/** @param {() => Game} currentGame */
function watchKeys(currentGame) {
  document.addEventListener("pointerdown", () => document.body.classList.remove("keyboard"));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") document.body.classList.add("keyboard");
    if (helpDialog().open || isForControl(event)) return;
    const button = buttonFor(event);
    if (!button && (hasModifier(event) || !currentGame().press(event))) return;
    event.preventDefault();
    document.body.classList.add("keyboard");
    byId("stage").focus();
    if (button && !byId(button).closest("[hidden]")) byId(button).click();
  });
}
