//! One of a cutscene's layers.

use crate::format::lowering::Lowering;
use crate::format::ranges;
use crate::format::values::within;
use crate::model::{Easing, Layer, Millis, Pose, xy};
use crate::source::{AssetKind, Fields};

/// A layer with no picture is left out, but only after all of its keys have been checked.
pub(super) fn read_layer(fields: &Fields, lowering: &mut Lowering) -> Option<Layer> {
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
