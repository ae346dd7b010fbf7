//! A line in its box, with the speaker's name, in either layout.

use super::fitting::{self, FittedText, Paging, TextRoom};
use super::mirror::Mirror;
use super::panel::Panel;
use super::{Canvas, Shape, nine_slice};
use crate::model::{Align, Colour, Layout, Rect, Size, StyledText, Theme, xy};
use crate::playback::SpokenLine;
use crate::text::{Block, Row, Wrapping};

/// The share of the screen's width that a subtitle may take, unless the theme says.
const USUAL_WIDTH: f64 = 0.84;

/// The page of a line that is on screen.
struct ShownPage<'a> {
    /// It knows how far the line is typed.
    block: Block,
    rows: &'a [Row],
    is_only_page: bool,
    /// Whether it is typed, and waits for a confirm.
    waits: bool,
}

fn widest_subtitle(canvas: &Canvas) -> f64 {
    let screen_width = canvas.area.size().x;
    // On an ultrawide screen a row across all of it would be too long to read.
    let readable = canvas.metrics.em.max(Theme::USUAL_TEXT_SIZE * canvas.metrics.unit) * 46.0;
    canvas.theme.box_width.map_or((screen_width * USUAL_WIDTH).min(readable), |share| screen_width * share)
}

/// It gives way where the box would have no room for a letter.
fn subtitle_padding(canvas: &Canvas) -> Size {
    let em = canvas.metrics.em;
    let padding = canvas.clear_of(canvas.theme.art.line.as_ref(), xy(1.15, 0.45) * em).map(f64::round);
    xy(padding.x.min(((widest_subtitle(canvas) - em) / 2.0).floor()).max(0.0), padding.y)
}

fn text_room(canvas: &Canvas) -> TextRoom {
    match canvas.theme.layout {
        Layout::Subtitle => {
            let width = widest_subtitle(canvas) - 2.0 * subtitle_padding(canvas).x;
            TextRoom { width: width.max(canvas.metrics.em), height: None, wrapping: Wrapping::Even }
        }
        Layout::Panel => {
            let size = Panel::on(canvas).inside.size();
            let wrapping = if canvas.theme.align == Some(Align::Center) { Wrapping::Even } else { Wrapping::Full };
            TextRoom { width: size.x.max(1.0), height: Some(size.y), wrapping }
        }
    }
}

/// How many pages a text takes.
pub(crate) fn page_count(canvas: &mut Canvas, text: &StyledText) -> usize {
    text_room(canvas).page_count(canvas, text)
}

/// Draws the last page of a line that is over. Gives the top of what it drew.
pub(super) fn draw_past(canvas: &mut Canvas, line: &SpokenLine) -> f64 {
    draw(canvas, &SpokenLine::past(line.who.clone(), line.text.clone()), Paging::default())
}

/// Gives the top of what it drew.
pub(super) fn draw(canvas: &mut Canvas, line: &SpokenLine, paging: Paging) -> f64 {
    let fitted = FittedText::of(canvas, &line.text.styled, text_room(canvas));
    let page = fitting::page_to_show(canvas, line, &fitted, paging);
    let Some(rows) = fitted.block.rows.chunks(fitted.rows_a_page).nth(page.index) else { return bottom(canvas) };

    let hidden_from = canvas.first_hidden_byte(line, page.typing_late, fitted.first_byte_of(page.index + 1));
    let hidden_from = hidden_from.map(|byte| byte.saturating_sub(fitted.trimmed_bytes));
    let shown = ShownPage {
        block: Block { hidden_from, ..fitted.block.clone() },
        rows,
        is_only_page: fitted.page_count() == 1,
        waits: line.waits() && hidden_from.is_none(),
    };

    match canvas.theme.layout {
        Layout::Subtitle => draw_subtitle(canvas, line, &shown),
        Layout::Panel => draw_in_panel(canvas, line, &shown),
    }
}

/// Where a subtitle stands.
fn bottom(canvas: &Canvas) -> f64 {
    canvas.area.max.y - 32.0 * canvas.metrics.unit
}

fn draw_in_panel(canvas: &mut Canvas, line: &SpokenLine, page: &ShownPage) -> f64 {
    let theme = canvas.theme;
    let panel = Panel::on(canvas);
    let name = canvas.typeset(&*line.speaker, Panel::name_size(canvas), text_room(canvas).width);
    let mirror = Mirror::for_text(&page.block, panel.place);

    panel.draw(canvas);
    canvas.rows(&page.block, page.rows, panel.inside, theme.align.unwrap_or(Align::Left), theme.text_colour);
    if page.waits {
        panel.draw_waiting_mark(canvas, mirror);
    }
    if !name.rows.is_empty() {
        panel.draw_name(canvas, &name, theme.colour_of(&line.who), mirror);
    }
    panel.top(canvas)
}

fn draw_subtitle(canvas: &mut Canvas, line: &SpokenLine, page: &ShownPage) -> f64 {
    let theme = canvas.theme;
    let em = canvas.metrics.em;
    let align = theme.align.unwrap_or(Align::Center);
    let widest = text_room(canvas).width;
    let name = canvas.typeset(&*line.speaker, em * 0.74, widest);

    let padding = subtitle_padding(canvas);
    let width = match align {
        Align::Center if page.is_only_page => page.block.size().x.max((name.size().x + em * 0.6).min(widest)),
        _ => widest,
    };
    let feet = xy(canvas.area.center().x, bottom(canvas));
    let place = Rect::standing_on(feet, xy(width, page.block.size_of(page.rows).y) + padding * 2.0).snapped();
    let inside = Rect { min: place.min + padding, max: place.max - padding };
    let mirror = Mirror::for_text(&page.block, place);

    canvas.plain_box(place, theme.art.line.as_ref(), 1.0);
    canvas.rows(&page.block, page.rows, inside, align, theme.text_colour);
    if page.waits {
        canvas.chevron(mirror.point(place.max - xy(0.6, 0.5) * em), xy(0.0, 0.1 * em), theme.speaker_colour);
    }
    if name.rows.is_empty() {
        place.min.y
    } else {
        draw_speaker_bar(canvas, &name, place, theme.colour_of(&line.who), mirror)
    }
}

/// Gives the bar's top.
fn draw_speaker_bar(canvas: &mut Canvas, name: &Block, subtitle_box: Rect, colour: Colour, mirror: Mirror) -> f64 {
    let Canvas { theme, metrics, .. } = *canvas;
    let art = theme.art.name.as_ref();
    let size = name.size() + canvas.clear_of(art, xy(0.55, 0.12) * metrics.em) * 2.0;
    let bar = Rect::at(subtitle_box.min + xy(0.0, -size.y - (0.14 * metrics.em).round()), size).snapped();
    let bar = mirror.place(bar);

    match art {
        Some(art) => nine_slice::draw(canvas, art, bar, 1.0),
        None => canvas.shape(Shape::rounded(bar, metrics.radius * 0.75, canvas.box_colour)),
    }
    canvas.centered(name, bar, colour);
    bar.min.y
}
