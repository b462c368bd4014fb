//! The flag parser for an enum with fixed names.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pipsmith_puzzles::named::Named;

/// A clap parser that accepts the names and aliases of an enum such as [`Level`](crate::Level), and offers the names
/// in help and completions.
pub fn choice<T: Named>() -> impl TypedValueParser<Value = T> {
    let value = |names: &&[&'static str]| PossibleValue::new(names[0]).aliases(&names[1..]);
    PossibleValuesParser::new(T::NAMES.iter().map(value)).try_map(|name| name.parse::<T>())
}
