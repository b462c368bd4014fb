// Pan and zoom for a Pipes board. The browser does the scrolling, so touch keeps its native momentum.

/** The side of a square tile at a scale of 1. The sizes below are of such a tile on the screen, in pixels. */
const TILE = 40;
const MAX_TILE = 96;
/** A board that is too large to show whole opens with tiles of this size. */
const COMFORTABLE_TILE = 36;
/** A board whose tiles would be smaller than this can be zoomed. */
const ZOOMED_BELOW = 32;
/** A board opens whole if its tiles are at least this large. */
const MIN_TILE = { touch: 26, mouse: 22 };
/** How far the wheel turns, with Ctrl held, to zoom by a factor of e. */
const WHEEL_PER_ZOOM = 200;

class Camera {
  /** @param {PipesDrawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    this.frame = html(null, "div", { class: "frame", tabindex: -1 });
    this.frame.append(drawing.content);
    this.scale = 0;
    /** The scale at which the whole board is in view. */
    this.fitScale = 1;
    this.isZoomedByPlayer = false;
    this.watchPinches();
    this.frame.addEventListener("wheel", (event) => this.zoomByWheel(event), { passive: false });
  }

  get canZoom() {
    return this.fitScale * TILE < ZOOMED_BELOW;
  }

  /**
   * Fits the board to this size, keeping any scale that the player chose.
   * @param {number} width
   * @param {number} height
   */
  fit(width, height) {
    const { size, source } = this.drawing.grid.data;
    const isFirst = this.scale === 0;
    const smallest = matchMedia("(pointer: coarse)").matches ? MIN_TILE.touch : MIN_TILE.mouse;
    // Leave one pixel spare, so that rounding cannot bring up a scroll bar.
    this.fitScale = clamp(Math.min((width - 1) / size[0], (height - 1) / size[1]), 0.01, MAX_TILE / TILE);
    this.frame.classList.toggle("zoomable", this.canZoom);
    const usual = this.fitScale * TILE >= smallest ? this.fitScale : COMFORTABLE_TILE / TILE;
    this.setScale(this.isZoomedByPlayer && this.canZoom ? this.scale : usual);
    if (isFirst) this.reveal([this.drawing.grid.centres[source]]);
  }

  /** @private @param {number} scale */
  setScale(scale) {
    this.scale = clamp(scale, this.fitScale, MAX_TILE / TILE);
    this.frame.classList.toggle("whole", this.scale === this.fitScale);
    this.drawing.setScale(this.scale);
  }

  /** Zooms by a factor, and moves the board's point at `from` in the window to `to`. @param {number} factor */
  zoom(factor, from = this.middle(), to = from) {
    const before = this.drawing.content.getBoundingClientRect();
    const anchor = { x: (from.x - before.x) / this.scale, y: (from.y - before.y) / this.scale };
    this.isZoomedByPlayer = true;
    this.setScale(this.scale * factor);
    const after = this.drawing.content.getBoundingClientRect();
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

  /** Zooms in, if tiles are too small to work on. */
  zoomInIfTiny() {
    if (this.scale * TILE < MIN_TILE.mouse) this.setScale(COMFORTABLE_TILE / TILE);
  }

  /** Scrolls to some points. @param {Point[]} points In the board's coordinates. */
  reveal(points) {
    const scaled = points.map(({ x, y }) => ({ x: x * this.scale, y: y * this.scale }));
    scrollToPoints(this.frame, this.drawing.content, scaled, 0.75 * TILE * this.scale);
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
