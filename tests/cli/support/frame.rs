//! Pictures that the player drew.

use image::RgbImage;
use std::ops::Range;
use std::path::Path;

pub type Rgb = [u8; 3];

pub const BLACK: Rgb = [0, 0, 0];
pub const WHITE: Rgb = [255, 255, 255];
pub const RED: Rgb = [255, 0, 0];
pub const GREEN: Rgb = [0, 255, 0];
pub const BLUE: Rgb = [0, 0, 255];

/// Within what GPUs may round differently.
pub fn is_near(one: Rgb, other: Rgb) -> bool {
    distance(one, other) <= 3
}

fn distance(one: Rgb, other: Rgb) -> u8 {
    (0..3).map(|channel| one[channel].abs_diff(other[channel])).max().unwrap()
}

#[derive(Clone, PartialEq)]
pub struct Frame(pub RgbImage);

impl Frame {
    pub fn painted([width, height]: [u32; 2], paint: impl Fn(u32, u32) -> Rgb) -> Self {
        Self(RgbImage::from_fn(width, height, |x, y| paint(x, y).into()))
    }

    pub fn size(&self) -> [u32; 2] {
        self.0.dimensions().into()
    }

    pub fn at(&self, x: u32, y: u32) -> Rgb {
        self.0[(x, y)].0
    }

    pub fn center(&self) -> Rgb {
        self.at(self.0.width() / 2, self.0.height() / 2)
    }

    pub fn count(&self, wanted: impl Fn(Rgb) -> bool) -> usize {
        self.0.pixels().filter(|pixel| wanted(pixel.0)).count()
    }

    /// The columns and the rows that hold every wanted pixel.
    pub fn bounds(&self, wanted: impl Fn(Rgb) -> bool) -> Option<[Range<u32>; 2]> {
        let found = self.0.enumerate_pixels().filter(|(_, _, pixel)| wanted(pixel.0));
        let join = |one: &Range<u32>, other: &Range<u32>| one.start.min(other.start)..one.end.max(other.end);
        found
            .map(|(x, y, _)| [x..x + 1, y..y + 1])
            .reduce(|one, other| [join(&one[0], &other[0]), join(&one[1], &other[1])])
    }

    /// No channel of any pixel is further off than `tolerance`. A failure leaves pictures under `target/tmp/`.
    #[track_caller]
    pub fn assert_like(&self, expected: &Self, tolerance: u8) {
        assert_eq!(self.size(), expected.size());
        let off = |x, y| distance(self.at(x, y), expected.at(x, y));
        let worst = self.0.enumerate_pixels().map(|(x, y, _)| off(x, y)).max().unwrap();
        if worst <= tolerance {
            return;
        }
        let difference = Self::painted(self.size(), |x, y| if off(x, y) > tolerance { RED } else { BLACK });
        let test = std::thread::current().name().unwrap_or("unnamed").replace("::", "-");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
        std::fs::create_dir_all(&folder).unwrap();
        for (name, frame) in [("actual.png", self), ("expected.png", expected), ("difference.png", &difference)] {
            frame.0.save(folder.join(name)).unwrap();
        }
        panic!("a pixel is off by {worst}, more than {tolerance}; the pictures are in {}", folder.display());
    }

    /// It is of one colour all over.
    #[track_caller]
    pub fn assert_plain(&self, colour: Rgb) {
        self.assert_like(&Self::painted(self.size(), |_, _| colour), 3);
    }
}
