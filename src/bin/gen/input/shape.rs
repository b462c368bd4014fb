//! Loads the shape that `--shape` names.

use std::path::Path;

use clap::Arg;
use clap::builder::{PathBufValueParser, TypedValueParser};
use pipsmith::Shape;

use super::read_text;
use crate::status::Failure;

/// Whether the value is itself a one-line drawing such as `<.##/###>`, as in a record's option string.
fn is_inline_drawing(value: &Path) -> bool {
    value.to_str().is_some_and(|text| text.starts_with('<') && text.ends_with('>')) && !value.exists()
}

/// Parses the drawing in a file, or in the value itself.
fn parse_drawing(value: &Path) -> Result<Shape, Failure> {
    let text =
        if is_inline_drawing(value) { value.to_string_lossy().into_owned() } else { read_text(value)? };
    if text.contains('\0') {
        return Err(Failure::Usage("a shape is a text file, with # for a cell".into()));
    }
    text.parse().map_err(|error: pipsmith::Error| Failure::Usage(error.to_string()))
}

/// Loads a drawing or a built-in figure. A file takes precedence over a figure of the same name.
fn load_shape(value: &Path) -> Result<Shape, Failure> {
    let name = value.to_string_lossy();
    match Shape::named(&name) {
        Ok(figure) if !value.is_file() => Ok(figure),
        _ if value.exists() || name == "-" || is_inline_drawing(value) => parse_drawing(value),
        _ => Err(Failure::Usage(format!(
            "there is no such file, and the figures are {}",
            Shape::names().join(", ")
        ))),
    }
}

/// For clap's `mut_arg`: on the command line, a drawing is given as a file.
pub fn shape_from_file(shape: Arg) -> Arg {
    let figures = Shape::names().join(", ");
    shape
        .value_name("FILE|NAME")
        .value_parser(PathBufValueParser::new().try_map(|value| load_shape(&value)))
        .help(format!("Give the board the outline typed in a file, with # for a cell, or one of: {figures}"))
}
