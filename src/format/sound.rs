//! How a sound is to be played, which layered cutscenes, story events and saves all write alike.

use super::keys::Keys;
use super::values::{within, within_if_meant};
use super::{ranges, units};
use crate::model::{Channel, LoopPoints, Millis, Sound, Track};
use crate::source::{Asset, Fields};

/// Reads the options around a clip, even if there is none, so that their faults are told too.
/// `start` is the time from which `endMs` counts.
pub(super) fn read_sound(fields: &Fields, clip: Option<Asset>, channel: Channel, start: Millis) -> Option<Sound> {
    units::check_millis(fields, &["fadeInMs", "fadeOutMs"], units::SHORTEST_SOUND_FADE);
    units::check_millis(fields, &["loopStartMs"], units::EARLIEST_START);
    units::check_millis(fields, &["loopEndMs"], units::A_BLINK);
    // An end before the start is an error, which has the hint.
    if start < units::A_BLINK {
        units::check_millis(fields, &["endMs"], units::TWO_FRAMES);
    }

    let volume_in = |fields: &Fields| within(fields, "volume", ranges::VOLUME);
    let volume = Keys::read_plain(fields).track(Track::constant(volume_in(fields).unwrap_or(1.0)), volume_in);
    read_sound_at(fields, volume, clip, channel, start)
}

/// The same, at a volume that has been read already.
pub(super) fn read_sound_at(
    fields: &Fields,
    volume: Track<f64>,
    clip: Option<Asset>,
    channel: Channel,
    start: Millis,
) -> Option<Sound> {
    let duck = within_if_meant(fields, "duck", ranges::DUCK, "0.3").unwrap_or(1.0);
    let is_looped = fields.get("loop");
    let loop_points = read_loop_points(fields);
    let fade_in = fields.get("fadeInMs").filter(|fade| *fade > Millis::ZERO);
    let fade_out = fields.get("fadeOutMs");
    let end = read_end(fields, start);

    let mut sound = Sound { volume, duck, fade_in, fade_out, end, ..Sound::new(clip?, channel) };
    sound.set_looping(is_looped, loop_points);
    Some(sound)
}

fn read_loop_points(fields: &Fields) -> LoopPoints {
    let points = LoopPoints { start: fields.get("loopStartMs"), end: fields.get("loopEndMs") };
    let start = points.start.unwrap_or_default();
    if let Some(end) = points.end.filter(|end| *end <= start) {
        let fault = format!("is not after `loopStartMs` ({})", start.0);
        let cure = "it is the place in the file at which the loop ends, not the loop's length";
        fields.refuse("loopEndMs", &fault, &units::cure_for_early_end(end, start, cure));
    }
    points
}

fn read_end(fields: &Fields, start: Millis) -> Option<Millis> {
    let end: Millis = fields.get("endMs")?;
    if end <= start {
        let fault = format!("is not after the sound's start ({})", start.0);
        let cure = "it is the moment at which the sound is silent, not the sound's length";
        fields.refuse("endMs", &fault, &units::cure_for_early_end(end, start, cure));
    }
    Some(end - start)
}
