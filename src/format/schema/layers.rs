//! The schema for a cutscene's layers, its canvas and its cameras.

use super::builders::{
    Property, Schema, between, end_millis, filled_list, flag, list, millis, object, one_of, open_object, optional,
    present, reference, required, text,
};
use super::common::{allow, colour, font_properties};
use crate::format::layered::{BLENDS, TILINGS};
use crate::format::ranges::{self, Range};
use crate::format::theme::ALIGNMENTS;
use crate::model::{Direction, Easing, Preset};
use crate::source::limits;
use serde_json::json;

/// A number that keys and a sway can change.
struct Changeable {
    name: &'static str,
    bounds: Range,
    meaning: &'static str,
}

const fn changeable(name: &'static str, bounds: Range, meaning: &'static str) -> Changeable {
    Changeable { name, bounds, meaning }
}

const POSE: [Changeable; 3] = [
    changeable("centerX", ranges::POSE, "The point in the middle of the screen: 0 is the picture's left, 1 its right"),
    changeable("centerY", ranges::POSE, "0 is its top, 1 its bottom"),
    changeable("scale", ranges::POSE, "At 1 the picture just fills the screen"),
];
const PLACE: [Changeable; 8] = [
    changeable("x", ranges::COORDINATE, "Where the anchor is; by default, the parent's centre"),
    changeable("y", ranges::COORDINATE, "It grows downwards"),
    changeable("anchorX", ranges::ANCHOR, "0 is the layer's left, 1 its right"),
    changeable("anchorY", ranges::ANCHOR, "0 is its top, 1 its bottom"),
    changeable("scale", ranges::POSE, "How many times it is enlarged"),
    changeable("scaleX", ranges::POSE, "Multiplies the scale across; below 0 mirrors"),
    changeable("scaleY", ranges::POSE, "Multiplies the scale downwards"),
    changeable("rotation", ranges::DEGREES, "Degrees, clockwise"),
];
const COLOURING: [Changeable; 2] = [
    changeable("opacity", ranges::OPACITY, "From 0 to 1, times its fades"),
    changeable("saturation", ranges::SATURATION, "0 is grey, 1 the picture's own"),
];
const CAMERA: [Changeable; 4] = [
    changeable("x", ranges::COORDINATE, "The point that is in the middle"),
    changeable("y", ranges::COORDINATE, "It grows downwards"),
    changeable("zoom", ranges::ZOOM, "2 shows half as much each way"),
    changeable("rotation", ranges::DEGREES, "Degrees, clockwise"),
];

/// The keys of a cutscene that make its picture.
pub(super) fn cutscene_properties() -> Vec<Property> {
    let side = |key| required(key, between(ranges::CANVAS_SIDE));
    let outermost_layer = json!({ "allOf": [reference("layer"), open_object([required("endMs", millis())])] });
    vec![
        optional("canvas", object("canvas", [side("width"), side("height")]))
            .described("The units that layers are placed in; 1920 x 1080 by default"),
        optional("camera", reference("camera")).described("Moves the placed layers"),
        optional("letterbox", between(ranges::LETTERBOX)).described("Black bars leave this shape, such as 2.39"),
        optional("imageSegments", list(outermost_layer)).described("Layers, from the bottom up"),
    ]
}

/// What `cutscene_properties` refers to.
pub(super) fn definitions() -> [(&'static str, Schema); 6] {
    [
        ("layer", layer()),
        ("camera", object("camera", numbers(&CAMERA).into_iter().chain(animation("camera", &[&CAMERA], Vec::new())))),
        ("place", object("place", numbers(&PLACE))),
        ("pose", object("pose", numbers(&POSE))),
        ("wipe", wipe()),
        ("easing", easing()),
    ]
}

fn picture_properties() -> Vec<Property> {
    vec![
        required("path", text()).described("PNG, JPEG, WebP or PSD; a layer as bay.psd#Hills; frames as rain/%03d.png"),
        optional("frames", between(ranges::FRAME_COUNT)).described("The picture is so many frames, in one row"),
        optional("fps", between(ranges::FRAMES_A_SECOND)).described("For a sheet or numbered files; 12 by default"),
        optional("hold", flag()).described("Keep the last frame, and do not loop"),
        optional("smooth", flag()).described("false keeps pixel art's hard edges"),
    ]
}

/// A layer's kind is told as the reader tells it, so that an editor offers the keys of that kind alone.
fn layer() -> Schema {
    let tile = optional("tile", one_of(&TILINGS)).described("Repeats the picture without end");
    let layers = || optional("layers", list(reference("layer"))).described("A group of layers, timed from its start");
    let camera = optional("camera", reference("camera")).described("Moves the group's placed layers");
    let color = || optional("color", colour()).described("A plain colour");
    let words = || optional("text", text()).described("Words, with markup; width wraps them");
    let particles = || optional("particles", particles());

    let cover = cover_layer(picture_properties());
    let placed_properties = picture_properties().into_iter().chain([tile]).collect();
    let picture = if_it_has("place", placed_layer("placed picture", placed_properties), cover);
    let others = [
        ("layers", placed_layer("group", vec![layers(), camera])),
        ("text", placed_layer("text layer", [words()].into_iter().chain(text_properties()).collect())),
        ("color", placed_layer("colour layer", vec![color()])),
        ("particles", placed_layer("particle layer", vec![particles()])),
    ];

    // The kinds are named here too, so that an editor offers them in a layer that is still empty.
    let mut layer = open_object([optional("path", text()), layers(), words(), color(), particles()]);
    let cases = others.into_iter().rfold(picture, |otherwise, (key, kind)| if_it_has(key, kind, otherwise));
    layer["allOf"] = json!([cases]);
    layer
}

fn text_properties() -> Vec<Property> {
    let mut properties = font_properties();
    properties.extend([
        optional("textSize", between(ranges::LAYER_TEXT_SIZE)).described("In the canvas's pixels"),
        optional("textColor", colour()).described("By default, the theme's"),
        optional("outline", between(ranges::LAYER_OUTLINE)).described("A border around letters, in the same pixels"),
        optional("outlineColor", colour()),
        optional("align", one_of(&ALIGNMENTS)),
    ]);
    properties
}

fn if_it_has(key: &'static str, then: Schema, otherwise: Schema) -> Schema {
    let not_null = json!({ "type": ["object", "array", "string"] });
    json!({ "if": open_object([required(key, not_null)]), "then": then, "else": otherwise })
}

fn cover_layer(mut properties: Vec<Property>) -> Schema {
    properties.extend(common_properties());
    properties.extend([
        optional("from", reference("pose")).described("The pose at startMs"),
        optional("to", reference("pose")).described("The pose at endMs; without it, the layer stays still"),
    ]);
    properties.extend(animation("cover layer", &[&POSE, &COLOURING], vec![tint()]));
    object("cover layer", properties)
}

fn placed_layer(title: &str, mut properties: Vec<Property>) -> Schema {
    properties.extend(common_properties());
    properties.extend([
        optional("parallax", between(ranges::PARALLAX))
            .described("How much the camera moves it: 0 not at all, 1 fully"),
        optional("mask", text()).described("A picture, or a layer as bay.psd#Glow, whose alpha cuts the layer"),
    ]);
    properties.extend(animation("placed layer", &[&PLACE, &COLOURING], vec![tint()]));
    object(title, properties)
}

fn common_properties() -> Vec<Property> {
    let mut properties = vec![
        optional("place", reference("place")).described("Where it is; a picture without one fills the screen"),
        optional("width", between(ranges::LAYER_SIDE)).described("By default the content's own, or else the parent's"),
        optional("height", between(ranges::LAYER_SIDE)).described("A group with both is cut to them"),
        optional("startMs", millis()),
        optional("endMs", end_millis())
            .described("The moment at which it ends; in a group, the group's end by default"),
        optional("fadeInMs", millis()),
        optional("fadeOutMs", millis()),
        optional("enter", reference("wipe")).described("Gives fadeInMs a shape"),
        optional("leave", reference("wipe")).described("Gives fadeOutMs a shape"),
        optional("blend", one_of(&BLENDS)),
        tint(),
        allow(),
    ];
    properties.extend(numbers(&COLOURING));
    properties
}

fn tint() -> Property {
    optional("tint", colour()).described("A colour that multiplies the layer")
}

fn numbers(values: &[Changeable]) -> Vec<Property> {
    values.iter().map(|value| optional(value.name, between(value.bounds.clone())).described(value.meaning)).collect()
}

/// What changes an owner's numbers with time. Its keys may set `other_values` too.
fn animation(owner: &str, values: &[&[Changeable]], other_values: Vec<Property>) -> Vec<Property> {
    let mut key = vec![
        required("atMs", millis()).described("From the start of what the key belongs to"),
        optional("easing", reference("easing")).described("How this key's values are reached"),
    ];
    key.extend(values.iter().flat_map(|values| numbers(values)));
    key.extend(other_values);
    let mut keys = list(object(&format!("{owner}'s key"), key));
    keys["maxItems"] = limits::KEYS.into();

    let amounts = values.iter().copied().flatten().map(|value| optional(value.name, between(ranges::SWAY)));
    let period = required("periodMs", between(ranges::PERIOD)).described("How long one swing there and back takes");
    let sway = object(&format!("{owner}'s sway"), [period].into_iter().chain(amounts));
    vec![
        optional("keys", keys).described("Each value follows the keys that name it"),
        optional("easing", reference("easing")).described("How it moves between its poses or its keys"),
        optional("loop", flag()).described("Repeats the keys, with the last one's time as the period"),
        optional("sway", sway).described("Swings numbers by so much"),
    ]
}

pub(super) fn easing() -> Schema {
    let handle = [ranges::HANDLE_TIME, ranges::HANDLE_WAY].map(|bounds| present(between(bounds)));
    let mut bezier = present(filled_list([handle.clone(), handle].concat().into()));
    bezier["minItems"] = 4.into();
    bezier["maxItems"] = 4.into();
    json!({ "anyOf": [one_of(&Easing::NAMES), bezier] })
}

fn wipe() -> Schema {
    let properties = [
        optional("wipe", one_of(&Direction::NAMES)).described("The way that its edge travels"),
        optional("mask", text()).described("A picture or a PSD's layer, of which white goes first"),
        optional("softness", between(ranges::SOFTNESS))
            .described("The edge's width, as a share of its way; 0.1 by default"),
    ];
    let mut wipe = object("wipe", properties);
    wipe["anyOf"] = ["wipe", "mask"].map(|key| open_object([required(key, text())])).into();
    wipe
}

fn particles() -> Schema {
    let properties = [
        required("preset", one_of(&Preset::NAMES)),
        optional("path", text()).described("A picture or a PSD's layer, for each particle"),
        optional("count", between(ranges::PARTICLE_COUNT)),
        optional("speed", between(ranges::PARTICLE_FACTOR)).described("Times the preset's"),
        optional("size", between(ranges::PARTICLE_FACTOR)).described("Times the preset's, or the picture's"),
        optional("angle", between(ranges::DEGREES)).described("Turns their way, in degrees clockwise"),
    ];
    object("particles", properties)
}
