//! The fields of a JSON object, with each value kept as it was written.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::formats::pattern;

/// Fields in their order. A value stays JSON text, so that a long number keeps every digit.
#[derive(Clone, Debug, Default)]
pub struct Fields(Vec<(String, Box<RawValue>)>);

impl Fields {
    /// The fields of a JSON object, or `None` if the text is something else.
    pub fn parse(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok()
    }

    /// Whether there are no fields.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each name, with its value as JSON.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.get()))
    }

    /// The value of a field, as JSON.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find_map(|(own, json)| (own == name).then_some(json))
    }

    /// The value of a field, if that is a string.
    pub fn text(&self, name: &str) -> Option<String> {
        serde_json::from_str(self.get(name)?).ok()
    }

    /// Adds a field at the end. The caller must ensure that the name is new.
    pub(crate) fn push(&mut self, name: impl Into<String>, json: &str) {
        // A line break is never part of a JSON string, so the space around one is only layout.
        let one_line = pattern!(r"[ \t]*[\r\n][ \t\r\n]*").replace_all(json, "").into_owned();
        self.0.extend(RawValue::from_string(one_line).ok().map(|value| (name.into(), value)));
    }

    /// Replaces the value of a field, or adds the field at the end.
    pub(crate) fn set(&mut self, name: &str, json: &str) {
        let place = self.0.iter().position(|(own, _)| own == name);
        let length = self.0.len();
        self.push(name, json);
        if let Some(place) = place.filter(|_| self.0.len() > length) {
            self.0.swap_remove(place);
        }
    }

    /// The same as [`set`](Self::set), for a string.
    pub(crate) fn set_text(&mut self, name: &str, text: &str) {
        self.set(name, &serde_json::Value::from(text).to_string());
    }

    /// Keeps only the fields for which `keep(name, json)` is true.
    pub fn retain(&mut self, keep: impl Fn(&str, &str) -> bool) {
        self.0.retain(|(name, value)| keep(name, value.get()));
    }
}

impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<String, Box<RawValue>>()? {
            // `push` joins lines and parses the value again, which is slow for a long list of tiles.
            if value.get().contains('\n') || value.get().contains('\r') {
                self.push(name, value.get());
            } else {
                self.0.push((name, value));
            }
        }
        Ok(self)
    }
}
