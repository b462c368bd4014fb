// Pan and zoom for a board. The browser does the scrolling, so touch keeps its native momentum.
import { clamp, distance, html, midpoint, scrollToPoints, setAttributes } from "./dom.js";
import { pointOf } from "./presses.js";

/** Sizes of a cell on the screen, in pixels. A board that is too large to show whole opens at `finger`. */
export const CELL_PIXELS = { finger: 44, most: 96 };
/** How far the wheel turns, with Ctrl held, to zoom by a factor of e. */
const WHEEL_PER_ZOOM = 200;

export class Camera {
  /**
   * @param {SVGSVGElement} content
   * @param {number} cellSize In the units of the content's `viewBox`.
   * @param {number} leastCellPixels The board opens whole if that makes its cells at least this large.
   */
  constructor(content, cellSize, leastCellPixels) {
    this.content = content;
    this.cellSize = cellSize;
    this.leastCellPixels = leastCellPixels;
    this.element = html(null, "div", { class: "viewport" });
    this.frame = html(this.element, "div", { class: "frame", tabindex: -1 });
    this.frame.append(content);
    const edge = (/** @type {string} */ side) => html(this.element, "div", { class: `more ${side}`, hidden: "" });
    /** The arrows that show where the board goes on. */
    this.edges = { left: edge("left"), right: edge("right"), top: edge("top"), bottom: edge("bottom") };
    this.scale = 0;
    /** The scale at which the whole board is in view. */
    this.fitScale = 1;
    this.room = { width: 0, height: 0 };
    this.isZoomedByPlayer = false;
    this.watchPinches();
    this.frame.addEventListener("wheel", (event) => this.zoomByWheel(event), { passive: false });
    this.frame.addEventListener("scroll", () => this.showEdges());
  }

  get canZoom() {
    return this.fitScale * this.cellSize < CELL_PIXELS.finger;
  }

  /** Fits the board to this room, keeping any scale that the player chose. @param {number} width @param {number} height */
  fit(width, height) {
    const size = this.content.viewBox.baseVal;
    this.room = { width, height };
    // Leave one pixel spare, so that rounding cannot bring up a scroll bar.
    const whole = Math.min((width - 1) / size.width, (height - 1) / size.height);
    this.fitScale = clamp(whole, 0.001, CELL_PIXELS.most / this.cellSize);
    this.frame.classList.toggle("zoomable", this.canZoom);
    const opensWhole = this.fitScale * this.cellSize >= this.leastCellPixels;
    const usual = opensWhole ? this.fitScale : CELL_PIXELS.finger / this.cellSize;
    this.setScale(this.isZoomedByPlayer && this.canZoom ? this.scale : usual);
  }

  /** @private @param {number} scale */
  setScale(scale) {
    this.scale = clamp(scale, this.fitScale, CELL_PIXELS.most / this.cellSize);
    const size = this.content.viewBox.baseVal;
    const [width, height] = [size.width * this.scale, size.height * this.scale];
    const isWhole = this.scale === this.fitScale;
    setAttributes(this.content, { width, height });
    this.content.style.setProperty("--scale", String(this.scale));
    this.frame.classList.toggle("whole", isWhole);
    this.element.style.width = `${isWhole ? width : this.room.width}px`;
    this.element.style.height = `${isWhole ? height : this.room.height}px`;
    this.showEdges();
  }

  /** @private */
  showEdges() {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = this.frame;
    this.edges.left.hidden = scrollLeft < 2;
    this.edges.top.hidden = scrollTop < 2;
    this.edges.right.hidden = scrollWidth - scrollLeft - clientWidth < 2;
    this.edges.bottom.hidden = scrollHeight - scrollTop - clientHeight < 2;
  }

  /** A point of the window, in the board's units. @param {Point} point @returns {Point} */
  onBoard({ x, y }) {
    const corner = this.content.getBoundingClientRect();
    const origin = this.content.viewBox.baseVal;
    return { x: origin.x + (x - corner.x) / this.scale, y: origin.y + (y - corner.y) / this.scale };
  }

  /** Whether a point of the window is over the part of the board that is in view. @param {Point} point */
  shows({ x, y }) {
    const { left, right, top, bottom } = this.frame.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  /** Zooms by a factor, and moves the board's point at `from` in the window to `to`. @param {number} factor */
  zoom(factor, from = this.middle(), to = from) {
    const before = this.content.getBoundingClientRect();
    const anchor = { x: (from.x - before.x) / this.scale, y: (from.y - before.y) / this.scale };
    this.isZoomedByPlayer = true;
    this.setScale(this.scale * factor);
    const after = this.content.getBoundingClientRect();
    this.frame.scrollBy(after.x + anchor.x * this.scale - to.x, after.y + anchor.y * this.scale - to.y);
  }

  /** @private @returns {Point} */
  middle() {
    const { x, y, width, height } = this.frame.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Starts a pan at a point of the window, and returns the function that continues it. @param {Point} from */
  startPan(from) {
    const { scrollLeft, scrollTop } = this.frame;
    return (/** @type {Point} */ to) => this.frame.scrollTo(scrollLeft + from.x - to.x, scrollTop + from.y - to.y);
  }

  /** Zooms in, if cells are too small to work on. */
  zoomInIfTiny() {
    if (this.scale * this.cellSize < this.leastCellPixels) this.setScale(CELL_PIXELS.finger / this.cellSize);
  }

  /** Scrolls to some points. @param {Point[]} points In the board's units. */
  reveal(points) {
    const origin = this.content.viewBox.baseVal;
    const scaled = points.map(({ x, y }) => ({ x: (x - origin.x) * this.scale, y: (y - origin.y) * this.scale }));
    scrollToPoints(this.frame, this.content, scaled, 0.75 * this.cellSize * this.scale);
  }

  /** Browsers also report a pinch on a touchpad as a wheel event with Ctrl. @private @param {WheelEvent} event */
  zoomByWheel(event) {
    if (!event.ctrlKey || !this.canZoom) return;
    event.preventDefault();
    this.zoom(Math.exp(clamp(-event.deltaY / WHEEL_PER_ZOOM, -0.3, 0.3)), pointOf(event));
  }

  /** @private */
  watchPinches() {
    /** @type {Point[]} */
    let fingers = [];
    const follow = (/** @type {TouchEvent} */ event) => {
      const before = fingers;
      fingers = [...event.touches].map(pointOf);
      if (fingers.length !== 2 || !this.canZoom) return;
      if (event.cancelable) event.preventDefault();
      if (event.type !== "touchmove" || before.length !== 2) return;
      const factor = distance(fingers[0], fingers[1]) / Math.max(1, distance(before[0], before[1]));
      this.zoom(factor, midpoint(before[0], before[1]), midpoint(fingers[0], fingers[1]));
    };
    for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"]))
      this.frame.addEventListener(type, follow, { passive: false });
  }
}
