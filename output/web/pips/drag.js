// A domino while it is dragged. A copy at the board's scale follows the pointer, above everything else.

class DominoDrag {
  /**
   * @param {PipsView} view
   * @param {number} domino
   * @param {number} direction
   * @param {Point} grip Where the drag started, in window coordinates.
   */
  constructor(view, domino, direction, grip) {
    this.view = view;
    this.domino = domino;
    this.direction = direction;
    this.element = view.dominoElements[domino];
    const from = this.element.getBoundingClientRect();
    this.copy = dominoElement(view.data, view.data.dominoes[domino], "domino carried");
    rotateDomino(this.copy, direction);
    view.element.append(this.copy);
    // A domino from the tray grows, and the same point of it must stay under the pointer.
    const growth = this.copy.offsetWidth / this.element.offsetWidth;
    const fromMiddle = (/** @type {number} */ offset, /** @type {number} */ length) =>
      growth * clamp(offset - length / 2, -length / 2, length / 2);
    this.gripOffset = { x: fromMiddle(grip.x - from.x, from.width), y: fromMiddle(grip.y - from.y, from.height) };
    this.element.classList.add("lifted");
  }

  /**
   * Follows the pointer, and returns the placement that a drop would give, if any.
   * @param {Point} pointer
   * @param {State} state
   */
  moveTo(pointer, state) {
    const { view, domino } = this;
    const middle = { x: pointer.x - this.gripOffset.x, y: pointer.y - this.gripOffset.y };
    this.copy.style.left = `${middle.x}px`;
    this.copy.style.top = `${middle.y}px`;
    const isInView = view.isInFrame(middle);
    const placement = isInView
      ? view.grid.placementOnDrop(state, domino, this.direction, view.onBoard(middle))
      : IN_TRAY;
    view.showPreview(domino, placement ?? IN_TRAY);
    return placement;
  }

  end() {
    this.copy.remove();
    this.element.classList.remove("lifted");
    this.view.showPreview(this.domino, IN_TRAY);
  }
}
