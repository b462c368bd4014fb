// A domino while it is dragged. A copy follows the pointer above everything else, at the size of the board.

class Carrying {
  /**
   * @param {Table} table
   * @param {number} domino
   * @param {number} heading
   * @param {Point} grip Where it was taken hold of, in the window.
   */
  constructor(table, domino, heading, grip) {
    this.table = table;
    this.domino = domino;
    this.heading = heading;
    this.piece = table.pieces[domino];
    const from = this.piece.getBoundingClientRect();
    this.copy = dominoElement(table.data, table.data.dominoes[domino], "domino carried");
    pointDomino(this.copy, heading);
    table.element.append(this.copy);
    // A domino from the tray grows, and the same spot of it stays under the pointer.
    const growth = this.copy.offsetWidth / this.piece.offsetWidth;
    const fromMiddle = (/** @type {number} */ offset, /** @type {number} */ length) =>
      growth * clamp(offset - length / 2, -length / 2, length / 2);
    this.hold = { x: fromMiddle(grip.x - from.x, from.width), y: fromMiddle(grip.y - from.y, from.height) };
    this.piece.classList.add("lifted");
  }

  /** Follows the pointer, and returns the place where it would land, if any. @param {Point} pointer @param {State} state */
  moveTo(pointer, state) {
    const { table, domino } = this;
    const middle = { x: pointer.x - this.hold.x, y: pointer.y - this.hold.y };
    this.copy.style.left = `${middle.x}px`;
    this.copy.style.top = `${middle.y}px`;
    const isInView = table.isInFrame(middle);
    const place = isInView ? table.places.dropped(state, domino, this.heading, table.onBoard(middle)) : IN_TRAY;
    table.showLanding(domino, place ?? IN_TRAY);
    return place;
  }

  end() {
    this.copy.remove();
    this.piece.classList.remove("lifted");
    this.table.showLanding(this.domino, IN_TRAY);
  }
}
