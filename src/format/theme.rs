//! A file's `"theme"`.

use super::lowering::Lowering;
use super::values::within;
use crate::model::{Align, Theme};
use crate::source::{AssetKind, Fields};

pub(super) const ALIGNMENTS: [(&str, Align); 2] = [("left", Align::Left), ("center", Align::Center)];

pub(super) fn read(fields: &Fields, lowering: &mut Lowering) -> Theme {
    let (usual, reader) = (Theme::default(), fields.reader);
    let font = |json| Some(lowering.asset(AssetKind::Font, &reader.read::<String>("fonts", json)?, reader.place(json)));
    Theme {
        fonts: fields.items("fonts").filter_map(font).collect(),
        text_size: within(fields, "textSize", 8.0..=96.0).unwrap_or(usual.text_size),
        text_colour: fields.get("textColor").unwrap_or(usual.text_colour),
        speaker_colour: fields.get("speakerColor").unwrap_or(usual.speaker_colour),
        box_colour: fields.get("boxColor").unwrap_or(usual.box_colour),
        box_width: within(fields, "boxWidth", 0.2..=1.0).unwrap_or(usual.box_width),
        corner_radius: within(fields, "cornerRadius", 0.0..=100.0).unwrap_or(usual.corner_radius),
        align: fields.named("align", &ALIGNMENTS).unwrap_or(usual.align),
    }
}
