"use strict";
// The page's scripts are joined into one, in the order that `play/mod.rs` lists them. This file has the types that
// they share. A cell is always a number: its position in the board's list of cells.

/**
 * Where everything lies on a board. It is what is saved, and only its game can read it.
 * @typedef {number[]} State
 */

/**
 * What is known of a puzzle without opening it.
 * @typedef {object} PuzzleSummary
 * @property {string} id
 * @property {"pipes" | "pips"} kind
 * @property {string} deal Tells apart the scrambles, or the orders of a tray, that share an ID.
 * @property {string} caption
 * @property {string | null} comment
 * @property {string | null} level
 * @property {number | null} effort
 */

/** @typedef {{text: string, cells: number[]}} Passage Some reasoning, and the cells that it rests on. */

/**
 * One of the moves that solve a puzzle. Its reasons rest only on the moves before it.
 * @typedef {object} Move
 * @property {number[]} cells
 * @property {number[]} shows The tile, or the face, that belongs on each of them.
 * @property {boolean} forced Whether it is a mistake to go against it. Not so if the page lacks a solution that does.
 * @property {Passage[]} passages The first gives the move, and has the cells of them all.
 */

/**
 * A tile or a domino that no solution has where the player has put it.
 * @typedef {object} Fault
 * @property {string} id The same for as long as it lies that way.
 * @property {number[]} cells
 * @property {boolean} isFinal False for a tile that is turned but not locked, which may be on its way round.
 */

/**
 * A hint, for the board as it is now.
 * @typedef {object} Hint
 * @property {Passage[]} passages
 * @property {string} notice What the player must see to first, if anything.
 * @property {State} after The board with the hint carried out.
 * @property {Move} [move]
 * @property {number} [domino] The one that the move lays.
 * @property {number[]} [wrong] The cells to take back.
 */

/**
 * Fits a puzzle's moves to what the player has done.
 * @typedef {object} RouteMatcher
 * @property {(state: State) => Fault[]} faults
 * @property {(faults: Fault[], state: State) => Hint} mistakeHint
 * @property {(state: State, near: number) => number} nextMove Its position among the moves, or -1.
 * @property {(move: number, state: State) => Hint | null} moveHint Null once the move has been made.
 * @property {(state: State) => State} solved The board with every move made.
 * @property {(wrong: number) => string} checkMessage What Check says of this many faults.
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
 * @property {(note: string) => void} say Shown until the next move.
 */

/**
 * What the page needs of a game.
 * @typedef {object} Game
 * @property {HTMLElement} element
 * @property {State} start
 * @property {string} introduction How to begin, in a sentence.
 * @property {string[]} features What the rules must cover for this board.
 * @property {{label: string, use: () => void, isOn?: () => boolean}} tool The game's own button.
 * @property {(width: number, height: number) => void} fit
 * @property {() => Camera | null} zoomable Null if the board is large enough as it is.
 * @property {(state: State, marks: Marks) => void} show
 * @property {(cells: number[]) => void} reveal Scrolls to these, and to the first if they do not all fit.
 * @property {(cell: number) => void} flash
 * @property {(row: number, column: number) => number} cellAt As hints count them.
 * @property {(before: State, after: State) => number[]} cellsChanged
 * @property {(state: State) => boolean} isWon Judged by the rules alone.
 * @property {(state: State, cell?: number) => string} describeProblem What is plainly amiss, anywhere or at one cell.
 * @property {(event: KeyboardEvent) => boolean} press Returns whether the key was used.
 * @property {(moves: Move[]) => RouteMatcher} routeMatcher
 */
