//! The lines that have gone by.

use super::Canvas;
use crate::model::{Align, Colour, Rect, xy};
use crate::playback::SpokenLine;

/// From the bottom up, the last of `lines` lowest.
pub(crate) fn draw<'a>(canvas: &mut Canvas, lines: impl DoubleEndedIterator<Item = &'a SpokenLine>) {
    let (frame, em, theme) = (canvas.frame, canvas.metrics.em * 0.82, canvas.theme);
    let width = (frame.size().x * 0.86).min(em * 36.0);
    let (left, mut bottom) = (frame.center().x - width / 2.0, frame.max.y - 2.2 * em);
    canvas.fill(frame, Colour::hex(0x080a12e6));
    canvas.chevron(xy(frame.center().x, frame.max.y - em), xy(0.0, 0.14 * em), theme.speaker_colour);
    for (age, line) in lines.rev().enumerate() {
        let (name, text) = (
            canvas.typesetter.typeset(&line.speaker, em * 0.76, width),
            canvas.typesetter.typeset(&line.text, em, width),
        );
        let top = bottom - text.size().y - name.size().y;
        if age > 0 && top < frame.min.y + 1.6 * em {
            return canvas.chevron(
                xy(frame.center().x, frame.min.y + 0.9 * em),
                xy(0.0, -0.14 * em),
                theme.speaker_colour,
            );
        }
        canvas.rows(&name, &name.rows, Rect::at(xy(left, top), name.size()), Align::Left, theme.speaker_colour);
        canvas.rows(
            &text,
            &text.rows,
            Rect::at(xy(left, top + name.size().y), text.size()),
            Align::Left,
            theme.text_colour,
        );
        bottom = top - 0.7 * em;
    }
}
