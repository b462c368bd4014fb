// A game in progress.
import { Session, toJson } from "./bridge.js";
import type { Cell, PipesRecord, Placement, PuzzleRecord, RegionState } from "./schema.js";
import type { Position } from "./types.js";

/** The tile on a cell gets this rotation. */
export interface Turn {
  cell: Cell;
  tile: number;
}

/** A domino, by its index, is laid with its first face on the first cell. With `null` it is taken back. */
export interface Place {
  domino: number;
  cells: Placement | null;
}

export type Move<R extends PuzzleRecord = PuzzleRecord> = R extends PipesRecord ? Turn : Place;

/** A game in progress, from `play()`. It goes by the rules alone, and never looks at a solution. */
export class Game<R extends PuzzleRecord = PuzzleRecord> {
  readonly #session: Session;

  /** @internal */
  constructor(packed: string, answer: unknown) {
    this.#session = new Session(packed, toJson(answer ?? null));
  }

  /** Every move that changes the position, right or wrong. In Pips that includes taking a domino back. */
  moves(): Move<R>[] {
    return this.#session.ask("moves");
  }

  /** Makes a move. It throws, and changes nothing, if the move is not legal. */
  apply(move: Move<R>): void {
    this.#session.change("apply", move);
  }

  /** Takes back the latest move, and returns it. `null` at the start. */
  undo(): Move<R> | null {
    return this.#session.change("undo");
  }

  /** The position, like a record's `solution`: every tile as it lies, or each domino's cells or `null`. */
  answer(): R extends PipesRecord ? number[] : Position<R> {
    return this.#session.ask("answer");
  }

  /** Whether the position obeys all the rules. Any solution counts. */
  isWon(): boolean {
    return this.#session.ask("is_won");
  }

  /** The tiles that are joined to the source, the nearest first. Empty for Pips. */
  flow(): Cell[] {
    return this.#session.ask("flow");
  }

  /** The tiles that lie on a loop, in row order. Empty for Pips. */
  loops(): Cell[] {
    return this.#session.ask("loops");
  }

  /** How each region stands, in the order of the record's regions. Empty for Pipes. */
  regions(): RegionState[] {
    return this.#session.ask("regions");
  }
}
