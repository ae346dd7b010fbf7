//! Settings by their names, as the protocol and `--setting` give them.

use super::ranges::{self, Range};
use super::theme::SLOWEST_TYPING;
use crate::model::{Channel, InterfacePart, Settings, SkipGesture};
use crate::source::languages::Language;
use crate::source::{self, BadValue, names};
use serde_json::Value as Json;

const SHARE: Range = 0.0..=1.0;
const TEXT_SCALE: Range = 0.5..=2.0;
const LONGEST_PROMPT: usize = 200;

const SKIP_GESTURES: [(&str, SkipGesture); 2] = [("hold", SkipGesture::Hold), ("press", SkipGesture::Press)];
const INTERFACE_PARTS: [(&str, InterfacePart); 3] =
    [("text", InterfacePart::Text), ("menus", InterfacePart::Menus), ("skip", InterfacePart::Skip)];

/// The settings, and the language. That is kept apart from them, since it decides what is loaded.
#[derive(Clone, Default)]
pub(crate) struct GameOptions {
    pub settings: Settings,
    pub language: Option<Language>,
}

#[derive(Clone, Copy)]
enum Setting {
    Volume(Channel),
    Language,
    Subtitles,
    TextScale,
    BoxOpacity,
    TypeSpeed,
    Calm,
    Skip,
    SkipPrompt,
    Hide,
}

const NAMES: [(&str, Setting); 13] = [
    ("musicVolume", Setting::Volume(Channel::Music)),
    ("ambienceVolume", Setting::Volume(Channel::Ambience)),
    ("soundVolume", Setting::Volume(Channel::Sound)),
    ("voiceVolume", Setting::Volume(Channel::Voice)),
    ("language", Setting::Language),
    ("subtitles", Setting::Subtitles),
    ("textScale", Setting::TextScale),
    ("boxOpacity", Setting::BoxOpacity),
    ("typeSpeed", Setting::TypeSpeed),
    ("calm", Setting::Calm),
    ("skip", Setting::Skip),
    ("skipPrompt", Setting::SkipPrompt),
    ("hide", Setting::Hide),
];

impl GameOptions {
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.into_iter().map(|(name, _)| name)
    }

    /// Fails with a sentence that says what is wrong, and then changes nothing.
    pub fn change(&mut self, name: &str, value: &Json) -> Result<(), String> {
        let setting = BadValue::named(name, &NAMES).map_err(|bad_value| bad_value.sentence_about("the setting"))?;
        self.set(setting, value).map_err(|wanted| format!("`{name}` should be {wanted}"))
    }

    /// Fails with what the value should be.
    fn set(&mut self, setting: Setting, value: &Json) -> Result<(), String> {
        let settings = &mut self.settings;
        match setting {
            Setting::Volume(channel) => settings.levels.set(channel, number(value, SHARE)?),
            Setting::Language if value.is_null() => {}
            Setting::Language => self.language = Language::named(value.as_str().ok_or("a text")?),
            Setting::Subtitles => settings.shows_subtitles = truth(value)?,
            Setting::TextScale => settings.text_scale = number(value, TEXT_SCALE)?,
            Setting::BoxOpacity => settings.box_opacity = number_or_null(value, SHARE)?,
            Setting::TypeSpeed => settings.type_speed = type_speed(value)?,
            Setting::Calm => settings.is_calm = truth(value)?,
            Setting::Skip => {
                settings.skip_gesture = named(value.as_str(), &SKIP_GESTURES).ok_or("`hold` or `press`")?
            }
            Setting::SkipPrompt => settings.skip_prompt = prompt(value)?,
            Setting::Hide => settings.hidden = parts(value).ok_or("a list of any of `text`, `menus` and `skip`")?,
        }
        Ok(())
    }

    pub fn to_json(&self) -> Json {
        let settings = &self.settings;
        let value_of = |setting| match setting {
            Setting::Volume(channel) => source::Json::number(settings.levels.of(channel)),
            Setting::Language => self.language.as_ref().map_or("", Language::name).into(),
            Setting::Subtitles => settings.shows_subtitles.into(),
            Setting::TextScale => source::Json::number(settings.text_scale),
            Setting::BoxOpacity => settings.box_opacity.map(source::Json::number).into(),
            Setting::TypeSpeed => settings.type_speed.map(source::Json::number).into(),
            Setting::Calm => settings.is_calm.into(),
            Setting::Skip => name_of(settings.skip_gesture, &SKIP_GESTURES).into(),
            Setting::SkipPrompt => settings.skip_prompt.as_str().into(),
            Setting::Hide => settings.hidden.iter().map(|part| name_of(*part, &INTERFACE_PARTS)).collect(),
        };
        NAMES.into_iter().map(|(name, setting)| (name, value_of(setting))).collect()
    }
}

fn number(value: &Json, range: Range) -> Result<f64, String> {
    let number = value.as_f64().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("a number from {} to {}", range.start(), range.end()))
}

fn number_or_null(value: &Json, range: Range) -> Result<Option<f64>, String> {
    let number = (!value.is_null()).then(|| number(value, range)).transpose();
    number.map_err(|wanted| format!("{wanted}, or null for the theme's"))
}

fn type_speed(value: &Json) -> Result<Option<f64>, String> {
    match number_or_null(value, ranges::TYPE_SPEED)? {
        Some(speed) if speed > 0.0 && speed < SLOWEST_TYPING => {
            Err(format!("{SLOWEST_TYPING} letters a second or more, or 0 to show lines whole"))
        }
        speed => Ok(speed),
    }
}

fn truth(value: &Json) -> Result<bool, String> {
    Ok(value.as_bool().ok_or("true or false")?)
}

fn prompt(value: &Json) -> Result<String, String> {
    let text = value.as_str().filter(|text| text.chars().count() <= LONGEST_PROMPT);
    text.map(names::composed).ok_or_else(|| format!("a text of up to {LONGEST_PROMPT} letters"))
}

/// A command line gives the names in one text, with commas between them.
fn parts(value: &Json) -> Option<Vec<InterfacePart>> {
    let names: Vec<_> = match value {
        Json::String(text) => text.trim_matches(['[', ']']).split_terminator(',').map(Some).collect(),
        _ => value.as_array()?.iter().map(Json::as_str).collect(),
    };

    let mut parts = Vec::new();
    for name in names {
        let part = named(name, &INTERFACE_PARTS)?;
        if !parts.contains(&part) {
            parts.push(part);
        }
    }
    Some(parts)
}

fn named<T: Copy>(name: Option<&str>, table: &[(&str, T)]) -> Option<T> {
    BadValue::named(name?, table).ok()
}

fn name_of<T: PartialEq>(value: T, table: &[(&'static str, T)]) -> &'static str {
    table.iter().find(|(_, named)| *named == value).map_or("", |(name, _)| name)
}
