// Analyzes the draft after each edit, and shows the verdict.
/** @import { Draft, PipsDraft } from "./draft.js" */
/** @import { Analysis } from "./worker.js" */
import { JobRunner } from "./job-runner.js";
import { byId, toSentence } from "./dom.js";
import { cellsOf, draftToText } from "./draft.js";
import { currentDraft, onDraftChange } from "./history.js";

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
const UNTILEABLE_ADVICE =
  "Each red cell needs a dotted one of its own, so move a red cell elsewhere, or draw new cells beside the red ones.";
/** Replacements for the meanings above that mention clues, which Pipes does not have. @type {Record<string, string>} */
const MEANINGS_FOR_PIPES = {
  multiple:
    "The ambiguous tiles do not lie the same way in every solution. Suggest fixes changes some tiles near them.",
  none: "However the tiles are turned, they do not make one network with no loop.",
};

const runner = new JobRunner();
/** @type {Analysis} */
let analysis = {};
let analyzedText = "";
/** @type {(() => void)[]} */
const listeners = [];

/** The analysis so far. It always describes the current draft, because an edit resets it. */
export const currentAnalysis = () => analysis;

/** @param {() => void} listener */
export const onAnalysis = (listener) => listeners.push(listener);

/**
 * What the user must do before the draft can be solved, or "" if the draft is complete.
 * @param {Draft} draft
 */
export function unfinishedReason(draft) {
  if (draft.kind === "pipes") return "";
  const cellCount = cellsOf(draft).length;
  const missing = cellCount / 2 - draft.tray.length;
  const dominoes = Math.abs(missing) === 1 ? "1 domino" : `${Math.abs(missing)} dominoes`;
  if (cellCount === 0) return "drag on the squared paper to draw a board, or generate a puzzle to start from";
  if (cellCount % 2 === 1)
    return `dominoes cannot cover an odd number of cells, and the board has ${cellCount}; add or remove one`;
  if (missing > 0)
    return `the board has ${cellCount} cells, so add ${dominoes} to the tray, or generate a puzzle on this outline`;
  return missing < 0 ? `the board has ${cellCount} cells, so take ${dominoes} out of the tray` : "";
}

/** @param {bigint} count */
function formatCount(count) {
  const digits = String(count);
  return digits.length <= 12
    ? count.toLocaleString("en")
    : `${digits[0]}.${digits.slice(1, 3)} × 10^${digits.length - 1}`;
}

/** @param {Analysis} analysis */
function formatStats({ verdict, count, isCountExact, ambiguous = [], isAmbiguityExact, grade }) {
  switch (verdict) {
    case "unique":
      return [
        "1",
        "0",
        grade === undefined ? "…" : grade ? `${grade.level}, effort ${Math.round(grade.effort)}` : "not known",
      ];
    case "multiple":
      return [
        count === undefined ? "…" : `${isCountExact ? "" : "at least "}${formatCount(count)}`,
        `${isAmbiguityExact ? "" : "at least "}${ambiguous.length}`,
        "–",
      ];
    default:
      return [verdict === "none" ? "0" : "–", "–", "–"];
  }
}

/** @param {Analysis} newAnalysis */
function showAnalysis(newAnalysis) {
  analysis = newAnalysis;
  const { verdict = "checking", reason, obstacle, warnings = [] } = newAnalysis;
  const [heading, defaultMeaning] = VERDICTS[verdict];
  const meaning = (currentDraft().kind === "pipes" && MEANINGS_FOR_PIPES[verdict]) || defaultMeaning;
  const advice = obstacle?.type === "untileable" && obstacle.neighbours.length > 0 ? [UNTILEABLE_ADVICE] : [];
  byId("verdict-card").dataset.verdict = verdict;
  byId("verdict").textContent = heading;
  byId("why").textContent = [reason || meaning, ...advice, ...warnings].map(toSentence).join("\n");
  formatStats(newAnalysis).forEach((text, nth) => (byId(["count", "ambiguous", "level"][nth]).textContent = text));
  for (const listener of listeners) listener();
}

/**
 * Reports an outline that dominoes cannot tile, even while the tray is incomplete, because no tray could make it
 * solvable.
 * @param {PipsDraft} draft
 */
function checkOutline(draft) {
  const cellCount = cellsOf(draft).length;
  if (cellCount === 0 || cellCount % 2 === 1) return;
  runner.run("checkOutline", { draft }).then(
    (result) => result && showAnalysis({ ...result, verdict: "untiled" }),
    (error) => showAnalysis({ verdict: "unfinished", reason: error.message }),
  );
}

byId("to-why").onclick = () => byId("why-card").scrollIntoView({ block: "nearest" });

onDraftChange(() => {
  const draft = currentDraft();
  const text = draftToText(draft);
  if (text === analyzedText) return;
  analyzedText = text;
  const reason = unfinishedReason(draft);
  if (reason) {
    runner.stop();
    showAnalysis({ verdict: "unfinished", reason });
    if (draft.kind === "pips") checkOutline(draft);
    return;
  }
  showAnalysis({});
  runner
    .run("analyze", { draft }, (update) => showAnalysis({ ...analysis, ...update }))
    .catch((error) => showAnalysis({ verdict: "unfinished", reason: error.message }));
});
