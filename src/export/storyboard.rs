//! A sheet of captioned frames.

use super::{Film, Span, png};
use crate::compose::Canvas;
use crate::model::{Align, Colour, Millis, Rect, Size, xy};
use crate::playback::SpokenLine;
use crate::show::Outline;
use crate::source::Problem;
use image::{Rgba, RgbaImage, imageops};

const PAPER: u32 = 0x16181fff;
const GAP: u32 = 16;
const CAPTION_HEIGHT: u32 = 84;
const THUMBNAIL: Size = xy(480.0, 480.0);

/// The size of each frame on the sheet, for a screen of this size.
pub(crate) fn thumbnail_size(screen: [u32; 2]) -> [u32; 2] {
    let size = Size::from(screen) * Size::from(screen).scale_to_fit(THUMBNAIL);
    [size.x, size.y].map(|side| side.round().max(1.0) as u32)
}

/// The frames come from the middles of `count` equal parts of the span, which has an end. Gives a PNG file.
pub(crate) fn draw(film: &mut Film, span: Span, outline: &Outline, count: u32) -> Result<Vec<u8>, Problem> {
    let part = (span.to.unwrap_or(span.from) - span.from) * (1.0 / f64::from(count));
    let times = (0..count).map(|index| span.from + part * (f64::from(index) + 0.5));
    let ([width, height], columns) = (film.size, f64::from(count).sqrt().ceil() as u32);
    let cell = [width + GAP, height + CAPTION_HEIGHT + GAP];
    let mut sheet = RgbaImage::from_pixel(
        columns * cell[0] + GAP,
        count.div_ceil(columns) * cell[1] + GAP,
        Rgba(PAPER.to_be_bytes()),
    );
    let mut paste = |index: u32, down: u32, height: u32, rgba: &[u8]| {
        let (x, y) = (GAP + index % columns * cell[0], GAP + index / columns * cell[1] + down);
        image::ImageBuffer::<Rgba<u8>, _>::from_raw(width, height, rgba)
            .inspect(|piece| imageops::replace(&mut sheet, piece, x.into(), y.into()));
        Ok(())
    };
    let mut indices = 0..;
    film.shoot(span, times.clone(), true, |rgba| paste(indices.next().unwrap_or_default(), 0, height, rgba))?;
    for (index, time) in (0..).zip(times) {
        film.card(
            [width, CAPTION_HEIGHT],
            |canvas| caption(canvas, index, time, &words_at(outline, time)),
            |rgba| paste(index, height, CAPTION_HEIGHT, rgba),
        )?;
    }
    png(&sheet, [sheet.width(), sheet.height()])
}

/// The lines on screen, and then a menu's options in one row.
fn words_at(outline: &Outline, time: Millis) -> String {
    let lines = outline.lines.iter().filter(|line| (line.since..line.until).contains(&time)).map(SpokenLine::caption);
    let menus = outline.menus.iter().filter(|(shown, _)| shown.contains(&time));
    lines.chain(menus.map(|(_, options)| format!("[ {} ]", options.join(" | ")))).collect::<Vec<_>>().join("\n")
}

fn caption(canvas: &mut Canvas, index: u32, time: Millis, text: &str) {
    let width = canvas.screen.size().x;
    canvas.fill(canvas.screen, Colour::hex(PAPER));
    canvas.label(
        &format!("{}  ·  {time}", index + 1),
        14.0,
        Rect::at(xy(0.0, 4.0), xy(width, 20.0)),
        canvas.theme.speaker_colour,
    );
    let block = [15.0, 13.0, 11.0].map(|pixels| canvas.typesetter.typeset(text, pixels, width));
    let block = block.iter().find(|block| block.size().y <= 60.0).unwrap_or(&block[2]);
    canvas.rows(
        block,
        &block.rows[..block.rows.len().min(4)],
        Rect::at(xy(0.0, 24.0), block.size()),
        Align::Left,
        Colour::hex(0xf6f4efff),
    );
}
