//! Players' times against effort and level.

use pipsmith_analysis::{Predictor, TimesRow, Win};
use pipsmith_puzzles::Level;

use super::{count, sentences};
use crate::report::Experiment;
use crate::report::chart::{Axis, Chart, ChartType, Point, Scale, Series};
use crate::report::estimate::{Estimate, Unit, count_noun, format_number};
use crate::report::page::{Answer, Section};
use crate::report::table::TableLayout;

/// More dots than about this would hide each other, so only every nth is drawn.
const MAX_DOTS: usize = 2000;

const TABLE: TableLayout<TimesRow> = TableLayout {
    title: "what predicts a player's time",
    label: |row| step(row.predictor).to_owned(),
    columns: &[
        ("multiplies the time by", |row| Some(factor(row)?.to_string())),
        ("variance explained", |row| Some(Unit::Percent.write(row.r_squared?))),
        ("wins", |row| count(row.wins)),
        ("players", |row| count(row.players)),
        ("puzzles", |row| count(row.puzzles)),
    ],
    dash_means: "that the predictor does not vary",
};

fn step(predictor: Predictor) -> &'static str {
    match predictor {
        Predictor::Effort => "Twice the effort",
        Predictor::Level => "One level more",
        Predictor::LevelGivenEffort => "One level more at equal effort",
    }
}

fn factor(row: &TimesRow) -> Option<Estimate> {
    Estimate::from_optional([row.factor, row.low, row.high])
}

pub(super) fn section((experiment, wins): &(Experiment<TimesRow>, Vec<Win>)) -> Section {
    let describe = |row: &TimesRow| {
        let explained = Unit::Percent.write(row.r_squared?);
        Some(format!(
            "{} multiplies the time by {}, and explains {explained} of the variance.",
            step(row.predictor),
            factor(row)?
        ))
    };
    let counted = experiment.rows.first().map(|row| {
        format!(
            "This is from {} by {} on {}.",
            count_noun(row.wins as u64, "win"),
            count_noun(row.players as u64, "player"),
            count_noun(row.puzzles as u64, "puzzle")
        )
    });
    let detail = sentences(experiment.rows.iter().map(describe).chain([counted]));
    let finding = |row: &TimesRow| {
        Some(format!("{} takes {} times as long", step(row.predictor), factor(row)?.in_words()))
    };
    let headline =
        experiment.rows.iter().find_map(finding).unwrap_or("These wins give no estimate".to_owned());

    let dot = |win: &Win| Point {
        place: win.effort,
        name: format!("effort {}", format_number(win.effort)),
        estimate: Estimate::exact(win.seconds),
    };
    let drawn = wins.iter().step_by(wins.len().div_ceil(MAX_DOTS).max(1));
    let series = Level::ALL
        .iter()
        .map(|&level| Series::new(level.name(), drawn.clone().filter(|win| win.level == level).map(dot)));
    let chart = Chart::new(
        ChartType::Scatter(Axis::new("effort", Scale::Log)),
        Axis::new("seconds at average pace", Scale::Log),
        series,
    )
    .by_level();
    let figure =
        experiment.figure("", headline.clone(), format!("Each dot is a win with no hint. {detail}"), chart);
    let method = include_str!("../../../templates/report/times.html");
    Section::new(
        "Do effort and level predict players' times?",
        method,
        Some(Answer { headline, detail }),
        vec![figure],
        TABLE.tables([experiment]),
    )
}
