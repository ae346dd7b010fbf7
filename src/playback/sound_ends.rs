//! Fading sounds out in time for their own ends, and for those of the runs that started them.

use super::playable::Playable;
use super::player::Player;
use super::sound_change::SoundId;
use super::sounds::OngoingSounds;
use crate::model::Millis;

impl Player {
    /// Tells how long the file of a sound that has just started is. `length` is called only if that matters.
    pub fn note_sound_length(&mut self, id: SoundId, length: impl FnOnce() -> Millis) {
        self.shared.sounds.note_length(id, length);
    }

    pub(super) fn sounds_due(&self) -> Millis {
        if self.is_playing() { self.shared.sounds.due().max(self.shared.now) } else { Millis::NEVER }
    }

    pub(super) fn stop_due_sounds(&mut self) {
        self.shared.now = self.sounds_due();
        self.shared.change_sounds(OngoingSounds::stop_due);
    }

    /// A fade must begin before the end that it leads to. Only a layered cutscene's end can be foreseen.
    pub(super) fn foresee_end_for_sounds(&mut self) {
        let depth = self.stack.len();
        if let Some(longest_fade) = self.shared.sounds.longest_fade_with_run(depth)
            && !self.shared.is_skipping()
            && let Some(run) = self.stack.last()
            && let Some(shot) = run.shot()
        {
            // An end that lies further off is foreseen in time at a later step.
            let end = shot.foreseen_end(shot.due() + longest_fade, &self.shared);
            self.shared.sounds.note_end_of_run(depth, run.player_time(end));
        }
    }

    pub(super) fn stop_sounds_of_innermost_run(&mut self) {
        self.shared.sounds.note_end_of_run(self.stack.len(), self.shared.now);
        self.shared.change_sounds(OngoingSounds::stop_due);
    }
}
