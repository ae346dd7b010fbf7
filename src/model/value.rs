//! The values of variables.

use crate::source::{Json, names};

/// What a variable holds, or an expression gives.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Number(f64),
    Bool(bool),
    Text(String),
}

/// The type of a value. It displays in a message's words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ValueType {
    Number,
    Bool,
    Text,
}

impl std::fmt::Display for ValueType {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match self {
            Self::Number => "a number",
            Self::Bool => "true or false",
            Self::Text => "text",
        })
    }
}

impl Value {
    pub fn value_type(&self) -> ValueType {
        match self {
            Self::Number(_) => ValueType::Number,
            Self::Bool(_) => ValueType::Bool,
            Self::Text(_) => ValueType::Text,
        }
    }

    /// Gives nothing for `null`, a list or an object.
    pub fn from_json(json: &serde_json::Value) -> Option<Self> {
        match json {
            serde_json::Value::Number(number) => number.as_f64().map(Self::Number),
            serde_json::Value::Bool(value) => Some(Self::Bool(*value)),
            serde_json::Value::String(text) => Some(Self::Text(names::composed(text))),
            _ => None,
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Number(number) => Json::number(*number),
            Self::Bool(value) => (*value).into(),
            Self::Text(text) => text.as_str().into(),
        }
    }
}

impl std::hash::Hash for Value {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Number(number) => number.to_bits().hash(hasher),
            Self::Bool(value) => value.hash(hasher),
            Self::Text(text) => text.hash(hasher),
        }
    }
}

/// A value displays as it is filled into a line.
impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            // Adding zero turns -0 into 0.
            Self::Number(number) if number.fract() == 0.0 => write!(out, "{}", number + 0.0),
            Self::Number(number) => write!(out, "{}", to_fifteen_digits(*number)),
            Self::Bool(value) => write!(out, "{value}"),
            Self::Text(text) => out.write_str(text),
        }
    }
}

/// Rounds to fifteen significant digits, which shows 0.1 + 0.2 as 0.3.
fn to_fifteen_digits(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}
