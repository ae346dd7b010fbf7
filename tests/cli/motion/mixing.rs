//! Colouring, blends, masks and wipes.

use super::{SIZE, cutscene, film, frame, layers};
use crate::support::{BLACK, Frame, GREEN, Project, RED, Screen, WHITE, is_near};
use serde_json::{Value, json};

#[test]
fn saturation_comes_before_the_tint_for_every_kind_of_layer() {
    let orange = json!({ "color": "#ff8000" });
    for mut layer in [orange.clone(), json!({ "path": "a.png" }), json!({ "layers": [orange] })] {
        layer["saturation"] = json!(0);
        layer["keys"] = json!([{ "atMs": 0, "tint": "#fff" }, { "atMs": 1000, "tint": "#f0f" }]);
        frame(layers(json!([layer])).plain("a.png", [255, 128, 0]), 500).assert_plain([146, 73, 146]);
    }
}

#[test]
fn a_window_tells_red_from_blue_in_a_saturation_and_a_mask() {
    // A quarter of the way into this fade, half is gone where the mask is red.
    let leave = json!({ "mask": "red.png", "softness": 1 });
    let leaving = json!({ "path": "red.png", "saturation": 0, "endMs": 8e7, "fadeOutMs": 8e7, "leave": leave });
    let project = layers(json!([{ "color": "#00f", "endMs": 8e7 }, leaving]));
    project.plain("red.png", RED);

    let screen = Screen::new(SIZE);
    let _window = screen.play(&project, "scene.json --size 160x90 --from 20000000");
    screen.wait_to_show("half of red's grey, over blue", |frame| is_near(frame.center(), [27, 27, 155]));
}

#[test]
fn opacity_is_times_the_fades_and_is_kept_within_bounds_after_its_sway() {
    let layer = json!({ "color": "#fff", "opacity": 0.5, "sway": { "periodMs": 1000, "opacity": 1 }, "fadeInMs": 500 });
    let greys: Vec<_> = film(&layers(json!([layer])), 4).iter().map(Frame::center).collect();
    assert!(greys.iter().zip([0, 128, 128, 0]).all(|(grey, expected)| is_near(*grey, [expected; 3])), "{greys:?}");
}

#[test]
fn blends_follow_their_formulas_and_the_cutscenes_fade_darkens_the_result() {
    for (blend, result) in [("add", [255, 150, 100]), ("screen", [222, 130, 100]), ("multiply", [78, 20, 0])] {
        let both = json!([{ "color": "#c86400" }, { "path": "a.png", "blend": blend }]);
        let film = film(cutscene(both, json!({ "fadeInMs": 500 })).plain("a.png", [100, 50, 100]), 4);
        film[1].assert_plain(result.map(|channel| channel / 2));
        film[2].assert_plain(result);
    }
}

#[test]
fn a_mask_is_stretched_over_the_layer_and_ends_with_it() {
    let group = json!({ "layers": [{ "color": "#fff", "place": { "scale": 9 } }] });
    for mut layer in [json!({ "color": "#fff" }), json!({ "path": "white.png", "tile": "both" }), group] {
        layer["mask"] = json!("mask.png");
        layer["width"] = json!(80);
        layer["height"] = json!(40);
        layer["place"] = json!({});
        let project = layers(json!([layer]));
        project.plain("white.png", WHITE).picture("mask.png", [80, 4], |x, _| [0, 0, 0, if x < 40 { 255 } else { 51 }]);

        let expected = Frame::painted(SIZE, |x, y| match (x, y) {
            (40..80, 25..65) => WHITE,
            (80..120, 25..65) => [51; 3],
            _ => BLACK,
        });
        frame(&project, 0).assert_like(&expected, 2);
    }
}

/// White that enters by a wipe and then leaves by it, each for half a second.
fn wiped(wipe: Value) -> Project {
    let project = layers(json!([{ "color": "#fff", "fadeInMs": 500, "enter": wipe, "fadeOutMs": 500, "leave": wipe }]));
    project.picture("mask.png", SIZE, |x, y| [(x + y) as u8, 255, 0, 255]);
    project
}

#[test]
fn each_wipe_enters_and_leaves_by_its_formula() {
    type Order = fn(f64, f64) -> f64;
    let wipes: [(Value, Order); 6] = [
        (json!({ "wipe": "right" }), |x, _| 1.0 - x / 160.0),
        (json!({ "wipe": "left" }), |x, _| x / 160.0),
        (json!({ "wipe": "down" }), |_, y| 1.0 - y / 90.0),
        (json!({ "wipe": "up" }), |_, y| y / 90.0),
        (json!({ "wipe": "iris" }), |x, y| 1.0 - (x - 80.0).hypot(y - 45.0) / 80.0_f64.hypot(45.0)),
        (json!({ "mask": "mask.png" }), |x, y| (x + y - 1.0) / 255.0),
    ];
    for (mut wipe, order) in wipes {
        wipe["softness"] = json!(0.25);
        for (index, frame) in film(&wiped(wipe), 10).iter().enumerate() {
            let progress = (index % 5) as f64 / 5.0;
            let expected = Frame::painted(SIZE, |x, y| {
                let order = order(f64::from(x) + 0.5, f64::from(y) + 0.5);
                let reached = ((order - 1.0 + progress * 1.25) / 0.25).clamp(0.0, 1.0);
                [(255.0 * if index < 5 { reached } else { 1.0 - reached }).round() as u8; 3]
            });
            frame.assert_like(&expected, 3);
        }
    }
}

#[test]
fn a_hard_wipe_is_one_pixel_wide() {
    let frame = frame(&wiped(json!({ "wipe": "right", "softness": 0 })), 252);
    assert_eq!(frame.bounds(|pixel| pixel != BLACK && pixel != WHITE), Some([80..81, 0..90]));
}

#[test]
fn a_masked_layer_can_be_wiped_and_added_at_once() {
    let enter = json!({ "wipe": "down", "softness": 0 });
    let layer = json!({ "color": "#0f0", "mask": "mask.png", "fadeInMs": 1000, "enter": enter, "blend": "add" });
    let project = layers(json!([{ "color": "#f00" }, layer]));
    let frame = frame(project.picture("mask.png", SIZE, |x, _| [0, 0, 0, 255 * u8::from(x < 80)]), 500);

    assert_eq!(frame.bounds(|pixel| is_near(pixel, [255, 255, 0])), Some([0..80, 0..45]));
    assert_eq!(frame.count(|pixel| is_near(pixel, RED)), 160 * 90 - 80 * 45);
}

#[test]
fn the_letterbox_lies_over_the_layers_and_not_over_the_world() {
    let project = cutscene(json!([{ "color": "#0f0" }]), json!({ "letterbox": 1, "fadeOutMs": 200 }));
    project.plain("world.png", RED);
    let film = project.film("scene.json --fps 2 --world world.png", SIZE);
    film[0].assert_plain(RED);
    film[1].assert_like(&Frame::painted(SIZE, |x, _| if (35..125).contains(&x) { GREEN } else { BLACK }), 0);
}
