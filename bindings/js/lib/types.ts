// The types that are built on the generated ones, where TypeScript can say more than JSON Schema does.
import type * as schema from "./schema.js";
import type { Cell, PipesRecord, Placement, PuzzleRecord } from "./schema.js";

/** The formats that this package writes. */
export type Format = Exclude<schema.Format, "png" | "pdf">;

/** A list like the `solution` of such a record, with `null` for what is not settled. */
export type Position<R extends PuzzleRecord> = R extends PipesRecord ? (number | null)[] : (Placement | null)[];

/** Text, such as a grid or a reply, or a list like a record's `solution` with `null` for what is not settled. */
export type Answer<R extends PuzzleRecord = PuzzleRecord> =
  | string
  | (R extends PipesRecord ? ArrayLike<number | null> : readonly (readonly [Readonly<Cell>, Readonly<Cell>] | null)[]);

/** What a player should do next, and why. Its `answer` has the form of the answer that it was asked about. */
export type Hint<A = Answer> = Omit<schema.Hint, "answer"> & { answer: A };

/** A problem with a puzzle that was read all the same. */
export interface ReadWarning {
  /** The line of the input, from 1. */
  line: number;
  /** The message without the line. */
  reason: string;
}

export interface ReadOptions extends schema.ReadOptions {
  /** Called for each problem with a puzzle that is read all the same. The default is `console.warn`. */
  onWarning?: ((message: string, warning: ReadWarning) => void) | undefined;
}

/** The option of every job that has a `lang`. This package reads no files, so give a .ftl file as its text. */
export interface WarningOption {
  /** Called if the language lacks some messages, which are then in English. The default is `console.warn`. */
  onWarning?: ((message: string) => void) | undefined;
}

export type HintOptions = schema.LanguageOptions & WarningOption;

export interface WriteOptions extends Omit<schema.WriteOptions, "answer"> {
  /** A game in progress for a picture to show: any answer that lies on the board. Settled tiles show blue. */
  answer?: Answer | undefined;
  /** Called for each problem with a puzzle that is written all the same. The default is `console.warn`. */
  onWarning?: ((message: string) => void) | undefined;
}
