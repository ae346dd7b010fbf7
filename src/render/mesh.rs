//! From a draw list to triangles, in batches.

use super::PixelOrder;
use super::pipelines::{Blending, Brush, Style, Vertex};
use super::quad::Quad;
use super::texture::{Filter, Sampled};
use super::textures::Textures;
use super::visible_quads::visible_quads;
use crate::compose::{DrawList, Item};
use crate::model::{Colour, Rect, Size, xy};
use std::ops::Range;

const VERTICES_PER_QUAD: usize = 6;

/// One frame as the GPU takes it.
pub(super) struct Mesh<'a> {
    /// The colour that the target is cleared to.
    pub background: Colour,
    pub vertices: Vec<Vertex>,
    pub batches: Vec<Batch<'a>>,
}

/// Consecutive vertices that one call draws, since they share a style, a target and textures.
pub(super) struct Batch<'a> {
    pub style: Style,
    /// How many groups they are inside.
    pub depth: usize,
    /// The textures, in the order of their bind groups.
    pub textures: [Option<Sampled<'a>>; 2],
    pub vertices: Range<u32>,
}

impl<'a> Mesh<'a> {
    pub fn new(list: &DrawList, textures: &'a Textures) -> Self {
        let screen = Size::from(list.size);
        let (background, items) = split_off_background(&list.items, screen);
        let quads = visible_quads(items, screen, textures);
        Self::of_quads(background, &quads, screen, textures.pixel_order)
    }

    /// A mesh that has a quad with each common brush, over the whole target.
    pub fn of_every_brush(textures: &'a Textures) -> Self {
        let screen = xy(1.0, 1.0);
        let quads = Brush::COMMON.map(|brush| {
            let mut quad = Quad::fill(Rect::at(xy(0.0, 0.0), screen), Colour::WHITE);
            quad.texture = textures.atlas().map(|atlas| atlas.sampled(Filter::Bilinear));
            quad.second_texture = quad.texture;
            quad.with_brush(brush).with_blending(if brush == Brush::Copy {
                Blending::Replace
            } else {
                Blending::NORMAL
            })
        });
        Self::of_quads(Colour::BLACK, &quads, screen, textures.pixel_order)
    }

    fn of_quads(background: Colour, quads: &[Quad<'a>], screen: Size, pixel_order: PixelOrder) -> Self {
        let mut vertices = Vec::with_capacity(VERTICES_PER_QUAD * quads.len());
        let mut batches = Vec::new();

        for alike in quads.chunk_by(Quad::is_drawn_like) {
            let start = vertices.len() as u32;
            for quad in alike {
                vertices.extend(quad.vertices(screen, pixel_order));
            }
            let end = vertices.len() as u32;
            let Quad { style, depth, texture, second_texture, .. } = alike[0];
            batches.push(Batch { style, depth, textures: [texture, second_texture], vertices: start..end });
        }
        Self { background, vertices, batches }
    }
}

/// Blends the bottom items that fill the whole screen into one colour, since clearing is the cheapest way to fill it.
/// The items above them are returned too.
fn split_off_background(mut items: &[Item], screen: Size) -> (Colour, &[Item]) {
    let whole_screen = Rect::at(xy(0.0, 0.0), screen);
    let mut background = Colour::CLEAR;

    while let [Item::Fill { place, colour }, above @ ..] = items
        && *place == whole_screen
    {
        background = blend(*colour, background);
        items = above;
    }
    (background, items)
}

fn blend(above: Colour, below: Colour) -> Colour {
    let showing_through = 1.0 - above.alpha();
    Colour(std::array::from_fn(|channel| above.0[channel] + below.0[channel] * showing_through))
}
