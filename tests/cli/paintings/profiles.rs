//! Colour profiles.

use super::*;
use crate::support::{Patch, animated};
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{DynamicImage, ImageEncoder};
use moxcms::{ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d};

const STORED: Rgb = [180, 90, 60];
/// That colour of Display P3, in sRGB.
const OF_P3: Rgb = [193, 83, 51];

fn plain(colour: Rgb) -> DynamicImage {
    Frame::painted(SIZE, |_, _| colour).0.into()
}

/// In the format that the name's ending says.
fn save(project: &Project, name: &str, picture: &DynamicImage, profile: &[u8]) {
    fn encode(mut encoder: impl ImageEncoder, picture: &DynamicImage, profile: &[u8]) {
        encoder.set_icc_profile(profile.into()).unwrap();
        picture.write_with_encoder(encoder).unwrap();
    }

    let mut bytes = Vec::new();
    match name.rsplit('.').next().unwrap() {
        "png" => encode(PngEncoder::new(&mut bytes), picture, profile),
        "jpg" => encode(JpegEncoder::new_with_quality(&mut bytes, 100), picture, profile),
        _ => encode(WebPEncoder::new_lossless(&mut bytes), picture, profile),
    }
    project.write(name, bytes);
}

#[test]
fn every_format_is_converted() {
    let profile = ColorProfile::new_display_p3().encode().unwrap();
    let project = Project::new();
    for name in ["a.png", "a.jpg", "a.webp"] {
        save(&project, name, &plain(STORED), &profile);
    }
    project.write("a.psd", Painting { profile, ..Painting::new(SIZE, vec![squares("Sky", 0..4, STORED)]) }.bytes());
    assert_shows(&project, &["a.png", "a.jpg", "a.webp", "a.psd", "a.psd#Sky"].map(|path| (path, [OF_P3; 4])));
}

#[test]
fn each_frame_of_an_animation_is_converted() {
    const END_OF_HEADER: usize = 30;
    const HAS_PROFILE: u8 = 0x20;

    let mut profile = ColorProfile::new_display_p3().encode().unwrap();
    profile.resize(profile.len().next_multiple_of(2), 0);
    let mut file = animated("a.webp", &[Patch::plain(SIZE, WHITE, 100), Patch::plain(SIZE, STORED, 900)]);
    file.splice(END_OF_HEADER..END_OF_HEADER, [b"ICCP", &(profile.len() as u32).to_le_bytes(), &profile[..]].concat());
    file[20] |= HAS_PROFILE;
    let length = file.len() as u32 - 8;
    file[4..8].copy_from_slice(&length.to_le_bytes());

    let project = Project::new();
    show(project.write("a.webp", file), &["a.webp"]).frame("scene.json --at 500 --size 64x16").assert_plain(OF_P3);
}

#[test]
fn a_grey_picture_follows_its_curve() {
    let project = Project::new();
    let linear = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    save(&project, "a.png", &plain([128; 3]).into_luma8().into(), &linear);
    assert_shows(&project, &[("a.png", [[188; 3]; 4])]);
}

#[test]
fn srgb_and_a_damaged_profile_leave_every_byte_as_it_is() {
    let noise = Frame::painted(SIZE, |x, y| [(x * 4) as u8, (x * y) as u8, (y * 16 + x) as u8]);
    let srgb = ColorProfile::new_srgb().encode().unwrap();
    let project = Project::new();
    save(&project, "srgb.png", &noise.0.clone().into(), &srgb);
    save(&project, "damaged.png", &noise.0.clone().into(), &srgb[..100]);

    assert!(frames_of(&project, &["srgb.png", "damaged.png"]).iter().all(|frame| *frame == noise));
    assert_eq!(checked(&project, "srgb.png", 0), "");
    assert!(checked(&project, "damaged.png", 0).contains(r#""code":"colour-profile""#));
}

/// A press on which only cyan leaves a mark, which is black.
fn press() -> Vec<u8> {
    let straight = |count| LutStore::Store16([0, u16::MAX].repeat(count));
    let lab_at = |corner| [if corner < 8 { 0xff00 } else { 0 }, 0x8000, 0x8000];

    let mut profile = ColorProfile::default();
    profile.color_space = DataColorSpace::Cmyk;
    profile.pcs = DataColorSpace::Lab;
    profile.lut_a_to_b_perceptual = Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: straight(4),
        clut_table: LutStore::Store16((0..16).flat_map(lab_at).collect()),
        output_table: straight(3),
        lut_type: LutType::Lut16,
    }));
    profile.encode().unwrap()
}

/// A JPEG of one block, with half of every ink.
fn half_inked(profile: &[u8]) -> Vec<u8> {
    let segment = |kind: u8, data: &[u8]| [&[0xff, kind], &(data.len() as u16 + 2).to_be_bytes(), data].concat();
    // Each table has one code, a single 0, which stands for no difference or for the end of a block.
    let codes = |class: u8| segment(0xc4, &[&[class, 1][..], &[0; 16]].concat());
    [
        vec![0xff, 0xd8],
        segment(0xee, b"Adobe\0\x64\0\0\0\0\0"),
        segment(0xe2, &[b"ICC_PROFILE\0\x01\x01", profile].concat()),
        segment(0xdb, &[&[0][..], &[1; 64]].concat()),
        segment(0xc0, &[8, 0, 8, 0, 8, 4, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0, 4, 0x11, 0]),
        codes(0x00),
        codes(0x10),
        segment(0xda, &[4, 1, 0, 2, 0, 3, 0, 4, 0, 0, 63, 0]),
        vec![0, 0xff, 0xd9],
    ]
    .concat()
}

#[test]
fn a_jpeg_for_print_shows_what_its_press_makes_of_the_inks() {
    let project = Project::new();
    project.write("press.jpg", half_inked(&press())).write("damaged.jpg", half_inked(&press()[..90]));
    // A lightness of 50 is 119 in sRGB. The rule of thumb multiplies each colour by the black.
    assert_shows(&project, &[("press.jpg", [[119; 3]; 4]), ("damaged.jpg", [[64; 3]; 4])]);
}
