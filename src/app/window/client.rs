//! What `play`, `play --watch` and `serve` each tell the window.

use super::UiEvent;
use crate::compose::Canvas;
use crate::model::Millis;
use crate::present::Presenter;
use crate::source::{Problem, Problems};

/// What a client wants of the window, and how soon it wants to be asked again.
#[derive(Clone, Copy)]
pub(in crate::app) enum WindowRequest {
    Show { wake_in: Millis },
    Hide { wake_in: Millis },
    Quit,
}

pub(in crate::app) trait WindowClient {
    /// Called whenever the window wakes, once the presenter's clock has caught up.
    fn update(&mut self, presenter: &mut Presenter) -> Result<WindowRequest, Problems>;

    /// The user has asked to close the window.
    fn close(&mut self, presenter: &mut Presenter) -> Result<WindowRequest, Problems>;

    /// Pictures, fonts or glyphs have failed.
    fn drawing_failed(&mut self, presenter: &mut Presenter, problems: Vec<Problem>) -> Result<(), Problems>;

    fn handle(&mut self, presenter: &mut Presenter, event: UiEvent) {
        if let Some(input) = event.to_input() {
            presenter.input_from_person(input);
        }
    }

    /// A size that the window should take.
    fn take_wanted_size(&mut self) -> Option<[u32; 2]> {
        None
    }

    /// Draws over the picture.
    fn overlay(&mut self, _canvas: &mut Canvas) {}
}
