//! A game's check of what its player has done, given as JSON or drawn.

use pipsmith::{Answer, Limits, Pipes, Standing};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board: Pipes = "3x2:6ah1ca8".parse()?;
    let limits = Limits::default().budget(100_000);
    let answers: [Answer; 3] = [
        serde_json::from_str("[9, 5, null, null, null, null]")?,
        serde_json::from_str("[9, 10, 4, null, null, null]")?,
        "┌─╴\n└─╴".into(),
    ];
    for answer in &answers {
        let judged = board.verify(answer, &limits);
        match judged.result {
            Standing::Solved => println!("Solved!"),
            Standing::Unfinished => println!("{:.0}% done.", 100.0 * judged.progress),
            Standing::Wrong => judged.cells.iter().for_each(|cell| println!("Look again at {cell}.")),
            _ => println!("Not judged: {}", judged.reason.unwrap_or_default()),
        }
    }
    Ok(())
}
