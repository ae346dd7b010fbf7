//! A file's `"theme"`.

use super::lowering::Lowering;
use super::ranges;
use super::values::within;
use crate::model::{Align, Theme};
use crate::source::{Asset, AssetKind, Fields};

pub(super) const ALIGNMENTS: [(&str, Align); 2] = [("left", Align::Left), ("center", Align::Center)];

pub(super) fn read(fields: &Fields, lowering: &mut Lowering) -> Theme {
    let default = Theme::default();
    Theme {
        fonts: read_fonts(fields, lowering),
        text_size: within(fields, "textSize", ranges::TEXT_SIZE).unwrap_or(default.text_size),
        text_colour: fields.get("textColor").unwrap_or(default.text_colour),
        speaker_colour: fields.get("speakerColor").unwrap_or(default.speaker_colour),
        box_colour: fields.get("boxColor").unwrap_or(default.box_colour),
        box_width: within(fields, "boxWidth", ranges::BOX_WIDTH).unwrap_or(default.box_width),
        corner_radius: within(fields, "cornerRadius", ranges::CORNER_RADIUS).unwrap_or(default.corner_radius),
        align: fields.named("align", &ALIGNMENTS).unwrap_or(default.align),
    }
}

fn read_fonts(fields: &Fields, lowering: &mut Lowering) -> Vec<Asset> {
    let mut fonts = Vec::new();
    for json in fields.items("fonts") {
        if let Some(path) = fields.reader.read::<String>("fonts", json) {
            fonts.push(lowering.asset(AssetKind::Font, &path, fields.reader.place(json)));
        }
    }
    fonts
}
