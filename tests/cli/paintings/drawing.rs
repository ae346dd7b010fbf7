//! What a painting and its layers look like.

use super::*;

const GREY: Rgb = [100; 3];

#[test]
fn every_way_to_store_pixels_gives_the_same_picture() {
    let colour = |x: u32, y: u32| if x < 20 { [9, 9, 9] } else { [(x * 37) as u8, (y * 91) as u8, (x * y) as u8] };
    let pixels = |width, height| Frame::painted([width, height], colour).0;
    let opaque = |width, height| image::DynamicImage::from(pixels(width, height)).into_rgba8();
    let layers = vec![PaintedLayer::new("Art", [-3, -5], opaque(300, 30))];

    let project = Project::new();
    let mut expected = Vec::new();
    for packing in [Packing::Raw, Packing::RunLengths, Packing::Zip, Packing::ZipOfDifferences] {
        for choices in 0..8 {
            let [is_psb, is_deep, is_grey] = [1, 2, 4].map(|bit| choices & bit != 0);
            let merged = Some(opaque(64, 16));
            let painting =
                Painting { packing, is_psb, is_deep, is_grey, merged, ..Painting::new(SIZE, layers.clone()) };
            let name = format!("{packing:?}-{choices}.psd");
            project.write(&name, painting.bytes());

            let shown = |x, y| if is_grey { [colour(x, y)[0]; 3] } else { colour(x, y) };
            expected.push((format!("{name}#Art"), Frame::painted(SIZE, |x, y| shown(x + 3, y + 5))));
            expected.push((name, Frame::painted(SIZE, shown)));
        }
    }

    let paths: Vec<_> = expected.iter().map(|(path, _)| path.as_str()).collect();
    for (frame, (path, picture)) in frames_of(&project, &paths).iter().zip(&expected) {
        assert!(frame == picture, "{path}");
    }
}

#[test]
fn a_layer_shows_alone_in_its_place_even_if_it_is_hidden() {
    let town = vec![squares("Walls", 1..3, GREEN), squares("Roofs", 2..4, BLUE), squares("Notes", 0..4, RED).hidden()];
    let project = with_painting(vec![
        squares("Sky", -9..1, RED),
        PaintedLayer::group("Town", town).hidden().faded(128),
        squares("Away", 7..9, RED),
        PaintedLayer::empty("Empty"),
    ]);
    assert_shows(
        &project,
        &[
            ("a.psd", [RED, BLACK, BLACK, BLACK]),
            ("a.psd#Town", [BLACK, [0, 128, 0], [0, 0, 128], [0, 0, 128]]),
            ("a.psd#Town/Walls", [BLACK, GREEN, GREEN, BLACK]),
            ("a.psd#Town/Walls#in-group", [BLACK, [0, 128, 0], [0, 128, 0], BLACK]),
            ("a.psd#Town/Notes", [RED; 4]),
            ("a.psd#Away", [BLACK; 4]),
            ("a.psd#Empty", [BLACK; 4]),
        ],
    );
}

#[test]
fn opacity_fill_and_masks_fade_a_layer() {
    let white = |name| squares(name, 0..4, WHITE);
    let project = with_painting(vec![
        white("Fill").faded(128).with_block(b"iOpa", &[128, 0, 0, 0]),
        white("Window").masked(window_on(1..2)),
        white("Hole").masked(PaintedMask { inside: 0, outside: 255, ..window_on(3..6) }),
        white("Thin").masked(PaintedMask { density: 155, ..window_on(0..1) }),
        white("Off").masked(PaintedMask { is_disabled: true, ..window_on(0..1) }),
    ]);
    assert_shows(
        &project,
        &[
            ("a.psd#Fill", [[64; 3]; 4]),
            ("a.psd#Window", [BLACK, WHITE, BLACK, BLACK]),
            ("a.psd#Hole", [WHITE, WHITE, WHITE, BLACK]),
            ("a.psd#Thin", [WHITE, GREY, GREY, GREY]),
            ("a.psd#Off", [WHITE; 4]),
        ],
    );
}

#[test]
fn the_four_blends_mix_with_what_is_below() {
    let blends = [b"norm", b"lddg", b"scrn", b"mul "].into_iter().zip(0..);
    let mut layers = vec![squares("Ground", 0..4, GREY)];
    layers.extend(blends.map(|(blend, at)| squares("Top", at..at + 1, [51, 204, 0]).blended(blend)));
    assert_shows(&with_painting(layers), &[("a.psd", [[51, 204, 0], [151, 255, 100], [131, 224, 100], [20, 80, 0]])]);
}

#[test]
fn only_a_group_that_passes_through_blends_with_what_is_below_it() {
    let shade = |at: i32| PaintedLayer::group("Group", vec![squares("Shade", at..at + 1, [51; 3]).blended(b"mul ")]);
    let layers = vec![
        squares("Ground", 0..4, GREY),
        shade(0),
        shade(1).blended(b"norm"),
        shade(2).faded(128),
        shade(3).masked(window_on(0..1)),
    ];
    assert_shows(&with_painting(layers), &[("a.psd", [[20; 3], [51; 3], [60; 3], GREY])]);
}

#[test]
fn a_clipped_layer_shows_only_on_its_base_and_is_a_part_of_it() {
    let project = with_painting(vec![
        squares("Coat", 1..3, WHITE).faded(128),
        squares("Stripe", 2..4, RED).clipped(),
        squares("Gone", 0..4, BLUE).hidden(),
        squares("On gone", 0..4, GREEN).clipped(),
    ]);
    let coat = [BLACK, [128; 3], [128, 0, 0], BLACK];
    assert_shows(&project, &[("a.psd", coat), ("a.psd#Coat", coat), ("a.psd#Stripe", [BLACK, BLACK, coat[2], BLACK])]);
}

#[test]
fn a_flat_painting_loses_the_white_that_its_clear_parts_are_stored_over() {
    let merged = RgbaImage::from_fn(64, 16, |x, _| [200, 0, 0, [0, 51, 204, 255][x as usize / 16]].into());
    let project = Project::new();
    project.write("flat.psd", Painting { merged: Some(merged), ..Painting::new(SIZE, Vec::new()) }.bytes());
    assert_shows(&project, &[("flat.psd", [BLACK, [40, 0, 0], [160, 0, 0], [200, 0, 0]])]);
}

#[test]
fn the_merged_picture_shows_what_the_layers_cannot() {
    let layers = vec![squares("Sky", 0..4, RED), PaintedLayer::empty("Invert").with_block(b"nvrt", &[])];
    let merged = Some(RgbaImage::from_pixel(64, 16, [0, 255, 255, 255].into()));
    let project = Project::new();
    project.write("a.psd", Painting { merged, ..Painting::new(SIZE, layers) }.bytes());

    assert_shows(&project, &[("a.psd", [[0, 255, 255]; 4])]);
    assert_eq!(checked(&project, "a.psd", 0), "");
}
