//! The model's own kinds of value, as JSON writes them.

use super::ranges::{self, Range};
use super::units;
use crate::model::{Cadence, Colour, Easing, Millis, Value, xy};
use crate::source::{BadValue, Fields, FromJson, Json, JsonValue, Reader};

impl FromJson for Millis {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        if let Some(bad_value) = json.text().and_then(|text| units::written_time(text, Self(1.0))) {
            return Err(bad_value);
        }
        Self::checked(f64::from_json(json)?)
    }
}

impl FromJson for Colour {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        let colour = json.text().and_then(parse_colour);
        colour.ok_or_else(|| BadValue::not("a colour", json, "\"#ffcf87\" or \"#000000c0\""))
    }
}

/// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`. The `#` may be left out.
pub(super) fn parse_colour(text: &str) -> Option<Colour> {
    let digits = text.trim().trim_start_matches('#');
    let rrggbbaa = match digits.len() {
        3 => digits.chars().flat_map(|digit| [digit, digit]).chain("ff".chars()).collect(),
        6 => format!("{digits}ff"),
        8 => digits.to_owned(),
        _ => return None,
    };
    u32::try_from(parse_hexadecimal(&rrggbbaa)?).ok().map(Colour::hex)
}

/// Reads digits alone, where `from_str_radix` would take a `+` too.
pub(super) fn parse_hexadecimal(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

impl FromJson for Easing {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        let JsonValue::List(items) = &json.value else {
            let name = String::from_json(json)?;
            return if name.trim().is_empty() { Ok(Self::Linear) } else { BadValue::named(name.trim(), &Self::NAMES) };
        };

        let numbers = items.iter().map(f64::from_json).collect::<Result<Vec<_>, _>>()?;
        let is_handle = |x, y| ranges::HANDLE_TIME.contains(&x) && ranges::HANDLE_WAY.contains(&y);
        match numbers[..] {
            [x1, y1, x2, y2] if is_handle(x1, y1) && is_handle(x2, y2) => Ok(Self::Bezier([xy(x1, y1), xy(x2, y2)])),
            _ => Err(BadValue::new("is not a Bézier", "write [x1, y1, x2, y2], with each x from 0 to 1")),
        }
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

/// The `fps` and `hold` of a layer, or of an actor's animation.
pub(super) fn read_cadence(fields: &Fields) -> Cadence {
    let frames_a_second = within(fields, "fps", ranges::FRAMES_A_SECOND).unwrap_or(Cadence::USUAL_FRAMES_A_SECOND);
    Cadence { frame_length: Millis(1000.0 / frames_a_second), holds: fields.or_default("hold") }
}

/// A time that is written in seconds.
pub(super) struct Seconds(pub Millis);

impl Seconds {
    /// Reads a number of seconds from plain text.
    pub fn read(text: &str) -> Result<Millis, BadValue> {
        if let Some(bad_value) = units::written_time(text, Millis(1000.0)) {
            return Err(bad_value);
        }
        seconds_to_millis(BadValue::number(text)?)
    }
}

impl FromJson for Seconds {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        match json.text() {
            Some(text) => Self::read(text).map(Self),
            None => seconds_to_millis(f64::from_json(json)?).map(Self),
        }
    }
}

fn seconds_to_millis(seconds: f64) -> Result<Millis, BadValue> {
    Millis::checked(seconds * 1000.0).map_err(|bad_value| match Millis::checked(seconds) {
        Ok(_) => BadValue { cure: units::cure_for_millis(seconds), ..bad_value },
        Err(_) => bad_value,
    })
}

/// The time at a key, which is written in seconds. From `longest` on, it is warned of as probably in milliseconds.
pub(super) fn seconds_at(fields: &Fields, key: &'static str, longest: Millis) -> Option<Millis> {
    let Seconds(time) = fields.get(key)?;
    fields.reader.report.extend(units::too_many_seconds(&format!("`{key}`"), time, longest, &fields.place_of(key)));
    Some(time)
}

/// The number at a key. One that lies outside `bounds` is reported, and counts as missing.
pub(super) fn within(fields: &Fields, key: &'static str, bounds: Range) -> Option<f64> {
    within_json(fields.reader, key, fields.raw(key)?, bounds)
}

/// The same, but `true` or `false` there is taken for the game's own.
pub(super) fn within_if_meant(fields: &Fields, key: &'static str, bounds: Range, example: &str) -> Option<f64> {
    let is_meant = fields.is_meant(key, |json| !matches!(json.value, JsonValue::Bool(_)), example);
    if is_meant { within(fields, key, bounds) } else { None }
}

/// The number that `json` holds. One that lies outside `bounds` is reported under `key`, and counts as missing.
pub(super) fn within_json(reader: Reader, key: &str, json: &Json, bounds: Range) -> Option<f64> {
    if let Some(bad_value) = units::written_percentage(key, json) {
        reader.report.add(bad_value.of(key, reader.place(json)));
        return None;
    }

    let number = reader.read(key, json)?;
    if bounds.contains(&number) {
        return Some(number);
    }

    let hint = units::cure_for_refused(key, number, |meant| bounds.contains(&meant));
    let (least, most) = bounds.into_inner();
    let mut cure =
        if most.is_finite() { format!("use a number from {least} to {most}") } else { format!("use {least} or more") };
    cure.extend(hint.map(|hint| format!("; {hint}")));

    let bad_value = BadValue::new(format!("cannot be {number}"), cure);
    reader.report.add(bad_value.of(key, reader.place(json)));
    None
}
