//! One glyph's outline, read from its font when it is needed, and filled.

use super::bitmap::Bitmap;
use crate::model::{Point, Rect, Transform, xy};
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use harfrust::{Font, GlyphId};
use zeno::{Command, Mask};

/// No atlas takes a larger glyph.
const LARGEST_SIDE: f64 = 8192.0;
/// zeno counts in whole 256ths of a pixel, which overflow not far past this many pixels from the pen.
const FARTHEST_POINT: f64 = 30_000.0;

/// Closed curves, whose `y` grows downwards.
pub(super) struct Outline {
    commands: Vec<Command>,
    /// What the points that are added go through.
    transform: Transform,
    /// Around the points, and so around the curves.
    bounds: Option<Rect>,
}

/// From a font's units, in which `y` grows upwards, to a size of `pixels` to the em.
pub(super) fn to_pixels(font: &Font, pixels: f64) -> Transform {
    Transform::scaling(xy(1.0, -1.0) * pixels / f64::from(font.units_per_em()))
}

/// The whole pixels that some bounds touch, unless they are none or too many to draw.
pub(super) fn pixels_under(bounds: Rect) -> Option<Rect> {
    let place = bounds.snapped_outwards();
    let sides = 1.0..=LARGEST_SIDE;
    (sides.contains(&place.size().x) && sides.contains(&place.size().y)).then_some(place)
}

impl Outline {
    /// A damaged glyph has none.
    pub fn of(font: &Font, glyph: GlyphId, transform: Transform) -> Option<Self> {
        let mut outline = Self::empty(transform);
        font.outline_glyphs().get(glyph)?.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut outline).ok()?;
        Some(outline)
    }

    pub fn of_rectangle([left, bottom]: [f32; 2], [right, top]: [f32; 2], transform: Transform) -> Self {
        let mut outline = Self::empty(transform);
        outline.move_to(left, bottom);
        outline.line_to(right, bottom);
        outline.line_to(right, top);
        outline.line_to(left, top);
        outline.close();
        outline
    }

    fn empty(transform: Transform) -> Self {
        Self { commands: Vec::new(), transform, bounds: None }
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    pub fn bitmap(&self) -> Option<Bitmap> {
        let place = pixels_under(self.bounds?)?;
        Some(Bitmap { width: place.size().x as usize, alphas: self.coverage(place), bearing: place.min })
    }

    /// How much it covers of each pixel of `place`, row by row.
    pub fn coverage(&self, place: Rect) -> Vec<u8> {
        let Point { x: width, y: height } = place.size();
        let mut alphas = vec![0; width as usize * height as usize];
        if self.bounds.is_some_and(|bounds| Rect::default().grown(FARTHEST_POINT).encloses(bounds)) {
            let to_place = zeno::Transform::translation(-place.min.x as f32, -place.min.y as f32);
            let mut mask = Mask::new(&self.commands[..]);
            mask.transform(Some(to_place)).size(width as u32, height as u32).render_into(&mut alphas, None);
        }
        alphas
    }

    fn add_point(&mut self, x: f32, y: f32) -> zeno::Point {
        let point = self.transform.point(xy(x.into(), y.into()));
        let dot = Rect { min: point, max: point };
        self.bounds = Some(self.bounds.map_or(dot, |bounds| bounds.union(dot)));
        zeno::Point::new(point.x as f32, point.y as f32)
    }
}

impl PathSink for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        let command = Command::MoveTo(self.add_point(x, y));
        self.commands.push(command);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let command = Command::LineTo(self.add_point(x, y));
        self.commands.push(command);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let command = Command::QuadTo(self.add_point(control_x, control_y), self.add_point(x, y));
        self.commands.push(command);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let first = self.add_point(first_x, first_y);
        let second = self.add_point(second_x, second_y);
        let end = self.add_point(x, y);
        self.commands.push(Command::CurveTo(first, second, end));
    }

    fn close(&mut self) {
        self.commands.push(Command::Close);
    }
}
