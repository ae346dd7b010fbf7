//! The choice menu: which options are on screen, and where.

use super::frame::{ArrowPlace, MenuArrow, OptionPlace};
use super::menu_button::ButtonStyle;
use super::mirror::Mirror;
use super::{Canvas, MenuPosition, Shape};
use crate::model::{FilledText, Layout, Point, Rect, Size, xy};
use crate::text::Block;
use std::ops::Range;
use std::sync::Arc;

/// A menu's options, set at one size.
struct Buttons {
    style: ButtonStyle,
    labels: Vec<Block>,
}

impl Buttons {
    fn new(canvas: &mut Canvas, labels: &[Arc<FilledText>], em: f64) -> Self {
        let style = ButtonStyle::new(canvas, em);
        let labels = labels.iter().map(|label| canvas.typeset(&label.styled, em, style.widest_label)).collect();
        Self { style, labels }
    }

    /// Options that do not fit get smaller. One that is too tall by itself makes them smaller still.
    fn fitted(canvas: &mut Canvas, labels: &[Arc<FilledText>], room: f64) -> Self {
        let usual_em = usual_em(canvas);
        let usual = Self::new(canvas, labels, usual_em);
        if usual.height(0..labels.len()) <= room {
            return usual;
        }

        let smaller = Self::new(canvas, labels, usual_em * 0.75);
        let does_each_fit = (0..labels.len()).all(|index| smaller.height(index..index + 1) <= room);
        if does_each_fit { smaller } else { Self::new(canvas, labels, usual_em * 0.5) }
    }

    /// With the gap under each.
    fn height(&self, options: Range<usize>) -> f64 {
        self.labels[options].iter().map(|label| self.style.pitch(label)).sum()
    }

    /// The option in focus, as many as fit of those before it as far as the first to show, then of those after it, and
    /// at the end of the menu more of those before it.
    fn that_fit(&self, position: MenuPosition, room: f64) -> Range<usize> {
        let focus = position.focus.min(self.labels.len() - 1);
        let mut shown = focus..focus + 1;
        let fits = |options| self.height(options) <= room;

        while shown.start > position.first_shown && fits(shown.start - 1..shown.end) {
            shown.start -= 1;
        }
        while shown.end < self.labels.len() && fits(shown.start..shown.end + 1) {
            shown.end += 1;
        }
        while shown.end == self.labels.len() && shown.start > 0 && fits(shown.start - 1..shown.end) {
            shown.start -= 1;
        }
        shown
    }
}

/// Draws the options above `bottom`, and notes where each can be pressed. Those that do not fit even when
/// smaller scroll.
pub(super) fn draw(canvas: &mut Canvas, labels: &[Arc<FilledText>], position: MenuPosition, bottom: f64) {
    let space = space_above(canvas, bottom);
    let buttons = Buttons::fitted(canvas, labels, space.size().y);
    let style = buttons.style;
    let shown = buttons.that_fit(position, space.size().y);

    let size = xy(style.width_for(&buttons.labels).min(space.size().x), buttons.height(shown.clone()));
    let place = place_of_options(canvas, size, space, style);

    let mirror = Mirror::for_texts(&buttons.labels, place.snapped());
    let mut top = place.min.y;
    for index in shown.clone() {
        let label = &buttons.labels[index];
        let button = Rect::at(xy(place.min.x, top), xy(size.x, style.pitch(label) - style.gap)).snapped();
        style.draw(canvas, index, label, button, mirror, index == position.focus.min(labels.len() - 1));
        canvas.frame.interaction.options.push(OptionPlace { index, place: button });
        top += style.pitch(label);
    }

    // Options of several heights fill the space unevenly, and a wide menu's arrows do not move with them.
    let ends = if canvas.theme.layout == Layout::Panel { space.moved(xy(0.0, style.gap)) } else { place };
    let across = |top, bottom| Rect { min: xy(place.min.x, top), max: xy(place.max.x, bottom) };
    if shown.start > 0 {
        let band = across(canvas.area.min.y, place.min.y);
        draw_arrow(canvas, MenuArrow::Up, band, xy(place.center().x, ends.min.y - 0.5 * style.em), style.em);
    }
    if shown.end < labels.len() {
        let band = across(place.max.y - style.gap, bottom);
        draw_arrow(canvas, MenuArrow::Down, band, xy(place.center().x, ends.max.y + 0.1 * style.em), style.em);
    }
}

fn usual_em(canvas: &Canvas) -> f64 {
    canvas.metrics.em * 0.92
}

/// The part of the screen for the options, which leaves room for an arrow at each end.
fn space_above(canvas: &Canvas, bottom: f64) -> Rect {
    let area = canvas.area;
    let margin = usual_em(canvas);
    // A menu lies over a box that is so tall as to leave it no room.
    let bottom = bottom.max(area.point(xy(0.0, 0.3)).y);
    Rect { min: area.min + xy(0.0, margin), max: xy(area.max.x, bottom - margin) }
}

fn place_of_options(canvas: &Canvas, size: Size, space: Rect, style: ButtonStyle) -> Rect {
    let Canvas { area, theme, metrics, .. } = *canvas;
    let middle = match (theme.menu_middle, theme.layout) {
        (Some(middle), _) => area.min.y + metrics.pixels(middle),
        (None, Layout::Panel) => area.center().y,
        (None, Layout::Subtitle) => {
            return Rect::standing_on(xy(area.center().x, space.max.y + usual_em(canvas) - 0.5 * style.em), size);
        }
    };

    // The gap under the last option does not count.
    let space = space.moved(xy(0.0, style.gap));
    Rect::around(xy(area.center().x, middle + style.gap / 2.0), size).kept_inside(space)
}

/// It can be pressed anywhere in `band`.
fn draw_arrow(canvas: &mut Canvas, arrow: MenuArrow, band: Rect, mut center: Point, em: f64) {
    let theme = canvas.theme;
    let downwards = match arrow {
        MenuArrow::Up => -1.0,
        MenuArrow::Down => 1.0,
    };

    if theme.layout == Layout::Panel {
        center.y += 0.26 * em * downwards;
        let tab = Rect::around(center, xy(3.2, 0.95) * em).snapped();
        canvas.shape(Shape::pill(tab, canvas.box_colour));
        canvas.shape(
            Shape::pill(tab, canvas.trimming(theme.speaker_colour.faded(0.5))).outlined(canvas.metrics.hairline),
        );
    }
    canvas.chevron(center, xy(0.0, 0.14 * em * downwards), theme.speaker_colour);
    canvas.frame.interaction.arrows.push(ArrowPlace { arrow, place: band.union(Rect::around(center, xy(em, em))) });
}
