//! RGB and grey profiles: a curve for each channel, and a matrix.

use super::curve::Curve;
use super::srgb;
use moxcms::{ColorProfile, DataColorSpace, Matrix3d, Matrix3f, Vector3f};

/// The profiles of sRGB that programs write differ by less than this in any entry of their matrices.
const MATRIX_ROUNDING: f32 = 0.004;

pub(in crate::media) struct Lights {
    /// For each channel, the light of each value.
    curves: [Vec<f32>; 3],
    to_srgb: Matrix3f,
}

impl Lights {
    /// There are none for a profile that has tables in place of curves.
    pub(super) fn of(profile: &ColorProfile) -> Option<Self> {
        if profile.pcs != DataColorSpace::Xyz {
            return None;
        }

        let (curves, to_srgb) = if profile.color_space == DataColorSpace::Gray {
            ([&profile.gray_trc; 3], Matrix3d::IDENTITY)
        } else {
            (
                [&profile.red_trc, &profile.green_trc, &profile.blue_trc],
                srgb::FROM_XYZ.mat_mul(profile.colorant_matrix()),
            )
        };
        let [red, green, blue] = curves.map(|curve| Some(Curve::of(curve.as_ref()?)?.sampled()));
        let lights = Self { curves: [red?, green?, blue?], to_srgb: to_srgb.to_f32() };

        // A damaged profile may still be read, but then seldom keeps its white bright.
        lights.converted([u8::MAX; 3]).iter().all(|value| *value > 127).then_some(lights)
    }

    /// Whether converting would do no more than round.
    pub(super) fn are_srgb(&self) -> bool {
        let mut entries = self.to_srgb.v.as_flattened().iter().zip(Matrix3f::IDENTITY.v.as_flattened());
        let keeps = |value: u8| self.converted([value; 3]).iter().all(|converted| converted.abs_diff(value) <= 1);
        entries.all(|(entry, plain)| (entry - plain).abs() < MATRIX_ROUNDING) && (0..=u8::MAX).all(keeps)
    }

    #[inline]
    pub(super) fn converted(&self, [red, green, blue]: [u8; 3]) -> [u8; 3] {
        let light = |channel: usize, value: u8| self.curves[channel][usize::from(value)];
        srgb::encoded(&self.to_srgb, Vector3f { v: [light(0, red), light(1, green), light(2, blue)] })
    }
}
