//! The option that chooses a language.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, Language};

/// The option that sets the language of hints, walkthrough pictures and books.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct LanguageOptions {
    /// The language of hints, pictures, pages and books: en, which is the default, es, or your own .ftl file.
    #[cfg_attr(feature = "cli", arg(long, value_name = "LANG"))]
    pub lang: Option<String>,
}

impl LanguageOptions {
    /// The language. The option is a name, a path that ends in `.ftl`, or the text of such a file. The library reads no
    /// files, so `read` gives the text at a path.
    pub fn load<E: From<Error>>(&self, read: impl FnOnce(&str) -> Result<String, E>) -> Result<Language, E> {
        let Some(lang) = self.lang.as_deref() else { return Ok(Language::default()) };
        let is_path = lang.to_ascii_lowercase().ends_with(".ftl");
        let language = match lang {
            _ if is_path => Language::from_ftl(&read(lang)?),
            _ if lang.contains('=') => Language::from_ftl(lang),
            _ => lang.parse(),
        };
        language.map_err(|error| {
            let message = if is_path { format!("{lang}: {error}") } else { error.to_string() };
            Error::refused(message).with_option("lang").with_line(error.line()).into()
        })
    }
}
