//! Layers that are never seen, and times that have no layer.

use super::covered_time::{CoveredTime, sort_key};
use super::inspected_layer::InspectedLayer;
use super::layer_tree::LayerNode;
use super::{jumps, off_screen};
use crate::media::Cover;
use crate::model::{Entry, Framing, Millis, Shot};
use crate::source::{Code, Problem, Report};
use std::collections::HashMap;
use std::ops::Range;

/// The time in which opaque layers lie over a layer: in its own parent, and in those further out.
pub(super) struct Hidden<'a> {
    by_siblings: CoveredTime,
    with_group: Option<&'a Hidden<'a>>,
}

impl Hidden<'_> {
    fn covers(&self, span: Range<Millis>) -> bool {
        self.by_siblings.covers(span.clone()) || self.with_group.is_some_and(|outer| outer.covers(span))
    }
}

/// Checks the layers of one parent, which are listed from the bottom up. Of a group that is never seen no more is said.
pub(super) fn check_layers(layers: &[LayerNode], with_group: Option<&Hidden>, report: &Report) {
    let cuts = jumps::Cuts::among(layers);

    // From the top down, so that what lies above a layer has been gathered when its turn comes.
    let mut hidden = Hidden { by_siblings: CoveredTime::default(), with_group };
    for node in layers.iter().rev() {
        let inspected = &node.inspected;
        match never_seen(node, &hidden).or_else(|| off_screen::check(inspected)) {
            Some(problem) => report.add(problem),
            None => check_layers(&node.children, Some(&hidden), report),
        }

        let start = inspected.span.start;
        if !hidden.covers(start..start + Millis(1.0)) {
            report.extend(cuts.jump_into(inspected));
        }
        for span in node.opaque.spans() {
            hidden.by_siblings.add(span);
        }
    }
}

/// Reports each stretch of a shot that has no layer at all. A group counts only while something is in it.
pub(super) fn check_gaps(entry: &Entry, shot: &Shot, leaves: &[&InspectedLayer], report: &Report) {
    let is_sound_alone = shot.layers.is_empty() && !shot.audio.is_empty();
    if is_sound_alone {
        return;
    }

    let mut lowest_by_edge = HashMap::new();
    for (index, leaf) in leaves.iter().enumerate() {
        lowest_by_edge.entry(sort_key(leaf.span.start)).or_insert(index);
        lowest_by_edge.entry(sort_key(leaf.span.end)).or_insert(index);
    }

    let time_with_layers = CoveredTime::of(leaves.iter().map(|leaf| leaf.span.clone()));
    for gap in time_with_layers.gaps_in(shot.opening.darken..shot.layers_end) {
        let neighbours = [gap.start, gap.end].into_iter().filter_map(|edge| lowest_by_edge.get(&sort_key(edge)));
        let place = neighbours.min().map_or(&entry.place, |index| &leaves[*index].layer.content_place);

        let message = format!("from {} to {} ms there is no layer, so the screen is black", gap.start.0, gap.end.0);
        let cure = "start a layer earlier, or end one later";
        report.add(Problem::warning(Code::Gap, message).at(place.clone()).cure(cure));
    }
}

fn never_seen(node: &LayerNode, hidden: &Hidden) -> Option<Problem> {
    let inspected = &node.inspected;
    let cure = why_invisible(node).or_else(|| why_never_shown(inspected, hidden))?;
    let place = inspected.layer.content_place.clone();
    Some(Problem::warning(Code::UnseenLayer, "this layer is never seen").at(place).cure(cure))
}

/// The cure for a layer that would not show even by itself.
fn why_invisible(LayerNode { inspected, children, .. }: &LayerNode) -> Option<&'static str> {
    let layer = inspected.layer;
    let is_scaled_to_nothing = match &layer.framing {
        Framing::Placed(placement) => {
            let scales = [&placement.scale, &placement.scale_x, &placement.scale_y];
            scales.iter().any(|scale| scale.extremes().unsigned().most == 0.0)
        }
        Framing::Cover(_) => false,
    };

    if inspected.cover == Cover::Clear && inspected.picture().is_some() {
        Some("its picture is wholly transparent; export it again")
    } else if inspected.cover == Cover::Clear {
        Some("its colour is wholly transparent; the last two of its eight digits are its alpha")
    } else if inspected.mask_cover == Cover::Clear {
        Some("its mask is wholly transparent; a layer shows where its mask is opaque")
    } else if layer.opacity.extremes().most <= 0.0 {
        Some("its opacity is always 0; raise it, or give it keys")
    } else if is_scaled_to_nothing {
        Some("its scale is always 0; raise it, or give it keys")
    } else if inspected.is_group() && children.is_empty() {
        Some("there is no layer in it; add one, or remove it")
    } else {
        None
    }
}

/// The cure for a layer whose time is not one in which it can be seen.
fn why_never_shown(inspected: &InspectedLayer, hidden: &Hidden) -> Option<&'static str> {
    let shot = inspected.inspection.shot;
    let Range { start, end } = inspected.span;
    let stays_to_the_end = end == shot.layers_end;
    // At least the layer's last millisecond is looked at, even if the world is fading out until then.
    let shown_from = start.max(shot.opening.darken).min(end - Millis(1.0));

    if start >= end {
        Some("it starts after its group has ended; inside a group, times count from the group's start")
    } else if end <= shot.opening.darken && !stays_to_the_end {
        Some("it ends while the world is still fading out; end it later")
    } else if hidden.covers(shown_from..end) {
        Some("opaque layers lie over it all its time; move it later in the list, or remove it")
    } else {
        None
    }
}
