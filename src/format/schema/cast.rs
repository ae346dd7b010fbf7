//! The schema for a cast, whether it has a file of its own or stands in another.

use super::builders::{Property, Schema, between, flag, map, object, optional, present, required, text, whole_file};
use crate::format::ranges;
use serde_json::json;

pub(super) fn file() -> Schema {
    let actor = object("actor", actor_properties());
    let properties = [
        optional("stage", stage()),
        optional("actors", map(present(actor))),
        optional("icons", map(text())).described("A picture for each"),
    ];
    whole_file(object("cast", properties))
}

/// The `cast` key at the top of another format's file.
pub(super) fn cast_property() -> Property {
    let mut cast = file();
    cast["type"] = json!(["object", "string", "null"]);
    optional("cast", cast).described("A cast, or the name of its file; by default, cast.json beside this file")
}

fn stage() -> Schema {
    let properties = [
        optional("width", between(ranges::STAGE_SIDE)).described("1280 by default"),
        optional("height", between(ranges::STAGE_SIDE)).described("720 by default"),
        optional("background", text()),
    ];
    object("stage", properties)
}

/// The keys of an actor, which a story's characters have too.
pub(super) fn actor_properties() -> Vec<Property> {
    vec![
        optional("name", text()).described("As shown"),
        optional("x", between(ranges::STAGE_COORDINATE)).described("Of the feet"),
        optional("y", between(ranges::STAGE_COORDINATE)).described("Of the feet, downwards"),
        optional("facing", between(ranges::FACING)).described("In degrees: 0 is to the right, 90 down"),
        optional("speed", between(ranges::ACTOR_SPEED)).described("In stage pixels a second; 200 by default"),
        optional("scale", between(ranges::ACTOR_SCALE)),
        optional("image", text()).described("A picture or a PSD's layer, facing right"),
        optional("expressions", map(text())).described("A picture for each, or a layer as ann.psd#Glad"),
        optional("animations", map(present(animation()))).described("`walk` and `idle` play by themselves"),
    ]
}

fn animation() -> Schema {
    let properties = [
        required("sheet", text()).described("Its frames, left to right in one row"),
        optional("frames", between(ranges::FRAME_COUNT)),
        optional("fps", between(ranges::FRAMES_A_SECOND)).described("12 by default"),
        optional("hold", flag()).described("Keep the last frame until the actor next moves or gestures"),
    ];
    object("animation", properties)
}
