//! The flags for fonts, and for the layout of a book.

use std::path::{Path, PathBuf};

use clap::Args;
use pipsmith::write::{Length, Trim};
use pipsmith::{Format, Writer};

use crate::input::{read_bytes, read_text};
use crate::options::integer_in;
use crate::status::Failure;

const DRAWN_FORMATS: [Format; 3] = [Format::Pdf, Format::Png, Format::Svg];

#[derive(Args, Clone, Default)]
pub struct FontArgs {
    /// A font file for the characters that the built-in one lacks, such as Chinese; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    font: Vec<PathBuf>,
}

impl FontArgs {
    pub fn add_to(&self, mut writer: Writer) -> Result<Writer, Failure> {
        require(
            self.font.is_empty() || DRAWN_FORMATS.contains(&writer.format()),
            "--font is for pdf, png and svg",
        )?;
        for path in &self.font {
            writer = writer
                .font(read_bytes(path)?)
                .map_err(|error| Failure::from(error).context(&path.to_string_lossy()))?;
        }
        Ok(writer)
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Books (pdf)")]
pub struct BookArgs {
    /// The paper size: a4, a5, letter, or any size, such as 6x9in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Trim,
    /// The top, bottom and outside margins, such as 0.5in or 12mm [default: 0.5in]
    #[arg(long, value_name = "L")]
    margin: Option<Length>,
    /// The margin at the spine [default: 0.625in, and more in a thick book]
    #[arg(long, value_name = "L")]
    gutter: Option<Length>,
    /// Draw in black lines, without colour; also for png and svg
    #[arg(long)]
    mono: bool,
    /// Group puzzles by kind and level, start each group on a right-hand page, and add a table of contents
    #[arg(long)]
    sections: bool,
    /// The author, for a title page
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// A text file to follow the title page, such as a copyright notice; may be repeated
    #[arg(long, value_name = "FILE")]
    front: Vec<PathBuf>,
    /// The most puzzles on a page [default: as many as fit well]
    #[arg(long, value_name = "N", value_parser = integer_in(1..=24_u8))]
    per_page: Option<u8>,
    /// The most answers on a page; implies --solutions [default: as many as stay legible]
    #[arg(long, value_name = "N", value_parser = integer_in(1..=48_u8))]
    answers_per_page: Option<u8>,
}

impl BookArgs {
    pub fn add_to(&self, writer: Writer) -> Result<Writer, Failure> {
        self.require_format(writer.format())?;
        let mut writer = writer.paper(self.paper).mono(self.mono).sections(self.sections);
        if let Some(margin) = self.margin {
            writer = writer.margin(margin);
        }
        if let Some(gutter) = self.gutter {
            writer = writer.gutter(gutter);
        }
        if let Some(name) = &self.author {
            writer = writer.author(name);
        }
        if let Some(puzzles) = self.per_page {
            writer = writer.per_page(puzzles.into());
        }
        if let Some(answers) = self.answers_per_page {
            writer = writer.answers_per_page(answers.into()).solutions(true);
        }
        for path in &self.front {
            writer = writer.front(front_text(path)?);
        }
        writer.validate_count(0)?;
        Ok(writer)
    }

    /// Fails if a flag does not apply to `format`. `--paper` and `--per-page` are accepted with any format, for
    /// compatibility with released versions.
    fn require_format(&self, format: Format) -> Result<(), Failure> {
        require(!self.mono || DRAWN_FORMATS.contains(&format), "--mono is for pdf, png and svg")?;
        let given = [
            ("--margin", self.margin.is_some()),
            ("--gutter", self.gutter.is_some()),
            ("--sections", self.sections),
            ("--author", self.author.is_some()),
            ("--front", !self.front.is_empty()),
            ("--answers-per-page", self.answers_per_page.is_some()),
        ];
        given.into_iter().try_for_each(|(flag, is_given)| {
            require(!is_given || format == Format::Pdf, &format!("{flag} is for a book; add -o book.pdf"))
        })
    }
}

fn require(condition: bool, message: &str) -> Result<(), Failure> {
    if condition { Ok(()) } else { Err(Failure::Usage(message.to_owned())) }
}

fn front_text(path: &Path) -> Result<String, Failure> {
    let text = read_text(path)?;
    let is_text = !text.contains([char::REPLACEMENT_CHARACTER, '\0']) && !text.starts_with(r"{\rtf");
    let checked = require(is_text, "it is not plain text in UTF-8; save it as that");
    checked.map(|()| text).map_err(|failure| failure.context(&path.to_string_lossy()))
}
