//! The stages that follow a board's level: its density, and then its effort and its rules.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{Board, Tile};
use pipsmith_solvers::Meter;

use super::density::DensityGoal;
use super::repair::Repairer;
use super::steer::LevelGoal;
use super::tree::Tree;
use super::{Method, Request, Share, Solved, targets};
use crate::tile_mask::TileMask;
use crate::{GenerateError, Refusal, Stream, refuse};

/// Every change is judged on the whole board, so the time grows with the square of the area.
const MAX_TILES_STEERED: usize = 10_000;
/// The most boards that are steered towards one density.
const BOARDS_TRIED: usize = 3;
/// The most boards that are steered towards an effort, a rule or short moves. Starting afresh beats more patience.
const RESTARTS: usize = 8;

/// A higher density than this is refused at once. The search may already fail at lower ones.
fn max_density(level: Level) -> f64 {
    match level {
        Level::Medium => 20.0,
        Level::Hard => 15.0,
        _ => 10.0,
    }
}

impl Request {
    /// The given options that steer a board beyond its level.
    pub(super) fn refinement_options(&self) -> Vec<&'static str> {
        let density = self.density.filter(|&density| density > 0.0).map(|_| "density");
        density.into_iter().chain(self.targets.options()).chain(self.mix.options()).collect()
    }

    /// Why no board can have the density, the targets or the mix of this request, if that can be told at once.
    pub fn refusal(&self) -> Option<Refusal> {
        self.validate_refinements(&self.tile_mask().ok()?).err()
    }

    pub(super) fn validate_refinements(&self, mask: &TileMask) -> Result<(), Refusal> {
        let tiles = mask.tile_count() - self.holes.of(mask.tile_count());
        self.mix.validate(mask)?;
        if self.density.is_some_and(|density| !(0.0..).contains(&density)) {
            return refuse(&["density"], "a density is 0 or more");
        }
        targets::validate(&self.targets, tiles, self.level)?;
        let density = self.density.filter(|&density| density > 0.0);
        let steering = density.map(|_| "density").or(self.targets.options().next());
        if let Some(option) = steering.filter(|_| tiles > MAX_TILES_STEERED) {
            return refuse(
                &[option, "size"],
                format!("this is for boards of up to {MAX_TILES_STEERED} tiles"),
            );
        }
        match (density, self.level) {
            (None, _) => Ok(()),
            (_, None) => refuse(&["density"], "give a difficulty too: medium, hard or expert"),
            (_, Some(Level::Easy)) => {
                refuse(&["density", "difficulty"], "a density is for medium, hard and expert")
            }
            _ if self.method == Method::Reject => {
                refuse(&["density", "method"], "only the method repair reaches a density")
            }
            (Some(density), Some(level)) if density > max_density(level) => {
                refuse(&["density", "difficulty"], format!("the most for {level} is {}", max_density(level)))
            }
            _ => Ok(()),
        }
    }

    fn density_goal(&self, mask: &TileMask) -> Option<DensityGoal> {
        // A default density would decide the effort.
        let density = self.density.or(self.targets.effort.as_ref().map(|_| 0.0));
        DensityGoal::new(
            self.level?,
            density,
            mask.tile_count() - self.holes.of(mask.tile_count()),
            self.layout,
        )
    }

    /// A repairer that goes on with a solved board.
    fn resume<'a>(&self, board: Board, random: &'a mut Stream, meter: &'a mut Meter) -> Repairer<'a> {
        let mut tree = Tree::of(self.layout, board.tiles().to_vec());
        self.mix.track(&mut tree);
        Repairer { walls: board.has_walls().then_some(board), ..Repairer::new(tree, random, meter) }
    }

    pub(super) fn by_repair_and_refinement(
        &self,
        mask: &TileMask,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<Solved, GenerateError> {
        let goal = self.density_goal(mask);
        if goal.is_none() && self.targets.is_empty() {
            return self.by_repair(mask, random, meter);
        }
        let required = goal.filter(|goal| goal.is_required);
        let mut last_found = String::new();
        for _ in 0..RESTARTS {
            let board = match goal {
                Some(goal) => self.densest_of_a_few(goal, mask, random, meter)?,
                None => self.by_repair(mask, random, meter)?.0,
            };
            let mut repairer = self.resume(board, random, meter);
            let least_uses = required.map_or(0, |goal| goal.moves as u64);
            let (grade, is_on_target) = repairer.steer_to_targets(&self.targets, self.level, least_uses)?;
            let lost_density = match required.filter(|_| !self.targets.is_empty()) {
                Some(goal) => repairer.moves_at_level(goal.level)? < goal.moves,
                None => false,
            };
            if is_on_target && !lost_density && self.level.is_none_or(|level| level == grade.level) {
                return Ok((repairer.board()?, Some(grade)));
            }
            last_found = match self.targets.effort {
                Some(_) => format!("the last one tried had an effort of {}", grade.effort),
                None => format!("{RESTARTS} were tried"),
            };
        }
        Err(self.not_found(&last_found))
    }

    /// The first board that comes near the goal, or else the nearest. Some boards resist every change.
    fn densest_of_a_few(
        &self,
        goal: DensityGoal,
        mask: &TileMask,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<Board, GenerateError> {
        let mut best = self.dense_board(goal, mask, random, meter)?;
        for _ in 1..BOARDS_TRIED {
            if goal.is_near(best.1) || goal.is_out_of_nodes(meter) {
                break;
            }
            best =
                std::cmp::max_by_key(self.dense_board(goal, mask, random, meter)?, best, |&(_, moves)| moves);
        }
        self.require_density(goal, best.1)?;
        Ok(best.0)
    }

    /// A board that has been steered towards the goal, and its number of moves at the goal's level.
    fn dense_board(
        &self,
        goal: DensityGoal,
        mask: &TileMask,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<(Board, usize), GenerateError> {
        // Walls block swaps, so a board gets them once it is dense.
        let (board, _) = self.clone().walls(Share::default()).by_repair(mask, random, meter)?;
        let mut repairer = self.resume(board, random, meter);
        if !self.walls.is_zero() {
            repairer.add_density(DensityGoal { is_required: false, ..goal })?;
            let outline = TileMask::new(self.layout, |cell| repairer.tree.tiles[cell] == Tile::HOLE);
            repairer.steer(LevelGoal::new(&outline, goal.level, 0, self.walls))?;
        }
        let moves = repairer.add_density(goal)?;
        Ok((repairer.board()?, moves))
    }

    fn require_density(&self, goal: DensityGoal, moves: usize) -> Result<(), GenerateError> {
        if goal.is_required && moves < goal.moves {
            return Err(self
                .not_found(&format!("the nearest had {moves} of the {} {} moves", goal.moves, goal.level)));
        }
        Ok(())
    }

    fn not_found(&self, nearest: &str) -> GenerateError {
        let options = self.refinement_options().join(" or the ");
        GenerateError::Impossible(format!(
            "no such {} board was found; {nearest}. Change the {options}, or try another size or level",
            self.layout
        ))
    }
}
