//! What the editor does each time that its window wakes.

use super::editor::Editor;
use crate::app::window::UiEvent;
use crate::model::Millis;
use crate::playback::Command;
use crate::present::Presenter;
use crate::source::Problem;

impl Editor {
    /// Gives how soon it wants to be woken again.
    pub(super) fn update(&mut self, presenter: &mut Presenter) -> Result<Millis, Problem> {
        self.finish_scrub(presenter);
        let has_news = presenter.has_events() || self.panel.is_outdated(presenter);
        if has_news || self.drag.is_some() {
            self.reloader.follow_session(presenter);
        }
        self.reporter.report(presenter)?;

        let reload = self.reloader.load_changed_files(presenter);
        self.waveforms.forget(&reload.changed);
        if let Some(failure) = presenter.take_failure() {
            self.pause_before(failure, presenter);
        }
        if reload.has_replaced_session {
            self.after_reload(presenter);
        } else if has_news {
            self.panel.foresee(presenter);
        }

        let bound_in = self.time_controls.keep_in_bounds(presenter, self.reporter.until);
        self.catch_up(presenter);
        self.update_readout(presenter);
        Ok(bound_in.min(self.reloader.wake_in()))
    }

    fn finish_scrub(&mut self, presenter: &mut Presenter) {
        if let Some(time) = self.scrub_to.take() {
            self.time_controls.seek_answering(presenter, time);
        }
    }

    /// Pauses just before a fault, where the edit that mends it will go on from.
    fn pause_before(&mut self, failure: Problem, presenter: &mut Presenter) {
        self.time_controls.seek(presenter, presenter.now().just_before());
        presenter.set_paused(true);
        // Getting there may have met the fault again.
        presenter.take_failure();
        self.reloader.note_outcome(Err(failure.into()));
    }

    pub(super) fn close(&mut self, presenter: &mut Presenter) -> Result<(), Problem> {
        if !self.time_controls.is_at_end() {
            presenter.obey(Command::Stop)?;
        }
        self.reporter.report(presenter)
    }

    pub(super) fn handle(&mut self, presenter: &mut Presenter, event: UiEvent) {
        // Several events may come between two updates, and each acts on what the last has left.
        if !matches!(event, UiEvent::Point(_) | UiEvent::Modifiers(_)) {
            self.finish_scrub(presenter);
            self.rest_if_over(presenter);
            self.catch_up(presenter);
        }

        let is_taken = match event {
            UiEvent::Key { code, down: true, repeat, modifiers } => self.key(presenter, code, repeat, modifiers),
            UiEvent::Key { .. } => false,
            UiEvent::Modifiers(modifiers) => {
                self.modifiers = modifiers;
                true
            }
            UiEvent::Point(point) => self.point(presenter, point),
            UiEvent::Button { down: true } => self.press(presenter),
            UiEvent::Button { down: false } => self.release(presenter),
            UiEvent::Cancel => self.cancel_drag(presenter),
            UiEvent::Wheel(notches) => self.wheel(presenter, notches),
        };
        if let Some(input) = event.to_input().filter(|_| !is_taken && !self.time_controls.is_at_end()) {
            presenter.input_from_person(input);
        }
    }

    fn rest_if_over(&mut self, presenter: &mut Presenter) {
        if !presenter.is_playing() {
            self.time_controls.keep_in_bounds(presenter, self.reporter.until);
        }
    }
}
