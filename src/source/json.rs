//! JSON in which every value knows its place.

use super::names;
use std::ops::Range;

pub(crate) struct Json {
    span: Range<u32>,
    pub value: JsonValue,
}

pub(crate) enum JsonValue {
    Null,
    Bool(bool),
    Number(f64),
    Text(Box<str>),
    List(Box<[Json]>),
    /// Each member is a key, which is a `Text`, and its value.
    Object(Box<[(Json, Json)]>),
}

impl Json {
    pub(super) fn new(value: JsonValue, span: Range<usize>) -> Self {
        Self { span: span.start as u32..span.end as u32, value }
    }

    pub fn span(&self) -> Range<usize> {
        self.span.start as usize..self.span.end as usize
    }

    pub fn text(&self) -> Option<&str> {
        if let JsonValue::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn members(&self) -> &[(Json, Json)] {
        if let JsonValue::Object(members) = &self.value { members } else { &[] }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.members().iter().filter_map(|(key, _)| key.text())
    }

    /// The value at a key, however that is spelt. Of a repeated key the later one counts.
    pub fn member(&self, key: &str) -> Option<&Self> {
        let is_wanted = |name: &Self| name.text().is_some_and(|name| names::same(name, key));
        self.members().iter().rev().find(|(name, _)| is_wanted(name)).map(|(_, value)| value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.member(key).is_some()
    }

    /// A list's items. A lone value stands for a list of one, and `null` for an empty list.
    pub fn as_items(&self) -> &[Self] {
        match &self.value {
            JsonValue::List(items) => items,
            JsonValue::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn items_at(&self, key: &str) -> &[Self] {
        self.member(key).map(Self::as_items).unwrap_or_default()
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, JsonValue::Object(_))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, JsonValue::Null)
    }

    /// The value without its places, for handing on to the game.
    pub fn to_plain(&self) -> serde_json::Value {
        match &self.value {
            JsonValue::Null => serde_json::Value::Null,
            JsonValue::Bool(value) => (*value).into(),
            JsonValue::Number(number) => Self::number(*number),
            JsonValue::Text(text) => (**text).into(),
            JsonValue::List(items) => items.iter().map(Self::to_plain).collect(),
            JsonValue::Object(members) => {
                members.iter().map(|(key, value)| (key.text().unwrap_or_default(), value.to_plain())).collect()
            }
        }
    }

    /// A whole number is written without a fraction.
    pub fn number(number: f64) -> serde_json::Value {
        if number.fract() == 0.0 && number.abs() < 9e15 { (number as i64).into() } else { number.into() }
    }

    /// What kind of value this is, in a message's words.
    pub fn described(&self) -> String {
        match &self.value {
            JsonValue::Null => "null".into(),
            JsonValue::Bool(value) => value.to_string(),
            JsonValue::Number(_) => "a number".into(),
            JsonValue::Text(text) => format!("the text \"{}\"", text.chars().take(40).collect::<String>()),
            JsonValue::List(_) => "a list".into(),
            JsonValue::Object(_) => "an object".into(),
        }
    }
}
