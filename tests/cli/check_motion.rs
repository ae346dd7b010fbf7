//! What `check` makes of placed layers, groups, keys and cameras.

use crate::check::{assert_finds, assert_sound, findings, project};
use serde_json::{Value, json};

/// A canvas of the pictures' and the screen's size. An outermost layer lasts a second, unless it says otherwise.
fn shot(mut layers: Value) -> Value {
    for layer in layers.as_array_mut().unwrap() {
        layer.as_object_mut().unwrap().entry("endMs").or_insert(1000.into());
    }
    json!({ "id": "scene", "canvas": { "width": 1280, "height": 720 }, "imageSegments": layers })
}

fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

/// A red square of 100, with these fields too.
fn sprite(fields: Value) -> Value {
    with(json!({ "color": "#f00", "width": 100, "height": 100 }), fields)
}

fn keys(name: &str, values: &[(u32, f64)]) -> Value {
    values.iter().map(|(at, value)| json!({ "atMs": at, name: value })).collect()
}

fn over_a_picture(upper: Value) -> Value {
    shot(json!([{ "path": "a.png" }, upper]))
}

#[test]
fn a_layer_is_hidden_by_whatever_fills_the_screen_all_its_time() {
    for upper in [
        json!({ "color": "#123" }),
        json!({ "path": "b.png", "place": { "scale": 2, "rotation": 10 } }),
        json!({ "path": "tiny.png", "place": { "x": 9000 }, "tile": "both" }),
        json!({ "layers": [{ "path": "b.png", "endMs": 400 }, { "color": "#123", "startMs": 400 }] }),
        json!({ "layers": [{ "color": "#123" }], "width": 1280, "height": 720 }),
    ] {
        assert_finds(over_a_picture(upper), "warning unseen-layer", "opaque layers");
    }
}

#[test]
fn a_layer_is_not_hidden_by_what_lets_some_of_it_through() {
    for upper in [
        json!({ "color": "#11223380" }),
        json!({ "path": "b.png", "opacity": 0.9 }),
        json!({ "path": "b.png", "blend": "multiply" }),
        json!({ "path": "b.png", "keys": keys("opacity", &[(0, 1.0), (500, 0.0), (600, 1.0)]) }),
        json!({ "path": "b.png", "fadeInMs": 300, "enter": { "wipe": "left" } }),
        json!({ "path": "b.png", "place": {}, "mask": "half.png" }),
        json!({ "path": "b.png", "place": { "rotation": 3 } }),
        json!({ "path": "b.png", "place": {}, "sway": { "periodMs": 100, "x": 5 } }),
        json!({ "layers": [{ "path": "b.png" }], "width": 600, "height": 400 }),
        json!({ "layers": [{ "path": "b.png" }], "place": { "scale": 0.5 } }),
        json!({ "layers": [{ "path": "b.png" }], "opacity": 0.5 }),
        json!({ "particles": { "preset": "snow" } }),
    ] {
        assert_sound(over_a_picture(upper));
    }
}

#[test]
fn a_layer_that_cannot_show_says_why() {
    let panel = json!({ "layers": [{ "path": "a.png" }, { "path": "b.png" }], "width": 600, "height": 400 });
    for (layer, phrase) in [
        (sprite(json!({ "opacity": 0 })), "opacity is always 0"),
        (sprite(json!({ "place": { "scaleY": 0 } })), "scale is always 0"),
        (sprite(json!({ "mask": "clear.png" })), "mask is wholly transparent"),
        (json!({ "color": "#ff000000" }), "colour is wholly transparent"),
        (json!({ "layers": [] }), "no layer in it"),
        (json!({ "layers": [sprite(json!({ "startMs": 3000, "endMs": 4000 }))] }), "after its group has ended"),
        (panel, "opaque layers"),
    ] {
        assert_finds(over_a_picture(layer), "warning unseen-layer", phrase);
    }
}

#[test]
fn a_group_with_nothing_in_it_for_a_time_leaves_a_gap() {
    let group = json!({ "startMs": 1000, "endMs": 2000, "layers": [{ "path": "b.png", "startMs": 300 }] });
    assert_finds(over_a_picture(group), "warning gap", "from 1000 to 1300 ms");
}

#[test]
fn keys_and_groups_count_in_how_a_cover_layer_is_framed() {
    let keyed = |keys| shot(json!([{ "path": "a.png", "keys": keys }]));
    assert_finds(keyed(keys("centerX", &[(0, 0.5), (500, 0.35), (900, 0.5)])), "warning cancelled-pan", "1.43");
    assert_finds(keyed(keys("scale", &[(0, 1.0), (500, 0.7)])), "warning small-scale", "0.7");
    assert_finds(keyed(keys("scale", &[(0, 1.0), (500, 3.0), (900, 1.0)])), "warning enlarged", "3.0 times");

    let overruled = json!({ "path": "a.png", "from": { "scale": 0.5 }, "keys": keys("scale", &[(0, 1.2)]) });
    assert_sound(shot(json!([overruled])));
    let pan = json!({ "path": "a.png", "from": { "centerX": 0.3 }, "to": { "centerX": 0.7 } });
    assert_sound(shot(json!([{ "layers": [pan], "width": 300, "height": 600 }])));
}

#[test]
fn placed_art_is_soft_only_if_it_stays_enlarged() {
    let tiny = |fields| over_a_picture(with(json!({ "path": "tiny.png", "place": {} }), fields));
    assert_sound(tiny(json!({ "place": { "scale": 0.5 } })));
    assert_sound(tiny(json!({ "keys": keys("scale", &[(0, 8.0), (300, 1.0)]) })));
    assert_sound(tiny(json!({ "place": { "scale": 8 }, "smooth": false })));
    assert_finds(tiny(json!({ "place": { "scale": -3 } })), "warning enlarged", "3.0 times");
    assert_finds(with(tiny(json!({})), json!({ "camera": { "zoom": 4 } })), "warning enlarged", "4.0 times");
}

#[test]
fn a_glow_may_be_enlarged() {
    let project = project(shot(json!([{ "path": "glow.png", "place": { "scale": 6 } }])));
    project.picture("glow.png", [64, 64], |x, y| [255, 255, 255, (x.min(63 - x) * y.min(63 - y) / 4) as u8]);
    project.run("check --strict scene.json").succeeds();
}

#[test]
fn whole_pictures_dip_however_they_fade_and_sprites_do_not() {
    let going = json!({ "endMs": 1000, "fadeOutMs": 500 });
    let coming = json!({ "startMs": 500, "endMs": 2000, "fadeInMs": 500 });
    let pair = |layer: Value| [with(layer.clone(), going.clone()), with(layer, coming.clone())];
    assert_sound(shot(json!(pair(sprite(json!({}))))));
    assert_finds(shot(json!(pair(json!({ "path": "a.png", "place": {} })))), "warning dip", "a.png");
    assert_finds(shot(json!(pair(json!({ "layers": [{ "path": "a.png" }] })))), "warning dip", "group");
    assert_finds(shot(json!([{ "endMs": 2000, "layers": pair(json!({ "path": "a.png" })) }])), "warning dip", "a.png");

    let [lower, upper] = pair(json!({ "path": "a.png" }));
    assert_sound(shot(json!([{ "color": "#000", "endMs": 2000 }, lower, upper])));
    let wipe = json!({ "wipe": "right" });
    assert_sound(shot(json!([with(lower, json!({ "leave": wipe })), with(upper, json!({ "enter": wipe }))])));

    let keyed = |path, from, to| json!({ "path": path, "keys": keys("opacity", &[(300, from), (600, to)]) });
    assert_finds(shot(json!([keyed("a.png", 1.0, 0.0), keyed("b.png", 0.0, 1.0)])), "warning dip", "b.png");
    assert_sound(over_a_picture(keyed("b.png", 0.0, 1.0)));
    let later = json!({ "path": "b.png", "startMs": 700, "fadeInMs": 200 });
    assert_sound(shot(json!([keyed("a.png", 1.0, 0.4), later])));
}

#[test]
fn a_placed_layer_that_is_never_on_screen_is_told_where_it_is() {
    let outside = sprite(json!({ "place": { "x": 1400 }, "sway": { "periodMs": 300, "x": 20 } }));
    assert_finds(over_a_picture(outside), "warning off-screen", "from 0 to 1000 ms; it starts right of the screen");

    let panel = json!({ "layers": [sprite(json!({ "place": { "y": 400 } }))], "width": 300, "height": 300 });
    assert_finds(over_a_picture(panel), "warning off-screen", "below its panel");
    let low = over_a_picture(sprite(json!({ "place": { "y": 700 } })));
    assert_finds(with(low, json!({ "letterbox": 2.39 })), "warning off-screen", "letterbox");
}

#[test]
fn a_layer_that_is_on_screen_however_briefly_is_left_alone() {
    let day = 86_400_000;
    for fields in [
        json!({ "keys": keys("x", &[(0, 2000.0), (900, 600.0)]) }),
        json!({ "keys": keys("x", &[(80_000_000, -9e4), (80_000_020, 9e4)]), "endMs": day }),
        json!({ "keys": keys("x", &[(0, 3000.0), (900, 1400.0)]), "easing": "EaseOutBack" }),
        json!({ "place": { "x": 1400 }, "sway": { "periodMs": 1000, "x": 80 } }),
    ] {
        assert_sound(shot(json!([sprite(fields)])));
    }

    let far = shot(json!([sprite(json!({ "place": { "x": 3000 } }))]));
    assert_sound(with(far, json!({ "camera": { "keys": keys("x", &[(0, 640.0), (900, 3000.0)]) } })));
}

fn panning(layers: Value) -> Value {
    with(shot(layers), json!({ "camera": { "keys": keys("x", &[(200, 640.0), (1000, 800.0)]) } }))
}

#[test]
fn a_camera_that_leaves_the_scenery_uncovers_the_black() {
    let backdrop = json!({ "path": "a.png", "place": {} });
    let overlays = json!([backdrop, { "path": "half.png" }, { "particles": { "preset": "rain" } }]);
    assert_finds(
        panning(overlays),
        "warning uncovered",
        "at 250 ms the camera uncovers the black behind everything, on the right",
    );

    let pulled_back = with(shot(json!([backdrop])), json!({ "camera": { "zoom": 0.8 } }));
    assert_finds(pulled_back, "warning uncovered", "at the edges");
    let rolled = json!({ "layers": [backdrop], "camera": { "keys": keys("rotation", &[(0, 0.0), (900, 9.0)]) } });
    assert_finds(shot(json!([rolled])), "warning uncovered", "`a.png`");

    let far_away = json!({ "path": "a.png", "place": { "x": 5000, "scale": 1.1 } });
    let camera = json!({ "camera": { "keys": keys("x", &[(0, 5000.0), (1000, 4500.0)]) } });
    assert_finds(with(shot(json!([far_away])), camera), "warning uncovered", "on the left");
}

#[test]
fn black_that_is_meant_or_hidden_is_not_the_cameras_fault() {
    let backdrop = json!({ "path": "a.png", "place": {} });
    let beside = json!({ "path": "b.png", "place": { "x": 1920 } });
    assert_sound(panning(json!([backdrop, beside])));
    assert_sound(panning(json!([{ "color": "#000" }, backdrop])));
    assert_sound(panning(json!([{ "path": "b.png" }, backdrop])));
    assert_sound(panning(json!([sprite(json!({}))])));
    assert_sound(panning(json!([{ "path": "a.png", "place": { "scale": 1.1 }, "parallax": 0.2 }])));

    let tilt = json!({ "letterbox": 2.39, "camera": { "keys": keys("y", &[(0, 360.0), (1000, 440.0)]) } });
    assert_sound(with(shot(json!([backdrop])), tilt));
}

fn one_after_another(first: Value, second: Value) -> Value {
    shot(json!([first, with(second, json!({ "startMs": 1000, "endMs": 2000 }))]))
}

#[test]
fn a_picture_jumps_unless_its_next_layer_starts_where_the_last_ended() {
    let zoom = json!({ "path": "a.png", "to": { "scale": 1.2 } });
    let then = |second| one_after_another(zoom.clone(), with(json!({ "path": "a.png" }), second));
    assert_finds(then(json!({})), "warning jump", "at 1000 ms `a.png` jumps by 122 pixels");
    assert_finds(then(json!({ "from": { "scale": 1.25 } })), "warning jump", r#""scale": 1.2 }"#);
    assert_sound(then(json!({ "from": { "scale": 1.2 } })));
    assert_sound(then(json!({ "place": { "scale": 1.2 } })));
    assert_sound(then(json!({ "fadeInMs": 300 })));
    assert_sound(then(json!({ "path": "b.png" })));

    let at = |place| json!({ "path": "tiny.png", "place": place });
    assert_finds(one_after_another(at(json!({ "x": 300 })), at(json!({ "x": 340 }))), "warning jump", "40 pixels");
    assert_sound(one_after_another(at(json!({})), at(json!({ "scaleX": -1 }))));
}

#[test]
fn copies_that_each_go_on_and_a_change_of_scene_are_no_jumps() {
    let second = json!({ "startMs": 1000, "endMs": 2000 });
    let at = |x: u32| json!({ "path": "tiny.png", "place": { "x": x } });
    let later = |layer| with(layer, second.clone());
    assert_sound(shot(json!([at(100), at(500), later(at(500)), later(at(100)), later(at(900))])));
    assert_sound(shot(json!([{ "path": "a.png" }, at(100), later(json!({ "path": "b.png" })), later(at(500))])));
}

#[test]
fn a_day_of_quick_motion_is_checked_without_a_false_finding() {
    let flicker = json!({ "endMs": 86_400_000, "loop": true, "keys": keys("opacity", &[(0, 1.0), (5, 0.5)]) });
    let shiver = json!({ "path": "a.png", "place": { "scale": 1.2 }, "sway": { "periodMs": 10, "x": 5 } });
    let layers = vec![with(shiver, flicker); 300];
    let content = with(shot(json!(layers)), json!({ "camera": { "sway": { "periodMs": 70, "y": 3 } } }));
    let content = with(content, json!({ "allow": ["units"] }));
    assert_eq!(findings(&project(content), "scene.json"), [] as [Value; 0]);
}

#[test]
fn keys_and_cameras_are_followed_for_as_long_as_lines_outlast_the_layers() {
    let lines = json!({ "lines": [{ "text": "Yes", "durationMs": 3000 }] });
    let late_entrance = sprite(json!({ "keys": keys("x", &[(1500, 2000.0), (2500, 100.0)]) }));
    assert_sound(with(over_a_picture(late_entrance), lines.clone()));

    let late_pan = json!({ "camera": { "keys": keys("x", &[(1000, 640.0), (2500, 900.0)]) } });
    assert_finds(with(with(shot(json!([{ "color": "#fff" }])), late_pan), lines), "warning uncovered", "right");
}

#[test]
fn a_title_is_found_off_screen_or_under_the_bars() {
    let title = |y| over_a_picture(json!({ "text": "Title", "textSize": 40, "place": { "y": y } }));
    assert_finds(title(2000), "warning off-screen", "below");
    assert_finds(with(title(40), json!({ "letterbox": 2.39 })), "warning off-screen", "bars");
    assert_sound(with(title(100), json!({ "letterbox": 2.39 })));
}

#[test]
fn a_camera_keys_or_a_mask_that_do_nothing_are_found() {
    let camera = json!({ "camera": { "zoom": 2 } });
    assert_finds(with(shot(json!([{ "path": "a.png" }])), camera), "warning no-effect", "\"place\"");

    let late = sprite(json!({ "startMs": 600, "endMs": 900, "keys": keys("x", &[(600, 100.0), (900, 500.0)]) }));
    assert_finds(over_a_picture(late), "warning no-effect", "own start");
    assert_finds(over_a_picture(sprite(json!({ "mask": "b.png" }))), "warning no-effect", "alpha");
}
