//! Files of layered cutscenes and of dialogues, which may be one file.

use super::{Schema, between, context, flag, line, list, millis, number, object, one_of, text};
use crate::format::{dialogue, layered};
use crate::model::Easing;

pub(super) fn file() -> Schema {
    object(
        "file of cutscenes and dialogues",
        [vec![("cutscenes", list(cutscene()), ""), ("dialogues", list(dialogue()), "")], context()].concat(),
    )
}

fn cutscene() -> Schema {
    let audio = [
        ("path!", text(), "Ogg Vorbis, WAV, MP3 or FLAC"),
        ("startMs", millis(), ""),
        ("channel", one_of(&layered::CHANNELS), "One music plays at a time, and any number of sounds"),
        ("volume", between(0.0, 10.0), "1 is the file's own"),
        ("loop", flag(), "By default only music loops"),
        ("fadeInMs", millis(), ""),
    ];
    let fields = [
        ("id!", text(), "What the game starts it by"),
        ("skippable", flag(), "Whether holding the button skips it; true by default"),
        ("durationMs", millis(), "It lasts at least this long"),
        ("fadeOutMs", millis(), "At the start, the game darkens"),
        ("fadeInMs", millis(), "Then the layers brighten"),
        ("endFadeOutMs", millis(), "At the end, the layers darken"),
        ("endFadeInMs", millis(), "Then the game brightens"),
        ("onFadeInCallback", text(), "A Lua function to call when the opening fades are over"),
        ("imageSegments", list(layer()), "Layers, from the bottom up"),
        ("lines", list(object("line", line())), "Subtitles, one after another"),
        ("audio", list(object("audio", audio)), ""),
    ];
    object("cutscene", fields)
}

fn layer() -> Schema {
    let pose = [
        ("centerX", number(), "The point in the middle of the screen: 0 is the picture's left, 1 its right"),
        ("centerY", number(), "0 is its top, 1 its bottom"),
        ("scale", number(), "At 1 the picture just fills the screen"),
    ];
    let fields = [
        ("path!", text(), "PNG, JPEG or WebP"),
        ("width", between(0.0, 1e6), "The size that poses reckon with; 0 is the file's own"),
        ("height", between(0.0, 1e6), ""),
        ("startMs", millis(), ""),
        ("endMs!", millis(), "The moment at which it ends"),
        ("fadeInMs", millis(), ""),
        ("fadeOutMs", millis(), ""),
        ("easing", one_of(&Easing::NAMES), "How it moves between its poses"),
        ("from", object("pose", pose.clone()), "The pose at startMs"),
        ("to", object("pose", pose), "The pose at endMs; without it, the layer stays still"),
    ];
    object("layer", fields)
}

fn dialogue() -> Schema {
    let next = || ("next", text(), "A node's id; without it, the dialogue ends");
    let node = vec![
        ("id!", text(), ""),
        ("type!", one_of(&dialogue::TYPES), ""),
        ("choices", list(object("choice", [("text", text(), ""), next()])), "Of a Choice"),
        ("cutsceneId", text(), "Of a CutsceneStart: anything that is loaded"),
        next(),
    ];
    object(
        "dialogue",
        [
            ("id!", text(), ""),
            ("start", text(), "By default, the first node"),
            ("nodes", list(object("dialogue node", [node, line()].concat())), ""),
        ],
    )
}
