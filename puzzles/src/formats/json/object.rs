//! The fields of a JSON object, each read on its own so that a fault can be told in our words.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::Problem;
use crate::formats::error::quote;

/// A problem, and the part of the text that it is in.
pub(super) struct Fault<'a> {
    pub place: &'a str,
    pub problem: Problem,
}

impl<'a> Fault<'a> {
    pub fn new(place: &'a str, problem: impl Into<Problem>) -> Self {
        Self { place, problem: problem.into() }
    }

    pub fn syntax(place: &'a str, message: String) -> Self {
        Self::new(place, Problem::Syntax(message))
    }
}

/// A whole number, which data frames and spreadsheets may write as `2.0`.
#[derive(Clone, Copy)]
pub struct Whole<T>(pub T);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(source)?;
        let whole = number as i64;
        let exact = T::try_from(whole).ok().filter(|_| whole as f64 == number);
        exact.map(Self).ok_or_else(|| de::Error::custom("not whole"))
    }
}

/// Reads a value, or says that `what` must have some other `form`.
pub(super) fn read<'a, T: Deserialize<'a>>(
    value: &'a str,
    what: &dyn fmt::Display,
    form: &str,
) -> Result<T, Fault<'a>> {
    serde_json::from_str(value).map_err(|_| {
        let shown: String = value.split_whitespace().flat_map(str::chars).take(30).collect();
        let more = if shown.chars().count() == 30 { "..." } else { "" };
        Fault::syntax(value, format!("{what} must be {form}, not {shown}{more}"))
    })
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// Every field in order, repeats included.
struct Fields<'a>(Vec<(Cow<'a, str>, &'a str)>);

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Key(key), value)) = map.next_entry::<Key, &RawValue>()? {
            self.0.push((key, value.get()));
        }
        Ok(self)
    }
}

pub(super) struct Object<'a> {
    pub text: &'a str,
    pub fields: Vec<(Cow<'a, str>, &'a str)>,
}

impl<'a> Object<'a> {
    /// `None` if the text is some other kind of value.
    pub fn parse(text: &'a str) -> Option<Self> {
        let Fields(fields) =
            serde_json::Deserializer::from_str(text).deserialize_map(Fields(Vec::new())).ok()?;
        Some(Self { text, fields })
    }

    /// Whether a field is there, even as null.
    pub fn has(&self, name: &str) -> bool {
        self.fields.iter().any(|(key, _)| key == name)
    }

    /// The text of a field, unless it is missing or null.
    pub fn raw(&self, name: &str) -> Result<Option<&'a str>, Fault<'a>> {
        let mut values = self.fields.iter().filter(|(key, _)| key == name).map(|&(_, value)| value);
        match (values.next(), values.next()) {
            (_, Some(again)) => {
                Err(Fault::syntax(again, format!("the field {} is there twice", quote(name))))
            }
            (value, None) => Ok(value.filter(|&value| value != "null")),
        }
    }

    pub fn optional<T: Deserialize<'a>>(&self, name: &str, form: &str) -> Result<Option<T>, Fault<'a>> {
        self.raw(name)?.map(|value| read(value, &format_args!("\"{name}\""), form)).transpose()
    }

    pub fn required<T: Deserialize<'a>>(&self, name: &str, form: &str) -> Result<T, Fault<'a>> {
        let missing = || Fault::syntax(self.text, format!("the field \"{name}\" is missing"));
        self.optional(name, form)?.ok_or_else(missing)
    }

    /// A field of text. A spreadsheet may have made a number of a name such as `2027`.
    pub fn words(&self, name: &str) -> Result<Option<String>, Fault<'a>> {
        match self.raw(name)? {
            Some(number) if number.starts_with(|c: char| c.is_ascii_digit()) => Ok(Some(number.to_owned())),
            _ => self.optional(name, "text in quotes"),
        }
    }
}
