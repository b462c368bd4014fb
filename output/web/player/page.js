// Starts the player of a page that `play/mod.rs` wrote, from the data in that page.
import { definePlayer } from "./element.js";
import { Engine } from "./hints/engine.js";

function startPage() {
  const texts = (/** @type {string} */ name) =>
    [...document.querySelectorAll(`script.${name}`)].map((script) => script.textContent ?? "");
  const [engine] = texts("engine");
  const startWorker = () =>
    new Worker(URL.createObjectURL(new Blob([JSON.parse(engine)], { type: "text/javascript" })));
  const player = /** @type {HTMLElement} */ (document.querySelector("pipsmith-player"));
  Object.assign(player, { records: texts("puzzle").map((text) => JSON.parse(text)) });
  definePlayer({ ...JSON.parse(texts("environment")[0]), engine: engine ? new Engine(startWorker) : undefined });
  // In a frame, taking the focus would scroll the page around it.
  if (parent === window) player.addEventListener("load", () => player.focus());
  document.addEventListener("click", () => document.activeElement === document.body && player.focus());
}

startPage();
