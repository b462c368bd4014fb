// The message box beside the board.
import { html } from "./dom.js";

/** @typedef {{text: string, style: "plain" | "faint" | "headline" | "note" | "win"}} Line */

/** Shows some lines. Unchanged text keeps its scroll position, and screen readers do not repeat it. @param {HTMLElement} box @param {Line[]} lines */
export function showLines(box, lines) {
  const paragraphs = lines
    .filter((line) => line.text)
    .map(({ text, style }) => html(null, "p", { class: style }, text));
  const isSame =
    paragraphs.length === box.children.length && paragraphs.every((own, nth) => own.isEqualNode(box.children[nth]));
  if (isSame) return;
  box.replaceChildren(...paragraphs);
  box.scrollTop = 0;
}
