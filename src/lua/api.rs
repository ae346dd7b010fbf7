//! The `cutscene` table. Its functions only write down commands, which the player obeys when the callback returns.

use super::call_state::{CallState, SharedCallState};
use super::errors::error_at_running_line;
use super::sounds;
use super::values::{checked_time, to_json, to_lua};
use crate::model::{Channel, Effect, Sound, SoundStop, Value};
use crate::playback::{Command, SkipSource};
use crate::source::{Asset, AssetKind, BadValue, Finder, Place, names};
use mlua::{FromLuaMulti, Lua, Table};
use std::sync::Arc;

/// What a command is charged, besides the texts and tables in it.
const BYTES_A_COMMAND: usize = 256;

/// `script` is the place that is blamed for a sound file that is missing.
pub(super) fn install(lua: &Lua, call_state: &SharedCallState, script: Place) -> mlua::Result<()> {
    let api = CutsceneTable { lua, table: lua.create_table()?, call_state };

    api.add_sound_command("play_sound", Channel::Sound, script.clone())?;
    api.add_sound_command("play_music", Channel::Music, script.clone())?;
    api.add_sound_command("play_ambience", Channel::Ambience, script.clone())?;
    api.add_command("stop_music", |_, fade_ms| stop(Channel::Music, fade_ms, None))?;
    api.add_command("stop_ambience", move |call, (fade_ms, path): (_, Option<String>)| {
        stop(Channel::Ambience, fade_ms, path.map(|path| find_sound(call, &path, &script)))
    })?;
    api.add_command("skip", |_, ()| Ok(Command::Skip(SkipSource::Program)))?;
    api.add_command("effect", |_, (name, duration_ms): (String, _)| effect(&name, duration_ms))?;
    api.add_command("signal", |call, (name, params): (String, _)| signal(call, names::composed(&name), &params))?;
    api.add_command("set", |call, (name, value): (String, _)| set(call, names::composed(&name), &value))?;
    api.add_get()?;

    lua.globals().set("cutscene", api.table)
}

/// The `cutscene` table while its functions are being added.
struct CutsceneTable<'a> {
    lua: &'a Lua,
    table: Table,
    call_state: &'a SharedCallState,
}

impl CutsceneTable<'_> {
    /// Adds a function that makes a command of its arguments. If it cannot, the script's line gets an error.
    fn add_command<Arguments: FromLuaMulti>(
        &self,
        name: &'static str,
        make_command: impl Fn(&mut CallState, Arguments) -> Result<Command, String> + 'static,
    ) -> mlua::Result<()> {
        let call_state = self.call_state.clone();
        let function = self.lua.create_function(move |lua, arguments| {
            let refuse = |fault: String| error_at_running_line(lua, format!("cutscene.{name}: {fault}"));
            let arguments = Arguments::from_lua_multi(arguments, lua).map_err(|error| refuse(error.to_string()))?;
            let Ok(mut call) = call_state.try_borrow_mut() else {
                return Err(refuse("it was called from within itself".into()));
            };

            call.charge(BYTES_A_COMMAND).map_err(refuse)?;
            let command = make_command(&mut call, arguments).map_err(refuse)?;
            call.add_command(command);
            Ok(())
        })?;
        self.table.set(name, function)
    }

    fn add_sound_command(&self, name: &'static str, channel: Channel, script: Place) -> mlua::Result<()> {
        self.add_command(name, move |call, (path, options): (String, Option<Table>)| {
            let mut sound = Sound::new(find_sound(call, &path, &script), channel);
            if let Some(options) = options {
                sounds::apply_options(call, &mut sound, &options)?;
            }
            Ok(Command::Play(Arc::new(sound)))
        })
    }

    fn add_get(&self) -> mlua::Result<()> {
        let call_state = self.call_state.clone();
        let function = self.lua.create_function(move |lua, name: String| {
            // A finaliser may run in the middle of a command.
            let call = call_state.try_borrow().map_err(mlua::Error::runtime)?;
            match call.variable(&names::composed(&name)) {
                Some(value) => to_lua(lua, value.clone()),
                None => Ok(mlua::Nil),
            }
        })?;
        self.table.set("get", function)
    }
}

fn stop(channel: Channel, fade_ms: Option<f64>, clip: Option<Asset>) -> Result<Command, String> {
    let fade = checked_time("fade_ms", fade_ms.unwrap_or(0.0))?;
    Ok(Command::StopSound(SoundStop { channel, clip, fade }))
}

fn find_sound(call: &CallState, path: &str, script: &Place) -> Asset {
    Finder::new(call.roots().to_vec()).find(AssetKind::Sound, path, script.clone())
}

fn effect(name: &str, duration_ms: Option<f64>) -> Result<Command, String> {
    let effect = BadValue::named(name, &Effect::NAMES).map_err(|bad_value| bad_value.sentence_about("the effect"))?;
    let length = checked_time("duration_ms", duration_ms.unwrap_or(Effect::USUAL_LENGTH.0))?;
    Ok(Command::Effect { effect, length })
}

fn signal(call: &mut CallState, name: String, params: &mlua::Value) -> Result<Command, String> {
    call.charge(name.len())?;
    let params = if params.is_nil() { serde_json::json!({}) } else { to_json(call, params)? };
    Ok(Command::Signal { name, params })
}

fn set(call: &mut CallState, name: String, value: &mlua::Value) -> Result<Command, String> {
    call.charge(name.len())?;
    let json = to_json(call, value)?;
    let value = Value::from_json(&json).ok_or("a variable holds a number, a text, true or false")?;

    call.set_variable(&name, value.clone());
    Ok(Command::Set { name, value })
}
