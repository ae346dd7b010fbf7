//! A run as frames.

use super::Span;
use crate::compose::{Canvas, Frame, Look, Ui};
use crate::model::Millis;
use crate::playback::Event;
use crate::render::GpuSearch;
use crate::show::{Camera, Projector, Show};
use crate::source::{Code, Problem};
use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use std::sync::Arc;

pub(crate) struct Film<'a> {
    pub show: Show,
    pub size: [u32; 2],
    /// Hears what went wrong without stopping the film.
    warn: &'a dyn Fn(&Problem),
    projector: Projector,
    camera: Option<Camera>,
}

impl<'a> Film<'a> {
    pub fn new(show: Show, look: Look, size: [u32; 2], warn: &'a dyn Fn(&Problem)) -> Self {
        Self { show, size, warn, camera: None, projector: Projector::new(look, Arc::new(|| {})) }
    }

    /// Draws the frames at `times` that are within both the span and the run, and gives their number.
    pub fn shoot(
        &mut self,
        span: Span,
        times: impl IntoIterator<Item = Millis>,
        past_the_end: bool,
        mut take: impl FnMut(&[u8]) -> Result<(), Problem>,
    ) -> Result<u64, Problem> {
        let (Self { show, size, warn, projector, camera }, mut times, mut count) = (self, times.into_iter(), 0);
        let mut next = |projector: &mut Projector| -> Result<Option<Frame>, Problem> {
            for problem in projector.composer.take_problems() {
                if problem.is_error() {
                    return Err(problem);
                }
                warn(&problem);
            }
            let hear = |event: Event| {
                event.warning().iter().for_each(*warn);
                Ok(())
            };
            let Some(time) = times.next() else { return Ok(None) };
            if !span.advance(show, time, hear)? && !past_the_end {
                return Ok(None);
            }
            let ui = Ui {
                confirm_after: show.auto_input.as_ref().map(|auto_input| auto_input.confirm_after),
                ..Ui::default()
            };
            count += 1;
            Ok(Some(projector.composer.compose(&show.player.view(), &ui, *size, |_| {})))
        };
        // The GPU starts while the first pictures are decoded.
        let gpu = GpuSearch::begin();
        let mut first = next(projector).map(|first| first.inspect(|frame| projector.warm_up(frame)));
        let camera = camera.insert(Camera::new(gpu.finish()?));
        if first.as_ref().is_ok_and(Option::is_none) {
            return Ok(0);
        }
        camera.film(
            projector,
            |projector| {
                std::mem::replace(&mut first, Ok(None))?.map_or_else(|| next(projector), |first| Ok(Some(first)))
            },
            &mut take,
        )?;
        Ok(count)
    }

    /// Draws something that is no part of the run, once the film has been shot.
    pub(super) fn card(
        &mut self,
        size: [u32; 2],
        draw: impl FnOnce(&mut Canvas),
        take: impl FnOnce(&[u8]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let mut canvas = self.projector.composer.canvas(size, &self.show.programme.entry.context.theme, Millis::ZERO);
        draw(&mut canvas);
        let frame = canvas.out;
        self.camera.as_mut().map_or(Ok(()), |camera| camera.shoot(&mut self.projector, &frame, take))
    }
}

/// An opaque frame as a PNG file.
pub(crate) fn png(rgba: &[u8], [width, height]: [u32; 2]) -> Result<Vec<u8>, Problem> {
    let mut file = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Adaptive);
    let written = encoder.write_image(rgba, width, height, image::ExtendedColorType::Rgba8);
    written.map(|()| file).map_err(|error| Problem::error(Code::FailedWrite, format!("cannot make a PNG: {error}")))
}
