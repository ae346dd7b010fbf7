//! A layer and its parent at one moment, and where that puts them on the screen.

use super::pictures::Surroundings;
use crate::model::{CameraView, Framing, Layer, Millis, Rect, Size, Transform, Variables};

/// A parent at one moment, and where it lies on the screen.
pub(super) struct ParentOnScreen<'a> {
    pub surroundings: Surroundings<'a>,
    pub time: Millis,
    pub camera: CameraView,
    /// From the parent's units to the screen.
    pub to_screen: Transform,
    pub clip: Rect,
    pub inputs: LayerInputs<'a>,
    /// The way to the parent, if the frame is to tell where its layers lie.
    pub path: Option<Vec<usize>>,
}

/// What layers depend on, besides the time.
#[derive(Clone, Copy)]
pub(in crate::compose) struct LayerInputs<'a> {
    pub seed: u64,
    pub variables: &'a Variables,
}

impl<'a> ParentOnScreen<'a> {
    pub fn new(
        surroundings: Surroundings<'a>,
        time: Millis,
        to_screen: Transform,
        clip: Rect,
        inputs: LayerInputs<'a>,
        path: Option<Vec<usize>>,
    ) -> Self {
        let parent = surroundings.parent;
        Self { surroundings, time, camera: parent.camera.view(time, parent.size), to_screen, clip, inputs, path }
    }
}

pub(super) struct LayerMoment<'a> {
    pub layer: &'a Layer,
    pub parent: &'a ParentOnScreen<'a>,
    /// The time since the layer's start.
    pub age: Millis,
    pub path: Option<Vec<usize>>,
}

impl LayerMoment<'_> {
    /// From the units of the layer, which has this size, to the screen.
    pub fn to_screen(&self, size: Size) -> Transform {
        match (&self.layer.framing, self.parent.surroundings.covered_area) {
            (Framing::Placed(placement), _) => {
                placement.transform(self.age, size, &self.parent.camera).then(self.parent.to_screen)
            }
            (Framing::Cover(_), Some(area)) => Transform::moving(area.min),
            (Framing::Cover(_), None) => self.parent.to_screen,
        }
    }

    /// From the unit square to the layer's rectangle on the screen.
    pub fn rectangle(&self, size: Size) -> Transform {
        Transform::scaling(size).then(self.to_screen(size))
    }
}
