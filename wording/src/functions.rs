//! Lists as Fluent values, and the functions that a catalogue can call on them.

use std::borrow::Cow;

use fluent_bundle::types::FluentType;
use fluent_bundle::{FluentArgs, FluentValue};

/// The items of a list, each already in words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Items(pub Vec<String>);

impl FluentType for Items {
    fn duplicate(&self) -> Box<dyn FluentType + Send> {
        Box::new(self.clone())
    }

    fn as_string(&self, _: &intl_memoizer::IntlLangMemoizer) -> Cow<'static, str> {
        self.0.join(", ").into()
    }

    fn as_string_threadsafe(&self, _: &intl_memoizer::concurrent::IntlLangMemoizer) -> Cow<'static, str> {
        self.0.join(", ").into()
    }
}

fn items<'a>(positional: &'a [FluentValue]) -> &'a [String] {
    match positional.first() {
        Some(FluentValue::Custom(list)) => {
            list.as_any().downcast_ref::<Items>().map_or(&[], |items| &items.0)
        }
        _ => &[],
    }
}

fn named<'a>(arguments: &'a FluentArgs, name: &'a str) -> &'a str {
    if let Some(FluentValue::String(text)) = arguments.get(name) { text } else { "" }
}

/// `AND($list)` and `OR($list)`: `a, b and c`. The arguments `before` and `after` are added to each item, and
/// `word` replaces the conjunction.
pub(crate) fn list<'a>(
    conjunction: &str,
    positional: &[FluentValue<'a>],
    arguments: &FluentArgs,
) -> FluentValue<'a> {
    let (before, after) = (named(arguments, "before"), named(arguments, "after"));
    let conjunction = Some(named(arguments, "word")).filter(|word| !word.is_empty()).unwrap_or(conjunction);
    let items = items(positional);
    let mut text = String::new();
    for (nth, item) in items.iter().enumerate() {
        match nth {
            0 => {}
            _ if nth + 1 < items.len() => text += ", ",
            _ => text.extend([" ", conjunction, " "]),
        }
        text.extend([before, item, after]);
    }
    text.into()
}

/// `JOIN($list, with: "; ")`
pub(crate) fn join<'a>(positional: &[FluentValue<'a>], arguments: &FluentArgs) -> FluentValue<'a> {
    items(positional).join(named(arguments, "with")).into()
}

/// `COUNT($list)`
pub(crate) fn count<'a>(positional: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    items(positional).len().into()
}

/// `FIRST($list)`, as a number if it is one.
pub(crate) fn first<'a>(positional: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    let first = items(positional).first().cloned().unwrap_or_default();
    first.parse::<i64>().map_or_else(|_| first.into(), FluentValue::from)
}
