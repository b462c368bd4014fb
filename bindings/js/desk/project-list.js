// The Drafts dialog, which lists the projects, and the menu of the puzzles in the open one.
/** @import { Project } from "./project.js" */
import { dayOf } from "./days.js";
import { button, byId, createElement, dialog, select } from "./dom.js";
import { cellsOf, isBlank } from "./draft.js";
import { allProjects, currentProject, deleteProject, onDraftChange, openProject, showDraft } from "./history.js";
import { hasUnsavedWork } from "./project.js";
import { selectToolForDraft } from "./strokes.js";

const TIME_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Project} project */
function titleOf({ file, drafts: [first] }) {
  if (first.kind === "pipes") return file.name ?? (first.name || `Pipes ${first.record.width}x${first.record.height}`);
  return file.name ?? first.day?.date ?? (first.name || `Pips of ${cellsOf(first).length} cells`);
}

/** @param {Project} project */
function confirmAndDelete(project) {
  const question = `${titleOf(project)} has work that is not saved to a file. Delete it for good?`;
  if (!hasUnsavedWork(project) || confirm(question)) deleteProject(project);
}

/** @param {Project} project */
function createItem(project) {
  const title = titleOf(project);
  const count = project.drafts.filter((draft) => !isBlank(draft)).length;
  const facts = [
    count === 1 ? "1 puzzle" : `${count} puzzles`,
    ...(project.editedAt ? [`edited ${TIME_FORMAT.format(project.editedAt)}`] : []),
    ...(hasUnsavedWork(project) ? ["not saved"] : []),
    ...(project === currentProject() ? ["open now"] : []),
  ];
  const open = createElement("button", { textContent: title });
  open.onclick = () => {
    openProject(project);
    selectToolForDraft();
    dialog("drafts-dialog").close();
  };
  const item = createElement("li", { className: "row" });
  item.append(
    open,
    createElement("span", { className: "muted", textContent: facts.join(", ") }),
    createElement("button", {
      textContent: "Delete",
      ariaLabel: `Delete ${title}`,
      onclick: () => confirmAndDelete(project),
    }),
  );
  return item;
}

const renderList = () => byId("projects").replaceChildren(...allProjects().map(createItem));

button("drafts").onclick = () => {
  renderList();
  dialog("drafts-dialog").showModal();
};

select("chooser").onchange = () => {
  showDraft(select("chooser").selectedIndex);
  selectToolForDraft();
};

onDraftChange(() => {
  const project = currentProject();
  const { drafts, shown } = project;
  const names = drafts.map((draft, nth) => `${nth + 1} of ${drafts.length}: ${draft.name || draft.kind}`);
  select("chooser").replaceChildren(...names.map((name) => new Option(name)));
  select("chooser").selectedIndex = shown;
  // The slots of a day are enough to choose among its puzzles.
  const isOneDay =
    drafts.length <= 3 && drafts.every((draft) => dayOf(draft) && dayOf(draft)?.date === dayOf(drafts[0])?.date);
  select("chooser").hidden = drafts.length === 1;
  select("chooser").classList.toggle("wide-only", isOneDay);
  byId("unsaved").hidden = !hasUnsavedWork(project);
  if (dialog("drafts-dialog").open) renderList();
});
