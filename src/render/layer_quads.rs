//! From a layer to the quads that draw what shows of it.
//!
//! However a layer is turned, its quads are upright, and only their UVs turn. Mesa's software rasteriser has its fast
//! path for those alone, and takes all that lies near any other triangle off that path too.

use super::outline::{Outline, Side};
use super::paint::Paint;
use super::pipelines::{Blending, Brush};
use super::quad::{Cut, Quad};
use super::stencil::{ReadyPattern, ReadyStencil};
use super::textures::Textures;
use super::tiles::{Showing, VisiblePiece};
use crate::compose::{LayerItem, Source};
use crate::media::Cover;
use crate::model::{Blend, Point, Rect, Transform, xy};

/// Turned UVs are whole multiples of this, so that opposite sides of a quad are exactly alike as 32-bit numbers.
/// The fast path asks for that too.
const UV_STEP: f64 = 1.0 / (1 << 20) as f64;

/// What cuts a layer, and how it blends.
pub(super) struct LayerShape<'a> {
    pub outline: Outline,
    stencil: Option<ReadyStencil<'a>>,
    blend: Blend,
}

impl<'a> LayerShape<'a> {
    /// There is none for a layer without area, nor until its mask is on the GPU.
    pub fn new(item: &LayerItem, textures: &'a Textures) -> Option<Self> {
        let transform = match item.source {
            Source::Glyph { in_atlas, .. } => {
                let margin = Rect::UNIT.max * Paint::GLYPH_MARGIN / in_atlas.size();
                Transform::onto(Rect { min: margin * -1.0, max: margin + 1.0 }).then(item.transform)
            }
            _ => item.transform,
        };
        let stencil = match &item.mixing.stencil {
            Some(stencil) => Some(ReadyStencil::new(stencil, textures)?),
            None => None,
        };
        Some(Self { outline: Outline::new(transform, item.endless)?, stencil, blend: item.mixing.blend })
    }

    /// Whether the layer leaves a piece of the screen as it is, whatever it is filled with.
    pub fn misses(&self, piece: Rect) -> bool {
        self.side_of(piece) == Side::Outside || self.stencil_cover(piece) == Cover::Clear
    }

    fn side_of(&self, piece: Rect) -> Side {
        self.outline.side_of(self.outline.from_screen.bounds(piece))
    }

    fn stencil_cover(&self, piece: Rect) -> Cover {
        self.stencil.as_ref().map_or(Cover::Opaque, |stencil| stencil.cover(piece))
    }

    /// How the layer shows in a piece of the screen, which its paint covers as `painted` tells.
    pub fn showing(&self, piece: Rect, paint: &Paint, painted: impl FnOnce() -> Cover) -> Showing {
        let side = self.side_of(piece);
        let stencil_cover = self.stencil_cover(piece);
        if side == Side::Outside || stencil_cover == Cover::Clear {
            return Cover::Clear.into();
        }

        let is_cut = (side == Side::Across && !paint.has_clear_rim) || stencil_cover == Cover::Partial;
        let is_solid = !is_cut && self.blend == Blend::Normal && paint.colour.alpha() >= 1.0;
        let cover = match painted() {
            Cover::Opaque if !is_solid => Cover::Partial,
            cover => cover,
        };
        Showing { cover, needs_layer_shader: is_cut || paint.saturation != 1.0 }
    }

    /// The quads for one piece, from the top down. `is_over_opaque` tells that all under the layer is opaque.
    pub fn quads(
        &self,
        piece: VisiblePiece,
        paint: &Paint<'a>,
        is_over_opaque: bool,
    ) -> impl Iterator<Item = Quad<'a>> {
        let quad = self.quad(piece, paint);
        let is_multiplied_over_clear = self.blend == Blend::Multiply && !is_over_opaque;
        let underlay = is_multiplied_over_clear.then(|| quad.clone().with_blending(Blending::Underlay));
        underlay.into_iter().chain([quad])
    }

    fn quad(&self, VisiblePiece { place, showing }: VisiblePiece, paint: &Paint<'a>) -> Quad<'a> {
        let blending = Blending::Mix(self.blend);
        if paint.is_plain && !showing.needs_layer_shader {
            return Quad::fill(place, paint.colour).with_blending(blending);
        }

        let quad =
            Quad::textured(place, paint.texture, uv_corners(paint, place), paint.bounds_or_anywhere(), paint.colour);
        if showing.needs_layer_shader {
            self.with_cut(quad, place, paint).with_blending(blending)
        } else if paint.bounds.is_some() {
            quad.with_brush(Brush::Framed).with_blending(blending)
        } else {
            quad.with_blending(blending).at_least_cost(showing.cover)
        }
    }

    fn with_cut(&self, quad: Quad<'a>, place: Rect, paint: &Paint) -> Quad<'a> {
        let depths_at = |corner| {
            let point = if paint.has_clear_rim { None } else { Some(self.outline.from_screen.point(corner)) };
            point.map_or([1.0; 4], |point| self.outline.depths(point))
        };
        let cut = Cut { depths: place.corners().map(depths_at), saturation: paint.saturation, ..Cut::NONE };
        let Some(stencil) = &self.stencil else { return quad.cut(cut, None) };

        let stencil_points = place.corners().map(|corner| stencil.from_screen.point(corner));
        let cut = Cut { stencil_points, gain: stencil.gain, offset: stencil.offset, ..cut };
        match stencil.pattern {
            ReadyPattern::Straight => quad.cut(cut, None),
            ReadyPattern::Round => quad.cut(Cut { is_round: true, ..cut }, None),
            ReadyPattern::Mask { texture, channel, .. } => quad.cut(Cut { channel, ..cut }, Some(texture)),
        }
    }
}

/// The UV at each corner of a piece of the screen.
fn uv_corners(paint: &Paint, place: Rect) -> [Point; 4] {
    // Whole repeats are taken off, since large numbers are coarse.
    let first_repeat = paint.to_uv.point(place.center()).map(f64::floor);
    let shift = paint.texture.sampling.repeats.pick(first_repeat, xy(0.0, 0.0));
    let corners = place.corners().map(|corner| paint.to_uv.point(corner) - shift);
    if paint.to_uv.is_upright() {
        return corners;
    }

    let [top_left, top_right, _, bottom_left] = corners.map(|uv| (uv / UV_STEP).map(f64::round) * UV_STEP);
    [top_left, top_right, top_right + bottom_left - top_left, bottom_left]
}
