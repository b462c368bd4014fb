//! The parser of `--format`, and the formats that each command's help lists.

use clap::Arg;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pipsmith::Format;
use pipsmith_puzzles::named::Named;

/// The formats that hold tables.
pub const TABLE_FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Jsonl, Format::Csv];
/// The formats of tables, and those of charts.
pub const ANALYSIS_FORMATS: &[Format] =
    &[Format::Text, Format::Json, Format::Jsonl, Format::Csv, Format::Svg, Format::Pdf, Format::Html];

/// Accepts every format, so that a command can explain why it cannot write one. The help shows only the formats for
/// which `listed` is true.
pub(super) fn parser(listed: impl Fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let value = |(&format, names): (&Format, &&[&'static str])| {
        PossibleValue::new(format.name()).aliases(&names[1..]).hide(!listed(format))
    };
    let values: Vec<PossibleValue> = Format::ALL.iter().zip(Format::NAMES).map(value).collect();
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Format>())
}

/// For clap's `mut_arg`: makes the help of `--format` list only the formats for which `listed` is true.
pub fn list_formats(listed: impl Fn(Format) -> bool) -> impl FnOnce(Arg) -> Arg {
    |format| format.value_parser(parser(listed))
}
