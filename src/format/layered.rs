//! Layered cutscenes.

use super::lowering::{Heading, Lowering};
use super::ranges;
use super::values::within;
use crate::model::{Body, Channel, Easing, EntryKind, Fades, Layer, Millis, Pace, Pose, Shot, Sound, TimedSound, xy};
use crate::source::{AssetKind, Fields};
use std::sync::Arc;

pub(super) const CHANNELS: [(&str, Channel); 2] = [("music", Channel::Music), ("sound", Channel::Sound)];

/// The keys of a cutscene, besides its id.
pub(super) const KEYS: [&str; 10] = [
    "imageSegments",
    "lines",
    "audio",
    "durationMs",
    "skippable",
    "onFadeInCallback",
    "fadeOutMs",
    "fadeInMs",
    "endFadeOutMs",
    "endFadeInMs",
];

pub(super) fn lower_all<'a>(cutscenes: impl Iterator<Item = Fields<'a>>, lowering: &mut Lowering) {
    for cutscene in cutscenes {
        lower(cutscene, lowering);
    }
}

pub(super) fn lower(cutscene: Fields, lowering: &mut Lowering) {
    lowering.begin_entry();
    let heading = Heading::with_required_id(&cutscene, EntryKind::Cutscene);
    let shot = read_shot(cutscene, lowering);
    lowering.end_entries([(heading, Body::Shot(Arc::new(shot)))]);
}

/// This takes the fields by value, so that the warnings of unknown keys come before the entry is ended.
fn read_shot(fields: Fields, lowering: &mut Lowering) -> Shot {
    let layers: Vec<_> = fields.objects("imageSegments").filter_map(|layer| read_layer(&layer, lowering)).collect();
    let least_duration = fields.or_default("durationMs");
    let layers_end = layers.iter().map(|layer| layer.end).fold(least_duration, Millis::max);

    let mut audio: Vec<_> = fields.objects("audio").filter_map(|audio| read_audio(&audio, lowering)).collect();
    audio.sort_by(|one, other| one.start.0.total_cmp(&other.start.0));

    let on_fade_in = lowering.callback_at(&fields, "onFadeInCallback");
    let lines = fields.objects("lines").map(|line| lowering.line(&line, Pace::Reading)).collect();

    Shot {
        skippable: fields.get("skippable").unwrap_or(true),
        layers_end,
        opening: Fades { darken: fields.or_default("fadeOutMs"), brighten: fields.or_default("fadeInMs") },
        closing: Fades { darken: fields.or_default("endFadeOutMs"), brighten: fields.or_default("endFadeInMs") },
        on_fade_in,
        layers,
        lines,
        audio,
    }
}

/// A layer with no picture is left out, but only after all of its keys have been checked.
fn read_layer(fields: &Fields, lowering: &mut Lowering) -> Option<Layer> {
    let start = fields.or_default("startMs");
    let end = read_end(fields, start);
    let fade_in = fields.or_default("fadeInMs");
    let fade_out = fields.or_default("fadeOutMs");

    let width = within(fields, "width", ranges::LAYER_SIDE).unwrap_or_default();
    let height = within(fields, "height", ranges::LAYER_SIDE).unwrap_or_default();

    let from = fields.object("from").map(read_pose).unwrap_or_default();
    let to = fields.object("to").map_or(from, read_pose);
    let easing = fields.named("easing", &Easing::NAMES).unwrap_or_default();

    let picture = lowering.asset_at(AssetKind::Picture, fields.require("path"), "path")?;
    Some(Layer {
        picture,
        logical: xy(width, height),
        start,
        end,
        fade_in,
        fade_out,
        easing,
        from,
        to,
        place: fields.place(),
        pose_places: [fields.place_of("from"), fields.place_of("to")],
    })
}

fn read_end(layer: &Fields, start: Millis) -> Millis {
    let Some(end) = layer.require("endMs").get::<Millis>("endMs") else { return start };
    if end <= start {
        let fault = format!("is not after `startMs` ({})", start.0);
        layer.refuse("endMs", &fault, "it is the moment at which the layer ends, not the layer's length");
    }
    end
}

fn read_pose(fields: Fields) -> Pose {
    let default = Pose::default();
    let number = |key| within(&fields, key, ranges::POSE);

    let x = number("centerX").unwrap_or(default.center.x);
    let y = number("centerY").unwrap_or(default.center.y);
    let scale = number("scale").unwrap_or(default.scale);
    Pose { center: xy(x, y), scale }
}

fn read_audio(fields: &Fields, lowering: &mut Lowering) -> Option<TimedSound> {
    let channel = fields.named("channel", &CHANNELS).unwrap_or(Channel::Sound);
    let start = fields.or_default("startMs");
    let fade_in = fields.or_default("fadeInMs");
    let volume = within(fields, "volume", ranges::VOLUME);
    let looped = fields.get("loop");
    let clip = lowering.asset_at(AssetKind::Sound, fields.require("path"), "path")?;

    let mut sound = Sound::new(clip, channel);
    sound.volume = volume.unwrap_or(sound.volume);
    sound.looped = looped.unwrap_or(sound.looped);
    sound.fade_in = fade_in;
    Some(TimedSound { start, sound })
}
