//! The Penner curves.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Easing {
    #[default]
    Linear,
    In(Curve),
    Out(Curve),
    InOut(Curve),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Curve {
    Sine,
    Quad,
    Cubic,
}

impl Easing {
    /// For the player's own small movements.
    pub const SOFT: Self = Self::Out(Curve::Cubic);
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

    pub fn apply(self, progress: f64) -> f64 {
        match self {
            Self::Linear => progress,
            Self::In(curve) => curve.rise(progress),
            Self::Out(curve) => 1.0 - curve.rise(1.0 - progress),
            Self::InOut(curve) if progress < 0.5 => curve.rise(2.0 * progress) / 2.0,
            Self::InOut(curve) => 1.0 - curve.rise(2.0 - 2.0 * progress) / 2.0,
        }
    }
}

impl Curve {
    fn rise(self, progress: f64) -> f64 {
        match self {
            Self::Sine => 1.0 - (progress * std::f64::consts::FRAC_PI_2).cos(),
            Self::Quad => progress.powi(2),
            Self::Cubic => progress.powi(3),
        }
    }
}
