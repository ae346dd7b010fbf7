//! Scales that are percentages, and the findings that merely follow from a number in the wrong unit.

use super::inspected_layer::InspectedLayer;
use super::layer_tree::LayerNode;
use crate::check::slips;
use crate::format::units::{self, PERCENT_OF_FACTOR};
use crate::model::{AnimatedNumber, Content, Entry, Extremes, Layer, Shot};
use crate::source::{Code, Place, Problem, Report};
use std::ops::Range;

/// A layer that is also near its own size at some time may be enlarged this much, as a title is that flies past.
const MOST_PASSING_SCALE: f64 = 50.0;
/// Pixel art, soft art, strips and flat colours are enlarged on purpose, but hardly to more than so many times their
/// parent's size.
const MOST_OVERSIZE: f64 = 4.0;

/// The stretches of a cutscene's text in which a wrong unit changes the picture: layers, or the whole of it.
pub(super) struct MistypedLayers(Vec<Range<usize>>);

impl MistypedLayers {
    /// Reports the scales of placed layers, which their reader cannot judge.
    pub fn find(entry: &Entry, shot: &Shot, layers: &[LayerNode], report: &Report) -> Self {
        let mut mistyped = Self(Vec::new());
        for slip in slips::places(entry) {
            if shot.camera.place.as_ref().is_some_and(|camera| lies_in(slip, &camera.span())) {
                mistyped.0.push(0..usize::MAX);
            }
            mistyped.0.extend(innermost_around(slip, &shot.layers).map(|layer| layer.place.span()));
        }
        mistyped.check_scales(layers, report);
        mistyped
    }

    fn check_scales(&mut self, layers: &[LayerNode], report: &Report) {
        for LayerNode { inspected, children, .. } in layers {
            let place = &inspected.layer.content_place;
            if let Some(problem) = percentage_scale(inspected).filter(|_| !place.allowed.has(Code::Units)) {
                report.add(problem.at(place.clone()));
                self.0.push(inspected.layer.place.span());
            }
            self.check_scales(children, report);
        }
    }

    /// Whether a finding may go away once the numbers are mended.
    pub fn may_explain(&self, finding: &Problem) -> bool {
        match finding.code {
            Code::OtherShape => false,
            // These come of several layers together.
            Code::Dip | Code::Gap | Code::Jump | Code::Uncovered | Code::UnseenLayer => !self.0.is_empty(),
            _ => finding.place.as_ref().is_some_and(|place| self.0.iter().any(|span| lies_in(place, span))),
        }
    }
}

fn lies_in(place: &Place, span: &Range<usize>) -> bool {
    span.contains(&place.span().start)
}

fn innermost_around<'a>(place: &Place, layers: &'a [Layer]) -> Option<&'a Layer> {
    let first_not_before = layers.partition_point(|layer| layer.place.span().end <= place.span().start);
    let layer = layers.get(first_not_before).filter(|layer| lies_in(place, &layer.place.span()))?;
    match &layer.content {
        Content::Group(group) => innermost_around(place, &group.layers).or(Some(layer)),
        _ => Some(layer),
    }
}

/// A large scale is honest on a small picture, so it counts only if it makes the layer larger than its parent.
fn percentage_scale(inspected: &InspectedLayer) -> Option<Problem> {
    let placement = inspected.placement()?;
    let scales = [("scale", &placement.scale), ("scaleX", &placement.scale_x), ("scaleY", &placement.scale_y)];
    let share_of_parent = inspected.size().unwrap_or(inspected.parent.size) / inspected.parent.size;
    let shares = [share_of_parent.x.min(share_of_parent.y), share_of_parent.x, share_of_parent.y];

    scales.into_iter().zip(shares).find_map(|((key, scale), share)| {
        let scale = large_scale(scale)?;
        let is_made_to_be_enlarged = inspected.is_soft_or_pixel_art() || inspected.is_strip() || inspected.is_flat();
        let most_share = if is_made_to_be_enlarged { MOST_OVERSIZE } else { 1.0 };
        (scale.abs() * share > most_share).then(|| units::percentage(key, scale))
    })
}

/// The furthest that a scale goes from 0, if that is far enough for a percentage.
fn large_scale(scale: &AnimatedNumber) -> Option<f64> {
    let Extremes { least, most } = scale.extremes();
    let furthest = if most >= -least { most } else { least };
    let is_always_large = least >= PERCENT_OF_FACTOR || most <= -PERCENT_OF_FACTOR;
    (is_always_large || furthest.abs() > MOST_PASSING_SCALE).then_some(furthest)
}
