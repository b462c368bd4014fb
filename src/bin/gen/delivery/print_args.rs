//! Applies the options for fonts and books, and reads the files that they name.

use std::path::Path;

use pipsmith::options::{BookOptions, FontOptions, non_default};
use pipsmith::{Format, Writer};

use crate::input::{read_bytes, read_text};
use crate::status::Failure;

const DRAWN_FORMATS: [Format; 3] = [Format::Pdf, Format::Png, Format::Svg];

pub fn add_fonts(mut writer: Writer, fonts: &FontOptions) -> Result<Writer, Failure> {
    require(
        fonts.font.is_empty() || DRAWN_FORMATS.contains(&writer.format()),
        "--font is for pdf, png and svg",
    )?;
    for path in &fonts.font {
        writer = writer
            .font(read_bytes(path)?)
            .map_err(|error| Failure::from(error).context(&path.to_string_lossy()))?;
    }
    Ok(writer)
}

/// On the command line, each `front`, `back` and `blurb` is the path of its text.
pub fn add_book_options(writer: Writer, book: &BookOptions) -> Result<Writer, Failure> {
    let writer = add_fonts(writer, &book.fonts)?;
    require_format(book, writer.format())?;
    let mut book = book.clone();
    for path in book.front.iter_mut().chain(&mut book.back).chain(&mut book.blurb) {
        *path = plain_text(Path::new(path))?;
    }
    let is_pdf = |path: &Path| Format::of_path(path) == Some(Format::Pdf);
    require(book.cover.as_deref().is_none_or(is_pdf), "--cover writes a pdf; name a file such as cover.pdf")?;
    let writer = writer.book(book);
    writer.validate_count(0)?;
    Ok(writer)
}

/// Fails if an option does not apply to `format`.
fn require_format(book: &BookOptions, format: Format) -> Result<(), Failure> {
    non_default(book).keys().try_for_each(|option| match option.as_str() {
        // Released versions accept these two with any format, and `add_fonts` checks the third.
        "paper" | "per_page" | "font" => Ok(()),
        "mono" => require(DRAWN_FORMATS.contains(&format), "--mono is for pdf, png and svg"),
        _ => require(
            format == Format::Pdf,
            &format!("--{} is for a book; add -o book.pdf", option.replace('_', "-")),
        ),
    })
}

fn require(condition: bool, message: &str) -> Result<(), Failure> {
    if condition { Ok(()) } else { Err(Failure::Usage(message.to_owned())) }
}

fn plain_text(path: &Path) -> Result<String, Failure> {
    let text = read_text(path)?;
    let is_text = !text.contains([char::REPLACEMENT_CHARACTER, '\0']) && !text.starts_with(r"{\rtf");
    let checked = require(
        is_text,
        "it is not plain text in UTF-8; in your editor's Save As, choose plain text and the encoding UTF-8",
    );
    checked.map(|()| text).map_err(|failure| failure.context(&path.to_string_lossy()))
}
