// A Pipes board on the desk, as the package draws it.
import { find, input, part } from "./dom.js";
import { current } from "./history.js";
import { currentFindings, onFindings } from "./verdict.js";

const MOST_CELLS_LISTED = 2000;
const picture = find("picture", HTMLImageElement);

/**
 * Shows the picture of a fix in place of the board's own, or with none, the board again.
 * @param {string | null} fixed
 */
export function previewPipes(fixed) {
  if (current().kind !== "pipes") return;
  const svg = fixed ?? currentFindings().svg;
  URL.revokeObjectURL(picture.src);
  picture.hidden = !svg;
  picture.alt = `The Pipes board, with its ${fixed ? "changed" : "ambiguous"} cells marked`;
  if (svg) picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  document.body.classList.toggle("previewing", Boolean(fixed));
}

onFindings(() => {
  previewPipes(null);
  const { ambiguous = [] } = currentFindings();
  const listed = ambiguous.slice(0, MOST_CELLS_LISTED).map((cell) => `(${cell})`);
  const more = ambiguous.length > listed.length ? " and more" : "";
  part("cell-list").textContent = listed.length
    ? `Ambiguous cells, as (row,column) from 0: ${listed.join(" ")}${more}`
    : "";
});

input("full-size").onchange = () => picture.classList.toggle("full", input("full-size").checked);
