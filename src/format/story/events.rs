//! An event node's actions, and those among them that the player alone carries out.

use super::builder::StoryBuilder;
use crate::format::lowering::Lowering;
use crate::format::sound::read_sound;
use crate::format::units;
use crate::format::values::seconds_at;
use crate::model::{Channel, Effect, Millis, Op, Sound, SoundStop, Staging};
use crate::source::{AssetKind, BadValue, Fields};
use std::sync::Arc;

/// An `eventType` that the player carries out itself.
#[derive(Clone, Copy)]
pub(in crate::format) enum BuiltInEvent {
    PlayMusic,
    StopMusic,
    PlaySound,
    ShowImage,
    HideImage,
    ScreenEffect,
    Call,
    Wait,
    PlayCutscene,
}

pub(in crate::format) const BUILT_IN_EVENTS: [(&str, BuiltInEvent); 9] = [
    ("play_bgm", BuiltInEvent::PlayMusic),
    ("stop_bgm", BuiltInEvent::StopMusic),
    ("play_sfx", BuiltInEvent::PlaySound),
    ("show_image", BuiltInEvent::ShowImage),
    ("hide_image", BuiltInEvent::HideImage),
    ("screen_effect", BuiltInEvent::ScreenEffect),
    ("call", BuiltInEvent::Call),
    ("wait", BuiltInEvent::Wait),
    ("play_cutscene", BuiltInEvent::PlayCutscene),
];

impl StoryBuilder<'_, '_> {
    pub(super) fn add_events(&mut self, node: &Fields) {
        for action in node.objects("eventActions") {
            self.add_event(&action);
        }
    }

    fn add_event(&mut self, action: &Fields) {
        action.ignore(&["id"]);
        let raw_params = action.raw("params");
        let Some(name) = action.require("eventType").name("eventType") else { return };
        let Ok(event) = BadValue::named(&name, &BUILT_IN_EVENTS) else {
            self.add_signal(&name, action, raw_params);
            return;
        };

        let params = action.object("params").unwrap_or_else(|| action.emptied());
        if let Some(op) = read_built_in_event(event, &params, self.lowering) {
            self.out.add(op);
        }
    }
}

fn read_built_in_event(event: BuiltInEvent, params: &Fields, lowering: &mut Lowering) -> Option<Op> {
    match event {
        BuiltInEvent::PlayMusic => read_play(params, "track", Channel::Music, lowering),
        BuiltInEvent::StopMusic => {
            units::check_millis(params, &["fadeOutMs"], units::SHORTEST_SOUND_FADE);
            let fade = params.get("fadeOutMs").unwrap_or(Sound::USUAL_FADE);
            Some(Op::StopSound(SoundStop::of_channel(Channel::Music, fade)))
        }
        BuiltInEvent::PlaySound => read_play(params, "sound", Channel::Sound, lowering),
        BuiltInEvent::ShowImage => {
            let image = lowering.nearest_art_at(AssetKind::Picture, params.require("image"), "image");
            Some(Op::Stage(Staging::Image(image)))
        }
        BuiltInEvent::HideImage => Some(Op::Stage(Staging::Image(None))),
        BuiltInEvent::ScreenEffect => {
            let duration = seconds_at(params, "duration", units::LONGEST_EFFECT).unwrap_or(Effect::USUAL_LENGTH);
            let effect = params.require("effect").named("effect", &Effect::NAMES)?;
            Some(Op::Effect(effect, duration))
        }
        BuiltInEvent::Call => {
            let function = lowering.callback_at(params.require("function"), "function");
            Some(Op::Call(function))
        }
        BuiltInEvent::Wait => seconds_at(params.require("duration"), "duration", units::LONGEST_WAIT).map(Op::Wait),
        BuiltInEvent::PlayCutscene => {
            let id = params.require("id").name("id")?;
            Some(lowering.start_step(id, params.place_of("id")))
        }
    }
}

fn read_play(params: &Fields, clip_key: &'static str, channel: Channel, lowering: &mut Lowering) -> Option<Op> {
    let clip = lowering.nearest_art_at(AssetKind::Sound, params.require(clip_key), clip_key);
    read_sound(params, clip, channel, Millis::ZERO).map(Arc::new).map(Op::Play)
}
