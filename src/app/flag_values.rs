//! Reading the values of flags. Each function fails with the cure, which clap puts after the flag's name.

use crate::format::{GameOptions, units};
use crate::model::{Millis, Size, Value, xy};
use crate::source::{BadValue, limits, names};
use std::ops::RangeInclusive;

/// A variable and its starting value.
#[derive(Clone)]
pub(super) struct StartingValue {
    pub name: String,
    pub value: Value,
}

fn number(text: &str) -> Result<f64, String> {
    BadValue::number(text).map_err(|bad_value| bad_value.sentence_about("it"))
}

fn number_within(text: &str, range: RangeInclusive<f64>, noun: &str) -> Result<f64, String> {
    let number = number(text)?;
    if range.contains(&number) {
        Ok(number)
    } else {
        Err(format!("use a {noun} from {} to {}", range.start(), range.end()))
    }
}

pub(super) fn time(text: &str) -> Result<Millis, String> {
    Millis::checked(number(text)?).map_err(|bad_value| bad_value.sentence_about("it"))
}

pub(super) fn rate(text: &str) -> Result<f64, String> {
    number_within(text, 0.001..=10_000.0, "rate")
}

pub(super) fn volume(text: &str) -> Result<f64, String> {
    let level = number(text)?;
    number_within(text, 0.0..=1.0, "level").map_err(|cure| {
        let hint = units::cure_for_refused("volume", level, |meant| (0.0..=1.0).contains(&meant));
        hint.map_or(cure.clone(), |hint| format!("{cure}; {hint}"))
    })
}

pub(super) fn seed(text: &str) -> Result<u64, String> {
    let negative = |_| text.parse().map(i64::cast_unsigned);
    text.parse().or_else(negative).map_err(|_| "use a whole number".into())
}

pub(super) fn size(text: &str) -> Result<[u32; 2], String> {
    const CURE: &str = "write it like 1280x720";

    // The second x is Cyrillic.
    let (width, height) = text.split_once(['x', 'X', 'х', '×']).ok_or(CURE)?;
    let side = |text: &str| text.trim().parse::<u32>().map_err(|_| CURE);
    let sides = [side(width)?, side(height)?];

    if sides.iter().all(|side| (1..=limits::SCREEN_SIDE).contains(side)) {
        Ok(sides)
    } else {
        Err("a side goes from 1 to 16,384, the limit".into())
    }
}

pub(super) fn aspect(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once([':', '/', 'x']).unwrap_or((text, "1"));
    let shape = xy(number(width)?, number(height)?);
    if shape.y > 0.0 && (0.01..=100.0).contains(&(shape.x / shape.y)) {
        Ok(shape)
    } else {
        Err("write it like 16:9".into())
    }
}

pub(super) fn starting_value(text: &str) -> Result<StartingValue, String> {
    let named = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, written) = named.ok_or("write it like gold=5")?;

    let as_json = serde_json::from_str(written).ok().and_then(|json| Value::from_json(&json));
    let value = as_json.unwrap_or_else(|| Value::Text(names::composed(written)));
    Ok(StartingValue { name: names::composed(name.trim()), value })
}

/// A setting's name and value, which have been found to suit each other.
#[derive(Clone)]
pub(super) struct GivenSetting {
    pub name: String,
    pub value: serde_json::Value,
}

pub(super) fn setting(text: &str) -> Result<GivenSetting, String> {
    let (name, written) = text.split_once('=').ok_or("write it like musicVolume=0.5")?;
    let name = name.trim();
    let as_number = || number(written).ok().map(serde_json::Value::from);
    let as_text = serde_json::Value::from(written);
    let value = serde_json::from_str(written).ok().or_else(as_number).unwrap_or(as_text.clone());

    // A prompt may well read like a number.
    let tried = |value| GameOptions::default().change(name, &value).map(|()| GivenSetting { name: name.into(), value });
    tried(value).or_else(|fault| tried(as_text).map_err(|_| fault))
}

pub(super) fn window_id(text: &str) -> Result<u64, String> {
    let id = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.parse(),
    };
    id.ok().filter(|id| *id != 0).ok_or("write the window's number, in decimal or like 0x2a00007".into())
}
