// The pack of puzzles in a player: which are solved, and the controls for moving between them.
import { clamp, html, modulo, scrollToChild } from "./dom.js";
import { SaveSlot } from "./saves.js";
import { siteStore, tabStore } from "./storage.js";

/** @import { View } from "./view.js" */

/** The strip has a button for this many puzzles around the open puzzle. The chooser lists them all. */
const STRIP_LENGTH = 60;

export class Pack {
  /** @param {PuzzleRecord[]} records @param {View} view */
  constructor(records, view) {
    this.records = records;
    this.view = view;
    this.slots = SaveSlot.allOf(records);
    this.key = `${this.slots[0].firstFormatKey} of ${records.length}`;
    // A reload returns to this tab's puzzle, and a new tab opens the last that any tab had.
    this.current = clamp(Number(tabStore.load(this.key) ?? siteStore.load(this.key)) || 0, 0, records.length - 1);
    this.statuses = records.map(() => "");
    view.chooser.append(...records.map((_, index) => new Option("", String(index))));
    view.pack.hidden = view.strip.hidden = records.length < 2;
    this.refreshStatuses(() => true);
  }

  /** @param {number} index It may be one past either end. */
  select(index) {
    this.current = modulo(index, this.records.length);
    this.view.chooser.selectedIndex = this.current;
    if (this.records.length > 1) for (const store of [siteStore, tabStore]) store.save(this.key, this.current);
    this.drawStrip();
  }

  /** The index of the next unsolved puzzle, wrapping around at the end; -1 if there is none. */
  get nextUnsolved() {
    const later = this.statuses.findIndex((status, index) => index > this.current && status !== "solved");
    return later >= 0 ? later : this.statuses.findIndex((status) => status !== "solved");
  }

  get solvedCount() {
    return this.statuses.filter((status) => status === "solved").length;
  }

  /** Reloads from storage which puzzles are begun or solved. @param {(slot: SaveSlot) => boolean} mayHaveChanged */
  refreshStatuses(mayHaveChanged) {
    const { words, chooser, tally } = this.view;
    const count = this.records.length;
    const before = String(this.statuses);
    this.slots.forEach((slot, index) => {
      if (!mayHaveChanged(slot)) return;
      this.statuses[index] = slot.status();
      const tick = this.statuses[index] === "solved" ? " ✓" : "";
      chooser.options[index].text = words.get("nth-puzzle", { number: index + 1, count }) + tick;
    });
    tally.textContent = count > 1 ? words.get("tally", { solved: this.solvedCount, count }) : "";
    if (String(this.statuses) !== before) this.drawStrip();
  }

  /** @private */
  drawStrip() {
    const { strip, words } = this.view;
    const first = clamp(this.current - STRIP_LENGTH / 2, 0, this.records.length - STRIP_LENGTH);
    strip.replaceChildren();
    this.statuses.slice(first, first + STRIP_LENGTH).forEach((status, offset) => {
      const index = first + offset;
      const attributes = {
        class: status,
        type: "button",
        tabindex: index === this.current ? 0 : -1,
        "data-puzzle": index,
        "aria-label": words.get(`puzzle-${status}`, { number: index + 1 }),
        "aria-current": String(index === this.current),
      };
      html(strip, "button", attributes, `${index + 1}${status === "solved" ? "✓" : ""}`);
    });
    scrollToChild(strip, strip.children[this.current - first]);
  }
}
