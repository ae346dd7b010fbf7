//! The Penner curves.

/// How the speed of a movement changes on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Easing {
    #[default]
    Linear,
    /// The movement starts slowly.
    In(Curve),
    /// The movement ends slowly.
    Out(Curve),
    /// The movement starts and ends slowly.
    InOut(Curve),
}

/// The shape of an easing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Curve {
    Sine,
    Quad,
    Cubic,
}

impl Easing {
    /// The easing of the player's own small movements.
    pub const SOFT: Self = Self::Out(Curve::Cubic);

    /// Each easing under its name in a file.
    pub const NAMES: [(&str, Self); 10] = [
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
    ];

    /// Turns the share of the time that has passed into the share of the way that has been covered.
    pub fn apply(self, progress: f64) -> f64 {
        match self {
            Self::Linear => progress,
            Self::In(curve) => curve.ease_in(progress),
            Self::Out(curve) => 1.0 - curve.ease_in(1.0 - progress),
            Self::InOut(curve) if progress < 0.5 => curve.ease_in(2.0 * progress) / 2.0,
            Self::InOut(curve) => 1.0 - curve.ease_in(2.0 - 2.0 * progress) / 2.0,
        }
    }
}

impl Curve {
    /// The curve in the form that starts slowly, from 0 to 1.
    fn ease_in(self, progress: f64) -> f64 {
        match self {
            Self::Sine => 1.0 - (progress * std::f64::consts::FRAC_PI_2).cos(),
            Self::Quad => progress.powi(2),
            Self::Cubic => progress.powi(3),
        }
    }
}
