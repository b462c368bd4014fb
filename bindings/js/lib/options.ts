// Options are named as the flags of gen are. One of two words may also be written with _ or -.
import type { Answer, Cell, ClueType, Domino, Level } from "./results.js";

/** For one puzzle. The default is a few seconds' worth of search. */
export interface Limits {
  /** The most search nodes. Unlike a timeout, it gives the same result on every machine. */
  budget?: number | bigint;
  /** The most seconds. On its own, it lifts the default budget, and `Infinity` is no limit. */
  timeout?: number;
}

/** A side, `"WIDTHxHEIGHT"`, or both numbers. */
export type Size = number | string | readonly [width: number, height: number];

export type Grid =
  | "square"
  | "hex"
  | "octagonal"
  | "etrat"
  | "cube"
  | "trihexagonal"
  | "snubsquare"
  | "rhombitrihexagonal"
  | "triangular";

export interface Making extends Limits {
  /** Exactly this level, and one solution. Several are taken in turn. */
  difficulty?: Level | readonly Level[];
  /** A figure such as `"heart"`, or rows with `#` for a cell and `.` for none. */
  shape?: string | readonly string[];
  /** The outline of these words. */
  text?: string;
  /** One that is left out is drawn, and is in the record. */
  seed?: number | bigint | string | undefined;
  /** Which puzzle of the seed, or the first of a `count`. */
  index?: number;
  /** With a `count`: in rising effort. The size or the dominoes may then be a range, such as `"4..12"`. */
  ramp?: boolean;
  /** Leave out repeats. */
  distinct?: boolean;
  /** With `distinct` and `index`: a record's redraw, to make its puzzle without those before it. */
  redraw?: number;
}

/** The options for a list of puzzles. */
export type Batch<O extends Making> = O & { count: number };

export interface PipesOptions extends Making {
  /** The default is 10. */
  size?: Size;
  /** Exactly one solution. Without this or a difficulty, the board may have many. */
  unique?: boolean;
  /** Opposite borders join. */
  wrap?: boolean;
  grid?: Grid;
  /** Walls on this share of the unused edges, from 0 to 1. */
  walls?: number;
  /** Holes in this share of the cells, from 0 to 1. */
  holes?: number;
  sampler?: "wilson" | "wilson-exact" | "dfs" | "dfs-rows" | "chain";
  method?: "repair" | "reject";
}

export interface PipsOptions extends Making {
  /** Up to 28, or 40 with `set: 9`. The default goes by the difficulty. */
  dominoes?: number | string;
  symmetry?: "mirror" | "turn" | "none";
  /** The most columns and rows of the outline. */
  maxSize?: Size;
  /** Only these types of clue. */
  clues?: readonly ClueType[];
  /** As many sums with this target as will go. */
  theme?: number;
  /** Deal from a double-six or a double-nine set. */
  set?: 6 | 9;
  /** Exactly these dominoes, as `"66 61 15"` or as pairs. */
  tray?: string | readonly Domino[];
  /** A random board, which may have many solutions. */
  raw?: boolean;
}

export interface Searching extends Limits {
  /** The second engine is `cover` for Pips and `sat` for Pipes. */
  engine?: "main" | "cover" | "sat";
  rules?: "basic" | "full";
}

export interface Verifying extends Limits {
  /** In an answer that is text, read only the last `<answer>` block. */
  strict?: boolean;
}

export interface Fixing extends Limits {
  /** For Pips: the fixed puzzle has exactly this level. */
  difficulty?: Level;
  /** For Pips: the letters of regions that stay as they are. */
  keep?: readonly string[];
}

export type Format =
  | "text"
  | "json"
  | "jsonl"
  | "csv"
  | "net"
  | "task"
  | "hexapipes"
  | "nyt"
  | "nyt-day"
  | "pips-text"
  | "svg"
  | "cover"
  | "smt2"
  | "mzn";

export interface Warned {
  /** Hears of each doubt about a puzzle that is read or written all the same. The default is `console.warn`. */
  onWarning?: (message: string) => void;
}

export interface Reading extends Warned {
  /** Whether Pipes boards wrap, if their format does not say. */
  wrap?: boolean;
}

export interface Writing extends Limits, Warned {
  /** Show them in text and pictures. Records always carry a stored one. */
  solutions?: boolean;
  /** Draw one puzzle's walkthrough. */
  moves?: boolean;
  /** Draw the solution alone, and not beside the puzzle. */
  solved?: boolean;
  /** Cells for a picture to highlight, such as those of a hint. */
  marked?: readonly Readonly<Cell>[];
  /** A game in progress for a picture to show: any answer that lies on the board. Settled tiles show blue. */
  answer?: Answer;
  title?: string;
  /** Number the rows and columns of a picture, as hints do. */
  labels?: boolean;
  /** The date of the first puzzle that has none, as `"2027-01-31"`. For `nyt-day` the default is today. */
  from?: string;
  /** The editor of each day in `nyt-day`. */
  editor?: string;
}
