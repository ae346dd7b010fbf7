//! The one thing that the GPU draws: four corners, filled in by a brush.

use super::PixelOrder;
use super::pipelines::{Brush, Vertex};
use crate::compose::{Shape, Successor};
use crate::model::{Colour, Point, Rect, Size, UvRect, xy};

/// A quad's two triangles, as indices of its corners.
const TRIANGLE_CORNERS: [usize; 6] = [0, 1, 2, 0, 2, 3];

/// Four corners on the screen, and what `shaders/quad.wgsl` needs to fill them in.
pub(super) struct Quad<'a> {
    pub brush: Brush,
    pub texture: Option<&'a wgpu::BindGroup>,
    pub successor_texture: Option<&'a wgpu::BindGroup>,
    /// The corners in pixels, clockwise from the top left.
    corners: [Point; 4],
    /// The part that the quad shows: of a picture in UV, or of a shape in pixels from its centre.
    part: Rect,
    top_colour: Colour,
    bottom_colour: Colour,
    /// For a picture, the least and the greatest UV; for a shape, its half size, radius and outline; for a picture
    /// that gives way, the factor and the offset that make its UV the successor's.
    measures: [f64; 4],
    /// How much of a shape shows, clockwise from twelve o'clock, from 0 to 1; or a successor's opacity.
    sweep: f64,
}

impl<'a> Quad<'a> {
    pub fn fill(place: Rect, colour: Colour) -> Self {
        Self {
            brush: Brush::Fill,
            texture: None,
            successor_texture: None,
            corners: corners_of(place),
            part: place,
            top_colour: colour,
            bottom_colour: colour,
            measures: [0.0; 4],
            sweep: 1.0,
        }
    }

    /// A quad that stretches `part` of a texture over `place`. The brush `Framed` samples nothing outside `bounds`.
    pub fn textured(place: Rect, texture: &'a wgpu::BindGroup, part: UvRect, bounds: UvRect, tint: Colour) -> Self {
        let Rect { min, max } = bounds.0;
        Self {
            brush: Brush::Tinted,
            texture: Some(texture),
            part: part.0,
            measures: [min.x, min.y, max.x, max.y],
            ..Self::fill(place, tint)
        }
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
            brush: Brush::Shape,
            texture: None,
            successor_texture: None,
            corners: corners_of(part).map(|corner| center + turned(corner)),
            part,
            top_colour,
            bottom_colour,
            measures: [half_size.x, half_size.y, shape.radius, shape.outline],
            sweep: shape.sweep,
        }
    }

    /// Has a textured quad fade out wherever the successor, which is in `texture`, does not cover it.
    pub fn giving_way_to(self, successor: &Successor, texture: &'a wgpu::BindGroup) -> Self {
        let UvRect(part) = successor.part;
        Self {
            brush: Brush::GivingWay,
            successor_texture: Some(texture),
            measures: [part.size().x, part.size().y, part.min.x, part.min.y],
            sweep: successor.opacity,
            ..self
        }
    }

    /// Whether one call can draw both quads.
    pub fn is_drawn_like(&self, other: &Self) -> bool {
        self.brush == other.brush && self.texture == other.texture && self.successor_texture == other.successor_texture
    }

    pub fn with_brush(self, brush: Brush) -> Self {
        Self { brush, ..self }
    }

    pub fn vertices(&self, screen: Size, pixel_order: PixelOrder) -> [Vertex; 6] {
        let part_corners = corners_of(self.part);
        let colours = [self.top_colour, self.top_colour, self.bottom_colour, self.bottom_colour];

        TRIANGLE_CORNERS.map(|corner| Vertex {
            position: to_floats(to_clip_space(self.corners[corner], screen)),
            at: to_floats(part_corners[corner]),
            colour: pixel_order.colour(colours[corner]),
            measures: self.measures.map(|measure| measure as f32),
            sweep: self.sweep as f32,
        })
    }
}

/// The corners of a rectangle, clockwise from the top left.
fn corners_of(rect: Rect) -> [Point; 4] {
    [rect.min, xy(rect.max.x, rect.min.y), rect.max, xy(rect.min.x, rect.max.y)]
}

/// In clip space the screen runs from -1 to 1, and `y` grows upwards.
fn to_clip_space(pixel: Point, screen: Size) -> Point {
    (pixel / screen - 0.5) * xy(2.0, -2.0)
}

fn to_floats(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}
