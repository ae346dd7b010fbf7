//! The `cutscene` table. Its functions only write down commands, which the player obeys when the callback returns.

use super::call_state::{CallState, SharedCallState};
use super::errors::error_at_running_line;
use super::values::{to_json, to_lua};
use crate::model::{Channel, Effect, Millis, Sound, Value};
use crate::playback::{Command, SkipSource};
use crate::source::{AssetKind, BadValue, Finder, Place, names};
use mlua::{FromLuaMulti, Lua, Table};

/// What a command is charged, besides the texts and tables in it.
const BYTES_A_COMMAND: usize = 256;
const SOUND_OPTIONS: [&str; 3] = ["volume", "fade_ms", "loop"];

/// `script` is the place that is blamed for a sound file that is missing.
pub(super) fn install(lua: &Lua, call_state: &SharedCallState, script: Place) -> mlua::Result<()> {
    let api = CutsceneTable { lua, table: lua.create_table()?, call_state };

    api.add_sound_command("play_sound", Channel::Sound, script.clone())?;
    api.add_sound_command("play_music", Channel::Music, script)?;
    api.add_command("stop_music", |_, fade_ms| stop_music(fade_ms))?;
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
            let clip = Finder::new(call.roots().to_vec()).find(AssetKind::Sound, &path, script.clone());
            let mut sound = Sound::new(clip, channel);
            if let Some(options) = options {
                warn_of_unknown_option(call, &options)?;
                apply_sound_options(&mut sound, &options)?;
            }
            Ok(Command::Play(sound))
        })
    }

    fn add_get(&self) -> mlua::Result<()> {
        let call_state = self.call_state.clone();
        let function = self.lua.create_function(move |lua, name: String| {
            match call_state.borrow().variable(&names::composed(&name)) {
                Some(value) => to_lua(lua, value.clone()),
                None => Ok(mlua::Nil),
            }
        })?;
        self.table.set("get", function)
    }
}

fn stop_music(fade_ms: Option<f64>) -> Result<Command, String> {
    let fade = checked_time("fade_ms", fade_ms.unwrap_or(0.0))?;
    Ok(Command::StopMusic { fade })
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

fn checked_time(name: &str, ms: f64) -> Result<Millis, String> {
    Millis::checked(ms).map_err(|bad_value| bad_value.sentence_about(name))
}

/// Of several unknown keys, the warning names the least, since Lua's own order differs from run to run.
fn warn_of_unknown_option(call: &mut CallState, options: &Table) -> Result<(), String> {
    let keys = options.pairs::<String, mlua::Value>().flatten().map(|(key, _)| key);
    let Some(key) = keys.filter(|key| !SOUND_OPTIONS.contains(&key.as_str())).min() else {
        return Ok(());
    };

    call.charge(key.len())?;
    let cure = names::suggest(&key, SOUND_OPTIONS);
    call.add_command(Command::Warn(format!("`{key}` is no option of a sound, and is ignored; {cure}")));
    Ok(())
}

fn apply_sound_options(sound: &mut Sound, options: &Table) -> Result<(), String> {
    let number = |key| options.raw_get::<Option<f64>>(key).map_err(|_| format!("`{key}` should be a number"));

    sound.volume = number("volume")?.unwrap_or(1.0);
    let fade_ms = number("fade_ms")?.unwrap_or(0.0);
    sound.fade_in = checked_time("fade_ms", fade_ms)?;
    if let Ok(Some(looped)) = options.raw_get::<Option<bool>>("loop") {
        sound.looped = looped;
    }

    if sound.volume < 0.0 || !sound.volume.is_finite() {
        return Err("`volume` should be 0 or more".into());
    }
    Ok(())
}
