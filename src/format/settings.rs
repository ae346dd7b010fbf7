//! Settings by their names, as the protocol and `--setting` give them.

use crate::model::{Channel, Settings};
use crate::source::BadValue;
use serde_json::Value as Json;
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub(crate) enum Setting {
    Volume(Channel),
}

pub(crate) const SETTING_NAMES: [(&str, Setting); 4] = [
    ("musicVolume", Setting::Volume(Channel::Music)),
    ("ambienceVolume", Setting::Volume(Channel::Ambience)),
    ("soundVolume", Setting::Volume(Channel::Sound)),
    ("voiceVolume", Setting::Volume(Channel::Voice)),
];

/// Fails with a sentence that says what is wrong, and then changes nothing.
pub(crate) fn change_setting(settings: &mut Settings, name: &str, value: &Json) -> Result<(), String> {
    let setting = BadValue::named(name, &SETTING_NAMES).map_err(|bad_value| bad_value.sentence_about("the setting"))?;
    change(settings, setting, value).map_err(|wanted| format!("`{name}` should be {wanted}"))
}

/// Fails with what the value should be.
fn change(settings: &mut Settings, setting: Setting, value: &Json) -> Result<(), String> {
    match setting {
        Setting::Volume(channel) => settings.levels.set(channel, number(value, 0.0..=1.0)?),
    }
    Ok(())
}

fn number(value: &Json, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = value.as_f64().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("a number from {} to {}", range.start(), range.end()))
}

pub(crate) fn settings_to_json(settings: &Settings) -> Json {
    let value_of = |setting| match setting {
        Setting::Volume(channel) => crate::source::Json::number(settings.levels.of(channel)),
    };
    SETTING_NAMES.into_iter().map(|(name, setting)| (name, value_of(setting))).collect()
}
