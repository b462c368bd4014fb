// A puzzle, the jobs that run on one, and reading and writing.
import { call, pageEngine, type Reply, requireObject, Session, toJson } from "./bridge.js";
import { PipsmithError } from "./error.js";
import { Game } from "./game.js";
import type * as schema from "./schema.js";
import type {
  Cell,
  CheckOptions,
  CountOptions,
  ExplainOptions,
  Explanation,
  FixOptions,
  Grade,
  Level,
  LimitOptions,
  ParOptions,
  PipesRecord,
  PipsRecord,
  Proof,
  PuzzleRecord,
  SolveOptions,
  Verification,
  VerifyOptions,
} from "./schema.js";
import type {
  Answer,
  Format,
  Hint,
  HintOptions,
  Position,
  ReadOptions,
  ReadWarning,
  WarningOption,
  WriteOptions,
} from "./types.js";

export type Pipes = Puzzle<PipesRecord>;
export type Pips = Puzzle<PipsRecord>;

/** A place in a drawing: rightward and downward, in lengths of a cell's side. */
export type Point = [x: number, y: number];

/** The type of a puzzle's record. Overloads use it in place of `R`, so that they can be called on a `Pipes | Pips`. */
type RecordOf<P extends Puzzle> = ReturnType<P["toJSON"]>;

/** Whether a puzzle is unique, and if not, where or why. */
export interface Check<R extends PuzzleRecord = PuzzleRecord> extends schema.Check {
  /** Up to two solutions, each as the puzzle with that solution stored. */
  solutions: Puzzle<R>[];
  /** The puzzle has no solution as it was read, and may have one if it is read with `wrap`. */
  may_need_wrap: boolean;
  /** A picture with the ambiguous cells marked, if `svg` asked for it. */
  svg: string | null;
}

/** A unique puzzle that is near another. */
export interface Fix<R extends PuzzleRecord = PuzzleRecord> extends Required<Omit<schema.Fix, "outcome">> {
  puzzle: Puzzle<R>;
  /** For Pips that changed: its new level, and whether its stored solution still solves it, in words. */
  outcome: string | null;
}

/** A puzzle as the module packed it, which needs no parsing. */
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
  #geometry?: Session;

  /** Reads exactly one puzzle, from text of any format or from a record. */
  constructor(source: string | R | NoInfer<Partial<R>>, options: ReadOptions = {}) {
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
  static of(source: string | PuzzleRecord, options: ReadOptions = {}): Pipes | Pips {
    return new Puzzle<PuzzleRecord>(source, options) as Pipes | Pips;
  }

  /** @internal */
  static fromReply<R extends PuzzleRecord>(reply: Reply): Puzzle<R>[] {
    return reply.packed.map((text) => new Puzzle<R>(new Packed(text) as never));
  }

  /** @internal */
  static packedOf(puzzle: unknown): string {
    if (!(puzzle instanceof Puzzle)) throw new PipsmithError("give puzzles; new Puzzle(record) makes one of a record");
    return puzzle.#packed;
  }

  #run(job: string, options: object = {}, input = ""): Reply {
    return call(job, options, [this.#packed], input);
  }

  /** The result of a job that has a language, whose warnings are passed on. */
  #runWorded<T>(job: string, options: WarningOption, input = ""): T {
    const { onWarning = console.warn, ...rest } = requireObject(options);
    const { result, warnings } = JSON.parse(this.#run(job, rest, input).data);
    for (const warning of warnings) onWarning(warning);
    return result;
  }

  #runForPuzzle(job: string, options: object = {}, input = ""): Puzzle<R> {
    return Puzzle.fromReply<R>(this.#run(job, options, input))[0];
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

  /** The puzzle drawn in characters. */
  toString(): string {
    return this.write("text").trimEnd();
  }

  /** What Node's console shows. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toString();
  }

  /** Like `id`, but also the same for every turned, mirrored or shifted copy of the puzzle. */
  canonicalId(): string {
    return JSON.parse(this.#run("canonical_id").data);
  }

  /** Starts a game, or goes on with one from its `answer()`. */
  play<P extends Puzzle>(this: P, answer?: Answer<RecordOf<P>> | null): Game<RecordOf<P>> {
    return new Game(this.#packed, answer);
  }

  /** The fewest turns, each of one step either way, that solve a Pipes board. For Pips, its number of dominoes. */
  par(options: ParOptions = {}): number {
    return JSON.parse(this.#run("par", options).data);
  }

  #askGeometry<T>(method: string, argument?: unknown): T {
    return (this.#geometry ??= new Session(this.#packed, "null")).ask(method, argument);
  }

  /** For Pipes: every cell, holes included, in the order of the record's `tiles`. */
  cells(): Cell[] {
    return this.#askGeometry("cells");
  }

  /** For Pipes: the sides of a cell, anticlockwise. A tile has a pipe on one if `(tile >> side) & 1`. */
  sides(cell: Readonly<Cell>): number[] {
    return this.#askGeometry("sides", cell);
  }

  /** For Pipes: a tile after one step clockwise on this cell. */
  turn(cell: Readonly<Cell>, tile: number): number {
    return this.#askGeometry("turn", [cell, tile]);
  }

  /** For Pipes: the cell that a pipe on this side would reach; `null` at a border, a wall or a hole. */
  neighbour(cell: Readonly<Cell>, side: number): Cell | null {
    return this.#askGeometry("neighbour", [cell, side]);
  }

  /** For Pipes: where a cell's centre is drawn; `null` off the board. */
  centre(cell: Readonly<Cell>): Point | null {
    return this.#askGeometry("centre", cell);
  }

  /** For Pipes: the two ends of a side, anticlockwise. A pipe runs from the centre to their midpoint. */
  corners(cell: Readonly<Cell>, side: number): [Point, Point] | null {
    return this.#askGeometry("corners", [cell, side]);
  }

  /** For Pips: the letter of each region of its record, by which a fix names them. */
  labels(): string[] {
    return JSON.parse(this.#run("labels").data);
  }

  /** The same puzzle under this title. */
  named(name: string): Puzzle<R> {
    return this.#runForPuzzle("named", {}, toJson(String(name)));
  }

  /** The same puzzle without its solution, and without the seed that would give that away. */
  forPlayer(): Puzzle<R> {
    return this.#runForPuzzle("for_player");
  }

  /** Makes it again from the seed, index and options in its record. */
  regenerate(limits: LimitOptions = {}): Puzzle<R> {
    return this.#runForPuzzle("regenerate", limits);
  }

  /** Whether it is unique; if not, with every ambiguous cell, or the reason why it has no solution. */
  check(options: CheckOptions = {}): Check<R> {
    const reply = this.#run("check", options);
    return { ...JSON.parse(reply.data), solutions: Puzzle.fromReply(reply), svg: reply.file || null };
  }

  /** A proof of uniqueness that another program can check. It throws unless the puzzle is unique. */
  prove(limits: LimitOptions = {}): Proof {
    return JSON.parse(this.#run("prove", limits).data);
  }

  /**
   * The exact number of its solutions, or with `pipGrids`, of the different grids of numbers.
   * If the budget runs out it throws, with a lower bound in `at_least`.
   */
  count(options: CountOptions = {}): bigint {
    return BigInt(JSON.parse(this.#run("count", options).data));
  }

  /** The puzzle with a solution stored, which need not be the only one. It throws if there is none. */
  solve(limits: LimitOptions = {}): Puzzle<R> {
    return this.#runForPuzzle("solve", limits);
  }

  /** Up to `limit` of its solutions, each as the puzzle with that one stored. */
  solutions(limit: number, options: SolveOptions = {}): Puzzle<R>[] {
    return Puzzle.fromReply(this.#run("solutions", { ...requireObject(options), limit }));
  }

  /** Its level, score and effort. It throws unless it is unique. */
  grade(limits: LimitOptions = {}): Grade {
    return JSON.parse(this.#run("grade", limits).data);
  }

  /** The moves that solve a unique puzzle; if `unfolded`, with a step for each reason. */
  explain(options: ExplainOptions & WarningOption = {}): Explanation {
    return this.#runWorded("explain", options);
  }

  /**
   * A mistake in an answer if it has one, and otherwise the easiest move from there. With no answer it starts
   * from the one in its record, if there is one. `null` is the empty board.
   */
  hint<P extends Puzzle>(
    this: P,
    answer?: Position<RecordOf<P>> | null,
    options?: HintOptions,
  ): Hint<Position<RecordOf<P>>>;
  hint<P extends Puzzle>(
    this: P,
    answer: Answer<RecordOf<P>> | null | undefined,
    options?: HintOptions,
  ): Hint<Answer<RecordOf<P>>>;
  hint(answer?: Answer | null, options: HintOptions = {}): Hint {
    return this.#runWorded("hint", options, answer === undefined ? "" : toJson(answer));
  }

  /** Every hint from the empty board to a solution. */
  moves(options: HintOptions = {}): Hint<Position<R>>[] {
    return this.#runWorded("moves", options);
  }

  /** The rules, the puzzle and the form of an answer, for a language model. `verify` reads its reply. */
  prompt(): string {
    return JSON.parse(this.#run("prompt").data);
  }

  /** A right reply to `prompt`, in its terms: every move with its reasons, and then the answer. */
  walkthrough(limits: LimitOptions = {}): string {
    return JSON.parse(this.#run("walkthrough", limits).data);
  }

  /** A solution in the form that `prompt` asks for, without the tags around it. */
  promptAnswer(limits: LimitOptions = {}): string {
    return JSON.parse(this.#run("prompt_answer", limits).data);
  }

  /**
   * Judges an answer by the rules, whatever solution is stored. One that cannot be read is `unreadable`, and so are
   * `null` and `undefined`. Only a call with no argument judges the answer in its record.
   */
  verify<P extends Puzzle>(
    this: P,
    ...given: [answer?: Answer<RecordOf<P>> | null | undefined, options?: VerifyOptions]
  ): Verification {
    const [answer, options = {}] = given;
    return JSON.parse(this.#run("verify", options, given.length ? toJson(answer ?? null) : "").data);
  }

  /** A unique puzzle with few changes. */
  fix(options: FixOptions = {}): Fix<R> {
    return this.fixes(1, options)[0];
  }

  /** Up to `alternatives` different fixes of a Pips puzzle, the least change first. */
  fixes(alternatives: number, options: FixOptions = {}): Fix<R>[] {
    const reply = this.#run("fixes", { ...requireObject(options), alternatives });
    const fields = JSON.parse(reply.data);
    return Puzzle.fromReply<R>(reply).map((puzzle, nth) => ({
      conflict: [],
      outcome: null,
      clue_edits: [],
      ...fields[nth],
      puzzle,
    }));
  }

  /** The puzzle as the text of a file in this format. */
  write(format: Format, options: WriteOptions = {}): string {
    return write(this, format, options);
  }

  /** The puzzle's picture. */
  svg(options: WriteOptions = {}): string {
    return this.write("svg", options);
  }
}

/** Every puzzle in a text of any format, or mix of formats. The first faulty one throws, with its line. */
export function read(text: string, options: ReadOptions = {}): (Pipes | Pips)[] {
  if (typeof text !== "string") throw new PipsmithError("read takes a string; decode a file first");
  const { onWarning = (message: string) => console.warn(message), ...rest } = requireObject(options);
  const reply = call("read", rest, [], text);
  const warnings: ReadWarning[] = JSON.parse(reply.data);
  for (const warning of warnings) onWarning(`line ${warning.line}: ${warning.reason}`, warning);
  return Puzzle.fromReply(reply) as (Pipes | Pips)[];
}

function today(): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/** Puzzles as the text of one file. */
export function write(puzzles: Puzzle | readonly Puzzle[], format: Format, options: WriteOptions = {}): string {
  const { onWarning = console.warn, ...rest } = requireObject(options);
  const added = { today: today(), format, ...(format === "html" && { pageEngine: pageEngine() }) };
  const reply = call("write", { ...rest, ...added }, [puzzles].flat().map(Puzzle.packedOf));
  for (const warning of JSON.parse(reply.data).warnings) onWarning(warning);
  return reply.file;
}
