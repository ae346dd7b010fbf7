//! From a draw list to triangles, in batches.

use super::PixelOrder;
use super::pipelines::{Style, Vertex};
use super::quad::Quad;
use super::texture::{Filter, Sampled};
use super::textures::Textures;
use super::visible_quads::{VisibleQuads, visible_quads};
use crate::compose::{DrawList, Item};
use crate::model::{Colour, Rect, Size, xy};
use std::ops::Range;

const VERTICES_PER_QUAD: usize = 6;
/// Mesa's software rasteriser splits a longer call in the middle of a quad, and then draws all of it on its slow path.
const MOST_QUADS_IN_A_BATCH: usize = 512;

/// One frame as the GPU takes it.
pub(super) struct Mesh<'a> {
    /// The colour that the target is cleared to. There is none where the quads cover every pixel.
    pub background: Option<Colour>,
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
        let VisibleQuads { quads, are_opaque } = visible_quads(items, screen, textures);
        Self::of_quads((!are_opaque).then_some(background), &quads, screen, textures.pixel_order)
    }

    /// A mesh that has a quad in each style, over the whole target.
    pub fn of_styles(styles: &[Style], textures: &'a Textures) -> Self {
        let sampled = textures.speck().texture.sampled(Filter::Bilinear);
        let in_style = |style: &Style| {
            let mut quad = Quad::fill(Rect::UNIT, Colour::WHITE);
            quad.style = *style;
            quad.texture = Some(sampled);
            quad.second_texture = Some(sampled);
            quad
        };
        let quads: Vec<_> = styles.iter().map(in_style).collect();
        Self::of_quads(Some(Colour::BLACK), &quads, Rect::UNIT.size(), textures.pixel_order)
    }

    fn of_quads(background: Option<Colour>, quads: &[Quad<'a>], screen: Size, pixel_order: PixelOrder) -> Self {
        let mut vertices = Vec::with_capacity(VERTICES_PER_QUAD * quads.len());
        let mut batches = Vec::new();

        for alike in quads.chunk_by(Quad::is_drawn_like).flat_map(|alike| alike.chunks(MOST_QUADS_IN_A_BATCH)) {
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
