//! A cover layer's pan that does not move the view, because the view may not leave the picture.

use super::inspected_layer::{InspectedLayer, When};
use super::motion::Motion;
use crate::model::{CoverFraming, Extremes, Millis, Point, Pose, Size};
use crate::source::{Code, Problem};

/// A difference this small is put down to the rounding of floating-point numbers.
pub(super) const ROUNDING_ERROR: f64 = 1e-6;

/// One of the two directions in which a layer can pan.
#[derive(Clone, Copy)]
enum PanAxis {
    Horizontal,
    Vertical,
}

impl PanAxis {
    const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    fn name(self) -> &'static str {
        match self {
            Self::Horizontal => "horizontal",
            Self::Vertical => "vertical",
        }
    }

    fn of(self, point: Point) -> f64 {
        match self {
            Self::Horizontal => point.x,
            Self::Vertical => point.y,
        }
    }

    /// How far the pose's centre is asked to go along this axis.
    fn centres(self, cover: &CoverFraming) -> Extremes {
        match self {
            Self::Horizontal => cover.center_x.extremes(),
            Self::Vertical => cover.center_y.extremes(),
        }
    }
}

pub(super) fn cancelled(inspected: &InspectedLayer, cover: &CoverFraming) -> Option<Problem> {
    let picture = inspected.size()?;
    let frame = inspected.frame(When::at(inspected.span.start)).rect.size();
    let view_centre = |time| cover.pose(inspected.age(time)).visible_part(picture, frame).0.center();

    // Keys that lie past the layer's end make no pan.
    let is_panned = |axis: &PanAxis| {
        let centres = axis.centres(cover);
        centres.least < centres.most && !is_still(inspected, |time| axis.of(cover.pose(inspected.age(time)).center))
    };
    let is_cancelled = |axis: &PanAxis| is_still(inspected, |time| axis.of(view_centre(time)));
    let panned: Vec<_> = PanAxis::BOTH.into_iter().filter(is_panned).collect();
    let cancelled = panned.iter().copied().find(is_cancelled)?;

    let message = if panned.iter().all(is_cancelled) {
        "this pan has no effect".into()
    } else {
        format!("the {} part of this pan has no effect", cancelled.name())
    };

    let least_scale = least_scale_for_pan(cover, &panned, picture, frame);
    let cure = if least_scale.is_finite() {
        let rounded_up = (least_scale * 100.0 - ROUNDING_ERROR).ceil() / 100.0;
        format!("the view may not leave the picture; use a scale of {rounded_up:.2} or more")
    } else {
        "the view may not leave the picture; keep the centre well between 0 and 1".into()
    };
    Some(Problem::warning(Code::CancelledPan, message).at(cover.pose_places[0].clone()).cure(cure))
}

/// Whether something that follows from a layer's pose stays as it is for all the layer's time.
fn is_still(inspected: &InspectedLayer, value_at: impl Fn(Millis) -> f64) -> bool {
    let start = inspected.span.start;
    let mut motion = Motion::default();
    motion.add(inspected.layer.framing.numbers(), start);

    let mut moments = inspected.moments(motion);
    moments.all(|moment| (value_at(moment.seen_at) - value_at(start)).abs() < ROUNDING_ERROR) && moments.is_finished()
}

/// The least scale at which the view fits around all the centres of a pan. It is infinite for a centre on an edge.
fn least_scale_for_pan(cover: &CoverFraming, axes: &[PanAxis], picture: Size, frame: Size) -> f64 {
    let unscaled_view = Pose::default().visible_part(picture, frame).0.size();

    let mut least: f64 = 1.0;
    for axis in axes {
        let centres = axis.centres(cover);
        let to_nearest_edge = centres.least.min(1.0 - centres.most);
        let room = (2.0 * to_nearest_edge).max(0.0);
        least = least.max(axis.of(unscaled_view) / room);
    }
    least
}
