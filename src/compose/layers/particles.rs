//! A field of particles at one moment, as items of the draw list.

use super::pictures::ShownPicture;
use crate::compose::{Item, LayerItem, Mixing, Source};
use crate::model::{Axes, Millis, Particle, Particles, Point, Rect, Size, Transform, UvRect, xy};
use crate::playback::Dice;

/// The field repeats, so that no camera finds its edge: as often as keeps it within so many particles on the screen.
const MOST_SHOWN: f64 = 40_000.0;
/// A speck is drawn at least this many pixels wide, and fainter to match, or it would flicker as it moves.
const THINNEST_SPECK: f64 = 2.5;

pub(super) struct Field<'a> {
    pub particles: &'a Particles,
    pub picture: Option<ShownPicture>,
    pub size: Size,
    /// From the field's units to the screen.
    pub to_screen: Transform,
    pub clip: Rect,
    pub time: Millis,
    pub seed: u64,
}

impl Field<'_> {
    pub fn items(&self, mixing: &Mixing) -> Vec<Item> {
        let Some(from_screen) = self.to_screen.inverse() else { return Vec::new() };
        let picture_size = self.picture.as_ref().map(|picture| picture.size);
        let reach = self.particles.largest_size(picture_size).length() / 2.0;
        let seen = from_screen.bounds(self.clip.grown(THINNEST_SPECK)).grown(reach);
        let most_repeats = (MOST_SHOWN / self.particles.count.max(1) as f64).sqrt();
        let seen = Rect::around(seen.center(), seen.size().min(self.size * most_repeats));

        let mut dice = Dice(self.seed).fork(self.particles.serial);
        let mut items = Vec::new();
        for _ in 0..self.particles.count {
            let particle = self.particles.particle(&mut || dice.next_fraction(), self.time, self.size, picture_size);
            items.extend(self.repeats_in(seen, particle.center).map(|center| self.item(&particle, center, mixing)));
        }
        items
    }

    /// The places within `seen` that a point of the field repeats at.
    fn repeats_in(&self, seen: Rect, point: Point) -> impl Iterator<Item = Point> {
        let first = point + ((seen.min - point) / self.size).map(f64::ceil) * self.size;
        let counts = ((seen.max - first) / self.size).map(f64::ceil);
        let row = move |row| (0..counts.x as u32).map(move |column| first + Point::from([column, row]) * self.size);
        (0..counts.y as u32).flat_map(row)
    }

    fn item(&self, particle: &Particle, center: Point, mixing: &Mixing) -> Item {
        let to_screen = Transform::turning(particle.rotation).then(Transform::moving(center)).then(self.to_screen);
        let mut mixing = mixing.clone();
        let mut size = particle.size;

        let source = if let Some(picture) = &self.picture {
            mixing.tint = mixing.tint.tinted(particle.colour);
            Source::Picture { key: picture.key.clone(), part: UvRect::WHOLE, is_smooth: true }
        } else {
            size = size.max(xy(THINNEST_SPECK, THINNEST_SPECK) / to_screen.scale());
            let thinning = particle.size / size;
            Source::Speck(particle.colour.faded((thinning.x * thinning.y).sqrt()))
        };

        let transform = Transform::onto(Rect::around(xy(0.0, 0.0), size)).then(to_screen);
        Item::from(LayerItem { source, transform, endless: Axes::NEITHER, clip: self.clip, mixing })
    }
}
