// Runs the engine for `hints/engine.js` of the player. It answers each job in turn.
import { pipes, pips, PipsmithError, Puzzle, read } from "../dist/pipsmith.js";

/** @type {Record<string, (input: any) => unknown>} */
const JOBS = {
  hint: ({ record, answer, lang }) => new Puzzle(record).hint(answer, { lang, onWarning() {} }),
  verify: ({ record, answer }) => new Puzzle(record).verify(answer),
  verdict: ({ record }) => new Puzzle(record).check().verdict,
  read: ({ text }) => read(text).map((puzzle) => puzzle.toJSON()),
  pipes: ({ options }) =>
    pipes({ ...options, count: 1 })[0]
      .forPlayer()
      .toJSON(),
  pips: ({ options }) =>
    pips({ ...options, count: 1 })[0]
      .forPlayer()
      .toJSON(),
};

addEventListener("message", ({ data }) => {
  try {
    postMessage({ result: JOBS[data.job](data) });
  } catch (error) {
    // Any other error comes from starting the WebAssembly, as when a Content Security Policy forbids it.
    postMessage({ error: error instanceof PipsmithError ? error.toJSON() : { kind: "unavailable" } });
  }
});
