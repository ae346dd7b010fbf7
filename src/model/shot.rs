//! A layered cutscene: layers, fades and lines, as a function of time.

use super::{Easing, Line, Millis, Pose, Size, Sound, xy};
use crate::source::{Asset, Place};

pub(crate) struct Shot {
    pub skippable: bool,
    /// How long the layers play: the later of `durationMs` and every layer's end.
    pub content: Millis,
    pub opening: Fades,
    pub closing: Fades,
    pub on_fade_in: String,
    pub layers: Vec<Layer>,
    pub lines: Vec<Line>,
    /// In order of time.
    pub audio: Vec<(Millis, Sound)>,
}

/// A passage through black.
#[derive(Clone, Copy)]
pub(crate) struct Fades {
    pub darken: Millis,
    pub brighten: Millis,
}

impl Fades {
    pub fn length(self) -> Millis {
        self.darken + self.brighten
    }
}

#[derive(Clone)]
pub(crate) struct Layer {
    pub picture: Asset,
    /// The size that poses reckon with; 0 stands for the file's own.
    pub logical: Size,
    pub start: Millis,
    pub end: Millis,
    pub fade_in: Millis,
    pub fade_out: Millis,
    pub easing: Easing,
    pub from: Pose,
    pub to: Pose,
    pub place: Place,
    /// Of `from` and of `to`.
    pub pose_places: [Place; 2],
}

impl Layer {
    /// A layer that ends with the `content` stays, while lines outlast it and through the closing fade.
    pub fn is_active(&self, time: Millis, content: Millis) -> bool {
        self.start.is_due(time) && (!self.end.is_due(time) || self.end == content)
    }

    pub fn pose(&self, time: Millis) -> Pose {
        self.from.towards(self.to, self.easing.apply((time - self.start).share_of(self.end - self.start)))
    }

    pub fn opacity(&self, time: Millis) -> f64 {
        (time - self.start).share_of(self.fade_in).min((self.end - time).share_of(self.fade_out))
    }

    pub fn logical_size(&self, file: Size) -> Size {
        let either = |logical: f64, own| if logical > 0.0 { logical } else { own };
        xy(either(self.logical.x, file.x), either(self.logical.y, file.y))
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
            (self.end - self.fade_out - time).max(Millis::ZERO)
        }
    }
}
