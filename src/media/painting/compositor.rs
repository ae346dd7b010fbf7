//! Drawing a painting's layers, as the paint program does.

use super::channel::Channel;
use super::fault::Fault;
use super::file::{MergedPicture, Painting};
use super::layer::{Layer, Unit};
use super::section::OpenFile;
use crate::media::area::Area;
use crate::media::raster::{Pixel, Raster, painted_in_row, product};
use crate::model::Blend;

const ALPHA: usize = 3;
const OPAQUE_BLACK: Pixel = [0, 0, 0, u8::MAX];

pub(super) struct Compositor<'a> {
    pub painting: &'a Painting,
    pub file: &'a OpenFile,
}

impl Compositor<'_> {
    /// Layers on a clear ground.
    pub fn together(&self, layers: &[Layer], area: Area) -> Result<Raster, Fault> {
        let mut ground = Raster::clear(area);
        for unit in Unit::shown_among(layers) {
            self.lay(unit, &mut ground)?;
        }
        Ok(ground)
    }

    /// Lays a unit over what is below it.
    pub fn lay(&self, unit: Unit, ground: &mut Raster) -> Result<(), Fault> {
        let group = unit.base;
        if !unit.passes_through() {
            ground.lay_over(&self.alone(unit, ground.area)?, group.look.blend);
            return Ok(());
        }

        let lay_layers = |ground: &mut Raster| Unit::shown_among(&group.layers).try_for_each(|it| self.lay(it, ground));
        if !group.is_faded() {
            return lay_layers(ground);
        }

        let mut with_group = ground.copy_of(self.painted_by(group)?.overlap(ground.area));
        lay_layers(&mut with_group)?;
        ground.fade_towards(&with_group, &self.shares(group, with_group.area)?);
        Ok(())
    }

    /// What a unit has `within` an area, on a clear ground and with its opacity and masks.
    pub fn alone(&self, unit: Unit, within: Area) -> Result<Raster, Fault> {
        let base = unit.base;
        let area = self.painted_by(base)?.overlap(within);
        let mut raster =
            if base.layers.is_empty() { self.pixels(base, area)? } else { self.together(&base.layers, area)? };

        for clipped in unit.shown_clipped() {
            raster.lay_clipped(&self.alone(Unit::alone(clipped), area)?, clipped.look.blend);
        }
        self.fade(&mut raster, base)?;
        Ok(raster)
    }

    /// Applies a layer's opacity and masks.
    pub fn fade(&self, raster: &mut Raster, layer: &Layer) -> Result<(), Fault> {
        if layer.is_faded() {
            raster.fade(&self.shares(layer, raster.area)?);
        }
        Ok(())
    }

    /// Cuts a raster to the shape of the layer that it is clipped to.
    pub fn clip(&self, raster: &mut Raster, base: &Layer) -> Result<(), Fault> {
        let shape = self.alone(Unit::alone(base), raster.area)?.into_area(raster.area);
        raster.fade(&shape.pixels.iter().map(|pixel| pixel[ALPHA]).collect::<Vec<_>>());
        Ok(())
    }

    /// Whether a unit looks otherwise in the painting than it would as one picture with its own blend.
    pub fn blends_with_backdrop(&self, unit: Unit) -> Result<bool, Fault> {
        const BACKDROP: Pixel = [96, 128, 160, u8::MAX];
        const ROUNDING: u8 = 3;

        let mut shown = Vec::new();
        unit.gather_shown(&mut shown);
        if !unit.passes_through() || shown.iter().all(|layer| layer.look.blend == Blend::Normal) {
            return Ok(false);
        }

        let mut in_painting = Raster::filled(self.painted_by(unit.base)?, BACKDROP);
        let mut as_picture = in_painting.clone();
        self.lay(unit, &mut in_painting)?;
        as_picture.lay_over(&self.alone(unit, as_picture.area)?, Blend::Normal);

        let mut pairs = in_painting.pixels.as_flattened().iter().zip(as_picture.pixels.as_flattened());
        Ok(pairs.any(|(one, other)| one.abs_diff(*other) > ROUNDING))
    }

    /// The part of the canvas outside which nothing of these layers shows.
    pub fn painted_among(&self, layers: &[Layer]) -> Result<Area, Fault> {
        Unit::shown_among(layers).try_fold(Area::EMPTY, |area, unit| Ok(area.union(self.painted_by(unit.base)?)))
    }

    /// Many programs store every layer at the size of the canvas, so the alpha itself is looked through.
    fn painted_by(&self, layer: &Layer) -> Result<Area, Fault> {
        if let Some(painted) = layer.painted.get() {
            return Ok(*painted);
        }

        let stored = layer.stored_area().overlap(self.painting.canvas());
        let mut painted = self.painted_among(&layer.layers)?;
        match &layer.alpha {
            Some(alpha) => self.read(alpha, stored, &mut |y, row| {
                // Most rows of a small part are clear, which this finds many samples at a time.
                if row.iter().fold(0, |any, alpha| any | alpha) != 0 {
                    painted = painted.union(painted_in_row(row, stored.left, y, |alpha| *alpha != 0));
                }
            })?,
            None => painted = painted.union(stored),
        }

        let painted = layer.masks.iter().fold(painted, |painted, mask| mask.settings.leaves_of(painted));
        Ok(*layer.painted.get_or_init(|| painted))
    }

    /// A layer's own pixels, in an area that it stores.
    fn pixels(&self, layer: &Layer, area: Area) -> Result<Raster, Fault> {
        let mut raster = Raster::filled(area, OPAQUE_BLACK);
        for (index, channel) in layer.colours.iter().chain([&layer.alpha]).enumerate() {
            if let Some(channel) = channel {
                self.fill_channel(&mut raster, index, channel, area)?;
            }
        }
        Ok(self.with_all_colours(raster))
    }

    pub fn merged(&self, merged: &MergedPicture) -> Result<Raster, Fault> {
        let canvas = self.painting.canvas();
        let mut raster = Raster::filled(canvas, OPAQUE_BLACK);
        let indices = (0..self.painting.format.colour_count).chain(merged.has_alpha.then_some(ALPHA));
        for (position, index) in (0..).zip(indices) {
            let rows = Area { top: canvas.bottom * position, bottom: canvas.bottom * (position + 1), ..canvas };
            self.fill_channel(&mut raster, index, &merged.channels, rows)?;
        }

        let mut raster = self.with_all_colours(raster);
        if merged.has_alpha {
            raster.pixels.iter_mut().for_each(remove_white_matte);
        }
        Ok(raster)
    }

    /// Copies an area of a channel, which has the raster's size, to one of the four bytes of each pixel.
    fn fill_channel(&self, raster: &mut Raster, index: usize, channel: &Channel, area: Area) -> Result<(), Fault> {
        self.read(channel, area, &mut |y, row| {
            let pixels = &mut raster.pixels[area.index_of(area.left, y)..];
            pixels.iter_mut().zip(row).for_each(|(pixel, sample)| pixel[index % 4] = *sample);
        })
    }

    /// A grey painting has filled in only the red.
    fn with_all_colours(&self, mut raster: Raster) -> Raster {
        if self.painting.format.colour_count == 1 {
            for pixel in &mut raster.pixels {
                *pixel = [pixel[0], pixel[0], pixel[0], pixel[ALPHA]];
            }
        }
        raster
    }

    /// How much a layer's opacity and masks leave of each pixel of an area.
    fn shares(&self, layer: &Layer, area: Area) -> Result<Vec<u8>, Fault> {
        let mut shares = vec![layer.look.opacity; area.pixel_count()];
        for mask in &layer.masks {
            let stored = area.overlap(mask.channel.area);
            let mut values = vec![mask.settings.outside; area.pixel_count()];
            self.read(&mask.channel, stored, &mut |y, row| {
                values[area.index_of(stored.left, y)..][..row.len()].copy_from_slice(row);
            })?;

            for (share, value) in shares.iter_mut().zip(values) {
                *share = product(*share, mask.settings.share_at(value));
            }
        }
        Ok(shares)
    }

    fn read(&self, channel: &Channel, area: Area, take: &mut dyn FnMut(i64, &[u8])) -> Result<(), Fault> {
        channel.read(self.file, self.painting.format, area, take)
    }
}

/// The merged picture's colours are stored as they look over white.
fn remove_white_matte(pixel: &mut Pixel) {
    let alpha = u32::from(pixel[ALPHA]).max(1);
    for colour in &mut pixel[..ALPHA] {
        let darkness = (u32::from(!*colour) * 255 + alpha / 2) / alpha;
        *colour = !(darkness.min(255) as u8);
    }
}
