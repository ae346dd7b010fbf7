//! A glyph that its font paints in layers.

use super::brush::{self, Palette};
use super::mixing;
use crate::model::{Colour, Rect, Transform, xy};
use crate::source::limits;
use crate::text::outline::Outline;
use harfrust::font::glyph::color::{Brush, ColorGlyph, CompositeMode, PaintSink};
use harfrust::{Font, GlyphId};
use read_fonts::types::{BoundingBox, Matrix};

/// Takes a glyph's steps of painting. Each stack's last item is the one in force.
struct Painter<'a> {
    font: &'a Font,
    palette: Palette<'a>,
    /// The pixels that are painted, from the pen.
    place: Rect,
    /// Each is from the font's units to pixels.
    transforms: Vec<Transform>,
    /// Each says how much of every pixel may be painted.
    clips: Vec<Vec<u8>>,
    layers: Vec<Vec<Colour>>,
}

/// Counts the steps of painting that go over every pixel.
struct StepCount(usize);

/// Gives the premultiplied pixels of `place`, row by row.
pub(super) fn paint(
    font: &Font,
    glyph: &ColorGlyph,
    to_pixels: Transform,
    place: Rect,
    text_colour: Colour,
) -> Option<Vec<[u8; 4]>> {
    let pixel_count = (place.size().x * place.size().y) as usize;
    let mut steps = StepCount(0);
    glyph.paint(&mut steps).ok()?;
    if steps.0.saturating_mul(pixel_count) > limits::GLYPH_PAINTED_PIXELS {
        return None;
    }

    let mut painter = Painter {
        font,
        palette: Palette { entries: font.palettes().get(0).map_or(&[], |palette| palette.colors()), text_colour },
        place,
        transforms: vec![to_pixels],
        clips: vec![vec![u8::MAX; pixel_count]],
        layers: vec![vec![Colour::CLEAR; pixel_count]],
    };
    glyph.paint(&mut painter).ok()?;

    Some(painter.layers.first()?.iter().copied().map(to_bytes).collect())
}

pub(in crate::text) fn to_bytes(colour: Colour) -> [u8; 4] {
    colour.0.map(|channel| (channel * 255.0).round() as u8)
}

impl Painter<'_> {
    fn transform(&self) -> Transform {
        self.transforms[self.transforms.len() - 1]
    }

    /// A damaged outline lets nothing through.
    fn push_clip(&mut self, outline: Option<Outline>) {
        let outer = &self.clips[self.clips.len() - 1];
        let mut clip = outline.map_or_else(|| vec![0; outer.len()], |outline| outline.coverage(self.place));
        for (inner, outer) in clip.iter_mut().zip(outer) {
            *inner = (u16::from(*inner) * u16::from(*outer) / 255) as u8;
        }
        self.clips.push(clip);
    }
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, matrix: Matrix<f32>) {
        let inner = Transform {
            x_step: xy(matrix.xx.into(), matrix.yx.into()),
            y_step: xy(matrix.xy.into(), matrix.yy.into()),
            origin: xy(matrix.dx.into(), matrix.dy.into()),
        };
        self.transforms.push(inner.then(self.transform()));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.push_clip(Outline::of(self.font, glyph, self.transform()));
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        self.push_clip(Some(Outline::of_rectangle([x_min, y_min], [x_max, y_max], self.transform())));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let Some(to_units) = self.transform().inverse() else { return };
        let (Some(layer), Some(clip)) = (self.layers.last_mut(), self.clips.last()) else { return };
        let width = self.place.size().x as usize;

        for (index, (pixel, coverage)) in layer.iter_mut().zip(clip).enumerate().filter(|(_, (_, alpha))| **alpha > 0) {
            let center = self.place.min + xy((index % width) as f64, (index / width) as f64) + 0.5;
            let colour = brush::colour_at(&brush, to_units.point(center), self.palette);
            *pixel = mixing::mix(colour.faded(f64::from(*coverage) / 255.0), *pixel, CompositeMode::SrcOver);
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.layers.push(vec![Colour::CLEAR; self.clips[0].len()]);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        let (Some(upper), Some(lower)) = (self.layers.pop(), self.layers.last_mut()) else { return };
        for (below, above) in lower.iter_mut().zip(upper) {
            *below = mixing::mix(above, *below, mode);
        }
    }
}

impl PaintSink for StepCount {
    fn push_transform(&mut self, _: Matrix<f32>) {}

    fn pop_transform(&mut self) {}

    fn push_clip_glyph(&mut self, _: GlyphId) {
        self.0 += 1;
    }

    fn push_clip_box(&mut self, _: BoundingBox<f32>) {
        self.0 += 1;
    }

    fn pop_clip(&mut self) {}

    fn fill(&mut self, _: Brush<'_>) {
        self.0 += 1;
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.0 += 1;
    }
}
