//! Where a placed layer lands, and how its pixels come out.

use super::{SIZE, assert_centre, cutscene, film, frame, layers, light, noise};
use crate::support::{BLACK, BLUE, Frame, GREEN, RED, Rgb, WHITE};
use serde_json::json;

fn opaque([red, green, blue, _]: [u8; 4]) -> Rgb {
    [red, green, blue]
}

#[test]
fn a_picture_on_whole_pixels_comes_out_byte_for_byte_also_when_mirrored() {
    for (scale_x, left) in [(1, 50), (-1, 20)] {
        let place = json!({ "x": 50, "y": 10, "anchorX": 0, "anchorY": 0, "scaleX": scale_x });
        let project = layers(json!([{ "path": "a.png", "place": place }]));
        project.picture("a.png", [30, 20], noise);

        let expected =
            Frame::painted(SIZE, |x, y| match ((left..left + 30).contains(&x) && (10..30).contains(&y), scale_x) {
                (true, 1) => opaque(noise(x - 50, y - 10)),
                (true, _) => opaque(noise(49 - x, y - 10)),
                (false, _) => BLACK,
            });
        frame(&project, 0).assert_like(&expected, 0);
    }
}

#[test]
fn a_layer_turns_clockwise_about_its_anchor() {
    let bar = json!({ "color": "#fff", "width": 40, "height": 6, "place": { "anchorX": 0, "rotation": 90 } });
    assert_centre(&frame(&layers(json!([bar])), 0), [80.0, 65.0]);
}

#[test]
fn each_value_follows_only_its_own_keys_in_whatever_order_they_are_written() {
    let keys = json!([
        { "atMs": 0, "x": 20 }, { "atMs": 400, "x": 120 },
        { "atMs": 200, "y": 20 }, { "atMs": 600, "y": 60, "easing": "EaseInQuad" },
    ]);
    let film = film(&layers(json!([{ "path": "dot.png", "place": {}, "keys": keys }])), 10);
    assert_centre(&film[1], [45.0, 20.0]);
    assert_centre(&film[4], [120.0, 30.0]);
    assert_centre(&film[9], [120.0, 60.0]);
}

#[test]
fn keys_loop_and_a_sway_is_added_to_them_from_the_layers_own_start() {
    let keys = json!([{ "atMs": 0, "x": 40 }, { "atMs": 400, "x": 120 }]);
    let sway = json!({ "periodMs": 2000, "y": 20 });
    let dot = json!({ "path": "dot.png", "startMs": 200, "place": {}, "keys": keys, "loop": true, "sway": sway });
    assert_centre(&frame(&layers(json!([dot])), 700), [60.0, 65.0]);
}

#[test]
fn keys_move_a_cover_layer_while_its_other_values_go_from_pose_to_pose() {
    let keys = json!([{ "atMs": 0, "centerX": 0.25 }, { "atMs": 500, "centerX": 0.75, "easing": "Hold" }]);
    let project = layers(json!([{ "path": "a.png", "from": { "scale": 3 }, "to": { "scale": 4 }, "keys": keys }]));
    project.picture("a.png", SIZE, |x, _| if x < 80 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });

    let film = film(&project, 4);
    film[1].assert_plain(RED);
    film[2].assert_plain(BLUE);
}

#[test]
fn a_camera_moves_each_layer_by_its_parallax_and_no_cover_layer() {
    let root_of_two = 2.0_f64.sqrt();
    for (parallax, place) in [(0.0, [90.0, 45.0]), (0.5, [80.0, 45.0 - 2.0 * root_of_two]), (1.0, [80.0, 57.0])] {
        let dot = json!({ "path": "dot.png", "place": { "x": 90 }, "parallax": parallax });
        let camera = json!({ "x": 96, "zoom": 2, "rotation": 90 });
        let project = cutscene(json!([{ "path": "blue.png" }, dot]), json!({ "camera": camera }));

        let frame = frame(project.plain("blue.png", BLUE), 0);
        assert_centre(&frame, place);
        assert_eq!(frame.count(|[_, _, blue]| blue < 250), 0);
    }
}

#[test]
fn the_canvas_covers_a_screen_of_another_shape() {
    let project = layers(json!([{ "path": "dot.png", "place": { "x": 90, "y": 30 } }]));
    assert_centre(&project.frame("scene.json --size 180x180 --at 0"), [110.0, 60.0]);
    assert_centre(&project.frame("scene.json --size 320x90 --at 0"), [180.0, 15.0]);
}

#[test]
fn nothing_is_drawn_on_the_bars_of_an_aspect() {
    let project = layers(json!([{ "color": "#fff", "place": { "scale": 3, "rotation": 10 } }]));
    let frame = project.frame("scene.json --size 160x160 --aspect 16:9 --at 0");
    assert_eq!(frame.bounds(|pixel| pixel != BLACK), Some([0..160, 35..125]));
}

#[test]
fn an_edge_is_smooth_and_a_layer_keeps_its_light_wherever_it_lies() {
    for (width, height) in [(30.0, 20.0), (0.4, 60.0)] {
        let keys = json!([{ "atMs": 0, "x": 80, "rotation": 0 }, { "atMs": 1000, "x": 81, "rotation": 70 }]);
        let project = layers(json!([{ "color": "#fff", "width": width, "height": height, "keys": keys }]));
        for (index, frame) in film(&project, 10).iter().enumerate().skip(1) {
            assert!((light(frame) / (width * height) - 1.0).abs() < 0.03, "{width}: {}", light(frame));
            assert!(frame.count(|pixel| pixel != BLACK && pixel != WHITE) > 40);
            if width > 1.0 {
                assert_centre(frame, [80.0 + index as f64 / 10.0, 45.0]);
            }
        }
    }
}

#[test]
fn a_fine_pattern_does_not_shimmer_as_it_shrinks() {
    let keys = json!([{ "atMs": 0, "scale": 1 }, { "atMs": 100, "scale": 0.31 }, { "atMs": 1000, "scale": 0.13 }]);
    let project = layers(json!([{ "path": "a.png", "place": { "rotation": 7 }, "keys": keys }]));
    project.picture("a.png", [256, 256], |x, y| [[0, 0, 0, 255], [255; 4]][((x + y) % 2) as usize]);
    for frame in &film(&project, 10)[1..] {
        assert!((70..90).all(|x| frame.at(x, 45)[0].abs_diff(128) < 10));
    }
}

#[test]
fn a_picture_that_is_squeezed_one_way_stays_sharp_the_other() {
    let project = layers(json!([{ "path": "a.png", "place": { "scaleX": 0.25 } }]));
    project.picture("a.png", [160, 90], |_, y| [[0, 0, 0, 255], [255; 4]][(y % 2) as usize]);
    let frame = frame(&project, 0);
    assert_eq!([frame.at(80, 44), frame.at(80, 45)], [BLACK, WHITE]);
}

#[test]
fn a_turned_sprite_with_a_clear_rim_loses_nothing_of_its_tips() {
    let keys = json!([{ "atMs": 0, "rotation": 0 }, { "atMs": 1000, "rotation": 200 }]);
    let project = layers(json!([{ "path": "a.png", "place": { "scale": 2 }, "keys": keys }]));
    let is_cross = |x, y| (x == 15 || y == 15) && (1..30).contains(&x) && (1..30).contains(&y);
    project.picture("a.png", [31, 31], |x, y| [255, 255, 255, 255 * u8::from(is_cross(x, y))]);
    for frame in film(&project, 12) {
        assert!((light(&frame) / (57.0 * 4.0) - 1.0).abs() < 0.015, "{}", light(&frame));
    }
}

#[test]
fn a_tile_repeats_along_its_axes_without_seams() {
    let corner = json!({ "x": -3000, "y": 20, "anchorX": 0, "anchorY": 0 });
    let project = layers(json!([{ "path": "a.png", "tile": "x", "place": corner }]));
    let expected =
        Frame::painted(SIZE, |x, y| if (20..40).contains(&y) { opaque(noise(x % 30, y - 20)) } else { BLACK });
    frame(project.picture("a.png", [30, 20], noise), 0).assert_like(&expected, 1);

    let project = layers(json!([{ "path": "a.png", "tile": "both", "place": { "scale": 1.37, "rotation": 20 } }]));
    frame(project.plain("a.png", GREEN), 0).assert_plain(GREEN);
}

#[test]
fn pixel_art_keeps_its_hard_edges() {
    let project = layers(json!([{ "path": "a.png", "smooth": false }]));
    let expected = Frame::painted(SIZE, |x, y| opaque(noise(x / 5, y / 5)));
    frame(project.picture("a.png", [32, 18], noise), 0).assert_like(&expected, 0);
}

#[test]
fn a_sway_goes_on_while_a_line_outlasts_the_layers() {
    let dot = json!({ "path": "dot.png", "place": {}, "sway": { "periodMs": 1000, "x": 30 } });
    let project = cutscene(json!([dot]), json!({ "lines": [{ "text": "", "durationMs": 3000 }] }));
    assert_centre(&project.frame("scene.json --size 160x90 --no-subtitles --at 2250"), [110.0, 45.0]);
}
