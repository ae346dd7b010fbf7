//! A cutscene's layers and groups, each with the times in which it hides what is under it.

use super::covered_time::CoveredTime;
use super::inspected_layer::{InspectedLayer, Inspection, When};
use super::motion::Motion;
use super::outline::Outline;
use crate::media::Cover;
use crate::model::{Blend, Millis, Parent};
use std::ops::Range;
use std::rc::Rc;

/// An opacity this near to 1 or to 0 is that number, but for rounding.
const OPACITY_MARGIN: f64 = 1e-4;

/// A layer, and the layers in it. Its *view* is the innermost panel that it is in, or else the screen.
pub(super) struct LayerNode<'a> {
    pub inspected: Rc<InspectedLayer<'a>>,
    pub children: Vec<LayerNode<'a>>,
    /// When its content fills its view with no transparent part, whatever its own opacity and fades.
    pub filling: CoveredTime,
    /// When it hides all that is under it in its view.
    pub opaque: CoveredTime,
    /// When it comes in, by its fade or by its opacity's keys.
    pub coming: Range<Millis>,
    /// When it goes, in the same ways.
    pub leaving: Range<Millis>,
    /// Whether its opacity ever stays at 1.
    pub reaches_full_opacity: bool,
}

impl<'a> LayerNode<'a> {
    /// The outermost layers, from the bottom up.
    pub fn of_shot(inspection: &'a Inspection) -> Vec<Self> {
        Self::of_parent(inspection.shot.as_parent(), None, inspection)
    }

    /// A layer whose times are wrong has been reported, and is left out.
    fn of_parent(parent: Parent<'a>, group: Option<&Rc<InspectedLayer<'a>>>, inspection: &'a Inspection) -> Vec<Self> {
        let lasting = parent.layers.iter().filter(|layer| layer.start < layer.end);
        lasting.map(|layer| Self::new(InspectedLayer::new(layer, parent, group.cloned(), inspection).into())).collect()
    }

    fn new(inspected: Rc<InspectedLayer<'a>>) -> Self {
        let layer = inspected.layer;
        let inside = layer.as_parent(&inspected.parent);
        let children =
            inside.map_or(Vec::new(), |inside| Self::of_parent(inside, Some(&inspected), inspected.inspection));

        let Range { start, end } = inspected.span;
        let between_fades = start + layer.fade_in.length..inspected.parent_start + layer.end - layer.fade_out.length;
        let at_full_opacity = time_of_opacity(&inspected, |opacity| opacity > 1.0 - OPACITY_MARGIN);
        let clear = time_of_opacity(&inspected, |opacity| opacity < OPACITY_MARGIN);

        // Keys make a fade only if they lead from nothing, or to it. Otherwise they just dim the layer.
        let is_clear_at = |time| layer.opacity.at(inspected.age(time)) < OPACITY_MARGIN;
        let first_full = at_full_opacity.spans().next().filter(|_| is_clear_at(start));
        let last_full = at_full_opacity.spans().last().filter(|_| is_clear_at(end.just_before()));
        let full_from = first_full.map_or(start, |first| first.start);
        let full_until = last_full.map_or(end, |last| last.end);

        let filling = filling_time(&inspected, &children);
        Self {
            opaque: filling.shared_with(&at_full_opacity).shared_with(&CoveredTime::of([between_fades.clone()])),
            coming: clear.first_gap_from(start)..between_fades.start.max(full_from),
            leaving: between_fades.end.min(full_until)..clear.last_gap_end(end),
            reaches_full_opacity: at_full_opacity.touches(start..end),
            filling,
            children,
            inspected,
        }
    }

    /// The layers that are no groups and are ever active, from the bottom up.
    pub fn leaves<'n>(nodes: &'n [Self]) -> Vec<&'n InspectedLayer<'a>> {
        let mut leaves = Vec::new();
        for node in nodes.iter().filter(|node| !node.inspected.span.is_empty()) {
            if node.inspected.is_group() {
                leaves.extend(Self::leaves(&node.children));
            } else {
                leaves.push(&*node.inspected);
            }
        }
        leaves
    }

    /// The time in which one of these hides all that is under it.
    pub fn opaque_time(nodes: &[Self]) -> CoveredTime {
        CoveredTime::of(nodes.iter().flat_map(|node| node.opaque.spans()))
    }
}

fn time_of_opacity(inspected: &InspectedLayer, is_such: impl Fn(f64) -> bool) -> CoveredTime {
    let opacity = &inspected.layer.opacity;
    let mut motion = Motion::default();
    motion.add([opacity], inspected.span.start);
    inspected.moments(motion).time_when(|time| is_such(opacity.at(inspected.age(time))))
}

fn filling_time(inspected: &InspectedLayer, children: &[LayerNode]) -> CoveredTime {
    let layer = inspected.layer;
    let mut tints = layer.tint.keys.iter().map(|key| key.value).chain([layer.tint.resting]);
    let is_tinted_clear = tints.any(|tint| tint.alpha() < 1.0);
    if layer.blend != Blend::Normal || inspected.mask_cover != Cover::Opaque || is_tinted_clear {
        return CoveredTime::default();
    }
    if !inspected.is_group() {
        return if inspected.cover == Cover::Opaque { time_over_view(inspected) } else { CoveredTime::default() };
    }

    // The layers of a group that is not cut have its own view, and so have been measured against that already.
    let opaque_inside = LayerNode::opaque_time(children);
    if layer.is_cut() { opaque_inside.shared_with(&time_over_view(inspected)) } else { opaque_inside }
}

/// When a layer's outline holds all of its view.
fn time_over_view(inspected: &InspectedLayer) -> CoveredTime {
    inspected.moments(inspected.motion()).time_when(|time| {
        let when = When::at(time);
        let panel = inspected.panels().next().and_then(|panel| panel.outline(when));
        let view = panel.unwrap_or(Outline::upright(inspected.inspection.view()));
        inspected.outline(when).is_some_and(|outline| outline.holds(view))
    })
}
