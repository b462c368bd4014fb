// The pack of puzzles on the page: which are solved, and the controls for moving between them.

/** The strip has a button for this many puzzles around the open puzzle. The chooser lists them all. */
const STRIP_LENGTH = 60;

/** A phone has room for this many buttons in the strip, if the chooser is hidden. */
const PHONE_STRIP_LENGTH = 9;

/** @param {PuzzleSummary} summary */
function statusOf(summary) {
  const save = loadSave(summary);
  if (save?.result) return "solved";
  return save?.history.length ? "begun" : "new";
}

class Pack {
  constructor() {
    /** @type {PuzzleSummary[]} */
    this.summaries = [...document.querySelectorAll("script.card")].map((summary) =>
      JSON.parse(summary.textContent ?? ""),
    );
    this.boards = document.querySelectorAll("script.puzzle");
    this.chooser = /** @type {HTMLSelectElement} */ (byId("chooser"));
    this.chooser.append(...this.summaries.map((_, index) => new Option("", String(index))));
    /** @type {string[]} */
    this.statuses = this.summaries.map(() => "new");
    this.current = 0;
    byId("pack").hidden = this.summaries.length < 2;
    byId("pack").classList.toggle("few", this.summaries.length <= PHONE_STRIP_LENGTH);
  }

  /** @private */
  get key() {
    return `${legacySaveKey(this.summaries[0])} of ${this.summaries.length}`;
  }

  /** The puzzle that was open when the page was last left. */
  get lastOpenIndex() {
    return Number(loadValue(this.key)) || 0;
  }

  /** Goes to a puzzle, and returns its board. @param {number} index @returns {PipesData | PipsData} */
  select(index) {
    const count = this.summaries.length;
    this.current = ((index % count) + count) % count;
    this.chooser.selectedIndex = this.current;
    storeValue(this.key, this.current);
    this.drawStrip();
    return JSON.parse(this.boards[this.current].textContent ?? "");
  }

  /** The index of the next unsolved puzzle, wrapping around at the end; -1 if there is none. */
  get nextUnsolved() {
    const later = this.statuses.findIndex((status, index) => index > this.current && status !== "solved");
    return later >= 0 ? later : this.statuses.findIndex((status) => status !== "solved");
  }

  /**
   * Reloads from storage which puzzles are begun or solved.
   * @param {(summary: PuzzleSummary) => boolean} mayHaveChanged
   */
  refreshStatuses(mayHaveChanged) {
    const before = String(this.statuses);
    this.summaries.forEach((summary, index) => {
      if (!mayHaveChanged(summary)) return;
      this.statuses[index] = statusOf(summary);
      const tick = this.statuses[index] === "solved" ? " ✓" : "";
      this.chooser.options[index].text = `${index + 1} of ${this.summaries.length}${tick}`;
    });
    const count = this.statuses.filter((status) => status === "solved").length;
    byId("tally").textContent = this.summaries.length > 1 ? `${count}/${this.summaries.length} solved` : "";
    byId("export").hidden = count === 0;
    if (String(this.statuses) !== before) this.drawStrip();
  }

  /** @private */
  drawStrip() {
    const strip = byId("strip");
    const first = clamp(this.current - STRIP_LENGTH / 2, 0, this.summaries.length - STRIP_LENGTH);
    strip.replaceChildren();
    this.statuses.slice(first, first + STRIP_LENGTH).forEach((status, offset) => {
      const index = first + offset;
      const attributes = {
        class: status,
        tabindex: -1,
        "data-puzzle": index,
        "aria-label": `Puzzle ${index + 1}, ${status}`,
        "aria-current": String(index === this.current),
      };
      html(strip, "button", attributes, `${index + 1}${status === "solved" ? "✓" : ""}`);
    });
    strip.children[this.current - first].scrollIntoView({ block: "nearest", inline: "center" });
  }
}
