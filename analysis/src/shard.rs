//! Splitting a run into shards that can run on separate machines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of N equal parts of a run: part K, from 1, takes the indices K - 1, K - 1 + N, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    part: u64,
    parts: u64,
}

/// Why shards do not make up one run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    /// Nothing was given.
    #[error("there are no shards to merge")]
    Empty,
    /// A shard is missing.
    #[error("shard {0} is missing")]
    Missing(Shard),
    /// A shard was given twice.
    #[error("shard {0} is repeated")]
    Repeated(Shard),
    /// Seeds, options or versions differ.
    #[error("the shards are from different runs: their seeds, options or versions differ")]
    DifferentRuns,
    /// A shard does not hold the samples that it should.
    #[error("shard {0} is damaged: it does not hold all its samples")]
    Damaged(Shard),
}

impl Shard {
    /// The whole of a run.
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    /// The number of shards, N. It is also the stride between this shard's indices.
    pub fn parts(self) -> u64 {
        self.parts
    }

    /// How many of the indices below `count` belong to this shard.
    pub fn len(self, count: u64) -> u64 {
        count.saturating_sub(self.part - 1).div_ceil(self.parts)
    }

    /// This shard's `nth` index.
    pub fn index(self, nth: u64) -> u64 {
        nth * self.parts + (self.part - 1)
    }

    /// Whether an index belongs to this shard.
    pub fn holds(self, index: u64) -> bool {
        index % self.parts == self.part - 1
    }

    /// Fails unless `shards` holds each of the N parts of one run exactly once.
    pub(crate) fn require_all(mut shards: Vec<Self>) -> Result<(), MergeError> {
        shards.sort_unstable();
        let parts = shards.first().ok_or(MergeError::Empty)?.parts;
        if shards.iter().any(|shard| shard.parts != parts) {
            return Err(MergeError::DifferentRuns);
        }
        if let Some(pair) = shards.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(MergeError::Repeated(pair[0]));
        }
        let absent =
            (1..=parts).map(|part| Self { part, parts }).find(|shard| shards.binary_search(shard).is_err());
        absent.map_or(Ok(()), |shard| Err(MergeError::Missing(shard)))
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(k, n)| Some(Self { part: k.parse().ok()?, parts: n.parse().ok()? }));
        shard.filter(|shard| (1..=shard.parts).contains(&shard.part)).ok_or("write K/N, with K from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
