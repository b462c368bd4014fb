//! Raw, unique and graded Pipes boards.

mod existence;
mod fix;
mod repair;
mod samplers;
mod steer;
mod tree;

pub use fix::{Fixed, fix};
use pipsmith_puzzles::pipes::{Board, Layout, Tile};
use pipsmith_puzzles::{Entry, Level, Puzzle, named_enum};
use pipsmith_solvers::pipes::{self, Deducer};
use pipsmith_solvers::{Budget, Grade, Meter, Options, OutOfBudget, Verdict};
pub use samplers::Sampler;

use self::repair::Workshop;
use crate::{GenerateError, Stream};

named_enum! {
    /// How a raw board becomes a unique one.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Method {
        /// Change it where deduction stalls. Works at any size, and shifts the distribution a little.
        #[default]
        Repair = "repair",
        /// Draw again until one is unique. Keeps the sampler's distribution, and is hopeless past 40x40.
        Reject = "reject",
    }
}

/// What kind of board to make.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    layout: Layout,
    sampler: Sampler,
    method: Method,
    unique: bool,
    level: Option<Level>,
    budget: Budget,
}

/// Enough for thousands of passes over the board: a fraction of a second on a tiny one.
fn default_nodes(layout: Layout) -> u64 {
    2_000_000 + 100_000 * layout.area().min(400) as u64 + 400 * layout.area() as u64
}

impl Request {
    /// A raw `wilson` board.
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            sampler: Sampler::Wilson,
            method: Method::Repair,
            unique: false,
            level: None,
            budget: Budget::default(),
        }
    }

    /// Draws with another sampler.
    #[must_use]
    pub fn sampler(self, sampler: Sampler) -> Self {
        Self { sampler, ..self }
    }

    /// Asks for exactly one solution.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Sets how uniqueness, and a level, are reached.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Asks for a unique board of exactly this level.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), unique: true, ..self }
    }

    /// Limits the work for one board.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Fails at once if no board can meet this request.
    pub fn admit(&self) -> Result<(), GenerateError> {
        let layout = self.layout;
        if layout.area() < 2 {
            return Err(GenerateError::Impossible(
                "a single tile has nothing to join; use at least 1x2".into(),
            ));
        }
        self.sampler.admit(layout)?;
        if self.unique { existence::admit_layout(layout) } else { Ok(()) }
    }

    /// A scrambled board with its solution, and with its level and score if a level was asked for.
    pub fn generate(&self, random: &mut Stream) -> Result<Entry, GenerateError> {
        let (solution, grade) = self.solved(random)?;
        let mut entry = Entry::from(Puzzle::Pipes(scramble(self.layout, &solution, random)?, Some(solution)));
        (entry.level, entry.score) = grade.map(|grade| (grade.level, grade.score)).unzip();
        Ok(entry)
    }

    /// The board that [`Request::generate`] makes from the same stream, as it lies when solved.
    pub fn generate_solved(&self, random: &mut Stream) -> Result<Board, GenerateError> {
        Ok(Board::new(self.layout, self.solved(random)?.0)?)
    }

    fn solved(&self, random: &mut Stream) -> Result<(Vec<Tile>, Option<Grade>), GenerateError> {
        self.admit()?;
        let layout = self.layout;
        let patient =
            self.sampler == Sampler::WilsonExact || (self.method == Method::Reject && layout.area() > 100);
        let meter = &mut self.budget.start(default_nodes(layout) + if patient { 100_000_000 } else { 0 });
        let made = match self.method {
            _ if !self.unique => return Ok((self.sampler.draw(layout, random, meter)?.tiles, None)),
            Method::Repair => self.by_repair(random, meter),
            Method::Reject => self.by_rejection(random, meter),
        };
        made.map_err(|error| {
            error.or_advise(|| {
                let wanted = self.level.map_or("unique", Level::name);
                let remedy = match (self.method, self.level) {
                    (Method::Reject, _) => "use the method repair, or a smaller size",
                    (_, Some(_)) => {
                        "the level may not exist at this size, so try a larger board or another level"
                    }
                    _ => "try another size",
                };
                format!("no {wanted} {layout} board was found within the budget; {remedy}")
            })
        })
    }

    fn by_repair(
        &self,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<(Vec<Tile>, Option<Grade>), GenerateError> {
        let tree = self.sampler.draw(self.layout, random, meter)?;
        let mut workshop = Workshop { tree, deducer: Deducer::new(self.layout), walls: None, random, meter };
        let grade = match self.level {
            Some(level) => Some(workshop.steer(level)?),
            None => workshop.repair(Level::Expert).map(|()| None)?,
        };
        Ok((workshop.tree.tiles, grade))
    }

    fn by_rejection(
        &self,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<(Vec<Tile>, Option<Grade>), GenerateError> {
        loop {
            let board = Board::new(self.layout, self.sampler.draw(self.layout, random, meter)?.tiles)?;
            let checked = pipes::check(&board, &Options::default().with_budget(meter.share(u64::MAX)));
            meter.charge(16 + checked.effort.nodes + self.layout.area() as u64 / 2)?;
            match (checked.verdict, self.level) {
                (Verdict::Unique, None) => return Ok((board.tiles().to_vec(), None)),
                (Verdict::Unique, Some(level)) => {
                    let grade = pipes::grade(&board, meter.share(u64::MAX))?;
                    if grade.level == level {
                        return Ok((board.tiles().to_vec(), Some(grade)));
                    }
                }
                (Verdict::Unknown, _) => return Err(OutOfBudget.into()),
                _ => {}
            }
        }
    }
}

/// Turns every tile at random, and again if the board happens to come out solved.
fn scramble(layout: Layout, solution: &[Tile], random: &mut Stream) -> Result<Board, GenerateError> {
    let grid = layout.grid();
    let sides = u128::from(layout.grid().sides());
    let rotations: Vec<[Tile; 8]> = (0..=Tile::full(grid).bits())
        .map(|code| std::array::from_fn(|turns| Tile::new(code).turned(grid, turns as u8)))
        .collect();
    // A tree has an end, which lies rightly at most half the time.
    for _ in 0..128 {
        let mut tiles = solution.to_vec();
        for run in tiles.chunks_mut(16) {
            // The leading digits of a random fraction, in base 4 or 6.
            let mut fraction = random.word();
            for tile in run {
                let scaled = u128::from(fraction) * sides;
                *tile = rotations[usize::from(tile.bits())][(scaled >> 64) as usize % 8];
                fraction = scaled as u64;
            }
        }
        let board = Board::new(layout, tiles)?;
        if board.verify(board.tiles()).is_err() {
            return Ok(board);
        }
    }
    Err(OutOfBudget.into())
}
