//! The options that Lua gives with a sound.

use super::call_state::CallState;
use super::values::checked_time;
use crate::model::{Easing, Key, LoopPoints, Millis, Sound, Track};
use crate::playback::Command;
use crate::source::{BadValue, Sorting, limits, names};
use mlua::Table;
use std::ops::RangeInclusive;

const OPTIONS: [&str; 9] =
    ["volume", "fade_ms", "loop", "end_ms", "fade_out_ms", "keys", "duck", "loop_start_ms", "loop_end_ms"];

pub(super) fn apply_options(call: &mut CallState, sound: &mut Sound, options: &Table) -> Result<(), String> {
    warn_of_unknown_option(call, options)?;

    let resting = resting_volume(call, options)?;
    sound.volume = Track { keys: keys(call, options)?, ..Track::constant(resting) };
    sound.duck = number(options, "duck", Sound::DUCK)?.unwrap_or(1.0);
    sound.fade_in = time(options, "fade_ms")?.filter(|fade| *fade > Millis::ZERO);
    sound.fade_out = time(options, "fade_out_ms")?;
    sound.end = time(options, "end_ms")?;
    if sound.end == Some(Millis::ZERO) {
        return Err("`end_ms` should be after the sound's start".into());
    }

    let points = LoopPoints { start: time(options, "loop_start_ms")?, end: time(options, "loop_end_ms")? };
    if points.end.is_some_and(|end| end <= points.start.unwrap_or_default()) {
        return Err("`loop_end_ms` should be after `loop_start_ms`".into());
    }
    sound.set_looping(options.raw_get("loop").ok().flatten(), points);
    Ok(())
}

/// Too great a volume is only a warning, and the sound still plays.
fn resting_volume(call: &mut CallState, options: &Table) -> Result<f64, String> {
    let most = *Sound::VOLUME.end();
    if any_number(options, "volume")?.is_some_and(|volume| volume > most) {
        call.add_command(Command::Warn(format!("`volume` should be from 0 to {most}, and is taken as {most}")));
        return Ok(most);
    }
    Ok(number(options, "volume", Sound::VOLUME)?.unwrap_or(1.0))
}

/// Of several unknown keys, the warning names the least, since Lua's own order differs from run to run.
fn warn_of_unknown_option(call: &mut CallState, options: &Table) -> Result<(), String> {
    let keys = options.pairs::<String, mlua::Value>().flatten().map(|(key, _)| key);
    let Some(key) = keys.filter(|key| !OPTIONS.contains(&key.as_str())).min() else {
        return Ok(());
    };

    call.charge(key.len())?;
    let cure = names::suggest(&key, OPTIONS);
    call.add_command(Command::Warn(format!("`{key}` is no option of a sound, and is ignored; {cure}")));
    Ok(())
}

fn keys(call: &mut CallState, options: &Table) -> Result<Vec<Key<f64>>, String> {
    const MALFORMED: &str = "`keys` should be a list like { { at_ms = 0, volume = 1 }, { at_ms = 500, volume = 0 } }";

    let Some(list) = options.raw_get::<Option<Table>>("keys").map_err(|_| MALFORMED)? else { return Ok(Vec::new()) };
    if list.raw_len() == 0 && !list.is_empty() {
        return Err(MALFORMED.into());
    }
    if list.raw_len() > limits::KEYS {
        return Err(format!("there are {} keys; the limit is {}", list.raw_len(), limits::KEYS));
    }

    let mut keys = Vec::new();
    for key in list.sequence_values::<Table>() {
        let key = key.map_err(|_| MALFORMED)?;
        call.charge(size_of::<Key<f64>>())?;
        keys.push(Key {
            at: time(&key, "at_ms")?.ok_or(MALFORMED)?,
            value: number(&key, "volume", Sound::VOLUME)?.ok_or(MALFORMED)?,
            easing: easing(&key)?,
        });
    }
    keys.order_by_number(|key| key.at.0);
    Ok(keys)
}

fn easing(key: &Table) -> Result<Easing, String> {
    let Some(name) = key.raw_get::<Option<String>>("easing").map_err(|_| "`easing` should be a name")? else {
        return Ok(Easing::Linear);
    };
    BadValue::named(&name, &Easing::NAMES).map_err(|bad_value| bad_value.sentence_about("`easing`"))
}

fn any_number(table: &Table, key: &str) -> Result<Option<f64>, String> {
    table.raw_get(key).map_err(|_| format!("`{key}` should be a number"))
}

fn number(table: &Table, key: &str, range: RangeInclusive<f64>) -> Result<Option<f64>, String> {
    match any_number(table, key)? {
        Some(number) if !range.contains(&number) => {
            Err(format!("`{key}` should be from {} to {}", range.start(), range.end()))
        }
        number => Ok(number),
    }
}

fn time(table: &Table, key: &str) -> Result<Option<Millis>, String> {
    any_number(table, key)?.map(|ms| checked_time(key, ms)).transpose()
}
