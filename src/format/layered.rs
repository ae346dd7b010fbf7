//! Layered cutscenes.

use super::lowering::{Heading, Lowering};
use super::values::within;
use crate::model::{Body, Channel, Easing, EntryKind, Fades, Layer, Millis, Pace, Pose, Shot, Sound, xy};
use crate::source::{AssetKind, Fields, names};
use std::sync::Arc;

pub(super) const CHANNELS: [(&str, Channel); 2] = [("music", Channel::Music), ("sound", Channel::Sound)];

/// Whether a key shows that its object is a cutscene.
pub(super) fn is_its_key(key: &str) -> bool {
    ["id", "imageSegments", "lines"].iter().any(|known| names::same(known, key))
}

pub(super) fn lower_all<'a>(cutscenes: impl Iterator<Item = Fields<'a>>, lowering: &mut Lowering) {
    for fields in cutscenes {
        lowering.begin_entry();
        let heading = Heading::of(&fields, EntryKind::Cutscene);
        let shot = shot(fields, lowering);
        lowering.end_entries([(heading, Body::Shot(Arc::new(shot)))]);
    }
}

fn shot(fields: Fields, lowering: &mut Lowering) -> Shot {
    let layers: Vec<_> = fields.objects("imageSegments").filter_map(|fields| layer(&fields, lowering)).collect();
    let mut audio: Vec<_> = fields.objects("audio").filter_map(|fields| audio(&fields, lowering)).collect();
    audio.sort_by(|(one, _), (other, _)| one.0.total_cmp(&other.0));
    Shot {
        skippable: fields.get("skippable").unwrap_or(true),
        content: layers.iter().map(|layer| layer.end).fold(fields.or_default("durationMs"), Millis::max),
        opening: Fades { darken: fields.or_default("fadeOutMs"), brighten: fields.or_default("fadeInMs") },
        closing: Fades { darken: fields.or_default("endFadeOutMs"), brighten: fields.or_default("endFadeInMs") },
        on_fade_in: lowering.callback_at(&fields, "onFadeInCallback"),
        lines: fields.objects("lines").map(|fields| lowering.line(&fields, Pace::Reading)).collect(),
        layers,
        audio,
    }
}

fn layer(fields: &Fields, lowering: &mut Lowering) -> Option<Layer> {
    let (start, end): (Millis, Option<Millis>) = (fields.or_default("startMs"), fields.require("endMs").get("endMs"));
    if end.is_some_and(|end| end <= start) {
        let fault = format!("is not after `startMs` ({})", start.0);
        fields.refuse("endMs", &fault, "it is the moment at which the layer ends, not the layer's length");
    }
    let side = |key| within(fields, key, 0.0..=1e6).unwrap_or_default();
    let from = fields.object("from").map(pose).unwrap_or_default();
    Some(Layer {
        logical: xy(side("width"), side("height")),
        start,
        end: end.unwrap_or(start),
        fade_in: fields.or_default("fadeInMs"),
        fade_out: fields.or_default("fadeOutMs"),
        easing: fields.named("easing", &Easing::NAMES).unwrap_or_default(),
        from,
        to: fields.object("to").map_or(from, pose),
        place: fields.place(),
        pose_places: [fields.place_of("from"), fields.place_of("to")],
        picture: lowering.asset_at(AssetKind::Picture, fields.require("path"), "path")?,
    })
}

fn pose(fields: Fields) -> Pose {
    let (usual, number) = (Pose::default(), |key| within(&fields, key, -1e6..=1e6));
    let center = xy(number("centerX").unwrap_or(usual.center.x), number("centerY").unwrap_or(usual.center.y));
    Pose { center, scale: number("scale").unwrap_or(usual.scale) }
}

fn audio(fields: &Fields, lowering: &mut Lowering) -> Option<(Millis, Sound)> {
    let channel = fields.named("channel", &CHANNELS).unwrap_or(Channel::Sound);
    let (start, fade_in) = (fields.or_default("startMs"), fields.or_default("fadeInMs"));
    let (volume, looped) = (within(fields, "volume", 0.0..=10.0), fields.get("loop"));
    let usual = Sound::new(lowering.asset_at(AssetKind::Sound, fields.require("path"), "path")?, channel);
    Some((
        start,
        Sound { volume: volume.unwrap_or(usual.volume), looped: looped.unwrap_or(usual.looped), fade_in, ..usual },
    ))
}
