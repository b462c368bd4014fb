// The options for generating. They are kept in localStorage apart from the projects, because they are not part of one.
/** @import { Level, PipsStyle, Rule } from "../dist/pipsmith.js" */
import { byId, input, select } from "./dom.js";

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
  const bounds = [fields.leastEffort.value, fields.mostEffort.value];
  if (fields.leastEffort.valueAsNumber > fields.mostEffort.valueAsNumber) bounds.reverse();
  const effort = bounds.join("..");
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
  showIfFeelIsSet();
}

/** These options can be folded out of sight, so their heading says when one is in force. */
function showIfFeelIsSet() {
  byId("feel-is-set").hidden = !Object.values(chosenFeel()).some(Boolean);
}

function store() {
  showIfFeelIsSet();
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
