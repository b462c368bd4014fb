import { call, checked, type Reply } from "./bridge.js";
import { PipsmithError } from "./error.js";
import type { Fixing, Format, Limits, Reading, Searching, Verifying, Writing } from "./options.js";
import type {
  Answer,
  Check,
  Explanation,
  Fix,
  Grade,
  Hint,
  Level,
  PipesRecord,
  PipsRecord,
  Position,
  PuzzleRecord,
  Verification,
} from "./results.js";

export type Pipes = Puzzle<PipesRecord>;
export type Pips = Puzzle<PipsRecord>;

/** Text from the module, which needs no reading. */
class Packed {
  constructor(readonly text: string) {}
}

/**
 * A Pipes board or a Pips puzzle. It is an ordinary value that never changes, and there is nothing to free.
 * To store one or post it to a worker, send `toJSON()`, and give that to the constructor.
 */
export class Puzzle<R extends PuzzleRecord = PuzzleRecord> {
  readonly #packed: string;
  #record?: R;

  /** Reads exactly one puzzle, from text of any format or from a record. */
  constructor(source: string | R | NoInfer<Partial<R>>, options: Reading = {}) {
    if (source instanceof Packed) {
      this.#packed = source.text;
      return;
    }
    if (source == null || (typeof source === "object" && Object.keys(source).length === 0 && !("toJSON" in source))) {
      throw new PipsmithError("give text or a record; to post or store a puzzle, send its toJSON()");
    }
    const puzzles = read(typeof source === "object" ? JSON.stringify(source) : source, options);
    if (puzzles.length !== 1) throw new PipsmithError(`the text holds ${puzzles.length} puzzles, not one`);
    this.#packed = puzzles[0].#packed;
  }

  /** The same as the constructor, for a source of either kind: testing `kind` then tells TypeScript which. */
  static of(source: string | PuzzleRecord, options: Reading = {}): Pipes | Pips {
    return new Puzzle<PuzzleRecord>(source, options) as Pipes | Pips;
  }

  /** @internal */
  static allOf<R extends PuzzleRecord>(reply: Reply): Puzzle<R>[] {
    return reply.packed.map((text) => new Puzzle<R>(new Packed(text) as never));
  }

  /** @internal */
  static packedOf(puzzle: unknown): string {
    if (!(puzzle instanceof Puzzle)) throw new PipsmithError("give puzzles; new Puzzle(record) makes one of a record");
    return puzzle.#packed;
  }

  #ask(job: string, options: object = {}, more: object = {}): Reply {
    return call(job, { ...checked(options), ...more }, [this.#packed]);
  }

  #changed(job: string, options: object = {}): Puzzle<R> {
    return Puzzle.allOf<R>(this.#ask(job, options))[0];
  }

  get #fields(): R {
    return (this.#record ??= this.toJSON());
  }

  get kind(): R["kind"] {
    return this.#fields.kind;
  }

  /** 16 hex digits that ignore scrambling and order, and are the same in every release. */
  get id(): string {
    return this.#fields.id;
  }

  get name(): string | null {
    return this.#fields.name ?? null;
  }

  /** The day on which it is published, as `"2027-01-31"`. */
  get date(): string | null {
    return this.#fields.date ?? null;
  }

  /** The level that it was made at, or that its file claims. `grade` works it out. */
  get level(): Level | null {
    return this.#fields.level;
  }

  get score(): number | null {
    return this.#fields.score;
  }

  get effort(): number | null {
    return this.#fields.effort ?? null;
  }

  /** The stored solution, as in its record. `solve` finds one. */
  get solution(): R["solution"] {
    return this.toJSON().solution;
  }

  /** The record that `gen` writes for it, as a fresh object. */
  toJSON(): R {
    return JSON.parse(this.#packed.split("\n", 1)[0]);
  }

  /** It drawn in characters. */
  toString(): string {
    return this.write("text").trimEnd();
  }

  /** What Node's console shows. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toString();
  }

  /** For Pips: the letter of each region of its record, by which a fix names them. */
  labels(): string[] {
    return JSON.parse(this.#ask("labels").data);
  }

  /** The same puzzle under this title. */
  named(name: string): Puzzle<R> {
    return this.#changed("named", { name });
  }

  /** The same puzzle without its solution, and without the seed that would give that away. */
  forPlayer(): Puzzle<R> {
    return this.#changed("for_player");
  }

  /** Makes it again from the seed, index and options in its record. */
  regenerate(limits: Limits = {}): Puzzle<R> {
    return this.#changed("regenerate", limits);
  }

  /** Whether it is unique; if not, with every ambiguous cell, or the reason why it has no solution. */
  check(options: Searching & { crossCheck?: boolean; svg?: boolean } = {}): Check<R> {
    const reply = this.#ask("check", options);
    return { ...JSON.parse(reply.data), solutions: Puzzle.allOf(reply), svg: reply.file || null };
  }

  /**
   * The exact number of its solutions, or with `pipGrids`, of the different grids of numbers.
   * If the budget runs out it throws, with a lower bound in `at_least`.
   */
  count(options: Searching & { pipGrids?: boolean } = {}): bigint {
    return BigInt(JSON.parse(this.#ask("count", options).data));
  }

  /** The puzzle with a solution stored, which need not be the only one. It throws if there is none. */
  solve(limits: Limits = {}): Puzzle<R> {
    return this.#changed("solve", limits);
  }

  /** Up to `limit` of its solutions, each as the puzzle with that one stored. */
  solutions(limit: number, options: Searching = {}): Puzzle<R>[] {
    return Puzzle.allOf(this.#ask("solutions", options, { limit }));
  }

  /** Its level, score and effort. It throws unless it is unique. */
  grade(limits: Limits = {}): Grade {
    return JSON.parse(this.#ask("grade", limits).data);
  }

  /** The moves that solve a unique puzzle; if `unfolded`, with a step for each reason. */
  explain(options: Limits & { unfolded?: boolean } = {}): Explanation {
    return JSON.parse(this.#ask("explain", options).data);
  }

  /**
   * A mistake in an answer if it has one, and otherwise the easiest move from there. With no answer it starts
   * from the one in its record, if there is one. `null` is the empty board.
   */
  hint(answer?: Position<R> | null, limits?: Limits): Hint<Position<R>>;
  hint(answer: Answer | undefined, limits?: Limits): Hint;
  hint(answer?: Answer | null, limits: Limits = {}): Hint {
    return JSON.parse(this.#ask("hint", limits, { answer: answer === null ? "" : answer }).data);
  }

  /** Every hint from the empty board to a solution. */
  moves(limits: Limits = {}): Hint<Position<R>>[] {
    return JSON.parse(this.#ask("moves", limits).data);
  }

  /** The rules, the puzzle and the form of an answer, for a language model. `verify` reads its reply. */
  prompt(): string {
    return JSON.parse(this.#ask("prompt").data);
  }

  /** A right reply to `prompt`, in its terms: every move with its reasons, and then the answer. */
  walkthrough(limits: Limits = {}): string {
    return JSON.parse(this.#ask("walkthrough", limits).data);
  }

  /**
   * Judges an answer by the rules, whatever solution is stored. One that cannot be read is `unreadable`, and so are
   * `null` and `undefined`. Only a call with no argument judges the answer in its record.
   */
  verify(...given: [answer?: Answer | null | undefined, options?: Verifying]): Verification {
    const [answer, options = {}] = given;
    return JSON.parse(this.#ask("verify", options, given.length ? { answer: answer ?? "" } : {}).data);
  }

  /** A unique puzzle with few changes. */
  fix(options: Fixing = {}): Fix<R> {
    return this.fixes(1, options)[0];
  }

  /** Up to so many different fixes of a Pips puzzle, the least change first. */
  fixes(alternatives: number, options: Fixing = {}): Fix<R>[] {
    const reply = this.#ask("fixes", options, { alternatives });
    const told = JSON.parse(reply.data);
    return Puzzle.allOf<R>(reply).map((puzzle, nth) => ({ ...told[nth], puzzle }));
  }

  /** It in a format. */
  write(format: Format, options: Writing = {}): string {
    return write(this, format, options);
  }

  /** Its picture. */
  svg(options: Writing = {}): string {
    return this.write("svg", options);
  }
}

/** Every puzzle in a text of any format, or mix of formats. The first faulty one throws, with its line. */
export function read(text: string, options: Reading = {}): (Pipes | Pips)[] {
  if (typeof text !== "string") throw new PipsmithError("read takes a string; decode a file first");
  const { onWarning = console.warn, ...rest } = checked(options);
  const reply = call("read", rest, [], text);
  for (const doubt of JSON.parse(reply.data)) onWarning(doubt);
  return Puzzle.allOf(reply) as (Pipes | Pips)[];
}

function today(): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/** Puzzles as the text of one file. */
export function write(puzzles: Puzzle | readonly Puzzle[], format: Format, options: Writing = {}): string {
  const { onWarning = console.warn, ...rest } = checked(options);
  const reply = call("write", { ...rest, today: today(), format }, [puzzles].flat().map(Puzzle.packedOf));
  for (const doubt of JSON.parse(reply.data).warnings) onWarning(doubt);
  return reply.file;
}
