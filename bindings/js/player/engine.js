// The engine for the players of a page. Its worker, and the megabyte that it imports, load when it is first asked.
import { Engine } from "../../../output/web/player/hints/engine.js";

function startWorker() {
  // Bundlers look for exactly this expression, and then copy the worker.
  if (new URL(import.meta.url).origin === location.origin)
    return new Worker(new URL("./player-worker.js", import.meta.url), { type: "module" });
  // A worker must come from the page's own origin, but may import from another, such as a CDN.
  const script = `import ${JSON.stringify(import.meta.url.replace(/[^/]*$/, "player-worker.js"))};`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
}

export const engine = new Engine(startWorker);
