//! Weather and other drifting specks, each a function of a few random numbers and the time.

use super::{Colour, Millis, Point, Size, Transform, xy};
use crate::source::Asset;
use std::f64::consts::TAU;

/// A field of particles.
#[derive(Clone)]
pub(crate) struct Particles {
    pub preset: Preset,
    /// What each particle shows in place of the preset's own speck.
    pub picture: Option<Asset>,
    pub count: usize,
    /// How many times faster than the preset's they move.
    pub speed: f64,
    /// How many times larger than the preset's, or than the picture, they are.
    pub size: f64,
    /// How far their way is turned from the preset's, in degrees clockwise.
    pub angle: f64,
    /// How many of the canvas's units stand for one of the preset's.
    pub unit: f64,
    /// A number that no other field of the cutscene has, so that two alike do not coincide.
    pub serial: u64,
}

/// A kind of particle. Lengths are for the nearest ones, on a canvas that is 1080 high.
#[derive(Clone, Copy)]
pub(crate) struct Preset {
    pub name: &'static str,
    pub count: usize,
    colour: Colour,
    size: Size,
    /// The way that they go in a second.
    velocity: Point,
    /// How far they stray from that way.
    wander: f64,
    /// How much of their brightness comes and goes.
    twinkle: f64,
}

impl Preset {
    pub const NAMES: [(&str, Self); 4] =
        [Self::SNOW.named(), Self::RAIN.named(), Self::DUST.named(), Self::EMBERS.named()];

    const SNOW: Self = Self {
        name: "snow",
        count: 360,
        colour: Colour::hex(0xfffffff0),
        size: xy(21.0, 21.0),
        velocity: xy(0.0, 150.0),
        wander: 34.0,
        twinkle: 0.0,
    };
    const RAIN: Self = Self {
        name: "rain",
        count: 420,
        colour: Colour::hex(0xd2e1f5a0),
        size: xy(4.5, 105.0),
        velocity: xy(0.0, 2300.0),
        wander: 0.0,
        twinkle: 0.0,
    };
    const DUST: Self = Self {
        name: "dust",
        count: 150,
        colour: Colour::hex(0xfff0d2c0),
        size: xy(18.0, 18.0),
        velocity: xy(16.0, 5.0),
        wander: 30.0,
        twinkle: 0.8,
    };
    const EMBERS: Self = Self {
        name: "embers",
        count: 130,
        colour: Colour::hex(0xffa030ff),
        size: xy(18.0, 26.0),
        velocity: xy(0.0, -190.0),
        wander: 46.0,
        twinkle: 0.7,
    };

    const fn named(self) -> (&'static str, Self) {
        (self.name, self)
    }
}

/// One particle at one moment.
pub(crate) struct Particle {
    /// Where its centre is in a field that repeats without end.
    pub center: Point,
    pub size: Size,
    /// Degrees, clockwise.
    pub rotation: f64,
    pub colour: Colour,
}

impl Particles {
    /// Makes a particle from the next few of `random`'s numbers, which run from 0 to 1.
    /// `picture` is the size of the picture that it shows, if it shows one.
    pub fn particle(
        &self,
        random: &mut impl FnMut() -> f64,
        time: Millis,
        field: Size,
        picture: Option<Size>,
    ) -> Particle {
        let preset = &self.preset;
        let start = xy(random(), random()) * field;
        // Most are far away, and so smaller, slower and fainter.
        let nearness = 0.35 + 0.65 * random().powi(2);
        let seconds = time / Millis(1000.0) * self.speed;
        // Each wave has a pace and a phase of its own, so that no two particles keep step.
        let mut cycles = |usual_pace: f64| seconds * usual_pace * (0.5 + random()) + random();

        let stray = xy((TAU * cycles(0.22)).sin(), 0.4 * (TAU * cycles(0.17)).sin()) * preset.wander;
        let way = (preset.velocity * seconds + stray) * nearness * self.unit;
        let dimming = preset.twinkle * (0.5 + 0.5 * (TAU * cycles(0.35)).sin());
        // A picture of a leaf tumbles, and one of a drop does not.
        let tumbles = picture.is_some() && preset.wander > 0.0;
        let tumble = if tumbles { 360.0 * cycles(0.12) } else { 0.0 };

        let colour = if picture.is_some() { Colour::WHITE } else { preset.colour.faded(0.4 + 0.6 * nearness) };
        Particle {
            center: start + Transform::turning(self.angle).point(way),
            size: self.largest_size(picture) * nearness,
            rotation: self.angle + tumble,
            colour: colour.faded(1.0 - dimming),
        }
    }

    /// The size of the nearest particles. The furthest are about a third of it.
    pub fn largest_size(&self, picture: Option<Size>) -> Size {
        picture.unwrap_or(self.preset.size * self.unit) * self.size
    }
}
