//! A text layer at one moment, as items of the draw list.

use crate::compose::words::{Coat, coats, start_of_row};
use crate::compose::{Canvas, Item, LayerItem, Mixing, Source};
use crate::model::{Align, Axes, Colour, Layer, LayerText, Point, Rect, Size, Transform, Variables, xy};
use crate::source::limits;
use crate::text::{Block, Curves, Glyph, Typesetter};

/// Every text layer is set at this size and then scaled, so that its rows are the same on every screen.
const SET_EM: f64 = 100.0;
/// Text that is shown larger than this, in pixels to the em, is stretched.
const LARGEST_RASTER: f64 = 512.0;
/// From this size on, strokes are too wide to shimmer, and glyphs are slow to rasterise.
const LARGE_RASTER: f64 = 128.0;
/// How far past its ink a glyph's smooth edge may reach on the screen.
const EDGE_PIXELS: f64 = 2.0;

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

        let words = text.words.fill_if_it_fits(variables, limits::LAYER_TEXT_BYTES);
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
        let glyphs = self.glyphs_near(canvas.typesetter, from_screen.bounds(clip.grown(EDGE_PIXELS)));

        let enlargement = to_screen.scale();
        let pixels = raster_size(SET_EM * enlargement.x.max(enlargement.y));
        let from_raster = SET_EM / pixels;

        let item = |Coat { glyph, origin, ink }| {
            let raster = canvas.typesetter.raster(glyph, pixels, ink, Curves::Fine)?;
            let place = Rect::at(origin + raster.bearing * from_raster, raster.in_atlas.size() * from_raster);
            Some(LayerItem {
                source: Source::Glyph { in_atlas: raster.in_atlas, colour: raster.tint(ink.colour) },
                transform: Transform::onto(place).then(to_screen),
                endless: Axes::NEITHER,
                clip,
                mixing: Mixing::PLAIN,
            })
        };
        coats(&self.block, &glyphs, self.colour).into_iter().filter_map(item).collect()
    }

    /// The glyphs whose ink may reach into `seen`, with their origins. Lengths are in the block's pixels.
    fn glyphs_near(&self, typesetter: &Typesetter, seen: Rect) -> Vec<(&Glyph, Point)> {
        let block = &self.block;
        let whole = Rect::at(xy(0.0, 0.0), self.size / self.scale);
        let place = Rect::around(whole.center(), xy(whole.size().x, block.size().y));
        let outline = block.outline.map_or(0.0, |outline| outline.width_in_ems);

        let is_near = |(glyph, origin): &(&Glyph, Point)| {
            let ink = typesetter.bounds_in_ems(glyph).grown(outline);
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

/// The size to rasterise glyphs at, for text that shows at this one. Both are in pixels to the em. It goes up in steps,
/// so that a zoom does not draw them anew for every frame, and small ones, since thin strokes shimmer when reduced.
fn raster_size(shown: f64) -> f64 {
    let steps_an_octave = if shown < LARGE_RASTER { 8.0 } else { 1.0 };
    let steps = (shown.clamp(1.0, LARGEST_RASTER).log2() * steps_an_octave).ceil();
    (steps / steps_an_octave).exp2()
}
