//! Mistakes in how one layer scales, pans and stretches its picture.

use crate::model::{CoverFraming, Layer, Point, Pose, Size};
use crate::source::{Code, Problem, Report};

/// A difference this small is put down to the rounding of floating-point numbers.
const ROUNDING_ERROR: f64 = 1e-6;
/// At how many moments of a pan the view is compared with the one that it began with.
const PAN_SAMPLES: u32 = 16;
/// By what share a picture's proportions may change before it counts as stretched.
const MOST_STRETCH: f64 = 0.01;
/// How many times a picture may be enlarged before it looks soft.
const MOST_ENLARGEMENT: f64 = 2.0;

pub(super) struct CoverLayer<'a> {
    pub layer: &'a Layer,
    pub cover: &'a CoverFraming,
}

/// `file_size` is unknown for a picture that cannot be read.
pub(super) fn check(layer: &CoverLayer, file_size: Option<Size>, screen: Size, report: &Report) {
    report.extend(small_scale(layer));
    if let Some(picture) = logical_size(layer, file_size) {
        report.extend(cancelled_pan(layer, picture, screen));
    }
    if let Some(file_size) = file_size {
        report.extend(other_shape(layer, file_size));
        report.extend(enlarged(layer, file_size, screen));
    }
}

/// Without the file, the size is known only if the layer states both its width and its height.
fn logical_size(layer: &CoverLayer, file_size: Option<Size>) -> Option<Size> {
    let is_stated = layer.layer.stated_size.x > 0.0 && layer.layer.stated_size.y > 0.0;
    match file_size {
        Some(file_size) => Some(layer.layer.size(file_size)),
        None => is_stated.then_some(layer.layer.stated_size),
    }
}

fn small_scale(layer: &CoverLayer) -> Option<Problem> {
    let mut poses = [layer.cover.from, layer.cover.to].into_iter().zip(&layer.cover.pose_places);
    let (pose, place) = poses.find(|(pose, _)| pose.scale < 1.0)?;

    let message = format!("a scale of {} is below 1, and acts as 1", pose.scale);
    let cure = "at 1 the picture just fills the screen; to show it smaller, give it a clear margin";
    Some(Problem::warning(Code::SmallScale, message).at(place.clone()).cure(cure))
}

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
}

/// Finds a pan that does not move the view, because the view may not leave the picture.
fn cancelled_pan(layer: &CoverLayer, picture: Size, screen: Size) -> Option<Problem> {
    let is_panned = |axis: &PanAxis| axis.of(layer.cover.from.center) != axis.of(layer.cover.to.center);
    let is_cancelled = |axis: &PanAxis| is_view_still(layer, *axis, picture, screen);
    let panned: Vec<_> = PanAxis::BOTH.into_iter().filter(is_panned).collect();
    let cancelled = panned.iter().copied().find(is_cancelled)?;

    let message = if panned.iter().all(is_cancelled) {
        "this pan has no effect".into()
    } else {
        format!("the {} part of this pan has no effect", cancelled.name())
    };

    let least_scale = least_scale_for_pan(layer, &panned, picture, screen);
    let cure = if least_scale.is_finite() {
        let rounded_up = (least_scale * 100.0 - ROUNDING_ERROR).ceil() / 100.0;
        format!("the view may not leave the picture; use a scale of {rounded_up:.2} or more")
    } else {
        "the view may not leave the picture; keep the centre well between 0 and 1".into()
    };
    Some(Problem::warning(Code::CancelledPan, message).at(layer.cover.pose_places[0].clone()).cure(cure))
}

/// Whether the centre of the view keeps its place along an axis for all the layer's time.
fn is_view_still(layer: &CoverLayer, axis: PanAxis, picture: Size, screen: Size) -> bool {
    let centre_at = |share: f64| {
        let pose = layer.cover.from.towards(layer.cover.to, share);
        axis.of(pose.visible_part(picture, screen).0.center())
    };
    let start = centre_at(0.0);
    let mut shares = (1..=PAN_SAMPLES).map(|sample| f64::from(sample) / f64::from(PAN_SAMPLES));
    shares.all(|share| (centre_at(share) - start).abs() < ROUNDING_ERROR)
}

/// The least scale at which the view fits around both centres of a pan. It is infinite for a centre on an edge.
fn least_scale_for_pan(layer: &CoverLayer, axes: &[PanAxis], picture: Size, screen: Size) -> f64 {
    let unscaled_view = Pose::default().visible_part(picture, screen).0.size();

    let mut least: f64 = 1.0;
    for axis in axes {
        for pose in [layer.cover.from, layer.cover.to] {
            let centre = axis.of(pose.center);
            let to_nearest_edge = centre.min(1.0 - centre);
            let room = (2.0 * to_nearest_edge).max(0.0);
            least = least.max(axis.of(unscaled_view) / room);
        }
    }
    least
}

fn other_shape(layer: &CoverLayer, file: Size) -> Option<Problem> {
    let logical = layer.layer.size(file);
    let stretch = (logical.x / logical.y) / (file.x / file.y);
    let is_stretched = (stretch - 1.0).abs() > MOST_STRETCH;
    if !is_stretched {
        return None;
    }

    let message = format!(
        "the picture is {} x {}, and is stretched to the shape of {} x {}",
        file.x, file.y, logical.x, logical.y
    );
    let cure = "remove `width` and `height`, or give them the file's shape";
    Some(Problem::warning(Code::OtherShape, message).at(layer.layer.content_place.clone()).cure(cure))
}

fn enlarged(layer: &CoverLayer, file: Size, screen: Size) -> Option<Problem> {
    let logical = layer.layer.size(file);
    let largest_shown = layer.cover.from.shown_size(logical, screen).max(layer.cover.to.shown_size(logical, screen));
    let times = file.scale_to_cover(largest_shown);
    let looks_soft = times > MOST_ENLARGEMENT + ROUNDING_ERROR;
    if !looks_soft {
        return None;
    }

    let message =
        format!("this art is enlarged {times:.1} times on a {} x {} screen, and will look soft", screen.x, screen.y);
    let enough = (file * times / MOST_ENLARGEMENT).map(f64::ceil);
    let cure = format!("export it at {} x {} or more, or zoom in less", enough.x, enough.y);
    Some(Problem::warning(Code::Enlarged, message).at(layer.layer.content_place.clone()).cure(cure))
}
