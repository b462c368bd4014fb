//! The parser of `--format`, and the formats that each command's help lists.

use clap::Arg;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pipsmith::Format;

/// The formats that hold tables.
pub const TABLE_FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Jsonl, Format::Csv];

const TASK_ALIAS: &str = "puzzle-pipes";

/// Accepts every format, so that a command can explain why it cannot write one. The help shows only the formats for
/// which `listed` is true.
pub(super) fn parser(listed: impl Fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let value = |&format: &Format| {
        let aliases = (format == Format::Task).then_some(TASK_ALIAS);
        PossibleValue::new(format.name()).aliases(aliases).hide(!listed(format))
    };
    let values: Vec<PossibleValue> = Format::ALL.iter().map(value).collect();
    PossibleValuesParser::new(values).map(|name| Format::from_name(&name).unwrap_or(Format::Task))
}

/// For clap's `mut_arg`: makes the help of `--format` list only the formats for which `listed` is true.
pub fn list_formats(listed: impl Fn(Format) -> bool) -> impl FnOnce(Arg) -> Arg {
    |format| format.value_parser(parser(listed))
}
