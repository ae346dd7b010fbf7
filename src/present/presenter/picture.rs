//! Laying out a presenter's frames, and drawing them without a window.

use super::Presenter;
use crate::compose::{Canvas, DrawList, EditedShot, Frame, Look};
use crate::media::PictureCatalogue;
use crate::model::{Settings, Size};
use crate::present::{Capture, PixelSink, Streamer};
use crate::session::Driver;
use crate::source::Problem;
use std::path::Path;
use std::sync::Arc;

/// Two frames with the same appearance have the same pixels.
#[derive(PartialEq)]
pub(crate) struct Appearance {
    list: DrawList,
    atlas_generation: u64,
}

/// What came of asking for a frame without waiting.
pub(crate) enum Drawing {
    /// The GPU or a picture is not ready. The presenter's waker is called when it may be.
    NotYet,
    Unchanged,
    /// It has no appearance if one of its pictures is only standing in for a late one.
    Begun(Option<Appearance>),
}

impl Presenter {
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        self.size = size;
        self.on_screen = None;
    }

    /// Gives the picture a shape, and keeps a share of the screen's height free under it.
    pub fn set_area(&mut self, aspect: Option<Size>, room_below: f64) {
        self.streamer.set_area(aspect, room_below);
        self.on_screen = None;
    }

    pub fn set_settings(&mut self, settings: Settings) {
        if let Some(driver) = &mut self.driver {
            driver.set_type_speed(settings.type_speed);
        }
        self.streamer.set_settings(settings);
        self.on_screen = None;
    }

    pub fn set_world(&mut self, world: Option<Arc<Path>>) {
        self.streamer.set_world(world);
    }

    /// Has it noted where each picture has paint, from now on.
    pub fn keep_paint_maps(&mut self) {
        self.streamer.keep_paint_maps();
    }

    pub fn set_edited_shot(&mut self, edited: Option<EditedShot>) {
        self.controls.set_edited_shot(edited);
    }

    /// Reads a picture or a font anew, if it is in use.
    pub fn refresh_file(&mut self, file: &Arc<Path>) {
        self.streamer.refresh_file(file);
        self.on_screen = None;
    }

    pub fn look(&self) -> &Look {
        self.streamer.look()
    }

    pub fn pictures(&self) -> &PictureCatalogue {
        self.streamer.pictures()
    }

    /// Whether all that was to be preloaded has reached the GPU.
    pub fn is_preloaded(&self) -> bool {
        self.streamer.is_preloaded()
    }

    /// What has gone wrong with pictures, fonts and glyphs since this was last asked.
    pub fn take_drawing_problems(&mut self) -> Vec<Problem> {
        self.streamer.take_problems()
    }

    /// Has the pictures of the present moment decoded while the GPU is still starting.
    pub fn start_decoding(&mut self) {
        let frame = self.lay_out(|_| {});
        self.streamer.start_decoding(&frame);
    }

    /// Lends the streamer to a window, which draws with a renderer of its own.
    pub fn lend_streamer(&mut self) -> &mut Streamer {
        &mut self.streamer
    }

    /// Lays out the present moment. `overlay` draws last, over everything.
    pub fn lay_out(&mut self, overlay: impl FnOnce(&mut Canvas)) -> Frame {
        let session = self.driver.as_ref().map(Driver::session);
        let frame = self.streamer.lay_out(session, self.controls.ui(), self.size, overlay);
        self.on_screen = Some(frame.interaction.clone());
        frame
    }

    /// Waits until what is preloaded is on a capture's GPU.
    pub fn finish_preload(&mut self, capture: &mut Capture) -> Result<(), Problem> {
        let frame = self.lay_out(|_| {});
        capture.upload_preloaded(&mut self.streamer, &frame)
    }

    /// Moves the pictures of this moment and of the next ones along towards a capture's GPU, and waits for none.
    /// Tells whether there is more to do at once.
    pub fn supply(&mut self, capture: &mut Capture) -> Result<bool, Problem> {
        let frame = self.lay_out(|_| {});
        Ok(capture.supply(&mut self.streamer, &frame)?.is_some_and(|readiness| readiness.busy))
    }

    fn appearance_of(&self, frame: Frame) -> Appearance {
        Appearance { list: frame.list, atlas_generation: self.streamer.atlas_generation() }
    }

    fn looks_like(&self, frame: &Frame, other: Option<&Appearance>) -> bool {
        other
            .is_some_and(|other| other.atlas_generation == self.streamer.atlas_generation() && other.list == frame.list)
    }

    /// Draws the present moment without a window, unless it looks like `known`. What goes wrong with a picture or a
    /// font becomes a warning.
    pub fn capture(
        &mut self,
        capture: &mut Capture,
        known: Option<&Appearance>,
        sink: &mut PixelSink,
    ) -> Result<Appearance, Problem> {
        let frame = self.lay_out(|_| {});
        if self.looks_like(&frame, known) {
            capture.supply(&mut self.streamer, &frame)?;
        } else {
            capture.draw(&mut self.streamer, &frame, sink)?;
        }

        self.warn_of_drawing_problems();
        Ok(self.appearance_of(frame))
    }

    /// The same, without waiting. The capture tells when `sink` has had the pixels.
    pub fn capture_in_background(
        &mut self,
        capture: &mut Capture,
        known: Option<&Appearance>,
        sink: impl FnOnce(&[u8]) -> Result<(), Problem> + Send + 'static,
    ) -> Result<Drawing, Problem> {
        let frame = self.lay_out(|_| {});
        let readiness = capture.supply(&mut self.streamer, &frame)?;
        self.warn_of_drawing_problems();

        let Some(readiness) = readiness.filter(|readiness| readiness.drawable) else { return Ok(Drawing::NotYet) };
        if self.looks_like(&frame, known) {
            return Ok(Drawing::Unchanged);
        }
        capture.draw_in_background(&mut self.streamer, &frame, sink)?;
        Ok(Drawing::Begun(readiness.complete.then(|| self.appearance_of(frame))))
    }

    fn warn_of_drawing_problems(&mut self) {
        let problems = self.streamer.take_problems();
        self.warn_of(&problems);
    }

    /// Gives back the memory of all that the present moment does not need. A window frees its own at its next frame.
    pub fn trim(&mut self, capture: Option<&mut Capture>) {
        self.sound.trim();
        self.forget_finished_session();
        self.streamer.trim();
        if let Some(capture) = capture {
            let frame = self.lay_out(|_| {});
            capture.trim(&mut self.streamer, &frame);
        }
    }
}
