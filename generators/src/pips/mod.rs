//! Raw, unique and graded Pips puzzles, dealt from one double-six set.
//!
//! ```
//! use pipsmith_generators::{Stream, pips};
//! use pipsmith_puzzles::Level;
//!
//! let entry = pips::Request::default().level(Level::Hard).generate(&mut Stream::new(7, 0))?;
//! assert_eq!(entry.level, Some(Level::Hard));
//! # Ok::<(), pipsmith_generators::GenerateError>(())
//! ```

mod draft;
mod fix;
mod plant;
mod refine;
mod shape;

pub use fix::{FixRequest, Fixed, MAX_FIXES, fix, fixes};
use pipsmith_puzzles::{Cell, Entry, Level, Puzzle, counted};
use pipsmith_solvers::{Budget, Meter, pips};

use self::draft::Frame;
use self::refine::Refiner;
use crate::{GenerateError, Stream};

/// The dominoes in a double-six set: the most that a generated puzzle can have.
pub const MAX_GENERATED_DOMINOES: usize = 28;

/// Plantings that share one shape. Keeping a shape a while stops easy shapes from crowding out the rest.
const PLANTINGS_PER_SHAPE: usize = 6;

/// What kind of puzzle to make. The default is a unique one of 8 to 12 dominoes, at any level.
#[derive(Clone, Debug, Default)]
pub struct Request {
    level: Option<Level>,
    dominoes: Option<usize>,
    shape: Option<Vec<Cell>>,
    raw: bool,
    budget: Budget,
}

impl Request {
    /// Asks for exactly this level, which also sets the default size.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Asks for this many dominoes.
    #[must_use]
    pub fn dominoes(self, dominoes: usize) -> Self {
        Self { dominoes: Some(dominoes), ..self }
    }

    /// Asks for a board of these cells.
    #[must_use]
    pub fn shape(self, mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self { shape: Some(cells), ..self }
    }

    /// Asks for a board as planted: it has a solution, and perhaps many. A level then sets only size and style.
    #[must_use]
    pub fn raw(self) -> Self {
        Self { raw: true, ..self }
    }

    /// Limits the work for one puzzle.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Fails at once if no puzzle can meet this request.
    pub fn admit(&self) -> Result<(), GenerateError> {
        let refuse = |reason: String| Err(GenerateError::Refused(reason));
        let in_shape = self.shape.as_ref().map(|cells| cells.len().div_ceil(2));
        if let Some(size) = in_shape
            .into_iter()
            .chain(self.dominoes)
            .find(|size| !(1..=MAX_GENERATED_DOMINOES).contains(size))
        {
            return refuse(format!(
                "{size} dominoes: the limit is 1 to {MAX_GENERATED_DOMINOES}, a double-six set"
            ));
        }
        if let Some(cells) = &self.shape {
            let odd = if cells.len() % 2 == 1 {
                format!("the shape has {}, an odd number; ", counted(cells.len(), "cell"))
            } else {
                String::new()
            };
            pips::tile_shape(cells).map_err(|obstacle| GenerateError::Refused(format!("{odd}{obstacle}")))?;
        }
        match (in_shape, self.dominoes) {
            (Some(held), Some(asked)) if held != asked => {
                refuse(format!("the shape holds {}, not {asked}", counted(held, "domino")))
            }
            _ => Ok(()),
        }
    }

    /// A puzzle with its solution and, unless it is raw, its grade.
    pub fn generate(&self, random: &mut Stream) -> Result<Entry, GenerateError> {
        self.admit()?;
        let (least, most) = match self.level {
            Some(Level::Easy) => (4, 5),
            Some(Level::Medium) => (6, 8),
            Some(Level::Hard) => (10, 16),
            Some(_) => (12, 18),
            None => (8, 12),
        };
        let dominoes = self.shape.as_ref().map(|cells| cells.len() / 2).or(self.dominoes);
        let dominoes = dominoes.unwrap_or_else(|| least + random.below(most - least + 1));
        let meter = &mut self.budget.start((40_000 * (dominoes as u64).pow(3)).min(100_000_000));
        self.search(dominoes, random, meter).map_err(|error| {
            error.or_advise(|| {
                format!(
                    "no {} puzzle of {dominoes} domino{} was found within the budget; it may not exist, so try another \
                     size, shape or level",
                    self.level.map_or("unique", Level::name),
                    if dominoes == 1 { "" } else { "es" }
                )
            })
        })
    }

    fn frame(&self, dominoes: usize, random: &mut Stream) -> Result<Frame, GenerateError> {
        let Some(mut cells) = self.shape.clone() else {
            return Ok(Frame::new(&shape::random_tiling(dominoes, random)));
        };
        random.shuffle(&mut cells);
        Ok(Frame::new(
            &pips::tile_shape(&cells).map_err(|obstacle| GenerateError::Refused(obstacle.to_string()))?,
        ))
    }

    fn search(
        &self,
        dominoes: usize,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<Entry, GenerateError> {
        loop {
            let frame = self.frame(dominoes, random)?;
            for _ in 0..PLANTINGS_PER_SHAPE {
                let planted = plant::plant(&frame, self.level.unwrap_or(Level::Hard), random);
                if self.raw {
                    let (board, solution) = planted.publish(random)?;
                    return Ok(Puzzle::Pips(board, Some(solution)).into());
                }
                let mut refiner = Refiner { level: self.level, random, meter };
                let mut draft = planted.clone();
                refiner.sharpen(&mut draft)?;
                let revealed = refine::revealed(&draft);
                if refiner.doubts(&revealed, &revealed.board()?)? != 0
                    || !refiner.tighten(&mut draft)?
                    || !refiner.loosen(&mut draft, &planted)?
                {
                    continue;
                }
                // Grading the published board searches it afresh, so this is also the proof of uniqueness.
                let (board, solution) = draft.publish(random)?;
                let grade = pips::grade(&board, meter.share(u64::MAX))?;
                if self.level.is_none_or(|level| level == grade.level) {
                    let mut entry = Entry::from(Puzzle::Pips(board, Some(solution)));
                    grade.label(&mut entry);
                    return Ok(entry);
                }
            }
        }
    }
}
