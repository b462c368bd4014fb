// Records as gen writes them, and results, whose fields are spelt in the same way.
import type { Grid } from "./options.js";
import type { Puzzle } from "./puzzle.js";

export type Kind = "pipes" | "pips";
export type Level = "easy" | "medium" | "hard" | "expert";
/** `unique` is a proof, and `unknown` means that the budget ran out. */
export type Verdict = "unique" | "multiple" | "none" | "unknown";
export type ClueType = "sum" | "equals" | "less" | "greater" | "unequal" | "empty";
export type ErrorKind =
  "not-a-puzzle" | "unreadable" | "refused" | "lossy" | "impossible" | "unsolvable" | "ambiguous" | "out-of-budget";

/** From 0. */
export type Cell = [row: number, column: number];
export type Domino = [number, number];
/** The cells of a domino's first and second face. */
export type Placement = [Cell, Cell];
/** Text, such as a grid or a reply, or a list like a record's `solution` with `null` for what is not settled. */
export type Answer = string | ArrayLike<number | null> | readonly (readonly [Readonly<Cell>, Readonly<Cell>] | null)[];

export type Region =
  | { indices: Cell[]; type: "sum" | "less" | "greater"; target: number }
  | { indices: Cell[]; type: "equals" | "unequal" | "empty"; target?: undefined };

interface SharedFields {
  schema: number;
  id: string;
  name?: string;
  comment?: string;
  /** As `"2027-01-31"`. */
  date?: string;
  editor?: string;
  constructors?: string;
  /** Digits, since it can pass 2^53. */
  seed?: string;
  index?: number;
  redraw?: number;
  generator?: string;
  options?: string;
  level: Level | null;
  score: number | null;
  effort?: number;
  answer?: Answer;
}

export interface PipesRecord extends SharedFields {
  kind: "pipes";
  grid: Exclude<Grid, "hex"> | "hexagonal";
  width: number;
  height: number;
  /** The length of a row of tiles, where it is not the width. */
  columns?: number;
  wrap: boolean;
  /** Row by row, with a bit for each pipe. On squares: east 1, north 2, west 4, south 8. 0 is a hole. */
  tiles: number[];
  walls?: [row: number, column: number, side: string][];
  source?: Cell;
  solution: number[] | null;
}

export interface PipsRecord extends SharedFields {
  kind: "pips";
  /** Its slot in a day of the Times, which need not be its level. */
  slot?: Exclude<Level, "expert">;
  /** Its `id` and its `backendId` in a file of the Times. */
  times_id?: number;
  backend_id?: string;
  /** The fields of its day that pipsmith does not know. */
  day_fields?: Record<string, unknown>;
  dominoes: Domino[];
  regions: Region[];
  solution: Placement[] | null;
}

export type PuzzleRecord = PipesRecord | PipsRecord;

export interface Check<R extends PuzzleRecord = PuzzleRecord> {
  verdict: Verdict;
  /** The cells that are not the same in all solutions. */
  ambiguous_cells: Cell[];
  /** False if the budget ran out, so that more cells may be ambiguous. */
  ambiguous_exact: boolean;
  /** Why there is no solution, where a simple reason exists. */
  reason: string | null;
  /** Up to two, each as the puzzle with that solution stored. */
  solutions: Puzzle<R>[];
  backtracks: number;
  /** Whether the stored solution obeys the rules; `null` if none is stored. */
  stored_solution_valid: boolean | null;
  stored_solution_flaw: string | null;
  /** With `crossCheck`, what the other engine says. */
  second_opinion: { opinion: "agrees" | "unfinished" | "refused" | "disagrees"; reason?: string } | null;
  /** It has no solution as it was read, and may have one if it is read with `wrap`. */
  may_need_wrap: boolean;
  /** A picture with the ambiguous cells marked, if `svg` asked for it. */
  svg: string | null;
}

export interface Grade {
  level: Level;
  /** From 0 to 100, with a band of 25 for each level. */
  score: number;
  /** How much reasoning it takes in all. */
  effort: number;
  /** How often each rule was used. */
  rules: Record<string, number>;
}

export type Fact =
  | { fact: "tile" | "not-tile"; cell: Cell; tile: number }
  | { fact: "not-face"; cell: Cell; face: number }
  | { fact: "not-pair"; cells: Placement }
  | { fact: "domino" | "not-domino"; domino: Domino; cells: Placement };

/** One reason, a move with all its reasons, or a run of trivial moves. */
export interface Step {
  rule: string;
  level: Level;
  /** The cells to look at. */
  cells: Cell[];
  text: string;
  /** What is now known. */
  facts: Fact[];
}

export interface Explanation {
  grade: Grade;
  steps: Step[];
}

/** A list like the `solution` of such a record, with `null` for what is not settled. */
export type Position<R extends PuzzleRecord> = R extends PipesRecord ? (number | null)[] : (Placement | null)[];

export interface Hint<A = Answer> {
  type: "mistake" | "move" | "solved";
  /** The cells of the move, or those at fault. */
  cells: Cell[];
  /** What to do, and then why. */
  text: string;
  /** Its first sentence: what to do, without the reasons. */
  headline: string;
  /** The text, in parts if it is long. */
  paragraphs: string[];
  /** The reasons. Their `cells` are the ones to mark on the board. */
  steps: Step[];
  /** The position with the hint carried out, to ask the next hint from. */
  answer: A;
}

export interface Verification {
  /** `unfinished` can still be completed, and `unknown` means that the budget ran out. */
  result: "solved" | "unfinished" | "wrong" | "unreadable" | "unknown";
  /** The cells at fault. */
  cells: Cell[];
  reason: string | null;
  /** The share of the board that is done, from 0 to 1. */
  progress: number;
}

export interface Fix<R extends PuzzleRecord = PuzzleRecord> {
  puzzle: Puzzle<R>;
  /** There are none if it was unique already. */
  changed_cells: Cell[];
  /** The changes in words. Regions go by the `labels()` of the puzzle that was fixed. */
  changes: string[];
  /** For Pips that had no solution: clues that could not all hold. */
  conflict: string[];
  /** For Pips that changed: its level now, and whether a stored solution is still the solution. */
  outcome: string | null;
}
