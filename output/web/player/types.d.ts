// The types that the player's modules share. A cell is a number: its index in the board's list of cells. A piece is
// what a move moves: the cell of a tile in Pipes, and the index of a domino in Pips.

type Words = import("./words.js").Words;
type Camera = import("./camera.js").Camera;

interface Point {
  x: number;
  y: number;
}

/** A row and a column. */
type Coordinates = [number, number];

/** The position on a board. This is what gets saved, and only the game that made it can interpret it. */
type State = number[];

// Puzzles. These are the fields of a record that the player reads; see docs/formats.md.

interface RecordFields {
  id: string;
  name?: string;
  comment?: string;
  level: string | null;
  slot?: string;
  effort?: number;
  /** Only in a page of `gen`: the routes, as `play/hint.rs` compressed them. */
  moves?: string | null;
}

interface PipesRecord extends RecordFields {
  kind: "pipes";
  grid: string;
  width: number;
  height: number;
  wrap: boolean;
  columns?: number;
  tiles: number[];
  walls?: [number, number, string][];
  source?: Coordinates;
  solution: number[] | null;
}

interface PipsRecord extends RecordFields {
  kind: "pips";
  dominoes: number[][];
  regions: { indices: Coordinates[]; type: ClueType | "empty"; target?: number | undefined }[];
  solution: Coordinates[][] | null;
}

type PuzzleRecord = PipesRecord | PipsRecord;
type ClueType = "sum" | "less" | "greater" | "equals" | "unequal";

/** A position in the form of a record's `solution`, with null for each piece that is left out. */
type Answer = (number | Coordinates[] | null)[];

/** A lattice, as `play/lattice.rs` writes it. Lengths are in pixels, at a scale where a square is 40 across. */
interface Lattice {
  numbering: "squares" | "squares-in-layers" | "hexagons" | "leaning-hexagons" | "facing-hexagons";
  right: Point;
  down: Point;
  unit: Polygon[];
}

interface Polygon {
  centre: Point;
  /** Anticlockwise. */
  sides: Side[];
  detail_scale: number;
  shade: number;
}

interface Side {
  bit: number;
  /** The neighbour's bit for the same edge. */
  back: number;
  compass: string;
  corners: Point[];
  /** The offset to the neighbour's unit, right and down, and the neighbour's index in that unit. */
  step: number[];
  cell: number;
}

/** What the element needs from the page or the package that defines it. */
interface Environment {
  styles: string;
  lattices: Record<string, Lattice>;
  /** The words of each language by its tag. The first is the default. */
  languages: Record<string, Record<string, string>>;
  /** The text of a Fluent file, if the hints are in a language that the engine does not have built in. */
  catalogue?: string | null;
  /** All the players of a page share it. Missing in a page with recorded hints. */
  engine?: import("./hints/engine.js").Engine | undefined;
}

// Hints.

/** Some reasoning, and the cells that it rests on. */
interface Passage {
  text: string;
  cells: number[];
}

/** The tile, or the face, that belongs on each of some cells. */
interface Move {
  cells: number[];
  shows: number[];
}

interface Explanation {
  nudge: Passage;
  passages: Passage[];
  headline: string;
}

/** One of the moves of a route. */
interface RecordedMove extends Move {
  /** Whether contradicting the move is a mistake. False if it may contradict a solution that has no route. */
  forced: boolean;
  /** The cells that the reasons rest on. */
  premises: number[];
  /** Written for the board with just the earlier moves made. Missing in a route that is only a stored solution. */
  explanation?: Explanation;
}

/** A hint for the board as it stands: either a move, or pieces to take back. */
interface Hint extends Explanation {
  move?: Move;
  wrongPieces: number[];
  /** What the player must know before following the headline. */
  notice?: string;
  /** The board with the hint carried out. */
  after: State;
}

/** What the Check button finds. */
interface Findings {
  /** The pieces that lie as they do in no solution. */
  wrong: number[];
  /** If no piece is known to be wrong by itself: some pieces that cannot all stay. */
  clashing: number[];
  /** Whether finding nothing proves that the board can be finished. */
  isComplete: boolean;
}

/** Where a hint should preferably be. */
interface Preference {
  /** The cells of the move that is showing, if any. */
  cells: number[];
  /** The cell of the player's last move that no hint asked for, or -1. */
  near: number;
}

/** A source of hints and checks. It rejects with a `PlayerError`. */
interface Adviser {
  hint(state: State, preference: Preference): Promise<Hint | null>;
  check(state: State): Promise<Findings>;
}

/** Compares a position with one route, which is the list of moves that leads to one solution. */
interface RouteMatcher {
  /** The pieces that go against the forced moves, or that break a rule whatever else is played. */
  wrongPieces(state: State): number[];
  /** Pieces that together break a rule. */
  clashingPieces(state: State): number[];
  /** The number of moves that are not made yet. */
  movesLeft(state: State): number;
  moveHint(state: State, preference: Preference): Hint | null;
  mistakeHint(state: State, findings: Findings): Hint;
}

// Games.

/** What to point out on a board. */
interface Marks {
  move?: Move | undefined;
  premises: number[];
  wrong: number[];
  /** Whether a hint is showing, which may name cells by row and column. */
  showsCoordinates: boolean;
}

/** What a game needs of the session, which keeps the state. */
interface Host {
  words: Words;
  state(): State;
  play(next: State): void;
  /** Shows a note until the next move. */
  say(note: string): void;
  /** Tells only a screen reader. */
  announce(text: string): void;
}

/** One of a game's own two buttons. */
interface Tool {
  label: string;
  use(): void;
  isOn?(): boolean;
}

/** The rules of one puzzle, with no drawing. */
interface Rules {
  start: State;
  /** Judged by the rules alone. */
  isWon(state: State): boolean;
  /** The pieces that lie differently in two positions. */
  movedPieces(before: State, after: State): number[];
  /** How a piece lies. */
  positionOf(state: State, piece: number): number[];
  cellsOf(state: State, piece: number): number[];
  /** The fewest moves that take a piece from one position to another. */
  distance(piece: number, from: number[], to: number[]): number;
  /** The cell at a row and column, or -1. */
  cellAt(coordinates: Coordinates): number;
  /** A cell as hints write it, such as `(2,3)`. */
  cellName(cell: number): string;
  isMade(move: Move, state: State): boolean;
  /** The pieces that the player has put somewhere, which Check judges. */
  playedPieces(state: State): number[];
  /** Whether the player has finished with a piece, so that a hint may call it a mistake. */
  isCommitted(state: State, piece: number): boolean;
  /** The pieces that a hint may build on, if they are right. */
  knownPieces(state: State): number[];
  answer(state: State, pieces: number[]): Answer;
  /** The move that a solution or an engine's answer makes on some cells. */
  moveIn(answer: Answer, cells: number[]): Move;
  /** A solution as a list of moves. */
  movesOf(solution: Answer): Move[];
  withMove(state: State, move: Move): State;
  withoutPieces(state: State, pieces: number[]): State;
}

/** What the session needs of a game on the screen. */
interface Game {
  rules: Rules;
  element: HTMLElement;
  camera: Camera;
  /** The features of this board that the help must explain. */
  features: string[];
  tools: Tool[];
  fit(width: number, height: number): void;
  show(state: State): void;
  showMarks(marks: Marks): void;
  /** Scrolls the board to these cells, or to the first if they do not all fit. */
  reveal(cells: number[]): void;
  /** Gives the keyboard's focus to the cell under the cursor. */
  focus(): void;
  /** Returns whether the key was used. */
  press(event: KeyboardEvent): boolean;
  /** A move in words, for a screen reader. */
  describeChange(before: State, after: State): string;
  /** A visible breach of the rules in words, or nothing. */
  describeProblem(state: State): string;
  routeMatcher(moves: RecordedMove[]): RouteMatcher;
}
