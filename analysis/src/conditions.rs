//! What the rows of a sampled experiment depend on, besides the size and the like that each row has of its own.

use pipsmith_generators::pipes::Sampler;
use pipsmith_puzzles::pipes::Lattice;
use pipsmith_solvers::Budget;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

/// The conditions of one run. With these, a row can be made again, and told from another run's in one table.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Conditions {
    /// The lattice, or `None` for Pips.
    pub grid: Option<Lattice>,
    /// The sampler of the boards, or `None` where there is no choice of one.
    pub sampler: Option<Sampler>,
    /// The seed, in decimal, because JSON numbers are not safe past 2^53.
    pub seed: String,
    /// The generator version within which the seed holds.
    pub generator: String,
    /// The most nodes for one sample, if a number was set.
    pub budget: Option<u64>,
    /// The most seconds for one sample, if they were limited. Shards do not record it.
    pub timeout: Option<f64>,
}

impl Conditions {
    pub(crate) fn new(sampler: Option<Sampler>, seed: String, budget: &Budget) -> Self {
        Self {
            grid: None,
            sampler,
            seed,
            generator: pipsmith_generators::VERSION.to_owned(),
            // A timeout alone lifts the limit on nodes, by making it the largest number.
            budget: budget.node_limit().filter(|&nodes| nodes != u64::MAX),
            timeout: budget.timeout().map(|timeout| timeout.as_secs_f64()),
        }
    }

    /// The fields of a row, and then each condition that the row has no field for.
    pub fn added_to(&self, row: &impl Serialize) -> Map<String, Value> {
        let mut fields = fields_of(row);
        for (name, value) in fields_of(self) {
            fields.entry(name).or_insert(value);
        }
        fields
    }
}

fn fields_of(row: &impl Serialize) -> Map<String, Value> {
    if let Ok(Value::Object(fields)) = serde_json::to_value(row) { fields } else { Map::new() }
}
