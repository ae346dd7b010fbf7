//! Groups and panels.

use super::{assert_centre, cutscene, film, frame, layers, light};
use crate::support::{BLACK, BLUE, RED, is_near};
use serde_json::json;

#[test]
fn a_group_fades_as_one_picture() {
    let group = json!({ "layers": [{ "color": "#f00" }, { "color": "#0f0" }], "fadeInMs": 1000 });
    frame(&layers(json!([group])), 500).assert_plain([0, 128, 0]);
}

#[test]
fn a_groups_layers_are_timed_from_its_start_and_end_with_it() {
    let inner = json!([{ "color": "#f00" }, { "color": "#00f", "startMs": 200, "endMs": 5000 }]);
    let project = cutscene(json!([{ "layers": inner, "startMs": 200, "endMs": 600 }]), json!({ "durationMs": 800 }));
    let colours: Vec<_> = film(&project, 5).iter().map(|frame| frame.center()).collect();
    assert_eq!(colours, [BLACK, RED, BLUE, BLACK]);
}

#[test]
fn a_panel_cuts_what_is_in_it_and_its_cover_layer_covers_it() {
    for rotation in [0, 25] {
        let inner = json!([{ "path": "red.png" }, { "color": "#f00", "place": { "scale": 9 } }]);
        let panel = json!({ "layers": inner, "width": 60, "height": 40, "place": { "x": 50, "rotation": rotation } });
        let frame = frame(layers(json!([{ "color": "#00f" }, panel])).plain("red.png", RED), 0);

        assert!((light(&frame) / 2400.0 - 1.0).abs() < 0.005, "{}", light(&frame));
        assert_centre(&frame, [50.0, 45.0]);
        assert_eq!(frame.count(|[red, _, blue]| (u16::from(red) + u16::from(blue)).abs_diff(255) > 2), 0);
    }
}

#[test]
fn a_group_without_both_sides_does_not_cut() {
    let dot = json!({ "path": "dot.png", "place": { "x": 60 } });
    let group = json!({ "layers": [dot], "width": 20, "opacity": 0.9 });
    assert_centre(&frame(&layers(json!([group])), 0), [130.0, 45.0]);
}

#[test]
fn places_and_cameras_nest() {
    let dot = json!({ "path": "dot.png", "place": { "x": 25, "y": 20, "scale": 0.5 } });
    let inner = json!({ "layers": [dot], "width": 40, "height": 40, "camera": { "zoom": 2 }, "place": { "x": 90 } });
    let outer = json!({ "layers": [inner], "place": { "rotation": 90 } });
    assert_centre(&frame(&cutscene(json!([outer]), json!({ "camera": { "x": 70 } })), 0), [90.0, 65.0]);
}

#[test]
fn an_iris_is_stretched_with_its_group() {
    let opening = json!({ "color": "#f00", "fadeInMs": 1000, "enter": { "wipe": "iris", "softness": 0 } });
    let frame = frame(&layers(json!([{ "layers": [opening], "place": { "scaleX": 0.5 } }])), 400);
    let [columns, rows] = frame.bounds(|[red, _, _]| red > 128).unwrap();
    assert!(rows.len().abs_diff(2 * columns.len()) <= 2, "{columns:?} {rows:?}");
}

#[test]
fn a_blend_reaches_only_what_is_below_it_in_its_own_group() {
    let half = json!({ "color": "#808080", "width": 80, "place": { "x": 40 } });
    let group = json!({ "layers": [half, { "color": "#ff8000", "blend": "multiply" }] });
    let frame = frame(&layers(json!([{ "color": "#00f" }, group])), 0);
    assert!(is_near(frame.at(10, 45), [128, 64, 0]) && is_near(frame.at(150, 45), [255, 128, 0]));
}

#[test]
fn groups_side_by_side_leave_nothing_in_each_other() {
    let group = |x| json!({ "layers": [{ "path": "dot.png", "place": { "x": x } }], "opacity": 0.5 });
    let one = light(&frame(&layers(json!([group(70)])), 0));
    let both = frame(&layers(json!([group(70), group(88)])), 0);
    assert!((light(&both) / one - 2.0).abs() < 0.02);
    assert_centre(&both, [79.0, 45.0]);
}

#[test]
fn a_shake_moves_a_panel_with_what_is_in_it_and_leaves_the_bars() {
    let panel = json!({ "layers": [{ "color": "#f00" }], "width": 60, "height": 200, "opacity": 0.99 });
    let events = json!([{ "atMs": 0, "effect": "shake", "durationMs": 1000, "strength": 4 }]);
    let project = cutscene(json!([{ "color": "#00f" }, panel]), json!({ "events": events, "letterbox": 3.2 }));

    let film = film(&project, 30);
    let reddened = |frame: &crate::support::Frame| frame.bounds(|[red, _, _]| red > 128).unwrap()[0].clone();
    assert!(film.iter().any(|frame| reddened(frame).start < 45));
    for frame in &film {
        assert!(reddened(frame).len() >= 60);
        assert_eq!(frame.bounds(|pixel| pixel != BLACK), Some([0..160, 20..70]));
    }
}
