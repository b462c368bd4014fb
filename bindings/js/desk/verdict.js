// Examines the draft after each edit, and shows what is found.
/** @import { Draft, PipsDraft } from "./draft.js" */
/** @import { Findings } from "./worker.js" */
import { Assistant } from "./assistant.js";
import { part, sentence } from "./dom.js";
import { asText, cellsOf } from "./draft.js";
import { current, onChange } from "./history.js";

/** @type {Record<string, [heading: string, meaning: string]>} */
const VERDICTS = {
  unique: [
    "One solution",
    "It is proved to have exactly one solution. Its level is the hardest step that it needs, and its effort is the work of all the steps.",
  ],
  multiple: [
    "More than one solution",
    "The marked cells are not the same in every solution. Add or tighten clues there, or try Suggest fixes.",
  ],
  none: ["No solution", "The clues cannot all hold. Undo, or ask for fixes."],
  unknown: ["Not known", "The search ran out of time before it could tell."],
  checking: ["Checking…", ""],
  unfinished: ["Not a puzzle yet", ""],
  untiled: ["Dominoes do not fit", ""],
};
const MORE_PARTNERS =
  "Each red cell needs a dotted one of its own, so move a red cell elsewhere, or draw new cells beside the red ones.";
/** Pipes has no clues to speak of. @type {Record<string, string>} */
const MEANINGS_FOR_PIPES = {
  multiple:
    "The ambiguous tiles do not lie the same way in every solution. Suggest fixes changes some tiles near them.",
  none: "However the tiles are turned, they do not make one network with no loop.",
};

const assistant = new Assistant();
/** @type {Findings} */
let findings = {};
let examined = "";
/** @type {(() => void)[]} */
const listeners = [];

/** They are always of the current draft. */
export const currentFindings = () => findings;

/** @param {() => void} listener */
export const onFindings = (listener) => listeners.push(listener);

/**
 * What must be done before the draft can be solved, if anything.
 * @param {Draft} draft
 */
export function lack(draft) {
  if (draft.kind === "pipes") return "";
  const cells = cellsOf(draft).length;
  const short = cells / 2 - draft.tray.length;
  const dominoes = Math.abs(short) === 1 ? "1 domino" : `${Math.abs(short)} dominoes`;
  if (cells === 0) return "drag on the squared paper to draw a board, or generate a puzzle to start from";
  if (cells % 2 === 1)
    return `dominoes cannot cover an odd number of cells, and the board has ${cells}; add or remove one`;
  if (short > 0)
    return `the board has ${cells} cells, so add ${dominoes} to the tray, or generate a puzzle on this outline`;
  return short < 0 ? `the board has ${cells} cells, so take ${dominoes} out of the tray` : "";
}

/** @param {bigint} count */
function figure(count) {
  const digits = String(count);
  return digits.length <= 12
    ? count.toLocaleString("en")
    : `${digits[0]}.${digits.slice(1, 3)} × 10^${digits.length - 1}`;
}

/** @param {Findings} found */
function figures({ verdict, count, isCountExact, ambiguous = [], isAmbiguityExact, grade }) {
  switch (verdict) {
    case "unique":
      return [
        "1",
        "0",
        grade === undefined ? "…" : grade ? `${grade.level}, effort ${Math.round(grade.effort)}` : "not known",
      ];
    case "multiple":
      return [
        count === undefined ? "…" : `${isCountExact ? "" : "at least "}${figure(count)}`,
        `${isAmbiguityExact ? "" : "at least "}${ambiguous.length}`,
        "–",
      ];
    default:
      return [verdict === "none" ? "0" : "–", "–", "–"];
  }
}

/** @param {Findings} found */
function show(found) {
  findings = found;
  const { verdict = "checking", reason, obstacle, doubts = [] } = found;
  const [heading, usual] = VERDICTS[verdict];
  const meaning = (current().kind === "pipes" && MEANINGS_FOR_PIPES[verdict]) || usual;
  const remedy = obstacle?.type === "untileable" && obstacle.neighbours.length > 0 ? [MORE_PARTNERS] : [];
  part("verdict-card").dataset.verdict = verdict;
  part("verdict").textContent = heading;
  part("why").textContent = [reason || meaning, ...remedy, ...doubts].map(sentence).join("\n");
  figures(found).forEach((text, nth) => (part(["count", "ambiguous", "level"][nth]).textContent = text));
  for (const listener of listeners) listener();
}

/**
 * No tray can make up for an outline that dominoes do not tile, so that is told first.
 * @param {PipsDraft} draft
 */
function examineOutline(draft) {
  const cells = cellsOf(draft).length;
  if (cells === 0 || cells % 2 === 1) return;
  assistant.ask("obstacle", { draft }).then(
    (found) => found && show({ ...found, verdict: "untiled" }),
    (fault) => show({ verdict: "unfinished", reason: fault.message }),
  );
}

part("to-why").onclick = () => part("why-card").scrollIntoView({ block: "nearest" });

onChange(() => {
  const draft = current();
  const text = asText(draft);
  if (text === examined) return;
  examined = text;
  const reason = lack(draft);
  if (reason) {
    assistant.stop();
    show({ verdict: "unfinished", reason });
    if (draft.kind === "pips") examineOutline(draft);
    return;
  }
  show({});
  assistant
    .ask("examine", { draft }, (more) => show({ ...findings, ...more }))
    .catch((fault) => show({ verdict: "unfinished", reason: fault.message }));
});
