//! Where a layer lies: its `place`, or its `from` and `to`; and cameras.

use crate::format::keys::Keys;
use crate::format::lowering::Lowering;
use crate::format::ranges;
use crate::format::units::{self, PERCENT_OF_CENTRE, PERCENT_OF_FACTOR};
use crate::format::values::within;
use crate::model::{Camera, CoverFraming, Key, Millis, Placement, Pose, Size, Track, xy};
use crate::source::{AssetKind, Fields};

const POSE_VALUES: [&str; 3] = ["centerX", "centerY", "scale"];
/// The values of a `place`, but for `scale`, which a pose has too.
const PLACE_VALUES: [&str; 7] = ["x", "y", "anchorX", "anchorY", "scaleX", "scaleY", "rotation"];

pub(super) fn read_cover(layer: &Fields, keys: &Keys, length: Millis) -> CoverFraming {
    let cure = "it is for a placed layer; give this one a \"place\": { ... }";
    layer.ignore_with_cure(&["parallax", "mask", "tile"], cure);
    layer.ignore_with_cure(&PLACE_VALUES, cure);
    keys.ignore_with_cure(&PLACE_VALUES, cure);
    keys.check_shares(&["centerX", "centerY"], PERCENT_OF_CENTRE);
    keys.check_shares(&["scale"], PERCENT_OF_FACTOR);

    let from = layer.object("from").map(read_pose).unwrap_or_default();
    let to = layer.object("to").map_or(from, read_pose);
    let number = |name, first: f64, last: f64| {
        let key = |at, value| Key { at, value, easing: keys.easing };
        let ends = if first == last { Vec::new() } else { vec![key(Millis::ZERO, first), key(length, last)] };
        keys.number_over(name, ranges::POSE, Track { keys: ends, ..Track::constant(first) })
    };

    CoverFraming {
        center_x: number("centerX", from.center.x, to.center.x),
        center_y: number("centerY", from.center.y, to.center.y),
        scale: number("scale", from.scale, to.scale),
        from,
        to,
        pose_places: [layer.place_of("from"), layer.place_of("to")],
        has_keys: POSE_VALUES.iter().any(|value| keys.has(value)),
    }
}

fn read_pose(fields: Fields) -> Pose {
    units::check_shares(&fields, &["centerX", "centerY"], PERCENT_OF_CENTRE);
    units::check_shares(&fields, &["scale"], PERCENT_OF_FACTOR);

    let default = Pose::default();
    let number = |key| within(&fields, key, ranges::POSE);

    let x = number("centerX").unwrap_or(default.center.x);
    let y = number("centerY").unwrap_or(default.center.y);
    let scale = number("scale").unwrap_or(default.scale);
    Pose { center: xy(x, y), scale }
}

pub(super) fn read_placement(layer: &Fields, keys: &Keys, parent: Size, lowering: &mut Lowering) -> Placement {
    let cure = "it is for a picture without a `place`; move this layer with keys for `x`, `y` and `scale`";
    layer.ignore_with_cure(&["from", "to"], cure);
    keys.ignore_with_cure(&["centerX", "centerY"], cure);
    let cure = "move it into the layer's \"place\": { ... }";
    layer.ignore_with_cure(&PLACE_VALUES, cure);
    layer.ignore_with_cure(&["scale"], cure);

    let place = layer.object("place").unwrap_or_else(|| layer.emptied());
    // Whether a scale is likely depends on the picture's size, so `check` judges that.
    units::check_shares(&place, &["anchorX", "anchorY"], PERCENT_OF_FACTOR);
    keys.check_shares(&["anchorX", "anchorY"], PERCENT_OF_FACTOR);
    units::check_shares(layer, &["parallax"], PERCENT_OF_FACTOR);

    let number = |name, bounds, default| keys.number(&place, name, bounds, default);
    Placement {
        x: number("x", ranges::COORDINATE, parent.x / 2.0),
        y: number("y", ranges::COORDINATE, parent.y / 2.0),
        anchor_x: number("anchorX", ranges::ANCHOR, 0.5),
        anchor_y: number("anchorY", ranges::ANCHOR, 0.5),
        scale: number("scale", ranges::POSE, 1.0),
        scale_x: number("scaleX", ranges::POSE, 1.0),
        scale_y: number("scaleY", ranges::POSE, 1.0),
        rotation: number("rotation", ranges::DEGREES, 0.0),
        parallax: within(layer, "parallax", ranges::PARALLAX).unwrap_or(1.0),
        mask: lowering.asset_at(AssetKind::Picture, layer, "mask"),
    }
}

/// The camera of a cutscene or of a group, which has this size.
pub(super) fn read_camera(owner: &Fields, size: Size) -> Camera {
    let written = owner.object_if_meant("camera", r#"{ "zoom": 1.2 }"#);
    let place = written.as_ref().map(Fields::place);
    let fields = written.unwrap_or_else(|| owner.emptied());

    let keys = Keys::read(&fields);
    units::check_shares(&fields, &["zoom"], PERCENT_OF_FACTOR);
    keys.check_shares(&["zoom"], PERCENT_OF_FACTOR);

    let number = |name, bounds, default| keys.number(&fields, name, bounds, default);
    Camera {
        x: number("x", ranges::COORDINATE, size.x / 2.0),
        y: number("y", ranges::COORDINATE, size.y / 2.0),
        zoom: number("zoom", ranges::ZOOM, 1.0),
        rotation: number("rotation", ranges::DEGREES, 0.0),
        place,
    }
}
