//! From a wipe and its progress to the stencil that draws it.

use super::{Canvas, Pattern, Stencil};
use crate::media::PictureKey;
use crate::model::{Extremes, Size, Transform, Wipe, WipeShape};

/// A mask has 256 levels, so no edge can be harder than one of them.
const LEAST_MASK_SOFTNESS: f64 = 1.0 / 255.0;

/// The rectangle that a wipe runs over.
#[derive(Clone, Copy)]
pub(super) struct WipedArea {
    pub size: Size,
    /// How many pixels one of its units ever takes.
    pub enlargement: Extremes,
}

impl WipedArea {
    /// The picture that a wipe needs, if it needs one that can be read.
    pub fn mask(self, canvas: &Canvas, wipe: &Wipe) -> Option<PictureKey> {
        let WipeShape::Mask(mask) = &wipe.shape else { return None };
        canvas.picture_key(mask, self.size, self.enlargement)
    }

    /// A stencil that lets through what a wipe has reached at `progress`. `to_screen` takes the area's units there.
    /// There is none for a mask that cannot be read.
    pub fn stencil(self, canvas: &Canvas, wipe: &Wipe, progress: f64, to_screen: Transform) -> Option<Stencil> {
        let transform = Transform::scaling(self.size).then(to_screen);
        let (pattern, least_softness) = match wipe.shape {
            WipeShape::Mask(_) => (Pattern::RedOf(self.mask(canvas, wipe)?), LEAST_MASK_SOFTNESS),
            // Even a hard edge is a pixel wide, so that it is smooth and does not move in steps.
            WipeShape::Travelling(direction) => {
                (Pattern::Travelling(direction, self.size), 1.0 / direction.way(transform.scale()))
            }
        };

        let softness = wipe.softness.max(least_softness);
        let offset = (progress * (1.0 + softness) - 1.0) / softness;
        Some(Stencil { pattern, transform, gain: 1.0 / softness, offset })
    }
}

impl Stencil {
    /// A stencil that lets through what this one holds back.
    pub(super) fn inverted(self) -> Self {
        Self { gain: -self.gain, offset: 1.0 - self.offset, ..self }
    }
}
