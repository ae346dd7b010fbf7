//! The keys of a text layer.

use crate::format::lowering::Lowering;
use crate::format::ranges;
use crate::format::theme::{ALIGNMENTS, read_fonts};
use crate::format::values::within;
use crate::model::{Align, LayerText, Markup, Size, Theme};
use crate::source::{Code, Fields, Problem, limits};

pub(super) fn read_text(layer: &Fields, canvas: Size, lowering: &mut Lowering) -> Option<LayerText> {
    let fonts = read_fonts(layer, lowering);
    let size = within(layer, "textSize", ranges::LAYER_TEXT_SIZE);
    let colour = layer.get("textColor");
    let outline_width = within(layer, "outline", ranges::LAYER_OUTLINE);
    let outline_colour = layer.get("outlineColor");
    let align = layer.named("align", &ALIGNMENTS).unwrap_or(Align::Center);

    let words: Markup = layer.get("text")?;
    if words.written().len() > limits::LAYER_TEXT_BYTES {
        let problem = Problem::error(Code::Limit, "this text is longer than 64 KB, the limit for a layer");
        layer.add(problem.at(layer.place_of("text")).cure("split it into several layers"));
        return None;
    }

    let theme_pixel = canvas.y / Theme::SCREEN_HEIGHT;
    Some(LayerText { words, fonts, size, colour, outline_width, outline_colour, align, theme_pixel })
}
