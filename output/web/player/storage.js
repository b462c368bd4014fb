// Wraps the browser's storage. If it is disabled or full, values are kept in memory for as long as the page is open.

export class Store {
  /** @param {() => Storage} open Even reading `localStorage` throws where storage is blocked. */
  constructor(open) {
    this.open = open;
    /** @type {Map<string, string>} */
    this.unsaved = new Map();
  }

  /** The value under a key, or null. @param {string} key @returns {any} */
  load(key) {
    try {
      return JSON.parse(this.unsaved.get(key) ?? this.open().getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value */
  save(key, value) {
    const text = JSON.stringify(value);
    try {
      this.open().setItem(key, text);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, text);
    }
  }

  /** @param {string} key */
  remove(key) {
    if (!this.unsaved.delete(key) && this.load(key) !== null) this.open().removeItem(key);
  }

  keys() {
    try {
      return [...new Set([...Object.keys(this.open()), ...this.unsaved.keys()])];
    } catch {
      return [...this.unsaved.keys()];
    }
  }

  /** Whether the value under a key is only in memory, and will be lost when the page closes. @param {string} key */
  isUnsaved(key) {
    return this.unsaved.has(key);
  }
}

/** Shared by all tabs, and kept between visits. */
export const siteStore = new Store(() => localStorage);
/** Kept over a reload of this tab only. */
export const tabStore = new Store(() => sessionStorage);
