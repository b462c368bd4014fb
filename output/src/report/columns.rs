//! The columns worth reading in each kind of table; records have more.
#![allow(missing_docs)]

pub const ENUMERATION: &[&str] = &["size", "wrap", "solutions", "puzzles", "unique", "classes"];
pub const TREE_DIVERGENCE: &[&str] =
    &["sampler", "trees", "kl", "noise_floor", "kl_corrected", "low", "high", "p_value"];
pub const PUZZLE_DIVERGENCE: &[&str] = &[
    "sampler",
    "kl_puzzles",
    "puzzles_corrected",
    "puzzles_low",
    "puzzles_high",
    "kl_reweighted",
    "reweighted_corrected",
    "reweighted_low",
    "reweighted_high",
];
pub const TILE_SHARES: &[&str] = &[
    "sampler",
    "ends",
    "straights",
    "corners",
    "tees",
    "share_margin",
    "share_gap",
    "share_p_value",
    "changed",
];
pub const CROSSES: &[&str] = &["size", "wrap", "tiles", "samples", "no_cross", "share", "low", "high"];
pub const UNIQUENESS: &[&str] = &[
    "size",
    "wrap",
    "samples",
    "unique",
    "unknown",
    "share",
    "low",
    "high",
    "decay_per_cell",
    "decay_low",
    "decay_high",
];
pub const DIFFICULTY: &[&str] = &[
    "size",
    "wrap",
    "rules",
    "samples",
    "p50",
    "p90",
    "p99",
    "censored",
    "wrapped_harder",
    "p_value",
    "easy",
    "medium",
    "hard",
    "expert",
];
pub const EFFORT: &[&str] = &["size", "wrap", "level", "made", "p10", "p50", "p90", "p50_low", "p50_high"];
pub const PASSES: &[&str] = &["pass", "puzzles", "options", "nodes", "milliseconds", "censored", "solutions"];
pub const GAINS: &[&str] = &[
    "pass",
    "compared",
    "typical_options",
    "typical_nodes",
    "typical_milliseconds",
    "gain",
    "gain_low",
    "gain_high",
];
pub const HARDNESS: &[&str] = &["name", "dominoes", "solutions", "exact", "nodes", "censored", "main_nodes"];
pub const TREE: &[&str] =
    &["name", "passes", "options", "items", "nodes", "dead_ends", "solutions", "censored"];
pub const FITS: &[&str] = &[
    "wrap",
    "rules",
    "level",
    "law",
    "rate",
    "low",
    "high",
    "chi_squared",
    "degrees_of_freedom",
    "p_value",
    "best",
];
pub const SAMPLES: &[&str] =
    &["size", "wrap", "index", "rules", "level", "backtracks", "censored", "verdict", "effort"];
pub const PATTERNS: &[&str] = &[
    "pattern",
    "cells",
    "count",
    "per_tile",
    "low",
    "high",
    "share",
    "end_count",
    "straight_count",
    "corner_count",
    "tee_count",
];
pub const TIMES: &[&str] =
    &["predictor", "factor", "low", "high", "r_squared", "wins", "players", "puzzles", "left_out"];
/// These come before a table's own columns, each if the rows differ in it.
pub const FACTORS: &[&str] = &["grid", "walls", "holes", "straights", "tees"];
