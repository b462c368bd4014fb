// The desk's state: its projects, of which the first is open. Every change goes through here, and is stored.
/** @import { Draft } from "./draft.js" */
/** @import { Project, ProjectFile } from "./project.js" */
import { showNotice } from "./dom.js";
import { emptyDraft } from "./draft.js";
import { hasUnsavedWork, isUntouched, newProject, withEdit, withStepTaken } from "./project.js";
import { STORAGE_KEY, loadProjects, storeProjects } from "./storage.js";

/** The list keeps this many projects that have no unsaved work, and all that have some. */
const MAX_SAVED_PROJECTS = 30;

function load() {
  try {
    const stored = loadProjects();
    if (stored.length > 0) return stored;
  } catch {
    showNotice("The work that was saved in this browser cannot be read.");
  }
  return [newProject([emptyDraft()])];
}

let projects = load();
let isStored = true;
/** The undo group of the last edit, or "" if it had none. See `applyEdits`. */
let lastUndoGroup = "";
/** @type {(() => void)[]} */
const listeners = [];

/** @param {Project[]} next */
function setProjects(next, undoGroup = "") {
  projects = next;
  lastUndoGroup = undoGroup;
  isStored = storeProjects(projects);
  showNotice(isStored ? "" : "This browser will not keep the work over a reload. Use Save.");
  for (const listener of listeners) listener();
}

/** @param {Project} project */
const replaceCurrent = (project, undoGroup = "") => setProjects([project, ...projects.slice(1)], undoGroup);

export const allProjects = () => projects;
export const currentProject = () => projects[0];
export const currentDraft = () => projects[0].drafts[projects[0].shown];

/** @param {() => void} listener Called once immediately, and then after every change. */
export function onDraftChange(listener) {
  listeners.push(listener);
  listener();
}

/**
 * Replaces the drafts of the open project, as one edit.
 * @param {Draft[]} drafts
 * @param {{ shown?: number, undoGroup?: string }} [options] Consecutive edits in the same undo group, such as the
 *   digits of one number, are undone together.
 */
export function applyEdits(drafts, { shown = currentProject().shown, undoGroup = "" } = {}) {
  const edited = withEdit(currentProject(), drafts, undoGroup !== "" && undoGroup === lastUndoGroup);
  replaceCurrent({ ...edited, shown, editedAt: Date.now() }, undoGroup);
}

/**
 * Replaces the draft that is shown.
 * @param {Draft} draft
 * @param {string} [undoGroup]
 */
export function applyEdit(draft, undoGroup) {
  if (JSON.stringify(draft) === JSON.stringify(currentDraft())) return;
  applyEdits(currentProject().drafts.with(currentProject().shown, draft), { undoGroup });
}

/** Shows another draft of the open project. That is not an edit. @param {number} shown */
export const showDraft = (shown) => replaceCurrent({ ...currentProject(), shown });

export const undo = () => replaceCurrent(withStepTaken(currentProject(), "past"));
export const redo = () => replaceCurrent(withStepTaken(currentProject(), "future"));

/** Notes that all of the open project is now in a file. @param {ProjectFile} file */
export function markSaved(file) {
  const project = currentProject();
  replaceCurrent({ ...project, savedAt: project.past.length, file: project.file.format ? project.file : file });
}

/** Opens a new or a listed project. The one that was open stays in the list. @param {Project} project */
export function openProject(project) {
  const left = currentProject();
  const others = projects.filter((other) => other !== project && !isUntouched(other));
  const surplus = others.filter((other) => !hasUnsavedWork(other)).slice(MAX_SAVED_PROJECTS);
  setProjects([project, ...others.filter((other) => !surplus.includes(other))]);
  if (isStored && left !== project && hasUnsavedWork(left))
    showNotice("What you were working on is not saved to a file yet. It is kept under Drafts.");
}

/** @param {Project} project */
export function deleteProject(project) {
  const rest = projects.filter((other) => other !== project);
  setProjects(rest.length > 0 ? rest : [newProject([emptyDraft()])]);
}

// Load each change that another tab stores, so that no tab overwrites newer work with stale work.
addEventListener("storage", (event) => {
  if (event.key !== STORAGE_KEY || !event.newValue) return;
  projects = load();
  lastUndoGroup = "";
  for (const listener of listeners) listener();
});

addEventListener("beforeunload", (event) => {
  if (!isStored && projects.some(hasUnsavedWork)) event.preventDefault();
});
