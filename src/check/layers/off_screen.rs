//! Placed layers that are never on screen.

use super::inspected_layer::{InspectedLayer, When};
use crate::model::{Millis, Rect};
use crate::source::{Code, Problem};

/// Where a layer and what cuts it are at one moment, as upright rectangles round them.
#[derive(Clone)]
struct Sighting {
    layer: Rect,
    panels: Vec<Rect>,
}

impl Sighting {
    fn of(inspected: &InspectedLayer, time: Millis) -> Option<Self> {
        let bounds = |inspected: &InspectedLayer| Some(inspected.outline(When::at(time))?.bounds());
        Some(Self { layer: bounds(inspected)?, panels: inspected.panels().filter_map(bounds).collect() })
    }

    /// All that each sweeps over on its way to where it is `later`. So a layer that flies past is not missed.
    fn swept_to(&self, later: &Self) -> Self {
        let panels = self.panels.iter().zip(&later.panels).map(|(panel, later)| panel.union(*later));
        Self { layer: self.layer.union(later.layer), panels: panels.collect() }
    }

    /// The part of the layer that its panels leave.
    fn uncut(&self) -> Option<Rect> {
        self.panels.iter().try_fold(self.layer, |left, panel| left.overlap(*panel))
    }
}

pub(super) fn check(inspected: &InspectedLayer) -> Option<Problem> {
    inspected.placement()?;
    let screen = inspected.inspection.screen;
    let view = inspected.inspection.view();

    let first = Sighting::of(inspected, inspected.span.start)?;
    let mut earlier = first.clone();
    let mut is_ever_uncut = false;
    let mut is_ever_under_bars = false;
    let mut moments = inspected.motion().moments(
        inspected.shown_span(),
        inspected.with_groups().count(),
        inspected.inspection.budget,
    );
    for moment in &mut moments {
        let sighting = Sighting::of(inspected, moment.seen_at)?;
        if let Some(uncut) = earlier.swept_to(&sighting).uncut() {
            if uncut.overlap(view).is_some() {
                return None;
            }
            is_ever_uncut = true;
            is_ever_under_bars |= uncut.overlap(screen).is_some();
        }
        earlier = sighting;
    }

    let cure = if is_ever_under_bars {
        "the letterbox's bars hide it; move it towards the middle".into()
    } else if is_ever_uncut || first.panels.is_empty() {
        cure_outside(inspected, side_of(first.layer, view), "the screen")
    } else {
        cure_outside(inspected, side_of(first.layer, first.panels[0]), "its panel")
    };
    let span = &inspected.span;
    let message = format!("this layer is never on screen, from {} to {} ms", span.start.0, span.end.0);
    let problem = Problem::warning(Code::OffScreen, message).at(inspected.layer.content_place.clone());
    moments.is_finished().then(|| problem.cure(cure))
}

fn cure_outside(inspected: &InspectedLayer, side: &str, outside_of: &str) -> String {
    let size = inspected.parent.size;
    let parent = if inspected.group.is_some() { "its group" } else { "the canvas" };
    let or_camera = if inspected.parent.camera.place.is_some() { ", or turn the camera to it" } else { "" };
    format!("it starts {side} {outside_of}; move it within {parent}, which is {} x {}{or_camera}", size.x, size.y)
}

fn side_of(place: Rect, view: Rect) -> &'static str {
    if place.max.x <= view.min.x {
        "left of"
    } else if place.min.x >= view.max.x {
        "right of"
    } else if place.max.y <= view.min.y {
        "above"
    } else if place.min.y >= view.max.y {
        "below"
    } else {
        "outside"
    }
}
