//! The model's own kinds of value, as JSON writes them.

use crate::model::{Colour, Millis};
use crate::source::{Fields, FromJson, Json, Misfit};
use std::ops::RangeInclusive;

impl FromJson for Millis {
    fn from_json(json: &Json) -> Result<Self, Misfit> {
        Self::checked(f64::from_json(json)?)
    }
}

impl FromJson for Colour {
    fn from_json(json: &Json) -> Result<Self, Misfit> {
        let digits = json.text().unwrap_or_default().trim().trim_start_matches('#');
        let rgba = match digits.len() {
            3 => digits.chars().flat_map(|digit| [digit; 2]).chain(['f'; 2]).collect(),
            6 => format!("{digits}ff"),
            8 => digits.into(),
            _ => String::new(),
        };
        u32::from_str_radix(&rgba, 16)
            .map(Self::hex)
            .map_err(|_| Misfit::not("a colour", json, "\"#ffcf87\" or \"#000000c0\""))
    }
}

/// A number that must lie within bounds.
pub(super) fn within(fields: &Fields, key: &'static str, bounds: RangeInclusive<f64>) -> Option<f64> {
    let number = fields.get(key)?;
    if !bounds.contains(&number) {
        fields.refuse(
            key,
            &format!("cannot be {number}"),
            &format!("use a number from {} to {}", bounds.start(), bounds.end()),
        );
        return None;
    }
    Some(number)
}
