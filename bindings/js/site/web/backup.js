// Exports and imports all that the player has stored.
import { download } from "../../../../output/web/player/results.js";
import { siteStore } from "../../../../output/web/player/storage.js";

const FORMAT = { format: "pipsmith progress", version: 1 };

export function exportProgress() {
  const keys = siteStore.keys().filter((key) => key.startsWith("pipsmith "));
  const values = Object.fromEntries(keys.map((key) => [key, siteStore.load(key)]));
  download("pipsmith-progress.json", "application/json", JSON.stringify({ ...FORMAT, values }));
}

/** A win is further than any number of moves. @param {any} save */
function howFar(save) {
  return save?.result || save?.won ? Infinity : (save?.history?.length ?? -1);
}

/**
 * Merges a file into what is stored. Of two games of one puzzle the further is kept, so that an old file never undoes
 * newer play. Returns false, and changes nothing, if the text is not such a file.
 * @param {string} text
 */
export function importProgress(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return false;
  }
  if (file?.format !== FORMAT.format || file.version !== FORMAT.version || !file.values) return false;
  const entries = Object.entries(file.values).filter(([key]) => key.startsWith("pipsmith "));
  const further = new Set(
    entries.filter(([key, value]) => howFar(value) > howFar(siteStore.load(key))).map(([key]) => key),
  );
  for (const [key, value] of entries) {
    const own = siteStore.load(key);
    if (Array.isArray(own) && Array.isArray(value)) siteStore.save(key, [...new Set([...own, ...value])]);
    else if (own === null || further.has(key.replace(/ clock$/, ""))) siteStore.save(key, value);
  }
  return true;
}
