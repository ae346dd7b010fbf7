//! What the artist's controls say, and drawing them.

use super::editor::{Drag, DragKind, Editor, Readout};
use super::keying::Keying;
use super::retiming::{Retiming, described};
use super::timeline_rows::name_of;
use crate::compose::Canvas;
use crate::compose::editor::{self, Handles, TimelineLayout, TimelineStatus};
use crate::model::{Millis, Rect, xy};
use crate::playback::Waiting;
use crate::present::Presenter;

/// How often the clock ticks over a still picture, and while a line or a menu waits. Each tick costs a whole frame.
const STILL_TICK: Millis = Millis(100.0);
const WAITING_TICK: Millis = Millis(10_000.0);
const SEPARATOR: &str = "   ·   ";

impl Editor {
    pub(super) fn update_readout(&mut self, presenter: &Presenter) {
        let Some(session) = presenter.session() else { return };
        let is_paused = presenter.is_paused();
        let waiting_since =
            session.player().waiting().map(|(Waiting::Confirm { since } | Waiting::Choice { since })| since);
        let waiting_since = waiting_since.filter(|since| since.is_due(session.now()));

        let states = [
            Some(session.entry().id.as_str()),
            if self.time_controls.is_at_end() {
                Some("the end; Space plays it again")
            } else {
                is_paused.then_some("paused")
            },
            (waiting_since.is_some() && !is_paused).then_some("waiting for you"),
            self.selection.as_ref().filter(|selection| selection.is_solo).map(|_| "one layer alone"),
            self.name_of_tried_aspect(),
            self.notice.as_ref().and_then(|notice| notice.as_deref().ok()),
        ];
        self.readout = Readout {
            state: states.into_iter().flatten().collect::<Vec<_>>().join(SEPARATOR),
            hint: self.hint(presenter).unwrap_or_default(),
            is_running: !is_paused,
            waiting_since,
        };
    }

    /// What is in hand, and what can be done with it.
    fn hint(&self, presenter: &Presenter) -> Option<String> {
        if let Some(retiming) = retiming_of(self.drag.as_ref()) {
            return Some(described(&retiming.members()));
        }
        let shown = self.shown.as_ref().filter(|_| presenter.is_paused())?;
        let Some(selection) = &self.selection else {
            return Some("click the picture to select a layer; C selects the camera".into());
        };

        let layer = shown.shot.layer_at(&selection.subject.path).filter(|_| !selection.subject.is_camera);
        let name = layer.map_or("camera".into(), name_of);
        let Some(keying) = Keying::new(shown, selection, presenter.now()) else {
            return Some(format!("{name} is not on screen now"));
        };

        let pose = selection.own_values(shown, presenter.now())?.pose_with(&selection.changes());
        let advice = if keying.would_rest() {
            "K writes that as its resting place, Shift+K as its first key"
        } else if keying.changes_unkeyed_value() {
            "K writes that as a key; a value that no other key names then holds throughout"
        } else if selection.has_unwritten_changes() {
            "K writes that as a key"
        } else if selection.key.or(keying.key()).is_some() {
            "E eases the key, Delete removes it"
        } else {
            "K adds a key here"
        };
        Some([name, described(&pose.members()), advice.into()].join(SEPARATOR))
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        if self.is_hidden {
            return;
        }

        let time = self.shown_time(canvas);
        let layout = TimelineLayout::new(&self.panel.timeline, &self.panel.view, canvas.screen, time);
        let selected = self.selection.as_ref().map(|selection| &selection.subject);
        editor::draw_surround(canvas);
        if let Some(place) = canvas.places().iter().find(|place| Some(&place.subject) == selected) {
            Handles::of(place, canvas.screen, room_above(layout.whole)).draw(canvas);
        }

        let retiming = retiming_of(self.drag.as_ref());
        let selected_key = self.selection.as_ref().zip(self.shown.as_ref()).and_then(|(selection, shown)| {
            let key = retiming.and_then(Retiming::moved_key).map(|[_, to]| to).or(selection.key)?;
            Some(shown.start_of(&selection.subject.path) + key)
        });
        let mut status = TimelineStatus {
            time,
            text: &self.readout.state,
            looped: self.time_controls.looped(),
            selected,
            selected_key,
            retimed: retiming.map(|retiming| (retiming.index, &retiming.retimed)),
            snapped_to: retiming.and_then(|retiming| retiming.snapped_to),
            waveform_of: &mut |file| self.waveforms.get(file),
        };
        layout.draw(canvas, &mut status);

        let refusal = self.notice.as_ref().and_then(|notice| notice.as_ref().err());
        let problems = refusal.into_iter().chain(self.reloader.problems());
        let (mut errors, advice): (Vec<_>, Vec<_>) = problems.partition(|problem| problem.is_error());
        // Each plane of a damaged painting has the same error.
        errors.dedup_by(|one, other| one.message == other.message);
        editor::draw_hint(canvas, &self.readout.hint, &advice);
        editor::draw_errors(canvas, &errors);
        if self.shows_help {
            editor::draw_help(canvas);
        }
    }

    fn shown_time(&self, canvas: &mut Canvas) -> Millis {
        if !self.readout.is_running || canvas.is_moving() {
            return canvas.now;
        }

        let origin = self.readout.waiting_since.unwrap_or_default();
        let tick = if self.readout.waiting_since.is_some() { WAITING_TICK } else { STILL_TICK };
        let shown = origin + tick * ((canvas.now - origin) / tick).floor();
        canvas.changes_in(shown + tick - canvas.now);
        shown
    }
}

fn retiming_of(drag: Option<&Drag>) -> Option<&Retiming> {
    match drag? {
        Drag { kind: DragKind::Retime(retiming), has_moved: true, .. } => Some(retiming),
        _ => None,
    }
}

/// The part of the window that the timeline leaves.
pub(super) fn room_above(timeline: Rect) -> Rect {
    Rect { min: xy(0.0, 0.0), max: xy(timeline.max.x, timeline.min.y) }
}
