//! Rendered pictures, against what the format's arithmetic gives.

use crate::support::{BLACK, BLUE, Frame, GREEN, Project, RED, Rgb, WHITE};
use serde_json::{Value, json};
use std::f64::consts::PI;

const SIZE: [u32; 2] = [64, 36];

fn layers(layers: Value) -> Project {
    let project = Project::with(json!({ "id": "a", "imageSegments": layers }));
    project.plain("red.png", RED).plain("green.png", GREEN).plain("blue.png", BLUE);
    project
}

/// A layer of a second, whose red tells how far across the picture a pixel is, and whose green how far down.
fn map(mut layer: Value) -> Project {
    (layer["path"], layer["endMs"]) = (json!("map.png"), json!(1000));
    let project = layers(json!([layer]));
    project.picture("map.png", [256, 256], |x, y| [x as u8, y as u8, 0, 255]);
    project
}

/// What a square screen shows of the map, given the corner and the extent of the view.
fn view([left, top]: [f64; 2], [across, down]: [f64; 2]) -> Frame {
    let shade = |start, extent, pixel| ((start + extent * (f64::from(pixel) + 0.5) / 64.0) * 256.0_f64) as u8;
    Frame::painted([64, 64], |x, y| [shade(left, across, x), shade(top, down, y), 0])
}

fn square(project: &Project, at: u32) -> Frame {
    project.frame(&format!("scene.json --size 64x64 --at {at}"))
}

#[track_caller]
fn assert_colours(film: &[Frame], expected: &[Rgb]) {
    assert_eq!(film.len(), expected.len());
    film.iter().zip(expected).for_each(|(frame, colour)| frame.assert_plain(*colour));
}

#[test]
fn a_still_at_its_own_size_comes_out_byte_for_byte() {
    let noise = |x: u32, y: u32| fastrand::Rng::with_seed((x * 100 + y).into()).u32(..).to_le_bytes();
    let expected = Frame::painted(SIZE, |x, y| *noise(x, y).first_chunk().unwrap());
    for path in ["noise.png", "noise.webp"] {
        let project = layers(json!([{ "path": path, "endMs": 100 }]));
        expected.0.save(project.path(path)).unwrap();
        project.frame("scene.json --size 64x36 --at 0").assert_like(&expected, 0);
    }
}

#[test]
fn a_jpeg_shows() {
    let project = layers(json!([{ "path": "a.jpg", "endMs": 100 }]));
    project.plain("a.jpg", [200, 120, 40]).frame("scene.json --size 64x36 --at 0").assert_plain([200, 120, 40]);
}

#[test]
fn a_pose_zooms_about_its_centre() {
    let project = map(json!({ "from": { "centerX": 0.4, "centerY": 0.7, "scale": 2 } }));
    square(&project, 600).assert_like(&view([0.15, 0.45], [0.5, 0.5]), 2);
}

#[test]
fn the_view_is_clamped_to_the_picture_and_a_scale_below_one_counts_as_one() {
    let corner = map(json!({ "from": { "centerX": -3, "centerY": 1, "scale": 4 } }));
    square(&corner, 0).assert_like(&view([0.0, 0.75], [0.25, 0.25]), 2);
    let small = map(json!({ "from": { "centerX": 0.1, "scale": 0.5 } }));
    square(&small, 0).assert_like(&view([0.0, 0.0], [1.0, 1.0]), 2);
}

#[test]
fn a_logical_size_makes_a_panorama_that_pans_at_scale_one() {
    let project = map(json!({ "width": 1024, "from": { "centerX": 0.8, "centerY": 0.1 } }));
    square(&project, 0).assert_like(&view([0.675, 0.0], [0.25, 1.0]), 2);
}

#[test]
fn a_field_missing_from_the_last_pose_takes_its_default() {
    let project = map(json!({ "from": { "centerX": 0.3, "scale": 3 }, "to": { "centerY": 0.6 } }));
    square(&project, 500).assert_like(&view([0.15, 0.3], [0.5, 0.5]), 2);
}

#[test]
fn each_of_the_ten_easings_follows_its_curve() {
    let eased_in = |family, p: f64| match family {
        "Sine" => 1.0 - (p * PI / 2.0).cos(),
        "Quad" => p * p,
        _ => p * p * p,
    };
    let quarters = [0.0, 0.25, 0.5, 0.75];
    let mut curves = vec![("Linear".to_owned(), quarters)];
    for family in ["Sine", "Quad", "Cubic"] {
        let (slow, fast) = (|p| eased_in(family, p), |p| 1.0 - eased_in(family, 1.0 - p));
        let both = |p: f64| if p < 0.5 { slow(2.0 * p) / 2.0 } else { 0.5 + fast(2.0 * p - 1.0) / 2.0 };
        let ways = [("In", quarters.map(slow)), ("Out", quarters.map(fast)), ("InOut", quarters.map(both))];
        curves.extend(ways.map(|(way, curve)| (format!("Ease{way}{family}"), curve)));
    }
    let (from, to) = (json!({ "centerX": 0.125, "scale": 4 }), json!({ "centerX": 0.875, "scale": 4 }));
    for (easing, curve) in curves {
        let film = map(json!({ "easing": easing, "from": from, "to": to })).film("scene.json --fps 4", [64, 64]);
        for (index, progress) in curve.into_iter().enumerate() {
            film[index].assert_like(&view([0.75 * progress, 0.375], [0.25, 0.25]), 2);
        }
    }
}

#[test]
fn a_slow_pan_moves_by_less_than_a_pixel() {
    let pan = json!({ "path": "edge.png", "endMs": 1000, "to": { "centerX": 0.5 + 1.0 / 128.0 } });
    let project = layers(json!([pan]));
    project.picture("edge.png", [128, 36], |x, _| if x < 64 { [0, 0, 0, 255] } else { [255; 4] });
    let shades: Vec<_> = project.film("scene.json --fps 4", SIZE).iter().map(|frame| frame.at(31, 18)[0]).collect();
    assert!(shades.iter().zip([0, 64, 128, 191]).all(|(shade, expected)| shade.abs_diff(expected) <= 3), "{shades:?}");
}

#[test]
fn later_layers_lie_on_top_from_their_start_until_their_end() {
    let project = layers(json!([
        { "path": "red.png", "startMs": 1000, "endMs": 5000 },
        { "path": "green.png", "startMs": 2000, "endMs": 4000 },
        { "path": "blue.png", "startMs": 3000, "endMs": 4000 },
    ]));
    assert_colours(&project.film("scene.json --fps 1", SIZE), &[BLACK, RED, GREEN, BLUE, RED]);
}

#[test]
fn a_layer_fades_in_and_out_on_encoded_values() {
    let top = json!({ "path": "green.png", "endMs": 6000, "fadeInMs": 2000, "fadeOutMs": 4000 });
    let film = layers(json!([{ "path": "red.png", "endMs": 6000 }, top])).film("scene.json --fps 1", SIZE);
    assert_colours(&film, &[RED, [128, 128, 0], GREEN, [64, 191, 0], [128, 128, 0], [191, 64, 0]]);
}

#[test]
fn the_four_screen_fades_pass_from_the_world_to_the_picture_and_back() {
    let project = layers(json!([]));
    let fades = json!({
        "id": "a", "imageSegments": [{ "path": "red.png", "endMs": 5000 }],
        "fadeOutMs": 2000, "fadeInMs": 2000, "endFadeOutMs": 2000, "endFadeInMs": 2000,
    });
    let film = project.json("scene.json", fades).film("scene.json --fps 1 --world blue.png", SIZE);
    let (dim_blue, dim_red) = ([0, 0, 128], [128, 0, 0]);
    assert_colours(&film, &[BLUE, dim_blue, BLACK, dim_red, RED, RED, dim_red, BLACK, dim_blue]);
}

#[test]
fn the_last_picture_stays_while_lines_outlast_it() {
    let project = map(json!({}));
    let layer = json!({ "path": "map.png", "endMs": 100, "to": { "scale": 2 } });
    project.json("scene.json", json!({ "id": "a", "imageSegments": [layer], "lines": [{ "durationMs": 5000 }] }));
    square(&project, 4000).assert_like(&view([0.25, 0.25], [0.5, 0.5]), 2);
}

#[test]
fn a_skip_closes_over_the_picture_of_its_moment() {
    let project = layers(json!([]));
    let shots = json!([{ "path": "red.png", "endMs": 1500 }, { "path": "green.png", "startMs": 1500, "endMs": 9000 }]);
    project.json("scene.json", json!({ "id": "a", "endFadeOutMs": 2000, "imageSegments": shots }));
    assert_colours(&project.film("scene.json --fps 1 --skip-at 1000", SIZE), &[RED, RED, [128, 0, 0]]);
}

#[test]
fn the_colour_under_clear_pixels_never_shows_at_an_edge() {
    let project = layers(json!([{ "path": "red.png", "endMs": 100 }, { "path": "cutout.png", "endMs": 100 }]));
    project.picture("cutout.png", [16, 9], |x, y| if (x + y) % 3 == 0 { [0, 0, 255, 255] } else { [0, 255, 0, 0] });
    for size in ["160x90", "7x4"] {
        let frame = project.frame(&format!("scene.json --size {size} --at 0"));
        assert_eq!(frame.count(|[red, green, blue]| green > 1 || red.saturating_add(blue) < 250), 0);
        assert!(frame.count(|[_, _, blue]| blue > 50) > 0);
    }
}

#[test]
fn fine_art_shown_small_does_not_shimmer() {
    let project = layers(json!([{ "path": "fine.png", "endMs": 1000, "to": { "scale": 1.7 } }]));
    project.picture("fine.png", [1024, 576], |x, y| if (x + y) % 2 == 0 { [0, 0, 0, 255] } else { [255; 4] });
    assert_colours(&project.film("scene.json --fps 5", [100, 56]), &[[128; 3]; 5]);
}

#[test]
fn art_wider_than_any_texture_still_shows() {
    let pan = json!({ "path": "wide.png", "endMs": 1000, "from": { "centerX": 0 }, "to": { "centerX": 2 } });
    let project = layers(json!([pan]));
    project.picture(
        "wide.png",
        [32_000, 36],
        |x, _| if x < 1000 { [255, 0, 0, 255] } else { [0, (x / 125) as u8, 0, 255] },
    );
    assert_colours(&project.film("scene.json --fps 4", SIZE), &[RED, [0, 128, 0], GREEN, GREEN]);
}

#[test]
fn a_fixed_aspect_gives_black_bars_in_place_of_a_crop() {
    let project = layers(json!([{ "path": "white.png", "endMs": 100 }]));
    let frame = project.plain("white.png", WHITE).frame("scene.json --size 64x64 --aspect 2:1 --at 0");
    frame.assert_like(&Frame::painted([64, 64], |_, y| if (16..48).contains(&y) { WHITE } else { BLACK }), 0);
}

#[test]
fn a_frame_of_a_film_is_the_still_of_its_time() {
    let project = Project::new();
    let film = project.film("--from 8400 --to 8700 --fps 10", [320, 180]);
    assert_eq!(film.len(), 3);
    film[2].assert_like(&project.frame("--size 320x180 --at 8600"), 0);
}
