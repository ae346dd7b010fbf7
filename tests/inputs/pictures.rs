//! Pictures as paint programs and cameras save them.

use crate::support::{BLUE, Frame, Project, RED, WHITE, is_near};
use image::{DynamicImage, ImageFormat};
use serde_json::json;
use std::io::Cursor;

fn showing(name: &str) -> Project {
    Project::with(json!({ "id": "a", "imageSegments": [{ "path": name, "endMs": 1000 }] }))
}

fn encoded(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn halves(size: [u32; 2]) -> DynamicImage {
    Frame::painted(size, |x, _| if x < size[0] / 2 { RED } else { BLUE }).0.into()
}

#[test]
fn a_picture_is_told_by_its_bytes_whatever_its_ending_and_depth() {
    let (project, picture) = (showing("a.jpg"), halves([32, 32]));
    let deep = DynamicImage::from(picture.to_rgba16());
    for (picture, format) in [(&picture, ImageFormat::WebP), (&picture, ImageFormat::Png), (&deep, ImageFormat::Png)] {
        let frame = project.write("a.jpg", encoded(picture, format)).frame("scene.json --size 32x32 --at 0");
        assert_eq!([frame.at(4, 16), frame.at(28, 16)], [RED, BLUE], "{format:?}");
    }
}

#[test]
fn a_photo_that_was_taken_sideways_stands_upright() {
    // An Exif segment with one entry: the orientation is 6, a quarter turn clockwise.
    const EXIF: &[u8] = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (project, jpeg) = (showing("a.jpg"), encoded(&halves([64, 32]), ImageFormat::Jpeg));
    let frame = project.write("a.jpg", [&jpeg[..2], EXIF, &jpeg[2..]].concat()).frame("scene.json --size 32x64 --at 0");
    assert!(is_near(frame.at(16, 4), RED) && is_near(frame.at(16, 60), BLUE));
}

#[test]
fn a_half_written_picture_of_any_kind_is_an_error_that_names_it() {
    let noise = Frame::painted([64, 64], |x, y| [(x * y * 7) as u8, (x * x) as u8, (y * y) as u8]).0.into();
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let (project, bytes) = (showing("art.png"), encoded(&noise, format));
        for kept in [0, 20, bytes.len() / 2] {
            project
                .write("art.png", &bytes[..kept])
                .run("render scene.json --at 0 -o a.png")
                .exits_with(1)
                .says(&["art.png"]);
        }
    }
}

#[test]
fn a_white_sprite_over_white_has_no_rim_at_any_size() {
    let layers = ["paper.png", "sprite.png"].map(|path| json!({ "path": path, "endMs": 1000 }));
    let project = Project::with(json!({ "id": "a", "imageSegments": layers }));
    let disc = |x: u32, y: u32| if x.abs_diff(64).pow(2) + y.abs_diff(36).pow(2) < 900 { [255; 4] } else { [0; 4] };
    project.plain("paper.png", WHITE).picture("sprite.png", [128, 72], disc);
    for size in ["32x18", "640x360"] {
        project.frame(&format!("scene.json --size {size} --at 0")).assert_plain(WHITE);
    }
}
