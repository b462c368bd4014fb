//! The words of the player. A browser has no Fluent, so each message is formatted beforehand, with `{name}` in
//! place of each argument.

use std::collections::BTreeMap;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Message, PatternElement};
use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{COMPASS, Lattice};

use crate::{Language, Part};

const SQUARE_DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];

fn placeholder(name: &'static str) -> (&'static str, Part) {
    (name, Part::Symbol(format!("{{{name}}}")))
}

/// A placeholder for each argument that an English message uses.
fn placeholders(message: &Message<&'static str>) -> Vec<(&'static str, Part)> {
    let elements = message.value.iter().flat_map(|pattern| &pattern.elements);
    let argument = |element: &PatternElement<&'static str>| match element {
        PatternElement::Placeable {
            expression: Expression::Inline(InlineExpression::VariableReference { id }),
        } => Some(placeholder(id.name)),
        _ => None,
    };
    elements.filter_map(argument).collect()
}

impl Language {
    /// The `page-` messages by their names without that prefix, and the other words that the player needs.
    pub fn page_messages(&self) -> BTreeMap<String, String> {
        let mut messages = BTreeMap::new();
        let mut add =
            |name: &str, id, arguments| messages.insert(name.to_owned(), self.message(id, arguments));
        let english =
            fluent_syntax::parser::parse_runtime(Self::ENGLISH_FTL).unwrap_or_else(|(resource, _)| resource);
        for entry in &english.body {
            if let Entry::Message(message) = entry
                && let Some(name) = message.id.name.strip_prefix("page-")
            {
                add(name, message.id.name, placeholders(message));
            }
        }
        for id in ["locale", "list-and"] {
            add(id, id, Vec::new());
        }
        for side in SQUARE_DIRECTIONS.into_iter().chain(COMPASS) {
            add(&format!("direction-{side}"), "direction", vec![("side", Part::Key(side))]);
        }
        for level in Level::ALL {
            add(&format!("level-{level}"), "level", vec![("level", Part::Key(level.name()))]);
        }
        for (lattice, wraps) in
            Lattice::ALL.iter().flat_map(|lattice| [(lattice, "true"), (lattice, "false")])
        {
            let arguments =
                vec![placeholder("size"), ("grid", Part::Key(lattice.name())), ("wraps", Part::Key(wraps))];
            add(&format!("caption-{}-{wraps}", lattice.record_name()), "caption-pipes", arguments);
        }
        add("caption-one-domino", "caption-pips", vec![("dominoes", Part::Number(1))]);
        add("caption-dominoes", "caption-pips", vec![placeholder("dominoes")]);
        add("level-and-slot", "level-and-slot", vec![placeholder("level"), placeholder("slot")]);
        messages
    }
}
