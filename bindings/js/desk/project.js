// A project is the drafts that are saved as one file, with their undo history. These pure functions edit one.
//
// Projects are stored in localStorage, so their field names must not change.
/** @import { Format } from "../dist/pipsmith.js" */
/** @import { Draft } from "./draft.js" */
import { isBlank } from "./draft.js";

/** Limits the edits that are remembered, so that the history fits in localStorage. */
const MAX_UNDOS = 200;

/**
 * What Undo or Redo restores: the number of drafts, and each draft that differs, with its index.
 * @typedef {{ length: number, drafts: [number, Draft][] }} Step
 */
/**
 * The file that a project was opened from, or first saved as.
 * @typedef {{ format?: Format, name?: string }} ProjectFile
 */
/**
 * @typedef {object} Project
 * @property {Draft[]} drafts
 * @property {number} shown The index of the draft that is on the desk.
 * @property {Step[]} past
 * @property {Step[]} future
 * @property {number} savedAt The length of `past` when the project was opened or saved, or -1 if Undo and Redo cannot
 *   get back to that.
 * @property {ProjectFile} file
 * @property {number} [editedAt] The time of the last edit, as `Date.now` gives it.
 */

/**
 * @param {Draft[]} drafts
 * @param {ProjectFile} [file]
 * @returns {Project}
 */
export const newProject = (drafts, file = {}) => ({ drafts, shown: 0, past: [], future: [], savedAt: 0, file });

/** @param {Project} project */
export const hasUnsavedWork = (project) => project.savedAt !== project.past.length;

/** Whether nothing would be lost with a project. @param {Project} project */
export const isUntouched = ({ drafts, past, future }) => drafts.every(isBlank) && past.length + future.length === 0;

/**
 * @param {Draft[]} from
 * @param {Draft[]} to
 * @returns {Step}
 */
const stepBetween = (from, to) => ({
  length: to.length,
  drafts: [...to.entries()].filter(([index, draft]) => draft !== from[index]),
});

/**
 * @param {Project} project
 * @param {Draft[]} drafts
 * @param {boolean} extendsLastEdit Whether one Undo takes back this edit and the one before.
 * @returns {Project}
 */
export function withEdit(project, drafts, extendsLastEdit) {
  const past = extendsLastEdit ? project.past : [...project.past, stepBetween(drafts, project.drafts)];
  const forgotten = Math.max(0, past.length - MAX_UNDOS);
  const savedAt = project.savedAt < past.length ? Math.max(-1, project.savedAt - forgotten) : -1;
  return { ...project, drafts, past: past.slice(forgotten), future: [], savedAt };
}

/**
 * Takes the last step of `past` or of `future`, and shows a draft that it changes.
 * @param {Project} project
 * @param {"past" | "future"} toward
 * @returns {Project}
 */
export function withStepTaken(project, toward) {
  const step = project[toward].at(-1);
  if (!step) return project;
  const drafts = project.drafts.slice(0, step.length);
  for (const [index, draft] of step.drafts) drafts[index] = draft;
  const changed = step.drafts.map(([index]) => index);
  const shown = changed.length === 0 || changed.includes(project.shown) ? project.shown : changed[0];
  const behind = toward === "past" ? "future" : "past";
  return {
    ...project,
    drafts,
    shown: Math.min(shown, drafts.length - 1),
    [toward]: project[toward].slice(0, -1),
    [behind]: [...project[behind], stepBetween(drafts, project.drafts)],
  };
}
