//! Where in its file a stretch of flashing probably comes from.

use super::stretches::time_of;
use super::transitions::MOST_TRANSITIONS;
use crate::model::{Content, Layer, Millis, Shot, TimedAction};
use crate::source::Place;
use std::ops::RangeInclusive;

/// The first of the effects if they are enough to be the cause, or else the front layer of those that are. Flashing
/// that comes of motion, or of many layers in turn, has none.
pub(super) fn place<'a>(shot: &'a Shot, span: &RangeInclusive<Millis>) -> Option<&'a Place> {
    let effects = shot.events.iter().filter(|event| matches!(event.action, TimedAction::Effect(_)));
    let effects: Vec<_> = effects.filter(|event| span.contains(&event.at)).collect();
    if effects.len() * 2 > MOST_TRANSITIONS as usize {
        return Some(&effects[0].place);
    }
    flickering_layer(&shot.layers, span).map(|layer| &layer.content_place)
}

/// The `span` counts from the start of the layers' parent.
fn flickering_layer<'a>(layers: &'a [Layer], span: &RangeInclusive<Millis>) -> Option<&'a Layer> {
    let mut active = layers.iter().rev().filter(|layer| layer.start <= *span.end() && layer.end > *span.start());
    active.find_map(|layer| {
        let own_span = (*span.start() - layer.start).max(Millis::ZERO)..=*span.end() - layer.start;
        match &layer.content {
            _ if flickers(layer, &own_span) => Some(layer),
            Content::Group(group) => flickering_layer(&group.layers, &own_span),
            _ => None,
        }
    })
}

/// Whether a layer's own opacity or tint goes up and down often enough in a span of its own time.
fn flickers(layer: &Layer, span: &RangeInclusive<Millis>) -> bool {
    let times = (0..).map(|frame| *span.start() + time_of(frame));
    let mut strengths: Vec<_> =
        times.take_while(|time| span.contains(time)).map(|time| strength(layer, time)).collect();
    strengths.dedup();

    let turns = strengths.windows(3).filter(|three| (three[0] < three[1]) != (three[1] < three[2]));
    turns.count() >= MOST_TRANSITIONS as usize - 1
}

/// A number that changes when a layer's opacity or tint does.
fn strength(layer: &Layer, time: Millis) -> f64 {
    let tint = layer.tint.at(time);
    layer.opacity.at(time) * tint.0.iter().map(|channel| f64::from(*channel)).sum::<f64>()
}
