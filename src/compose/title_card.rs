//! The title that a cue script shows for a few seconds.

use super::{Canvas, nine_slice};
use crate::model::{Align, Colour, Layout, Millis, Rect, StyledText, xy};
use crate::playback::TitleCard;

const LENGTH: Millis = Millis(4000.0);
const FADE: Millis = Millis(400.0);

/// Comes after the menu, which it gives way to.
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

    match canvas.theme.layout {
        Layout::Subtitle => draw_in_box(canvas, title, subtitle, opacity),
        Layout::Panel => draw_on_ribbon(canvas, title, subtitle, opacity),
    }
}

fn draw_in_box(canvas: &mut Canvas, title: StyledText, subtitle: StyledText, opacity: f64) {
    let Canvas { area, theme, .. } = *canvas;
    let em = canvas.metrics.em;
    let widest = area.size().x * 0.8;
    let title = canvas.typeset(title, em * 1.5, widest);
    let subtitle = canvas.typeset(subtitle, em * 0.8, widest);
    let size = xy(title.size().x.max(subtitle.size().x), title.size().y + subtitle.size().y);
    let place = Rect::at(area.point(xy(0.5, 0.1)) + xy(-size.x / 2.0, 0.5 * em), size);
    let under_title = place.moved(xy(0.0, title.size().y));

    let art = theme.art.line.as_ref();
    let padding = canvas.clear_of(art, xy(1.3, 0.45) * em);
    let card = Rect::around(place.center(), size + padding * 2.0);
    if is_in_the_way_of_a_menu(canvas, card) {
        return;
    }
    canvas.plain_box(card, art, opacity);
    canvas.rows(&title, &title.rows, place, Align::Center, theme.text_colour.faded(opacity));
    canvas.rows(&subtitle, &subtitle.rows, under_title, Align::Center, theme.speaker_colour.faded(opacity));
}

/// The card lies high on the screen, above the faces and clear of a short menu.
fn draw_on_ribbon(canvas: &mut Canvas, title: StyledText, subtitle: StyledText, opacity: f64) {
    let Canvas { area, theme, metrics, .. } = *canvas;
    let em = metrics.em;
    let widest = (area.size().x * 0.76).min(em * 34.0);
    let large_title = canvas.typeset(&title, em * 1.8, widest);
    let title = if large_title.rows.len() > 1 { canvas.typeset(title, em * 1.3, widest) } else { large_title };
    let subtitle = canvas.typeset(subtitle, em * 0.8, widest);

    let has_both = !title.rows.is_empty() && !subtitle.rows.is_empty();
    let divider_height = if has_both { 0.6 * em } else { 0.0 };
    let size = xy(title.size().x.max(subtitle.size().x), title.size().y + divider_height + subtitle.size().y);
    let padding = canvas.clear_of(theme.art.line.as_ref(), xy(2.0, 0.55) * em);
    let place = Rect::at(area.point(xy(0.5, 0.07)) + xy(-size.x / 2.0, padding.y), size);

    let card = Rect::around(place.center(), size + padding * 2.0);
    if is_in_the_way_of_a_menu(canvas, card) {
        return;
    }
    match &theme.art.line {
        Some(art) => nine_slice::draw(canvas, art, card, opacity),
        None => draw_ribbon(canvas, card, opacity),
    }

    let accent = theme.speaker_colour.faded(opacity);
    if has_both {
        let middle = xy(place.center().x, place.min.y + title.size().y + 0.4 * divider_height).map(f64::round);
        draw_divider(canvas, Rect::around(middle, xy(size.x.min(9.0 * em), 0.0)), accent);
    }
    let under_title = place.moved(xy(0.0, title.size().y + divider_height));
    canvas.rows(&title, &title.rows, place, Align::Center, theme.text_colour.faded(opacity));
    canvas.rows(&subtitle, &subtitle.rows, under_title, Align::Center, accent);
}

fn is_in_the_way_of_a_menu(canvas: &Canvas, card: Rect) -> bool {
    canvas.frame.interaction.options.iter().any(|option| option.place.min.y < card.max.y)
}

/// It is whole behind `card`, and fades out on both sides.
fn draw_ribbon(canvas: &mut Canvas, card: Rect, opacity: f64) {
    let Canvas { area, theme, metrics, .. } = *canvas;
    let width = (card.size().x.max(10.0 * metrics.em) + 26.0 * metrics.em).min(area.size().x);
    let ribbon = Rect::around(card.center(), xy(width, card.size().y)).snapped();
    let fading_share = ((width - card.size().x) / 2.0 / width).clamp(0.12, 0.36);
    canvas.ribbon(ribbon, fading_share, canvas.box_colour.faded(opacity));

    let rule = Rect::at(ribbon.min, xy(ribbon.size().x, metrics.hairline));
    let colour = canvas.trimming(theme.speaker_colour.faded(0.8 * opacity));
    canvas.ribbon(rule, 0.45, colour);
    canvas.ribbon(rule.moved(xy(0.0, ribbon.size().y - metrics.hairline)), 0.45, colour);
}

/// A diamond between two rules. `line` has no height.
fn draw_divider(canvas: &mut Canvas, line: Rect, colour: Colour) {
    let metrics = canvas.metrics;
    let line = Rect::at(line.min, xy(line.size().x, metrics.hairline));
    let rule = Rect::at(line.min, xy((line.size().x / 2.0 - 0.45 * metrics.em).max(0.0), metrics.hairline));

    canvas.blend_across(rule, Colour::CLEAR, colour);
    canvas.diamond(line.center(), 0.22 * metrics.em, colour);
    canvas.blend_across(rule.moved(xy(line.size().x - rule.size().x, 0.0)), colour, Colour::CLEAR);
}
