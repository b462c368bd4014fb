//! Converts between an options struct and a JSON object.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::Error;

fn fields(options: &impl Serialize) -> Map<String, Value> {
    if let Ok(Value::Object(fields)) = serde_json::to_value(options) { fields } else { Map::new() }
}

/// The options that differ from their defaults, in the order of their declaration.
pub fn non_default<T: Default + Serialize>(options: &T) -> Map<String, Value> {
    let defaults = fields(&T::default());
    fields(options).into_iter().filter(|(name, value)| defaults.get(name) != Some(value)).collect()
}

/// Options as the flags of a command. No value is quoted, so none may have a space.
pub fn to_flags(options: Map<String, Value>) -> String {
    fn text(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => Vec::from_iter(items.iter().map(text)).join(","),
            other => other.to_string(),
        }
    }
    let flag = |(name, value): (String, Value)| {
        let name = name.replace('_', "-");
        if value == true { format!("--{name}") } else { format!("--{name} {}", text(&value)) }
    };
    Vec::from_iter(options.into_iter().map(flag)).join(" ")
}

/// Whether `key` is the `snake_case` name, or its form in `camelCase` or `kebab-case`.
fn is_same_name(key: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    key == name || (name.contains('_') && letters(key).eq(letters(name)))
}

/// Reads options from a JSON object, in which null means the default. An unknown name is an error, since a mistyped
/// `unique` must not pass. The error's [`option`](Error::option) is the name at fault.
pub fn from_json<T: Default + Serialize + DeserializeOwned>(json: Value) -> Result<T, Error> {
    let Value::Object(given) = json else {
        return Err(Error::refused(format!("options are an object, not {json}")));
    };
    let declared = fields(&T::default());
    let mut options = Map::new();
    for (key, value) in given {
        let Some(name) = declared.keys().find(|name| is_same_name(&key, name)) else {
            return Err(Error::unknown_option(&key, declared.keys().cloned().collect()));
        };
        if !value.is_null() {
            options.insert(name.clone(), value);
        }
    }
    T::deserialize(&options).map_err(|error| {
        // Serde loses the name of a field inside a flattened struct, so each option is tried alone.
        let fails_alone = |name: &&String| {
            T::deserialize(Map::from_iter([((*name).clone(), options[*name].clone())])).is_err()
        };
        options
            .keys()
            .find(fails_alone)
            .into_iter()
            .fold(Error::refused(error), |error, name| error.with_option(name))
    })
}
