//! Where a layer lies in its parent, and how a camera sees it.

use super::{AnimatedNumber, Extremes, Millis, Pose, Size, Transform, xy};
use crate::source::{Asset, Place};

/// An easing or a sway may carry a zoom to 0 or below, which would show nothing.
const LEAST_ZOOM: f64 = 1e-3;

/// The two ways in which a layer can lie in its parent.
#[derive(Clone)]
pub(crate) enum Framing {
    Cover(Box<CoverFraming>),
    Placed(Box<Placement>),
}

/// How a picture is framed that fills the screen, or its group.
#[derive(Clone)]
pub(crate) struct CoverFraming {
    pub center_x: AnimatedNumber,
    pub center_y: AnimatedNumber,
    pub scale: AnimatedNumber,
    /// The pose that is written for the layer's start. Keys overrule it.
    pub from: Pose,
    /// The pose that is written for the layer's end.
    pub to: Pose,
    /// Where `from` and `to` are written, in that order.
    pub pose_places: [Place; 2],
    /// Whether keys name any part of the pose.
    pub has_keys: bool,
}

impl CoverFraming {
    pub fn pose(&self, time: Millis) -> Pose {
        Pose { center: xy(self.center_x.at(time), self.center_y.at(time)), scale: self.scale.at(time) }
    }
}

/// Where a layer is put in its parent, in the parent's units.
#[derive(Clone)]
pub(crate) struct Placement {
    /// Where the anchor is.
    pub x: AnimatedNumber,
    pub y: AnimatedNumber,
    /// The point that the layer is scaled and turned about, in shares of its size.
    pub anchor_x: AnimatedNumber,
    pub anchor_y: AnimatedNumber,
    pub scale: AnimatedNumber,
    pub scale_x: AnimatedNumber,
    pub scale_y: AnimatedNumber,
    /// Degrees, clockwise.
    pub rotation: AnimatedNumber,
    /// How much the camera moves the layer: 0 not at all, 1 fully, and more for a foreground.
    pub parallax: f64,
    /// A picture whose alpha, stretched over the layer's rectangle, cuts it.
    pub mask: Option<Asset>,
}

impl Placement {
    /// From the units of a layer of this size, counted from its top left corner, to its parent's as the camera sees it.
    pub fn transform(&self, time: Millis, size: Size, camera: &CameraView) -> Transform {
        let anchor = xy(self.anchor_x.at(time), self.anchor_y.at(time)) * size;
        let scale = xy(self.scale_x.at(time), self.scale_y.at(time)) * self.scale.at(time);
        Transform::moving(anchor * -1.0)
            .then(Transform::scaling(scale))
            .then(Transform::turning(self.rotation.at(time)))
            .then(Transform::moving(xy(self.x.at(time), self.y.at(time))))
            .then(camera.transform(self.parallax))
    }

    /// How many times the layer is ever enlarged by its own scales, across and downwards.
    pub fn scales(&self) -> [Extremes; 2] {
        [&self.scale_x, &self.scale_y].map(|axis| self.scale.extremes().unsigned() * axis.extremes().unsigned())
    }

    /// How many times the layer is ever enlarged by a camera.
    pub fn zoom(&self, camera: &Camera) -> Extremes {
        camera.zoom.extremes().map(|zoom| zoom_at_depth(zoom, self.parallax))
    }
}

impl Framing {
    /// The numbers that say where the layer is.
    pub fn numbers(&self) -> Vec<&AnimatedNumber> {
        match self {
            Self::Cover(cover) => vec![&cover.center_x, &cover.center_y, &cover.scale],
            Self::Placed(placement) => {
                let Placement { x, y, anchor_x, anchor_y, scale, scale_x, scale_y, rotation, .. } = &**placement;
                vec![x, y, anchor_x, anchor_y, scale, scale_x, scale_y, rotation]
            }
        }
    }

    /// How long the layer stays where it is at `time`, if the camera does.
    pub fn still_for(&self, time: Millis) -> Millis {
        still_for(&self.numbers(), time)
    }
}

/// What moves the placed layers of a cutscene, or of a group, all together.
#[derive(Clone)]
pub(crate) struct Camera {
    /// The point that is in the middle.
    pub x: AnimatedNumber,
    pub y: AnimatedNumber,
    pub zoom: AnimatedNumber,
    /// Degrees, clockwise.
    pub rotation: AnimatedNumber,
    /// Where the camera is written. A parent that has none gets one that stands still.
    pub place: Option<Place>,
}

impl Camera {
    /// The camera at one moment, in a parent of this size.
    pub fn view(&self, time: Millis, parent: Size) -> CameraView {
        let middle = parent / 2.0;
        let shift = xy(self.x.at(time), self.y.at(time)) - middle;
        CameraView { middle, shift, zoom: self.zoom.at(time), rotation: self.rotation.at(time) }
    }

    pub fn numbers(&self) -> [&AnimatedNumber; 4] {
        [&self.x, &self.y, &self.zoom, &self.rotation]
    }

    pub fn still_for(&self, time: Millis) -> Millis {
        still_for(&self.numbers(), time)
    }
}

/// A camera at one moment.
#[derive(Clone, Copy)]
pub(crate) struct CameraView {
    /// The middle of the parent.
    middle: Size,
    /// The way from there to the point that the camera looks at.
    shift: Size,
    zoom: f64,
    rotation: f64,
}

impl CameraView {
    /// A camera that moves nothing.
    pub const AT_REST: Self = Self { middle: xy(0.0, 0.0), shift: xy(0.0, 0.0), zoom: 1.0, rotation: 0.0 };

    /// From the parent's units to where the camera puts them, for a layer of this parallax.
    pub fn transform(&self, parallax: f64) -> Transform {
        let zoom = zoom_at_depth(self.zoom, parallax);
        let roll = if parallax > 0.0 { -self.rotation } else { 0.0 };
        Transform::moving((self.middle + self.shift * parallax) * -1.0)
            .then(Transform::scaling(xy(zoom, zoom)))
            .then(Transform::turning(roll))
            .then(Transform::moving(self.middle))
    }
}

fn zoom_at_depth(zoom: f64, parallax: f64) -> f64 {
    zoom.max(LEAST_ZOOM).powf(parallax)
}

fn still_for(numbers: &[&AnimatedNumber], time: Millis) -> Millis {
    numbers.iter().map(|number| number.still_for(time)).fold(Millis::NEVER, Millis::min)
}
