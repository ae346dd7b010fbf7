//! A layer in its groups, with what is known of its picture, and where it is on the screen at any time.

use super::motion::{MomentBudget, Moments, Motion};
use super::outline::Outline;
use super::pictures::PictureFactsCache;
use crate::media::Cover;
use crate::model::{
    Axes, Blend, CameraView, Colour, Content, Framing, Layer, LayerPicture, LayerText, Millis, Parent, Placement, Rect,
    Shot, Size, Theme, Transform, xy,
};
use std::iter;
use std::ops::Range;
use std::rc::Rc;

/// How far a tiled picture counts as reaching, in its own units.
const ENDLESS: f64 = 1e9;

/// No letter is wider than this many ems, and no row higher.
const LARGEST_LETTER: f64 = 1.5;

/// One cutscene, and what it is checked with.
pub(super) struct Inspection<'a> {
    pub shot: &'a Shot,
    pub theme: &'a Theme,
    /// When the layers are last seen, which lines can make later than their own end.
    pub end: Millis,
    pub screen: Rect,
    pub pictures: &'a PictureFactsCache,
    pub budget: &'a MomentBudget,
}

impl Inspection<'_> {
    /// The part of the screen in which layers are seen.
    pub fn view(&self) -> Rect {
        self.shot.between_bars(self.screen)
    }
}

/// A time for the layers, and one for the cameras. With none for the cameras, they are as if there were none.
#[derive(Clone, Copy)]
pub(super) struct When {
    pub layers: Millis,
    pub cameras: Option<Millis>,
}

impl When {
    pub fn at(time: Millis) -> Self {
        Self { layers: time, cameras: Some(time) }
    }
}

pub(super) struct InspectedLayer<'a> {
    pub layer: &'a Layer,
    pub parent: Parent<'a>,
    /// The group that is its parent, unless the canvas is.
    pub group: Option<Rc<InspectedLayer<'a>>>,
    pub inspection: &'a Inspection<'a>,
    /// When its parent starts.
    pub parent_start: Millis,
    /// When it is active, which ends with its group at the latest.
    pub span: Range<Millis>,
    /// The size in pixels of its picture, if it has one that can be read.
    pub file_size: Option<Size>,
    /// Whether its picture has no sharp edge.
    is_blur: bool,
    /// How its own content covers its rectangle. A picture that cannot be read counts as partly transparent.
    pub cover: Cover,
    /// How its mask does. Having none is like having an opaque one.
    pub mask_cover: Cover,
}

impl<'a> InspectedLayer<'a> {
    pub fn new(layer: &'a Layer, parent: Parent<'a>, group: Option<Rc<Self>>, inspection: &'a Inspection) -> Self {
        let parent_start = group.as_ref().map_or(Millis::ZERO, |group| group.span.start);
        let parent_end = group.as_ref().map_or(Millis::NEVER, |group| group.span.end);
        let span = parent_start + layer.start..parent_end.min(parent_start + layer.end);

        let facts = picture_of(layer).and_then(|picture| inspection.pictures.of_frames(&picture.asset));
        let cover = match &layer.content {
            Content::Colour(colour) if colour.alpha() >= 1.0 => Cover::Opaque,
            Content::Colour(colour) if colour.alpha() <= 0.0 => Cover::Clear,
            _ => facts.map_or(Cover::Partial, |facts| facts.cover),
        };
        let mask_cover = match layer.mask() {
            Some(mask) => inspection.pictures.of_frames(mask).map_or(Cover::Partial, |facts| facts.cover),
            None => Cover::Opaque,
        };

        let file_size = facts.map(|facts| Size::from(facts.size));
        let is_blur = facts.is_some_and(|facts| facts.is_blur);
        Self { layer, parent, group, inspection, parent_start, span, file_size, is_blur, cover, mask_cover }
    }

    pub fn picture(&self) -> Option<&'a LayerPicture> {
        picture_of(self.layer)
    }

    pub fn placement(&self) -> Option<&'a Placement> {
        match &self.layer.framing {
            Framing::Placed(placement) => Some(&**placement),
            Framing::Cover(_) => None,
        }
    }

    pub fn is_group(&self) -> bool {
        matches!(self.layer.content, Content::Group(_))
    }

    /// Whether its picture loses nothing by being enlarged: it is pixel art, light, shade or a placed glow.
    pub fn is_soft_or_pixel_art(&self) -> bool {
        let Some(picture) = self.picture() else { return false };
        let is_placed_blur = self.is_blur && self.placement().is_some();
        !picture.is_smooth || self.layer.blend != Blend::Normal || is_placed_blur
    }

    /// Whether it is a placed strip or a swatch, which is made to be stretched.
    pub fn is_strip(&self) -> bool {
        const STRIP_SIDE: f64 = 4.0;

        self.placement().is_some() && self.file_size.is_some_and(|file| file.x.min(file.y) <= STRIP_SIDE)
    }

    /// Whether it is one colour all over. This may decode its picture, so it is best asked last.
    pub fn is_flat(&self) -> bool {
        let is_flat_picture = self.picture().is_some_and(|picture| self.inspection.pictures.is_flat(&picture.asset));
        is_flat_picture || matches!(self.layer.content, Content::Colour(_))
    }

    /// Whether it is black that somebody painted, and so meant.
    pub fn is_black(&self) -> bool {
        matches!(self.layer.content, Content::Colour(colour) if colour == Colour::BLACK)
    }

    /// The time since it started.
    pub fn age(&self, time: Millis) -> Millis {
        time - self.span.start
    }

    /// The layer, and then the groups that it is in, from the inside out.
    pub fn with_groups(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |inner| inner.group.as_deref())
    }

    /// The groups that cut it, from the inside out.
    pub fn panels(&self) -> impl Iterator<Item = &Self> {
        self.with_groups().skip(1).filter(|group| group.layer.is_cut())
    }

    /// Its size in its own units, if that is known. A text's is only known to be no more than this.
    pub fn size(&self) -> Option<Size> {
        let own = match self.layer.content {
            Content::Colour(_) | Content::Group(_) => Some(self.parent.size),
            Content::Text(ref text) => self.room_for(text),
            _ => self.file_size,
        };
        own.or(self.layer.has_stated_size().then_some(self.layer.stated_size)).map(|own| self.layer.size(own))
    }

    /// A size that a text fits in whatever its font, unless a variable can lengthen it.
    fn room_for(&self, text: &LayerText) -> Option<Size> {
        let letter = LARGEST_LETTER * text.size(self.inspection.theme);
        let plain = text.words.plain();
        let widths = plain.lines().map(|row| row.chars().count() as f64 * letter);

        let wrapped_at = self.layer.size(xy(f64::INFINITY, 0.0)).x;
        let rows: f64 = widths.clone().map(|width| (width / wrapped_at).floor() * 2.0 + 1.0).sum();
        let is_fixed = text.words.variable_names().next().is_none();
        is_fixed.then(|| xy(widths.fold(0.0, f64::max), rows * letter))
    }

    /// When it shows: its span, and for a layer that stays, the time that lines add.
    pub fn shown_span(&self) -> Range<Millis> {
        let is_there_at_the_end = self.span.end == self.inspection.shot.layers_end;
        let has_faded = self.with_groups().any(|inspected| inspected.layer.fade_out.length > Millis::ZERO);
        self.span.start..if is_there_at_the_end && !has_faded { self.inspection.end } else { self.span.end }
    }

    /// From its parent's units to the screen.
    fn parent_onto_screen(&self, when: When) -> Transform {
        match &self.group {
            Some(group) => group.onto_screen(self.parent.size, when),
            None => self.inspection.shot.canvas_onto(self.inspection.screen),
        }
    }

    /// What a cover layer fills: the screen, or its group.
    pub fn frame(&self, when: When) -> Outline {
        match self.group {
            Some(_) => Outline { rect: whole(self.parent.size), onto_screen: self.parent_onto_screen(when) },
            None => Outline::upright(self.inspection.screen),
        }
    }

    /// From the units of the layer, which has this size, to the screen.
    pub fn onto_screen(&self, size: Size, when: When) -> Transform {
        let age = self.age(when.layers);
        match &self.layer.framing {
            Framing::Placed(placement) => {
                let view_at = |time| self.parent.camera.view(time - self.parent_start, self.parent.size);
                let camera = when.cameras.map_or(CameraView::AT_REST, view_at);
                placement.transform(age, size, &camera).then(self.parent_onto_screen(when))
            }
            Framing::Cover(cover) => {
                let frame = self.frame(when);
                let part = cover.pose(age).visible_part(size, frame.rect.size()).0;
                Transform::moving(part.min * size * -1.0)
                    .then(Transform::scaling(frame.rect.size() / (part.size() * size)))
                    .then(frame.onto_screen)
            }
        }
    }

    /// What its content stays within, if that is known. A group that is not cut has no bounds.
    pub fn outline(&self, when: When) -> Option<Outline> {
        let Some(placement) = self.placement() else { return Some(self.frame(when)) };
        let size = self.size().filter(|_| !self.is_group() || self.layer.is_cut())?;

        let tile = self.picture().filter(|_| placement.mask.is_none()).map_or(Axes::NEITHER, |picture| picture.tile);
        let rect = Rect::around(size / 2.0, tile.pick(xy(ENDLESS, ENDLESS), size));
        Some(Outline { rect, onto_screen: self.onto_screen(size, when) })
    }

    /// The numbers that move its outline.
    pub fn motion(&self) -> Motion<'a> {
        let mut motion = Motion::default();
        for placed in self.with_groups() {
            let Some(placement) = placed.placement() else { continue };
            motion.add(placed.layer.framing.numbers(), placed.span.start);
            if placement.parallax != 0.0 {
                motion.add(placed.parent.camera.numbers(), placed.parent_start);
            }
        }
        motion
    }

    /// The moments at which to look at a motion, for all the layer's time.
    pub fn moments(&self, motion: Motion<'a>) -> Moments<'a> {
        motion.moments(self.span.clone(), self.with_groups().count(), self.inspection.budget)
    }
}

fn whole(size: Size) -> Rect {
    Rect::at(xy(0.0, 0.0), size)
}

fn picture_of(layer: &Layer) -> Option<&LayerPicture> {
    match &layer.content {
        Content::Picture(picture) => Some(picture),
        _ => None,
    }
}
