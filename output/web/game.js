"use strict";
// The page's scripts are joined into one, in the order that `play/mod.rs` lists them. This file has the types that
// they share. A cell is always a number: its index in the board's list of cells.

/**
 * The position on a board. This is what gets saved, and only the game that made it can interpret it.
 * @typedef {number[]} State
 */

/**
 * What the page knows about a puzzle without parsing its board.
 * @typedef {object} PuzzleSummary
 * @property {string} id
 * @property {"pipes" | "pips"} kind
 * @property {string} deal Distinguishes the scrambles, or the orders of a tray, that share an ID.
 * @property {string} caption
 * @property {string | null} comment
 * @property {string | null} level
 * @property {number | null} effort
 */

/**
 * Some reasoning, and the cells that it rests on. The first passage of a hint has a headline: what to do.
 * @typedef {{headline?: string, text: string, cells: number[]}} Passage
 */

/**
 * One of the moves that solve a puzzle. Its reasons rest only on the moves before it.
 * @typedef {object} Move
 * @property {number[]} cells
 * @property {number[]} shows The tile, or the face, that belongs on each of the cells.
 * @property {boolean} forced Whether contradicting the move is a mistake. False if the puzzle has a solution that
 *   contradicts it, and the page has no route to that solution.
 * @property {Passage[]} passages The first passage states the move, and lists the cells of all the passages.
 */

/**
 * A mistake: a tile or a domino that the player has put where no solution has it.
 * @typedef {object} Fault
 * @property {string} id Stays the same until the tile or domino is moved.
 * @property {number[]} cells
 * @property {boolean} isFinal False for a tile that is turned but not locked, which the player may still be turning.
 */

/**
 * A hint, for the board as it is now.
 * @typedef {object} Hint
 * @property {Passage[]} passages
 * @property {string} notice Anything that the player must deal with first.
 * @property {State} after The board with the hint carried out.
 * @property {Move} [move]
 * @property {number} [domino] The domino that the move places.
 * @property {number[]} [wrong] The cells to take back.
 */

/**
 * Compares the player's position with one route, which is the list of moves that leads to one solution.
 * @typedef {object} RouteMatcher
 * @property {(state: State) => Fault[]} faults
 * @property {(faults: Fault[], state: State) => Hint} mistakeHint
 * @property {(state: State, near: number) => number} nextMove The index of the move to hint at, or -1.
 * @property {(move: number, state: State) => Hint | null} moveHint Null once the move has been made.
 * @property {(state: State) => State} solved The board with every move made.
 * @property {(wrong: number) => string} checkMessage What the Check button says about this many faults.
 */

/**
 * What to point out on a board.
 * @typedef {object} Marks
 * @property {Move} [move]
 * @property {number} [domino]
 * @property {number[]} premises
 * @property {number[]} wrong
 * @property {number[]} named The cells whose row and column are written on them.
 */

/**
 * What a game needs of the page, which keeps the state.
 * @typedef {object} Host
 * @property {() => State} state
 * @property {(next: State) => void} play
 * @property {(note: string) => void} say Shows a note until the next move.
 */

/**
 * What the page needs of a game.
 * @typedef {object} Game
 * @property {HTMLElement} element
 * @property {State} start
 * @property {string} introduction How to begin, in a sentence.
 * @property {string[]} features The features of this board that the rules must explain.
 * @property {{label: string, use: () => void, isOn?: () => boolean}} tool The game's own button.
 * @property {(width: number, height: number) => void} fit
 * @property {() => Camera | null} zoomable Null if the board is large enough as it is.
 * @property {(state: State, marks: Marks) => void} show
 * @property {(cells: number[]) => void} reveal Scrolls to these cells, or to the first if they do not all fit.
 * @property {(cell: number) => void} flash
 * @property {(row: number, column: number) => number} cellAt The cell at coordinates from a hint, or -1.
 * @property {(before: State, after: State) => number[]} cellsChanged
 * @property {(state: State) => boolean} isWon Judged by the rules alone.
 * @property {(state: State, cell?: number) => string} describeProblem Describes a visible breach of the rules,
 *   anywhere or at one cell. Empty if there is none.
 * @property {(event: KeyboardEvent) => boolean} press Returns whether the key was used.
 * @property {(moves: Move[]) => RouteMatcher} routeMatcher
 */
