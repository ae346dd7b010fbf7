//! Moving about in time under `--watch`: seeking, looping, and resting on the last picture.

use crate::model::{Body, Millis};
use crate::playback::AutoInput;
use crate::present::Presenter;
use std::ops::Range;

/// Where on the timeline the session loops or rests.
pub(super) struct TimeControls {
    loop_from: Option<Millis>,
    loop_to: Option<Millis>,
    /// Whether the session is over, and rests on its last picture.
    is_at_end: bool,
}

impl TimeControls {
    pub fn new(loop_from: Option<Millis>) -> Self {
        Self { loop_from, loop_to: None, is_at_end: false }
    }

    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    pub fn leave_end(&mut self) {
        self.is_at_end = false;
    }

    /// Goes to a moment. A line or a menu that waits on the way is left waiting.
    pub fn seek(&mut self, presenter: &mut Presenter, time: Millis) {
        presenter.scrub(time.max(Millis::ZERO), None);
        self.leave_end();
    }

    /// Goes to a moment, with automatic input for what waits on the way.
    pub fn seek_answering(&mut self, presenter: &mut Presenter, time: Millis) {
        presenter.scrub(time.max(Millis::ZERO), Some(AutoInput::default()));
        self.leave_end();
    }

    pub fn toggle_loop_start(&mut self, now: Millis) {
        self.loop_from = (self.loop_from != Some(now)).then_some(now);
        self.loop_to = self.loop_to.filter(|to| *to > now);
    }

    pub fn toggle_loop_end(&mut self, now: Millis) {
        self.loop_to = (self.loop_to != Some(now)).then_some(now);
        self.loop_from = self.loop_from.filter(|from| *from < now);
    }

    pub fn clear_loop(&mut self) {
        self.loop_from = None;
        self.loop_to = None;
    }

    pub fn looped(&self) -> Option<Range<Millis>> {
        let is_marked = self.loop_from.is_some() || self.loop_to.is_some();
        let span = self.loop_from.unwrap_or_default()..self.loop_to.unwrap_or(Millis::NEVER);
        (is_marked && !span.is_empty()).then_some(span)
    }

    /// Loops, or rests on the last picture, where the time has come to. Gives how soon that may be so again.
    pub fn keep_in_bounds(&mut self, presenter: &mut Presenter, to: Millis) -> Millis {
        let Some(session) = presenter.session().filter(|_| !self.is_at_end) else { return Millis::NEVER };
        let looped = self.looped().filter(|_| !presenter.is_paused());
        let end = looped.as_ref().map_or(to, |looped| looped.end.min(to));
        if session.is_playing() && session.now() < end {
            return if presenter.is_paused() { Millis::NEVER } else { end - session.now() };
        }

        let reached = session.now().min(end);
        if let Some(looped) = looped.filter(|looped| looped.start < reached) {
            self.seek_answering(presenter, looped.start);
            return Millis::ZERO;
        }

        let closing_fades = match &session.entry().body {
            Body::Shot(shot) if !session.is_playing() => shot.closing.length(),
            _ => Millis::ZERO,
        };
        self.seek(presenter, (reached - closing_fades).just_before());
        self.is_at_end = true;
        presenter.set_paused(true);
        Millis::NEVER
    }
}
