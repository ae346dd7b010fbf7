//! A sheet of captioned frames.

use super::{markup, png};
use crate::compose::Canvas;
use crate::model::{Align, Colour, Millis, Rect, Size, xy};
use crate::playback::SpokenLine;
use crate::present::Recorder;
use crate::session::Outline;
use crate::source::Problem;
use image::{ImageBuffer, Rgba, RgbaImage, imageops};

const PAPER: u32 = 0x16181fff;
const INK: Colour = Colour::hex(0xf6f4efff);
const GAP: u32 = 16;
const CAPTION_HEIGHT: u32 = 84;
const LARGEST_THUMBNAIL: Size = xy(480.0, 480.0);

/// The size of each frame on the sheet, for a screen of this size.
pub(crate) fn thumbnail_size(screen: [u32; 2]) -> [u32; 2] {
    let screen = Size::from(screen);
    let size = screen * screen.scale_to_fit(LARGEST_THUMBNAIL);
    [size.x, size.y].map(|side| side.round().max(1.0) as u32)
}

/// Gives a PNG file. The frames come from the middles of `count` equal parts of the time from `from` to the
/// outline's end.
pub(crate) fn draw(
    recorder: &mut Recorder,
    from: Millis,
    outline: &Outline,
    count: u32,
    warn: fn(&Problem),
) -> Result<Vec<u8>, Problem> {
    let part = (outline.length - from) * (1.0 / f64::from(count));
    let time_of = |index: u32| from + part * (f64::from(index) + 0.5);
    let [width, height] = recorder.size();
    let mut sheet = Sheet::new(count, [width, height + CAPTION_HEIGHT]);

    for index in 0..count {
        recorder.record_still(time_of(index), warn, &mut |rgba| sheet.paste(index, 0..height, rgba))?;
    }

    for index in 0..count {
        let time = time_of(index);
        let draw = |canvas: &mut Canvas| draw_caption(canvas, index, time, &words_at(outline, time));
        let rows = height..height + CAPTION_HEIGHT;
        recorder.draw_card([width, CAPTION_HEIGHT], draw, &mut |rgba| sheet.paste(index, rows.clone(), rgba))?;
    }

    png(&sheet.pixels, [sheet.pixels.width(), sheet.pixels.height()])
}

/// A grid of cells that is about as many across as down.
struct Sheet {
    pixels: RgbaImage,
    columns: u32,
    cell_size: [u32; 2],
}

impl Sheet {
    fn new(count: u32, cell_size: [u32; 2]) -> Self {
        let columns = f64::from(count).sqrt().ceil() as u32;
        let width = columns * (cell_size[0] + GAP) + GAP;
        let height = count.div_ceil(columns) * (cell_size[1] + GAP) + GAP;
        Self { pixels: RgbaImage::from_pixel(width, height, Rgba(PAPER.to_be_bytes())), columns, cell_size }
    }

    /// Fills some rows of a cell. It never fails, but has the form of a sink for pixels.
    fn paste(&mut self, cell: u32, rows: std::ops::Range<u32>, rgba: &[u8]) -> Result<(), Problem> {
        let [width, height] = self.cell_size;
        let x = GAP + cell % self.columns * (width + GAP);
        let y = GAP + cell / self.columns * (height + GAP) + rows.start;
        if let Some(piece) = ImageBuffer::<Rgba<u8>, _>::from_raw(width, rows.len() as u32, rgba) {
            imageops::replace(&mut self.pixels, &piece, x.into(), y.into());
        }
        Ok(())
    }
}

/// The lines on screen, and then a menu's options in one row.
fn words_at(outline: &Outline, time: Millis) -> String {
    let lines = outline.lines.iter().filter(|line| (line.since..line.until).contains(&time)).map(SpokenLine::caption);
    let menus = outline.menus.iter().filter(|menu| menu.span.contains(&time));
    let options = menus.map(|menu| format!("[ {} ]", menu.options.join(" | ")));
    markup::printable(&lines.chain(options).collect::<Vec<_>>().join("\n"))
}

fn draw_caption(canvas: &mut Canvas, index: u32, time: Millis, text: &str) {
    const TEXT_TOP: f64 = 24.0;
    const MOST_ROWS: usize = 4;

    let width = canvas.screen.size().x;
    canvas.fill(canvas.screen, Colour::hex(PAPER));
    let heading = format!("{}  ·  {time}", index + 1);
    canvas.label(&heading, 14.0, Rect::at(xy(0.0, 4.0), xy(width, 20.0)), canvas.theme.speaker_colour);

    // The largest size at which the text fits, or else the smallest.
    let blocks = [15.0, 13.0, 11.0].map(|pixels| canvas.typesetter.typeset(text, pixels, width));
    let room = f64::from(CAPTION_HEIGHT) - TEXT_TOP;
    let block = blocks.iter().find(|block| block.size().y <= room).unwrap_or(&blocks[2]);
    let rows = &block.rows[..block.rows.len().min(MOST_ROWS)];
    canvas.rows(block, rows, Rect::at(xy(0.0, TEXT_TOP), block.size()), Align::Left, INK);
}
