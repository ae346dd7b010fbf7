//! The fields of one line of the protocol.

use crate::format::GameOptions;
use crate::model::{Millis, Point, Value, xy};
use crate::source::{BadValue, limits, names};
use serde_json::Value as Json;
use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::path::PathBuf;

pub(super) const LONGEST_LINE: usize = 1 << 20;

/// A line's JSON object. Each method fails with what is wrong with its field.
pub(super) struct RequestFields {
    object: Json,
    asked_keys: RefCell<Vec<&'static str>>,
}

impl RequestFields {
    pub fn parse(line: &[u8]) -> Result<Self, String> {
        if line.len() > LONGEST_LINE {
            return Err("the line is longer than 1 MB, the limit".into());
        }
        let unmarked = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        match serde_json::from_slice(unmarked) {
            Ok(object @ Json::Object(_)) => Ok(Self { object, asked_keys: RefCell::default() }),
            Ok(_) => Err(r#"a command is an object, like {"request": 1, "command": "start", "id": "intro"}"#.into()),
            Err(error) => Err(format!("the line is not JSON in UTF-8: {error}")),
        }
    }

    pub fn get(&self, key: &'static str) -> Option<&Json> {
        self.asked_keys.borrow_mut().push(key);
        self.object.get(key)
    }

    /// The keys that nothing has asked for.
    pub fn unknown_keys(&self) -> Vec<String> {
        let keys = self.object.as_object().into_iter().flat_map(|object| object.keys());
        keys.filter(|key| !self.asked_keys.borrow().contains(&key.as_str())).cloned().collect()
    }

    /// Reads a field, unless it is missing or null.
    pub fn optional<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(&Self, &'static str) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        self.get(key).filter(|json| !json.is_null()).map(|_| read(self, key)).transpose()
    }

    fn read<'a, T>(
        &'a self,
        key: &'static str,
        wanted: &str,
        read: impl Fn(&'a Json) -> Option<T>,
    ) -> Result<T, String> {
        self.get(key).and_then(read).ok_or_else(|| format!("`{key}` should be {wanted}"))
    }

    pub fn text(&self, key: &'static str) -> Result<&str, String> {
        self.read(key, "a text", Json::as_str)
    }

    pub fn path(&self) -> Result<PathBuf, String> {
        self.text("path").map(PathBuf::from)
    }

    pub fn id(&self) -> Result<String, String> {
        self.text("id").map(String::from)
    }

    pub fn truth(&self, key: &'static str) -> Result<bool, String> {
        self.read(key, "true or false", Json::as_bool)
    }

    /// A truth that is false where it is left out.
    pub fn flag(&self, key: &'static str) -> Result<bool, String> {
        Ok(self.optional(key, Self::truth)?.unwrap_or(false))
    }

    pub fn named<T: Copy>(&self, key: &'static str, table: &[(&str, T)]) -> Result<T, String> {
        BadValue::named(self.text(key)?, table).map_err(|bad_value| bad_value.sentence_about(&format!("`{key}`")))
    }

    pub fn number(&self, key: &'static str) -> Result<f64, String> {
        self.read(key, "a number", Json::as_f64)
    }

    pub fn whole(&self, key: &'static str, range: RangeInclusive<u32>) -> Result<u32, String> {
        let least = f64::from(*range.start());
        let most = f64::from(*range.end());
        let suits = |number: &f64| number.fract() == 0.0 && (least..=most).contains(number);
        let wanted = format!("a whole number from {least} to {most}");
        self.read(key, &wanted, |json| json.as_f64().filter(suits).map(|number| number as u32))
    }

    pub fn time(&self, key: &'static str) -> Result<Millis, String> {
        Millis::checked(self.number(key)?).map_err(|bad_value| bad_value.sentence_about(&format!("`{key}`")))
    }

    pub fn size(&self) -> Result<[u32; 2], String> {
        let side = |key| self.whole(key, 1..=limits::SCREEN_SIDE);
        Ok([side("width")?, side("height")?])
    }

    /// The settings that are given, each with its name.
    pub fn settings(&self) -> Vec<(&'static str, Json)> {
        GameOptions::names().filter_map(|name| Some((name, self.get(name)?.clone()))).collect()
    }

    pub fn variable_name(&self) -> Result<String, String> {
        self.text("name").map(names::composed)
    }

    /// There is none for `null`.
    pub fn value(&self) -> Result<Option<Value>, String> {
        let value_or_null = |json: &Json| if json.is_null() { Some(None) } else { Value::from_json(json).map(Some) };
        self.read("value", "a number, a text, true, false, or null to remove the variable", value_or_null)
    }

    pub fn point(&self) -> Result<Point, String> {
        Ok(xy(self.number("x")?, self.number("y")?))
    }

    pub fn level(&self) -> Result<f64, String> {
        self.read("level", "a number from 0 to 1", |json| json.as_f64().filter(|level| (0.0..=1.0).contains(level)))
    }

    /// An empty path stands for none.
    pub fn optional_path(&self) -> Result<Option<PathBuf>, String> {
        let path = self.text("path")?;
        Ok((!path.is_empty()).then(|| path.into()))
    }
}
