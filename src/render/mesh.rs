//! From a draw list to triangles, in batches.

use super::PixelOrder;
use super::pipelines::{Brush, Vertex};
use super::textures::Textures;
use super::tiles::Tiles;
use crate::compose::{DrawList, Item, PictureItem, Shape};
use crate::media::Cover;
use crate::model::{Colour, Point, Rect, Size, UvRect, xy};
use std::ops::Range;

pub(super) struct Batch<'a> {
    pub brush: Brush,
    pub texture: Option<&'a wgpu::BindGroup>,
    pub vertices: Range<u32>,
}

pub(super) struct Mesh<'a> {
    /// What the target is cleared to.
    pub ground: Colour,
    pub vertices: Vec<Vertex>,
    pub batches: Vec<Batch<'a>>,
}

struct Quad<'a> {
    brush: Brush,
    texture: Option<&'a wgpu::BindGroup>,
    /// Clockwise from the top left.
    corners: [Point; 4],
    at: Rect,
    colours: [Colour; 2],
    measures: [f64; 4],
    sweep: f64,
}

fn corners(rect: Rect) -> [Point; 4] {
    [rect.min, xy(rect.max.x, rect.min.y), rect.max, xy(rect.min.x, rect.max.y)]
}

impl<'a> Quad<'a> {
    fn fill(place: Rect, colour: Colour) -> Self {
        Self {
            brush: Brush::Fill,
            texture: None,
            corners: corners(place),
            at: place,
            colours: [colour; 2],
            measures: [0.0; 4],
            sweep: 1.0,
        }
    }

    fn textured(place: Rect, texture: &'a wgpu::BindGroup, UvRect(at): UvRect, bounds: Rect, tint: Colour) -> Self {
        let measures = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y];
        Self { brush: Brush::Tinted, texture: Some(texture), at, measures, ..Self::fill(place, tint) }
    }
}

impl<'a> Mesh<'a> {
    pub fn new(list: &DrawList, textures: &'a Textures) -> Self {
        let size = Size::from(list.size);
        let (mut ground, mut items) = (Colour([0.0; 4]), &list.items[..]);
        // Clearing is the cheapest way to fill the screen.
        while let [Item::Fill { place, colour }, rest @ ..] = items
            && *place == Rect::at(xy(0.0, 0.0), size)
        {
            ground =
                Colour(std::array::from_fn(|channel| colour.0[channel] + ground.0[channel] * (1.0 - colour.alpha())));
            items = rest;
        }
        let (mut tiles, mut quads) = (Tiles::new(size), Vec::new());
        for item in items.iter().rev() {
            match item {
                Item::Picture(item) => picture(item, textures, &mut tiles, &mut quads),
                Item::Fill { place, colour } => {
                    let cover = if colour.alpha() >= 1.0 { Cover::Opaque } else { Cover::Partial };
                    quads.extend(
                        tiles.visible(*place, |_| cover).into_iter().map(|(piece, _)| Quad::fill(piece, *colour)),
                    );
                }
                Item::Shape(item) => shape(item, &mut quads),
                Item::Glyph { place, in_atlas, colour } => quads.extend(textures.atlas.iter().map(|atlas| {
                    let side = Size::from(atlas.size());
                    let part = UvRect(Rect { min: in_atlas.min / side, max: in_atlas.max / side });
                    Quad::textured(*place, &atlas.bilinear, part, UvRect::WHOLE.0, *colour)
                })),
            }
        }
        let mut mesh = Self { ground, vertices: Vec::with_capacity(6 * quads.len()), batches: Vec::new() };
        quads.into_iter().rev().for_each(|quad| mesh.push(quad, size, textures.pixel_order));
        mesh
    }

    /// A quad with each brush, over the whole target.
    pub fn of_every_brush(textures: &'a Textures) -> Self {
        let mut mesh = Self { ground: Colour::BLACK, vertices: Vec::new(), batches: Vec::new() };
        for brush in Brush::ALL {
            let texture = textures.atlas.as_ref().map(|atlas| &atlas.bilinear);
            mesh.push(
                Quad { brush, texture, ..Quad::fill(UvRect::WHOLE.0, Colour::WHITE) },
                xy(1.0, 1.0),
                textures.pixel_order,
            );
        }
        mesh
    }

    fn push(&mut self, quad: Quad<'a>, size: Size, pixel_order: PixelOrder) {
        let (at, start) = (corners(quad.at), self.vertices.len() as u32);
        let floats = |point: Point| [point.x as f32, point.y as f32];
        self.vertices.extend([0, 1, 2, 0, 2, 3].map(|corner| Vertex {
            position: floats((quad.corners[corner] / size - 0.5) * xy(2.0, -2.0)),
            at: floats(at[corner]),
            colour: pixel_order.colour(quad.colours[corner / 2]),
            measures: quad.measures.map(|measure| measure as f32),
            sweep: quad.sweep as f32,
        }));
        match self.batches.last_mut() {
            Some(batch) if (batch.brush, batch.texture) == (quad.brush, quad.texture) => batch.vertices.end += 6,
            _ => self.batches.push(Batch { brush: quad.brush, texture: quad.texture, vertices: start..start + 6 }),
        }
    }
}

fn picture<'a>(item: &PictureItem, textures: &'a Textures, tiles: &mut Tiles, quads: &mut Vec<Quad<'a>>) {
    let Some((_, stored)) = textures.best(&item.key) else { return };
    let size = Size::from(stored.texture.size());
    let reduction = item.place.size().scale_to_cover(item.part.0.size().map(f64::abs) * size);
    let trilinear = stored.texture.trilinear.as_ref().filter(|_| reduction > 1.0);
    let (texture, margin) = trilinear.map_or((&stored.texture.bilinear, 1.0), |trilinear| (trilinear, 5.0 * reduction));
    let cover = |piece| match stored.coverage.under(item.part.under(piece, item.place), margin) {
        Cover::Opaque if item.tint.alpha() < 1.0 => Cover::Partial,
        cover => cover,
    };
    let half_texel = xy(0.5, 0.5) / size;
    let bounds = Rect { min: item.bounds.0.min + half_texel, max: item.bounds.0.max - half_texel };
    let brush = |cover| match cover {
        _ if item.bounds != UvRect::WHOLE => Brush::Framed,
        Cover::Opaque if item.tint == Colour::WHITE => Brush::Copy,
        _ => Brush::Tinted,
    };
    let mut pieces = tiles.visible(item.place, cover);
    // One picture's pieces never overlap, so they may be drawn brush by brush.
    pieces.sort_by_key(|(_, cover)| *cover == Cover::Opaque);
    quads.extend(pieces.into_iter().map(|(piece, cover)| {
        let quad = Quad::textured(piece, texture, item.part.under(piece, item.place), bounds, item.tint);
        Quad { brush: brush(cover), ..quad }
    }));
}

fn shape(shape: &Shape, quads: &mut Vec<Quad>) {
    let (center, half) = (shape.place.center(), shape.place.size() / 2.0);
    let (sin, cos) = shape.turn.sin_cos();
    let curved = |piece: Rect| {
        let at = piece.moved(center * -1.0);
        Quad {
            brush: Brush::Shape,
            texture: None,
            corners: corners(at)
                .map(|corner| center + xy(corner.x * cos - corner.y * sin, corner.x * sin + corner.y * cos)),
            at,
            colours: shape.colours,
            measures: [half.x, half.y, shape.radius, shape.outline],
            sweep: shape.sweep,
        }
    };
    let (place, edge) = (shape.place, shape.radius.ceil());
    if *shape == Shape::rounded(place.snapped(), shape.radius, shape.colours[0]) && half.x > edge {
        // Of a plain box only the two ends need the dearer brush.
        let [left, right] = [place.min.x + edge, place.max.x - edge];
        let between = |left, right| Rect { min: xy(left, place.min.y), max: xy(right, place.max.y) };
        quads.extend([
            curved(between(place.min.x, left)),
            curved(between(right, place.max.x)),
            Quad::fill(between(left, right), shape.colours[0]),
        ]);
    } else {
        quads.push(curved(place.grown(1.0)));
    }
}
