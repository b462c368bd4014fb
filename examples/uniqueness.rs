//! A uniqueness study: how often a random Pipes board has one solution, against its size.

use pipsmith::{Kind, Limits, analysis};

fn main() -> Result<(), pipsmith::Error> {
    let study = analysis::uniqueness(Kind::Pipes, &[5, 10, 15, 20]).samples(1000);
    for row in study.run(1, &Limits::default())? {
        let border = if row.wrap == Some(true) { "wrapped" } else { "unwrapped" };
        println!("{0}x{0} {border}: {1:.3} ({2:.3} to {3:.3})", row.size, row.share, row.low, row.high);
    }
    Ok(())
}
