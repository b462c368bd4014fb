// Runs one job at a time in a worker. A new job replaces the last, whose answer is then never heard.
/** @import { Findings, jobs } from "./worker.js" */

/** @typedef {typeof jobs} Jobs */

/** A job that is no longer wanted gets this many milliseconds to end, since a new worker takes about as long. */
const GRACE = 250;

export class Assistant {
  /** @type {Worker | null} */
  #worker = null;
  /** Hears the job that is running, if one is. @type {((reply: any) => void) | null} */
  #hear = null;
  /** Starts the job that waits for it. @type {(() => void) | null} */
  #next = null;
  /** @type {number | undefined} */
  #deadline;

  /**
   * The promise of a job that is replaced or stopped never settles.
   * @template {keyof Jobs} J
   * @param {J} job
   * @param {Parameters<Jobs[J]>[0]} given
   * @param {(findings: Findings) => void} [onFindings]
   * @returns {Promise<ReturnType<Jobs[J]>>}
   */
  ask(job, given, onFindings) {
    this.stop();
    return new Promise((resolve, reject) => {
      this.#next = () => {
        this.#hear = (reply) => {
          if (!reply.isDone) onFindings?.(reply.findings);
          else if ("fault" in reply) reject(new Error(reply.fault));
          else resolve(reply.result);
        };
        (this.#worker ??= this.#hire()).postMessage({ job, given });
      };
      if (!this.#hear) this.#goOn();
    });
  }

  stop() {
    this.#next = null;
    if (!this.#hear) return;
    this.#hear = () => {};
    this.#deadline ??= setTimeout(() => this.#dismiss(), GRACE);
  }

  #hire() {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => {
      this.#hear?.(data);
      if (data.isDone) this.#goOn();
    };
    worker.onerror = () => {
      this.#hear?.({ isDone: true, fault: "the solver did not load; serve the desk with npm run desk" });
      this.#dismiss();
    };
    return worker;
  }

  #dismiss() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#goOn();
  }

  #goOn() {
    clearTimeout(this.#deadline);
    const next = this.#next;
    this.#deadline = undefined;
    this.#hear = null;
    this.#next = null;
    next?.();
  }
}
