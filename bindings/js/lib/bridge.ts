// Calls the WebAssembly module. The module is embedded in the script and starts at the first call, so that nothing
// has to be awaited, fetched or configured, wherever the script runs.
import { __wbg_reset_state as restart, initSync, run, Session as NativeSession } from "../built/engine.js";
import { ENGINE, UNPACKER } from "../built/modules.js";
import * as unpacker from "../built/unpack.js";
import { WORKER } from "../built/worker.js";
import { PipsmithError } from "./error.js";

export interface Reply {
  /** JSON, or nothing. */
  data: string;
  file: string;
  /** Each puzzle as text whose first line is its record. */
  packed: string[];
}

let state: "unstarted" | "ready" | "broken" = "unstarted";
/** How often the module has been replaced. */
let restarts = 0;

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const letters = atob(base64);
  return new Uint8Array(letters.length).map((_, place) => letters.charCodeAt(place));
}

function start(): void {
  unpacker.initSync({ module: bytesOf(UNPACKER) });
  initSync({ module: unpacker.unpack(bytesOf(ENGINE)) as BufferSource });
  // This frees the megabytes that unpacking took.
  unpacker.__wbg_reset_state();
}

/** The script of the worker in a playable page. `build/bundle.js` has left the modules out of `WORKER`. */
export function pageEngine(): string {
  return `globalThis.MODULES = ${JSON.stringify({ ENGINE, UNPACKER })};\n${WORKER}`;
}

/** Converts the values that JSON lacks, or would silently turn into something else. */
function toJsonValue(name: string, value: unknown): unknown {
  if (typeof value === "string") return value.toWellFormed();
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (name === "seed" && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    const reason = "a number this large has lost digits; give a bigint or a string";
    throw Object.assign(new PipsmithError(`seed: ${reason}`), { reason, option: "seed" });
  }
  if (typeof value === "function" || typeof value === "symbol") {
    const reason = `give a string, a number or a list, not a ${typeof value}`;
    throw Object.assign(new PipsmithError(`${name || "answer"}: ${reason}`), { reason, option: name || "answer" });
  }
  if (value instanceof Set || ArrayBuffer.isView(value)) return Array.from(value as Iterable<unknown>);
  return value;
}

export const toJson = (value: unknown): string => JSON.stringify(value, toJsonValue);

function toError(thrown: unknown): PipsmithError {
  if (typeof thrown === "string") {
    const { message, at_least, ...fields } = JSON.parse(thrown);
    return Object.assign(new PipsmithError(message), fields, { at_least: at_least && BigInt(at_least) });
  }
  return new PipsmithError("the job ran out of memory or stack; ask for fewer or smaller puzzles", { cause: thrown });
}

/** Spreading anything but an object would drop it unseen, and `pipes(30)` would make a 10x10. */
export function requireObject<T extends object>(options: T): T {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new PipsmithError("options are an object, such as { timeout: 5 }");
  }
  return options;
}

/** Runs something in the module. One that stopped in mid-call is replaced first. */
function inModule<T>(work: () => T): T {
  if (state === "unstarted") start();
  if (state === "broken") {
    restart();
    restarts += 1;
  }
  state = "ready";
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown !== "string") state = "broken";
    throw toError(thrown);
  }
}

export function call(job: string, options: object, packed: string[] = [], input = ""): Reply {
  const given = toJson(requireObject(options));
  const [data, file, ...made] = inModule(() => run(job, given, packed, input));
  return { data, file, packed: made };
}

/** A game inside the module, which the garbage collector frees. If the module is replaced, the game is replayed. */
export class Session {
  readonly #open: () => NativeSession;
  readonly #changes: [string, string][] = [];
  #native: NativeSession;
  #restarts: number;

  /** `answer` is JSON. */
  constructor(packed: string, answer: string) {
    this.#open = () => new NativeSession(packed, answer);
    this.#native = inModule(this.#open);
    this.#restarts = restarts;
  }

  #call<T>(method: string, argument: string): T {
    return inModule(() => {
      if (this.#restarts !== restarts) {
        [this.#native, this.#restarts] = [this.#open(), restarts];
        for (const change of this.#changes) this.#native.call(...change);
      }
      return JSON.parse(this.#native.call(method, argument));
    });
  }

  ask<T>(method: string, argument?: unknown): T {
    return this.#call(method, toJson(argument ?? null));
  }

  change<T>(method: "apply" | "undo", move?: unknown): T {
    const argument = toJson(move ?? null);
    const result = this.#call<T>(method, argument);
    if (method === "undo" && this.#changes.at(-1)?.[0] === "apply") this.#changes.pop();
    else this.#changes.push([method, argument]);
    return result;
  }
}
