//! How well effort and level predict the times of players, from the `results.csv` files of the playable page.

use std::collections::{BTreeMap, BTreeSet};

use pipsmith_puzzles::named_enum;
use schemars::JsonSchema;
use serde::Serialize;

use crate::AnalysisError;
use crate::regression::{dot, project_out};
use crate::results_file::{self, ResultRow, Win};
use crate::statistics::{Estimate, rounded, t_critical_value};

named_enum! {
    /// What a player's time is predicted from.
    pub enum Predictor {
        /// The logarithm of the effort. The factor is for a doubling.
        Effort = "effort",
        /// The level. The factor is for one step up.
        Level = "level",
        /// The level, among puzzles of equal effort.
        LevelGivenEffort = "level-given-effort",
    }
}

/// How well one predictor explains the differences among a player's own times. The estimates are `None` if there are
/// too few wins, or the predictor does not vary.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TimesRow {
    /// The predictor.
    pub predictor: Predictor,
    /// What the time is multiplied by when the effort doubles, or the level rises by one.
    pub factor: Option<f64>,
    /// The low end of the 95% interval of `factor`. It allows for several players meeting the same puzzle.
    pub low: Option<f64>,
    /// The high end of the 95% interval of `factor`.
    pub high: Option<f64>,
    /// The share of the variance of the log times that the predictor explains, once each player's pace is taken out.
    /// For `level-given-effort` it is the share of what effort leaves.
    pub r_squared: Option<f64>,
    /// The wins that were used.
    pub wins: usize,
    /// The players who made them.
    pub players: usize,
    /// The different puzzles among them.
    pub puzzles: usize,
    /// The rows that were not used: those with a hint, no time or no grade, repeats, and a player's only win.
    pub left_out: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Player {
    /// The one player of the nth file.
    OfFile(usize),
    Named(String),
}

/// The wins of several players.
#[derive(Clone, Debug, Default)]
pub struct SolveTimes {
    /// Each player's wins, by puzzle.
    players: BTreeMap<Player, BTreeMap<String, Win>>,
    /// The text of each file, so that one that is given twice counts once.
    files: BTreeSet<String>,
    rows_read: usize,
}

impl SolveTimes {
    /// The fewest different puzzles that give an estimate.
    pub const MIN_PUZZLES: usize = 10;
    /// The fewest wins that give an estimate, besides each player's first, which only sets that player's pace.
    pub const MIN_WINS: usize = 20;

    /// Adds the text of a results file. It is one player's, unless it has a column `player`.
    pub fn add_file(&mut self, text: &str) -> Result<(), AnalysisError> {
        if !self.files.insert(text.to_owned()) {
            return Ok(());
        }
        for ResultRow { number, player, id, win } in
            results_file::read(text).map_err(AnalysisError::Refused)?
        {
            self.rows_read += 1;
            let Some(win) = win else { continue };
            let wins = self
                .players
                .entry(player.map_or(Player::OfFile(self.files.len()), Player::Named))
                .or_default();
            if *wins.entry(id).or_insert(win) != win {
                return Err(AnalysisError::Refused(format!(
                    "row {number}: one player has two times for this puzzle; if the file holds several players, add a column player"
                )));
            }
        }
        Ok(())
    }

    fn usable_players(&self) -> impl Iterator<Item = &BTreeMap<String, Win>> {
        self.players.values().filter(|wins| wins.len() > 1)
    }

    /// Whether there are enough wins, on enough puzzles, for an estimate.
    pub fn is_enough(&self) -> bool {
        let puzzles: BTreeSet<&String> = self.usable_players().flat_map(BTreeMap::keys).collect();
        puzzles.len() >= Self::MIN_PUZZLES
            && self.usable_players().map(|wins| wins.len() - 1).sum::<usize>() >= Self::MIN_WINS
    }

    /// A value for each usable win, less its mean over that player's wins.
    fn within_players(&self, value: fn(&Win) -> f64) -> Vec<f64> {
        let centred = |wins: &BTreeMap<String, Win>| {
            let mean = wins.values().map(value).sum::<f64>() / wins.len() as f64;
            Vec::from_iter(wins.values().map(|win| value(win) - mean))
        };
        self.usable_players().flat_map(centred).collect()
    }

    /// A row for each predictor, from a regression of the log seconds with a constant for each player.
    pub fn rows(&self) -> Vec<TimesRow> {
        let ids: Vec<&String> = self.usable_players().flat_map(BTreeMap::keys).collect();
        let (players, puzzles) = (self.usable_players().count(), BTreeSet::from_iter(&ids).len());
        let is_enough = self.is_enough();
        let doublings = self.within_players(|win| win.effort.log2());
        let row = |&predictor: &Predictor| {
            let mut times = self.within_players(|win| win.seconds.ln());
            let mut values = match predictor {
                Predictor::Effort => doublings.clone(),
                _ => self.within_players(|win| f64::from(win.level as u8)),
            };
            if predictor == Predictor::LevelGivenEffort && varies(&doublings) {
                project_out(&mut times, &doublings);
                project_out(&mut values, &doublings);
            }
            let fit = regress(times, &values, &ids).filter(|_| is_enough);
            TimesRow {
                predictor,
                factor: fit.map(|(factor, _)| factor.value),
                low: fit.map(|(factor, _)| factor.low),
                high: fit.map(|(factor, _)| factor.high),
                r_squared: fit.map(|(_, r_squared)| r_squared),
                wins: ids.len(),
                players,
                puzzles,
                left_out: self.rows_read - ids.len(),
            }
        };
        Predictor::ALL.iter().map(row).collect()
    }

    /// Each usable win, with its seconds as a player of average pace would have taken them.
    pub fn wins_at_average_pace(&self) -> Vec<Win> {
        let wins: Vec<Win> = self.usable_players().flat_map(BTreeMap::values).copied().collect();
        let mean = |value: fn(&Win) -> f64| wins.iter().map(value).sum::<f64>() / wins.len() as f64;
        let (mean_time, mean_doublings) = (mean(|win| win.seconds.ln()), mean(|win| win.effort.log2()));
        let doublings = self.within_players(|win| win.effort.log2());
        let mut residuals = self.within_players(|win| win.seconds.ln());
        let slope = if varies(&doublings) { project_out(&mut residuals, &doublings) } else { 0.0 };
        let adjusted = |(win, residual): (&Win, f64)| Win {
            seconds: (mean_time + slope * (win.effort.log2() - mean_doublings) + residual).exp(),
            ..*win
        };
        wins.iter().zip(residuals).map(adjusted).collect()
    }
}

/// Whether centred values differ by more than rounding.
fn varies(values: &[f64]) -> bool {
    dot(values, values) > 1e-9
}

/// The factor for one unit of a predictor, and the share of the variance that it explains. A puzzle that is unusually
/// slow is so for every player, so the standard error is clustered by puzzle.
fn regress(mut residuals: Vec<f64>, predictor: &[f64], puzzle_ids: &[&String]) -> Option<(Estimate, f64)> {
    if !varies(predictor) || !varies(&residuals) {
        return None;
    }
    let variance = dot(&residuals, &residuals);
    let slope = project_out(&mut residuals, predictor);
    let mut scores: BTreeMap<&String, f64> = BTreeMap::new();
    for ((&id, value), residual) in puzzle_ids.iter().zip(predictor).zip(&residuals) {
        *scores.entry(id).or_default() += value * residual;
    }
    let puzzles = scores.len() as f64;
    // Fitting shrinks the residuals of few puzzles, which this factor undoes.
    let correction = puzzles / (puzzles - 3.0).max(1.0);
    let error = (correction * scores.values().map(|score| score * score).sum::<f64>()).sqrt()
        / dot(predictor, predictor);
    let factor = Estimate::back_transformed(f64::exp, slope, t_critical_value(scores.len() as u64)? * error);
    Some((factor, rounded(1.0 - dot(&residuals, &residuals) / variance)))
}

#[cfg(test)]
mod tests {
    use pipsmith_puzzles::Level;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Twice the effort takes 1.6 times as long, and level adds nothing. The faster players choose the harder puzzles, so
    /// a fit that ignored pace would find that effort saves time.
    fn simulate(seed: u64) -> Vec<TimesRow> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let puzzles: Vec<(f64, f64)> =
            (0..60).map(|nth| (20.0 * 1.07_f64.powi(nth), random.random_range(-0.4..0.4))).collect();
        let mut times = SolveTimes::default();
        for player in 0..6 {
            let mut file =
                "id,level,effort,seconds,hints,mistakes\r\nhinted,easy,30,1,2,0\r\nungraded,,,50,0,0\r\n"
                    .to_owned();
            for (nth, &(effort, quirk)) in puzzles.iter().enumerate().skip(6 * player).take(30) {
                let pace = 3_f64.powi(-(player as i32));
                let seconds = 99.0
                    * pace
                    * 1.6_f64.powf(f64::log2(effort))
                    * f64::exp(quirk + random.random_range(-0.3..0.3));
                file += &format!("p{nth},{},{effort},{seconds},0,0\r\n", Level::ALL[nth / 15]);
            }
            times.add_file(&file).unwrap();
        }
        times.rows()
    }

    #[test]
    fn intervals_cover_the_true_factors_whatever_the_pace_of_each_player() {
        let runs: Vec<Vec<TimesRow>> = (0..400).map(simulate).collect();
        for (nth, truth) in [(0, 1.6), (2, 1.0)] {
            let covered =
                runs.iter().filter(|rows| (rows[nth].low..=rows[nth].high).contains(&Some(truth))).count();
            assert!((368..=396).contains(&covered), "{truth}: {covered} of 400");
        }
        let [effort, level, _] = &runs[0][..] else { panic!() };
        assert!(effort.r_squared > level.r_squared && level.r_squared > Some(0.3));
        assert_eq!([effort.wins, effort.players, effort.puzzles, effort.left_out], [180, 6, 60, 12]);
    }

    #[test]
    fn too_few_wins_give_no_estimate() {
        let mut times = SolveTimes::default();
        times.add_file("id,level,effort,seconds\na,easy,10,20\nb,hard,90,200\nc,hard,95,190\n").unwrap();
        assert!(times.rows().iter().all(|row| row.factor.is_none() && row.wins == 3));
        assert!(times.add_file("id,level,effort\n").unwrap_err().to_string().contains("no column seconds"));
    }
}
