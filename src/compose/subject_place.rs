//! Where a layer or a camera lies on the screen, so that an artist can point at it and drag it.

use super::{Item, LayerItem, Source};
use crate::media::{PaintMap, PaintMaps};
use crate::model::{Axes, Point, Rect, Size, Subject, Transform, UvRect, xy};
use std::sync::Arc;

/// A layer that is fainter than this lets a click through.
const FAINTEST_OPACITY: f64 = 0.1;
/// A camera's handles lie a little inside what it sees, where all of them show.
const CAMERA_BOX: Rect = Rect { min: xy(0.1, 0.1), max: xy(0.9, 0.9) };

#[derive(Clone)]
pub(crate) struct SubjectPlace {
    pub subject: Subject,
    /// From the square between (0, 0) and (1, 1) to a layer's rectangle on the screen, or to all that a camera sees.
    pub rectangle: Transform,
    /// The same, to the box that its handles stand on.
    pub(super) painted_box: Transform,
    pub kind: PlaceKind,
    pub(super) paint: Paint,
    pub(super) is_cut: bool,
    pub(super) mask: Option<Arc<PaintMap>>,
    pub(super) opacity: f64,
}

#[derive(Clone, Copy)]
pub(crate) enum PlaceKind {
    Placed {
        /// From its `x` and `y` to the screen.
        from_position: Transform,
        /// In shares of its size.
        anchor: Point,
    },
    Cover {
        /// How much of its picture shows at a scale of 1, in shares of that.
        widest_view: Size,
    },
    Camera {
        from_position: Transform,
    },
}

/// What of a layer can be pointed at.
#[derive(Clone)]
pub(super) enum Paint {
    Nothing,
    Rectangle,
    Picture(PicturePaint),
}

#[derive(Clone)]
pub(super) struct PicturePaint {
    map: Arc<PaintMap>,
    part: UvRect,
    transform: Transform,
    endless: Axes,
}

impl Paint {
    /// That of the first picture among some items, at any depth.
    pub(super) fn of_picture(maps: &PaintMaps, items: &[Item]) -> Self {
        let Some(Item::Layer(item)) = items.first() else { return Self::Nothing };
        let LayerItem { transform, endless, .. } = **item;
        match &item.source {
            Source::Group(inner) => Self::of_picture(maps, inner),
            Source::Picture { key, part, .. } if let Some(map) = maps.get(key) => {
                Self::Picture(PicturePaint { map, part: *part, transform, endless })
            }
            _ => Self::Nothing,
        }
    }
}

impl PicturePaint {
    fn lies_under(&self, point: Point) -> bool {
        let Some(share) = self.transform.inverse().map(|inverse| inverse.point(point)) else { return false };
        let share = self.endless.pick(share.map(|share| share.rem_euclid(1.0)), share);
        Rect::UNIT.contains(share) && self.map.has_paint_at(self.part.0.point(share))
    }
}

impl SubjectPlace {
    pub(super) fn of_camera(path: &[usize], view: Transform, from_position: Transform) -> Self {
        Self {
            subject: Subject::camera(path),
            rectangle: view,
            painted_box: Transform::onto(CAMERA_BOX).then(view),
            kind: PlaceKind::Camera { from_position },
            paint: Paint::Nothing,
            is_cut: false,
            mask: None,
            opacity: 1.0,
        }
    }

    /// Draws the box tight around a picture's paint, since a plane of a painting is mostly clear; or around the
    /// layers of a group, which are among `others`.
    pub(super) fn with_tight_box(self, others: &[Self]) -> Self {
        let tight_box = match (&self.paint, self.kind) {
            (Paint::Picture(PicturePaint { map, transform, .. }), PlaceKind::Placed { .. }) => {
                map.bounds.map(|bounds| Transform::onto(bounds).then(*transform))
            }
            (Paint::Nothing, _) if !self.is_cut => self.box_around_layers(others),
            _ => None,
        };
        Self { painted_box: tight_box.unwrap_or(self.rectangle), ..self }
    }

    fn box_around_layers(&self, others: &[Self]) -> Option<Transform> {
        let from_screen = self.rectangle.inverse()?;
        let latest = others.iter().rev().take_while(|other| other.subject.path.starts_with(&self.subject.path));
        let layers = latest.filter(|other| !other.subject.is_camera);
        let bounds = layers.map(|layer| layer.painted_box.then(from_screen).bounds(Rect::UNIT)).reduce(Rect::union)?;
        Some(Transform::onto(bounds).then(self.rectangle))
    }

    fn share_at(&self, point: Point) -> Option<Point> {
        Some(self.rectangle.inverse()?.point(point)).filter(|share| Rect::UNIT.contains(*share))
    }

    /// Whether what the layer holds can be seen at a point, for all its mask, its edges and its opacity.
    fn shows_at(&self, point: Point) -> bool {
        let is_unmasked = |share| self.mask.as_ref().is_none_or(|mask| mask.has_paint_at(share));
        self.opacity >= FAINTEST_OPACITY && (!self.is_cut || self.share_at(point).is_some_and(is_unmasked))
    }

    fn has_paint_at(&self, point: Point) -> bool {
        match &self.paint {
            Paint::Nothing => false,
            Paint::Rectangle => self.share_at(point).is_some(),
            Paint::Picture(picture) => picture.lies_under(point),
        }
    }
}

/// The top layer that has paint under a point. `places` are in the order of drawing.
pub(crate) fn layer_at(places: &[SubjectPlace], point: Point) -> Option<&SubjectPlace> {
    let is_seen = |place: &&SubjectPlace| {
        let holds_it = |other: &&SubjectPlace| place.subject.path.starts_with(&other.subject.path);
        places.iter().filter(holds_it).all(|holder| holder.shows_at(point))
    };
    places.iter().rev().filter(|place| place.has_paint_at(point)).find(is_seen)
}
