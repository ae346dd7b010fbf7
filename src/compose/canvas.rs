//! What every part of a frame is drawn with.

use super::metrics::Metrics;
use super::{Frame, Item, Look, PictureItem, Shape, SubjectPlace};
use crate::media::{PictureCatalogue, PictureKey};
use crate::model::{Animation, Colour, Extremes, Millis, Point, Pose, Rect, Size, Theme, xy};
use crate::source::Asset;
use crate::text::Typesetter;
use std::path::Path;
use std::sync::Arc;

/// A frame that is being laid out.
pub(crate) struct Canvas<'a> {
    /// The whole target.
    pub screen: Rect,
    /// The part of the screen that is not black bars.
    pub area: Rect,
    pub theme: &'a Theme,
    pub now: Millis,
    pub typesetter: &'a mut Typesetter,
    pub(super) look: &'a Look,
    pub(super) metrics: Metrics,
    /// The theme's, at the opacity that the settings give it.
    pub(super) box_colour: Colour,
    pub(super) pictures: &'a PictureCatalogue,
    pub(super) frame: Frame,
}

/// A picture at the size that it is drawn at.
pub(super) struct Sprite {
    pub key: PictureKey,
    pub size: Size,
}

impl<'a> Canvas<'a> {
    /// The typesetter has been given the fonts of the look and the theme.
    pub fn new(
        look: &'a Look,
        theme: &'a Theme,
        size: [u32; 2],
        now: Millis,
        pictures: &'a PictureCatalogue,
        typesetter: &'a mut Typesetter,
    ) -> Self {
        let area = look.area(size);
        Self {
            screen: Rect::at(xy(0.0, 0.0), size.into()),
            area,
            theme,
            now,
            typesetter,
            look,
            metrics: Metrics::new(area, theme, look.settings.text_scale),
            box_colour: look
                .settings
                .box_opacity
                .map_or(theme.box_colour, |opacity| theme.box_colour.opaque().faded(opacity)),
            pictures,
            frame: Frame::empty(size),
        }
    }

    pub fn into_frame(self) -> Frame {
        self.frame
    }

    /// Where the layers and cameras lie that have been drawn, if they are being edited.
    pub fn places(&self) -> &[SubjectPlace] {
        &self.frame.places
    }

    /// Notes that the picture may be different after this long.
    pub fn changes_in(&mut self, time: Millis) {
        self.frame.still_for = self.frame.still_for.min(time);
    }

    /// Whether what has been drawn so far is different in the very next frame.
    pub fn is_moving(&self) -> bool {
        self.frame.still_for == Millis::ZERO
    }

    /// How far along something is that began at `since`, from 0 to 1. Frames keep coming until it is done.
    pub(super) fn progress(&mut self, since: Millis, length: Millis) -> f64 {
        if self.now < since + length {
            self.changes_in((since - self.now).max(Millis::ZERO));
        }
        (self.now - since).share_of(length)
    }

    pub(super) fn push(&mut self, item: Item) {
        self.frame.list.items.push(item);
    }

    /// Gives the items that `draw` makes, in place of drawing them.
    pub(super) fn gather(&mut self, draw: impl FnOnce(&mut Self)) -> Vec<Item> {
        let first = self.frame.list.items.len();
        draw(self);
        self.frame.list.items.split_off(first)
    }

    /// Fills with black what lies in `outer`, but not in `inner`.
    pub(super) fn bars(&mut self, outer: Rect, inner: Rect) {
        for bar in outer.sides_around(inner) {
            self.fill(bar, Colour::BLACK);
        }
    }

    pub fn fill(&mut self, place: Rect, colour: Colour) {
        if colour.alpha() > 0.0 && place.overlap(self.screen).is_some() {
            self.push(Item::Fill { place, colour });
        }
    }

    pub(super) fn shape(&mut self, shape: Shape) {
        self.push(Item::Shape(shape));
    }

    /// Draws a box with the theme's corners.
    pub(super) fn panel(&mut self, place: Rect, colour: Colour) {
        self.shape(Shape::rounded(place.snapped(), self.metrics.radius, colour));
    }

    /// Draws a line with round ends.
    pub(super) fn stroke(&mut self, from: Point, to: Point, width: f64, colour: Colour) {
        let along = to - from;
        let flat = Rect::around(from.towards(to, 0.5), xy(along.length() + width, width));
        self.shape(Shape { turn: along.y.atan2(along.x), ..Shape::pill(flat, colour) });
    }

    /// Draws an arrowhead whose tip lies `reach` from its `center`. The font has none.
    pub(super) fn chevron(&mut self, center: Point, reach: Point, colour: Colour) {
        let wing = xy(-reach.y, reach.x) * 2.0;
        for end in [center - reach + wing, center - reach - wing] {
            self.stroke(end, center + reach, reach.length() * 0.9, colour);
        }
    }

    /// Draws a part of a picture, cut to the area.
    pub(super) fn picture(&mut self, picture: PictureItem) {
        if picture.tint.alpha() <= 0.0 {
            self.frame.entering.push(picture.key);
        } else if let Some(place) = picture.place.overlap(self.area) {
            let part = picture.part.under(place, picture.place);
            self.push(Item::Picture(PictureItem { place, part, ..picture }));
        }
    }

    /// Has a picture decoded ahead of need, if there is one.
    pub(super) fn prepare(&mut self, key: Option<PictureKey>) {
        self.frame.upcoming.extend(key);
    }

    /// The key of a picture that is stretched over `size`, and then enlarged. There is none where it is missing.
    pub(super) fn picture_key(&self, art: &Asset, size: Size, enlargement: Extremes) -> Option<PictureKey> {
        self.pictures.key(art.file.as_ref()?, size * enlargement.least, size * enlargement.most)
    }

    /// Art at `zoom` times its own size. There is none where the art is missing.
    pub(super) fn sprite(&self, art: &Asset, zoom: f64) -> Option<Sprite> {
        let file = art.file.as_ref()?;
        let size = self.pictures.size(file)? * zoom;
        Some(Sprite { key: self.pictures.key(file, size, size)?, size })
    }

    /// An animation's whole sheet at `zoom` times its own size.
    pub(super) fn sheet(&self, animation: &Animation, zoom: f64) -> Option<Sprite> {
        let Sprite { key, size } = self.sprite(&animation.sheet, zoom)?;
        let key = if animation.frames > 1 { self.pictures.sheet_key(&key.file, animation.frames, size)? } else { key };
        Some(Sprite { key, size })
    }

    /// A picture that fills a place, cropped where it does not fit. There is none where the file cannot be read.
    pub(super) fn backdrop(&self, file: &Arc<Path>, place: Rect, tint: Colour) -> Option<PictureItem> {
        let own_size = self.pictures.size(file)?;
        let shown_size = Pose::default().shown_size(own_size, place.size());
        let key = self.pictures.key(file, shown_size, shown_size)?;
        let part = Pose::default().visible_part(own_size, place.size());
        Some(PictureItem { part, ..PictureItem::whole(key, place, tint) })
    }
}
