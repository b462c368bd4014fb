// Makes, checks, grades and draws Pipes and Pips puzzles. A seed gives the same puzzles here as in gen.
import { call, requireObject } from "./bridge.js";
import { type Pipes, type Pips, Puzzle } from "./puzzle.js";
import type * as schema from "./schema.js";
import type { PipesRecord, PipsRecord, PuzzleRecord } from "./schema.js";

export { PipsmithError } from "./error.js";
export type { Game, Move, Place, Turn } from "./game.js";
export { type Check, type Fix, type Pipes, type Pips, type Point, Puzzle, read, write } from "./puzzle.js";
export type * from "./schema.js";
export type { Answer, Format, Hint, HintOptions, Position, ReadOptions, ReadWarning, WriteOptions } from "./types.js";

interface ExcludeOption {
  /** Make no copy of these, even turned, mirrored or shifted. Each is a puzzle or its `canonicalId()`. */
  exclude?: Iterable<Puzzle | string> | undefined;
}
export interface PipesOptions extends schema.PipesOptions, ExcludeOption {}
export interface PipsOptions extends schema.PipsOptions, ExcludeOption {}

/** The options for a list of puzzles. */
export type Batch<O> = O & { count: number };
type OptionalCount = { count?: number | undefined };

const randomSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0];

function make<R extends PuzzleRecord>(
  kind: R["kind"],
  options: (PipesOptions | PipsOptions) & OptionalCount,
): Puzzle<R> | Puzzle<R>[] {
  const seeded = requireObject(options).seed == null ? { ...options, seed: randomSeed() } : options;
  const exclude = Array.from(options.exclude ?? [], (item) => (item instanceof Puzzle ? item.canonicalId() : item));
  const made = Puzzle.fromReply<R>(call(kind, { ...seeded, exclude }));
  return options.count == null ? made[0] : made;
}

/** A list of `count` Pipes boards. */
export function pipes(options: Batch<PipesOptions>): Pipes[];
/** A Pipes board, as `gen pipes` makes it. Without `unique` or `difficulty` it may have many solutions. */
export function pipes(options?: PipesOptions & { count?: undefined }): Pipes;
/** A list if there is a `count`, and otherwise one puzzle. */
export function pipes(options: PipesOptions & OptionalCount): Pipes | Pipes[];
export function pipes(options: PipesOptions & OptionalCount = {}): Pipes | Pipes[] {
  return make<PipesRecord>("pipes", options);
}

/** A list of `count` Pips puzzles. */
export function pips(options: Batch<PipsOptions>): Pips[];
/** A Pips puzzle with one solution, as `gen pips` makes it. */
export function pips(options?: PipsOptions & { count?: undefined }): Pips;
/** A list if there is a `count`, and otherwise one puzzle. */
export function pips(options: PipsOptions & OptionalCount): Pips | Pips[];
export function pips(options: PipsOptions & OptionalCount = {}): Pips | Pips[] {
  return make<PipsRecord>("pips", options);
}
