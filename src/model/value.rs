//! The values of variables.

use crate::source::{Json, as_text, names};
use serde::{Deserialize, Serialize};

/// What a variable holds, or an expression gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Value {
    Number(#[serde(with = "as_text")] f64),
    Bool(bool),
    Text(String),
}

/// The type of a value. It displays in a message's words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
            Self::Number(number) => write!(out, "{}", without_noise(*number) + 0.0),
            Self::Bool(value) => write!(out, "{value}"),
            Self::Text(text) => out.write_str(text),
        }
    }
}

/// The number that a person would have got: 0.3 for 0.1 + 0.2, and 0 for 1 - 0.9 - 0.1.
fn without_noise(number: f64) -> f64 {
    let rounded = |text: String| text.parse().unwrap_or(number);
    let fifteen_digits: f64 = rounded(format!("{number:.14e}"));
    let six_decimals: f64 = rounded(format!("{number:.6}"));

    // A subtraction leaves noise that is large beside its result. Unlike a small number that was meant, it fills
    // every digit.
    let fills_every_digit = fifteen_digits != rounded(format!("{number:.12e}"));
    let is_noise = fills_every_digit && (number - six_decimals).abs() < 1e-9;
    if is_noise { six_decimals } else { fifteen_digits }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_shows_without_noise_and_a_small_one_shows_whole() {
        let numbers = [1.0 - 0.9 - 0.1, 0.1 + 0.2, 100.1 - 100.0, 1e6 + 0.1 - 1e6, 1.0 / 3.0, 1e-12, -0.0];
        let shown = numbers.map(|number| Value::Number(number).to_string());
        assert_eq!(shown, ["0", "0.3", "0.1", "0.1", "0.333333333333333", "0.000000000001", "0"]);
    }
}
