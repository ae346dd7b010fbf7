//! The numbers that each key of the JSON formats may hold. A reader and its schema both take them from here.

use crate::model::Sound;
use crate::source::limits;
use std::ops::RangeInclusive;

pub(super) type Range = RangeInclusive<f64>;

/// `Millis::checked` holds a time to this, in words of its own.
pub(super) const MILLIS: Range = 0.0..=limits::TIME_MS;
pub(super) const SECONDS: Range = 0.0..=limits::TIME_MS / 1000.0;
pub(super) const TRANSITION_SECONDS: Range = 0.0..=limits::TRANSITION_SECONDS;
pub(super) const VOLUME: Range = Sound::VOLUME;
pub(super) const DUCK: Range = Sound::DUCK;
pub(super) const EFFECT_STRENGTH: Range = 0.0..=10.0;

pub(super) const LAYER_SIDE: Range = 0.0..=1e6;
/// A pose's centre, and the scale of any layer.
pub(super) const POSE: Range = -1e6..=1e6;
pub(super) const CANVAS_SIDE: Range = 1.0..=1e6;
pub(super) const LETTERBOX: Range = 0.1..=10.0;
/// Where a layer or a camera is.
pub(super) const COORDINATE: Range = -1e7..=1e7;
pub(super) const ANCHOR: Range = -1000.0..=1000.0;
pub(super) const ZOOM: Range = 0.001..=1000.0;
pub(super) const DEGREES: Range = -1e7..=1e7;
pub(super) const PARALLAX: Range = -100.0..=100.0;
/// An opacity is kept within 0 and 1 only after its keys and its sway.
pub(super) const OPACITY: Range = -1000.0..=1000.0;
pub(super) const SATURATION: Range = 0.0..=10.0;
pub(super) const SOFTNESS: Range = 0.0..=10.0;
pub(super) const SWAY: Range = -1e6..=1e6;
pub(super) const PERIOD: Range = 1.0..=limits::TIME_MS;
/// The times of a Bézier's handles, and how far they may reach along the way.
pub(super) const HANDLE_TIME: Range = 0.0..=1.0;
pub(super) const HANDLE_WAY: Range = -100.0..=100.0;
pub(super) const LAYER_TEXT_SIZE: Range = 0.01..=1e6;
pub(super) const LAYER_OUTLINE: Range = 0.0..=1e6;
pub(super) const PARTICLE_COUNT: Range = 0.0..=limits::PARTICLES_IN_A_LAYER as f64;
/// The speed and the size of particles, as multiples of their preset's.
pub(super) const PARTICLE_FACTOR: Range = 0.0..=1000.0;

pub(super) const TEXT_SIZE: Range = 8.0..=96.0;
pub(super) const OUTLINE: Range = 0.0..=20.0;
/// In letters a second.
pub(super) const TYPE_SPEED: Range = 0.0..=10_000.0;
/// What a `<speed>` tag, or several inside each other, may multiply the rate of typing by.
pub(super) const SPEED_TAG: Range = 0.01..=100.0;
pub(super) const BOX_WIDTH: Range = 0.2..=1.0;
/// Up to 1 these two are shares of the screen's height, and above that pixels.
pub(super) const BOX_HEIGHT: Range = 0.05..=720.0;
pub(super) const CHOICE_Y: Range = 0.0..=720.0;
pub(super) const SLICE: Range = 0.0..=1000.0;
pub(super) const DIM: Range = 0.0..=1.0;
pub(super) const CORNER_RADIUS: Range = 0.0..=100.0;

pub(super) const STAGE_SIDE: Range = 1.0..=1e6;
pub(super) const STAGE_COORDINATE: Range = -1e6..=1e6;
/// Below 1 the view would show past the stage's edges.
pub(super) const STAGE_ZOOM: Range = 1.0..=limits::STAGE_ZOOM;
pub(super) const FACING: Range = -1e6..=1e6;
pub(super) const ACTOR_SPEED: Range = 0.001..=1e6;
pub(super) const ACTOR_SCALE: Range = 0.001..=1000.0;
/// A fraction is dropped.
pub(super) const FRAME_COUNT: Range = 1.0..=4096.0;
pub(super) const FRAMES_A_SECOND: Range = 0.05..=1000.0;
/// The speed of one move or turn in an action graph.
pub(super) const ACTION_SPEED: Range = 0.001..=f64::INFINITY;

/// Where a portrait stands, from the left. A fraction is rounded.
pub(super) const SLOT_POSITION: Range = 1.0..=5.0;
pub(super) const WEIGHT: Range = 0.0..=1e12;
