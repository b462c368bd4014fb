//! A daily puzzle: the same day always gives the same one, as a record for the game and a picture.

use pipsmith::{Format, Level, Limits, Pips};

const SEED: u64 = 2027;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let day: u64 = std::env::args().nth(1).map_or(Ok(0), |day| day.parse())?;
    let week =
        [Level::Easy, Level::Easy, Level::Medium, Level::Medium, Level::Medium, Level::Hard, Level::Hard];
    let puzzle = Pips::recipe().difficulties(week).make_nth(SEED, day, &Limits::default())?;

    println!("{puzzle}");
    std::fs::write("daily.svg", puzzle.write(Format::Svg)?)?;
    std::fs::write("daily.json", puzzle.for_player().write(Format::Json)?)?;
    Ok(())
}
