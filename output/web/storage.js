// Wraps `localStorage`. If it is disabled or full, values are kept in memory for as long as the page is open.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** The value under a key, or null. @param {string} key @returns {any} */
function loadValue(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
function storeValue(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** Whether the value under a key is only in memory, and will be lost when the page closes. @param {string} key */
function isUnsaved(key) {
  return unsaved.has(key);
}
