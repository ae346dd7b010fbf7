//! The events that go to the game as signals.
//!
//! The player acts on `transition`, `show`, `play_ambience` and `stop_ambience` too, where their `params` fit. Where
//! they do not, the event is taken for the game's own.

use super::builder::StoryBuilder;
use super::events::BUILT_IN_EVENTS;
use super::staging::position_of_slot;
use crate::format::lowering::WrittenTransition;
use crate::format::sound::read_sound;
use crate::format::units;
use crate::model::{Channel, Millis, Op, Sound, SoundStop, Staging, TransitionStyle};
use crate::source::{Asset, AssetKind, Fields, FromJson, Json, names};
use std::sync::Arc;

pub(in crate::format) const TRANSITION_EVENT: &str = "transition";
pub(in crate::format) const SHOW_EVENT: &str = "show";
pub(in crate::format) const PLAY_AMBIENCE_EVENT: &str = "play_ambience";
pub(in crate::format) const STOP_AMBIENCE_EVENT: &str = "stop_ambience";

impl StoryBuilder<'_, '_> {
    pub(super) fn add_signal(&mut self, name: &str, action: &Fields, params: Option<&Json>) {
        let built_in_names = BUILT_IN_EVENTS.map(|(name, _)| name);
        self.lowering.advise_of_slip(name, built_in_names, action.place_of("eventType"));
        self.lowering.advise_of_slip(
            name,
            [TRANSITION_EVENT, PLAY_AMBIENCE_EVENT, STOP_AMBIENCE_EVENT],
            action.place_of("eventType"),
        );
        self.out.add(Op::Signal { name: name.into(), params: params.map_or(serde_json::json!({}), Json::to_plain) });

        let object = params.filter(|params| params.is_object());
        let params = object.and_then(|object| action.reader.object("params", object));
        if names::same(name, STOP_AMBIENCE_EVENT) {
            return self.add_stop_of_ambience(&params.unwrap_or_else(|| action.emptied()));
        }
        let Some(params) = params else { return };
        params.ignore_the_rest();

        if names::same(name, TRANSITION_EVENT) {
            self.add_transition(&params);
        } else if names::same(name, SHOW_EVENT) {
            self.add_show(&params);
        } else if names::same(name, PLAY_AMBIENCE_EVENT) {
            self.add_ambience(&params);
        }
    }

    fn add_ambience(&mut self, params: &Fields) {
        if ambience_key(params).is_none() {
            return;
        }
        if let Some(misfit) = params.first_error_of(|params| read_sound(params, None, Channel::Ambience, Millis::ZERO))
        {
            return self.lowering.advise_of_mere_signal(
                &misfit.message,
                misfit.cure.unwrap_or_default(),
                &params.place(),
            );
        }

        let Some(clip) = self.ambience_named_by(params) else { return };
        if let Some(sound) = read_sound(params, Some(clip), Channel::Ambience, Millis::ZERO) {
            self.out.add(Op::Play(Arc::new(sound)));
        }
    }

    fn add_stop_of_ambience(&mut self, params: &Fields) {
        params.ignore_the_rest();
        let clip = self.ambience_named_by(params);
        if clip.is_none() && ambience_key(params).is_some() {
            return;
        }

        units::check_millis(params, &["fadeOutMs"], units::SHORTEST_SOUND_FADE);
        let fade = params.raw("fadeOutMs").and_then(|fade| Millis::from_json(fade).ok()).unwrap_or(Sound::USUAL_FADE);
        self.out.add(Op::StopSound(SoundStop { channel: Channel::Ambience, clip, fade }));
    }

    fn ambience_named_by(&mut self, params: &Fields) -> Option<Asset> {
        let (key, name) = ambience_key(params)?;
        let place = params.place_of(key);
        self.lowering.sound_of_signal(&name, &place, |lowering| lowering.nearest_art_at(AssetKind::Sound, params, key))
    }

    fn add_transition(&mut self, params: &Fields) {
        let Some(name) = word_at(params, "name") else {
            let mut words = ["type", "style", "transition"].into_iter().filter_map(|key| word_at(params, key));
            if let Some(style) = words.find(|word| TransitionStyle::named(word).is_some()) {
                let cure = format!("write \"name\": \"{style}\"");
                self.lowering.advise_of_mere_signal("this transition has no `name`", cure, &params.place());
            }
            return;
        };
        let seconds = word_at(params, "duration");

        let written = WrittenTransition { name: &name, seconds: seconds.as_deref(), place: params.place() };
        let transition =
            self.lowering.transition(&written, |lowering| lowering.nearest_art_at(AssetKind::Picture, params, "name"));
        if let Some(transition) = transition {
            self.out.add(Op::Stage(Staging::Transition(transition)));
        }
    }

    fn add_show(&mut self, params: &Fields) {
        let Some(id) = word_at(params, "character") else { return };
        let cast = &self.out.flow.cast;
        let Some(actor) = cast.find(&id) else {
            if let Some(near) = names::nearest(&id, cast.actors().iter().map(|actor| actor.id.as_str())) {
                let cause = format!("`{id}` is no character");
                let cure = format!("did you mean `{near}`?");
                self.lowering.advise_of_mere_signal(&cause, cure, &params.place_of("character"));
            }
            return;
        };

        if let Some(slot) = word_at(params, "position") {
            let position = position_of_slot(&slot, &self.templates);
            if position.is_none() && !names::same(&slot, "leave") {
                let cure = "use a number from 1 to 5, the name of a slot, or `leave`".into();
                let place = params.place_of("position");
                self.lowering.advise_of_mere_signal(&format!("`{slot}` is no position"), cure, &place);
                return;
            }
            self.out.add(Op::Stage(Staging::Position(actor, position)));
        }

        // A line calls it `emotion`, and a character's pictures are its `expressions`.
        if let Some(expression) = word_at(params, "emotion").or_else(|| word_at(params, "expression")) {
            self.out.add(Op::Stage(Staging::Expression(actor, expression)));
        }
    }
}

/// Ambience is named as a sound is, or as music is. This gives the key and the name.
fn ambience_key(params: &Fields) -> Option<(&'static str, String)> {
    ["sound", "track"].into_iter().find_map(|key| Some((key, word_at(params, key)?)))
}

/// The text or the number at a key. Any other value is the game's business, and is not reported.
fn word_at(params: &Fields, key: &'static str) -> Option<String> {
    let text = String::from_json(params.raw(key)?).ok()?;
    Some(text.trim().to_owned()).filter(|word| !word.is_empty())
}
