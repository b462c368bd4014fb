//! Writes and parses a recipe's option string, the `options` field of a record. It has a flag for each option that
//! is not at its default, in the order of their declaration. Shards of one run are matched by this text, so the
//! fields of the options structs must never be reordered.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Recipe, RecipeOptions};
use crate::Kind;
use crate::of::Marker;
use crate::options::{from_json, non_default, to_flags};

#[derive(Default, Serialize, Deserialize)]
struct Flags<B> {
    #[serde(flatten)]
    board: B,
    #[serde(flatten)]
    shared: RecipeOptions,
}

/// Reads flags into a JSON object. Returns `None` if a value has no flag before it.
fn parse_flags(text: &str) -> Option<Value> {
    let mut flags = Map::new();
    let mut words = text.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let name = word.strip_prefix("--")?;
        // Only the words of `--text` may start with two hyphens.
        let value = words.next_if(|next| name == "text" || !next.starts_with("--"));
        flags.insert(name.to_owned(), value.map_or(Value::Bool(true), Value::from));
    }
    Some(Value::Object(flags))
}

impl<K: Marker> Recipe<K> {
    pub(super) fn option_string(&self) -> String {
        let shared = self.shared.clone();
        let flags = match self.kind {
            Kind::Pipes => non_default(&Flags { board: self.pipes.canonical(&shared.difficulty), shared }),
            Kind::Pips => non_default(&Flags { board: self.pips.canonical(), shared }),
        };
        to_flags(flags)
    }

    /// The inverse of [`Recipe::option_string`]. If `K` names a kind, `kind` must be that kind.
    pub(super) fn from_option_string(kind: Kind, text: &str) -> Option<Self> {
        let flags = parse_flags(text)?;
        let mut recipe = Self::new(kind);
        match kind {
            Kind::Pipes => Flags { board: recipe.pipes, shared: recipe.shared } = from_json(flags).ok()?,
            Kind::Pips => Flags { board: recipe.pips, shared: recipe.shared } = from_json(flags).ok()?,
        }
        Some(recipe)
    }
}
