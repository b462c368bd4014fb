// The player's text in one language. It comes from the `page-` messages of a Fluent catalogue, in which
// `Language::page_messages` has left each argument as `{name}`.

export class Words {
  /** @param {Record<string, string>} messages */
  constructor(messages) {
    this.messages = messages;
    this.locale = messages.locale;
  }

  /** @param {string} id The message's name, without `page-`. @param {Record<string, string | number>} values */
  get(id, values = {}) {
    return (this.messages[id] ?? id).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  }

  /** Joins items like `a, b and c`. @param {string[]} items */
  list(items) {
    if (items.length < 2) return items.join("");
    return `${items.slice(0, -1).join(", ")} ${this.get("list-and")} ${items.at(-1)}`;
  }
}

/**
 * The words for a language tag such as `es-MX`, or else those of the first language.
 * @param {Environment["languages"]} languages
 * @param {string} tag
 */
export function wordsFor(languages, tag) {
  const [primary] = tag.toLowerCase().split("-");
  return new Words(Object.hasOwn(languages, primary) ? languages[primary] : Object.values(languages)[0]);
}

/** A puzzle's name, size and level. @param {PuzzleRecord} record @param {Words} words */
export function caption(record, words) {
  const size =
    record.kind === "pipes"
      ? words.get(`caption-${record.grid}-${record.wrap}`, { size: `${record.width}x${record.height}` })
      : words.get(record.dominoes.length === 1 ? "caption-one-domino" : "caption-dominoes", {
          dominoes: record.dominoes.length,
        });
  const level = record.level && words.get(`level-${record.level}`);
  const levelAndSlot =
    level &&
    record.slot &&
    record.slot !== record.level &&
    words.get("level-and-slot", { level, slot: words.get(`level-${record.slot}`) });
  return [record.name, size, levelAndSlot || level].filter(Boolean).join(" · ");
}

/** A failure that can be told to the player, in any language. */
export class PlayerError extends Error {
  /** @param {string} id The message that says why. @param {Record<string, string | number>} values */
  constructor(id, values = {}) {
    super(id);
    this.id = id;
    this.values = values;
  }
}

/** @param {unknown} error @param {Words} words */
export function describeError(error, words) {
  if (error instanceof PlayerError) return words.get(error.id, error.values);
  return words.get("failed", { cause: error instanceof Error ? error.message : String(error) });
}
