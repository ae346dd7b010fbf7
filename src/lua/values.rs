//! Taking values into Lua and out of it.

use super::call_state::CallState;
use crate::model::{Millis, Value};
use crate::source::{limits, names};
use mlua::{IntoLua, Lua, Table};

pub(super) fn to_lua(lua: &Lua, value: Value) -> mlua::Result<mlua::Value> {
    // A whole number goes in as an integer, so that `"n" .. n` shows no `.0`.
    if let Some(whole) = value.to_json().as_i64() {
        return whole.into_lua(lua);
    }

    match value {
        Value::Number(number) => number.into_lua(lua),
        Value::Bool(value) => value.into_lua(lua),
        Value::Text(text) => text.into_lua(lua),
    }
}

pub(super) fn checked_time(name: &str, ms: f64) -> Result<Millis, String> {
    Millis::checked(ms).map_err(|bad_value| bad_value.sentence_about(name))
}

/// Copies a value out of Lua, and charges the call for its size.
pub(super) fn to_json(call: &mut CallState, value: &mlua::Value) -> Result<serde_json::Value, String> {
    nested_to_json(call, value, 0)
}

fn nested_to_json(call: &mut CallState, value: &mlua::Value, depth: usize) -> Result<serde_json::Value, String> {
    let text_bytes = value.as_string().map_or(0, |text| text.as_bytes().len());
    call.charge(text_bytes + size_of::<serde_json::Value>())?;

    match value {
        mlua::Value::Nil => Ok(serde_json::Value::Null),
        mlua::Value::Boolean(value) => Ok((*value).into()),
        mlua::Value::Integer(number) => Ok((*number).into()),
        mlua::Value::Number(number) => Ok(Value::Number(*number).to_json()),
        mlua::Value::String(text) => Ok(names::composed(&text.to_string_lossy()).into()),
        mlua::Value::Table(table) => table_to_json(call, table, depth),
        other => Err(format!("a {} cannot leave Lua", other.type_name())),
    }
}

/// A table whose keys are all positions in its sequence becomes a list. Any other becomes an object, with those
/// positions last and the other keys sorted.
fn table_to_json(call: &mut CallState, table: &Table, depth: usize) -> Result<serde_json::Value, String> {
    if depth >= limits::NESTING {
        return Err("a table holds itself, or is more than 100 deep".into());
    }

    let mut members = Vec::new();
    for (key, value) in table.pairs::<mlua::Value, mlua::Value>().flatten() {
        let key = nested_to_json(call, &key, depth + 1)?;
        let key = Value::from_json(&key).ok_or("a key should be a text or a number")?;
        let value = nested_to_json(call, &value, depth + 1)?;
        members.push((key.to_string(), value));
    }

    let positions = 1..=table.raw_len();
    let position_of = |key: &str| key.parse::<usize>().ok().filter(|position| positions.contains(position));
    members.sort_by_cached_key(|(key, _)| (position_of(key), key.clone()));

    let is_list = !members.is_empty() && members.iter().all(|(key, _)| position_of(key).is_some());
    if is_list { Ok(members.into_iter().map(|(_, value)| value).collect()) } else { Ok(members.into_iter().collect()) }
}
