// Keeps the projects in localStorage, so that they survive a reload.
/** @import { Draft } from "./draft.js" */
/** @import { Project, Step } from "./project.js" */
import { withKnownDays } from "./days.js";
import { hasUnsavedWork, newProject } from "./project.js";

/** If the stored format changes, use a new key, and keep reading the data under these keys. */
export const STORAGE_KEY = "pipsmith-desk-2";
const FIRST_STORAGE_KEY = "pipsmith-desk-1";

/**
 * A draft in the first format. `place` is which opened file it came from, and its index in that file.
 * @typedef {Draft & { place?: { file: number, index: number } }} FirstDraft
 */

/**
 * The first format has one undo history, which runs through every file that was opened. Its `shelf` has the latest
 * version of each puzzle from a file of several. Each such file becomes a project, and all other drafts become one more.
 * @param {{ past: FirstDraft[], present: FirstDraft, future: FirstDraft[], shelf?: FirstDraft[] }} stored
 * @returns {Project[]}
 */
function fromFirstFormat({ past, present, future, shelf = [] }) {
  /** @param {number | undefined} file */
  function projectOf(file) {
    /** @param {FirstDraft[]} drafts */
    const own = (drafts) => drafts.filter((draft) => draft.place?.file === file);
    const [earlier, later] = [own([...past, present]), own(future).reverse()];
    const last = /** @type {FirstDraft} */ (earlier.pop() ?? later.pop());
    const shelved = own(shelf);
    const drafts = shelved.length ? shelved : [last];
    /** @param {FirstDraft} draft */
    const indexOf = (draft) => (shelved.length ? (draft.place?.index ?? 0) : 0);
    /** @param {FirstDraft} draft @returns {Step} */
    const step = (draft) => ({ length: drafts.length, drafts: [[indexOf(draft), withKnownDays([draft])[0]]] });
    const history = { shown: indexOf(last), past: earlier.map(step), future: later.map(step), savedAt: -1 };
    return { ...newProject(withKnownDays(drafts)), ...history };
  }
  const files = [present, ...past.toReversed(), ...future].map((draft) => draft.place?.file);
  return [...new Set(files)].map(projectOf);
}

/**
 * The stored projects, the most recently used first. Throws if they cannot be read.
 * @returns {Project[]}
 */
export function loadProjects() {
  const [stored, first] = [STORAGE_KEY, FIRST_STORAGE_KEY].map((key) => localStorage.getItem(key));
  /** @type {Project[]} */
  const projects = stored ? JSON.parse(stored) : first ? fromFirstFormat(JSON.parse(first)) : [];
  if (!projects.every(({ drafts, shown }) => drafts[shown].kind)) throw new Error("a draft is damaged");
  return projects;
}

/**
 * Stores the projects. If they exceed the browser's quota, it leaves out the undo histories, and then the projects that
 * are in files already. Returns whether all unsaved work was stored.
 * @param {Project[]} projects
 */
export function storeProjects(projects) {
  const withoutHistory = projects.map((project) => ({
    ...project,
    ...{ past: [], future: [], savedAt: hasUnsavedWork(project) ? -1 : 0 },
  }));
  const unsaved = withoutHistory.filter((project, nth) => nth === 0 || hasUnsavedWork(project));
  return [projects, withoutHistory, unsaved].some((kept) => {
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
      return true;
    } catch {
      return false;
    }
  });
}
