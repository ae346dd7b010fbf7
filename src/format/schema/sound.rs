//! The schema for how a sound is played.

use super::builders::{Property, Schema, between, end_millis, flag, list, millis, object, optional, required};
use super::layers::easing;
use crate::format::ranges;
use crate::source::limits;

/// `scalar` widens the schema of each number and flag.
pub(super) fn options(scalar: fn(Schema) -> Schema) -> Vec<Property> {
    let key = [
        required("atMs", scalar(millis())).described("From the sound's start"),
        optional("volume", scalar(between(ranges::VOLUME))),
        optional("easing", easing()).described("How this key's volume is reached"),
    ];
    let mut keys = list(object("sound's key", key));
    keys["maxItems"] = limits::KEYS.into();

    vec![
        optional("volume", scalar(between(ranges::VOLUME))).described("1 is the file's own"),
        optional("keys", keys).described("The volume over time"),
        optional("easing", easing()).described("How the volume moves between its keys"),
        optional("duck", scalar(between(ranges::DUCK))).described("Its gain while a voice sounds, such as 0.3"),
        optional("fadeInMs", scalar(millis())),
        optional("endMs", scalar(end_millis())).described("When it has fallen silent"),
        optional("fadeOutMs", scalar(millis())).described("The fade before endMs, or else before the cutscene's end"),
        optional("loop", scalar(flag())).described("By default music and ambience loop"),
        optional("loopStartMs", scalar(millis())).described("What comes before this place in the file plays once"),
        optional("loopEndMs", scalar(end_millis())).described("The place in the file from which it goes back"),
    ]
}
