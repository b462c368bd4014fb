// Saves the options for generating in localStorage. They are stored separately because they are not part of a draft.
import { input, select } from "./dom.js";

const STORAGE_KEY = "pipsmith-desk-choices-1";
const levelSelect = select("wanted");
const checkboxes = [input("own-tray"), input("nines")];

function restore() {
  const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
  levelSelect.value = saved.level ?? "";
  for (const checkbox of checkboxes) checkbox.checked = Boolean(saved.ticked?.includes(checkbox.id));
}

function store() {
  const ticked = checkboxes.filter((checkbox) => checkbox.checked).map((checkbox) => checkbox.id);
  localStorage.setItem(STORAGE_KEY, JSON.stringify({ level: levelSelect.value, ticked }));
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
for (const control of [levelSelect, ...checkboxes])
  control.addEventListener("change", () => ignoringStorageErrors(store));
