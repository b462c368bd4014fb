//! The options of a book.

use std::path::PathBuf;

use pipsmith_output::booklet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Length, Stock, Trim, Writer};
use crate::Error;
use crate::error::IntoError;
use crate::options::{OneOrMany, Whole, one_or_many};

const MAX_PER_PAGE: u64 = 24;
const MAX_ANSWERS_PER_PAGE: u64 = 48;
/// The limit in bytes on one text of the user's: about sixty pages.
const MAX_TEXT_BYTES: usize = 200_000;

/// The option that sets the size of a page.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct PaperOptions {
    /// The paper size of a pdf: a4, which is the default, a5, letter, or any size, such as 6x9in or 148x210mm.
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE"))]
    pub paper: Option<Trim>,
}

/// The option that adds fonts. The library reads no files, so the caller passes each to [`Writer::font`].
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct FontOptions {
    /// A font file to set the text in. Give its bold as another. Further ones supply missing characters, such as Chinese.
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<String>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub font: Vec<PathBuf>,
}

/// The options of a book.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct BookOptions {
    /// The size of a page.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub paper: PaperOptions,
    /// The top, bottom and outside margins, such as 12mm. The default is 0.5in.
    #[cfg_attr(feature = "cli", arg(long, value_name = "L"))]
    pub margin: Option<Length>,
    /// The margin at the spine. The default is 0.625in, and more in a thick book.
    #[cfg_attr(feature = "cli", arg(long, value_name = "L"))]
    pub gutter: Option<Length>,
    /// Draw in black lines, without colour. This is also for png and svg.
    #[cfg_attr(feature = "cli", arg(long))]
    pub mono: bool,
    /// Group puzzles by kind and level, start each group on a right-hand page, and add a table of contents.
    #[cfg_attr(feature = "cli", arg(long))]
    pub sections: bool,
    /// The author, for a title page.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub author: Option<String>,
    /// Text to follow the title page, such as a copyright notice. There may be several, and each starts a page.
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<String>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub front: Vec<String>,
    /// Text to follow the answers, such as a note on the author. There may be several, and each starts a page.
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<String>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub back: Vec<String>,
    /// Leave out the solving tips, which follow the rules in a book with a title page.
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_tips: bool,
    /// Make the file for a print service: no bookmarks or metadata, and an even number of pages.
    #[cfg_attr(feature = "cli", arg(long))]
    pub print: bool,
    /// Also write the paperback's wrap-around cover to this pdf file.
    #[schemars(with = "Option<String>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub cover: Option<PathBuf>,
    /// Text for the back of the cover. The default says what the book holds.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", requires = "cover"))]
    pub blurb: Option<String>,
    /// The paper of the pages, which sets the width of the spine. The default is white.
    #[cfg_attr(feature = "cli", arg(long, value_name = "PAPER", ignore_case = true, value_parser = crate::options::choice::<Stock>()))]
    pub stock: Option<Stock>,
    /// The most puzzles on a page. The default is as many as fit well.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub per_page: Option<Whole<1, MAX_PER_PAGE>>,
    /// The most answers on a page, which implies solutions. The default is as many as stay legible.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub answers_per_page: Option<Whole<1, MAX_ANSWERS_PER_PAGE>>,
    /// Further fonts.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub fonts: FontOptions,
}

impl Writer {
    /// Sets all the options of a book, except its fonts. The library writes no files, so the caller saves
    /// [`Written::cover`](super::Written::cover).
    pub fn book(mut self, options: BookOptions) -> Self {
        self.options.solutions |= options.answers_per_page.is_some();
        self.base_view.mono = options.mono;
        Self { makes_cover: options.cover.is_some(), book: options, ..self }
    }

    /// Sets the page size of a booklet: a [`Paper`](super::Paper), or any [`Trim`].
    pub fn paper(mut self, paper: impl Into<Trim>) -> Self {
        self.book.paper.paper = Some(paper.into());
        self
    }

    /// Sets the most puzzles on a page of a booklet, from 1 to 24. The default is as many as fit well.
    pub fn per_page(mut self, puzzles: usize) -> Self {
        self.book.per_page = Some(Whole(puzzles as u64));
        self
    }

    /// Sets the most answers on a page of a booklet, from 1 to 48. The default is as many as stay legible.
    pub fn answers_per_page(mut self, answers: usize) -> Self {
        self.book.answers_per_page = Some(Whole(answers as u64));
        self
    }

    /// Sets a booklet's top, bottom and outer margins. The default is half an inch.
    pub fn margin(mut self, margin: Length) -> Self {
        self.book.margin = Some(margin);
        self
    }

    /// Sets a booklet's margin at the spine. By default this margin grows with the number of pages.
    pub fn gutter(mut self, gutter: Length) -> Self {
        self.book.gutter = Some(gutter);
        self
    }

    /// Sets whether a booklet has a section for each kind and level, and a table of contents. Each section starts
    /// on a right-hand page.
    pub fn sections(mut self, sections: bool) -> Self {
        self.book.sections = sections;
        self
    }

    /// Sets the author shown on a booklet's title page.
    pub fn author(mut self, name: impl Into<String>) -> Self {
        self.book.author = Some(name.into());
        self
    }

    /// Adds a text, such as a copyright notice, after a booklet's title page. Each text starts a new page.
    pub fn front(mut self, text: impl Into<String>) -> Self {
        self.book.front.push(text.into());
        self
    }

    /// Adds a text, such as a note on the author, after a booklet's answers. Each text starts a new page.
    pub fn back(mut self, text: impl Into<String>) -> Self {
        self.book.back.push(text.into());
        self
    }

    /// Sets whether a book with a title page has solving tips, as it does by default.
    pub fn tips(mut self, tips: bool) -> Self {
        self.book.no_tips = !tips;
        self
    }

    /// Sets whether a booklet is for a print service, which wants no bookmarks or metadata.
    pub fn print(mut self, print: bool) -> Self {
        self.book.print = print;
        self
    }

    /// Sets whether a booklet comes with a wrap-around cover, in [`Written::cover`](super::Written::cover).
    pub fn cover(self, makes_cover: bool) -> Self {
        Self { makes_cover, ..self }
    }

    /// Sets the text on the back of the cover. By default it says what the book holds.
    pub fn blurb(mut self, text: impl Into<String>) -> Self {
        self.book.blurb = Some(text.into());
        self
    }

    /// Sets the paper of the pages, and so the width of the spine.
    pub fn stock(mut self, stock: Stock) -> Self {
        self.book.stock = Some(stock);
        self
    }

    /// The file that the options of [`book`](Self::book) name for the cover.
    pub fn cover_path(&self) -> Option<&std::path::Path> {
        self.book.cover.as_deref()
    }

    /// The options of the layout, without the worked examples and the tips. Fails if no booklet can have them.
    pub(super) fn booklet_options(&self) -> Result<booklet::Options, Error> {
        let book = &self.book;
        let count = |count: Option<u64>, most, option, what| match count {
            Some(count) if !(1..=most).contains(&count) => {
                Err(Error::refused(format!("a page holds 1 to {most} {what}")).with_option(option))
            }
            _ => Ok(count.map(|count| count as usize)),
        };
        for (option, texts) in
            [("front", &book.front[..]), ("back", &book.back), ("blurb", book.blurb.as_slice())]
        {
            if texts.iter().any(|text| text.len() > MAX_TEXT_BYTES) {
                return Err(Error::refused(format!("the limit is {MAX_TEXT_BYTES} bytes of text"))
                    .with_option(option));
            }
        }
        let answers = book.answers_per_page.map(|answers| answers.0);
        let options = booklet::Options {
            title: self.options.title.clone(),
            trim: book.paper.paper,
            per_page: count(book.per_page.map(|puzzles| puzzles.0), MAX_PER_PAGE, "per_page", "puzzles")?,
            solutions: self.options.shows_solutions(),
            answers_per_page: count(answers, MAX_ANSWERS_PER_PAGE, "answers_per_page", "answers")?,
            margin: book.margin,
            gutter: book.gutter,
            mono: self.base_view.mono,
            sections: book.sections,
            author: book.author.clone(),
            front: book.front.clone(),
            back: book.back.clone(),
            print: book.print,
            cover: self.makes_cover,
            blurb: book.blurb.clone(),
            stock: book.stock.unwrap_or_default(),
            fonts: self.base_view.fonts.clone(),
            language: self.language.clone(),
            examples: Vec::new(),
            tips: Vec::new(),
        };
        options.validate().map(|()| options).map_err(IntoError::into_error)
    }
}
