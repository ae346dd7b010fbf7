//! A file's `"theme"`.

use super::lowering::Lowering;
use super::ranges;
use super::values::within;
use crate::model::{Align, Fonts, Outline, Theme};
use crate::source::{Asset, AssetKind, Fields};

pub(super) const ALIGNMENTS: [(&str, Align); 2] = [("left", Align::Left), ("center", Align::Center)];

/// In letters a second. It keeps the time that a line takes finite.
const SLOWEST_TYPING: f64 = 0.1;

pub(super) fn read(fields: &Fields, lowering: &mut Lowering) -> Theme {
    let default = Theme::default();
    let text_size = within(fields, "textSize", ranges::TEXT_SIZE).unwrap_or(default.text_size);
    let outline_width = within(fields, "outline", ranges::OUTLINE).unwrap_or(0.0);

    Theme {
        fonts: read_fonts(fields, lowering),
        text_size,
        text_colour: fields.get("textColor").unwrap_or(default.text_colour),
        speaker_colour: fields.get("speakerColor").unwrap_or(default.speaker_colour),
        box_colour: fields.get("boxColor").unwrap_or(default.box_colour),
        box_width: within(fields, "boxWidth", ranges::BOX_WIDTH).unwrap_or(default.box_width),
        corner_radius: within(fields, "cornerRadius", ranges::CORNER_RADIUS).unwrap_or(default.corner_radius),
        align: fields.named("align", &ALIGNMENTS).unwrap_or(default.align),
        outline: Outline::new(outline_width / text_size, fields.get("outlineColor")),
        type_speed: read_type_speed(fields),
    }
}

fn read_type_speed(fields: &Fields) -> Option<f64> {
    let speed = within(fields, "typeSpeed", ranges::TYPE_SPEED).filter(|speed| *speed > 0.0)?;
    if speed < SLOWEST_TYPING {
        fields.refuse("typeSpeed", "is too slow", "use 0.1 letters a second or more, or 0 to show lines whole");
    }
    Some(speed.max(SLOWEST_TYPING))
}

pub(super) fn read_fonts(fields: &Fields, lowering: &mut Lowering) -> Fonts<Asset> {
    Fonts {
        regular: read_font_list(fields, "fonts", lowering),
        italic: read_font_list(fields, "italicFonts", lowering),
        bold: read_font_list(fields, "boldFonts", lowering),
    }
}

fn read_font_list(fields: &Fields, key: &'static str, lowering: &mut Lowering) -> Vec<Asset> {
    let mut fonts = Vec::new();
    for json in fields.items(key) {
        if let Some(path) = fields.reader.read::<String>(key, json) {
            fonts.push(lowering.asset(AssetKind::Font, &path, fields.reader.place(json)));
        }
    }
    fonts
}
