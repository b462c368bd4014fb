//! `gen prove`: writes a proof of uniqueness for each unique puzzle.

use std::path::PathBuf;

use clap::Args;
use pipsmith::write::Piece;
use pipsmith::{ErrorKind, Limits};
use pipsmith_puzzles::{counted, printable};

use super::batch::{Batch, Outcome};
use super::grade::ungraded_reason;
use crate::console::Console;
use crate::delivery::{OutputArgs, Sink, save_in_folder};
use crate::input::{InputArgs, NamedPuzzle};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Write a proof that each puzzle is unique, which tools/check_proof.py checks without trusting gen
#[derive(Args)]
#[command(after_help = "Examples:
  gen prove 3x2:6ah1ca8 -o proofs/
  gen pips --difficulty hard --count 3 --format jsonl | gen prove - -o proofs/")]
pub struct Prove {
    #[command(flatten)]
    input: InputArgs,
    /// The folder to write into. Each puzzle gets DIR/ID/ with puzzle.json, formula.cnf and proof.drup
    #[arg(long, short, value_name = "DIR", default_value = "proofs")]
    output: PathBuf,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Prove {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let sink = Sink::for_table(&OutputArgs::default(), console)?;
        let mut batch = Batch::new(&self.input, sink, self.budget.limits(), console);
        batch.run(|named, limits| self.prove(named, limits), drop)?;
        batch.finish()
    }

    fn prove(&self, named: &NamedPuzzle, limits: &Limits) -> Result<Outcome, Failure> {
        let line = |text: String| Piece::line(format!("{}: {text}", printable(&named.name)));
        let proof = match named.puzzle.prove(limits) {
            Ok(proof) => proof,
            Err(error) => {
                let status = match error.kind() {
                    ErrorKind::Ambiguous | ErrorKind::Unsolvable => Status::NotUnique,
                    ErrorKind::OutOfBudget => Status::Unfinished,
                    _ => return Err(error.into()),
                };
                let reason = ungraded_reason(named, &error, self.budget, limits);
                return Ok(Outcome { status, ..Outcome::new([line(format!("no proof: {reason}"))], ()) });
            }
        };
        let folder = self.output.join(named.puzzle.id());
        save_in_folder(&folder, proof.files())?;
        let sizes = [(proof.variables, "variable"), (proof.clauses, "clause"), (proof.lemmas, "lemma")];
        let sizes = sizes.map(|(count, noun)| counted(count, noun)).join(", ");
        Ok(Outcome::new([line(format!("proved in {} ({sizes})", folder.display()))], ()))
    }
}
