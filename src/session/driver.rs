//! The one loop that moves a session through time, whichever command supplies that time.

use super::{Outline, Session};
use crate::loading::CheckedEntry;
use crate::lua;
use crate::model::{Entry, Millis};
use crate::playback::{AutoInput, Command, Event, EventKind};
use crate::source::{Code, Problem, Problems};
use std::sync::Arc;

/// Is told of each event, and may stop the driver by failing.
pub(crate) type Listener<'a> = dyn FnMut(Event) -> Result<(), Problem> + 'a;

/// The listener for a stretch that nobody is to hear of.
pub(crate) fn ignore_event(_: Event) -> Result<(), Problem> {
    Ok(())
}

/// Moves a session on, gives it its inputs when they are due, and goes back in time by playing it again.
pub(crate) struct Driver {
    session: Session,
    /// Answers what waits, once a replay has no input left.
    auto_input: Option<AutoInput>,
    /// During a replay, the furthest moment that has been played before.
    replayed_until: Option<Millis>,
    /// What has been shown so far, if anyone has asked.
    outline: Option<Outline>,
}

impl Driver {
    pub fn new(session: Session, auto_input: Option<AutoInput>) -> Self {
        Self { session, auto_input, replayed_until: None, outline: None }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn auto_input(&self) -> Option<&AutoInput> {
        self.auto_input.as_ref()
    }

    pub fn set_auto_input(&mut self, auto_input: Option<AutoInput>) {
        self.auto_input = auto_input;
    }

    /// Has an outline kept from now on, through rewinds and reloads too.
    pub fn begin_outline(&mut self) {
        self.outline = Some(Outline::default());
    }

    pub fn outline(&self) -> Option<&Outline> {
        self.outline.as_ref()
    }

    /// No more of it is kept after this.
    pub fn take_outline(&mut self) -> Outline {
        self.outline.take().unwrap_or_default()
    }

    /// When something next happens by itself.
    pub fn due(&self) -> Millis {
        self.session.player().due().min(self.input_due())
    }

    fn input_due(&self) -> Millis {
        if !self.session.is_playing() {
            return Millis::NEVER;
        }
        let automatic = || Some(self.auto_input.as_ref()?.due(self.session.player()));
        self.session.replay_due().or_else(automatic).unwrap_or(Millis::NEVER).max(self.session.now())
    }

    /// Plays on to `until`, or to the end if that comes first.
    pub fn advance(&mut self, until: Millis, listener: &mut Listener) -> Result<(), Problem> {
        if self.outline.is_none() {
            return self.tell_events(until, listener);
        }

        // A line may leave the screen with no event, so an outline has to see each moment at which anything happens.
        loop {
            let told = self.tell_events(self.due().min(until), listener);
            if let Some(outline) = &mut self.outline {
                outline.note_moment(self.session.player());
            }
            if told.is_err() || !self.session.is_playing() || until <= self.session.now() {
                return told;
            }
        }
    }

    fn tell_events(&mut self, until: Millis, listener: &mut Listener) -> Result<(), Problem> {
        loop {
            let input_due = self.input_due();
            if let Some(event) = self.session.next_event(until.min(input_due))? {
                if let Some(outline) = &mut self.outline {
                    outline.note_event(&event);
                }
                // First, so that whoever hears of a menu finds it saved.
                if let Some(checkpoint) = self.checkpoint_at(&event) {
                    listener(checkpoint)?;
                }
                listener(event)?;
            } else if input_due.is_due(until) {
                self.give_due_input()?;
            } else {
                return Ok(());
            }
        }
    }

    fn give_due_input(&mut self) -> Result<(), Problem> {
        if self.session.replay_due().is_some() {
            self.session.replay_next_input();
        } else if let Some(auto_input) = &mut self.auto_input
            && self.session.is_playing()
        {
            let command = auto_input.act(self.session.player());
            self.session.obey(command)?;
        }
        Ok(())
    }

    /// A replay has no checkpoints: they would take a save back to a menu that has been answered.
    fn checkpoint_at(&self, event: &Event) -> Option<Event> {
        let can_resume_here = matches!(event.kind, EventKind::Choices(_) | EventKind::Episode(_));
        let is_replayed = self.replayed_until.is_some_and(|until| event.at.is_due(until));
        if !can_resume_here || is_replayed || !self.session.setup().tells_checkpoints {
            return None;
        }
        let bookmark = self.session.player().bookmark()?;
        Some(Event { kind: EventKind::Checkpoint(Box::new(bookmark)), ..event.clone() })
    }

    /// Gives an input now, unless the session is over. Its events come with the next `advance`.
    pub fn obey(&mut self, command: Command) -> Result<(), Problem> {
        if self.session.is_playing() {
            self.session.obey(command)?;
            self.end_replay();
        }
        Ok(())
    }

    /// Has the next `advance` tell of something that failed while playback goes on.
    pub fn warn(&mut self, problem: &Problem) {
        self.session.warn(problem);
    }

    /// Goes back to the start. Advancing from there gives the same inputs again, until `end_replay`.
    pub fn rewind(&mut self) -> Result<(), Problem> {
        self.replayed_until = Some(self.furthest_moment());
        self.outline = self.empty_outline();
        self.session.rewind()
    }

    fn empty_outline(&self) -> Option<Outline> {
        self.outline.as_ref().map(|_| Outline::default())
    }

    fn furthest_moment(&self) -> Millis {
        self.replayed_until.unwrap_or_default().max(self.session.now())
    }

    /// From the present moment on, the session may go another way than it did before.
    pub fn end_replay(&mut self) {
        self.session.forget_later_inputs();
        self.replayed_until = None;
    }

    /// Forwards, the events on the way are told. Backwards, only which nested runs were left and entered.
    pub fn seek(&mut self, time: Millis, listener: &mut Listener) -> Result<(), Problem> {
        if time >= self.session.now() {
            return self.advance(time, listener);
        }

        if time < self.session.first_moment() {
            self.session.take_up_history();
        }
        let reachable_time = time.max(self.session.first_moment());

        let before = self.session.player().entries();
        let replayed = self.rewind().and_then(|()| self.advance(reachable_time, &mut ignore_event));
        self.tell_runs_since(&before, listener)?;
        replayed?;

        if reachable_time > time {
            let message =
                "the state was saved too far into its story to keep the way there, so a seek stops where it was saved";
            self.warn(&Problem::warning(Code::Save, message));
            self.advance(reachable_time, listener)?;
        }
        Ok(())
    }

    /// Tells which runs have been left and entered unheard, since these were open.
    pub fn tell_runs_since(&self, before: &[Arc<Entry>], listener: &mut Listener) -> Result<(), Problem> {
        let player = self.session.player();
        let after = player.entries();
        let kept = before.iter().zip(&after).take_while(|(one, other)| one.id == other.id).count();
        let event =
            |entry: &Arc<Entry>, kind| Event { at: player.now(), skipped: false, run: Some(entry.clone()), kind };

        for (depth, left) in before.iter().enumerate().skip(kept).rev() {
            let kind = match depth {
                0 => EventKind::OutermostRunFinished { variables: player.variables().clone() },
                _ => EventKind::NestedRunFinished,
            };
            listener(Event { skipped: true, ..event(left, kind) })?;
        }
        for entered in &after[kept..] {
            listener(event(entered, EventKind::Started))?;
        }
        Ok(())
    }

    /// Plays what is before `time` with automatic input. From there on, input is to be given.
    pub fn play_unattended_until(&mut self, time: Millis, listener: &mut Listener) -> Result<(), Problem> {
        self.auto_input = Some(AutoInput::default());
        let played = if time > Millis::ZERO { self.advance(time.just_before(), listener) } else { Ok(()) };
        self.auto_input = None;
        played
    }

    /// Goes from the start to `time`. Of what is passed, the listener hears only which runs are open.
    pub fn start_at(&mut self, time: Millis, listener: &mut Listener) -> Result<(), Problem> {
        if time > Millis::ZERO {
            self.play_unattended_until(time, &mut ignore_event)?;
            let entry = self.session.entry();
            listener(Event {
                at: self.session.now(),
                skipped: false,
                run: Some(entry.clone()),
                kind: EventKind::Started,
            })?;
            self.tell_runs_since(std::slice::from_ref(entry), listener)?;
            self.advance(time, listener)?;
        }
        Ok(())
    }

    pub fn set_type_speed(&mut self, type_speed: Option<f64>) {
        self.session.set_type_speed(type_speed);
    }

    /// Has a restored session be replayed from its very start from now on, as any other is, if its state tells the way.
    pub fn take_up_history(&mut self) {
        self.session.take_up_history();
    }

    /// Puts a session of edited files in the present one's place, at the same moment and with the same inputs.
    /// No event is told. If it fails on the way there, the present one stays.
    pub fn replace_session(&mut self, session: Session) -> Result<(), Problem> {
        *self = self.replayed_in(session)?;
        Ok(())
    }

    fn replayed_in(&self, mut session: Session) -> Result<Self, Problem> {
        session.copy_inputs_from(&self.session);
        let replayed_until = Some(self.furthest_moment());
        let mut replacement = Self { session, auto_input: None, replayed_until, outline: self.empty_outline() };
        replacement.advance(self.session.now(), &mut ignore_event)?;
        Ok(replacement)
    }

    /// Puts the same session in another language in the present one's place. Every line so far, and the present one,
    /// lasts as it did, so the story is where it was. No event is told, and Lua prints nothing.
    pub fn change_language(&mut self, checked: CheckedEntry) -> Result<(), Problems> {
        lua::without_printing(|| {
            let mut session = Session::start(self.session.setup().with_entry(checked))?;
            session.copy_line_lengths_from(&self.session);
            let replacement = self.replayed_in(session)?;

            if !replacement.session.player().stands_as(self.session.player()) {
                let message = "the script has been edited since it was loaded, so the story would move";
                let cure = "change the language once this has ended, or load and start it again";
                return Err(Problem::error(Code::Playback, message).cure(cure).into());
            }
            *self = replacement;
            Ok(())
        })
    }

    /// The session from this moment on and without Lua, with the inputs of a replay and then automatic ones. Its
    /// outline and its soundtrack reach back only so many lines and sounds, so a long past costs it nothing.
    pub fn forecast(&self, remembered: usize) -> Self {
        Self {
            session: self.session.copy_without_lua(remembered),
            auto_input: Some(AutoInput::default()),
            replayed_until: None,
            outline: self.outline.as_ref().map(|outline| outline.latest(remembered)),
        }
    }
}
