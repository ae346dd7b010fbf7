//! Mistakes in how layers cover each other over time: a layer that is never seen, and black that shows through.

use super::pictures::InspectedLayer;
use crate::media::Cover;
use crate::model::{Entry, Layer, Millis, Shot};
use crate::source::{Code, Problem, Report};
use std::ops::Range;

/// Checks the layer at `index` among `layers`, which are listed from the bottom up.
pub(super) fn check_layer(shot: &Shot, layers: &[InspectedLayer], index: usize, report: &Report) {
    let inspected = &layers[index];
    let above = &layers[index + 1..];
    report.extend(never_seen(shot, inspected, above));

    let dip = dip_as_both_fade(inspected.layer, layers).or_else(|| dip_at_early_end(inspected, above, layers));
    report.extend(dip);
}

/// Reports each stretch of a shot that has no layer at all.
pub(super) fn check_gaps(entry: &Entry, shot: &Shot, report: &Report) {
    let layer_spans = shot.layers.iter().map(|layer| layer.start..layer.end);
    for gap in uncovered(shot.opening.darken..shot.layers_end, layer_spans) {
        let neighbour = shot.layers.iter().find(|layer| layer.start == gap.end || layer.end == gap.start);
        let place = neighbour.map_or(&entry.place, |layer| &layer.picture.place);

        let message = format!("from {} to {} ms there is no layer, so the screen is black", gap.start.0, gap.end.0);
        let cure = "start a layer earlier, or end one later";
        report.add(Problem::warning(Code::Gap, message).at(place.clone()).cure(cure));
    }
}

fn never_seen(shot: &Shot, inspected: &InspectedLayer, above: &[InspectedLayer]) -> Option<Problem> {
    let layer = inspected.layer;
    let stays_to_the_end = layer.end == shot.layers_end;
    // At least the layer's last millisecond is looked at, even if the world is fading out until then.
    let shown_from = layer.start.max(shot.opening.darken).min(layer.end - Millis(1.0));

    let cure = if inspected.cover == Cover::Clear {
        "its picture is wholly transparent; export it again"
    } else if layer.end <= shot.opening.darken && !stays_to_the_end {
        "it ends while the world is still fading out; end it later"
    } else if is_opaque_throughout(shown_from..layer.end, above) {
        "opaque layers lie over it all its time; move it later in the list, or remove it"
    } else {
        return None;
    };
    Some(Problem::warning(Code::UnseenLayer, "this layer is never seen").at(layer.picture.place.clone()).cure(cure))
}

/// Finds a layer that fades in while `leaving` fades out. Two half-faded layers let a quarter of the black through.
fn dip_as_both_fade(leaving: &Layer, layers: &[InspectedLayer]) -> Option<Problem> {
    let fades_out = leaving.fade_out > Millis::ZERO;
    if !fades_out {
        return None;
    }

    let fade_out_start = leaving.end - leaving.fade_out;
    let mut later_layers = layers.iter().map(|other| other.layer).filter(|other| other.start > leaving.start);
    let coming = later_layers.find(|coming| {
        let both_fade = coming.start.max(fade_out_start)..leaving.end.min(fade_in_end(coming));
        !is_opaque_throughout(both_fade, layers)
    })?;

    let message = format!("the cross-fade with `{}` dips towards black", coming.picture.written);
    let cure = "keep the lower layer opaque: take away its fade, and let only the upper one fade";
    Some(Problem::warning(Code::Dip, message).at(leaving.picture.place.clone()).cure(cure))
}

/// Finds a layer above that is still fading in when this one is gone, so that the picture jumps towards black.
fn dip_at_early_end(inspected: &InspectedLayer, above: &[InspectedLayer], all: &[InspectedLayer]) -> Option<Problem> {
    if inspected.cover != Cover::Opaque {
        return None;
    }

    let leaving = inspected.layer;
    let coming = opaque_layers(above).find(|coming| {
        let is_cross_fade = leaving.start < coming.start && coming.start < leaving.end;
        let rest_of_fade = leaving.end..coming.end.min(fade_in_end(coming));
        is_cross_fade && !is_opaque_throughout(rest_of_fade, all)
    })?;

    let message =
        format!("the cross-fade with `{}` dips towards black, as this layer ends first", coming.picture.written);
    let cure = format!("keep the lower layer opaque until {} ms", fade_in_end(coming).0);
    Some(Problem::warning(Code::Dip, message).at(leaving.picture.place.clone()).cure(cure))
}

fn fade_in_end(layer: &Layer) -> Millis {
    layer.start + layer.fade_in
}

/// The layers whose pictures have no transparent part.
fn opaque_layers<'a>(layers: &[InspectedLayer<'a>]) -> impl Iterator<Item = &'a Layer> {
    layers.iter().filter(|inspected| inspected.cover == Cover::Opaque).map(|inspected| inspected.layer)
}

/// Whether at every moment of `span` one of `layers` hides all that is under it.
fn is_opaque_throughout(span: Range<Millis>, layers: &[InspectedLayer]) -> bool {
    let between_fades = opaque_layers(layers).map(|layer| fade_in_end(layer)..layer.end - layer.fade_out);
    uncovered(span, between_fades).is_empty()
}

/// The parts of `span` that lie in none of `covers`.
fn uncovered(span: Range<Millis>, covers: impl Iterator<Item = Range<Millis>>) -> Vec<Range<Millis>> {
    if span.is_empty() {
        return Vec::new();
    }

    let overlaps_span = |cover: &Range<Millis>| !cover.is_empty() && cover.start < span.end && cover.end > span.start;
    let mut covers: Vec<_> = covers.filter(overlaps_span).collect();
    covers.sort_by(|one, other| one.start.0.total_cmp(&other.start.0));

    let mut gaps = Vec::new();
    let mut covered_until = span.start;
    for cover in covers {
        if cover.start > covered_until {
            gaps.push(covered_until..cover.start);
        }
        covered_until = covered_until.max(cover.end);
    }
    if span.end > covered_until {
        gaps.push(covered_until..span.end);
    }
    gaps
}
