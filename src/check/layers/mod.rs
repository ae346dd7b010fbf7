//! Layers that do not do what their author meant.
//!
//! Times here count from the cutscene's start, however deep in groups a layer is. What cannot be known is not reported.

mod covered_time;
mod dips;
mod fade_ins;
mod framing;
mod inspected_layer;
mod jumps;
mod layer_tree;
mod motion;
mod no_effect;
mod off_screen;
mod outline;
mod pan;
mod pictures;
mod uncovered;
mod units;
mod visibility;

pub(super) use motion::MomentBudget;
pub(super) use pictures::PictureFactsCache;

use crate::model::{Entry, Millis, Rect, Shot, Size, xy};
use crate::source::Report;
use inspected_layer::Inspection;
use layer_tree::LayerNode;
use units::MistypedLayers;

pub(super) fn check(
    entry: &Entry,
    shot: &Shot,
    end: Millis,
    screen: Size,
    pictures: &PictureFactsCache,
    budget: &MomentBudget,
    report: &Report,
) {
    let inspection = Inspection {
        shot,
        theme: &entry.context.theme,
        end: end.max(shot.layers_end),
        screen: Rect::at(xy(0.0, 0.0), screen),
        pictures,
        budget,
    };
    let earlier_refusals = budget.refusals();
    let layers = LayerNode::of_shot(&inspection);
    let is_opaque_time_known = budget.refusals() == earlier_refusals;
    let leaves = LayerNode::leaves(&layers);

    let found = Report::default();
    for leaf in &leaves {
        framing::check(leaf, &found);
    }
    no_effect::check(shot.as_parent(), &layers, &found);
    visibility::check_layers(&layers, None, &found);
    if is_opaque_time_known {
        dips::check(&layers, &found);
    }
    uncovered::check(&inspection, &layers, &leaves, &found);

    let does_every_layer_last = layers.len() == shot.layers.len();
    if does_every_layer_last {
        visibility::check_gaps(entry, shot, &leaves, &found);
    }

    let mistyped = MistypedLayers::find(entry, shot, &layers, report);
    report.extend(found.take().into_iter().filter(|finding| !mistyped.may_explain(finding)));
}
