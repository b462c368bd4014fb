// The options for generating. They are kept in localStorage apart from the projects, because they are not part of one.
/** @import { Level, PipsStyle, Rule } from "../dist/pipsmith.js" */
import { input, select } from "./dom.js";

const STORAGE_KEY = "pipsmith-desk-choices-1";
/** Each control, by the name under which its value is stored. */
const fields = {
  level: select("wanted"),
  leastEffort: input("least-effort"),
  mostEffort: input("most-effort"),
  maxSteps: input("max-steps"),
  needs: select("needs"),
  style: select("style"),
};
const checkboxes = [input("own-tray"), input("nines")];

export const chosenLevel = () => /** @type {Level | undefined} */ (fields.level.value || undefined);

/** The options of the package's `pips` that say how a puzzle should feel. */
export function chosenFeel() {
  const effort = `${fields.leastEffort.value}..${fields.mostEffort.value}`;
  return {
    effort: effort === ".." ? undefined : effort,
    maxSteps: fields.maxSteps.value ? fields.maxSteps.valueAsNumber : undefined,
    needs: /** @type {Rule | undefined} */ (fields.needs.value || undefined),
    style: /** @type {PipsStyle | undefined} */ (fields.style.value || undefined),
  };
}

function restore() {
  const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
  for (const [name, field] of Object.entries(fields)) field.value = saved[name] ?? "";
  for (const checkbox of checkboxes) checkbox.checked = Boolean(saved.ticked?.includes(checkbox.id));
  // An option that is in force should never be out of sight.
  if (Object.values(chosenFeel()).some(Boolean)) fields.needs.closest("details")?.setAttribute("open", "");
}

function store() {
  const values = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value]));
  const ticked = checkboxes.filter((checkbox) => checkbox.checked).map((checkbox) => checkbox.id);
  localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...values, ticked }));
}

/** @param {() => void} action */
function ignoringStorageErrors(action) {
  try {
    action();
  } catch {
    // history.js already warns the user when localStorage is unavailable.
  }
}

ignoringStorageErrors(restore);
for (const control of [...Object.values(fields), ...checkboxes])
  control.addEventListener("change", () => ignoringStorageErrors(store));
