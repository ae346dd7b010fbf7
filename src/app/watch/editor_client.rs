//! What the editor does each time that its window wakes.

use super::Editor;
use crate::app::window::{UiEvent, WindowClient, WindowRequest};
use crate::compose::Canvas;
use crate::playback::Command;
use crate::present::Presenter;
use crate::source::{Problem, Problems};

impl WindowClient for Editor {
    fn update(&mut self, presenter: &mut Presenter) -> Result<WindowRequest, Problems> {
        if let Some(time) = self.scrub_to.take() {
            self.time_controls.seek_answering(presenter, time);
        }

        let has_news = presenter.has_events() || self.time_controls.lacks_sounds_of(presenter);
        if has_news || self.drag.is_some() {
            self.reloader.follow_session(presenter);
        }
        self.reporter.report(presenter)?;

        let was_reloaded = self.reloader.load_changed_files(presenter).has_replaced_session;
        if let Some(failure) = presenter.take_failure() {
            self.pause_before(failure, presenter);
        }
        if was_reloaded {
            self.after_reload(presenter);
        } else if has_news {
            self.rebuild_timeline(presenter);
        }

        let bound_in = self.time_controls.keep_in_bounds(presenter, self.reporter.until);
        if !presenter.is_paused() {
            self.posing.drop_pose();
        }
        presenter.select_layer(self.posing.selected_layer(self.time_controls.layers()));
        self.update_readout(presenter);
        Ok(WindowRequest::Show { wake_in: bound_in.min(self.reloader.wake_in()) })
    }

    fn close(&mut self, presenter: &mut Presenter) -> Result<WindowRequest, Problems> {
        if !self.time_controls.is_at_end() {
            presenter.obey(Command::Stop)?;
        }
        self.reporter.report(presenter)?;
        Ok(WindowRequest::Quit)
    }

    fn drawing_failed(&mut self, presenter: &mut Presenter, mut problems: Vec<Problem>) -> Result<(), Problems> {
        // A missing glyph comes with the advice, and there it has a place.
        problems.retain(Problem::is_error);
        self.reloader.note_unreadable(problems, presenter);
        Ok(())
    }

    fn handle(&mut self, presenter: &mut Presenter, event: UiEvent) {
        if !self.takes(presenter, event)
            && !self.time_controls.is_at_end()
            && let Some(input) = event.to_input()
        {
            presenter.input_from_person(input);
        }
    }

    fn overlay(&mut self, canvas: &mut Canvas) {
        self.draw(canvas);
    }
}

impl Editor {
    /// Pauses just before a fault, where the edit that mends it will go on from.
    fn pause_before(&mut self, failure: Problem, presenter: &mut Presenter) {
        self.time_controls.seek(presenter, presenter.now().just_before());
        presenter.set_paused(true);
        // Getting there may have met the fault again.
        presenter.take_failure();
        self.reloader.note_outcome(Err(failure.into()));
    }
}
