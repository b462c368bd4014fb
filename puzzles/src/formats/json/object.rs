//! The fields of a JSON object, each parsed separately so that errors can name the field in our own wording.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::ReadProblem;
use crate::formats::error::quote;

/// A problem, and the part of the text that it is in.
pub(super) struct JsonError<'a> {
    pub span: &'a str,
    pub problem: ReadProblem,
}

impl<'a> JsonError<'a> {
    pub fn new(span: &'a str, problem: impl Into<ReadProblem>) -> Self {
        Self { span, problem: problem.into() }
    }

    pub fn syntax(span: &'a str, message: String) -> Self {
        Self::new(span, ReadProblem::Syntax(message))
    }
}

/// A whole number, which data frames and spreadsheets may write as `2.0`.
#[derive(Clone, Copy)]
pub struct WholeNumber<T>(pub T);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for WholeNumber<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(source)?;
        let whole = number as i64;
        let exact = T::try_from(whole).ok().filter(|_| whole as f64 == number);
        exact.map(Self).ok_or_else(|| de::Error::custom("not whole"))
    }
}

/// Parses a value. The error says that `what` must be `form`.
pub(super) fn read<'a, T: Deserialize<'a>>(
    value: &'a str,
    what: &dyn fmt::Display,
    form: &str,
) -> Result<T, JsonError<'a>> {
    serde_json::from_str(value).map_err(|_| {
        let shown: String = value.split_whitespace().flat_map(str::chars).take(30).collect();
        let more = if shown.chars().count() == 30 { "..." } else { "" };
        JsonError::syntax(value, format!("{what} must be {form}, not {shown}{more}"))
    })
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

pub(super) struct Field<'a> {
    pub name: Cow<'a, str>,
    pub json: &'a str,
    is_read: Cell<bool>,
}

impl<'a> Field<'a> {
    /// Returns the field's JSON, and marks the field as read.
    pub fn read(&self) -> &'a str {
        self.is_read.set(true);
        self.json
    }
}

/// Every field in order, repeats included.
struct FieldList<'a>(Vec<Field<'a>>);

impl<'de> Visitor<'de> for FieldList<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Key(name), value)) = map.next_entry::<Key, &RawValue>()? {
            self.0.push(Field { name, json: value.get(), is_read: Cell::new(false) });
        }
        Ok(self)
    }
}

/// A JSON object that remembers which fields have been read, so that the unread fields can be kept.
pub(super) struct Object<'a> {
    pub text: &'a str,
    fields: Vec<Field<'a>>,
}

impl<'a> Object<'a> {
    /// `None` if the text is some other kind of value.
    pub fn parse(text: &'a str) -> Option<Self> {
        let FieldList(fields) =
            serde_json::Deserializer::from_str(text).deserialize_map(FieldList(Vec::new())).ok()?;
        Some(Self { text, fields })
    }

    /// The field with exactly this name, or else with this name in another letter case.
    fn find(&self, name: &str) -> Option<&Field<'a>> {
        let exact = self.fields.iter().find(|field| field.name == name);
        exact.or_else(|| self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name)))
    }

    /// Whether a field is there, even as null.
    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The JSON of a field, unless it is missing or null. The field does not count as read.
    pub fn peek(&self, name: &str) -> Option<&'a str> {
        self.find(name).map(|field| field.json).filter(|&json| json != "null")
    }

    /// Marks a field as read only if `parse` accepts it, since other programs use our field names for other
    /// things.
    pub fn read_if<T>(&self, name: &str, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let field = self.find(name)?;
        parse(field.json).inspect(|_| field.is_read.set(true))
    }

    pub fn unread(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| !field.is_read.get())
    }

    /// The JSON of a field, unless it is missing or null.
    pub fn raw(&self, name: &str) -> Result<Option<&'a str>, JsonError<'a>> {
        let Some(field) = self.find(name) else { return Ok(None) };
        if let Some(again) = self.fields.iter().filter(|other| other.name == field.name).nth(1) {
            return Err(JsonError::syntax(again.json, format!("the field {} is there twice", quote(name))));
        }
        field.is_read.set(true);
        Ok(Some(field.json).filter(|&json| json != "null"))
    }

    pub fn optional<T: Deserialize<'a>>(&self, name: &str, form: &str) -> Result<Option<T>, JsonError<'a>> {
        self.raw(name)?.map(|value| read(value, &format_args!("\"{name}\""), form)).transpose()
    }

    pub fn required<T: Deserialize<'a>>(&self, name: &str, form: &str) -> Result<T, JsonError<'a>> {
        let missing = || JsonError::syntax(self.text, format!("the field \"{name}\" is missing"));
        self.optional(name, form)?.ok_or_else(missing)
    }

    /// A field that must be text, if it is there.
    pub fn optional_text(&self, name: &str) -> Result<Option<String>, JsonError<'a>> {
        self.raw(name)?
            .and_then(as_text)
            .map_or_else(|| self.optional(name, "text in quotes"), |text| Ok(Some(text)))
    }
}

/// A JSON string as text. A number counts too, since a spreadsheet makes one of a name such as `2027`.
pub(super) fn as_text(json: &str) -> Option<String> {
    if json.starts_with(|c: char| c.is_ascii_digit()) {
        Some(json.to_owned())
    } else {
        serde_json::from_str(json).ok()
    }
}
