//! Enums whose variants have fixed names, and other values that users write as text.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use schemars::Schema;
use serde::Deserializer;
use serde::de::{Error, Visitor};
use serde_json::{Value, json};

/// An enum that [`named_enum!`](crate::named_enum) declared.
pub trait Named: FromStr<Err = String> + Clone + Send + Sync + 'static {
    /// For each variant, its name and then its aliases.
    const NAMES: &'static [&'static [&'static str]];
}

/// Deserialises a string or a number with the type's `FromStr`, so that JSON and a flag accept the same values.
pub fn deserialize_from_text<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
    source: D,
) -> Result<T, D::Error> {
    source.deserialize_any(TextVisitor(PhantomData))
}

struct TextVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string or a number")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    /// A whole float, such as Python's `1e6`, is printed with no fraction, so it also parses as an integer.
    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

/// Adds to an enum's JSON Schema the other values that it is read from: its aliases, and the number that a name
/// such as `"6"` stands for.
pub fn add_aliases<T: Named>(schema: &mut Schema) {
    let aliases = T::NAMES.iter().flat_map(|names| &names[1..]).map(|alias| json!(alias));
    let numbers = T::NAMES.iter().filter_map(|names| names[0].parse::<u64>().ok()).map(Value::from);
    if let Some(Value::Array(variants)) = schema.get_mut("oneOf") {
        variants.extend(aliases.chain(numbers).map(|value| json!({ "const": value })));
    }
}

/// Implements serde's traits through a type's `Display` and `FromStr`, and gives the type this JSON Schema.
/// `deserialize` names a function to use in place of [`deserialize_from_text`].
#[macro_export]
macro_rules! text_value {
    ($type:ty, $schema:tt) => {
        $crate::text_value!($type, $schema, deserialize = $crate::named::deserialize_from_text);
    };
    ($type:ty, $schema:tt, deserialize = $deserialize:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                $deserialize(source)
            }
        }

        impl schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}

/// Declares a field-less enum whose variants have fixed names in text, in JSON and on the command line. A variant
/// may have aliases, which are read but never written: `Hex = "hex" | "hexagonal"`.
#[macro_export]
macro_rules! named_enum {
    ($(#[$($meta:tt)*])* $vis:vis enum $name:ident {
        $($(#[$($variant_meta:tt)*])* $variant:ident = $text:literal $(| $alias:literal)*),+ $(,)?
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, schemars::JsonSchema)]
        #[schemars(transform = $crate::named::add_aliases::<Self>)]
        $(#[$($meta)*])*
        $vis enum $name {
            $($(#[$($variant_meta)*])* #[serde(rename = $text)] $variant),+
        }

        impl $name {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name used in records and on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text),+
                }
            }

            /// The value with this name or alias, in any letter case.
            pub fn from_name(name: &str) -> Option<Self> {
                let is_called = |names: &&[&str]| names.iter().any(|own| own.eq_ignore_ascii_case(name));
                <Self as $crate::named::Named>::NAMES.iter().position(is_called).map(|nth| Self::ALL[nth])
            }
        }

        impl $crate::named::Named for $name {
            const NAMES: &'static [&'static [&'static str]] = &[$(&[$text $(, $alias)*]),+];
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                Self::from_name(name.trim())
                    .ok_or_else(|| format!("{name:?} is not one of {}", [$($text),+].join(", ")))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                $crate::named::deserialize_from_text(source)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
