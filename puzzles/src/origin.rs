//! The seed and options needed to generate a puzzle again.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// How a puzzle was made. It serialises as these fields of a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// The seed of the whole run.
    #[serde(serialize_with = "to_digits", deserialize_with = "from_digits")]
    pub seed: u64,
    /// The puzzle's number in the run, from 0.
    pub index: u64,
    /// The generator version. A seed gives the same puzzle only within one version.
    pub generator: String,
    /// The options of the run, as flags of `gen`.
    pub options: String,
    /// In a distinct run, how many draws for this index were repeats.
    pub redraw: Option<u64>,
}

impl Origin {
    /// Puzzle `index` of a run.
    pub fn new(seed: u64, index: u64, generator: impl Into<String>, options: impl Into<String>) -> Self {
        Self { seed, index, generator: generator.into(), options: options.into(), redraw: None }
    }
}

/// Writes a seed as a string, since JSON numbers lose precision past 2^53.
fn to_digits<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

fn from_digits<'de, D: Deserializer<'de>>(source: D) -> Result<u64, D::Error> {
    String::deserialize(source)?.parse().map_err(de::Error::custom)
}
