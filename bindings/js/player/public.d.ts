// The types of `<pipsmith-player>` and its events, which `import "pipsmith/player"` makes known.
import type { Kind, Level, Puzzle, PuzzleRecord } from "./pipsmith.js";

/** What every event tells about the open puzzle. */
export interface PlayerDetail {
  id: string;
  kind: Kind;
  level: Level | null;
  /** The puzzle's place in the player's list, from 0. */
  index: number;
  seconds: number;
  hints: number;
  /** Null for a game that was begun on an older page, which did not count them. */
  moves: number | null;
  mistakes: number;
}

export interface PlayerElement extends HTMLElement {
  /** The puzzles, which can be set in place of `src`. */
  get records(): PuzzleRecord[];
  set records(records: readonly (PuzzleRecord | Puzzle)[]);
}

interface PlayerEvents {
  "pipsmith-start": CustomEvent<PlayerDetail>;
  "pipsmith-move": CustomEvent<PlayerDetail & { action: "play" | "undo" | "redo" | "reset" }>;
  "pipsmith-hint": CustomEvent<PlayerDetail & { stage: "nudge" | "reasons" | "move" }>;
  "pipsmith-solved": CustomEvent<PlayerDetail & { par: number }>;
}

declare global {
  interface HTMLElementTagNameMap {
    "pipsmith-player": PlayerElement;
  }
  interface GlobalEventHandlersEventMap extends PlayerEvents {}
}
