//! The painted part of a picture, and the arithmetic of laying one such over another.

use super::area::Area;
use crate::model::Blend;
use image::RgbaImage;

/// Red, green, blue and a straight alpha.
pub(super) type Pixel = [u8; 4];

/// The pixels of an area, row by row. All round it is clear.
#[derive(Clone)]
pub(super) struct Raster {
    pub area: Area,
    pub pixels: Vec<Pixel>,
}

impl Raster {
    pub fn filled(area: Area, pixel: Pixel) -> Self {
        Self { area, pixels: vec![pixel; area.pixel_count()] }
    }

    pub fn clear(area: Area) -> Self {
        Self::filled(area, [0; 4])
    }

    pub fn into_image(self) -> RgbaImage {
        let [width, height] = self.area.size();
        RgbaImage::from_raw(width, height, self.pixels.into_flattened()).unwrap_or_default()
    }

    /// A part of some pixels, which fill the area `whole`.
    pub fn cut_from(pixels: &[Pixel], whole: Area, part: Area) -> Self {
        let mut cut = Vec::with_capacity(part.pixel_count());
        for y in part.top..part.bottom {
            cut.extend_from_slice(&pixels[whole.index_of(part.left, y)..][..part.width()]);
        }
        Self { area: part, pixels: cut }
    }

    /// What lies in another area.
    pub fn copy_of(&self, area: Area) -> Self {
        let mut copy = Self::clear(area);
        copy.change_rows_under(self, &mut |row, own| row.copy_from_slice(own));
        copy
    }

    /// The same picture, cut or widened to an area.
    pub fn into_area(self, area: Area) -> Self {
        if area == self.area { self } else { self.copy_of(area) }
    }

    /// The same picture without the clear rows and columns round it.
    pub fn trimmed(self) -> Self {
        let painted = painted_area(&self.pixels, self.area);
        self.into_area(painted)
    }

    /// Multiplies each pixel's alpha by its share, of which 255 is the whole.
    pub fn fade(&mut self, shares: &[u8]) {
        for (pixel, share) in self.pixels.iter_mut().zip(shares) {
            pixel[3] = product(pixel[3], *share);
        }
    }

    /// Lays another raster over this one, as far as this one reaches.
    pub fn lay_over(&mut self, top: &Self, blend: Blend) {
        self.change_rows_under(top, &mut |row, top_row| {
            for (pixel, top_pixel) in row.iter_mut().zip(top_row) {
                let top_pixel = if blend == Blend::Normal { *top_pixel } else { blended(*top_pixel, *pixel, blend) };
                *pixel = over(top_pixel, *pixel);
            }
        });
    }

    /// Colours this raster with another, and leaves its shape as it is.
    pub fn lay_clipped(&mut self, top: &Self, blend: Blend) {
        self.change_rows_under(top, &mut |row, top_row| {
            for (pixel, top_pixel) in row.iter_mut().zip(top_row) {
                let solid = [pixel[0], pixel[1], pixel[2], u8::MAX];
                let [red, green, blue, _] = over(blended(*top_pixel, solid, blend), solid);
                *pixel = [red, green, blue, pixel[3]];
            }
        });
    }

    /// Takes each pixel its share of the way to that of a raster that lies within this one.
    pub fn fade_towards(&mut self, other: &Self, shares: &[u8]) {
        let mut shares = shares.iter();
        self.change_rows_under(other, &mut |row, other_row| {
            for ((pixel, other_pixel), share) in row.iter_mut().zip(other_row).zip(&mut shares) {
                let other_weight = u32::from(other_pixel[3]) * u32::from(*share);
                let own_weight = u32::from(pixel[3]) * u32::from(u8::MAX - share);
                *pixel = weighted(*other_pixel, other_weight, *pixel, own_weight);
            }
        });
    }

    /// Gives `change` each row of the area that both rasters have: this one's, and the other's.
    fn change_rows_under(&mut self, other: &Self, change: &mut RowChange) {
        let shared = self.area.overlap(other.area);
        for y in shared.top..shared.bottom {
            let row = &mut self.pixels[self.area.index_of(shared.left, y)..][..shared.width()];
            change(row, &other.pixels[other.area.index_of(shared.left, y)..][..shared.width()]);
        }
    }
}

type RowChange<'a> = dyn FnMut(&mut [Pixel], &[Pixel]) + 'a;

/// The least area that has all the paint of some pixels, which fill the area `whole`.
pub(super) fn painted_area(pixels: &[Pixel], whole: Area) -> Area {
    let rows = (whole.top..).zip(pixels.chunks(whole.width().max(1)));
    rows.map(|(y, row)| painted_in_row(row, whole.left, y, |pixel| pixel[3] != 0)).fold(Area::EMPTY, Area::union)
}

/// The area from the first to the last sample that has paint, in a row that begins at `left`.
pub(super) fn painted_in_row<T>(row: &[T], left: i64, y: i64, has_paint: impl Fn(&T) -> bool) -> Area {
    let Some(first) = row.iter().position(&has_paint) else { return Area::EMPTY };
    let last = row.iter().rposition(&has_paint).unwrap_or(first);
    Area { left: left + first as i64, top: y, right: left + last as i64 + 1, bottom: y + 1 }
}

/// The product of two shares, of which 255 is the whole.
#[inline]
pub(super) fn product(one: u8, other: u8) -> u8 {
    ((u32::from(one) * u32::from(other) + 127) / 255) as u8
}

/// One pixel over another.
#[inline]
pub(super) fn over(top: Pixel, bottom: Pixel) -> Pixel {
    match top[3] {
        0 => bottom,
        u8::MAX => top,
        alpha => weighted(top, u32::from(alpha) * 255, bottom, u32::from(bottom[3]) * u32::from(u8::MAX - alpha)),
    }
}

/// The mean of two colours. Their weights add up to 255 times its alpha.
#[inline]
fn weighted(one: Pixel, weight: u32, other: Pixel, other_weight: u32) -> Pixel {
    let total = (weight + other_weight).max(1);
    let mix = |channel: usize| {
        let sum = u32::from(one[channel]) * weight + u32::from(other[channel]) * other_weight;
        ((sum + total / 2) / total) as u8
    };
    [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
}

/// The colour that `top` takes on by its blend. It keeps its own as far as `bottom` is clear.
fn blended(top: Pixel, bottom: Pixel, blend: Blend) -> Pixel {
    let mix = |channel: usize| match blend {
        Blend::Normal => top[channel],
        Blend::Add => top[channel].saturating_add(bottom[channel]),
        Blend::Screen => !product(!top[channel], !bottom[channel]),
        Blend::Multiply => product(top[channel], bottom[channel]),
    };
    let [red, green, blue, _] = over([mix(0), mix(1), mix(2), bottom[3]], [top[0], top[1], top[2], u8::MAX]);
    [red, green, blue, top[3]]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laid(top: Pixel, bottom: Pixel, blend: Blend) -> Pixel {
        let area = Area::whole([1, 1]);
        let mut ground = Raster::filled(area, bottom);
        ground.lay_over(&Raster::filled(area, top), blend);
        ground.pixels[0]
    }

    #[test]
    fn each_blend_has_its_formula_over_paint_and_is_normal_over_nothing() {
        let top = [200, 100, 0, 255];
        let bottom = [102, 51, 255, 255];
        assert_eq!(laid(top, bottom, Blend::Add), [255, 151, 255, 255]);
        assert_eq!(laid(top, bottom, Blend::Screen), [222, 131, 255, 255]);
        assert_eq!(laid(top, bottom, Blend::Multiply), [80, 20, 0, 255]);
        assert_eq!(laid([200, 100, 0, 128], [0; 4], Blend::Multiply), [200, 100, 0, 128]);
    }

    #[test]
    fn trimming_leaves_the_paint_where_it_was() {
        let dot = Area { left: 3, top: 1, right: 5, bottom: 2 };
        let trimmed = Raster::filled(dot, [9; 4]).into_area(Area::whole([8, 8])).trimmed();
        assert_eq!((trimmed.area, trimmed.pixels), (dot, vec![[9; 4]; 2]));
        assert_eq!(Raster::clear(dot).trimmed().area, Area::EMPTY);
    }
}
