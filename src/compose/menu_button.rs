//! How one option of a menu looks.

use super::mirror::Mirror;
use super::{Canvas, Shape, nine_slice};
use crate::model::{Colour, Layout, Rect, Size, xy};
use crate::text::Block;

/// The options from 1 to 9 show the key that takes them.
const NUMBERED_OPTIONS: usize = 9;

/// The measures that a menu's buttons share, in pixels.
#[derive(Clone, Copy)]
pub(super) struct ButtonStyle {
    pub em: f64,
    /// Labels wrap at this width.
    pub widest_label: f64,
    /// The distance between two buttons.
    pub gap: f64,
    /// A button is as wide as if its label were at least this wide.
    narrowest_label: f64,
    /// How much wider and higher a button is than its label.
    margins: Size,
    /// How far the number lies further in for the art's border.
    indent: f64,
}

impl ButtonStyle {
    pub fn new(canvas: &Canvas, em: f64) -> Self {
        let Canvas { area, theme, metrics, .. } = *canvas;
        let border = canvas.clear_of(theme.art.option.as_ref().or(theme.art.focused_option.as_ref()), Size::default());
        let indent = (border.x - 0.7 * em).clamp(0.0, 2.0 * em);
        let margins = |usual: Size| xy(usual.x * em + 2.0 * indent, (usual.y * em).max(border.y.min(em) * 2.0));

        match theme.layout {
            Layout::Subtitle => {
                let margins = margins(xy(3.2, 0.65));
                let widest_label = ((area.size().x * 0.8).min(em * 30.0) - margins.x).max(em);
                Self { em, widest_label, gap: 0.3 * em, narrowest_label: 9.0 * em, margins, indent }
            }
            Layout::Panel => {
                let margins = margins(xy(4.4, 0.72));
                let widest = (area.size().x - 72.0 * metrics.unit).min((960.0 * metrics.unit).max(em * 30.0));
                let widest_label = (widest - margins.x).max(em);
                let narrowest_label = (680.0 * metrics.unit - margins.x).min(widest_label);
                Self {
                    em,
                    widest_label,
                    gap: (0.42 * em).round(),
                    narrowest_label,
                    margins: margins.map(f64::round),
                    indent,
                }
            }
        }
    }

    /// The distance from a button's top to the next one's.
    pub fn pitch(self, label: &Block) -> f64 {
        label.size().y.max(label.row_height()) + (self.margins.y + self.gap)
    }

    pub fn width_for(self, labels: &[Block]) -> f64 {
        labels.iter().map(|label| label.size().x).fold(self.narrowest_label, f64::max) + self.margins.x
    }

    pub fn draw(self, canvas: &mut Canvas, index: usize, label: &Block, place: Rect, mirror: Mirror, has_focus: bool) {
        let theme = canvas.theme;
        let ink = if has_focus { theme.speaker_colour } else { theme.text_colour };
        let own_art = if has_focus { &theme.art.focused_option } else { &theme.art.option };
        match (own_art.as_ref().or(theme.art.option.as_ref()), theme.layout) {
            (Some(art), _) => nine_slice::draw(canvas, art, place, 1.0),
            (None, Layout::Subtitle) => self.draw_plain_box(canvas, place, has_focus),
            (None, Layout::Panel) => draw_wide_box(canvas, place, has_focus),
        }

        let margin = Rect::at(place.min + xy(self.indent, 0.0), xy(2.0 * self.em, place.size().y));
        if index < NUMBERED_OPTIONS {
            let number = canvas.typeset((index + 1).to_string().as_str(), self.em * 0.7, self.em);
            canvas.centered(&number, mirror.place(margin), ink.faded(0.6));
        }

        let corner = xy(margin.max.x, place.min.y + (place.size().y - label.size().y) / 2.0);
        match theme.layout {
            Layout::Subtitle => canvas.text(label, mirror.corner(label, corner), ink),
            Layout::Panel => {
                canvas.centered(label, place, ink);
                if has_focus {
                    let center = place.point(xy(1.0, 0.5)) - xy(self.indent + self.em, 0.0);
                    canvas.diamond(mirror.point(center), 0.3 * self.em, ink);
                }
            }
        }
    }

    fn draw_plain_box(self, canvas: &mut Canvas, place: Rect, has_focus: bool) {
        let edge = if has_focus { canvas.theme.speaker_colour } else { canvas.trimming(Colour::WHITE.faded(0.16)) };
        canvas.panel(place, canvas.box_colour);
        canvas.shape(Shape::rounded(place, canvas.metrics.radius, edge).outlined((self.em / 15.0).max(1.0)));
    }
}

fn draw_wide_box(canvas: &mut Canvas, place: Rect, has_focus: bool) {
    let Canvas { theme, metrics, .. } = *canvas;
    let radius = metrics.radius * 0.75;
    canvas.shape(Shape::rounded(place, radius, canvas.box_colour));

    if has_focus {
        canvas.ribbon(place.grown(-metrics.hairline), 0.5, theme.speaker_colour.faded(0.15));
        canvas.shape(Shape::rounded(place, radius, theme.speaker_colour).outlined(2.0 * metrics.hairline));
    } else {
        let edge = canvas.trimming(theme.text_colour.faded(0.22));
        canvas.shape(Shape::rounded(place, radius, edge).outlined(metrics.hairline));
    }
}
