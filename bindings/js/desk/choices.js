// Keeps what the setter has chosen for generating, which is no part of a draft.
import { input, select } from "./dom.js";

const KEY = "pipsmith-desk-choices-1";
const level = select("wanted");
const boxes = [input("own-tray"), input("nines")];

function restore() {
  const saved = JSON.parse(localStorage.getItem(KEY) ?? "{}");
  level.value = saved.level ?? "";
  for (const box of boxes) box.checked = Boolean(saved.ticked?.includes(box.id));
}

function store() {
  const ticked = boxes.filter((box) => box.checked).map((box) => box.id);
  localStorage.setItem(KEY, JSON.stringify({ level: level.value, ticked }));
}

/** @param {() => void} work */
function ifAllowed(work) {
  try {
    work();
  } catch {
    // The history warns of a browser that keeps nothing.
  }
}

ifAllowed(restore);
for (const control of [level, ...boxes]) control.addEventListener("change", () => ifAllowed(store));
