//! The one thing that the GPU draws: four corners, filled in by a brush.

use super::PixelOrder;
use super::pipelines::{Blending, Brush, Style, Vertex};
use super::texture::Sampled;
use crate::compose::{Shape, Successor};
use crate::media::Cover;
use crate::model::{Colour, Point, Rect, Size, UvRect, xy};

/// A quad's two triangles, as indices of its corners.
const TRIANGLE_CORNERS: [usize; 6] = [0, 1, 2, 0, 2, 3];

/// Four corners on the screen, and what the shaders need to fill them in.
#[derive(Clone)]
pub(super) struct Quad<'a> {
    pub style: Style,
    pub texture: Option<Sampled<'a>>,
    /// A picture's successor, or its mask.
    pub second_texture: Option<Sampled<'a>>,
    /// How many groups the quad is inside, which tells what it is drawn into.
    pub depth: usize,
    /// The corners in pixels, clockwise from the top left.
    corners: [Point; 4],
    /// What each corner shows: of a picture in UV, or of a shape in pixels from its centre.
    shown: [Point; 4],
    top_colour: Colour,
    bottom_colour: Colour,
    /// For a picture, the least and the greatest UV; for a shape, its half size, radius and outline; for a picture
    /// that gives way, the factor and the offset that make its UV the successor's.
    measures: [f64; 4],
    /// How much of a shape shows, clockwise from twelve o'clock, from 0 to 1; or a successor's opacity.
    sweep: f64,
    cut: Option<Box<Cut>>,
}

/// What `shaders/layer.wgsl` needs besides.
#[derive(Clone)]
pub(super) struct Cut {
    /// For each corner, how many pixels inside the layer's left, right, top and bottom edges it lies.
    pub depths: [[f64; 4]; 4],
    pub saturation: f64,
    /// For each corner, its point of the stencil's pattern.
    pub stencil_points: [Point; 4],
    pub gain: f64,
    pub offset: f64,
    /// Whether the pattern is that of an iris.
    pub is_round: bool,
    /// For a mask, 1 in the channel that is the pattern.
    pub channel: Colour,
}

impl Cut {
    /// Leaves the picture whole.
    pub const NONE: Self = Self {
        depths: [[1.0; 4]; 4],
        saturation: 1.0,
        stencil_points: [xy(0.0, 0.0); 4],
        gain: 0.0,
        offset: 1.0,
        is_round: false,
        channel: Colour::CLEAR,
    };
}

impl<'a> Quad<'a> {
    pub fn fill(place: Rect, colour: Colour) -> Self {
        Self {
            style: Style { brush: Brush::Fill, blending: Blending::NORMAL },
            texture: None,
            second_texture: None,
            depth: 0,
            corners: place.corners(),
            shown: place.corners(),
            top_colour: colour,
            bottom_colour: colour,
            measures: [0.0; 4],
            sweep: 1.0,
            cut: None,
        }
    }

    /// A quad that shows these UVs of a texture at the corners of `place`.
    /// The brush `Framed` samples nothing outside `bounds`.
    pub fn textured(place: Rect, texture: Sampled<'a>, uvs: [Point; 4], bounds: UvRect, tint: Colour) -> Self {
        let Rect { min, max } = bounds.0;
        let tinted = Self::fill(place, tint).with_brush(Brush::Tinted);
        Self { texture: Some(texture), shown: uvs, measures: [min.x, min.y, max.x, max.y], ..tinted }
    }

    /// A quad that draws a piece of a shape. The piece is given as it lies before the shape is turned.
    pub fn of_shape(shape: &Shape, piece: Rect) -> Self {
        let center = shape.place.center();
        let half_size = shape.place.size() / 2.0;
        let part = piece.moved(center * -1.0);

        let (sin, cos) = shape.turn.sin_cos();
        let turned = |corner: Point| xy(corner.x * cos - corner.y * sin, corner.x * sin + corner.y * cos);
        let [top_colour, bottom_colour] = shape.colours;
        Self {
            corners: part.corners().map(|corner| center + turned(corner)),
            bottom_colour,
            measures: [half_size.x, half_size.y, shape.radius, shape.outline],
            sweep: shape.sweep,
            ..Self::fill(part, top_colour).with_brush(Brush::Shape)
        }
    }

    /// Has a textured quad fade out wherever the successor, which is in `texture`, does not cover it.
    pub fn giving_way_to(self, successor: &Successor, texture: Sampled<'a>) -> Self {
        let UvRect(part) = successor.part;
        Self {
            second_texture: Some(texture),
            measures: [part.size().x, part.size().y, part.min.x, part.min.y],
            sweep: successor.opacity,
            ..self.with_brush(Brush::GivingWay)
        }
    }

    /// Spares a textured quad the tinting and the blending that would change nothing.
    pub fn at_least_cost(self, cover: Cover) -> Self {
        if self.top_colour != Colour::WHITE {
            return self;
        }
        let untinted = self.with_brush(Brush::Copy);
        if cover == Cover::Opaque { untinted.with_blending(Blending::Replace) } else { untinted }
    }

    /// Has `shaders/layer.wgsl` draw a textured quad.
    pub fn cut(self, cut: Cut, mask: Option<Sampled<'a>>) -> Self {
        let brush = if mask.is_some() { Brush::Masked } else { Brush::Cut };
        let sweep = f64::from(u8::from(cut.is_round));
        Self { second_texture: mask, sweep, cut: Some(Box::new(cut)), ..self.with_brush(brush) }
    }

    /// The least upright rectangle around the quad.
    pub fn bounds(&self) -> Rect {
        let [first, others @ ..] = self.corners.map(|corner| Rect { min: corner, max: corner });
        others.into_iter().fold(first, Rect::union)
    }

    /// Whether one call can draw both quads.
    pub fn is_drawn_like(&self, other: &Self) -> bool {
        self.style == other.style
            && self.depth == other.depth
            && self.texture == other.texture
            && self.second_texture == other.second_texture
    }

    pub fn with_brush(self, brush: Brush) -> Self {
        Self { style: Style { brush, ..self.style }, ..self }
    }

    pub fn with_blending(self, blending: Blending) -> Self {
        Self { style: Style { blending, ..self.style }, ..self }
    }

    pub fn vertices(&self, screen: Size, pixel_order: PixelOrder) -> [Vertex; 6] {
        let colours = [self.top_colour, self.top_colour, self.bottom_colour, self.bottom_colour];
        let cut = self.cut.as_deref().unwrap_or(&Cut::NONE);
        let [red, green, blue, _] = pixel_order.colour(Colour::GREY_SHARES.faded(1.0 - cut.saturation));

        let vertices: [Vertex; 4] = std::array::from_fn(|corner| Vertex {
            position: to_floats(to_clip_space(self.corners[corner], screen)),
            at: to_floats(self.shown[corner]),
            colour: pixel_order.colour(colours[corner]),
            measures: narrowed(self.measures),
            sweep: self.sweep as f32,
            inside: narrowed(cut.depths[corner]),
            greying: [red, green, blue, cut.saturation as f32],
            stencil: narrowed([cut.stencil_points[corner].x, cut.stencil_points[corner].y, cut.gain, cut.offset]),
            channel: pixel_order.colour(cut.channel),
        });
        TRIANGLE_CORNERS.map(|corner| vertices[corner])
    }
}

fn narrowed([first, second, third, fourth]: [f64; 4]) -> [f32; 4] {
    [first as f32, second as f32, third as f32, fourth as f32]
}

/// In clip space the screen runs from -1 to 1, and `y` grows upwards.
fn to_clip_space(pixel: Point, screen: Size) -> Point {
    (pixel / screen - 0.5) * xy(2.0, -2.0)
}

fn to_floats(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}
