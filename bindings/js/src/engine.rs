//! The bridge in WebAssembly. Puzzles cross as text. Only a game is kept, which the garbage collector frees.

use pipsmith::Puzzle;
use pipsmith_bridge::{Failure, NameStyle, Request};
use wasm_bindgen::prelude::wasm_bindgen;

fn run_job(job: &str, options: &str, packed: &[String], input: &[u8]) -> Result<Vec<String>, Failure> {
    let puzzles = packed.iter().map(|text| Puzzle::unpack(text)).collect::<Result<Vec<_>, _>>()?;
    let reply = Request { job, options, puzzles: &puzzles, input, cancel: None }.run()?;
    let file = String::from_utf8_lossy(&reply.file).into_owned();
    Ok([reply.data, file].into_iter().chain(reply.puzzles.into_iter().map(|puzzle| puzzle.pack())).collect())
}

/// Returns a job's data, its file, and then its puzzles. Throws a failure as JSON.
#[wasm_bindgen]
pub fn run(job: &str, options: &str, packed: Vec<String>, input: &str) -> Result<Vec<String>, String> {
    run_job(job, options, &packed, input.as_bytes()).map_err(|failure| failure.to_json(NameStyle::Camel))
}

/// A puzzle's game and geometry.
#[wasm_bindgen]
pub struct Session(pipsmith_bridge::Session);

#[wasm_bindgen]
impl Session {
    /// Starts from an answer, which is JSON. Throws a failure as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(packed: &str, answer: &str) -> Result<Self, String> {
        let start = || pipsmith_bridge::Session::new(&Puzzle::unpack(packed)?, answer);
        start().map(Self).map_err(|failure| failure.to_json(NameStyle::Camel))
    }

    /// Calls a method with JSON, and returns JSON. Throws a failure as JSON.
    pub fn call(&mut self, method: &str, argument: &str) -> Result<String, String> {
        self.0.call(method, argument).map_err(|failure| failure.to_json(NameStyle::Camel))
    }
}
