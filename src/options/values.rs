//! The types of option values. Each is read from the text of a flag, and from its natural form in JSON.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

use pipsmith_puzzles::formats::parse_dominoes;
use pipsmith_puzzles::named::deserialize_from_text;
use pipsmith_puzzles::pipes::MAX_SIDE;
use pipsmith_puzzles::{DateError, parse_date, text_value};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::Domino;

/// Deserialises a value from its text, or from a JSON array that `convert` turns into the value.
pub(crate) fn from_text_or_list<'de, T: FromStr<Err: Display>, L: DeserializeOwned, D: Deserializer<'de>>(
    source: D,
    convert: impl FnOnce(L) -> Result<T, T::Err>,
) -> Result<T, D::Error> {
    match Value::deserialize(source)? {
        list @ Value::Array(_) => {
            convert(L::deserialize(list).map_err(Error::custom)?).map_err(Error::custom)
        }
        text => deserialize_from_text(text).map_err(Error::custom),
    }
}

/// The JSON Schema of a list that may also be given as one item.
#[derive(JsonSchema)]
#[schemars(untagged, inline, description = "")]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) enum OneOrMany<T> {
    One(T),
    Many(Vec<T>),
}

/// Deserialises a list from an array, or from one item.
pub(crate) fn one_or_many<'de, T: DeserializeOwned, D: Deserializer<'de>>(
    source: D,
) -> Result<Vec<T>, D::Error> {
    match Value::deserialize(source)? {
        list @ Value::Array(_) => Vec::deserialize(list),
        item => T::deserialize(item).map(|item| vec![item]),
    }
    .map_err(Error::custom)
}

/// Like [`one_or_many`], and also from a text with commas between the items.
pub(crate) fn comma_list<'de, T: DeserializeOwned, D: Deserializer<'de>>(
    source: D,
) -> Result<Vec<T>, D::Error> {
    one_or_many(match Value::deserialize(source)? {
        Value::String(text) => text.split_terminator(',').map(str::trim).collect(),
        other => other,
    })
    .map_err(Error::custom)
}

/// Like [`comma_list`], for an option where an empty list would silently mean the default.
pub(crate) fn non_empty_list<'de, T: DeserializeOwned, L: From<Vec<T>>, D: Deserializer<'de>>(
    source: D,
) -> Result<L, D::Error> {
    let items = comma_list(source)?;
    if items.is_empty() { Err(Error::custom("give at least one")) } else { Ok(items.into()) }
}

/// A whole number from `MIN` to `MAX`. In JSON it may also be a string of digits, which is safe past 2^53.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Whole<const MIN: u64, const MAX: u64>(pub u64);

impl<const MIN: u64, const MAX: u64> FromStr for Whole<MIN, MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim().parse().ok().filter(|number| (MIN..=MAX).contains(number));
        number.map(Self).ok_or_else(|| format!("write a whole number from {MIN} to {MAX}"))
    }
}

impl<'de, const MIN: u64, const MAX: u64> Deserialize<'de> for Whole<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        deserialize_from_text(source)
    }
}

impl<const MIN: u64, const MAX: u64> JsonSchema for Whole<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Whole{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let types = if MAX >> f64::MANTISSA_DIGITS == 0 { &["integer"][..] } else { &["integer", "string"] };
        json_schema!({ "type": types, "minimum": MIN, "maximum": MAX })
    }
}

/// A whole number whose limits are checked later, where the error can say more about them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AnyWhole(pub u32);

impl FromStr for AnyWhole {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse().map(Self).map_err(|_| "write a whole number of a few digits, such as 12")
    }
}

impl Display for AnyWhole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

text_value!(AnyWhole, { "type": "integer", "minimum": 0 });

/// A fraction from 0 to 1. As text it may also be a percentage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share(pub f64);

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Scaling in the text, not by division, keeps 7% from becoming 0.07000000000000001.
        let text = text.trim();
        let number = text.strip_suffix('%').map_or(text.to_owned(), |percent| format!("{percent}e-2"));
        let share = number.parse().ok().filter(|share| (0.0..=1.0).contains(share));
        share.map(Self).ok_or("write a share from 0 to 1, such as 0.2 or 20%")
    }
}

impl Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        (self.0 + 0.0).fmt(f)
    }
}

text_value!(Share, { "type": ["number", "string"], "minimum": 0, "maximum": 1 });

/// A length of time in seconds. Infinity is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seconds(pub Duration);

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds = text.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
        let duration = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        duration.map(Self).ok_or("write seconds, such as 10 or 0.5")
    }
}

impl Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_secs_f64().fmt(f)
    }
}

text_value!(Seconds, { "type": "number", "minimum": 0 });

/// A date, written as `2027-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date(pub(crate) pipsmith_puzzles::Date);

impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        parse_date(text).map(Self)
    }
}

impl Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

text_value!(Date, { "type": "string" });

/// A width and a height, not yet checked against the limits: a side, `WIDTHxHEIGHT`, or in JSON a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Size {
    pub(crate) fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    fn from_pair([width, height]: [AnyWhole; 2]) -> Result<Self, String> {
        Ok(Self { width: width.0, height: height.0 })
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let size = width.trim().parse().and_then(|width| Ok(Self { width, height: height.trim().parse()? }));
        size.map_err(|_| {
            format!("write a side or WIDTHxHEIGHT, such as 30 or 40x25; the limit is {MAX_SIDE} a side")
        })
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

text_value!(
    Size,
    { "type": ["integer", "string", "array"], "items": { "type": "integer" }, "minItems": 2, "maxItems": 2 },
    deserialize = |source| from_text_or_list(source, Self::from_pair)
);

/// One value, or the two ends of a range written `A..B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<T> {
    /// The only value, or the start of the range.
    pub first: T,
    /// The end of the range, which is included.
    pub last: Option<T>,
}

impl<T> From<T> for Span<T> {
    fn from(first: T) -> Self {
        Self { first, last: None }
    }
}

impl<T: FromStr> FromStr for Span<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        let Some((first, last)) = text.split_once("..") else { return text.parse().map(T::into) };
        Ok(Self { first: first.parse()?, last: Some(last.trim_start_matches('=').parse()?) })
    }
}

impl<T: Display> Serialize for Span<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.last {
            Some(last) => serializer.collect_str(&format_args!("{}..{last}", self.first)),
            None => serializer.collect_str(&self.first),
        }
    }
}

impl<'de, T: FromStr<Err: Display> + DeserializeOwned> Deserialize<'de> for Span<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        match Value::deserialize(source)? {
            Value::String(text) => text.parse().map_err(Error::custom),
            one => T::deserialize(one).map(T::into).map_err(Error::custom),
        }
    }
}

impl<T: JsonSchema> JsonSchema for Span<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("SpanOf{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<T>(), { "type": "string" }] })
    }
}

/// Dominoes, which may repeat: text such as `66 61 15`, or in JSON a list of pairs. Their order does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tray(pub(crate) Vec<Domino>);

impl FromIterator<Domino> for Tray {
    fn from_iter<I: IntoIterator<Item = Domino>>(dominoes: I) -> Self {
        let mut dominoes: Vec<Domino> = dominoes.into_iter().map(Domino::sorted).collect();
        dominoes.sort_unstable();
        Self(dominoes)
    }
}

impl FromStr for Tray {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_dominoes(text).map(Self::from_iter)
    }
}

impl Display for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &Vec::from_iter(self.0.iter().map(|domino| format!("{}{}", domino.0, domino.1))).join(","),
        )
    }
}

text_value!(
    Tray,
    {
        "type": ["string", "array"],
        "items": { "type": "array", "items": { "type": "integer" }, "minItems": 2, "maxItems": 2 }
    },
    deserialize = |source| from_text_or_list(source, |pairs: Vec<[Whole<0, 9>; 2]>| {
        Ok(pairs.into_iter().map(|[first, second]| Domino(first.0 as u8, second.0 as u8)).collect())
    })
);
