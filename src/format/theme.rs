//! A file's `"theme"`.

use super::lowering::Lowering;
use super::ranges::{self, Range};
use super::values::within;
use crate::model::{Align, BoxArt, Colour, Fonts, Height, Layout, Outline, Theme, WrittenTheme};
use crate::source::{Asset, AssetKind, Fields, names};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) const ALIGNMENTS: [(&str, Align); 2] = [("left", Align::Left), ("center", Align::Center)];
pub(super) const LAYOUTS: [(&str, Layout); 2] = [("subtitle", Layout::Subtitle), ("panel", Layout::Panel)];

/// In letters a second. It keeps the time that a line takes finite.
pub(super) const SLOWEST_TYPING: f64 = 0.1;

pub(super) fn read(fields: &Fields, lowering: &mut Lowering) -> WrittenTheme {
    let default = Theme::plain(Layout::Subtitle);
    let text_size = within(fields, "textSize", ranges::TEXT_SIZE).unwrap_or(default.text_size);
    let outline_width = within(fields, "outline", ranges::OUTLINE).unwrap_or(0.0);
    let theme = Theme {
        fonts: read_fonts(fields, lowering),
        text_size,
        text_colour: fields.get("textColor").unwrap_or(default.text_colour),
        speaker_colour: fields.get("speakerColor").unwrap_or(default.speaker_colour),
        speakers: Arc::new(read_speakers(fields)),
        box_width: within(fields, "boxWidth", ranges::BOX_WIDTH),
        box_height: read_height(fields, "boxHeight", ranges::BOX_HEIGHT),
        menu_middle: read_height(fields, "choiceY", ranges::CHOICE_Y),
        corner_radius: within(fields, "cornerRadius", ranges::CORNER_RADIUS).unwrap_or(default.corner_radius),
        art: read_art(fields, default.art.slice, lowering),
        align: fields.named("align", &ALIGNMENTS),
        outline: Outline::new(outline_width / text_size, fields.get("outlineColor")),
        type_speed: read_type_speed(fields),
        dim: within(fields, "dim", ranges::DIM).unwrap_or(default.dim),
        ..default
    };

    let layout = fields.named("layout", &LAYOUTS);
    let box_colour: Option<Colour> = fields.get("boxColor");
    let by_default_in = |usual_layout| {
        let layout = layout.unwrap_or(usual_layout);
        Theme { layout, box_colour: box_colour.unwrap_or(Theme::plain(layout).box_colour), ..theme.clone() }
    };
    WrittenTheme { for_stories: by_default_in(Layout::Panel), for_others: by_default_in(Layout::Subtitle) }
}

fn read_speakers(fields: &Fields) -> HashMap<String, Colour> {
    let mut colours = HashMap::new();
    for (speaker, json) in fields.map("speakers") {
        if !json.is_null()
            && let Some(colour) = fields.reader.read(&speaker, json)
        {
            colours.insert(names::caseless(speaker.trim()), colour);
        }
    }
    colours
}

/// The other keys of a theme are written in shares or in pixels, so people write these in either.
fn read_height(fields: &Fields, key: &'static str, bounds: Range) -> Option<Height> {
    let number = within(fields, key, bounds)?;
    Some(if number <= 1.0 { Height::ShareOfScreen(number) } else { Height::Pixels(number) })
}

fn read_art(fields: &Fields, usual_slice: f64, lowering: &mut Lowering) -> BoxArt {
    let mut picture_at = |key| lowering.asset_at(AssetKind::Picture, fields, key);
    BoxArt {
        line: picture_at("boxImage"),
        name: picture_at("nameImage"),
        option: picture_at("choiceImage"),
        focused_option: picture_at("choiceFocusImage"),
        slice: within(fields, "slice", ranges::SLICE).map_or(usual_slice, f64::round),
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
