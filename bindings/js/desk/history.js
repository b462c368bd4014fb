// The draft with its past and future, kept in the browser over a reload.
/** @import { Draft } from "./draft.js" */
import { notify } from "./dom.js";
import { blank } from "./draft.js";

/** A later form of the saved work gets another key, and must read this one. */
const KEY = "pipsmith-desk-1";
const MOST_UNDOS = 200;

/** @typedef {{ past: Draft[], present: Draft, future: Draft[] }} Timeline */
/**
 * The puzzles of every opened file that held several and that Undo or Redo can reach, each as it was last edited.
 * @typedef {Draft[]} Shelf
 */

/** @returns {Timeline & { shelf?: Shelf }} */
function restored() {
  try {
    const saved = JSON.parse(localStorage.getItem(KEY) ?? "null");
    if (saved?.present.kind) return saved;
  } catch {
    notify("The work that was saved in this browser cannot be read.");
  }
  return { past: [], present: blank(), future: [] };
}

let { shelf = [], ...timeline } = restored();
/** What the last edit was, if more of the same should be undone with it. */
let lastRun = "";
/** @type {(() => void)[]} */
const listeners = [];
become(timeline);

/**
 * The puzzles on the shelf that are from the same file as any of these drafts.
 * @param {Draft[]} drafts
 */
function shelfOf(drafts) {
  const files = new Set(drafts.map((draft) => draft.place?.file));
  return shelf.filter((draft) => files.has(draft.place?.file));
}

function store() {
  const { past, present, future } = timeline;
  shelf = shelfOf([...past, present, ...future]);
  // A large Pipes board may leave no room for the past.
  for (const kept of [
    { ...timeline, shelf },
    { present, past: [], future: [], shelf: shelfOf([present]) },
  ]) {
    try {
      return localStorage.setItem(KEY, JSON.stringify(kept));
    } catch {
      continue;
    }
  }
  notify("This browser will not keep the work over a reload. Use Save.");
}

/** @param {Timeline} next */
function become(next, run = "") {
  timeline = next;
  lastRun = run;
  const { place } = next.present;
  const isSamePuzzle = (/** @type {Draft} */ { place: own }) =>
    own?.file === place?.file && own?.index === place?.index;
  shelf = shelf.map((draft) => (isSamePuzzle(draft) ? next.present : draft));
  for (const listener of listeners) listener();
}

export const current = () => timeline.present;
/** The puzzles of the current draft's file, or just itself. */
export const siblings = () => (shelf.includes(current()) ? shelfOf([current()]) : [current()]);
export const canUndo = () => timeline.past.length > 0;
export const canRedo = () => timeline.future.length > 0;

/** @param {() => void} listener It is called now too. */
export function onChange(listener) {
  listeners.push(listener);
  listener();
}

/**
 * @param {Draft} draft
 * @param {string} [run] Edits in a row with the same `run`, such as the digits of one number, are one undo.
 */
export function edit(draft, run = "") {
  const { past, present } = timeline;
  if (JSON.stringify(draft) === JSON.stringify(present)) return;
  notify("");
  become(
    { past: run && run === lastRun ? past : [...past, present].slice(-MOST_UNDOS), present: draft, future: [] },
    run,
  );
  store();
}

/** @param {Draft[]} drafts Those of one file. The first comes onto the desk. */
export function shelve(drafts) {
  const file = Date.now();
  const placed = drafts.length > 1 ? drafts.map((draft, index) => ({ ...draft, place: { file, index } })) : [];
  shelf = [...shelf, ...placed];
  edit(placed[0] ?? drafts[0]);
}

export function undo() {
  const { past, present, future } = timeline;
  if (!canUndo()) return;
  notify("");
  become({ past: past.slice(0, -1), present: past[past.length - 1], future: [present, ...future] });
  store();
}

export function redo() {
  const { past, present, future } = timeline;
  if (!canRedo()) return;
  notify("");
  become({ past: [...past, present], present: future[0], future: future.slice(1) });
  store();
}

// Tabs share one desk, so that none saves stale work over another's.
addEventListener("storage", (event) => {
  if (event.key !== KEY || !event.newValue) return;
  const { shelf: theirs = [], ...saved } = restored();
  shelf = theirs;
  become(saved);
});
