//! A catalogue of messages, and the formatting of phrases with it.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;
use pipsmith_solvers::reason::Part;
use unic_langid::LanguageIdentifier;

use crate::functions::{self, Items};

const ENGLISH_TEXT: &str = include_str!("../languages/en.ftl");
const SPANISH_TEXT: &str = include_str!("../languages/es.ftl");

/// Several times the size of the English catalogue.
const MAX_CATALOGUE_BYTES: usize = 250_000;
/// Fluent's parser recurses at each `{` and `(`, so this many in one message keeps it within a small stack.
const MAX_BRACKETS_IN_A_MESSAGE: usize = 200;
/// A message that repeats its arguments grows exponentially as messages nest. No real message is this long.
const MAX_MESSAGE_BYTES: usize = 20_000;

// A test parses both built-in catalogues.
static ENGLISH: LazyLock<Arc<Catalogue>> = LazyLock::new(|| Catalogue::built_in(ENGLISH_TEXT));
static SPANISH: LazyLock<Arc<Catalogue>> = LazyLock::new(|| Catalogue::built_in(SPANISH_TEXT));

/// Why a language cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LanguageError {
    #[error("there is no language \"{0}\"; use en, es, or a .ftl file of your own")]
    Unknown(String),
    #[error("it is not valid Fluent: {cause}")]
    Syntax { line: usize, cause: String },
    #[error("it is not text in UTF-8; save it as that")]
    NotUtf8 { line: usize },
    #[error("the message {0} is given twice")]
    Repeated(String),
    #[error("the locale \"{0}\" is not a language tag, such as fr or pt-BR")]
    Locale(String),
    #[error("it has none of the messages of en.ftl")]
    Empty,
    #[error(
        "the limit is {MAX_CATALOGUE_BYTES} bytes, and {MAX_BRACKETS_IN_A_MESSAGE} brackets in one message"
    )]
    TooLarge,
}

impl LanguageError {
    /// The line of the file where the error is, counted from 1.
    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::Syntax { line, .. } | Self::NotUtf8 { line } => Some(line),
            _ => None,
        }
    }
}

struct Catalogue {
    bundle: FluentBundle<FluentResource>,
    /// The messages that the code asks for, and this catalogue lacks.
    missing: Vec<String>,
    /// The messages that this catalogue has, and the code never asks for. They are probably misspelt.
    unknown: Vec<String>,
    /// The text of a catalogue that is not built in.
    source: Option<String>,
    /// The messages that have failed to format so far.
    faulty: Mutex<BTreeSet<&'static str>>,
}

/// The text of a message that has no arguments.
fn constant(resource: &FluentResource, id: &str) -> Option<String> {
    let mut bundle = fluent_bundle::FluentBundle::new(Vec::new());
    bundle.add_resource_overriding(resource);
    Some(bundle.format_pattern(bundle.get_message(id)?.value()?, None, &mut Vec::new()).into_owned())
}

impl Catalogue {
    fn built_in(text: &str) -> Arc<Self> {
        let resource = FluentResource::try_new(text.to_owned()).unwrap_or_else(|(resource, _)| resource);
        Arc::new(Self::new(resource).0)
    }

    /// The catalogue, and an error for each message that it has twice.
    fn new(resource: FluentResource) -> (Self, Vec<fluent_bundle::FluentError>) {
        let locale: LanguageIdentifier =
            constant(&resource, "locale").and_then(|tag| tag.parse().ok()).unwrap_or_default();
        let [and, or] = [("list-and", "and"), ("list-or", "or")]
            .map(|(id, english)| constant(&resource, id).unwrap_or_else(|| english.to_owned()));
        let mut bundle = FluentBundle::new_concurrent(vec![locale]);
        // The marks that isolate right-to-left text would show in a terminal and in a PDF.
        bundle.set_use_isolating(false);
        let added = [
            bundle.add_function("AND", move |list, named| functions::list(&and, list, named)),
            bundle.add_function("OR", move |list, named| functions::list(&or, list, named)),
            bundle.add_function("JOIN", functions::join),
            bundle.add_function("COUNT", functions::count),
            bundle.add_function("FIRST", functions::first),
        ];
        let mut errors: Vec<_> = added.into_iter().filter_map(Result::err).collect();
        errors.extend(bundle.add_resource(resource).err().unwrap_or_default());
        (
            Self { bundle, missing: Vec::new(), unknown: Vec::new(), source: None, faulty: Mutex::default() },
            errors,
        )
    }

    /// `None` if the message is missing or faulty.
    fn format(&self, id: &'static str, arguments: &FluentArgs) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(arguments), &mut errors);
        if !errors.is_empty() || text.len() > MAX_MESSAGE_BYTES {
            self.faulty.lock().unwrap_or_else(PoisonError::into_inner).insert(id);
            return None;
        }
        // A translator may wrap a long message over several lines.
        Some(if text.contains('\n') { text.replace('\n', " ") } else { text.into_owned() })
    }
}

/// The IDs of the messages among some entries, apart from helpers.
fn message_ids<'a>(entries: impl IntoIterator<Item = &'a Entry<&'a str>>) -> Vec<String> {
    let ids = entries.into_iter().filter_map(|entry| match entry {
        Entry::Message(message) => Some(message.id.name),
        _ => None,
    });
    ids.filter(|id| !id.starts_with("helper-")).map(str::to_owned).collect()
}

/// The IDs of the messages that a catalogue needs.
fn required_messages() -> Vec<String> {
    let english = fluent_syntax::parser::parse_runtime(ENGLISH_TEXT).unwrap_or_else(|(resource, _)| resource);
    message_ids(&english.body)
}

fn is_within_limits(text: &str) -> bool {
    let is_name = |name: &str| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    let mut brackets = 0;
    text.len() <= MAX_CATALOGUE_BYTES
        && text.lines().all(|line| {
            let starts_message = line.split_once('=').is_some_and(|(name, _)| is_name(name.trim_end()));
            brackets = if starts_message { 0 } else { brackets } + line.matches(['{', '(']).count();
            brackets <= MAX_BRACKETS_IN_A_MESSAGE
        })
}

/// The language of hints, walkthrough pictures, books and the player. The default is English. Clones are cheap.
///
/// Parse `"en"` or `"es"` for a built-in language, or use [`from_ftl`](Self::from_ftl) for your own.
#[derive(Clone, Default)]
pub struct Language {
    /// `None` for English, which is then loaded only when a word is needed.
    catalogue: Option<Arc<Catalogue>>,
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Language").field(&self.message("locale", Vec::new())).finish()
    }
}

impl FromStr for Language {
    type Err = LanguageError;

    fn from_str(name: &str) -> Result<Self, LanguageError> {
        match name.to_ascii_lowercase().as_str() {
            "en" => Ok(Self::default()),
            "es" => Ok(Self { catalogue: Some(SPANISH.clone()) }),
            _ => Err(LanguageError::Unknown(name.to_owned())),
        }
    }
}

impl Language {
    /// The text of the English catalogue, to translate from.
    pub const ENGLISH_FTL: &str = ENGLISH_TEXT;

    /// Reads the text of a Fluent file. A message that it lacks is given in English; see [`warnings`](Self::warnings).
    pub fn from_ftl(text: &str) -> Result<Self, LanguageError> {
        let text = text.trim_start_matches('\u{feff}');
        if !is_within_limits(text) {
            return Err(LanguageError::TooLarge);
        }
        let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        if let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
            return Err(LanguageError::NotUtf8 { line: line_at(offset) });
        }
        let resource = FluentResource::try_new(text.to_owned()).map_err(|(_, errors)| {
            let line = line_at(errors.first().map_or(0, |error| error.pos.start));
            LanguageError::Syntax { line, cause: errors.first().map(ToString::to_string).unwrap_or_default() }
        })?;
        if let Some(tag) =
            constant(&resource, "locale").filter(|tag| tag.parse::<LanguageIdentifier>().is_err())
        {
            return Err(LanguageError::Locale(tag));
        }
        let (own, required) = (message_ids(resource.entries()), required_messages());
        let (mut catalogue, errors) = Catalogue::new(resource);
        if let Some(fluent_bundle::FluentError::Overriding { id, .. }) = errors.into_iter().next() {
            return Err(LanguageError::Repeated(id));
        }
        catalogue.unknown = own.into_iter().filter(|id| !required.contains(id)).collect();
        let has =
            |id: &String| catalogue.bundle.get_message(id).is_some_and(|message| message.value().is_some());
        let (present, missing): (Vec<String>, Vec<String>) = required.into_iter().partition(has);
        if present.is_empty() {
            return Err(LanguageError::Empty);
        }
        catalogue.missing = missing;
        catalogue.source = Some(text.to_owned());
        Ok(Self { catalogue: Some(Arc::new(catalogue)) })
    }

    /// The text that [`from_ftl`](Self::from_ftl) read. `None` for a built-in language.
    pub fn ftl(&self) -> Option<&str> {
        self.catalogue.as_ref()?.source.as_deref()
    }

    /// Warnings about the messages that the catalogue lacks, those that nothing asks for, and those that have failed so
    /// far, as by using an argument that does not exist. Ask after the language has been used.
    pub fn warnings(&self) -> Vec<String> {
        const LISTED: usize = 6;
        let catalogue = self.catalogue.as_ref().unwrap_or_else(|| &ENGLISH);
        let faulty = catalogue.faulty.lock().unwrap_or_else(PoisonError::into_inner);
        let groups = [
            (
                "lacks these messages, so they are in English",
                catalogue.missing.iter().map(String::as_str).collect::<Vec<_>>(),
            ),
            (
                "has messages that en.ftl does not, so they are not used",
                catalogue.unknown.iter().map(String::as_str).collect(),
            ),
            (
                "has an unknown argument, function or reference in these messages, so they are in English",
                faulty.iter().copied().collect(),
            ),
        ];
        let warning = |(problem, ids): (&str, Vec<&str>)| {
            let (listed, rest) = ids.split_at(ids.len().min(LISTED));
            let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            format!("the language {problem}: {}{more}", listed.join(", "))
        };
        groups.into_iter().filter(|(_, ids)| !ids.is_empty()).map(warning).collect()
    }

    /// Formats one message of the catalogue.
    pub fn message(&self, id: &'static str, arguments: Vec<(&'static str, Part)>) -> String {
        let mut values = FluentArgs::with_capacity(arguments.len());
        for (name, part) in arguments {
            if let Part::Count(count) = part {
                let number = vec![("number", Part::from(count))];
                values.set(format!("{name}_word"), self.message("number-word", number));
            }
            values.set(name, self.value(part));
        }
        let own = self.catalogue.as_ref().and_then(|catalogue| catalogue.format(id, &values));
        own.or_else(|| ENGLISH.format(id, &values)).unwrap_or_else(|| id.to_owned())
    }

    fn value(&self, part: Part) -> FluentValue<'static> {
        match part {
            Part::Number(number) => number.into(),
            Part::Count(count) => count.into(),
            Part::Key(key) => key.into(),
            Part::List(items) => {
                FluentValue::Custom(Box::new(Items(items.into_iter().map(|item| self.text(item)).collect())))
            }
            Part::Symbol(_) | Part::Message(..) => self.text(part).into(),
        }
    }

    pub(crate) fn text(&self, part: Part) -> String {
        match part {
            Part::Number(number) => number.to_string(),
            Part::Count(count) => count.to_string(),
            Part::Key(key) => key.to_owned(),
            Part::Symbol(symbol) => symbol,
            Part::List(items) => items.into_iter().map(|item| self.text(item)).collect::<Vec<_>>().join(", "),
            Part::Message(id, arguments) => self.message(id, arguments),
        }
    }
}
