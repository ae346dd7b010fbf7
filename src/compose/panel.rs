//! The box of the `panel` layout, which has one size and place whatever is said in it.

use super::fitting::SMALLEST_SCALE;
use super::mirror::Mirror;
use super::{Canvas, Shape, nine_slice};
use crate::model::{Colour, Rect, xy};
use crate::text::Block;

/// These are in pixels on a screen that is 720 high.
const USUAL_WIDTH: f64 = 1076.0;
const MARGIN: f64 = 24.0;
/// How far the inner frame lies inside the edge.
const FRAME_INSET: f64 = 6.0;
/// Where rows are narrower than this, a panel holds four of them and not three.
const NARROW_ROW: f64 = 800.0;

/// The greatest share of the screen's height that a panel takes, unless the theme gives its height.
const TALLEST: f64 = 0.4;

/// Where the panel lies on the screen.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    pub place: Rect,
    /// The part that is for the text.
    pub inside: Rect,
}

impl Panel {
    pub fn on(canvas: &Canvas) -> Self {
        let Canvas { area, theme, metrics, .. } = *canvas;
        let margin = (MARGIN * metrics.unit).round();
        let usual_width = (USUAL_WIDTH * metrics.unit).min(area.size().x - 2.0 * margin);
        let width = theme.box_width.map_or(usual_width, |share| share * area.size().x);

        let mut padding = canvas.clear_of(theme.art.line.as_ref(), xy(42.0, 28.0) * metrics.unit).map(f64::round);
        padding.x = padding.x.min((width / 6.0).floor());

        let row_height = Block::row_height_at(metrics.em).max(1.0);
        let usual_rows: f64 = if width - 2.0 * padding.x < NARROW_ROW * metrics.unit { 4.0 } else { 3.0 };
        let most_rows = ((TALLEST * area.size().y - 2.0 * padding.y) / row_height).floor().max(2.0);
        let usual_height = usual_rows.min(most_rows) * row_height + 2.0 * padding.y;

        // However low the panel is meant to be, it holds a row.
        let lowest_row = Block::row_height_at(metrics.em * SMALLEST_SCALE);
        let height = theme.box_height.map_or(usual_height, |height| metrics.pixels(height));
        let height = height.max(lowest_row).min(area.size().y).round();
        padding.y = padding.y.min(((height - row_height) / 2.0).floor()).max(0.0);

        // A panel from side to side stands on the bottom edge.
        let lift = margin.min((area.size().x - width) / 2.0).round();
        let feet = area.point(xy(0.5, 1.0)) - xy(0.0, lift);
        let place = Rect::standing_on(feet, xy(width, height)).kept_inside(area).snapped();
        Self { place, inside: Rect { min: place.min + padding, max: place.max - padding } }
    }

    pub fn draw(self, canvas: &mut Canvas) {
        let Canvas { theme, metrics, .. } = *canvas;
        if let Some(art) = &theme.art.line {
            return nine_slice::draw(canvas, art, self.place, 1.0);
        }

        // The less opaque the colour is, the more of the picture shows through at the top.
        let top_colour = canvas.box_colour.faded(0.3 + 0.7 * f64::from(canvas.box_colour.alpha()));
        canvas.shape(Shape::rounded(self.place, metrics.radius, top_colour).shading_to(canvas.box_colour));

        let edge = Shape::rounded(self.place, metrics.radius, canvas.trimming(theme.text_colour.faded(0.14)));
        canvas.shape(edge.outlined(metrics.hairline));

        let inset = (FRAME_INSET * metrics.unit).round();
        let accent = canvas.trimming(theme.speaker_colour);
        let frame =
            Shape::rounded(self.place.grown(-inset), (metrics.radius - inset * 0.8).max(0.0), accent.faded(0.55));
        canvas.shape(frame.shading_to(accent.faded(0.18)).outlined(metrics.hairline));
    }

    /// Draws the mark on a line that waits.
    pub fn draw_waiting_mark(self, canvas: &mut Canvas, mirror: Mirror) {
        let unit = canvas.metrics.unit;
        let center = xy(self.inside.max.x + 11.0 * unit, self.inside.max.y - unit).min(self.place.max - 14.0 * unit);
        canvas.chevron(mirror.point(center), xy(0.0, 3.2 * unit), canvas.theme.speaker_colour);
    }

    /// The place of a name's plate, which lies across the top edge. Its letters begin where those of the line do.
    fn plate_for(self, canvas: &Canvas, name_width: f64, name_height: f64) -> Rect {
        let unit = canvas.metrics.unit;
        let padding = canvas.clear_of(canvas.theme.art.name.as_ref(), xy(20.0, 5.0) * unit);
        let size = xy(name_width, name_height) + padding * 2.0;

        let left = (self.inside.min.x - padding.x).max(self.place.min.x);
        let overlap = (18.0 * unit).min((self.inside.min.y - self.place.min.y) * 0.65);
        Rect::at(xy(left, self.place.min.y + overlap - size.y), size).kept_inside(canvas.area).snapped()
    }

    /// The top of the panel with a name on it.
    pub fn top(self, canvas: &Canvas) -> f64 {
        self.plate_for(canvas, 0.0, Block::row_height_at(Self::name_size(canvas))).min.y
    }

    /// In pixels to the em.
    pub fn name_size(canvas: &Canvas) -> f64 {
        canvas.metrics.em * 0.8
    }

    pub fn draw_name(self, canvas: &mut Canvas, name: &Block, colour: Colour, mirror: Mirror) {
        let Canvas { theme, metrics, .. } = *canvas;
        let plate = mirror.place(self.plate_for(canvas, name.size().x, name.size().y));

        if let Some(art) = &theme.art.name {
            nine_slice::draw(canvas, art, plate, 1.0);
        } else {
            // It hides the edge of the panel.
            let fill = canvas.trimming(canvas.box_colour.opaque().towards(colour.opaque(), 0.05));
            let radius = metrics.radius * 0.75;
            canvas.shape(Shape::rounded(plate, radius, fill));
            canvas.shape(Shape::rounded(plate, radius, canvas.trimming(colour.faded(0.75))).outlined(metrics.hairline));
        }
        canvas.centered(name, plate, colour);
    }
}
