//! A cutscene's `events`: effects, callbacks and signals, each at a time.

use super::times::LikelyTimes;
use crate::format::lowering::Lowering;
use crate::format::values::within;
use crate::format::{ranges, units};
use crate::model::{Effect, EffectSettings, TimedAction, TimedEvent};
use crate::source::{Code, Fields, Json, Problem, Sorting};

/// The keys that tell what an event does. It has exactly one of them.
const ACTION_KEYS: [&str; 3] = ["effect", "luaCallback", "signal"];

/// Gives the events in order of time. Those of one moment stay in the order in which they are written.
pub(super) fn read_events(cutscene: &Fields, times: LikelyTimes, lowering: &mut Lowering) -> Vec<TimedEvent> {
    let is_event = |item: &Json| item.has("atMs") || ACTION_KEYS.iter().any(|key| item.has(key));
    let are_events = |list: &Json| list.as_items().is_empty() || list.as_items().iter().any(is_event);
    if !cutscene.is_meant("events", are_events, r#"[{ "atMs": 500, "signal": "door" }]"#) {
        return Vec::new();
    }

    let mut events: Vec<_> =
        cutscene.objects("events").filter_map(|event| read_event(&event, times, lowering)).collect();
    events.order_by_number(|event| event.at.0);
    events
}

fn read_event(fields: &Fields, times: LikelyTimes, lowering: &mut Lowering) -> Option<TimedEvent> {
    times.check_start(fields, "atMs");
    let at = fields.require("atMs").get("atMs");
    let action = read_action(fields, lowering);
    Some(TimedEvent { at: at?, action: action?, place: fields.place_of("atMs") })
}

fn read_action(fields: &Fields, lowering: &mut Lowering) -> Option<TimedAction> {
    let is_given = |key: &&'static str| fields.raw(key).is_some_and(|value| value.text() != Some(""));
    let given: Vec<_> = ACTION_KEYS.into_iter().filter(is_given).collect();

    match given[..] {
        ["effect"] => read_effect(fields).map(TimedAction::Effect),
        ["luaCallback"] => Some(TimedAction::Call(lowering.callback_at(fields.require("luaCallback"), "luaCallback"))),
        [_] => read_signal(fields),
        [first, second, ..] => {
            fields.ignore_the_rest();
            let fault = format!("cannot share an event with `{first}`");
            fields.refuse(second, &fault, "give each an event of its own, with the same `atMs`");
            None
        }
        [] => {
            fields.ignore(&["durationMs", "strength", "color", "params"]);
            let problem = Problem::error(Code::MissingKey, "this event does nothing").at(fields.place());
            fields.add(problem.cure("add one of \"effect\", \"luaCallback\" and \"signal\""));
            None
        }
    }
}

fn read_effect(fields: &Fields) -> Option<EffectSettings> {
    units::check_millis(fields, &["durationMs"], units::ONE_FRAME);
    let length = fields.get("durationMs").unwrap_or(Effect::USUAL_LENGTH);
    let strength = within(fields, "strength", ranges::EFFECT_STRENGTH);
    let colour = fields.get("color");
    let effect = fields.require("effect").named("effect", &Effect::NAMES)?;

    let mut settings = effect.lasting(length);
    settings.strength = strength.unwrap_or(settings.strength);
    settings.colour = colour.unwrap_or(settings.colour);
    Some(settings)
}

fn read_signal(fields: &Fields) -> Option<TimedAction> {
    let params = fields.raw("params").map_or(serde_json::json!({}), Json::to_plain);
    let name = fields.require("signal").name("signal")?;
    Some(TimedAction::Signal { name, params })
}
