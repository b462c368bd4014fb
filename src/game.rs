//! A game in progress.

use pipsmith_puzzles::formats::read_answer;
use pipsmith_puzzles::{Position, Puzzle as Board, game};

use crate::of::Marker;
use crate::{Answer, Cell, Error, ErrorKind, Move, Puzzle, RegionState, Tile};

/// A game in progress, from [`Puzzle::play`]. It goes by the rules alone, so it gives nothing of the solution away.
///
/// A move takes the same time on a board of any size. [`flow`](Self::flow) and [`loops`](Self::loops) take time only
/// for the networks that they trace.
///
/// ```
/// use pipsmith::Pipes;
///
/// let mut game = "2x1:11".parse::<Pipes>()?.play();
/// for next in game.moves() {
///     game.apply(next)?;
///     if game.is_won() {
///         break;
///     }
///     game.undo();
/// }
/// assert_eq!(game.flow().len(), 2);
/// # Ok::<(), pipsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(game::Game);

impl<K: Marker> Puzzle<K> {
    /// Starts a game, with the tiles as they are shown or every domino in the tray.
    pub fn play(&self) -> Game {
        Game(game::Game::new(&self.entry))
    }

    /// Goes on with a game from its [`answer`](Game::answer). Each turned tile or laid domino is one move to undo.
    pub fn play_from(&self, answer: &Answer) -> Result<Game, Error> {
        let mut game = self.play();
        if answer.0.is_blank() {
            return Ok(game);
        }
        let unreadable = |reason: String| Error::new(ErrorKind::Unreadable, reason).with_option("answer");
        let puzzle = &self.entry.puzzle;
        match (read_answer(&answer.0, puzzle).map_err(|reason| unreadable(reason.to_string()))?, puzzle) {
            (Position::Tiles(tiles), Board::Pipes(board, _)) => {
                let turn = |(index, tile): (usize, Option<Tile>)| {
                    let tile = tile.filter(|&tile| tile != board.tiles()[index])?;
                    Some(Move::Turn { cell: board.layout().cell(index), tile })
                };
                tiles.into_iter().enumerate().filter_map(turn).try_for_each(|next| game.apply(next))?;
            }
            (Position::Dominoes(places), _) => {
                let mut laid = places.into_iter().enumerate().filter(|(_, cells)| cells.is_some());
                laid.try_for_each(|(domino, cells)| game.apply(Move::Place { domino, cells }))?;
            }
            _ => return Err(unreadable("a grid of numbers does not say where the dominoes lie".to_owned())),
        }
        Ok(game)
    }
}

impl Game {
    /// Every move that changes the position, right or wrong: each other rotation of each tile, each free placement of
    /// each domino in the tray, and taking back each domino that is laid.
    pub fn moves(&self) -> Vec<Move> {
        self.0.moves()
    }

    /// Makes a move. Fails, and changes nothing, if the move is not legal.
    pub fn apply(&mut self, next: Move) -> Result<(), Error> {
        self.0.apply(next).map_err(|illegal| Error::refused(illegal).with_option("move"))
    }

    /// Takes back the latest move, and returns it. `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        self.0.undo()
    }

    /// The position, in the form of a solution: every tile as it lies, or each domino's placement if it has one.
    pub fn answer(&self) -> Answer {
        match self.0.position() {
            Position::Tiles(tiles) => tiles.into(),
            Position::Dominoes(places) => places.into(),
            _ => "".into(),
        }
    }

    /// Whether the position obeys all the rules. Any solution counts.
    pub fn is_won(&self) -> bool {
        self.0.is_won()
    }

    /// The tiles that are joined to the source, the nearest first. Empty for Pips.
    pub fn flow(&self) -> Vec<Cell> {
        self.0.flow()
    }

    /// The tiles that lie on a loop, in row order. Empty for Pips.
    pub fn loops(&self) -> Vec<Cell> {
        self.0.loops()
    }

    /// How each region stands, in the order of the puzzle's regions. Empty for Pipes.
    pub fn regions(&self) -> Vec<RegionState> {
        self.0.regions()
    }
}
