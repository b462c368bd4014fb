// The current draft and its undo history, saved in localStorage so that both survive a reload.
/** @import { Draft } from "./draft.js" */
import { showNotice } from "./dom.js";
import { emptyDraft } from "./draft.js";

/** If the stored format changes, use a new key, and keep reading the data under this key. */
const STORAGE_KEY = "pipsmith-desk-1";
/** Limits the edits that are remembered, so that the history fits in localStorage. */
const MAX_UNDOS = 200;

/** @typedef {{ past: Draft[], present: Draft, future: Draft[] }} Timeline */
/**
 * The latest version of each puzzle from every opened file of several puzzles that Undo or Redo can still reach. Stored
 * in the field `shelf`.
 * @typedef {Draft[]} OpenedDrafts
 */

/** @returns {Timeline & { shelf?: OpenedDrafts }} */
function loadState() {
  try {
    const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
    if (saved?.present.kind) return saved;
  } catch {
    showNotice("The work that was saved in this browser cannot be read.");
  }
  return { past: [], present: emptyDraft(), future: [] };
}

let { shelf: openedDrafts = [], ...timeline } = loadState();
/** The undo group of the last edit, or "" if it had none. See `applyEdit`. */
let lastUndoGroup = "";
/** @type {(() => void)[]} */
const listeners = [];
setTimeline(timeline);

/**
 * The opened drafts that came from the same file as any of `drafts`.
 * @param {Draft[]} drafts
 */
function draftsFromSameFiles(drafts) {
  const files = new Set(drafts.map((draft) => draft.place?.file));
  return openedDrafts.filter((draft) => files.has(draft.place?.file));
}

function saveState() {
  const { past, present, future } = timeline;
  openedDrafts = draftsFromSameFiles([...past, present, ...future]);
  // A large Pipes board may exceed the storage quota, so fall back to saving without the undo history.
  for (const state of [
    { ...timeline, shelf: openedDrafts },
    { present, past: [], future: [], shelf: draftsFromSameFiles([present]) },
  ]) {
    try {
      return localStorage.setItem(STORAGE_KEY, JSON.stringify(state));
    } catch {
      continue;
    }
  }
  showNotice("This browser will not keep the work over a reload. Use Save.");
}

/** @param {Timeline} next */
function setTimeline(next, undoGroup = "") {
  timeline = next;
  lastUndoGroup = undoGroup;
  const { place } = next.present;
  const isSamePuzzle = (/** @type {Draft} */ { place: otherPlace }) =>
    otherPlace?.file === place?.file && otherPlace?.index === place?.index;
  openedDrafts = openedDrafts.map((draft) => (isSamePuzzle(draft) ? next.present : draft));
  for (const listener of listeners) listener();
}

export const currentDraft = () => timeline.present;
/** All the drafts from the current draft's file, or only the current draft if it has no such file. */
export const draftsInCurrentFile = () =>
  openedDrafts.includes(currentDraft()) ? draftsFromSameFiles([currentDraft()]) : [currentDraft()];
export const canUndo = () => timeline.past.length > 0;
export const canRedo = () => timeline.future.length > 0;

/** @param {() => void} listener Called once immediately, and then after every change. */
export function onDraftChange(listener) {
  listeners.push(listener);
  listener();
}

/**
 * @param {Draft} draft
 * @param {string} [undoGroup] Consecutive edits in the same group, such as the digits of one number, are undone
 *   together.
 */
export function applyEdit(draft, undoGroup = "") {
  const { past, present } = timeline;
  if (JSON.stringify(draft) === JSON.stringify(present)) return;
  showNotice("");
  setTimeline(
    {
      past: undoGroup && undoGroup === lastUndoGroup ? past : [...past, present].slice(-MAX_UNDOS),
      present: draft,
      future: [],
    },
    undoGroup,
  );
  saveState();
}

/** @param {Draft[]} drafts The puzzles of one file. The first becomes the current draft. */
export function openDrafts(drafts) {
  const file = Date.now();
  const numbered = drafts.length > 1 ? drafts.map((draft, index) => ({ ...draft, place: { file, index } })) : [];
  openedDrafts = [...openedDrafts, ...numbered];
  applyEdit(numbered[0] ?? drafts[0]);
}

export function undo() {
  const { past, present, future } = timeline;
  if (!canUndo()) return;
  showNotice("");
  setTimeline({ past: past.slice(0, -1), present: past[past.length - 1], future: [present, ...future] });
  saveState();
}

export function redo() {
  const { past, present, future } = timeline;
  if (!canRedo()) return;
  showNotice("");
  setTimeline({ past: [...past, present], present: future[0], future: future.slice(1) });
  saveState();
}

// Load each change that another tab saves, so that no tab overwrites newer work with stale work.
addEventListener("storage", (event) => {
  if (event.key !== STORAGE_KEY || !event.newValue) return;
  const { shelf: otherTabDrafts = [], ...saved } = loadState();
  openedDrafts = otherTabDrafts;
  setTimeline(saved);
});
