//! What the runs on the stack share, and the things that any of them can do.

use super::loop_guard::{FLOW_NODE_LIMIT, LoopGuard, TREE_NODE_LIMIT};
use super::sound_change::SoundChange;
use super::sounds::OngoingSounds;
use super::{ActiveEffect, Dice, Event, EventKind, LineLengths, SkipSource, SpokenLine};
use crate::model::{
    Channel, Effect, EffectSettings, Entry, FilledText, Flow, Library, Line, Millis, NodeRole, Pace, Sound, SoundStop,
    Speaker, Typing, Value, Variables,
};
use crate::source::{Asset, Code, Problem, limits};
use std::collections::VecDeque;
use std::sync::Arc;

/// All of the player's state but its stack of runs.
#[derive(Clone)]
pub(super) struct SharedState {
    pub library: Arc<Library>,
    /// The player's clock: the time since the outermost run started.
    pub now: Millis,
    /// The entry of the innermost run, which new events belong to.
    pub innermost_entry: Option<Arc<Entry>>,
    /// How many runs are on the stack.
    pub depth: usize,
    pub variables: Variables,
    /// What the dice began as.
    pub seed: u64,
    pub dice: Dice,
    /// Whether any episode has been entered yet, so that entering another resets the episode's variables.
    pub has_entered_episode: bool,
    pub sounds: OngoingSounds,
    pub effects: Vec<ActiveEffect>,
    /// How many pages have been turned since the last line began.
    pub turned_pages: usize,
    pub skip: Option<ActiveSkip>,
    /// Whether the person who is watching may skip, if the game has said. It overrules the content.
    pub skippable: Option<bool>,
    /// The speed of typing that the person has chosen, in place of every theme's. At 0 lines show whole.
    pub type_speed: Option<f64>,
    /// The events that have happened and have not been handed out yet.
    pub pending_events: VecDeque<Event>,
    pub loop_guard: LoopGuard,
    /// They are kept only by a player that may be played again.
    pub line_lengths: Option<LineLengths>,
}

/// A skip that is under way.
#[derive(Clone, Copy)]
pub(super) struct ActiveSkip {
    /// How many runs were on the stack when the skip began. It ends with the innermost of them.
    pub depth: usize,
    /// Whether the person who is watching asked for the skip.
    pub source: SkipSource,
}

impl SharedState {
    pub fn new(library: Arc<Library>, variables: Variables, seed: u64) -> Self {
        Self {
            library,
            now: Millis::ZERO,
            innermost_entry: None,
            depth: 0,
            variables,
            seed,
            dice: Dice(seed),
            has_entered_episode: false,
            sounds: OngoingSounds::default(),
            effects: Vec::new(),
            turned_pages: 0,
            skip: None,
            skippable: None,
            type_speed: None,
            pending_events: VecDeque::new(),
            loop_guard: LoopGuard::new(Millis::ZERO),
            line_lengths: None,
        }
    }

    pub fn is_skipping(&self) -> bool {
        self.skip.is_some()
    }

    /// Where the game lets the person skip anything, their gesture is as good as its own command.
    pub fn counted_as(&self, source: SkipSource) -> SkipSource {
        if self.skippable == Some(true) { SkipSource::Program } else { source }
    }

    pub fn emit(&mut self, kind: EventKind) {
        let event = Event { at: self.now, skipped: self.is_skipping(), run: self.innermost_entry.clone(), kind };
        self.pending_events.push_back(event);
    }

    pub fn warn(&mut self, message: String) {
        self.emit(EventKind::Warning(message));
    }

    pub fn warn_of_changed_type(&mut self, name: &str) {
        self.warn(format!("`{name}` has changed its type since the save, and starts afresh"));
    }

    /// Sets a variable, and tells of it in an event.
    pub fn set_variable(&mut self, name: &str, value: Value) {
        self.variables.set(name, value.clone());
        self.emit(EventKind::Variable { name: name.into(), value });
    }

    /// A skip drops sounds and voices. It keeps music and ambience, which play on after it.
    pub fn play(&mut self, sound: Arc<Sound>) {
        let depth = self.depth;
        if sound.channel.is_background() || !self.is_skipping() {
            self.change_sounds(|sounds, now| sounds.play(sound, now, depth));
        }
    }

    pub fn stop_sound(&mut self, stop: &SoundStop) {
        self.change_sounds(|sounds, now| sounds.stop(stop, now));
    }

    /// Has the sounds keep up with a skip that has passed over so much of the story.
    pub fn wind_sounds(&mut self, passed: Millis) {
        if passed > Millis::ZERO {
            self.change_sounds(|sounds, _| sounds.wind(passed));
            self.change_sounds(OngoingSounds::stop_due);
        }
    }

    /// Tells in events what `change` does to the sounds at the present time.
    pub fn change_sounds(&mut self, change: impl FnOnce(&mut OngoingSounds, Millis) -> Vec<SoundChange>) {
        for change in change(&mut self.sounds, self.now) {
            self.emit(EventKind::Sound(change));
        }
    }

    /// The effect takes the place of an earlier one of its kind.
    pub fn start_effect(&mut self, settings: EffectSettings) {
        self.stop_effect(settings.effect);
        if !self.is_skipping() {
            self.effects.push(ActiveEffect { settings, since: self.now });
        }
    }

    pub fn stop_effect(&mut self, effect: Effect) {
        self.effects.retain(|active| active.settings.effect != effect);
    }

    /// Begins a line, with the speaker and the text to show. `since` is the present time on its run's clock.
    pub fn say(&mut self, line: &Line, who: Speaker, text: FilledText, since: Millis) -> SpokenLine {
        let typing = self.typing_of(&text).map(Arc::new);
        let mut length = self.length_of(line, &text, typing.as_deref());
        if let Some(lengths) = self.line_lengths.as_mut().filter(|_| line.pace == Pace::Reading) {
            length = lengths.settle(self.now, length);
        }

        let text = Arc::new(text);
        self.turned_pages = 0;
        self.emit(EventKind::Line { who: who.clone(), text: text.clone(), callback: line.callback.clone() });
        if let Some(voice) = &line.voice {
            self.play_voice(voice.clone());
        }

        let speaker = who.shown_name.clone();
        let until = since + length;
        SpokenLine { speaker, who, actor: None, text, since, until, typing, typing_delay: Millis::ZERO }
    }

    /// Begins a line of a shot or a scene. These play on if the values make it too long, and show it without them.
    pub fn fill_and_say(&mut self, line: &Line, who: Speaker, since: Millis) -> SpokenLine {
        let text = line.text.fill(&self.variables, limits::BUILT_TEXT_BYTES).unwrap_or_else(|failure| {
            self.warn(failure.into_problem(Code::Limit).at(line.place.clone()).one_line());
            line.text.unfilled()
        });
        self.say(line, who, text, since)
    }

    pub fn play_voice(&mut self, voice: Asset) {
        self.play(Arc::new(Sound::new(voice, Channel::Voice)));
    }

    /// How long a line would last, were it to begin now.
    pub fn foreseen_length(&self, line: &Line) -> Millis {
        let text = line.text.fill_if_it_fits(&self.variables, limits::BUILT_TEXT_BYTES);
        self.length_of(line, &text, self.typing_of(&text).as_ref())
    }

    pub fn typing_of(&self, text: &FilledText) -> Option<Typing> {
        let speed = self.type_speed.or(self.innermost_entry.as_ref()?.context.theme.type_speed)?;
        (speed > 0.0).then(|| Typing::new(&text.styled, speed))
    }

    fn length_of(&self, line: &Line, text: &FilledText, typing: Option<&Typing>) -> Millis {
        match line.pace {
            Pace::Timed(length) => length,
            Pace::Reading => {
                let typing_time = typing.map_or(Millis::ZERO, |typing| typing.length);
                let voice_length = self.voice_length(line).unwrap_or(Millis::ZERO);
                (typing_time + Line::reading_time(text.plain())).max(voice_length)
            }
            Pace::Confirm => Millis::NEVER,
        }
    }

    fn voice_length(&self, line: &Line) -> Option<Millis> {
        let file = line.voice.as_ref()?.file.as_ref()?;
        self.library.voice_lengths.get(file).copied()
    }

    /// Counts a node that a tree passes, and fails when the tree goes round and round with no time going by.
    pub fn count_tree_node(&mut self) -> Result<(), Problem> {
        let is_over_limit = self.count_node(TREE_NODE_LIMIT);
        if is_over_limit {
            let problem = Problem::error(Code::EndlessLoop, "a tree passes 200,000 nodes with no time going by");
            return Err(problem.cure("give its loop something that takes time"));
        }
        Ok(())
    }

    /// Counts a node that a flow passes, and fails when the flow goes round and round with no time going by.
    pub fn count_flow_node(&mut self, flow: &Flow, node: usize) -> Result<(), Problem> {
        let node = &flow.nodes[node];
        if node.role == NodeRole::Generated {
            return Ok(());
        }

        let is_over_limit = self.count_node(FLOW_NODE_LIMIT + flow.nodes.len());
        if is_over_limit {
            self.loop_guard.trace_loop(node)?;
        }
        Ok(())
    }

    /// Counts one more node in this moment, and tells whether there have been more than `limit`.
    fn count_node(&mut self, limit: usize) -> bool {
        let nodes_passed = self.loop_guard.count_node(self.now);
        if nodes_passed <= limit {
            return false;
        }

        // A skip that gets so far only ends: time does go by for the story, which may well go on for ever.
        if self.is_skipping() {
            self.skip = None;
            self.loop_guard.reset_count();
            self.warn("the skip passed 100,000 nodes without a choice or an end, and stopped".into());
            return false;
        }
        true
    }
}
