//! How a picture is framed.

use super::{Point, Rect, Size, UvRect, xy};

/// The part of a picture that is looked at, and how closely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    /// The point of the picture that is put in the middle of the screen, from 0 to 1.
    pub center: Point,
    /// How much the picture is enlarged. At 1 it just fills the screen, and anything less counts as 1.
    pub scale: f64,
}

impl Default for Pose {
    fn default() -> Self {
        Self { center: xy(0.5, 0.5), scale: 1.0 }
    }
}

impl Pose {
    /// How large the whole picture is on the screen.
    pub fn shown_size(self, image: Size, screen: Size) -> Size {
        image * image.scale_to_cover(screen) * self.scale.max(1.0)
    }

    /// The part of an image that fills the screen.
    pub fn visible_part(self, image: Size, screen: Size) -> UvRect {
        let extent = (screen / self.shown_size(image, screen)).min(xy(1.0, 1.0));
        let center = self.center.map(|share| share.clamp(0.0, 1.0));
        UvRect(Rect::around(center, extent).kept_inside(UvRect::WHOLE.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    const SCREEN: Size = xy(1280.0, 720.0);

    /// The pose may be out of range in any direction.
    fn random_pose(dice: &mut Rng) -> Pose {
        Pose { center: xy(dice.f64(), dice.f64()) * 3.0 - 1.0, scale: dice.f64() * 5.0 - 1.0 }
    }

    fn random_size(dice: &mut Rng) -> Size {
        Size::from([dice.u32(1..5000), dice.u32(1..5000)])
    }

    #[test]
    fn a_picture_of_the_screens_shape_is_locked_at_scale_one() {
        let part = Pose { center: xy(0.1, 0.9), scale: 1.0 }.visible_part(xy(1920.0, 1080.0), SCREEN).0;
        assert!(part.min.length() < 1e-9 && (part.max - 1.0).length() < 1e-9, "{part:?}");
    }

    #[test]
    fn a_panorama_pans_at_scale_one() {
        let part = Pose { center: xy(0.3, 0.9), scale: 1.0 }.visible_part(xy(2560.0, 720.0), SCREEN).0;
        assert!((part.min - xy(0.05, 0.0)).length() < 1e-9 && (part.max - xy(0.55, 1.0)).length() < 1e-9, "{part:?}");
    }

    #[test]
    fn the_view_never_leaves_the_image_nor_stretches_it() {
        let mut dice = Rng::with_seed(1);
        for _ in 0..5000 {
            let pose = random_pose(&mut dice);
            let image = random_size(&mut dice);
            let screen = random_size(&mut dice);

            let part = pose.visible_part(image, screen).0;
            assert!(part.min.x.min(part.min.y) >= 0.0 && part.max.x.max(part.max.y) <= 1.0 + 1e-9, "{part:?}");

            let zoom = screen / (part.size() * image);
            assert!((zoom.x / zoom.y - 1.0).abs() < 1e-6, "{zoom:?}");
        }
    }
}
