//! Plain values as people write them in JSON: a number or a truth value may be in quotes, and a text may lack them.

use super::{BadValue, Json, JsonValue, names};

pub(crate) trait FromJson: Sized {
    fn from_json(json: &Json) -> Result<Self, BadValue>;
}

impl FromJson for String {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        match &json.value {
            JsonValue::Text(text) => Ok(names::composed(text).replace("\r\n", "\n")),
            JsonValue::Number(number) => Ok(number.to_string()),
            JsonValue::Bool(value) => Ok(value.to_string()),
            _ => Err(BadValue::not("text", json, "\"this\"")),
        }
    }
}

impl FromJson for f64 {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        match &json.value {
            JsonValue::Number(number) if number.is_finite() => Ok(*number),
            JsonValue::Number(_) => Err(BadValue::new("is too large to be a number", "write a smaller one")),
            JsonValue::Text(text) => BadValue::number(text),
            _ => Err(BadValue::not("a number", json, "1.5")),
        }
    }
}

impl FromJson for bool {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        let table = [("true", true), ("false", false), ("1", true), ("0", false)];
        let named = String::from_json(json).and_then(|name| BadValue::named(&name, &table));
        named.map_err(|_| BadValue::not("true or false", json, "true"))
    }
}
