//! From the items of a draw list to the quads that draw what shows of them.

use super::pipelines::Brush;
use super::quad::Quad;
use super::textures::Textures;
use super::tiles::Tiles;
use crate::compose::{Item, PictureItem, Shape, Successor};
use crate::media::Cover;
use crate::model::{Colour, Rect, Size, UvRect, xy};

/// How many texels past a piece of a picture bilinear filtering reads.
const BILINEAR_REACH: f64 = 1.0;
/// How many texels trilinear filtering may read past a piece, for each time that the picture is reduced.
const TRILINEAR_REACH: f64 = 5.0;
/// How many pixels past a shape its smoothed edge reaches.
const SMOOTH_EDGE: f64 = 1.0;
/// Two UVs that are closer than this differ only by rounding.
const UV_ROUNDING: f64 = 1e-9;

/// The quads for these items, from the bottom up, as the items are.
pub(super) fn visible_quads<'a>(items: &[Item], screen: Size, textures: &'a Textures) -> Vec<Quad<'a>> {
    let mut collector = QuadCollector { textures, tiles: Tiles::new(screen), quads: Vec::new() };
    for item in items.iter().rev() {
        match item {
            Item::Picture(picture) => collector.add_picture(picture),
            Item::Fill { place, colour } => collector.add_fill(*place, *colour),
            Item::Shape(shape) => collector.add_shape(shape),
            Item::Glyph { place, in_atlas, colour } => collector.add_glyph(*place, *in_atlas, *colour),
        }
    }

    collector.quads.reverse();
    collector.quads
}

/// Takes items from the top down, so that it knows what is hidden of each.
struct QuadCollector<'a> {
    textures: &'a Textures,
    tiles: Tiles,
    quads: Vec<Quad<'a>>,
}

impl<'a> QuadCollector<'a> {
    fn add_picture(&mut self, item: &PictureItem) {
        let Some((_, stored)) = self.textures.best_for(&item.key) else { return };
        let texture_size = Size::from(stored.texture.size());

        let texels_shown = item.part.0.size().map(f64::abs) * texture_size;
        let reduction = item.place.size().scale_to_cover(texels_shown);
        let (texture, filter_reach) = match &stored.texture.trilinear {
            Some(trilinear) if reduction > 1.0 => (trilinear, TRILINEAR_REACH * reduction),
            _ => (&stored.texture.bilinear, BILINEAR_REACH),
        };

        let successor = self.successor_with_gaps(item);
        let part_under = |place| item.part.under(place, item.place);
        let cover_of = |place| match stored.coverage.under(part_under(place), filter_reach) {
            Cover::Opaque if item.tint.alpha() < 1.0 || successor.is_some() => Cover::Partial,
            cover => cover,
        };
        let mut pieces = self.tiles.visible_pieces(item.place, cover_of);
        // One picture's pieces never overlap, so they may be drawn brush by brush.
        pieces.sort_by_key(|piece| piece.cover == Cover::Opaque);

        let half_texel = xy(0.5, 0.5) / texture_size;
        let bounds = UvRect(Rect { min: item.bounds.0.min + half_texel, max: item.bounds.0.max - half_texel });
        for piece in pieces {
            let quad = Quad::textured(piece.place, texture, part_under(piece.place), bounds, item.tint);
            self.quads.push(match successor {
                Some((successor, its_texture)) => quad.giving_way_to(successor, its_texture),
                None => quad.with_brush(cheapest_brush(item, piece.cover)),
            });
        }
    }

    /// A picture's successor and its texture, unless it covers the whole picture, which then need not fade.
    fn successor_with_gaps<'i>(&self, item: &'i PictureItem) -> Option<(&'i Successor, &'a wgpu::BindGroup)> {
        let successor = item.successor.as_ref()?;
        let (_, stored) = self.textures.best_for(&successor.key)?;

        let UvRect(over_item) = successor.part.under(item.part.0, UvRect::WHOLE.0);
        let reach = UvRect::WHOLE.0.grown(UV_ROUNDING);
        let is_large_enough = reach.contains(over_item.min) && reach.contains(over_item.max);
        let covers_all = is_large_enough && stored.coverage.under(UvRect::WHOLE, 0.0) == Cover::Opaque;
        (!covers_all).then_some((successor, &stored.texture.bilinear))
    }

    fn add_fill(&mut self, place: Rect, colour: Colour) {
        let cover = if colour.alpha() >= 1.0 { Cover::Opaque } else { Cover::Partial };
        for piece in self.tiles.visible_pieces(place, |_| cover) {
            self.quads.push(Quad::fill(piece.place, colour));
        }
    }

    fn add_shape(&mut self, shape: &Shape) {
        let place = shape.place;
        let colour = shape.colours[0];
        let end_width = shape.radius.ceil();

        let is_plain_box = *shape == Shape::rounded(place.snapped(), shape.radius, colour);
        let has_straight_middle = place.size().x / 2.0 > end_width;
        if !is_plain_box || !has_straight_middle {
            self.quads.push(Quad::of_shape(shape, place.grown(SMOOTH_EDGE)));
            return;
        }

        // Of a plain box only the two ends need the dearer brush.
        let middle_left = place.min.x + end_width;
        let middle_right = place.max.x - end_width;
        let between = |left, right| Rect { min: xy(left, place.min.y), max: xy(right, place.max.y) };
        self.quads.push(Quad::of_shape(shape, between(place.min.x, middle_left)));
        self.quads.push(Quad::of_shape(shape, between(middle_right, place.max.x)));
        self.quads.push(Quad::fill(between(middle_left, middle_right), colour));
    }

    fn add_glyph(&mut self, place: Rect, in_atlas: Rect, colour: Colour) {
        let Some(atlas) = self.textures.atlas() else { return };
        let atlas_size = Size::from(atlas.size());
        let part = UvRect(Rect { min: in_atlas.min / atlas_size, max: in_atlas.max / atlas_size });
        self.quads.push(Quad::textured(place, &atlas.bilinear, part, UvRect::WHOLE, colour));
    }
}

fn cheapest_brush(item: &PictureItem, cover: Cover) -> Brush {
    if item.bounds != UvRect::WHOLE {
        Brush::Framed
    } else if cover == Cover::Opaque && item.tint == Colour::WHITE {
        Brush::Copy
    } else {
        Brush::Tinted
    }
}
