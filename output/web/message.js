// The message box beside the board. Its content is only ever set as text, never as HTML.

/**
 * A paragraph, which may start with a headline in bold.
 * @typedef {{headline?: string, text: string, style: "plain" | "note" | "win", passage?: number}} Line
 */

/** An overflow of up to this many pixels is only the space under the last line, and is ignored. */
const OVERFLOW_TOLERANCE = 6;
/** How many pixels stay in view when the box scrolls by its own height: about one line. */
const SCROLL_OVERLAP = 20;

/** Matches a cell's `(row,column)` in the text of a hint. */
const CELL_NAME = /\((\d+),(\d+)\)/g;
/** Matches four or more cells that are joined by commas, and by one word before the last. */
const LONG_LIST = /(\(\d+,\d+\), ){2,}\(\d+,\d+\)(, | \S+ )\(\d+,\d+\)/g;

/**
 * The cells that a passage names by row and column. Cells in long lists are left out, because labels on every tile of a
 * loop would hide the loop.
 * @param {Passage} passage
 * @param {Game} game
 */
function cellsToLabel({ headline = "", text }, game) {
  const withoutLists = `${headline} ${text}`.replace(LONG_LIST, "");
  const named = [...withoutLists.matchAll(CELL_NAME)].map(([, row, column]) =>
    game.cellAt(Number(row), Number(column)),
  );
  return [...new Set(named)].filter((cell) => cell >= 0);
}

/** Writes text in which each cell name can be clicked. @param {HTMLElement} parent @param {string} text */
function writeWithCellLinks(parent, text) {
  let written = 0;
  for (const { 0: place, 1: row, 2: column, index } of text.matchAll(CELL_NAME)) {
    parent.append(text.slice(written, index));
    html(parent, "span", { class: "place", "data-row": row, "data-column": column }, place);
    written = index + place.length;
  }
  parent.append(text.slice(written));
}

/** The scrolling message box. When it shows a hint, one passage of the hint is the current passage. */
class Message {
  /** @param {() => void} onPassageChange Called when the reader goes to another passage. */
  constructor(onPassageChange) {
    this.box = byId("message");
    this.onPassageChange = onPassageChange;
    this.shownJson = "";
    this.passage = 0;
    /** @type {HTMLElement[]} */
    this.passages = [];
    this.box.addEventListener("scroll", () => this.followScroll());
    this.box.addEventListener("click", (event) => this.goTo(numberAtTarget(event, "data-passage")));
    byId("earlier").addEventListener("click", () => this.advance(-1));
    byId("later").addEventListener("click", () => this.advance(1));
  }

  /** Unchanged text keeps its scroll position, and screen readers do not repeat it. @param {Line[]} lines */
  show(lines) {
    const filled = lines.filter((line) => line.headline || line.text);
    const shownJson = JSON.stringify(filled);
    if (shownJson === this.shownJson) return;
    const isLong = lines.some((line) => line.passage === 1);
    this.shownJson = shownJson;
    this.passage = 0;
    this.passages = [];
    this.box.replaceChildren();
    for (const { headline, text, style, passage } of filled) {
      const paragraph = html(this.box, "p", { class: isLong ? style : `${style} only` });
      if (headline) writeWithCellLinks(html(paragraph, "b"), headline);
      writeWithCellLinks(paragraph, headline && text ? ` ${text}` : text);
      if (passage === undefined) continue;
      paragraph.dataset.passage = String(passage);
      this.passages.push(paragraph);
    }
    this.box.scrollTop = 0;
    this.fit();
  }

  /** Shows the pager buttons if there are several passages, or the text overflows. */
  fit() {
    // The buttons take space from the text, so measure the text without them first.
    byId("pager").hidden = true;
    byId("pager").hidden =
      this.passages.length < 2 && this.box.scrollHeight <= this.box.clientHeight + OVERFLOW_TOLERANCE;
    this.drawPager();
  }

  /** @private */
  drawPager() {
    const count = this.passages.length;
    this.passages.forEach((paragraph, passage) => paragraph.classList.toggle("current", passage === this.passage));
    byId("progress").textContent = count > 1 ? `${this.passage + 1}/${count}` : "";
    for (const [id, direction] of Object.entries({ earlier: -1, later: 1 }))
      byId(id).toggleAttribute(
        "disabled",
        this.unread(direction) <= OVERFLOW_TOLERANCE && !this.passages[this.passage + direction],
      );
  }

  /** How many pixels are out of view before the next passage in a direction. @private @param {number} direction */
  unread(direction) {
    const { scrollTop, clientHeight, scrollHeight } = this.box;
    const current = this.passages[this.passage + direction] && this.passages[this.passage];
    if (direction < 0) return scrollTop - (current?.offsetTop ?? 0);
    return (current ? current.offsetTop + current.offsetHeight : scrollHeight) - scrollTop - clientHeight;
  }

  /** Scrolls by a boxful within the current passage, or else goes to the next. @private @param {number} direction */
  advance(direction) {
    const unread = this.unread(direction);
    if (unread > OVERFLOW_TOLERANCE)
      this.box.scrollTop += direction * Math.min(unread, this.box.clientHeight - SCROLL_OVERLAP);
    else {
      this.passages[this.passage + direction]?.scrollIntoView({ block: "nearest" });
      this.goTo(this.passage + direction);
    }
    this.drawPager();
  }

  /** If the current passage has been scrolled out of view, makes the nearest visible passage current. @private */
  followScroll() {
    const { scrollTop, clientHeight } = this.box;
    const isInView = (/** @type {HTMLElement} */ { offsetTop, offsetHeight }) =>
      offsetTop + offsetHeight > scrollTop + SCROLL_OVERLAP / 2 &&
      offsetTop < scrollTop + clientHeight - SCROLL_OVERLAP / 2;
    this.goTo(clamp(this.passage, this.passages.findIndex(isInView), this.passages.findLastIndex(isInView)));
    this.drawPager();
  }

  /** @private @param {number} passage */
  goTo(passage) {
    if (passage === this.passage || !this.passages[passage]) return;
    this.passage = passage;
    this.drawPager();
    this.onPassageChange();
  }
}
