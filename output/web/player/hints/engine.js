// The engine, in a worker that starts when it is first asked. `bindings/js/player/worker.js` is the other side.
import { PlayerError } from "../words.js";

/** The message for each kind of failure. Any other is told in the engine's own words. @type {Record<string, string>} */
const FAILURE_MESSAGES = { unavailable: "no-engine", unsolvable: "unsolvable", "out-of-budget": "out-of-budget" };

export class Engine {
  /** @param {() => Worker} startWorker */
  constructor(startWorker) {
    this.startWorker = startWorker;
    /** @type {Worker | null} */
    this.worker = null;
    /** The jobs that await a reply. The worker answers in order. @type {{resolve: (result: any) => void, reject: (error: Error) => void}[]} */
    this.waiting = [];
  }

  /** @param {string} job @param {object} input @returns {Promise<any>} */
  ask(job, input) {
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      try {
        (this.worker ??= this.start()).postMessage({ job, ...input });
      } catch {
        this.stop();
      }
    });
  }

  /** @private */
  start() {
    const worker = this.startWorker();
    worker.addEventListener("message", ({ data: { result, error } }) => {
      const job = this.waiting.shift();
      if (error) job?.reject(new PlayerError(FAILURE_MESSAGES[error.kind] ?? "failed", { cause: error.message }));
      else job?.resolve(result);
    });
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.stop();
    });
    return worker;
  }

  /** Fails the jobs of a worker that did not load. The next job tries again, since the network may be back. @private */
  stop() {
    this.worker?.terminate();
    this.worker = null;
    for (const job of this.waiting.splice(0)) job.reject(new PlayerError("no-engine"));
  }
}
