//! What fills a layer, made ready to test pieces of the screen against and to draw with.

use super::texture::{Filter, Sampled, Sampling};
use super::textures::{StoredPicture, Textures};
use crate::compose::{LayerItem, Source};
use crate::media::{Cover, Coverage, HullSide};
use crate::model::{Axes, Colour, Rect, Size, Transform, UvRect, xy};

/// The bounds of a paint that may be sampled anywhere.
const ANYWHERE: UvRect = UvRect(Rect { min: xy(-1e9, -1e9), max: xy(1e9, 1e9) });

/// A texture that lies over the screen, times a colour.
pub(super) struct Paint<'a> {
    pub texture: Sampled<'a>,
    /// From the screen to the texture's UV.
    pub to_uv: Transform,
    /// What may be sampled of a texture that holds other things too.
    pub bounds: Option<UvRect>,
    pub colour: Colour,
    /// What is still to be done to the texture's own colours.
    pub saturation: f64,
    /// Whether the texture is plain white, so that the colour alone can be drawn.
    pub is_plain: bool,
    /// Whether it fades to nothing by itself before the layer's edges, which then need no smoothing.
    pub has_clear_rim: bool,
    /// Where it is clear or opaque, if that is known.
    coverage: Option<&'a Coverage>,
    /// How many texels past a piece filtering reads.
    reach: f64,
}

impl<'a> Paint<'a> {
    /// `from_screen` undoes the item's transform. There is none for a group, nor until a picture is on the GPU.
    pub fn new(item: &LayerItem, from_screen: Transform, textures: &'a Textures) -> Option<Self> {
        let coloured = |colour: Colour| colour.saturated(item.mixing.saturation).tinted(item.mixing.tint);
        let of_stored = |stored, part| Self::of_stored(stored, part, item, from_screen);
        match &item.source {
            Source::Picture { key, part, is_smooth } => {
                let mut paint = of_stored(textures.best_for(key)?.1, *part);
                if !is_smooth && paint.texture.sampling.filter == Filter::Bilinear {
                    paint.texture.sampling.filter = Filter::Nearest;
                }
                Some(paint)
            }
            Source::Colour(colour) => {
                let white = of_stored(textures.white(), UvRect::WHOLE);
                Some(Self { colour: coloured(*colour), saturation: 1.0, is_plain: true, ..white })
            }
            Source::Speck(colour) => {
                let speck = of_stored(textures.speck(), UvRect::WHOLE);
                Some(Self { colour: coloured(*colour), saturation: 1.0, ..speck })
            }
            Source::Glyph { in_atlas, colour } => {
                let atlas = textures.atlas()?;
                let atlas_size = Size::from(atlas.size());
                let in_uv = |texels: Rect| Rect { min: texels.min / atlas_size, max: texels.max / atlas_size };
                let to_uv = from_screen.then(Transform::onto(in_uv(in_atlas.grown(Self::GLYPH_MARGIN))));
                let glyph = Self::unexamined(atlas.sampled(Filter::Bilinear), to_uv, coloured(*colour));
                Some(Self {
                    bounds: Some(UvRect(in_uv(in_atlas.grown(Self::GLYPH_MARGIN)))),
                    has_clear_rim: true,
                    ..glyph
                })
            }
            Source::Group(_) => None,
        }
    }

    /// A glyph fades out over half a texel round it, to the middle of the empty ones there.
    pub const GLYPH_MARGIN: f64 = 0.5;

    /// A paint of which it is not known where it is clear or opaque.
    pub fn unexamined(texture: Sampled<'a>, to_uv: Transform, colour: Colour) -> Self {
        Self {
            texture,
            to_uv,
            bounds: None,
            colour,
            saturation: 1.0,
            is_plain: false,
            has_clear_rim: false,
            coverage: None,
            reach: 0.0,
        }
    }

    fn of_stored(stored: &'a StoredPicture, part: UvRect, item: &LayerItem, from_screen: Transform) -> Self {
        let filtering = stored.filtering(part, item.transform.scale());
        let sampling = Sampling { filter: filtering.filter, repeats: item.endless };
        let texture = Sampled { texture: &stored.texture, sampling };

        // Smaller levels have the rim mixed with what lies inside it.
        let shows_rim = part == UvRect::WHOLE && filtering.filter == Filter::Bilinear;
        Self {
            saturation: item.mixing.saturation,
            has_clear_rim: shows_rim && stored.coverage.hull().is_some(),
            coverage: Some(&stored.coverage),
            reach: filtering.reach,
            ..Self::unexamined(texture, from_screen.then(Transform::onto(stored.in_texture(part).0)), item.mixing.tint)
        }
    }

    pub fn bounds_or_anywhere(&self) -> UvRect {
        self.bounds.unwrap_or(ANYWHERE)
    }

    /// Narrows a piece of the screen to the columns in which the texture may show.
    pub fn trimmed(&self, piece: Rect) -> Option<Rect> {
        let mut trimmed = piece;
        for HullSide { outwards, limit } in self.hull() {
            let Transform { x_step, y_step, origin } = self.to_uv;
            let slope = xy(outwards.dot(x_step), outwards.dot(y_step));

            // The side is crossed furthest out by the middle of the first row of pixels, or of the last.
            let row = if slope.y > 0.0 { piece.min.y + 0.5 } else { piece.max.y - 0.5 };
            let crossing = (limit - outwards.dot(origin) - slope.y * row) / slope.x;
            if slope.x > 0.0 {
                trimmed.max.x = trimmed.max.x.min(crossing.round());
            } else if slope.x < 0.0 {
                trimmed.min.x = trimmed.min.x.max(crossing.round());
            }
        }
        trimmed.overlap(piece)
    }

    /// The sides around all that shows, or none where they are not known.
    pub fn hull(&self) -> &[HullSide] {
        let is_known = self.has_clear_rim && self.texture.sampling.repeats == Axes::NEITHER;
        self.coverage.filter(|_| is_known).and_then(Coverage::hull).unwrap_or_default()
    }

    /// How the texture covers a piece of the screen.
    pub fn cover(&self, piece: Rect) -> Cover {
        let Some(coverage) = self.coverage else { return Cover::Partial };
        let under = self.to_uv.bounds(piece);
        let repeats = self.texture.sampling.repeats;
        if repeats == Axes::NEITHER {
            return coverage.under(UvRect(under), self.reach);
        }

        // A piece that lies over a seam is taken to show all of the picture along that axis.
        let margin = Rect::UNIT.max * self.reach / Size::from(self.texture.texture.size());
        let first_repeat = (under.min - margin).map(f64::floor);
        let last_repeat = (under.max + margin).map(f64::floor);
        let seams =
            Axes { x: repeats.x && first_repeat.x != last_repeat.x, y: repeats.y && first_repeat.y != last_repeat.y };

        let Rect { min, max } = under.moved(repeats.pick(first_repeat * -1.0, Rect::UNIT.min));
        let shown = Rect { min: seams.pick(Rect::UNIT.min, min), max: seams.pick(Rect::UNIT.max, max) };
        coverage.under(UvRect(shown), self.reach)
    }
}
