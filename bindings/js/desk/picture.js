// A Pipes board on the desk, as the package draws it.
/** @import { Pictures } from "./worker.js" */
import { find, input, listOf, part, select } from "./dom.js";
import { current } from "./history.js";
import { currentFindings, onFindings } from "./verdict.js";

const MOST_CELLS_LISTED = 2000;
const TOO_LARGE = "This board is too large to draw here. Save it as an SVG picture to see it.";
const HOW_TO_COMPARE = "The marked tiles differ between solutions. Switch with Show to compare two.";
const picture = find("picture", HTMLImageElement);

/** Those of a fix that is shown in place of the board. @type {Pictures | null} */
let fixed = null;

function render() {
  if (current().kind !== "pipes") return;
  const pictures = fixed ?? currentFindings().pictures ?? {};
  const svg = pictures[select("shown").value] ?? pictures[0] ?? pictures.none;
  select("shown").options[1].disabled = !pictures[1];
  const { pictures: own, ambiguous = [] } = currentFindings();
  part("pipes-advice").textContent = own && !own.none ? TOO_LARGE : ambiguous.length ? HOW_TO_COMPARE : "";
  input("full-size").disabled = !svg;
  const old = picture.src;
  picture.hidden = !svg;
  picture.alt = `The Pipes board, with its ${fixed ? "changed" : "ambiguous"} cells marked`;
  if (svg) picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  else picture.removeAttribute("src");
  URL.revokeObjectURL(old);
}

/** @param {Pictures | null} pictures Those of a fix, or none to show the board again. */
export function previewPipes(pictures) {
  fixed = pictures;
  render();
}

select("shown").addEventListener("change", render);
onFindings(() => {
  render();
  const { ambiguous = [] } = currentFindings();
  part("cell-list").textContent = ambiguous.length
    ? `Ambiguous cells, as (row,column) from 0: ${listOf(ambiguous, MOST_CELLS_LISTED)}`
    : "";
});

input("full-size").onchange = () => picture.classList.toggle("full", input("full-size").checked);
