//! A stencil, made ready to test pieces of the screen against and to draw with.

use super::texture::Sampled;
use super::textures::Textures;
use crate::compose::{Pattern, Stencil};
use crate::media::{Cover, Coverage};
use crate::model::{Colour, Direction, Extremes, Rect, Transform, UvRect, xy};

const RED: Colour = Colour([1.0, 0.0, 0.0, 0.0]);
const ALPHA: Colour = Colour([0.0, 0.0, 0.0, 1.0]);

pub(super) struct ReadyStencil<'a> {
    /// From the screen to the point that `shaders/layer.wgsl` works the pattern out from.
    pub from_screen: Transform,
    pub gain: f64,
    pub offset: f64,
    pub pattern: ReadyPattern<'a>,
}

pub(super) enum ReadyPattern<'a> {
    /// 1 less the point's `x`.
    Straight,
    /// 1 less the point's distance from (0, 0).
    Round,
    Mask {
        texture: Sampled<'a>,
        /// 1 in the channel that is the pattern.
        channel: Colour,
        /// Known only where that channel is the alpha.
        coverage: Option<&'a Coverage>,
        /// How many texels past a piece filtering reads.
        reach: f64,
    },
}

impl<'a> ReadyStencil<'a> {
    /// There is none until its picture is on the GPU, nor for a stencil without area.
    pub fn new(stencil: &Stencil, textures: &'a Textures) -> Option<Self> {
        let to_square = stencil.transform.inverse()?;
        let (pattern, from_screen) = match &stencil.pattern {
            Pattern::Travelling(Direction::Iris, size) => {
                let from_center = Transform::moving(xy(-0.5, -0.5));
                let in_ways = Transform::scaling(*size / Direction::Iris.way(*size));
                (ReadyPattern::Round, to_square.then(from_center).then(in_ways))
            }
            Pattern::Travelling(direction, _) => (ReadyPattern::Straight, to_square.then(way_along(*direction))),
            Pattern::AlphaOf(key) | Pattern::RedOf(key) => {
                let (_, stored) = textures.best_for(key)?;
                let filtering = stored.filtering(UvRect::WHOLE, stencil.transform.scale());
                let is_alpha = matches!(stencil.pattern, Pattern::AlphaOf(_));
                let mask = ReadyPattern::Mask {
                    texture: stored.texture.sampled(filtering.filter),
                    channel: if is_alpha { ALPHA } else { RED },
                    coverage: is_alpha.then_some(&stored.coverage),
                    reach: filtering.reach,
                };
                (mask, to_square.then(stored.to_texture()))
            }
        };
        Some(Self { from_screen, gain: stencil.gain, offset: stencil.offset, pattern })
    }

    /// How much the stencil lets through in a piece of the screen.
    pub fn cover(&self, piece: Rect) -> Cover {
        let pattern = self.pattern_in(self.from_screen.bounds(piece)).map(|pattern| pattern.clamp(0.0, 1.0));
        match pattern.map(|pattern| pattern * self.gain + self.offset) {
            Extremes { most: ..=0.0, .. } => Cover::Clear,
            Extremes { least: 1.0.., .. } => Cover::Opaque,
            _ => Cover::Partial,
        }
    }

    fn pattern_in(&self, points: Rect) -> Extremes {
        match self.pattern {
            ReadyPattern::Straight => Extremes { least: 1.0 - points.max.x, most: 1.0 - points.min.x },
            ReadyPattern::Round => {
                let nearest = xy(0.0, 0.0).max(points.min).min(points.max);
                let furthest = points.min.map(f64::abs).max(points.max.map(f64::abs));
                Extremes { least: 1.0 - furthest.length(), most: 1.0 - nearest.length() }
            }
            ReadyPattern::Mask { coverage, reach, .. } => {
                match coverage.map_or(Cover::Partial, |coverage| coverage.under(UvRect(points), reach)) {
                    Cover::Clear => Extremes::exactly(0.0),
                    Cover::Opaque => Extremes::exactly(1.0),
                    Cover::Partial => Extremes { least: 0.0, most: 1.0 },
                }
            }
        }
    }
}

/// Turns the unit square about its centre, so that `x` grows in a direction.
fn way_along(direction: Direction) -> Transform {
    let degrees = match direction {
        Direction::Right | Direction::Iris => 0.0,
        Direction::Up => 90.0,
        Direction::Left => 180.0,
        Direction::Down => 270.0,
    };
    let center = Rect::UNIT.center();
    Transform::moving(center * -1.0).then(Transform::turning(degrees)).then(Transform::moving(center))
}
