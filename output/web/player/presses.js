// Tells taps, long presses and drags apart, for a mouse, a pen or a finger.
import { distance } from "./dom.js";

/**
 * The handlers for one press. Points are in window coordinates.
 * @typedef {object} Press
 * @property {() => void} tap
 * @property {boolean} [isExclusive] Whether to stop the browser from treating the press as a gesture of its own.
 * @property {() => void} [hold] Called in place of `tap` for a long press.
 * @property {(point: Point) => void} [drag]
 * @property {(point: Point) => void} [drop]
 * @property {() => void} [cancel] Called when the browser takes the press over, as it does to scroll.
 */

/** A finger rolls as it taps, so a press that moves less than this many pixels is not a drag. */
const DRAG_THRESHOLD = 12;
const HOLD_MILLISECONDS = 420;
/** The click that follows a pointer's release comes within this time. */
const CLICK_DELAY_MILLISECONDS = 500;

/** @param {{clientX: number, clientY: number}} event @returns {Point} */
export function pointOf(event) {
  return { x: event.clientX, y: event.clientY };
}

/** Whether this is a right click, or a Ctrl-click as on a Mac. @param {MouseEvent} event */
export function isSecondary(event) {
  return event.button === 2 || (event.button === 0 && event.ctrlKey);
}

/**
 * @param {HTMLElement} surface
 * @param {(event: MouseEvent) => Press | null} begin
 */
export function watchPresses(surface, begin) {
  /** @type {{press: Press, pointer: number, from: Point, isDrag: boolean, timer: number} | null} */
  let active = null;
  let releasedAt = -Infinity;

  function end() {
    const ended = active;
    active = null;
    clearTimeout(ended?.timer);
    return ended;
  }

  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) {
      // A second finger starts a pinch, unless the first finger is already dragging.
      if (!active?.isDrag) end();
      return;
    }
    end()?.press.cancel?.();
    const press = event.button === 0 || event.button === 2 ? begin(event) : null;
    if (!press) return;
    const canHold = press.hold && event.pointerType !== "mouse";
    const timer = canHold ? window.setTimeout(() => end()?.press.hold?.(), HOLD_MILLISECONDS) : 0;
    active = { press, pointer: event.pointerId, from: pointOf(event), isDrag: false, timer };
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (active?.pointer !== event.pointerId) return;
    active.isDrag ||= distance(active.from, pointOf(event)) > DRAG_THRESHOLD;
    if (!active.isDrag) return;
    clearTimeout(active.timer);
    active.press.drag?.(pointOf(event));
  });
  // By default the browser treats a quick drag as a fling, even where nothing scrolls, and then swallows the next tap
  // to stop the fling.
  const claim = (/** @type {TouchEvent} */ event) => {
    if (active?.press.isExclusive && event.cancelable) event.preventDefault();
  };
  surface.addEventListener("touchstart", claim, { passive: false });
  // A key on a button, or a screen reader, clicks without a pointer.
  surface.addEventListener("click", (event) => {
    if (event.timeStamp - releasedAt > CLICK_DELAY_MILLISECONDS || event.detail === 0) begin(event)?.tap();
  });
  surface.addEventListener("pointerup", (event) => {
    releasedAt = event.timeStamp;
    const ended = active?.pointer === event.pointerId ? end() : null;
    if (ended?.isDrag) ended.press.drop?.(pointOf(event));
    else ended?.press.tap();
  });
  surface.addEventListener("pointercancel", (event) => {
    if (active?.pointer === event.pointerId) end()?.press.cancel?.();
  });
}
