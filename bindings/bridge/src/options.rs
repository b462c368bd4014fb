//! The options of a call. A value is turned into the text of a flag, and read as `gen` reads that.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pipsmith::{Answer, Limits};
use serde_json::{Map, Value};

use crate::Failure;

/// More than any machine has cores.
const MAX_THREADS: u64 = 1024;

pub type Taken<T> = Result<Option<T>, Failure>;

pub struct Options {
    /// Those that no one has asked for yet.
    given: Map<String, Value>,
    asked: Vec<&'static str>,
}

/// A list has `separator` between its items, and a list within it, such as a domino, has `|`.
fn as_text(value: &Value, separator: &str) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            items.iter().map(|item| as_text(item, "|")).collect::<Vec<_>>().join(separator)
        }
        // Python writes a million as 1e6, and a data frame holds 3 as 3.0.
        other => {
            let text = other.to_string();
            text.strip_suffix(".0").unwrap_or(&text).to_owned()
        }
    }
}

/// Whether a key is a name in `snake_case`, `camelCase` or `kebab-case`.
fn is_same_name(key: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    key == name || (name.contains('_') && letters(key).eq(letters(name)))
}

impl Options {
    pub fn parse(json: &str) -> Result<Self, Failure> {
        match serde_json::from_str(json)? {
            Value::Object(given) => Ok(Self { given, asked: Vec::new() }),
            other => Err(Failure::refused(format!("options are an object, not {other}"))),
        }
    }

    /// The value as it was given. Null is the same as none.
    pub fn value(&mut self, name: &'static str) -> Option<Value> {
        self.asked.push(name);
        let key = self.given.keys().find(|key| is_same_name(key, name))?.clone();
        self.given.remove(&key).filter(|value| !value.is_null())
    }

    /// Chat messages are refused, since they are the caller's slip, and would pass for a reply that scores nothing.
    pub fn answer(&mut self) -> Result<Option<Answer>, Failure> {
        let Some(value) = self.value("answer") else { return Ok(None) };
        if value.is_object() || value.as_array().is_some_and(|items| items.iter().any(Value::is_object)) {
            let reason =
                "give text or a list like the record's solution; of a chat message, give its content";
            return Err(Failure::refused(reason).with_option("answer"));
        }
        Ok(Some(serde_json::from_value(value)?))
    }

    /// The value as `read` takes it, with `separator` between the items of a list.
    pub fn read<T, E: Display>(
        &mut self,
        name: &'static str,
        separator: &str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Taken<T> {
        let value = self.value(name).map(|value| read(&as_text(&value, separator)));
        value.transpose().map_err(|why| Failure::refused(why.to_string()).with_option(name))
    }

    pub fn text(&mut self, name: &'static str) -> Option<String> {
        self.value(name).map(|value| as_text(&value, " "))
    }

    pub fn named<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> Taken<T> {
        self.read(name, ",", str::parse)
    }

    /// A list, or a text with commas between its items.
    pub fn list<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> Taken<Vec<T>> {
        self.read(name, ",", |text| text.split_terminator(',').map(|item| item.trim().parse()).collect())
    }

    /// A list for which none would silently mean something else.
    pub fn some<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> Taken<Vec<T>> {
        match self.list(name)? {
            Some(items) if items.is_empty() => Err(Failure::refused("give at least one").with_option(name)),
            items => Ok(items),
        }
    }

    pub fn whole(&mut self, name: &'static str, most: u64) -> Taken<u64> {
        self.read(name, ",", |text| {
            let number = text.parse().ok().filter(|&number| number <= most);
            number.ok_or_else(|| format!("give a whole number from 0 to {most}, not {text}"))
        })
    }

    /// A number whose true limits are checked later, where there is more to say about them.
    pub fn small(&mut self, name: &'static str) -> Taken<u32> {
        self.read(name, ",", small)
    }

    pub fn flag(&mut self, name: &'static str) -> Result<bool, Failure> {
        let flag =
            self.read(name, ",", |text| text.parse().map_err(|_| format!("give a boolean, not {text:?}")))?;
        Ok(flag.unwrap_or(false))
    }

    /// The wrappers draw a seed if their caller gives none.
    pub fn seed(&mut self) -> Result<u64, Failure> {
        self.whole("seed", u64::MAX)?.ok_or_else(|| Failure::refused("one is needed").with_option("seed"))
    }

    pub fn limits(&mut self, limits: Limits) -> Result<Limits, Failure> {
        let seconds = |text: &str| {
            let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
            // Infinity is no limit.
            let duration =
                seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
            duration.ok_or("give seconds, such as 10 or 0.5")
        };
        let limits = apply(limits, self.whole("budget", u64::MAX)?, Limits::budget);
        let limits = apply(limits, self.read("timeout", ",", seconds)?, Limits::timeout);
        Ok(limits.threads(self.whole("threads", MAX_THREADS)?.unwrap_or(0) as usize))
    }

    /// Fails if an option was given that the job does not have. A mistyped `unique` must not pass.
    pub fn finish(mut self) -> Result<(), Failure> {
        let Some(unknown) = self.given.keys().next() else { return Ok(()) };
        self.asked.sort_unstable();
        Err(Failure::refused(format!("there is no such option; there are {}", self.asked.join(", ")))
            .with_option(unknown))
    }
}

pub fn small(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("give a whole number of a few digits, not {text}"))
}

/// A builder with an option applied, if it was given.
pub fn apply<B, T>(builder: B, option: Option<T>, set: impl FnOnce(B, T) -> B) -> B {
    match option {
        Some(value) => set(builder, value),
        None => builder,
    }
}
