//! The camera of a scene's stage. Where it looks is a function of the time.

use super::Figure;
use crate::model::{CameraMove, CameraTarget, Easing, Millis, Point};
use serde::{Deserialize, Serialize};

/// A framing this much lighter than another is forgotten, so that moves which interrupt each other do not pile up.
const LEAST_WEIGHT: f64 = 1e-3;

/// One way to look at the stage, and its share in the view.
///
/// The view is left as a mix of these, since what each shows depends on an actor's height, which only the art tells.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct WeightedFraming {
    /// The point in the middle, or the feet of the actor who is in the middle. It is in stage pixels.
    pub point: Point,
    /// That actor's index in the cast.
    pub actor: Option<usize>,
    pub zoom: f64,
    pub weight: f64,
}

/// The camera's latest move. Times are on the scene's own clock.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StageCamera {
    /// The view as the move began.
    from: Vec<WeightedFraming>,
    target: CameraTarget,
    zoom: f64,
    since: Millis,
    until: Millis,
    /// Whether the move was cut short, so that the view stays at `from`.
    is_stopped: bool,
}

impl StageCamera {
    /// A camera that shows the whole stage.
    pub(super) fn new(stage_center: Point) -> Self {
        Self {
            from: Vec::new(),
            target: CameraTarget::Point(stage_center),
            zoom: 1.0,
            since: Millis::ZERO,
            until: Millis::ZERO,
            is_stopped: false,
        }
    }

    /// The actors whom the view depends on.
    pub(super) fn actors(&self) -> impl Iterator<Item = usize> {
        let followed = if let CameraTarget::Actor(actor) = self.target { Some(actor) } else { None };
        self.from.iter().filter_map(|framing| framing.actor).chain(followed)
    }

    /// When the move ends. The camera may go on following an actor after that.
    pub fn still_from(&self) -> Millis {
        self.until
    }

    /// What the view is a mix of. The weights add up to 1.
    pub fn framings(&self, figures: &[Figure], time: Millis) -> Vec<WeightedFraming> {
        if self.is_stopped {
            return self.from.clone();
        }

        let progress = self.progress(time);
        let mut framings = self.from.clone();
        for framing in &mut framings {
            framing.weight *= 1.0 - progress;
        }
        framings.push(self.last_framing(figures, time, progress));
        normalised(framings)
    }

    fn progress(&self, time: Millis) -> f64 {
        if self.until.is_due(time) {
            return 1.0;
        }
        Easing::GLIDE.apply((time - self.since).share_of(self.until - self.since))
    }

    fn last_framing(&self, figures: &[Figure], time: Millis, weight: f64) -> WeightedFraming {
        let zoom = self.zoom;
        match self.target {
            CameraTarget::Point(point) => WeightedFraming { point, actor: None, zoom, weight },
            CameraTarget::Actor(actor) => {
                let figure = &figures[figures.partition_point(|figure| figure.actor < actor)];
                WeightedFraming { point: figure.position(time), actor: Some(actor), zoom, weight }
            }
        }
    }

    pub(super) fn start_move(&mut self, camera_move: &CameraMove, figures: &[Figure], now: Millis) {
        *self = Self {
            from: self.lasting_framings(figures, now),
            target: camera_move.target.unwrap_or(self.target),
            zoom: camera_move.zoom.unwrap_or(self.zoom),
            since: now,
            until: now + camera_move.length,
            is_stopped: false,
        };
    }

    /// Keeps the view that has been reached by `now`. A cut is over as it begins, and cannot be stopped.
    pub(super) fn stop(&mut self, figures: &[Figure], now: Millis) {
        if self.until.is_due(now) {
            return;
        }
        self.from = self.lasting_framings(figures, now);
        self.until = now;
        self.is_stopped = true;
    }

    fn lasting_framings(&self, figures: &[Figure], now: Millis) -> Vec<WeightedFraming> {
        let mut framings = self.framings(figures, now);
        let heaviest = framings.iter().map(|framing| framing.weight).fold(0.0, f64::max);
        framings.retain(|framing| framing.weight >= LEAST_WEIGHT * heaviest);
        normalised(framings)
    }
}

fn normalised(mut framings: Vec<WeightedFraming>) -> Vec<WeightedFraming> {
    let total: f64 = framings.iter().map(|framing| framing.weight).sum();
    for framing in &mut framings {
        framing.weight /= total;
    }
    framings
}
