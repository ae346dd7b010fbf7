//! The places in which Lua's tables and functions hold values, and those values as plain data.

use super::chunks::file_index_of;
use super::upvalues;
use crate::source::as_text;
use mlua::{Lua, Value};
use serde::{Deserialize, Serialize};

/// A Lua value outside Lua.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Plain {
    Nil,
    Bool(bool),
    Integer(#[serde(with = "as_text")] i64),
    FloatBits(#[serde(with = "as_text")] u64),
    Text(String),
    /// A string that is not UTF-8.
    Bytes(Vec<u8>),
    /// A table, a function or a coroutine, by its number in a `Heap`.
    Object(usize),
}

/// Where a table or a function holds a value. `Key` is how a table's key is told.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Slot<Key = Plain> {
    Field(Key),
    Metatable,
    /// A local variable that a function of the script's has captured.
    Upvalue(String),
}

impl Plain {
    /// There is none for an object, which only a heap can number.
    pub fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Nil => Self::Nil,
            Value::Boolean(value) => Self::Bool(*value),
            Value::Integer(number) => Self::Integer(*number),
            Value::Number(number) => Self::FloatBits(number.to_bits()),
            Value::String(text) => match String::from_utf8(text.as_bytes().to_vec()) {
                Ok(text) => Self::Text(text),
                Err(error) => Self::Bytes(error.into_bytes()),
            },
            _ => return None,
        })
    }

    /// `object` gives the object that has a number, if there is one.
    pub fn to_lua(&self, lua: &Lua, object: impl Fn(usize) -> Option<Value>) -> mlua::Result<Option<Value>> {
        Ok(Some(match self {
            Self::Nil => Value::Nil,
            Self::Bool(value) => Value::Boolean(*value),
            Self::Integer(number) => Value::Integer(*number),
            Self::FloatBits(bits) => Value::Number(f64::from_bits(*bits)),
            Self::Text(text) => Value::String(lua.create_string(text)?),
            Self::Bytes(bytes) => Value::String(lua.create_string(bytes)?),
            Self::Object(number) => return Ok(object(*number)),
        }))
    }

    pub fn object(&self) -> Option<usize> {
        if let Self::Object(number) = self { Some(*number) } else { None }
    }
}

impl<Key> Slot<Key> {
    pub fn key(&self) -> Option<&Key> {
        if let Self::Field(key) = self { Some(key) } else { None }
    }

    /// The same slot, with its key told in another way, if it can be.
    pub fn map_key<Other>(
        &self,
        change: impl FnOnce(&Key) -> mlua::Result<Option<Other>>,
    ) -> mlua::Result<Option<Slot<Other>>> {
        Ok(match self {
            Self::Field(key) => change(key)?.map(Slot::Field),
            Self::Metatable => Some(Slot::Metatable),
            Self::Upvalue(name) => Some(Slot::Upvalue(name.clone())),
        })
    }
}

/// No metamethod runs in any of these. The upvalues of the player's own functions are out of reach.
impl Slot<Value> {
    pub fn for_each(
        lua: &Lua,
        object: &Value,
        mut visit: impl FnMut(Self, Value) -> mlua::Result<()>,
    ) -> mlua::Result<()> {
        match object {
            Value::Table(table) => {
                table.for_each(|key, value| visit(Self::Field(key), value))?;
                table.metatable().map_or(Ok(()), |metatable| visit(Self::Metatable, Value::Table(metatable)))
            }
            Value::Function(function) if file_index_of(function).is_some() => upvalues::all(lua, function)?
                .into_iter()
                .try_for_each(|(name, value)| visit(Self::Upvalue(name), value)),
            _ => Ok(()),
        }
    }

    pub fn get(self, lua: &Lua, object: &Value) -> mlua::Result<Value> {
        Ok(match (self, object) {
            (Self::Field(key), Value::Table(table)) => table.raw_get(key)?,
            (Self::Metatable, Value::Table(table)) => table.metatable().map_or(Value::Nil, Value::Table),
            (Self::Upvalue(name), Value::Function(function)) if file_index_of(function).is_some() => {
                let mut upvalues = upvalues::all(lua, function)?.into_iter();
                upvalues.find(|(known, _)| *known == name).map_or(Value::Nil, |(_, value)| value)
            }
            _ => Value::Nil,
        })
    }

    /// Does nothing to an object that has no such slot.
    pub fn set(self, lua: &Lua, object: &Value, value: Value) -> mlua::Result<()> {
        match (self, object) {
            (Self::Field(key), Value::Table(table)) => table.raw_set(key, value),
            (Self::Metatable, Value::Table(table)) => table.set_metatable(value.as_table().cloned()),
            (Self::Upvalue(name), Value::Function(function)) if file_index_of(function).is_some() => {
                upvalues::set(lua, function, &name, value)
            }
            _ => Ok(()),
        }
    }
}
