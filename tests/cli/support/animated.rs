//! Animated PNG and WebP files, written chunk by chunk so that a test chooses each frame's blending and disposal.

use super::Rgb;
use image::{DynamicImage, ImageFormat, RgbaImage};
use std::io::Cursor;

/// One frame of an animated file.
#[derive(Clone)]
pub struct Patch {
    pub pixels: DynamicImage,
    /// WebP takes only even numbers.
    pub corner: [u32; 2],
    pub ms: u16,
    pub blends: bool,
    pub disposal: Disposal,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Disposal {
    Keep,
    Clear,
    /// Only PNG has it.
    Restore,
}

impl Patch {
    pub fn plain([width, height]: [u32; 2], [red, green, blue]: Rgb, ms: u16) -> Self {
        let pixels = RgbaImage::from_pixel(width, height, [red, green, blue, 255].into()).into();
        Self { pixels, corner: [0, 0], ms, blends: false, disposal: Disposal::Keep }
    }

    fn size(&self) -> [u32; 2] {
        [self.pixels.width(), self.pixels.height()]
    }

    fn encoded(&self, format: ImageFormat) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        self.pixels.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }
}

/// In the format that the name's ending says. The first patch gives the size.
pub fn animated(name: &str, patches: &[Patch]) -> Vec<u8> {
    if name.ends_with(".webp") { webp(patches) } else { png(patches) }
}

fn png(patches: &[Patch]) -> Vec<u8> {
    const SIGNATURE_AND_HEADER: usize = 33;
    let chunk = |name: &[u8], data: &[u8]| {
        let checksum = crc32fast::hash(&[name, data].concat());
        [&(data.len() as u32).to_be_bytes(), name, data, &checksum.to_be_bytes()].concat()
    };

    let mut file = patches[0].encoded(ImageFormat::Png)[..SIGNATURE_AND_HEADER].to_vec();
    file.extend(chunk(b"acTL", [patches.len() as u32, 0].map(u32::to_be_bytes).as_flattened()));
    let mut serials = (0..).map(u32::to_be_bytes);
    for (index, patch) in patches.iter().enumerate() {
        let mut control = serials.next().unwrap().to_vec();
        control.extend([patch.size(), patch.corner].as_flattened().iter().flat_map(|number| number.to_be_bytes()));
        control.extend([patch.ms, 1000].map(u16::to_be_bytes).as_flattened());
        control.extend([patch.disposal as u8, patch.blends.into()]);
        file.extend(chunk(b"fcTL", &control));

        let still = patch.encoded(ImageFormat::Png);
        let mut rest = &still[SIGNATURE_AND_HEADER..];
        while &rest[4..8] == b"IDAT" {
            let data = &rest[8..][..u32::from_be_bytes(rest[..4].try_into().unwrap()) as usize];
            file.extend(match index {
                0 => chunk(b"IDAT", data),
                _ => chunk(b"fdAT", &[&serials.next().unwrap(), data].concat()),
            });
            rest = &rest[12 + data.len()..];
        }
    }
    [file, chunk(b"IEND", &[])].concat()
}

fn webp(patches: &[Patch]) -> Vec<u8> {
    const RIFF_HEADER: usize = 12;
    const ANIMATED_WITH_ALPHA: [u8; 4] = [0x12, 0, 0, 0];
    let chunk = |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_le_bytes(), data].concat();
    let in_three_bytes = |numbers: &[u32]| -> Vec<u8> {
        numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(3)).collect()
    };

    let size = in_three_bytes(&patches[0].size().map(|side| side - 1));
    let header = chunk(b"VP8X", &[&ANIMATED_WITH_ALPHA[..], &size].concat());
    let mut body = [&b"WEBP"[..], &header, &chunk(b"ANIM", &[0; 6])].concat();
    for patch in patches {
        let [left, top] = patch.corner;
        let [width, height] = patch.size();
        let mut frame = in_three_bytes(&[left / 2, top / 2, width - 1, height - 1, patch.ms.into()]);
        frame.push(u8::from(!patch.blends) << 1 | u8::from(patch.disposal == Disposal::Clear));
        frame.extend(&patch.encoded(ImageFormat::WebP)[RIFF_HEADER..]);
        body.extend(chunk(b"ANMF", &frame));
    }
    chunk(b"RIFF", &body)
}
