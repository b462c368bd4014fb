// Runs one job at a time in a web worker. A new job cancels the running job, whose replies are then ignored.
/** @import { Analysis, jobs } from "./worker.js" */

/** @typedef {typeof jobs} Jobs */

/**
 * How long a cancelled job may run on before its worker is terminated. Waiting is worth it up to about the time that a
 * new worker takes to start.
 */
const CANCEL_TIMEOUT_MS = 250;

export class JobRunner {
  /** @type {Worker | null} */
  #worker = null;
  /** Handles the running job's replies. Null while no job is running. @type {((reply: any) => void) | null} */
  #onReply = null;
  /** Starts the job that is waiting for the running job to end. @type {(() => void) | null} */
  #startQueuedJob = null;
  /** @type {number | undefined} */
  #terminateTimer;

  /**
   * Runs a job in place of any earlier job. The promise of a job that is replaced or stopped never settles.
   * @template {keyof Jobs} J
   * @param {J} job
   * @param {Parameters<Jobs[J]>[0]} args
   * @param {(analysis: Analysis) => void} [onProgress]
   * @returns {Promise<ReturnType<Jobs[J]>>}
   */
  run(job, args, onProgress) {
    this.stop();
    return new Promise((resolve, reject) => {
      this.#startQueuedJob = () => {
        this.#onReply = (reply) => {
          if (!reply.isDone) onProgress?.(reply.analysis);
          else if ("error" in reply) reject(new Error(reply.error));
          else resolve(reply.result);
        };
        (this.#worker ??= this.#createWorker()).postMessage({ job, args });
      };
      if (!this.#onReply) this.#runQueuedJob();
    });
  }

  stop() {
    this.#startQueuedJob = null;
    if (!this.#onReply) return;
    this.#onReply = () => {};
    this.#terminateTimer ??= setTimeout(() => this.#terminateWorker(), CANCEL_TIMEOUT_MS);
  }

  #createWorker() {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => {
      this.#onReply?.(data);
      if (data.isDone) this.#runQueuedJob();
    };
    worker.onerror = () => {
      this.#onReply?.({ isDone: true, error: "the solver did not load; serve the desk with npm run desk" });
      this.#terminateWorker();
    };
    return worker;
  }

  #terminateWorker() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#runQueuedJob();
  }

  #runQueuedJob() {
    clearTimeout(this.#terminateTimer);
    const next = this.#startQueuedJob;
    this.#terminateTimer = undefined;
    this.#onReply = null;
    this.#startQueuedJob = null;
    next?.();
  }
}
