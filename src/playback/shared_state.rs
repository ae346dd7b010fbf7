//! What the runs on the stack share, and the things that any of them can do.

use super::view::ActiveEffect;
use super::{Dice, Event, EventKind, SpokenLine};
use crate::model::{Channel, Effect, Entry, Flow, Library, Line, Millis, NodeRole, Pace, Sound, Value, Variables};
use crate::source::{Code, Problem};
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Shared {
    pub library: Arc<Library>,
    pub now: Millis,
    /// The innermost run's entry.
    pub run: Option<Arc<Entry>>,
    pub variables: Variables,
    pub dice: Dice,
    /// Whether any episode has been entered yet.
    pub in_episode: bool,
    pub music: Option<Sound>,
    pub effects: Vec<ActiveEffect>,
    pub skip: Option<Skip>,
    pub outbox: VecDeque<Event>,
    spin: Spin,
}

/// How many nodes a run may pass with no time going by, beyond one pass through all of its flow.
const NODES_A_MOMENT: usize = 100_000;

/// The nodes passed in the present moment.
#[derive(Clone, Default)]
struct Spin {
    moment: Millis,
    count: usize,
    /// The names of the last few, once there have been too many.
    cycle: Vec<String>,
}

/// A skip under way.
#[derive(Clone, Copy)]
pub(super) struct Skip {
    /// How many runs were on the stack when it began; it ends with the innermost of them.
    pub depth: usize,
    pub gesture: bool,
}

impl Shared {
    pub fn new(library: Arc<Library>, variables: Variables, seed: u64) -> Self {
        let (now, run, in_episode, music, effects, skip, outbox, spin) = Default::default();
        Self { library, now, run, variables, dice: Dice(seed), in_episode, music, effects, skip, outbox, spin }
    }

    /// Counts as time going by.
    pub fn rest(&mut self) {
        self.spin.count = 0;
    }

    /// Counts one more thing done in this moment, and tells whether there have been too many. A skip that gets so far
    /// is over: time does go by for the story, which may well go on for ever.
    fn is_spinning(&mut self, most: usize) -> bool {
        if self.spin.moment != self.now {
            self.spin = Spin { moment: self.now, ..Spin::default() };
        }
        self.spin.count += 1;
        if self.spin.count > most && self.skip.take().is_some() {
            self.spin.count = 0;
            self.emit(EventKind::Warning(
                "the skip passed 100,000 nodes without a choice or an end, and stopped".into(),
            ));
        }
        self.spin.count > most
    }

    /// Fails when a tree goes round and round with no time going by.
    pub fn pass_round(&mut self) -> Result<(), Problem> {
        let spun = || {
            Problem::error(Code::EndlessLoop, "a tree passes 200,000 nodes with no time going by")
                .cure("give its loop something that takes time")
        };
        if self.is_spinning(2 * NODES_A_MOMENT) { Err(spun()) } else { Ok(()) }
    }

    /// Likewise for a flow.
    pub fn pass_node(&mut self, flow: &Flow, node: usize) -> Result<(), Problem> {
        if flow.nodes[node].role == NodeRole::Joint || !self.is_spinning(NODES_A_MOMENT + flow.nodes.len()) {
            return Ok(());
        }
        let (node, cycle) = (&flow.nodes[node], &mut self.spin.cycle);
        let closed = cycle.contains(&node.name()) || cycle.len() > 20;
        cycle.push(node.name());
        let message = format!("an endless loop passes 100,000 nodes with no time going by: {}", cycle.join(" → "));
        let problem = Problem::error(Code::EndlessLoop, message).at(node.place.clone());
        if closed { Err(problem.cure("give the loop a way out, or a line or a wait")) } else { Ok(()) }
    }

    pub fn emit(&mut self, kind: EventKind) {
        self.outbox.push_back(Event { at: self.now, skipped: self.skip.is_some(), run: self.run.clone(), kind });
    }

    pub fn set(&mut self, name: &str, value: Value) {
        self.variables.set(name, value.clone());
        self.emit(EventKind::Variable { name: name.into(), value });
    }

    pub fn play(&mut self, sound: Sound) {
        if sound.channel == Channel::Music {
            self.music = Some(sound.clone());
        } else if self.skip.is_some() {
            return;
        }
        self.emit(EventKind::Play(sound));
    }

    pub fn stop_music(&mut self, fade: Millis) {
        if let Some(sound) = self.music.take() {
            self.emit(EventKind::StopMusic { sound, fade });
        }
    }

    pub fn effect(&mut self, effect: Effect, length: Millis) {
        let now = self.now;
        self.effects.retain(|earlier| earlier.since + earlier.length > now && earlier.effect != effect);
        if self.skip.is_none() {
            self.effects.push(ActiveEffect { effect, since: now, length });
        }
    }

    /// Begins a line at `since` on its run's clock.
    pub fn say(&mut self, line: &Line, speaker: &str, text: String, since: Millis) -> SpokenLine {
        let length = match line.pace {
            Pace::Timed(length) => length,
            Pace::Reading => {
                let voice = line.voice.as_ref().and_then(|voice| self.library.voice_lengths.get(voice.file.as_ref()?));
                Line::reading_time(&text).max(voice.copied().unwrap_or_default())
            }
            Pace::Confirm => Millis::NEVER,
        };
        self.emit(EventKind::Line { speaker: speaker.into(), text: text.clone(), callback: line.callback.clone() });
        if let Some(voice) = &line.voice {
            self.play(Sound::new(voice.clone(), Channel::Voice));
        }
        SpokenLine { speaker: speaker.into(), actor: None, text: text.into(), since, until: since + length }
    }
}
