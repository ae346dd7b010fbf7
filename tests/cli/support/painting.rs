//! PSD and PSB files, written field by field so that a test chooses how everything is stored.

use flate2::write::ZlibEncoder;
use image::RgbaImage;
use std::io::Write;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Packing {
    Raw,
    RunLengths,
    Zip,
    ZipOfDifferences,
}

#[derive(Clone)]
pub struct Painting {
    pub size: [u32; 2],
    /// From the bottom up.
    pub layers: Vec<PaintedLayer>,
    /// Without one the file says so, and has a white picture in its place, as Photoshop writes it.
    pub merged: Option<RgbaImage>,
    pub packing: Packing,
    pub is_psb: bool,
    pub is_deep: bool,
    /// Only the red of each picture is written.
    pub is_grey: bool,
    pub profile: Vec<u8>,
}

#[derive(Clone)]
pub struct PaintedLayer {
    /// With none, the layer has only its `legacy_name`.
    pub name: Option<String>,
    pub legacy_name: Vec<u8>,
    pub corner: [i32; 2],
    pub pixels: RgbaImage,
    pub blend: [u8; 4],
    pub opacity: u8,
    pub is_hidden: bool,
    pub is_clipped: bool,
    pub mask: Option<PaintedMask>,
    /// The key and the data of each.
    pub blocks: Vec<([u8; 4], Vec<u8>)>,
    pub inside: Option<Vec<PaintedLayer>>,
}

/// A mask of one value in a rectangle, and another around it.
#[derive(Clone, Copy)]
pub struct PaintedMask {
    pub corner: [i32; 2],
    pub size: [u32; 2],
    pub inside: u8,
    pub outside: u8,
    pub density: u8,
    pub is_disabled: bool,
}

impl PaintedMask {
    /// It lets only a rectangle through.
    pub fn window(corner: [i32; 2], size: [u32; 2]) -> Self {
        Self { corner, size, inside: 255, outside: 0, density: 255, is_disabled: false }
    }
}

impl PaintedLayer {
    pub fn new(name: &str, corner: [i32; 2], pixels: RgbaImage) -> Self {
        Self {
            name: Some(name.into()),
            legacy_name: b"?".into(),
            corner,
            pixels,
            blend: *b"norm",
            opacity: 255,
            is_hidden: false,
            is_clipped: false,
            mask: None,
            blocks: Vec::new(),
            inside: None,
        }
    }

    pub fn plain(name: &str, corner: [i32; 2], [width, height]: [u32; 2], [red, green, blue]: [u8; 3]) -> Self {
        Self::new(name, corner, RgbaImage::from_pixel(width, height, [red, green, blue, 255].into()))
    }

    pub fn empty(name: &str) -> Self {
        Self::new(name, [0, 0], RgbaImage::default())
    }

    /// It passes through.
    pub fn group(name: &str, inside: Vec<Self>) -> Self {
        Self { inside: Some(inside), blend: *b"pass", ..Self::empty(name) }
    }

    pub fn blended(self, blend: &[u8; 4]) -> Self {
        Self { blend: *blend, ..self }
    }

    pub fn faded(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    pub fn clipped(self) -> Self {
        Self { is_clipped: true, ..self }
    }

    pub fn masked(self, mask: PaintedMask) -> Self {
        Self { mask: Some(mask), ..self }
    }

    pub fn with_block(mut self, key: &[u8; 4], data: &[u8]) -> Self {
        self.blocks.push((*key, data.into()));
        self
    }
}

impl Painting {
    pub fn new(size: [u32; 2], layers: Vec<PaintedLayer>) -> Self {
        let packing = Packing::RunLengths;
        Self { size, layers, merged: None, packing, is_psb: false, is_deep: false, is_grey: false, profile: Vec::new() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let white = || RgbaImage::from_pixel(width, height, [255; 4].into());
        let merged = self.merged.clone().unwrap_or_else(white);
        let has_alpha = merged.pixels().any(|pixel| pixel[3] < 255);
        let indices: Vec<_> = self.colour_indices().chain(has_alpha.then_some(3)).collect();

        let mut file = b"8BPS".to_vec();
        file.extend([0, 1 + u8::from(self.is_psb), 0, 0, 0, 0, 0, 0, 0, indices.len() as u8]);
        file.extend([height, width].map(u32::to_be_bytes).as_flattened());
        file.extend([0, if self.is_deep { 16 } else { 8 }, 0, if self.is_grey { 1 } else { 3 }]);
        file.extend(with_length(&[], 4));

        let version = resource(1057, &[0, 0, 0, 1, self.merged.is_some().into()]);
        file.extend(with_length(&[version, resource(1039, &self.profile)].concat(), 4));
        file.extend(with_length(&self.layer_section(has_alpha), self.length_bytes()));

        let planes: Vec<_> = indices.iter().map(|index| over_white(&merged, *index)).collect();
        file.extend(self.packed(&planes.concat(), width));
        file
    }

    fn colour_indices(&self) -> std::ops::Range<usize> {
        0..if self.is_grey { 1 } else { 3 }
    }

    fn length_bytes(&self) -> usize {
        if self.is_psb { 8 } else { 4 }
    }

    fn layer_section(&self, merged_has_alpha: bool) -> Vec<u8> {
        if self.layers.is_empty() {
            return Vec::new();
        }

        let records = flattened(&self.layers);
        let count = records.len() as i16 * if merged_has_alpha { -1 } else { 1 };
        let (descriptions, pixels): (Vec<_>, Vec<_>) = records.iter().map(|layer| self.record(layer)).unzip();
        let mut list = [&count.to_be_bytes(), &descriptions.concat()[..], &pixels.concat()].concat();
        list.resize(list.len().next_multiple_of(4), 0);

        let list = with_length(&list, self.length_bytes());
        let no_mask_colour = with_length(&[], 4);
        if self.is_deep {
            [with_length(&[], self.length_bytes()), no_mask_colour, b"8BIMLr16".into(), list].concat()
        } else {
            [list, no_mask_colour].concat()
        }
    }

    /// A layer's description, and its pixels.
    fn record(&self, layer: &PaintedLayer) -> (Vec<u8>, Vec<u8>) {
        let samples = |index: usize| layer.pixels.chunks(4).map(|pixel| pixel[index]).collect::<Vec<_>>();
        let channel = |id: i16, index| (id, self.packed(&samples(index), layer.pixels.width()));
        let mut channels = vec![channel(-1, 3)];
        channels.extend(self.colour_indices().map(|index| channel(index as i16, index)));

        let mut mask_data = Vec::new();
        if let Some(mask) = layer.mask {
            let values = vec![mask.inside; (mask.size[0] * mask.size[1]) as usize];
            channels.push((-2, self.packed(&values, mask.size[0])));
            mask_data = rectangle(mask.corner, mask.size);
            mask_data.extend([mask.outside, 0x10 | u8::from(mask.is_disabled) << 1, 1, mask.density]);
        }

        let mut description = rectangle(layer.corner, layer.pixels.dimensions().into());
        description.extend([0, channels.len() as u8]);
        for (id, bytes) in &channels {
            description.extend(id.to_be_bytes());
            description.extend(&bytes.len().to_be_bytes()[size_of::<usize>() - self.length_bytes()..]);
        }
        description.extend([*b"8BIM", layer.blend].as_flattened());
        description.extend([layer.opacity, layer.is_clipped.into(), u8::from(layer.is_hidden) << 1, 0]);
        let rest = [with_length(&mask_data, 4), with_length(&[], 4), names_and_blocks(layer)].concat();
        description.extend(with_length(&rest, 4));

        let pixels: Vec<_> = channels.into_iter().map(|(_, bytes)| bytes).collect();
        (description, pixels.concat())
    }

    fn packed(&self, samples: &[u8], width: u32) -> Vec<u8> {
        let rows = samples.chunks(width.max(1) as usize).map(|row| self.stored_row(row));
        let mut bytes = vec![0, self.packing as u8];
        match self.packing {
            Packing::Raw => bytes.extend(rows.flatten()),
            Packing::RunLengths => {
                let rows: Vec<_> = rows.map(|row| runs(&row)).collect();
                for row in &rows {
                    bytes.extend(&(row.len() as u32).to_be_bytes()[4 - self.length_bytes() / 2..]);
                }
                bytes.extend(rows.concat());
            }
            Packing::Zip | Packing::ZipOfDifferences => {
                let mut encoder = ZlibEncoder::new(bytes, flate2::Compression::fast());
                encoder.write_all(&rows.collect::<Vec<_>>().concat()).unwrap();
                bytes = encoder.finish().unwrap();
            }
        }
        bytes
    }

    fn stored_row(&self, samples: &[u8]) -> Vec<u8> {
        let mut row = Vec::new();
        let mut before = 0;
        for sample in samples {
            let value = u16::from(*sample) * if self.is_deep { 257 } else { 1 };
            row.extend(&value.wrapping_sub(before).to_be_bytes()[usize::from(!self.is_deep)..]);
            if self.packing == Packing::ZipOfDifferences {
                before = value;
            }
        }
        row
    }
}

/// The list as a file has it, with a mark below the layers of each group.
fn flattened(layers: &[PaintedLayer]) -> Vec<PaintedLayer> {
    let mut records = Vec::new();
    for layer in layers {
        let Some(inside) = &layer.inside else {
            records.push(layer.clone());
            continue;
        };
        records.push(PaintedLayer::empty("</Layer group>").with_block(b"lsct", &[0, 0, 0, 3]));
        records.extend(flattened(inside));
        records.push(layer.clone().with_block(b"lsct", [[0, 0, 0, 1], *b"8BIM", layer.blend].as_flattened()));
    }
    records
}

fn names_and_blocks(layer: &PaintedLayer) -> Vec<u8> {
    let mut bytes = with_length(&layer.legacy_name, 1);
    bytes.resize(bytes.len().next_multiple_of(4), 0);

    let unicode_name = layer.name.iter().map(|name| {
        let count = (name.encode_utf16().count() as u32).to_be_bytes();
        (*b"luni", count.into_iter().chain(name.encode_utf16().flat_map(u16::to_be_bytes)).collect())
    });
    for (key, data) in unicode_name.chain(layer.blocks.clone()) {
        bytes.extend([b"8BIM", &key, &with_length(&data, 4)[..]].concat());
    }
    bytes
}

/// One channel of a merged picture.
fn over_white(picture: &RgbaImage, index: usize) -> Vec<u8> {
    let matted = |pixel: &[u8]| !((u32::from(!pixel[index]) * u32::from(pixel[3]) + 127) / 255) as u8;
    picture.chunks(4).map(|pixel| if index == 3 { pixel[3] } else { matted(pixel) }).collect()
}

/// PackBits.
fn runs(row: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for piece in row.chunks(128) {
        if piece.len() > 1 && piece.iter().all(|sample| *sample == piece[0]) {
            bytes.extend([(257 - piece.len()) as u8, piece[0]]);
        } else {
            bytes.push(piece.len() as u8 - 1);
            bytes.extend(piece);
        }
    }
    bytes
}

fn resource(id: u16, data: &[u8]) -> Vec<u8> {
    [b"8BIM", &id.to_be_bytes()[..], &[0, 0], &with_length(data, 4), &vec![0; data.len() % 2]].concat()
}

fn rectangle([left, top]: [i32; 2], [width, height]: [u32; 2]) -> Vec<u8> {
    [top, left, top + height as i32, left + width as i32].map(i32::to_be_bytes).as_flattened().into()
}

fn with_length(data: &[u8], length_bytes: usize) -> Vec<u8> {
    [&(data.len() as u64).to_be_bytes()[8 - length_bytes..], data].concat()
}
