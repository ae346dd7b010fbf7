//! Pictures of what is not playing.

use super::{Capture, PixelSink, Streamer};
use crate::compose::{Look, Ui};
use crate::lua;
use crate::media::no_waker;
use crate::model::Millis;
use crate::session::{Driver, Session, SessionSetup, ignore_event};
use crate::source::{Problem, Problems};
use std::path::Path;
use std::sync::Arc;

/// Draws on a GPU device of its own, so that what plays loses none of its pictures.
pub(crate) struct Thumbnails {
    streamer: Streamer,
    capture: Capture,
}

impl Thumbnails {
    pub fn new(look: &Look) -> Self {
        Self { streamer: Streamer::new(look.clone(), no_waker()), capture: Capture::begin() }
    }

    /// Reads a font anew, if it is in use. No picture is kept.
    pub fn refresh_file(&mut self, file: &Arc<Path>) {
        self.streamer.refresh_file(file);
    }

    /// Draws what a start at `time` would show.
    pub fn draw(
        &mut self,
        setup: SessionSetup,
        time: Millis,
        look: &Look,
        size: [u32; 2],
        sink: &mut PixelSink,
    ) -> Result<(), Problems> {
        let driver = lua::without_printing(|| {
            let mut driver = Driver::new(Session::start(setup)?.without_sounds(), None);
            driver.start_at(time, &mut ignore_event)?;
            driver.advance(time, &mut ignore_event)?;
            Ok::<_, Problems>(driver)
        })?;

        let streamer = &mut self.streamer;
        streamer.set_settings(look.settings.clone());
        streamer.set_world(look.world.clone());
        streamer.add_pictures_of(driver.session());

        let frame = streamer.lay_out(Some(driver.session()), &Ui::default(), size, |_| {});
        let drawn = self.capture.draw(streamer, &frame, sink);
        self.capture.forget_pictures();

        let unreadable = streamer.take_problems().into_iter().find(Problem::is_error);
        Ok(unreadable.map_or(drawn, Err)?)
    }
}
