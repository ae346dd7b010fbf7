//! The Penner curves, and CSS's cubic Béziers.

use super::{Point, xy};
use serde::{Deserialize, Serialize};
use std::f64::consts::{FRAC_PI_2, TAU};

/// How far `Back` pulls back. This makes it a tenth of the way.
const BACK_PULL: f64 = 1.70158;
/// Halving a Bézier's parameter this often finds it more closely than a pixel can show.
const BEZIER_HALVINGS: u32 = 32;

/// How the speed of a movement changes on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Easing {
    #[default]
    Linear,
    /// Nothing moves until the end, when it jumps.
    Hold,
    /// The movement starts slowly.
    In(Curve),
    /// The movement ends slowly.
    Out(Curve),
    /// The movement starts and ends slowly.
    InOut(Curve),
    /// A curve from (0, 0) to (1, 1) with these two handles, where `x` is the time and `y` the way.
    Bezier([Point; 2]),
}

/// The shape of an easing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Curve {
    Sine,
    Quad,
    Cubic,
    Back,
    Elastic,
    Bounce,
}

impl Easing {
    /// The easing of the player's own small movements.
    pub const SOFT: Self = Self::Out(Curve::Cubic);
    /// The easing of the player's own movements from rest to rest.
    pub const GLIDE: Self = Self::InOut(Curve::Sine);

    /// Each easing under its name in a file.
    pub const NAMES: [(&str, Self); 20] = [
        ("Linear", Self::Linear),
        ("EaseInSine", Self::In(Curve::Sine)),
        ("EaseOutSine", Self::Out(Curve::Sine)),
        ("EaseInOutSine", Self::InOut(Curve::Sine)),
        ("EaseInQuad", Self::In(Curve::Quad)),
        ("EaseOutQuad", Self::Out(Curve::Quad)),
        ("EaseInOutQuad", Self::InOut(Curve::Quad)),
        ("EaseInCubic", Self::In(Curve::Cubic)),
        ("EaseOutCubic", Self::Out(Curve::Cubic)),
        ("EaseInOutCubic", Self::InOut(Curve::Cubic)),
        ("EaseInBack", Self::In(Curve::Back)),
        ("EaseOutBack", Self::Out(Curve::Back)),
        ("EaseInOutBack", Self::InOut(Curve::Back)),
        ("EaseInElastic", Self::In(Curve::Elastic)),
        ("EaseOutElastic", Self::Out(Curve::Elastic)),
        ("EaseInOutElastic", Self::InOut(Curve::Elastic)),
        ("EaseInBounce", Self::In(Curve::Bounce)),
        ("EaseOutBounce", Self::Out(Curve::Bounce)),
        ("EaseInOutBounce", Self::InOut(Curve::Bounce)),
        ("Hold", Self::Hold),
    ];

    /// Turns the share of the time that has passed into the share of the way that has been covered.
    pub fn apply(self, progress: f64) -> f64 {
        match self {
            _ if progress <= 0.0 => 0.0,
            _ if progress >= 1.0 => 1.0,
            Self::Linear => progress,
            Self::Hold => 0.0,
            Self::In(curve) => curve.ease_in(progress),
            Self::Out(curve) => 1.0 - curve.ease_in(1.0 - progress),
            Self::InOut(curve) if progress < 0.5 => curve.first_half(2.0 * progress) / 2.0,
            Self::InOut(curve) => 1.0 - curve.first_half(2.0 - 2.0 * progress) / 2.0,
            Self::Bezier(handles) => bezier(handles, progress),
        }
    }
}

impl Curve {
    /// The curve in the form that starts slowly, from 0 to 1.
    fn ease_in(self, progress: f64) -> f64 {
        match self {
            Self::Sine => 1.0 - (progress * FRAC_PI_2).cos(),
            Self::Quad => progress.powi(2),
            Self::Cubic => progress.powi(3),
            Self::Back => back(progress, BACK_PULL),
            Self::Elastic => elastic(progress, 0.3),
            Self::Bounce => bounce(progress),
        }
    }

    /// The form that begins an in-and-out. Two curves swing wider there, since a half has only half the way.
    fn first_half(self, progress: f64) -> f64 {
        match self {
            Self::Back => back(progress, BACK_PULL * 1.525),
            Self::Elastic => elastic(progress, 0.45),
            _ => self.ease_in(progress),
        }
    }
}

fn back(progress: f64, pull: f64) -> f64 {
    (pull + 1.0) * progress.powi(3) - pull * progress.powi(2)
}

/// A swing that doubles in every tenth of the time.
fn elastic(progress: f64, period: f64) -> f64 {
    let time_left = 1.0 - progress;
    (-10.0 * time_left).exp2() * (TAU * time_left / period).cos()
}

/// A dropped ball, backwards in time. Each hop lasts half as long as the one before, and so is a quarter as high.
fn bounce(progress: f64) -> f64 {
    // The unit is the time of the first fall.
    let since_drop = (1.0 - progress) * 2.75;
    let (peak_time, half_length) = match since_drop {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.5),
        ..2.5 => (2.25, 0.25),
        _ => (2.625, 0.125),
    };
    f64::powi(half_length, 2) - (since_drop - peak_time).powi(2)
}

fn bezier([first, second]: [Point; 2], progress: f64) -> f64 {
    let point_at = |share: f64| {
        let rest = 1.0 - share;
        (first * rest + second * share) * (3.0 * rest * share) + xy(1.0, 1.0) * share.powi(3)
    };

    let mut share = 0.5;
    let mut step = 0.25;
    for _ in 0..BEZIER_HALVINGS {
        share += step * (progress - point_at(share).x).signum();
        step /= 2.0;
    }
    point_at(share).y
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_easings_are_penners() {
        let gentle = [0.25, 0.076120, 0.382683, 0.146447, 0.0625, 0.4375, 0.125, 0.015625, 0.578125, 0.0625];
        let lively = [-0.064137, 0.817410, -0.099682, -0.005524, 0.911612, 0.011969, 0.027344, 0.472656, 0.117188, 0.0];
        for ((name, easing), at_a_quarter) in Easing::NAMES.into_iter().zip([gentle, lively].concat()) {
            for (progress, expected) in [(0.0, 0.0), (0.25, at_a_quarter), (1.0, 1.0)] {
                assert!((easing.apply(progress) - expected).abs() < 1e-6, "{name} at {progress}");
            }
        }
    }

    #[test]
    fn a_bezier_is_as_in_css() {
        let ease = Easing::Bezier([xy(0.25, 0.1), xy(0.25, 1.0)]);
        assert!((ease.apply(0.5) - 0.802403).abs() < 1e-5);
    }
}
