// Makes, checks, grades and draws Pipes and Pips puzzles. A seed gives the same puzzles here as in gen.
import { call, checked } from "./bridge.js";
import type { Batch, Making, PipesOptions, PipsOptions } from "./options.js";
import { type Pipes, type Pips, Puzzle } from "./puzzle.js";
import type { PipesRecord, PipsRecord, PuzzleRecord } from "./results.js";

export { PipsmithError } from "./error.js";
export type * from "./options.js";
export { type Pipes, type Pips, Puzzle, read, write } from "./puzzle.js";
export type * from "./results.js";

type MayCount = { count?: number | undefined };

const anySeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0];

function make<R extends PuzzleRecord>(kind: R["kind"], options: Making & MayCount): Puzzle<R> | Puzzle<R>[] {
  const seeded = checked(options).seed == null ? { ...options, seed: anySeed() } : options;
  const made = Puzzle.allOf<R>(call(kind, seeded));
  return options.count == null ? made[0] : made;
}

/** So many Pipes boards. */
export function pipes(options: Batch<PipesOptions>): Pipes[];
/** A Pipes board, as `gen pipes` makes it. Without `unique` or `difficulty` it may have many solutions. */
export function pipes(options?: PipesOptions & { count?: undefined }): Pipes;
/** A list if there is a `count`, and otherwise one. */
export function pipes(options: PipesOptions & MayCount): Pipes | Pipes[];
export function pipes(options: PipesOptions & MayCount = {}): Pipes | Pipes[] {
  return make<PipesRecord>("pipes", options);
}

/** So many Pips puzzles. */
export function pips(options: Batch<PipsOptions>): Pips[];
/** A Pips puzzle with one solution, as `gen pips` makes it. */
export function pips(options?: PipsOptions & { count?: undefined }): Pips;
/** A list if there is a `count`, and otherwise one. */
export function pips(options: PipsOptions & MayCount): Pips | Pips[];
export function pips(options: PipsOptions & MayCount = {}): Pips | Pips[] {
  return make<PipsRecord>("pips", options);
}
