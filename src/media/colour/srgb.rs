//! The colours that everything is drawn in.

use moxcms::{Matrix3d, Matrix3f, Vector3f};
use std::sync::LazyLock;

/// From XYZ under the D50 white, in which profiles meet, to linear sRGB.
pub(super) const FROM_XYZ: Matrix3d = Matrix3d {
    v: [[3.134_186, -1.617_209, -0.490_694], [-0.978_749, 1.916_130, 0.033_433], [0.071_964, -0.228_994, 1.405_754]],
};

/// So many steps of light keep even the darkest values apart.
const STEPS: usize = 1 << 14;

/// The value for each step of light.
static ENCODED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let encoded = |light: f64| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (0..=STEPS).map(|step| (encoded(step as f64 / STEPS as f64) * 255.0).round() as u8).collect()
});

/// The colour that a matrix makes linear sRGB of. What sRGB lacks is cut off.
#[inline]
pub(super) fn encoded(matrix: &Matrix3f, Vector3f { v: [first, second, third] }: Vector3f) -> [u8; 3] {
    let table = &**ENCODED;
    let value = |[a, b, c]: [f32; 3]| {
        let step = (a * first + b * second + c * third) * STEPS as f32 + 0.5;
        table[(step as usize).min(STEPS)]
    };
    [value(matrix.v[0]), value(matrix.v[1]), value(matrix.v[2])]
}
