//! A puzzle and a game on it that stay on the Rust side, so that a call costs nothing for the size of the board.

use pipsmith::{Answer, Cell, Game, Pipes, Puzzle, Side, Tile};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Failure;

/// The game and the geometry of one puzzle.
#[derive(Clone)]
pub struct Session {
    game: Game,
    pipes: Option<Pipes>,
}

fn json(value: impl Serialize) -> Result<String, Failure> {
    Ok(serde_json::to_string(&value)?)
}

/// `form` says what was expected, since serde's own message would name Rust's types.
fn parse<T: DeserializeOwned>(argument: &str, form: &str) -> Result<T, Failure> {
    serde_json::from_str(argument).map_err(|_| Failure::refused(format!("give {form}, not {argument}")))
}

/// A side that is past 7 must not wrap round to one that exists.
fn cell_and_side(argument: &str) -> Result<(Cell, Option<Side>), Failure> {
    let (cell, side): (Cell, u8) = parse(argument, "a cell as [row, column], and the number of a side")?;
    Ok((cell, Some(Side::new(side)).filter(|own| own.index() == side)))
}

impl Session {
    /// Starts a game from an answer, which is JSON. With null it starts from the beginning.
    pub fn new(puzzle: &Puzzle, answer: &str) -> Result<Self, Failure> {
        let answer: Answer = serde_json::from_str(answer)?;
        Ok(Self { game: puzzle.play_from(&answer)?, pipes: Pipes::try_from(puzzle.clone()).ok() })
    }

    /// Calls a method of the game or of the board. The argument and the result are JSON.
    pub fn call(&mut self, method: &str, argument: &str) -> Result<String, Failure> {
        let game = &mut self.game;
        match method {
            "moves" => json(game.moves()),
            "apply" => {
                json(game.apply(parse(argument, "a move with a cell and a tile, or a domino and cells")?)?)
            }
            "undo" => json(game.undo()),
            "answer" => json(game.answer()),
            "is_won" => json(game.is_won()),
            "flow" => json(game.flow()),
            "loops" => json(game.loops()),
            "regions" => json(game.regions()),
            _ => self.geometry(method, argument),
        }
    }

    fn geometry(&self, method: &str, argument: &str) -> Result<String, Failure> {
        let board = self.pipes.as_ref().ok_or_else(|| Failure::refused(format!("{method} is for Pipes")))?;
        let cell = || parse::<Cell>(argument, "a cell as [row, column]");
        match method {
            "cells" => json(board.cells()),
            "sides" => json(board.sides(cell()?)),
            "centre" => json(board.centre(cell()?)),
            "corners" => cell_and_side(argument)
                .and_then(|(cell, side)| json(side.and_then(|side| board.corners(cell, side)))),
            "neighbour" => cell_and_side(argument)
                .and_then(|(cell, side)| json(side.and_then(|side| board.neighbour(cell, side)))),
            "turn" => {
                let (cell, tile): (Cell, Tile) = parse(argument, "a cell as [row, column], and a tile")?;
                json(board.turn(cell, tile))
            }
            _ => Err(Failure::refused(format!("there is no method {method}"))),
        }
    }
}
