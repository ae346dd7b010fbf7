//! The model's own kinds of value, as JSON writes them.

use crate::model::{Colour, Millis, Value};
use crate::source::{BadValue, Fields, FromJson, Json, JsonValue, Reader};
use std::ops::RangeInclusive;

impl FromJson for Millis {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        Self::checked(f64::from_json(json)?)
    }
}

impl FromJson for Colour {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        let digits = json.text().unwrap_or_default().trim().trim_start_matches('#');
        let rgba = match digits.len() {
            3 => digits.chars().flat_map(|digit| [digit; 2]).chain(['f'; 2]).collect(),
            6 => format!("{digits}ff"),
            8 => digits.into(),
            _ => String::new(),
        };
        u32::from_str_radix(&rgba, 16)
            .map(Self::hex)
            .map_err(|_| BadValue::not("a colour", json, "\"#ffcf87\" or \"#000000c0\""))
    }
}

impl FromJson for Value {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        match &json.value {
            JsonValue::Number(_) => f64::from_json(json).map(Self::Number),
            JsonValue::Bool(value) => Ok(Self::Bool(*value)),
            JsonValue::Text(_) => String::from_json(json).map(Self::Text),
            _ => Err(BadValue::not("a number, a text, true or false", json, "0")),
        }
    }
}

/// A time that is written in seconds.
pub(super) struct Seconds(pub Millis);

impl Seconds {
    pub fn read(text: &str) -> Result<Millis, BadValue> {
        Millis::checked(BadValue::number(text)? * 1000.0)
    }
}

impl FromJson for Seconds {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        Millis::checked(f64::from_json(json)? * 1000.0).map(Self)
    }
}

/// A number that must lie within bounds.
pub(super) fn within(fields: &Fields, key: &'static str, bounds: RangeInclusive<f64>) -> Option<f64> {
    within_json(fields.reader, key, fields.raw(key)?, bounds)
}

pub(super) fn within_json(reader: Reader, key: &str, json: &Json, bounds: RangeInclusive<f64>) -> Option<f64> {
    let number = reader.read(key, json)?;
    let bad_value = || {
        BadValue::new(
            format!("cannot be {number}"),
            format!("use a number from {} to {}", bounds.start(), bounds.end()),
        )
    };
    reader.report.keep(if bounds.contains(&number) { Ok(number) } else { Err(bad_value().of(key, reader.place(json))) })
}
