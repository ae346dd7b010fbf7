//! The pictures, the glyph atlas and the targets of groups, on the GPU.

use super::pixel_order::BYTES_PER_PIXEL;
use super::texture::{Filter, Texture};
use super::{Gpu, PixelOrder};
use crate::media::{Coverage, MipLevel, Picture, PictureKey};
use crate::model::{Size, Transform, UvRect};
use crate::text::Atlas;
use std::collections::HashMap;

/// How much is uploaded at a time: little enough to fit between two frames, and to need no large staging buffer.
const UPLOAD_BYTES: usize = 1 << 20;
/// How many texels past a piece of a picture bilinear filtering reads.
const BILINEAR_REACH: f64 = 1.0;
/// How many texels trilinear filtering may read past a piece, for each time that the picture is reduced.
const TRILINEAR_REACH: f64 = 5.0;

/// Everything on the GPU that quads are drawn from.
pub(crate) struct Textures {
    pub pixel_order: PixelOrder,
    /// The earlier frame that is drawn for each frame that has not come in time.
    pub late_frames: HashMap<PictureKey, PictureKey>,
    pictures: HashMap<PictureKey, StoredPicture>,
    atlas: Option<Texture>,
    white: StoredPicture,
    speck: StoredPicture,
    /// What the groups at each depth are drawn into, the outermost first. Each has the screen's size.
    group_targets: Vec<Texture>,
}

/// How a picture is filtered at the size that it is drawn at.
pub(super) struct Filtering {
    pub filter: Filter,
    /// How many texels past a piece of the picture that reads.
    pub reach: f64,
}

/// A picture that has a texture, though its pixels may still be on their way there.
pub(super) struct StoredPicture {
    pub texture: Texture,
    pub coverage: Coverage,
    /// The part of the picture that the texture holds. The rest is clear, as the texture's edges are there.
    pub kept: UvRect,
    bytes: usize,
    /// The levels that are not wholly uploaded yet. The last, which is the smallest, goes first.
    waiting_levels: Vec<MipLevel>,
    /// How many rows of the last waiting level have been uploaded.
    rows_sent: u32,
}

impl StoredPicture {
    /// Makes the texture; `upload_some_rows` sends its pixels.
    fn new(gpu: &Gpu, pixel_order: PixelOrder, picture: Picture) -> Self {
        let Picture { levels, coverage, kept, .. } = picture.within(gpu.longest_side());
        let texture = new_picture_texture(gpu, pixel_order, levels[0].size, levels.len() as u32);
        // SAFETY: a picture is given out to draw only once every row of every level has been written.
        unsafe { texture.skip_clearing() };
        let bytes = levels.iter().map(|level| level.rgba.len()).sum();
        Self { texture, coverage, kept, bytes, waiting_levels: levels, rows_sent: 0 }
    }

    /// For a picture of a few pixels.
    fn uploaded(gpu: &Gpu, pixel_order: PixelOrder, picture: Picture) -> Self {
        let mut stored = Self::new(gpu, pixel_order, picture);
        while !stored.is_uploaded() {
            stored.upload_some_rows(gpu, pixel_order);
        }
        stored
    }

    /// From the picture's UV to the texture's.
    pub fn to_texture(&self) -> Transform {
        Transform::onto(self.in_texture(UvRect::WHOLE).0)
    }

    /// A part of the picture, in the texture's UV.
    pub fn in_texture(&self, part: UvRect) -> UvRect {
        UvRect::WHOLE.under(part.0, self.kept.0)
    }

    /// The filtering for a part of the picture that takes so many pixels along its own axes.
    pub fn filtering(&self, part: UvRect, shown: Size) -> Filtering {
        let texels_shown = self.in_texture(part).0.size().map(f64::abs) * Size::from(self.texture.size());
        let reduction = shown.scale_to_cover(texels_shown);
        if reduction > 1.0 && self.texture.has_levels() {
            Filtering { filter: Filter::Trilinear, reach: TRILINEAR_REACH * reduction }
        } else {
            Filtering { filter: Filter::Bilinear, reach: BILINEAR_REACH }
        }
    }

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
    }
}

impl Textures {
    pub(super) fn new(gpu: &Gpu, pixel_order: PixelOrder) -> Self {
        Self {
            pixel_order,
            late_frames: HashMap::new(),
            pictures: HashMap::new(),
            atlas: None,
            white: StoredPicture::uploaded(gpu, pixel_order, Picture::white()),
            speck: StoredPicture::uploaded(gpu, pixel_order, Picture::speck()),
            group_targets: Vec::new(),
        }
    }

    /// Takes a picture in; `upload` sends its pixels.
    pub fn add(&mut self, gpu: &Gpu, key: PictureKey, picture: Picture) {
        self.pictures.insert(key, StoredPicture::new(gpu, self.pixel_order, picture));
    }

    /// Sends some more rows of a picture, and tells whether there were any to send.
    pub fn upload(&mut self, gpu: &Gpu, key: &PictureKey) -> bool {
        match self.pictures.get_mut(key) {
            Some(stored) if !stored.is_uploaded() => {
                stored.upload_some_rows(gpu, self.pixel_order);
                gpu.queue.submit([]);
                true
            }
            _ => false,
        }
    }

    pub fn has(&self, key: &PictureKey) -> bool {
        self.pictures.contains_key(key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &PictureKey> {
        self.pictures.keys()
    }

    /// Finds this picture, or until it is ready the same file at another size or as it was before it was saved.
    pub(super) fn best_for(&self, key: &PictureKey) -> Option<(&PictureKey, &StoredPicture)> {
        let key = self.late_frames.get(key).unwrap_or(key);
        if let Some((exact_key, stored)) = self.pictures.get_key_value(key)
            && stored.is_uploaded()
        {
            return Some((exact_key, stored));
        }

        let is_same_picture = |other: &PictureKey| other.file == key.file && other.frame == key.frame;
        let substitutes = self.pictures.iter().filter(|(other, stored)| is_same_picture(other) && stored.is_uploaded());
        substitutes.max_by_key(|(other, _)| (other.version, other.bytes()))
    }

    /// The picture that would be drawn for this one.
    pub fn shown_for(&self, key: &PictureKey) -> Option<&PictureKey> {
        self.best_for(key).map(|(shown, _)| shown)
    }

    pub fn retain(&mut self, keep: impl Fn(&PictureKey) -> bool) {
        self.pictures.retain(|key, _| keep(key));
    }

    /// They are made again as they are needed.
    pub(super) fn drop_targets_and_atlas(&mut self) {
        self.group_targets.clear();
        self.atlas = None;
    }

    /// How much GPU memory the pictures take.
    pub fn bytes(&self) -> usize {
        self.pictures.values().map(|stored| stored.bytes).sum()
    }

    pub(super) fn white(&self) -> &StoredPicture {
        &self.white
    }

    pub(super) fn speck(&self) -> &StoredPicture {
        &self.speck
    }

    /// Sees to it that there is a target of this size for each depth from 1 to `depth`.
    pub(super) fn reserve_group_targets(&mut self, gpu: &Gpu, size: [u32; 2], depth: usize) {
        self.group_targets.retain(|target| target.size() == size);

        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT;
        while self.group_targets.len() < depth {
            self.group_targets.push(Texture::new(gpu.new_texture(size, 1, self.pixel_order.format(), usage)));
        }
    }

    pub(super) fn group_target(&self, depth: usize) -> &Texture {
        &self.group_targets[depth - 1]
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
            _ => (&*self.atlas.insert(new_picture_texture(gpu, self.pixel_order, [side, side], 1)), 0..side),
        };
        if rows.is_empty() {
            return;
        }

        texture.write_rows(gpu, 0, rows.clone(), &self.pixel_order.pixels(&atlas.rgba(rows)));
    }
}

fn new_picture_texture(gpu: &Gpu, pixel_order: PixelOrder, size: [u32; 2], level_count: u32) -> Texture {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    Texture::new(gpu.new_texture(size, level_count, pixel_order.format(), usage))
}
