//! The run of a layered cutscene in a snapshot.

use super::run::{ShotPhase, ShotRun};
use crate::model::Millis;
use crate::playback::flow::RestoredTo;
use crate::playback::snapshot::{ContentIndex, LineSnapshot, Restoring};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(in crate::playback) struct ShotSnapshot {
    phase: PhaseSnapshot,
    /// How many lines have begun.
    line_count: usize,
    /// The last of them, as it is written.
    last_line: Option<String>,
    /// The time up to which the sounds have been started. After a skip, that is later than the present.
    sounds_until: Millis,
    frozen_at: Option<Millis>,
}

#[derive(Serialize, Deserialize)]
enum PhaseSnapshot {
    Opening,
    Speaking(LineSnapshot),
    /// No line is on screen, and the closing fades have yet to begin.
    Silent,
    Closing {
        since: Millis,
    },
}

impl ShotRun {
    /// `now` is on the run's own clock.
    pub fn snapshot(&self, now: Millis, index: &ContentIndex) -> ShotSnapshot {
        let phase = match &self.phase {
            ShotPhase::Opening => PhaseSnapshot::Opening,
            ShotPhase::Speaking(line) => PhaseSnapshot::Speaking(LineSnapshot::of(line, now, index)),
            ShotPhase::BeforeLine { .. } | ShotPhase::AfterLines { .. } => PhaseSnapshot::Silent,
            ShotPhase::Closing { since } => PhaseSnapshot::Closing { since: *since },
        };
        ShotSnapshot {
            phase,
            line_count: self.next_line,
            last_line: self.shot.lines[..self.next_line].last().map(|last| last.line.text.source().written().into()),
            sounds_until: self.shot.audio[..self.next_sound].last().map_or(now, |last| last.start.max(now)),
            frozen_at: self.frozen_at,
        }
    }

    /// Brings a run that has just started to where a snapshot has it.
    pub fn restore_snapshot(&mut self, saved: &ShotSnapshot, restoring: &Restoring) -> RestoredTo {
        let now = restoring.own_time;
        let line_count = self.line_count_up_to(saved);
        if line_count.is_none() && matches!(saved.phase, PhaseSnapshot::Speaking(_)) {
            return RestoredTo::Start;
        }

        self.next_line = line_count.unwrap_or(saved.line_count.min(self.shot.lines.len()));
        self.next_sound = self.shot.audio.partition_point(|sound| sound.start.is_due(saved.sounds_until));
        self.next_event = self.shot.events.partition_point(|event| event.at.is_due(now));
        self.frozen_at = saved.frozen_at;
        self.phase = match (&saved.phase, self.shot.lines.get(self.next_line)) {
            (PhaseSnapshot::Opening, _) => ShotPhase::Opening,
            (PhaseSnapshot::Speaking(line), _) => ShotPhase::Speaking(line.restore(restoring)),
            (PhaseSnapshot::Silent, Some(next)) => ShotPhase::BeforeLine { until: next.start.max(now) },
            (PhaseSnapshot::Silent, None) => ShotPhase::AfterLines { until: self.start_of_closing(now) },
            (PhaseSnapshot::Closing { since }, _) => ShotPhase::Closing { since: *since },
        };
        RestoredTo::SavedPlace
    }

    /// How many lines there are now up to the saved last one, if that remains.
    fn line_count_up_to(&self, saved: &ShotSnapshot) -> Option<usize> {
        let written = saved.last_line.as_deref()?;
        let alike = (1..).zip(&self.shot.lines).filter(|(_, timed)| timed.line.text.source().written() == written);
        alike.map(|(count, _)| count).min_by_key(|count: &usize| count.abs_diff(saved.line_count))
    }
}
