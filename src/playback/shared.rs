//! What the runs on the stack share, and the things that any of them can do.

use super::view::Flourish;
use super::{Event, Spoken, What};
use crate::model::{Channel, Effect, Entry, Library, Line, Millis, Pace, Sound, Value, Variables};
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Shared {
    pub library: Arc<Library>,
    pub now: Millis,
    /// The innermost run's entry.
    pub run: Option<Arc<Entry>>,
    pub variables: Variables,
    pub music: Option<Sound>,
    pub effects: Vec<Flourish>,
    pub skip: Option<Skip>,
    pub outbox: VecDeque<Event>,
}

/// A skip under way.
#[derive(Clone, Copy)]
pub(super) struct Skip {
    /// How many runs were on the stack when it began; it ends with the innermost of them.
    pub depth: usize,
    pub gesture: bool,
}

impl Shared {
    pub fn emit(&mut self, what: What) {
        self.outbox.push_back(Event { at: self.now, skipped: self.skip.is_some(), run: self.run.clone(), what });
    }

    pub fn set(&mut self, name: &str, value: Value) {
        self.variables.set(name, value.clone());
        self.emit(What::Variable { name: name.into(), value });
    }

    pub fn play(&mut self, sound: Sound) {
        if sound.channel == Channel::Music {
            self.music = Some(sound.clone());
        } else if self.skip.is_some() {
            return;
        }
        self.emit(What::Play(sound));
    }

    pub fn stop_music(&mut self, fade: Millis) {
        if let Some(sound) = self.music.take() {
            self.emit(What::StopMusic { sound, fade });
        }
    }

    pub fn effect(&mut self, effect: Effect, length: Millis) {
        let now = self.now;
        self.effects.retain(|earlier| earlier.since + earlier.length > now && earlier.effect != effect);
        if self.skip.is_none() {
            self.effects.push(Flourish { effect, since: now, length });
        }
    }

    /// Begins a line at `since` on its run's clock.
    pub fn say(&mut self, line: &Line, text: String, since: Millis) -> Spoken {
        let length = match line.pace {
            Pace::Timed(length) => length,
            Pace::Reading => {
                let voice = line.voice.as_ref().and_then(|voice| self.library.voice_lengths.get(voice.file.as_ref()?));
                Line::reading_time(&text).max(voice.copied().unwrap_or_default())
            }
            Pace::Confirm => Millis::NEVER,
        };
        self.emit(What::Line { speaker: line.speaker.clone(), text: text.clone(), callback: line.callback.clone() });
        if let Some(voice) = &line.voice {
            self.play(Sound::new(voice.clone(), Channel::Voice));
        }
        Spoken { speaker: line.speaker.as_str().into(), text: text.into(), since, until: since + length }
    }
}
