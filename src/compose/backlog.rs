//! The lines that have gone by.

use super::Canvas;
use super::mirror::Mirror;
use crate::model::{Colour, xy};
use crate::playback::PastLine;

const DARK_VEIL: Colour = Colour::hex(0x080a12e6);
/// For a theme of dark letters on light boxes.
const LIGHT_VEIL: Colour = Colour::hex(0xf4f1eaf0);

/// Draws from the bottom up, the last of `lines` lowest, as many as fit.
pub(super) fn draw<'a>(canvas: &mut Canvas, lines: impl DoubleEndedIterator<Item = &'a PastLine>) {
    let Canvas { area, theme, .. } = *canvas;
    let em = canvas.metrics.em * 0.82;
    let middle = area.center().x;
    let width = (area.size().x * 0.86).min(em * 36.0);
    let left = middle - width / 2.0;

    canvas.fill(area, if theme.text_colour.opaque().grey() < 0.35 { LIGHT_VEIL } else { DARK_VEIL });
    canvas.chevron(xy(middle, area.max.y - em), xy(0.0, 0.14 * em), theme.speaker_colour);

    let mut bottom = area.max.y - 2.2 * em;
    for (age, line) in lines.rev().enumerate() {
        let (speaker, colour, words) = match line {
            PastLine::Said { who, text } => (&*who.shown_name, theme.colour_of(who), text.styled.clone()),
            PastLine::Chosen(label) => ("", theme.speaker_colour, label.styled.after("— ")),
        };
        let name = canvas.typeset(speaker, em * 0.76, width);
        let text = canvas.typeset(words, em, width);
        let top = bottom - text.size().y - name.size().y;
        if age > 0 && top < area.min.y + 1.6 * em {
            canvas.chevron(xy(middle, area.min.y + 0.9 * em), xy(0.0, -0.14 * em), theme.speaker_colour);
            break;
        }

        let mirror = Mirror::for_text(&text, area);
        canvas.text(&name, mirror.corner(&name, xy(left, top)), colour);
        canvas.text(&text, mirror.corner(&text, xy(left, top + name.size().y)), theme.text_colour);
        bottom = top - 0.7 * em;
    }
}
