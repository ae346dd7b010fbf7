//! Cameras, keys and masks that are written and do nothing.

use super::inspected_layer::InspectedLayer;
use super::layer_tree::LayerNode;
use crate::media::Cover;
use crate::model::Parent;
use crate::source::{Code, Problem, Report};

/// Checks a parent and its layers, at any depth.
pub(super) fn check(parent: Parent, layers: &[LayerNode], report: &Report) {
    report.extend(idle_camera(parent));
    for LayerNode { inspected, children, .. } in layers {
        report.extend(late_keys(inspected));
        report.extend(opaque_mask(inspected));
        if let Some(inside) = inspected.layer.as_parent(&parent) {
            check(inside, children, report);
        }
    }
}

fn idle_camera(parent: Parent) -> Option<Problem> {
    let has_only_cover_layers =
        !parent.layers.is_empty() && parent.layers.iter().all(|layer| layer.as_cover().is_some());
    let place = parent.camera.place.clone().filter(|_| has_only_cover_layers)?;

    let cure = "it moves only placed layers; give each picture a \"place\": {}";
    Some(Problem::warning(Code::NoEffect, "this camera moves nothing").at(place).cure(cure))
}

/// Finds a layer that ends before any of its keys has changed anything.
fn late_keys(inspected: &InspectedLayer) -> Option<Problem> {
    let layer = inspected.layer;
    let mut numbers = layer.framing.numbers();
    numbers.extend([&layer.opacity, &layer.saturation]);
    let first_key = numbers.iter().filter_map(|number| number.first_key()).reduce(|one, other| one.min(other))?;

    let shown = inspected.shown_span();
    if shown.is_empty() || shown.start + first_key < shown.end {
        return None;
    }
    let message = format!("this layer lasts {} ms, and its first key is at {} ms", layer.length().0, first_key.0);
    let cure = "a key's `atMs` counts from the layer's own start";
    Some(Problem::warning(Code::NoEffect, message).at(layer.content_place.clone()).cure(cure))
}

/// On a group or a tile, even such a mask cuts at the layer's rectangle.
fn opaque_mask(inspected: &InspectedLayer) -> Option<Problem> {
    let ends_by_itself =
        !inspected.is_group() && inspected.picture().is_none_or(|picture| !picture.tile.x && !picture.tile.y);
    let mask = inspected.layer.mask().filter(|_| inspected.mask_cover == Cover::Opaque && ends_by_itself)?;

    let cure = "a layer's mask cuts by its alpha, not by black and white; export it with transparency";
    Some(Problem::warning(Code::NoEffect, "this mask is wholly opaque").at(mask.place.clone()).cure(cure))
}
