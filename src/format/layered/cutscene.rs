//! A cutscene as a whole: its fades, lines and sounds.

use super::events::read_events;
use super::framing::read_camera;
use super::layer::LayerReader;
use super::times::LikelyTimes;
use crate::format::lowering::{Heading, Lowering};
use crate::format::ranges;
use crate::format::sound::read_sound;
use crate::format::values::within_if_meant;
use crate::model::{Body, Channel, EntryKind, Fades, Millis, Pace, Shot, TimedLine, TimedSound};
use crate::source::{AssetKind, Fields, Sorting};
use std::sync::Arc;

pub(in crate::format) const CHANNELS: [(&str, Channel); 3] =
    [("music", Channel::Music), ("ambience", Channel::Ambience), ("sound", Channel::Sound)];

/// The keys that tell a cutscene from a game's own data, which has a `camera` or a `canvas` as often as not.
pub(in crate::format) const KEYS: [&str; 11] = [
    "imageSegments",
    "lines",
    "audio",
    "events",
    "durationMs",
    "skippable",
    "onFadeInCallback",
    "fadeOutMs",
    "fadeInMs",
    "endFadeOutMs",
    "endFadeInMs",
];

pub(in crate::format) fn lower_all<'a>(cutscenes: impl Iterator<Item = Fields<'a>>, lowering: &mut Lowering) {
    for cutscene in cutscenes {
        lower(cutscene, lowering);
    }
}

pub(in crate::format) fn lower(mut cutscene: Fields, lowering: &mut Lowering) {
    lowering.begin_entry();
    cutscene.read_allow();
    let heading = Heading::with_required_id(&cutscene, EntryKind::Cutscene);
    let shot = read_shot(cutscene, lowering);
    lowering.end_entry(heading, Body::Shot(Arc::new(shot)));
}

/// This takes the fields by value, so that the warnings of unknown keys come before the entry is ended.
fn read_shot(fields: Fields, lowering: &mut Lowering) -> Shot {
    let times = LikelyTimes::of(&fields);
    times.check_cutscene(&fields);

    let mut layer_reader = LayerReader::new(&fields, times, lowering);
    let layers = layer_reader.image_segments(&fields);
    let LayerReader { canvas, blends, .. } = layer_reader;
    let least_duration = fields.or_default("durationMs");
    let layers_end = layers.iter().map(|layer| layer.end).fold(least_duration, Millis::max);

    let mut audio: Vec<_> = fields.objects("audio").filter_map(|audio| read_audio(&audio, times, lowering)).collect();
    audio.order_by_number(|sound| sound.start.0);

    let on_fade_in = lowering.callback_at(&fields, "onFadeInCallback");
    let lines = fields.objects("lines").map(|line| read_line(line, times, lowering)).collect();
    let events = read_events(&fields, times, lowering);

    Shot {
        skippable: fields.get("skippable").unwrap_or(true),
        layers_end,
        opening: Fades { darken: fields.or_default("fadeOutMs"), brighten: fields.or_default("fadeInMs") },
        closing: Fades { darken: fields.or_default("endFadeOutMs"), brighten: fields.or_default("endFadeInMs") },
        on_fade_in,
        canvas,
        camera: read_camera(&fields, canvas),
        letterbox: within_if_meant(&fields, "letterbox", ranges::LETTERBOX, "2.39"),
        layers,
        blends,
        lines,
        audio,
        events,
    }
}

fn read_line(mut fields: Fields, times: LikelyTimes, lowering: &mut Lowering) -> TimedLine {
    fields.read_allow();
    times.check_start(&fields, "startMs");
    TimedLine { start: fields.or_default("startMs"), line: lowering.line(&fields, Pace::Reading) }
}

fn read_audio(fields: &Fields, times: LikelyTimes, lowering: &mut Lowering) -> Option<TimedSound> {
    times.check_start(fields, "startMs");
    let channel = fields.named("channel", &CHANNELS).unwrap_or(Channel::Sound);
    let start = fields.or_default("startMs");
    let clip = lowering.asset_at(AssetKind::Sound, fields.require("path"), "path");
    let sound = read_sound(fields, clip, channel, start)?;
    Some(TimedSound { start, sound: Arc::new(sound), place: fields.place() })
}
