//! A session as frames at chosen times, with nobody watching.

use super::capture::PixelSink;
use super::{Capture, Streamer};
use crate::compose::{Canvas, DrawList, Frame, Look, Ui};
use crate::media::no_waker;
use crate::model::Millis;
use crate::session::{Driver, Listener, Session, Span};
use crate::source::Problem;

/// Draws a span of a session for `render` and `bench`.
pub(crate) struct Recorder<'a> {
    driver: Driver,
    span: Span,
    listener: &'a mut Listener<'a>,
    size: [u32; 2],
    streamer: Streamer,
    capture: Capture,
}

impl<'a> Recorder<'a> {
    pub fn new(
        driver: Driver,
        span: Span,
        listener: &'a mut Listener<'a>,
        look: Look,
        size: [u32; 2],
        capture: Capture,
    ) -> Self {
        let mut streamer = Streamer::new(look, no_waker());
        streamer.add_pictures_of(driver.session());
        Self { driver, span, listener, size, streamer, capture }
    }

    pub fn session(&self) -> &Session {
        self.driver.session()
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn capture(&self) -> &Capture {
        &self.capture
    }

    /// Plays on to `time`, and tells whether that is within both the span and the session.
    pub fn advance(&mut self, time: Millis) -> Result<bool, Problem> {
        self.span.advance(&mut self.driver, time, self.listener)?;
        Ok(self.span.goes_on_at(self.session(), time))
    }

    fn lay_out(&mut self) -> Frame {
        let confirm_after = self.driver.auto_input().map(|auto_input| auto_input.confirm_after);
        let ui = Ui { confirm_after, ..Ui::default() };
        self.streamer.lay_out(Some(self.driver.session()), &ui, self.size, |_| {})
    }

    /// Does what a window does before its first frame.
    pub fn warm_up(&mut self) -> Result<(), Problem> {
        let frame = self.lay_out();
        self.capture.upload_preloaded(&mut self.streamer, &frame)
    }

    /// Draws the present moment.
    pub fn draw(&mut self, sink: &mut PixelSink) -> Result<(), Problem> {
        let frame = self.lay_out();
        self.capture.draw(&mut self.streamer, &frame, sink)
    }

    /// The same, unless it is laid out just as the `last` was.
    pub fn draw_if_new(&mut self, last: &mut Option<DrawList>, sink: &mut PixelSink) -> Result<(), Problem> {
        let frame = self.lay_out();
        if last.as_ref() != Some(&frame.list) {
            self.capture.draw(&mut self.streamer, &frame, sink)?;
            *last = Some(frame.list);
        }
        Ok(())
    }

    /// Draws the frames at `times` for as long as the span goes on, and gives their number. Each is read while the
    /// next one is being drawn. A picture that cannot be read is a failure; `warn` hears of lesser problems.
    pub fn record(
        &mut self,
        times: impl IntoIterator<Item = Millis>,
        warn: fn(&Problem),
        sink: &mut PixelSink,
    ) -> Result<usize, Problem> {
        let mut count = 0;
        for time in times {
            if !self.advance(time)? {
                break;
            }
            let frame = self.lay_out();
            self.capture.submit(count % 2, &mut self.streamer, &frame)?;
            count += 1;

            self.capture.read(count % 2, sink)?;
            self.check_problems(warn)?;
        }

        self.capture.read((count + 1) % 2, sink)?;
        Ok(count)
    }

    /// Draws the frame at `time`, which shows only the world if the session is over by then.
    pub fn record_still(&mut self, time: Millis, warn: fn(&Problem), sink: &mut PixelSink) -> Result<(), Problem> {
        self.advance(time)?;
        let frame = self.lay_out();
        self.capture.submit(0, &mut self.streamer, &frame)?;
        self.check_problems(warn)?;
        self.capture.read(0, sink)
    }

    /// Draws something that is no part of the session, in its theme.
    pub fn draw_card(
        &mut self,
        size: [u32; 2],
        draw: impl FnOnce(&mut Canvas),
        sink: &mut PixelSink,
    ) -> Result<(), Problem> {
        let theme = &self.driver.session().entry().context.theme;
        let mut canvas = self.streamer.canvas(size, theme, Millis::ZERO);
        draw(&mut canvas);
        let frame = canvas.into_frame();
        self.capture.draw(&mut self.streamer, &frame, sink)
    }

    /// What has gone wrong with pictures, fonts and glyphs since this was last asked.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.streamer.take_problems()
    }

    fn check_problems(&mut self, warn: fn(&Problem)) -> Result<(), Problem> {
        for problem in self.take_problems() {
            if problem.is_error() {
                return Err(problem);
            }
            warn(&problem);
        }
        Ok(())
    }
}
