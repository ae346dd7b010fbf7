//! Making a bookmark of a player, and bringing a player to one.

use super::declarations;
use super::flow::RestoredTo;
use super::{Bookmark, EventKind, FlowRun, Player, SavedRun, SavedSound};
use crate::model::{EntryKind, Op, Variables};
use crate::source::Problem;

impl Player {
    /// Call this right after a `choices` or an `episode` event. Only a stack of flows can be bookmarked.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let saved_runs = self
            .stack
            .iter()
            .map(|run| Some(SavedRun { hidden_values: run.hidden_values.clone(), ..run.flow()?.save(&run.entry.id)? }));
        Some(Bookmark {
            runs: saved_runs.collect::<Option<_>>()?,
            dice: self.shared.dice,
            variables: self.shared.variables.clone(),
            sounds: self.shared.sounds.to_resume(self.shared.now),
        })
    }

    /// Brings a player that has just started to a bookmark. What no longer fits the story is told in warnings.
    pub fn resume(&mut self, bookmark: &Bookmark) -> Result<(), Problem> {
        self.shared.dice = bookmark.dice;

        for (index, saved) in bookmark.runs.iter().enumerate() {
            let restored_to = self.restore_innermost_run(saved, &bookmark.variables);
            let has_nested_run = index + 1 < bookmark.runs.len();
            if restored_to != Some(RestoredTo::SavedPlace) || !has_nested_run || !self.is_about_to_start_run() {
                break;
            }
            self.step()?;
        }

        self.restore_variables(&bookmark.variables);
        for SavedSound { sound, ends_with_run } in &bookmark.sounds {
            let depth = ends_with_run.unwrap_or(usize::MAX).min(self.stack.len());
            self.shared.change_sounds(|sounds, now| sounds.play(sound.clone().into(), now, depth));
        }
        Ok(())
    }

    /// Gives nothing if the innermost run is not a flow.
    fn restore_innermost_run(&mut self, saved: &SavedRun, variables: &Variables) -> Option<RestoredTo> {
        let run = self.stack.last_mut()?;
        let entry = run.entry.clone();
        for (name, value) in saved.hidden_values.iter() {
            if run.hidden_values.get(name).is_some_and(|default| default.value_type() == value.value_type()) {
                run.hidden_values.set(name, value.clone());
            }
        }
        let flow = run.flow_mut()?;

        let restored_to = flow.restore(saved, variables);
        let part_id = flow.part().map(|part| part.id.clone());
        let is_entering_episode = matches!(flow.op(), Some(Op::Episode(_)));
        if restored_to == RestoredTo::Start {
            self.warn_of_lost_place();
        }

        if entry.kind == EntryKind::Story {
            // Only an episode that was saved as it began must not reset its variables again.
            let was_saved_entering = is_entering_episode && restored_to == RestoredTo::SavedPlace;
            self.shared.has_entered_episode = !was_saved_entering;

            if !is_entering_episode && let Some(episode) = part_id {
                self.shared.emit(EventKind::Episode(episode));
            }
        }
        Some(restored_to)
    }

    /// For an innermost run that has been put at the start of its part, or at its own.
    pub(super) fn warn_of_lost_place(&mut self) {
        let Some(run) = self.stack.last() else { return };
        let start = run.flow().and_then(FlowRun::part).map_or(&run.entry.id, |part| &part.id);
        self.shared.warn(format!("the saved place is gone, so the story resumes at the start of `{start}`"));
    }

    fn is_about_to_start_run(&self) -> bool {
        let next_op = self.innermost_flow().and_then(|flow| flow.op());
        matches!(next_op, Some(Op::Start(_) | Op::Chapter(_)))
    }

    fn restore_variables(&mut self, saved: &Variables) {
        for (name, value) in saved.iter() {
            if declarations::find(&self.stack, name).is_some_and(|declaration| !declaration.suits(value)) {
                self.shared.warn_of_changed_type(name);
            } else if self.shared.variables.get(name) != Some(value) {
                self.shared.variables.declare(name, value.clone());
            }
        }
    }
}
