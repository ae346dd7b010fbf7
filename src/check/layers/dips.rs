//! Cross-fades that black shows through.

use super::covered_time::CoveredTime;
use super::fade_ins::FadeIns;
use super::layer_tree::LayerNode;
use crate::model::{Blend, Millis};
use crate::source::{Code, Problem, Report};
use std::ops::Range;

/// Checks the layers of a parent that has only black under it. They are listed from the bottom up.
pub(super) fn check(layers: &[LayerNode], report: &Report) {
    let opaque_time = LayerNode::opaque_time(layers);
    let mut fade_ins_over_black = FadeIns::empty(layers);
    for (index, node) in layers.iter().enumerate() {
        if is_scene(node, &node.coming) && !opaque_time.covers(node.coming.clone()) {
            fade_ins_over_black.add(index, node.coming.end);
        }
    }
    let dips = DipFinder { layers, opaque_time };

    let mut opaque_fade_ins_above = FadeIns::empty(layers);
    for (index, node) in layers.iter().enumerate().rev() {
        let dip = dips.as_both_fade(node, &fade_ins_over_black);
        report.extend(dip.or_else(|| dips.at_early_end(node, &opaque_fade_ins_above)));

        if is_opaque_scene(node, &node.coming) {
            opaque_fade_ins_above.add(index, node.leaving.end.min(node.coming.end));
        }
    }

    check_groups_over_black(layers, report);
}

fn check_groups_over_black(layers: &[LayerNode], report: &Report) {
    let mut time_with_layers_below = CoveredTime::default();
    for node in layers {
        let span = &node.inspected.span;
        if node.inspected.is_group() && !time_with_layers_below.touches(span.clone()) {
            check(&node.children, report);
        }
        time_with_layers_below.add(span.clone());
    }
}

/// Whether a layer is a whole picture during a fade. Sprites, titles and overlays may fade as they like.
fn is_scene(node: &LayerNode, fade: &Range<Millis>) -> bool {
    let inspected = &node.inspected;
    let covers_screen = inspected.placement().is_none() && inspected.group.is_none();
    let is_plain = inspected.layer.blend == Blend::Normal && node.reaches_full_opacity;
    (covers_screen && is_plain) || is_opaque_scene(node, fade)
}

fn is_opaque_scene(node: &LayerNode, fade: &Range<Millis>) -> bool {
    // A fade may take no time, or more than its layer has.
    let span = &node.inspected.span;
    let around_fade = (fade.start - Millis(1.0)).max(span.start)..(fade.end + Millis(1.0)).min(span.end);
    node.reaches_full_opacity && !node.inspected.is_black() && node.filling.covers(around_fade)
}

struct DipFinder<'a> {
    layers: &'a [LayerNode<'a>],
    /// The time in which some layer hides all that is under it.
    opaque_time: CoveredTime,
}

impl DipFinder<'_> {
    /// Finds a layer that fades in while `old` fades out. Two half-faded layers let a quarter of the black through.
    fn as_both_fade(&self, old: &LayerNode, fade_ins_over_black: &FadeIns) -> Option<Problem> {
        // Black can show only between these two moments of the fade-out.
        let black_from = self.opaque_time.first_gap_from(old.leaving.start);
        let black_until = self.opaque_time.last_gap_end(old.leaving.end);
        if black_from >= black_until || !is_scene(old, &old.leaving) {
            return None;
        }

        let new = &self.layers[fade_ins_over_black.lowest(old.coming.start..black_until, black_from)?];
        // One wipe gives up the very ground that the other takes, or else shows black by design.
        if old.inspected.layer.fade_out.wipe.is_some() && new.inspected.layer.fade_in.wipe.is_some() {
            return None;
        }

        let message = format!("the cross-fade with `{}` dips towards black", new.inspected.layer.name());
        let cure = "keep the lower layer opaque: take away its fade, and let only the upper one fade";
        Some(Problem::warning(Code::Dip, message).at(old.inspected.layer.content_place.clone()).cure(cure))
    }

    /// Finds a layer above that is still fading in when this one is gone, so that the picture jumps towards black.
    fn at_early_end(&self, old: &LayerNode, opaque_fade_ins_above: &FadeIns) -> Option<Problem> {
        if !is_opaque_scene(old, &old.leaving) {
            return None;
        }

        let black_from = self.opaque_time.first_gap_from(old.leaving.end);
        let new = &self.layers[opaque_fade_ins_above.lowest(old.coming.start..old.leaving.end, black_from)?];

        let name = new.inspected.layer.name();
        let message = format!("the cross-fade with `{name}` dips towards black, as this layer ends first");
        let cure = format!("keep the lower layer opaque until {} ms", (new.coming.end - old.inspected.parent_start).0);
        Some(Problem::warning(Code::Dip, message).at(old.inspected.layer.content_place.clone()).cure(cure))
    }
}
