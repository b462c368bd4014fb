// Shows a Pipes draft, as an SVG picture that the package draws.
/** @import { Pictures } from "./worker.js" */
import { byId, byIdAs, formatCells, input, select, showSvg } from "./dom.js";
import { currentDraft } from "./history.js";
import { currentAnalysis, onAnalysis } from "./verdict.js";

/** The most ambiguous cells to list, so that a huge board does not fill the page with text. */
const MAX_CELLS_LISTED = 2000;
const TOO_LARGE = "This board is too large to draw here. Save it as an SVG picture to see it.";
const HOW_TO_COMPARE = "The marked tiles differ between solutions. Switch with Show to compare two.";
const picture = byIdAs("picture", HTMLImageElement);

/** The pictures of the fix that is being previewed in place of the board. @type {Pictures | null} */
let previewPictures = null;

function render() {
  if (currentDraft().kind !== "pipes") return;
  const pictures = previewPictures ?? currentAnalysis().pictures ?? {};
  const svg = pictures[select("shown").value] ?? pictures[0] ?? pictures.none;
  select("shown").options[1].disabled = !pictures[1];
  const { pictures: draftPictures, ambiguous = [] } = currentAnalysis();
  byId("pipes-advice").textContent =
    draftPictures && !draftPictures.none ? TOO_LARGE : ambiguous.length ? HOW_TO_COMPARE : "";
  input("full-size").disabled = !svg;
  picture.alt = `The Pipes board, with its ${previewPictures ? "changed" : "ambiguous"} cells marked`;
  showSvg(picture, svg);
}

/** @param {Pictures | null} pictures The pictures of a fix, or null to show the board again. */
export function previewPipes(pictures) {
  previewPictures = pictures;
  render();
}

select("shown").addEventListener("change", render);
onAnalysis(() => {
  render();
  const { ambiguous = [] } = currentAnalysis();
  byId("cell-list").textContent = ambiguous.length
    ? `Ambiguous cells, as (row,column) from 0: ${formatCells(ambiguous, MAX_CELLS_LISTED)}`
    : "";
});

input("full-size").onchange = () => picture.classList.toggle("full", input("full-size").checked);
