//! What every part of a frame is drawn with.

use super::metrics::Metrics;
use super::{Frame, Item, PictureItem, Shape};
use crate::media::{PictureKey, Pictures};
use crate::model::{Align, Colour, Millis, Point, Pose, Rect, Size, Theme, UvRect, xy};
use crate::source::Asset;
use crate::text::{Block, Row, Typesetter};
use std::path::Path;
use std::sync::Arc;

pub(crate) struct Canvas<'a> {
    /// The whole target.
    pub screen: Rect,
    /// The part of it that is not black bars.
    pub frame: Rect,
    pub theme: &'a Theme,
    pub metrics: Metrics,
    pub now: Millis,
    pub typesetter: &'a mut Typesetter,
    pub pictures: &'a mut Pictures,
    pub out: Frame,
}

impl Canvas<'_> {
    /// Notes that the picture may be different after this long.
    pub fn changes_in(&mut self, time: Millis) {
        self.out.still_for = self.out.still_for.min(time);
    }

    /// How far along something is that began at `since`, from 0 to 1. Frames keep coming until it is done.
    pub fn progress(&mut self, since: Millis, length: Millis) -> f64 {
        if self.now < since + length {
            self.changes_in((since - self.now).max(Millis::ZERO));
        }
        (self.now - since).share_of(length)
    }

    pub fn fill(&mut self, place: Rect, colour: Colour) {
        if colour.alpha() > 0.0 && place.overlap(self.screen).is_some() {
            self.out.list.items.push(Item::Fill { place, colour });
        }
    }

    pub fn shape(&mut self, shape: Shape) {
        self.out.list.items.push(Item::Shape(shape));
    }

    pub fn panel(&mut self, place: Rect, colour: Colour) {
        self.shape(Shape::rounded(place.snapped(), self.metrics.radius, colour));
    }

    /// A line with round ends.
    pub fn stroke(&mut self, from: Point, to: Point, width: f64, colour: Colour) {
        let (along, middle) = (to - from, from.towards(to, 0.5));
        let flat = Shape::pill(Rect::around(middle, xy(along.length() + width, width)), colour);
        self.shape(Shape { turn: along.y.atan2(along.x), ..flat });
    }

    /// An arrowhead whose tip lies `reach` from its `center`. The font has none.
    pub fn chevron(&mut self, center: Point, reach: Point, colour: Colour) {
        let wing = xy(-reach.y, reach.x) * 2.0;
        for end in [center - reach + wing, center - reach - wing] {
            self.stroke(end, center + reach, reach.length() * 0.9, colour);
        }
    }

    /// Draws a part of a picture, cut to the frame.
    pub fn picture(&mut self, picture: PictureItem) {
        if picture.tint.alpha() <= 0.0 {
            self.out.entering.push(picture.key);
        } else if let Some(place) = picture.place.overlap(self.frame) {
            let part = picture.part.under(place, picture.place);
            self.out.list.items.push(Item::Picture(PictureItem { place, part, ..picture }));
        }
    }

    pub fn backdrop_key(&mut self, file: &Arc<Path>, place: Rect) -> Option<PictureKey> {
        let shown = Pose::default().shown_size(self.pictures.size(file)?, place.size());
        self.pictures.key(file, shown, shown)
    }

    /// Art that is drawn at `zoom` times its own size, and the size that this comes to.
    pub fn sprite(&mut self, art: &Asset, zoom: f64) -> Option<(PictureKey, Size)> {
        let file = art.file.as_ref()?;
        let size = self.pictures.size(file)? * zoom;
        Some((self.pictures.key(file, size, size)?, size))
    }

    /// Fills a place with a picture, cropping what does not fit.
    pub fn backdrop(&mut self, file: &Arc<Path>, place: Rect, tint: Colour) -> Option<()> {
        let (key, part) =
            (self.backdrop_key(file, place)?, Pose::default().visible_part(self.pictures.size(file)?, place.size()));
        self.picture(PictureItem { key, place, part, bounds: UvRect::WHOLE, tint });
        Some(())
    }

    /// Draws rows of a block from the top of `place`.
    pub fn rows(&mut self, block: &Block, rows: &[Row], place: Rect, align: Align, colour: Colour) {
        for (index, row) in rows.iter().enumerate() {
            let indent = if align == Align::Center { (place.size().x - row.width) / 2.0 } else { 0.0 };
            let mut pen =
                (place.min + xy(indent, block.baseline() + block.row_height() * index as f64)).map(f64::round);
            for glyph in &row.glyphs {
                if let Some(raster) = self.typesetter.raster(glyph, block.pixels) {
                    // On whole pixels, where it is as sharp as it was rasterised.
                    let corner = (pen + glyph.offset * block.pixels).map(f64::round) + raster.bearing;
                    let place = Rect::at(corner, raster.in_atlas.size());
                    self.out.list.items.push(Item::Glyph { place, in_atlas: raster.in_atlas, colour });
                }
                pen.x += glyph.advance * block.pixels;
            }
        }
    }

    /// One row of text at the left of `place`, cut where that ends.
    pub fn label(&mut self, text: &str, pixels: f64, place: Rect, colour: Colour) {
        let block =
            self.typesetter.typeset(&text.chars().take(300).collect::<String>().replace('\n', " "), pixels, f64::MAX);
        let Some(row) = block.rows.first() else { return };
        let mut room = place.size().x / pixels;
        let glyphs = row
            .glyphs
            .iter()
            .copied()
            .take_while(|glyph| {
                room -= glyph.advance;
                room >= 0.0
            })
            .collect();
        self.rows(
            &block,
            &[Row { glyphs, ..*row }],
            place.moved(xy(0.0, (place.size().y - block.row_height()) / 2.0)),
            Align::Left,
            colour,
        );
    }

    /// Draws a whole block in the middle of `place`.
    pub fn centered(&mut self, block: &Block, place: Rect, colour: Colour) {
        self.rows(block, &block.rows, Rect::around(place.center(), block.size()), Align::Center, colour);
    }
}
