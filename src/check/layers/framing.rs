//! Mistakes in how one layer scales and stretches its picture.

use super::inspected_layer::{InspectedLayer, When};
use super::pan::{self, ROUNDING_ERROR};
use crate::model::{CoverFraming, Framing, Millis, Pose, Size};
use crate::source::{Code, Problem, Report};

/// By what share a picture's proportions may change before it counts as stretched.
const MOST_STRETCH: f64 = 0.01;
/// How many times a picture may be enlarged before it looks soft.
const MOST_ENLARGEMENT: f64 = 2.0;
/// A placed picture may be larger than that for so long, as a title is that slams in.
const FLEETING: Millis = Millis(500.0);

pub(super) fn check(inspected: &InspectedLayer, report: &Report) {
    if let Framing::Cover(cover) = &inspected.layer.framing {
        report.extend(small_scale(cover));
        report.extend(pan::cancelled(inspected, cover));
    }

    if let Some(file) = inspected.file_size.filter(|_| !inspected.is_strip()) {
        report.extend(other_shape(inspected, file));
        report.extend(enlarged(inspected, file));
    }
}

fn small_scale(cover: &CoverFraming) -> Option<Problem> {
    let least = cover.scale.extremes().least;
    if least >= 1.0 {
        return None;
    }

    // Keys overrule the poses, and a sway adds to them.
    let mut poses = [cover.from, cover.to].into_iter().zip(&cover.pose_places);
    let written = poses.find(|(pose, _)| pose.scale < 1.0 && !cover.has_keys);
    let (scale, place) = written.map_or((least, &cover.pose_places[0]), |(pose, place)| (pose.scale, place));

    let message = format!("a scale of {scale} is below 1, and acts as 1");
    let cure = "at 1 the picture just fills the screen; to show it smaller, give it a `place`";
    Some(Problem::warning(Code::SmallScale, message).at(place.clone()).cure(cure))
}

fn other_shape(inspected: &InspectedLayer, file: Size) -> Option<Problem> {
    let logical = inspected.layer.size(file);
    let stretch = (logical.x / logical.y) / (file.x / file.y);
    let is_stretched = (stretch - 1.0).abs() > MOST_STRETCH;
    if !is_stretched {
        return None;
    }

    let message = format!(
        "the picture is {} x {}, and is stretched to the shape of {} x {}",
        file.x, file.y, logical.x, logical.y
    );
    let if_meant = if inspected.placement().is_some() { "; to stretch it on purpose, use `scaleX`" } else { "" };
    let cure = format!("remove `width` and `height`, or give them the file's shape{if_meant}");
    Some(Problem::warning(Code::OtherShape, message).at(inspected.layer.content_place.clone()).cure(cure))
}

fn enlarged(inspected: &InspectedLayer, file: Size) -> Option<Problem> {
    if inspected.is_soft_or_pixel_art() {
        return None;
    }

    let screen = inspected.inspection.screen.size();
    let times = match &inspected.layer.framing {
        Framing::Cover(cover) if inspected.group.is_none() => {
            let closest = Pose { scale: cover.scale.extremes().most, ..Pose::default() };
            file.scale_to_cover(closest.shown_size(inspected.layer.size(file), screen))
        }
        _ => lasting_enlargement(inspected, file),
    };
    if !looks_soft(times) || inspected.is_flat() {
        return None;
    }

    let message =
        format!("this art is enlarged {times:.1} times on a {} x {} screen, and will look soft", screen.x, screen.y);
    let enough = (file * times / MOST_ENLARGEMENT - ROUNDING_ERROR).map(f64::ceil);
    let and_size = if inspected.placement().is_some() { " and keep its size with `width` and `height`" } else { "" };
    let cure = format!("export it at {} x {} or more{and_size}, or zoom in less", enough.x, enough.y);
    Some(Problem::warning(Code::Enlarged, message).at(inspected.layer.content_place.clone()).cure(cure))
}

fn looks_soft(enlargement: f64) -> bool {
    enlargement > MOST_ENLARGEMENT + ROUNDING_ERROR
}

/// The most that a picture is enlarged while it is in view, or 1 if it looks soft only fleetingly.
fn lasting_enlargement(inspected: &InspectedLayer, file: Size) -> f64 {
    let size = inspected.layer.size(file);
    let mut motion = inspected.motion();
    if inspected.placement().is_none() {
        motion.add(inspected.layer.framing.numbers(), inspected.span.start);
    }

    let mut most: f64 = 1.0;
    let soft_time = inspected.moments(motion).time_when(|time| {
        let when = When::at(time);
        let shown = inspected.outline(when).and_then(|outline| outline.bounds().overlap(inspected.inspection.view()));
        let times = shown.map_or(1.0, |_| file.scale_to_cover(size * inspected.onto_screen(size, when).scale()));
        most = most.max(times);
        looks_soft(times)
    });

    let is_lasting = soft_time.spans().any(|span| span == inspected.span || span.end - span.start > FLEETING);
    if is_lasting { most } else { 1.0 }
}
