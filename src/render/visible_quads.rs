//! From the items of a draw list to the quads that draw what shows of them.

use super::layer_quads::LayerShape;
use super::paint::Paint;
use super::pipelines::{Blending, Brush};
use super::quad::Quad;
use super::texture::{Filter, Sampled};
use super::textures::Textures;
use super::tiles::{Showing, Tiles, VisiblePiece, trim_in_bands};
use crate::compose::{Item, LayerItem, PictureItem, Shape, Source, Successor};
use crate::media::Cover;
use crate::model::{Blend, Colour, Rect, Size, Transform, UvRect, xy};

/// How many pixels past a shape its smoothed edge reaches.
const SMOOTH_EDGE: f64 = 1.0;
/// The longest side, in pixels, of the rectangle around a sprite that counts as small.
const LARGEST_SMALL_SPRITE: f64 = 256.0;
/// Two UVs that are closer than this differ only by rounding.
const UV_ROUNDING: f64 = 1e-9;

/// What is drawn for some items.
pub(super) struct VisibleQuads<'a> {
    /// From the bottom up, as the items are.
    pub quads: Vec<Quad<'a>>,
    /// Whether nothing under them shows.
    pub are_opaque: bool,
}

pub(super) fn visible_quads<'a>(items: &[Item], screen: Size, textures: &'a Textures) -> VisibleQuads<'a> {
    let mut collector = QuadCollector { textures, tiles: Tiles::new(screen), depth: 0, quads: Vec::new() };
    collector.add_items(items);
    collector.quads.reverse();
    VisibleQuads { are_opaque: collector.tiles.are_all_hidden(), quads: collector.quads }
}

/// Takes items from the top down, so that it knows what is hidden of each.
struct QuadCollector<'a> {
    textures: &'a Textures,
    tiles: Tiles,
    /// How many groups the items are inside.
    depth: usize,
    quads: Vec<Quad<'a>>,
}

impl<'a> QuadCollector<'a> {
    fn add_items(&mut self, items: &[Item]) {
        for item in items.iter().rev() {
            match item {
                Item::Picture(picture) => self.add_picture(picture),
                Item::Fill { place, colour } => self.add_fill(*place, *colour),
                Item::Shape(shape) => self.add_shape(shape),
                Item::Glyph { place, in_atlas, colour } => self.add_glyph(*place, *in_atlas, *colour),
                Item::Layer(layer) => self.add_layer(layer),
            }
        }
    }

    fn push(&mut self, mut quad: Quad<'a>) {
        quad.depth = self.depth;
        self.quads.push(quad);
    }

    fn add_layer(&mut self, item: &LayerItem) {
        let Some(shape) = LayerShape::new(item, self.textures) else { return };
        let Some(place) = shape.outline.pixels_in(item.clip) else { return };

        if let Source::Group(inner_items) = &item.source {
            self.add_group(item, inner_items, &shape, place);
        } else if let Some(paint) = Paint::new(item, shape.outline.from_screen, self.textures) {
            let pieces = self.pieces_of(&shape, &paint, place);
            self.add_pieces(pieces, &shape, &paint);
        }
    }

    fn pieces_of(&mut self, shape: &LayerShape, paint: &Paint, place: Rect) -> Vec<VisiblePiece> {
        // A turned pixel costs twice what an upright one does, which pays for the further quads of following a hull.
        let follows_hull = !paint.to_uv.is_upright() && !paint.hull().is_empty();
        // The hull of a small sprite leaves little for the tiles to find, so all of them are taken to be alike.
        let is_small_sprite = follows_hull && place.size().x.max(place.size().y) <= LARGEST_SMALL_SPRITE;

        let pieces = if is_small_sprite {
            let showing = shape.showing(place, paint, || Cover::Partial);
            self.tiles.visible_pieces(place, |_| showing)
        } else {
            self.tiles.visible_pieces(place, |piece| shape.showing(piece, paint, || paint.cover(piece)))
        };
        if follows_hull { trim_in_bands(&pieces, |band| paint.trimmed(band)) } else { pieces }
    }

    /// A group's items are drawn into a texture, of which only the pieces that show are wiped clean and then drawn.
    fn add_group(&mut self, item: &LayerItem, inner_items: &[Item], shape: &LayerShape<'a>, place: Rect) {
        let tiles = self.tiles.inside_group(|tile| tile.overlap(place).is_none_or(|piece| shape.misses(piece)));
        let mut inside = Self { textures: self.textures, tiles, depth: self.depth + 1, quads: Vec::new() };
        inside.add_items(inner_items);
        let drawn = inside.quads.iter().map(Quad::bounds).reduce(Rect::union);
        let Some(place) = drawn.and_then(|drawn| drawn.snapped_outwards().overlap(place)) else { return };

        let target = self.textures.group_target(inside.depth);
        let to_uv = Transform::scaling(xy(1.0, 1.0) / Size::from(target.size()));
        let mut paint = Paint::unexamined(target.sampled(Filter::Nearest), to_uv, item.mixing.tint);
        paint.saturation = item.mixing.saturation;

        // Adding can make a colour brighter than its alpha allows, which only the layer shader mends.
        let may_overflow = inner_items.iter().any(|item| item.blend() == Blend::Add);
        let pieces = self.tiles.visible_pieces(place, |piece| {
            let is_opaque = inside.tiles.is_hidden(piece);
            let showing = shape.showing(piece, &paint, || if is_opaque { Cover::Opaque } else { Cover::Partial });
            Showing { needs_layer_shader: showing.needs_layer_shader || (may_overflow && !is_opaque), ..showing }
        });

        for piece in &pieces {
            inside.push(Quad::fill(piece.place, Colour::CLEAR).with_blending(Blending::Replace));
        }
        self.add_pieces(pieces, shape, &paint);
        self.quads.append(&mut inside.quads);
    }

    fn add_pieces(&mut self, mut pieces: Vec<VisiblePiece>, shape: &LayerShape<'a>, paint: &Paint<'a>) {
        // One layer's pieces never overlap, so they may be drawn brush by brush.
        pieces.sort_by_key(|piece| (piece.showing.needs_layer_shader, piece.showing.cover == Cover::Opaque));
        // A cutscene's layers lie on black.
        let is_over_opaque = self.depth == 0;
        for quad in pieces.into_iter().flat_map(|piece| shape.quads(piece, paint, is_over_opaque)) {
            self.push(quad);
        }
    }

    fn add_picture(&mut self, item: &PictureItem) {
        let Some((_, stored)) = self.textures.best_for(&item.key) else { return };
        let texture_size = Size::from(stored.texture.size());
        let filtering = stored.filtering(item.part, item.place.size());
        let texture = stored.texture.sampled(filtering.filter);

        let successor = self.successor_with_gaps(item, stored.kept);
        let part_under = |place| stored.in_texture(item.part.under(place, item.place));
        let showing_in = |place| match stored.coverage.under(part_under(place), filtering.reach) {
            Cover::Opaque if item.tint.alpha() < 1.0 || successor.is_some() => Cover::Partial.into(),
            cover => cover.into(),
        };
        let mut pieces = self.tiles.visible_pieces(item.place, showing_in);
        // One picture's pieces never overlap, so they may be drawn brush by brush.
        pieces.sort_by_key(|piece| piece.showing.cover == Cover::Opaque);

        let half_texel = xy(0.5, 0.5) / texture_size;
        let UvRect(bounds) = stored.in_texture(item.bounds);
        let bounds = UvRect(Rect { min: bounds.min + half_texel, max: bounds.max - half_texel });
        for piece in pieces {
            let quad = Quad::textured(piece.place, texture, part_under(piece.place).0.corners(), bounds, item.tint);
            self.push(match &successor {
                Some((successor, its_texture)) => quad.giving_way_to(successor, *its_texture),
                None if item.bounds != UvRect::WHOLE => quad.with_brush(Brush::Framed),
                None => quad.at_least_cost(piece.showing.cover),
            });
        }
    }

    /// A picture's successor and its texture, unless it covers the whole picture, which then need not fade.
    /// Its `part` is given from texture to texture, of which the picture's holds the part `kept`.
    fn successor_with_gaps(&self, item: &PictureItem, kept: UvRect) -> Option<(Successor, Sampled<'a>)> {
        let successor = item.successor.as_ref()?;
        let (_, stored) = self.textures.best_for(&successor.key)?;

        let UvRect(over_item) = successor.part.under(item.part.0, UvRect::WHOLE.0);
        let reach = UvRect::WHOLE.0.grown(UV_ROUNDING);
        let is_large_enough = reach.contains(over_item.min) && reach.contains(over_item.max);
        let covers_all = is_large_enough && stored.coverage.under(UvRect::WHOLE, 0.0) == Cover::Opaque;
        let part = stored.in_texture(successor.part.under(kept.0, UvRect::WHOLE.0));
        (!covers_all).then(|| (Successor { part, ..successor.clone() }, stored.texture.sampled(Filter::Bilinear)))
    }

    fn add_fill(&mut self, place: Rect, colour: Colour) {
        let cover = if colour.alpha() >= 1.0 { Cover::Opaque } else { Cover::Partial };
        for piece in self.tiles.visible_pieces(place, |_| cover.into()) {
            self.push(Quad::fill(piece.place, colour));
        }
    }

    fn add_shape(&mut self, shape: &Shape) {
        let place = shape.place;
        let colour = shape.colours[0];
        let end_width = shape.radius.ceil();

        let is_plain_box = *shape == Shape::rounded(place.snapped(), shape.radius, colour);
        let has_straight_middle = place.size().x / 2.0 > end_width;
        if !is_plain_box || !has_straight_middle {
            self.push(Quad::of_shape(shape, place.grown(SMOOTH_EDGE)));
            return;
        }

        // Of a plain box only the two ends need the dearer brush.
        let middle_left = place.min.x + end_width;
        let middle_right = place.max.x - end_width;
        let between = |left, right| Rect { min: xy(left, place.min.y), max: xy(right, place.max.y) };
        self.push(Quad::of_shape(shape, between(place.min.x, middle_left)));
        self.push(Quad::of_shape(shape, between(middle_right, place.max.x)));
        self.push(Quad::fill(between(middle_left, middle_right), colour));
    }

    fn add_glyph(&mut self, place: Rect, in_atlas: Rect, colour: Colour) {
        let Some(atlas) = self.textures.atlas() else { return };
        let atlas_size = Size::from(atlas.size());
        let part = Rect { min: in_atlas.min / atlas_size, max: in_atlas.max / atlas_size };
        self.push(Quad::textured(place, atlas.sampled(Filter::Bilinear), part.corners(), UvRect::WHOLE, colour));
    }
}
