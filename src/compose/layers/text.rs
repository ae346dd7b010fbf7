//! A text layer at one moment, as items of the draw list.

use crate::compose::words::{Coat, coats, start_of_row};
use crate::compose::{Canvas, Item, LayerItem, Mixing, Source};
use crate::model::{Align, Axes, Colour, Layer, LayerText, Point, Rect, Size, Transform, Variables, xy};
use crate::source::limits;
use crate::text::{Block, Glyph};

/// Every text layer is set at this size and then scaled, so that its rows are the same on every screen.
const SET_EM: f64 = 100.0;
/// Glyphs are rasterised at one of so many sizes in each doubling, so that a zoom does not draw them for every frame.
const RASTER_STEPS_AN_OCTAVE: f64 = 8.0;
/// Text that is shown larger than this, in pixels to the em, is stretched.
const LARGEST_RASTER: f64 = 1024.0;
/// Up to this size glyphs are rasterised larger than they show, which keeps thin strokes steady as they move.
const LARGEST_OVERSAMPLED_RASTER: f64 = 128.0;
/// With a step's rounding this comes to 2, past which filtering would skip pixels.
const OVERSAMPLING: f64 = 1.83;

/// A layer's text in rows.
pub(super) struct SetText {
    block: Block,
    align: Align,
    colour: Colour,
    /// How many of the layer's units one of the block's pixels is.
    scale: f64,
    /// The layer's size, in its own units.
    pub size: Size,
}

impl SetText {
    pub fn new(canvas: &mut Canvas, layer: &Layer, text: &LayerText, variables: &Variables) -> Self {
        let theme = canvas.theme;
        let scale = text.size(theme) / SET_EM;
        let width = if layer.stated_size.x > 0.0 { layer.stated_size.x / scale } else { f64::MAX };

        let words = text.words.fill(variables, limits::LAYER_TEXT_BYTES).unwrap_or_else(|_| text.words.unfilled());
        let fonts = canvas.look.fonts_for_layer(text, theme);
        let block = canvas.typesetter.typeset_styled(Some(&fonts), words.styled, SET_EM, width);

        Self {
            size: layer.size(block.size() * scale),
            block: Block { outline: text.outline(theme), ..block },
            align: text.align,
            colour: text.colour.unwrap_or(theme.text_colour),
            scale,
        }
    }

    /// Whether some of its items lie under others.
    pub fn overlaps_itself(&self) -> bool {
        self.block.outline.is_some()
    }

    /// The glyphs that may show in `clip`, to be mixed plainly. `to_screen` is from the layer's units.
    pub fn glyphs(&self, canvas: &mut Canvas, to_screen: Transform, clip: Rect) -> Vec<LayerItem> {
        let to_screen = Transform::scaling(xy(self.scale, self.scale)).then(to_screen);
        let Some(from_screen) = to_screen.inverse() else { return Vec::new() };
        let glyphs = self.glyphs_near(from_screen.bounds(clip));

        let enlargement = to_screen.scale();
        let pixels = raster_size(SET_EM * enlargement.x.max(enlargement.y));
        let from_raster = SET_EM / pixels;

        let item = |Coat { glyph, origin, outline_in_ems, colour }| {
            let raster = canvas.typesetter.raster(glyph, pixels, outline_in_ems)?;
            let place = Rect::at(origin + raster.bearing * from_raster, raster.in_atlas.size() * from_raster);
            Some(LayerItem {
                source: Source::Glyph { in_atlas: raster.in_atlas, colour },
                transform: Transform::onto(place).then(to_screen),
                endless: Axes::NEITHER,
                clip,
                mixing: Mixing::PLAIN,
            })
        };
        coats(&self.block, &glyphs, self.colour).into_iter().filter_map(item).collect()
    }

    /// The glyphs whose ink may reach into `seen`, with their origins. Lengths are in the block's pixels.
    fn glyphs_near(&self, seen: Rect) -> Vec<(&Glyph, Point)> {
        let block = &self.block;
        let whole = Rect::at(xy(0.0, 0.0), self.size / self.scale);
        let place = Rect::around(whole.center(), xy(whole.size().x, block.size().y));
        let outline = block.outline.map_or(0.0, |outline| outline.width_in_ems);

        let is_near = |(glyph, origin): &(&Glyph, Point)| {
            let ink = Rect { min: xy(-1.0, -1.5), max: xy(glyph.advance + 1.0, 1.0) }.grown(outline);
            Rect::at(*origin + ink.min * SET_EM, ink.size() * SET_EM).overlap(seen).is_some()
        };
        let mut glyphs = Vec::new();
        for (index, row) in block.rows.iter().enumerate() {
            let pen = start_of_row(block, row, index, place, self.align);
            glyphs.extend(row.placed_glyphs(pen, SET_EM).filter(is_near));
        }
        glyphs
    }
}

pub(super) fn mixed_items(glyphs: Vec<LayerItem>, mixing: &Mixing) -> Vec<Item> {
    glyphs.into_iter().map(|glyph| Item::from(LayerItem { mixing: mixing.clone(), ..glyph })).collect()
}

/// The size to rasterise glyphs at, for text that shows at this one. Both are in pixels to the em.
fn raster_size(shown: f64) -> f64 {
    let wanted = (shown * OVERSAMPLING).min(LARGEST_OVERSAMPLED_RASTER).max(shown);
    let steps = (wanted.clamp(1.0, LARGEST_RASTER).log2() * RASTER_STEPS_AN_OCTAVE).ceil();
    (steps / RASTER_STEPS_AN_OCTAVE).exp2()
}
