//! Raw, unique and graded Pipes boards.

mod anneal;
mod density;
mod existence;
mod fix;
mod hill_climb;
mod holes;
mod mix;
mod refine;
mod repair;
mod samplers;
mod scramble;
mod share;
mod steer;
mod targets;
mod tree;
mod walk_state;
mod walls;
mod wilson;
mod window_check;
mod work;

pub use fix::{Fixed, fix};
pub use mix::TileMix;
use pipsmith_puzzles::pipes::{Board, Layout, Tile};
use pipsmith_puzzles::{Entry, Level, Puzzle, counted, named_enum};
use pipsmith_solvers::pipes;
use pipsmith_solvers::{Budget, Grade, Meter, Options, OutOfBudget, Verdict};
pub use samplers::Sampler;
pub use samplers::draws_no_cross;
pub use share::Share;

use self::repair::Repairer;
use self::scramble::scramble;
use self::steer::LevelGoal;
use self::tree::Tree;
use self::work::default_nodes;
use crate::shapes::Shape;
use crate::tile_mask::TileMask;
use crate::{GenerateError, GradeTargets, Stream};

named_enum! {
    /// How a raw board becomes a unique one.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Method {
        /// Change the board where deduction stalls. Works at any size, and shifts the distribution a little.
        #[default]
        Repair = "repair",
        /// Draw again until one is unique. Keeps the sampler's distribution, and is hopeless past 40x40.
        Reject = "reject",
    }
}

/// What kind of board to make.
#[derive(Clone, Debug)]
pub struct Request {
    layout: Layout,
    shape: Option<Shape>,
    sampler: Sampler,
    method: Method,
    unique: bool,
    level: Option<Level>,
    walls: Share,
    holes: Share,
    mix: TileMix,
    density: Option<f64>,
    targets: GradeTargets,
    budget: Budget,
}

/// A board with its tiles in their solved rotations, and its grade if a level was asked for.
type Solved = (Board, Option<Grade>);

impl Request {
    /// A raw `wilson` board.
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            shape: None,
            sampler: Sampler::Wilson,
            method: Method::Repair,
            unique: false,
            level: None,
            walls: Share::default(),
            holes: Share::default(),
            mix: TileMix::default(),
            density: None,
            targets: GradeTargets::default(),
            budget: Budget::default(),
        }
    }

    /// Gives the board the outline of a shape, which is scaled to the layout.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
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

    /// Walls this share of the edges that the solution leaves unused. Unless a level is asked for, the
    /// tiles are those of the same board with no walls.
    #[must_use]
    pub fn walls(self, walls: Share) -> Self {
        Self { walls, ..self }
    }

    /// Makes holes of this share of the cells.
    #[must_use]
    pub fn holes(self, holes: Share) -> Self {
        Self { holes, ..self }
    }

    /// Sets the shares of straights and of tees.
    #[must_use]
    pub fn mix(self, mix: TileMix) -> Self {
        Self { mix, ..self }
    }

    /// Asks for this many moves in each 100 tiles that need the rules of the level. With 0, a board needs them only in
    /// a few places.
    #[must_use]
    pub fn density(self, density: f64) -> Self {
        Self { density: Some(density), ..self }
    }

    /// Asks for a unique board whose grade meets these targets. If no level has been set, a needed rule sets it.
    #[must_use]
    pub fn targets(self, targets: GradeTargets) -> Self {
        Self {
            level: self.level.or(targets.least_level()),
            unique: self.unique || !targets.is_empty(),
            targets,
            ..self
        }
    }

    /// Limits the work for one board.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Whether the board is large enough for the threads of the budget to be used.
    pub fn can_use_threads(&self) -> bool {
        self.layout.area() >= pipes::MIN_CELLS_FOR_THREADS
    }

    /// Fails at once if no board can meet this request.
    pub fn validate(&self) -> Result<(), GenerateError> {
        self.validate_mask(&self.tile_mask()?)
    }

    /// A scrambled board with its solution, and with its grade if a level was asked for.
    pub fn generate(&self, random: &mut Stream) -> Result<Entry, GenerateError> {
        let (solved, grade) = self.solved(&self.tile_mask()?, random)?;
        let mut entry = Entry::from(Puzzle::Pipes(scramble(&solved, random)?, Some(solved.tiles().to_vec())));
        if let Some(grade) = grade {
            grade.copy_to(&mut entry);
        }
        Ok(entry)
    }

    /// The board that [`Request::generate`] makes from the same stream, before it is scrambled.
    pub fn generate_solved(&self, random: &mut Stream) -> Result<Board, GenerateError> {
        Ok(self.solved(&self.tile_mask()?, random)?.0)
    }

    fn tile_mask(&self) -> Result<TileMask, GenerateError> {
        self.shape
            .as_ref()
            .map_or_else(|| Ok(TileMask::usual(self.layout)), |shape| shape.tile_mask(self.layout))
    }

    fn validate_mask(&self, mask: &TileMask) -> Result<(), GenerateError> {
        let impossible = |why: String| Err(GenerateError::Impossible(why));
        let tiles = mask.tile_count();
        if tiles < 2 {
            let least = if self.layout.area() == 1 { "use at least 1x2" } else { "use a larger board" };
            return impossible(format!("a single tile has nothing to join; {least}"));
        }
        if tiles - self.holes.of(tiles) < 2 {
            return impossible(format!(
                "so many holes leave fewer than 2 of the {tiles} tiles; use a smaller share"
            ));
        }
        self.sampler.validate(mask)?;
        self.validate_refinements(mask)?;
        if let Some(level) =
            self.level.filter(|&level| level > Level::Easy && !(mask.is_plain() && self.walls.is_zero()))
        {
            // With at most one unused edge that has no wall, the board has at most one cycle. The edge rule decides
            // every dead end, and then that cycle.
            let unused = mask.unused_edge_count();
            let unwalled = unused - self.walls.of(unused);
            if unwalled <= 1 {
                let (cause, remedy) = if unused <= 1 {
                    ("shape", "a thicker or larger one")
                } else {
                    ("share of walls", "fewer")
                };
                return impossible(format!(
                    "no {level} board exists: this {cause} leaves {} open beyond those that the pipes need, \
                     so every board is easy; use {remedy}",
                    counted(unwalled, "edge")
                ));
            }
        }
        if self.unique { existence::validate_mask(mask) } else { Ok(()) }
    }

    fn solved(&self, mask: &TileMask, random: &mut Stream) -> Result<Solved, GenerateError> {
        self.validate_mask(mask)?;
        let layout = self.layout;
        let is_slow_method =
            self.sampler == Sampler::WilsonExact || (self.method == Method::Reject && layout.area() > 100);
        let meter =
            &mut self.budget.start(default_nodes(layout) + if is_slow_method { 100_000_000 } else { 0 });
        let made = match self.method {
            _ if !self.unique => return Ok((self.walled(&self.draw(mask, random, meter)?, random)?, None)),
            Method::Repair => self.by_repair_and_refinement(mask, random, meter),
            Method::Reject => self.by_rejection(mask, random, meter),
        };
        made.map_err(|error| error.or_advise(|| self.advice(mask)))
    }

    fn advice(&self, mask: &TileMask) -> String {
        let wanted = self.level.map_or("unique", Level::name);
        let is_cramped = !self.walls.is_zero() || !self.holes.is_zero();
        let is_shaped = mask.tile_count() < TileMask::usual(self.layout).tile_count();
        let options = self.refinement_options();
        let change_options = format!("change the {}, or try another size or level", options.join(" or the "));
        let remedy = match (self.method, self.level) {
            (Method::Reject, _) => "use the method repair, or a smaller size",
            _ if !options.is_empty() => &change_options,
            _ if self.budget.timeout().is_some() => "try another size or level",
            (_, Some(_)) if is_cramped => {
                "the level may not exist with so many walls or holes, so try fewer, or a larger board"
            }
            (_, Some(_)) if is_shaped => {
                "the shape may be too thin for that level, so try a larger size, or none, or another level"
            }
            (_, Some(_)) => "the level may not exist at this size, so try a larger board or another level",
            _ => "try another size",
        };
        format!("no {wanted} {} board was found within the budget; {remedy}", self.layout)
    }

    /// Draws a raw tree, with the requested holes and mix of tiles.
    fn draw(&self, mask: &TileMask, random: &mut Stream, meter: &mut Meter) -> Result<Tree, GenerateError> {
        let mut tree = self.draw_with_holes(mask, random, meter)?;
        self.mix.impose(&mut tree, random, meter)?;
        Ok(tree)
    }

    fn draw_with_holes(
        &self,
        mask: &TileMask,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<Tree, GenerateError> {
        let holes = self.holes.of(mask.tile_count());
        if holes == 0 {
            return self.sampler.draw(mask, random, meter);
        }
        let pruned = holes::prune(Sampler::Wilson.draw(mask, random, meter)?, holes, &[], random);
        match self.sampler {
            Sampler::Wilson => Ok(pruned),
            other => other.draw(
                &TileMask::new(self.layout, |cell| pruned.tiles[cell] == Tile::HOLE),
                random,
                meter,
            ),
        }
    }

    fn walled(&self, tree: &Tree, random: &Stream) -> Result<Board, GenerateError> {
        Ok(walls::scatter(tree, self.walls, random)?)
    }

    fn by_repair(
        &self,
        mask: &TileMask,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<Solved, GenerateError> {
        let holes = self.holes.of(mask.tile_count());
        let goal = self.level.map(|level| LevelGoal::new(mask, level, holes, self.walls));
        // Holes that are made last would upset a mix of tiles.
        if let Some(goal) =
            goal.filter(|goal| holes > 0 && goal.level > Level::Easy && self.mix.options().next().is_none())
        {
            loop {
                let whole = Repairer::new(self.sampler.draw(mask, random, meter)?, random, meter);
                if let Some((board, grade)) = whole.steer_then_add_holes(goal, holes)? {
                    return Ok((board, Some(grade)));
                }
            }
        }
        let mut repairer = Repairer::new(self.draw(mask, random, meter)?, random, meter);
        let Some(goal) = goal else {
            repairer.repair(None)?;
            return Ok((self.walled(&repairer.tree, repairer.random)?, None));
        };
        let grade = repairer.steer(goal)?;
        Ok((repairer.board()?, Some(grade)))
    }

    fn by_rejection(
        &self,
        mask: &TileMask,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<Solved, GenerateError> {
        loop {
            let tree = self.draw(mask, random, meter)?;
            let is_graded = self.level.is_some() || !self.targets.is_empty();
            let board = if is_graded {
                self.walled(&tree, random)?
            } else {
                Board::new(self.layout, tree.tiles.clone())?
            };
            let checked = pipes::check(&board, &Options::default().with_budget(meter.share(u64::MAX)));
            meter.charge(16 + checked.effort.nodes + self.layout.area() as u64 / 2)?;
            match (checked.verdict, is_graded) {
                (Verdict::Unique, false) => return Ok((self.walled(&tree, random)?, None)),
                (Verdict::Unique, true) => {
                    let grade = pipes::grade(&board, meter.share(u64::MAX))?;
                    if self.level.is_none_or(|level| grade.level == level)
                        && self.targets.grade_miss(&grade) == 0
                        && self.targets.steps_miss(&Puzzle::Pipes(board.clone(), None), grade.level, meter)?
                            == 0
                    {
                        return Ok((board, Some(grade)));
                    }
                }
                (Verdict::Unknown, _) => return Err(OutOfBudget.into()),
                _ => {}
            }
        }
    }
}
