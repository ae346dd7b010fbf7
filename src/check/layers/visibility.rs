//! Mistakes in how layers cover each other over time: a layer that is never seen, and black that shows through.

use super::cover::{CoveredTime, sort_key};
use super::fade_ins::FadeIns;
use super::pictures::InspectedLayer;
use crate::media::Cover;
use crate::model::{Entry, Layer, Millis, Shot};
use crate::source::{Code, Problem, Report};
use std::collections::HashMap;
use std::ops::Range;

/// Checks `layers`, which are listed from the bottom up.
pub(super) fn check_layers(shot: &Shot, layers: &[InspectedLayer], report: &Report) {
    let opaque_time = CoveredTime::of(layers.iter().filter_map(opaque_span));
    let mut fade_ins_over_black = FadeIns::empty(layers);
    for (index, InspectedLayer { layer, .. }) in layers.iter().enumerate() {
        if !opaque_time.covers(layer.start..fade_in_end(layer)) {
            fade_ins_over_black.add(index, fade_in_end(layer));
        }
    }
    let dips = DipFinder { layers, opaque_time };

    // From the top down, so that what lies above a layer has been gathered when its turn comes.
    let mut opaque_time_above = CoveredTime::default();
    let mut opaque_fade_ins_above = FadeIns::empty(layers);
    for (index, inspected) in layers.iter().enumerate().rev() {
        let layer = inspected.layer;
        report.extend(never_seen(shot, inspected, &opaque_time_above));

        let dip = dips.as_both_fade(layer, &fade_ins_over_black);
        report.extend(dip.or_else(|| dips.at_early_end(inspected, &opaque_fade_ins_above)));

        if let Some(span) = opaque_span(inspected) {
            opaque_time_above.add(span);
            opaque_fade_ins_above.add(index, layer.end.min(fade_in_end(layer)));
        }
    }
}

/// Reports each stretch of a shot that has no layer at all.
pub(super) fn check_gaps(entry: &Entry, shot: &Shot, report: &Report) {
    let mut lowest_by_edge = HashMap::new();
    for (index, layer) in shot.layers.iter().enumerate() {
        lowest_by_edge.entry(sort_key(layer.start)).or_insert(index);
        lowest_by_edge.entry(sort_key(layer.end)).or_insert(index);
    }

    let time_with_layers = CoveredTime::of(shot.layers.iter().map(|layer| layer.start..layer.end));
    for gap in time_with_layers.gaps_in(shot.opening.darken..shot.layers_end) {
        let neighbours = [gap.start, gap.end].into_iter().filter_map(|edge| lowest_by_edge.get(&sort_key(edge)));
        let place = neighbours.min().map_or(&entry.place, |index| &shot.layers[*index].content_place);

        let message = format!("from {} to {} ms there is no layer, so the screen is black", gap.start.0, gap.end.0);
        let cure = "start a layer earlier, or end one later";
        report.add(Problem::warning(Code::Gap, message).at(place.clone()).cure(cure));
    }
}

fn never_seen(shot: &Shot, inspected: &InspectedLayer, opaque_time_above: &CoveredTime) -> Option<Problem> {
    let layer = inspected.layer;
    let stays_to_the_end = layer.end == shot.layers_end;
    // At least the layer's last millisecond is looked at, even if the world is fading out until then.
    let shown_from = layer.start.max(shot.opening.darken).min(layer.end - Millis(1.0));

    let cure = if inspected.cover == Cover::Clear {
        "its picture is wholly transparent; export it again"
    } else if layer.end <= shot.opening.darken && !stays_to_the_end {
        "it ends while the world is still fading out; end it later"
    } else if opaque_time_above.covers(shown_from..layer.end) {
        "opaque layers lie over it all its time; move it later in the list, or remove it"
    } else {
        return None;
    };
    Some(Problem::warning(Code::UnseenLayer, "this layer is never seen").at(layer.content_place.clone()).cure(cure))
}

/// Finds the cross-fades that black shows through.
struct DipFinder<'a> {
    layers: &'a [InspectedLayer<'a>],
    /// The time in which some layer hides all that is under it.
    opaque_time: CoveredTime,
}

impl DipFinder<'_> {
    /// Finds a layer that fades in while `leaving` fades out. Two half-faded layers let a quarter of the black through.
    fn as_both_fade(&self, leaving: &Layer, fade_ins_over_black: &FadeIns) -> Option<Problem> {
        // Black can show only between these two moments of the fade-out.
        let black_from = self.opaque_time.first_gap_from(leaving.end - leaving.fade_out.length);
        let black_until = self.opaque_time.last_gap_end(leaving.end);
        if black_from >= black_until {
            return None;
        }
        let coming = self.layers[fade_ins_over_black.lowest(leaving.start..black_until, black_from)?].layer;

        let message = format!("the cross-fade with `{}` dips towards black", coming.name());
        let cure = "keep the lower layer opaque: take away its fade, and let only the upper one fade";
        Some(Problem::warning(Code::Dip, message).at(leaving.content_place.clone()).cure(cure))
    }

    /// Finds a layer above that is still fading in when this one is gone, so that the picture jumps towards black.
    fn at_early_end(&self, inspected: &InspectedLayer, opaque_fade_ins_above: &FadeIns) -> Option<Problem> {
        if inspected.cover != Cover::Opaque {
            return None;
        }

        let leaving = inspected.layer;
        let black_from = self.opaque_time.first_gap_from(leaving.end);
        let coming = self.layers[opaque_fade_ins_above.lowest(leaving.start..leaving.end, black_from)?].layer;

        let message = format!("the cross-fade with `{}` dips towards black, as this layer ends first", coming.name());
        let cure = format!("keep the lower layer opaque until {} ms", fade_in_end(coming).0);
        Some(Problem::warning(Code::Dip, message).at(leaving.content_place.clone()).cure(cure))
    }
}

fn fade_in_end(layer: &Layer) -> Millis {
    layer.start + layer.fade_in.length
}

/// The time between a layer's fades, if its picture has no transparent part.
fn opaque_span(InspectedLayer { layer, cover, .. }: &InspectedLayer) -> Option<Range<Millis>> {
    (*cover == Cover::Opaque).then(|| fade_in_end(layer)..layer.end - layer.fade_out.length)
}
