//! One layer of a cutscene.

use super::{Easing, Millis, Pose, Size, xy};
use crate::source::{Asset, Place};

/// A picture that fills the screen for a time, while it moves from one pose to another.
#[derive(Clone)]
pub(crate) struct Layer {
    pub picture: Asset,
    /// The picture's size as poses reckon with it. A side of 0 stands for the file's own.
    pub logical: Size,
    pub start: Millis,
    pub end: Millis,
    /// How long the layer takes to appear, from `start`.
    pub fade_in: Millis,
    /// How long the layer takes to disappear, up to `end`.
    pub fade_out: Millis,
    pub easing: Easing,
    /// The pose at `start`.
    pub from: Pose,
    /// The pose at `end`.
    pub to: Pose,
    pub place: Place,
    /// Where `from` and `to` are written, in that order.
    pub pose_places: [Place; 2],
}

impl Layer {
    /// A layer that ends with its shot's `layers_end` stays, while lines outlast it and through the closing fade.
    pub fn is_active(&self, time: Millis, layers_end: Millis) -> bool {
        let is_over = self.end.is_due(time) && self.end != layers_end;
        self.start.is_due(time) && !is_over
    }

    pub fn pose(&self, time: Millis) -> Pose {
        let progress = (time - self.start).share_of(self.end - self.start);
        self.from.towards(self.to, self.easing.apply(progress))
    }

    pub fn opacity(&self, time: Millis) -> f64 {
        let fading_in = (time - self.start).share_of(self.fade_in);
        let fading_out = (self.end - time).share_of(self.fade_out);
        fading_in.min(fading_out)
    }

    /// The size that poses reckon with, given the size of the picture's file.
    pub fn logical_size(&self, file: Size) -> Size {
        let width = if self.logical.x > 0.0 { self.logical.x } else { file.x };
        let height = if self.logical.y > 0.0 { self.logical.y } else { file.y };
        xy(width, height)
    }

    /// How long the layer will look as it does at `time`.
    pub fn still_for(&self, time: Millis) -> Millis {
        if time < self.start {
            self.start - time
        } else if time >= self.end {
            Millis::NEVER
        } else if self.from != self.to || time < self.start + self.fade_in {
            Millis::ZERO
        } else {
            let fade_out_start = self.end - self.fade_out;
            (fade_out_start - time).max(Millis::ZERO)
        }
    }
}
