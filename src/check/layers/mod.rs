//! Layers that do not do what their author meant.
//!
//! A finding about a whole layer points at its `path`, since its own first line is often a bare brace.

mod cover;
mod fade_ins;
mod framing;
mod pictures;
mod visibility;

pub(super) use pictures::PictureFactsCache;

use crate::model::{Entry, Shot, Size};
use crate::source::Report;
use pictures::InspectedLayer;

pub(super) fn check(entry: &Entry, shot: &Shot, screen: Size, pictures: &PictureFactsCache, report: &Report) {
    let lasting = shot.layers.iter().filter(|layer| layer.start < layer.end);
    let layers: Vec<_> = lasting.map(|layer| InspectedLayer::new(layer, pictures)).collect();

    for inspected in &layers {
        if let Some((_, cover)) = inspected.layer.as_cover() {
            framing::check(&framing::CoverLayer { layer: inspected.layer, cover }, inspected.file_size, screen, report);
        }
    }
    visibility::check_layers(shot, &layers, report);

    let does_every_layer_last = layers.len() == shot.layers.len();
    if does_every_layer_last {
        visibility::check_gaps(entry, shot, report);
    }
}
