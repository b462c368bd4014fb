// The puzzles of the page: which are solved, and the ways from one to another.

/** The strip has a button for each of this many puzzles around the open one. The chooser lists them all. */
const STRIP_LENGTH = 60;

/** A phone has room for this many in the strip, if the chooser gives way. */
const FEW = 9;

/** @param {Card} card */
function standingOf(card) {
  const save = savedFor(card);
  if (save?.result) return "solved";
  return save?.history.length ? "begun" : "new";
}

class Pack {
  constructor() {
    /** @type {Card[]} */
    this.cards = [...document.querySelectorAll("script.card")].map((card) => JSON.parse(card.textContent ?? ""));
    this.boards = document.querySelectorAll("script.puzzle");
    this.chooser = /** @type {HTMLSelectElement} */ (part("chooser"));
    this.chooser.append(...this.cards.map((_, index) => new Option("", String(index))));
    /** @type {string[]} */
    this.standings = this.cards.map(() => "new");
    this.current = 0;
    part("pack").hidden = this.cards.length < 2;
    part("pack").classList.toggle("few", this.cards.length <= FEW);
  }

  /** @private */
  get key() {
    return `${firstFormatKey(this.cards[0])} of ${this.cards.length}`;
  }

  /** The puzzle that was open when the page was last left. */
  get resumed() {
    return Number(recall(this.key)) || 0;
  }

  /** Goes to a puzzle, and returns its board. @param {number} index @returns {PipesData | PipsData} */
  turnTo(index) {
    const count = this.cards.length;
    this.current = ((index % count) + count) % count;
    this.chooser.selectedIndex = this.current;
    remember(this.key, this.current);
    this.drawStrip();
    return JSON.parse(this.boards[this.current].textContent ?? "");
  }

  /** The next puzzle that is not solved, going round; -1 if there is none. */
  get nextUnsolved() {
    const later = this.standings.findIndex((standing, index) => index > this.current && standing !== "solved");
    return later >= 0 ? later : this.standings.findIndex((standing) => standing !== "solved");
  }

  /** Reads again which puzzles are begun or solved. @param {(card: Card) => boolean} mayHaveChanged */
  review(mayHaveChanged) {
    const before = String(this.standings);
    this.cards.forEach((card, index) => {
      if (!mayHaveChanged(card)) return;
      this.standings[index] = standingOf(card);
      const tick = this.standings[index] === "solved" ? " ✓" : "";
      this.chooser.options[index].text = `${index + 1} of ${this.cards.length}${tick}`;
    });
    const count = this.standings.filter((standing) => standing === "solved").length;
    part("tally").textContent = this.cards.length > 1 ? `${count}/${this.cards.length} solved` : "";
    part("export").hidden = count === 0;
    if (String(this.standings) !== before) this.drawStrip();
  }

  /** @private */
  drawStrip() {
    const strip = part("strip");
    const first = clamp(this.current - STRIP_LENGTH / 2, 0, this.cards.length - STRIP_LENGTH);
    strip.replaceChildren();
    this.standings.slice(first, first + STRIP_LENGTH).forEach((standing, offset) => {
      const index = first + offset;
      const attributes = {
        class: standing,
        tabindex: -1,
        "data-puzzle": index,
        "aria-label": `Puzzle ${index + 1}, ${standing}`,
        "aria-current": String(index === this.current),
      };
      html(strip, "button", attributes, `${index + 1}${standing === "solved" ? "✓" : ""}`);
    });
    strip.children[this.current - first].scrollIntoView({ block: "nearest", inline: "center" });
  }
}
