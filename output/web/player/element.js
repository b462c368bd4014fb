// The `<pipsmith-player>` element: its attributes, where its puzzles come from, and its events.
import { html } from "./dom.js";
import { LiveAdviser } from "./hints/live.js";
import { RecordedAdviser } from "./hints/recorded.js";
import { Player } from "./player.js";
import { describeError, PlayerError, wordsFor } from "./words.js";

/** The limits of `play/mod.rs`: beyond them a browser is too slow to play. */
const PLAYER_LIMITS = { puzzles: 10_000, side: 100 };

/** The records in a file of JSON or JSON Lines, or null if it holds anything else. @param {string} text */
function parseRecords(text) {
  try {
    const lines = () => text.split("\n").filter((line) => line.trim());
    /** @type {PuzzleRecord[]} */
    const items = text.trimStart().startsWith("[") ? JSON.parse(text) : lines().map((line) => JSON.parse(line));
    return items.every((item) => "schema" in item && item.schema === 1 && item.id) ? items : null;
  } catch {
    return null;
  }
}

/** @param {PuzzleRecord[]} records */
function validateRecords(records) {
  const isTooLarge = (/** @type {PuzzleRecord} */ record) =>
    record.kind === "pipes" && Math.max(record.width, record.height) > PLAYER_LIMITS.side;
  if (records.length === 0) throw new PlayerError("no-puzzles");
  if (records.length > PLAYER_LIMITS.puzzles || records.some(isTooLarge))
    throw new PlayerError("too-large", PLAYER_LIMITS);
}

/** Defines the element, unless another copy of the script has. @param {Environment} environment */
export function definePlayer({ styles, lattices, languages, catalogue, engine }) {
  if (customElements.get("pipsmith-player")) return;
  // Unlike a `<style>` element, a constructed sheet is allowed by any Content Security Policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);

  /** Records need no engine, and any other format is read by it. @param {string} address @returns {Promise<PuzzleRecord[]>} */
  async function fetchRecords(address) {
    const response = await fetch(address);
    if (!response.ok) throw new PlayerError("not-loaded", { address, status: response.status });
    const text = await response.text();
    return parseRecords(text) ?? engine?.ask("read", { text }) ?? [];
  }

  class PlayerElement extends HTMLElement {
    static observedAttributes = ["src", "lang", "theme", "no-hints"];
    #root = this.attachShadow({ mode: "open" });
    /** @type {PuzzleRecord[] | Promise<PuzzleRecord[]> | null} */
    #records = null;
    /** @type {Player | null} */
    #player = null;
    #lifetime = new AbortController();

    constructor() {
      super();
      this.#root.adoptedStyleSheets = [sheet];
    }

    /** The puzzles, which can be set in place of `src`. Empty while they are loading. @returns {PuzzleRecord[]} */
    get records() {
      return Array.isArray(this.#records) ? this.#records : [];
    }

    /** A `Puzzle` of the package becomes its record. */
    set records(records) {
      this.#records = JSON.parse(JSON.stringify([records].flat()));
      this.#restart();
    }

    connectedCallback() {
      // A page may set the property before the element is defined, and that hides the setter.
      const early = Object.getOwnPropertyDescriptor(this, "records");
      if (early && Reflect.deleteProperty(this, "records")) this.records = early.value;
      else this.#restart();
    }

    disconnectedCallback() {
      this.#lifetime.abort();
    }

    /** @param {string} name @param {string | null} before @param {string | null} after */
    attributeChangedCallback(name, before, after) {
      if (before === after) return;
      if (name === "src") this.#records = null;
      this.#restart();
    }

    /** @override */
    focus() {
      this.#player?.focus();
    }

    async #restart() {
      this.#lifetime.abort();
      const { signal } = (this.#lifetime = new AbortController());
      const words = wordsFor(languages, this.closest("[lang]")?.getAttribute("lang") ?? "");
      // Several attributes may be set at once, and only the last restart should do any work.
      await null;
      const address = this.getAttribute("src");
      if (signal.aborted || !this.isConnected || !(this.#records ?? address)) return;
      try {
        const records = await (this.#records ??= fetchRecords(address ?? ""));
        if (signal.aborted) return;
        this.#records = records;
        validateRecords(records);
        this.#root.replaceChildren();
        this.#player = new Player(records, {
          ...{ root: this.#root, words, lattices, signal, theme: this.getAttribute("theme") },
          adviserFor: (game, record) => this.#adviserFor(game, record, catalogue ?? words.locale),
          dispatch: (type, detail) => this.#dispatch(`pipsmith-${type}`, detail),
        });
        this.dispatchEvent(new Event("load"));
      } catch (error) {
        if (signal.aborted) return;
        this.#player = null;
        const message = describeError(error, words);
        this.#root.replaceChildren(html(null, "p", { role: "alert", lang: words.locale }, message));
        this.dispatchEvent(new ErrorEvent("error", { message }));
      }
    }

    /** @param {Game} game @param {PuzzleRecord} record @param {string} lang */
    #adviserFor(game, record, lang) {
      if (this.hasAttribute("no-hints")) return null;
      if (engine) return new LiveAdviser(engine, game, record, lang);
      return record.moves ? RecordedAdviser.ofPage(game, record.moves) : null;
    }

    /** A message may go to any page that frames this one, so it never tells how a piece lies. @param {string} type @param {object} detail */
    #dispatch(type, detail) {
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
      if (parent !== window) parent.postMessage({ type, ...detail }, "*");
    }
  }

  customElements.define("pipsmith-player", PlayerElement);
}
