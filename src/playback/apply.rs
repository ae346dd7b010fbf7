//! What each command does to the player.

use super::declarations;
use super::flow::no_open_menu;
use super::player::FinishReason;
use super::shared_state::ActiveSkip;
use super::sound_change::SoundChange;
use super::{Command, EventKind, Player, SkipSource, Waiting};
use crate::model::Channel;
use crate::source::Problem;

impl Player {
    /// The command takes effect now. The events that it causes come from `next_event`.
    pub fn apply(&mut self, command: Command) -> Result<(), Problem> {
        match command {
            Command::Confirm => self.apply(self.meaning_of_confirm())?,
            Command::ShowWhole => self.show_whole(),
            Command::GoOn => self.go_on(),
            Command::TurnPage { first_byte } => self.turn_page(first_byte),
            Command::Choose(index) => self.choose(index)?,
            Command::Skip(source) => self.skip(source),
            Command::Stop => self.stop(),
            Command::Set { name, value } => {
                // An undeclared variable takes any value.
                let admitted = match declarations::find(&self.stack, &name) {
                    Some(declaration) => declaration.admit(&value)?,
                    None => value,
                };
                self.shared.set_variable(&name, admitted);
            }
            Command::Remove(name) => self.remove_variable(name),
            Command::Play(sound) => {
                self.shared.play(sound);
                self.foresee_end_for_sounds();
            }
            Command::StopSound(stop) => self.shared.stop_sound(&stop),
            Command::Effect { effect, length } => self.shared.start_effect(effect.lasting(length)),
            Command::Signal { name, params } => self.shared.emit(EventKind::Signal { name, params }),
            Command::Warn(message) => self.shared.warn(message),
        }
        Ok(())
    }

    fn remove_variable(&mut self, name: String) {
        match declarations::find(&self.stack, &name) {
            Some(declaration) => self.shared.set_variable(&name, declaration.default.clone()),
            None => {
                self.shared.variables.remove(&name);
                self.shared.emit(EventKind::VariableRemoved(name));
            }
        }
    }

    fn turn_page(&mut self, first_byte: usize) {
        self.shared.turned_pages += 1;
        if let Some(run) = self.stack.last_mut() {
            run.type_from(first_byte, self.shared.now);
        }
    }

    /// Which half of `Command::Confirm` would act now.
    pub fn meaning_of_confirm(&self) -> Command {
        let is_typing = self.stack.last().is_some_and(|run| run.is_typing(self.shared.now));
        if is_typing { Command::ShowWhole } else { Command::GoOn }
    }

    fn show_whole(&mut self) {
        if let Some(run) = self.stack.last_mut() {
            run.finish_typing(self.shared.now);
        }
    }

    fn go_on(&mut self) {
        if let Some(Waiting::Confirm { .. }) = self.waiting()
            && let Some(run) = self.stack.last_mut()
        {
            run.confirm(self.shared.now);
            self.shared.emit(EventKind::Sound(SoundChange::Silence(Channel::Voice)));
        }
    }

    fn choose(&mut self, index: usize) -> Result<(), Problem> {
        let run = self.stack.last_mut().ok_or_else(no_open_menu)?;
        let now = run.own_time(self.shared.now);
        let flow = run.flow_mut().ok_or_else(no_open_menu)?;
        flow.choose(index, now, &mut self.shared)
    }

    fn skip(&mut self, source: SkipSource) {
        if !self.can_skip(source) {
            return;
        }

        if let Some(run) = self.stack.last_mut() {
            let now = run.own_time(self.shared.now);
            if let Some(shot) = run.shot_mut() {
                shot.freeze(now);
            }
        }

        self.shared.change_sounds(|sounds, _| sounds.silence_foreground());
        self.shared.skip = Some(ActiveSkip { depth: self.stack.len(), source: self.shared.counted_as(source) });
    }

    fn stop(&mut self) {
        while self.is_playing() {
            self.finish(FinishReason::Stopped);
        }
    }
}
