//! The schema for files of layered cutscenes and of dialogues, which may be one file.

use super::builders::{Schema, between, flag, list, millis, number, object, one_of, optional, required, text};
use super::common::{line_properties, script_and_theme};
use crate::format::dialogue::NODE_TYPES;
use crate::format::layered::CHANNELS;
use crate::model::Easing;

pub(super) fn file() -> Schema {
    let mut properties = vec![optional("cutscenes", list(cutscene())), optional("dialogues", list(dialogue()))];
    properties.extend(script_and_theme());
    object("file of cutscenes and dialogues", properties)
}

fn cutscene() -> Schema {
    let line = object("line", line_properties());
    let properties = [
        required("id", text()).described("What the game starts it by"),
        optional("skippable", flag()).described("Whether holding the button skips it; true by default"),
        optional("durationMs", millis()).described("It lasts at least this long"),
        optional("fadeOutMs", millis()).described("At the start, the game darkens"),
        optional("fadeInMs", millis()).described("Then the layers brighten"),
        optional("endFadeOutMs", millis()).described("At the end, the layers darken"),
        optional("endFadeInMs", millis()).described("Then the game brightens"),
        optional("onFadeInCallback", text()).described("A Lua function to call when the opening fades are over"),
        optional("imageSegments", list(layer())).described("Layers, from the bottom up"),
        optional("lines", list(line)).described("Subtitles, one after another"),
        optional("audio", list(audio())),
    ];
    object("cutscene", properties)
}

fn layer() -> Schema {
    let properties = [
        required("path", text()).described("PNG, JPEG or WebP"),
        optional("width", between(0.0, 1e6)).described("The size that poses reckon with; 0 is the file's own"),
        optional("height", between(0.0, 1e6)),
        optional("startMs", millis()),
        required("endMs", millis()).described("The moment at which it ends"),
        optional("fadeInMs", millis()),
        optional("fadeOutMs", millis()),
        optional("easing", one_of(&Easing::NAMES)).described("How it moves between its poses"),
        optional("from", pose()).described("The pose at startMs"),
        optional("to", pose()).described("The pose at endMs; without it, the layer stays still"),
    ];
    object("layer", properties)
}

fn pose() -> Schema {
    let properties = [
        optional("centerX", number())
            .described("The point in the middle of the screen: 0 is the picture's left, 1 its right"),
        optional("centerY", number()).described("0 is its top, 1 its bottom"),
        optional("scale", number()).described("At 1 the picture just fills the screen"),
    ];
    object("pose", properties)
}

fn audio() -> Schema {
    let properties = [
        required("path", text()).described("Ogg Vorbis, WAV, MP3 or FLAC"),
        optional("startMs", millis()),
        optional("channel", one_of(&CHANNELS)).described("One music plays at a time, and any number of sounds"),
        optional("volume", between(0.0, 10.0)).described("1 is the file's own"),
        optional("loop", flag()).described("By default only music loops"),
        optional("fadeInMs", millis()),
    ];
    object("audio", properties)
}

fn dialogue() -> Schema {
    let properties = [
        required("id", text()),
        optional("start", text()).described("By default, the first node"),
        optional("nodes", list(dialogue_node())),
    ];
    object("dialogue", properties)
}

fn dialogue_node() -> Schema {
    let next = || optional("next", text()).described("A node's id; without it, the dialogue ends");
    let choice = object("choice", [optional("text", text()), next()]);

    let mut properties = vec![
        required("id", text()),
        required("type", one_of(&NODE_TYPES)),
        optional("choices", list(choice)).described("Of a Choice"),
        optional("cutsceneId", text()).described("Of a CutsceneStart: anything that is loaded"),
        next(),
    ];
    properties.extend(line_properties());
    object("dialogue node", properties)
}
