//! The `cutscene` table. Its functions only write down commands, which the player obeys when the callback returns.

use super::sandbox::refusal;
use crate::model::{Channel, Effect, Millis, Sound, Value, Variables};
use crate::playback::Command;
use crate::source::{AssetKind, BadValue, Finder, Place, limits, names};
use mlua::{FromLuaMulti, IntoLua, Lua, Table};
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

/// What one call may leave for the player, since that lies outside Lua's own limit on memory.
const MOST_BYTES: usize = 16 << 20;
const BYTES_A_COMMAND: usize = 256;

/// What a call sees, and what it has asked for so far.
#[derive(Default)]
pub(super) struct CallState {
    variables: Variables,
    /// What this call has set. Writing to `variables`, which the player shares, would copy them all.
    changed: Variables,
    pub commands: Vec<Command>,
    /// Where asset paths start.
    pub roots: Vec<PathBuf>,
    bytes: usize,
}

impl CallState {
    pub fn new(variables: Variables, roots: Vec<PathBuf>) -> Self {
        Self { variables, roots, ..Self::default() }
    }

    fn charge(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes;
        if self.bytes > MOST_BYTES { Err("one call may hand the player 16 MB at most".into()) } else { Ok(()) }
    }
}

pub(super) fn install(lua: &Lua, call_state: &Rc<RefCell<CallState>>, script: Place) -> mlua::Result<()> {
    let api = Api { lua, table: lua.create_table()?, call_state };
    for (name, channel) in [("play_sound", Channel::Sound), ("play_music", Channel::Music)] {
        let script = script.clone();
        api.command(name, move |call_state, (path, options): (String, Option<Table>)| {
            let clip = Finder::new(call_state.roots.clone()).find(AssetKind::Sound, &path, script.clone());
            sound(call_state, Sound::new(clip, channel), options).map(Command::Play)
        })?;
    }
    api.command("stop_music", |_, fade: Option<f64>| {
        Ok(Command::StopMusic { fade: time("fade_ms", fade.unwrap_or(0.0))? })
    })?;
    api.command("skip", |_, ()| Ok(Command::Skip { gesture: false }))?;
    api.command("effect", |_, (name, length): (String, Option<f64>)| {
        let effect =
            BadValue::named(&name, &Effect::NAMES).map_err(|bad_value| bad_value.sentence_about("the effect"))?;
        Ok(Command::Effect { effect, length: time("duration_ms", length.unwrap_or(Effect::USUAL_LENGTH.0))? })
    })?;
    api.command("signal", |call_state, (name, params): (String, mlua::Value)| {
        call_state.charge(name.len())?;
        let params = if params.is_nil() { serde_json::json!({}) } else { to_json(call_state, &params, 0)? };
        Ok(Command::Signal { name, params })
    })?;
    api.command("set", |call_state, (name, value): (String, mlua::Value)| {
        call_state.charge(name.len())?;
        let value = Value::from_json(&to_json(call_state, &value, 0)?)
            .ok_or("a variable holds a number, a text, true or false")?;
        call_state.changed.set(&name, value.clone());
        Ok(Command::Set { name, value })
    })?;
    let call_state = call_state.clone();
    let get = move |lua: &Lua, name: String| {
        let call_state = call_state.borrow();
        let value = call_state.changed.get(&name).or(call_state.variables.get(&name)).cloned();
        value.map_or(Ok(mlua::Nil), |value| to_lua(lua, value))
    };
    api.table.set("get", lua.create_function(get)?)?;
    lua.globals().set("cutscene", api.table)
}

struct Api<'a> {
    lua: &'a Lua,
    table: Table,
    call_state: &'a Rc<RefCell<CallState>>,
}

impl Api<'_> {
    fn command<A: FromLuaMulti>(
        &self,
        name: &'static str,
        make: impl Fn(&mut CallState, A) -> Result<Command, String> + 'static,
    ) -> mlua::Result<()> {
        let call_state = self.call_state.clone();
        let function = self.lua.create_function(move |lua, arguments| {
            let refuse = |words| refusal(lua, format!("cutscene.{name}: {words}"));
            let arguments = A::from_lua_multi(arguments, lua).map_err(|error| refuse(error.to_string()))?;
            let mut call_state =
                call_state.try_borrow_mut().map_err(|_| refuse("it was called from within itself".into()))?;
            let command =
                call_state.charge(BYTES_A_COMMAND).and_then(|()| make(&mut call_state, arguments)).map_err(refuse)?;
            call_state.commands.push(command);
            Ok(())
        });
        self.table.set(name, function?)
    }
}

fn time(name: &str, ms: f64) -> Result<Millis, String> {
    Millis::checked(ms).map_err(|bad_value| bad_value.sentence_about(name))
}

fn sound(call_state: &mut CallState, mut sound: Sound, options: Option<Table>) -> Result<Sound, String> {
    let Some(options) = options else { return Ok(sound) };
    let known = ["volume", "fade_ms", "loop"];
    let keys = options.pairs::<String, mlua::Value>().flatten().map(|(key, _)| key);
    if let Some(key) = keys.filter(|key| !known.contains(&key.as_str())).min() {
        call_state.charge(key.len())?;
        call_state.commands.push(Command::Warn(format!(
            "`{key}` is no option of a sound, and is ignored; {}",
            names::suggest(&key, known)
        )));
    }
    let number = |key| options.raw_get::<Option<f64>>(key).map_err(|_| format!("`{key}` should be a number"));
    sound.volume = number("volume")?.unwrap_or(1.0);
    sound.fade_in = time("fade_ms", number("fade_ms")?.unwrap_or(0.0))?;
    sound.looped = options.raw_get::<Option<bool>>("loop").ok().flatten().unwrap_or(sound.looped);
    if sound.volume >= 0.0 && sound.volume.is_finite() { Ok(sound) } else { Err("`volume` should be 0 or more".into()) }
}

pub(super) fn to_lua(lua: &Lua, value: Value) -> mlua::Result<mlua::Value> {
    match (value.to_json().as_i64(), value) {
        // As an integer, so that `"n" .. n` shows no `.0`.
        (Some(whole), _) => whole.into_lua(lua),
        (_, Value::Number(number)) => number.into_lua(lua),
        (_, Value::Bool(value)) => value.into_lua(lua),
        (_, Value::Text(text)) => text.into_lua(lua),
    }
}

fn to_json(call_state: &mut CallState, value: &mlua::Value, depth: usize) -> Result<serde_json::Value, String> {
    call_state.charge(value.as_string().map_or(0, |text| text.as_bytes().len()) + size_of::<serde_json::Value>())?;
    Ok(match value {
        mlua::Value::Nil => serde_json::Value::Null,
        mlua::Value::Boolean(value) => (*value).into(),
        mlua::Value::Integer(number) => (*number).into(),
        mlua::Value::Number(number) => Value::Number(*number).to_json(),
        mlua::Value::String(text) => text.to_string_lossy().into(),
        mlua::Value::Table(_) if depth >= limits::NESTING => {
            return Err("a table holds itself, or is more than 100 deep".into());
        }
        mlua::Value::Table(table) => {
            let mut pairs = Vec::new();
            for (key, value) in table.pairs::<mlua::Value, mlua::Value>().flatten() {
                let key = Value::from_json(&to_json(call_state, &key, depth + 1)?)
                    .ok_or("a key should be a text or a number")?;
                pairs.push((key.to_string(), to_json(call_state, &value, depth + 1)?));
            }
            let position =
                |key: &str| key.parse::<usize>().ok().filter(|position| (1..=table.raw_len()).contains(position));
            let is_list = !pairs.is_empty() && pairs.iter().all(|(key, _)| position(key).is_some());
            pairs.sort_by_cached_key(|(key, _)| (position(key), key.clone()));
            if is_list { pairs.into_iter().map(|pair| pair.1).collect() } else { pairs.into_iter().collect() }
        }
        other => return Err(format!("a {} cannot leave Lua", other.type_name())),
    })
}
