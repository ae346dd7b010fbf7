//! The title that a cue script shows for a few seconds.

use super::Canvas;
use crate::model::{Align, Millis, Rect, xy};
use crate::playback::TitleCard;

const LENGTH: Millis = Millis(4000.0);
const FADE: Millis = Millis(400.0);

pub(super) fn draw(canvas: &mut Canvas, card: &TitleCard) {
    if canvas.now - card.since >= LENGTH {
        return;
    }
    let texts = [&card.title, &card.subtitle];
    let [title, subtitle] = texts.map(|text| text.as_ref().map(|text| text.styled.clone()).unwrap_or_default());
    if title.plain().is_empty() && subtitle.plain().is_empty() {
        return;
    }

    // A session opens on its first picture at once.
    let faded_in = if card.since == Millis::ZERO { 1.0 } else { canvas.progress(card.since, FADE) };
    let opacity = faded_in - canvas.progress(card.since + LENGTH - FADE, FADE);

    let Canvas { area, theme, .. } = *canvas;
    let em = canvas.metrics.em;
    let widest = area.size().x * 0.8;
    let title = canvas.typeset(title, em * 1.5, widest);
    let subtitle = canvas.typeset(subtitle, em * 0.8, widest);
    let size = xy(title.size().x.max(subtitle.size().x), title.size().y + subtitle.size().y);
    let place = Rect::at(area.point(xy(0.5, 0.1)) + xy(-size.x / 2.0, 0.5 * em), size);
    let under_title = place.moved(xy(0.0, title.size().y));

    canvas.panel(Rect::around(place.center(), size + xy(2.6, 0.9) * em), theme.box_colour.faded(opacity));
    canvas.rows(&title, &title.rows, place, Align::Center, theme.text_colour.faded(opacity));
    canvas.rows(&subtitle, &subtitle.rows, under_title, Align::Center, theme.speaker_colour.faded(opacity));
}
