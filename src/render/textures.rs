//! The pictures and the glyph atlas on the GPU.

use super::pixel_order::BYTES_PER_PIXEL;
use super::texture::{Texture, TextureFactory};
use super::{Gpu, PixelOrder};
use crate::media::{Coverage, MipLevel, Picture, PictureKey};
use crate::text::Atlas;
use std::collections::HashMap;

/// How much is uploaded at a time: little enough to fit between two frames, and to need no large staging buffer.
const UPLOAD_BYTES: usize = 1 << 20;

/// Everything on the GPU that quads are drawn from.
pub(crate) struct Textures {
    pub pixel_order: PixelOrder,
    factory: TextureFactory,
    pictures: HashMap<PictureKey, StoredPicture>,
    atlas: Option<Texture>,
}

/// A picture that has a texture, though its pixels may still be on their way there.
pub(super) struct StoredPicture {
    pub texture: Texture,
    pub coverage: Coverage,
    /// The levels that are not wholly uploaded yet. The last, which is the smallest, goes first.
    waiting_levels: Vec<MipLevel>,
    /// How many rows of the last waiting level have been uploaded.
    rows_sent: u32,
}

impl StoredPicture {
    fn is_uploaded(&self) -> bool {
        self.waiting_levels.is_empty()
    }

    fn upload_some_rows(&mut self, gpu: &Gpu, pixel_order: PixelOrder) {
        let Some(level) = self.waiting_levels.last() else { return };
        let mip_level = self.waiting_levels.len() as u32 - 1;
        let [width, height] = level.size;
        let row_bytes = (width * BYTES_PER_PIXEL) as usize;

        let most_rows = (UPLOAD_BYTES / row_bytes) as u32;
        let start = self.rows_sent;
        let end = (start + most_rows).min(height);
        let rgba = &level.rgba[start as usize * row_bytes..end as usize * row_bytes];
        self.texture.write_rows(gpu, mip_level, start..end, &pixel_order.pixels(rgba));

        if end < height {
            self.rows_sent = end;
        } else {
            self.waiting_levels.pop();
            self.rows_sent = 0;
        }
        gpu.queue.submit([]);
    }
}

impl Textures {
    pub(super) fn new(gpu: &Gpu, pixel_order: PixelOrder, layout: wgpu::BindGroupLayout) -> Self {
        let factory = TextureFactory::new(gpu, pixel_order.format(), layout);
        Self { pixel_order, factory, pictures: HashMap::new(), atlas: None }
    }

    /// Takes a picture in; `upload` sends its pixels.
    pub fn add(&mut self, gpu: &Gpu, key: PictureKey, picture: Picture) {
        let Picture { levels, coverage, .. } = picture.within(gpu.longest_side());
        let texture = self.factory.create(gpu, levels[0].size, levels.len() as u32);
        // SAFETY: `best_for` gives a picture to draw only once every row of every level has been written.
        unsafe { texture.skip_clearing() };
        self.pictures.insert(key, StoredPicture { texture, coverage, waiting_levels: levels, rows_sent: 0 });
    }

    /// Sends some more rows of a picture, and tells whether there were any to send.
    pub fn upload(&mut self, gpu: &Gpu, key: &PictureKey) -> bool {
        match self.pictures.get_mut(key) {
            Some(stored) if !stored.is_uploaded() => {
                stored.upload_some_rows(gpu, self.pixel_order);
                true
            }
            _ => false,
        }
    }

    pub fn has(&self, key: &PictureKey) -> bool {
        self.pictures.contains_key(key)
    }

    /// Finds this picture, or until it is ready the same file at another size or as it was before it was saved.
    pub(super) fn best_for(&self, key: &PictureKey) -> Option<(&PictureKey, &StoredPicture)> {
        if let Some((exact_key, stored)) = self.pictures.get_key_value(key)
            && stored.is_uploaded()
        {
            return Some((exact_key, stored));
        }

        let substitutes = self.pictures.iter().filter(|(other, stored)| other.file == key.file && stored.is_uploaded());
        substitutes.max_by_key(|(other, _)| (other.version, other.bytes()))
    }

    /// The picture that would be drawn for this one.
    pub fn shown_for(&self, key: &PictureKey) -> Option<&PictureKey> {
        self.best_for(key).map(|(shown, _)| shown)
    }

    pub fn retain(&mut self, keep: impl Fn(&PictureKey) -> bool) {
        self.pictures.retain(|key, _| keep(key));
    }

    /// How much GPU memory the pictures take.
    pub fn bytes(&self) -> usize {
        self.pictures.keys().map(PictureKey::bytes).sum()
    }

    pub(super) fn atlas(&self) -> Option<&Texture> {
        self.atlas.as_ref()
    }

    /// Uploads what has changed in the glyph atlas since the last frame.
    pub(super) fn update_atlas(&mut self, gpu: &Gpu, atlas: &mut Atlas) {
        let side = atlas.side;
        let changed_rows = atlas.take_changed_rows();
        let (texture, rows) = match &self.atlas {
            Some(texture) if texture.size() == [side, side] => (texture, changed_rows),
            _ => (&*self.atlas.insert(self.factory.create(gpu, [side, side], 1)), 0..side),
        };
        if rows.is_empty() {
            return;
        }

        // As premultiplied white, a glyph is drawn like any tinted picture.
        let alphas = &atlas.pixels[(rows.start * side) as usize..(rows.end * side) as usize];
        let white: Vec<[u8; 4]> = alphas.iter().map(|alpha| [*alpha; 4]).collect();
        texture.write_rows(gpu, 0, rows, white.as_flattened());
    }
}
