// Exports a player's results as a CSV file.
import { html } from "./dom.js";

/** @import { SaveSlot } from "./saves.js" */

/** Offers text to the player as a file. @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
  html(null, "a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

/**
 * Saves a row for each solved puzzle. No field can hold a comma or a quote, so none is quoted.
 * @param {PuzzleRecord[]} records
 * @param {SaveSlot[]} slots
 */
export function saveResults(records, slots) {
  const rows = records.flatMap(({ id, level, effort }, index) => {
    const result = slots[index].load()?.result;
    return result ? [[id, level, effort, result.seconds, result.hints, result.mistakes]] : [];
  });
  const header = ["id", "level", "effort", "seconds", "hints", "mistakes"];
  download("results.csv", "text/csv", [header, ...rows].map((row) => `${row.join(",")}\n`).join(""));
}
