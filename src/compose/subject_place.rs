//! Where a layer or a camera lies on the screen, so that an artist can point at it and drag it.

use super::{Canvas, Item, LayerItem, Source};
use crate::media::PaintMap;
use crate::model::{Axes, Point, Rect, Size, Subject, Transform, UvRect};
use std::sync::Arc;

/// A layer that is fainter than this lets a click through.
const FAINTEST_OPACITY: f64 = 0.1;

#[derive(Clone)]
pub(crate) struct SubjectPlace {
    pub subject: Subject,
    /// From the square between (0, 0) and (1, 1) to a layer's rectangle on the screen, or to all that a camera sees.
    pub rectangle: Transform,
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
    pub(super) fn of_picture(canvas: &Canvas, items: &[Item]) -> Self {
        let Some(Item::Layer(item)) = items.first() else { return Self::Nothing };
        let LayerItem { transform, endless, .. } = **item;
        match &item.source {
            Source::Group(inner) => Self::of_picture(canvas, inner),
            Source::Picture { key, part, .. } if let Some(map) = canvas.pictures.paint_maps.get(key) => {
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
            kind: PlaceKind::Camera { from_position },
            paint: Paint::Nothing,
            is_cut: false,
            mask: None,
            opacity: 1.0,
        }
    }

    /// From the unit square to the box around a layer's paint. A plane of a painting is mostly clear.
    pub fn painted_box(&self) -> Transform {
        match (&self.paint, self.kind) {
            (Paint::Picture(PicturePaint { map, transform, .. }), PlaceKind::Placed { .. }) => {
                map.bounds.map_or(self.rectangle, |bounds| Transform::onto(bounds).then(*transform))
            }
            _ => self.rectangle,
        }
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
